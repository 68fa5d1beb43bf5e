//! The flags of the commands that follow one run.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use forkwise_core::Int;

use super::shared::{Limits, Loading};
use super::values::{expression, integer};

#[derive(Args)]
pub(crate) struct OfRun {
    /// The integers that the program reads
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = integer)]
    pub(crate) input: Vec<Int>,
    #[command(flatten)]
    pub(crate) loading: Loading,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

#[derive(Args)]
pub(crate) struct Run {
    /// A source file, or a folder of them
    pub(crate) file: PathBuf,
    /// What to evaluate [default: main]
    #[arg(value_parser = expression)]
    pub(crate) expr: Option<String>,
    /// How values are found
    #[arg(long, default_value = "forward")]
    pub(crate) direction: Way,
    #[command(flatten)]
    pub(crate) flags: OfRun,
}

#[derive(Args)]
pub(crate) struct Explain {
    /// A source file, or a folder of them
    pub(crate) file: PathBuf,
    /// A call of one of its functions [default: main]
    #[arg(value_parser = expression)]
    pub(crate) call: Option<String>,
    /// Whether to show the forks of a forward run, or the lookups of a backward one
    #[arg(long, default_value = "forward")]
    pub(crate) direction: Way,
    #[command(flatten)]
    pub(crate) flags: OfRun,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Way {
    /// Each value is computed, and kept in an environment
    Forward,
    /// Each value is looked up from its use, with no environment
    Backward,
}

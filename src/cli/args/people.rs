//! The flags of the commands that are only for people: `show`, `repl` and `completions`.

use std::path::PathBuf;

use clap::Args;
use clap_complete::Shell;

use super::shared::{Limits, Loading};
use super::values::{expression, positive};

#[derive(Args)]
pub(crate) struct ShowTree {
    /// A source file, or a folder of them
    pub(crate) file: PathBuf,
    /// A function or a query [default: each public function]
    #[arg(value_parser = expression)]
    pub(crate) name: Option<String>,
    #[command(flatten)]
    pub(crate) loading: Loading,
}

#[derive(Args)]
pub(crate) struct ShowCfg {
    /// A source file, or a folder of them
    pub(crate) file: PathBuf,
    /// A function [default: each public one]
    pub(crate) name: Option<String>,
    /// Write it for Graphviz
    #[arg(long)]
    pub(crate) dot: bool,
    #[command(flatten)]
    pub(crate) loading: Loading,
}

#[derive(Args)]
pub(crate) struct ShowSummary {
    /// A source file, or a folder of them
    pub(crate) file: PathBuf,
    /// A function [default: each public one]
    pub(crate) name: Option<String>,
    /// The most paths of each function
    #[arg(long, value_name = "N", default_value = "20", value_parser = positive)]
    pub(crate) take: u64,
    #[command(flatten)]
    pub(crate) loading: Loading,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

#[derive(Args, Clone)]
pub(crate) struct Repl {
    /// A source file, or a folder of them
    pub(crate) file: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) loading: Loading,
}

#[derive(Args)]
pub(crate) struct Completions {
    /// The shell
    pub(crate) shell: Shell,
}

//! The flags of the commands that make and use test suites and summaries.

use std::path::PathBuf;

use clap::Args;

use super::{Limits, Loading, Page, Partial, Search, positive};

#[derive(Args)]
#[command(mut_arg("strategy", |arg| {
    arg.default_value(Suite::STRATEGY).default_value_if("cover", "true", Suite::COVERING_STRATEGY)
}))]
pub(in crate::cli) struct Suite {
    /// A source file, or a folder of them
    pub(in crate::cli) file: PathBuf,
    /// The functions [default: the public ones]
    #[arg(value_name = "NAME")]
    pub(in crate::cli) names: Vec<String>,
    /// The file to write
    #[arg(short, long, value_name = "SUITE")]
    pub(in crate::cli) output: PathBuf,
    /// Add a test for each path of another version
    #[arg(long, value_name = "OTHER")]
    pub(in crate::cli) also: Vec<PathBuf>,
    /// The most tests for one path: the smallest, then its boundary values
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive)]
    pub(in crate::cli) per_path: u64,
    /// The most paths of each function [default: 100 without --budget, --depth or --work]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub(in crate::cli) take: Option<u64>,
    /// Write only tests that cover something new, and search until --timeout if that is given
    #[arg(long, conflicts_with_all = ["also", "per_path", "take"])]
    pub(in crate::cli) cover: bool,
    /// Search for a test for each mutant that survives
    #[arg(long)]
    pub(in crate::cli) kill_mutants: bool,
    /// Keep a few tests that have the same coverage and kills
    #[arg(long)]
    pub(in crate::cli) minimize: bool,
    /// Write source for a test framework, such as junit, and not a suite file
    #[arg(long, value_name = "FRAMEWORK")]
    pub(in crate::cli) emit: Option<String>,
    /// Replace SUITE even if this command did not write it
    #[arg(long)]
    pub(in crate::cli) force: bool,
    #[command(flatten)]
    pub(in crate::cli) partial: Partial,
    #[command(flatten)]
    pub(in crate::cli) search: Search,
}

impl Suite {
    /// When not every path gets a test, the shortest do.
    pub(in crate::cli) const STRATEGY: &str = "breadth-first";
    /// It does best in the benchmark of the strategies.
    const COVERING_STRATEGY: &str = "random";
}

#[derive(Args)]
pub(in crate::cli) struct Replay {
    /// A suite file
    pub(in crate::cli) suite: PathBuf,
    /// The version to run it on: a source file, or a folder of them
    pub(in crate::cli) file: PathBuf,
    /// Refuse a suite that has no call with `undefined`, since it cannot show a change of strictness
    #[arg(long)]
    pub(in crate::cli) partial: bool,
    #[command(flatten)]
    pub(in crate::cli) loading: Loading,
    #[command(flatten)]
    pub(in crate::cli) limits: Limits,
}

#[derive(Args)]
pub(in crate::cli) struct Score {
    /// A suite file, or a text file with one call a line
    pub(in crate::cli) suite: PathBuf,
    /// A source file, or a folder of them
    pub(in crate::cli) file: PathBuf,
    /// Count only the code that these functions can reach [default: all]
    #[arg(value_name = "NAME")]
    pub(in crate::cli) names: Vec<String>,
    /// Give only the coverage
    #[arg(long)]
    pub(in crate::cli) no_mutants: bool,
    /// Write the coverage in the LCOV format
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) lcov: Option<PathBuf>,
    #[command(flatten)]
    pub(in crate::cli) page: Page,
    #[command(flatten)]
    pub(in crate::cli) search: Search,
}

#[derive(Args)]
pub(in crate::cli) struct ShowSummary {
    /// A source file, or a folder of them
    pub(in crate::cli) file: PathBuf,
    /// A function [default: each public one]
    pub(in crate::cli) name: Option<String>,
    /// The most paths of each function
    #[arg(long, value_name = "N", default_value = "20", value_parser = positive)]
    pub(in crate::cli) take: u64,
    #[command(flatten)]
    pub(in crate::cli) loading: Loading,
    #[command(flatten)]
    pub(in crate::cli) limits: Limits,
}

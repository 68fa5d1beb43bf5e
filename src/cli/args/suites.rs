//! The flags of the commands that make and use tests.

use std::path::PathBuf;

use clap::Args;

use super::shared::{Agreement, Limits, Loading, Page, Partial, Search, Sharding};
use super::values::positive;

#[derive(Args)]
#[command(mut_arg("strategy", |arg| {
    arg.default_value(Suite::STRATEGY).default_value_if("cover", "true", Suite::COVERING_STRATEGY)
}))]
pub(crate) struct Suite {
    /// A source file, or a folder of them
    pub(crate) file: PathBuf,
    /// The functions [default: the public ones]
    #[arg(value_name = "NAME")]
    pub(crate) names: Vec<String>,
    /// The file to write
    #[arg(short, long, value_name = "SUITE")]
    pub(crate) output: PathBuf,
    /// Add a test for each path of another version
    #[arg(long, value_name = "OTHER")]
    pub(crate) also: Vec<PathBuf>,
    /// The most tests for one path: the smallest, then its boundary values
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive)]
    pub(crate) per_path: u64,
    /// The most paths of each function [default: 100 without --budget, --depth or --work]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub(crate) take: Option<u64>,
    /// Write only tests that cover something new, and search until --timeout if that is given
    #[arg(long, conflicts_with_all = ["also", "per_path", "take"])]
    pub(crate) cover: bool,
    /// Search for a test for each mutant that survives
    #[arg(long)]
    pub(crate) kill_mutants: bool,
    /// Keep a few tests that have the same coverage and kills
    #[arg(long)]
    pub(crate) minimize: bool,
    /// Write source for a test framework, such as junit, and not a suite file
    #[arg(long, value_name = "FRAMEWORK")]
    pub(crate) emit: Option<String>,
    /// Replace SUITE even if this command did not write it
    #[arg(long)]
    pub(crate) force: bool,
    #[command(flatten)]
    pub(crate) partial: Partial,
    #[command(flatten)]
    pub(crate) search: Search,
}

impl Suite {
    /// When not every path gets a test, the shortest do.
    pub(crate) const STRATEGY: &str = "breadth-first";
    /// It does best in the benchmark of the strategies.
    const COVERING_STRATEGY: &str = "random";
}

#[derive(Args)]
pub(crate) struct Replay {
    /// A suite file
    pub(crate) suite: PathBuf,
    /// The version to run it on: a source file, or a folder of them
    pub(crate) file: PathBuf,
    /// Refuse a suite that has no call with `undefined`, since it cannot show a change of strictness
    #[arg(long)]
    pub(crate) partial: bool,
    #[command(flatten)]
    pub(crate) loading: Loading,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

#[derive(Args)]
pub(crate) struct Score {
    /// A suite file, or a text file with one call a line
    pub(crate) suite: PathBuf,
    /// A source file, or a folder of them
    pub(crate) file: PathBuf,
    /// Count only the code that these functions can reach [default: all]
    #[arg(value_name = "NAME")]
    pub(crate) names: Vec<String>,
    /// Give only the coverage
    #[arg(long)]
    pub(crate) no_mutants: bool,
    /// Write the coverage in the LCOV format
    #[arg(long, value_name = "FILE")]
    pub(crate) lcov: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) page: Page,
    #[command(flatten)]
    pub(crate) search: Search,
}

#[derive(Args)]
pub(crate) struct Grade {
    /// The version that is taken to be right
    #[arg(value_name = "REF")]
    pub(crate) reference: PathBuf,
    /// A submission's file, or a folder in which each file or folder is a submission
    #[arg(value_name = "PATH", required = true)]
    pub(crate) paths: Vec<PathBuf>,
    /// A function to grade; it may be repeated [default: the public ones of REF]
    #[arg(long = "function", value_name = "NAME")]
    pub(crate) functions: Vec<String>,
    #[command(flatten)]
    pub(crate) agreement: Agreement,
    /// Write a row for each submission to FILE, for a spreadsheet
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    pub(crate) csv: Option<PathBuf>,
    /// Write a note for each student in DIR
    #[arg(long, value_name = "DIR")]
    pub(crate) feedback: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) page: Page,
    #[command(flatten)]
    pub(crate) search: Search,
    #[command(flatten)]
    pub(crate) sharding: Sharding,
}

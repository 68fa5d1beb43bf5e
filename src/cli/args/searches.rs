//! The flags of the commands that search, and of `merge`, which joins their shards.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::shared::{Agreement, Page, Partial, Search, Sharding};
use super::values::{expression, positive};

// The flags of a search that goes only forward, and so can be divided and profiled.
#[derive(Args)]
pub(crate) struct Forward {
    #[command(flatten)]
    pub(crate) search: Search,
    #[command(flatten)]
    pub(crate) sharding: Sharding,
    /// Show where the search went, and which --cost would help; it uses one core
    #[arg(long, conflicts_with = "shard", help_heading = "Search")]
    pub(crate) profile: bool,
}

// The flags of such a search through the arguments of functions.
#[derive(Args)]
pub(crate) struct OfFunctions {
    #[command(flatten)]
    pub(crate) partial: Partial,
    #[command(flatten)]
    pub(crate) page: Page,
    #[command(flatten)]
    pub(crate) forward: Forward,
}

#[derive(Args)]
pub(crate) struct Solve {
    /// A source file, or a folder of them
    pub(crate) file: PathBuf,
    /// A Boolean expression, whose unbound names are the unknowns [default: the file's queries]
    #[arg(value_parser = expression)]
    pub(crate) query: Option<String>,
    /// Stop after N answers [default: 10]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub(crate) take: Option<u64>,
    /// Find every answer
    #[arg(long, conflicts_with = "take")]
    pub(crate) all: bool,
    /// Count the answers without building or printing them
    #[arg(long)]
    pub(crate) count: bool,
    #[command(flatten)]
    pub(crate) forward: Forward,
}

#[derive(Args)]
pub(crate) struct Paths {
    /// A source file, or a folder of them
    pub(crate) file: PathBuf,
    /// The function
    pub(crate) name: String,
    /// Stop after N paths
    #[arg(long, value_name = "N", value_parser = positive)]
    pub(crate) take: Option<u64>,
    /// List every path, which is the default
    #[arg(long, conflicts_with = "take")]
    pub(crate) all: bool,
    /// Count the paths without building or printing them
    #[arg(long, conflicts_with = "html")]
    pub(crate) count: bool,
    #[command(flatten)]
    pub(crate) flags: OfFunctions,
}

#[derive(Args)]
#[command(mut_arg("strategy", |arg| arg.default_value("scouting")))]
pub(crate) struct Check {
    /// A source file, or a folder of them
    pub(crate) file: PathBuf,
    /// The functions [default: the `prop_` ones, or else all public ones]
    #[arg(value_name = "NAME")]
    pub(crate) names: Vec<String>,
    /// Go on until N different faults of a function are found
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive)]
    pub(crate) take: u64,
    #[command(flatten)]
    pub(crate) flags: OfFunctions,
}

#[derive(Args)]
pub(crate) struct Diff {
    /// The version that is taken to be right
    #[arg(value_name = "REF")]
    pub(crate) reference: PathBuf,
    /// The version to compare with it
    pub(crate) other: PathBuf,
    /// The functions [default: the public ones of REF]
    #[arg(value_name = "NAME")]
    pub(crate) names: Vec<String>,
    #[command(flatten)]
    pub(crate) agreement: Agreement,
    #[command(flatten)]
    pub(crate) flags: OfFunctions,
}

#[derive(Args)]
#[command(mut_arg("strategy", |arg| arg.default_value("nearest")))]
pub(crate) struct Reach {
    /// A source file, or a folder of them
    pub(crate) file: PathBuf,
    /// The name of a binding, a line, or FILE:LINE
    #[arg(required_unless_present = "all")]
    pub(crate) target: Option<String>,
    /// Try every branch, and list the dead code
    #[arg(long, conflicts_with = "target")]
    pub(crate) all: bool,
    /// The function whose arguments are the input [default: main, or else each public one]
    #[arg(long, value_name = "NAME")]
    pub(crate) from: Option<String>,
    /// Where the search starts
    #[arg(long, default_value = "both")]
    pub(crate) direction: Direction,
    /// Find input along N different paths
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive)]
    pub(crate) take: u64,
    #[command(flatten)]
    pub(crate) page: Page,
    #[command(flatten)]
    pub(crate) search: Search,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Direction {
    /// At the start of the program
    Forward,
    /// At the target
    Backward,
    /// At both, in turns
    Both,
}

#[derive(Args)]
pub(crate) struct Merge {
    /// What the shards wrote with --json; `-` is the standard input
    #[arg(value_name = "FILE", required = true)]
    pub(crate) files: Vec<PathBuf>,
    /// For shards of `grade`, write a row for each submission to FILE
    #[arg(long, value_name = "FILE")]
    pub(crate) csv: Option<PathBuf>,
}

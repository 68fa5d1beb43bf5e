//! The groups of flags that several commands have.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::values::{cost, natural, positive, seconds};

#[derive(Args, Clone)]
#[command(next_help_heading = "Program")]
pub(crate) struct Loading {
    /// The language [default: by extension]
    #[arg(long, value_name = "NAME")]
    pub(crate) lang: Option<String>,
    /// Add a file or a folder to the program
    #[arg(long, value_name = "PATH")]
    pub(crate) with: Vec<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Bounds")]
pub(crate) struct Limits {
    /// The most calls and loop turns along one path
    #[arg(long, value_name = "N", value_parser = natural)]
    pub(crate) budget: Option<u64>,
    /// The most nested calls along one path; a tail call counts
    #[arg(long, value_name = "N", value_parser = natural)]
    pub(crate) depth: Option<u64>,
    /// The most steps in one search: a limit that gives the same result on any machine
    #[arg(long, value_name = "N", value_parser = positive)]
    pub(crate) work: Option<u64>,
    /// What a call of a function, or a match of a constructor, takes from the budget
    #[arg(long, value_name = "NAME=N", value_parser = cost)]
    pub(crate) cost: Vec<(String, u32)>,
    /// For the whole command; 0 for none [default: 10 for a search without --budget or --work]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) timeout: Option<Duration>,
    /// The most calls in one concrete run; 0 for none [default: 10^8 to run, 10^6 in a search]
    #[arg(long, value_name = "N", value_parser = natural)]
    pub(crate) steps: Option<u64>,
    /// The memory to stay within [default: half of the machine's or the cgroup's]
    #[arg(long, value_name = "MIB", value_parser = positive)]
    pub(crate) memory: Option<u64>,
    /// The most workers; results do not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub(crate) jobs: Option<u64>,
}

impl Limits {
    pub(crate) fn jobs(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.jobs.map_or_else(cores, |it| it.try_into().unwrap_or(usize::MAX))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct Search {
    /// The order in which paths are explored
    #[arg(long, value_name = "NAME", default_value = "time-split")]
    pub(crate) strategy: String,
    /// Makes the `random` and `scouting` strategies repeat
    #[arg(long, value_name = "N", default_value = "0", value_parser = natural)]
    pub(crate) seed: u64,
    /// Explore calls of pure functions by composing summaries of them
    #[arg(long)]
    pub(crate) compose: bool,
    /// Exit with 3 if a verdict is `undecided`; take no proof of only a first call
    #[arg(long)]
    pub(crate) prove: bool,
    /// Write each question put to Z3 to a file in DIR
    #[arg(long, value_name = "DIR")]
    pub(crate) dump_smt: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) loading: Loading,
    #[command(flatten)]
    pub(crate) limits: Limits,
}

#[derive(Args)]
pub(crate) struct Partial {
    /// Let arguments hold `undefined`, in a lazy language
    #[arg(long)]
    pub(crate) partial: bool,
}

#[derive(Args)]
pub(crate) struct Agreement {
    /// A further reference; agreeing with any one is enough
    #[arg(long = "ref", value_name = "FILE")]
    pub(crate) references: Vec<PathBuf>,
    /// When two versions that both throw agree
    #[arg(long, value_name = "HOW", default_value = "kind")]
    pub(crate) errors: Errors,
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Errors {
    /// Always
    Alike,
    /// When the errors are of one kind
    Kind,
    /// When the messages are equal too
    Message,
}

impl From<Errors> for forkwise_core::Errors {
    fn from(errors: Errors) -> Self {
        match errors {
            Errors::Alike => Self::Alike,
            Errors::Kind => Self::ByKind,
            Errors::Message => Self::ByMessage,
        }
    }
}

#[derive(Args)]
pub(crate) struct Page {
    /// Write a page to explore in a browser: the source, its coverage and a tree of the results
    #[arg(long, value_name = "FILE")]
    pub(crate) html: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct Sharding {
    /// Do only part I of N, counted from 1; `merge` joins the parts' JSON
    #[arg(long, value_name = "I/N", value_parser = shard, conflicts_with = "compose")]
    pub(crate) shard: Option<Shard>,
}

#[derive(Clone, Copy)]
pub(crate) struct Shard {
    /// From 1.
    pub(crate) number: u32,
    pub(crate) count: u32,
}

fn shard(text: &str) -> Result<Shard, String> {
    let numbers = text.split_once('/').and_then(|(number, count)| {
        Some(Shard { number: number.trim().parse().ok()?, count: count.trim().parse().ok()? })
    });
    match numbers {
        Some(Shard { count: 0, .. }) | None => {
            Err("expected a part and their number, as in 2/8".into())
        }
        Some(shard) if (1..=shard.count).contains(&shard.number) => Ok(shard),
        Some(Shard { count, .. }) => Err(format!("the parts are 1/{count} to {count}/{count}")),
    }
}

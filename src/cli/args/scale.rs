//! The flags for searches that are large: shards, their merging, and the profile.

use std::path::PathBuf;

use clap::{ArgMatches, Args};

use super::Command;

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(in crate::cli) struct Sharding {
    /// Do only part I of N, counted from 1; `merge` joins the parts' JSON
    #[arg(long, value_name = "I/N", value_parser = shard, conflicts_with = "compose")]
    pub(in crate::cli) shard: Option<Shard>,
    /// The command and each argument that its results may depend on, as they were typed.
    #[arg(skip)]
    pub(in crate::cli) typed: (String, Vec<(String, Vec<String>)>),
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(in crate::cli) struct Profiling {
    /// Show where the search went, and which --cost would help; it uses one core
    #[arg(long, conflicts_with = "shard")]
    profile: bool,
}

#[derive(Args)]
pub(in crate::cli) struct Merge {
    /// What the shards wrote with --json; `-` is the standard input
    #[arg(value_name = "FILE", required = true)]
    pub(in crate::cli) files: Vec<PathBuf>,
    /// For shards of `grade`, write a row for each submission to FILE
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) csv: Option<PathBuf>,
}

#[derive(Clone, Copy)]
pub(in crate::cli) struct Shard {
    /// From 1.
    pub(in crate::cli) number: u32,
    pub(in crate::cli) count: u32,
}

/// The flags that may differ among the shards of one run, since none decides which paths there are.
const LOCAL: [&str; 7] = ["shard", "json", "jobs", "memory", "timeout", "dump_smt", "feedback"];

impl Command {
    pub(in crate::cli) fn sharding(&self) -> Option<&Sharding> {
        match self {
            Command::Solve(args) => Some(&args.sharding),
            Command::Paths(args) => Some(&args.sharding),
            Command::Check(args) => Some(&args.sharding),
            Command::Diff(args) => Some(&args.sharding),
            Command::Grade(args) => Some(&args.sharding),
            _ => None,
        }
    }

    pub(in crate::cli) fn is_profiled(&self) -> bool {
        match self {
            Command::Solve(args) => args.profiling.profile,
            Command::Paths(args) => args.profiling.profile,
            Command::Check(args) => args.profiling.profile,
            Command::Diff(args) => args.profiling.profile,
            _ => false,
        }
    }

    /// Keeps what a shard needs to say of the `matches` that this was made from.
    pub(in crate::cli) fn remember(&mut self, matches: &ArgMatches) {
        let sharding = match self {
            Command::Solve(args) => &mut args.sharding,
            Command::Paths(args) => &mut args.sharding,
            Command::Check(args) => &mut args.sharding,
            Command::Diff(args) => &mut args.sharding,
            Command::Grade(args) => &mut args.sharding,
            _ => return,
        };
        let Some((name, matches)) = matches.subcommand() else { return };
        // A group of flags has the name of its struct.
        let is_flag = |id: &&str| id.starts_with(char::is_lowercase) && !LOCAL.contains(id);
        let values = |id: &str| {
            let raw = matches.get_raw(id).into_iter().flatten();
            (id.to_owned(), raw.map(|value| value.to_string_lossy().trim().to_owned()).collect())
        };
        let flags = matches.ids().map(clap::Id::as_str).filter(is_flag).map(values);
        sharding.typed = (name.to_owned(), flags.collect());
        sharding.typed.1.sort();
    }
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

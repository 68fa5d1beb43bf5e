//! Haskell, on two public corpora. The user has the copies, and variables give their paths.

pub(crate) mod coverage;
pub(crate) mod properties;

use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::measure::Outcome;

const STRATEGIES: [&str; 6] =
    ["time-split", "breadth-first", "depth-first", "deepening", "random", "scouting"];

/// Each strategy, on coverage and on the time to the first fault.
pub(crate) fn strategies() -> Outcome<()> {
    let heading = |what: &str| {
        println!("| {what} | `{}` |", STRATEGIES.join("` | `"));
        println!("|---{}|", "|---".repeat(STRATEGIES.len()));
    };
    if let Some(corpus) = coverage::corpus() {
        heading("Coverage");
        coverage::by_strategy(&corpus)?;
        println!();
    }
    if let Some(corpus) = properties::corpus() {
        heading("First fault");
        properties::by_strategy(&corpus)?;
    }
    Ok(())
}

/// The path in `variable`. If there is none, it says that `what` is wanted there.
fn given(variable: &str, what: &str) -> Option<PathBuf> {
    let path = std::env::var_os(variable).map(PathBuf::from).filter(|path| path.exists());
    if path.is_none() {
        println!("`{variable}` does not name {what}, so what needs that is left out.");
    }
    path
}

/// A command that uses one core.
fn forkwise(command: &str) -> Command {
    let mut forkwise = Command::new(env!("CARGO_BIN_EXE_forkwise"));
    forkwise.args([command, "--json", "--jobs", "1", "--memory", "2000"]).stdin(Stdio::null());
    forkwise
}

/// The records that `command` writes, whatever its status.
fn records(command: &mut Command) -> Outcome<Vec<Value>> {
    let output = String::from_utf8(command.output()?.stdout)?;
    Ok(output.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

fn of_type<'r>(records: &'r [Value], name: &str) -> Option<&'r Value> {
    records.iter().find(|record| record["type"] == name)
}

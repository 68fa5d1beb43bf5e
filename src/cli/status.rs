//! How a command ends: its exit status, and the totals of its summary.

use std::time::Duration;

use forkwise_analyses::Summary;
use forkwise_core::{Diagnostic, Stop};
use serde_json::{Value, json};

/// A command's status, or what was wrong with its input.
pub(super) type Done = Result<Status, Diagnostic>;

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Fine = 0,
    Finding = 1,
    BadInput = 2,
    Undecided = 3,
    Interrupted = 130,
}

impl Status {
    /// The status of a command with two parts.
    pub(super) fn and(self, other: Status) -> Status {
        let ranked = [Status::Interrupted, Status::BadInput, Status::Finding, Status::Undecided];
        ranked.into_iter().find(|status| [self, other].contains(status)).unwrap_or(Status::Fine)
    }
}

/// What the summary says of the whole command.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub(super) results: u64,
    pub(super) stopped_by: Option<Stop>,
    pub(super) steps: u64,
    pub(super) solver_calls: u64,
}

impl Totals {
    /// Those of a search that gave `results` records.
    pub(super) fn of(summary: &Summary, results: u64) -> Totals {
        let Summary { stopped_by, steps, solver_calls, .. } = *summary;
        Totals { results, stopped_by, steps, solver_calls }
    }

    /// Those of a command with two parts. Of the reasons to stop it has the first, unless the
    /// second tells more.
    pub(super) fn and(self, other: Totals) -> Totals {
        let rank = |stop: &Stop| match stop {
            Stop::Interrupt => 0,
            Stop::Take => 2,
            Stop::Shard => 3,
            _ => 1,
        };
        Totals {
            results: self.results + other.results,
            stopped_by: self.stopped_by.into_iter().chain(other.stopped_by).min_by_key(rank),
            steps: self.steps + other.steps,
            solver_calls: self.solver_calls + other.solver_calls,
        }
    }

    /// The last record of a command that took `time` after loading.
    pub(super) fn summary(self, time: Duration) -> Value {
        json!({
            "type": "summary",
            "results": self.results,
            "complete": self.stopped_by.is_none(),
            "stopped_by": self.stopped_by.map(|stop| stop.to_string()),
            "steps": self.steps,
            "solver_calls": self.solver_calls,
            "seconds": time.as_micros() as f64 / 1e6,
        })
    }
}

//! Why a search or an analysis ended, and what goes further.

use forkwise_analyses::{Error, Summary};
use forkwise_core::{Diagnostic, Stop};

/// Why an analysis could not be done.
pub(crate) fn failure(error: Error) -> Diagnostic {
    match error {
        Error::Input(diagnostic) => diagnostic,
        other => Diagnostic::new(format!("internal error: {other}")).with_help(
            "this is a bug in Forkwise or in the language's interpreter, not in your program; \
             please report it with this command and its files",
        ),
    }
}

/// The diagnostic of something that cannot be run, which may only name it, after its `consequence`.
pub(crate) fn unsupported(consequence: &str, what: &Diagnostic) -> Diagnostic {
    let whole = Diagnostic::at(what.span(), format!("{consequence}: {}", what.message()));
    what.help().into_iter().fold(whole.within(what.file()), Diagnostic::with_help)
}

/// The warning for what a search has met and cannot run, if anything.
pub(crate) fn gap(summary: &Summary) -> Option<Diagnostic> {
    summary.unsupported.as_ref().map(|what| unsupported("some paths are left out", what))
}

/// Whether a search was complete; if not, what stopped it and which flag goes further.
pub(crate) fn ending(stopped_by: Option<Stop>) -> String {
    cause(stopped_by) + &stopped_by.map(advice).unwrap_or_default()
}

/// As [`ending`], for a command in which it is these `flags` that give more results.
pub(crate) fn ending_without_all(stopped_by: Option<Stop>, flags: &str) -> String {
    match stopped_by {
        Some(Stop::Take) => format!("{} (use {flags})", cause(stopped_by)),
        _ => ending(stopped_by),
    }
}

/// Whether a search was complete, and if not what stopped it.
pub(crate) fn cause(stopped_by: Option<Stop>) -> String {
    cause_in("the search", stopped_by)
}

/// As [`cause`], for some other `work`.
pub(crate) fn cause_in(work: &str, stopped_by: Option<Stop>) -> String {
    let incomplete = |why| format!("{work} is incomplete: {why}");
    match stopped_by {
        None => format!("{work} is complete"),
        Some(Stop::Take) => "there may be more".to_owned(),
        Some(Stop::Interrupt) => format!("{work} was interrupted"),
        Some(Stop::Solver) => incomplete("some arithmetic could not be decided"),
        Some(Stop::Unsupported) => incomplete("some paths cannot be run"),
        Some(Stop::Size) => incomplete("part of a result is opaque, or too large to take apart"),
        Some(Stop::Strategy) => incomplete("the strategy left paths out"),
        Some(Stop::Shard) => incomplete("other shards have the rest"),
        Some(stop) => format!("{work} stopped at {}", bound(stop)),
    }
}

/// As [`advice`], for one run, in which some limits on size count as that on memory.
pub(crate) fn advice_for_run(stopped_by: Option<Stop>) -> String {
    match stopped_by {
        Some(Stop::Memory) => {
            " (raise --memory, unless an integer has over 2^22 bits or the result over 2^24 parts)"
                .to_owned()
        }
        other => other.map(advice).unwrap_or_default(),
    }
}

/// How to get past `stop`, in brackets after a space.
fn advice(stop: Stop) -> String {
    let advice = match stop {
        Stop::Take => "use --take N or --all",
        Stop::Budget => "raise --budget",
        Stop::Depth => "raise --depth",
        Stop::Work => "raise --work",
        Stop::Time => "raise --timeout",
        Stop::Steps => "raise --steps",
        Stop::Memory => "raise --memory",
        Stop::Solver if cfg!(feature = "z3") => "raise --timeout, or see it with --dump-smt DIR",
        Stop::Solver => "build with the `z3` feature",
        Stop::Strategy => "try another --strategy",
        Stop::Shard => "`merge` the --json of them all",
        _ => return String::new(),
    };
    format!(" ({advice})")
}

pub(super) fn bound(stop: Stop) -> &'static str {
    match stop {
        Stop::Budget => "the budget",
        Stop::Depth => "the depth limit",
        Stop::Work => "the work limit",
        Stop::Time => "the time limit",
        Stop::Steps => "the step limit",
        Stop::Memory => "the memory limit",
        _ => "what it was allowed",
    }
}

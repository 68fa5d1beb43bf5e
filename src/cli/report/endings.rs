//! Why a search or an analysis ended.

use forkwise_analyses::{Error, Summary};
use forkwise_core::{Diagnostic, Entry, Stop};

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

/// The warning for what a search has met and cannot run, if anything. Where that has no place in
/// the source, it points at the `entry` that was searched.
pub(crate) fn gap(entry: Option<&Entry>, summary: &Summary) -> Option<Diagnostic> {
    let warning = unsupported("some paths are left out", summary.unsupported.as_ref()?);
    let Some(entry) = entry.filter(|_| warning.file().is_none()) else { return Some(warning) };
    let placed = entry.place(Diagnostic::at(entry.span(), warning.message()));
    Some(warning.help().into_iter().fold(placed, Diagnostic::with_help))
}

/// Whether a search was complete, and if not what stopped it.
pub(crate) fn cause(stopped_by: Option<Stop>) -> String {
    cause_in("the search", stopped_by)
}

/// As [`cause`], for some other `work`.
pub(crate) fn cause_in(work: &str, stopped_by: Option<Stop>) -> String {
    let Some(stop) = stopped_by else { return format!("{work} is complete") };
    let incomplete = |why| format!("{work} is incomplete: {why}");
    match stop {
        _ if let Some(bound) = bound(stop) => format!("{work} stopped at {bound}"),
        Stop::Take => "there may be more".to_owned(),
        Stop::Interrupt => format!("{work} was interrupted"),
        Stop::Solver => incomplete("some arithmetic could not be decided"),
        Stop::Size => incomplete("part of a result is opaque, or too large to take apart"),
        Stop::Strategy => incomplete("the strategy left paths out"),
        Stop::Shard => incomplete("other shards have the rest"),
        _ => incomplete("some paths cannot be run"),
    }
}

/// The limit that `stop` stands for, if it is one.
pub(super) fn bound(stop: Stop) -> Option<&'static str> {
    Some(match stop {
        Stop::Budget => "the budget",
        Stop::Depth => "the depth limit",
        Stop::Work => "the work limit",
        Stop::Time => "the time limit",
        Stop::Steps => "the step limit",
        Stop::Memory => "the memory limit",
        _ => return None,
    })
}

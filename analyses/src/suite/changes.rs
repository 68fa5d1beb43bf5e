//! Runs a test on a version, and says how it has changed.

use forkwise_core::{Diagnostic, Entry, Expected, Oracle, Outcome, Program, Stop, Term, Test};

use super::trial::Trial;
use crate::options::Options;

/// How a test no longer holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// What sort of change it is.
    pub kind: ChangeKind,
    /// The call in this version and what it gives, or why this version has no such call.
    pub actual: Result<(Entry, Outcome), Diagnostic>,
    /// What is now seen at the test's probes.
    pub probed: Option<String>,
}

/// The sorts of [`Change`], in the order in which they are reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ChangeKind {
    /// It returns another value.
    Value,
    /// It fails where it did not, or the other way about, or fails in another way.
    Error,
    /// It demands an undefined part of its arguments that it did not.
    Stricter,
    /// It no longer demands an undefined part of its arguments.
    Lazier,
    /// The call does not parse in this version.
    Missing,
    /// It reaches something that cannot be run, so the test may well still hold.
    Unsupported,
}

/// Runs `test` on `program`. It fails if time or memory ran out.
pub fn replay_test(
    program: &Program,
    test: &Test,
    options: &Options,
) -> Result<Option<Change>, Stop> {
    options.bounds.watch().poll()?;
    let trial = match Trial::new(program, test) {
        Ok(trial) => trial,
        Err(error) => {
            return Ok(Some(Change {
                kind: ChangeKind::Missing,
                actual: Err(error),
                probed: None,
            }));
        }
    };
    let given = trial.run(&options.run_bounds())?;
    if trial.meets(&given, test, options) {
        return Ok(None);
    }
    let kind = match (&test.expected, &given.run.outcome) {
        (_, Outcome::Unsupported(_)) => ChangeKind::Unsupported,
        (_, actual) if let Some(kind) = strictness(program, test, actual, options) => kind,
        (Some(Expected::Returns(_)), Outcome::Returns(_)) => ChangeKind::Value,
        _ => ChangeKind::Error,
    };
    Ok(Some(Change { kind, actual: Ok((trial.entry, given.run.outcome)), probed: given.probed }))
}

/// How `actual` stands to what `test` expects, if they differ only in which parts are undefined.
fn strictness(
    program: &Program,
    test: &Test,
    actual: &Outcome,
    options: &Options,
) -> Option<ChangeKind> {
    if matches!(actual, Outcome::Throws(error, _) if *error == Term::undefined()) {
        return Some(ChangeKind::Stricter);
    }
    let Some(Expected::Returns(text)) = test.expected.as_ref().filter(|_| program.is_lazy()) else {
        return None;
    };
    let expected = program.expression(text).ok()?.partial();
    let expected = expected.run(&[], Oracle::default(), &options.run_bounds()).outcome;
    let stricter = actual.is_less_defined_than(&expected).then_some(ChangeKind::Stricter);
    stricter.or(expected.is_less_defined_than(actual).then_some(ChangeKind::Lazier))
}

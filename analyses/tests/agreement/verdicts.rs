//! The witnesses of `check` and `diff` are real, and no small input is one that they missed.

use forkwise_analyses::{Error, Options, Report, Verdict, Witness, check, diff};
use forkwise_core::internal::Comparing;
use forkwise_core::{Bounds, Entry, Errors, Outcome, Stop, Term};

use crate::runner::Checked;
use crate::subject::Subject;

const STEPS: u64 = 200;

fn run(entry: &Entry, witness: &Witness, bounds: &Bounds) -> Outcome {
    entry.run(&witness.args, witness.oracle().padded(), bounds).outcome
}

pub(crate) fn checks(subject: &Subject) -> Checked {
    let inputs = subject.inputs()?;
    let bounds = subject.bounds().with_steps(STEPS);
    let report = check(&subject.entry, &Options::default().with_bounds(bounds.clone()));
    let report = report.unwrap_or_else(|error| panic!("{error}"));
    let is_fault = |outcome: &Outcome| match outcome {
        Outcome::Stuck(stuck) => !stuck.outside_domain,
        other => matches!(other, Outcome::Throws(error, _) if *error != Term::undefined()),
    };
    if let Verdict::Found(faults) = &report.verdict {
        let outcome =
            run(&subject.entry, &faults[0].witness, &subject.bounds().with_steps(STEPS).uncut());
        assert!(is_fault(&outcome) || outcome == Outcome::Exhausted(Stop::Steps), "{report:?}");
        assert_eq!(outcome, faults[0].outcome);
        return Ok(());
    }
    let bounds = searched(subject, &report, bounds)?;
    for witness in inputs {
        let outcome = run(&subject.entry, witness, &bounds);
        assert!(!is_fault(&outcome), "{witness:?} gives {outcome:?}, but {report:?}");
    }
    Ok(())
}

pub(crate) fn diffs(subject: &Subject) -> Checked {
    let inputs = subject.inputs()?;
    let unchanged = || (subject.entry.clone(), "itself".into());
    let (mutant, text) = subject.mutant(&mut subject.rng.clone()).unwrap_or_else(unchanged);
    let bounds = subject.bounds().with_steps(STEPS);
    let options = Options::default().with_bounds(bounds.clone());
    let report = match diff(std::slice::from_ref(&subject.entry), &mutant, &options) {
        Err(Error::Input(error)) if error.message().contains("reaches a choice") => {
            return Err(Stop::Unsupported);
        }
        result => result.unwrap_or_else(|error| panic!("{error}, against\n{text}")),
    };
    let versions = [subject.entry.clone(), mutant.without_preconditions()];
    // Errors of one class agree whatever their messages, and one in a lazy result hides no other part.
    let observed = versions.each_ref().map(|it| it.observed(Errors::default()));
    let both = |versions: &[Entry; 2], witness, bounds: &Bounds| {
        versions.each_ref().map(|it| run(it, witness, bounds))
    };
    if let Verdict::Found(found) = &report.verdict {
        let bounds = subject.bounds().with_steps(STEPS).uncut();
        let [expected, actual] = both(&observed, &found[0].witness, &bounds);
        assert!(expected != actual && !matches!(expected, Outcome::Stuck(_)), "{report:?}\n{text}");
        let [expected, actual] = both(&versions, &found[0].witness, &bounds);
        assert_eq!((&expected, &actual), (&found[0].expected, &found[0].actual), "{text}");
        return Ok(());
    }
    let bounds = searched(subject, &report, bounds)?;
    for witness in inputs.iter().filter(|witness| witness.choices.is_empty()) {
        match both(&observed, witness, &bounds) {
            [Outcome::Stuck(_) | Outcome::Exhausted(_) | Outcome::Unsupported(_), _]
            | [_, Outcome::Exhausted(_) | Outcome::Unsupported(_)] => {}
            [expected, actual] => assert_eq!(expected, actual, "{witness:?}, {report:?}\n{text}"),
        }
    }
    Ok(())
}

/// The bounds within which a search that found nothing says that there is nothing.
fn searched<T>(subject: &Subject, report: &Report<T>, bounds: Bounds) -> Result<Bounds, Stop> {
    subject.proofs.update(|it| it + u64::from(matches!(report.verdict, Verdict::Proved)));
    match report.summary.stopped_by {
        None => Ok(bounds.uncut()),
        Some(_) if matches!(report.verdict, Verdict::Proved) => panic!("an incomplete proof"),
        Some(Stop::Budget | Stop::Depth) => Ok(bounds),
        Some(stop) => Err(stop),
    }
}

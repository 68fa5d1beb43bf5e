//! The witnesses of `check` and `diff` are real, and no small input is one that they missed.

use forkwise_analyses::{Error, Options, Report, Verdict, Witness, check, diff};
use forkwise_core::internal::machine::Keep;
use forkwise_core::{Bounds, Entry, Outcome, Stop};

use crate::runner::Checked;
use crate::subject::{Found, Subject};

const STEPS: u64 = 200;

fn run(entry: &Entry, witness: &Witness, bounds: &Bounds) -> Outcome {
    entry.run(&witness.args, witness.oracle().padded(), bounds).outcome
}

pub(crate) fn checks(subject: &Subject) -> Checked {
    let inputs = small_inputs(subject)?;
    let bounds = subject.bounds().with_steps(STEPS);
    let report = check(&subject.entry, &Options::default().with_bounds(bounds.clone()));
    let report = report.unwrap_or_else(|error| panic!("{error}"));
    let is_fault = |outcome: &Outcome| match outcome {
        Outcome::Stuck(stuck) => !stuck.outside_domain,
        other => matches!(other, Outcome::Throws(..)),
    };
    if let Verdict::Found(faults) = &report.verdict {
        let outcome =
            run(&subject.entry, &faults[0].witness, &subject.bounds().with_steps(STEPS).uncut());
        assert!(is_fault(&outcome) || outcome == Outcome::Exhausted(Stop::Steps), "{report:?}");
        assert_eq!(outcome, faults[0].outcome);
        return Ok(());
    }
    let bounds = searched(&report, bounds)?;
    for witness in &inputs {
        let outcome = run(&subject.entry, witness, &bounds);
        assert!(!is_fault(&outcome), "{witness:?} gives {outcome:?}, but {report:?}");
    }
    Ok(())
}

pub(crate) fn diffs(subject: &Subject) -> Checked {
    let inputs = small_inputs(subject)?;
    let unchanged = || (subject.entry.clone(), "itself".into());
    let (mutant, text) = subject.mutant(&mut subject.rng.clone()).unwrap_or_else(unchanged);
    let bounds = subject.bounds().with_steps(STEPS);
    let options = Options::default().with_bounds(bounds.clone());
    let report = match diff(std::slice::from_ref(&subject.entry), &mutant, &options) {
        Err(Error::Input(error)) if error.message().contains("reaches a choice") => return Ok(()),
        result => result.unwrap_or_else(|error| panic!("{error}, against\n{text}")),
    };
    let both =
        |witness, bounds: &Bounds| [&subject.entry, &mutant].map(|it| run(it, witness, bounds));
    if let Verdict::Found(found) = &report.verdict {
        let bounds = subject.bounds().with_steps(STEPS).uncut();
        let [expected, actual] = both(&found[0].witness, &bounds);
        assert!(expected != actual && !matches!(expected, Outcome::Stuck(_)), "{report:?}\n{text}");
        assert_eq!((&expected, &actual), (&found[0].expected, &found[0].actual), "{text}");
        return Ok(());
    }
    let bounds = searched(&report, bounds)?;
    for witness in inputs.iter().filter(|witness| witness.choices.is_empty()) {
        match both(witness, &bounds) {
            [Outcome::Stuck(_) | Outcome::Exhausted(_) | Outcome::Unsupported(_), _]
            | [_, Outcome::Exhausted(_) | Outcome::Unsupported(_)] => {}
            [expected, actual] => assert_eq!(expected, actual, "{witness:?}, {report:?}\n{text}"),
        }
    }
    Ok(())
}

fn small_inputs(subject: &Subject) -> Result<Vec<Witness>, Stop> {
    let task = subject.task(Keep::Everything);
    Ok(subject.small_inputs(&task, &Found::all(&task)?.examples))
}

/// The bounds within which a search that found nothing says that there is nothing.
fn searched<T>(report: &Report<T>, bounds: Bounds) -> Result<Bounds, Stop> {
    match report.summary.stopped_by {
        None => Ok(bounds.uncut()),
        Some(_) if matches!(report.verdict, Verdict::Proved) => panic!("an incomplete proof"),
        Some(Stop::Budget | Stop::Depth) => Ok(bounds),
        Some(stop) => Err(stop),
    }
}

//! Backward lookup agrees with forward runs.

use forkwise_analyses::Witness;
use forkwise_core::internal::machine::Keep;
use forkwise_core::{Bounds, Entry, Outcome, Stop};
use forkwise_strategies::internal::backward::{Backward, Progress, evaluate};

use crate::runner::Checked;
use crate::subject::{Found, Subject};

const STEPS: u64 = 200;
const TARGETS: usize = 6;

/// Plenty for a target that a small input reaches, and little for one that is never settled.
const TO_FIND: u64 = 2_000_000;
const TO_REFUTE: u64 = 5_000;

fn small_inputs(subject: &Subject) -> Result<Vec<Witness>, Stop> {
    let task = subject.task(Keep::Everything);
    Ok(subject.small_inputs(&task, &Found::all(&task)?.examples))
}

fn run(entry: &Entry, witness: &Witness, bounds: &Bounds) -> Outcome {
    entry.run(&witness.args, witness.oracle().padded(), &bounds.clone().with_steps(STEPS)).outcome
}

/// What some small input reaches is found, unless the search says that it left something out.
pub(crate) fn reaches(subject: &Subject) -> Checked {
    let (inputs, bounds) = (small_inputs(subject)?, subject.bounds().uncut());
    let mut marks = subject.entry.marked().stage().unwrap().marks();
    subject.rng.clone().shuffle(&mut marks);
    for mark in marks.into_iter().take(TARGETS) {
        let entry = subject.entry.until([mark]);
        let arrives =
            |witness: &Witness| matches!(run(&entry, witness, &bounds), Outcome::Reached(_));
        let known = inputs.iter().find(|witness| arrives(witness));
        let steps = if known.is_some() { TO_FIND } else { TO_REFUTE };
        match (Backward::new(&entry, &bounds, None).unwrap().run(steps), known) {
            (Progress::Found(example), _) => {
                let witness = Witness::from(example);
                let outcome = entry.run(&witness.args, witness.oracle(), &bounds).outcome;
                assert!(matches!(outcome, Outcome::Reached(_)), "{witness:?} gives {outcome:?}");
            }
            (Progress::GaveUp(stop), Some(_)) => return Err(stop),
            (progress, Some(witness)) => {
                panic!("{witness:?} reaches {mark:?}, but the search says {progress:?}")
            }
            _ => {}
        }
    }
    Ok(())
}

pub(crate) fn evaluates(subject: &Subject) -> Checked {
    let bounds = subject.bounds().uncut().with_steps(STEPS);
    for witness in small_inputs(subject)?.iter().filter(|it| it.choices.is_empty()).take(8) {
        let forward = subject.entry.run(&witness.args, witness.oracle(), &bounds);
        let backward = evaluate(&subject.entry, &witness.args, &witness.input, &bounds, 0).unwrap();
        let ends = [(backward.outcome, backward.steps), (forward.outcome, forward.steps)];
        assert_eq!(ends[0], ends[1], "{witness:?}");
    }
    Ok(())
}

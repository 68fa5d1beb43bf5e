//! Backward lookup agrees with forward runs.

use forkwise_analyses::Witness;
use forkwise_core::{Bounds, Entry, Outcome, Term};
use forkwise_strategies::internal::backward::{Backward, Progress, evaluate};

use crate::runner::Checked;
use crate::subject::Subject;
use crate::typed;

const STEPS: u64 = 200;
const TARGETS: usize = 6;
const RUNS: usize = 4;

/// Plenty for a target that a small input reaches, and little for one that is never settled.
const TO_FIND: u64 = 2_000_000;
const TO_REFUTE: u64 = 5_000;

fn run(entry: &Entry, witness: &Witness, bounds: &Bounds) -> Outcome {
    entry.run(&witness.args, witness.oracle().padded(), &bounds.clone().with_steps(STEPS)).outcome
}

/// What some small input reaches is found, unless the search says that it left something out.
pub(crate) fn reaches(subject: &Subject) -> Checked {
    let (inputs, bounds) = (subject.inputs()?, subject.bounds().uncut());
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
    let inputs = subject.inputs()?.iter().filter(|it| it.choices.is_empty());
    for witness in subject.rng.clone().choose_multiple(inputs, RUNS) {
        let forward = subject.entry.run(&witness.args, witness.oracle(), &bounds);
        let backward = evaluate(&subject.entry, &witness.args, &witness.input, &bounds, 0).unwrap();
        bounds.watch().poll()?;
        let agree = backward.outcome.predicts(&forward.outcome) && backward.steps == forward.steps;
        assert!(
            agree,
            "{witness:?} gives {:?} in {} steps, but {forward:?}",
            backward.outcome, backward.steps
        );
    }
    Ok(())
}

#[test]
fn a_primitive_is_given_a_function_but_no_guess_at_what_holds_one() {
    let size = |operand| {
        let program = typed::program(&format!("(def main () (size {operand}))")).unwrap();
        let entry = program.function("main").unwrap();
        evaluate(&entry, &[], &[], &Bounds::default(), 0).unwrap().outcome
    };
    assert_eq!(size("(fn x y x)"), Outcome::Returns(Term::int(1)));
    for operand in ["(cell (Box 0))", "(Box (fn x y x))"] {
        let Outcome::Unsupported(why) = size(operand) else { panic!("{operand} is not refused") };
        assert!(why.message().contains("a primitive was given a cell"), "{why}");
    }
}

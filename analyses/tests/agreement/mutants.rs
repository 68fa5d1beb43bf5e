//! What is said of mutants holds on small inputs.

use std::collections::HashSet;

use forkwise_analyses::{Fate, Options, Witness, check_laws, count_paths, score};
use forkwise_core::internal::machine::Keep;
use forkwise_core::internal::{Instrumenting, may_affect};
use forkwise_core::{Entry, Program, Source, Test};
use forkwise_haskell::Haskell;

use crate::runner::Checked;
use crate::subject::{Found, Subject};

const MOST_MUTANTS: usize = 6;

/// A folded tree does what the interpreter does. A mutant keeps the laws, changes no run that does
/// not cover it, and changes none at all if it is proved equivalent.
pub(crate) fn are_judged_rightly(subject: &Subject) -> Checked {
    let (entry, task) = (&subject.entry, subject.task(Keep::Results));
    let inputs = subject.small_inputs(&task, &Found::all(&task)?.examples);
    let bounds = subject.bounds().with_steps(100).uncut();
    let run =
        |it: &Entry, input: &Witness| it.run(&input.args, input.oracle().padded(), &bounds).outcome;
    let mut runs = Vec::new();
    for input in inputs.iter().rev().take(30) {
        let (folded, covered) = entry.cover(&input.args, input.oracle().padded(), &bounds).unwrap();
        bounds.watch().poll()?;
        assert_eq!(folded.outcome, run(entry, input), "on {input:?}");
        let covered = HashSet::from_iter(covered);
        runs.extend(folded.outcome.value().is_some().then_some((input, folded.outcome, covered)));
    }
    let mutants = subject.rng.clone().choose_multiple(entry.mutants().unwrap(), MOST_MUTANTS);
    for mutant in &mutants {
        let options = Options::default().with_bounds(bounds.clone().with_work(500));
        let is_equivalent = count_paths(&entry.infected(mutant), &options).unwrap().is_complete();
        for (input, expected, covered) in &runs {
            if is_equivalent || !may_affect(mutant, covered) {
                let actual = run(&entry.mutated(mutant), input);
                bounds.watch().poll()?;
                assert_eq!(actual, *expected, "{mutant:?} on {input:?}");
            }
        }
    }
    let Some(mutant) = mutants.first() else { return Ok(()) };
    let report = check_laws(&entry.mutated(mutant), &subject.options().with_take(10));
    report.map(drop).map_err(|error| panic!("{mutant:?}: {error}"))
}

#[test]
fn a_test_that_throws_before_the_first_expression_of_an_arm_kills_its_mutant() {
    let text = "{-# LANGUAGE BangPatterns #-}\nf :: [Int] -> Int -> Int\nf [] !y = 0\nf _ _ = 1";
    let entry = Program::parse::<Haskell>(&[Source::new("F.hs", text)]).unwrap().function("f");
    let tests = [Test::new("f [] undefined")];
    let score = score(&[entry.unwrap()], |_| true, &tests, &Options::default()).unwrap();
    let dropped = score.mutants.iter().filter(|(mutant, _)| mutant.kind() == "arm");
    assert_eq!(dropped.map(|(_, fate)| fate).collect::<Vec<_>>(), [&Fate::Killed(0)]);
}

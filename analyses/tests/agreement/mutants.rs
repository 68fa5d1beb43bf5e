//! What is said of mutants holds on small inputs.

use std::collections::HashSet;

use forkwise_analyses::{Fate, Options, Witness, check_laws, count_paths, coverage, score};
use forkwise_core::internal::machine::Keep;
use forkwise_core::internal::{Instrumenting, may_affect};
use forkwise_core::{Bounds, Entry, Oracle, Outcome, Program, Source, Stop, Test};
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
    // Marked code is not optimised, so a run that ends gets the steps that `score` would give it.
    let ample = bounds.clone().with_steps(10_000);
    let run = |it: &Entry, input: &Witness, bounds: &Bounds| {
        it.run(&input.args, input.oracle().padded(), bounds).outcome
    };
    let mut runs = Vec::new();
    for input in inputs.iter().rev().take(30) {
        let plain = run(entry, input, &bounds);
        let bounds = if matches!(plain, Outcome::Exhausted(_)) { &bounds } else { &ample };
        let (folded, covered) = entry.cover(&input.args, input.oracle().padded(), bounds).unwrap();
        bounds.watch().poll()?;
        assert_eq!(folded.outcome, plain, "on {input:?}");
        let covered = HashSet::from_iter(covered);
        runs.extend(folded.outcome.value().is_some().then_some((input, folded.outcome, covered)));
    }
    let mutants = subject.rng.clone().choose_multiple(entry.mutants().unwrap(), MOST_MUTANTS);
    for mutant in &mutants {
        let options = Options::default().with_bounds(bounds.clone().with_work(500));
        let is_equivalent = count_paths(&entry.infected(mutant), &options).unwrap().is_complete();
        for (input, expected, covered) in &runs {
            if is_equivalent || !may_affect(mutant, covered) {
                let actual = run(&entry.mutated(mutant), input, &ample);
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

#[test]
fn a_test_that_just_ends_within_the_limit_covers_all_that_it_evaluates() {
    let text = "import Control.Monad.State
f :: Int -> Int
f 0 = evalState (do { x <- get; put 2; modify (+ x); gets negate }) 0
f n = if f (n - 1) < 0 then (if n == 3 then 7 else f 0) else 0";
    let program = Program::parse::<Haskell>(&[Source::new("F.hs", text)]).unwrap();
    let (call, functions) = (program.query("f 3").unwrap(), [program.function("f").unwrap()]);
    let steps = call.run(&[], Oracle::default(), &Bounds::default()).steps;
    let tight = Bounds::default().with_steps(steps);
    let (marked, _) = call.cover(&[], Oracle::default(), &tight).unwrap();
    assert_eq!(marked.outcome, Outcome::Exhausted(Stop::Steps));

    let [tight, loose] = [tight, Bounds::default()].map(|bounds| {
        let options = Options::default().with_bounds(bounds);
        coverage(&functions, |_| true, &[Test::new("f 3")], &options).unwrap()
    });
    assert!(tight.unusable.is_empty());
    assert_eq!(tight.expressions, loose.expressions);
}

//! Turns a path into an input that reaches the target, or fails to.
//!
//! A path says what must hold, and is silent on the code that it passed over. So values that meet
//! it are only a candidate: a forward run with bounded fuel completes them and puts them in order,
//! and `Concrete` has the last word. A candidate that fails says nothing about its path.

use std::rc::Rc;

use forkwise_core::internal::solver::Solver;
use forkwise_core::{Choice, Example, Oracle, Outcome, Stop, Term};

use super::endings::State;
use super::input::Source;
use super::path::Path;

/// The steps that a trial may take, besides a few for each that its path took.
const FUEL: u64 = 4_000;

/// About the steps that a call on `Concrete` is worth.
const CALL: u64 = 4;

/// What came of a candidate.
pub(super) enum Trial {
    Reached(Example),
    Failed,
    /// The budget or the depth ended its run.
    Cut(Stop),
    /// No values meet the path.
    Refuted,
}

impl Path<'_> {
    /// Tries values that meet the path, and adds what that takes to `steps`. It fails if the solver
    /// cannot tell whether there are any.
    pub(super) fn try_candidate(
        &self,
        solver: &mut Solver,
        steps: &mut u64,
    ) -> Result<Trial, Stop> {
        let mut answers: Vec<_> = match &self.walk {
            Some(walk) => {
                walk.input.iter().cloned().map(Choice::Value).chain(walk.choices.clone()).collect()
            }
            None => self.consulted.iter().map(|place| self.answer(*place)).collect(),
        };
        let Some(args) = self.solve(solver, &mut answers)? else { return Ok(Trial::Refuted) };
        let fuel = FUEL + 4 * self.steps;
        let (input, choices, calls) = if let Some(walk) = &self.walk {
            // Its own walk has put them in order.
            let choices = answers.split_off(walk.input.len());
            let input = answers.iter_mut().filter_map(term).map(|term| term.clone());
            (input.collect(), choices, walk.calls + FUEL / CALL)
        } else if answers.is_empty() {
            (Vec::new(), Vec::new(), fuel / CALL)
        } else {
            let mapping = self.consulted.iter().map(|place| self.key(*place)).zip(answers);
            let source = Source::Mapping(Rc::new(mapping.collect()));
            let mut run = Path::new(self.subject, Some(args.clone()), source);
            run.start_walk();
            let state = run.advance(fuel);
            *steps += run.steps;
            let (State::Ended(Outcome::Reached(_)), Some(walk)) = (state, run.walk) else {
                return Ok(Trial::Failed);
            };
            (walk.input, walk.choices, walk.calls + 1)
        };
        let integer = |term| if let Term::Int(n) = term { Some(n) } else { None };
        let oracle = Oracle::default().with_input(input.into_iter().filter_map(integer)).padded();
        let bounds = self.subject.bounds.clone().with_steps(calls);
        let run = self.subject.entry.run(&args, oracle.with_choices(choices.clone()), &bounds);
        *steps += CALL * (run.steps + 1);
        match run.outcome {
            Outcome::Reached(_) => {}
            Outcome::Exhausted(stop @ (Stop::Budget | Stop::Depth)) => return Ok(Trial::Cut(stop)),
            _ => return Ok(Trial::Failed),
        }
        let mut example = Example::default();
        (example.args, example.input, example.choices) = (args, run.input, choices);
        example.outcomes.push(run.outcome);
        Ok(Trial::Reached(example))
    }

    /// Values for the arguments that meet the formula, with those for `answers` put in place.
    fn solve(
        &self,
        solver: &mut Solver,
        answers: &mut [Choice],
    ) -> Result<Option<Vec<Term>>, Stop> {
        let mut terms = self.args.clone();
        terms.extend(answers.iter_mut().filter_map(term).map(|term| term.clone()));
        let Some(mut args) = solver.values(&self.formula, &terms)? else { return Ok(None) };
        let values = args.split_off(self.args.len());
        answers.iter_mut().filter_map(term).zip(values).for_each(|(term, value)| *term = value);
        Ok(Some(args))
    }
}

fn term(answer: &mut Choice) -> Option<&mut Term> {
    if let Choice::Value(term) = answer { Some(term) } else { None }
}

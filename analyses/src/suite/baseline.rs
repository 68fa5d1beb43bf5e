//! What a test does on the program itself, which is what each mutant is held against.

use std::collections::HashSet;

use forkwise_core::internal::{Instrumenting, may_affect};
use forkwise_core::{Diagnostic, Mutant, Outcome, Program, Span, Stop, Test};

use super::index::Index;
use super::trial::Trial;
use crate::options::Options;

/// After how many calls a mutant is taken never to end, if the program itself makes `steps`.
fn patience(steps: u64) -> u64 {
    steps.saturating_mul(100).max(10_000)
}

pub(super) enum Unusable {
    Because(Diagnostic),
    Stopped(Stop),
}

impl From<Stop> for Unusable {
    fn from(stop: Stop) -> Unusable {
        Unusable::Stopped(stop)
    }
}

/// A test, and what it does on the program itself.
pub(super) struct Baseline<'a> {
    trial: Trial<'a>,
    /// The test, expecting what the program gives.
    own: Test,
    pub(super) holds: bool,
    outcome: Outcome,
    steps: u64,
    pub(super) covered: HashSet<Span>,
    options: &'a Options,
}

impl<'a> Baseline<'a> {
    pub(super) fn new(
        program: &Program,
        test: &'a Test,
        options: &'a Options,
    ) -> Result<Self, Unusable> {
        let trial = Trial::new(program, test).map_err(Unusable::Because)?;
        let bounds = options.run_bounds();
        let given = trial.run(&bounds)?;
        let own = trial.expecting(&given).ok_or_else(|| {
            Unusable::Because(match &given.run.outcome {
                Outcome::Unsupported(what) => what.clone(),
                Outcome::Stuck(stuck) => trial
                    .entry
                    .place(Diagnostic::at(stuck.at, format!("it is stuck: {}", stuck.why))),
                _ => Diagnostic::new("it does not end within the step limit")
                    .with_help("a larger `--steps` allows more"),
            })
        })?;
        // Marks may keep a language from optimising, so the same run can take more steps with them.
        let steps = bounds.steps().map(|limit| limit.max(patience(given.run.steps)));
        let covered = trial.cover(&bounds.with_steps(steps)).map_err(Unusable::Because)?;
        let (holds, outcome, steps) =
            (trial.meets(&given, test, options), given.run.outcome, given.run.steps);
        Ok(Baseline { trial, own, holds, outcome, steps, covered, options })
    }

    /// The places, each once, outside which it kills no mutant.
    pub(super) fn exposed(&self) -> impl Iterator<Item = Span> {
        let early = self.trial.fullest(&self.options.run_bounds()).0.early_arms();
        let early = early.into_iter().filter(|span| !self.covered.contains(span));
        self.covered.iter().copied().chain(early)
    }

    /// The positions, in order, of those of `mutants` that it may kill.
    pub(super) fn suspects(&self, mutants: &Index) -> Vec<usize> {
        let mut all = Vec::from_iter(self.exposed().flat_map(|span| mutants.at(span)).copied());
        all.sort_unstable();
        all
    }

    /// What `mutant` gives, if the test tells it from the program.
    pub(super) fn kill(&self, mutant: &Mutant) -> Result<Option<Outcome>, Stop> {
        if !may_affect(mutant, &self.covered) {
            return Ok(None);
        }
        let steps = patience(self.steps);
        let trial = self.trial.mutated(mutant);
        let given = match trial.run(&self.options.run_bounds().with_steps(steps)) {
            Err(Stop::Memory) => return Ok(Some(Outcome::Exhausted(Stop::Memory))),
            given => given?,
        };
        let survives = matches!(given.run.outcome, Outcome::Unsupported(_))
            || given.probed.is_none() && given.run.outcome == self.outcome
            || trial.meets(&given, &self.own, self.options);
        Ok((!survives).then_some(given.run.outcome))
    }
}

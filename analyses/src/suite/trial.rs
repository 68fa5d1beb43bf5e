//! One test on one program, and what it means for two of those to give the same.

use std::cell::OnceCell;
use std::collections::HashSet;

use forkwise_core::internal::Instrumenting;
use forkwise_core::{
    Bounds, Diagnostic, Entry, Errors, Expected, Function, Mutant, Oracle, Outcome, Program, Run,
    Span, Stop, Term, Test,
};

use crate::diff::diff;
use crate::options::Options;
use crate::replay::run;
use crate::report::{Verdict, Witness};

/// The work of a search for a probe that tells apart two values that print differently.
const WORK_TO_TELL_APART: u64 = 20_000;

/// A test, parsed in a program.
pub(super) struct Trial<'t> {
    pub(super) test: &'t Test,
    pub(super) entry: Entry,
    /// The call as one of the test's function, observed. There is none if the function is gone.
    observed: Option<Entry>,
    /// The values of the test's own probes.
    probes: OnceCell<Option<Vec<Term>>>,
}

/// What a test gave.
#[derive(Clone)]
pub(super) struct Given {
    pub(super) run: Run,
    /// What was seen at the test's own probes, if it has some.
    pub(super) probed: Option<String>,
}

impl<'t> Trial<'t> {
    pub(super) fn new(program: &Program, test: &'t Test) -> Result<Trial<'t>, Diagnostic> {
        let entry = program.expression(&test.call)?.partial();
        let function = function(program, test);
        let observed = function.map(|it| entry.as_result_of(it).observed(Errors::ByKind));
        Ok(Trial { test, entry, observed, probes: OnceCell::new() })
    }

    /// The same test in the program as `mutant` changes it.
    pub(super) fn mutated(&self, mutant: &Mutant) -> Trial<'t> {
        let observed = self.observed.as_ref().map(|it| it.mutated(mutant));
        Trial {
            test: self.test,
            entry: self.entry.mutated(mutant),
            observed,
            probes: self.probes.clone(),
        }
    }

    /// The expressions that it evaluates, at its probes too.
    pub(super) fn cover(&self, bounds: &Bounds) -> Result<HashSet<Span>, Diagnostic> {
        let (entry, args) = self.fullest(bounds);
        let oracle = self.witness(Vec::new()).oracle().padded();
        Ok(entry.cover(args, oracle, bounds)?.1.into_iter().collect())
    }

    /// The call with its observation if it has probes, and their values.
    pub(super) fn fullest(&self, bounds: &Bounds) -> (&Entry, &[Term]) {
        self.observed.as_ref().zip(self.probes(bounds)).unwrap_or((&self.entry, &[]))
    }

    /// Runs it. It fails if time or memory ran out, which says nothing about the program.
    pub(super) fn run(&self, bounds: &Bounds) -> Result<Given, Stop> {
        let plain = run(&self.entry, &self.witness(Vec::new()), bounds)?;
        let seen = match (&self.observed, &plain.outcome) {
            (Some(observed), Outcome::Returns(_)) if let Some(probes) = self.probes(bounds) => {
                Some(run(observed, &self.witness(probes.to_vec()), bounds)?.outcome)
            }
            _ => None,
        };
        let probed = seen.map(|outcome| match expectation(self.entry.program(), &outcome) {
            Some(Expected::Returns(value)) => value,
            Some(Expected::Throws(error)) => format!("throws {error}"),
            _ => "no result".to_owned(),
        });
        Ok(Given { run: plain, probed })
    }

    /// Whether the result holds more than is compared, as a value of an abstract type does.
    fn shows_less(&self) -> bool {
        self.observed.as_ref().and_then(Entry::function).is_some_and(|it| it.observed.is_some())
    }

    fn witness(&self, args: Vec<Term>) -> Witness {
        Witness { args, input: self.test.input.clone(), ..Witness::default() }
    }

    fn probes(&self, bounds: &Bounds) -> Option<&[Term]> {
        if self.shows_less() {
            return Some(&[]);
        }
        let (texts, _) = self.test.probed.as_ref()?;
        let value = |text: &String| {
            let run =
                self.entry.program().expression(text).ok()?.run(&[], Oracle::default(), bounds);
            if let Outcome::Returns(value) = run.outcome { Some(value) } else { None }
        };
        self.probes.get_or_init(|| texts.iter().map(value).collect()).as_deref()
    }

    /// The test, expecting what it has `given`. There is none unless that is a value or an error.
    pub(super) fn expecting(&self, given: &Given) -> Option<Test> {
        let mut test = self.test.clone();
        test.expected = Some(expectation(self.entry.program(), &given.run.outcome)?);
        let probes = test.probed.map(|it| it.0).or(self.shows_less().then(Vec::new));
        test.probed = probes.zip(given.probed.clone());
        test.caveats = given.run.caveats.clone();
        Some(test)
    }

    /// Whether what it has `given` is what `wanted`, a test of the same call, expects.
    pub(super) fn meets(&self, given: &Given, wanted: &Test, options: &Options) -> bool {
        let (Some(expected), outcome) = (&wanted.expected, &given.run.outcome) else { return true };
        let is_seen_alike = wanted.probed.as_ref().map(|it| &it.1) == given.probed.as_ref();
        match (expected, expectation(self.entry.program(), outcome)) {
            (Expected::Returns(_), Some(Expected::Returns(_)))
                if self.shows_less() && wanted.probed.is_some() =>
            {
                is_seen_alike
            }
            (_, Some(actual)) if actual == *expected => {
                is_seen_alike || self.entry.program().is_lazy()
            }
            (Expected::Returns(value), Some(Expected::Returns(_))) => {
                is_seen_alike && self.is_observed_as(value, options).unwrap_or(false)
            }
            _ => false,
        }
    }

    /// Whether the language takes the result to be the value that `text` writes, as it does for two
    /// sets that were filled in different orders.
    fn is_observed_as(&self, text: &str, options: &Options) -> Option<bool> {
        let (program, bounds) = (self.entry.program(), options.run_bounds());
        let function = function(program, self.test)?;
        let value = program.expression(text).ok()?.partial().as_result_of(function);
        let observed = value.observed(Errors::ByKind);
        let sorts = observed.sorts(&observed.stage().ok()?).ok()?;
        let probes = function.probes.iter().map(|probe| sorts.smallest(probe.sort, 1).pop());
        let witness = self.witness(probes.collect::<Option<_>>()?);
        // Two observations that both fail say nothing of the values.
        let seen = |entry| {
            Some(run(entry, &witness, &bounds).ok()?.outcome).filter(|it| it.value().is_some())
        };
        if seen(&observed)? != seen(self.observed.as_ref()?)? {
            return Some(false);
        } else if function.probes.is_empty() {
            return Some(true);
        }
        let options = options.clone().with_bounds(bounds.with_work(WORK_TO_TELL_APART));
        let report = diff(&[value], &self.entry.as_result_of(function), &options).ok()?;
        Some(matches!(report.verdict, Verdict::Proved))
    }
}

fn function<'p>(program: &'p Program, test: &Test) -> Option<&'p Function> {
    program.function_named(test.function.as_deref()?)
}

/// `outcome` as a test would ask for it.
pub(super) fn expectation(program: &Program, outcome: &Outcome) -> Option<Expected> {
    match outcome {
        Outcome::Returns(value) => Some(Expected::Returns(program.show(value))),
        // The input's own `undefined` is a value that a test may expect, in whole as in part.
        Outcome::Throws(error, _) if *error == Term::undefined() => {
            Some(Expected::Returns(program.show(error)))
        }
        Outcome::Throws(error, _) => Some(Expected::Throws(program.show_error(error))),
        _ => None,
    }
}

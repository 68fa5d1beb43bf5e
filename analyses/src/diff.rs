//! Looks for an input on which two versions differ.
//!
//! It is one search: each path runs the references and then the other version on the same unknowns,
//! so the later runs mostly follow what the first has decided. Where the other version would run
//! the same code as the first reference has, it is not run.

use std::cell::Cell;
use std::mem::discriminant;

use forkwise_core::internal::machine::{Event, Keep, Machine, Task};
use forkwise_core::internal::{Comparing, Path};
use forkwise_core::{Bounds, Diagnostic, Entry, Fact, Outcome, Run, Sorts, Stop, Term};

use crate::detail::{Origin, origin, shape};
use crate::options::Options;
use crate::replay::{Screen, confirm, cost, run, run_briefly};
use crate::report::{Error, Report, Summary, Witness};
use crate::search::{Analysis, Divisible, Setback, refuse_choices, search_together};
use crate::shrink::shrink;
use crate::state::State;

/// A call on which a version agrees with no reference.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// The call.
    pub witness: Witness,
    /// What the first reference gives.
    pub expected: Outcome,
    /// What the other version gives.
    pub actual: Outcome,
    /// The values of the function's probes under which the two outcomes are seen to differ.
    pub probes: Vec<Term>,
    /// In a lazy language, the arguments with `_` for the parts that no version demands.
    pub shape: Option<Vec<Term>>,
    /// In a lazy language, where `expected` and `actual` came from.
    pub origins: [Origin; 2],
}

/// Looks for a call on which `other` agrees with none of `references`. Calls on which the first
/// reference is stuck are left out. Meeting the limit on steps is a difference only where the
/// version compared with ends within a hundredth of it. What a version prints is
/// [not compared](Summary::output_not_compared).
///
/// A function that reaches a choice has no single outcome, and is an error.
pub fn diff(
    references: &[Entry],
    other: &Entry,
    options: &Options,
) -> Result<Report<Difference>, Error> {
    diff_trying(references, other, options, std::iter::empty())
}

/// As [`diff`], but before it searches it tries `suspects`, whose arguments include the probes.
pub(crate) fn diff_trying(
    references: &[Entry],
    other: &Entry,
    options: &Options,
    suspects: impl Iterator<Item = Witness>,
) -> Result<Report<Difference>, Error> {
    if references.is_empty() {
        return Err(Diagnostic::new("there is no reference to compare with").into());
    }
    if let Some(report) = Report::too_late(&options.bounds) {
        return Ok(report);
    }
    let compared = references[1..].iter().chain([other]).map(Entry::without_preconditions);
    let plain: Vec<_> = [references[0].clone()].into_iter().chain(compared).collect();
    let versions: Vec<_> = plain.iter().map(|version| version.observed(options.errors)).collect();
    let keeps = [Keep::Results].into_iter().chain(std::iter::repeat(Keep::Everything));
    let runs: Vec<_> = versions.iter().zip(keeps).collect();
    let task = Task::comparing(&runs, &options.path_bounds())?;
    let (bounds, sorts) = (options.run_bounds(), task.sorts().clone());
    let mut diff = Diff {
        versions,
        options,
        bounds,
        sorts,
        returned: false,
        has_waited: false,
        sampled: None,
        spent: Cell::new(0),
        found: Vec::new(),
    };
    let summary = match diff.try_each(suspects) {
        true => Summary { results: 1, stopped_by: Some(Stop::Take), ..Summary::default() },
        false => search_together(task, options, Some(1), &mut diff)?,
    };
    let summary = diff.versions.iter().fold(summary, |summary, version| summary.placed(version));
    // The search is over, but these runs are known to be no longer than those that it made.
    let bounds = diff.bounds.clone().with_watch(diff.bounds.watch().clone().without_timeout());
    let found = diff.found.into_iter().map(|difference| {
        let shape = shape(&diff.versions, &difference.witness, options);
        let found = unobserved(difference, &plain, &bounds);
        let origins = [(&plain[0], &found.expected), (&plain[plain.len() - 1], &found.actual)]
            .map(|(version, outcome)| origin(version, &found.witness, outcome, options));
        Difference { shape, origins, ..found }
    });
    let report = Report::new(found.collect(), diff.returned, summary);
    Ok(report.qualified(|summary| {
        for state in plain.iter().map(|version| State::of(version, &options.bounds)) {
            summary.first_call_only |= state.is_kept();
            summary.output_not_compared |= state.prints;
        }
    }))
}

/// `difference`, with the outcomes themselves in place of what was observed of them.
fn unobserved(difference: Difference, versions: &[Entry], bounds: &Bounds) -> Difference {
    let Difference { mut witness, expected, actual, .. } = difference;
    let probes = witness.args.split_off(versions[0].unknowns().len());
    let [expected, actual] = [(0, expected), (versions.len() - 1, actual)].map(|(index, seen)| {
        let run = seen.value().and_then(|_| run(&versions[index], &witness, bounds).ok());
        run.map_or(seen, |run| run.outcome)
    });
    Difference { witness, expected, actual, probes, ..difference }
}

/// Whether `outcome` holds a function that [`Entry::observed`] has left in it, as `test` knows one.
fn holds(outcome: &Outcome, test: impl Fn(&Term) -> bool) -> bool {
    outcome.value().is_some_and(|value| value.parts().any(test))
}

fn is_table(term: &Term) -> bool {
    term.as_table().is_some()
}

struct Diff<'a> {
    /// The references, then the other version.
    versions: Vec<Entry>,
    options: &'a Options,
    bounds: Bounds,
    sorts: Sorts,
    returned: bool,
    /// Whether a path that the budget cut has been run to its end although no version was quick.
    has_waited: bool,
    /// The last example of a running thread. A long path without a fork gives it again and again.
    sampled: Option<Witness>,
    /// The cost of the concrete runs that the machine has not been told of.
    spent: Cell<u64>,
    found: Vec<Difference>,
}

/// Which inputs are worth running every version to its end on. Most that are slow never end.
#[derive(Clone, Copy, PartialEq)]
enum Patience {
    AllQuick,
    OneQuick,
    Any,
}

impl Analysis for Diff<'_> {
    fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Setback> {
        refuse_choices(&self.versions, machine)?;
        if !machine.is_whole() {
            return self.deep(machine);
        }
        self.returned |= matches!(machine.endings().next(), Some(Outcome::Returns(_)));
        if self.agree(machine) {
            return Ok(false);
        }
        let path = machine.path()?;
        let is_function = |part: &Term| *part == Term::Opaque || is_table(part);
        let incomparable = path.outcomes().iter().any(|outcome| holds(outcome, is_function));
        let differs = match disagreeing(path) {
            Some(path) => self.try_example(machine, &path, Patience::Any)?,
            None => false,
        };
        if incomparable && !differs {
            let at = self.versions[0].span();
            machine.leave_out_unsupported(Diagnostic::at(
                at,
                "results that hold functions cannot be compared",
            ));
        }
        Ok(differs)
    }

    fn deep(&mut self, machine: &mut Machine<'_>) -> Result<bool, Setback> {
        refuse_choices(&self.versions, machine)?;
        let path = machine.path()?;
        let is_cut =
            machine.endings().any(|it| matches!(it, Outcome::Exhausted(stop) if stop.is_cut()));
        let patience = if is_cut && !self.has_waited { Patience::Any } else { Patience::OneQuick };
        self.try_example(machine, &path, patience)
    }
}

impl Divisible for Diff<'_> {
    type Helper = Self;

    fn helper(&self) -> Self {
        let (versions, bounds, sorts) =
            (self.versions.clone(), self.bounds.clone(), self.sorts.clone());
        Diff {
            versions,
            bounds,
            sorts,
            sampled: None,
            spent: Cell::new(0),
            found: Vec::new(),
            ..*self
        }
    }

    /// Only one difference is ever wanted.
    fn absorb(&mut self, helper: Self, results: u64, _: u64) -> u64 {
        self.returned |= helper.returned;
        self.has_waited |= helper.has_waited;
        self.found.extend(helper.found);
        results
    }
}

/// `path`, narrowed to where its last outcome is none of the others.
fn disagreeing(path: Path) -> Option<Path> {
    let outcomes = path.outcomes().to_vec();
    let (actual, references) = outcomes.split_last()?;
    let mut alike = references.iter().filter(|it| discriminant(*it) == discriminant(actual));
    alike.try_fold(path, |path, expected| {
        path.assume(&Fact::Differs(vec![(expected.value()?.clone(), actual.value()?.clone())]))
    })
}

impl Diff<'_> {
    /// Whether the last run of the whole path in `machine` evidently ends as some reference's does.
    fn agree(&self, machine: &mut Machine<'_>) -> bool {
        let (last, ran_the_same) = (self.versions.len() - 1, machine.endings().count() == 1);
        ran_the_same || (0..last).any(|reference| machine.runs_agree(reference, last))
    }

    /// About the steps of the runs on `witness`, if `screen` shows that they are quick and no difference.
    fn clears(&self, screen: &mut Screen<'_>, witness: &Witness) -> Option<u64> {
        let (event, tried) = screen.run(witness, self.options.quick_steps())?;
        let is_alike = matches!(event, Event::Path) && tried.is_whole() && self.agree(tried);
        (is_alike || matches!(event, Event::Dropped))
            .then(|| tried.depth() * self.versions.len() as u64)
    }

    /// Runs every version to its end on an example of `path`.
    fn try_example(
        &mut self,
        machine: &mut Machine<'_>,
        path: &Path,
        patience: Patience,
    ) -> Result<bool, Setback> {
        let Some(mut example) = machine.example(path)? else { return Ok(false) };
        let (predicted, witness) = (std::mem::take(&mut example.outcomes), Witness::from(example));
        if machine.is_running() {
            if self.sampled.replace(witness.clone()).as_ref() == Some(&witness) {
                return Ok(false);
            }
            let mut screen = Screen::beside(Some(machine), self.options);
            if let Some(steps) = self.clears(&mut screen, &witness) {
                machine.spend(1 + steps / 32);
                return Ok(false);
            }
        }
        let runs = self.runs(&witness, patience);
        machine.spend(self.spent.take());
        let runs = runs?.into_iter().zip(&self.versions).enumerate();
        let runs = runs.map(|(index, (run, it))| confirm(it, &witness, predicted.get(index), run));
        let runs = runs.collect::<Result<Vec<_>, _>>()?;
        Ok(self.judge(witness, &runs, Some(machine)))
    }

    /// Tries `suspects` until one shows a difference, or their share of the work is spent.
    fn try_each(&mut self, mut suspects: impl Iterator<Item = Witness>) -> bool {
        while self.found.is_empty()
            && self.spent.get() < self.options.concrete_steps()
            && let Some(witness) = suspects.next()
        {
            if let Ok(runs) = self.runs(&witness, Patience::OneQuick) {
                self.judge(witness, &runs, None);
            }
        }
        self.spent.take();
        !self.found.is_empty()
    }

    /// Whether the `runs` of `witness` show a difference. If so, it is shrunk and kept.
    fn judge(&mut self, witness: Witness, runs: &[Run], machine: Option<&Machine<'_>>) -> bool {
        let patience = match runs.iter().filter(|run| self.options.is_quick(run.steps)).count() {
            quick if quick == runs.len() => Patience::AllQuick,
            0 => Patience::Any,
            _ => Patience::OneQuick,
        };
        self.has_waited |= patience == Patience::Any;
        let Some(difference) = self.difference(witness, runs) else { return false };
        // A version that takes long over a smaller input would most likely end on this one too.
        let may_be_slow =
            self.options.is_grading && matches!(difference.actual, Outcome::Exhausted(_));
        let is_slow = Cell::new(false);
        let mut screen = Screen::beside(machine, self.options);
        let attempt = |witness| {
            if let Some(steps) = self.clears(&mut screen, &witness) {
                return Ok((steps, None));
            }
            let runs = self.runs(&witness, patience)?;
            let ends_late =
                |run: &Run| run.outcome.value().is_some() && !self.options.is_quick(run.steps);
            if may_be_slow && runs.last().is_some_and(ends_late) {
                is_slow.set(true);
                return Err(Stop::Steps);
            }
            Ok((runs.iter().map(|run| run.steps).sum(), self.difference(witness, &runs)))
        };
        let difference =
            shrink(&self.versions[0], &self.sorts, difference, |it| &it.witness, attempt);
        if is_slow.get() {
            return false;
        }
        self.found.push(difference);
        true
    }

    /// The run of each version on `witness`, or none if they are too slow for `patience`.
    fn runs(&self, witness: &Witness, patience: Patience) -> Result<Vec<Run>, Stop> {
        let quick = self.options.quick_bounds();
        let run = |version, witness, bounds| {
            let run = if self.options.is_grading { run_briefly } else { run };
            run(version, witness, bounds).inspect(|it| self.spent.update(|sum| sum + cost(it)))
        };
        let runs = self.versions.iter().map(|version| run(version, witness, &quick));
        let runs = runs.collect::<Result<Vec<_>, _>>()?;
        let is_slow = |run: &Run| run.outcome == Outcome::Exhausted(Stop::Steps);
        let too_slow = match patience {
            _ if self.options.is_grading && is_slow(&runs[0]) && patience != Patience::Any => true,
            Patience::AllQuick => runs.iter().any(is_slow),
            Patience::OneQuick => runs.iter().all(is_slow),
            Patience::Any => false,
        };
        let finish = |(first, version)| {
            if is_slow(&first) { run(version, witness, &self.bounds) } else { Ok(first) }
        };
        if too_slow {
            Ok(Vec::new())
        } else {
            runs.into_iter().zip(&self.versions).map(finish).collect()
        }
    }

    fn difference(&self, witness: Witness, runs: &[Run]) -> Option<Difference> {
        let (actual, references) = runs.split_last()?;
        let expected = references[0].outcome.clone();
        let differs = references.iter().all(|reference| self.differ(reference, actual));
        (differs && !matches!(expected, Outcome::Stuck(_))).then(|| {
            let (witness, actual) = (witness.after(runs), actual.outcome.clone());
            Difference {
                witness,
                expected,
                actual,
                probes: Vec::new(),
                shape: None,
                origins: Default::default(),
            }
        })
    }

    fn differ(&self, a: &Run, b: &Run) -> bool {
        match (&a.outcome, &b.outcome) {
            (Outcome::Unsupported(_), _) | (_, Outcome::Unsupported(_)) => false,
            (Outcome::Exhausted(_), Outcome::Exhausted(_)) => false,
            (Outcome::Exhausted(_), _) if self.options.is_grading => false,
            (Outcome::Exhausted(Stop::Steps), _) => self.options.is_quick(b.steps),
            (_, Outcome::Exhausted(Stop::Steps | Stop::Memory)) => self.options.is_quick(a.steps),
            (a, b) => a != b && !holds(a, is_table) && !holds(b, is_table),
        }
    }
}

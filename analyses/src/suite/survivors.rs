//! For each mutant that no test kills, looks for a test that would or a proof that none can.

use std::sync::{Mutex, PoisonError};

use forkwise_core::internal::{Comparing, Instrumenting};
use forkwise_core::tree::{End, Tree};
use forkwise_core::{Entry, Mutant, Outcome, Program, Span, Test};
use forkwise_strategies::internal::pipeline;

use super::baseline::Baseline;
use super::generate::written;
use super::index::Index;
use crate::diff::Difference;
use crate::options::Options;
use crate::paths::count_paths;
use crate::report::{Error, Report, Summary, Verdict};
use crate::rounds::diff_in_two_rounds;

/// The work of a search of one function alone. It has few paths, unless it is too large for that to
/// be worth the wait.
const WORK_ALONE: u64 = 10_000;

/// What became of a mutant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fate {
    /// The test at this position tells it from the program.
    Killed(usize),
    /// No test does, but this one would. The mutant gives the outcome on it.
    Missed(Box<Test>, Outcome),
    /// It has been proved that no test can.
    Equivalent,
    /// No test does, and the search found neither one that would nor a proof.
    Undecided,
}

/// The tests that have been made for survivors.
#[derive(Default)]
struct Found {
    tests: Vec<Test>,
    places: Index,
}

impl Found {
    fn add(&mut self, test: Test, exposed: impl Iterator<Item = Span>) {
        self.places.add(self.tests.len(), exposed);
        self.tests.push(test);
    }

    /// Those that may kill `mutant`, oldest first.
    fn for_mutant(&self, mutant: &Mutant) -> Vec<Test> {
        self.places.at(mutant.span()).iter().map(|position| self.tests[*position].clone()).collect()
    }
}

/// Settles the mutants that no test has killed, as far as it can.
pub(super) fn pursue_survivors(
    functions: &[Entry],
    mutants: &mut [(Mutant, Fate)],
    options: &Options,
    total: &mut Summary,
) -> Result<(), Error> {
    // Only a search that is bounded by its work is the same on whichever thread it runs.
    let jobs = options.bounds.work().map_or(1, |_| options.workers.jobs());
    let (options, program) = (&options.clone().with_jobs(1), functions[0].program());
    let holders = Index::of(functions.iter().map(Entry::mutable_spans));
    let found = Mutex::new(Found::default());
    let found = || found.lock().unwrap_or_else(PoisonError::into_inner);
    let search = |mutant: Mutant| {
        options.bounds.watch().poll()?;
        let (known, mut summary) = (found().for_mutant(&mutant), Summary::default());
        let changed = holders.at(mutant.span()).iter().map(|position| &functions[*position]);
        let changed = changed.filter(|function| function.is_changed_by(&mutant)).collect();
        let fate = pursue(program, changed, &mutant, &known, options, &mut summary);
        Ok((known, fate, summary))
    };
    let mut survivors = Vec::from_iter(mutants.iter_mut().filter(|it| it.1 == Fate::Undecided));
    pipeline(jobs, search, |searches| {
        searches.extend(survivors.iter().map(|(mutant, _)| mutant.clone()));
        for ((mutant, fate), searched) in survivors.iter_mut().zip(searches) {
            let (known, own, summary) = match searched {
                Ok(searched) => searched,
                Err(stop) => {
                    total.stopped_by = Some(stop);
                    break;
                }
            };
            // A worker that is ahead has not tried the tests that were found meanwhile.
            let newer = match &own {
                Ok(Fate::Equivalent) => Vec::new(),
                Ok(Fate::Missed(test, _)) if known.contains(test) => Vec::new(),
                _ => found().for_mutant(mutant).split_off(known.len()),
            };
            if let Some(missed) = newer.iter().find_map(|it| missed(program, mutant, it, options)) {
                *fate = missed;
                continue;
            }
            *fate = own?;
            total.add(summary);
            if let Fate::Missed(test, _) = fate
                && !known.contains(test)
                && let Ok(baseline) = Baseline::new(program, test, options)
            {
                found().add(Test::clone(test), baseline.exposed());
            }
        }
        Ok(())
    })
}

/// The fate of `mutant`, if `test` would kill it.
fn missed(program: &Program, mutant: &Mutant, test: &Test, options: &Options) -> Option<Fate> {
    let outcome = Baseline::new(program, test, options).ok()?.kill(mutant).ok()??;
    Some(Fate::Missed(Box::new(test.clone()), outcome))
}

/// Settles a mutant that has survived, if it can. It changes the functions `changed`, and `found` are
/// tests that were made for earlier ones.
fn pursue(
    program: &Program,
    mut changed: Vec<&Entry>,
    mutant: &Mutant,
    found: &[Test],
    options: &Options,
    summary: &mut Summary,
) -> Result<Fate, Error> {
    let missed = |test: &Test| missed(program, mutant, test, options);
    let is_public = |function: &&Entry| function.function().is_some_and(|it| it.public);
    if changed.iter().any(is_public) {
        changed.retain(is_public);
    }
    let brief =
        Options::default().with_bounds(options.bounds.clone().uncut().with_work(WORK_ALONE));
    let mut alone = Summary::default();
    for function in &changed {
        alone.add(count_paths(&function.infected(mutant), &brief)?);
    }
    if alone.is_complete() {
        summary.add(alone);
        return Ok(Fate::Equivalent);
    } else if let Some(fate) = found.iter().find_map(missed) {
        return Ok(fate);
    }
    let (mut searches, mut proved) = (Summary::default(), true);
    for function in changed {
        let report = match compare(function, mutant, options) {
            Ok(report) => report,
            // It reaches a choice, so no test can be made of it.
            Err(Error::Input(_)) => {
                proved = false;
                continue;
            }
            Err(error) => return Err(error),
        };
        proved = proved
            && report.is_proved_for_every_call()
            && holds_outside_preconditions(function, mutant, options);
        searches.add(report.summary);
        if let Verdict::Found(mut differences) = report.verdict {
            let mut difference = differences.remove(0);
            difference.witness.args.extend(difference.probes);
            let test = written(function, &difference.witness, &difference.expected, options);
            if let Some(fate) = test.ok().flatten().as_ref().and_then(missed) {
                searches.stopped_by = None;
                summary.add(searches);
                return Ok(fate);
            }
        }
    }
    summary.add(searches);
    Ok(if proved { Fate::Equivalent } else { Fate::Undecided })
}

fn compare(
    function: &Entry,
    mutant: &Mutant,
    options: &Options,
) -> Result<Report<Difference>, Error> {
    let (references, mutated) = (std::slice::from_ref(function), function.mutated(mutant));
    diff_in_two_rounds(references, &mutated, options, std::iter::empty())
}

/// Whether a proof that no call of `function` kills `mutant` extends to a test that breaks a
/// precondition and expects the error.
fn holds_outside_preconditions(function: &Entry, mutant: &Mutant, options: &Options) -> bool {
    let rejects = |tree: Tree| {
        let mut blocks = tree.functions.iter().flat_map(|function| function.body.blocks());
        blocks.any(|block| matches!(block.end, End::Reject(_)))
    };
    let is_proved_on_all = || {
        let report = compare(&function.without_preconditions(), mutant, options);
        report.is_ok_and(|report| report.is_proved_for_every_call())
    };
    !function.stage().is_ok_and(rejects) || is_proved_on_all()
}

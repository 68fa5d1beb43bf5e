//! Coverage and mutation score, with a search for what the tests miss.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use forkwise_core::internal::{Comparing, Instrumenting};
use forkwise_core::tree::{End, Tree};
use forkwise_core::{Diagnostic, Entry, Mark, Mutant, Outcome, Program, Span, Stop, Test};
use forkwise_strategies::internal::pipeline;
use indexmap::{IndexMap, IndexSet};

use super::generate::written;
use super::trial::Trial;
use crate::diff::Difference;
use crate::options::Options;
use crate::paths::count_paths;
use crate::report::{Error, Report, Summary, Verdict};
use crate::rounds::diff_in_two_rounds;
use crate::state::may_keep_state;

/// A mutant is taken never to end once it has made this many calls, and a hundred times as many as
/// the program itself.
const LEAST_STEPS: u64 = 10_000;

/// How good some tests of a program are.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Score {
    /// Each expression of the source in order, and how many tests evaluate it.
    pub expressions: Vec<(Span, u64)>,
    /// The same for the expressions that are branches.
    pub branches: Vec<(Span, u64)>,
    /// Each mutant, in the order of the source.
    pub mutants: Vec<(Mutant, Fate)>,
    /// The position of each test that counts for nothing, and why.
    pub unusable: Vec<(usize, Diagnostic)>,
    /// The position of each test that expects something other than the program gives. A mutant is
    /// always compared with the program.
    pub failing: Vec<usize>,
    /// How far the searches for the survivors went, taken together.
    pub summary: Summary,
}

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

/// Scores `tests` on the code that `functions`, of one program, can reach and that `counts`. If they
/// are all its functions, the expressions that nothing reaches count too.
pub fn score(
    functions: &[Entry],
    counts: impl Fn(Span) -> bool,
    tests: &[Test],
    options: &Options,
) -> Result<Score, Error> {
    measure(functions, &counts, mutants(functions, &counts)?, tests, options)
}

/// As [`score`], but without mutants, and so without a search.
pub fn coverage(
    functions: &[Entry],
    counts: impl Fn(Span) -> bool,
    tests: &[Test],
    options: &Options,
) -> Result<Score, Error> {
    measure(functions, counts, Vec::new(), tests, options)
}

fn measure(
    functions: &[Entry],
    counts: impl Fn(Span) -> bool,
    mutants: Vec<Mutant>,
    tests: &[Test],
    options: &Options,
) -> Result<Score, Error> {
    let Some(program) = functions.first().map(Entry::program) else { return Ok(Score::default()) };
    let mut score = Score::default();
    let (mut expressions, mut branches) = (IndexMap::new(), IndexSet::new());
    for function in functions {
        let tree = function.marked().stage()?;
        let marks = tree.marks().into_iter().filter(|it| it.0 == Mark::Expression && counts(it.1));
        expressions.extend(marks.map(|(_, span)| (span, 0)));
        branches.extend(tree.branches().into_iter().filter(|span| counts(*span)));
    }
    if functions.len() == program.functions().len() {
        let listed = program.expressions().into_iter().filter(|span| counts(*span));
        expressions.extend(listed.map(|span| (span, 0)));
    }
    let covers = |span: &Span| _ = expressions.entry(*span).and_modify(|count| *count += 1);
    let fates = run_tests(program, &mutants, tests, options, &mut score, covers);
    score.mutants = mutants.into_iter().zip(fates).collect();
    // Until every test has run, no mutant is known to survive.
    if score.summary.is_complete() {
        pursue_survivors(functions, options, &mut score)?;
    }
    expressions.sort_by_cached_key(|span, _| order(program, *span));
    score.branches =
        expressions.iter().map(|(a, b)| (*a, *b)).filter(|it| branches.contains(&it.0)).collect();
    score.expressions = expressions.into_iter().collect();
    Ok(score)
}

/// What `tests` do to each of `mutants`. Each test shows `covers` the expressions that it evaluates.
fn run_tests(
    program: &Program,
    mutants: &[Mutant],
    tests: &[Test],
    options: &Options,
    score: &mut Score,
    mut covers: impl FnMut(&Span),
) -> Vec<Fate> {
    // The first test that kills each, so far. It ends up the same in whatever order they run.
    let killers = Vec::from_iter(mutants.iter().map(|_| AtomicUsize::new(usize::MAX)));
    let run = |index: usize| {
        let baseline = Baseline::new(program, &tests[index], options)?;
        for (mutant, killer) in mutants.iter().zip(&killers) {
            if killer.load(Ordering::Relaxed) > index && baseline.kill(mutant)?.is_some() {
                killer.fetch_min(index, Ordering::Relaxed);
            }
        }
        Ok((baseline.holds, baseline.covered))
    };
    pipeline(options.workers.jobs(), run, |runs| {
        runs.extend(0..tests.len());
        for (index, run) in runs.enumerate() {
            match run {
                Ok((holds, covered)) => {
                    score.failing.extend((!holds).then_some(index));
                    covered.iter().for_each(&mut covers);
                }
                Err(Unusable::Because(why)) => score.unusable.push((index, why)),
                Err(Unusable::Stopped(stop)) => return score.summary.stopped_by = Some(stop),
            }
        }
    });
    let fate = |killer| if killer < tests.len() { Fate::Killed(killer) } else { Fate::Undecided };
    killers.into_iter().map(AtomicUsize::into_inner).map(fate).collect()
}

/// Settles the mutants that no test has killed, as far as it can.
fn pursue_survivors(
    functions: &[Entry],
    options: &Options,
    score: &mut Score,
) -> Result<(), Error> {
    // Only a search that is bounded by its work is the same on whichever thread it runs.
    let jobs = options.bounds.work().map_or(1, |_| options.workers.jobs());
    let (options, program) = (&options.clone().with_jobs(1), functions[0].program());
    let found = Mutex::new(Vec::new());
    let found = || found.lock().unwrap_or_else(PoisonError::into_inner);
    let search = |mutant: Mutant| {
        options.bounds.watch().poll()?;
        let (known, mut summary) = (found().clone(), Summary::default());
        let fate = pursue(functions, &mutant, &known, options, &mut summary);
        Ok((known, fate, summary))
    };
    let mut survivors =
        Vec::from_iter(score.mutants.iter_mut().filter(|it| it.1 == Fate::Undecided));
    pipeline(jobs, search, |searches| {
        searches.extend(survivors.iter().map(|(mutant, _)| mutant.clone()));
        for ((mutant, fate), searched) in survivors.iter_mut().zip(searches) {
            let (known, own, summary) = match searched {
                Ok(searched) => searched,
                Err(stop) => {
                    score.summary.stopped_by = Some(stop);
                    break;
                }
            };
            // A worker that is ahead has not tried the tests that were found meanwhile.
            let newer = match &own {
                Ok(Fate::Equivalent) => Vec::new(),
                Ok(Fate::Missed(test, _)) if known.contains(test) => Vec::new(),
                _ => found()[known.len()..].to_vec(),
            };
            if let Some(missed) = newer.iter().find_map(|it| missed(program, mutant, it, options)) {
                *fate = missed;
                continue;
            }
            *fate = own?;
            score.summary.add(summary);
            if let Fate::Missed(test, _) = fate
                && !found().contains(test)
            {
                found().push(Test::clone(test));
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

/// The mutants of what `functions` reach, in the order of the source.
pub(super) fn mutants(
    functions: &[Entry],
    counts: impl Fn(Span) -> bool,
) -> Result<Vec<Mutant>, Error> {
    let mut all = IndexSet::new();
    for function in functions {
        all.extend(function.mutants()?.into_iter().filter(|mutant| counts(mutant.span())));
    }
    if let Some(function) = functions.first() {
        all.sort_by_cached_key(|mutant| order(function.program(), mutant.span()));
    }
    Ok(all.into_iter().collect())
}

/// An expression comes before its parts.
fn order(program: &Program, span: Span) -> impl Ord + use<> {
    let file = program.files().iter().position(|file| file.owns(span));
    (file, span.bytes().start, std::cmp::Reverse(span.bytes().end))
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
    holds: bool,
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
                _ => Diagnostic::new("it does not end within the step limit"),
            })
        })?;
        let covered = trial.cover(&bounds).map_err(Unusable::Because)?;
        let (holds, outcome, steps) =
            (trial.meets(&given, test, options), given.run.outcome, given.run.steps);
        Ok(Baseline { trial, own, holds, outcome, steps, covered, options })
    }

    /// What `mutant` gives, if the test tells it from the program.
    pub(super) fn kill(&self, mutant: &Mutant) -> Result<Option<Outcome>, Stop> {
        if !self.covered.contains(&mutant.span()) {
            return Ok(None);
        }
        let steps = self.steps.saturating_mul(100).max(LEAST_STEPS);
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

/// Settles a mutant that has survived, if it can. `found` are the tests made for earlier ones.
fn pursue(
    functions: &[Entry],
    mutant: &Mutant,
    found: &[Test],
    options: &Options,
    summary: &mut Summary,
) -> Result<Fate, Error> {
    let missed = |test: &Test| missed(functions[0].program(), mutant, test, options);
    let mut changed: Vec<_> = functions.iter().filter(|it| it.is_changed_by(mutant)).collect();
    let is_public = |function: &&Entry| function.function().is_some_and(|it| it.public);
    if changed.iter().any(is_public) {
        changed.retain(is_public);
    }
    let mut alone = Summary::default();
    for function in &changed {
        alone.add(count_paths(&function.infected(mutant), &infection_options(options))?);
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
            && matches!(report.verdict, Verdict::Proved)
            && holds_for_any_test(function, mutant, options);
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

/// Whether a proof that one call of `function` cannot kill `mutant` extends to every test: to one that
/// makes several calls, and to one that breaks a precondition and expects the error.
fn holds_for_any_test(function: &Entry, mutant: &Mutant, options: &Options) -> bool {
    let rejects = |tree: Tree| {
        let mut blocks = tree.functions.iter().flat_map(|function| function.body.blocks());
        blocks.any(|block| matches!(block.end, End::Reject(_)))
    };
    let is_proved_on_all = || {
        let report = compare(&function.without_preconditions(), mutant, options);
        report.is_ok_and(|report| matches!(report.verdict, Verdict::Proved))
    };
    !may_keep_state(function) && (!function.stage().is_ok_and(rejects) || is_proved_on_all())
}

/// One function has few paths, unless it is too large for this to be worth the wait.
fn infection_options(options: &Options) -> Options {
    Options::default().with_bounds(options.bounds.clone().uncut().with_work(LEAST_STEPS))
}

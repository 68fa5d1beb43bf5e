//! Coverage and mutation score, with a search for what the tests miss.

use std::sync::atomic::{AtomicUsize, Ordering};

use forkwise_core::{Diagnostic, Entry, Mark, Mutant, Program, Span, Test};
use forkwise_strategies::internal::pipeline;
use indexmap::{IndexMap, IndexSet};

use super::baseline::{Baseline, Unusable};
use super::index::Index;
use super::survivors::{Fate, pursue_survivors};
use crate::options::Options;
use crate::places::source_order;
use crate::report::{Error, Summary};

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
        pursue_survivors(functions, &mut score.mutants, options, &mut score.summary)?;
    }
    expressions.sort_by_cached_key(|span, _| source_order(program, *span));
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
    let places = Index::of_mutants(mutants);
    let run = |index: usize| {
        let baseline = Baseline::new(program, &tests[index], options)?;
        for suspect in baseline.suspects(&places) {
            let (mutant, killer) = (&mutants[suspect], &killers[suspect]);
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
        all.sort_by_cached_key(|mutant| source_order(function.program(), mutant.span()));
    }
    Ok(all.into_iter().collect())
}

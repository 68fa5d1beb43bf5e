//! Keeps a few tests that do all that many did.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use forkwise_core::{Entry, Mutant, Outcome, Program, Span, Stop, Test};
use forkwise_strategies::internal::pipeline;
use indexmap::IndexSet;

use super::baseline::{Baseline, Unusable};
use super::changes::replay_test;
use super::generate::Tests;
use super::index::Index;
use super::score::mutants;
use crate::options::Options;
use crate::report::Error;

/// A run that does not end takes thousands of times as long, so a few such kills are choice enough.
const ENDLESS_KILLS: usize = 2;

/// Something that a test does.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Feat {
    Covers(Span),
    Kills(usize),
    /// It tells another version of its function from this one.
    Exposes(usize, Option<String>),
}

/// A small part of `tests`, in their order, that covers the same expressions, kills the same mutants
/// of `functions` and finds the same functions of `others` to differ. The choice is greedy, so a
/// smaller one may exist. If time or memory runs out, all are kept.
pub fn minimize(
    functions: &[Entry],
    others: &[Program],
    tests: &[Test],
    options: &Options,
) -> Result<Tests, Error> {
    let Some(program) = functions.first().map(Entry::program) else { return Ok(Tests::default()) };
    let mutants = mutants(functions, |_| true)?;
    let judge = Judge { program, places: Index::of_mutants(&mutants), mutants, others, options };
    let mut kept = Tests::default();
    match judge.reduce(tests, ENDLESS_KILLS).and_then(|few| judge.reduce(&few, usize::MAX)) {
        Ok(few) => kept.tests = few,
        Err(stop) => (kept.tests, kept.summary.stopped_by) = (tests.to_vec(), Some(stop)),
    }
    Ok(kept)
}

struct Judge<'a> {
    program: &'a Program,
    mutants: Vec<Mutant>,
    places: Index,
    others: &'a [Program],
    options: &'a Options,
}

impl Judge<'_> {
    /// A mutant is not run again once it has failed to end on `patience` tests.
    fn reduce(&self, tests: &[Test], patience: usize) -> Result<Vec<Test>, Stop> {
        let (mut numbers, mut sets) = (IndexSet::new(), Vec::new());
        let patience = Vec::from_iter(self.mutants.iter().map(|_| AtomicUsize::new(patience)));
        // A worker that is ahead may run a mutant that an earlier test uses up the patience for.
        let counts = |(feat, is_endless): &(Feat, bool)| match feat {
            Feat::Kills(index) => {
                let spend = |left: usize| (left > 0).then(|| left - usize::from(*is_endless));
                patience[*index].fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend).is_ok()
            }
            _ => true,
        };
        pipeline(
            self.options.workers.jobs(),
            |test| self.feats(test, &patience),
            |judged| {
                judged.extend(tests);
                judged.try_for_each(|feats| {
                    let feats = feats?.into_iter().filter(counts);
                    sets.push(feats.map(|(feat, _)| numbers.insert_full(feat).0).collect());
                    Ok(())
                })
            },
        )?;
        Ok(cover(&sets).into_iter().map(|index| tests[index].clone()).collect())
    }

    /// Each with whether it is the kill of a mutant that does not end.
    fn feats(&self, test: &Test, patience: &[AtomicUsize]) -> Result<Vec<(Feat, bool)>, Stop> {
        let baseline = match Baseline::new(self.program, test, self.options) {
            Ok(baseline) => baseline,
            Err(Unusable::Because(_)) => return Ok(Vec::new()),
            Err(Unusable::Stopped(stop)) => return Err(stop),
        };
        let in_program = |span: &&Span| self.program.files().iter().any(|file| file.owns(**span));
        let mut feats: Vec<_> = baseline
            .covered
            .iter()
            .filter(in_program)
            .map(|span| (Feat::Covers(*span), false))
            .collect();
        for index in baseline.suspects(&self.places) {
            if patience[index].load(Ordering::Relaxed) > 0
                && let Some(outcome) = baseline.kill(&self.mutants[index])?
            {
                feats.push((Feat::Kills(index), matches!(outcome, Outcome::Exhausted(_))));
            }
        }
        for (index, other) in self.others.iter().enumerate() {
            let change = replay_test(other, test, self.options)?;
            feats.extend(change.map(|_| (Feat::Exposes(index, test.function.clone()), false)));
        }
        Ok(feats)
    }
}

/// The positions, in order, of some of `sets` that have the union of them all, and none to spare.
fn cover(sets: &[Vec<usize>]) -> Vec<usize> {
    let (mut chosen, mut holders) = (Vec::new(), HashMap::<usize, usize>::new());
    // What a set would add only falls, so one that is still the best when counted again is the best.
    let mut queue: BinaryHeap<_> =
        sets.iter().enumerate().map(|(index, set)| (set.len(), Reverse(index))).collect();
    while let Some((gain, Reverse(index))) = queue.pop() {
        let now = sets[index].iter().filter(|item| !holders.contains_key(item)).count();
        if now == gain && now > 0 {
            chosen.push(index);
            sets[index].iter().for_each(|item| *holders.entry(*item).or_default() += 1);
        } else if now > 0 {
            queue.push((now, Reverse(index)));
        }
    }
    let mut spare = HashSet::new();
    for &index in &chosen {
        if sets[index].iter().all(|item| holders[item] > 1) {
            sets[index].iter().for_each(|item| *holders.entry(*item).or_default() -= 1);
            spare.insert(index);
        }
    }
    chosen.retain(|index| !spare.contains(index));
    chosen.sort_unstable();
    chosen
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_set_that_later_ones_make_needless_is_dropped() {
        let sets = [vec![0, 1, 2, 3], vec![0, 1, 4], vec![2, 3, 5], vec![5], vec![]];
        assert_eq!(super::cover(&sets), [1, 2]);
    }
}

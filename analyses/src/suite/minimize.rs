//! Keeps a few tests that do all that many did.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use forkwise_core::{Entry, Mutant, Outcome, Program, Span, Stop, Test};
use indexmap::IndexSet;

use super::changes::replay_test;
use super::generate::Tests;
use super::score::{Baseline, Unusable, mutants};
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
    let judge = Judge { program, mutants: mutants(functions, |_| true)?, others, options };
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
    others: &'a [Program],
    options: &'a Options,
}

impl Judge<'_> {
    /// A mutant is not run again once it has failed to end on `patience` tests.
    fn reduce(&self, tests: &[Test], patience: usize) -> Result<Vec<Test>, Stop> {
        let (mut numbers, mut sets) = (IndexSet::new(), Vec::new());
        let mut patience = vec![patience; self.mutants.len()];
        for test in tests {
            let feats = self.feats(test, &mut patience)?;
            sets.push(feats.into_iter().map(|feat| numbers.insert_full(feat).0).collect());
        }
        Ok(cover(&sets).into_iter().map(|index| tests[index].clone()).collect())
    }

    fn feats(&self, test: &Test, patience: &mut [usize]) -> Result<Vec<Feat>, Stop> {
        let baseline = match Baseline::new(self.program, test, self.options) {
            Ok(baseline) => baseline,
            Err(Unusable::Because(_)) => return Ok(Vec::new()),
            Err(Unusable::Stopped(stop)) => return Err(stop),
        };
        let in_program = |span: &&Span| self.program.files().iter().any(|file| file.owns(**span));
        let mut feats: Vec<_> =
            baseline.covered.iter().filter(in_program).copied().map(Feat::Covers).collect();
        for (index, mutant) in self.mutants.iter().enumerate() {
            if patience[index] > 0
                && let Some(outcome) = baseline.kill(mutant)?
            {
                patience[index] -= usize::from(matches!(outcome, Outcome::Exhausted(_)));
                feats.push(Feat::Kills(index));
            }
        }
        for (index, other) in self.others.iter().enumerate() {
            let change = replay_test(other, test, self.options)?;
            feats.extend(change.map(|_| Feat::Exposes(index, test.function.clone())));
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

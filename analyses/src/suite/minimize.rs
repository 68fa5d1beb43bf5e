//! Keeps a few tests that do all that many did.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use forkwise_core::{Entry, Program, Span, Stop, Test};

use super::changes::replay_test;
use super::generate::Tests;
use super::score::{Baseline, Unusable, mutants};
use crate::options::Options;
use crate::report::Error;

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
    let mut numbers = HashMap::new();
    let mut feats_of = |test: &Test| {
        let baseline = match Baseline::new(program, test, options) {
            Ok(baseline) => baseline,
            Err(Unusable::Because(_)) => return Ok(Vec::new()),
            Err(Unusable::Stopped(stop)) => return Err(stop),
        };
        let in_program = |span: &&Span| program.files().iter().any(|file| file.owns(**span));
        let mut feats: Vec<_> =
            baseline.covered.iter().filter(in_program).copied().map(Feat::Covers).collect();
        for (index, mutant) in mutants.iter().enumerate() {
            feats.extend(baseline.kill(mutant)?.map(|_| Feat::Kills(index)));
        }
        for (index, other) in others.iter().enumerate() {
            feats.extend(
                replay_test(other, test, options)?
                    .map(|_| Feat::Exposes(index, test.function.clone())),
            );
        }
        let number = |feat| {
            let next = numbers.len();
            *numbers.entry(feat).or_insert(next)
        };
        Ok(feats.into_iter().map(number).collect())
    };
    let sets: Result<Vec<Vec<usize>>, Stop> = tests.iter().map(&mut feats_of).collect();
    let mut kept = Tests::default();
    match sets {
        Ok(sets) => kept.tests.extend(cover(&sets).into_iter().map(|index| tests[index].clone())),
        Err(stop) => (kept.tests, kept.summary.stopped_by) = (tests.to_vec(), Some(stop)),
    }
    Ok(kept)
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

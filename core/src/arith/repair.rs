//! Tries to meet a failed comparison by changing one unknown in the model.
//!
//! It runs the real operators, so it also serves for wrapping and for numbers of any size.

use smallvec::SmallVec;

use super::condition::{Claim, Entry, Operand, Var};
use super::model::Model;
use crate::int::{Int, IntOp, Relation, Width};
use crate::watch::Watch;

const MOST_VARIABLES: usize = 32;
const MOST_UNKNOWNS: usize = 4;
/// Longer values are not worth computing for a guess.
const MOST_BITS: u64 = 1 << 14;

/// Where the new values come from.
#[derive(Clone, Copy)]
pub(super) enum Guess {
    /// Where the two sides would meet if their difference were a straight line.
    Crossing,
    /// Small values, and those at which a width overflows.
    Telling,
}

/// The first comparison that the model fails, with the variables that it depends on, in order.
struct Failure {
    relation: Relation,
    sides: [Operand; 2],
    vars: SmallVec<[Var; MOST_VARIABLES]>,
}

/// True if the model now meets its whole condition.
pub(super) fn repair(model: &mut Model, guess: Guess, watch: &Watch) -> bool {
    let Some(failure) = Failure::of(model) else { return false };
    let unknowns =
        failure.vars.iter().rev().filter_map(|&var| match model.entry(model.origin(var)) {
            Entry::Unknown(width) => Some((var, *width)),
            _ => None,
        });
    let unknowns: SmallVec<[_; MOST_UNKNOWNS]> = unknowns.take(MOST_UNKNOWNS).collect();
    unknowns.into_iter().any(|(var, width)| {
        let candidates = match guess {
            Guess::Crossing => failure.crossing(model, var).unwrap_or_default(),
            Guess::Telling => {
                let (low, high) = width.range().unwrap_or((-1000, 1000));
                let root = high.isqrt() + 1;
                [0, 1, -1, 2, -2, high, low, high / 2 + 1, root]
                    .into_iter()
                    .map(Int::from)
                    .collect()
            }
        };
        candidates.into_iter().any(|value| {
            let gap = failure.gap(model, var, &value);
            gap.is_some_and(|gap| failure.relation.holds(&gap, &0.into()))
                && model.adopt(&[(var, value)], watch)
        })
    })
}

fn exact(op: IntOp, a: &Int, b: &Int) -> Option<Int> {
    op.apply(Width::Unbounded, a, b).ok()
}

impl Failure {
    fn of(model: &Model) -> Option<Failure> {
        let entry = model.entry(model.met());
        let Entry::Assume(Claim::Compare(relation, a, b)) = entry else { return None };
        let mut vars = SmallVec::<[Var; MOST_VARIABLES]>::new();
        let (mut next, mut done) = (Some(entry), 0);
        while let Some(entry) = next {
            entry.reads(|var| vars.extend((!vars.contains(&var)).then_some(var)));
            if vars.len() > MOST_VARIABLES {
                return None;
            }
            (next, done) = (vars.get(done).map(|&var| model.entry(model.origin(var))), done + 1);
        }
        vars.sort_unstable();
        Some(Failure { relation: *relation, sides: [a.clone(), b.clone()], vars })
    }

    /// The left side minus the right, if `changed` had `value`.
    fn gap(&self, model: &Model, changed: Var, value: &Int) -> Option<Int> {
        let mut values = SmallVec::<[Int; MOST_VARIABLES]>::new();
        let read = |values: &[Int], operand: &Operand| match operand {
            Operand::Known(n) => n.clone(),
            Operand::Var(var) => values[self.vars.partition_point(|other| other < var)].clone(),
        };
        for &var in &self.vars {
            values.push(match model.entry(model.origin(var)) {
                Entry::Define(op, width, a, b) if var > changed => {
                    let result = op.apply(*width, &read(&values, a), &read(&values, b));
                    result.ok().filter(|n| n.bits() <= MOST_BITS)?
                }
                _ if var == changed => value.clone(),
                _ => model.value(var).clone(),
            });
        }
        exact(IntOp::Sub, &read(&values, &self.sides[0]), &read(&values, &self.sides[1]))
    }

    fn crossing(&self, model: &Model, var: Var) -> Option<SmallVec<[Int; 9]>> {
        let (here, one) = (model.value(var), Int::from(1));
        let gap = exact(IntOp::Sub, model.operand(&self.sides[0]), model.operand(&self.sides[1]))?;
        let next_gap = self.gap(model, var, &exact(IntOp::Add, here, &one)?)?;
        let steps = exact(IntOp::Quot, &gap, &exact(IntOp::Sub, &next_gap, &gap)?)?;
        let root = exact(IntOp::Sub, here, &steps)?;
        let (after, before) = (exact(IntOp::Add, &root, &one)?, exact(IntOp::Sub, &root, &one)?);
        Some([root, after, before].into_iter().filter(|value| value != here).collect())
    }
}

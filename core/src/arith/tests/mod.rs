//! Tests of the solver, and what they share.

mod examples;
mod limits;
mod operators;
mod random;
mod zone;

use super::{Claim, Condition, Entry, NoModel, Operand, Solver, Var};
use crate::int::{Int, IntOp, Relation, Width};
use crate::watch::Watch;

const OPS: [IntOp; 12] = {
    use IntOp::*;
    [Add, Sub, Mul, Quot, Rem, Div, Mod, And, Or, Xor, Shl, Shr]
};
const WIDTHS: [Width; 9] = {
    use Width::*;
    [Unbounded, I8, I16, I32, I64, U8, U16, U32, U64]
};
const RELATIONS: [Relation; 6] = {
    use Relation::*;
    [Eq, Ne, Lt, Le, Gt, Ge]
};

fn solver() -> Solver {
    Solver::new(Watch::default(), None)
}

impl From<Var> for Operand {
    fn from(var: Var) -> Operand {
        Operand::Var(var)
    }
}

impl From<i128> for Operand {
    fn from(n: i128) -> Operand {
        Operand::Known(n.into())
    }
}

impl From<Int> for Operand {
    fn from(n: Int) -> Operand {
        Operand::Known(n)
    }
}

impl Condition {
    fn op(&mut self, width: Width, a: impl Into<Operand>, op: IntOp, b: impl Into<Operand>) -> Var {
        self.define(op, width, a.into(), b.into())
    }

    fn claim(&mut self, a: impl Into<Operand>, relation: Relation, b: impl Into<Operand>) {
        self.assume(Claim::Compare(relation, a.into(), b.into()));
    }

    fn with(&self, a: impl Into<Operand>, relation: Relation, b: impl Into<Operand>) -> Condition {
        let mut longer = self.clone();
        longer.claim(a, relation, b);
        longer
    }

    fn between(&mut self, width: Width, low: i128, high: i128) -> Var {
        let var = self.unknown(width);
        self.claim(var, Relation::Ge, low);
        self.claim(var, Relation::Le, high);
        var
    }
}

/// Z3's answer in up to `most` encodings, given only that every variable is within its width and
/// `range`.
#[cfg(feature = "z3")]
fn z3_alone(
    condition: &Condition,
    range: super::interval::Interval,
    most: usize,
) -> Vec<super::Answer> {
    let entries: Vec<_> = condition.entries().into_iter().cloned().collect();
    let ranges = entries.iter().filter_map(|entry| match entry {
        Entry::Unknown(Width::Unbounded) | Entry::Define(_, Width::Unbounded, ..) => Some(range),
        Entry::Unknown(width) | Entry::Define(_, width, ..) => {
            Some(super::interval::Interval::of(*width))
        }
        Entry::Assume(_) => None,
    });
    let ranges: Vec<_> = ranges.collect();
    let question = super::Question { entries, vars: (0..ranges.len() as u32).map(Var).collect() };
    super::z3::ask_each(&question, &ranges, most)
}

/// A seeded stream of numbers (SplitMix64).
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let n = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let n = (n ^ (n >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((n ^ (n >> 31)) % bound as u64) as usize
    }

    fn between(&mut self, low: i128, high: i128) -> i128 {
        low + self.below((high - low + 1) as usize) as i128
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

/// The seeds of a property test. `FORKWISE_SOAK=100` runs a hundred times as many.
fn seeds(count: u64) -> std::ops::Range<u64> {
    let factor = std::env::var("FORKWISE_SOAK").ok().and_then(|text| text.parse().ok());
    0..count * factor.unwrap_or(1)
}

impl Solver {
    /// Every built-in layer, with short searches.
    fn check_built_in(&mut self, condition: &Condition) -> Result<(), NoModel> {
        match self.solve_quickly(condition) {
            Err(NoModel::Unknown) => self.search(super::Reach::Far, super::SHORT_SEARCH),
            decided => decided,
        }
    }
}

//! The edges of the set of inputs that take a path, where faults gather.

use super::constraints::State;
use super::{Example, Path};
use crate::arith::{Claim, Entry, Operand};
use crate::fact::Fact;
use crate::int::{Int, IntOp, Relation, Width};
use crate::sort::Sort;
use crate::term::Term;

impl Path {
    /// This path narrowed in turn to each of its edges: where one of its comparisons only just
    /// holds, the latest first, and then where an integer is the greatest or the least of its width.
    /// No values may take some of them.
    pub fn boundaries(&self) -> impl Iterator<Item = Path> {
        let entries = self.constraints.condition.entries();
        let tight = entries.into_iter().rev().flat_map(|entry| match entry {
            Entry::Assume(Claim::Compare(relation, a, b)) => {
                gaps(*relation).iter().map(|gap| self.apart(a, *gap, b)).collect()
            }
            _ => Vec::new(),
        });
        tight.chain(self.extremes())
    }

    /// This path without `example`.
    pub fn besides(mut self, example: &Example) -> Path {
        let own = self.args.iter().chain(&self.input).cloned();
        let values = example.args.iter().cloned().chain(example.input.iter().map(Term::int));
        self.constraints.assume(&Fact::Differs(own.zip(values).collect()));
        self
    }

    /// This path where `a + gap == b`.
    fn apart(&self, a: &Operand, gap: i64, b: &Operand) -> Path {
        let mut path = self.clone();
        let condition = &mut path.constraints.condition;
        let sum =
            condition.define(IntOp::Add, Width::Unbounded, a.clone(), Operand::Known(gap.into()));
        condition.assume(Claim::Compare(Relation::Eq, Operand::Var(sum), b.clone()));
        path
    }

    fn extremes(&self) -> impl Iterator<Item = Path> {
        let entries = self.constraints.condition.entries().into_iter();
        let widths = entries.filter_map(|entry| match entry {
            Entry::Unknown(width) => Some(*width),
            Entry::Define(..) => Some(Width::Unbounded),
            Entry::Assume(_) => None,
        });
        let widths: Vec<_> = widths.collect();
        let unknowns = self.constraints.unknowns.iter().zip(0..).filter_map(move |(state, id)| {
            let width = match state {
                State::Integer(var) => widths[var.0 as usize],
                State::Free { sorts, .. } if let Some(Sort::Int(width)) = sorts.first() => *width,
                _ => return None,
            };
            Some((id, width.range()?))
        });
        let ends = unknowns.flat_map(|(id, (least, greatest))| [(id, greatest), (id, least)]);
        ends.filter_map(|(id, end)| {
            self.clone().assume(&Fact::Equal(Term::Unknown(id), Term::int(Int::from(end))))
        })
    }
}

/// How far `b` is above `a` where `a relation b` only just holds.
fn gaps(relation: Relation) -> &'static [i64] {
    match relation {
        Relation::Eq => &[],
        Relation::Ne => &[1, -1],
        Relation::Lt => &[1],
        Relation::Gt => &[-1],
        Relation::Le | Relation::Ge => &[0],
    }
}

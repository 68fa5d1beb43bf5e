//! Chooses how a question is encoded, from the ranges of its variables.
//!
//! Ranges are rounded to a few classes, so that a longer path mostly has the same first steps.

use crate::arith::condition::{Entry, Operand};
use crate::arith::interval::Interval;
use crate::arith::question::Question;
use crate::int::{IntOp, Width};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Theory {
    Ints,
    Bits,
}

/// How far an exact result can be outside its width.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Overflow {
    Never,
    /// Adding or subtracting the modulus once brings it back.
    Once,
    Far,
}

/// An entry, with the facts that its encoding rests on. They follow from the whole question, so an
/// encoding may assert them.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) entry: Entry,
    pub(super) overflow: Overflow,
    /// Whether it divides operands that are not negative, so that all roundings are the same.
    pub(super) unsigned: bool,
    /// Sizes in two's complement: of the operands of a bitwise operator or a shift, and of a
    /// variable of unbounded width that is to be a bit-vector.
    pub(super) operand_bits: [Option<u32>; 2],
    pub(super) bits: Option<u32>,
}

pub(super) struct Plan {
    pub(super) theory: Theory,
    pub(super) steps: Vec<Step>,
    /// Its ranges are a guess, so it can find values but not refute.
    pub(super) narrowed: bool,
}

impl Plan {
    /// The encodings that can express the question, the most promising first. If `counted`, it leaves
    /// out non-linear integers, on which Z3 does not count its steps.
    pub(super) fn all<'a>(
        question: &'a Question,
        ranges: &'a [Interval],
        counted: bool,
    ) -> impl Iterator<Item = Plan> + 'a {
        let ints = Plan::new(Theory::Ints, question, ranges);
        let finite = ranges.iter().all(|range| range.bits().is_some());
        let barred = counted && ints.steps.iter().any(Step::is_non_linear);
        let hard = barred || ints.steps.iter().any(Step::is_hard_for_ints);
        let ints = (!barred).then_some(ints);
        let bits = if finite {
            Some(Plan::new(Theory::Bits, question, ranges))
        } else {
            hard.then(|| Plan::narrowed(question, ranges))
        };
        let bits_first = finite && hard;
        if bits_first { [bits, ints] } else { [ints, bits] }.into_iter().flatten()
    }

    /// Bit-vectors, on the guess that no unbounded variable needs much more than 64 bits.
    fn narrowed(question: &Question, ranges: &[Interval]) -> Plan {
        let guess = |range: &Interval| range.bits().map_or(Interval::of(Width::U64), |_| *range);
        let ranges: Vec<_> = ranges.iter().map(guess).collect();
        Plan { narrowed: true, ..Plan::new(Theory::Bits, question, &ranges) }
    }

    fn new(theory: Theory, question: &Question, ranges: &[Interval]) -> Plan {
        let range = |operand: &Operand| match operand {
            Operand::Known(n) => Interval::around(n),
            Operand::Var(var) => ranges[var.0 as usize],
        };
        let size = |range: Interval| range.bits().map(|bits| bits.next_multiple_of(4));
        let mut own = ranges.iter();
        let steps = question.entries.iter().map(|entry| {
            let (overflow, operand_bits) = (Overflow::Never, [None; 2]);
            let mut step =
                Step { entry: entry.clone(), overflow, unsigned: false, operand_bits, bits: None };
            if let Entry::Unknown(width) | Entry::Define(_, width, ..) = entry {
                let sized = theory == Theory::Bits && *width == Width::Unbounded;
                step.bits = own.next().filter(|_| sized).and_then(|range| size(*range));
            }
            if let (Theory::Ints, Entry::Define(op, width, a, b)) = (theory, entry) {
                step.overflow = Overflow::of(Interval::apply(*op, range(a), range(b)), *width);
                step.unsigned = matches!(op, IntOp::Quot | IntOp::Rem | IntOp::Div | IntOp::Mod)
                    && [a, b].iter().all(|operand| range(operand).low >= 0);
                if matches!(op, IntOp::And | IntOp::Or | IntOp::Xor | IntOp::Shl | IntOp::Shr) {
                    step.operand_bits = [size(range(a)), size(range(b))];
                }
            }
            step
        });
        Plan { theory, steps: steps.collect(), narrowed: false }
    }
}

impl Overflow {
    fn of(exact: Interval, width: Width) -> Overflow {
        let range = Interval::of(width);
        if exact.within(range) {
            return Overflow::Never;
        }
        let modulus = range.span() + 1;
        let near = range.plus(Interval::new(-modulus, modulus));
        if exact.within(near) { Overflow::Once } else { Overflow::Far }
    }
}

impl Step {
    fn is_non_linear(&self) -> bool {
        let Entry::Define(op, _, a, b) = &self.entry else { return false };
        match op {
            IntOp::Add | IntOp::Sub | IntOp::And | IntOp::Or | IntOp::Xor => false,
            IntOp::Mul => a.var().is_some() && b.var().is_some(),
            _ => b.var().is_some(),
        }
    }

    fn is_hard_for_ints(&self) -> bool {
        let Entry::Define(op, _, a, b) = &self.entry else { return false };
        let both_vary = a.var().is_some() && b.var().is_some();
        match op {
            IntOp::Add | IntOp::Sub | IntOp::Quot | IntOp::Rem | IntOp::Div | IntOp::Mod => false,
            IntOp::Mul => {
                self.overflow == Overflow::Far && (both_vary || self.has_large_constant())
            }
            IntOp::And | IntOp::Or | IntOp::Xor => true,
            IntOp::Shl | IntOp::Shr => b.var().is_some(),
        }
    }

    fn has_large_constant(&self) -> bool {
        let Entry::Define(_, _, a, b) = &self.entry else { return false };
        [a, b].iter().any(|operand| matches!(operand, Operand::Known(n) if n.bits() > 10))
    }
}

//! Writes integers as bit-vectors, for bitwise operators and products that wrap.
//!
//! Every term is read as signed, so an unsigned value has one more bit than its width.

use num_bigint::BigInt;
use num_traits::One;
use z3::ast::{BV, Bool};
use z3::{Model, Solver};

use super::plan::Step;
use super::session::{Define, Encoding};
use crate::int::{Int, IntOp, Width};

pub(super) struct Bits;

/// The same value in a larger size, or its low bits in a smaller one.
fn resized(term: &BV, size: u32) -> BV {
    match size.checked_sub(term.get_size()) {
        Some(0) => term.clone(),
        Some(more) => term.sign_ext(more),
        None => term.extract(size - 1, 0),
    }
}

fn aligned(a: &BV, b: &BV, spare: u32) -> (BV, BV) {
    let size = a.get_size().max(b.get_size()) + spare;
    (resized(a, size), resized(b, size))
}

/// The bits of a fixed width, or else those that the plan found.
fn size(width: Width, step: &Step) -> u32 {
    let fixed = width.range().map(|(low, high)| (high - low).count_ones());
    fixed.or(step.bits).expect("bit-vectors are planned only for finite ranges")
}

fn signed(term: BV, width: Width) -> BV {
    if matches!(width.range(), Some((0, _))) { term.zero_ext(1) } else { term }
}

impl Encoding for Bits {
    type Term = BV;

    fn known(n: &Int) -> BV {
        let n = n.big();
        let size = if *n < BigInt::ZERO { (!&*n).bits() } else { n.bits() } as u32 + 1;
        let pattern = &*n & ((BigInt::one() << size) - 1_u8);
        BV::from_str(size, &pattern.to_string()).expect("a decimal numeral")
    }

    fn unknown(_: &Solver, name: &str, width: Width, step: &Step) -> BV {
        signed(BV::new_const(name, size(width, step)), width)
    }

    fn apply(solver: &Solver, define: Define<'_, BV>) -> BV {
        let [a, b] = &define.terms;
        let size = size(define.width, define.step);
        let wraps = define.width != Width::Unbounded;
        // The low bits of these results depend on the low bits of the operands alone.
        let low =
            |spare| if wraps { (resized(a, size), resized(b, size)) } else { aligned(a, b, spare) };
        let with = |(a, b): (BV, BV), op: fn(&BV, BV) -> BV| op(&a, b);
        let result = match define.op {
            IntOp::Add => with(low(1), BV::bvadd),
            IntOp::Sub => with(low(1), BV::bvsub),
            IntOp::Mul => with(low(a.get_size().min(b.get_size())), BV::bvmul),
            IntOp::And => with(low(0), BV::bvand),
            IntOp::Or => with(low(0), BV::bvor),
            IntOp::Xor => with(low(0), BV::bvxor),
            IntOp::Quot => with(aligned(a, b, 1), BV::bvsdiv),
            IntOp::Rem => with(aligned(a, b, 0), BV::bvsrem),
            IntOp::Mod => with(aligned(a, b, 0), BV::bvsmod),
            IntOp::Div => {
                let (a, b) = aligned(a, b, 1);
                let inexact = a.bvsrem(&b).eq(a.bvsmod(&b)).not();
                let quotient = a.bvsdiv(&b);
                inexact.ite(&quotient.bvsub(BV::from_u64(1, a.get_size())), &quotient)
            }
            IntOp::Shr => with(aligned(a, b, 0), BV::bvashr),
            IntOp::Shl => {
                let (a, count) = aligned(&resized(a, size.max(a.get_size())), b, 0);
                let shifted = a.bvshl(&count);
                if !wraps {
                    solver.assert(shifted.bvashr(&count).eq(&a));
                }
                shifted
            }
        };
        let fitted = resized(&result, size);
        if !wraps {
            solver.assert(Bits::equal(&fitted, &result));
        }
        signed(fitted, define.width)
    }

    fn named(solver: &Solver, name: &str, term: &BV) -> BV {
        let name = BV::new_const(name, term.get_size());
        solver.assert(name.eq(term));
        name
    }

    fn equal(a: &BV, b: &BV) -> Bool {
        let (a, b) = aligned(a, b, 0);
        a.eq(b)
    }

    fn less(a: &BV, b: &BV) -> Bool {
        let (a, b) = aligned(a, b, 0);
        a.bvslt(b)
    }

    /// Z3 reads a bit-vector as unsigned, and 64 bits at a time.
    fn read(model: &Model, term: &BV) -> Option<Int> {
        let wide = resized(term, 128);
        let half = |low: u32| model.eval(&wide.extract(low + 63, low), true)?.as_u64();
        Some(Int::from((i128::from(half(64)?) << 64) | i128::from(half(0)?)))
    }
}

//! Writes integers as Z3's unbounded `Int`s, which are much faster than bit-vectors on sums.

use num_bigint::BigInt;
use num_traits::{One, Signed};
use z3::ast::{Bool, Int as Term};
use z3::{Model, Solver};

use super::plan::{Overflow, Step};
use super::session::{Define, Encoding};
use crate::arith::condition::Operand;
use crate::int::{Int, IntOp, Width};

/// The longest mask, and the most counts of a shift, that are written out case by case.
const MOST_CASES: u32 = 512;

pub(super) struct Ints;

fn number(n: impl Into<BigInt>) -> Term {
    n.into().to_string().parse().expect("a decimal numeral")
}

fn power(exponent: u32) -> Term {
    number(BigInt::one() << exponent)
}

impl Encoding for Ints {
    type Term = Term;

    fn known(n: &Int) -> Term {
        n.to_i64().map_or_else(|| number(n.big().into_owned()), Term::from_i64)
    }

    fn unknown(solver: &Solver, name: &str, width: Width, _: &Step) -> Term {
        let term = Term::new_const(name);
        confine(solver, &term, width);
        term
    }

    fn apply(solver: &Solver, define: Define<'_, Term>) -> Term {
        if define.step.unsigned {
            define.terms.iter().for_each(|term| solver.assert(term.ge(Term::from_i64(0))));
        }
        // What cannot be written is left free. A refutation still holds, and values are checked.
        let Some(exact) = exact(&define) else {
            return Ints::unknown(solver, define.name, define.width, define.step);
        };
        let Some((low, high)) = define.width.range() else { return exact };
        let modulus = number(high - low + 1);
        let (low, high) = (number(low), number(high));
        let wrapped = match define.step.overflow {
            Overflow::Never => exact,
            Overflow::Once => {
                let raised = exact.lt(low).ite(&(&exact + &modulus), &exact);
                exact.gt(high).ite(&(&exact - &modulus), &raised)
            }
            Overflow::Far => (exact - &low).modulo(modulus) + low,
        };
        confine(solver, &wrapped, define.width);
        wrapped
    }

    fn named(solver: &Solver, name: &str, term: &Term) -> Term {
        let name = Term::new_const(name);
        solver.assert(name.eq(term));
        name
    }

    fn equal(a: &Term, b: &Term) -> Bool {
        a.eq(b)
    }

    fn less(a: &Term, b: &Term) -> Bool {
        a.lt(b)
    }

    fn read(model: &Model, term: &Term) -> Option<Int> {
        let value = model.eval(term, true)?;
        value.as_i64().map(Int::from).or_else(|| {
            // A negative number prints as `(- 5)`.
            let mut text = value.to_string();
            text.retain(|c| !c.is_whitespace() && c != '(' && c != ')');
            text.parse().ok()
        })
    }
}

fn confine(solver: &Solver, term: &Term, width: Width) {
    if let Some((low, high)) = width.range() {
        solver.assert(term.ge(number(low)));
        solver.assert(term.le(number(high)));
    }
}

/// The result before wrapping, or a number with the same low bits.
fn exact(define: &Define<'_, Term>) -> Option<Term> {
    let [a, b] = &define.terms;
    let zero = &Term::from_i64(0);
    // Z3's division is Euclidean: its remainder is never negative.
    Some(match define.op {
        IntOp::Add => a + b,
        IntOp::Sub => a - b,
        IntOp::Mul => a * b,
        IntOp::Quot | IntOp::Div if define.step.unsigned => a.div(b),
        IntOp::Rem | IntOp::Mod if define.step.unsigned => a.modulo(b),
        IntOp::Quot => a.ge(zero).ite(&a.div(b), &-(-a).div(b)),
        IntOp::Rem => a.ge(zero).ite(&a.modulo(b), &-(-a).modulo(b)),
        IntOp::Div => b.gt(zero).ite(&a.div(b), &(-a).div(-b)),
        IntOp::Mod => b.gt(zero).ite(&a.modulo(b), &-(-a).modulo(-b)),
        IntOp::And => and(define)?,
        IntOp::Or => a + b - and(define)?,
        IntOp::Xor => a + b - and(define)? * number(2),
        IntOp::Shl | IntOp::Shr => shift(define)?,
    })
}

fn and(define: &Define<'_, Term>) -> Option<Term> {
    let [a, b] = &define.terms;
    let (short, other, bits) = match (define.operands, define.step.operand_bits) {
        ([_, Operand::Known(mask)], _) => return masked(a, &mask.big()),
        ([Operand::Known(mask), _], _) => return masked(b, &mask.big()),
        (_, [Some(m), n]) if n.is_none_or(|n| m <= n) => (a, b, m),
        (_, [_, n]) => (b, a, n?),
    };
    // Above its size, the bits of the short operand are all ones or all zeros.
    let zero = &Term::from_i64(0);
    let above = short.lt(zero).ite(&(other - other.modulo(power(bits))), zero);
    Some(short.to_ast(bits).bvand(other.to_ast(bits)).to_int(false) + above)
}

/// `term & mask`, as a sum over the runs of ones in the mask.
fn masked(term: &Term, mask: &BigInt) -> Option<Term> {
    if mask.is_negative() {
        return Some(term - masked(term, &!mask)?);
    }
    let bits = u32::try_from(mask.bits()).ok().filter(|bits| *bits <= MOST_CASES)?;
    let mut sum = Term::from_i64(0);
    for place in 1..=bits {
        match (mask.bit((place - 1).into()), mask.bit(place.into())) {
            (true, false) => sum += term.modulo(power(place)),
            (false, true) => sum -= term.modulo(power(place)),
            _ => {}
        }
    }
    Some(sum)
}

fn shift(define: &Define<'_, Term>) -> Option<Term> {
    let [a, count] = &define.terms;
    let [size, count_size] = define.step.operand_bits;
    let left = define.op == IntOp::Shl;
    let by = |count: u32| if left { a * power(count) } else { a.div(power(count)) };
    // Every longer shift gives what a shift by this count does.
    let saturation = if left { define.width.range().map(|_| 64) } else { size };
    if let Operand::Known(count) = define.operands[1] {
        let count = count.to_i64().and_then(|n| u32::try_from(n).ok()).unwrap_or(u32::MAX);
        let count = count.min(saturation.unwrap_or(u32::MAX));
        return (count <= 1 << 16).then(|| by(count));
    }
    let most = count_size.filter(|bits| *bits < 32).map(|bits| 1 << (bits - 1));
    let last = saturation.into_iter().chain(most).min().unwrap_or(u32::MAX);
    let beyond =
        if last <= MOST_CASES { by(last) } else { Term::new_const(format!("{}far", define.name)) };
    let cases = 0..if last <= MOST_CASES { last } else { 128 };
    Some(cases.rev().fold(beyond, |rest, n| count.eq(number(n)).ite(&by(n), &rest)))
}

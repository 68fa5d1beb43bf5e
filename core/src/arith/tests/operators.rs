//! Every operator at every width against Rust's own, on edge values.

use super::Relation::{Eq, Ne};
use super::*;

/// What Rust computes in the primitive type of `width`. `i128` stands in for the unbounded.
fn native(op: IntOp, width: Width, a: i128, b: i128) -> Option<i128> {
    macro_rules! at {
        ($type:ty) => {{
            let (x, y) = (a as $type, b as $type);
            let count = u32::try_from(b).unwrap_or(u32::MAX);
            let rounds_up = || x.wrapping_rem(y) != 0 && (a < 0) != (b < 0);
            i128::from(match op {
                IntOp::Quot | IntOp::Rem | IntOp::Div | IntOp::Mod if b == 0 => return None,
                IntOp::Shl | IntOp::Shr if b < 0 => return None,
                IntOp::Add => x.wrapping_add(y),
                IntOp::Sub => x.wrapping_sub(y),
                IntOp::Mul => x.wrapping_mul(y),
                IntOp::Quot => x.wrapping_div(y),
                IntOp::Rem => x.wrapping_rem(y),
                IntOp::Div => x.wrapping_div(y) - <$type>::from(rounds_up()),
                IntOp::Mod => x.wrapping_rem(y) + if rounds_up() { y } else { 0 },
                IntOp::And => x & y,
                IntOp::Or => x | y,
                IntOp::Xor => x ^ y,
                IntOp::Shl => x.unbounded_shl(count),
                IntOp::Shr => x.unbounded_shr(count),
            })
        }};
    }
    Some(match width {
        Width::Unbounded if op == IntOp::Shl && b > 63 => return None,
        Width::Unbounded => at!(i128),
        Width::I8 => at!(i8),
        Width::I16 => at!(i16),
        Width::I32 => at!(i32),
        Width::I64 => at!(i64),
        Width::U8 => at!(u8),
        Width::U16 => at!(u16),
        Width::U32 => at!(u32),
        Width::U64 => at!(u64),
        Width::Char => return None,
    })
}

fn edges(width: Width) -> Vec<i128> {
    let (low, high) = width.range().unwrap_or((-(1 << 63) - 1, 1 << 63));
    let bits = i128::from(128 - (high - low).leading_zeros());
    let values =
        [low, low + 1, -7, -2, -1, 0, 1, 2, 7, bits - 1, bits, high / 2 + 1, high - 1, high];
    values.into_iter().filter(|n| *n >= low).collect()
}

/// Operands, with their result.
fn samples(op: IntOp, width: Width) -> Vec<[i128; 3]> {
    let edges = edges(width);
    let pairs = edges.iter().flat_map(|&a| edges.iter().map(move |&b| (a, b)));
    pairs.filter_map(|(a, b)| Some([a, b, native(op, width, a, b)?])).collect()
}

fn every_operator() -> impl Iterator<Item = (IntOp, Width)> {
    OPS.into_iter().flat_map(|op| WIDTHS.map(|width| (op, width)))
}

/// `a op b`, where the bits of `unknown` say which operands are unknowns. They are pinned after the
/// operator is applied, so that it cannot be folded.
fn pinned(op: IntOp, width: Width, [a, b]: [i128; 2], unknown: usize) -> (Condition, Var) {
    let mut condition = Condition::default();
    let [x, y] = [(a, 1), (b, 2)].map(|(n, bit)| match unknown & bit {
        0 => Operand::from(n),
        _ => condition.unknown(width).into(),
    });
    if let Some((relation, _)) = op.undefined_when() {
        condition.claim(y.clone(), relation.negated(), 0);
    }
    let result = condition.op(width, x.clone(), op, y.clone());
    condition.claim(x, Eq, a);
    condition.claim(y, Eq, b);
    (condition, result)
}

#[test]
fn concrete_operators_agree_with_rust() {
    for (op, width) in every_operator() {
        for [a, b, result] in samples(op, width) {
            let ours = op.apply(width, &a.into(), &b.into());
            assert_eq!(ours, Ok(result.into()), "{a} {op:?} {b} in {width:?}");
        }
    }
}

#[test]
fn the_solver_agrees_with_rust() {
    let (mut solver, mut random) = (solver(), Random(1));
    for (op, width) in every_operator() {
        let samples = samples(op, width);
        for _ in seeds(4) {
            let [a, b, expected] = random.pick(&samples);
            let (condition, result) = pinned(op, width, [a, b], 1 + random.below(3));
            let case = format!("{a} {op:?} {b} in {width:?}");
            assert_eq!(solver.check(&condition.with(result, Eq, expected)), Ok(()), "{case}");
            let other = solver.check(&condition.with(result, Ne, expected));
            assert_eq!(other, Err(NoModel::Unsat), "{case}");
        }
    }
}

#[test]
#[cfg(feature = "z3")]
fn z3_agrees_with_rust_in_each_encoding() {
    let mut random = Random(2);
    let range = crate::arith::interval::Interval::new(-(1 << 70), 1 << 70);
    for (op, width) in every_operator() {
        let mut samples = samples(op, width);
        // Z3's integers are slow on long bitwise operations, for which they are the second choice.
        let bitwise = matches!(op, IntOp::And | IntOp::Or | IntOp::Xor);
        let encodings = if bitwise && !matches!(width, Width::I8 | Width::U8) { 1 } else { 2 };
        samples.retain(|[.., result]| range.contains(*result));
        for _ in seeds(1) {
            let [a, b, expected] = random.pick(&samples);
            let (mut condition, result) = pinned(op, width, [a, b], 1 + random.below(3));
            let case = format!("{a} {op:?} {b} in {width:?}: {:?}", condition.entries());
            let other = z3_alone(&condition.with(result, Ne, expected), range, encodings);
            assert_eq!(other, vec![Err(NoModel::Unsat); encodings], "{case}");
            let copy = condition.unknown(width);
            for answer in z3_alone(&condition.with(result, Eq, copy), range, encodings) {
                let last = answer.map(|mut values| values.pop());
                assert_eq!(last, Ok(Some(expected.into())), "{case}");
            }
        }
    }
}

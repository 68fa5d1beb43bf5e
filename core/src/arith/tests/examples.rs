//! Questions that programs really ask, and that must not need Z3.

use super::IntOp::{Add, And, Mul, Quot, Rem, Shr, Sub};
use super::Relation::{Eq, Ge, Gt, Le, Lt, Ne};
use super::Width::{I32, I64, U32, Unbounded as Z};
use super::*;

/// Lists up to `most` solutions as `solve` does: the smallest value, and then the others.
pub(super) fn solutions(
    solver: &mut Solver,
    condition: &Condition,
    vars: &[Var],
    most: usize,
) -> Vec<Vec<i128>> {
    let Some((&var, rest)) = vars.split_first() else { return vec![vec![]] };
    let (mut condition, mut found) = (condition.clone(), Vec::new());
    while found.len() < most && solver.check(&condition) != Err(NoModel::Unsat) {
        let value = solver.smallest(&condition, &[var]).unwrap()[0].to_i128().unwrap();
        for others in solutions(solver, &condition.with(var, Eq, value), rest, most - found.len()) {
            found.push([vec![value], others].concat());
        }
        condition.claim(var, Ne, value);
    }
    found
}

#[track_caller]
fn assert_solutions<const N: usize>(condition: &Condition, vars: [Var; N], expected: &[[i128; N]]) {
    let mut solver = solver();
    assert_eq!(solutions(&mut solver, condition, &vars, usize::MAX), expected);
    assert_eq!(solver.z3_calls(), 0);
}

#[track_caller]
fn assert_refuted(condition: &Condition) {
    let mut solver = solver();
    assert_eq!((solver.check(condition), solver.z3_calls()), (Err(NoModel::Unsat), 0));
}

#[track_caller]
fn assert_smallest<const N: usize>(condition: &Condition, vars: [Var; N], expected: [i128; N]) {
    let mut solver = solver();
    assert_eq!(solver.smallest(condition, &vars), Ok(expected.map(Int::from).to_vec()));
    assert_eq!(solver.z3_calls(), 0);
}

pub(super) fn unknowns<const N: usize>(width: Width) -> (Condition, [Var; N]) {
    let mut condition = Condition::default();
    let vars = [(); N].map(|()| condition.unknown(width));
    (condition, vars)
}

fn distinct(condition: &mut Condition, vars: &[Var]) {
    for (index, &x) in vars.iter().enumerate() {
        vars[..index].iter().for_each(|&y| condition.claim(x, Ne, y));
    }
}

#[test]
fn order_alone() {
    for width in [Z, I32, I64] {
        let (c, [x, y, z]) = unknowns(width);
        assert_refuted(&c.with(x, Lt, y).with(y, Lt, z).with(z, Lt, x));
        assert_refuted(&c.with(x, Le, y).with(y, Le, x).with(x, Ne, y));
        assert_refuted(&c.with(x, Ne, z).with(x, Le, y).with(y, Le, z).with(z, Le, x));
        assert_smallest(&c.with(x, Gt, y).with(y, Gt, z).with(x, Ne, 0), [x, y, z], [1, 0, -1]);
    }
}

#[test]
fn linear_equations() {
    let (mut c, [x, y]) = unknowns(Z);
    let (triple, sevenfold) = (c.op(Z, 3, Mul, x), c.op(Z, 7, Mul, y));
    let (sum, difference) = (c.op(Z, triple, Add, sevenfold), c.op(Z, x, Sub, y));
    assert_solutions(
        &c.with(sum, Eq, 1_000_003).with(difference, Eq, 123_451),
        [x, y],
        &[[186_416, 62_965]],
    );
    assert_refuted(&c.with(sum, Eq, 1_000_003).with(difference, Eq, 123_452));
    assert_smallest(&c.with(sum, Eq, 1_000_003), [x, y], [-1, 142_858]);
}

#[test]
fn bounds_that_would_creep() {
    let (mut c, [x, y, z]) = unknowns(I64);
    let (double, sum) = (c.op(Z, x, Add, x), c.op(Z, x, Add, y));
    assert_refuted(&c.with(double, Lt, y).with(y, Lt, double));
    assert_refuted(&c.with(sum, Le, z).with(z, Le, x).with(y, Gt, 0));
}

#[test]
fn squares_quotients_and_remainders() {
    let (mut c, [x, y]) = unknowns(Z);
    let (square, product) = (c.op(Z, x, Mul, x), c.op(Z, x, Mul, y));
    let (half, rest) = (c.op(Z, x, Quot, 2), c.op(Z, x, Rem, 3));
    assert_solutions(&c.with(square, Eq, 49), [x], &[[7], [-7]]);
    assert_solutions(&c.with(half, Eq, -3), [x], &[[-6], [-7]]);
    assert_solutions(&c.with(product, Eq, 391).with(x, Gt, 1).with(y, Gt, x), [x, y], &[[17, 23]]);
    assert_refuted(&c.with(rest, Eq, -1).with(x, Gt, 0));
    assert_refuted(&c.with(square, Lt, 0));
    assert_smallest(&c.with(rest, Eq, -2).with(x, Lt, -1000), [x], [-1001]);
}

#[test]
fn equal_operands_give_equal_results() {
    let (mut c, [x, y]) = unknowns(I32);
    let [a, b] = [x, y].map(|var| {
        let next = c.op(I32, var, Add, 1);
        c.op(I32, next, Mul, var)
    });
    assert_refuted(&c.with(a, Ne, b).with(x, Eq, y));
}

#[test]
fn sums_that_wrap() {
    for width in [I32, I64] {
        let (least, most) = width.range().unwrap();
        let (mut c, [x, y, z]) = unknowns(width);
        let (next, negation) = (c.op(width, x, Add, 1), c.op(width, 0, Sub, x));
        assert_solutions(&c.with(next, Lt, x), [x], &[[most]]);
        assert_solutions(&c.with(x, Lt, 0).with(negation, Lt, 0), [x], &[[least]]);

        let (xy, zy) = (c.op(width, x, Add, y), c.op(width, z, Add, y));
        let (xyz, zyx) = (c.op(width, xy, Add, z), c.op(width, zy, Add, x));
        assert_refuted(&c.with(xyz, Ne, zyx));
        assert_refuted(&c.with(xy, Eq, zy).with(x, Ne, z));

        let ordered = c.with(x, Ge, 0).with(x, Le, y);
        let mut careless = ordered.clone();
        let middle = careless.op(width, xy, Quot, 2);
        assert_smallest(&careless.with(middle, Lt, x), [x, y], [1, most]);
        let mut careful = ordered.clone();
        let unsigned = careful.op(if width == I32 { U32 } else { Width::U64 }, xy, Add, 0);
        let middle = careful.op(width, unsigned, Shr, 1);
        assert_refuted(&careful.with(middle, Lt, x));
        assert_refuted(&careful.with(middle, Gt, y));
    }
}

#[test]
fn counting_down_past_zero_with_wrapping() {
    let ((mut c, [start]), mut solver) = (unknowns(I32), solver());
    let mut counter = start;
    for turn in 0..500 {
        assert_eq!(solver.smallest(&c.with(counter, Eq, 0), &[start]), Ok(vec![turn.into()]));
        c.claim(counter, Ne, 0);
        counter = c.op(I32, counter, Sub, 1);
    }
    assert_eq!(solver.z3_calls(), 0);
}

#[test]
fn parity_two_ways() {
    let (mut c, [x]) = unknowns(I32);
    let (bit, rest) = (c.op(I32, x, And, 1), c.op(I32, x, Rem, 2));
    assert_refuted(&c.with(bit, Eq, 0).with(rest, Ne, 0));
    assert_smallest(&c.with(bit, Ne, rest), [x], [-1]);
}

#[test]
fn disequalities_on_data() {
    let (mut c, [x, y]) = unknowns(Z);
    c.assume(Claim::AnyDiffers(vec![(x.into(), 1.into()), (y.into(), 2.into())]));
    let (sum, difference) = (c.op(Z, x, Add, y), c.op(Z, y, Sub, x));
    assert_refuted(&c.with(sum, Eq, 3).with(difference, Eq, 1));

    let mut c = Condition::default();
    let vars = [(); 3].map(|()| c.between(Z, 0, 1));
    distinct(&mut c, &vars);
    assert_refuted(&c);
}

#[test]
fn shared_and_long_terms() {
    let (mut c, [x, y]) = unknowns(Z);
    let doubled = (0..60).fold(x, |n, _| c.op(Z, n, Add, n));
    assert_solutions(&c.with(doubled, Eq, y).with(x, Eq, 1), [y], &[[1 << 60]]);
    for width in [Z, I32] {
        let (mut c, [x]) = unknowns(width);
        let last = (0..20_000).fold(x, |n, _| c.op(width, n, Add, 1));
        assert_solutions(&c.with(last, Eq, 5), [x], &[[-19_995]]);
    }
}

#[test]
fn numbers_beyond_128_bits() {
    let huge: Int = format!("1{}", "0".repeat(60)).parse().unwrap();
    let (mut c, [x]) = unknowns(Z);
    let before = c.op(Z, x, Sub, 1);
    let expected = Add.apply(Z, &huge, &1.into()).unwrap();
    assert_eq!(solver().smallest(&c.with(before, Eq, huge.clone()), &[x]), Ok(vec![expected]));
    assert_refuted(&c.with(x, Gt, huge.clone()).with(x, Lt, huge));
}

#[test]
fn thousands_of_values_in_order() {
    let (mut c, [x]) = unknowns(Z);
    let rest = c.op(Z, x, Rem, 2);
    for (condition, stride, count) in [(c.clone(), 1, 3000), (c.with(rest, Eq, 0), 2, 300)] {
        let mut solver = solver();
        let expected =
            (0..count).map(|rank| vec![Int::nth_smallest(rank).to_i128().unwrap() * stride]);
        assert_eq!(
            solutions(&mut solver, &condition, &[x], count as usize),
            expected.collect::<Vec<_>>()
        );
        assert_eq!(solver.z3_calls(), 0);
    }
}

#[test]
fn send_more_money() {
    let mut c = Condition::default();
    let vars @ [s, e, n, d, m, o, r, y] = [(); 8].map(|()| c.between(Z, 0, 9));
    distinct(&mut c, &vars);
    let [send, more, money] = [&[s, e, n, d][..], &[m, o, r, e], &[m, o, n, e, y]].map(|digits| {
        digits[1..].iter().fold(digits[0], |number, &digit| {
            let tens = c.op(Z, 10, Mul, number);
            c.op(Z, tens, Add, digit)
        })
    });
    let sum = c.op(Z, send, Add, more);
    assert_solutions(
        &c.with(s, Gt, 0).with(m, Gt, 0).with(sum, Eq, money),
        vars,
        &[[9, 5, 6, 7, 1, 0, 8, 2]],
    );
}

#[test]
fn eight_queens() {
    let (mut c, mut solver) = (Condition::default(), solver());
    let queens = [(); 8].map(|()| c.between(Z, 1, 8));
    for (index, &x) in queens.iter().enumerate() {
        for (distance, &y) in (1..).zip(&queens[index + 1..]) {
            for attacked in [x, c.op(Z, x, Add, distance), c.op(Z, x, Sub, distance)] {
                c.claim(attacked, Ne, y);
                assert_eq!(solver.check(&c), Ok(()));
            }
        }
    }
    let all = solutions(&mut solver, &c, &queens, usize::MAX);
    assert_eq!((all.len(), &all[0][..], solver.z3_calls()), (92, &[1, 5, 8, 6, 3, 7, 2, 4][..], 0));
}

/// Explores insertion sort, and calls `done` with each path's condition and sorted list.
pub(super) fn sort(
    solver: &mut Solver,
    condition: &Condition,
    (sorted, at): (&[Var], usize),
    rest: &[Var],
    done: &mut dyn FnMut(&mut Solver, &Condition, &[Var]),
) {
    let Some((&x, later)) = rest.split_first() else { return done(solver, condition, sorted) };
    let inserted = [&sorted[..at], &[x], &sorted[at..]].concat();
    let Some(&y) = sorted.get(at) else {
        return sort(solver, condition, (&inserted, 0), later, done);
    };
    let sides = [Le, Gt].map(|relation| condition.with(x, relation, y));
    let [before, after] = sides.map(|side| solver.check(&side).map(|()| side));
    if let Ok(before) = before {
        sort(solver, &before, (&inserted, 0), later, done);
    }
    if let Ok(after) = after {
        sort(solver, &after, (sorted, at + 1), rest, done);
    }
}

#[test]
fn sorting_backward() {
    let (c, vars) = unknowns::<5>(I32);
    let (mut solver, mut inputs) = (solver(), std::collections::BTreeSet::new());
    sort(&mut solver, &c, (&[], 0), &vars, &mut |solver, condition, sorted| {
        let wanted = sorted.iter().zip(1..).fold(condition.clone(), |c, (&x, n)| c.with(x, Eq, n));
        inputs.extend(solutions(solver, &wanted, &vars, usize::MAX));
    });
    assert_eq!((inputs.len(), solver.z3_calls()), (120, 0));
}

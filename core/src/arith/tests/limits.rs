//! Giving up, stopping, and the ways in which Z3 can mislead.

use std::time::Duration;

use super::IntOp::{Add, Mul};
use super::Relation::Eq;
use super::Width::Unbounded as Z;
use super::examples::unknowns;
use super::*;

/// The least solution has sixteen digits.
fn three_cubes() -> Condition {
    let (mut c, vars) = unknowns::<3>(Z);
    let sum = vars.iter().fold(Operand::from(0), |sum, &x| {
        let square = c.op(Z, x, Mul, x);
        let cube = c.op(Z, square, Mul, x);
        c.op(Z, sum, Add, cube).into()
    });
    c.with(sum, Eq, 33)
}

#[test]
fn a_deadline_gives_no_verdict() {
    let mut solver = Solver::new(Watch::default().with_timeout(Duration::from_millis(100)), None);
    assert_eq!(solver.check(&three_cubes()), Err(NoModel::Unknown));
}

#[test]
fn a_number_too_large_to_compute_gives_no_verdict() {
    let (mut c, [x]) = unknowns(Z);
    c.claim(x, Eq, 1 << 40);
    let power = c.op(Z, 1, IntOp::Shl, x);
    assert_eq!(solver().check(&c.with(power, Relation::Gt, 0)), Err(NoModel::Unknown));
}

#[test]
fn conditions_cross_threads() {
    let condition = three_cubes();
    let entries = std::thread::scope(|scope| scope.spawn(|| condition.entries().len()).join());
    assert_eq!(entries.ok(), Some(condition.len()));
}

#[cfg(feature = "z3")]
mod with_z3 {
    use std::sync::{Arc, Mutex};

    use super::IntOp::{And, Or, Shl, Sub, Xor};
    use super::Relation::{Gt, Lt, Ne};
    use super::*;

    /// `(x | y) - (x & y) != x ^ y`, which the built-in layers cannot refute.
    fn false_on_bits(width: Width) -> Condition {
        let (mut c, [x, y]) = unknowns(width);
        let [or, and, xor] = [Or, And, Xor].map(|op| c.op(width, x, op, y));
        let difference = c.op(width, or, Sub, and);
        c.with(difference, Ne, xor)
    }

    #[test]
    fn an_interrupt_during_a_query_spoils_no_later_one() {
        let watch = Watch::default();
        let flag = watch.clone();
        let mut solver = Solver::new(watch, Some(Arc::new(move |_| flag.interrupt())));
        assert_eq!((solver.check(&three_cubes()), solver.z3_calls()), (Err(NoModel::Unknown), 1));
        solver.set_watch(Watch::default());
        assert_eq!(solver.check(&false_on_bits(Width::I16)), Err(NoModel::Unsat));
    }

    #[test]
    fn being_stopped_is_not_remembered_as_an_answer() {
        let watch = Watch::default();
        watch.interrupt();
        let (mut solver, condition) = (Solver::new(watch, None), false_on_bits(Width::I16));
        assert_eq!(solver.check(&condition), Err(NoModel::Unknown));
        solver.set_watch(Watch::default());
        assert_eq!(solver.check(&condition), Err(NoModel::Unsat));
    }

    /// A parameter that Z3 does not know makes it drop the next assertion.
    #[test]
    fn the_first_assertion_counts() {
        let condition = Condition::default().with(1, Eq, 2);
        let answers = z3_alone(&condition, crate::arith::interval::Interval::ALL, 2);
        assert_eq!(answers, [Err(NoModel::Unsat), Err(NoModel::Unsat)]);
    }

    #[test]
    fn a_repeated_question_is_asked_and_dumped_once() {
        let scripts = Arc::new(Mutex::new(Vec::new()));
        let sink = scripts.clone();
        let dump = Arc::new(move |script: &str| sink.lock().unwrap().push(script.to_owned()));
        let mut solver = Solver::new(Watch::default(), Some(dump));
        for _ in 0..2 {
            assert_eq!(solver.check(&false_on_bits(Width::I16)), Err(NoModel::Unsat));
        }
        let scripts = scripts.lock().unwrap();
        assert_eq!((solver.z3_calls(), scripts.len()), (1, 1));
        assert!(scripts[0].contains("(declare-fun v0 ") && scripts[0].contains("(check-sat)"));
        assert_eq!(crate::arith::z3::refutes(&scripts[0]), Some(true));
    }

    #[test]
    fn bitwise_operators_on_unknowns_of_every_width() {
        for width in WIDTHS.into_iter().filter(|width| *width != Z) {
            let (mut c, [x, y, count]) = unknowns(width);
            c.claim(count, Gt, 2);
            let (shifted, mixed) = (c.op(width, x, Shl, count), c.op(width, x, Xor, y));
            let both = c.op(width, shifted, And, y);
            let high = width.range().unwrap().1;
            let condition = c.with(mixed, Eq, high - 22).with(both, Gt, high / 2);
            assert_eq!(solver().check(&condition), Ok(()), "{width:?}");
        }
    }

    #[test]
    fn bitwise_operators_on_unbounded_unknowns() {
        let (mut c, [x, y]) = unknowns(Z);
        let mixed = c.op(Z, x, Xor, y);
        c.claim(mixed, Eq, 12_345);
        assert_eq!(solver().check(&c.with(x, Gt, 100_000)), Ok(()));
        assert_ne!(solver().check(&c.with(x, Gt, 1 << 100)), Err(NoModel::Unsat));
    }

    #[test]
    fn long_negative_values_are_read_back() {
        let huge: Int = format!("-7{}", "0".repeat(50)).parse().unwrap();
        let (mut c, [x, y]) = unknowns(Z);
        let sum = c.op(Z, x, Add, y);
        let condition = c.with(sum, Eq, huge.clone()).with(x, Eq, y).with(x, Lt, 0);
        let half = IntOp::Div.apply(Z, &huge, &2.into()).unwrap();
        assert_eq!(solver().smallest(&condition, &[x, y]), Ok(vec![half.clone(), half]));
    }
}

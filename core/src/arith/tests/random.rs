//! Random conditions against brute force.

use super::*;

/// A condition over three unknowns, each confined to a short range.
struct Case {
    /// Conditions that branch from one another, as the paths of a search do.
    conditions: Vec<Condition>,
    /// Each unknown's values, in the order of reporting.
    values: Vec<Vec<i128>>,
}

const UNKNOWNS: [Var; 3] = [Var(0), Var(1), Var(2)];

impl Case {
    fn new(random: &mut Random, ops: &[IntOp]) -> Case {
        let width =
            random.pick(&[Width::Unbounded, Width::Unbounded, Width::I8, Width::U8, Width::I64]);
        let (least, most) = width.range().unwrap_or((-500, 500));
        let lows = [least, most - 6, least.max(-3), least.max(-3), least.max(-3), 11];
        let lows = UNKNOWNS.map(|_| random.pick(&lows));
        let mut root = Condition::default();
        let mut values = Vec::new();
        for low in lows {
            root.between(width, low, low + 6);
            let mut range: Vec<_> = (low..=low + 6).collect();
            range.sort_by_key(|n| (n.abs(), *n < 0));
            values.push(range);
        }
        let mut conditions = vec![root];
        for _ in 0..8 {
            let recent = &conditions[conditions.len().saturating_sub(3)..];
            let mut next = random.pick(recent);
            extend(&mut next, random, ops, width);
            conditions.push(next);
        }
        Case { conditions, values }
    }

    fn first(&self, condition: &Condition) -> Result<Vec<Int>, NoModel> {
        let entries = condition.entries();
        let [xs, ys, zs] = &self.values[..] else { unreachable!() };
        let all = xs
            .iter()
            .flat_map(|&x| ys.iter().flat_map(move |&y| zs.iter().map(move |&z| [x, y, z])));
        let mut all = all.map(|values| values.map(Int::from).to_vec());
        all.find(|values| holds(&entries, values)).ok_or(NoModel::Unsat)
    }
}

/// Adds a few operators and then one claim.
fn extend(condition: &mut Condition, random: &mut Random, ops: &[IntOp], width: Width) {
    let var = |condition: &Condition, random: &mut Random| {
        let count = condition.vars();
        Operand::Var(Var(random.below(count).max(random.below(count)) as u32))
    };
    let operand = |condition: &Condition, random: &mut Random| match random.below(5) {
        0 | 1 => Operand::from(random.between(-5, 7)),
        _ => var(condition, random),
    };
    for _ in 0..random.below(3) {
        let op = random.pick(ops);
        let (mut a, mut b) = (var(condition, random), operand(condition, random));
        if random.below(4) == 0 {
            std::mem::swap(&mut a, &mut b);
        }
        if let Some((relation, _)) = op.undefined_when() {
            condition.claim(b.clone(), relation.negated(), 0);
        }
        if op == IntOp::Shl {
            condition.claim(b.clone(), Relation::Le, 12);
        }
        let width = if random.below(6) == 0 { random.pick(&WIDTHS) } else { width };
        condition.op(width, a, op, b);
    }
    if random.below(8) == 0 {
        let pairs =
            (0..random.below(4)).map(|_| (var(condition, random), operand(condition, random)));
        condition.assume(Claim::AnyDiffers(pairs.collect()));
    } else {
        condition.claim(
            var(condition, random),
            random.pick(&RELATIONS),
            operand(condition, random),
        );
    }
}

pub(super) fn holds(entries: &[&Entry], unknowns: &[Int]) -> bool {
    let (mut values, mut unknowns) = (Vec::<Int>::new(), unknowns.iter());
    entries.iter().all(|entry| {
        let read = |operand: &Operand| match operand {
            Operand::Known(n) => n.clone(),
            Operand::Var(var) => values[var.0 as usize].clone(),
        };
        let value = match entry {
            Entry::Unknown(width) => unknowns.next().filter(|n| width.contains(n)).cloned(),
            Entry::Define(op, width, a, b) => op.apply(*width, &read(a), &read(b)).ok(),
            Entry::Assume(Claim::Compare(relation, a, b)) => {
                return relation.holds(&read(a), &read(b));
            }
            Entry::Assume(Claim::AnyDiffers(pairs)) => {
                return pairs.iter().any(|(a, b)| read(a) != read(b));
            }
        };
        value.map(|value| values.push(value)).is_some()
    })
}

#[test]
fn answers_match_brute_force_in_any_order() {
    let mut solver = solver();
    for seed in seeds(30) {
        let mut random = Random(seed);
        let case = Case::new(&mut random, if seed % 2 == 0 { &OPS } else { &OPS[..3] });
        let firsts: Vec<_> =
            case.conditions.iter().map(|condition| case.first(condition)).collect();
        for _ in 0..12 {
            let index = random.below(firsts.len());
            let (condition, first) = (&case.conditions[index], &firsts[index]);
            let (ours, expected) = match random.below(2) {
                0 => (solver.smallest(condition, &UNKNOWNS), first.clone()),
                _ => (solver.check(condition).map(|()| vec![]), first.clone().map(|_| vec![])),
            };
            assert_eq!(ours, expected, "seed {seed}: {:?}", condition.entries());
        }
    }
}

#[test]
#[cfg(feature = "z3")]
fn z3_matches_brute_force_in_each_encoding() {
    let mut decided = 0;
    for seed in seeds(16) {
        let case = Case::new(&mut Random(seed), &OPS);
        for condition in &case.conditions {
            // The built-in solver only supplies the ranges on which the encodings rest.
            let mut solver = solver();
            if solver.follow(condition)
                || solver.builtin.load(&solver.model, &solver.watch).is_err()
            {
                continue;
            }
            let question = crate::arith::Question::of(&solver.model);
            let ranges: Vec<_> =
                question.vars.iter().map(|&var| solver.builtin.range(var)).collect();
            let expected = case.first(condition).map(|_| ());
            for answer in crate::arith::z3::ask_each(&question, &ranges, 2) {
                if answer != Err(NoModel::Unknown) {
                    decided += 1;
                    let checked = answer.and_then(|values| solver.adopt(&question, values));
                    assert_eq!(checked, expected, "seed {seed}: {:?}", condition.entries());
                }
            }
        }
    }
    assert!(decided > 50, "{decided}");
}

/// Wide domains are beyond brute force, so each condition is built around values that meet it.
#[test]
fn a_condition_with_a_solution_is_never_refuted() {
    for seed in seeds(60) {
        let mut random = Random(seed);
        let width = random.pick(&WIDTHS);
        let (low, high) = width.range().unwrap_or((-(1 << 121), 1 << 119));
        let near = [low + 9, high - 9, high / 3, low.max(-40) + 9, 9, 9, 100];
        let planted = UNKNOWNS.map(|_| Int::from(random.pick(&near) + random.between(-9, 9)));
        let (mut condition, _) = examples::unknowns::<3>(width);
        let mut solver = solver();
        let ops = [&OPS[..], &OPS[..2], &OPS[..7]][seed as usize % 3];
        for _ in 0..24 {
            let mut longer = condition.clone();
            extend(&mut longer, &mut random, ops, width);
            if holds(&longer.entries(), &planted) {
                condition = longer;
                let answer = solver.check_built_in(&condition);
                assert_ne!(answer, Err(NoModel::Unsat), "seed {seed}: {:?}", condition.entries());
            }
        }
    }
}

/// Elimination and differences do their work where there are no bounds, and so no brute force.
#[test]
#[cfg(feature = "z3")]
fn refutations_without_bounds_agree_with_z3() {
    for seed in seeds(12) {
        let (mut random, mut solver) = (Random(seed), solver());
        let width = random.pick(&[Width::Unbounded, Width::Unbounded, Width::I16, Width::U64]);
        let (mut condition, _) = examples::unknowns::<3>(width);
        for _ in 0..10 {
            let (mut longer, last) = (condition.clone(), Var(condition.vars() as u32 - 1));
            longer.op(width, last, random.pick(&OPS[2..7]), random.pick(&[-3, 2, 5]));
            extend(&mut longer, &mut random, &OPS[..2], width);
            if solver.check_built_in(&longer) == Err(NoModel::Unsat) {
                let theirs = z3_alone(&longer, crate::arith::interval::Interval::ALL, 1);
                assert!(theirs[0].is_err(), "seed {seed}: {:?}", longer.entries());
            } else {
                condition = longer;
            }
        }
    }
}

#[test]
fn intervals_hold_every_result() {
    use crate::arith::interval::{INFINITY, Interval, LIMIT};
    let mut random = Random(3);
    let mut operand = || {
        let n = random.pick(&[0, 0, 0, 60, -60, 1 << 63, -(1 << 64), LIMIT, -LIMIT])
            + random.between(-5, 5);
        let [below, above] = [(); 2].map(|()| random.pick(&[0, 0, 1, 9, 1 << 70, INFINITY / 2]));
        (Int::from(n), Interval::new(n - below, n + above))
    };
    for _ in seeds(2000) {
        let ((a, xs), (b, ys)) = (operand(), operand());
        for op in OPS {
            let Ok(result) = op.apply(Width::Unbounded, &a, &b) else { continue };
            let (result, all) = (Interval::around(&result), Interval::apply(op, xs, ys));
            assert!(result.within(all), "{a} in {xs:?} {op:?} {b} in {ys:?}");
            if op == IntOp::Mul {
                assert!(Interval::around(&a).within(result.factors(ys, xs)), "{a} * {b} in {ys:?}");
            }
        }
    }
}

//! The first layer, against brute force and against the layers behind it.

use super::examples::unknowns;
use super::random::holds;
use super::*;

/// Adds up to two sums, and gives a comparison to ask about.
fn question(
    condition: &mut Condition,
    random: &mut Random,
    width: Width,
) -> (Relation, Operand, Operand) {
    let var = |condition: &Condition, random: &mut Random| {
        let among = random.pick(&[4, condition.vars()]);
        Operand::Var(Var(random.below(among) as u32))
    };
    let operand = |condition: &Condition, random: &mut Random| match random.below(3) {
        0 => Operand::from(random.between(-2, 3)),
        _ => var(condition, random),
    };
    for _ in 0..random.below(3) {
        let (a, b) = (operand(condition, random), operand(condition, random));
        condition.op(width, a, random.pick(&OPS[..2]), b);
    }
    (random.pick(&RELATIONS), var(condition, random), operand(condition, random))
}

/// Grows a tree of conditions from `root`, and holds each answer of the zone against `is_possible`.
/// Gives the number of answers.
fn compare(
    root: Condition,
    width: Width,
    random: &mut Random,
    mut is_possible: impl FnMut(&Condition) -> Option<bool>,
) -> usize {
    let (mut solver, mut conditions, mut answers) = (solver(), vec![root], 0);
    for _ in 0..12 {
        let mut next = random.pick(&conditions[conditions.len().saturating_sub(3)..]);
        let (relation, a, b) = question(&mut next, random, width);
        let sides = solver.sides(&next, relation, &a, &b);
        for (relation, side) in [relation.negated(), relation].into_iter().zip(sides) {
            let longer = next.with(a.clone(), relation, b.clone());
            let Some(expected) = is_possible(&longer) else { continue };
            for answer in side.into_iter().chain(solver.glance(&longer)) {
                assert_eq!(answer, expected, "{:?}", longer.entries());
                answers += 1;
            }
            conditions.extend(expected.then_some(longer));
        }
    }
    answers
}

#[test]
fn answers_match_brute_force() {
    let mut answers = 0;
    for seed in seeds(40) {
        let mut random = Random(seed);
        let width = random.pick(&[Width::Unbounded, Width::I8, Width::U8, Width::I64, Width::U32]);
        let (least, most) = width.range().unwrap_or((-500, 500));
        let lows =
            [(); 4].map(|()| random.pick(&[0, 0, 0, 0, 1, 1, least.max(-1), least, most - 2]));
        let (mut root, vars) = unknowns::<4>(width);
        for (var, low) in vars.into_iter().zip(lows) {
            root.claim(var, Relation::Ge, low);
            root.claim(var, Relation::Le, low + 2);
        }
        answers += compare(root, width, &mut random, |condition| {
            let values =
                |n: i128| [0, 1, 2, 3].map(|it| (lows[it] + n / 3_i128.pow(it as u32) % 3).into());
            let entries = condition.entries();
            Some((0..81).any(|n| holds(&entries, &values(n))))
        });
    }
    assert!(answers > 500, "{answers}");
}

#[test]
fn answers_without_bounds_match_the_other_layers() {
    let mut answers = 0;
    for seed in seeds(60) {
        let (mut random, mut other) = (Random(seed), solver());
        let width = random.pick(&[Width::Unbounded, Width::Unbounded, Width::I32, Width::U64]);
        answers += compare(unknowns::<4>(width).0, width, &mut random, |condition| {
            let answer = other.check_built_in(condition);
            (answer != Err(NoModel::Unknown)).then_some(answer.is_ok())
        });
    }
    assert!(answers > 1000, "{answers}");
}

#[test]
fn a_sum_is_read_only_where_it_cannot_wrap() {
    let (mut condition, [i, n]) = unknowns::<2>(Width::I32);
    let grows = |condition: &Condition| {
        let mut condition = condition.clone();
        let next = condition.op(Width::I32, i, IntOp::Add, 1);
        solver().sides(&condition, Relation::Gt, &next.into(), &i.into())
    };
    assert_eq!(grows(&condition), [None, None]);
    condition.claim(i, Relation::Le, n);
    assert_eq!(grows(&condition), [None, None]);
    condition.claim(i, Relation::Ne, n);
    assert_eq!(grows(&condition), [Some(false), Some(true)]);
}

#[test]
fn what_it_has_no_room_for_is_left_to_the_others() {
    let (mut condition, vars) = unknowns::<40>(Width::I64);
    vars.windows(2).for_each(|pair| condition.claim(pair[0], Relation::Lt, pair[1]));
    let mut solver = solver();
    assert_eq!(solver.glance(&condition.with(vars[30], Relation::Lt, vars[0])), Some(false));
    assert_eq!(solver.glance(&condition.with(vars[39], Relation::Lt, vars[0])), None);

    let mut condition = Condition::default();
    let x = condition.between(Width::I64, 0, 1000);
    (1..100).for_each(|n| condition.claim(x, Relation::Ne, 2 * n));
    assert_eq!(solver.glance(&condition.with(x, Relation::Eq, 2)), Some(false));
    assert_eq!(solver.glance(&condition.with(x, Relation::Eq, 198)), None);
}

//! `Match`, against trying each arm in turn.

use fastrand::Rng;
use forkwise_core::{
    Bounds, CommandTree, Concrete, Derived, Effects, Eval, Match, Name, Oracle, Outcome, Pattern,
    Shape, Term,
};

const CONSTRUCTORS: [(&str, usize); 5] = [("A", 0), ("B", 0), ("S", 1), ("P", 2), ("P", 3)];

fn value(rng: &mut Rng, depth: u32) -> Term {
    match CONSTRUCTORS.get(rng.usize(..6)).filter(|it| depth > 0 || it.1 == 0) {
        Some((name, arity)) => Term::data(*name, (0..*arity).map(|_| value(rng, depth - 1))),
        None => Term::int(rng.i64(0..3)),
    }
}

/// Names are numbered from `names`. Without that it binds none.
fn pattern(rng: &mut Rng, depth: u32, names: &mut Option<u32>) -> Pattern {
    match (rng.usize(..if depth == 0 { 6 } else { 14 }), names.as_mut()) {
        (0, _) => Pattern::int(rng.i64(0..3)),
        (1, _) => Pattern::Shape(Shape::Int, Vec::new()),
        (2 | 3, Some(next)) => {
            *next += 1;
            let name = Name::new(&format!("x{next}"));
            let inner = if rng.bool() { Pattern::Any } else { pattern(rng, depth, names) };
            Pattern::Bind(name, inner.into())
        }
        (2..6, _) => Pattern::Any,
        (6, _) => Pattern::Or((0..2).map(|_| pattern(rng, depth - 1, &mut None)).collect()),
        // Alternatives that bind one name in different places.
        (7, Some(next)) => {
            *next += 1;
            let name = Name::new(&format!("x{next}"));
            let mut other = || pattern(rng, depth - 1, &mut None);
            let sides = [[Pattern::variable(name), other()], [other(), Pattern::variable(name)]];
            Pattern::Or(sides.map(|fields| Pattern::data("P", fields.into())).into())
        }
        _ => {
            let (name, arity) = CONSTRUCTORS[rng.usize(..5)];
            Pattern::data(name, (0..arity).map(|_| pattern(rng, depth - 1, names)).collect())
        }
    }
}

/// The values that `pattern` binds, left to right, if it fits.
fn naive(pattern: &Pattern, value: &Term) -> Option<Vec<Term>> {
    match (pattern, value) {
        (Pattern::Any, _) | (Pattern::Shape(Shape::Int, _), Term::Int(_)) => Some(Vec::new()),
        (Pattern::Bind(_, inner), _) => Some([vec![value.clone()], naive(inner, value)?].concat()),
        (Pattern::Or(alternatives), _) => alternatives.iter().find_map(|it| naive(it, value)),
        (Pattern::Shape(Shape::Literal(n), _), Term::Int(m)) if n == m => Some(Vec::new()),
        (Pattern::Shape(shape, parts), Term::Data(name, fields))
            if *shape == Shape::Data(*name, fields.len()) =>
        {
            let bound = parts.iter().zip(fields.iter()).map(|(part, field)| naive(part, field));
            Some(bound.collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}

/// Gives the arm's number and what it binds. The guard of each arm in `refusing` is false.
fn run<'p, E: Effects<'p>>(
    fx: &mut E,
    arms: &Match,
    refusing: &[bool],
    subject: &E::Value,
) -> Eval<'p, E> {
    arms.run(
        fx,
        subject,
        |fx, arm, bound, fallthrough| match refusing[arm] {
            true => fallthrough.next_arm(fx, subject),
            false => fx.construct(&format!("Arm{arm}"), bound),
        },
        |fx, _| fx.boolean(false),
    )
}

/// `make` gives the same arms each time, each with whether it has a guard and that refuses.
fn agrees(make: impl Fn() -> Vec<(Pattern, bool, bool)>, values: impl Iterator<Item = Term>) {
    let (arms, compiled) = (make(), Match::new(make().into_iter().map(|arm| (arm.0, arm.1))));
    let refusing: Vec<_> = arms.iter().map(|arm| arm.2).collect();
    for value in values {
        let expected =
            arms.iter().enumerate().filter(|(_, arm)| !arm.2).find_map(|(index, arm)| {
                Some(Term::data(&format!("Arm{index}"), naive(&arm.0, &value)?))
            });
        let actual = Concrete::new(Oracle::default(), Bounds::default())
            .run(std::slice::from_ref(&value), |fx, args| run(fx, &compiled, &refusing, &args[0]));
        let expected = Outcome::Returns(expected.unwrap_or(Term::boolean(false)));
        assert_eq!(actual, expected, "{value:?} against {arms:?}");
    }
}

#[test]
fn the_first_arm_that_fits_wins() {
    for seed in 0..400 {
        let make = || {
            let mut rng = Rng::with_seed(seed);
            let arm = |_| {
                let (pattern, roll) = (pattern(&mut rng, 2, &mut Some(0)), rng.u8(..6));
                (pattern, roll < 2, roll == 0)
            };
            (0..1 + seed % 7).map(arm).collect()
        };
        let mut rng = Rng::with_seed(seed);
        agrees(make, (0..40).map(|_| value(&mut rng, 2)));
    }
}

/// Arm `n` tests fields `n` and `count + n`, so one tree would test the first half in every way.
fn exponential(count: usize) -> Vec<(Pattern, bool, bool)> {
    let field = |arm, index| match index % count == arm {
        true => Pattern::data("A", Vec::new()),
        false => Pattern::Any,
    };
    let arm = |arm| Pattern::data("T", (0..2 * count).map(|index| field(arm, index)).collect());
    (0..count).map(|index| (arm(index), false, false)).collect()
}

fn registers(arms: Vec<(Pattern, bool, bool)>) -> usize {
    let refusing = vec![false; arms.len()];
    let arms = Match::new(arms.into_iter().map(|arm| (arm.0, arm.1)));
    CommandTree::stage(1, |fx, args| run(fx, &arms, &refusing, &args[0])).unwrap().registers
}

#[test]
fn arms_whose_tree_is_exponential_are_split_into_stages() {
    let mut rng = Rng::with_seed(0);
    let mut field = move || Term::data(if rng.u8(..4) == 0 { "A" } else { "B" }, []);
    agrees(|| exponential(30), (0..300).map(|_| Term::data("T", (0..60).map(|_| field()))));
    assert!(registers(exponential(30)) < 100_000);
}

#[test]
fn alternatives_in_each_field_do_not_multiply() {
    let either = |_| Pattern::Or(["A", "B"].map(|name| Pattern::data(name, Vec::new())).into());
    let make = || {
        let all = Pattern::data("T", (0..40).map(either).collect());
        vec![(all, false, false), (Pattern::variable("x"), false, false)]
    };
    let mut rng = Rng::with_seed(0);
    let mut field =
        move || Term::data(if rng.u8(..60) == 0 { "C" } else { ["A", "B"][rng.usize(..2)] }, []);
    agrees(make, (0..100).map(|_| Term::data("T", (0..40).map(|_| field()))));
    assert!(registers(make()) < 100_000);
}

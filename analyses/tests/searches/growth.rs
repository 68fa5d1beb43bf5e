//! Work that must grow no faster than the program or the path, and the shortcuts that see to it.

use std::sync::Arc;

use forkwise_analyses::{Options, Verdict, check, count_paths, diff, explain};
use forkwise_core::internal::searches;
use forkwise_core::{Bounds, Entry, Route, Term, Trace};
use forkwise_strategies::{Scouting, Strategy, TimeSplit};

use crate::{answers, program, query, typed, within};

/// A match on `count` integers that are in no order, and whose last arm does `rest`.
fn wide(count: u64, rest: &str) -> String {
    let arms: String = (1..=count).map(|n| format!("| {} -> {n} ", n * 7919 % 10_007)).collect();
    format!("def wide x y = case x of {arms} | _ -> {rest} end\n")
}

#[test]
fn a_path_of_a_wide_match_does_not_look_at_the_arms_above() {
    let function = program(&wide(3000, "0")).function("wide").unwrap();
    let summary = count_paths(&function, &within(Bounds::default().with_work(3 * 3000))).unwrap();
    assert_eq!((summary.paths, summary.stopped_by), (3001, None));
}

#[test]
fn a_member_of_a_long_list_is_not_compared_with_those_before_it() {
    let text = "def member x xs = case xs of | [] -> false | y :: ys -> x == y || member x ys end
        def both x y = member x [1..2] && member y [1..4000]";
    let function = program(text).function("both").unwrap();
    let summary = count_paths(&function, &within(Bounds::default().with_work(10 * 8000))).unwrap();
    assert_eq!((summary.paths, summary.stopped_by), (2 * 4001 + 1, None));
}

#[test]
fn the_arms_above_still_hold_whatever_the_unknown_becomes() {
    let count = |rest: &str, goal: &str| {
        answers(&query(&wide(40, rest), goal), &Options::default()).1.results
    };
    // The first arm is for 7919, and the second for 5831.
    for (rest, open) in [
        ("if x == 7919 then 0 else 99", 0),
        ("if x == 7920 then 0 else 99", 1),
        ("if x == a then 0 else 99", 1),
        ("if x == y && y == 5831 then 0 else 99", 0),
        ("if x == y && y == 5832 then 0 else 99", 1),
        ("if x > 5829 && x < 5833 then 0 else 99", 2),
        ("case x of | [_] -> 99 | _ -> if x != 3 && x == 5831 then 0 else 99 end", 0),
    ] {
        assert_eq!(count(rest, "wide x y == 0"), open, "{rest}");
    }
    let (lines, _) = answers(&query(&wide(40, "0"), "wide x y == 0"), &Options::default());
    assert_eq!(lines[0].matches("!=").count(), 40);
}

#[test]
fn a_long_walk_without_a_fork_is_sampled_once() {
    let function =
        |name| program(&format!("def {name} x = length [1..20000]")).function(name).unwrap();
    // A sample counts for 80,000, and the walk is shown at a dozen depths.
    let options = within(Bounds::default().with_work(200_000).with_steps(10_000_000));
    let report = diff(&[function("f")], &function("g"), &options).unwrap();
    assert!(matches!(report.verdict, Verdict::Proved), "{report:?}");
}

#[test]
fn scouting_comes_sooner_to_a_small_input_behind_many_tests() {
    let text = "def fits x = x > 0 && x < 100 && x != 7 && x != 9
        def all xs = case xs of | x :: rest -> fits x && all rest | _ -> true end
        def prop_it xs ys = if all xs && all ys then length xs != 3 || length ys != 3 else true";
    let property = program(text).function("prop_it").unwrap();
    let steps = |strategy: Arc<dyn Strategy>| {
        let report = check(&property, &Options::default().with_strategy(strategy)).unwrap();
        assert!(matches!(report.verdict, Verdict::Found(_)));
        report.summary.steps
    };
    let (scouting, time_split) = (steps(Arc::new(Scouting::new(0))), steps(Arc::new(TimeSplit)));
    assert!(scouting < time_split, "{scouting} {time_split}");
}

/// A search at each fork would take many minutes.
#[test]
fn a_long_path_of_equalities_is_explained() {
    let text = "def member x xs = case xs of | [] -> false | y :: ys -> x == y || member x ys end
        def sum xs = if xs == [] then 0 else case xs of | y :: ys -> y + sum ys end
        def both x xs = if member x xs then 0 else sum xs + x";
    let call = program(text).expression("both 0 [1..1000]").unwrap();
    let trace = explain(&call, &[], &Options::default()).unwrap().trace;
    assert_eq!(trace.forks.len(), 4 * 1000 + 2);
}

#[test]
fn a_disequality_slows_only_the_tests_of_what_it_ties() {
    let searches = |entry: &Entry, args: Vec<Term>| {
        let trace = entry.trace(Route::of(args, Vec::new()), &Bounds::default()).unwrap();
        assert!(trace.forks.len() > 200, "{}", trace.forks.len());
        searches(&trace)
    };
    let list = |cons: &str, nil: &str, element: fn(u32) -> Term| {
        (0..200).fold(Term::data(nil, []), |rest, n| Term::data(cons, [element(n), rest]))
    };
    let unequal = program("def f xs ys = if xs == ys then 0 else length xs").function("f").unwrap();
    assert!(searches(&unequal, vec![list("::", "[]", Term::int), Term::data("[]", [])]) <= 2);

    let text = "(def changes ((last Bool) (xs List))
        (match xs ((Cons ?x ?rest) (do (if (= x last) 0 1) (call changes x rest))) (_ 0)))";
    let changes = typed::program(text).unwrap().function("changes").unwrap();
    let booleans = list("Cons", "Nil", |n| Term::boolean(n % 3 == 0));
    assert_eq!(searches(&changes, vec![Term::boolean(true), booleans]), 0);
}

/// Each path of `entry` must have the same forks when its example is followed.
fn follows_each_example(entry: &Entry) {
    let (bounds, mut route) = (Bounds::default().with_budget(4), Some(Route::first()));
    let forks = |trace: &Trace| Vec::from_iter(trace.forks.iter().map(|it| (it.at, it.first)));
    while let Some(next) = route {
        let trace = entry.trace(next, &bounds).unwrap();
        let args: Vec<Term> = trace.example.clone().unwrap().args;
        let followed = entry.trace(Route::of(args.clone(), Vec::new()), &bounds).unwrap();
        assert_eq!(forks(&followed), forks(&trace), "{} on {args:?}", entry.title());
        route = trace.next_route();
    }
}

#[test]
fn following_known_values_finds_the_forks_that_a_search_does() {
    let untyped = [
        "x == y",
        "y == z",
        "x == z",
        "x == 1",
        "y == 1",
        "z == 2",
        "x == a",
        "x == [y]",
        "x == []",
        "x == (y, z)",
        "y == [z]",
        "(x, y) == (1, z)",
        "x < y",
        "z > 0",
        "z < 3",
        "x == z + 1",
        "y + 1 == z + z",
        "(case x of | [] -> true | _ -> false end)",
        "(case x of | w :: _ -> w == z | _ -> false end)",
    ];
    let typed = [
        "(== x y)",
        "(== x 1)",
        "(== y 255)",
        "(== x z)",
        "(>= y 255)",
        "(< x 2)",
        "(== z (add Int x 1))",
        "(== y (add Int z 1))",
        "(= p q)",
        "(= p true)",
        "q",
        "(= q r)",
        "(= r p)",
        "(= c d)",
        "(= d Blue)",
        "(= (Pair p c) (Pair q d))",
        "(= (Pair p x) (Pair false 1))",
        "(= l (Cons p Nil))",
        "(match l ((Cons ?h _) (= h q)) (_ false))",
        "(= c Red)",
        "(= c Green)",
        "(match c (Blue true) (_ false))",
        "(= (Pair p x) (Pair true 1))",
    ];
    let params = "(x Int) (y U8) (z Int) (p Bool) (q Bool) (r Bool) (c Color) (d Color) (l List)";
    let mut rng = fastrand::Rng::with_seed(0);
    for _ in 0..40 {
        let tests =
            [(); 5].map(|()| format!("if {} then 0 else 1", untyped[rng.usize(..untyped.len())]));
        let text = format!("def f x y z = [{}]", tests.join(", "));
        follows_each_example(&program(&text).function("f").unwrap());

        let tests = [(); 5].map(|()| typed[rng.usize(..typed.len())]);
        let body =
            tests.iter().fold("0".to_owned(), |rest, it| format!("(do (if {it} 0 1) {rest})"));
        let text = format!("(def f ({params}) {body})");
        follows_each_example(&typed::program(&text).unwrap().function("f").unwrap());
    }
}

//! Queries that end only if their calls leave program order, and answers that must survive that.

use std::sync::Arc;

use forkwise_analyses::{Options, Summary, count_answers};
use forkwise_core::{Bounds, Stop};
use forkwise_strategies::{BreadthFirst, Deepening, DepthFirst, Strategy, TimeSplit};

use crate::{answers, query, typed, within};

const RELATIONS: &str = "
def reverse xs = case xs of | [] -> [] | x :: rest -> append (reverse rest) [x] end
def member x xs = case xs of | [] -> false | y :: rest -> x == y || member x rest end
def map f xs = case xs of | [] -> [] | x :: rest -> f x :: map f rest end
def insert x xs = (x :: xs) ? case xs of | y :: rest -> y :: insert x rest end
def permutation xs = case xs of | [] -> [] | x :: rest -> insert x (permutation rest) end
def nat n = if n == 0 then Z else S (nat (n - 1))
def plus m n = case m of | Z -> n | S k -> S (plus k n) end
def times m n = case m of | Z -> Z | S k -> plus n (times k n) end
def even n = case n of | Z -> true | S Z -> false | S (S k) -> even k end
def le m n = case (m, n) of | (Z, _) -> true | (_, Z) -> false | (S i, S j) -> le i j end
def place x xs = case xs of | [] -> [x] | y :: r -> if le x y then x :: xs else y :: place x r end
def sort xs = case xs of | [] -> [] | x :: rest -> place x (sort rest) end
def inorder t = case t of | Nil -> [] | Node l x r -> append (inorder l) (x :: inorder r) end
def stream x = x ? stream x
def pick x = case x of | a -> (\\y -> Box y) | b -> (\\y -> y) end
def maybe x = case x of | a -> (\\y -> y) | b -> c end";

/// Options that stop a search which does not end.
fn patient() -> Options {
    within(Bounds::default().with_work(3_000_000))
}

fn count(text: &str, options: &Options) -> Summary {
    count_answers(&query(RELATIONS, text), options).unwrap()
}

/// Each of the `expected` answers is replayed, so its choices were put back in program order.
#[track_caller]
fn ends_with(text: &str, expected: usize) {
    let (found, summary) = answers(&query(RELATIONS, text), &patient());
    assert_eq!((found.len(), summary.stopped_by), (expected, None), "{text}");
}

#[test]
fn a_known_result_bounds_the_calls_that_feed_it() {
    ends_with("reverse q == [1..40]", 1);
    ends_with("permutation p == [1..4]", 24);
    ends_with("map (\\x -> S x) (reverse q) == map nat [1..8]", 1);
    ends_with("times (S m) (S n) == nat 12", 6);
    ends_with("sort xs == map nat [0..3]", 24);
    ends_with("inorder t == [1..4]", 14);
}

#[test]
fn the_order_of_conjuncts_does_not_matter() {
    for (parts, expected) in [
        (["append xs ys == front", "append front zs == [1..5]"], 21),
        (["append xs ys == front", "append front zs == [x, y]"], 6),
        (["even n", "plus n m == nat 5"], 3),
        (["(even n || even (S n))", "le n (nat 3)"], 4),
        (["(if x != y then x else c) == z", "member z [a, b]"], 2),
        (["reverse xs == xs", "map (\\x -> a) xs == [a, a, a]"], 1),
    ] {
        ends_with(&format!("{} && {}", parts[0], parts[1]), expected);
        ends_with(&format!("{} && {}", parts[1], parts[0]), expected);
    }
}

#[test]
fn an_endless_call_hides_no_failure() {
    for endless in ["spin a == y", "spin x == y", "stream a == y"] {
        for failing in ["member c [a, b]", "member (Box z) [a, b]"] {
            ends_with(&format!("{endless} && {failing}"), 0);
            ends_with(&format!("{failing} && {endless}"), 0);
        }
    }
    ends_with("stream a == y && member z [a, b] && member z [c, Z]", 0);
    ends_with("member z [a, b] && member z [c, Z] && spin a", 0);
}

#[test]
fn a_long_call_is_made_once_and_before_any_fork() {
    let summary = count("member x [a, b, c] && length [1..20000] == n", &patient());
    assert_eq!(summary.results, 3);
    assert!(summary.steps < 50_000, "{summary:?}");
    let summary = count("length xs == n && xs == reverse [1..150]", &patient());
    assert_eq!((summary.results, summary.stopped_by), (1, None));
}

#[test]
fn arithmetic_waits_for_the_integers_of_earlier_calls() {
    let digits = "member x [1..9] && member y [1..9] && member z [1..9]";
    let summary = count(&format!("{digits} && x * x + y * y == z * z"), &patient());
    assert_eq!((summary.results, summary.stopped_by, summary.solver_calls), (2, None, 0));
}

#[test]
fn a_function_that_is_still_to_come_is_waited_for() {
    assert_eq!(answers(&query(RELATIONS, "pick x c == y"), &patient()).0, ["a; Box c", "b; c"]);
    // Comparing a function is stuck, however late it arrives.
    for text in ["maybe x == y", "maybe x != a", "Box (maybe x) != y && y == a"] {
        let (found, summary) = answers(&query(RELATIONS, text), &patient());
        assert!(found.len() == 1 && found[0].starts_with('b'), "{text}: {found:?}");
        assert!(summary.is_complete());
    }
}

#[test]
fn every_strategy_sees_the_same_tree() {
    let strategies: [Arc<dyn Strategy>; 4] =
        [Arc::new(TimeSplit), Arc::new(BreadthFirst), Arc::new(Deepening), Arc::new(DepthFirst)];
    for strategy in strategies {
        let options = Options::default().with_strategy(strategy);
        for (text, expected) in [
            ("member x [1..200] && member y [a, b]", 400),
            ("permutation p == [1..4] && length [1..5000] == n", 24),
        ] {
            let summary = count(text, &options);
            assert_eq!((summary.results, summary.stopped_by), (expected, None), "{text}");
        }
    }
}

#[test]
fn calls_in_a_program_with_cells_keep_their_order() {
    let text = "(def never ((x Any)) (do (get (global it)) (call never x)))";
    let program = typed::program(&format!("{text} (def no ((x Any)) false)")).unwrap();
    let query = program.query("((y Any)) (if (call never y) (call no y) false)").unwrap();
    let options = within(Bounds::default().with_work(20_000));
    assert_eq!(answers(&query, &options).1.stopped_by, Some(Stop::Work));
}

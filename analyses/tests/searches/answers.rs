//! Answers say exactly which values they stand for.

use forkwise_analyses::{Options, Verdict, check, count_paths};
use forkwise_core::{Bounds, Entry, Outcome, Route, Stop};

use crate::{answers, query, typed};

fn typed(query: &str) -> Entry {
    typed::program("").unwrap().query(query).unwrap()
}

#[track_caller]
fn gives(query: Entry, expected: &[&str]) {
    let (found, summary) = answers(&query, &Options::default());
    assert_eq!(found, expected);
    assert!(summary.is_complete());
}

#[test]
fn a_value_never_holds_itself() {
    for text in ["x == [x]", "x == [y] && y == (a, x)", "append [x] [] == x", "(x, y) == (y, [x])"]
    {
        gives(query("", text), &[]);
    }
    gives(query("", "x != [x]"), &["_0"]);
}

#[test]
fn a_disequality_follows_its_unknowns() {
    gives(query("", "x != y && x == z && z == y"), &[]);
    gives(query("", "(x, y) != (a, b) && x == a"), &["a; _0 where _0 != b"]);
    gives(query("", "(x, y) != (a, b) && y == c"), &["_0; c"]);
}

#[test]
fn finite_sorts_run_out_of_values() {
    let differ = "(if (= x y) false (if (= y z) false (not (= x z))))";
    gives(typed(&format!("((x Bool) (y Bool) (z Bool)) {differ}")), &[]);
    gives(typed(&format!("((x Warm) (y Warm) (z Warm)) {differ}")), &[]);
    let expected = "_0; _1; _2 where _0 != _1, _0 != _2, _1 != _2";
    gives(typed(&format!("((x Warm) (y Warm) (z Cool)) {differ}")), &[expected]);
}

#[test]
fn a_sort_that_comes_from_a_hidden_unknown_is_shown() {
    gives(typed("((x Color)) (= x (unknown Cool))"), &["_0 where _0 is of type Cool"]);
    gives(typed("((x Color)) (= x (unknown Color))"), &["_0"]);
    gives(typed("((x Any) (y Bool)) (= x (Some y))"), &["Some(_0); _0"]);
}

#[test]
fn a_hidden_unknown_is_shown_unless_it_has_values_to_spare() {
    let both_differ = |sort| {
        let body = format!("(let z (unknown {sort}) (if (= x z) false (not (= y z))))");
        typed(&format!("((x {sort}) (y {sort})) {body}"))
    };
    gives(both_differ("Nat"), &["_0; _1"]);
    gives(both_differ("Bool"), &["_0; _1 where _2 is of type Boolean, _0 != _2, _1 != _2"]);
}

#[test]
fn a_hidden_integer_keeps_all_its_values() {
    gives(query("", "exists z. z > 0 && x != z"), &["_0 where _0 != _1, _1 > 0"]);
    gives(query("", "exists z. z + 1 == 3 && x != z"), &["_0 where _0 != 2"]);
    gives(query("", "exists z w. z > 0 && w != z && x + 1 == 3"), &["2"]);
}

#[test]
fn a_parameter_of_an_empty_sort_gives_no_path_and_no_proof() {
    for sort in ["Void", "Loop"] {
        let program = typed::program(&format!("(def f ((x {sort})) true)")).unwrap();
        let function = program.function("f").unwrap();
        assert_eq!(count_paths(&function, &Options::default()).unwrap().results, 0);
        let verdict = check(&function, &Options::default()).unwrap().verdict;
        assert!(matches!(verdict, Verdict::Undecided));
    }
}

#[test]
fn an_unknown_function_is_never_its_own_argument() {
    let query = typed("((g Any->Bool)) (call g (Box g))");
    let (found, summary) = answers(&query, &Options::default());
    assert_eq!((found.len(), summary.stopped_by), (0, Some(Stop::Unsupported)));
    let trace = query.trace(Route::first(), &Bounds::default()).unwrap();
    assert!(matches!(trace.outcome, Outcome::Unsupported(_)));
}

#[test]
fn a_call_keeps_what_is_known_of_an_unknown_function() {
    let calls = "(do (call g true) (do (call h true) (= g h)))";
    gives(typed(&format!("((g Bool->Bool) (h Bool->Bool)) (if (= g h) false {calls})")), &[]);
}

#[test]
fn choices_are_replayed_in_program_order_when_the_known_side_runs_first() {
    let sides = "def left x = (x, a) ? fail\ndef right x = fail ? (x, a)";
    gives(query(sides, "left y == right b"), &["b"]);
}

#[test]
fn calls_with_state_stay_in_program_order() {
    let flip = "(def flip ((x Any)) (Box x (set (global it) (not (get (global it))))))";
    let first = "(def first ((x Any)) (Box x (get (global it))))";
    let program = typed::program(&format!("{flip} {first}")).unwrap();
    gives(program.query("((y Any)) (= (call flip y) (call first 1))").unwrap(), &["1"]);
}

#[test]
fn endless_sorts_with_no_value_in_common_end_the_search_undecided() {
    let (found, summary) = answers(&typed("((x Even) (y Odd)) (= x y)"), &Options::default());
    assert_eq!((found.len(), summary.stopped_by), (0, Some(Stop::Solver)));
}

//! The occurs check does not look through a ground value again and again.

use forkwise_analyses::{Options, count_answers};
use forkwise_core::Bounds;

use crate::{answers, query, within};

const DEFINITIONS: &str = "
def scattered n seed = if n == 0 then [] else seed :: scattered (n - 1) ((seed * 75 + 74) % 65537)
def partition pivot xs = case xs of
  | [] -> ([], [])
  | x :: rest ->
    let (low, high) = partition pivot rest in if x < pivot then (x :: low, high) else (low, x :: high)
  end
def sort xs tail = case xs of
  | [] -> tail
  | x :: rest -> let (low, high) = partition x rest in sort low (x :: sort high tail)
  end
def foldr f z xs = case xs of | [] -> z | x :: rest -> f x (foldr f z rest) end
def climb n = climb (n + 1) && n < 0
def within n test = if n == 0 then test n else within (n - 1) test && true";

/// The search for the `answers` to `text` does little work besides its steps.
#[track_caller]
fn assert_frugal(text: &str, answers: u64) {
    let count = |bounds| count_answers(&query(DEFINITIONS, text), &within(bounds)).unwrap();
    let steps = count(Bounds::default().with_work(5_000_000)).steps;
    let summary = count(Bounds::default().with_work(2 * steps));
    assert_eq!((summary.results, summary.stopped_by), (answers, None), "{text}");
}

#[test]
fn a_call_that_has_waited_for_a_long_one_gets_ground_arguments() {
    assert_frugal("sort (scattered 9000 1) [] == xs", 1);
}

#[test]
fn a_call_is_plain_if_only_its_constructor_is_wanted() {
    assert_frugal("partition 30000 (scattered 9000 1) == (low, high)", 1);
    assert_frugal("sort (scattered 9000 1) [] == 1 :: 1 :: rest", 0);
}

#[test]
fn a_long_list_that_a_search_has_built_is_marked_before_it_is_split() {
    assert_frugal("append (append xs ys) zs == [1..500]", 501 * 502 / 2);
}

#[test]
fn a_deep_recursion_does_not_build_on_a_call_that_has_given_way() {
    let copy = "foldr (\\x rest -> if x < 0 then y else x :: rest) [] [1..30000]";
    assert_frugal(&format!("{copy} == xs"), 1);
    assert_frugal(&format!("append xs [30000] == zs && {copy} == zs"), 1);
}

#[test]
fn the_callers_at_each_end_of_an_endless_recursion_still_go_on() {
    for text in [
        "climb (0 ? 1)",
        "within 5000 (\\n -> spin y) && false",
        "within 5000 (\\n -> spin y && false)",
    ] {
        let within = within(Bounds::default().with_work(100_000));
        let summary = count_answers(&query(DEFINITIONS, text), &within).unwrap();
        assert_eq!((summary.results, summary.stopped_by), (0, None), "{text}");
    }
}

#[test]
fn the_choices_of_a_deep_recursion_are_replayed_in_their_order() {
    let pick = "(if x % 3 == 0 then x else fail) ? (if x % 3 == 0 then fail else -x)";
    let text = format!("foldr (\\x rest -> ({pick}) :: rest) [y] [1..5000] == first :: _rest");
    let (answers, summary) = answers(&query(DEFINITIONS, &text), &Options::default());
    assert_eq!((answers.len(), summary.stopped_by), (1, None));
    assert!(answers[0].starts_with("_0; -1; [-2, 3, -4, "), "{}", answers[0]);
}

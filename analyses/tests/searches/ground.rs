//! The occurs check does not look through a ground value again and again.

use forkwise_analyses::count_answers;
use forkwise_core::Bounds;

use crate::{query, within};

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
  end";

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

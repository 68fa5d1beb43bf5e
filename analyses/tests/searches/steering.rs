//! Arms that `solve` does not take, and those that it takes less often.

use forkwise_analyses::{Options, Summary, count_answers};
use forkwise_core::Bounds;

use crate::{query, within};

const DEFINITIONS: &str = "atoms quote twice
def leaves t = case t of | Leaf x -> [x] | Node l r -> append (leaves l) (leaves r) end
def tree t = case t of | Tip -> true | Three l m r -> tree l && tree m && tree r end
def chain t = case t of | Tip -> true | One next -> chain next end
def idle n = case n of | Z -> false | S k -> idle k end
def eval term = case term of | Value v -> v | [twice, x, _] -> x | [f, x] -> Pair (eval f) x end
def kind x = case x of | a -> Left x | b -> Right x | c -> Right x end";

fn count(text: &str, options: Options) -> Summary {
    count_answers(&query(DEFINITIONS, text), &options).unwrap()
}

/// The steps to so many `answers`.
#[track_caller]
fn steps_to(answers: u64, text: &str) -> u64 {
    let summary = count(text, within(Bounds::default().with_work(2_000_000)).with_take(answers));
    assert_eq!(summary.results, answers, "{text}");
    summary.steps
}

#[test]
fn an_arm_that_starts_with_the_wrong_constructor_is_no_fork() {
    let summary = count("kind x == Left y", Options::default());
    assert_eq!((summary.results, summary.steps, summary.stopped_by), (1, 1, None));
    let summary = count("kind x == Right y", Options::default());
    assert_eq!((summary.results, summary.steps, summary.stopped_by), (2, 2, None));
}

#[test]
fn a_row_that_is_stuck_on_a_keyword_is_not_given_one() {
    let summary = count("eval (twice :: rest) == v", Options::default());
    assert_eq!((summary.results, summary.steps, summary.stopped_by), (1, 1, None));
    let summary = count("eval [Value a, x] == v", Options::default());
    assert_eq!((summary.results, summary.stopped_by), (1, None));
}

#[test]
fn threads_that_pile_up_calls_get_little() {
    // Each split with an empty side asks for a tree without leaves, and that never ends.
    assert!(steps_to(42, "leaves t == [1..6]") < 200_000);
}

#[test]
fn an_answer_with_many_calls_comes_beside_an_endless_arm_with_none() {
    let many = "(chain p && chain q && chain r && chain s && tree t && t != Tip)";
    assert!(steps_to(20, &format!("idle n ? {many}")) < 50_000);
    assert!(steps_to(20, &format!("{many} ? idle n")) < 50_000);
}

#[test]
fn a_long_thread_that_ends_often_is_charged_only_for_what_it_does() {
    let options = within(Bounds::default().with_work(40_000));
    let summary = count("append xs ys == [1..5000]", options);
    assert_eq!((summary.results, summary.stopped_by), (5001, None));
}

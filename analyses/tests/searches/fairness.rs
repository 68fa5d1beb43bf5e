//! The order of a search hides no answer, repeats, and wastes little work.

use std::sync::Arc;

use forkwise_analyses::{Options, count_answers};
use forkwise_core::{Bounds, Stop, Watch};
use forkwise_strategies::{BreadthFirst, Deepening, DepthFirst, Random, Strategy, TimeSplit};

use crate::{answers, query, within};

const ENDLESS: &str = "
def grow x = grow (S x)
def leftward x = leftward x ? fail
def rightward x = fail ? rightward x
def bushy x = bushy x ? bushy x
def walk x = exists y. case y of | L -> walk x | R -> walk x end
def stream x = stream x ? x
def later n x = if n == 0 then x else later (n - 1) x";

fn fair() -> [Arc<dyn Strategy>; 3] {
    [Arc::new(TimeSplit), Arc::new(BreadthFirst), Arc::new(Deepening)]
}

/// Options that interrupt a search which has gone on for too many steps.
fn impatient(strategy: Arc<dyn Strategy>) -> Options {
    let watch = Watch::default();
    within(Bounds::default().with_watch(watch.clone())).with_strategy(strategy).with_progress(
        move |summary| {
            if summary.steps > 200_000 {
                watch.interrupt();
            }
        },
    )
}

#[test]
fn an_endless_arm_hides_no_answer() {
    for (number, strategy) in fair().into_iter().enumerate() {
        for endless in ["spin a", "grow a", "leftward a", "rightward a", "bushy a", "walk a"] {
            for form in ["# ? later 5 b", "later 5 b ? #", "(# ? later 5 b) ? #"] {
                let text = format!("({}) == y", form.replace('#', endless));
                let options = impatient(strategy.clone()).with_take(1);
                assert_eq!(answers(&query(ENDLESS, &text), &options).0, ["b"], "{number}: {text}");
            }
        }
    }
}

#[test]
fn endless_answers_hide_no_other() {
    for strategy in fair() {
        let both = query(ENDLESS, "(stream a ? later 20 b ? stream c) == y");
        let (found, _) = answers(&both, &impatient(strategy).with_take(100));
        assert!(["a", "b", "c"].iter().all(|it| found.contains(&it.to_string())), "{found:?}");
    }
}

#[test]
fn depth_first_is_not_fair_and_does_not_claim_to_be_complete() {
    let options = impatient(Arc::new(DepthFirst));
    let (found, summary) = answers(&query("", "(spin a ? b) == y"), &options);
    assert_eq!((found.len(), summary.stopped_by), (0, Some(Stop::Interrupt)));
}

#[test]
fn a_seed_fixes_the_random_order() {
    let query = query("", "(a ? b ? c, a ? b ? c, a ? b ? c) == y");
    let order =
        |seed| answers(&query, &Options::default().with_strategy(Arc::new(Random::new(seed)))).0;
    assert_eq!(order(1).len(), 27);
    assert_eq!(order(1), order(1));
    assert_ne!(order(1), order(2));
}

#[test]
fn splitting_a_list_takes_linear_work() {
    let deep_first = "def join xs ys = case xs of | x :: rest -> x :: join rest ys | [] -> ys end";
    for strategy in fair().into_iter().chain([Arc::new(DepthFirst) as _]) {
        for function in ["append", "join"] {
            let [short, long] = [500, 5000].map(|length| {
                let query = query(deep_first, &format!("{function} xs ys == [1..{length}]"));
                let options = Options::default().with_strategy(strategy.clone());
                let summary = count_answers(&query, &options).unwrap();
                assert_eq!((summary.results, summary.stopped_by), (length + 1, None));
                summary.steps
            });
            assert!(long < 20 * short, "{function}: {short} steps, then {long}");
        }
    }
}

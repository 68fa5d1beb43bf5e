//! Searches that outgrow their memory, one core or one process.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use forkwise_analyses::internal::Tuning;
use forkwise_analyses::{Options, Verdict, check, count_answers, minimize, score, tests};
use forkwise_core::internal::machine::{Keep, Machine, Task};
use forkwise_core::{Bounds, Stop, Watch};
use forkwise_strategies::internal::{Visitor, Workers, explore};
use forkwise_strategies::{
    BreadthFirst, Deepening, DepthFirst, Nearest, Random, Scouting, Strategy, TimeSplit,
};

use crate::{answers, program, query, within};

const TREES: &str = "
def size t = case t of | [] -> 0 | [l, r] -> size l + size r + 1 end
def bits n = if n == 0 then [] else (a ? b) :: bits (n - 1)
def wait n = if n == 0 then true else wait (n - 1)
def bushy x = bushy x ? bushy x";

fn strategies() -> [Arc<dyn Strategy>; 7] {
    [
        Arc::new(TimeSplit),
        Arc::new(BreadthFirst),
        Arc::new(DepthFirst),
        Arc::new(Deepening),
        Arc::new(Nearest),
        Arc::new(Random::new(1)),
        Arc::new(Scouting::new(1)),
    ]
}

fn memory(kibibytes: usize) -> Bounds {
    Bounds::default().with_watch(Watch::default().with_memory(kibibytes << 10))
}

fn workers(jobs: usize) -> Workers {
    Workers::default().with_turn(64).with_jobs(jobs)
}

/// The distinct paths, how many came in all, and the most that the waiting threads held.
#[derive(Default)]
struct Census(HashSet<String>, usize, usize);

impl Visitor for Census {
    fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Stop> {
        if machine.endings().all(|it| it.value().is_some()) {
            self.0.insert(format!("{:?}", machine.path()?.shape()));
            self.1 += 1;
        }
        Ok(false)
    }

    fn progress(&mut self, machine: &Machine<'_>) {
        self.2 = self.2.max(machine.frontier_bytes());
    }
}

#[test]
fn a_full_frontier_still_finds_each_path_once() {
    let size = program(TREES).function("size").unwrap();
    for (number, strategy) in strategies().into_iter().enumerate() {
        let task = Task::new(&[(&size, Keep::Results)], &memory(32).with_budget(14)).unwrap();
        let mut census = Census::default();
        let stopped_by = explore(&mut Machine::new(&task), &*strategy, &mut census);
        // The trees of up to seven nodes.
        assert_eq!(
            (census.0.len(), census.1, stopped_by),
            (626, 626, Some(Stop::Budget)),
            "{number}"
        );
    }
}

#[test]
fn a_longer_search_takes_no_more_memory() {
    let bushy = query(TREES, "bushy a");
    let [short, long] = [30_000, 300_000].map(|work| {
        let task = Task::new(&[(&bushy, Keep::True)], &memory(256).with_work(work)).unwrap();
        let mut census = Census::default();
        assert_eq!(explore(&mut Machine::new(&task), &TimeSplit, &mut census), Some(Stop::Work));
        census.2
    });
    assert!(long < short + short / 4, "{short} bytes, then {long}");
}

#[test]
fn a_full_frontier_is_still_fair() {
    let text =
        "(bushy a ? spin a ? (bits 9 == xs && wait 20 && xs == [b, b, b, b, b, b, b, b, b]))";
    for strategy in [Arc::new(TimeSplit) as Arc<dyn Strategy>, Arc::new(BreadthFirst)] {
        let options = within(memory(32).with_work(3_000_000)).with_strategy(strategy).with_take(1);
        assert_eq!(count_answers(&query(TREES, text), &options).unwrap().results, 1);
    }
}

#[test]
fn divided_counts_are_exact_in_little_memory() {
    let trees = query(TREES, "size t == n");
    for strategy in strategies() {
        let options = within(memory(256).with_budget(17)).with_strategy(strategy);
        let summary = count_answers(&trees, &options.with_workers(workers(2))).unwrap();
        assert_eq!((summary.results, summary.stopped_by), (2056, Some(Stop::Budget)));
    }
}

/// Calls `test` while other threads keep every core busy.
fn under_load(test: impl FnOnce()) {
    struct Done<'a>(&'a AtomicBool);
    impl Drop for Done<'_> {
        fn drop(&mut self) {
            self.0.store(true, Ordering::Relaxed);
        }
    }
    let done = AtomicBool::new(false);
    thread::scope(|scope| {
        let _done = Done(&done);
        for _ in 0..2 {
            scope.spawn(|| {
                while !done.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        test();
    });
}

#[test]
fn results_and_their_order_do_not_depend_on_the_workers() {
    let trees = query(TREES, "size t == n");
    let limits = [
        within(Bounds::default().with_budget(13)),
        within(Bounds::default()).with_take(150),
        within(Bounds::default().with_work(30_000)),
        within(memory(64)).with_take(150),
    ];
    under_load(|| {
        for options in limits {
            let run = |jobs| {
                format!("{:?}", answers(&trees, &options.clone().with_workers(workers(jobs))))
            };
            let alone = run(1);
            for jobs in [2, 3, 2, 7] {
                assert_eq!(run(jobs), alone, "{jobs} workers");
            }
        }
    });
}

#[test]
fn a_divided_search_stays_fair_and_can_be_a_proof() {
    let options = Options::default().with_workers(workers(2));
    let late = query(TREES, "(bushy a ? spin a ? wait 5000) == y");
    assert_eq!(answers(&late, &options.clone().with_take(1)).0, ["true"]);

    let program = program(&format!("{TREES}\ndef prop_bits x = length (bits 9) == 9"));
    let report = check(&program.function("prop_bits").unwrap(), &options).unwrap();
    assert!(matches!(report.verdict, Verdict::Proved));
    assert_eq!(report.summary.paths, 512);
}

#[test]
fn shards_of_a_large_search_are_even_and_prove_nothing() {
    let trees = query(TREES, "size t == n");
    let counts = [0, 1].map(|index| {
        let options = within(Bounds::default().with_budget(21)).with_shard(index, 2);
        count_answers(&trees, &options.with_strategy(Arc::new(DepthFirst))).unwrap().results
    });
    assert_eq!(counts[0] + counts[1], 23_714);
    assert!(counts.iter().all(|count| *count > 10_000), "{counts:?}");

    let function = program("def prop_same x = x == x").function("prop_same").unwrap();
    for index in [0, 1] {
        let report = check(&function, &Options::default().with_shard(index, 2)).unwrap();
        assert!(matches!(report.verdict, Verdict::Undecided));
        assert_eq!(report.summary.stopped_by, Some(Stop::Shard));
    }
}

#[test]
fn suites_and_scores_do_not_depend_on_the_workers() {
    let text = "def count xs = case xs of
        | [] -> 0
        | x :: rest -> if x < 3 then count rest else 1 + count rest
        end";
    let functions = [program(text).function("count").unwrap()];
    let run = |jobs| {
        let workers = Workers::default().with_turn(1).with_jobs(jobs);
        let budgeted = within(Bounds::default().with_budget(4)).with_workers(workers);
        let budgeted = budgeted.with_strategy(Arc::new(BreadthFirst));
        let suite = tests(&functions[0], &[], 1, &budgeted).unwrap().tests;
        assert_eq!(suite.len(), 31);
        let options = within(Bounds::default().with_work(5_000).with_steps(1_000)).with_jobs(jobs);
        let few = minimize(&functions, &[], &suite, &options).unwrap().tests;
        // Two tests leave survivors, which are then searched for.
        let scores = [&suite[..], &suite[..2]].map(|it| score(&functions, |_| true, it, &options));
        format!("{suite:?} {few:?} {scores:?}")
    };
    let alone = run(1);
    assert!(alone.contains("Missed") && alone.contains("Killed"));
    assert_eq!(run(3), alone);
}

#[test]
fn rounds_and_walks_have_each_path_once_between_them() {
    let bits = query(TREES, "bits 15 == xs");
    for workers in [Workers::default(), workers(2)] {
        let options = Options::default().with_strategy(Arc::new(Scouting::new(1)));
        let summary = count_answers(&bits, &options.with_workers(workers)).unwrap();
        assert_eq!((summary.results, summary.stopped_by), (1 << 15, None));
    }
}

/// One side of each fork ends at once. A search that copied the list to divide at each would take hours.
#[test]
fn a_large_heap_is_not_copied_at_every_fork() {
    let query = crate::query("", "append xs ys == [1..500000]");
    let summary = count_answers(&query, &Options::default()).unwrap();
    assert_eq!((summary.results, summary.stopped_by), (500_001, None));
}

//! Memory, depth, sharing and the other limits.

use forkwise_analyses::{Options, Verdict, check, count_answers, count_paths, diff, paths};
use forkwise_core::{Bounds, Oracle, Outcome, Route, Stop, Term, Watch};

use crate::{answers, program, query, typed, within};

const LOOPS: &str = "
def down n = if n == 0 then true else let junk = [n, n, n, n] in down (n - 1)
def ping n = case n of | 0 -> true | _ -> (\\m -> ping m) (n - 1) end
def hoard xs = hoard (a :: xs)
def sink n = 1 + sink n
def nest n x = if n == 0 then x else nest (n - 1) (S x)
def double n x = if n == 0 then x else double (n - 1) (x, x)";

fn memory(mebibytes: usize) -> Bounds {
    Bounds::default().with_watch(Watch::default().with_memory(mebibytes << 20))
}

/// What `Concrete` and `Symbolic` give.
fn direct(expression: &str, bounds: &Bounds) -> [Outcome; 2] {
    let entry = query(LOOPS, expression);
    let symbolic = entry.trace(Route::first(), bounds).unwrap().outcome;
    [entry.run(&[], Oracle::default(), bounds).outcome, symbolic]
}

fn truth() -> Outcome {
    Outcome::Returns(Term::boolean(true))
}

#[test]
fn a_tail_recursive_loop_takes_constant_memory() {
    for function in ["down", "ping"] {
        assert_eq!(direct(&format!("{function} 20000"), &memory(1)), [truth(), truth()]);
        let (long, options) = (query(LOOPS, &format!("{function} 100000")), within(memory(1)));
        for summary in [count_answers(&long, &options), count_paths(&long, &options)] {
            assert_eq!(summary.map(|it| (it.results, it.stopped_by)).unwrap(), (1, None));
        }
    }
}

#[test]
fn a_loop_that_writes_an_old_cell_takes_constant_memory() {
    let body = "(while (< (get n) 100000) (set n (add Int (get n) 1)))";
    let text = format!("((x Bool)) (let n (cell 0) (if x (do {body} true) true))");
    let query = typed::program("").unwrap().query(&text).unwrap();
    let summary = count_paths(&query, &within(memory(1))).unwrap();
    assert_eq!((summary.results, summary.stopped_by), (2, None));
}

#[test]
fn a_run_that_grows_stops_at_the_memory_limit() {
    for expression in ["hoard []", "sink 0 == 0"] {
        let full = Outcome::Exhausted(Stop::Memory);
        assert_eq!(direct(expression, &memory(4)), [full.clone(), full]);
        let summary = count_answers(&query(LOOPS, expression), &within(memory(4))).unwrap();
        assert_eq!(summary.stopped_by, Some(Stop::Memory));
    }
}

#[test]
fn a_thread_that_runs_out_of_memory_leaves_the_others() {
    let (found, summary) = answers(&query(LOOPS, "(hoard [] ? b) == y"), &within(memory(4)));
    assert_eq!((found, summary.stopped_by), (vec!["b".into()], Some(Stop::Memory)));
}

#[test]
fn the_limit_on_steps_is_exact_on_every_meaning() {
    for (steps, outcome) in [(11, truth()), (10, Outcome::Exhausted(Stop::Steps))] {
        let bounds = Bounds::default().with_steps(steps);
        assert_eq!(direct("down 10", &bounds), [outcome.clone(), outcome.clone()]);
        let summary = count_paths(&query(LOOPS, "down 10"), &within(bounds)).unwrap();
        assert_eq!(summary.stopped_by, (outcome != truth()).then_some(Stop::Steps));
    }
}

#[test]
fn an_interrupt_stops_every_meaning_and_proves_nothing() {
    let bounds = Bounds::default();
    bounds.watch().interrupt();
    let stopped = Outcome::Exhausted(Stop::Interrupt);
    assert_eq!(direct("spin a", &bounds), [stopped.clone(), stopped]);
    let report = check(&program("").function("length").unwrap(), &within(bounds)).unwrap();
    assert!(matches!(report.verdict, Verdict::Undecided));
    assert_eq!(report.summary.stopped_by, Some(Stop::Interrupt));
}

#[test]
fn deep_values_overflow_no_stack() {
    let deep = "nest 20000 x == nest 20000 y && x != a && nest 20000 y == r";
    let (found, summary) = answers(&query(LOOPS, deep), &Options::default());
    assert!(summary.is_complete() && found[0].ends_with("where _0 != a"));
    assert_eq!(found[0].matches('S').count(), 20000);
    assert_eq!(answers(&query(LOOPS, "nest 20000 x == x"), &Options::default()).0, [""; 0]);
    assert_eq!(direct("nest 20000 a == nest 20000 a", &Bounds::default()), [truth(), truth()]);
    let mut found = 0;
    paths(&query(LOOPS, "nest 20000 x == y"), &Options::default(), |_| found += 1).unwrap();
    assert_eq!(found, 2);
}

#[test]
fn shared_values_are_compared_in_time_with_their_memory() {
    assert_eq!(direct("double 100 a == double 100 a", &Bounds::default()), [truth(), truth()]);
    for (text, expected) in [
        ("double 100 x == double 100 y", &["_0; _0"][..]),
        ("double 100 x != double 100 a", &["_0 where _0 != a"]),
        ("double 100 x == x", &[]),
    ] {
        let (found, summary) = answers(&query(LOOPS, text), &Options::default());
        assert_eq!(found, expected);
        assert!(summary.is_complete());
    }
}

#[test]
fn a_value_too_large_to_print_is_out_of_memory() {
    let full = Outcome::Exhausted(Stop::Memory);
    assert_eq!(direct("double 100 a", &Bounds::default()), [full.clone(), full]);
    let (found, summary) = answers(&query(LOOPS, "double 100 x == r"), &Options::default());
    assert_eq!((found.len(), summary.stopped_by), (0, Some(Stop::Memory)));
}

/// The equation has a solution, with 16 digits, which no solver finds in the time.
#[test]
fn a_solver_that_gives_up_proves_nothing() {
    let options = || {
        let watch = Watch::default().with_timeout(std::time::Duration::from_millis(300));
        within(Bounds::default().with_watch(watch))
    };
    let cubes = "x * x * x + y * y * y + z * z * z";
    let program = program(&format!("def prop_no x y z = {cubes} != 33\ndef yes x y z = true"));
    let [no, yes] = ["prop_no", "yes"].map(|name| program.function(name).unwrap());

    let (found, summary) = answers(&program.query(&format!("{cubes} == 33")).unwrap(), &options());
    assert!(found.is_empty() && !summary.is_complete());
    assert!(matches!(check(&no, &options()).unwrap().verdict, Verdict::Undecided));
    assert!(matches!(diff(&[no], &yes, &options()).unwrap().verdict, Verdict::Undecided));
}

#[test]
fn depth_bounds_nested_calls_and_not_their_number() {
    let program = program(
        "def size t = case t of | [] -> 0 | [l, r] -> size l + size r + 1 end
         def last xs = case xs of | [x] -> x | _ :: rest -> last rest end",
    );
    let count = |name, depth| {
        let options = within(Bounds::default().with_depth(depth));
        let summary = count_paths(&program.function(name).unwrap(), &options).unwrap();
        assert_eq!(summary.stopped_by, Some(Stop::Depth));
        summary.results
    };
    // The trees of each height, and then one list of each length: a tail call counts.
    assert_eq!([0, 1, 2, 3].map(|depth| count("size", depth)), [1, 2, 5, 26]);
    assert_eq!([0, 1, 2, 3].map(|depth| count("last", depth)), [1, 2, 3, 4]);

    let call = program.expression("last [1, 2, 3]").unwrap();
    let run = |depth| call.run(&[], Oracle::default(), &Bounds::default().with_depth(depth));
    assert_eq!(run(2).outcome, Outcome::Exhausted(Stop::Depth));
    assert_eq!(run(3).outcome, Outcome::Returns(Term::int(3)));
}

#[test]
fn work_ends_an_endless_search_at_the_same_point_each_time() {
    let search = |work| {
        let length = program("").function("length").unwrap();
        let summary = count_paths(&length, &within(Bounds::default().with_work(work))).unwrap();
        assert_eq!(summary.stopped_by, Some(Stop::Work));
        (summary.results, summary.steps)
    };
    assert_eq!(search(10_000), search(10_000));
    assert!(search(10_000) < search(20_000));
}

#[test]
fn work_counts_the_callers_that_each_path_returns_through() {
    let text = "def bit x = if x then 1 else 0
        def deep n bits = if n == 0 then bits 0 else 1 + deep (n - 1) bits
        def sum p q r s t u v w x y = deep 3000 (\\z ->
          bit p + bit q + bit r + bit s + bit t + bit u + bit v + bit w + bit x + bit y)";
    let options = within(Bounds::default().with_work(50_000));
    // A return is an eighth of a step, so that is the work of about 130 of the 1,024 paths.
    let counted = count_paths(&program(text).function("sum").unwrap(), &options).unwrap();
    assert_eq!(counted.stopped_by, Some(Stop::Work));
    assert!(counted.results < 160, "{counted:?}");
    // In a query each caller is set aside, and is woken.
    let (_, solved) = answers(&query(text, "sum p q r s t u v w x y < 0"), &options);
    assert_eq!(solved.stopped_by, Some(Stop::Work));
}

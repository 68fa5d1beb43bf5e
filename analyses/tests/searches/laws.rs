//! `check_laws` passes a lawful interpreter, within its bounds.

use forkwise_analyses::{Options, check_laws};
use forkwise_core::{Bounds, Outcome, Route, Stop, Term};

use crate::{program, typed, within};

#[test]
fn the_budget_falls_until_the_paths_are_few() {
    let size = "def size t = case t of | Leaf -> 1 | Node l r -> size l + size r end";
    let options = within(Bounds::default().with_budget(20)).with_take(30);
    let report = check_laws(&program(size).function("size").unwrap(), &options).unwrap();
    assert!((1..20).contains(&report.budget) && report.paths <= 30, "{report:?}");
    assert_eq!(report.stopped_by, None);
}

#[test]
fn an_unknown_function_is_no_breach() {
    let outside = typed::program("(def f ((g Nat->Bool)) (not (call g Red)))").unwrap();
    assert_eq!(check_laws(&outside.function("f").unwrap(), &Options::default()).unwrap().paths, 2);

    let program = typed::program("(def f ((g I8->I8) (x I8)) (< (call g x) (call g 1)))").unwrap();
    let report = check_laws(&program.function("f").unwrap(), &Options::default()).unwrap();
    assert_eq!((report.paths, report.stopped_by), (3, None));
}

/// No layer of the solver can refute that `xor` fails to undo itself on unbounded integers. `Symbolic`
/// asks even along the route of known values, where the concrete run returns.
#[test]
fn a_solver_that_gives_up_breaks_no_law() {
    let text = "(def f ((a Int) (b Int)) (if (= (xor Int (xor Int a b) b) a) 1 0))";
    let entry = typed::program(text).unwrap().function("f").unwrap();
    let route = Route::of(vec![Term::int(1), Term::int(2)], Vec::new());
    let trace = entry.trace(route, &Bounds::default()).unwrap();
    assert_eq!(trace.outcome, Outcome::Exhausted(Stop::Solver));

    let report = check_laws(&entry, &Options::default()).unwrap();
    assert_eq!((report.paths, report.stopped_by), (1, Some(Stop::Solver)));
    assert!(report.inputs > 3);
}

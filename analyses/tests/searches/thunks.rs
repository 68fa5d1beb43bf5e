//! Thunks, where generated programs seldom go: sharing, cycles, errors and long chains.

use forkwise_analyses::{Options, Verdict, check, check_laws};
use forkwise_core::internal::machine::{Event, Keep, Machine, Task};
use forkwise_core::{Bounds, Oracle, Outcome, Stop, Term, Watch};

use crate::typed;

const PROGRAM: &str = "
(def once ((c Color))
  (let n (cell 0)
    (let t (delay (do (set n (add Int (get n) 1)) (match c (Red (throw c)) (_ c))))
      (do (catch (force t) e e) (do (catch (force t) e e) (get n))))))
(def nested ((c Color))
  (let inner (delay (match c (Red (throw c)) (_ c)))
    (let outer (delay (Box (force inner)))
      (Pair (catch (force outer) e 1) (Pair (catch (force inner) e 2) (catch (force outer) e 3))))))
(def hole ((b Bool)) (force (knot t (if b (force t) b))))
(def ones () (constant (Cons 1 (call ones))))
(def from ((n Int)) (Cons n (delay (call from (add Int n 1)))))
(def nth ((n Int) (list Any))
  (match (force list) ((Cons ?first ?rest) (if (== n 0) first (call nth (sub Int n 1) rest)))))
(def chain ((n Int) (total Any))
  (if (== n 0) (force total) (call chain (sub Int n 1) (delay (add Int (force total) 1)))))";

fn on_machine(expression: &str, bounds: &Bounds) -> Outcome {
    let entry = typed::program(PROGRAM).unwrap().query(&format!("() {expression}")).unwrap();
    let task = Task::new(&[(&entry, Keep::Everything)], bounds).unwrap();
    let mut machine = Machine::new(&task);
    assert!(matches!(machine.run(u64::MAX), Ok(Event::Path)));
    machine.path().unwrap().outcomes()[0].clone()
}

/// The outcome on `Concrete`, which must be that on the machine.
fn outcome(expression: &str) -> Outcome {
    let entry = typed::program(PROGRAM).unwrap().query(&format!("() {expression}")).unwrap();
    let outcome = entry.run(&[], Oracle::default(), &Bounds::default()).outcome;
    assert_eq!(on_machine(expression, &Bounds::default()), outcome);
    outcome
}

#[test]
fn a_body_runs_once_whether_it_gives_or_throws() {
    for color in ["Red", "Green"] {
        assert_eq!(outcome(&format!("(call once {color})")), Outcome::Returns(Term::int(1)));
    }
    let pair = |first: i32, second| Term::data("Pair", [Term::int(first), second]);
    assert_eq!(outcome("(call nested Red)"), Outcome::Returns(pair(1, pair(2, Term::int(3)))));
}

#[test]
fn a_thunk_that_needs_itself_is_an_endless_loop() {
    assert_eq!(outcome("(call hole true)"), Outcome::Exhausted(Stop::Steps));
    let hole = typed::program(PROGRAM).unwrap().function("hole").unwrap();
    let Verdict::Found(faults) = check(&hole, &Options::default()).unwrap().verdict else {
        panic!("the loop is a fault");
    };
    assert_eq!(faults[0].witness.args, [Term::boolean(true)]);
}

#[test]
fn a_constant_may_hold_itself() {
    assert_eq!(outcome("(call nth 100 (call ones))"), Outcome::Returns(Term::int(1)));
}

#[test]
fn a_long_chain_is_forced_and_freed() {
    assert_eq!(outcome("(call chain 20000 0)"), Outcome::Returns(Term::int(20_000)));
}

#[test]
fn the_machine_walks_an_endless_list_in_little_memory() {
    let bounds = Bounds::default().with_watch(Watch::default().with_memory(1 << 20));
    let last = on_machine("(call nth 200000 (call from 0))", &bounds);
    assert_eq!(last, Outcome::Returns(Term::int(200_000)));
}

#[test]
fn the_meanings_agree_on_them() {
    let program = typed::program(PROGRAM).unwrap();
    for name in ["once", "nested", "hole"] {
        let report = check_laws(&program.function(name).unwrap(), &Options::default()).unwrap();
        assert_eq!((report.paths, report.stopped_by), (2, None), "{name}");
    }
}

//! `run` on recursions that are too deep for `Concrete`, and ranges under a budget.

use forkwise_analyses::{Options, Verdict, check, count_paths, run};
use forkwise_core::{Bounds, Outcome, Program, Source, Stop, Term, Watch};
use forkwise_patterns::Patterns;

const PROGRAM: &str = "
def depth n bottom = if n == 0 then bottom 0 else 1 + depth (n - 1) bottom
def grow xs = grow (1 :: xs)
def upto n = [1..n]
def apply f = f 1
def sink x = 1 + sink x";

fn program() -> Program {
    Program::parse::<Patterns>(&[Source::new("deep.pat", PROGRAM)]).unwrap()
}

fn in_16_mib(expression: &str) -> Outcome {
    let bounds = Bounds::default().with_watch(Watch::default().with_memory(16 << 20));
    run(&program().expression(expression).unwrap(), &[], &bounds).outcome
}

#[test]
fn a_deep_recursion_fits_in_little_memory() {
    assert_eq!(in_16_mib("depth 50000 (\\x -> x)"), Outcome::Returns(Term::int(50_000)));
    assert_eq!(in_16_mib("depth 50000 (\\x -> throw x)").value(), Some(&Term::int(0)));
}

#[test]
fn what_the_machine_cannot_do_either_is_exhausted() {
    for expression in ["grow []", "depth 50000 (\\x -> x ? 1)", "depth 50000 (\\x -> exists y. y)"]
    {
        assert_eq!(in_16_mib(expression), Outcome::Exhausted(Stop::Memory), "{expression}");
    }
}

#[test]
fn a_budget_bounds_a_range_of_unknown_length() {
    let options = Options::default().with_bounds(Bounds::default().with_budget(3));
    let summary = count_paths(&program().function("upto").unwrap(), &options).unwrap();
    assert_eq!((summary.results, summary.stopped_by), (4, Some(Stop::Budget)));
}

#[test]
fn a_call_of_an_untyped_unknown_is_placed() {
    let summary = count_paths(&program().function("apply").unwrap(), &Options::default()).unwrap();
    assert_eq!(summary.unsupported.unwrap().location().unwrap().to_string(), "deep.pat:5:15");
}

#[test]
fn an_endless_recursion_is_found_in_little_memory() {
    let bounds = Bounds::default().with_watch(Watch::default().with_memory(256 << 20));
    let report =
        check(&program().function("sink").unwrap(), &Options::default().with_bounds(bounds));
    let Verdict::Found(faults) = report.unwrap().verdict else { panic!("no fault was found") };
    assert_eq!(faults[0].outcome, Outcome::Exhausted(Stop::Steps));
}

//! The new effect and the new strategy.

use std::sync::Arc;

use chatter::{Chatter, Discrepancy, Log};
use forkwise::analyses::{Options, paths, solve};
use forkwise::{Bounds, Concrete, Effects, Notation, Oracle, Program, Source, testing};

#[test]
fn programs() {
    insta::with_settings!({
        snapshot_path => "../../../snapshots/examples/extending",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        for example in testing::transcripts(&chatter::command_line(), "programs").unwrap() {
            insta::assert_snapshot!(example.name, example.text);
        }
    });
}

#[test]
fn laws() {
    assert!(testing::laws::<Chatter>("programs").unwrap() > 20);
}

#[test]
fn an_inner_log_is_kept_apart_from_the_outer() {
    let outcome = Concrete::new(Oracle::default(), Bounds::default()).run(&[], |fx, _| {
        fx.logged(|fx| {
            fx.int(1).and_then(|one| fx.log(&one))?;
            let inner = fx.logged(|fx| fx.int(2).and_then(|two| fx.log(&two)))?;
            fx.log(&inner)
        })
    });
    assert_eq!(Notation::default().show(outcome.value().unwrap()), "[1, [2]]");
}

fn parse(text: &str) -> Program {
    Program::parse::<Chatter>(&[Source::new("test.chat", text)]).unwrap()
}

#[test]
fn the_strategy_finds_the_same_paths_as_the_default_in_another_order() {
    let count = parse(include_str!("../programs/fizzbuzz.chat")).function("count").unwrap();
    let calls = |options: Options| {
        let options = options.with_bounds(Bounds::default().with_budget(Some(6)));
        let mut calls = Vec::new();
        paths(&count, &options, |path| calls.push(format!("{:?}", path.witness.args))).unwrap();
        calls
    };
    let mut default = calls(Options::default());
    let mut ours = calls(Options::default().with_strategy(Arc::new(Discrepancy)));
    assert_ne!(default, ours);
    default.sort();
    ours.sort();
    assert_eq!(default, ours);
}

#[test]
fn an_endless_first_arm_does_not_starve_the_others() {
    let query = parse("proc f(n) { if n == 0 { f(n); } else { print n; } }").query("f(n) == [7]");
    let options = Options::default().with_strategy(Arc::new(Discrepancy)).with_take(1);
    assert_eq!(solve(&query.unwrap(), &options, drop).unwrap().results, 1);
}

#[test]
fn deep_nesting_is_an_error() {
    for body in ["if a {".repeat(100_000), format!("print {}", "(".repeat(100_000))] {
        let source = Source::new("deep.chat", format!("proc f() {{ {body}"));
        let error = Program::parse::<Chatter>(&[source]).err().unwrap();
        assert!(error.message().contains("less nesting"), "{error}");
    }
}

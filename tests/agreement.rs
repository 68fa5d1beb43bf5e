//! Expressions on which `solve` must give just the value that `run` does.
#![cfg(feature = "patterns")]

use forkwise::analyses::{Options, solve};
use forkwise::{Bounds, Oracle, Program, Source};

#[test]
fn a_shape_is_wanted_of_a_branch() {
    let source = Source::new("id.pat", "def id x = x");
    let program = Program::parse::<forkwise_patterns::Patterns>(&[source]).unwrap();
    for expression in [
        "case (if 1 > 2 then [] else id [1]) of | [x] -> x end",
        "case (if not (1 < 2) then [2] else id [1]) of | x :: _ -> x end",
        "case [1..3] of | [_, x, _] -> x end",
    ] {
        let run =
            program.expression(expression).unwrap().run(&[], Oracle::default(), &Bounds::default());
        let query = program.query(&format!("{expression} == r")).unwrap();
        let mut values = Vec::new();
        solve(&query, &Options::default(), |answer| values.extend(answer.values)).unwrap();
        assert_eq!(values, [run.outcome.value().unwrap().clone()], "{expression}");
    }
}

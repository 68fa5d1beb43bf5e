//! A command line with a language and a strategy from outside.

use std::fs;

use forkwise::prelude::*;
use forkwise::strategies::{Search, Strategy};
use forkwise::{CommandLine, Stop, testing};

use crate::common::snapshot;

/// A language whose one function gives a number.
struct Numbers;

impl Language for Numbers {
    const NAME: &'static str = "numbers";
    const EXTENSIONS: &'static [&'static str] = &["num"];
    type Expr = ();

    fn parse(_: &[Source]) -> Result<Numbers, Diagnostic> {
        Ok(Numbers)
    }

    fn parse_query(&self, _: &Source) -> Result<Query<()>, Diagnostic> {
        Err(Diagnostic::new("there are no expressions"))
    }

    fn functions(&self) -> Vec<Function> {
        vec![Function::new("number", ["x"])]
    }

    fn eval<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        _: &'p Query<()>,
        _: &[E::Value],
    ) -> Eval<'p, E> {
        fx.unsupported("an expression")
    }

    fn call<'p, E: Effects<'p>>(&'p self, fx: &mut E, _: &Function, _: &[E::Value]) -> Eval<'p, E> {
        fx.int(7)
    }
}

struct Idle;

impl Strategy for Idle {
    fn explore(&self, _: &mut Search<'_, '_>) -> Result<(), Stop> {
        Ok(())
    }
}

fn transcript(flags: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("(* $ numbers paths a.num number {flags} *)");
    fs::write(folder.path().join("a.num"), text).unwrap();
    let command_line = CommandLine::new().language::<Numbers>().strategy("idle", |_| Idle);
    testing::transcripts(&command_line, &folder).unwrap().remove(0).text
}

#[test]
fn a_language_gets_the_commands_under_its_own_name() {
    assert!(transcript("").ends_with("number(0) returns 7\n1 path; the search is complete\n"));
    assert!(transcript("--help").contains("Usage: numbers paths"));
}

#[test]
fn an_added_strategy_can_be_named_and_cannot_claim_a_complete_search() {
    let text = transcript("--strategy idle");
    snapshot("authors", "strategy", &text);
}

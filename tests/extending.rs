//! A command line with a language and a strategy from outside, through the public API alone.

use std::fs;
use std::sync::atomic::{AtomicI64, Ordering};

use forkwise::prelude::*;
use forkwise::strategies::{Search, Strategy};
use forkwise::{CommandLine, Stop, testing};

/// A language whose one function gives a number. A program is `same` or `fickle`; a fickle one
/// breaks the laws by giving another number each time that it is interpreted.
struct Numbers {
    step: i64,
    next: AtomicI64,
}

impl Language for Numbers {
    const NAME: &'static str = "numbers";
    const EXTENSIONS: &'static [&'static str] = &["num"];
    type Expr = ();

    fn parse(files: &[Source]) -> Result<Numbers, Diagnostic> {
        Ok(Numbers { step: files[0].text().starts_with("fickle").into(), next: 7.into() })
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
        fx.int(self.next.fetch_add(self.step, Ordering::Relaxed))
    }
}

struct Idle;

impl Strategy for Idle {
    fn explore(&self, _: &mut Search<'_, '_>) -> Result<(), Stop> {
        Ok(())
    }
}

fn transcript(program: &str, flags: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("{program}\n(* $ numbers paths a.num number {flags} *)");
    fs::write(folder.path().join("a.num"), text).unwrap();
    let command_line = CommandLine::new().language::<Numbers>().strategy("idle", |_| Idle);
    testing::transcripts(&command_line, &folder).unwrap().remove(0).text
}

#[test]
fn a_language_gets_the_commands_under_its_own_name() {
    assert!(
        transcript("same", "").ends_with("number(0) returns 7\n1 path; the search is complete\n")
    );
    assert!(transcript("same", "--help").contains("Usage: numbers paths"));
}

#[test]
fn an_added_strategy_can_be_named_and_cannot_claim_a_complete_search() {
    let text = transcript("same", "--strategy idle");
    assert!(
        text.contains("no path; the search is incomplete: the strategy left paths out"),
        "{text}"
    );
}

#[test]
fn a_replay_that_disagrees_is_a_bug_and_not_a_finding() {
    let text = transcript("fickle", "");
    assert!(text.contains("internal error") && text.ends_with("[exit status 2]\n"), "{text}");
    assert!(!text.contains("number(0) returns"), "{text}");
}

//! A snapshot of each error message, beside the source that causes it.

use forkwise_core::{Diagnostic, Program, Source};
use forkwise_patterns::Patterns;

fn error(source: &str, query: &str) -> Diagnostic {
    let program = Program::parse::<Patterns>(&[Source::new("test.pat", source)]);
    program.and_then(|program| program.query(query)).expect_err("an error")
}

fn snapshot(name: &str, cases: impl IntoIterator<Item = (&'static str, Diagnostic)>) {
    let cases = cases.into_iter().map(|(source, error)| format!("{source}\n=> {error}\n"));
    let text = cases.collect::<Vec<_>>().join("\n");
    insta::with_settings!({
        snapshot_path => "../../../snapshots/patterns",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}

fn in_files(name: &str, sources: &[&'static str]) {
    snapshot(name, sources.iter().map(|&source| (source, error(source, "1"))));
}

#[test]
fn syntax() {
    in_files(
        "syntax_errors",
        &[
            "f x = x",
            "atoms A",
            "def F x = x",
            "def f (x, y) = x",
            "def f x =",
            "def f x =\n  case x of | 1 -> (2 end",
            "def f x = case x of | 1 -> 2\ndef g = 1",
            "def f x = case x | 1 -> 2 end",
            "def f x = case x of | -> 2 end",
            "def f x = case x of | [y -> 2 end",
            "def f x = case x of | y z -> 2 end",
            "def f x = if x = 1 then 1 else 2",
            "def f x = if x then 1",
            "def f x = [1, 2 .. 3]",
            "def f x = f \\y -> y",
            "def f x = \\ -> 1",
            "def f x = \\y 1",
            "def f x = exists y y == x",
            "def f x = exists y == x",
            "def f x = let g y = y in g x",
            "def f x = let y = 1",
            "def f x = let rec g = 1 in g",
            "def f x = f _",
            "def f x = let rec g y = y",
            "def f x = [1 .. 2",
            "def f x = case x of | y if y end",
            "query true limit 0",
        ],
    );
}

#[test]
fn characters() {
    in_files(
        "character_errors",
        &[
            "def f x = x\u{A0}+ 1",
            "def f x = x\u{200B} + 1",
            "def f x = x\u{200D} + 1",
            "def f x = x − 1",
            "def f x = （x)",
            "def f x = x : []",
            "def f x = \"x\"",
            "# comment",
            "def f x = 0x10",
            "def f x = x $ 1",
        ],
    );
}

#[test]
fn names() {
    in_files(
        "name_errors",
        &[
            "def append x = apend x",
            "def f items = item",
            "def append x = \u{430}ppend x",
            "def f x = (let y = 1 in y) + y",
            "def f = 1\ndef f = 2",
            "def f = let rec g x = 1 and g y = 2 in g",
            "def f x = case x of | (y, y) -> y end",
            "def f x x = x",
            "def f a = 1\natoms a",
            "atoms a\ndef a = 1",
            "atoms a\ndef f = exists a. a",
        ],
    );
}

#[test]
fn queries() {
    let queries = ["apend q [1] == r", "g 1 == 2", "append q [1] = r", "append q [1", ""];
    snapshot("query_errors", queries.map(|query| (query, error("def append x y = x", query))));
}

#[test]
fn integers() {
    let error = error(&format!("def f = {}", "9".repeat(1_300_000)), "1");
    snapshot("integer_errors", [("def f = 999… (1,300,000 digits)", error)]);
}

#[test]
fn deep_nesting_is_refused() {
    for open in ["(", "[", "not ", "\\x -> ", "case 1 of | ("] {
        let deep = if open.starts_with("case") { "(" } else { open }.repeat(60_000);
        let message = error(&format!("def f = {open}{deep}"), "1").to_string();
        assert!(message.contains("nested more than 50000 levels"), "{message}");
    }
}

#[test]
fn a_local_function_without_parameters_is_refused_even_after_a_call_of_it() {
    let used_first = error("def f = let rec g x = h x and h = 1 in g", "1");
    assert_eq!(used_first.message(), error("def f = let rec h = 1 in h", "1").message());
}

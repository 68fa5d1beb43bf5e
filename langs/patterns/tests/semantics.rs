//! What programs mean, on `Concrete`, and how they stage.

use forkwise_core::tree::Command;
use forkwise_core::{Bounds, Choice, Entry, Oracle, Outcome, Program, Source, Stop, Term};
use forkwise_patterns::Patterns;

const PRELUDE: &str = r"atoms a b c d
def add x y = x + y
def adder x = \y -> x + y
def boom x = throw Body
def ten = 10
def limit' limit = limit + 1
def length xs = case xs of | [] -> 0 | _ :: rest -> 1 + length rest end
def between first last = [first..last]
def größe 名前 = Größe 名前";

fn entry(source: &str, expression: &str) -> Entry {
    let program = Program::parse::<Patterns>(&[Source::new("test.pat", source)]).unwrap();
    program.query(expression).unwrap()
}

fn run_in(source: &str, expression: &str) -> String {
    let entry = entry(source, expression);
    entry.stage().unwrap();
    match entry.run(&[], Oracle::default(), &Bounds::default()).outcome {
        Outcome::Returns(value) => entry.program().show(&value),
        Outcome::Throws(error, _) => format!("throws {}", entry.program().show(&error)),
        Outcome::Stuck(_) => "stuck".to_owned(),
        other => format!("{other:?}"),
    }
}

#[track_caller]
fn gives(cases: &[(&str, &str)]) {
    for (expression, expected) in cases {
        assert_eq!(run_in(PRELUDE, expression), *expected, "{expression}");
    }
}

#[test]
fn operators() {
    gives(&[
        ("1 + 2 * 3 - 4 - 1", "2"),
        ("(-7 / 2, -7 % 2, 7 / -2, - ten)", "(-3, -1, -3, -10)"),
        ("1 + 1 :: 2 :: [] == [2, 2] && 1 < 2 || fail", "true"),
        ("(1 <= 1, 1 > 1, 1 >= 2, a != b, not true)", "(true, false, false, true, false)"),
        ("(false && fail, true && 5, false || 6)", "(false, 5, 6)"),
        ("1 + if true then 1 else 2 + 3", "2"),
        ("99999999999999999999 + 1", "100000000000000000000"),
        ("1 / 0", "throws DivisionByZero"),
        ("1 % 0", "throws DivisionByZero"),
        ("a / 0", "stuck"),
        ("1 / a", "stuck"),
        ("a < b", "stuck"),
        ("1 && true", "stuck"),
        ("(a, add) == (b, add)", "stuck"),
        ("Box 1 == Box 1 1", "false"),
    ]);
}

#[test]
fn functions_are_curried_and_lexically_scoped() {
    gives(&[
        ("let inc = add 1 in (inc 2, adder 1 2, limit' 1)", "(3, 3, 2)"),
        (r"let x = 1 in let f = \_ -> x in let x = 2 in f x", "1"),
        (r"(\f -> f 1 (add 1 1)) add", "3"),
        ("let add = 1 in add", "1"),
        (
            "let rec even n = n == 0 || odd (n - 1)
             and odd n = let rec go m = m != 0 && even (m - 1) in go n in (even 10, odd 10)",
            "(true, false)",
        ),
        ("(Box 1) 2", "stuck"),
        ("größe 1", "Größe 1"),
    ]);
}

#[test]
fn evaluation_goes_function_argument_call() {
    gives(&[
        ("(throw F) (throw X)", "throws F"),
        ("add (throw X) (throw Y)", "throws X"),
        ("boom 1 (throw Y)", "throws Body"),
        (r"(\f -> f 1 (throw Y)) boom", "throws Body"),
        ("[throw X, throw Y]", "throws X"),
        ("(throw X) :: throw Y", "throws X"),
    ]);
}

#[test]
fn the_first_arm_that_fits_wins() {
    gives(&[
        ("case (a, b) of | (b, _) -> 1 | (a, x) if x == a -> 2 | (_, b) -> 3 | _ -> 4 end", "3"),
        ("case Box (-1) of | Box -> 0 | Box 1 -> 1 | Box -1 -> 2 end", "2"),
        ("case [S Z, Z] of | [] -> 0 | S x :: [y] -> (x, y) end", "(Z, Z)"),
        ("case 1 of end", "stuck"),
        ("case 1 of | x if x -> 1 end", "stuck"),
        ("let (x, [y]) = (1, [2]) in x + y", "3"),
        ("let a = b in 1", "stuck"),
    ]);
}

#[test]
fn ranges() {
    gives(&[
        ("([a..c], [c..a], [-1..1], [1..0])", "([a, b, c], [], [-1, 0, 1], [])"),
        ("(between b d, between d b, between 1 2)", "([b, c, d], [], [1, 2])"),
        ("between a 2", "stuck"),
        ("between 1 b", "stuck"),
        ("[A..B]", "stuck"),
    ]);
}

#[test]
fn only_functions_in_the_source_cost_budget() {
    let within = |expression, budget| {
        let bounds = Bounds::default().with_budget(budget);
        let outcome = entry(PRELUDE, expression).run(&[], Oracle::default(), &bounds).outcome;
        outcome != Outcome::Exhausted(Stop::Budget)
    };
    for (expression, cost) in [("between a d == [1..50]", 1), ("ten + ten", 2), ("adder 1 2", 2)] {
        assert!(within(expression, cost) && !within(expression, cost - 1), "{expression}");
    }
}

#[test]
fn choices_and_unknowns_ask_the_oracle_in_order() {
    let entry = entry(PRELUDE, "exists x y. (x ? y, q)");
    let choices = [Choice::Value(Term::int(1)), Choice::Value(Term::int(2)), Choice::Right];
    let oracle = Oracle::default().with_choices(choices);
    let outcome = entry.run(&[Term::int(3)], oracle, &Bounds::default()).outcome;
    assert_eq!(entry.program().show(outcome.value().unwrap()), "(2, 3)");
}

#[test]
fn printed_values_parse_back() {
    for value in ["-1", "S (S (-1)) [] Z", "[-1, Box a]", "(1 :: 2) :: -3 :: a", "Box (a :: b)"] {
        assert_eq!(run_in(PRELUDE, value), value);
    }
}

#[test]
fn outcomes_name_their_place() {
    let source =
        "def f x =\n  1 + (2 / x)\ndef g x = case f 1 of\n  | 0 -> x end\ndef h x = [1..x]";
    for (expression, place) in [("f 0", "2:8"), ("g 0", "3:11"), ("h A", "5:11")] {
        let entry = entry(source, expression);
        let at = entry.run(&[], Oracle::default(), &Bounds::default()).outcome.at().unwrap();
        assert_eq!(entry.locate(at).unwrap().to_string(), format!("test.pat:{place}"));
    }
}

#[test]
fn a_file_has_queries_with_limits() {
    let program = entry("query x == y limit 3 query (x, limit) == f 1 def f x = x", "1");
    let queries = program.program().queries();
    let seen: Vec<_> =
        queries.iter().map(|it| (it.title(), it.unknowns().len(), it.limit())).collect();
    assert_eq!(seen, [("x == y".into(), 2, Some(3)), ("(x, limit) == f 1".into(), 2, None)]);
}

#[test]
fn a_saturated_call_is_staged_as_one() {
    let tree = entry(PRELUDE, "add (1 + 1) (2 + 2)").stage().unwrap();
    assert_eq!(tree.statements().filter(|it| matches!(it.command, Command::Call(..))).count(), 1);
}

#[test]
fn long_programs_do_not_overflow_the_stack() {
    let n = 20_000;
    let definitions: String =
        (0..n).map(|i| format!("def f{} x = f{i} (x + 1)\n", i + 1)).collect();
    assert_eq!(run_in(&format!("def f0 x = x\n{definitions}"), "f20000 0"), "20000");
    gives(&[
        (&format!("let x = 0 in {} x", "let x = x + 1 in ".repeat(n)), "20000"),
        (&format!("{} 1", "if false then 0 else ".repeat(n)), "1"),
        (&format!("{} 0", "1 + ".repeat(n)), "20000"),
        (&format!("{} true", "true && ".repeat(n)), "true"),
        (&format!("length ({} [])", "1 :: ".repeat(n)), "20000"),
        (&format!("[{} 1] == [1..100000]", "1, ".repeat(100_000)), "false"),
        (&format!("{}1{}", "(".repeat(n), ")".repeat(n)), "1"),
        (&format!("{} 1", "-- comment\n".repeat(n)), "1"),
    ]);
}

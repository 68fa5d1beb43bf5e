//! Fun's sample programs, its laws, its size and its limits.

use forkwise::{Bounds, CommandLine, Diagnostic, Oracle, Program, Source, testing};
use fun::Fun;

#[test]
fn programs() {
    insta::with_settings!({
        snapshot_path => "../../../snapshots/examples/functional",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        for example in testing::transcripts(&CommandLine::new().language::<Fun>(), "programs").unwrap() {
            insta::assert_snapshot!(example.name, example.text);
        }
    });
}

#[test]
fn laws() {
    assert!(testing::laws::<Fun>("programs").unwrap() > 20);
}

#[test]
fn the_language_takes_under_a_hundred_lines() {
    assert!(include_str!("../src/language.rs").lines().count() < 100);
}

fn program() -> Program {
    Program::parse::<Fun>(&[Source::new("id.fun", "def id(x) = x")]).unwrap()
}

fn run(expression: &str) -> Result<String, Diagnostic> {
    let run = program().expression(expression)?.run(&[], Oracle::default(), &Bounds::default());
    Ok(program().show(run.outcome.value().unwrap()))
}

#[test]
fn printed_values_read_back() {
    for value in ["[-1, 2]", "-1 :: -2 :: A", "(true, (), [[]])", "Node(Leaf, -3)", "(1 :: 2) :: 3"]
    {
        assert_eq!(run(value).unwrap(), value);
    }
}

#[test]
fn unknowns_are_the_unbound_names_in_order_of_appearance() {
    let query = program().query("let z = b in (fun(y) => id(y + a + z))(b) == y").unwrap();
    let names: Vec<_> = query.unknowns().iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names, ["b", "a", "y"]);
}

#[test]
fn long_expressions_run() {
    assert_eq!(run(&vec!["1"; 30_000].join(" + ")).unwrap(), "30000");
    let list = format!("[{}]", vec!["1"; 30_000].join(", "));
    assert_eq!(run(&list).unwrap(), list);
    assert_eq!(run(&format!("{}[]", "1 :: ".repeat(30_000))).unwrap(), list);
    assert_eq!(run(&format!("id{}(1)", "(id)".repeat(30_000))).unwrap(), "1");
}

#[test]
fn deep_nesting_is_an_error_with_a_place() {
    assert_eq!(run(&format!("{}1{}", "(".repeat(100), ")".repeat(100))).unwrap(), "1");
    let expressions = ["(", "[", "id(", "1 + 2 * (", "if ", "let x = 1 in ", "fun() => ", "A("];
    let patterns = ["(", "[", "x :: ", "A("].map(|open| format!("let {}", open.repeat(100_000)));
    for text in expressions.map(|open| open.repeat(100_000)).into_iter().chain(patterns) {
        let error = run(&text).unwrap_err();
        assert!(error.message().contains("less nesting"), "{error}");
        assert!(error.location().is_some());
    }
}

#[test]
fn an_error_deep_inside_is_found_without_backtracking() {
    for open in ["1 + 2 * (", "A(", "let x = 1 in id(", "if x then 1 else 1 :: ["] {
        let text = format!("{}?", open.repeat(40));
        assert_eq!(run(&text).unwrap_err().location().unwrap().column, text.len());
    }
}

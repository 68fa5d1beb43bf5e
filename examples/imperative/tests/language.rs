//! Imp's sample programs, its laws, its arrays and its errors.

use forkwise::analyses::{Options, paths};
use forkwise::{Bounds, CommandLine, Diagnostic, Int, Oracle, Outcome, Program, Source, testing};
use imp::Imp;

#[test]
fn programs() {
    insta::with_settings!({
        snapshot_path => "../../../snapshots/examples/imperative",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        for example in testing::transcripts(&CommandLine::new().language::<Imp>(), "programs").unwrap() {
            insta::assert_snapshot!(example.name, example.text);
        }
    });
}

#[test]
fn laws() {
    assert!(testing::laws::<Imp>("programs").unwrap() > 20);
}

fn parse(text: &str) -> Result<Program, Diagnostic> {
    Program::parse::<Imp>(&[Source::new("test.imp", text)])
}

/// Arrays are compared as they print, since equal ones may be built differently.
fn describe(program: &Program, outcome: &Outcome) -> String {
    match outcome {
        Outcome::Returns(value) => program.show(value),
        Outcome::Throws(error, _) => program.show_error(error),
        Outcome::Stuck(stuck) => stuck.why.clone(),
        other => format!("{other:?}"),
    }
}

fn run(program: &Program, expression: &str, input: &[Int]) -> String {
    let oracle = Oracle::default().with_input(input.iter().cloned());
    let run = program.expression(expression).unwrap().run(&[], oracle, &Bounds::default());
    describe(program, &run.outcome)
}

#[test]
fn every_printed_call_runs_to_its_outcome() {
    let samples = [
        include_str!("../programs/search.imp"),
        include_str!("../programs/sort.imp"),
        include_str!("../programs/lock.imp"),
        "fn put(a: int[], i: int, on: bool) -> int[] { if on { a[i] = -7; } return a; }",
    ];
    let options = Options::default().with_bounds(Bounds::default().with_budget(Some(5)));
    let mut calls = 0;
    for program in samples.map(|text| parse(text).unwrap()) {
        for function in program.functions() {
            paths(&program.entry_at(function), &options, |path| {
                let call = program.show_call(function, &path.witness.args);
                let outcome = run(&program, &call, &path.witness.input);
                assert_eq!(outcome, describe(&program, &path.outcome), "{call}");
                calls += 1;
            })
            .unwrap();
        }
    }
    assert!(calls > 30);
}

#[test]
fn arrays_behave_as_vectors() {
    let program =
        parse("fn put(a: int[], i: int, n: int) -> int[] { a[i] = n; return a; }").unwrap();
    for (i, j) in (0..7).flat_map(|i| (0..7).map(move |j| (i, j))) {
        let mut model = [1, 2, 2, 2, 4, 4, 4];
        (model[i], model[j]) = (8, 9);
        let array = format!("put(put([1, 2; 3, 3; 0, 4; 3], {i}, 8), {j}, 9)");
        assert_eq!(run(&program, &array, &[]), format!("{model:?}"));
        for (index, element) in model.iter().enumerate() {
            assert_eq!(run(&program, &format!("{array}[{index}]"), &[]), element.to_string());
        }
    }
    let huge = run(&program, "put([0; 2147483647], 2000000000, 1)", &[]);
    assert_eq!(huge, "[0; 2000000000, 1, 0; 147483646]");
}

#[test]
fn semantics() {
    let program = parse(
        "fn clear(a: int[]) { a[0] = 0; }
         fn copied() -> int { var a = [5]; clear(a); return a[0]; }
         fn hidden() -> int { var x = 1; var y = 0; if true { var x = 2; y = x; } return 10 * x + y; }
         fn open(n: int) -> int { if n > 0 { return n; } }",
    )
    .unwrap();
    for (expression, outcome) in [
        ("2147483647 + 1", "-2147483648"),
        ("-2147483648 / -1", "-2147483648"),
        ("-7 / 2 * 10 + -7 % 2", "-31"),
        ("1-1 - -(2) - 3", "-1"),
        ("1 % 0", "DivisionByZero"),
        ("false && 1 / 0 == 0 || !false", "true"),
        ("[1][1]", "IndexOutOfBounds"),
        ("[][-1]", "IndexOutOfBounds"),
        ("[0; -1, 1]", "NegativeLength"),
        ("[0; 2147483647, 1]", "ArrayTooLong"),
        ("copied()", "5"),
        ("hidden()", "12"),
        ("open(0)", "the function ends without `return`"),
    ] {
        assert_eq!(run(&program, expression, &[]), outcome, "{expression}");
    }
}

#[test]
fn errors() {
    let describe = |text| format!("{text}\n  {}\n", parse(text).err().unwrap());
    let errors = [
        "fn f() { var x = 1 }",
        "fn f() { var x = ; }",
        "fn f() { if true { }",
        "fn f(x) {}",
        "fn f() -> int { return 2147483648; }",
        "fn f() {} fn f() {}",
        "fn f(x: int, x: bool) {}",
        "fn f(count: int) { cuont = 1; }",
        "fn f() { if true { var x = 1; } x = 2; }",
        "fn first() { frist(); }",
        "fn f(x: int) { f(); }",
        "fn f(x: int) { f(true); }",
        "fn f(x: int) { x[0] = 1; }",
        "fn f(x: int) { while x {} }",
        "fn f() -> int { return; }",
        "fn f() { return 1; }",
        "fn f() { var x = f(); }",
        "fn f(a: int[]) { assert a == [1]; }",
    ];
    insta::with_settings!({
        snapshot_path => "../../../snapshots/examples/imperative",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(errors.map(describe).concat()) });
}

#[test]
fn long_programs_run_and_deep_ones_are_errors() {
    let sum = vec!["1"; 30_000].join(" + ");
    let body = format!("var x = {sum}; {} return x;", "var x = x + 1;".repeat(10_000));
    assert_eq!(run(&parse(&format!("fn f() -> int {{ {body} }}")).unwrap(), "f()", &[]), "40000");

    let statements = ["if true {", "while true {", "if true {} else "].map(|it| it.repeat(100_000));
    let values = ["(", "[", "f(", "a[", "!", "- "].map(|it| format!("x = {}", it.repeat(100_000)));
    for body in statements.into_iter().chain(values) {
        let error = parse(&format!("fn f() {{ {body}")).err().unwrap();
        assert!(error.message().contains("less nesting"), "{error}");
    }
}

#[test]
fn an_error_deep_inside_is_found_without_backtracking() {
    for open in ["1 + 2 * (", "-a[", "!f([1; "] {
        let text = format!("fn f() {{ x = {}?", open.repeat(30));
        assert_eq!(parse(&text).err().unwrap().location().unwrap().column, text.len());
    }
}

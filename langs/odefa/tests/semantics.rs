//! What programs of the two languages give.

use forkwise_core::{Bounds, Entry, Int, Oracle, Outcome, Program, Source, Stop, Watch};
use forkwise_odefa::Odefa;

fn parse(file: &str, text: &str) -> Program {
    Program::parse::<Odefa>(&[Source::new(file, text)]).unwrap_or_else(|error| panic!("{error}"))
}

fn describe(entry: &Entry, input: &[i64]) -> String {
    let oracle = Oracle::default().with_input(input.iter().copied().map(Int::from));
    match entry.run(&[], oracle, &Bounds::default()).outcome {
        Outcome::Returns(value) => entry.program().show(&value),
        Outcome::Stuck(stuck) => {
            format!("{} at {}", stuck.why, entry.locate(stuck.at).unwrap().column)
        }
        Outcome::Unsupported(error) => error.to_string(),
        other => format!("{other:?}"),
    }
}

/// Each program reads from 1, 2, 3.
fn assert_gives(file: &str, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let main = parse(file, text).function("main").unwrap();
        assert_eq!(describe(&main, &[1, 2, 3]), *expected, "{text}");
    }
}

#[test]
fn names_may_be_in_any_script() {
    assert_gives("t.natodefa", &[("let größe = 2 in {和 = größe + 1}", "{和 = 3}")]);
}

#[test]
fn operators() {
    assert_gives(
        "t.natodefa",
        &[
            ("1 + 2 * 3", "9"),
            ("1 + (2 * 3) - 4 - 1", "2"),
            ("{q = -7 / 2, r = -7 % 2}", "{q = -3, r = -1}"),
            ("4294967296 * 4294967296", "18446744073709551616"),
            ("true or true and false", "true"),
            ("not true or 1 + 1 <= 2 == true", "true"),
            ("let is a b = a == b in is 1 1 and is false false and not (is true false)", "true"),
            ("1 + if false then 1 else 2 + 3", "6"),
        ],
    );
}

#[test]
fn functions_and_records() {
    assert_gives(
        "t.natodefa",
        &[
            ("let x = 1 in let f y = x + y in let x = 10 in f x", "11"),
            ("let add a b c = a + b + c in let more = add 1 in more 2 3", "6"),
            ("let twice f = fun x -> f (f x) in twice (function n -> n * n) 3", "81"),
            ("let f x = 1 in let f x = f x + 1 in f 0", "2"),
            (
                "let rec even n = let m = n in if m == 0 then true else odd (m - 1)
             with odd n = if n == 0 then false else even (n - 1) in odd 7",
                "true",
            ),
            ("let f r = r.inner in f {inner = {x = 5}}.x", "5"),
            ("{b = {}, a = fun x -> x,}", "{a = <function>, b = {}}"),
            ("(if input == 1 then {x = 1, y = 2} else {y = 3}).y", "2"),
        ],
    );
}

#[test]
fn effects_are_in_the_order_of_the_text() {
    assert_gives(
        "t.natodefa",
        &[
            ("input - input", "-1"),
            ("{b = input, a = input}", "{a = 2, b = 1}"),
            ("let ignored = false and input == 1 in input", "2"),
            ("let f a = let b = input in fun c -> {b = b, c = c} in f 0 input", "{b = 1, c = 2}"),
            ("let f a b = {b = b, c = input} in f 0 input", "{b = 1, c = 2}"),
        ],
    );
}

#[test]
fn clauses() {
    assert_gives(
        "t.odefa",
        &[
            ("a = -2; b = input; c = a * b;", "-2"),
            (
                "t = true; f = false; a = t xor f; b = t xor t; r = {a = a, b = b}",
                "{a = true, b = false}",
            ),
            ("if = 1; then = fun in -> ( let = in + if ); else = then if", "2"),
            ("t = true; r = t ? ( a = 1; ) : ( b = 2 ) # no line end", "1"),
            ("n = 1; r = {x = n, y = n}; s = {r = r}; m = s ~ {r = {x = int}}", "true"),
            ("n = 1; r = {x = n}; m = r ~ {x = fun}; o = r ~ {y = _}; q = m or o", "false"),
            ("n = 1; p = n ~ {}", "false"),
            ("f = fun x -> ( y = x ); a = f ~ fun; b = a ~ true; c = b ~ any; d = b and c", "true"),
        ],
    );
}

#[test]
fn errors_at_run_time_have_places() {
    assert_gives(
        "t.natodefa",
        &[
            ("0 + (1 + true)", "expected an integer at 6"),
            ("if 3 then 1 else 2", "expected a Boolean at 4"),
            ("false and 1", "expected a Boolean at 1"),
            ("let t = true in t == input", "expected an integer at 17"),
            ("let r = {} in r == r", "expected an integer or a Boolean at 15"),
            ("let r = {x = 1} in r.y", "expected a record with `y` at 20"),
            ("let n = 1 in n 2", "expected a function at 14"),
            ("1 / (input - 1)", "division by zero at 1"),
            ("let total = 1 in if true then 0 else totl", "0"),
            (
                "let total = 1 in totl",
                "t.natodefa:1:18: `totl` is not defined (did you mean `total`?)",
            ),
            (
                "input + input + input + input",
                "t.natodefa:1:25: the program reads more input than it was given \
             (give more, as in `--input 1,2`)",
            ),
        ],
    );
}

#[test]
fn one_rank_for_arithmetic_is_warned_of() {
    let warnings = |text| {
        let main = parse("t.natodefa", text).function("main").unwrap();
        main.run(&[], Oracle::default(), &Bounds::default()).caveats.len()
    };
    assert_eq!(["1 + 2 * 3", "1 - 2 % 3", "(1 + 2) * 3", "1 * 2 + 3"].map(warnings), [1, 1, 0, 0]);
}

#[test]
fn an_expression_evaluates_only_the_bindings_that_it_needs() {
    let text =
        "let a = input in let b = 2 in let f x = x + b in let b = input in let g r = r.z in 0";
    let program = parse("t.natodefa", text);
    let gives = |text| describe(&program.expression(text).unwrap(), &[7, 8]);
    assert_eq!(
        ["f 1", "f b", "a + b", "g {z = -1}", "main"].map(gives),
        ["3", "9", "15", "-1", "0"]
    );
    let names: Vec<_> = program.functions().iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names, ["main", "f", "g"]);
}

#[test]
fn a_file_of_no_known_extension_shows_its_language() {
    assert_gives("t", &[("# note\nlet = 1", "1"), ("let x = 2 in x", "2")]);
}

#[test]
fn long_and_deep_programs_take_no_stack() {
    let clauses: String = (0..20_000).map(|n| format!("x{} = x{n} + one;", n + 1)).collect();
    assert_gives("t.odefa", &[(&format!("one = 1; x0 = 0; {clauses}"), "20000")]);
    assert_gives(
        "t.natodefa",
        &[
            (&format!("let x = 0 in {} x", "let x = x + 1 in ".repeat(20_000)), "20000"),
            (&format!("0{}", " + 1".repeat(20_000)), "20000"),
            (&format!("{}1{}", "(".repeat(10_000), ")".repeat(10_000)), "1"),
        ],
    );
}

#[test]
fn a_last_clause_is_a_tail_call() {
    let main = parse("t.odefa", "f = fun g -> ( r = g g ); s = f f").function("main").unwrap();
    let bounds =
        Bounds::default().with_steps(50_000).with_watch(Watch::default().with_memory(1 << 20));
    assert_eq!(main.run(&[], Oracle::default(), &bounds).outcome, Outcome::Exhausted(Stop::Steps));
}

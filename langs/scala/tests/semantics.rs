//! What expressions evaluate to. Each file in `semantics/` and `library/` holds definitions, and
//! comments of the form `//> expression ==> value` or `//> expression ==> throws Class: message`.

use std::fs;

use forkwise_core::{Bounds, Oracle, Outcome, Program, Source};
use forkwise_scala::Scala;

fn load(text: &str) -> Program {
    Program::parse::<Scala>(&[Source::new("Test.scala", text)]).unwrap_or_else(|it| panic!("{it}"))
}

fn outcome(program: &Program, expression: &str) -> String {
    let entry = program.expression(expression).unwrap_or_else(|it| panic!("{expression}: {it}"));
    if let Err(error) = entry.stage() {
        panic!("{expression}: {error}");
    }
    match entry.run(&[], Oracle::default(), &Bounds::default()).outcome {
        Outcome::Returns(value) => program.show(&value),
        Outcome::Throws(error, _) => {
            let message = program.error_message(&error).map(|it| format!(": {it}"));
            format!("throws {}{}", program.show_error(&error), message.unwrap_or_default())
        }
        other => format!("{other:?}"),
    }
}

#[test]
fn expressions_have_their_values() {
    check_claims("tests/semantics");
}

#[test]
fn the_library_gives_what_the_jvm_does() {
    check_claims("tests/library");
}

#[test]
fn a_run_is_flagged_just_when_it_may_depend_on_the_order_of_hashes() {
    let program = load("val five = Set(1, 2, 3, 4, 5)");
    for (expression, is_flagged) in [
        ("Set(1, 2, 3, 4, 4).toList", false),
        ("five.head", true),
        ("five.map(_ + 1).filter(_ > 2).sum", false),
        ("five.filter(_ > 3).toList", true),
        ("(five - 1).mkString", true),
        ("five.map(n => (n, n)).toMap.values.toList", true),
        ("List(1, 2).groupBy(_ % 2).keys.toList", true),
        ("List(1, 2).groupBy(_ % 2).values.map(_.size).max", false),
        ("List(1, 3).groupBy(_ % 2).head", false),
        ("collection.mutable.Map(1 -> 2, 3 -> 4).toList", true),
        ("collection.mutable.Set(1, 2).toSet.toList", true),
        ("collection.mutable.LinkedHashSet(1, 2, 3, 4, 5).toList", false),
    ] {
        let entry = program.expression(expression).unwrap();
        let run = entry.run(&[], Oracle::default(), &Bounds::default());
        assert!(matches!(run.outcome, Outcome::Returns(_)), "{expression}");
        assert_eq!(!run.caveats.is_empty(), is_flagged, "{expression}");
    }
}

#[test]
fn a_run_is_flagged_when_it_hashes_what_overrides_only_equals() {
    let program = load(
        "class Half { override def equals(that: Any) = true }
         class Whole extends Half { override def hashCode = 0 }",
    );
    for (expression, is_flagged) in [
        ("List(new Half).contains(new Half)", false),
        ("List(new Half, new Half).distinct.size", true),
        ("List(new Whole, new Whole).distinct.size", false),
        ("collection.mutable.Set(new Half).contains(new Half)", true),
        ("Map(new Half -> 1).get(new Half)", true),
    ] {
        let entry = program.expression(expression).unwrap();
        let run = entry.run(&[], Oracle::default(), &Bounds::default());
        assert_eq!(!run.caveats.is_empty(), is_flagged, "{expression}");
    }
}

fn check_claims(folder: &str) {
    let mut wrong = Vec::new();
    for file in fs::read_dir(folder).unwrap() {
        let text = fs::read_to_string(file.unwrap().path()).unwrap();
        let program = load(&text);
        let claims = text.lines().filter_map(|line| line.trim().strip_prefix("//> "));
        for (expression, expected) in claims.map(|claim| claim.split_once(" ==> ").unwrap()) {
            let actual = outcome(&program, expression);
            if expected.starts_with("throws ") && actual.starts_with(expected) {
                continue;
            }
            // What is printed must read back as itself.
            if actual != expected || outcome(&program, &actual) != actual {
                wrong.push(format!("{expression}\n  gives {actual}\n  not   {expected}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn long_programs_do_not_overflow_the_stack() {
    let sum = vec!["1"; 20_000].join(" + ");
    let list = vec!["1"; 20_000].join(", ");
    let values: String = (0..2_000).map(|n| format!("val x{} = x{n} + 1\n", n + 1)).collect();
    let program =
        load(&format!("def list = List({list})\ndef block = {{ val x0 = 0\n{values} x2000 }}"));
    assert_eq!(outcome(&program, &sum), "20000");
    assert_eq!(outcome(&program, "list.map(_ * 2).sum"), "40000");
    assert_eq!(outcome(&program, "block"), "2000");
}

#[test]
fn definitions_that_lead_back_to_themselves_load() {
    for (text, expected) in [
        ("trait T { def n = 1; object O extends T }\ndef f = new T {}.O.O.n", "1"),
        ("class B[-T]\nclass A extends B[B[A]]\ndef g(a: A): B[A] = a\ndef f = 2", "2"),
        ("type A = (A, A, A, A, A, A)\ndef g(a: A) = a\ndef f = 3", "3"),
        (
            "class C[+P, +Q, +R, +S, +T]\nclass A extends C[A, A, A, A, A]\n\
             class B extends C[B, B, B, B, B]\ndef f = List(new A, new B).size",
            "2",
        ),
        ("def g[A <: B, B <: A](a: A) = a.toString\ndef f = 4", "4"),
        (
            "class N[-T]\nclass C[X] extends N[N[C[C[X]]]]\ndef g(c: C[Int]): N[C[Int]] = c\ndef f = 5",
            "5",
        ),
    ] {
        assert_eq!(outcome(&load(text), "f"), expected, "{text}");
    }
}

#[test]
fn an_entry_stages_only_what_it_can_reach() {
    let program = load(
        "case class P(x: Int)\ndef show(p: P) = p.toString\ndef other = Map(1 -> 2.5).toString",
    );
    let tree = program.function("show").unwrap().stage().unwrap().to_string();
    assert!(tree.contains("P.toString"), "{tree}");
    assert!(!tree.contains("Map") && !tree.contains("Double"), "{tree}");
}

#[test]
fn functions_have_the_shortest_name_that_tells_them_apart() {
    let program = load(
        "object A { def f(x: Int) = 1; def g() = 1; def g(x: Int) = 2; private def h = 3 }
         object B { def f(x: Int) = 2; def size(t: T) = 0 }
         sealed trait T { def size: Int; def depth = 0 }
         case object U extends T { def size = 1 }",
    );
    let names: Vec<_> =
        program.functions().iter().map(|it| (it.name.as_str(), it.public)).collect();
    let public = |name| (name, true);
    let expected = [
        ["A.f", "g", "g#2"].map(public).to_vec(),
        vec![("h", false)],
        ["B.f", "size", "T.size", "T.depth"].map(public).to_vec(),
        vec![("depth", false)],
    ];
    assert_eq!(names, expected.concat());
}

#[test]
fn the_right_side_of_a_lazy_operator_is_a_branch() {
    let text = "def f(a: Int, b: Int) = a > 0 && (b > 1 || b < -1)";
    let tree = load(text).function("f").unwrap().marked().stage().unwrap();
    let branches: Vec<_> = tree.branches().iter().map(|it| &text[it.bytes()]).collect();
    assert_eq!(branches, ["b > 1 || b < -1", "b < -1"]);
}

#[test]
fn the_only_method_marked_main_is_main() {
    let program = load("def twice(n: Int) = 2 * n\n@main def hello(): Unit = println(twice(2))");
    let run = program.function("main").unwrap().run(&[], Oracle::default(), &Bounds::default());
    assert_eq!(program.show_output(&run.output), "4\n");
    assert!(load("@main def a() = 1\n@main def b() = 2").function("main").is_err());
}

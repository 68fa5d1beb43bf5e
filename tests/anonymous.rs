//! What `check` and `diff` may not take to be proved of Scala's anonymous classes.
#![cfg(feature = "scala")]

pub mod common;

use common::Desk;

/// The verdict on `f` between two versions of `text`, which have 1 and 2 for its `N`.
fn verdict(text: &str) -> String {
    let [one, two] = ["1", "2"].map(|n| text.replace('N', n));
    let desk = Desk::of(&[("One.scala", &one), ("Two.scala", &two)]);
    desk.records("diff One.scala Two.scala f")[0]["verdict"].as_str().unwrap().to_owned()
}

#[test]
fn the_methods_of_an_anonymous_result_are_not_taken_to_agree() {
    for text in [
        "trait S { def v: Int }; def f(): S = new S { def v = N }",
        "trait S { def v: Int }; def f() = List(new S { val v = N })",
        "trait S { def v(k: Int): Int }; def f(): S = _ => N",
        "trait S { def v: Int }; def f(): S = { class Local extends S { def v = N }; new Local }",
        "sealed trait S { def v: Int }; case object Z extends S { def v = 0 }
        def f(): S = new S { def v = N }",
        "def f(): Ordering[Int] = new Ordering[Int] { def compare(a: Int, b: Int) = N }",
    ] {
        assert_eq!(verdict(text), "undecided", "{text}");
    }
}

#[test]
fn the_rest_of_such_a_result_is_still_compared() {
    assert_eq!(verdict("trait S { def v: Int }; def f() = (new S { def v = 0 }, N)"), "differs");
}

#[test]
fn an_argument_may_be_an_anonymous_instance() {
    let named = "trait S { def v: Int }
case object One extends S { def v = 1 }
def divide(s: S) = 1 / s.v
def first(s: S) = 0
";
    let both = format!("{named}def zero: S = new S {{ def v = 0 }}");
    let desk = Desk::of(&[("Named.scala", named), ("Both.scala", &both)]);
    for (command, verdict) in [
        ("check Named.scala divide", "holds"),
        ("check Both.scala divide", "undecided"),
        ("diff Both.scala Named.scala first", "undecided"),
        ("diff Named.scala Both.scala first", "equivalent"),
    ] {
        assert_eq!(desk.records(command)[0]["verdict"], verdict, "{command}");
    }
}

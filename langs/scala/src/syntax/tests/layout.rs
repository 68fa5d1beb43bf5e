//! Line breaks and indentation in each version of Scala.

use super::{check, parsed, parsed_as};

#[test]
fn line_breaks() {
    check(&[
        ("a +\n b\nc\n  .d\n(e)", "(+ a b) c.d e"),
        ("(a\n + b)", "(+ a b)"),
        ("a toList\n\nb", "a.toList b"),
        ("f\n{ a }\n\n{ b }", "f(a) b"),
        ("f\n// comment\n{ a }", "f(a)"),
        ("a /*\n*/ b", "a b"),
        ("if (a)\n\n  b\nelse\n  c", "(if a b c)"),
        ("class A\n(x: B)\nextends C\n{\n}", "(class A (x:B) <C>)"),
        ("class A\n(1, 2)", "(class A) (tuple 1 2)"),
        ("f(x => {\n a\n b\n})", "f((x => {a b}))"),
        ("for {\n a <- b\n if c\n d = e\n}\nyield f", "(for (<- a b) (guard c) (= d e) yield f)"),
        (
            "a match {\n case B\n  | C\n  if d =>\n e\n f\n case _ =>\n}",
            "(match a [(| `B` `C`) if d {e f}] [_ ()])",
        ),
        ("@tailrec\nprivate\ndef f = 1", "(private def f 1)"),
    ]);
}

#[test]
fn indentation_means_nothing_in_scala_2() {
    check(&[
        ("{ if (c)\n  a\n  b\n}", "{(if c a) b}"),
        ("while (c)\n  a\n  b", "(while c a) b"),
        ("object A {\n def f =\n   1\n   def g = 2\n}", "(object A (def f 1) (def g 2))"),
        ("if (a)\n  if (b) c\nelse d", "(if a (if b c d))"),
        ("a\n  + b", "a (unary_+ b)"),
        ("a\n  (b)", "a b"),
        ("a match {\n    case B =>\n  c\n      d\ncase E => f }", "(match a [`B` {c d}] [`E` f])"),
    ]);
}

#[test]
fn any_sign_of_scala_3_makes_indentation_count() {
    let signs = [
        "import a.*",
        "if a then b",
        "object O:\n  1",
        "enum E { case A }",
        "given A = b",
        "def f =\n  val x = 1\n  x",
        "def f =\n  a\n  b",
        "a\n  && b",
        "a match\n  case _ => 1",
        "f(using a)",
        "for (a <- b) do c",
        "xs.map: x =>\n  x",
    ];
    for sign in signs {
        let trees = parsed(&format!("if (c)\n  a\n  b\n{sign}"));
        assert!(trees.starts_with("(if c {a b}) "), "{sign}: {trees}");
    }
}

#[test]
fn a_top_level_function_is_a_sign_unless_the_file_has_old_syntax() {
    let function = "def f = {\n  if (c)\n    a\n    b\n}";
    assert_eq!(parsed_as("A.scala", function), "(def f (if c {a b}))");
    assert_eq!(
        parsed_as("A.scala", &format!("{function}\ndef g() {{ }}")),
        "(def f {(if c a) b}) (def g () :Unit ())"
    );
}

#[test]
fn indented_blocks() {
    check(&[
        ("if a then\n  if b then c\nelse\n  d\n  e\nend if\nf", "(if a (if b c) {d e}) f"),
        ("if a then\n  b;\nelse\n  c;\nd", "(if a b c) d"),
        ("if\n  a\n  b\nthen c\nelse if d then\n  e", "(if {a b} c (if d e))"),
        ("while\n  a\ndo\n  b\n  c\nd", "(while a {b c}) d"),
        ("for\n  a <- b\n  if c\nyield\n  d\n  e", "(for (<- a b) (guard c) yield {d e})"),
        ("for a <- b\n    c <- d\ndo e\nf", "(for (<- a b) (<- c d) e) f"),
        (
            "try\n  a\n  b\ncatch\n  case _ => c\nfinally\n  d",
            "(try {a b} (cases [_ c]) finally d)",
        ),
        (
            "a match\n  case B => c match\n    case D => e\n  case F =>\ng",
            "(match a [`B` (match c [`D` e])] [`F` ()]) g",
        ),
        ("def f = a match\ncase B =>\n  c\ncase D => e\ng", "(def f (match a [`B` c] [`D` e])) g"),
        ("val f: A =\n  case B => c\nd", "(val f :A (cases [`B` c])) d"),
        ("f(x =>\n  val y = x\n  y\n, z)", "f((x => {(val y x) y}) z)"),
        ("f(\n  a match\n    case B => c,\n  d)", "f((match a [`B` c]) d)"),
        ("def f(a: A,\n      b: B) =\n  val c = a\n  c", "(def f (a:A b:B) {(val c a) c})"),
        ("def f =\n  val a = b\n  (a, a)", "(def f {(val a b) (tuple a a)})"),
        (
            "def f =\n  val a = g\n    (b)\n  a\n  + 1\n  -a",
            "(def f {(val a g(b)) (+ a 1) (unary_- a)})",
        ),
        ("val a =\n    b\n  || c\nd", "(val a (|| b c)) d"),
    ]);
}

#[test]
fn colon_arguments() {
    check(&[
        ("f(a):\n  b\n  c\nd", "f(a)({b c}) d"),
        (
            "xs\n  .map: x =>\n    a\n    b\n  .collect:\n    case C => d\n  .sum",
            "xs.map((x => {a b})).collect((cases [`C` d])).sum",
        ),
        ("xs.fold(0): (a, b) =>\n  a", "xs.fold(0)((a b => a))"),
        ("a orElse:\n  b", "(orElse a b)"),
        ("new A:\n  def f = 1\nb", "(anonymous <A> (def f 1)) b"),
    ]);
}

#[test]
fn the_way_a_file_is_saved_does_not_matter() {
    let text =
        "object A:\n  def f =\n    val s = \"\"\"a\nb\"\"\" // c\n\n    s\n  def g = 1\nend A\n";
    let expected = r#"(object A (def f {(val s "a\nb") s}) (def g 1))"#;
    check(&[
        (text, expected),
        (text.trim_end(), expected),
        (&format!("\u{FEFF}{}", text.replace('\n', "\r\n")), expected),
        (&text.replace("  ", "\t"), expected),
        (&text.replace("\n  ", "\n\t"), expected),
        (&format!("#!/usr/bin/env scala\n{text}"), expected),
        ("", ""),
    ]);
}

//! Bad input and huge input.

use forkwise_core::Source;

use super::{check, parsed};
use crate::syntax::{MAX_NESTING, parse_file};

#[test]
fn syntax_errors_say_what_was_expected() {
    check(&[
        (
            "object A {\n  def f = g(1 + h(2)\n}",
            "3:1 expected `)`, found `}` (the `(` at line 2, column 12 is still open)",
        ),
        (
            "object A {\n  val b = 1\n\n",
            "2:12 expected `}`, found the end of the input (the `{` at line 1, column 10 is still open)",
        ),
        ("object A { }\n}", "2:1 this `}` closes nothing"),
        ("def f(a) = 1", "1:8 expected `:` and the parameter's type, found `)`"),
        ("def f(a: Int): Int { a }", "1:20 expected `=`, found `{`"),
        ("val a\nval b = 1", "1:6 expected `=`, found the end of the line"),
        ("val a = ;", "1:9 expected an expression, found `;`"),
        ("val a = 1 val b = 2", "1:11 expected `;` or a new line, found `val`"),
        ("a match { case B -> 1; }", "1:22 expected `=>`, found `;`"),
        (
            "object A:\n  def f =\n    if a then b else\n  def g = 1",
            "4:3 expected an expression, found `def`",
        ),
        ("class A: def f = 1", "1:10 expected indented definitions on a new line, found `def`"),
        ("for x <- xs", "1:12 expected `yield` or `do`, found the end of the input"),
        ("a match b", "1:9 expected `{`, or `case` on a new line, found `b`"),
        ("if a > b c", "1:11 expected `then`, found the end of the input"),
        ("1 + if (a) b else c", "1:5 expected an operand, found `if` (put it in parentheses)"),
        (
            "val a = _",
            "1:9 this `_` is not part of a larger expression (write a lambda with a named parameter, such as `x => x`)",
        ),
    ]);
}

#[test]
fn bad_literals() {
    check(&[
        ("2147483648", "1:1 this number is too large for an Int; add `L` to make it a Long"),
        ("9223372036854775808L", "1:1 this number is too large for a Long; use `BigInt(\"...\")`"),
        ("1e99f", "1:1 this number is too large for a Float"),
        ("'😀'", "1:1 this does not fit in one Char; use double quotes for a string"),
        (r#""\u12""#, r"1:1 expected four hexadecimal digits after `\u`"),
        ("val `a = 1", "1:5 expected a name and a closing backquote after this backquote"),
        ("0x", "1:1 this number is malformed"),
        ("1e999", "1:1 this number is too large for a Double"),
        ("f(\"a\n\")", "1:3 this string has no closing quote"),
        ("s\"a${b}", "1:2 this string has no closing quote"),
        (r#""\d""#, r"1:1 `\d` is not an escape; write `\\` for a backslash"),
        ("'ab'", "1:1 a character literal is one character between single quotes"),
        (
            "s\"$ \"",
            "1:3 expected a name or `{` after `$` in an interpolated string (write `$$` for a dollar sign)",
        ),
        ("a /* /* */", "1:3 this comment has no closing `*/`"),
    ]);
}

#[test]
fn odd_characters_are_named() {
    check(&[
        ("val a\u{200B} = 1", "1:6 unexpected invisible character U+200B (delete it)"),
        (
            "val\u{A0}a = 1",
            "1:4 unexpected invisible character U+00A0 (replace it with a plain space)",
        ),
        ("f(“a”)", "1:3 unexpected character `“` (U+201C) (it looks like `\"`; type that instead)"),
        ("a − b", "1:3 unexpected character `−` (U+2212) (it looks like `-`; type that instead)"),
        ("\0", "1:1 unexpected invisible character U+0000 (delete it)"),
    ]);
}

#[test]
fn deep_nesting_is_refused() {
    let openers = ["(", "{", "f(", "x => ", "if (a) ", "a = ", "s\"${", "package a\n", "throw "];
    let others = ["extension (a: A) private ", "a match { case _ if ", "def f = { "];
    let mut texts: Vec<_> = openers.iter().chain(&others).map(|text| text.repeat(10_000)).collect();
    texts.push("(".repeat(1_000_000));
    texts.push(format!("type T = {}A", "A => ".repeat(10_000)));
    for text in texts {
        assert!(parsed(&text).contains("nested more than 2000 levels deep"), "{}", &text[..40]);
    }
}

#[test]
fn nesting_below_the_limit_and_long_chains_parse_and_drop() {
    let nest = |open: &str, close: &str| {
        format!("{}a{}", open.repeat(MAX_NESTING - 5), close.repeat(MAX_NESTING - 5))
    };
    let chain = |link: &str| link.repeat(100_000);
    let texts = [
        nest("f(", ")"),
        nest("object A {", "}"),
        format!("type T = {}", nest("A[", "]")),
        format!("List({}1)", chain("1, ")),
        format!("{}a", chain("a + ")),
        format!("{}Nil", chain("1 :: ")),
        format!("a{}", chain(".f(1)")),
        format!("{}c", chain("if (a) b else ")),
        format!("val {}Nil = a", chain("_ :: ")),
        format!("type T = {}A", chain("A with ")),
        format!("object A {{\n{}}}", chain("  def f = 1\n  f\n")),
    ];
    for text in texts {
        assert!(parse_file(&Source::new("Test.sc", &text)).is_ok(), "{}", &text[..40]);
    }
}

/// Leaving out any stretch of a program gives a tree or an error with a place, never a panic.
#[test]
fn damaged_programs_never_panic() {
    let text = "package p\nimport a.{b => _}\nenum E[+A]:\n  case B(é: Int*)\ngiven g: O[A] with\n  \
        def f(x: => A) = x match\n    case L(h, t @ _*) if h > 'c' => s\"$h${t.map(_ + 0x1L)}\\n\"\n    \
        case _ => for y <- <a/> yield new C { z => }\nend g";
    assert!(parsed(text).starts_with("(package p"), "{}", parsed(text));
    let cuts: Vec<_> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
    for (index, &from) in cuts.iter().enumerate() {
        for &to in &cuts[index..] {
            let source = Source::new("Test.scala", format!("{}{}", &text[..from], &text[to..]));
            assert!(parse_file(&source).err().is_none_or(|error| error.location().is_some()));
        }
    }
}

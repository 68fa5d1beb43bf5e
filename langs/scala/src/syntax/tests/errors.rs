//! Huge input and damaged input.

use forkwise_core::Source;

use super::parsed;
use crate::syntax::{MAX_NESTING, parse_file};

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

//! Writes tests as source for JUnit 4, ScalaTest or MUnit.

use std::fmt::Write;

use forkwise_core::{Expected, Test};

use crate::show::quote;

pub(crate) const FRAMEWORKS: &[&str] = &["junit", "munit", "scalatest"];

/// The JVM limits the size of a class and of its constructor, so a large suite is a chain of classes.
const TESTS_PER_CLASS: usize = 250;
const LONGEST_NAME: usize = 150;

/// What the writer needs to know of the program.
pub(crate) struct Subject<'a> {
    /// The packages and objects whose members a call uses.
    pub(crate) open: Vec<String>,
    /// The object that a function is a member of.
    pub(crate) owner: &'a dyn Fn(&str) -> Option<String>,
    /// Whether an expression is true.
    pub(crate) is_true: &'a dyn Fn(&str) -> bool,
}

pub(crate) fn source(
    subject: &Subject,
    framework: &str,
    stem: &str,
    remark: &str,
    tests: &[Test],
) -> String {
    let (mut parent, equal) = match framework {
        "scalatest" => {
            (" extends org.scalatest.funsuite.AnyFunSuite".to_owned(), "assert(actual == expected)")
        }
        "munit" => (" extends munit.FunSuite".to_owned(), "assertEquals(actual, expected)"),
        _ => (
            String::new(),
            "if (actual != expected) org.junit.Assert.assertEquals(expected, actual)",
        ),
    };
    let mut text = format!("// {remark}\n");
    text.extend(subject.open.iter().map(|owner| format!("import {owner}._\n")));
    let (class, parts) = (class_name(stem), tests.len().div_ceil(TESTS_PER_CLASS).max(1));
    for part in 1..=parts {
        let (modifier, name) = if part < parts {
            ("abstract ", format!("{class}Part{part}"))
        } else {
            ("", class.clone())
        };
        let _ = writeln!(text, "\n{modifier}class {name}{parent} {{");
        if part == 1 {
            let _ = writeln!(
                text,
                "  protected def assertGives(actual: Any, expected: Any): Unit =\n    {equal}\n\n{THROWS}"
            );
        }
        for (test, number) in
            tests.iter().zip(1..).skip((part - 1) * TESTS_PER_CLASS).take(TESTS_PER_CLASS)
        {
            let title: String = test.title().chars().take(LONGEST_NAME).collect();
            let header = match framework {
                "junit" => format!("@org.junit.Test def {}_{number}(): Unit =", identifier(&title)),
                _ => format!("test({})", string(&format!("{title} ({number})"))),
            };
            let _ = writeln!(text, "\n  {header} {{\n    {}\n  }}", subject.assertion(test));
        }
        text += "}\n";
        parent = format!(" extends {name}");
    }
    text
}

/// An error is known by its simple name, since the program need not make its class visible.
const THROWS: &str = r#"  protected def assertRaises(call: => Any, name: String): Unit = assertGives(
    try "returns " + call catch { case error: Throwable => error.getClass.getName.split("[.$]").last },
    name
  )"#;

impl Subject<'_> {
    fn assertion(&self, test: &Test) -> String {
        // A suite inherits members such as `run`, which would hide the program's own.
        let owner = test.function.as_deref().and_then(self.owner);
        let call = owner.map_or(test.call.clone(), |owner| format!("{owner}.{}", test.call));
        match (&test.expected, test.caveats.first()) {
            (_, Some(caveat)) => format!("scala.util.Try({call}) // Not checked: {caveat}"),
            (Some(Expected::Throws(error)), _) => {
                format!("assertRaises({call}, {})", string(error))
            }
            (Some(Expected::Returns(value)), _) => {
                let probed = test
                    .probed
                    .as_ref()
                    .map(|(probes, seen)| (format!("{call}({})", probes.join(", ")), seen.clone()));
                if let Some((call, seen)) = &probed
                    && let Some(error) = seen.strip_prefix("throws ")
                    && (self.is_true)(&format!("scala.util.Try({call}).isFailure"))
                {
                    return format!("assertRaises({call}, {})", string(error));
                }
                let as_lists = (format!("{call}.toList"), format!("{value}.toList"));
                let mut ways =
                    [(call.clone(), value.clone())].into_iter().chain(probed).chain([as_lists]);
                match ways.find(|(actual, expected)| {
                    (self.is_true)(&format!("({actual}: Any) == ({expected}: Any)"))
                }) {
                    Some((actual, expected)) => format!("assertGives({actual}, {expected})"),
                    None => format!("{call} // It returns {value}, which `==` cannot check."),
                }
            }
            _ => call,
        }
    }
}

fn string(text: &str) -> String {
    quote(&text.encode_utf16().collect::<Vec<_>>(), '"')
}

/// It must not be that of the object under test, which the file may well be named after.
fn class_name(stem: &str) -> String {
    let capital = |word: &str| word[..1].to_uppercase() + &word[1..];
    let words = stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = words.map(capital).collect();
    let name = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_apt = ["Test", "Tests", "Suite", "Spec"].iter().any(|end| name.ends_with(end));
    if is_apt { name.to_owned() } else { format!("{name}Suite") }
}

/// `title` in words that a method's name can hold.
fn identifier(title: &str) -> String {
    const WORDS: [(&str, &str); 13] = [
        ("==", "is"),
        ("!=", "is not"),
        ("<=", "at most"),
        (">=", "at least"),
        ("=>", "gives"),
        ("<", "below"),
        (">", "above"),
        ("::", "then"),
        ("+", "plus"),
        ("-", "minus"),
        ("*", "times"),
        ("/", "over"),
        ("%", "mod"),
    ];
    let spelt = WORDS
        .iter()
        .fold(title.to_owned(), |text, (sign, word)| text.replace(sign, &format!(" {word} ")));
    // An unknown such as `_0` must not pass for a number.
    let spelt = spelt.replace('_', "v");
    let words: Vec<_> =
        spelt.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("_");
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name } else { format!("test_{name}") }
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_are_identifiers() {
        assert_eq!(
            super::identifier("add when t == Fork(_0, -1), x <= _0"),
            "add_when_t_is_Fork_v0_minus_1_x_at_most_v0"
        );
        assert_eq!(super::identifier("é(1)"), "test_1");
        assert_eq!(
            ["sets", "2-my_test", ""].map(super::class_name),
            ["SetsSuite", "MyTest", "Suite"]
        );
    }
}

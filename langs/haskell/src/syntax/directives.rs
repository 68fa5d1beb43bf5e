//! The lines for the C preprocessor, and its conditionals.

use std::ops::Range;

use forkwise_core::{Diagnostic, Source, Span};
use rustc_hash::FxHashMap;

use super::Result;
use super::characters::span_of;

/// The version of GHC whose library ours behaves as.
const COMPILER: (&str, i64) = ("__GLASGOW_HASKELL__", 900);

const WORDS: [&str; 11] = [
    "if", "ifdef", "ifndef", "elif", "else", "endif", "define", "undef", "include", "error", "line",
];

/// Whether a line that starts so is for the preprocessor.
pub(super) fn is_directive(line: &str) -> bool {
    split(line).is_some()
}

fn split(line: &str) -> Option<(&str, &str)> {
    let (word, rest) = word(line.strip_prefix('#')?);
    WORDS.contains(&word).then_some((word, rest))
}

fn word(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches([' ', '\t']);
    text.split_at(span_of(text, |c| c.is_ascii_alphanumeric() || c == '_'))
}

/// What a directive leaves to the lexer.
pub(super) enum Action<'a> {
    /// A name, its parameters, and the bytes of its body.
    Define(&'a str, Option<Vec<&'a str>>, Range<usize>),
    Undefine(&'a str),
    Include(&'a str, Span),
}

/// The texts of the macros, and the conditionals that are open.
#[derive(Default)]
pub(super) struct Directives<'a> {
    macros: FxHashMap<&'a str, &'a str>,
    open: Vec<Conditional>,
}

struct Conditional {
    span: Span,
    is_active: bool,
    /// Whether no later branch may be taken.
    is_settled: bool,
}

impl<'a> Directives<'a> {
    /// Obeys the directive at `start`, and skips what it turns off. Gives where code goes on.
    pub(super) fn obey(
        &mut self,
        source: &Source,
        code: &'a str,
        start: usize,
    ) -> Result<(usize, Option<Action<'a>>)> {
        let (mut at, mut action) = (start, None);
        loop {
            let mut end = at + span_of(&code[at..], |c| c != '\n');
            if is_directive(&code[at..end]) {
                while code[at..end].trim_end().ends_with('\\') && end < code.len() {
                    end += 1 + span_of(&code[end + 1..], |c| c != '\n');
                }
                action = self.line(&code[at..end], source.span(at..end))?;
            }
            if self.is_active() || end == code.len() {
                return Ok((end, action));
            }
            at = end + 1;
        }
    }

    /// What follows the name in the definition of a macro.
    fn definition(&self, name: &str) -> Option<&'a str> {
        self.macros.get(name).copied()
    }

    pub(super) fn finish(&self) -> Result<()> {
        self.open.last().map_or(Ok(()), |open| {
            Err(Diagnostic::at(open.span, "this conditional is never closed")
                .with_help("add `#endif`"))
        })
    }

    fn is_active(&self) -> bool {
        self.open.last().is_none_or(|open| open.is_active)
    }

    fn line(&mut self, line: &'a str, span: Span) -> Result<Option<Action<'a>>> {
        let Some((directive, rest)) = split(line) else { return Ok(None) };
        let stray = || Diagnostic::at(span, format!("this `#{directive}` follows no `#if`"));
        let (name, value) = word(rest);
        match directive {
            "if" | "ifdef" | "ifndef" => {
                let is_live = self.is_active();
                let is_active = is_live
                    && match directive {
                        "if" => self.holds(rest, span)?,
                        _ => self.is_defined(name) == (directive == "ifdef"),
                    };
                self.open.push(Conditional { span, is_active, is_settled: is_active || !is_live });
            }
            "elif" | "else" => {
                let mut open = self.open.pop().ok_or_else(stray)?;
                open.is_active =
                    !open.is_settled && (directive == "else" || self.holds(rest, span)?);
                open.is_settled |= open.is_active;
                self.open.push(open);
            }
            "endif" => _ = self.open.pop().ok_or_else(stray)?,
            _ if !self.is_active() => {}
            "define" => {
                let (params, body) = match value.strip_prefix('(').and_then(|it| it.split_once(')'))
                {
                    Some((params, body)) => {
                        (Some(params.split_terminator(',').map(str::trim).collect()), body)
                    }
                    None => (None, value),
                };
                let start = span.bytes().end - body.len();
                let body = body.split("/*").next().unwrap_or(body);
                self.macros.insert(name, body.trim());
                return Ok(Some(Action::Define(name, params, start..start + body.len())));
            }
            "undef" => {
                self.macros.remove(name);
                return Ok(Some(Action::Undefine(name)));
            }
            "include" => {
                let Some(path) = rest.split('"').nth(1) else {
                    return Err(Diagnostic::at(span, "a system header cannot be included")
                        .with_help("name a file of the program, in quotes"));
                };
                return Ok(Some(Action::Include(path, span)));
            }
            "error" => return Err(Diagnostic::at(span, format!("`#error`: {}", rest.trim()))),
            _ => {}
        }
        Ok(None)
    }

    fn is_defined(&self, name: &str) -> bool {
        name == COMPILER.0 || self.definition(name).is_some()
    }

    fn holds(&self, condition: &str, span: Span) -> Result<bool> {
        let mut rest = condition.split("/*").next().unwrap_or(condition);
        match self.binary(&mut rest, 0, 0) {
            Some(value) if rest.trim().is_empty() => Ok(value != 0),
            _ => Err(Diagnostic::at(span, "this condition is not supported")
                .with_help("use numbers, `defined`, comparisons, `!`, `&&` and `||`")),
        }
    }

    fn binary(&self, rest: &mut &str, level: usize, depth: usize) -> Option<i64> {
        const LEVELS: [&[&str]; 4] = [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"]];
        let Some(operators) = LEVELS.get(level) else { return self.unary(rest, depth) };
        let mut left = self.binary(rest, level + 1, depth)?;
        while let Some(operator) = operators.iter().find(|operator| eat(rest, operator)) {
            let right = self.binary(rest, level + 1, depth)?;
            left = i64::from(match *operator {
                "||" => left != 0 || right != 0,
                "&&" => left != 0 && right != 0,
                "==" => left == right,
                "!=" => left != right,
                "<=" => left <= right,
                ">=" => left >= right,
                "<" => left < right,
                _ => left > right,
            });
        }
        Some(left)
    }

    fn unary(&self, rest: &mut &str, depth: usize) -> Option<i64> {
        if depth > 32 {
            return None;
        }
        if eat(rest, "!") {
            return Some(i64::from(self.unary(rest, depth + 1)? == 0));
        }
        if eat(rest, "(") {
            return self.binary(rest, 0, depth + 1).filter(|_| eat(rest, ")"));
        }
        match take_word(rest) {
            "" => None,
            "defined" => {
                let is_bracketed = eat(rest, "(");
                let is_defined = self.is_defined(take_word(rest));
                (!is_bracketed || eat(rest, ")")).then_some(is_defined.into())
            }
            "MIN_VERSION_base" => {
                let (version, after) = rest.trim_start().strip_prefix('(')?.split_once(')')?;
                *rest = after;
                let parts = version.split(',').map(|part| part.trim().parse().ok());
                Some((parts.collect::<Option<Vec<u32>>>()? <= vec![4, 15, 1]).into())
            }
            name if name == COMPILER.0 => Some(COMPILER.1),
            name if name.starts_with(|c: char| c.is_ascii_digit()) => name.parse().ok(),
            name => self.definition(name).map_or(Some(0), |value| value.parse().ok()),
        }
    }
}

fn eat(rest: &mut &str, wanted: &str) -> bool {
    rest.trim_start().strip_prefix(wanted).map(|after| *rest = after).is_some()
}

fn take_word<'a>(rest: &mut &'a str) -> &'a str {
    let (taken, after) = word(rest);
    *rest = after;
    taken
}

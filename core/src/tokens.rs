//! A cursor over tokens, for a parser that is written by hand.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, abridged};
use crate::source::{Source, Span};

/// A token where it stands.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Lexeme<'s, T> {
    /// Its kind.
    pub token: T,
    /// Its spelling.
    pub text: &'s str,
    /// Its place.
    pub span: Span,
}

/// The tokens of one source, and how many of them have been taken.
///
/// ```
/// use forkwise_core::{Source, Tokens};
///
/// let source = Source::new("sum", "1 + 2");
/// let found = [('n', 0..1), ('+', 2..3), ('n', 4..5)].map(Ok);
/// let mut tokens = Tokens::new(&source, found, '$')?;
/// let first = tokens.expect('n', "a number")?;
/// assert!(tokens.eat('+'));
/// assert_eq!(tokens.since(first.span), source.span(0..3));
/// assert_eq!(tokens.expect('$', "the end").unwrap_err().message(), "expected the end, found `2`");
/// # Ok::<(), forkwise_core::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tokens<'s, T> {
    /// The last stands for the end of the text, and is never passed.
    lexemes: Vec<Lexeme<'s, T>>,
    position: usize,
    help: fn(T, &str) -> Option<&'static str>,
}

impl<'s, T: Copy + PartialEq> Tokens<'s, T> {
    /// What a lexer has `found` in `source`, each with its bytes, and then `end` for ever. Gives the
    /// lexer's first error, if it has one.
    pub fn new(
        source: &'s Source,
        found: impl IntoIterator<Item = Result<(T, Range<usize>), Diagnostic>>,
        end: T,
    ) -> Result<Self, Diagnostic> {
        let lexeme = |(token, bytes): (T, Range<usize>)| Lexeme {
            token,
            text: &source.text()[bytes.clone()],
            span: source.span(bytes),
        };
        let mut lexemes: Vec<_> =
            found.into_iter().map(|it| it.map(lexeme)).collect::<Result<_, _>>()?;
        let after = lexemes.last().map_or(0, |last| last.span.bytes().end);
        lexemes.push(lexeme((end, after..after)));
        Ok(Tokens { lexemes, position: 0, help: |_, _| None })
    }

    /// Has `help` advise on each error, from the token that was found and what was wanted.
    pub fn with_help(self, help: fn(T, &str) -> Option<&'static str>) -> Self {
        Tokens { help, ..self }
    }

    /// How many have been taken.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Those that have not been taken. The last is the end of the text.
    pub fn rest(&self) -> &[Lexeme<'s, T>] {
        &self.lexemes[self.position..]
    }

    /// The next token.
    pub fn peek(&self) -> T {
        self.lexemes[self.position].token
    }

    /// The place of the next token.
    pub fn span(&self) -> Span {
        self.lexemes[self.position].span
    }

    /// From `start` to the last token that was taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.lexemes[self.position.saturating_sub(1)].span)
    }

    /// Takes the next token.
    pub fn advance(&mut self) -> Lexeme<'s, T> {
        let lexeme = self.lexemes[self.position];
        self.position += usize::from(self.rest().len() > 1);
        lexeme
    }

    /// Takes the next token if it is `token`, and says whether it was.
    pub fn eat(&mut self, token: T) -> bool {
        let found = self.peek() == token;
        if found {
            self.advance();
        }
        found
    }

    /// Takes the next token, which is [`unexpected`](Self::unexpected) unless it is `token`.
    pub fn expect(&mut self, token: T, wanted: &str) -> Result<Lexeme<'s, T>, Diagnostic> {
        if self.peek() == token { Ok(self.advance()) } else { Err(self.unexpected(wanted)) }
    }

    /// The error for the next token, where `wanted` should be: "a name", say.
    pub fn unexpected(&self, wanted: &str) -> Diagnostic {
        let found = match self.rest() {
            [next, _, ..] => format!("`{}`", abridged(next.text)),
            _ => "the end of the text".to_owned(),
        };
        let error = Diagnostic::at(self.span(), format!("expected {wanted}, found {found}"));
        (self.help)(self.peek(), wanted).into_iter().fold(error, Diagnostic::with_help)
    }
}

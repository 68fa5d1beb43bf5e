//! Messages about bad input.

use std::fmt;

use rustc_hash::FxHashSet;

use crate::characters::{appearance, disguised_letter, is_invisible, misleading_at, unmask};
use crate::name::Name;
use crate::source::{Location, Source, Span};

/// What is wrong, where, and what to do about it.
///
/// A language gives the span. The framework adds the source that the span belongs to, so a
/// diagnostic that reaches a library user displays as `file:line:column: message`.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    message: String,
    span: Span,
    help: Option<String>,
    source: Option<Source>,
}

impl Diagnostic {
    /// A diagnostic with no place.
    pub fn new(message: impl Into<String>) -> Diagnostic {
        Diagnostic::at(Span::default(), message)
    }

    /// A diagnostic about `span`.
    pub fn at(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic(Box::new(Details { message: message.into(), span, help: None, source: None }))
    }

    /// The error for a character that starts no token.
    pub fn stray(c: char, span: Span) -> Diagnostic {
        let code = u32::from(c);
        if is_invisible(c) {
            let help =
                if c.is_whitespace() { "replace it with a plain space" } else { "delete it" };
            return Diagnostic::at(span, format!("unexpected invisible character U+{code:04X}"))
                .with_help(help);
        } else if c.is_ascii() {
            return Diagnostic::at(span, format!("unexpected character `{c}`"));
        }
        let error = Diagnostic::at(span, format!("unexpected character `{c}` (U+{code:04X})"));
        match appearance(&c.to_string()) {
            plain if plain.is_ascii() => {
                error.with_help(format!("it looks like `{plain}`; type that instead"))
            }
            _ => error,
        }
    }

    /// The error for a generated parser that stopped at the byte `offset`, where `wanted` should be.
    pub fn expected(source: &Source, offset: usize, wanted: impl fmt::Display) -> Diagnostic {
        Diagnostic::at(source.span(offset..offset), format!("expected {wanted}"))
    }

    /// Fails at the first of `definitions` whose name an earlier one has.
    ///
    /// ```
    /// use forkwise_core::{Diagnostic, Span};
    ///
    /// let definitions = ["f", "g", "f"].map(|name| (name.into(), Span::default()));
    /// assert!(Diagnostic::unless_distinct(definitions[..2].to_vec()).is_ok());
    /// let error = Diagnostic::unless_distinct(definitions).unwrap_err();
    /// assert_eq!(error.message(), "`f` is defined twice");
    /// ```
    pub fn unless_distinct(
        definitions: impl IntoIterator<Item = (Name, Span)>,
    ) -> Result<(), Diagnostic> {
        let mut names = FxHashSet::default();
        definitions.into_iter().try_for_each(|(name, span)| match names.insert(name) {
            true => Ok(()),
            false => Err(Diagnostic::at(span, format!("`{}` is defined twice", abridged(&name)))),
        })
    }

    /// Says what to do next.
    pub fn with_help(mut self, help: impl Into<String>) -> Diagnostic {
        self.0.help = Some(help.into());
        self
    }

    /// Suggests the one of `known` that is nearest to `name`, if any is near.
    pub fn suggesting<S: AsRef<str>>(
        self,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Diagnostic {
        let Some(near) = nearest(name, known) else { return self.naming(disguised_letter(name)) };
        let disguised = disguised_letter(name).or_else(|| disguised_letter(near.as_ref()));
        self.naming(disguised).with_help(format!("did you mean `{}`?", near.as_ref()))
    }

    /// Tells of a misleading character, unless the message does.
    fn naming(mut self, c: Option<char>) -> Diagnostic {
        if let Some(c) = c.filter(|_| !self.0.message.contains("U+")) {
            self.0.message += &format!("; {}", unmask(c));
        }
        self
    }

    /// Remembers the one of `sources` that holds the span. If the span starts at an invisible
    /// character, or at a character or a word that only looks like ASCII, the message then names it.
    pub fn within<'s>(mut self, sources: impl IntoIterator<Item = &'s Source>) -> Diagnostic {
        if let Some(source) = sources.into_iter().find(|source| source.owns(self.0.span)) {
            self.0.source = Some(source.clone());
            let misleading = misleading_at(source.text(), self.0.span.bytes().start);
            return self.naming(misleading);
        }
        self
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do next.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The text at fault.
    pub fn span(&self) -> Span {
        self.0.span
    }

    /// The source that holds the span, once [`within`](Self::within) has found it.
    pub fn file(&self) -> Option<&Source> {
        self.0.source.as_ref()
    }

    /// Where the span starts.
    pub fn location(&self) -> Option<Location> {
        self.file()?.locate(self.span())
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = self.location() {
            write!(f, "{location}: ")?;
        }
        f.write_str(self.message())?;
        self.help().map_or(Ok(()), |help| write!(f, " ({help})"))
    }
}

impl std::error::Error for Diagnostic {}

/// The one of `known` that `name` is most likely a misspelling of: at most one slip in three
/// letters, case and look-alike letters aside. Names of one or two letters allow no slip.
pub(crate) fn nearest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let plain = |name: &str| match disguised_letter(name) {
        Some(_) => appearance(name).to_lowercase(),
        None => name.to_lowercase(),
    };
    let name = plain(name);
    let length = name.chars().count();
    let allowed = (length / 3).min(3);
    known
        .into_iter()
        .filter(|other| other.as_ref().chars().count().abs_diff(length) <= allowed)
        .map(|other| (strsim::osa_distance(&name, &plain(other.as_ref())), other))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, other)| other)
}

/// `text`, cut short if it is too long to quote in a message.
pub fn abridged(text: &str) -> String {
    text.char_indices().nth(60).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

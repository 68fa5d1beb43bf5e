//! Source text, and places in it.

use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

/// A named text: a file, or an expression from the command line. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Source(Arc<Text>, Role);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Subject,
    Support,
}

#[derive(Debug)]
struct Text {
    id: u32,
    name: String,
    text: String,
    index: OnceLock<Index>,
}

/// The offsets that a place is found from, so that a long line is not read again for each.
#[derive(Debug)]
struct Index {
    line_starts: Vec<usize>,
    /// The bytes that start no character.
    continuations: Vec<usize>,
}

impl Source {
    /// A source whose spans differ from those of every other.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        Source::numbered(name.into(), text.into(), false)
    }

    /// A source of a language's own library. What happens in it is reported at the call that led
    /// there from the user's code.
    pub fn library(name: impl Into<String>, text: impl Into<String>) -> Source {
        Source::numbered(name.into(), text.into(), true)
    }

    fn numbered(name: String, text: String, is_library: bool) -> Source {
        static NEXT_ID: AtomicU32 = AtomicU32::new(2);
        let id = NEXT_ID.fetch_add(2, Ordering::Relaxed) + u32::from(is_library);
        Source(Arc::new(Text { id, name, text, index: OnceLock::new() }), Role::Subject)
    }

    /// The same source, as a file that only supports those that were asked about: one that they
    /// import, or that the user added to them.
    pub fn supporting(self) -> Source {
        Source(self.0, Role::Support)
    }

    /// Whether it is [`supporting`](Self::supporting).
    pub fn is_supporting(&self) -> bool {
        self.1 == Role::Support
    }

    /// The name that messages use, usually a path.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The span of these bytes of the text.
    pub fn span(&self, bytes: Range<usize>) -> Span {
        let clamp = |offset: usize| offset.min(self.text().len()).try_into().unwrap_or(u32::MAX);
        Span { source: self.0.id, start: clamp(bytes.start), end: clamp(bytes.end) }
    }

    /// Whether `span` is a span of this source.
    pub fn owns(&self, span: Span) -> bool {
        span.source == self.0.id
    }

    /// Where `span` starts, if it is a span of this source.
    pub fn locate(&self, span: Span) -> Option<Location> {
        if !self.owns(span) {
            return None;
        }
        let Index { line_starts, continuations } = self.0.index.get_or_init(|| {
            let text = self.text();
            let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
            Index {
                line_starts: std::iter::once(0).chain(breaks).collect(),
                continuations: (0..text.len()).filter(|it| !text.is_char_boundary(*it)).collect(),
            }
        });
        let offset = span.bytes().start;
        let line = line_starts.partition_point(|&start| start <= offset);
        let characters = |end: usize| end - continuations.partition_point(|&it| it < end);
        let column = characters(offset) - characters(line_starts[line - 1]) + 1;
        Some(Location { file: self.name().to_owned(), line, column })
    }
}

/// A stretch of one [`Source`]. The default span is nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    source: u32,
    start: u32,
    end: u32,
}

impl Span {
    /// The byte offsets in its source.
    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether it is in a [`Source::library`].
    pub fn is_in_library(self) -> bool {
        self.source % 2 == 1
    }

    /// Whether `other` lies within it.
    pub fn contains(self, other: Span) -> bool {
        self.source == other.source && self.start <= other.start && other.end <= self.end
    }

    /// The least span that covers this one and `other`, a span of the same source.
    pub fn to(self, other: Span) -> Span {
        Span {
            source: self.source,
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }
}

/// A place as people name it. It displays as `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Location {
    /// The source's name.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

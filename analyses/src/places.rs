//! Places in the source, as a listing has them.

use std::cmp::Reverse;

use forkwise_core::{Entry, Program, Span};

/// The text of `span` on one line, cut to a length that suits a listing.
pub fn excerpt(entry: &Entry, span: Span) -> String {
    const LONGEST: usize = 60;
    let Some(source) = entry.source_of(span) else { return String::new() };
    let words = source.text().get(span.bytes()).unwrap_or_default().split_whitespace();
    let mut characters = words.flat_map(|word| std::iter::once(' ').chain(word.chars())).skip(1);
    let mut text: String = characters.by_ref().take(LONGEST).collect();
    text.extend(characters.next().map(|_| '…'));
    text
}

/// A key by which spans are in the order of the source, and an expression comes before its parts.
pub(crate) fn source_order(program: &Program, span: Span) -> impl Ord + use<> {
    let file = program.files().iter().position(|file| file.owns(span));
    (file, span.bytes().start, Reverse(span.bytes().end))
}

//! From tokens to a tree, by recursive descent. Nothing is read twice: where two readings start
//! alike, a look ahead that steps over brackets tells them apart.

mod bindings;
mod declarations;
mod errors;
mod expressions;
mod header;
mod layout;
mod names;
mod patterns;
mod types;

use forkwise_core::{Nesting, Source, Span, Spanned};

use super::Result;
use super::token::{Kind, Token, Tokens};

/// How deep expressions, patterns and types may nest. Chains of operators, lists and blocks are flat.
const MAX_NESTING: usize = 2000;

pub(super) struct Parser<'a> {
    source: &'a Source,
    /// The files that `source` may include.
    others: &'a [Source],
    tokens: &'a Tokens,
    /// The place of the next token.
    at: usize,
    /// The column of the innermost block, or 0 within braces.
    indent: u32,
    /// The place of a token that may stand in that column: the first of the present item.
    item: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(source: &'a Source, others: &'a [Source], tokens: &'a Tokens) -> Parser<'a> {
        Parser { source, others, tokens, at: 0, indent: 0, item: 0 }
    }

    /// Checks that nothing is left.
    pub(super) fn finish(&self) -> Result<()> {
        if self.peek() == Kind::End { Ok(()) } else { Err(self.unexpected()) }
    }

    fn token_at(&self, place: usize) -> &'a Token {
        &self.tokens.list[place.min(self.tokens.list.len() - 1)]
    }

    fn token(&self) -> &'a Token {
        self.token_at(self.at)
    }

    fn kind_at(&self, place: usize) -> Kind {
        let token = self.token_at(place);
        let is_offside = token.starts_line && token.column <= self.indent && place != self.item;
        if is_offside && token.kind != Kind::End { Kind::Break } else { token.kind }
    }

    fn peek(&self) -> Kind {
        self.kind_at(self.at)
    }

    fn ahead(&self, distance: usize) -> Kind {
        self.kind_at(self.at + distance)
    }

    /// The place after the token at `place`, or after all that it brackets.
    fn after(&self, place: usize) -> usize {
        let token = self.token_at(place);
        if token.kind.opens() { token.link as usize + 1 } else { place + 1 }
    }

    /// The places of the coming tokens that are outside brackets. It never ends.
    fn outline(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.at), |&place| Some(self.after(place)))
    }

    fn span_at(&self, place: usize) -> Span {
        self.token_at(place).span
    }

    fn source_at(&self, place: usize) -> &'a Source {
        self.others.iter().find(|it| it.owns(self.span_at(place))).unwrap_or(self.source)
    }

    fn span(&self) -> Span {
        self.span_at(self.at)
    }

    /// From the token at `start` to the last one read.
    fn since(&self, start: usize) -> Span {
        let (first, last) =
            (self.span_at(start), self.span_at(self.at.saturating_sub(1).max(start)));
        // An `#include` may lie between.
        Some(first.to(last)).filter(|whole| whole.contains(last)).unwrap_or(first)
    }

    fn node<T>(&self, start: usize, kind: T) -> Spanned<T> {
        Spanned::new(self.since(start), kind)
    }

    fn text_at(&self, place: usize) -> &'a str {
        &self.source_at(place).text()[self.span_at(place).bytes()]
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let is_there = self.peek() == kind;
        self.at += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, kind: Kind, wanted: &str) -> Result<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    /// Whether the token at `place` is this word or operator, which is not reserved.
    fn is_at(&self, place: usize, spelling: &str) -> bool {
        let token = self.token_at(place);
        token.qualifier.is_none()
            && token.name.is_some_and(|name| &*name == spelling)
            && self.kind_at(place) != Kind::Break
    }

    fn eat_word(&mut self, spelling: &str) -> bool {
        let is_there = self.is_at(self.at, spelling);
        self.at += usize::from(is_there);
        is_there
    }

    /// Whether the token at `place` touches the next one and not an operand before it, as the `!`
    /// of `f !x` does.
    fn is_prefix(&self, place: usize) -> bool {
        let (token, next) = (self.token_at(place), self.token_at(place + 1));
        let follows_operand = place.checked_sub(1).map(|it| self.token_at(it)).is_some_and(|it| {
            let is_word = matches!(it.kind, Kind::Variable | Kind::Constructor | Kind::Underscore);
            it.touches(token) && (is_word || it.kind == Kind::Literal || it.kind.closes())
        });
        token.touches(next) && !next.kind.closes() && !follows_operand
    }

    fn has_extension(&self, name: &str) -> bool {
        self.tokens.extensions.iter().any(|extension| &**extension == name)
    }

    /// One or more of `item`, with `separator` between.
    fn separated<T>(
        &mut self,
        separator: Kind,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// As many of `item` as there are.
    fn many<T>(
        &mut self,
        starts: impl Fn(&Self) -> bool,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while starts(self) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// What the opening bracket that comes next holds, with commas between.
    fn bracketed<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let open = self.at;
        self.at += 1;
        let items =
            if self.peek().closes() { Vec::new() } else { self.separated(Kind::Comma, item)? };
        self.close(open)?;
        Ok(items)
    }

    /// Reads the partner of the bracket at `open`.
    fn close(&mut self, open: usize) -> Result<()> {
        let (kind, spelling) = match self.token_at(open).kind {
            Kind::OpenParen => (Kind::CloseParen, ')'),
            Kind::OpenBracket => (Kind::CloseBracket, ']'),
            _ => (Kind::CloseBrace, '}'),
        };
        if self.eat(kind) { Ok(()) } else { Err(self.unclosed(open, spelling)) }
    }

    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        Nesting::within(MAX_NESTING, self.span(), || inner(self))
    }
}

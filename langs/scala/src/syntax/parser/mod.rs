//! A recursive-descent parser. This file is its cursor; the others each hold a part of the grammar.
//!
//! It looks ahead, hopping over paired brackets, but never parses an expression twice.

mod classes;
mod control;
mod definitions;
mod expressions;
mod givens;
mod layout;
mod literals;
mod operands;
mod operators;
mod patterns;
mod statements;
mod types;

use forkwise_core::{Diagnostic, Name, Nesting, Source, Span};

use super::ast::{Ident, LambdaParam};
use super::token::{Kind, Token, Tokens};
use super::{MAX_NESTING, Result};
pub(super) use layout::Dialect;
use layout::Region;

pub(super) struct Parser<'s> {
    source: &'s Source,
    text: &'s str,
    tokens: &'s [Token],
    names: &'s [Name],
    /// The index of the next token. It never passes the last.
    at: usize,
    dialect: Dialect,
    saw_scala_2: bool,
    region: Region,
    /// The index of the last token whose line break has been passed over.
    joined: usize,
    /// The index of the token before which the last indented block ended.
    outdented: usize,
    /// The `_` placeholders that no lambda has claimed yet.
    placeholders: Vec<LambdaParam>,
    fresh_names: usize,
}

impl<'s> Parser<'s> {
    pub(super) fn new(source: &'s Source, tokens: &'s Tokens, dialect: Dialect) -> Self {
        Parser {
            source,
            text: source.text(),
            tokens: &tokens.list,
            names: &tokens.names,
            at: 0,
            dialect,
            saw_scala_2: false,
            region: Region::BRACES,
            joined: 0,
            outdented: 0,
            placeholders: Vec::new(),
            fresh_names: 0,
        }
    }

    fn token(&self, index: usize) -> &'s Token {
        &self.tokens[index.min(self.tokens.len() - 1)]
    }

    /// The next token, whatever line it is on.
    fn next(&self) -> &'s Token {
        &self.tokens[self.at]
    }

    /// The kind of the token `count` after the next, whatever line it is on.
    fn ahead(&self, count: usize) -> Kind {
        self.token(self.at + count).kind
    }

    fn spelling(&self, index: usize) -> &'s str {
        &self.text[self.token(index).bytes()]
    }

    /// Whether the token at `index` is this soft keyword or operator.
    fn is(&self, index: usize, spelling: &str) -> bool {
        matches!(self.token(index).kind, Kind::Word | Kind::Operator)
            && self.spelling(index) == spelling
    }

    /// The index after the token at `index`, or after its partner if it is an opening bracket.
    fn after(&self, index: usize) -> usize {
        let token = self.token(index);
        let is_paired = token.kind.closer().is_some() && token.link != 0;
        1 + if is_paired { token.link as usize } else { index }
    }

    fn bump(&mut self) {
        self.at = (self.at + 1).min(self.tokens.len() - 1);
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let found = self.peek() == kind;
        if found {
            self.bump();
        }
        found
    }

    fn eat_word(&mut self, spelling: &str) -> bool {
        self.is(self.at, spelling) && self.eat(self.next().kind)
    }

    fn expect(&mut self, kind: Kind) -> Result<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.expected(kind.describe())) }
    }

    /// Passes the opening bracket that is next, and all up to its partner.
    fn skip_brackets(&mut self) -> Result<()> {
        let after = self.after(self.at);
        if after == self.at + 1 {
            let message = format!("this {} is never closed", self.next().kind.describe());
            return Err(self.error(self.at, message));
        }
        self.at = after;
        Ok(())
    }

    /// Parses `inside` between the bracket `open` and its partner.
    fn enclosed<T>(
        &mut self,
        open: Kind,
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let start = self.at;
        self.expect(open)?;
        self.within(self.region.inside(open), |p| {
            let value = inside(p)?;
            match open.closer() {
                Some(close) if !p.eat(close) => Err(p.unclosed(start, close)),
                _ => Ok(value),
            }
        })
    }

    /// Items with commas between, and perhaps after, up to a closing bracket.
    fn commas<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.next().kind.is_closer() {
            self.start_item();
            let item = item(self)?;
            let is_last = !self.eat(Kind::Comma);
            if is_last {
                // Most lists have one item, and a vector would make room for four.
                items.reserve_exact(1);
            }
            items.push(item);
            if is_last {
                break;
            }
        }
        Ok(items)
    }

    /// One or more items with `separator` between.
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

    /// Parses `rule` if `keyword` is next.
    fn introduced<T>(
        &mut self,
        keyword: Kind,
        rule: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.eat(keyword) { rule(self).map(Some) } else { Ok(None) }
    }

    /// Every cycle in the grammar goes through here.
    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        Nesting::within(MAX_NESTING, self.span_of(self.at), || rule(self))
    }

    fn ident(&mut self) -> Result<Ident> {
        if self.peek().is_name() { Ok(self.take_word()) } else { Err(self.expected("a name")) }
    }

    /// Takes the next token, a name or a keyword, as a name.
    fn take_word(&mut self) -> Ident {
        let name = self.names[self.next().link as usize];
        let span = self.span_of(self.at);
        self.bump();
        Ident { name, span }
    }

    /// A name for something that the program leaves unnamed.
    fn fresh(&mut self, prefix: &str, span: Span) -> Ident {
        self.fresh_names += 1;
        Ident { name: Name::new(&format!("{prefix}${}", self.fresh_names)), span }
    }

    fn span_of(&self, index: usize) -> Span {
        self.source.span(self.token(index).bytes())
    }

    /// From the token at `start` to the last one taken.
    fn span_from(&self, start: usize) -> Span {
        let from = self.token(start).start as usize;
        let to = self.token(self.at.saturating_sub(1)).end as usize;
        self.source.span(from.min(to)..to)
    }

    fn error(&self, index: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::at(self.span_of(index), message)
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        let (kind, spelling) = (self.peek(), self.spelling(self.at));
        let found = if kind.is_name() && !spelling.is_ascii() {
            let codes = spelling.chars().filter(|c| !c.is_ascii()).take(4);
            let codes: Vec<_> = codes.map(|c| format!("U+{:04X}", u32::from(c))).collect();
            format!("`{spelling}` ({})", codes.join(" "))
        } else if kind.is_name() || matches!(kind, Kind::Integer | Kind::Decimal) {
            format!("`{}`", spelling.trim_matches('`'))
        } else {
            kind.describe().to_owned()
        };
        let ends_line = matches!(kind, Kind::Newline | Kind::Outdent);
        let span = if ends_line { self.span_from(self.at) } else { self.span_of(self.at) };
        Diagnostic::at(span, format!("expected {wanted}, found {found}"))
    }

    fn unclosed(&self, open: usize, close: Kind) -> Diagnostic {
        let error = self.expected(close.describe());
        let Some(place) = self.source.locate(self.span_of(open)) else { return error };
        let (bracket, line, column) = (self.token(open).kind.describe(), place.line, place.column);
        error.with_help(format!("the {bracket} at line {line}, column {column} is still open"))
    }
}

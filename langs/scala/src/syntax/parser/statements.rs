//! Sequences of statements, packages and imports.

use forkwise_core::Diagnostic;

use super::{Dialect, Kind, Parser, Result};
use crate::syntax::ast::{Def, DefKind, Expr, Import, Modifiers, Selector, Stat};

/// What a sequence of statements is the inside of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    /// A file or a package.
    Top,
    /// A class, a trait or an object.
    Members,
    Enum,
    Block,
}

impl Parser<'_> {
    pub(in crate::syntax) fn file(&mut self) -> Result<Vec<Stat>> {
        let stats = self.statements(Place::Top)?;
        match self.next().kind {
            Kind::Eof => Ok(stats),
            close if close.is_closer() => {
                Err(self.error(self.at, format!("this {} closes nothing", close.describe())))
            }
            _ => {
                self.join_line();
                Err(self.expected("a definition"))
            }
        }
    }

    pub(in crate::syntax) fn lone_expr(&mut self) -> Result<Expr> {
        self.within(self.region.inside(Kind::OpenParen), |p| {
            let expr = p.expr()?;
            p.refuse_placeholders(0)?;
            p.expect(Kind::Eof).map(|()| expr)
        })
    }

    /// Statements, up to a token that cannot start one.
    pub(super) fn statements(&mut self, place: Place) -> Result<Vec<Stat>> {
        let outer = self.region;
        let claimed = self.placeholders.len();
        let mut stats = Vec::new();
        loop {
            while self.eat(Kind::Semicolon) {}
            let next = self.next().kind;
            let starts = match next {
                Kind::Case => place == Place::Enum,
                Kind::OpenBracket => place == Place::Block,
                _ => next.starts_statement(),
            };
            if !starts || self.peek() == Kind::Outdent {
                break;
            }
            self.start_statement();
            self.statement(place, &mut stats)?;
            self.refuse_placeholders(claimed)?;
            match self.peek() {
                Kind::Semicolon | Kind::Newline => {}
                Kind::Case | Kind::Do => break,
                next if next.starts_statement() => return Err(self.expected("`;` or a new line")),
                _ => break,
            }
        }
        self.region = outer;
        Ok(stats)
    }

    /// Fails if a placeholder after the first `claimed` has found no expression to make a lambda of.
    fn refuse_placeholders(&self, claimed: usize) -> Result<()> {
        let Some(param) = self.placeholders.get(claimed) else { return Ok(()) };
        Err(Diagnostic::at(param.name.span, "this `_` is not part of a larger expression")
            .with_help("write a lambda with a named parameter, such as `x => x`"))
    }

    fn statement(&mut self, place: Place, stats: &mut Vec<Stat>) -> Result<()> {
        let start = self.at;
        let is_export = self.ahead(2) == Kind::Dot && self.ahead(1) != Kind::Operator;
        match self.next().kind {
            Kind::EndMarker => {
                self.require_scala_3()?;
                self.bump();
            }
            Kind::Import => {
                self.bump();
                let clauses = self.separated(Kind::Comma, Self::import)?;
                stats.extend(clauses.into_iter().map(Stat::Import));
            }
            Kind::Word if is_export && self.is(start, "export") && self.suggest_scala_3()? => {
                self.bump();
                let clauses = self.separated(Kind::Comma, Self::import)?;
                stats.extend(clauses.into_iter().map(Stat::Export));
            }
            Kind::Package if place == Place::Top && self.ahead(1) != Kind::Object => {
                let kind = self.nested(Self::package)?;
                let (modifiers, span) = (Modifiers::default(), self.span_from(start));
                stats.push(Stat::Def(Box::new(Def { kind, modifiers, span })));
            }
            _ if self.at_definition()? => self.definition(place, stats)?,
            _ => {
                if self.dialect == Dialect::Undecided && self.looks_like_scala_3(place, stats) {
                    self.suggest_scala_3()?;
                }
                stats.push(Stat::Expr(self.expr_in(place == Place::Block)?));
            }
        }
        Ok(())
    }

    /// Whether the expression that is next makes little sense as a statement of its own: it starts
    /// with an infix operator, or it is in a class and lines up with the body of the method before.
    fn looks_like_scala_3(&self, place: Place, before: &[Stat]) -> bool {
        if self.at_leading_operator() {
            return !self.is_prefix_operator(self.at);
        }
        let mut defs = before.iter().rev().map_while(|stat| match stat {
            Stat::Def(def) if place != Place::Block => Some(def),
            _ => None,
        });
        let indent = self.next().indent;
        let starting =
            |offset| self.tokens.partition_point(|token| (token.start as usize) < offset);
        let outer = defs.find(|def| self.token(starting(def.span.bytes().start)).indent < indent);
        let Some(DefKind::Function(function)) = outer.map(|def| &def.kind) else { return false };
        function.body.as_ref().is_some_and(|body| {
            let first = starting(body.span.bytes().start);
            let token = self.token(first);
            token.starts_line()
                && token.indent == indent
                && self.token(first - 1).kind == Kind::Equals
        })
    }

    fn package(&mut self) -> Result<DefKind> {
        self.bump();
        let path = self.separated(Kind::Dot, Self::ident)?;
        let members = |p: &mut Self| p.statements(Place::Top);
        let stats = match self.members(members)? {
            Some(stats) => stats,
            None if matches!(self.peek(), Kind::Newline | Kind::Semicolon | Kind::Eof) => {
                members(self)?
            }
            None => return Err(self.expected("`;` or a new line")),
        };
        Ok(DefKind::Package(path, stats))
    }

    fn import(&mut self) -> Result<Import> {
        let start = self.at;
        let mut path = Vec::new();
        while self.ahead(1) == Kind::Dot && (self.peek().is_name() || self.peek() == Kind::This) {
            path.push(self.take_word());
            self.bump();
        }
        let selectors = if self.peek() == Kind::OpenBrace {
            let parenthesized = self.region.inside(Kind::OpenParen);
            self.enclosed(Kind::OpenBrace, |p| {
                p.within(parenthesized, |p| p.commas(Self::selector))
            })?
        } else {
            vec![self.selector()?]
        };
        if path.is_empty() && !matches!(selectors[..], [Selector::Rename(..)]) {
            return Err(self.expected("`.`"));
        }
        Ok(Import { path, selectors, span: self.span_from(start) })
    }

    fn selector(&mut self) -> Result<Selector> {
        if self.eat(Kind::Underscore) {
            return Ok(Selector::Wildcard);
        }
        if self.eat_word("*") {
            self.suggest_scala_3()?;
            return Ok(Selector::Wildcard);
        }
        if self.is(self.at, "given") && self.suggest_scala_3()? {
            self.bump();
            if self.peek().is_name() {
                self.infix_type()?;
            }
            return Ok(Selector::Given);
        }
        let name = self.ident()?;
        if self.eat_word("as") {
            self.suggest_scala_3()?;
        } else if !self.eat(Kind::Arrow) {
            return Ok(Selector::Name(name));
        }
        Ok(if self.eat(Kind::Underscore) {
            Selector::Hide(name)
        } else {
            Selector::Rename(name, self.ident()?)
        })
    }
}

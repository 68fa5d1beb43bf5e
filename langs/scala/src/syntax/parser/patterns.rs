//! Patterns.

use super::operators::Chain;
use super::{Kind, Parser, Result};
use crate::syntax::ast::{Expr, ExprKind, Ident, Literal, Pattern, PatternKind};

fn join(left: Pattern, op: Ident, right: Pattern) -> Pattern {
    let span = left.span.to(right.span);
    let extractor = Expr { kind: ExprKind::Name(op.name), span: op.span };
    Pattern { kind: PatternKind::Extract(Box::new(extractor), vec![left, right]), span }
}

impl Parser<'_> {
    fn pattern_from(&self, start: usize, kind: PatternKind) -> Pattern {
        Pattern { kind, span: self.span_from(start) }
    }

    pub(super) fn pattern(&mut self) -> Result<Pattern> {
        self.nested(|p| {
            let start = p.at;
            if p.at_named_pattern() {
                p.require_scala_3()?;
                p.at += 2;
                p.pattern()?;
                return Ok(p.pattern_from(start, PatternKind::Unsupported("a named pattern")));
            }
            let first = p.typed_pattern()?;
            if !p.is(p.at, "|") {
                return Ok(first);
            }
            let mut alternatives = vec![first];
            while p.eat_word("|") {
                alternatives.push(p.typed_pattern()?);
            }
            Ok(p.pattern_from(start, PatternKind::Alternatives(alternatives)))
        })
    }

    /// Whether the `x =` of `C(x = p)` is next.
    fn at_named_pattern(&self) -> bool {
        self.ahead(1) == Kind::Equals
            && self.peek().is_name()
            && matches!(self.token(self.at - 1).kind, Kind::OpenParen | Kind::Comma)
    }

    pub(super) fn typed_pattern(&mut self) -> Result<Pattern> {
        let start = self.at;
        let pattern = if self.ahead(1) == Kind::Colon {
            self.defined_pattern()?
        } else {
            self.bound_pattern()?
        };
        let Some(ty) = self.introduced(Kind::Colon, Self::pattern_type)? else {
            return Ok(pattern);
        };
        Ok(self.pattern_from(start, PatternKind::Typed(Box::new(pattern), Box::new(ty))))
    }

    /// The left side of a definition, where a lone name is a variable however it is spelt.
    pub(super) fn defined_pattern(&mut self) -> Result<Pattern> {
        let after = self.token(self.at + 1);
        let is_lone = matches!(after.kind, Kind::Equals | Kind::Colon | Kind::Comma);
        if !(is_lone && self.peek().is_name()) {
            return self.bound_pattern();
        }
        let Ident { name, span } = self.take_word();
        Ok(Pattern { kind: PatternKind::Variable(name), span })
    }

    fn bound_pattern(&mut self) -> Result<Pattern> {
        let start = self.at;
        if self.ahead(1) == Kind::At && self.eat(Kind::Underscore) {
            self.bump();
        }
        if !(self.ahead(1) == Kind::At && self.peek().is_name()) {
            return self.infix_pattern();
        }
        let name = self.take_word();
        self.bump();
        let inner = self.infix_pattern()?;
        Ok(self.pattern_from(start, PatternKind::Bind(name, Box::new(inner))))
    }

    fn infix_pattern(&mut self) -> Result<Pattern> {
        let mut chain = Chain::new(join);
        let mut last = self.simple_pattern()?;
        while self.peek().is_name() && !self.is(self.at, "|") {
            chain.push(last, self.take_word())?;
            self.join_line();
            last = self.simple_pattern()?;
        }
        Ok(chain.finish(last))
    }

    fn simple_pattern(&mut self) -> Result<Pattern> {
        let start = self.at;
        let kind = match self.peek() {
            _ if self.at_literal() => PatternKind::Literal(self.literal()?),
            Kind::Underscore => {
                self.bump();
                PatternKind::Wildcard
            }
            Kind::Word if self.ahead(1) == Kind::Word && self.is(start, "given") => {
                self.bump();
                self.pattern_type()?;
                PatternKind::Unsupported("a `given` pattern")
            }
            Kind::Word | Kind::Operator | Kind::Backquoted | Kind::This => self.named_pattern()?,
            Kind::Interpolator => PatternKind::Interpolated(self.interpolated(Self::pattern_hole)?),
            Kind::OpenParen => {
                let mut items = self.enclosed(Kind::OpenParen, |p| p.commas(Self::pattern))?;
                match items.len() {
                    0 => PatternKind::Literal(Literal::Unit),
                    1 => return Ok(items.remove(0)),
                    _ => PatternKind::Tuple(items),
                }
            }
            Kind::Xml => {
                self.bump();
                PatternKind::Unsupported("an XML pattern")
            }
            Kind::Quote => {
                self.bump();
                self.skip_brackets()?;
                PatternKind::Unsupported("a macro quote")
            }
            _ => return Err(self.expected("a pattern")),
        };
        Ok(self.pattern_from(start, kind))
    }

    fn pattern_hole(&mut self) -> Result<Pattern> {
        match self.peek() {
            Kind::OpenBrace => self.enclosed(Kind::OpenBrace, Self::pattern),
            _ => self.simple_pattern(),
        }
    }

    /// A variable, a stable name or an extractor.
    fn named_pattern(&mut self) -> Result<PatternKind> {
        let (start, first) = (self.at, self.next().kind);
        let name = self.take_word().name;
        if first == Kind::Word
            && name.starts_with(|c: char| c == '_' || c.is_lowercase())
            && !matches!(self.peek(), Kind::Dot | Kind::OpenParen | Kind::OpenBracket)
        {
            return Ok(PatternKind::Variable(name));
        }
        let root = if first == Kind::This { ExprKind::This(None) } else { ExprKind::Name(name) };
        let mut path = Box::new(self.expr_from(start, root));
        while self.eat(Kind::Dot) {
            let kind = if self.at == start + 2 && self.eat(Kind::This) {
                ExprKind::This(Some(Ident { name, span: path.span }))
            } else {
                ExprKind::Select(path, self.ident()?)
            };
            path = Box::new(self.expr_from(start, kind));
        }
        if self.peek() == Kind::OpenBracket {
            self.type_args()?;
        }
        if self.peek() != Kind::OpenParen {
            return Ok(PatternKind::Stable(path));
        }
        let items = self.enclosed(Kind::OpenParen, |p| p.commas(Self::extractor_item))?;
        Ok(PatternKind::Extract(path, items))
    }

    fn extractor_item(&mut self) -> Result<Pattern> {
        let start = self.at;
        let is_named = self.peek().is_name();
        let length = match (self.ahead(1), self.ahead(2)) {
            (Kind::At | Kind::Colon, Kind::Underscore) => 4,
            _ => 2,
        };
        let is_rest = (is_named || self.peek() == Kind::Underscore)
            && self.is(start + length - 1, "*")
            && matches!(self.ahead(length), Kind::CloseParen | Kind::Comma);
        if !is_rest {
            return self.pattern();
        }
        let name = Some(self.take_word()).filter(|_| is_named);
        self.at = start + length;
        if self.next().kind == Kind::Comma && self.ahead(1) != Kind::CloseParen {
            return Err(self.error(self.at - 1, "a pattern with `*` must be the last one"));
        }
        Ok(self.pattern_from(start, PatternKind::Rest(name)))
    }
}

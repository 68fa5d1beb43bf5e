//! Patterns.

use forkwise_core::{Diagnostic, Int, IntOp, Spanned, Width};

use super::names::unqualified;
use super::{Kind, Parser, Result};
use crate::syntax::ast::{Fractional, Item, Literal, Pattern, PatternKind, Reference};

impl Parser<'_> {
    /// The first of the coming tokens that could not be in a pattern, or in its type if it may
    /// have one.
    pub(super) fn after_pattern(&self, may_be_typed: bool) -> Kind {
        use Kind::*;
        let mut is_typed = false;
        let mut kinds = self.outline().map(|place| self.kind_at(place));
        let ends = |kind: &Kind| match kind {
            Variable | Constructor | VariableOperator | ConstructorOperator | Literal => false,
            Underscore | At | Backquote => false,
            HasType if may_be_typed && !is_typed => {
                is_typed = true;
                false
            }
            RightArrow => !is_typed,
            kind => !kind.opens(),
        };
        kinds.find(ends).unwrap_or(End)
    }

    pub(super) fn typed_pattern(&mut self) -> Result<Pattern> {
        let start = self.at;
        let pattern = self.pattern()?;
        if !self.eat(Kind::HasType) {
            return Ok(pattern);
        }
        let ty = self.ty()?;
        Ok(self.node(start, PatternKind::Typed(pattern, ty)))
    }

    /// A pattern in brackets, where it may be a view.
    fn inner_pattern(&mut self) -> Result<Pattern> {
        let start = self.at;
        if !matches!(self.after_pattern(false), Kind::RightArrow | Kind::Backslash) {
            return self.typed_pattern();
        }
        let view = self.expr()?;
        self.expect(Kind::RightArrow, "`->`")?;
        let pattern = self.nested(Self::inner_pattern)?;
        Ok(self.node(start, PatternKind::View(view, pattern)))
    }

    pub(super) fn pattern(&mut self) -> Result<Pattern> {
        let start = self.at;
        if self.peek() == Kind::Variable
            && self.is_at(start + 1, "+")
            && self.ahead(2) == Kind::Literal
        {
            let variable = unqualified(self.reference())?;
            self.at += 1;
            let Literal::Integer(offset) = self.literal() else {
                return Err(Diagnostic::at(
                    self.since(start),
                    "only an integer may follow `+` here",
                ));
            };
            return Ok(self.node(start, PatternKind::Successor(variable, offset)));
        }
        self.pattern_chain()
    }

    /// Patterns with constructor operators between them.
    pub(super) fn pattern_chain(&mut self) -> Result<Pattern> {
        let start = self.at;
        let first = self.operand_pattern()?;
        if self.operator_at(self.at) != Some(Kind::ConstructorOperator) {
            return Ok(first);
        }
        let mut chain = vec![Item::Operand(first)];
        while self.operator_at(self.at) == Some(Kind::ConstructorOperator) {
            chain.push(Item::Operator(self.operator()?));
            chain.push(Item::Operand(self.operand_pattern()?));
        }
        Ok(self.node(start, PatternKind::Chain(chain)))
    }

    fn operand_pattern(&mut self) -> Result<Pattern> {
        let start = self.at;
        if self.eat_word("-") {
            let number = (self.peek() == Kind::Literal).then(|| self.literal()).and_then(negated);
            let number = number.ok_or_else(|| {
                Diagnostic::at(self.span_at(start), "in a pattern, only a number may follow `-`")
            })?;
            return Ok(self.node(start, PatternKind::Literal(number)));
        }
        let is_bare = self.peek() != Kind::OpenParen
            || self.word_at(start).is_some()
            || self.ahead(1) == Kind::Comma;
        let head = self.atomic_pattern()?;
        match *head {
            PatternKind::Constructor(constructor, _) if is_bare && self.starts_atomic_pattern() => {
                let arguments = self.atomic_patterns()?;
                Ok(self.node(start, PatternKind::Constructor(constructor, arguments)))
            }
            _ => Ok(head),
        }
    }

    fn starts_atomic_pattern(&self) -> bool {
        self.starts_atomic_pattern_at(self.at)
    }

    pub(super) fn starts_atomic_pattern_at(&self, place: usize) -> bool {
        use Kind::*;
        let kind = self.kind_at(place);
        matches!(kind, Variable | Constructor | Literal | OpenParen | OpenBracket | Underscore)
            || self.is_pattern_prefix(place)
    }

    /// Whether the token at `place` makes the pattern after it strict or lazy.
    pub(super) fn is_pattern_prefix(&self, place: usize) -> bool {
        (self.is_at(place, "!") || self.is_at(place, "~")) && self.is_prefix(place)
    }

    pub(super) fn atomic_patterns(&mut self) -> Result<Vec<Pattern>> {
        self.many(Self::starts_atomic_pattern, Self::atomic_pattern)
    }

    pub(super) fn atomic_pattern(&mut self) -> Result<Pattern> {
        self.nested(Self::unguarded_atomic_pattern)
    }

    fn unguarded_atomic_pattern(&mut self) -> Result<Pattern> {
        let start = self.at;
        let kind = match (self.word_at(start), self.peek()) {
            (Some(Kind::Variable), _) => {
                let variable = self.ident(Kind::Variable, "a name")?;
                match self.eat(Kind::At) {
                    true => PatternKind::As(variable, self.atomic_pattern()?),
                    false => PatternKind::Variable(variable),
                }
            }
            (Some(kind), _) => {
                let constructor = self.word(kind, "a name")?;
                let pun = |field: Reference| {
                    Ok(Spanned::new(field.span, PatternKind::Variable(unqualified(field)?)))
                };
                match self.peek() {
                    Kind::OpenBrace => {
                        PatternKind::Record(constructor, self.fields(Self::inner_pattern, pun)?)
                    }
                    _ => PatternKind::Constructor(constructor, Vec::new()),
                }
            }
            (_, Kind::Literal) => PatternKind::Literal(self.literal()),
            (_, bracket @ (Kind::OpenParen | Kind::OpenBracket)) => match self.built_in() {
                Some(constructor) => PatternKind::Constructor(constructor, Vec::new()),
                None => match self.bracketed(Self::inner_pattern)? {
                    parts if bracket == Kind::OpenBracket => PatternKind::List(parts),
                    mut parts if parts.len() == 1 => return Ok(parts.remove(0)),
                    parts => PatternKind::Tuple(parts),
                },
            },
            _ if self.eat(Kind::Underscore) => PatternKind::Wildcard,
            _ if self.eat_word("!") => PatternKind::Bang(self.atomic_pattern()?),
            _ if self.eat_word("~") => PatternKind::Lazy(self.atomic_pattern()?),
            _ => return Err(self.expected("a pattern")),
        };
        Ok(self.node(start, kind))
    }
}

fn negated(literal: Literal) -> Option<Literal> {
    let minus = |n: Int| IntOp::Sub.apply(Width::Unbounded, &0.into(), &n).ok();
    Some(match literal {
        Literal::Integer(n) => Literal::Integer(minus(n)?),
        Literal::Fractional(Fractional { digits, exponent, double }) => {
            Literal::Fractional(Fractional { digits: minus(digits)?, exponent, double: -double })
        }
        Literal::Char(_) | Literal::String(_) => return None,
    })
}

//! Patterns.

use std::cell::RefCell;

use forkwise_core::{Diagnostic, Name, Notation, Pattern, abridged};
use rustc_hash::FxHashSet;

use super::{Parsed, Parser};
use crate::lexer::Token;
use crate::syntax::{CONS, NIL};

/// The variables that the pattern being read has bound so far.
type Bound = RefCell<FxHashSet<Name>>;

impl Parser<'_> {
    pub(super) fn pattern(&mut self) -> Parsed<Pattern> {
        self.cons_pattern(&Bound::default())
    }

    fn cons_pattern(&mut self, bound: &Bound) -> Parsed<Pattern> {
        self.nested(|parser| {
            let mut elements = Vec::new();
            loop {
                let next = parser.constructor_pattern(bound)?;
                if !parser.tokens.eat(Token::Cons) {
                    return Ok(list(elements, next));
                }
                elements.push(next);
            }
        })
    }

    fn constructor_pattern(&mut self, bound: &Bound) -> Parsed<Pattern> {
        if self.tokens.peek() != Token::Constructor {
            return self.simple_pattern(bound)?.ok_or_else(|| self.tokens.unexpected("a pattern"));
        }
        let name = self.tokens.advance().text;
        let fields = std::iter::from_fn(|| self.simple_pattern(bound).transpose());
        Ok(Pattern::data(name, fields.collect::<Parsed<_>>()?))
    }

    /// A pattern that needs no brackets as a constructor's field, if one starts here.
    fn simple_pattern(&mut self, bound: &Bound) -> Parsed<Option<Pattern>> {
        let inner = |parser: &mut Self| parser.cons_pattern(bound);
        let pattern = match self.tokens.peek() {
            Token::Name => self.name_pattern(bound)?,
            Token::Constructor | Token::True | Token::False => {
                Pattern::data(self.tokens.advance().text, Vec::new())
            }
            Token::Integer => Pattern::int(self.integer("")?),
            _ if self.tokens.eat(Token::Minus) => Pattern::int(self.integer("-")?),
            _ if self.tokens.eat(Token::Underscore) => Pattern::Any,
            _ if self.tokens.eat(Token::Open) => {
                let mut fields = self.commas(inner)?;
                self.tokens.expect(Token::Close, "`,` or `)`")?;
                if fields.len() == 1 {
                    fields.remove(0)
                } else {
                    Pattern::data(Notation::TUPLE, fields)
                }
            }
            _ if self.tokens.eat(Token::OpenList) => {
                let empty = self.tokens.peek() == Token::CloseList;
                let elements = if empty { Vec::new() } else { self.commas(inner)? };
                self.tokens.expect(Token::CloseList, "`,` or `]`")?;
                list(elements, Pattern::data(*NIL, Vec::new()))
            }
            _ => return Ok(None),
        };
        Ok(Some(pattern))
    }

    fn name_pattern(&mut self, bound: &Bound) -> Parsed<Pattern> {
        let lexeme = self.tokens.advance();
        let name = Name::new(lexeme.text);
        if self.globals.atoms.contains(&name) {
            Ok(Pattern::data(name, Vec::new()))
        } else if bound.borrow_mut().insert(name) {
            Ok(Pattern::variable(name))
        } else {
            let message = format!("`{}` appears twice in this pattern", abridged(&name));
            let help = "use another name, and compare the two in a guard: `if x == y`";
            Err(Diagnostic::at(lexeme.span, message).with_help(help))
        }
    }
}

fn list(elements: Vec<Pattern>, rest: Pattern) -> Pattern {
    elements.into_iter().rfold(rest, |rest, first| Pattern::data(*CONS, vec![first, rest]))
}

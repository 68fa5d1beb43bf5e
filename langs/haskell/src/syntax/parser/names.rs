//! Names and operators, with their parentheses and backquotes.

use forkwise_core::{Diagnostic, Name};

use super::{Kind, Parser, Result};
use crate::syntax::ast::{Ident, Literal, Reference};

impl Parser<'_> {
    /// Reads a token that is known to have a name.
    pub(super) fn reference(&mut self) -> Reference {
        let (token, span) = (self.token(), self.span());
        self.at += 1;
        let name = token.name.expect("the kind was looked at");
        Reference { qualifier: token.qualifier, name, span }
    }

    /// Reads a token that is known to be a literal.
    pub(super) fn literal(&mut self) -> Literal {
        self.at += 1;
        self.tokens.literals[self.token_at(self.at - 1).link as usize].clone()
    }

    /// The kind of the name at `place`, where an operator in parentheses counts as a word.
    pub(super) fn word_at(&self, place: usize) -> Option<Kind> {
        match self.kind_at(place) {
            kind @ (Kind::Variable | Kind::Constructor) => Some(kind),
            Kind::OpenParen if self.kind_at(place + 2) == Kind::CloseParen => {
                match self.kind_at(place + 1) {
                    Kind::VariableOperator => Some(Kind::Variable),
                    Kind::ConstructorOperator => Some(Kind::Constructor),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The kind of the operator at `place`, where a word in backquotes counts as one.
    pub(super) fn operator_at(&self, place: usize) -> Option<Kind> {
        match self.kind_at(place) {
            kind @ (Kind::VariableOperator | Kind::ConstructorOperator) => Some(kind),
            Kind::Backquote if self.kind_at(place + 1) == Kind::Constructor => {
                Some(Kind::ConstructorOperator)
            }
            Kind::Backquote => Some(Kind::VariableOperator),
            _ => None,
        }
    }

    /// `x` or `(+)` if `kind` is `Variable`, and `C` or `(:+)` if it is `Constructor`.
    pub(super) fn word(&mut self, kind: Kind, wanted: &str) -> Result<Reference> {
        if self.word_at(self.at) != Some(kind) {
            let error = self.expected(wanted);
            return Err(match (kind, self.peek()) {
                (Kind::Variable, Kind::Constructor) => error.with_help("start it in lower case"),
                (Kind::Constructor, Kind::Variable) => error.with_help("start it with a capital"),
                _ => error,
            });
        }
        let is_operator = self.eat(Kind::OpenParen);
        let reference = self.reference();
        self.at += usize::from(is_operator);
        Ok(reference)
    }

    /// A [`word`](Self::word) that is being declared.
    pub(super) fn ident(&mut self, kind: Kind, wanted: &str) -> Result<Ident> {
        unqualified(self.word(kind, wanted)?)
    }

    /// `+` or `` `div` ``.
    pub(super) fn operator(&mut self) -> Result<Reference> {
        let is_word = self.eat(Kind::Backquote);
        match self.peek() {
            Kind::VariableOperator | Kind::ConstructorOperator if !is_word => Ok(self.reference()),
            Kind::Variable | Kind::Constructor if is_word => {
                let reference = self.reference();
                self.expect(Kind::Backquote, "a closing backquote")?;
                Ok(reference)
            }
            _ => Err(self.expected(if is_word { "a name" } else { "an operator" })),
        }
    }

    /// `()`, `[]` or `(,,)`, if that comes next.
    pub(super) fn built_in(&mut self) -> Option<Reference> {
        let start = self.at;
        let commas = (1..).take_while(|&distance| self.ahead(distance) == Kind::Comma).count();
        let name = match (self.peek(), self.ahead(commas + 1)) {
            (Kind::OpenParen, Kind::CloseParen) => Name::new(&format!("({})", ",".repeat(commas))),
            (Kind::OpenBracket, Kind::CloseBracket) if commas == 0 => Name::new("[]"),
            _ => return None,
        };
        self.at += commas + 2;
        Some(Reference { qualifier: None, name, span: self.since(start) })
    }

    /// `Data.List`.
    pub(super) fn module_name(&mut self) -> Result<Ident> {
        if self.peek() == Kind::OpenParen {
            return Err(self.expected("the name of a module"));
        }
        let name = self.word(Kind::Constructor, "the name of a module")?;
        Ok(Ident { name: Name::new(&name.to_string()), span: name.span })
    }
}

pub(super) fn unqualified(reference: Reference) -> Result<Ident> {
    let Reference { qualifier, name, span } = reference;
    match qualifier {
        None => Ok(Ident { name, span }),
        Some(_) => Err(Diagnostic::at(span, "a name cannot be qualified where it is defined")
            .with_help(format!("write `{name}`"))),
    }
}

//! Types and contexts.

use forkwise_core::{Diagnostic, Name, Spanned};

use super::names::unqualified;
use super::{Kind, Parser, Result};
use crate::syntax::ast::{Assertion, Ident, Reference, Type, TypeKind};

impl Parser<'_> {
    pub(in crate::syntax) fn ty(&mut self) -> Result<Type> {
        self.nested(|parser| {
            let start = parser.at;
            let kind = if let Some(variables) = parser.forall()? {
                TypeKind::Forall(variables, parser.ty()?)
            } else {
                let left = parser.infix_type()?;
                if parser.eat(Kind::RightArrow) {
                    TypeKind::Function(left, parser.ty()?)
                } else if parser.eat(Kind::Implies) {
                    TypeKind::Qualified(assertions(left)?, parser.ty()?)
                } else {
                    return Ok(left);
                }
            };
            Ok(parser.node(start, kind))
        })
    }

    /// The variables of `forall a b.`, if that comes next.
    pub(super) fn forall(&mut self) -> Result<Option<Vec<Ident>>> {
        if !self.eat_word("forall") && !self.eat_word("∀") {
            return Ok(None);
        }
        let variables = self.type_variables()?;
        if self.eat_word(".") { Ok(Some(variables)) } else { Err(self.expected("`.`")) }
    }

    /// `a (f :: * -> *) b`.
    pub(super) fn type_variables(&mut self) -> Result<Vec<Ident>> {
        let starts = |parser: &Self| matches!(parser.peek(), Kind::Variable | Kind::OpenParen);
        self.many(starts, |parser| type_variable(&parser.atomic_type()?))
    }

    /// The assertions of `context =>`, if that comes next.
    pub(super) fn context(&mut self) -> Result<Vec<Assertion>> {
        if self.after_pattern(false) != Kind::Implies {
            return Ok(Vec::new());
        }
        let context = assertions(self.infix_type()?)?;
        self.expect(Kind::Implies, "`=>`")?;
        Ok(context)
    }

    pub(super) fn infix_type(&mut self) -> Result<Type> {
        let start = self.at;
        let left = self.applied_type()?;
        if self.operator_at(self.at).is_none() || self.is_at(self.at, "!") {
            return Ok(left);
        }
        let operator = self.operator()?;
        let operator = Spanned::new(operator.span, TypeKind::Constructor(operator));
        let right = self.nested(Self::infix_type)?;
        Ok(self.node(start, TypeKind::Apply(operator, vec![left, right])))
    }

    pub(super) fn applied_type(&mut self) -> Result<Type> {
        let start = self.at;
        let head = self.atomic_type()?;
        let arguments = self.many(Self::starts_atomic_type, Self::atomic_type)?;
        if arguments.is_empty() {
            return Ok(head);
        }
        Ok(self.node(start, TypeKind::Apply(head, arguments)))
    }

    pub(super) fn starts_atomic_type(&self) -> bool {
        matches!(
            self.peek(),
            Kind::Variable | Kind::Constructor | Kind::OpenParen | Kind::OpenBracket
        )
    }

    pub(super) fn atomic_type(&mut self) -> Result<Type> {
        let start = self.at;
        let kind = match (self.word_at(start), self.peek()) {
            (_, Kind::Variable) => TypeKind::Variable(unqualified(self.reference())?),
            (Some(kind), _) => TypeKind::Constructor(self.word(kind, "a type")?),
            (_, Kind::OpenParen)
                if (self.ahead(1), self.ahead(2)) == (Kind::RightArrow, Kind::CloseParen) =>
            {
                self.at += 3;
                let (name, span) = (Name::new("->"), self.since(start));
                TypeKind::Constructor(Reference { qualifier: None, name, span })
            }
            (_, bracket @ (Kind::OpenParen | Kind::OpenBracket)) => match self.built_in() {
                Some(constructor) => TypeKind::Constructor(constructor),
                None if bracket == Kind::OpenBracket => {
                    self.at += 1;
                    let element = self.ty()?;
                    self.close(start)?;
                    TypeKind::List(element)
                }
                None => match self.bracketed(Self::kinded_type)? {
                    mut parts if parts.len() == 1 => return Ok(parts.remove(0)),
                    parts => TypeKind::Tuple(parts),
                },
            },
            _ => return Err(self.expected("a type")),
        };
        Ok(self.node(start, kind))
    }

    /// `@t` or `@_`.
    pub(super) fn type_argument(&mut self) -> Result<Type> {
        self.at += 1;
        let span = self.span();
        match self.eat(Kind::Underscore) {
            true => {
                Ok(Spanned::new(span, TypeKind::Variable(Ident { name: Name::new("_"), span })))
            }
            false => self.atomic_type(),
        }
    }

    fn kinded_type(&mut self) -> Result<Type> {
        let ty = self.ty()?;
        self.skip_kind();
        Ok(ty)
    }

    /// Steps over `:: kind`, if that comes next.
    pub(super) fn skip_kind(&mut self) {
        use Kind::*;
        if self.eat(HasType) {
            while matches!(
                self.peek(),
                Variable | Constructor | VariableOperator | RightArrow | OpenParen
            ) {
                self.at = self.after(self.at);
            }
        }
    }
}

pub(super) fn type_variable(ty: &Type) -> Result<Ident> {
    match **ty {
        TypeKind::Variable(variable) => Ok(variable),
        _ => Err(Diagnostic::at(ty.span(), "expected a type variable")
            .with_help("a type variable starts in lower case")),
    }
}

/// Reads as a context what was parsed as a type.
pub(super) fn assertions(context: Type) -> Result<Vec<Assertion>> {
    match &*context {
        TypeKind::Constructor(unit) if &*unit.name == "()" => Ok(Vec::new()),
        TypeKind::Tuple(parts) => parts.iter().map(assertion).collect(),
        _ => Ok(vec![assertion(&context)?]),
    }
}

pub(super) fn assertion(ty: &Type) -> Result<Assertion> {
    let (head, types) = match &**ty {
        TypeKind::Apply(head, types) => (head, types.clone()),
        _ => (ty, Vec::new()),
    };
    match **head {
        TypeKind::Constructor(class) => Ok(Assertion { class, types, span: ty.span() }),
        _ => Err(Diagnostic::at(ty.span(), "expected a class and its type, such as `Eq a`")),
    }
}

//! Types, type parameters and annotations.

use std::mem;

use super::operators::Chain;
use super::statements::Place;
use super::{Kind, Parser, Result};
use crate::syntax::ast::{CONTEXT_FUNCTION, Ident, Type, TypeKind, TypeParam, Variance};

fn join(left: Type, op: Ident, right: Type) -> Type {
    let span = left.span.to(right.span);
    let kind = match op.name.as_str() {
        "&" => TypeKind::And(Box::new(left), Box::new(right)),
        "|" => TypeKind::Or(Box::new(left), Box::new(right)),
        _ => TypeKind::Named(vec![op], vec![left, right]),
    };
    Type { kind, span }
}

impl Parser<'_> {
    fn type_from(&self, start: usize, kind: TypeKind) -> Type {
        Type { kind, span: self.span_from(start) }
    }

    pub(super) fn ty(&mut self) -> Result<Type> {
        self.nested(|p| {
            let start = p.at;
            let params = match p.peek() {
                Kind::OpenBracket => return p.type_lambda(),
                Kind::OpenParen if p.is_arrow(p.after(start)) => {
                    p.enclosed(Kind::OpenParen, |p| p.commas(Self::labelled_type))?
                }
                _ => {
                    let ty = p.infix_type()?;
                    if !p.is_arrow(p.at) {
                        return p.type_suffix(start, ty);
                    }
                    vec![ty]
                }
            };
            let takes_context = p.next().kind == Kind::ContextArrow;
            p.bump();
            let result = Box::new(p.ty()?);
            let kind = match takes_context {
                true => TypeKind::Unsupported(CONTEXT_FUNCTION),
                false => TypeKind::Function(params, result),
            };
            Ok(p.type_from(start, kind))
        })
    }

    /// `[A] =>> T`, or the type `[A] => T` of a polymorphic function.
    fn type_lambda(&mut self) -> Result<Type> {
        let start = self.at;
        let params = self.type_params()?;
        if self.eat(Kind::Arrow) {
            return self.ty();
        }
        self.expect(Kind::TypeArrow)?;
        let body = Box::new(self.ty()?);
        Ok(self.type_from(start, TypeKind::Lambda(params, body)))
    }

    /// Passes a `forSome` clause or the cases of a match type.
    fn type_suffix(&mut self, start: usize, ty: Type) -> Result<Type> {
        if self.eat(Kind::ForSome) {
            self.enclosed(Kind::OpenBrace, |p| p.statements(Place::Members))?;
        } else if self.eat(Kind::Match) {
            if self.next().kind == Kind::OpenBrace {
                self.skip_brackets()?;
            } else {
                self.indented(Self::type_cases)?;
            }
            return Ok(self.type_from(start, TypeKind::Unsupported("a match type")));
        }
        Ok(ty)
    }

    fn type_cases(&mut self) -> Result<()> {
        while self.peek() != Kind::Outdent && self.eat_across_lines(Kind::Case) {
            self.ty()?;
        }
        Ok(())
    }

    /// A type in parentheses, which may be labelled as in `(x: A) => B`.
    fn labelled_type(&mut self) -> Result<Type> {
        if self.ahead(1) == Kind::Colon && self.peek().is_name() {
            self.at += 2;
        }
        self.param_type()
    }

    /// A type that may be by-name or repeated.
    pub(super) fn param_type(&mut self) -> Result<Type> {
        let start = self.at;
        let by_name = self.eat(Kind::Arrow);
        let mut ty = self.ty()?;
        if self.eat_word("*") {
            ty = self.type_from(start, TypeKind::Repeated(Box::new(ty)));
        }
        Ok(if by_name { self.type_from(start, TypeKind::ByName(Box::new(ty))) } else { ty })
    }

    pub(super) fn infix_type(&mut self) -> Result<Type> {
        self.type_chain(|_| true)
    }

    /// The type in a pattern, where `|` separates patterns.
    pub(super) fn pattern_type(&mut self) -> Result<Type> {
        self.type_chain(|op| op == "&")
    }

    fn type_chain(&mut self, is_operator: fn(&str) -> bool) -> Result<Type> {
        let mut last = self.compound_type()?;
        if !self.next().kind.is_name() {
            return Ok(last);
        }
        let mut chain = Chain::new(join);
        while self.peek().is_name()
            && is_operator(self.spelling(self.at))
            && (self.ahead(1).starts_operand() && self.ahead(1) != Kind::OpenBrace)
        {
            chain.push(last, self.take_word())?;
            self.join_line();
            last = self.compound_type()?;
        }
        Ok(chain.finish(last))
    }

    fn compound_type(&mut self) -> Result<Type> {
        let start = self.at;
        if self.at_refinement() {
            self.skip_brackets()?;
            return Ok(self.type_from(start, TypeKind::Unsupported("a structural type")));
        }
        let mut ty = self.annotated_type()?;
        while self.eat(Kind::With) {
            let other = self.annotated_type()?;
            ty = self.type_from(start, TypeKind::And(Box::new(ty), Box::new(other)));
        }
        while self.at_refinement() {
            self.skip_brackets()?;
        }
        Ok(ty)
    }

    /// Other braces after a type are most likely a body that has lost its `=`.
    fn at_refinement(&self) -> bool {
        self.peek() == Kind::OpenBrace
            && match self.ahead(1) {
                Kind::CloseBrace | Kind::Type | Kind::Def => true,
                Kind::Val | Kind::Var => self.ahead(3) == Kind::Colon,
                _ => false,
            }
    }

    pub(super) fn annotated_type(&mut self) -> Result<Type> {
        let ty = self.simple_type()?;
        while self.peek() == Kind::At {
            self.annotation()?;
        }
        Ok(ty)
    }

    fn simple_type(&mut self) -> Result<Type> {
        let start = self.at;
        let is_wildcard =
            |p: &Self, index| p.token(index).kind == Kind::Underscore || p.is(index, "?");
        if is_wildcard(self, start + 1) && (self.is(start, "+") || self.is(start, "-")) {
            self.bump();
        }
        let mut kind = match self.peek() {
            _ if self.at_literal() => TypeKind::Literal(self.literal()?),
            Kind::Underscore | Kind::Operator if is_wildcard(self, self.at) => {
                self.bump();
                self.introduced(Kind::Supertype, Self::ty)?;
                TypeKind::Wildcard(self.introduced(Kind::Subtype, Self::ty)?.map(Box::new))
            }
            Kind::OpenParen if self.ahead(1) != Kind::CloseParen => {
                let mut items =
                    self.enclosed(Kind::OpenParen, |p| p.commas(Self::labelled_type))?;
                match &mut items[..] {
                    [only] => mem::replace(&mut only.kind, TypeKind::Wildcard(None)),
                    _ => TypeKind::Tuple(items),
                }
            }
            _ => self.type_path()?,
        };
        loop {
            match (self.peek(), &mut kind) {
                (Kind::OpenBracket, TypeKind::Named(_, args)) => *args = self.type_args()?,
                (Kind::OpenBracket, _) => drop(self.type_args()?),
                (Kind::Hash, outer) => {
                    self.bump();
                    let member = self.ident()?;
                    if let TypeKind::Named(path, args) = outer {
                        path.push(member);
                        args.clear();
                    } else {
                        kind = TypeKind::Unsupported("a type lambda");
                    }
                }
                _ => return Ok(self.type_from(start, kind)),
            }
        }
    }

    fn type_path(&mut self) -> Result<TypeKind> {
        let mut path = Vec::with_capacity(1);
        loop {
            match self.peek() {
                Kind::Type if !path.is_empty() => {
                    self.bump();
                    return Ok(TypeKind::Singleton(path));
                }
                Kind::This | Kind::Super if self.ahead(1) == Kind::Dot => {}
                kind if kind.is_name() => {}
                _ => return Err(self.expected("a type")),
            }
            path.push(self.take_word());
            if !self.eat(Kind::Dot) {
                return Ok(TypeKind::Named(path, Vec::new()));
            }
        }
    }

    pub(super) fn type_args(&mut self) -> Result<Vec<Type>> {
        self.in_square_brackets("a type", Self::ty)
    }

    /// The type parameters, if there are any.
    pub(super) fn type_params(&mut self) -> Result<Vec<TypeParam>> {
        if self.peek() != Kind::OpenBracket {
            return Ok(Vec::new());
        }
        self.in_square_brackets("a name", Self::type_param)
    }

    fn in_square_brackets<T>(
        &mut self,
        what: &str,
        item: fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.enclosed(Kind::OpenBracket, |p| {
            if p.next().kind.is_closer() { Err(p.expected(what)) } else { p.commas(item) }
        })
    }

    fn type_param(&mut self) -> Result<TypeParam> {
        self.annotations()?;
        let variance = if self.eat_word("+") {
            Variance::Covariant
        } else if self.eat_word("-") {
            Variance::Contravariant
        } else {
            Variance::Invariant
        };
        let name = if self.peek() == Kind::Underscore { self.take_word() } else { self.ident()? };
        if self.peek() == Kind::OpenBracket {
            self.skip_brackets()?;
        }
        let lower = self.introduced(Kind::Supertype, Self::ty)?;
        let upper = self.introduced(Kind::Subtype, Self::ty)?;
        let (mut view_bounds, mut context_bounds) = (Vec::new(), Vec::new());
        while self.eat(Kind::ViewBound) {
            self.saw_scala_2 = true;
            view_bounds.push(self.ty()?);
        }
        while self.eat(Kind::Colon) {
            if self.peek() == Kind::OpenBrace {
                context_bounds.append(&mut self.enclosed(Kind::OpenBrace, |p| p.commas(Self::ty))?);
            } else {
                context_bounds.push(self.ty()?);
            }
        }
        Ok(TypeParam { name, variance, lower, upper, context_bounds, view_bounds })
    }

    /// Passes annotations, each of which may end its line.
    pub(super) fn annotations(&mut self) -> Result<()> {
        while self.peek() == Kind::At {
            self.annotation()?;
            if self.peek() == Kind::Newline {
                self.join_line();
            }
        }
        Ok(())
    }

    /// Passes one annotation, with at most one list of arguments.
    pub(super) fn annotation(&mut self) -> Result<()> {
        self.bump();
        self.simple_type()?;
        if self.peek() == Kind::OpenParen { self.skip_brackets() } else { Ok(()) }
    }
}

//! Modifiers, parameters, and the definitions of values, functions and types.

use forkwise_core::Name;

use super::statements::Place;
use super::{Kind, Parser, Result};
use crate::syntax::ast::{
    Binding, ClassKind, Def, DefKind, Expr, ExprKind, Function, Ident, Initial, Modifiers, Param,
    Params, PatternKind, Stat, Type, TypeDef, TypeKind, Val,
};

impl Parser<'_> {
    pub(super) fn at_definition(&self) -> Result<bool> {
        Ok(match self.next().kind {
            Kind::Word => self.is_soft_start(self.at) && self.suggest_scala_3()?,
            Kind::Implicit => {
                !(self.is_arrow(self.after(self.at + 1)) || self.ahead(2) == Kind::Colon)
            }
            Kind::At | Kind::Case | Kind::Package => true,
            kind => kind.is_modifier() || kind.is_definition_keyword(),
        })
    }

    /// Whether the word at `index` starts a definition, rather than being a name.
    fn is_soft_start(&self, index: usize) -> bool {
        let (next, third) = (self.token(index + 1), self.token(index + 2));
        match self.spelling(index) {
            "enum" => next.kind == Kind::Word && !next.starts_line(),
            "given" => {
                matches!(
                    next.kind,
                    Kind::Word | Kind::Backquoted | Kind::OpenBracket | Kind::OpenParen
                ) && !next.starts_line()
                    && !(next.kind == Kind::OpenParen && third.kind.is_literal())
            }
            "extension" => match next.kind {
                Kind::OpenBracket => true,
                Kind::OpenParen => matches!(self.token(index + 3).kind, Kind::Colon | Kind::Word),
                _ => false,
            },
            _ => self.is_soft_modifier(index),
        }
    }

    fn is_soft_modifier(&self, index: usize) -> bool {
        let is_soft = |index| {
            matches!(self.spelling(index), "inline" | "opaque" | "open" | "transparent" | "infix")
        };
        let next = self.token(index + 1);
        is_soft(index)
            && !next.starts_line()
            && (next.kind.is_modifier()
                || next.kind.is_definition_keyword()
                || is_soft(index + 1)
                || matches!(self.spelling(index + 1), "given" | "enum"))
    }

    /// Adds one definition to `stats`, or several for `case A, B`.
    pub(super) fn definition(&mut self, place: Place, stats: &mut Vec<Stat>) -> Result<()> {
        let start = self.at;
        self.annotations()?;
        let main =
            (start..self.at).any(|it| self.token(it).kind == Kind::At && self.is(it + 1, "main"));
        let first_modifier = self.at;
        let mut modifiers = Modifiers { main, ..self.modifiers()? };
        let opaque = (first_modifier..self.at).any(|it| self.is(it, "opaque"));
        self.join_line();
        let keyword = self.next().kind;
        // Outside a worksheet, Scala 2 has only classes at the top.
        if place == Place::Top
            && matches!(keyword, Kind::Val | Kind::Var | Kind::Def | Kind::Type)
            && !self.source.name().to_ascii_lowercase().ends_with(".sc")
        {
            self.suggest_scala_3()?;
        }
        let kind = match keyword {
            Kind::Val => self.value(Binding::Val)?,
            Kind::Var => self.value(Binding::Var)?,
            Kind::Def => self.function()?,
            Kind::Type => self.type_definition(opaque)?,
            Kind::Class => self.class(ClassKind::Class)?,
            Kind::Trait => self.class(ClassKind::Trait)?,
            Kind::Object => self.class(ClassKind::Object)?,
            Kind::Package if self.ahead(1) == Kind::Object => {
                self.bump();
                self.class(ClassKind::PackageObject)?
            }
            Kind::Case if place == Place::Enum => return self.enum_cases(modifiers, stats),
            Kind::Word if self.is(self.at, "enum") => self.class(ClassKind::Enum)?,
            Kind::Word if self.is(self.at, "given") => self.given(&mut modifiers)?,
            Kind::Word if self.is(self.at, "extension") => self.nested(Self::extension)?,
            _ => return Err(self.expected("a definition")),
        };
        stats.push(Stat::Def(Box::new(Def { kind, modifiers, span: self.span_from(start) })));
        Ok(())
    }

    pub(super) fn modifiers(&mut self) -> Result<Modifiers> {
        let mut modifiers = Modifiers::default();
        loop {
            let kind = self.next().kind;
            let flag = match kind {
                Kind::Private => &mut modifiers.private,
                Kind::Protected => &mut modifiers.protected,
                Kind::CaseModifier => &mut modifiers.case,
                Kind::Sealed => &mut modifiers.sealed,
                Kind::Abstract => &mut modifiers.is_abstract,
                Kind::Final => &mut modifiers.is_final,
                Kind::Override => &mut modifiers.is_override,
                Kind::Lazy => &mut modifiers.lazy,
                Kind::Implicit => &mut modifiers.implicit,
                Kind::Word if self.is_soft_modifier(self.at) => &mut false,
                _ => return Ok(modifiers),
            };
            self.bump();
            *flag = self.is_unqualified()?;
        }
    }

    /// Passes the `[p]` of `private[p]`, and says whether the modifier applies in full.
    pub(super) fn is_unqualified(&mut self) -> Result<bool> {
        if self.peek() != Kind::OpenBracket {
            return Ok(true);
        }
        self.enclosed(Kind::OpenBracket, |p| Ok(p.eat(Kind::This) || p.ident().map(|_| false)?))
    }

    fn value(&mut self, binding: Binding) -> Result<DefKind> {
        self.bump();
        let patterns = self.separated(Kind::Comma, Self::defined_pattern)?;
        let mut ty = None;
        if self.eat(Kind::Colon) {
            if self.peek() != Kind::At {
                ty = Some(self.ty()?);
            }
            self.annotations()?;
        }
        let is_name = matches!(patterns[0].kind, PatternKind::Variable(_));
        let value = if self.eat(Kind::Equals) {
            let after = self.token(self.at + 1);
            let is_alone = after.starts_line() && !matches!(after.kind, Kind::Dot | Kind::Operator)
                || matches!(after.kind, Kind::Semicolon | Kind::CloseBrace);
            let may_be_zero = binding == Binding::Var && ty.is_some() && is_alone;
            if may_be_zero && (self.eat(Kind::Underscore) || self.eat_word("uninitialized")) {
                Initial::Zero
            } else {
                Initial::Expr(self.body()?)
            }
        } else if is_name && ty.is_some() {
            Initial::Abstract
        } else {
            return Err(self.expected("`=`"));
        };
        Ok(DefKind::Val(Val { binding, patterns, ty, value }))
    }

    fn function(&mut self) -> Result<DefKind> {
        self.bump();
        let name = if self.peek() == Kind::This { self.take_word() } else { self.ident()? };
        let (mut type_params, mut params) = (self.type_params()?, self.param_lists()?);
        while self.peek() == Kind::OpenBracket {
            type_params.append(&mut self.type_params()?);
            params.append(&mut self.param_lists()?);
        }
        let mut result = self.introduced(Kind::Colon, Self::ty)?;
        let mut body = self.introduced(Kind::Equals, Self::function_body)?;
        if result.is_none() && body.is_none() {
            self.saw_scala_2 = true;
            let unit = Ident { name: Name::new("Unit"), span: name.span };
            result = Some(Type { kind: TypeKind::Named(vec![unit], Vec::new()), span: name.span });
            if self.continues_with(Kind::OpenBrace) {
                body = Some(self.expr()?);
            }
        }
        if body.is_none() && self.peek().starts_expr() {
            return Err(self.expected("`=`"));
        }
        Ok(DefKind::Function(Function { name, type_params, params, result, body }))
    }

    fn function_body(&mut self) -> Result<Expr> {
        let start = self.at;
        let after = self.token(start + 1);
        if after.kind == Kind::Word && !after.starts_line() && self.eat_word("macro") {
            self.expr()?;
            return Ok(self.expr_from(start, ExprKind::Unsupported("a macro")));
        }
        self.body()
    }

    pub(super) fn param_lists(&mut self) -> Result<Vec<Params>> {
        let mut lists = Vec::new();
        while self.is_param_list(self.at) && self.continues_with(Kind::OpenParen) {
            lists.reserve_exact(usize::from(lists.is_empty()));
            lists.push(self.enclosed(Kind::OpenParen, |p| {
                let using = p.eat_using()?;
                let implicit = using || p.eat(Kind::Implicit);
                let params = p.commas(if using { Self::context_param } else { Self::param })?;
                Ok(Params { params, implicit })
            })?);
        }
        Ok(lists)
    }

    /// On a new line, parentheses may instead start the next statement.
    fn is_param_list(&self, index: usize) -> bool {
        !self.token(index).starts_line()
            || self.token(index + 2).kind == Kind::Colon
            || self.is(index + 1, "using")
            || !self.token(index + 1).kind.starts_expr()
    }

    /// A parameter that may be only a type.
    pub(super) fn context_param(&mut self) -> Result<Param> {
        let is_named = self.ahead(1 + usize::from(self.ahead(1).is_name())) == Kind::Colon;
        if is_named || !self.peek().starts_operand() && self.peek() != Kind::Arrow {
            return self.param();
        }
        let ty = self.param_type()?;
        Ok(self.unnamed_param(ty))
    }

    pub(super) fn unnamed_param(&mut self, ty: Type) -> Param {
        let name = self.fresh("_", ty.span);
        Param { name, ty, default: None, binding: None, modifiers: Modifiers::default() }
    }

    fn param(&mut self) -> Result<Param> {
        self.annotations()?;
        let modifiers = self.modifiers()?;
        if self.ahead(1).is_name() {
            self.eat_word("inline");
        }
        let binding = if self.eat(Kind::Val) {
            Some(Binding::Val)
        } else {
            self.eat(Kind::Var).then_some(Binding::Var)
        };
        let name = self.binder()?;
        if !self.eat(Kind::Colon) {
            return Err(self.expected("`:` and the parameter's type"));
        }
        let ty = self.param_type()?;
        let default = self.introduced(Kind::Equals, Self::body)?;
        Ok(Param { name, ty, default, binding, modifiers })
    }

    fn type_definition(&mut self, opaque: bool) -> Result<DefKind> {
        self.bump();
        let (name, type_params) = (self.ident()?, self.type_params()?);
        self.introduced(Kind::Supertype, Self::ty)?;
        let upper = self.introduced(Kind::Subtype, Self::ty)?;
        let alias = self.introduced(Kind::Equals, Self::ty)?;
        Ok(DefKind::Type(TypeDef { name, type_params, upper, alias, opaque }))
    }
}

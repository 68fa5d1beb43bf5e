//! Types expressions, and turns them into the core tree.

use forkwise_core::{Name, Span, recurse};

use super::adapt::Want;
use super::calls::{Argument, Arguments, Call, Operand};
use super::scopes::{ScopeId, Terms};
use super::symbols::Form;
use super::types::Type;
use super::{Compiler, Typed, absent};
use crate::ir::{Expr, Kind, Statement};
use crate::syntax::ast::{self, ExprKind, Ident, TypeKind};
use crate::tags::{self, TAGS};

impl<'a> Compiler<'a> {
    pub(super) fn infer(&mut self, expr: &'a ast::Expr, scope: ScopeId) -> Typed {
        self.typed(expr, scope, &Want::default())
    }

    pub(super) fn condition(&mut self, expr: &'a ast::Expr, scope: ScopeId) -> Expr {
        self.typed(expr, scope, &Want::checked(self.known.boolean)).expr
    }

    pub(super) fn typed(&mut self, expr: &'a ast::Expr, scope: ScopeId, want: &Want) -> Typed {
        if matches!(want.ty, Type::Missing(name) if &*name == ast::CONTEXT_FUNCTION) {
            return Typed::unsupported(ast::CONTEXT_FUNCTION, expr.span);
        }
        let value = recurse(|| self.form(expr, scope, want)).map(|it| it.at(expr.span));
        self.adapt(value, want, scope, expr.span)
    }

    pub(super) fn operand(
        &mut self,
        operand: Operand<'a>,
        want: &Want,
        scope: ScopeId,
        span: Span,
    ) -> Typed {
        match operand {
            Operand::Syntax(expr) => self.typed(expr, scope, want),
            Operand::Done(value) => {
                let span = if value.expr.span == Span::default() { span } else { value.expr.span };
                self.adapt(value, want, scope, span)
            }
            Operand::Function(span, build) => {
                let (params, result) = self.as_function(&want.ty).unwrap_or_default();
                let (var, ty) = (self.fresh(), params.first().cloned().unwrap_or_default());
                let want = want.part(result);
                let body = build(self, Typed::new(Expr::var(var), ty.clone()), &want);
                let body = self.adapt(body, &want, scope, span);
                self.lambda(vec![var], vec![ty], body, span)
            }
        }
    }

    fn form(&mut self, expr: &'a ast::Expr, scope: ScopeId, want: &Want) -> Typed {
        let span = expr.span;
        let (unit, nothing) = (Type::from(self.known.unit), Type::from(self.known.nothing));
        match &expr.kind {
            ExprKind::Literal(literal) => self.literal(literal, span),
            ExprKind::Interpolated(text) => self.interpolate(text, scope, span),
            ExprKind::Name(_)
            | ExprKind::Select(..)
            | ExprKind::Apply(..)
            | ExprKind::TypeApply(..) => self.application(expr, scope, want.ty.clone()),
            ExprKind::This(class) => match self.this_in(scope, class.map(|it| it.name)) {
                Some(this) => this,
                None => self.error(span, "`this` is outside the class that it means"),
            },
            ExprKind::Super(..) => unreachable!("the parser takes `super` only before a member"),
            ExprKind::Infix(infix) => self.infix(infix, scope, span, want),
            ExprKind::Prefix(op, operand) => {
                let operand = self.infer(operand, scope);
                self.select(operand, op.name, Call::new(span, scope))
            }
            ExprKind::Assign(target, value) => {
                self.assign(target, None, Operand::Syntax(value), scope, span)
            }
            ExprKind::Tuple(parts) => {
                self.tuple(parts.iter().map(Operand::Syntax).collect(), want, scope, span)
            }
            ExprKind::Ascribe(inner, ty) => {
                let ty = self.resolve(ty, scope);
                Typed::new(self.typed(inner, scope, &Want::checked(ty.clone())).expr, ty)
            }
            ExprKind::MethodValue(method) => {
                let thunk = self.function_type(Vec::new(), Type::Unknown);
                let expected =
                    if self.as_function(&want.ty).is_some() { want.ty.clone() } else { thunk };
                match self.application(method, scope, expected) {
                    value if self.as_function(&value.ty).is_some() || value.ty.is_unknown() => {
                        value
                    }
                    value => Typed::new(
                        Expr::glue(Vec::new(), value.expr),
                        self.function_type(Vec::new(), value.ty),
                    ),
                }
            }
            ExprKind::Lambda(params, body) => {
                self.function_literal(params, body, scope, span, want)
            }
            ExprKind::Cases(cases) => self.cases_literal(cases, scope, span, want),
            ExprKind::Block(stats) => self.block(stats, scope, want),
            ExprKind::If(condition, then, None) => {
                let condition = self.condition(condition, scope);
                let then = self.typed(then, scope, &Want::checked(unit.clone()));
                Typed::new(condition.branch(then.expr, Expr::unit()), unit)
            }
            ExprKind::If(condition, then, Some(otherwise)) => {
                let condition = self.condition(condition, scope);
                let mut arms = [then, otherwise].map(|arm| self.typed(arm, scope, want));
                let ty = self.unite(&mut arms, want);
                let [then, otherwise] = arms;
                Typed::new(condition.branch(then.expr, otherwise.expr), ty)
            }
            ExprKind::While(condition, body) => {
                let parts = [self.condition(condition, scope), self.infer(body, scope).expr];
                Typed::new(Kind::While(Box::new(parts)), unit)
            }
            ExprKind::DoWhile(body, condition) => {
                let body = Statement::Do(self.infer(body, scope).expr);
                Typed::new(
                    Kind::While(Box::new([
                        self.condition(condition, scope).after([body]),
                        Expr::unit(),
                    ])),
                    unit,
                )
            }
            ExprKind::For(enumerators, body) => {
                self.comprehension(enumerators, body, false, scope, span, want)
            }
            ExprKind::ForYield(enumerators, body) => {
                self.comprehension(enumerators, body, true, scope, span, want)
            }
            ExprKind::Match(subject, cases) => {
                let subject = self.infer(subject, scope);
                self.total_match(subject, cases, scope, span, want)
            }
            ExprKind::Try(body, handler, last) => {
                self.attempt(body, handler.as_deref(), last.as_deref(), scope, want)
            }
            ExprKind::Throw(error) => {
                let is_new = matches!(error.kind, ExprKind::New(_));
                let mut error = self.typed(error, scope, &Want::checked(self.known.throwable)).expr;
                if !is_new && !matches!(error.kind, Kind::Construct(..)) {
                    error = self.support("thrown", [error]);
                }
                Typed::new(Kind::Throw(Box::new(error)), nothing)
            }
            ExprKind::Return(result) => {
                let Some((key, ty)) = self.frame.returns.clone() else {
                    return self.error(span, "`return` is outside any method");
                };
                let result = result
                    .as_ref()
                    .map_or_else(Expr::unit, |it| self.typed(it, scope, &Want::checked(ty)).expr);
                let var = self.fresh();
                let throw = Kind::Throw(Box::new(Expr::data(
                    TAGS.returned,
                    [Expr::var(key), Expr::var(var)],
                )));
                Typed::new(Kind::Return(Box::new([result, throw.into()]), var), nothing)
            }
            ExprKind::New(parent) => {
                let ty = self.resolve(&parent.ty, scope);
                let prefix = match &parent.ty.kind {
                    TypeKind::Named(path, _) => self.path(&path[..path.len() - 1], scope),
                    _ => None,
                };
                let lists = parent.args.iter().map(Into::into).collect();
                self.construct(
                    &ty,
                    prefix,
                    Call { lists, expected: want.ty.clone(), ..Call::new(span, scope) },
                )
            }
            ExprKind::Anonymous(template) => {
                let name = Ident { name: "anonymous".into(), span };
                let (header, library) = (self.add_names(scope), self.is_library(scope));
                let class = self.add_class(name, Form::Class, None, header, library);
                (self[class].template, self[class].modifiers.is_final) = (Some(&**template), true);
                let is_bare = template.parents.is_empty()
                    && want
                        .ty
                        .class()
                        .is_some_and(|it| self[it].is_abstract() && !self.is_primitive(it));
                self[class].implied = is_bare.then(|| want.ty.clone());
                let captured = self.captured_vars(class).into_iter().map(Expr::var).collect();
                // Its type is its parent's, unless it has more to offer.
                let ty = match &self.ancestry(class).parents[..] {
                    [only] if self.as_function(only).is_none() => only.clone(),
                    _ => class.into(),
                };
                Typed::new(self.instantiate(class, captured), ty)
            }
            ExprKind::Unsupported(what) => Typed::unsupported(*what, span),
        }
    }

    /// The type of a choice among `arms`, whose numbers it widens alike unless any value is wanted.
    pub(super) fn unite(&mut self, arms: &mut [Typed], want: &Want) -> Type {
        let nothing = Type::from(self.known.nothing);
        if want.ty.is(self.known.any) {
            return arms.iter().fold(nothing, |ty, arm| self.join(&ty, &arm.ty));
        }
        let ty = arms.iter().fold(nothing, |ty, arm| self.weak_join(&ty, &arm.ty));
        for arm in arms {
            if let (Some(from), Some(to)) = (self.number(&arm.ty), self.number(&ty)) {
                arm.expr =
                    self.widen_number(std::mem::replace(&mut arm.expr, Expr::unit()), from, to);
            }
        }
        ty
    }

    /// Moves the arguments of `expr` into `call`, and gives what they are applied to.
    pub(super) fn unwind(&mut self, mut expr: &'a ast::Expr, call: &mut Call<'a>) -> &'a ast::Expr {
        loop {
            match &expr.kind {
                ExprKind::Apply(function, args) if call.type_args.is_empty() => {
                    call.lists.push_front(args.into());
                    expr = function;
                }
                ExprKind::TypeApply(function, types) if call.type_args.is_empty() => {
                    call.type_args = self.resolve_all(types, call.scope);
                    expr = function;
                }
                _ => return expr,
            }
        }
    }

    fn application(&mut self, expr: &'a ast::Expr, scope: ScopeId, expected: Type) -> Typed {
        if let ExprKind::TypeApply(test, types) = &expr.kind
            && let (ExprKind::Select(value, name), [ty]) = (&test.kind, &types[..])
            && &*name.name == "isInstanceOf"
            && matches!(ty.kind, TypeKind::And(..) | TypeKind::Or(..) | TypeKind::Literal(_))
        {
            let value = self.infer(value, scope);
            return self.fits_type(value, ty, scope);
        }
        let mut call = Call { expected, ..Call::new(expr.span, scope) };
        let head = self.unwind(expr, &mut call);
        match &head.kind {
            ExprKind::Name(name) => self.call_name(Ident { name: *name, span: head.span }, call),
            ExprKind::Select(receiver, name) => match receiver.kind {
                ExprKind::Super(class, parent) => self.select_super(class, parent, name.name, call),
                _ => {
                    let receiver = self.infer(receiver, scope);
                    self.select(receiver, name.name, call)
                }
            },
            ExprKind::Infix(infix)
                if !ast::is_right_associative(&infix.op.name) && !call.lists.is_empty() =>
            {
                let receiver = self.infer(&infix.left, scope);
                call.lists.push_front(operands(infix));
                self.select(receiver, infix.op.name, call)
            }
            _ if call.lists.is_empty() => self.infer(head, scope),
            _ => {
                let function = self.infer(head, scope);
                self.select(function, "apply".into(), call)
            }
        }
    }

    fn select_super(
        &mut self,
        class: Option<Name>,
        parent: Option<Name>,
        name: Name,
        mut call: Call<'a>,
    ) -> Typed {
        let Some(this) = self.this_in(call.scope, class) else {
            return self.error(call.span, "`super` is outside any class");
        };
        let class = this.ty.class().unwrap_or_default();
        let bases: Vec<_> = self.ancestry(class).classes().collect();
        let start =
            bases.iter().position(|base| Some(self[*base].name) == parent).unwrap_or(1).max(1);
        call.after = Some(bases[start - 1]);
        match bases[start.min(bases.len())..].iter().find_map(|base| self.term_member(*base, name))
        {
            Some(terms) => self.apply(Terms { receiver: Some(this), ..terms }, call),
            None => Typed::unsupported(absent::missing(format!("super.{name}")), call.span),
        }
    }

    fn infix(&mut self, infix: &'a ast::Infix, scope: ScopeId, span: Span, want: &Want) -> Typed {
        let ast::Infix { left, op, right, .. } = infix;
        let mut call = Call { expected: want.ty.clone(), ..Call::new(span, scope) };
        if ast::is_assignment_operator(&op.name) {
            return self.assign(
                left,
                Some((op.name, operands(infix))),
                Operand::Syntax(right),
                scope,
                span,
            );
        } else if !ast::is_right_associative(&op.name) {
            let hint = self.comparand_hint(op.name, right, scope);
            let receiver = self.typed(left, scope, &hint);
            call.lists.push_back(operands(infix));
            return self.select(receiver, op.name, call);
        }
        let is_cons = matches!(&*op.name, "::" | "+:" | "#::");
        let hint = |ty: Type| {
            Want::hinted(if is_cons && want.ty.args().len() == 1 { ty } else { Type::Unknown })
        };
        let receiver = self.typed(right, scope, &hint(want.ty.clone()));
        let mut statements = Vec::new();
        let operand = match Operand::Syntax(left) {
            function if function.is_function() || op.name.starts_with('#') => function,
            _ => {
                let value = self.typed(left, scope, &hint(want.ty.arg(0)));
                Operand::Done(Typed::new(self.hold(value.expr, &mut statements), value.ty))
            }
        };
        call.lists.push_back(Arguments { args: vec![operand.into()], using: false });
        self.select(receiver, op.name, call).map(|expr| expr.after(statements))
    }

    pub(super) fn tuple(
        &mut self,
        parts: Vec<Operand<'a>>,
        want: &Want,
        scope: ScopeId,
        span: Span,
    ) -> Typed {
        let is_tuple = want.ty.class().is_some_and(|it| self.is_tuple_class(it))
            && want.ty.args().len() == parts.len();
        let part = |(index, part)| {
            let want = if is_tuple { want.part(want.ty.arg(index)) } else { Want::default() };
            let Typed { expr, ty } = self.operand(part, &want, scope, span);
            (expr, self.widen(ty))
        };
        let (exprs, types): (Vec<_>, Vec<_>) = parts.into_iter().enumerate().map(part).unzip();
        match self.tuple_type(types) {
            _ if exprs.is_empty() => Typed::new(Expr::unit(), self.known.unit.into()),
            Type::Class(class, types) => {
                Typed::new(Expr::data(self.tag(class), exprs), Type::Class(class, types))
            }
            _ => Typed::unsupported(format!("a tuple of {} parts", exprs.len()), span),
        }
    }

    /// The parts of `tuple`, which may be evaluated many times.
    pub(super) fn untuple(&mut self, tuple: &Typed, arity: usize) -> Vec<Typed> {
        let is_known = tuple.ty.class().is_some_and(|it| self.is_tuple_class(it));
        let ty = |index| if is_known { tuple.ty.arg(index) } else { Type::Unknown };
        (0..arity)
            .map(|index| {
                Typed::new(tuple.expr.clone().field(tags::tuple(arity), arity, index), ty(index))
            })
            .collect()
    }

    fn attempt(
        &mut self,
        body: &'a ast::Expr,
        handler: Option<&'a ast::Expr>,
        last: Option<&'a ast::Expr>,
        scope: ScopeId,
        want: &Want,
    ) -> Typed {
        let mut result = self.typed(body, scope, want);
        if let Some(handler) = handler {
            let var = self.fresh();
            let error = Typed::new(Expr::var(var), self.known.throwable.into());
            let rethrow = Expr::from(Kind::Throw(Box::new(Expr::var(var))));
            let handler = match &handler.kind {
                ExprKind::Cases(cases) => {
                    self.cases(error, cases, scope, want, |_, body| body, rethrow)
                }
                _ => {
                    let function = self.infer(handler, scope);
                    let rethrow = Typed::new(Expr::glue(vec![var], rethrow), Type::Unknown);
                    self.select(
                        function,
                        "applyOrElse".into(),
                        Call::with(handler.span, scope, [error, rethrow]),
                    )
                }
            };
            let mut arms = [result, handler];
            let ty = self.unite(&mut arms, want);
            result = Typed::new(Kind::Catch(Box::new(arms.map(|arm| arm.expr)), var), ty);
        }
        match last.map(|last| Expr::glue(Vec::new(), self.infer(last, scope).expr)) {
            Some(finalizer) => result.map(|body| Kind::Finally(Box::new([body, finalizer])).into()),
            None => result,
        }
    }

    fn interpolate(
        &mut self,
        text: &'a ast::Interpolated<ast::Expr>,
        scope: ScopeId,
        span: Span,
    ) -> Typed {
        let interpolator = text.interpolator.name;
        let string = Type::from(self.known.string);
        if &*interpolator == "f" {
            let mut format = text.parts[0].clone();
            for part in &text.parts[1..] {
                let has_format = part.first() == Some(&u16::from(b'%'))
                    && ![b'%', b'n'].map(u16::from).contains(part.get(1).unwrap_or(&0));
                format.extend(
                    (!has_format)
                        .then(|| "%s".encode_utf16())
                        .into_iter()
                        .flatten()
                        .chain(part.iter().copied()),
                );
            }
            return self.select(
                Typed::new(Expr::text(&format), string),
                "format".into(),
                Call::with(span, scope, &text.holes),
            );
        } else if !matches!(&*interpolator, "s" | "raw") {
            return Typed::unsupported(format!("the interpolator `{interpolator}`"), span);
        }
        let mut pieces = Vec::new();
        for (index, part) in text.parts.iter().enumerate() {
            pieces.extend((!part.is_empty()).then(|| Expr::text(part)));
            if let Some(hole) = text.holes.get(index) {
                let value = self.typed(hole, scope, &Want::hinted(self.known.any.into()));
                pieces.push(self.stringify(value));
            }
        }
        Typed::new(
            pieces.into_iter().reduce(Expr::concat).unwrap_or_else(|| Expr::text(&[])),
            string,
        )
    }
}

/// The right side of an operator, as its arguments.
fn operands(infix: &ast::Infix) -> Arguments<'_> {
    let args = match &infix.right.kind {
        ExprKind::Tuple(parts) if infix.spread => parts.iter().map(Argument::from).collect(),
        _ if infix.spread => Vec::new(),
        _ => vec![Argument::from(&infix.right)],
    };
    Arguments { args, using: false }
}

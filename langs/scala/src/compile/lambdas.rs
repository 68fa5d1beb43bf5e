//! Function literals.

use super::adapt::{Force, Want};
use super::enter::Place;
use super::scopes::ScopeId;
use super::symbols::{Form, Holds, SymbolId, SymbolKind};
use super::type_names::count;
use super::types::Type;
use super::{Compiler, Typed};
use crate::ir::{Expr, Function, Kind, Statement, Var};
use crate::syntax::ast::{self, ExprKind, Ident};
use forkwise_core::{Signature, Span};

impl<'a> Compiler<'a> {
    /// The type of the value, if `ty` is that of a function's parameter that is passed by name.
    pub(super) fn by_name(&self, ty: &Type) -> Option<Type> {
        ty.class().filter(|it| self[*it].library && &*self[*it].name == "ByName").map(|_| ty.arg(0))
    }

    pub(super) fn parameter_value(&self, var: Var, ty: &Type) -> Typed {
        match self.by_name(ty) {
            Some(ty) => Typed::new(Expr::var(var).apply([]), ty),
            None => Typed::new(Expr::var(var), ty.clone()),
        }
    }

    /// A function that is written in the source.
    pub(super) fn lambda(
        &mut self,
        params: Vec<Var>,
        types: Vec<Type>,
        body: Typed,
        span: Span,
    ) -> Typed {
        let signature = Signature::new("lambda", params.len()).at(span);
        let function = Kind::Lambda(Box::new(Function { signature, params, body: body.expr }));
        let result = self.widen(body.ty);
        Typed::new(function, self.function_type(types, result))
    }

    pub(super) fn function_literal(
        &mut self,
        params: &'a [ast::LambdaParam],
        body: &'a ast::Expr,
        scope: ScopeId,
        span: Span,
        want: &Want,
    ) -> Typed {
        if want.ty.is(self.known.partial) {
            return self.partial_literal(params, body, scope, span, want);
        }
        let single = self.single_method(&want.ty);
        let shape = single.as_ref().map_or(&want.ty, |it| &it.1);
        let (mut types, result) = self.as_function(shape).unwrap_or_default();
        let is_tupled = types.len() == 1 && params.len() > 1;
        if types.len() != params.len() && !is_tupled {
            if want.force == Force::Check && self.as_function(shape).is_some() {
                let wanted = count(types.len(), "parameter");
                return self.error(
                    span,
                    format!("expected a function of {wanted}, but this has {}", params.len()),
                );
            }
            types = vec![Type::Unknown; params.len()];
        }
        let vars: Vec<_> = types.iter().map(|_| self.fresh()).collect();
        let parts = if is_tupled {
            self.untuple(&Typed::new(Expr::var(vars[0]), types[0].clone()), params.len())
        } else {
            vec![]
        };
        let (inner, mut statements) = (self.add_names(scope), Vec::new());
        for (index, param) in params.iter().enumerate() {
            let (var, expected) = match parts.get(index) {
                Some(part) => {
                    let var = self.fresh();
                    statements.push(Statement::Let(var, part.expr.clone()));
                    (var, part.ty.clone())
                }
                None => (vars[index], types[index].clone()),
            };
            let delayed = self.by_name(&expected);
            let ty = param
                .ty
                .as_ref()
                .map(|ty| self.resolve(ty, scope))
                .or(delayed.clone())
                .unwrap_or(expected);
            if !is_tupled && delayed.is_none() {
                types[index] = ty.clone();
            }
            let symbol = self.bind(
                inner,
                param.name,
                var,
                if delayed.is_some() { Holds::Function } else { Holds::Value },
                ty,
            );
            self[symbol].modifiers.implicit = param.implicit;
        }
        let body = self.typed(body, inner, &want.part(result)).map(|body| body.after(statements));
        let function = self.lambda(vars, types, body, span);
        match single {
            Some((member, _)) => self.implement(&want.ty, member, function, scope, span),
            None => function,
        }
    }

    /// A lambda where a partial function is expected. It is defined everywhere, unless its body is
    /// a match: that of its parameter stands for its cases.
    fn partial_literal(
        &mut self,
        params: &'a [ast::LambdaParam],
        body: &'a ast::Expr,
        scope: ScopeId,
        span: Span,
        want: &Want,
    ) -> Typed {
        let mut last = body;
        while let ExprKind::Block(stats) = &last.kind
            && let [ast::Stat::Expr(only)] = &stats[..]
        {
            last = only;
        }
        let (from, var) = (want.ty.arg(0), self.fresh());
        let (ExprKind::Match(subject, cases), [param]) = (&last.kind, params) else {
            let total = want.part(self.function_type(vec![from], want.ty.arg(1)));
            let total = self.function_literal(params, body, scope, span, &total);
            let ty = Type::of(self.known.partial, total.ty.args().to_vec());
            return Typed::new(self.support("total", [total.expr]), ty);
        };
        let inner = self.add_names(scope);
        self.bind(inner, param.name, var, Holds::Value, from);
        let subject = self.infer(subject, inner);
        self.partial_function(var, subject, cases, inner, span, want)
    }

    /// The only abstract method of `ty` and its type as a function, if a lambda can stand for `ty`.
    fn single_method(&mut self, ty: &Type) -> Option<(SymbolId, Type)> {
        let class = ty.class().filter(|it| {
            self[*it].is_abstract() && !self.is_function_class(*it) && !self[*it].modifiers.sealed
        })?;
        let mut missing = Vec::new();
        for base in self.ancestry(class).classes() {
            missing.extend(self.table(base).terms.values().flatten().copied());
        }
        missing.retain(|it| {
            self[*it].is_abstract() && self.implementation(class, *it, None).is_none()
        });
        let [member] = missing[..] else { return None };
        let (owner, method, result) =
            (self[member].owner()?, self.method(member), self.result(member));
        let function =
            self.function_type(method.params().map(|it| it.ty.clone()).collect(), result);
        Some((member, self.seen_from(&function, owner, ty)))
    }

    /// An instance of `ty` whose method `member` calls `function`.
    fn implement(
        &mut self,
        ty: &Type,
        member: SymbolId,
        function: Typed,
        scope: ScopeId,
        span: Span,
    ) -> Typed {
        let (header, var) = (self.add_names(self[self.known.support].inside), self.fresh());
        self.bind(header, Ident { name: var, span }, var, Holds::Value, function.ty);
        let library = self.is_library(scope);
        let class = self.add_class(
            Ident { name: "lambda".into(), span },
            Form::Class,
            None,
            header,
            library,
        );
        (self[class].modifiers.is_final, self[class].implied) = (true, Some(ty.clone()));
        let (name, inside) = (Ident { name: self[member].name, span }, self[class].inside);
        self.define(
            Place::Class(class),
            name,
            SymbolKind::Forward(member, var),
            Default::default(),
            inside,
        );
        Typed::new(self.instantiate(class, vec![function.expr]), ty.clone())
    }
}

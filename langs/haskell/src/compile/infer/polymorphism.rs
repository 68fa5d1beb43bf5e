//! Uses of polymorphic values, and the `forall`s inside types.
//!
//! A `forall` without a context costs nothing at run time, so a field or a parameter may have one.

use forkwise_core::{Diagnostic, Name, Span};

use super::Infer;
use crate::compile::typed::{Binder, Expr, Kind};
use crate::compile::types::{Scheme, Type};
use crate::compile::{Result, count};
use crate::syntax::ast::{self, Reference};

impl Infer<'_> {
    pub(super) fn instantiate(
        &mut self,
        binder: Binder,
        scheme: &Scheme,
        span: Span,
    ) -> (Expr, Type) {
        self.instantiate_at(binder, scheme, &[], span)
    }

    /// A use at which the first variables of `scheme` are the `given` types.
    fn instantiate_at(
        &mut self,
        binder: Binder,
        scheme: &Scheme,
        given: &[Type],
        span: Span,
    ) -> (Expr, Type) {
        if scheme.vars.is_empty() && scheme.context.is_empty() {
            return (Kind::Use(binder, Vec::new()).at(span), self.opened(&scheme.ty));
        }
        let types = given.iter().cloned().chain(std::iter::repeat_with(|| self.fresh()));
        let found: Vec<_> = scheme.vars.iter().copied().zip(types).collect();
        scheme.context.iter().for_each(|it| self.want(it.substitute(&found), span));
        let types = scheme.overloaded.iter().map(|var| Type::var(*var).substitute(&found));
        (Kind::Use(binder, types.collect()).at(span), scheme.ty.substitute(&found))
    }

    /// `name @a @b`.
    pub(super) fn applied_to_types(
        &mut self,
        name: &Reference,
        types: &[ast::Type],
    ) -> Result<(Expr, Type)> {
        let first = self.wanted.len();
        let (plain, ty) = self.name(name)?;
        let Kind::Use(binder, _) = *plain else { return Ok((plain, ty)) };
        self.wanted.truncate(first);
        let scheme = match binder {
            Binder::Value(id) => Some(&self.compiler.values[id.0].scheme),
            Binder::Local(_) => self.local(name.name).map(|it| &it.scheme),
        };
        // Only a signature puts the variables in an order.
        let is_named = |var: &&_| self.compiler.vars.name(**var).is_some();
        let takes = scheme.map_or(0, |it| it.vars.iter().filter(is_named).count());
        let Some(scheme) = scheme.filter(|_| types.len() <= takes).cloned() else {
            let takes = count(takes, "type argument");
            let message = format!("`{name}` takes {takes}, but is given {}", types.len());
            return Err(Diagnostic::at(name.span, message));
        };
        let given =
            types.iter().map(|ty| Ok(self.partial_type(ty)?.0)).collect::<Result<Vec<_>>>()?;
        Ok(self.instantiate_at(binder, &scheme, &given, name.span))
    }

    /// The type that is written, in which each new variable stands for a type to be inferred, and those.
    pub(super) fn partial_type(&mut self, ty: &ast::Type) -> Result<(Type, Vec<(Name, Type)>)> {
        let mut scope = self.type_scope();
        let written = self.compiler.convert(ty, &mut scope)?;
        let fresh: Vec<_> = scope.fresh.iter().map(|var| (*var, self.fresh())).collect();
        let named =
            fresh.iter().filter_map(|(var, ty)| Some((self.compiler.vars.name(*var)?, ty.clone())));
        Ok((written.substitute(&fresh), named.collect()))
    }

    /// The outermost layer of `ty`, where what has that type is used.
    pub(super) fn opened(&mut self, ty: &Type) -> Type {
        let (ty, vars) = self.compiler.without_forall(self.compiler.vars.head(ty));
        let found: Vec<_> = vars.into_iter().map(|var| (var, self.fresh())).collect();
        if found.is_empty() { ty } else { ty.substitute(&found) }
    }

    /// Runs `check` on `expected`, for all the variables of a `forall` at its top.
    pub(super) fn for_all(
        &mut self,
        expected: &Type,
        check: impl FnOnce(&mut Self, &Type) -> Result<Expr>,
    ) -> Result<Expr> {
        match self.compiler.without_forall(self.compiler.vars.head(expected)) {
            (ty, vars) if vars.is_empty() => check(self, &ty),
            (ty, vars) => self.assuming(&Scheme::new(vars, Vec::new(), ty), &[], check),
        }
    }
}

//! Default arguments. One is a member like any other: it is inherited, and an override may replace it.

use super::adapt::Want;
use super::application::Application;
use super::globals::Dispatch;
use super::signatures::Param;
use super::symbols::{ClassId, SymbolId, SymbolKind};
use super::types::Type;
use super::{Compiler, Typed};
use crate::ir::Expr;
use crate::syntax::ast::ExprKind;

impl<'a> Compiler<'a> {
    /// The method whose default arguments `symbol` has by overriding it.
    pub(super) fn inherits_defaults(&mut self, symbol: SymbolId) -> Option<SymbolId> {
        let class = self[symbol].owner().filter(|it| !self[*it].library)?;
        let name = self[symbol].name;
        self.ancestry(class).classes().skip(1).find_map(|base| {
            let inherited = self.table(base).terms.get(&name)?.clone();
            inherited.into_iter().find(|it| {
                self.method(*it).params().any(|param| param.default.is_some())
                    && self.implementation(class, *it, None) == Some(symbol)
            })
        })
    }

    /// The argument for `param`, of type `ty`, which is the next of a call that omits it.
    pub(super) fn default_argument(
        &mut self,
        it: &mut Application<'a>,
        param: &Param<'a>,
        ty: &Type,
    ) -> Result<Expr, String> {
        let (member, position) = (it.symbol, it.args.len());
        let source = self
            .declares_default(member, position)
            .ok_or(format!("needs an argument for `{}`", param.name.name))?;
        let want = Want::assumed(it.inference.expected(ty));
        let value = self
            .expand(|this| this.default_value(source, position, &want))
            .ok_or("has a default argument that needs itself")?;
        self.constrain(&mut it.inference, ty, &value.ty);
        self.pin(it);
        let this = it.receiver.as_ref().map(|receiver| receiver.expr.clone());
        let class = it.receiver.as_ref().and_then(|receiver| self.class_of(&receiver.ty));
        let is_open = matches!(self[member].kind, SymbolKind::Method(..))
            && self[member].owner().is_some_and(|owner| !self[owner].library)
            && it.call.after.is_none();
        Ok(match (this, class) {
            (Some(this), Some(receiver)) if is_open && !self.is_static(receiver) => {
                let args = [&[this], &it.args[..]].concat();
                self.dispatch(Dispatch::Default { member, position, receiver }, args)
            }
            (this, _) => self.bind_default(source, value.expr, this, &it.args),
        })
    }

    /// `member`, or the nearest method that it overrides, that has a default at `position`.
    fn declares_default(&mut self, member: SymbolId, position: usize) -> Option<SymbolId> {
        let has_default = |this: &mut Self, it: SymbolId| {
            this.method(it).params().nth(position).is_some_and(|it| it.default.is_some())
        };
        let mut source = member;
        while !has_default(self, source) {
            source = self.inherits_defaults(source)?;
        }
        Some(source)
    }

    fn default_value(&mut self, source: SymbolId, position: usize, want: &Want) -> Typed {
        let default = self.method(source).params().nth(position).and_then(|it| it.default);
        let (default, home) = default.expect("the source declares it");
        self.typed(default, home, want)
    }

    /// `value`, a default of `source`, given the receiver and the arguments before it.
    fn bind_default(
        &mut self,
        source: SymbolId,
        mut value: Expr,
        this: Option<Expr>,
        earlier: &[Expr],
    ) -> Expr {
        let method = self.method(source);
        let default = method.params().nth(earlier.len()).and_then(|it| it.default);
        if default.is_some_and(|it| matches!(it.0.kind, ExprKind::Literal(_))) {
            return value;
        }
        // The caller may be the method itself, so its variables are bound all at once.
        let (mut vars, mut values) = (method.vars()[..earlier.len()].to_vec(), earlier.to_vec());
        if let (SymbolKind::Method(..), Some(owner), Some(this)) =
            (self[source].kind, self[source].owner(), this)
        {
            vars.push(self[owner].this);
            values.push(this);
            value = self.surround(owner, value);
        }
        Expr::glue(vars, value).apply(values)
    }

    /// The default of `member` that follows the arguments `earlier`, for a `this` of one of the
    /// `live` classes.
    pub(super) fn choose_default(
        &mut self,
        member: SymbolId,
        live: &[ClassId],
        this: &Expr,
        earlier: &[Expr],
    ) -> Expr {
        let position = earlier.len();
        let usual = self.declares_default(member, position).expect("the call has found it");
        let value = |compiler: &mut Self, source| {
            let ty = compiler.method(source).params().nth(position).map(|it| it.ty.clone());
            let want = Want::assumed(ty.unwrap_or_default());
            let value = compiler.default_value(source, position, &want).expr;
            compiler.bind_default(source, value, Some(this.clone()), earlier)
        };
        let mut arms = Vec::new();
        for &class in live {
            let own = self.implementation(class, member, None);
            let source = own.and_then(|own| self.declares_default(own, position));
            if let Some(source) = source.filter(|it| *it != usual) {
                arms.push((self.instances(&[class]), value(self, source)));
            }
        }
        let otherwise = value(self, usual);
        if arms.is_empty() { otherwise } else { this.clone().switch(arms, otherwise) }
    }
}

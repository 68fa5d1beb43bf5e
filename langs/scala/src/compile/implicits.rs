//! The implicits in scope, and the search for an implicit argument.

use std::sync::Arc;

use forkwise_core::Span;

use super::adapt::Want;
use super::calls::Call;
use super::inference::Inference;
use super::scopes::{ScopeId, ScopeKind, selected};
use super::symbols::{ClassId, Form, SymbolId};
use super::types::{Opaque, Type};
use super::{Compiler, Memo, Typed};
use crate::ir::{Expr, Kind};
use crate::syntax::ast::{self, Selector};

/// The most searches that one implicit argument may lead to. Each can lead to several.
const MAX_SEARCHES: usize = 1000;

/// Why none of several implicits or extensions is taken.
pub(super) const UNCLEAR: &str =
    "a choice among implicits or extensions by a type that Forkwise cannot infer; write the type";

/// An implicit term, and what it is a member of.
pub(super) type Implicit = (SymbolId, Option<Typed>);

impl<'a> Compiler<'a> {
    fn implicit_members(&mut self, class: ClassId) -> Arc<[SymbolId]> {
        let work = |this: &mut Self| {
            let mut found: Vec<SymbolId> = Vec::new();
            for base in this.ancestry(class).classes() {
                let own: Vec<_> = this.table(base).terms.values().flatten().copied().collect();
                let is_new =
                    |it: &SymbolId| found.iter().all(|other| this[*other].name != this[*it].name);
                let own: Vec<_> = own
                    .into_iter()
                    .filter(|it| this[*it].modifiers.implicit && is_new(it))
                    .collect();
                found.extend(own);
            }
            found.into()
        };
        self.memo(|this| &mut this[class].implicits, work).unwrap_or_default()
    }

    fn add_implicit_members(&mut self, class: ClassId, found: &mut Vec<Implicit>) {
        for &member in self.implicit_members(class).iter() {
            found.push((member, Some(self.this_of(class))));
        }
    }

    /// The implicits in `scope`, nearest first, then those in the companions of the parts of `types`.
    pub(super) fn implicits(&mut self, scope: ScopeId, types: &[&Type]) -> Vec<Implicit> {
        let mut found = Vec::new();
        for scope in self.chain(scope).collect::<Vec<_>>() {
            match &self[scope].kind {
                ScopeKind::Names(table) => {
                    let locals =
                        table.terms.values().flatten().filter(|it| self[**it].modifiers.implicit);
                    found.extend(locals.map(|local| (*local, None)));
                }
                &ScopeKind::Class(class) => self.add_implicit_members(class, &mut found),
                ScopeKind::Everything(owners) => {
                    owners
                        .clone()
                        .into_iter()
                        .for_each(|owner| self.add_implicit_members(owner, &mut found));
                }
                &ScopeKind::Import(import, _) => {
                    let Some(source) = self.import_source(scope) else { continue };
                    let members = source
                        .ty
                        .class()
                        .map(|class| self.implicit_members(class))
                        .unwrap_or_default();
                    let all = import.selectors.iter().any(|it| matches!(it, Selector::Given));
                    let imported = members
                        .iter()
                        .filter(|it| all || selected(import, self[**it].name).is_some());
                    found.extend(imported.map(|member| (*member, Some(source.clone()))));
                }
                ScopeKind::Cases(_) => {}
            }
        }
        for companion in self.companions(types) {
            self.add_implicit_members(companion, &mut found);
        }
        // A definition whose type is being inferred cannot serve for its own body.
        found.retain(|(symbol, _)| !matches!(self[*symbol].result, Memo::Busy));
        found
    }

    /// The static objects that go with the classes in `types`, those of type arguments first.
    pub(super) fn companions(&mut self, types: &[&Type]) -> Vec<ClassId> {
        let (mut companions, mut work) = (Vec::new(), types.to_vec());
        while let Some(ty) = work.pop() {
            work.extend(ty.args());
            if let Some(Opaque { owner, name, .. }) = ty.opaque() {
                companions.extend(Some(owner).filter(|it| self[*it].form == Form::Object));
                companions.extend(self.own_object(owner, name));
            }
            for base in ty
                .class()
                .map(|class| self.ancestry(class))
                .iter()
                .flat_map(|it| it.classes().rev())
            {
                let around = self[base].owner.filter(|it| self[*it].form == Form::Object);
                companions.extend(
                    around
                        .into_iter()
                        .chain(self[base].companion.filter(|it| self[*it].form == Form::Object)),
                );
            }
        }
        companions.reverse();
        companions.retain(|it| self.is_static(*it));
        companions
    }

    /// Whether something that we cannot see may supply implicits or extensions in `scope`.
    pub(super) fn may_hide_implicits(&mut self, scope: ScopeId) -> bool {
        let givens: Vec<_> =
            self.declared.iter().copied().filter(|it| self[*it].modifiers.implicit).collect();
        let is_unseen = |this: &mut Self, (symbol, _): &Implicit| {
            matches!(this.result(*symbol), Type::Missing(_))
                || this.result(*symbol).class().is_some_and(|it| this.is_partly_hidden(it))
        };
        let scopes: Vec<_> = self.chain(scope).collect();
        givens.into_iter().any(|it| self.is_partly_hidden(it))
            || self.implicits(scope, &[]).iter().any(|it| is_unseen(self, it))
            || scopes.into_iter().any(|it| self.has_unseen_values(it))
    }

    /// Whether `scope` itself inherits or imports values that we cannot see.
    fn has_unseen_values(&mut self, scope: ScopeId) -> bool {
        let import = match self[scope].kind {
            ScopeKind::Class(class) => return self.is_partly_hidden(class),
            ScopeKind::Import(import, _) => import,
            _ => return false,
        };
        let is_value = |selector: &Selector| match selector {
            Selector::Name(it) => !it.name.starts_with(char::is_uppercase),
            _ => true,
        };
        let is_harmless = |it: &ast::Ident| matches!(&*it.name, "annotation" | "language");
        let source = self.import_source(scope).and_then(|it| it.ty.class());
        !import.path.iter().any(is_harmless)
            && import.selectors.iter().any(is_value)
            && source.is_none_or(|it| self.is_partly_hidden(it))
    }

    /// The result type of `implicit`, with its type parameters as variables.
    pub(super) fn offers(&mut self, (symbol, receiver): &Implicit) -> Type {
        let result = self.result(*symbol);
        self.instantiated(&result, *symbol, receiver.as_ref())
    }

    pub(super) fn implicit_argument(
        &mut self,
        inference: &mut Inference,
        pattern: &Type,
        scope: ScopeId,
        span: Span,
    ) -> Option<Expr> {
        let class = pattern.class().filter(|it| self[*it].library);
        if class.is_some_and(|it| matches!(&*self[it].name, "<:<" | "=:=")) {
            let (from, var) =
                (self.solved(inference, &pattern.arg(0), &Type::Unknown), self.fresh());
            let from = self.as_collection(from, &pattern.arg(1), scope, span);
            self.constrain_part(inference, &pattern.arg(1), &from.ty);
            return Some(Expr::glue(vec![var], Expr::var(var)));
        }
        // What the call leaves open is for the implicit to say.
        let wanted = self.solved(inference, pattern, &Type::Missing("?".into()));
        let found = match self.as_function(&wanted) {
            Some((from, to)) if from.len() == 1 && pattern.arg(1).is_unknown() => {
                return self.view(&from[0], &to, scope, span);
            }
            _ => {
                let so_far = if self.expansions == 0 { 0 } else { self.implicit_searches };
                self.implicit_searches = (so_far < MAX_SEARCHES).then_some(so_far + 1)?;
                self.expand(|this| this.find_implicit(&wanted, scope, span))?
            }
        };
        let Some(found) = found else {
            let (from, to) = self.as_function(&wanted).filter(|it| it.0.len() == 1)?;
            return self.view(&from[0], &to, scope, span);
        };
        self.expect(inference, pattern, &found.ty);
        Some(found.expr)
    }

    /// The function that converts a `from` to a `to` implicitly, if anything does.
    fn view(&mut self, from: &Type, to: &Type, scope: ScopeId, span: Span) -> Option<Expr> {
        let var = self.fresh();
        let value = Typed::new(Expr::var(var), from.clone());
        let converted = match to.class().filter(|_| !self.may_conform(from, to)) {
            Some(class) => self.convert(value, class, to, scope, span).ok()?,
            None => value,
        };
        Some(Expr::glue(vec![var], converted.expr))
    }

    /// What `ty` is when it is taken as a `wanted`.
    fn as_collection(&mut self, ty: Type, wanted: &Type, scope: ScopeId, span: Span) -> Typed {
        let want = Want::assumed(wanted.class().map(|it| self.raw_type(it)).unwrap_or_default());
        self.adapt(Typed::new(Expr::unit(), ty), &want, scope, span)
    }

    pub(super) fn find_implicit(
        &mut self,
        wanted: &Type,
        scope: ScopeId,
        span: Span,
    ) -> Option<Typed> {
        let mut ranked = Vec::new();
        for implicit in self.implicits(scope, &[wanted]) {
            let offered = self.offers(&implicit);
            let offered = match wanted.class() {
                Some(class) if offered.class().is_some() => self.base_type(&offered, class),
                _ => Some(offered).filter(|it| it == wanted || self.is_same_alias(it, wanted)),
            };
            let is_value = self.method(implicit.0).explicit().all(|list| list.params.is_empty());
            if let Some(offered) = offered.filter(|_| is_value)
                && let Some(distance) = self.distance(&offered, wanted)
            {
                ranked.push((distance, implicit, offered));
            }
        }
        ranked.sort_by_key(|it| it.0);
        let (found, chosen, offered) =
            ranked.iter().find_map(|(_, (symbol, receiver), offered)| {
                let call = Call { expected: wanted.clone(), ..Call::new(span, scope) };
                let found = self.apply_one(*symbol, receiver.clone(), call);
                (!found.expr.contains(lacks_implicit)).then_some((found, *symbol, offered))
            })?;
        // The library's implicits go by the class at run time, and refuse one of the program's.
        let is_ours = |symbol: SymbolId| self.is_library(self[symbol].scope);
        let has_own_class = |ty: &Type| ty.class().is_some_and(|it| !self[it].library);
        let is_rival = |(_, (symbol, _), other): &(usize, Implicit, Type)| {
            !is_ours(*symbol)
                && other != offered
                && (assumes(other, wanted) || !is_ours(chosen) && assumes(offered, wanted))
                && !(is_ours(chosen) && other.contains(&has_own_class))
        };
        Some(if ranked.iter().any(is_rival) { Typed::unsupported(UNCLEAR, span) } else { found })
    }

    fn is_same_alias(&self, offered: &Type, wanted: &Type) -> bool {
        matches!((offered, wanted), (Type::Param(_), Type::Unknown))
    }

    /// How much must be assumed for `offered` to be `wanted`; none if it cannot be.
    fn distance(&mut self, offered: &Type, wanted: &Type) -> Option<usize> {
        match (offered, wanted) {
            _ if self.are_apart(offered, wanted) => None,
            (Type::Class(a, these), Type::Class(b, those)) if a == b => {
                let unveiled = if offered.opaque() == wanted.opaque() { 0 } else { 2 };
                let parts = these.iter().zip(&**those).map(|(a, b)| self.distance(a, b));
                Some(unveiled + parts.sum::<Option<usize>>()?)
            }
            _ if offered == wanted => Some(0),
            (_, Type::Missing(_)) => Some(0),
            (Type::Variable(_), _) => Some(10 * wanted.size()),
            (Type::Applied(these), Type::Applied(those)) => {
                these.iter().zip(&**those).map(|(a, b)| self.distance(a, b)).sum()
            }
            (Type::Applied(_), Type::Class(..)) => Some(10 * wanted.size()),
            (_, Type::Unknown) | (Type::Unknown, _) => Some(100),
            // A base class assumes as much of the arguments as variables would.
            (Type::Class(base, _), Type::Class(class, _)) if self.derives(*class, *base) => {
                Some(1 + 10 * (wanted.size() - 1))
            }
            _ => None,
        }
    }
}

fn lacks_implicit(kind: &Kind) -> bool {
    matches!(kind, Kind::Unsupported(what) if what.starts_with("an implicit"))
}

/// Whether `offered` is definite about some part of `wanted` that is not known.
fn assumes(offered: &Type, wanted: &Type) -> bool {
    match (offered, wanted) {
        (Type::Unknown | Type::Missing(_) | Type::Variable(_), _) => false,
        (_, Type::Unknown | Type::Missing(_)) => true,
        _ => offered.parts().iter().zip(wanted.parts()).any(|(a, b)| assumes(a, b)),
    }
}

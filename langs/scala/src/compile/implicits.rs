//! Implicit arguments, implicit conversions and extension methods.

use std::sync::Arc;

use forkwise_core::{Name, Span};

use super::calls::{Arguments, Call};
use super::inference::Inference;
use super::overloads::Fit;
use super::scopes::{Lookup, ScopeId, ScopeKind, Terms, selected};
use super::symbols::{ClassId, Form, SymbolId, TypeName};
use super::types::Type;
use super::{Compiler, Memo, Typed};
use crate::ir::{Expr, Kind};
use crate::syntax::ast::{self, Selector};

/// The most searches that one implicit argument may lead to. Each can lead to several.
const MAX_SEARCHES: usize = 1000;

/// An implicit term, and what it is a member of.
type Implicit = (SymbolId, Option<Typed>);

/// How a receiver comes by a member that its class lacks.
pub(super) enum Extension {
    Method(Terms),
    Conversion(Implicit),
}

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
    fn implicits(&mut self, scope: ScopeId, types: &[&Type]) -> Vec<Implicit> {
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
    fn companions(&mut self, types: &[&Type]) -> Vec<ClassId> {
        let (mut companions, mut work) = (Vec::new(), types.to_vec());
        while let Some(ty) = work.pop() {
            work.extend(ty.args());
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
        givens.into_iter().any(|it| self.is_partly_hidden(it)) || self.implicits(scope, &[]).iter().any(|it| is_unseen(self, it)) ||
self.chain(scope).collect::<Vec<_>>().into_iter().any(|scope| match self[scope].kind {
            ScopeKind::Class(class) => self.is_partly_hidden(class),
            ScopeKind::Import(import, _) => {
                let is_value = |it: &Selector| !matches!(it, Selector::Name(name) if name.name.starts_with(char::is_uppercase));
                let is_harmless = import.path.iter().any(|it| matches!(&*it.name, "annotation" | "language"));
                let source = self.import_source(scope).and_then(|it| it.ty.class());
                !is_harmless && import.selectors.iter().any(is_value) && source.is_none_or(|it| self.is_partly_hidden(it))
            }
            _ => false,
        })
    }

    /// The result type of `implicit`, with its type parameters as variables.
    fn offers(&mut self, (symbol, receiver): &Implicit) -> Type {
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
        let want = super::adapt::Want::assumed(
            wanted.class().map(|it| self.raw_type(it)).unwrap_or_default(),
        );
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
            if let Some(distance) =
                offered.filter(|_| is_value).and_then(|it| self.distance(&it, wanted))
            {
                ranked.push((distance, implicit));
            }
        }
        ranked.sort_by_key(|it| it.0);
        ranked.into_iter().find_map(|(_, (symbol, receiver))| {
            let found = self.apply_one(symbol, receiver, Call { expected: wanted.clone(), ..Call::new(span, scope) });
            let lacks = |kind: &Kind| matches!(kind, Kind::Unsupported(what) if what.starts_with("an implicit"));
            (!found.expr.contains(lacks)).then_some(found)
        })
    }

    fn is_same_alias(&self, offered: &Type, wanted: &Type) -> bool {
        matches!((offered, wanted), (Type::Param(_), Type::Unknown))
    }

    /// How much must be assumed for `offered` to be `wanted`; none if it cannot be.
    fn distance(&mut self, offered: &Type, wanted: &Type) -> Option<usize> {
        match (offered, wanted) {
            (Type::Class(a, offered), Type::Class(b, wanted)) if a == b => offered
                .iter()
                .zip(&**wanted)
                .map(|(offered, wanted)| self.distance(offered, wanted))
                .sum(),
            _ if offered == wanted => Some(0),
            (_, Type::Missing(_)) => Some(0),
            (Type::Variable(_), _) => Some(10 * wanted.size()),
            (_, Type::Unknown) | (Type::Unknown, _) => Some(100),
            (Type::Class(base, _), Type::Class(class, _)) if self.derives(*class, *base) => Some(1),
            _ => None,
        }
    }

    /// An implicit conversion that takes a `from` to a class that `is_wanted`.
    pub(super) fn conversion(
        &mut self,
        from: &Type,
        scope: ScopeId,
        is_wanted: impl FnMut(&mut Self, ClassId) -> bool,
    ) -> Option<Implicit> {
        self.conversion_among(from, &[from], scope, is_wanted)
    }

    fn conversion_among(
        &mut self,
        from: &Type,
        types: &[&Type],
        scope: ScopeId,
        mut is_wanted: impl FnMut(&mut Self, ClassId) -> bool,
    ) -> Option<Implicit> {
        let mut best: Option<(usize, Implicit)> = None;
        for implicit in self.implicits(scope, types) {
            let (method, offered) = (self.method(implicit.0), self.offers(&implicit));
            let (param, result) = match method.explicit().next().map(|list| &list.params[..]) {
                Some([param]) => {
                    (self.instantiated(&param.ty, implicit.0, implicit.1.as_ref()), offered)
                }
                None => match self
                    .library_class("scala.Function1")
                    .and_then(|it| self.base_type(&offered, it))
                {
                    Some(function)
                        if !self.bounded(&offered).class().is_some_and(|it| {
                            self[it].library
                                && &*self[it].name != "Conversion"
                                && !self.is_function_class(it)
                                && &*self[it].name != "<:<"
                        }) =>
                    {
                        (function.arg(0), function.arg(1))
                    }
                    _ => continue,
                },
                Some(_) => continue,
            };
            let is_exact = matches!(param, Type::Param(_)) && param == *from;
            let general = param
                .replace(&mut |part| matches!(part, Type::Variable(_)).then_some(Type::Unknown));
            let widens = self
                .number(from)
                .zip(self.number(&general))
                .is_some_and(|(from, to)| from.widens_to(to));
            let takes = is_exact
                || !matches!(param, Type::Param(_)) && (widens || self.may_conform(from, &general));
            let distance = if general.class() == from.class() {
                0
            } else if general.is_unknown() {
                2
            } else {
                1
            };
            if takes
                && best.as_ref().is_none_or(|it| distance < it.0)
                && result.class().is_some_and(|class| is_wanted(self, class))
            {
                best = Some((distance, implicit));
            }
        }
        best.map(|it| it.1)
    }

    /// `value` implicitly converted to the class of `wanted`, or else `value` back.
    pub(super) fn convert(
        &mut self,
        value: Typed,
        class: ClassId,
        wanted: &Type,
        scope: ScopeId,
        span: Span,
    ) -> Result<Typed, Typed> {
        match self.conversion_among(&value.ty, &[&value.ty, wanted], scope, |this, result| {
            this.derives(result, class)
        }) {
            Some((symbol, receiver)) if self.expansions < super::MAX_EXPANSIONS => {
                let call = Call::with(span, scope, [value]);
                Ok(self
                    .expand(|this| this.apply_one(symbol, receiver, call))
                    .expect("there is room"))
            }
            _ => Err(value),
        }
    }

    pub(super) fn extension(
        &mut self,
        receiver: &Typed,
        name: Name,
        scope: ScopeId,
    ) -> Option<Extension> {
        let mut candidates = Vec::new();
        let mut next = Some(scope);
        // A member of the same name hides an extension from `lookup_term`, but not from Scala.
        while let Some(Lookup::Found(terms)) = next.map(|scope| self.lookup_term(scope, name)) {
            let home = self[terms.symbols[0]].scope;
            next = self
                .chain(next.unwrap_or(scope))
                .find(|it| *it == home)
                .and_then(|it| self[it].outer);
            candidates.push(terms);
        }
        // The companion of an opaque type has the extensions of what it is an alias of.
        let has_alias = |it: &ClassId| {
            self[*it].form == Form::Object
                && self[*it].owner.is_some_and(|owner| {
                    matches!(
                        self[owner].table.types.get(&self[*it].name),
                        Some(TypeName::Alias(..))
                    )
                })
        };
        let mut companions: Vec<_> = self.declared.iter().copied().filter(has_alias).collect();
        companions.retain(|it| self.is_static(*it));
        for companion in [self.companions(&[&receiver.ty]), companions].concat() {
            let found = self.term_member(companion, name);
            candidates.extend(
                found.map(|terms| Terms { receiver: Some(self.this_of(companion)), ..terms }),
            );
        }
        for implicit in self.implicits(scope, &[&receiver.ty]) {
            let offered = self.offers(&implicit);
            let found = offered
                .class()
                .filter(|it| !self[*it].library)
                .and_then(|class| self.term_member(class, name));
            if let Some(terms) =
                found.filter(|_| self.method(implicit.0).explicit().next().is_none())
            {
                let instance = self.reference(implicit.0, implicit.1, Span::default(), scope);
                candidates.push(Terms { receiver: Some(instance), ..terms });
            }
        }
        for mut terms in candidates {
            terms.symbols.retain(|symbol| {
                self.extends(*symbol, terms.receiver.as_ref(), &receiver.ty, scope)
            });
            if !terms.symbols.is_empty() {
                return Some(Extension::Method(terms));
            }
        }
        let is_known = receiver.ty.class().is_some() || matches!(receiver.ty, Type::Param(_));
        let has_member = |this: &mut Self, class| {
            (is_known || !this[class as ClassId].library) && this.answers(class, name)
        };
        self.conversion(&receiver.ty, scope, has_member).map(Extension::Conversion)
    }

    fn extends(
        &mut self,
        symbol: SymbolId,
        owner: Option<&Typed>,
        ty: &Type,
        scope: ScopeId,
    ) -> bool {
        let method = self.method(symbol);
        let Some(param) = method
            .explicit()
            .flat_map(|list| &list.params)
            .next()
            .filter(|_| self[symbol].is_extension())
        else {
            return false;
        };
        let wanted = self.instantiated(&param.ty, symbol, owner);
        self.fit(ty, &wanted, scope) <= Fit::Widened
    }

    pub(super) fn apply_extension(
        &mut self,
        extension: Extension,
        receiver: Typed,
        name: Name,
        mut call: Call<'a>,
    ) -> Typed {
        match extension {
            Extension::Method(terms) => {
                // The receiver that an operator such as `+:` declares is its left operand.
                let position = usize::from(ast::is_right_associative(&name)).min(call.lists.len());
                call.lists
                    .insert(position, Arguments { args: vec![receiver.into()], using: false });
                self.apply(terms, call)
            }
            Extension::Conversion((symbol, owner)) => {
                let converted =
                    self.apply_one(symbol, owner, Call::with(call.span, call.scope, [receiver]));
                let (span, outer) = (call.span, self.converting);
                let count = if outer.0 == span { outer.1 } else { 0 };
                if count == super::MAX_EXPANSIONS {
                    return Typed::unsupported("implicit conversions without end", span);
                }
                self.converting = (span, count + 1);
                let result = self.select(converted, name, call);
                self.converting = outer;
                result
            }
        }
    }
}

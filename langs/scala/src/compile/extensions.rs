//! Implicit conversions and extension methods.

use forkwise_core::{Name, Span};
use rustc_hash::FxHashSet;

use super::calls::{Arguments, Call};
use super::implicits::{Implicit, UNCLEAR};
use super::overloads::Fit;
use super::scopes::{Lookup, ScopeId, Terms};
use super::symbols::{ClassId, Form, SymbolId, TypeName};
use super::types::Type;
use super::{Compiler, Typed};
use crate::syntax::ast;

/// How a receiver comes by a member that its class lacks.
pub(super) enum Extension {
    Method(Terms),
    Conversion(Implicit),
    /// There are several, for different types, and the receiver's is not known.
    Unclear,
}

impl<'a> Compiler<'a> {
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
                || !matches!(param, Type::Param(_))
                    && !self.are_apart(from, &param)
                    && (widens || self.may_conform(from, &general));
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

    /// Whether the program itself converts a `from` to a `to`.
    pub(super) fn has_own_conversion(&mut self, from: &Type, to: &Type, scope: ScopeId) -> bool {
        let Some(class) = to.class().filter(|_| !self.is_library(scope)) else { return false };
        self.conversion_among(from, &[from, to], scope, |this, result| this.derives(result, class))
            .is_some_and(|(symbol, _)| !self.is_library(self[symbol].scope))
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
            Some((symbol, receiver)) if self.may_expand() => {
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
        if let Some(method) = self.choose_extension(candidates, &receiver.ty, scope) {
            return Some(method);
        }
        let is_known = receiver.ty.class().is_some() || matches!(receiver.ty, Type::Param(_));
        let has_member = |this: &mut Self, class: ClassId| {
            (is_known || !this[class].library) && this.answers(class, name)
        };
        if is_blank(&receiver.ty) {
            let mut classes = FxHashSet::default();
            self.conversion(&receiver.ty, scope, |this, class| {
                classes.extend(has_member(this, class).then_some(class));
                false
            });
            if classes.len() > 1 {
                return Some(Extension::Unclear);
            }
        }
        self.conversion(&receiver.ty, scope, has_member).map(Extension::Conversion)
    }

    /// The first of `candidates` that extends a `ty`.
    fn choose_extension(
        &mut self,
        candidates: Vec<Terms>,
        ty: &Type,
        scope: ScopeId,
    ) -> Option<Extension> {
        let mut first: Option<(Terms, Vec<Type>)> = None;
        for mut terms in candidates {
            let mut extended = Vec::new();
            terms.symbols.retain(|symbol| {
                let wanted = self.extended(*symbol, terms.receiver.as_ref()).filter(|wanted| {
                    !self.are_apart(ty, wanted) && self.fit(ty, wanted, scope) <= Fit::Widened
                });
                wanted.map(|it| extended.push(it)).is_some()
            });
            match &first {
                _ if extended.is_empty() => {}
                None if is_blank(ty) => first = Some((terms, extended)),
                None => return Some(Extension::Method(terms)),
                Some((_, earlier)) if extended.iter().all(|it| earlier.contains(it)) => {}
                Some(_) => return Some(Extension::Unclear),
            }
        }
        first.map(|(terms, _)| Extension::Method(terms))
    }

    /// The type that `symbol` extends, if it is an extension.
    fn extended(&mut self, symbol: SymbolId, owner: Option<&Typed>) -> Option<Type> {
        let method = self.method(symbol);
        let param = method.explicit().flat_map(|list| &list.params).next()?;
        self[symbol].is_extension().then(|| self.instantiated(&param.ty, symbol, owner))
    }

    pub(super) fn apply_extension(
        &mut self,
        extension: Extension,
        receiver: Typed,
        name: Name,
        mut call: Call<'a>,
    ) -> Typed {
        match extension {
            Extension::Unclear => Typed::unsupported(UNCLEAR, call.span),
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

/// Whether nothing at all is known of `ty`.
fn is_blank(ty: &Type) -> bool {
    matches!(ty, Type::Unknown | Type::Missing(_))
}

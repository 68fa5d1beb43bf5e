//! Inheritance: linearization, members and overriding.

use std::sync::Arc;

use forkwise_core::Name;

use super::Compiler;
use super::symbols::{ClassId, Form, Overloads, ParamId, SymbolId, SymbolKind, TypeName};
use super::types::Type;
use crate::syntax::ast::{self, TypeKind, Variance};

#[derive(Default)]
pub(super) struct Ancestry {
    /// The class and its ancestors in Scala's linear order, in terms of its type parameters.
    pub(super) bases: Vec<Type>,
    /// The type of each parent that is written.
    pub(super) parents: Vec<Type>,
    /// The classes of its self type.
    pub(super) assumed: Vec<ClassId>,
    /// An ancestor that is in neither the program nor the library.
    pub(super) missing: Option<Name>,
}

impl Ancestry {
    pub(super) fn classes(&self) -> impl DoubleEndedIterator<Item = ClassId> {
        self.bases.iter().filter_map(Type::class)
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn ancestry(&mut self, class: ClassId) -> Arc<Ancestry> {
        let known =
            self.memo(|this| &mut this[class].ancestry, |this| Arc::new(this.linearize(class)));
        known.unwrap_or_else(|| {
            Arc::new(Ancestry { bases: vec![self.own_type(class)], ..Ancestry::default() })
        })
    }

    fn linearize(&mut self, class: ClassId) -> Ancestry {
        let mut ancestry = Ancestry::default();
        let header = self[class].header;
        let written = self[class].template.map_or(&[][..], |it| &it.parents);
        ancestry.parents = written.iter().map(|parent| self.resolve(&parent.ty, header)).collect();
        let implied = self.implied_parents(class, &ancestry.parents);
        for parent in implied.iter().chain(&ancestry.parents) {
            let Some(base) = parent.class() else {
                ancestry.missing = Some(Name::new(&self.show_type(parent)));
                continue;
            };
            let inherited = self.ancestry(base);
            if inherited.classes().any(|it| it == class) {
                self.error(self[class].span, format!("`{}` extends itself", self[class].name));
                continue;
            }
            ancestry.missing = ancestry.missing.or(inherited.missing);
            ancestry.assumed.extend(&inherited.assumed);
            for ty in inherited.bases.iter().rev() {
                let ty = ty.substitute(&self[base].type_params, parent.args());
                match ancestry.bases.iter_mut().find(|it| it.class() == ty.class()) {
                    Some(earlier) => *earlier = ty,
                    None => ancestry.bases.push(ty),
                }
            }
        }
        ancestry.bases.push(self.own_type(class));
        ancestry.bases.reverse();
        let mut assumed: Vec<_> =
            self[class].template.iter().flat_map(|it| &it.self_type).collect();
        while let Some(ty) = assumed.pop() {
            match &ty.kind {
                TypeKind::And(a, b) => assumed.extend([&**a, &**b]),
                _ => match self.resolve(ty, header) {
                    Type::Class(other, _) => ancestry.assumed.push(other),
                    other => ancestry.missing = Some(Name::new(&self.show_type(&other))),
                },
            }
        }
        ancestry
    }

    fn implied_parents(&mut self, class: ClassId, written: &[Type]) -> Vec<Type> {
        let known = &self.known;
        let mut parents = Vec::new();
        if class != known.any && self[class].form != Form::Package {
            parents.push(known.any.into());
        }
        parents.extend(self[class].implied.clone());
        if self[class].modifiers.case {
            parents.push(known.product.into());
        } else if self[class].is_enum() {
            parents.push(known.enumeration.into());
        }
        if let Some((enumeration, _)) = self[class].case_of
            && !written.iter().any(|it| it.is(enumeration))
        {
            let arg = |param: &ParamId| match self[*param].syntax.variance {
                _ if self[class].type_params.contains(param) => Type::Param(*param),
                Variance::Covariant => known.nothing.into(),
                _ => Type::Unknown,
            };
            parents.push(Type::of(enumeration, self[enumeration].type_params.iter().map(arg)));
        }
        parents
    }

    pub(super) fn derives(&mut self, class: ClassId, base: ClassId) -> bool {
        class == base || self.ancestry(class).classes().any(|it| it == base)
    }

    /// Whether `class` may have members and ancestors that we cannot see.
    pub(super) fn is_partly_hidden(&mut self, class: ClassId) -> bool {
        self[class].form != Form::Package && self.ancestry(class).missing.is_some()
    }

    /// The members of `class` called `name`, without those that are overridden.
    pub(super) fn members(&mut self, class: ClassId, name: Name) -> Overloads {
        if self[class].form == Form::Package {
            return self[class].table.terms.get(&name).cloned().unwrap_or_default();
        }
        let mut found = Overloads::new();
        for base in self.ancestry(class).classes() {
            let Some(own) = self.table(base).terms.get(&name).cloned() else { continue };
            for symbol in own {
                let is_visible = base == class || !self[symbol].modifiers.private;
                let hides = |this: &mut Self, other: SymbolId| {
                    let is_factory = matches!(this[symbol].kind, SymbolKind::Factory(_));
                    (this[other].owner() != Some(base) || is_factory)
                        && this.overrides(other, symbol)
                };
                if is_visible && !found.clone().into_iter().any(|other| hides(self, other)) {
                    found.push(symbol);
                }
            }
        }
        found
    }

    pub(super) fn type_member(&mut self, class: ClassId, name: Name) -> Option<TypeName<'a>> {
        let own = self.table(class).types.get(&name).copied();
        if own.is_some() || self[class].form == Form::Package {
            return own;
        }
        self.ancestry(class).classes().find_map(|base| self.table(base).types.get(&name).copied())
    }

    /// Whether two members of one name take the same parameters, so that one overrides the other.
    fn overrides(&mut self, a: SymbolId, b: SymbolId) -> bool {
        let arity = |this: &Self, symbol: SymbolId| match this[symbol].kind {
            SymbolKind::Method(ast::Function { params, .. }, _) => {
                Some(params.iter().map(|it| it.params.len()).sum())
            }
            SymbolKind::Factory(_) | SymbolKind::Copy(_) | SymbolKind::CaseBy(_) => None,
            SymbolKind::Forward(..) => None,
            _ => Some(0),
        };
        if let (Some(0), Some(other)) | (Some(other), Some(0)) = (arity(self, a), arity(self, b)) {
            return other == 0;
        }
        let (a, b) = (self.method(a), self.method(b));
        a.params().count() == b.params().count()
            && a.params().zip(b.params()).all(|(a, b)| match (a.ty.class(), b.ty.class()) {
                (Some(x), Some(y)) => x == y && a.repeated == b.repeated,
                _ => true,
            })
    }

    /// What a call of `member` runs on an instance of exactly `class`. For a call through `super`,
    /// only what comes `after` that class counts.
    pub(super) fn implementation(
        &mut self,
        class: ClassId,
        member: SymbolId,
        after: Option<ClassId>,
    ) -> Option<SymbolId> {
        if self[member].modifiers.private {
            return Some(member);
        }
        let ancestry = self.ancestry(class);
        let bases = ancestry.classes().skip_while(|base| after.is_some_and(|it| it != *base));
        let name = self[member].name;
        bases.skip(usize::from(after.is_some())).find_map(|base| {
            let own = self.table(base).terms.get(&name)?.clone();
            if own.contains(&member) {
                return Some(member).filter(|it| !self[*it].is_abstract());
            }
            own.into_iter().find(|&symbol| {
                !self[symbol].is_abstract()
                    && !self[symbol].modifiers.private
                    && self.overrides(symbol, member)
            })
        })
    }

    /// Reports a member that `class` defines twice, or that it must define and does not.
    pub(super) fn check_members(&mut self, class: ClassId) {
        let overloaded: Vec<_> =
            self.table(class).terms.values().filter(|it| it.len() > 1).cloned().collect();
        for symbols in overloaded {
            let signature = |symbol: &SymbolId| {
                let types: Vec<_> =
                    self.method(*symbol).params().map(|it| (it.ty.clone(), it.repeated)).collect();
                let is_written = matches!(
                    self[*symbol].kind,
                    SymbolKind::Method(..) | SymbolKind::Value(_) | SymbolKind::Object(_)
                );
                (is_written && !types.iter().any(|it| it.0.contains(&Type::is_unknown)))
                    .then_some(types)
            };
            let signatures: Vec<_> = symbols.iter().map(signature).collect();
            let repeats = |index: &usize| {
                signatures[*index].is_some() && signatures[..*index].contains(&signatures[*index])
            };
            if let Some(again) = (0..symbols.len()).find(repeats).map(|index| symbols[index]) {
                self.error(self[again].span, format!("`{}` is already defined", self[again].name));
            }
        }
        if !self[class].is_concrete()
            || self.is_partly_hidden(class)
            || !self[class].exports.is_empty()
        {
            return;
        }
        for base in self.ancestry(class).classes() {
            let members: Vec<_> = self.table(base).terms.values().flatten().copied().collect();
            for member in members {
                let name = self[member].name;
                let is_defined = |this: &mut Self| {
                    this.members(class, name).iter().any(|it| !this[*it].is_abstract())
                        || this.implementation(class, member, None).is_some()
                };
                if self[member].is_abstract() && !self[base].library && !is_defined(self) {
                    let message = format!(
                        "`{}` does not define `{name}`, which `{}` leaves abstract",
                        self[class].name, self[base].name
                    );
                    self.error(self[class].span, message);
                }
            }
        }
    }

    /// The one member `name` of a library class.
    pub(super) fn known_member(&mut self, class: ClassId, name: &str) -> SymbolId {
        *self.members(class, name.into()).first().expect("the library defines it")
    }

    /// Whether `class` has its own version of the method `name` that every value has.
    pub(super) fn redefines(&mut self, class: ClassId, name: &str) -> bool {
        let member = self.known_member(self.known.any, name);
        self.implementation(class, member, None) != Some(member)
    }
}

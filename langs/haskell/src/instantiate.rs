//! Chooses the types at which a polymorphic function is tried: `Int` first, then the program's own.

use forkwise_core::Name;

use crate::compile::{Constraint, Instance, Scheme, Substitution, TyVar, Type};
use crate::values::{Catalogue, arrows, parts};

/// What a variable stands for if neither `Int` nor one of the program's types meets its constraints.
const OTHER_TYPES: [&str; 6] = ["Double", "Integer", "Bool", "Maybe", "[]", "IO"];

/// How many choices of types are looked at for one function.
const MAX_TRIALS: usize = 2000;

/// How many types a variable is tried at because an abstract type is made at them.
const MAX_MADE_TYPES: usize = 6;

/// A derived instance of these tells values apart no otherwise than that of `Int` does.
const LIKE_INT: [&str; 4] = ["Eq", "Ord", "Show", "Read"];

/// Whether `class` only tells a testing library how to make values.
pub(crate) fn is_about_testing(class: Name) -> bool {
    matches!(&*class, "Arbitrary" | "CoArbitrary" | "Function" | "Serial" | "Testable")
}

pub(crate) struct Instantiator<'c> {
    catalogue: &'c Catalogue,
}

impl<'c> Instantiator<'c> {
    pub(crate) fn new(catalogue: &'c Catalogue) -> Instantiator<'c> {
        Instantiator { catalogue }
    }

    /// The first choice of types for the variables of `scheme` that extends `found`.
    pub(crate) fn first(&self, scheme: &Scheme, mut found: Substitution) -> Option<Substitution> {
        self.extend(scheme, &mut found, &mut { MAX_TRIALS }).then_some(found)
    }

    /// The first choice that extends `known`, and one for each type that may make a difference: it has
    /// an instance of the program's, or an abstract type is made at it. With each comes that type.
    pub(crate) fn all(
        &self,
        scheme: &Scheme,
        known: &Substitution,
    ) -> Vec<(Substitution, Option<Type>)> {
        let Some(first) = self.first(scheme, known.clone()) else { return Vec::new() };
        let mut all = vec![(first, None)];
        for &var in scheme.vars.iter().filter(|var| known.iter().all(|it| it.0 != **var)) {
            for ty in [self.own_types(scheme, var, true), self.made_types(scheme, var)].concat() {
                let is_new = all.iter().all(|(found, _)| !found.contains(&(var, ty.clone())));
                if is_new
                    && let Some(found) =
                        self.first(scheme, [&known[..], &[(var, ty.clone())]].concat())
                {
                    all.push((found, Some(ty)));
                }
            }
        }
        all
    }

    fn extend(&self, scheme: &Scheme, found: &mut Substitution, trials: &mut usize) -> bool {
        let mut context = scheme.context.iter().map(|it| it.substitute(found));
        if *trials == 0 || context.any(|it| !it.as_type().has_vars() && !self.holds(&it)) {
            return false;
        }
        *trials -= 1;
        let is_open = |var: &&TyVar| found.iter().all(|it| it.0 != **var);
        let Some(&var) = scheme.vars.iter().find(is_open) else { return true };
        self.candidates(scheme, var).into_iter().any(|ty| {
            found.push((var, ty));
            self.extend(scheme, found, trials) || found.pop().is_none()
        })
    }

    fn holds(&self, constraint: &Constraint) -> bool {
        is_about_testing(constraint.class) && &*constraint.class != "Testable"
            || self.catalogue.compiler.holds(constraint)
    }

    fn candidates(&self, scheme: &Scheme, var: TyVar) -> Vec<Type> {
        let applied =
            |it: &Type| matches!(it, Type::Var(head, _) if *head == var).then(|| it.args().len());
        let arity = parts(&scheme.ty).filter_map(applied).max().unwrap_or_default();
        let first = Type::named(["Int", "[]", "Either"][arity.min(2)]);
        let lists = [Type::list(Type::named("Int")), Type::list(Type::named("Char"))];
        let others = lists.into_iter().chain(OTHER_TYPES.map(Type::named));
        [first].into_iter().chain(self.own_types(scheme, var, false)).chain(others).collect()
    }

    /// The types of the program's instances for the classes that constrain `var`.
    fn own_types(&self, scheme: &Scheme, var: TyVar, only_telling: bool) -> Vec<Type> {
        let instances = &self.catalogue.exports.instances;
        let mut types = Vec::new();
        for constraint in &scheme.context {
            let Some(position) = constraint.types.iter().position(|it| *it == Type::var(var))
            else {
                continue;
            };
            let implied = self.catalogue.compiler.implied_classes(constraint);
            let matters = |it: &&Instance| {
                implied.contains(&it.class)
                    && !(only_telling && it.derived && LIKE_INT.contains(&it.class.as_str()))
            };
            for instance in instances.iter().filter(matters) {
                let ty = instance.types.get(position).and_then(|ty| self.ground(ty, instance));
                types.extend(ty.filter(|it| !types.contains(it)));
            }
        }
        types
    }

    /// What `var` must be for an abstract parameter, such as a `Parser a`, to be the result of an
    /// exported function that gives only one such type.
    fn made_types(&self, scheme: &Scheme, var: TyVar) -> Vec<Type> {
        let Catalogue { compiler, exports, .. } = self.catalogue;
        let is_abstract = |ty: &&Type| {
            let data = ty.constructor().and_then(|name| compiler.data_type(name));
            ty.mentions(var) && data.is_some_and(|it| !it.in_library && exports.is_abstract(it))
        };
        let mut types = Vec::new();
        for wanted in arrows(&scheme.ty).0.iter().flat_map(parts).filter(is_abstract) {
            for made in exports.results.iter().flat_map(parts) {
                let mut found = Vec::new();
                if wanted.matches(made, &mut found) {
                    let ty = found.into_iter().find(|it| it.0 == var).map(|it| it.1);
                    types.extend(ty.filter(|it| !it.has_vars() && !types.contains(it)));
                }
            }
        }
        types.truncate(MAX_MADE_TYPES);
        types
    }

    /// `ty`, of the head of `instance`, with one type for all its variables.
    fn ground(&self, ty: &Type, instance: &Instance) -> Option<Type> {
        let own = self.catalogue.exports.instances.iter().flat_map(|it| it.types.iter());
        let own = own.filter(|it| !it.has_vars()).cloned();
        let others = OTHER_TYPES.map(Type::named);
        let mut fillers = [Type::named("Int")].into_iter().chain(own).chain(others);
        fillers.find_map(|filler| {
            let fill = |it: &Type| it.replace(&mut |_| Some(filler.clone()));
            instance.context.iter().all(|it| self.holds(&it.map(fill))).then(|| fill(ty))
        })
    }
}

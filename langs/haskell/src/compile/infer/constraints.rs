//! Class constraints: solving them, generalising over them, and defaulting.

use std::sync::Arc;

use forkwise_core::{Diagnostic, Name, Span};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Infer;
use crate::compile::entities::Ordered;
use crate::compile::types::{Constraint, MAX_TYPE_SIZE, NAMES, Scheme, TyVar, Type, is_foreign};
use crate::compile::{Result, spelling, too_large};

/// A constraint, and the expression that needs it.
pub(super) struct Wanted {
    constraint: Constraint,
    span: Span,
    /// The doubt about the binding that it comes from, which lets it stay unsolved.
    pub(super) excuse: Option<Arc<str>>,
}

/// The classes that make GHCi default a variable, besides the numeric ones.
const INTERACTIVE: [&str; 5] = ["Show", "Eq", "Ord", "Foldable", "Traversable"];

impl Infer<'_> {
    pub(super) fn want(&mut self, constraint: Constraint, span: Span) {
        self.wanted.push(Wanted { constraint, span, excuse: None });
    }

    /// Reduces `wanted` as far as instances and what is given go.
    fn simplify(&mut self, mut wanted: Vec<Wanted>) -> Result<Vec<Wanted>> {
        loop {
            let (mut seen, mut residue, mut left) = (FxHashSet::default(), Vec::new(), Vec::new());
            for Wanted { constraint, span, excuse } in wanted {
                let constraint = self.compiler.vars.resolve_constraint(&constraint);
                // GHC's instance for lists says that their elements are characters.
                if &*constraint.class == "IsString"
                    && constraint.types[0].constructor() == Some(NAMES.list)
                {
                    self.expect(&constraint.types[0], &Type::list(Type::named(NAMES.char)), span)?;
                    continue;
                }
                self.compiler.reduce(constraint, &self.given, &mut left);
                let new = left.drain(..).filter(|it| seen.insert(it.clone()));
                residue.extend(new.map(|constraint| Wanted {
                    constraint,
                    span,
                    excuse: excuse.clone(),
                }));
            }
            if !self.improve(&residue) {
                let (hopeless, rest) =
                    residue.into_iter().partition(|it| self.is_hopeless(&it.constraint));
                self.give_up(hopeless, Self::no_instance)?;
                return Ok(rest);
            }
            wanted = residue;
        }
    }

    /// Whether no instance can fit, whatever its variables turn out to be.
    fn is_hopeless(&self, constraint: &Constraint) -> bool {
        let is_headed = constraint.types.first().is_some_and(|ty| ty.constructor().is_some());
        let is_assumed = self
            .given
            .iter()
            .any(|it| it.class == constraint.class && it.types[0].constructor().is_some());
        !constraint.as_type().has_vars()
            || is_headed && !is_assumed && self.compiler.candidates(constraint).next().is_none()
    }

    /// Fills in what functional dependencies determine, and says whether there was any.
    fn improve(&mut self, residue: &[Wanted]) -> bool {
        let mut equations = Vec::new();
        for Wanted { constraint, .. } in residue {
            let Some(class) = self.compiler.classes.get(&constraint.class) else { continue };
            for (from, to) in &class.dependencies {
                let pick = |it: &Constraint, positions: &[usize]| {
                    Type::applied(
                        it.class,
                        positions.iter().map(|position| it.types[*position].clone()),
                    )
                };
                let known = self.given.iter().chain(residue.iter().map(|it| &it.constraint));
                let alike = known.filter(|it| {
                    it.class == constraint.class && pick(it, from) == pick(constraint, from)
                });
                equations.extend(alike.map(|other| (pick(constraint, to), pick(other, to))));
                for instance in
                    class.instances.values().flatten().map(|id| &self.compiler.instances[id.0])
                {
                    let mut found = Vec::new();
                    if pick(&instance.head, from).matches(&pick(constraint, from), &mut found)
                        && found.len() == instance.vars.len()
                    {
                        equations.push((
                            pick(constraint, to),
                            pick(&instance.head, to).substitute(&found),
                        ));
                    }
                }
            }
        }
        equations.retain(|(a, b)| a != b && self.compiler.vars.unify(a, b).is_ok());
        !equations.is_empty()
    }

    /// Reports the first of `unsolved` that nothing excuses. The rest fail when they are run.
    fn give_up(
        &mut self,
        unsolved: Vec<Wanted>,
        report: fn(&mut Self, &Wanted) -> Diagnostic,
    ) -> Result<()> {
        for wanted in unsolved {
            self.suspect(&wanted.constraint.as_type());
            // A class that we lack may have any superclass.
            if let Some(class) = self.given.iter().find(|it| is_foreign(it.class)) {
                self.suspect(&class.as_type());
            }
            if wanted.excuse.is_none() && self.doubt.is_none() {
                return Err(report(self, &wanted));
            }
        }
        Ok(())
    }

    fn no_instance(&mut self, wanted: &Wanted) -> Diagnostic {
        let [text] = self.compiler.vars.render([&wanted.constraint.as_type()]);
        let error = Diagnostic::at(
            wanted.span,
            format!("this needs the instance `{text}`, and there is none"),
        );
        let class = spelling(wanted.constraint.class);
        let is_users = |name| self.compiler.data_types.get(name).is_some_and(|it| !it.in_library);
        match wanted.constraint.types.first() {
            Some(Type::Var(..)) => {
                error.with_help(format!("add `{text}` to the context of the signature"))
            }
            Some(ty) if ty.as_function().is_some() => error.with_help("is an argument missing?"),
            Some(Type::Con(name, _))
                if is_users(name) && ["Eq", "Ord", "Show"].contains(&class) =>
            {
                error.with_help(format!("add `deriving {class}` to `{}`", spelling(*name)))
            }
            _ => error,
        }
    }

    fn ambiguous(&mut self, wanted: &Wanted) -> Diagnostic {
        let [text] = self.compiler.vars.render([&wanted.constraint.as_type()]);
        let message = format!("this needs the instance `{text}`, and nothing says at which type");
        Diagnostic::at(wanted.span, message).with_help("add a type annotation")
    }

    /// The variables in `ty` for which `test` holds.
    fn vars_in(&self, ty: &Type, test: impl Fn(TyVar) -> bool) -> Vec<TyVar> {
        let mut found = Vec::new();
        ty.each_var(&mut |var| found.extend(test(var).then_some(var)));
        found
    }

    /// Whether `var` is known only inside the binding that has just been left.
    fn is_inner(&self, var: TyVar) -> bool {
        self.compiler.vars.level(var) > self.level
    }

    fn inner_vars(&self, wanted: &Wanted) -> Vec<TyVar> {
        self.vars_in(&wanted.constraint.as_type(), |var| self.is_inner(var))
    }

    /// Leaves `wanted` to the bindings around, along with its variables.
    fn defer(&mut self, wanted: Wanted) {
        for var in self.inner_vars(&wanted) {
            self.compiler.vars.set_level(var, self.level);
        }
        self.wanted.push(wanted);
    }

    /// Deals with constraints that the binding just left does not pass to its callers.
    fn settle(&mut self, residue: Vec<Wanted>) -> Result<()> {
        let (mut missing, mut ambiguous) = (Vec::new(), Vec::new());
        for wanted in residue {
            let (inner, vars) = (self.inner_vars(&wanted), &self.compiler.vars);
            let outer = self.vars_in(&wanted.constraint.as_type(), |var| {
                vars.is_open(var) && !self.is_inner(var)
            });
            if inner.iter().any(|var| !vars.is_open(*var)) {
                missing.push(wanted);
            } else if inner.is_empty() || !outer.is_empty() {
                self.defer(wanted);
            } else {
                ambiguous.push(wanted);
            }
        }
        self.give_up(missing, Self::no_instance)?;
        self.default(ambiguous)
    }

    /// Runs `check` on the type of `scheme`, where its variables may be any types that meet its context.
    pub(super) fn assuming<T>(
        &mut self,
        scheme: &Scheme,
        scoped: &[TyVar],
        check: impl FnOnce(&mut Self, &Type) -> Result<T>,
    ) -> Result<T> {
        let (scope, wanted, given) = (self.scope(), self.wanted.len(), self.given.len());
        self.level += 1;
        scheme.vars.iter().for_each(|var| self.compiler.vars.set_level(*var, self.level));
        scheme.context.iter().for_each(|it| self.compiler.assume(it.clone(), &mut self.given));
        self.type_vars.extend(self.compiler.named(scoped));
        let result = check(self, &scheme.ty)?;
        self.level -= 1;
        let wanted = self.wanted.split_off(wanted);
        let residue = self.simplify(wanted)?;
        self.settle(residue)?;
        self.given.truncate(given);
        self.leave(scope);
        Ok(result)
    }

    /// The schemes of a group just left, whose constraints start at `first`. Under the monomorphism
    /// restriction a constrained variable stays one type.
    pub(super) fn generalise(
        &mut self,
        types: &[Type],
        first: usize,
        is_restricted: bool,
        span: Span,
    ) -> Result<Vec<Arc<Scheme>>> {
        let wanted = self.wanted.split_off(first);
        let mut residue = self.simplify(wanted)?;
        if is_restricted {
            residue.drain(..).for_each(|it| self.defer(it));
        }
        if types.iter().any(|ty| !self.compiler.vars.is_smaller(ty, &mut MAX_TYPE_SIZE.clone())) {
            return Err(too_large(span));
        }
        let types: Vec<_> = types.iter().map(|ty| self.compiler.vars.resolve(ty)).collect();
        let is_free = |var| self.is_inner(var) && self.compiler.vars.is_open(var);
        let own: Vec<_> = types.iter().map(|ty| self.vars_in(ty, is_free)).collect();
        let mut vars: IndexSet<_, FxBuildHasher> = own.iter().flatten().copied().collect();
        let (mut context, mut constrained) = (Vec::new(), Vec::new());
        loop {
            let touches =
                |it: &mut Wanted| self.inner_vars(it).iter().any(|var| vars.contains(var));
            let kept: Vec<_> = residue.extract_if(.., touches).collect();
            if kept.is_empty() {
                break;
            }
            constrained.extend(kept.iter().flat_map(|it| self.inner_vars(it)));
            vars.extend(&constrained);
            context.extend(kept.into_iter().map(|it| it.constraint));
        }
        self.settle(residue)?;
        vars.iter().for_each(|var| self.compiler.vars.generalise(*var));
        let context = self.compiler.minimal(context);
        let scheme = |(ty, own): (Type, Vec<TyVar>)| {
            // The constrained come first, so that the whole group has them in one order.
            let vars: IndexSet<_, FxBuildHasher> = constrained.iter().copied().chain(own).collect();
            Scheme::new(vars.into_iter().collect(), context.clone(), ty)
        };
        Ok(types.into_iter().zip(own).map(scheme).collect())
    }

    /// Solves all that is left, at the end of a module or a query.
    pub(super) fn finish(&mut self) -> Result<()> {
        let wanted = std::mem::take(&mut self.wanted);
        let residue = self.simplify(wanted)?;
        self.default(residue)
    }

    /// Picks types for the variables of `ambiguous`, which nothing else will decide.
    fn default(&mut self, mut ambiguous: Vec<Wanted>) -> Result<()> {
        while !ambiguous.is_empty() {
            let mut classes = Ordered::<TyVar, Vec<Name>>::default();
            for Wanted { constraint, .. } in &ambiguous {
                if let [Type::Var(var, args)] = &constraint.types[..]
                    && args.is_empty()
                    && self.compiler.vars.is_open(*var)
                {
                    classes.entry(*var).or_default().push(constraint.class);
                }
            }
            classes.retain(|var, classes| {
                let candidates = self.defaults(*var, classes);
                let fits = |ty: &Type| {
                    classes.iter().all(|it| self.compiler.holds(&Constraint::new(*it, ty.clone())))
                };
                let chosen = candidates.into_iter().find(fits);
                chosen.is_some_and(|ty| self.compiler.vars.unify(&Type::var(*var), &ty).is_ok())
            });
            if classes.is_empty() {
                let is_open = |it: &Wanted| {
                    !self
                        .vars_in(&it.constraint.as_type(), |var| self.compiler.vars.is_open(var))
                        .is_empty()
                };
                let (open, fixed): (Vec<_>, _) = ambiguous.into_iter().partition(is_open);
                self.give_up(fixed, Self::no_instance)?;
                open.iter().for_each(|it| self.blame(it));
                return self.give_up(open, Self::ambiguous);
            }
            ambiguous = self.simplify(ambiguous)?;
        }
        Ok(())
    }

    /// Names the undecided types of `wanted` after what is in doubt, which would have decided them.
    fn blame(&mut self, wanted: &Wanted) {
        let Some(why) = wanted.excuse.as_ref().or(self.doubt.as_ref()) else { return };
        let (ty, missing) = (wanted.constraint.as_type(), Type::named(format!("?{why}").as_str()));
        for var in self.vars_in(&ty, |var| self.compiler.vars.is_open(var)) {
            // It fails only for a variable that an earlier constraint has named.
            self.compiler.vars.unify(&Type::var(var), &missing).ok();
        }
    }

    /// The types to try for `var`, which must be in `classes`.
    fn defaults(&mut self, var: TyVar, classes: &[Name]) -> Vec<Type> {
        let mut all = Vec::new();
        classes
            .iter()
            .for_each(|it| self.compiler.assume(Constraint::new(*it, Type::var(var)), &mut all));
        let numbers = || [NAMES.integer, NAMES.double].map(Type::named).to_vec();
        if all.iter().any(|it| it.class == NAMES.num) {
            return self.compiler.modules[self.module.0].defaults.clone().unwrap_or_else(numbers);
        }
        if classes.iter().any(|it| it.as_str() == "IsString") {
            return vec![Type::list(Type::named(NAMES.char))];
        }
        if !self.is_query() && !self.has_extension("ExtendedDefaultRules") {
            // In Haskell 2010 the Prelude's folds are for lists, so there is no ambiguity.
            let is_folded = all.iter().any(|it| it.class.as_str() == "Foldable");
            return is_folded.then(|| Type::named(NAMES.list)).into_iter().collect();
        }
        // At `()` an unknown would have one value, and most queries no answer.
        let is_unknown =
            self.unknowns.iter().any(|it| self.compiler.vars.resolve(&it.ty).mentions(var));
        let first = if is_unknown { NAMES.int } else { NAMES.unit };
        if is_unknown || classes.iter().any(|it| INTERACTIVE.contains(&it.as_str())) {
            [first, NAMES.list].map(Type::named).into_iter().chain(numbers()).collect()
        } else {
            vec![Type::named("IO")]
        }
    }
}

//! Finds the type arguments of one call.

use super::Compiler;
use super::symbols::ClassId;
use super::types::Type;
use crate::syntax::ast::Variance;

/// What is known of each [`Type::Variable`].
#[derive(Clone, Default)]
pub(super) struct Inference(Vec<Variable>);

#[derive(Clone, Default)]
struct Variable {
    written: Option<Type>,
    /// Covers the values that lie inside others, and so cannot be converted.
    rigid: Option<Type>,
    /// Covers the arguments of just this type, which may yet be widened.
    loose: Option<Type>,
    hint: Option<Type>,
    /// It is declared `>:` some type. Only an expected type then widens an argument.
    has_lower_bound: bool,
    /// It is expected to be `Any`, as in a `List[Any]`, so its numbers keep their kinds.
    is_any: bool,
}

impl Inference {
    /// For `count` variables, of which the first are `written`.
    pub(super) fn new(count: usize, written: &[Type]) -> Inference {
        let written = |index| written.get(index).filter(|it: &&Type| !it.is_unknown()).cloned();
        Inference(
            (0..count)
                .map(|index| Variable { written: written(index), ..Variable::default() })
                .collect(),
        )
    }

    /// Whether `ty` has a variable that the source leaves open.
    pub(super) fn is_open(&self, ty: &Type) -> bool {
        ty.contains(&|part| matches!(part, Type::Variable(it) if self.0[*it].written.is_none()))
    }

    /// `ty` with what is expected of each variable.
    pub(super) fn expected(&self, ty: &Type) -> Type {
        ty.replace(&mut |part| {
            let Type::Variable(index) = part else { return None };
            let Variable { written, hint, .. } = &self.0[*index];
            Some(written.clone().or(hint.clone()).unwrap_or_default())
        })
    }
}

impl Compiler<'_> {
    /// Learns from the `expected` type of something whose type is `pattern`.
    pub(super) fn expect(&mut self, inference: &mut Inference, pattern: &Type, expected: &Type) {
        match (pattern, expected) {
            (_, Type::Unknown | Type::Missing(_)) => {}
            _ if expected.is(self.known.any) || expected.is(self.known.nothing) => {}
            (Type::Variable(index), _) => {
                inference.0[*index].hint.get_or_insert_with(|| expected.clone());
            }
            (Type::Applied(parts), _) => {
                for (part, expected) in parts.iter().zip(self.unapplied(expected, parts.len() - 1))
                {
                    self.expect(inference, part, &expected);
                }
            }
            (Type::Class(..), Type::Class(class, expected)) => {
                let base = self.base_type(pattern, *class).unwrap_or_default();
                for (part, expected) in base.args().iter().zip(&**expected) {
                    if let Type::Variable(index) = part {
                        inference.0[*index].is_any |= expected.is(self.known.any);
                    }
                    self.expect(inference, part, expected);
                }
            }
            _ => {}
        }
    }

    /// Learns that the variable at `index` is declared `>: lower`.
    pub(super) fn bound_below(&mut self, inference: &mut Inference, index: usize, lower: &Type) {
        inference.0[index].has_lower_bound = true;
        self.constrain_part(inference, &Type::Variable(index), lower);
    }

    /// Learns from an argument of type `actual` for a parameter of type `pattern`.
    pub(super) fn constrain(&mut self, inference: &mut Inference, pattern: &Type, actual: &Type) {
        let Type::Variable(index) = pattern else {
            return self.constrain_part(inference, pattern, actual);
        };
        let actual = self.widen(actual.clone());
        let Variable { loose, is_any, .. } = &mut inference.0[*index];
        let join = if *is_any { Self::join } else { Self::weak_join };
        *loose = Some(loose.as_ref().map_or(actual.clone(), |old| join(self, old, &actual)));
    }

    pub(super) fn constrain_part(
        &mut self,
        inference: &mut Inference,
        pattern: &Type,
        actual: &Type,
    ) {
        match pattern {
            Type::Variable(index) => {
                let actual = self.widen(actual.clone());
                let rigid = &mut inference.0[*index].rigid;
                *rigid = Some(rigid.as_ref().map_or(actual.clone(), |old| self.join(old, &actual)));
            }
            _ if actual.is(self.known.nothing) || actual.is(self.known.null) => {}
            Type::Applied(parts) => {
                for (part, actual) in parts.iter().zip(self.unapplied(actual, parts.len() - 1)) {
                    self.constrain_part(inference, part, &actual);
                }
            }
            Type::Class(class, parts) => {
                let base = self.base_type(actual, *class).unwrap_or_default();
                for (index, part) in parts.iter().enumerate() {
                    match self.variance(*class, index) {
                        Variance::Contravariant => self.expect(inference, part, &base.arg(index)),
                        _ => self.constrain_part(inference, part, &base.arg(index)),
                    }
                }
            }
            _ => {}
        }
    }

    /// `ty` as an `F` and `count` arguments, which are its last. A case stands for its sealed class.
    fn unapplied(&mut self, ty: &Type, count: usize) -> Vec<Type> {
        let mut ty = self.widen(ty.clone());
        if let Some(case) = ty.class().filter(|it| self[*it].modifiers.case) {
            let sealed = self.ancestry(case).classes().find(|it| self[*it].modifiers.sealed);
            ty = sealed.and_then(|it| self.base_type(&ty, it)).unwrap_or(ty);
        }
        let mut parts = vec![Type::Unknown; count + 1];
        match &ty {
            Type::Applied(own) if own.len() == parts.len() => parts.clone_from_slice(own),
            Type::Class(class, args) if args.len() >= count => {
                let (fixed, last) = args.split_at(args.len() - count);
                parts[0] = Type::of(*class, [fixed, &parts[1..]].concat()).behind(ty.opaque());
                // An alias, such as `Parser[A]` for a function, may have had other arguments.
                if !self.is_function_class(*class) && !self.is_tuple_class(*class) {
                    parts[1..].clone_from_slice(last);
                }
            }
            _ => {}
        }
        parts
    }

    pub(super) fn variance(&self, class: ClassId, index: usize) -> Variance {
        self[class]
            .type_params
            .get(index)
            .map_or(Variance::Invariant, |it| self[*it].syntax.variance)
    }

    /// As `join`, for values that may be widened.
    pub(super) fn weak_join(&mut self, a: &Type, b: &Type) -> Type {
        match (self.number(a), self.number(b)) {
            (Some(x), Some(y)) if x != y && x.min(y).widens_to(x.max(y)) => {
                self.number_class(x.max(y)).into()
            }
            _ => self.join(a, b),
        }
    }

    fn least(&mut self, variable: &Variable) -> Option<Type> {
        let (Some(rigid), Some(loose)) = (&variable.rigid, &variable.loose) else {
            return variable.rigid.clone().or(variable.loose.clone());
        };
        let widens =
            self.number(loose).zip(self.number(rigid)).is_some_and(|(from, to)| from.widens_to(to));
        let widens = widens && !variable.has_lower_bound;
        Some(if widens { rigid.clone() } else { self.join(rigid, loose) })
    }

    /// A type that `variable` will not outgrow, whatever the arguments still to come.
    fn safe(&mut self, variable: &Variable) -> Type {
        let least = self.least(variable).map(|it| self.loosen(&it));
        match (&variable.written, &variable.hint, least) {
            (Some(written), ..) => written.clone(),
            (_, Some(hint), Some(least)) => {
                let is_vague =
                    hint.contains(&Type::is_unknown) && !least.contains(&Type::is_unknown);
                let fits = self.may_conform(&least, hint);
                let is_exact = variable.loose.is_none() && !least.is_unknown();
                if fits && !is_vague && !is_exact { hint.clone() } else { least }
            }
            (_, hint, least) => hint.clone().or(least).unwrap_or_default(),
        }
    }

    /// `ty`, which a function literal is about to take as a parameter.
    pub(super) fn so_far(&mut self, inference: &Inference, ty: &Type) -> Type {
        ty.replace(&mut |part| {
            if let Type::Variable(it) = part { Some(self.safe(&inference.0[*it])) } else { None }
        })
    }

    /// Makes what one list of arguments has shown the hint for the next.
    pub(super) fn settle(&mut self, inference: &mut Inference) {
        for variable in &mut inference.0 {
            if variable.loose.is_some() {
                variable.hint = Some(self.safe(variable)).filter(|it| !it.is_unknown());
            }
        }
    }

    /// `ty` with the solution of each variable. One of which nothing is known is `unconstrained`.
    pub(super) fn solved(
        &mut self,
        inference: &Inference,
        ty: &Type,
        unconstrained: &Type,
    ) -> Type {
        ty.replace(&mut |part| {
            let Type::Variable(index) = part else { return None };
            let variable = &inference.0[*index];
            let solution = variable.written.clone().or_else(|| self.least(variable));
            Some(solution.or(variable.hint.clone()).unwrap_or_else(|| unconstrained.clone()))
        })
    }
}

//! Patterns. What shapes alone decide goes to the framework's matcher, and the rest becomes steps.

use forkwise_core::{Match, Pattern, Span, recurse};

use super::adapt::Want;
use super::calls::Operand;
use super::numbers::Number;
use super::scopes::ScopeId;
use super::symbols::{ClassId, Holds};
use super::types::Type;
use super::{Compiler, Typed, inference::Inference, mentions};
use crate::ir::{Arm, Expr, Kind, Step, Var};
use crate::syntax::ast::{self, Ident, PatternKind, TypeKind};
use crate::tags::TAGS;

/// What reading the pattern of one arm gathers.
pub(super) struct Binder {
    /// Where names in the pattern are looked up.
    pub(super) outer: ScopeId,
    /// Where its variables are bound.
    pub(super) names: ScopeId,
    pub(super) steps: Vec<Step>,
}

impl<'a> Compiler<'a> {
    fn arm_pattern(
        &mut self,
        pattern: &'a ast::Pattern,
        ty: &Type,
        scope: ScopeId,
    ) -> (Pattern, Binder) {
        let mut binder = Binder { outer: scope, names: self.add_names(scope), steps: Vec::new() };
        (self.pattern(pattern, ty, &mut binder).0, binder)
    }

    /// Matches `subject` against `cases`. `finish` makes the result of an arm out of its body.
    pub(super) fn cases(
        &mut self,
        subject: Typed,
        cases: &'a [ast::Case],
        scope: ScopeId,
        want: &Want,
        finish: fn(&ast::Case, Expr) -> Expr,
        otherwise: Expr,
    ) -> Typed {
        let (mut heads, mut bodies) = (Vec::new(), Vec::new());
        for case in cases {
            let (pattern, mut binder) = self.arm_pattern(&case.pattern, &subject.ty, scope);
            binder.steps.extend(
                case.guard.as_ref().map(|guard| Step::Test(self.condition(guard, binder.names))),
            );
            bodies.push(self.typed(&case.body, binder.names, want));
            heads.push((pattern, binder.steps, case));
        }
        let ty = self.unite(&mut bodies, want);
        let arms = heads.into_iter().zip(bodies).map(|((pattern, steps, case), body)| {
            (pattern, Arm { steps, body: finish(case, body.expr) })
        });
        Typed::new(subject.expr.matching(arms, otherwise), ty)
    }

    fn no_match(&mut self, subject: Expr) -> Expr {
        Kind::Throw(Box::new(self.support("matchError", [subject]))).into()
    }

    /// A match that throws if no case fits.
    pub(super) fn total_match(
        &mut self,
        subject: Typed,
        cases: &'a [ast::Case],
        scope: ScopeId,
        span: Span,
        want: &Want,
    ) -> Typed {
        let mut statements = Vec::new();
        let subject = Typed::new(self.hold(subject.expr, &mut statements), subject.ty);
        let otherwise = self.no_match(subject.expr.clone());
        self.cases(subject, cases, scope, want, |_, body| body, otherwise)
            .map(|expr| expr.at(span).after(statements))
    }

    /// `body`, in a scope where `value` has matched `pattern`.
    pub(super) fn destructure(
        &mut self,
        value: Typed,
        pattern: &'a ast::Pattern,
        scope: ScopeId,
        body: impl FnOnce(&mut Self, ScopeId) -> Typed,
    ) -> Typed {
        let mut statements = Vec::new();
        let subject = self.hold(value.expr, &mut statements);
        let (shape, binder) = self.arm_pattern(pattern, &value.ty, scope);
        let Typed { expr: body, ty } = body(self, binder.names);
        let otherwise = self.no_match(subject.clone());
        let matched = subject.matching([(shape, Arm { steps: binder.steps, body })], otherwise);
        Typed::new(matched.at(pattern.span).after(statements), ty)
    }

    /// Whether `value` fits `pattern`.
    pub(super) fn fits_pattern(
        &mut self,
        value: Typed,
        pattern: &'a ast::Pattern,
        scope: ScopeId,
    ) -> Typed {
        let (shape, binder) = self.arm_pattern(pattern, &value.ty, scope);
        let arm = Arm { steps: binder.steps, body: Expr::boolean(true) };
        Typed::new(
            value.expr.matching([(shape, arm)], Expr::boolean(false)),
            self.known.boolean.into(),
        )
    }

    /// `{ case ... }`: a function, or a partial function that gives `Some` of its delayed result.
    pub(super) fn cases_literal(
        &mut self,
        cases: &'a [ast::Case],
        scope: ScopeId,
        span: Span,
        want: &Want,
    ) -> Typed {
        if want.ty.is(self.known.partial) {
            let var = self.fresh();
            let subject = Typed::new(Expr::var(var), want.ty.arg(0));
            return self.partial_function(var, subject, cases, scope, span, want);
        }
        let (types, result) = self
            .as_function(&want.ty)
            .filter(|it| !it.0.is_empty())
            .unwrap_or((vec![Type::Unknown], Type::Unknown));
        let vars: Vec<_> = types.iter().map(|_| self.fresh()).collect();
        let mut values: Vec<_> =
            vars.iter().zip(&types).map(|(var, ty)| self.parameter_value(*var, ty)).collect();
        let subject = match values.len() {
            1 => values.remove(0),
            _ => self.tuple(
                values.into_iter().map(Operand::Done).collect(),
                &Want::default(),
                scope,
                span,
            ),
        };
        let body = self.total_match(subject, cases, scope, span, &want.part(result));
        self.lambda(vars, types, body, span)
    }

    /// The partial function of `var` that matches `subject` against `cases`.
    pub(super) fn partial_function(
        &mut self,
        var: Var,
        subject: Typed,
        cases: &'a [ast::Case],
        scope: ScopeId,
        span: Span,
        want: &Want,
    ) -> Typed {
        let found = |_: &ast::Case, body| Expr::data(TAGS.some, [Expr::glue(Vec::new(), body)]);
        let body = self.cases(
            subject,
            cases,
            scope,
            &want.part(want.ty.arg(1)),
            found,
            Expr::data(TAGS.none, []),
        );
        let ty = Type::of(self.known.partial, [want.ty.arg(0), self.widen(body.ty.clone())]);
        let lifted = self.lambda(vec![var], Vec::new(), body, span);
        Typed::new(self.support("partial", [lifted.expr]), ty)
    }

    /// The part of `pattern` that shapes decide, and the type of what fits it.
    pub(super) fn pattern(
        &mut self,
        pattern: &'a ast::Pattern,
        ty: &Type,
        binder: &mut Binder,
    ) -> (Pattern, Type) {
        let span = pattern.span;
        recurse(|| match &pattern.kind {
            PatternKind::Wildcard => (Pattern::Any, ty.clone()),
            PatternKind::Variable(name) => {
                self.named(Ident { name: *name, span }, (Pattern::Any, ty.clone()), binder)
            }
            PatternKind::Bind(name, inner) => {
                let inner = self.pattern(inner, ty, binder);
                self.named(*name, inner, binder)
            }
            PatternKind::Literal(literal) => {
                let value = self.literal(literal, span);
                (self.constant(value, ty, binder), ty.clone())
            }
            PatternKind::Stable(value) => {
                let value = self.infer(value, binder.outer);
                (self.constant(value, ty, binder), ty.clone())
            }
            PatternKind::Typed(inner, written) => {
                let (test, ty) = self.type_pattern(written, ty, binder);
                let (inner, _) = self.pattern(inner, &ty, binder);
                (self.both(test, inner, binder), ty)
            }
            PatternKind::Tuple(parts) => {
                match self.tuple_type(vec![Type::Unknown; parts.len()]).class() {
                    Some(class) => self.case_class(class, parts, ty, binder, span),
                    None => self.unreadable(
                        Typed::unsupported("a pattern for so long a tuple", span),
                        parts,
                        binder,
                    ),
                }
            }
            PatternKind::Extract(extractor, parts) => {
                self.extract(extractor, parts, ty, binder, span)
            }
            PatternKind::Alternatives(alternatives) => {
                (self.alternatives(alternatives, ty, binder), ty.clone())
            }
            PatternKind::Rest(_) => {
                let error = self.error(span, "`_*` must end the pattern of a sequence");
                self.unreadable(error, &[], binder)
            }
            PatternKind::Interpolated(text) if &*text.interpolator.name == "s" => {
                self.interpolated_pattern(text, ty, binder, span)
            }
            PatternKind::Interpolated(text) => self.unreadable(
                Typed::unsupported("a pattern with another interpolator than `s`", span),
                &text.holes,
                binder,
            ),
            PatternKind::Unsupported(what) => {
                self.unreadable(Typed::unsupported(*what, span), &[], binder)
            }
        })
    }

    pub(super) fn named(
        &mut self,
        name: Ident,
        (inner, ty): (Pattern, Type),
        binder: &Binder,
    ) -> (Pattern, Type) {
        let var = self.fresh();
        self.bind(binder.names, name, var, Holds::Value, ty.clone());
        (Pattern::Bind(var, Box::new(inner)), ty)
    }

    /// A pattern that ends the run with `why` when it is tried. Its variables still exist.
    pub(super) fn unreadable(
        &mut self,
        why: Typed,
        parts: &'a [ast::Pattern],
        binder: &mut Binder,
    ) -> (Pattern, Type) {
        binder.steps.push(Step::Test(why.expr));
        for name in parts.iter().flat_map(mentions::variables) {
            self.named(name, (Pattern::Any, Type::Unknown), binder);
        }
        (Pattern::Any, Type::Unknown)
    }

    /// Fits what fits `first`, and for which `step` then succeeds.
    pub(super) fn then(
        &mut self,
        first: Pattern,
        binder: &mut Binder,
        step: impl FnOnce(&mut Self, Expr, &mut Binder),
    ) -> Pattern {
        let var = self.fresh();
        step(self, Expr::var(var), binder);
        Pattern::Bind(var, Box::new(first))
    }

    fn both(&mut self, first: Pattern, second: Pattern, binder: &mut Binder) -> Pattern {
        match (&first, &second) {
            (Pattern::Any, _) => second,
            (_, Pattern::Any) => first,
            (_, Pattern::Bind(var, inner)) if matches!(**inner, Pattern::Any) => {
                Pattern::Bind(*var, Box::new(first))
            }
            _ => self.then(first, binder, |_, value, binder| {
                binder.steps.insert(0, Step::Fit(value, Match::new([(second, false)])))
            }),
        }
    }

    /// Adds the step that `value` fits the pattern that `read` gives, ahead of that pattern's own.
    pub(super) fn fit_step(
        &mut self,
        value: Expr,
        binder: &mut Binder,
        read: impl FnOnce(&mut Self, &mut Binder) -> Pattern,
    ) {
        let position = binder.steps.len();
        let pattern = read(self, binder);
        binder.steps.insert(position, Step::Fit(value, Match::new([(pattern, false)])));
    }

    /// Fits what is equal to `value`.
    fn constant(&mut self, value: Typed, ty: &Type, binder: &mut Binder) -> Pattern {
        if let Some(kind) = self.number(&value.ty).filter(|it| *it != Number::Double)
            && let Kind::Int(n) = &kind.unwrap(value.expr.clone()).kind
            && let Some(wanted) = self.number(ty).filter(|it| *it != Number::Double)
        {
            return wanted.pattern(Pattern::int(n));
        } else if let Kind::Construct(tag, fields) = &value.expr.kind
            && fields.is_empty()
            && self.is_only_equal_to_itself(*tag, ty)
        {
            return Pattern::data(tag, Vec::new());
        }
        self.then(Pattern::Any, binder, |this, subject, binder| {
            let span = value.expr.span;
            binder
                .steps
                .push(Step::Test(this.equality(value, Typed::new(subject, ty.clone())).at(span)));
        })
    }

    fn type_pattern(
        &mut self,
        written: &'a ast::Type,
        ty: &Type,
        binder: &mut Binder,
    ) -> (Pattern, Type) {
        let wanted = self.resolve_loosely(written, binder.outer);
        if let TypeKind::Or(a, b) = &written.kind {
            let test = self.then(Pattern::Any, binder, |this, value, binder| {
                let arm = |this: &mut Self, side| {
                    let mut own = Binder { steps: Vec::new(), ..*binder };
                    (
                        this.type_pattern(side, ty, &mut own).0,
                        Arm { steps: own.steps, body: Expr::boolean(true) },
                    )
                };
                let arms = [arm(this, a), arm(this, b)];
                binder.steps.push(Step::Test(value.matching(arms, Expr::boolean(false))));
            });
            return (test, wanted);
        }
        if let TypeKind::Literal(literal) = &written.kind {
            let value = self.literal(literal, written.span);
            return (self.constant(value, ty, binder), wanted);
        } else if let TypeKind::And(a, b) = &written.kind {
            let (first, ty) = self.type_pattern(a, ty, binder);
            let (second, _) = self.type_pattern(b, &ty, binder);
            return (self.both(first, second, binder), ty);
        }
        let narrowed = match wanted.class() {
            Some(class) if wanted.contains(&Type::is_unknown) => self.narrow(class, ty),
            _ => wanted.clone(),
        };
        let test = self.instance_test(&wanted, ty, binder, written.span);
        let may_be_null = wanted.class().is_some_and(|it| !self.is_primitive(it));
        if !matches!(test, Pattern::Any) || !may_be_null || self.is_library(binder.outer) {
            return (test, narrowed);
        }
        // Its static type settles all but this: `null` is an instance of nothing.
        let test = self.then(test, binder, |_, value, binder| {
            let is_null = value.fits(Pattern::data(TAGS.null, Vec::new()));
            binder.steps.push(Step::Test(is_null.negate()));
        });
        (test, narrowed)
    }

    /// `value.isInstanceOf[written]`, for a type that is made with `with`, `&` or `|`.
    pub(super) fn fits_type(
        &mut self,
        value: Typed,
        written: &'a ast::Type,
        scope: ScopeId,
    ) -> Typed {
        let mut binder = Binder { outer: scope, names: scope, steps: Vec::new() };
        let (shape, _) = self.type_pattern(written, &value.ty, &mut binder);
        let arm = Arm { steps: binder.steps, body: Expr::boolean(true) };
        Typed::new(
            value.expr.matching([(shape, arm)], Expr::boolean(false)),
            self.known.boolean.into(),
        )
    }

    /// Fits a `wanted`, among values of type `ty`.
    pub(super) fn instance_test(
        &mut self,
        wanted: &Type,
        ty: &Type,
        binder: &mut Binder,
        span: Span,
    ) -> Pattern {
        let class = self.class_of(wanted);
        if class.zip(self.class_of(ty)).is_some_and(|(class, actual)| self.derives(actual, class)) {
            return Pattern::Any;
        } else if let Some(pattern) = class.and_then(|class| self.instance_pattern(class)) {
            return pattern;
        }
        let var = self.fresh();
        let Some(test) = self.type_test(Typed::new(Expr::var(var), ty.clone()), wanted, span)
        else {
            return Pattern::Any;
        };
        binder.steps.push(Step::Test(test.at(span)));
        Pattern::variable(var)
    }

    /// The type of an instance of `class` that is known to be a `ty`.
    pub(super) fn narrow(&mut self, class: ClassId, ty: &Type) -> Type {
        let count = self[class].type_params.len();
        let (own, mut inference) =
            (Type::of(class, (0..count).map(Type::Variable)), Inference::new(count, &[]));
        let ty = self.bounded(ty);
        self.expect(&mut inference, &own, &ty);
        inference.expected(&own)
    }

    fn alternatives(
        &mut self,
        alternatives: &'a [ast::Pattern],
        ty: &Type,
        binder: &mut Binder,
    ) -> Pattern {
        let read: Vec<_> =
            alternatives.iter().map(|it| self.arm_pattern(it, ty, binder.outer)).collect();
        if read.iter().all(|(pattern, own)| own.steps.is_empty() && pattern.names().is_empty()) {
            return Pattern::Or(read.into_iter().map(|it| it.0).collect());
        }
        let arms = read
            .into_iter()
            .map(|(pattern, own)| (pattern, Arm { steps: own.steps, body: Expr::boolean(true) }));
        self.then(Pattern::Any, binder, |_, value, binder| {
            binder.steps.push(Step::Test(value.matching(arms, Expr::boolean(false))))
        })
    }
}

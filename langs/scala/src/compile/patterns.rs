//! Patterns. What shapes alone decide goes to the framework's matcher, and the rest becomes steps.

use forkwise_core::{Match, Pattern, Shape, Span, recurse};

use super::adapt::Want;
use super::calls::Call;
use super::numbers::Number;
use super::scopes::ScopeId;
use super::symbols::{ClassId, Form, Holds};
use super::type_names::count;
use super::types::Type;
use super::{Compiler, Typed, inference::Inference};
use crate::ir::{Arm, Expr, Kind, Step, any_of};
use crate::syntax::ast::{self, Ident, PatternKind, TypeKind};
use crate::tags::{self, TAGS};

/// What reading the pattern of one arm gathers.
struct Binder {
    /// Where names in the pattern are looked up.
    outer: ScopeId,
    /// Where its variables are bound.
    names: ScopeId,
    steps: Vec<Step>,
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
        let ty = self.unite(&mut bodies);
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
            let (var, from) = (self.fresh(), want.ty.arg(0));
            let found = |_: &ast::Case, body| Expr::data(TAGS.some, [Expr::glue(Vec::new(), body)]);
            let subject = Typed::new(Expr::var(var), from.clone());
            let body = self.cases(
                subject,
                cases,
                scope,
                &want.part(want.ty.arg(1)),
                found,
                Expr::data(TAGS.none, []),
            );
            let ty = Type::of(self.known.partial, [from, self.widen(body.ty.clone())]);
            let lifted = self.lambda(vec![var], Vec::new(), body, span);
            return Typed::new(self.support("partial", [lifted.expr]), ty);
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
                values.into_iter().map(super::calls::Operand::Done).collect(),
                &Want::default(),
                scope,
                span,
            ),
        };
        let body = self.total_match(subject, cases, scope, span, &want.part(result));
        self.lambda(vars, types, body, span)
    }

    /// The part of `pattern` that shapes decide, and the type of what fits it.
    fn pattern(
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
            PatternKind::Interpolated(text) => self.unreadable(
                Typed::unsupported("an interpolated pattern", span),
                &text.holes,
                binder,
            ),
            PatternKind::Unsupported(what) => {
                self.unreadable(Typed::unsupported(*what, span), &[], binder)
            }
        })
    }

    fn named(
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
    fn unreadable(
        &mut self,
        why: Typed,
        parts: &'a [ast::Pattern],
        binder: &mut Binder,
    ) -> (Pattern, Type) {
        binder.steps.push(Step::Test(why.expr));
        for name in parts.iter().flat_map(super::mentions::variables) {
            self.named(name, (Pattern::Any, Type::Unknown), binder);
        }
        (Pattern::Any, Type::Unknown)
    }

    /// Fits what fits `first`, and for which `step` then succeeds.
    fn then(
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
    fn fit_step(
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
            && (*tag != TAGS.nil || ty.class().is_some_and(|it| self.derives(it, self.known.list)))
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
        let wanted = self.resolve_in_pattern(written, binder.outer);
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
        let narrowed = match wanted.class() {
            Some(class) if wanted.contains(&Type::is_unknown) => self.narrow(class, ty),
            _ => wanted.clone(),
        };
        (self.instance_test(&wanted, ty, binder, written.span), narrowed)
    }

    /// Fits a `wanted`, among values of type `ty`.
    fn instance_test(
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

    fn extract(
        &mut self,
        extractor: &'a ast::Expr,
        parts: &'a [ast::Pattern],
        ty: &Type,
        binder: &mut Binder,
        span: Span,
    ) -> (Pattern, Type) {
        let stable = match extractor.kind {
            ast::ExprKind::Name(name) => self.lookup_stable(binder.outer, name),
            _ => None,
        };
        let value = match stable {
            Some(terms) => self.stable(terms, extractor.span, binder.outer),
            None => self.infer(extractor, binder.outer),
        };
        let Some(object) = self.class_of(&value.ty) else {
            let is_missing = matches!(value.expr.kind, Kind::Unsupported(_));
            let why = if is_missing {
                value
            } else {
                Typed::unsupported("an extractor whose type is not known", span)
            };
            return self.unreadable(why, parts, binder);
        };
        let partner = self[object].companion.filter(|_| self[object].form == Form::Object);
        let method =
            ["unapply", "unapplySeq"].into_iter().find(|name| self.answers(object, (*name).into()));
        match (method, partner) {
            (_, Some(list)) if list == self.known.list => {
                let ty = self.narrow(list, ty);
                (self.sequence(parts, &ty.arg(0), binder), ty)
            }
            (Some(method), _) => self.call_extractor(value, method, parts, ty, binder, span),
            (None, Some(class)) if self[class].is_case_class() => {
                self.case_class(class, parts, ty, binder, span)
            }
            _ if self[object].library || self.is_partly_hidden(object) => self.unreadable(
                Typed::unsupported(format!("the pattern `{}(...)`", self[object].name), span),
                parts,
                binder,
            ),
            _ => {
                let error = self.error(
                    span,
                    format!("`{}` is not a case class, and has no `unapply`", self[object].name),
                );
                self.unreadable(error, parts, binder)
            }
        }
    }

    /// Fits a `List` of these elements, the last of which may be the rest.
    fn sequence(
        &mut self,
        parts: &'a [ast::Pattern],
        element: &Type,
        binder: &mut Binder,
    ) -> Pattern {
        let (parts, end) = match parts {
            [parts @ .., ast::Pattern { kind: PatternKind::Rest(name), .. }] => {
                let rest = (
                    Pattern::Or(vec![
                        any_of(Shape::Data(TAGS.nil, 0)),
                        any_of(Shape::Data(TAGS.cons, 2)),
                    ]),
                    Type::of(self.known.list, [element.clone()]),
                );
                let rest = if parts.is_empty() { rest } else { (Pattern::Any, rest.1) };
                (
                    parts,
                    match name {
                        Some(name) => self.named(*name, rest, binder).0,
                        None => rest.0,
                    },
                )
            }
            _ => (parts, Pattern::data(TAGS.nil, Vec::new())),
        };
        let parts: Vec<_> =
            parts.iter().map(|part| self.pattern(part, element, binder).0).collect();
        parts.into_iter().rfold(end, |rest, first| Pattern::data(TAGS.cons, vec![first, rest]))
    }

    fn case_class(
        &mut self,
        class: ClassId,
        parts: &'a [ast::Pattern],
        ty: &Type,
        binder: &mut Binder,
        span: Span,
    ) -> (Pattern, Type) {
        let (ty, parameters) = (self.narrow(class, ty), self.case_parameters(class));
        let repeats = self
            .constructor(class)
            .params()
            .nth(parameters.len().wrapping_sub(1))
            .is_some_and(|it| it.repeated);
        let fixed = parameters.len() - usize::from(repeats);
        let is_tupled = parameters.len() == 1 && parts.len() > 1 && !repeats;
        if parts.len() < fixed || parts.len() > fixed && !repeats && !is_tupled {
            let message = format!(
                "`{}` has {}, not {}",
                self[class].name,
                count(fixed, "field"),
                parts.len()
            );
            let error = self.error(span, message);
            return self.unreadable(error, parts, binder);
        }
        let field = |this: &mut Self, index: usize, binder: &mut Binder| {
            let declared = this.result(parameters[index]);
            let field = this.seen_from(&declared, class, &ty);
            match this.tuple_type(vec![Type::Unknown; parts.len()]).class().filter(|_| is_tupled) {
                Some(tuple) => this.case_class(tuple, parts, &field, binder, span).0,
                None if index < fixed => this.pattern(&parts[index], &field, binder).0,
                None => this.sequence(&parts[fixed..], &field.arg(0), binder),
            }
        };
        if !self[class].is_concrete() || parameters.iter().any(|it| self[*it].is_var()) {
            let test = self.instance_test(&class.into(), &Type::Unknown, binder, span);
            let pattern = self.then(test, binder, |this, value, binder| {
                for (index, parameter) in parameters.iter().enumerate() {
                    let content = this.invoke(*parameter, class, value.clone(), Vec::new());
                    this.fit_step(content, binder, |this, binder| field(this, index, binder));
                }
            });
            return (pattern, ty);
        }
        let mut fields: Vec<_> =
            (0..parameters.len()).map(|index| field(self, index, binder)).collect();
        fields.resize_with(self.layout(class).arity(), || Pattern::Any);
        (Pattern::data(self.tag(class), fields), ty)
    }

    fn call_extractor(
        &mut self,
        object: Typed,
        method: &str,
        parts: &'a [ast::Pattern],
        ty: &Type,
        binder: &mut Binder,
        span: Span,
    ) -> (Pattern, Type) {
        let members = self
            .class_of(&object.ty)
            .map(|class| self.members(class, method.into()))
            .unwrap_or_default();
        let takes = members
            .first()
            .and_then(|it| self.method(*it).params().next().and_then(|param| param.ty.class()));
        let test = self.instance_test(&takes.map(Type::from).unwrap_or_default(), ty, binder, span);
        let ty = match takes {
            Some(class) if !matches!(test, Pattern::Any) => self.narrow(class, ty),
            _ => ty.clone(),
        };
        let scope = binder.outer;
        let pattern = self.then(test, binder, |this, value, binder| {
            let result = this.select(
                object,
                method.into(),
                Call::with(span, scope, [Typed::new(value, ty.clone())]),
            );
            if result.ty.is(this.known.boolean) {
                return binder.steps.push(Step::Test(result.expr));
            }
            let content = this.base_type(&result.ty, this.known.option).map(|option| option.arg(0));
            let is_optional =
                content.is_some() || !result.ty.class().is_some_and(|it| this[it].is_case_class());
            let content = content.unwrap_or(if is_optional { Type::Unknown } else { result.ty });
            this.fit_step(result.expr, binder, |this, binder| {
                let inner =
                    match (method, parts, content.class().filter(|it| this[*it].is_case_class())) {
                        ("unapplySeq", ..) => {
                            this.then(Pattern::Any, binder, |this, elements, binder| {
                                let list =
                                    this.listed(Typed::new(elements, content.clone()), scope, span);
                                this.fit_step(list.expr, binder, |this, binder| {
                                    this.sequence(parts, &list.ty.arg(0), binder)
                                });
                            })
                        }
                        (_, [only], _) if is_optional => this.pattern(only, &content, binder).0,
                        (_, _, Some(class)) => {
                            this.case_class(class, parts, &content, binder, span).0
                        }
                        _ => {
                            let fields = parts
                                .iter()
                                .map(|part| this.pattern(part, &Type::Unknown, binder).0);
                            Pattern::data(tags::tuple(parts.len()), fields.collect())
                        }
                    };
                if is_optional { Pattern::data(TAGS.some, vec![inner]) } else { inner }
            });
        });
        (pattern, ty)
    }
}

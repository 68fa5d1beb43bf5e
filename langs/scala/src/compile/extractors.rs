//! Patterns of the form `C(p, q)`: case classes, sequences and `unapply`.

use super::calls::Call;
use super::patterns::Binder;
use super::symbols::{ClassId, Form};
use super::type_names::count;
use super::types::Type;
use super::{Compiler, Typed};
use crate::ir::{Expr, Kind, Step, any_of};
use crate::syntax::ast::{self, PatternKind};
use crate::tags::{self, TAGS};
use forkwise_core::{Pattern, Shape, Span};

impl<'a> Compiler<'a> {
    pub(super) fn extract(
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

    /// `s"a${p}b"` fits a string that has the written parts, with a string that fits each hole between.
    pub(super) fn interpolated_pattern(
        &mut self,
        text: &'a ast::Interpolated<ast::Pattern>,
        ty: &Type,
        binder: &mut Binder,
        span: Span,
    ) -> (Pattern, Type) {
        let string = Type::from(self.known.string);
        let test = self.instance_test(&string, ty, binder, span);
        let pattern = self.then(test, binder, |this, value, binder| {
            let parts = Kind::List(text.parts.iter().map(|part| Expr::text(part)).collect());
            let holes = this.support("glob", [parts.into(), value]);
            this.fit_step(holes, binder, |this, binder| {
                Pattern::data(TAGS.some, vec![this.sequence(&text.holes, &string, binder)])
            });
        });
        (pattern, string)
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

    pub(super) fn case_class(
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
            // No extractor is asked about `null`.
            if !this.is_library(scope) && ty.class().is_none_or(|it| !this.is_primitive(it)) {
                let is_null = value.clone().fits(Pattern::data(TAGS.null, Vec::new()));
                binder.steps.push(Step::Test(is_null.negate()));
            }
            let result = this.select(
                object,
                method.into(),
                Call::with(span, scope, [Typed::new(value, ty.clone())]),
            );
            if result.ty.is(this.known.boolean) {
                return binder.steps.push(Step::Test(result.expr));
            }
            let content = this.base_type(&result.ty, this.known.option).map(|option| option.arg(0));
            if content.is_none()
                && let Some(class) = result.ty.class().filter(|it| !this[*it].library)
                && (!this[class].is_case_class() || this.answers(class, "get".into()))
            {
                let why =
                    Typed::unsupported("an extractor whose result is of a class of its own", span);
                this.unreadable(why, parts, binder);
                return;
            }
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

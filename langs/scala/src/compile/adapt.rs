//! Fits a value to the type that its place wants.

use forkwise_core::{Diagnostic, Pattern, Shape, Span};

use super::calls::Call;
use super::equality::any_string;
use super::numbers::Number;
use super::scopes::ScopeId;
use super::symbols::{ClassId, Form, Known};
use super::types::Type;
use super::{Compiler, Typed};
use crate::ir::{Expr, Statement, any_of};
use crate::tags::TAGS;

/// What a place expects.
#[derive(Clone, Default)]
pub(super) struct Want {
    pub(super) ty: Type,
    pub(super) force: Force,
}

/// How sure the typer is of an expected type.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(super) enum Force {
    /// It guides inference and widens numbers.
    #[default]
    Hint,
    /// Values are converted to its class, but a misfit may be the typer's fault.
    Assume,
    /// The source says so.
    Check,
}

impl Want {
    pub(super) fn hinted(ty: Type) -> Want {
        Want { ty, force: Force::Hint }
    }

    pub(super) fn assumed(ty: Type) -> Want {
        Want { ty, force: Force::Assume }
    }

    pub(super) fn checked(ty: impl Into<Type>) -> Want {
        Want { ty: ty.into(), force: Force::Check }
    }

    /// What is wanted of a part, of type `ty`, of what this wants.
    pub(super) fn part(&self, ty: Type) -> Want {
        Want { ty, force: if self.force == Force::Check { Force::Check } else { Force::Hint } }
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn adapt(&mut self, value: Typed, want: &Want, scope: ScopeId, span: Span) -> Typed {
        self.note_use(&value, want);
        let known = &self.known;
        let Some(wanted) = want.ty.class().filter(|it| ![known.any, known.nothing].contains(it))
        else {
            return value;
        };
        if value.ty.is(known.nothing) {
            return value;
        } else if wanted == known.unit && !value.ty.is(wanted) {
            return Typed::new(Expr::unit().after([Statement::Do(value.expr)]), want.ty.clone());
        }
        let Some(actual) = value.ty.class() else {
            return self.adapt_unknown(value, want, scope, span);
        };
        if let (Some(from), Some(to)) = (self.number(&value.ty), self.number(&want.ty)) {
            let is_literal = value.expr.is_constant() && (from, to) == (Number::Int, Number::Char);
            if from.widens_to(to) || is_literal && want.force > Force::Hint {
                return Typed::new(self.widen_number(value.expr, from, to), want.ty.clone());
            }
        }
        if actual == wanted {
            return value;
        } else if self.is_function_class(wanted)
            && !self.is_function_class(actual)
            && self.answers(actual, "apply".into())
        {
            return self.wrap_as_function(value, &want.ty, scope, span);
        } else if self.derives(actual, wanted)
            || actual == self.known.null && !self.is_primitive(wanted)
            || want.force == Force::Hint
                && !self.is_collection_view(actual, wanted)
                && !self.has_own_conversion(&value.ty, &want.ty, scope)
        {
            return value;
        }
        if self.derives(actual, self.known.string) && self.is_sequence_view(wanted) {
            let ty = Type::of(wanted, [self.known.char.into()]);
            return Typed::new(self.support("wrapString", [value.expr]), ty);
        }
        match self.convert(value, wanted, &want.ty, scope, span) {
            Ok(converted) => converted,
            Err(value) if want.force == Force::Check && self.is_evident(actual, wanted, scope) => {
                let (wanted, actual) = (self.show_type(&want.ty), self.show_type(&value.ty));
                let message = format!("expected `{wanted}`, but this is `{actual}`");
                self.report(Diagnostic::at(span, message))
            }
            Err(value) if self.is_collection_view(self.known.option, wanted) => value,
            Err(value) => {
                self.adapt_unknown(Typed::new(value.expr, Type::Unknown), want, scope, span)
            }
        }
    }

    fn adapt_unknown(&mut self, value: Typed, want: &Want, scope: ScopeId, span: Span) -> Typed {
        if want.ty.class().is_some_and(|it| self.is_collection_view(self.known.option, it)) {
            let mut statements = Vec::new();
            let held = self.hold(value.expr, &mut statements);
            let option = Pattern::Or(vec![
                any_of(Shape::Data(TAGS.none, 0)),
                any_of(Shape::Data(TAGS.some, 1)),
            ]);
            let views = [(option, self.known.option), (any_string(), self.known.string)];
            let listed = |(pattern, class)| {
                (
                    pattern,
                    self.listed(Typed::new(held.clone(), self.raw_type(class)), scope, span).expr,
                )
            };
            let mut arms = views.map(listed);
            if want.ty.is(self.known.seq) {
                arms[1].1 = self.support("wrapString", [held.clone()]);
            }
            let ty = if want.force == Force::Check { want.ty.clone() } else { Type::Unknown };
            return Typed::new(held.clone().switch(arms, held).after(statements), ty);
        } else if want.force == Force::Hint {
            return value;
        } else if let Some(kind) = self.number(&want.ty) {
            let expr =
                if kind == Number::Char { value.expr } else { self.widen_any(value.expr, kind) };
            return Typed::new(expr, want.ty.clone());
        }
        let ty = if want.force == Force::Check { want.ty.clone() } else { value.ty.clone() };
        if self.as_function(&want.ty).is_none() {
            return Typed { ty, ..value };
        }
        let mut statements = Vec::new();
        let held = self.hold(value.expr, &mut statements);
        let wrapped =
            self.wrap_as_function(Typed::new(held.clone(), Type::Unknown), &want.ty, scope, span);
        let function = held.clone().switch([(any_of(Shape::Function), held)], wrapped.expr);
        Typed::new(
            function.after(statements),
            if want.force == Force::Check { ty } else { wrapped.ty },
        )
    }

    /// Whether an `actual`, which is no collection, is converted to one where a `wanted` is expected.
    fn is_collection_view(&mut self, actual: ClassId, wanted: ClassId) -> bool {
        let Known { option, string, list, .. } = self.known;
        let is_general =
            wanted != list && self[wanted].type_params.len() == 1 && self.derives(list, wanted);
        is_general && (self.derives(actual, option) || self.derives(actual, string))
    }

    /// Whether a string that is taken for a `wanted` can be told from a list of its characters.
    fn is_sequence_view(&mut self, wanted: ClassId) -> bool {
        wanted == self.known.seq || Some(wanted) == self.library_class("scala.IndexedSeq")
    }

    /// A bare function that calls the `apply` of `value`.
    fn wrap_as_function(
        &mut self,
        value: Typed,
        wanted: &Type,
        scope: ScopeId,
        span: Span,
    ) -> Typed {
        let (params, result) = self.as_function(wanted).unwrap_or_default();
        let mut statements = Vec::new();
        let held = Typed::new(self.hold(value.expr, &mut statements), value.ty);
        let vars: Vec<_> = params.iter().map(|_| self.fresh()).collect();
        let args =
            vars.iter().zip(&params).map(|(var, ty)| Typed::new(Expr::var(*var), ty.clone()));
        let call = Call { expected: result, ..Call::with(span, scope, args) };
        let reported = self.errors.len();
        let body = self.select(held, "apply".into(), call);
        self.errors.truncate(reported);
        Typed::new(
            Expr::glue(vars, body.expr).after(statements),
            self.function_type(params, body.ty),
        )
    }

    /// Whether an `actual` is surely no `wanted`. The real library has more ancestors and
    /// conversions than ours, and the typer may know only an ancestor of the real type.
    fn is_evident(&mut self, actual: ClassId, wanted: ClassId, scope: ScopeId) -> bool {
        let is_simple = |this: &Self, class: ClassId| {
            let known = &this.known;
            !this[class].library
                || this.is_primitive(class)
                || [known.string, known.big_int].contains(&class)
        };
        let is_closed = self[wanted].modifiers.sealed
            || wanted == self.known.throwable
            || is_simple(self, wanted);
        let may_be_method = self.is_function_class(actual) && self[wanted].is_abstract();
        (is_simple(self, wanted) || is_simple(self, actual) && is_closed)
            && !may_be_method
            && !self.derives(wanted, actual)
            && !(self[actual].form == Form::Trait
                && !self[actual].library
                && self[wanted].form == Form::Trait)
            && self.ancestry(actual).assumed.is_empty()
            && !self.is_partly_hidden(actual)
            && !self.may_hide_implicits(scope)
    }
}

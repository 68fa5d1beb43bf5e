//! `for`, as calls of `foreach`, `map`, `flatMap` and `withFilter`.

use std::rc::Rc;

use forkwise_core::{Span, recurse};

use super::adapt::Want;
use super::calls::{Call, Operand};
use super::scopes::ScopeId;
use super::types::Type;
use super::{Compiler, Typed};
use crate::ir::Expr;
use crate::syntax::ast::{self, Enumerator, PatternKind};

/// What is left of a `for`.
#[derive(Clone, Copy)]
struct Rest<'a> {
    enumerators: &'a [Enumerator],
    body: &'a ast::Expr,
    yields: bool,
    span: Span,
}

/// The patterns of an element. Each after the first is paired with all those before it.
type Element<'a> = Vec<&'a ast::Pattern>;

fn guard(enumerator: &Enumerator) -> Option<&ast::Expr> {
    if let Enumerator::Guard(guard) = enumerator { Some(guard) } else { None }
}

impl<'a> Compiler<'a> {
    pub(super) fn comprehension(
        &mut self,
        enumerators: &'a [Enumerator],
        body: &'a ast::Expr,
        yields: bool,
        scope: ScopeId,
        span: Span,
        want: &Want,
    ) -> Typed {
        self.rest(Rest { enumerators, body, yields, span }, scope, want)
    }

    fn rest(&mut self, rest: Rest<'a>, scope: ScopeId, want: &Want) -> Typed {
        let Some((first, enumerators)) = rest.enumerators.split_first() else {
            return self.typed(rest.body, scope, want);
        };
        let rest = Rest { enumerators, ..rest };
        recurse(|| match first {
            Enumerator::Generator(pattern, source) => {
                self.generator(pattern, source, rest, scope, want)
            }
            Enumerator::Value(pattern, value) => {
                let value = self.infer(value, scope);
                self.destructure(value, pattern, scope, |this, scope| this.rest(rest, scope, want))
            }
            // Only a loop gets here: a `yield` has filtered its elements by now.
            Enumerator::Guard(guard) => {
                let guard = self.condition(guard, scope);
                Typed::new(
                    guard.branch(self.rest(rest, scope, want).expr, Expr::unit()),
                    Type::Unknown,
                )
            }
        })
    }

    fn generator(
        &mut self,
        pattern: &'a ast::Pattern,
        source: &'a ast::Expr,
        mut rest: Rest<'a>,
        scope: ScopeId,
        want: &Want,
    ) -> Typed {
        let (mut source, span) = (self.infer(source, scope), rest.span);
        // A collection of the library asks its guards of each element just before it maps it.
        let is_fused =
            self.class_of(&source.ty).is_some_and(|it| self.answers(it, "mapWhere".into()));
        let filter = self.class_of(&source.ty).map_or(Some("withFilter"), |class| {
            let names = if is_fused { &["filter"][..] } else { &["withFilter", "filter"] };
            let found = names.iter().copied().find(|name| self.answers(class, (*name).into()));
            found.or(self[class]
                .library
                .then_some("withFilter")
                .filter(|_| &*self[class].name != "Either"))
        });
        let iterable = self.library_class("scala.Iterable");
        let element = iterable.and_then(|it| self.base_type(&source.ty, it)).map(|it| it.arg(0));
        let is_sure = self.is_irrefutable(pattern, element.as_ref());
        if let Some(filter) = filter.filter(|_| !is_sure) {
            let fits = Operand::Function(
                pattern.span,
                Rc::new(move |this, value, _| this.fits_pattern(value, pattern, scope)),
            );
            source = self.select(source, filter.into(), Call::with(span, scope, [fits]));
        }
        let mut element: Element = vec![pattern];
        let next = rest.enumerators.iter().position(|it| matches!(it, Enumerator::Generator(..)));
        let steps = &rest.enumerators[..next.unwrap_or(rest.enumerators.len())];
        // A definition is worked out for every element before the body runs on any.
        let last_step = steps.iter().rposition(|it| rest.yields || guard(it).is_none());
        let (steps, later) = rest.enumerators.split_at(last_step.map_or(0, |index| index + 1));
        rest.enumerators = later;
        let mut guards = Vec::new();
        for step in steps {
            let (name, functions) = match step {
                Enumerator::Guard(guard) if is_fused => {
                    guards.push(guard);
                    continue;
                }
                Enumerator::Guard(guard) => (
                    filter.unwrap_or("withFilter"),
                    Vec::from_iter(all(&element, vec![guard], scope)),
                ),
                Enumerator::Value(pattern, value) | Enumerator::Generator(pattern, value) => {
                    let pair = move |this: &mut Self, whole, scope, _: &Want| {
                        this.tuple(
                            vec![Operand::Done(whole), Operand::Syntax(value)],
                            &Want::default(),
                            scope,
                            span,
                        )
                    };
                    let name = if guards.is_empty() { "map" } else { "mapWhere" };
                    let test = all(&element, std::mem::take(&mut guards), scope);
                    let function = over(element.clone(), value.span, scope, pair);
                    element.push(pattern);
                    (name, test.into_iter().chain([function]).collect())
                }
            };
            source = self.select(source, name.into(), Call::with(span, scope, functions));
        }
        let name = match (rest.yields, next, guards.is_empty()) {
            (false, ..) => "foreach",
            (true, Some(_), true) => "flatMap",
            (true, Some(_), false) => "flatMapWhere",
            (true, None, true) => "map",
            (true, None, false) => "mapWhere",
        };
        let test = all(&element, guards, scope);
        let body =
            over(element, pattern.span.to(rest.body.span), scope, move |this, _, scope, want| {
                this.rest(rest, scope, want)
            });
        self.select(
            source,
            name.into(),
            Call {
                expected: want.ty.clone(),
                ..Call::with(span, scope, test.into_iter().chain([body]))
            },
        )
    }

    /// Whether every element fits `pattern`. What is no collection is taken to hold the tuples
    /// that are asked of it, since it may have no way to filter.
    fn is_irrefutable(&self, pattern: &ast::Pattern, element: Option<&Type>) -> bool {
        match &pattern.kind {
            PatternKind::Wildcard | PatternKind::Variable(_) => true,
            PatternKind::Bind(_, inner) => self.is_irrefutable(inner, element),
            PatternKind::Tuple(parts) => {
                element.is_none_or(|ty| ty.class().is_some_and(|it| self.is_tuple_class(it)))
                    && parts.iter().enumerate().all(|(index, part)| {
                        self.is_irrefutable(part, element.map(|ty| ty.arg(index)).as_ref())
                    })
            }
            _ => false,
        }
    }

    fn bind_element(
        &mut self,
        element: &[&'a ast::Pattern],
        value: Typed,
        scope: ScopeId,
        body: &mut dyn FnMut(&mut Self, ScopeId) -> Typed,
    ) -> Typed {
        let [earlier @ .., last] = element else { return body(self, scope) };
        if earlier.is_empty() {
            return self.destructure(value, last, scope, body);
        }
        let parts = self.untuple(&value, 2);
        self.bind_element(earlier, parts[0].clone(), scope, &mut |this, scope| {
            this.destructure(parts[1].clone(), last, scope, &mut *body)
        })
    }
}

/// The function that asks all the `guards` of an `element`, if there are any.
fn all<'a>(
    element: &Element<'a>,
    guards: Vec<&'a ast::Expr>,
    scope: ScopeId,
) -> Option<Operand<'a>> {
    Some(over(element.clone(), guards.last()?.span, scope, move |this, _, scope, _| {
        let tests = guards.iter().rev().map(|guard| this.condition(guard, scope));
        let all = tests.reduce(|later, test| test.and(later));
        Typed::new(all.unwrap_or(Expr::boolean(true)), this.known.boolean.into())
    }))
}

/// A function of an `element`, whose `body` gets the whole of it and sees its variables.
fn over<'a>(
    element: Element<'a>,
    span: Span,
    scope: ScopeId,
    body: impl Fn(&mut Compiler<'a>, Typed, ScopeId, &Want) -> Typed + 'a,
) -> Operand<'a> {
    let build = move |compiler: &mut Compiler<'a>, value: Typed, want: &Want| {
        compiler.bind_element(&element, value.clone(), scope, &mut |this, scope| {
            body(this, value.clone(), scope, want)
        })
    };
    Operand::Function(span, Rc::new(build))
}

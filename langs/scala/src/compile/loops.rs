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

fn is_irrefutable(pattern: &ast::Pattern) -> bool {
    match &pattern.kind {
        PatternKind::Wildcard | PatternKind::Variable(_) => true,
        PatternKind::Bind(_, inner) => is_irrefutable(inner),
        PatternKind::Tuple(parts) => parts.iter().all(is_irrefutable),
        _ => false,
    }
}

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
        let filter = self.class_of(&source.ty).map_or(Some("withFilter"), |class| {
            let found = ["withFilter", "filter"]
                .into_iter()
                .find(|name| self.answers(class, (*name).into()));
            found.or(self[class]
                .library
                .then_some("withFilter")
                .filter(|_| &*self[class].name != "Either"))
        });
        if let Some(filter) = filter.filter(|_| !is_irrefutable(pattern)) {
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
        // A sequence asks the last guards of each element just before it runs the body on it.
        let is_fused =
            self.class_of(&source.ty).is_some_and(|it| self.answers(it, "mapWhere".into()));
        let guards: Vec<_> = steps.iter().rev().map_while(guard).filter(|_| is_fused).collect();
        let steps = &steps[..steps.len() - guards.len()];
        for step in steps {
            let (name, function) = match step {
                Enumerator::Guard(guard) => {
                    let test = move |this: &mut Self, _, scope, _: &Want| {
                        this.typed(guard, scope, &Want::checked(this.known.boolean))
                    };
                    (filter.unwrap_or("withFilter"), over(element.clone(), guard.span, scope, test))
                }
                Enumerator::Value(pattern, value) | Enumerator::Generator(pattern, value) => {
                    let pair = move |this: &mut Self, whole, scope, _: &Want| {
                        this.tuple(
                            vec![Operand::Done(whole), Operand::Syntax(value)],
                            &Want::default(),
                            scope,
                            span,
                        )
                    };
                    let function = over(element.clone(), value.span, scope, pair);
                    element.push(pattern);
                    ("map", function)
                }
            };
            source = self.select(source, name.into(), Call::with(span, scope, [function]));
        }
        let name = match (rest.yields, next, guards.is_empty()) {
            (false, ..) => "foreach",
            (true, Some(_), true) => "flatMap",
            (true, Some(_), false) => "flatMapWhere",
            (true, None, true) => "map",
            (true, None, false) => "mapWhere",
        };
        let test = guards.first().map(|last| last.span).map(|span| {
            over(element.clone(), span, scope, move |this, _, scope, _| {
                let tests = guards.iter().map(|guard| this.condition(guard, scope));
                let all = tests.reduce(|later, test| test.and(later));
                Typed::new(all.unwrap_or(Expr::boolean(true)), this.known.boolean.into())
            })
        });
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

//! Sequences of statements: guards, comprehensions and `do`.

use forkwise_core::{Name, Span};

use super::Infer;
use super::bindings::Locals;
use crate::compile::Result;
use crate::compile::typed::{self, Expr, Kind, Pattern};
use crate::compile::types::{NAMES, Type};
use crate::ir::TAGS;
use crate::syntax::ast::{self, Guarded, Literal, Statement};

/// A statement whose types are checked.
enum Step {
    Let(Locals),
    /// A condition or an action, and the type of what an action yields.
    Expr(Expr, Type),
    /// A pattern, the type of what it matches, and where that comes from.
    Bind(Pattern, Type, Expr),
}

/// What the right side of `<-` is.
#[derive(Clone, Copy)]
enum Source<'a> {
    Value,
    List,
    Action(&'a Type),
}

impl Infer<'_> {
    /// Checks `statements`, and `last` where their names are in scope.
    fn steps(
        &mut self,
        statements: &[Statement],
        source: Source,
        last: &ast::Expr,
        ty: &Type,
    ) -> Result<(Vec<Step>, Expr)> {
        self.scoped(|this| {
            let steps = statements.iter().map(|it| this.step(it, source)).collect::<Result<_>>()?;
            Ok((steps, this.check(last, ty)?))
        })
    }

    fn step(&mut self, statement: &Statement, source: Source) -> Result<Step> {
        let part = self.fresh();
        let whole = match source {
            Source::Value => part.clone(),
            Source::List => Type::list(part.clone()),
            Source::Action(monad) => monad.apply(std::slice::from_ref(&part)),
        };
        Ok(match (statement, source) {
            (Statement::Let(declarations), _) => Step::Let(self.declarations(declarations)?),
            (Statement::Expr(action), Source::Action(_)) => {
                Step::Expr(self.check(action, &whole)?, part)
            }
            (Statement::Expr(condition), _) => Step::Expr(self.condition(condition)?, part),
            (Statement::Bind(pattern, value), _) => {
                let value = self.check(value, &whole)?;
                Step::Bind(self.outer_pattern(pattern, &part, self.scope())?, part, value)
            }
        })
    }

    /// The first of `bodies` whose guards hold. It fails if there is none.
    pub(super) fn guarded(&mut self, bodies: &[Guarded], expected: &Type) -> Result<Expr> {
        let mut all = Vec::new();
        for Guarded { guards, body } in bodies {
            let (steps, body) = self.steps(guards, Source::Value, body, expected)?;
            all.push(steps.into_iter().rfold(body, |body, step| match step {
                Step::Let(locals) => locals.around(body),
                Step::Expr(condition, _) => branch(condition, body, Kind::Fail.glue()),
                Step::Bind(pattern, _, value) => typed::case(value, [(pattern, body)]),
            }));
        }
        let first = all.into_iter().rev().reduce(|rest, first| Kind::Or(first, rest).glue());
        Ok(first.unwrap_or_else(|| Kind::Fail.glue()))
    }

    /// Each generator is a local function that goes down its list, and at the end goes on with the
    /// generator before it. So no list of lists is made.
    pub(super) fn comprehension(
        &mut self,
        element: &ast::Expr,
        statements: &[Statement],
        expected: &Type,
        span: Span,
    ) -> Result<Expr> {
        let ty = self.element(expected, span)?;
        let (steps, element) = self.steps(statements, Source::List, element, &ty)?;
        // Each step, with the rest of the result after all that the step leads to.
        let (mut rest, mut placed) = (self.nil(), Vec::new());
        for step in steps {
            let (go, tail) = (self.compiler.fresh_var(), self.compiler.fresh_var());
            let next = match step {
                Step::Bind(..) => typed::apply(typed::local(go), [typed::local(tail)]),
                _ => rest.clone(),
            };
            placed.push((step, go, tail, std::mem::replace(&mut rest, next.clone()), next));
        }
        let mut body = self.cons(element, rest);
        let [nil, cons] = [TAGS.nil, TAGS.cons].map(|it| self.compiler.syntax.values[&it]);
        for (step, go, tail, rest, next) in placed.into_iter().rev() {
            body = match step {
                Step::Let(locals) => locals.around(body),
                Step::Expr(condition, _) => branch(condition, body, rest),
                Step::Bind(pattern, _, source) => {
                    let (list, head, span) =
                        (self.compiler.fresh_var(), self.compiler.fresh_var(), pattern.span());
                    let one =
                        Kind::Or(typed::case(typed::local(head), [(pattern, body)]), next).glue();
                    let cell = typed::data(cons, [head, tail].map(typed::variable));
                    let walk = typed::case(
                        typed::local(list),
                        [(typed::data(nil, []), rest), (cell, one)],
                    );
                    let walk =
                        Kind::Lambda(Some(Name::new("comprehension")), vec![list], walk).at(span);
                    typed::bind(go, true, walk, typed::apply(typed::local(go), [source]))
                }
            };
        }
        Ok(body)
    }

    pub(super) fn do_block(
        &mut self,
        statements: &[Statement],
        last: &ast::Expr,
        expected: &Type,
        span: Span,
    ) -> Result<Expr> {
        let (monad, result) = (self.fresh(), self.fresh());
        if statements.iter().any(|it| !matches!(it, Statement::Let(_))) {
            self.expect(expected, &monad.apply(&[result]), span)?;
        }
        let (steps, mut body) = self.steps(statements, Source::Action(&monad), last, expected)?;
        for step in steps.into_iter().rev() {
            let (operator, action, yields, next, next_type) = match step {
                Step::Let(locals) => {
                    body = locals.around(body);
                    continue;
                }
                Step::Expr(action, yields) => (">>", action, yields, body, expected.clone()),
                Step::Bind(pattern, yields, action) => {
                    let next_type = Type::function(yields.clone(), expected.clone());
                    (">>=", action, yields, self.continuation(pattern, body, expected)?, next_type)
                }
            };
            let span = if action.span() == Span::default() { span } else { action.span() };
            let ty =
                Type::curried([monad.apply(&[yields]), next_type].into_iter(), expected.clone());
            body = Kind::Apply(self.wired(operator, &ty, span)?, vec![action, next]).at(span);
        }
        Ok(body)
    }

    /// `\pattern -> body`, which calls `fail` if the pattern could and does not fit.
    fn continuation(&mut self, pattern: Pattern, body: Expr, ty: &Type) -> Result<Expr> {
        let (var, span) = (self.compiler.fresh_var(), pattern.span());
        let can_fail = self.is_refutable(&pattern);
        let mut body = typed::case(typed::local(var), [(pattern, body)]);
        if can_fail {
            let string = Type::list(Type::named(NAMES.char));
            let fail = self.wired("fail", &Type::function(string.clone(), ty.clone()), span)?;
            let text = "Pattern match failure in do expression".chars().map(u32::from).collect();
            let message = Kind::Literal(Literal::String(text), string).glue();
            body = Kind::Or(body, Kind::Apply(fail, vec![message]).at(span)).glue();
        }
        Ok(typed::lambda([var], body))
    }
}

/// A test at the place of its condition.
fn branch(condition: Expr, then: Expr, otherwise: Expr) -> Expr {
    let span = condition.span();
    Kind::If(condition, then, otherwise).at(span)
}

//! The semantics of the pattern language: call by value, left to right.
//!
//! Rules with more than a few locals are functions of their own and are never inlined: a concrete
//! run keeps a frame of `evaluate` for each level of the program's recursion.

use forkwise_core::{
    Derived, Effects, Env, Eval, Fallthrough, IntOp, Mark, Relation, Shape, Sort, Width,
};
use smallvec::SmallVec;

use crate::syntax::{Arm, CONS, Case, Expr, Kind, Lambda, Operator, Patterns};

type Scope<'p, E> = Env<<E as Effects<'p>>::Value>;

impl Patterns {
    pub(crate) fn evaluate<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        env: &Scope<'p, E>,
        expr: &'p Expr,
    ) -> Eval<'p, E> {
        let part = |fx: &mut E, part| self.evaluate(fx, env, part);
        fx.visit(expr, |fx, kind| match kind {
            Kind::Int(n) => fx.int(n),
            Kind::Variable(name) => fx.lookup(env, name),
            Kind::Definition(index) => self.definition(fx, *index),
            Kind::Construct(name, fields) => {
                self.with_all(fx, env, fields, |fx, fields| fx.construct(name, fields))
            }
            Kind::List(elements, rest) => self.with_all(fx, env, elements, |fx, elements| {
                let rest = part(fx, rest)?;
                let cons = |rest, first: &E::Value| fx.construct(*CONS, &[first.clone(), rest]);
                elements.iter().try_rfold(rest, cons)
            }),
            Kind::Lambda(Lambda { signature, params, body }) => {
                fx.closure(env, *signature, params, move |fx, env| self.evaluate(fx, env, body))
            }
            Kind::Call(function, args) => {
                let function = part(fx, function)?;
                self.with_all(fx, env, args, |fx, args| fx.call(&function, args))
            }
            Kind::Let(name, value, body) => {
                fx.mark(Mark::Binding(*name), value.span())?;
                let value = part(fx, value)?;
                self.evaluate(fx, &env.bind(name, value), body)
            }
            Kind::LetRec(group, body) => self.let_rec(fx, env, group, body),
            Kind::If(condition, then, otherwise) => {
                self.test(fx, env, condition, then, |fx| part(fx, otherwise))
            }
            Kind::Case(case) => self.case(fx, env, case),
            Kind::Binary(operator, a, b) => {
                let (a, b) = (part(fx, a)?, part(fx, b)?);
                match *operator {
                    Operator::Equal => fx.equal(&a, &b),
                    Operator::Compare(relation) => fx.compare(relation, &a, &b),
                    Operator::Arith(op) => fx.arith(op, Width::Unbounded, &a, &b),
                    Operator::Divide(op) => divide(fx, op, &a, &b),
                    Operator::Range(over) => self.globals.range(fx, over, &a, &b),
                }
            }
            Kind::Choose(left, right) => fx.choose(|fx| part(fx, left), |fx| part(fx, right)),
            Kind::Unknown => fx.unknown(Sort::Any),
            Kind::Throw(error) => part(fx, error).and_then(|error| fx.throw(&error)),
            Kind::Fail => fx.reject("reached `fail`"),
        })
    }

    /// Evaluates `exprs` left to right, and does `effect` on their values.
    #[inline(never)]
    fn with_all<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        env: &Scope<'p, E>,
        exprs: &'p [Expr],
        effect: impl FnOnce(&mut E, &[E::Value]) -> Eval<'p, E>,
    ) -> Eval<'p, E> {
        let mut values = SmallVec::<[_; 3]>::new();
        for expr in exprs {
            values.push(self.evaluate(fx, env, expr)?);
        }
        effect(fx, &values)
    }

    #[inline(never)]
    pub(crate) fn definition<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        index: usize,
    ) -> Eval<'p, E> {
        let Lambda { signature, params, body } = &self.definitions[index];
        fx.global(*signature, move |fx, args| {
            self.evaluate(fx, &Env::new().bind_all(params, args), body)
        })
    }

    #[inline(never)]
    fn let_rec<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        env: &Scope<'p, E>,
        group: &'p [Lambda],
        body: &'p Expr,
    ) -> Eval<'p, E> {
        let signatures = group.iter().map(|member| member.signature);
        let env = fx.let_rec(env, signatures, move |fx, env, index, args| {
            let Lambda { params, body, .. } = &group[index];
            self.evaluate(fx, &env.bind_all(params, args), body)
        })?;
        self.evaluate(fx, &env, body)
    }

    #[inline(never)]
    fn test<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        env: &Scope<'p, E>,
        condition: &'p Expr,
        then: &'p Expr,
        otherwise: impl Fn(&mut E) -> Eval<'p, E>,
    ) -> Eval<'p, E> {
        let truth = self.evaluate(fx, env, condition)?;
        fx.at(condition.span());
        fx.branch(&truth, |fx| self.evaluate(fx, env, then), otherwise)
    }

    #[inline(never)]
    fn case<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        env: &Scope<'p, E>,
        Case { subject, patterns, arms }: &'p Case,
    ) -> Eval<'p, E> {
        let subject = self.evaluate(fx, env, subject)?;
        let arm = |fx: &mut E, index, bound: &[E::Value], fallthrough: Fallthrough| {
            let env = env.bind_all(patterns.names(index), bound);
            match &arms[index] {
                Arm { guard: None, body } => self.evaluate(fx, &env, body),
                Arm { guard: Some(guard), body } => {
                    self.test(fx, &env, guard, body, |fx| fallthrough.next_arm(fx, &subject))
                }
            }
        };
        patterns.run(fx, &subject, arm, |fx, culprit| fx.stuck("no pattern fits", Some(culprit)))
    }
}

#[inline(never)]
fn divide<'p, E: Effects<'p>>(fx: &mut E, op: IntOp, a: &E::Value, b: &E::Value) -> Eval<'p, E> {
    let throw = |fx: &mut E| fx.construct("DivisionByZero", &[]).and_then(|error| fx.throw(&error));
    fx.switch(a, &[Shape::Int], |fx, arm, _| match arm {
        None => fx.stuck("expected an integer", Some(a)),
        Some(_) => {
            let zero = fx.int(0)?;
            let undefined = fx.compare(Relation::Eq, b, &zero)?;
            fx.branch(&undefined, throw, |fx| fx.arith(op, Width::Unbounded, a, b))
        }
    })
}

//! The semantics of both languages: call by value, left to right.

use forkwise_core::{
    Derived, Effects, Env, Eval, Exit, Mark, Name, Relation, Shape, Spanned, Width, recurse,
};

use crate::records::Layouts;
use crate::syntax::{Binding, Expr, Kind, Lambda, Operator, Pattern};

type Scope<'p, E> = Env<<E as Effects<'p>>::Value>;

/// The rules, for runs whose records have these layouts.
#[derive(Clone, Copy)]
pub(crate) struct Interpreter<'p>(pub(crate) &'p Layouts);

impl<'p> Interpreter<'p> {
    pub(crate) fn evaluate<E: Effects<'p>>(
        self,
        fx: &mut E,
        env: &Scope<'p, E>,
        expr: &'p Expr,
    ) -> Eval<'p, E> {
        fx.visit(expr, |fx, kind| match kind {
            Kind::Int(n) => fx.int(n),
            Kind::Boolean(truth) => fx.boolean(*truth),
            Kind::Input => fx.input(Width::Unbounded),
            Kind::Variable(name) => fx.lookup(env, name),
            Kind::Undefined(_, message) => fx.unsupported(message),
            Kind::Function(lambda) => self.closure(fx, env, lambda),
            Kind::Call(function, args) => {
                let function = self.evaluate(fx, env, function)?;
                let args = fx.each(args, |fx, arg| self.evaluate(fx, env, arg))?;
                fx.call(&function, &args)
            }
            Kind::Let(bindings, result) => {
                let env = self.bind_all(fx, env, bindings)?;
                self.evaluate(fx, &env, result)
            }
            Kind::If(condition, then, otherwise) => {
                let truth = self.evaluate(fx, env, condition)?;
                fx.at(condition.span());
                let then = |fx: &mut E| self.evaluate(fx, env, then);
                fx.branch(&truth, then, |fx| self.evaluate(fx, env, otherwise))
            }
            Kind::Binary(operator, a, b) => {
                let a = self.evaluate(fx, env, a)?;
                let b = self.evaluate(fx, env, b)?;
                operate(fx, *operator, &a, &b)
            }
            Kind::Not(operand) => self.evaluate(fx, env, operand).and_then(|it| fx.not(&it)),
            Kind::Record(layout, fields) => self.record(fx, env, *layout, fields),
            Kind::Project(record, label) => {
                let record = self.evaluate(fx, env, record)?;
                self.field(fx, &record, *label, |fx, field| match field {
                    Some(field) => Ok(field.clone()),
                    None => fx.stuck(&format!("expected a record with `{label}`"), Some(&record)),
                })
            }
            Kind::Test(subject, pattern) => {
                let subject = self.evaluate(fx, env, subject)?;
                self.fits(fx, &subject, pattern)
            }
            Kind::Misleading(expr, warning) => {
                fx.caveat(warning)?;
                self.evaluate(fx, env, expr)
            }
        })
    }

    /// `env`, extended by each of `bindings` in turn.
    #[inline(never)]
    pub(crate) fn bind_all<E: Effects<'p>>(
        self,
        fx: &mut E,
        env: &Scope<'p, E>,
        bindings: impl IntoIterator<Item = &'p Spanned<Binding>>,
    ) -> Result<Scope<'p, E>, Exit> {
        bindings.into_iter().try_fold(env.clone(), |env, binding| {
            fx.at(binding.span());
            fx.mark(Mark::Expression, binding.span())?;
            match &**binding {
                Binding::Value(name, value) => {
                    fx.mark(Mark::Binding(**name), name.span())?;
                    Ok(env.bind(**name, self.evaluate(fx, &env, value)?))
                }
                Binding::Function(lambda) => {
                    Ok(env.bind(lambda.signature.name, self.closure(fx, &env, lambda)?))
                }
                Binding::Recursive(group) => {
                    let signatures = group.iter().map(|member| member.signature);
                    fx.let_rec(&env, signatures, move |fx, env, index, args| {
                        let Lambda { params, body, .. } = &group[index];
                        self.evaluate(fx, &env.bind_all(params, args), body)
                    })
                }
            }
        })
    }

    fn closure<E: Effects<'p>>(
        self,
        fx: &mut E,
        env: &Scope<'p, E>,
        Lambda { signature, params, body }: &'p Lambda,
    ) -> Eval<'p, E> {
        fx.closure(env, *signature, params, move |fx, env| self.evaluate(fx, env, body))
    }

    #[inline(never)]
    fn record<E: Effects<'p>>(
        self,
        fx: &mut E,
        env: &Scope<'p, E>,
        layout: Name,
        fields: &'p [(usize, Expr)],
    ) -> Eval<'p, E> {
        let written = fx.each(fields, |fx, (_, field)| self.evaluate(fx, env, field))?;
        let mut placed = written.clone();
        for ((position, _), value) in fields.iter().zip(written) {
            placed[*position] = value;
        }
        fx.construct(layout, &placed)
    }

    /// Gives `then` the field `label` of `value`, if that is a record that has one.
    fn field<E: Effects<'p>>(
        self,
        fx: &mut E,
        value: &E::Value,
        label: Name,
        then: impl Fn(&mut E, Option<&E::Value>) -> Eval<'p, E>,
    ) -> Eval<'p, E> {
        let (shapes, positions) = self.0.having(label);
        fx.switch(value, shapes, |fx, arm, fields| then(fx, arm.map(|arm| &fields[positions[arm]])))
    }

    /// Whether `value` fits `pattern`.
    fn fits<E: Effects<'p>>(self, fx: &mut E, value: &E::Value, pattern: &Pattern) -> Eval<'p, E> {
        let is = |fx: &mut E, shapes: &[Shape]| {
            fx.switch(value, shapes, |fx, arm, _| fx.boolean(arm.is_some()))
        };
        match pattern {
            Pattern::Any => fx.boolean(true),
            Pattern::Int => is(fx, &[Shape::Int]),
            Pattern::Function => is(fx, &[Shape::Function]),
            Pattern::Boolean(truth) => is(fx, &[Shape::boolean(*truth)]),
            Pattern::Record(fields) => {
                let is_record = is(fx, self.0.shapes())?;
                fields.iter().try_fold(is_record, |so_far, (label, pattern)| {
                    let fits = self.field(fx, value, *label, |fx, field| match field {
                        Some(field) => recurse(|| self.fits(fx, field, pattern)),
                        None => fx.boolean(false),
                    })?;
                    operate(fx, Operator::And, &so_far, &fits)
                })
            }
        }
    }
}

#[inline(never)]
fn operate<'p, E: Effects<'p>>(
    fx: &mut E,
    operator: Operator,
    a: &E::Value,
    b: &E::Value,
) -> Eval<'p, E> {
    match operator {
        Operator::Arith(op) => fx.arith(op, Width::Unbounded, a, b),
        Operator::Compare(relation) => fx.compare(relation, a, b),
        Operator::And | Operator::Or | Operator::Xor => {
            // This is stuck unless `b` is a Boolean, which it must be whatever `a` is.
            let not_b = fx.not(b)?;
            let [if_true, if_false] = match operator {
                Operator::And => [b.clone(), fx.boolean(false)?],
                Operator::Or => [fx.boolean(true)?, b.clone()],
                _ => [not_b, b.clone()],
            };
            fx.branch(a, |_| Ok(if_true.clone()), |_| Ok(if_false.clone()))
        }
        Operator::Equal => {
            let shapes = [Shape::Int, Shape::boolean(true), Shape::boolean(false)];
            fx.switch(a, &shapes, |fx, arm, _| match arm {
                Some(0) => fx.compare(Relation::Eq, a, b),
                Some(1) => fx.branch(b, |fx| fx.boolean(true), |fx| fx.boolean(false)),
                Some(_) => fx.not(b),
                None => fx.stuck("expected an integer or a Boolean", Some(a)),
            })
        }
    }
}

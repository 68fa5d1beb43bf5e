//! The semantics of Haskell, over the [core tree](crate::ir): call by need.
//!
//! [`eval`](Context::eval) gives the weak head normal form of an expression, and
//! [`suspend`](Context::suspend) a thunk for it. Sharing, cycles and `<<loop>>` are the framework's.

use std::slice;
use std::sync::LazyLock;

use forkwise_core::{
    Derived, Effects, Env, Eval, Exit, Label, Mark, Signature, Sort, Span, Width, recurse,
};
use smallvec::SmallVec;

use crate::code::Code;
use crate::ir::{Arm, Expr, Function, Global, Kind, Op, TAGS, Var};

/// What an expression is evaluated in.
#[derive(Clone)]
pub(crate) struct Context<'p, V> {
    code: &'p Code,
    env: Env<V>,
    /// The join points that enclose it.
    points: Env<Label>,
}

static COMPARISON: LazyLock<Signature> = LazyLock::new(|| Signature::new("comparison", 0));

type Values<V> = SmallVec<[V; 4]>;

impl<'p, V: Clone + 'p> Context<'p, V> {
    pub(crate) fn new(code: &'p Code) -> Self {
        Context { code, env: Env::new(), points: Env::new() }
    }

    fn eval<E: Effects<'p, Value = V>>(&self, fx: &mut E, expr: &'p Expr) -> Eval<'p, E> {
        let here = arrive(fx, expr)?;
        recurse(|| match &expr.kind {
            Kind::Int(n) => fx.int(n),
            Kind::Text(text) => string(fx, text),
            Kind::Held(var) => Ok(self.bound(*var).clone()),
            Kind::Var(var) if expr.written => {
                fx.variable(self.bound(*var)).and_then(|thunk| fx.force(&thunk))
            }
            Kind::Var(var) => fx.force(self.bound(*var)),
            Kind::Global(global) => self.global(fx, *global),
            Kind::Delay(body) => self.suspend(fx, body),
            Kind::Construct(tag, fields) => {
                let fields = self.eval_all(fx, fields, here)?;
                fx.construct(tag, &fields)
            }
            Kind::Lambda(lambda) => {
                let scope = self.clone();
                fx.function(lambda.signature(), move |fx, args| scope.enter(fx, lambda, args))
            }
            Kind::Apply(function, args) => {
                let function = self.eval(fx, function)?;
                let args = self.eval_all(fx, args, here)?;
                fx.call(&function, &args)
            }
            Kind::Let(var, parts) => {
                let [value, body] = &**parts;
                let value = self.eval(fx, value)?;
                fx.at(here);
                self.bind([var], &[value]).eval(fx, body)
            }
            Kind::LetRec(bindings, body) => self.tie(fx, bindings)?.eval(fx, body),
            Kind::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let condition = self.eval(fx, condition)?;
                fx.at(here);
                fx.branch(&condition, |fx| self.eval(fx, then), |fx| self.eval(fx, otherwise))
            }
            Kind::Case(subject, shapes, arms) => {
                let subject = self.eval(fx, subject)?;
                fx.at(here);
                fx.switch(&subject, shapes, |fx, taken, fields| {
                    self.arm(fx, &arms[taken.unwrap_or(shapes.len())], fields)
                })
            }
            Kind::Join(name, body, point) => fx.join(
                &[point.params.len()],
                |fx, label| {
                    Context { points: self.points.bind(name, label), ..self.clone() }.eval(fx, body)
                },
                |fx, _, args| self.arm(fx, point, args),
            ),
            Kind::Jump(name, args) => {
                let args = self.eval_all(fx, args, here)?;
                fx.jump(*self.points.get(name).expect("a jump is within its join"), 0, &args)
            }
            Kind::Operate(Op::Coerce, operands) => self.eval(fx, &operands[0]),
            Kind::Operate(op, operands) => {
                let operands = self.eval_all(fx, operands, here)?;
                operate(fx, *op, &operands)
            }
            Kind::Binding(name, body) => {
                fx.mark(Mark::Binding(*name), expr.span)?;
                self.eval(fx, body)
            }
            // A mutant may drop an arm of a case that was complete.
            Kind::Unsupported(_) if fx.is_marking() && expr.is_unreachable() => {
                let message = string(fx, &[])?;
                fx.construct("PatternMatchFail", &[message]).and_then(|error| fx.throw(&error))
            }
            Kind::Unsupported(what) => fx.unsupported(what),
        })
    }

    /// A thunk for `expr`. A name stands for itself, and what is a value already needs none.
    fn suspend<E: Effects<'p, Value = V>>(&self, fx: &mut E, expr: &'p Expr) -> Eval<'p, E> {
        match &expr.kind {
            Kind::Var(var) | Kind::Held(var) if !expr.written => Ok(self.bound(*var).clone()),
            Kind::Global(global) if !expr.written => self.suspended_global(fx, *global),
            _ if expr.is_value() => self.eval(fx, expr),
            _ => {
                let scope = self.clone();
                fx.delay(move |fx| scope.eval(fx, expr))
            }
        }
    }

    /// Binds names that see one another: the lambdas to functions, and the rest to thunks.
    fn tie<E: Effects<'p, Value = V>>(
        &self,
        fx: &mut E,
        bindings: &'p [(Var, Expr)],
    ) -> Result<Self, Exit> {
        let lambdas = || bindings.iter().filter_map(|(var, it)| Some((var, it.as_lambda()?)));
        let others = || bindings.iter().filter(|(_, it)| it.as_lambda().is_none());
        let mut scope = self.clone();
        fx.delay_rec(others().count(), |fx, thunks| {
            scope = scope.bind(others().map(|(var, _)| var), thunks);
            let (outer, group) = (scope.clone(), lambdas().collect::<Vec<_>>());
            let signatures: Vec<_> = group.iter().map(|(_, it)| it.signature()).collect();
            if !group.is_empty() {
                let functions = fx.functions(&signatures, move |fx, index, all, args| {
                    outer.bind(group.iter().map(|it| it.0), all).enter(fx, group[index].1, args)
                })?;
                scope = scope.bind(lambdas().map(|(var, _)| var), &functions);
            }
            fx.each(others(), |fx, (_, value)| scope.suspend(fx, value))
        })?;
        Ok(scope)
    }

    /// The value of a top-level name.
    pub(crate) fn global<E>(&self, fx: &mut E, global: Global) -> Eval<'p, E>
    where
        E: Effects<'p, Value = V>,
    {
        let value = self.suspended_global(fx, global)?;
        if self.code[global].function.params.is_empty() { fx.force(&value) } else { Ok(value) }
    }

    /// A top-level function, or the one thunk of a constant.
    fn suspended_global<E>(&self, fx: &mut E, global: Global) -> Eval<'p, E>
    where
        E: Effects<'p, Value = V>,
    {
        let (code, definition) = (self.code, &self.code[global]);
        let (signature, function) = (definition.signature, &definition.function);
        let body = move |fx: &mut E, args: &[V]| Context::new(code).enter(fx, function, args);
        match signature.arity {
            0 => fx.constant(signature.name, signature.span, move |fx| body(fx, &[])),
            _ => fx.global(signature, body),
        }
    }

    /// Evaluates operands from left to right, and comes back to `here`.
    fn eval_all<E>(&self, fx: &mut E, exprs: &'p [Expr], here: Span) -> Result<Values<V>, Exit>
    where
        E: Effects<'p, Value = V>,
    {
        fx.at(here);
        exprs.iter().map(|expr| self.eval(fx, expr).inspect(|_| fx.at(here))).collect()
    }

    pub(crate) fn enter<E>(&self, fx: &mut E, function: &'p Function, args: &[V]) -> Eval<'p, E>
    where
        E: Effects<'p, Value = V>,
    {
        self.bind(&function.params, args).eval(fx, &function.body)
    }

    fn arm<E: Effects<'p, Value = V>>(&self, fx: &mut E, arm: &'p Arm, args: &[V]) -> Eval<'p, E> {
        self.bind(&arm.params, args).eval(fx, &arm.body)
    }

    fn bind<'v>(&self, vars: impl IntoIterator<Item = &'v Var>, values: &[V]) -> Self {
        Context { env: self.env.bind_all(vars, values), points: self.points.clone(), ..*self }
    }

    fn bound(&self, var: Var) -> &V {
        self.env.get(var).expect("the compiler has resolved every variable")
    }
}

/// Starts on `expr`, and gives the place of its effects.
fn arrive<'p>(fx: &mut impl Effects<'p>, expr: &Expr) -> Result<Span, Exit> {
    if expr.span != Span::default() {
        fx.at(expr.span);
    }
    if expr.written {
        fx.mark(Mark::Expression, expr.span)?;
    }
    Ok(fx.place())
}

fn string<'p, E: Effects<'p>>(fx: &mut E, text: &[u32]) -> Eval<'p, E> {
    text.iter().try_rfold(fx.construct(TAGS.nil, &[])?, |rest, code| {
        let first = fx.int(*code)?;
        fx.construct(TAGS.cons, &[first, rest])
    })
}

fn operate<'p, E: Effects<'p>>(fx: &mut E, op: Op, operands: &[E::Value]) -> Eval<'p, E> {
    let unit = |fx: &mut E| fx.construct(TAGS.unit, &[]);
    match op {
        Op::Compare(relation) => {
            // The library's method has been inlined, but what may fork must count against a budget.
            fx.call_global(*COMPARISON, &[], |fx, _| fx.boolean(true))?;
            fx.compare(relation, &operands[0], &operands[1])
        }
        Op::Arith(op, width) => fx.arith(op, width, &operands[0], &operands[1]),
        Op::Wrap(width) => fx.convert(width, &operands[0]),
        Op::Coerce => Ok(operands[0].clone()),
        Op::Primitive(primitive) => fx.primitive(primitive, operands),
        Op::Sample(samples) => fx.sample(&operands[0], samples),
        Op::Throw => fx.throw(&operands[0]),
        Op::Catch => fx.catch(
            |fx| unit(fx).and_then(|world| fx.call(&operands[0], &[world])),
            |fx, error| fx.call(&operands[1], slice::from_ref(error)),
        ),
        Op::Reject => fx.reject("a precondition does not hold"),
        Op::Unknown => fx.unknown(Sort::Int(Width::Unbounded)),
        Op::Output => fx.output(&operands[0]).and_then(|()| unit(fx)),
        Op::Cell => fx.cell(&operands[0]),
        Op::Read => fx.read(&operands[0]).and_then(|content| fx.force(&content)),
        Op::Write => fx.write(&operands[0], &operands[1]).and_then(|_| unit(fx)),
    }
}

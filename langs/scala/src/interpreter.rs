//! The semantics of Scala, over the [core tree](crate::ir).

use std::slice;

use forkwise_core::{Derived, Effects, Env, Eval, Exit, Fallthrough, Label, Mark, Span, recurse};
use smallvec::SmallVec;

use crate::ir::{Arm, Expr, Function, Global, Image, Kind, Op, Statement, Step, Var};
use crate::tags::TAGS;

/// What an expression is evaluated in.
#[derive(Clone)]
pub(crate) struct Context<'p, V> {
    image: &'p Image,
    env: Env<V>,
    /// Where `return` leads, unless a function or a `finally` lies between.
    returns: Option<Label>,
    /// Whether this is the entry call's own activation, where `require` states a precondition.
    entry: bool,
    /// The place that glue borrows for its errors, where the source has no such expression.
    glue: Span,
}

type Values<V> = SmallVec<[V; 4]>;

impl<'p, V: Clone + 'p> Context<'p, V> {
    pub(crate) fn new(image: &'p Image) -> Self {
        Context { image, env: Env::new(), returns: None, entry: false, glue: Span::default() }
    }

    fn eval<E>(&self, fx: &mut E, expr: &'p Expr) -> Eval<'p, E>
    where
        E: Effects<'p, Value = V>,
    {
        let (outer, here) = (fx.place(), |fx: &mut E| place(fx, expr.span));
        here(fx);
        if expr.span != self.glue {
            fx.mark(Mark::Expression, expr.span)?;
        }
        let value = recurse(|| match &expr.kind {
            Kind::Int(n) => fx.int(n),
            Kind::Text(text) => {
                let chars = fx.each(text.iter(), |fx, code| {
                    let code = fx.int(*code)?;
                    fx.construct(TAGS.char, &[code])
                })?;
                list(fx, &chars)
            }
            Kind::Var(var) => match self.env.get(var) {
                Some(value) if expr.span == Span::default() => Ok(value.clone()),
                Some(value) => fx.variable(value),
                None => fx.unsupported("a use of a variable that its class does not capture"),
            },
            Kind::Construct(tag, fields) => {
                let fields = self.eval_all(fx, fields, expr.span)?;
                fx.construct(tag, &fields)
            }
            Kind::List(elements) => {
                let elements = self.eval_all(fx, elements, expr.span)?;
                list(fx, &elements)
            }
            Kind::Field(object, shape, index) => {
                let object = self.eval(fx, object)?;
                here(fx);
                fx.switch(&object, slice::from_ref(shape), |fx, arm, fields| match arm {
                    Some(_) => Ok(fields[*index].clone()),
                    None => self.call(fx, self.image.misfit, slice::from_ref(&object)),
                })
            }
            Kind::Operate(Op::Output, _) if !self.image.prints => {
                // The text is not worked out, but an analysis must see that there would be one.
                let unit = fx.construct(TAGS.unit, &[])?;
                if fx.is_marking() { fx.output(&unit).map(|()| unit) } else { Ok(unit) }
            }
            Kind::Operate(op, operands) => {
                let operands = self.eval_all(fx, operands, expr.span)?;
                operate(fx, *op, &operands)
            }
            Kind::Block(statements, result) => {
                let run = |inner: Self, statement| inner.execute(fx, statement);
                statements.iter().try_fold(self.clone(), run)?.eval(fx, result)
            }
            Kind::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let condition = self.eval(fx, condition)?;
                here(fx);
                fx.branch(&condition, |fx| self.eval(fx, then), |fx| self.eval(fx, otherwise))
            }
            Kind::Match(subject, cases) => {
                let subject = self.eval(fx, subject)?;
                here(fx);
                let arm = |fx: &mut E, arm: usize, bound: &[V], next| {
                    let Arm { steps, body } = &cases.arms[arm];
                    self.bind(cases.patterns.names(arm), bound).arm(fx, steps, body, next)
                };
                cases.patterns.run(fx, &subject, arm, |fx, _| self.eval(fx, &cases.otherwise))
            }
            Kind::While(parts) => {
                let [condition, body] = &**parts;
                fx.repeat_while(|fx| self.eval(fx, condition), |fx| self.eval(fx, body))?;
                fx.construct(TAGS.unit, &[])
            }
            Kind::Lambda(function) => {
                let closed = self.closed();
                fx.function(function.signature, move |fx, args| closed.enter(fx, function, args))
            }
            Kind::Call(global, args) => {
                let args = self.eval_all(fx, args, expr.span)?;
                self.call(fx, *global, &args)
            }
            Kind::Apply(function, args) => {
                let function = self.eval(fx, function)?;
                let args = self.eval_all(fx, args, expr.span)?;
                fx.call(&function, &args)
            }
            Kind::Throw(error) => {
                let error = self.eval(fx, error)?;
                here(fx);
                fx.throw(&error)
            }
            Kind::Catch(parts, caught) => {
                let [body, handler] = &**parts;
                fx.catch(
                    |fx| self.eval(fx, body),
                    |fx, error| self.bind(&[*caught], slice::from_ref(error)).eval(fx, handler),
                )
            }
            Kind::Finally(parts) => {
                let [body, finalizer] = &**parts;
                let finalizer = self.eval(fx, finalizer)?;
                let finish = |fx: &mut E, result| fx.call(&finalizer, &[]).map(|_| result);
                let attempt = |fx: &mut E, returns| {
                    let result = fx.catch(
                        |fx| Context { returns, ..self.clone() }.eval(fx, body),
                        |fx, error| fx.call(&finalizer, &[]).and_then(|_| fx.throw(error)),
                    )?;
                    finish(fx, result)
                };
                let Some(out) = self.returns else { return attempt(fx, None) };
                // A `return` stops here first, and goes on once the finalizer has run.
                fx.escape(|fx, done| {
                    let returned = fx.escape(|fx, stop| {
                        attempt(fx, Some(stop)).and_then(|result| fx.leave(done, &result))
                    })?;
                    finish(fx, returned).and_then(|returned| fx.leave(out, &returned))
                })
            }
            Kind::Returning(body) => {
                fx.escape(|fx, out| Context { returns: Some(out), ..self.clone() }.eval(fx, body))
            }
            Kind::Return(parts, var) => {
                let [result, throw] = &**parts;
                let result = self.eval(fx, result)?;
                match self.returns {
                    Some(out) => fx.leave(out, &result),
                    None => self.bind(&[*var], &[result]).eval(fx, throw),
                }
            }
            Kind::Violated(_) if self.entry => fx.reject("requirement failed"),
            Kind::Violated(throw) => self.eval(fx, throw),
            Kind::Unsupported(what) => fx.unsupported(what),
        })?;
        // What the compiler put around it belongs to the enclosing expression.
        place(fx, outer);
        Ok(value)
    }

    /// Evaluates operands from left to right, and comes back to `span`.
    fn eval_all<E>(&self, fx: &mut E, exprs: &'p [Expr], span: Span) -> Result<Values<V>, Exit>
    where
        E: Effects<'p, Value = V>,
    {
        let values = exprs.iter().map(|expr| self.eval(fx, expr)).collect();
        place(fx, span);
        values
    }

    fn execute<E>(self, fx: &mut E, statement: &'p Statement) -> Result<Self, Exit>
    where
        E: Effects<'p, Value = V>,
    {
        match statement {
            Statement::Naming(name, span) => fx.mark(Mark::Binding(*name), *span).map(|()| self),
            Statement::Do(expr) => self.eval(fx, expr).map(|_| self),
            Statement::Let(var, expr) => Ok(self.bind(&[*var], &[self.eval(fx, expr)?])),
            Statement::Functions(group) => {
                let vars = || group.iter().map(|(var, _)| var);
                let signatures: Vec<_> = group.iter().map(|(_, it)| it.signature).collect();
                let closed = self.closed();
                let functions = fx.functions(&signatures, move |fx, index, all, args| {
                    closed.bind(vars(), all).enter(fx, &group[index].1, args)
                })?;
                Ok(self.bind(vars(), &functions))
            }
        }
    }

    fn arm<E>(
        &self,
        fx: &mut E,
        steps: &'p [Step],
        body: &'p Expr,
        next: Fallthrough,
    ) -> Eval<'p, E>
    where
        E: Effects<'p, Value = V>,
    {
        match steps {
            [] => self.eval(fx, body),
            [Step::Test(test), steps @ ..] => {
                let passes = self.eval(fx, test)?;
                let fail = |fx: &mut E| next.next_arm(fx, &passes);
                fx.branch(&passes, |fx| self.arm(fx, steps, body, next), fail)
            }
            [Step::Fit(value, pattern), steps @ ..] => {
                let value = self.eval(fx, value)?;
                let go_on = |fx: &mut E, _, bound: &[V], _| {
                    self.bind(pattern.names(0), bound).arm(fx, steps, body, next)
                };
                pattern.run(fx, &value, go_on, |fx, culprit| next.next_arm(fx, culprit))
            }
        }
    }

    fn call<E>(&self, fx: &mut E, global: Global, args: &[V]) -> Eval<'p, E>
    where
        E: Effects<'p, Value = V>,
    {
        let image = self.image;
        let (signature, function) = image.globals.get(&global).expect("linking reaches every call");
        fx.call_global(*signature, args, move |fx, args| {
            let entry = image.entry == Some(global);
            Context { entry, ..Context::new(image) }.enter(fx, function, args)
        })
    }

    pub(crate) fn enter<E>(&self, fx: &mut E, function: &'p Function, args: &[V]) -> Eval<'p, E>
    where
        E: Effects<'p, Value = V>,
    {
        let Function { signature, params, body } = function;
        let glue = if signature.free { signature.span } else { Span::default() };
        Context { glue, ..self.bind(params, args) }.eval(fx, body)
    }

    fn bind<'v>(&self, vars: impl IntoIterator<Item = &'v Var>, values: &[V]) -> Self {
        Context { env: self.env.bind_all(vars, values), ..*self }
    }

    /// What a function that is made here starts from.
    fn closed(&self) -> Self {
        Context { env: self.env.clone(), ..Context::new(self.image) }
    }
}

fn place<'p>(fx: &mut impl Effects<'p>, span: Span) {
    if span != Span::default() {
        fx.at(span);
    }
}

fn list<'p, E: Effects<'p>>(fx: &mut E, elements: &[E::Value]) -> Eval<'p, E> {
    let nil = fx.construct(TAGS.nil, &[])?;
    elements.iter().try_rfold(nil, |rest, first| fx.construct(TAGS.cons, &[first.clone(), rest]))
}

fn operate<'p, E: Effects<'p>>(fx: &mut E, op: Op, operands: &[E::Value]) -> Eval<'p, E> {
    match op {
        Op::Equal => fx.equal(&operands[0], &operands[1]),
        Op::Compare(relation) => fx.compare(relation, &operands[0], &operands[1]),
        Op::Arith(op, width) => fx.arith(op, width, &operands[0], &operands[1]),
        Op::Primitive(primitive) => fx.primitive(primitive, operands),
        Op::Sample(samples) => fx.sample(&operands[0], samples),
        Op::Caveat(warning) => fx.caveat(warning).and_then(|()| fx.construct(TAGS.unit, &[])),
        Op::Output => fx.output(&operands[0]).and_then(|()| fx.construct(TAGS.unit, &[])),
        Op::Cell => fx.cell(&operands[0]),
        Op::GlobalCell(name) => fx.global_cell(name),
        Op::Read => fx.read(&operands[0]),
        Op::Write => fx.write(&operands[0], &operands[1]),
    }
}

//! Conveniences, written over the effects as any outsider could write them.

use std::rc::Rc;
use std::slice;

use super::{Effects, Env, Eval, Exit, Label, Mark, Operator, Shape, Signature};
use crate::int::{Int, IntOp, Width};
use crate::name::Name;
use crate::spanned::Spanned;
use crate::stack::recurse;

/// Effects that follow from those of [`Effects`]. Every meaning has them.
pub trait Derived<'p>: Effects<'p> {
    /// Runs `rule` on a node of the syntax tree, after a [`mark`](Effects::mark) for it. Its effects
    /// have the node's place, even those that follow a `visit` of a part of it, and no depth of
    /// nodes overflows the stack.
    #[inline]
    fn visit<'n, T>(
        &mut self,
        node: &'n Spanned<T>,
        rule: impl FnOnce(&mut Self, &'n T) -> Eval<'p, Self>,
    ) -> Eval<'p, Self> {
        let outer = self.place();
        self.at(node.span());
        self.mark(Mark::Expression, node.span())?;
        let value = recurse(|| rule(self, node))?;
        self.at(outer);
        Ok(value)
    }

    /// The [`variable`](Effects::variable) `name` of `env`, or else it is [`undefined`](Effects::undefined).
    fn lookup(&mut self, env: &Env<Self::Value>, name: impl Into<Name>) -> Eval<'p, Self> {
        let name = name.into();
        match env.get(name) {
            Some(value) => self.variable(value),
            None => self.undefined(name, env.names()),
        }
    }

    /// `true` or `false`.
    fn boolean(&mut self, truth: bool) -> Eval<'p, Self> {
        self.construct(Name::boolean(truth), &[])
    }

    /// Runs `then` or `otherwise`. Stuck if `condition` is not a Boolean.
    fn branch(
        &mut self,
        condition: &Self::Value,
        then: impl Fn(&mut Self) -> Eval<'p, Self>,
        otherwise: impl Fn(&mut Self) -> Eval<'p, Self>,
    ) -> Eval<'p, Self> {
        let shapes = [Shape::boolean(true), Shape::boolean(false)];
        self.switch(condition, &shapes, |fx, arm, _| match arm {
            Some(0) => then(fx),
            Some(_) => otherwise(fx),
            None => fx.stuck("expected a Boolean", Some(condition)),
        })
    }

    /// The other Boolean.
    fn not(&mut self, condition: &Self::Value) -> Eval<'p, Self> {
        self.branch(condition, |fx| fx.boolean(false), |fx| fx.boolean(true))
    }

    /// Applies `operator`.
    fn binary(&mut self, operator: Operator, a: &Self::Value, b: &Self::Value) -> Eval<'p, Self> {
        match operator {
            Operator::Arith(op, width) => self.arith(op, width, a, b),
            Operator::Compare(relation) => self.compare(relation, a, b),
            Operator::Equal => self.equal(a, b),
            Operator::NotEqual => self.equal(a, b).and_then(|equal| self.not(&equal)),
        }
    }

    /// Wraps an integer into `width`.
    fn convert(&mut self, width: Width, n: &Self::Value) -> Eval<'p, Self> {
        let zero = self.int(0)?;
        self.arith(IntOp::Add, width, n, &zero)
    }

    /// The integer `n`. If it is unknown, it is tried at each of `samples`, and once more as none of
    /// them. Use it on the operands of a [`primitive`](Effects::primitive), such as the bits of a
    /// floating-point number: that last path is then unsupported, so the search is no proof.
    fn sample(&mut self, n: &Self::Value, samples: &[Int]) -> Eval<'p, Self> {
        let shapes: Vec<_> = samples.iter().cloned().map(Shape::Literal).collect();
        self.switch(n, &shapes, |fx, arm, _| match arm {
            Some(index) => fx.int(&samples[index]),
            None => Ok(n.clone()),
        })
    }

    /// Evaluates each of `items`, left to right.
    fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut eval: impl FnMut(&mut Self, T) -> Eval<'p, Self>,
    ) -> Result<Vec<Self::Value>, Exit> {
        items.into_iter().map(|item| eval(self, item)).collect()
    }

    /// One function that does not call itself. `body` may capture values.
    fn function(
        &mut self,
        signature: Signature,
        body: impl Fn(&mut Self, &[Self::Value]) -> Eval<'p, Self> + 'p,
    ) -> Eval<'p, Self> {
        Ok(self.functions(&[signature], move |fx, _, _, args| body(fx, args))?.remove(0))
    }

    /// A function that keeps `env`. `body` gets that environment, with `params` bound to the arguments.
    fn closure(
        &mut self,
        env: &Env<Self::Value>,
        signature: Signature,
        params: &'p [Name],
        body: impl Fn(&mut Self, &Env<Self::Value>) -> Eval<'p, Self> + 'p,
    ) -> Eval<'p, Self> {
        let env = env.clone();
        self.function(signature, move |fx, args| body(fx, &env.bind_all(params, args)))
    }

    /// `env`, with the name of each signature bound to a function. `body` gets that environment, so
    /// the functions may call one another, then the index of the one called and its arguments.
    fn let_rec(
        &mut self,
        env: &Env<Self::Value>,
        signatures: impl IntoIterator<Item = Signature>,
        body: impl Fn(&mut Self, &Env<Self::Value>, usize, &[Self::Value]) -> Eval<'p, Self> + 'p,
    ) -> Result<Env<Self::Value>, Exit> {
        let signatures: Vec<_> = signatures.into_iter().collect();
        let names: Rc<[Name]> = signatures.iter().map(|signature| signature.name).collect();
        let (outer, inner_names) = (env.clone(), names.clone());
        let functions = self.functions(&signatures, move |fx, index, functions, args| {
            body(fx, &outer.bind_all(&*inner_names, functions), index, args)
        })?;
        Ok(env.bind_all(&*names, &functions))
    }

    /// Calls the [`global`](Effects::global) with this signature and body.
    fn call_global(
        &mut self,
        signature: Signature,
        args: &[Self::Value],
        body: impl Fn(&mut Self, &[Self::Value]) -> Eval<'p, Self> + 'p,
    ) -> Eval<'p, Self> {
        let function = self.global(signature, body)?;
        self.call(&function, args)
    }

    /// Runs `body`, which may [`leave`](Self::leave) early with a result: `return` and `break`.
    fn escape(&mut self, body: impl Fn(&mut Self, Label) -> Eval<'p, Self>) -> Eval<'p, Self> {
        self.join(&[1], body, |_, _, result| Ok(result[0].clone()))
    }

    /// Makes `result` the result of the enclosing [`escape`](Self::escape) named `label`.
    fn leave(&mut self, label: Label, result: &Self::Value) -> Eval<'p, Self> {
        self.jump(label, 0, slice::from_ref(result))
    }

    /// Runs `body` as long as `condition` is true. The result is `false`.
    fn repeat_while(
        &mut self,
        condition: impl Fn(&mut Self) -> Eval<'p, Self>,
        body: impl Fn(&mut Self) -> Eval<'p, Self>,
    ) -> Eval<'p, Self> {
        self.escape(|fx, done| {
            fx.repeat(|fx| {
                let more = condition(fx)?;
                fx.branch(&more, &body, |fx| fx.leave(done, &more))
            })
        })
    }

    /// Thunks that may use one another. `bodies` gets them, and gives for each what it stands for:
    /// a value, or a thunk to force.
    fn delay_rec(
        &mut self,
        count: usize,
        bodies: impl FnOnce(&mut Self, &[Self::Value]) -> Result<Vec<Self::Value>, Exit>,
    ) -> Result<Vec<Self::Value>, Exit> {
        let nothing = self.boolean(false)?;
        let cells = self.each(0..count, |fx, _| fx.cell(&nothing))?;
        let thunks = self.each(cells.clone(), |fx, cell| {
            fx.delay(move |fx| fx.read(&cell).and_then(|it| fx.force(&it)))
        })?;
        let bodies = bodies(self, &thunks)?;
        self.each(cells.iter().zip(&bodies), |fx, (cell, body)| fx.write(cell, body))
    }
}

impl<'p, E: Effects<'p>> Derived<'p> for E {}

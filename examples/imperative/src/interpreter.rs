//! The semantics of Imp. A variable is a cell, and `return` leaves an escape around the body.

use forkwise::Label;
use forkwise::prelude::*;

use crate::syntax::{Block, Definition, Expr, Node, Statement, Type};
use crate::{Imp, arrays};

impl Imp {
    pub(crate) fn apply<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        name: Name,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        let Some(Definition { signature, params, result, body }) = self.definition(name) else {
            return fx.undefined(name, []);
        };
        fx.call_global(*signature, args, move |fx, args| {
            let env = variables(fx, params.iter().map(|(name, _)| **name), args)?;
            fx.escape(|fx, exit| {
                self.block(fx, &env, exit, body)?;
                match result {
                    Type::Unit => unit(fx),
                    _ => fx.stuck("the function ends without `return`", None),
                }
            })
        })
    }

    fn block<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        env: &Env<E::Value>,
        exit: Label,
        block: &'p Block,
    ) -> Eval<'p, E> {
        let mut env = env.clone();
        for statement in block {
            let result = fx.visit(statement, |fx, it| self.execute(fx, &env, exit, it))?;
            if let Statement::Var(name, _) = **statement {
                env = env.bind(name, result);
            }
        }
        unit(fx)
    }

    /// The result matters only for `var`, where it is the new cell.
    fn execute<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        env: &Env<E::Value>,
        exit: Label,
        statement: &'p Statement,
    ) -> Eval<'p, E> {
        let value = |fx: &mut E, node| self.evaluate(fx, env, node);
        let run = |fx: &mut E, block| self.block(fx, env, exit, block);
        match statement {
            Statement::Var(name, node) => {
                fx.mark(Mark::Binding(*name), node.span())?;
                value(fx, node).and_then(|it| fx.cell(&it))
            }
            Statement::Assign(name, node) => {
                let (cell, value) = (fx.lookup(env, **name)?, value(fx, node)?);
                fx.write(&cell, &value)
            }
            Statement::Store(name, index, node) => {
                let (index, value) = (value(fx, index)?, value(fx, node)?);
                let cell = fx.lookup(env, **name)?;
                let old = fx.read(&cell)?;
                let new = arrays::set(fx, &old, &index, &value)?;
                fx.write(&cell, &new)
            }
            Statement::If(test, then, otherwise) => {
                let test = value(fx, test)?;
                fx.branch(&test, |fx| run(fx, then), |fx| run(fx, otherwise))
            }
            Statement::While(test, body) => {
                fx.repeat_while(|fx| value(fx, test), |fx| run(fx, body))
            }
            Statement::Return(Some(node)) => value(fx, node).and_then(|it| fx.leave(exit, &it)),
            Statement::Return(None) => unit(fx).and_then(|it| fx.leave(exit, &it)),
            Statement::Assert(test) => {
                let test = value(fx, test)?;
                fx.branch(&test, unit, |fx| fail(fx, "AssertionFailed", &[]))
            }
            Statement::Assume(test) => {
                let test = value(fx, test)?;
                fx.branch(&test, unit, |fx| fx.reject("the assumption does not hold"))
            }
            Statement::Evaluate(node) => value(fx, node),
        }
    }

    pub(crate) fn evaluate<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        env: &Env<E::Value>,
        node: &'p Node,
    ) -> Eval<'p, E> {
        let value = |fx: &mut E, node| self.evaluate(fx, env, node);
        fx.visit(node, |fx, expr| match expr {
            Expr::Int(n) => fx.int(*n),
            Expr::Bool(truth) => fx.boolean(*truth),
            Expr::Variable(name) => fx.lookup(env, name).and_then(|cell| fx.read(&cell)),
            Expr::Array(stretches) => {
                let mut values = Vec::new();
                for (element, count) in stretches {
                    let element = value(fx, element)?;
                    values.push((element, count.as_ref().map(|it| value(fx, it)).transpose()?));
                }
                arrays::new(fx, &values)
            }
            Expr::Index(array, index) => {
                let (array, index) = (value(fx, array)?, value(fx, index)?);
                arrays::get(fx, &array, &index)
            }
            Expr::Length(array) => value(fx, array).and_then(|it| arrays::length(fx, &it)),
            Expr::Input => fx.input(Width::I32),
            Expr::Not(a) => value(fx, a).and_then(|it| fx.not(&it)),
            Expr::And(a, b) => {
                let a = value(fx, a)?;
                fx.branch(&a, |fx| value(fx, b), |fx| fx.boolean(false))
            }
            Expr::Or(a, b) => {
                let a = value(fx, a)?;
                fx.branch(&a, |fx| fx.boolean(true), |fx| value(fx, b))
            }
            Expr::Binary(operator, a, b) => {
                let (a, b) = (value(fx, a)?, value(fx, b)?);
                if let Operator::Arith(IntOp::Quot | IntOp::Rem, _) = operator {
                    require(fx, &b, Relation::Ne, 0, |fx| fail(fx, "DivisionByZero", &[]))?;
                }
                fx.binary(*operator, &a, &b)
            }
            Expr::Call(name, args) => {
                fx.each(args, value).and_then(|it| self.apply(fx, *name, &it))
            }
        })
    }
}

/// A new variable for each name.
pub(crate) fn variables<'p, E: Effects<'p>>(
    fx: &mut E,
    names: impl Iterator<Item = Name>,
    values: &[E::Value],
) -> Result<Env<E::Value>, Exit> {
    Ok(Env::new().bind_all(names, &fx.each(values, E::cell)?))
}

/// Runs `otherwise` unless `n` is in `relation` to `bound`.
pub(crate) fn require<'p, E: Effects<'p>>(
    fx: &mut E,
    n: &E::Value,
    relation: Relation,
    bound: i32,
    otherwise: impl Fn(&mut E) -> Eval<'p, E>,
) -> Eval<'p, E> {
    let bound = fx.int(bound)?;
    let holds = fx.compare(relation, n, &bound)?;
    fx.branch(&holds, unit, otherwise)
}

pub(crate) fn fail<'p, E: Effects<'p>>(
    fx: &mut E,
    name: &str,
    details: &[E::Value],
) -> Eval<'p, E> {
    let error = fx.construct(name, details)?;
    fx.throw(&error)
}

fn unit<'p, E: Effects<'p>>(fx: &mut E) -> Eval<'p, E> {
    fx.construct(Notation::TUPLE, &[])
}

//! The semantics of the pattern language.
//!
//! Rules with more than a few locals are functions of their own and are never inlined: a concrete
//! run keeps a frame of `evaluate` for each level of the program's recursion.

use forkwise_core::{
    Derived, Effects, Env, Eval, Fallthrough, IntOp, Mark, Relation, Shape, Signature, Sort, Span,
    Width, recurse,
};
use smallvec::SmallVec;

use crate::Patterns;
use crate::syntax::{Arm, CONS, Case, Expr, Kind, Lambda, NIL, Operator, Over};

type Scope<'p, E> = Env<<E as Effects<'p>>::Value>;

impl Patterns {
    pub(crate) fn evaluate<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        env: &Scope<'p, E>,
        expr: &'p Expr,
    ) -> Eval<'p, E> {
        fx.at(expr.span);
        fx.mark(Mark::Expression, expr.span)?;
        recurse(|| match &expr.kind {
            Kind::Int(n) => fx.int(n),
            Kind::Variable(name) => fx.lookup(env, name),
            Kind::Definition(index) => self.definition(fx, *index),
            Kind::Construct(name, fields) => {
                self.with_all(fx, env, fields, expr.span, |fx, fields| fx.construct(name, fields))
            }
            Kind::List(elements, rest) => self.list(fx, env, elements, rest),
            Kind::Lambda(lambda) => self.lambda(fx, env, lambda),
            Kind::Call(function, args) => {
                let function = self.evaluate(fx, env, function)?;
                self.with_all(fx, env, args, expr.span, |fx, args| fx.call(&function, args))
            }
            Kind::Let(name, parts) => {
                fx.mark(Mark::Binding(*name), parts[0].span)?;
                let value = self.evaluate(fx, env, &parts[0])?;
                self.evaluate(fx, &env.bind(name, value), &parts[1])
            }
            Kind::LetRec(group, body) => self.let_rec(fx, env, group, body),
            Kind::If(parts) => {
                self.test(fx, env, &parts[0], &parts[1], |fx| self.evaluate(fx, env, &parts[2]))
            }
            Kind::Case(case) => self.case(fx, env, case, expr.span),
            Kind::Binary(operator, operands) => {
                let a = self.evaluate(fx, env, &operands[0])?;
                let b = self.evaluate(fx, env, &operands[1])?;
                fx.at(expr.span);
                self.operate(fx, *operator, &a, &b)
            }
            Kind::Choose(alternatives) => fx.choose(
                |fx| self.evaluate(fx, env, &alternatives[0]),
                |fx| self.evaluate(fx, env, &alternatives[1]),
            ),
            Kind::Unknown => fx.unknown(Sort::Any),
            Kind::Throw(error) => {
                let error = self.evaluate(fx, env, error)?;
                fx.at(expr.span);
                fx.throw(&error)
            }
            Kind::Fail => fx.reject("reached `fail`"),
        })
    }

    /// Evaluates `exprs` left to right, and does `effect` on their values at `span`.
    #[inline(never)]
    fn with_all<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        env: &Scope<'p, E>,
        exprs: &'p [Expr],
        span: Span,
        effect: impl FnOnce(&mut E, &[E::Value]) -> Eval<'p, E>,
    ) -> Eval<'p, E> {
        let mut values = SmallVec::<[_; 3]>::new();
        for expr in exprs {
            values.push(self.evaluate(fx, env, expr)?);
        }
        fx.at(span);
        effect(fx, &values)
    }

    #[inline(never)]
    fn list<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        env: &Scope<'p, E>,
        elements: &'p [Expr],
        rest: &'p Expr,
    ) -> Eval<'p, E> {
        self.with_all(fx, env, elements, rest.span, |fx, elements| {
            let rest = self.evaluate(fx, env, rest)?;
            let cons = |rest, first: &E::Value| fx.construct(*CONS, &[first.clone(), rest]);
            elements.iter().rev().try_fold(rest, cons)
        })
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
    fn lambda<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        env: &Scope<'p, E>,
        Lambda { signature, params, body }: &'p Lambda,
    ) -> Eval<'p, E> {
        let env = env.clone();
        fx.function(*signature, move |fx, args| {
            self.evaluate(fx, &env.bind_all(params, args), body)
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
        let names = move || group.iter().map(|member| member.signature.name);
        let signatures: Vec<_> = group.iter().map(|member| member.signature).collect();
        let outer = env.clone();
        let functions = fx.functions(&signatures, move |fx, index, functions, args| {
            let Lambda { params, body, .. } = &group[index];
            self.evaluate(fx, &outer.bind_all(names(), functions).bind_all(params, args), body)
        })?;
        self.evaluate(fx, &env.bind_all(names(), &functions), body)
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
        fx.at(condition.span);
        fx.branch(&truth, |fx| self.evaluate(fx, env, then), otherwise)
    }

    #[inline(never)]
    fn case<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        env: &Scope<'p, E>,
        Case { subject, patterns, arms }: &'p Case,
        span: Span,
    ) -> Eval<'p, E> {
        let subject = self.evaluate(fx, env, subject)?;
        let arm = |fx: &mut E, index, bound: &[E::Value], fallthrough: Fallthrough| {
            let env = env.bind_all(patterns.names(index), bound);
            let Arm { guard, body } = &arms[index];
            match guard {
                Some(guard) => {
                    self.test(fx, &env, guard, body, |fx| fallthrough.next_arm(fx, &subject))
                }
                None => self.evaluate(fx, &env, body),
            }
        };
        fx.at(span);
        patterns.run(fx, &subject, arm, |fx, culprit| fx.stuck("no pattern fits", Some(culprit)))
    }

    fn operate<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        operator: Operator,
        a: &E::Value,
        b: &E::Value,
    ) -> Eval<'p, E> {
        match operator {
            Operator::Equal => fx.equal(a, b),
            Operator::Compare(relation) => fx.compare(relation, a, b),
            Operator::Arith(op) => fx.arith(op, Width::Unbounded, a, b),
            Operator::Divide(op) => divide(fx, op, a, b),
            Operator::Range(over) => self.range(fx, over, a, b),
        }
    }

    /// `[first..last]`, which runs over integers if either bound is one.
    #[inline(never)]
    fn range<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        over: Over,
        first: &E::Value,
        last: &E::Value,
    ) -> Eval<'p, E> {
        let integers = |fx: &mut E| self.range(fx, Over::Integers, first, last);
        let atoms = |fx: &mut E| self.range(fx, Over::Atoms, first, last);
        let [first, last] = match over {
            Over::Literals | Over::Integers => [first.clone(), last.clone()],
            Over::Atoms => [self.position(fx, first)?, self.position(fx, last)?],
            Over::Either => {
                return if_integer(fx, first, integers, |fx| if_integer(fx, last, integers, atoms));
            }
        };
        // Tested here, so that a bound that is no integer is stuck at the range's own place.
        let empty = fx.compare(Relation::Gt, &first, &last)?;
        let nil = fx.construct(*NIL, &[])?;
        let args = [first, last, nil.clone()];
        fx.branch(&empty, |_| Ok(nil.clone()), |fx| self.count_down(fx, over, &args))
    }

    /// Given `first <= last` and a list, puts the range in front of the list, last element first.
    fn count_down<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        over: Over,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        let atoms = matches!(over, Over::Atoms);
        let signature = match over {
            Over::Literals => Signature::new("[0..9]", 3).free(),
            Over::Atoms => Signature::new("[a..z]", 3).free(),
            _ => Signature::new("[m..n]", 3),
        };
        fx.call_global(signature, args, move |fx, args| {
            let (first, last, rest) = (&args[0], &args[1], &args[2]);
            let element = if atoms { self.atom(fx, last)? } else { last.clone() };
            let list = fx.construct(*CONS, &[element, rest.clone()])?;
            let more = fx.compare(Relation::Lt, first, last)?;
            let go_on = |fx: &mut E| {
                let one = fx.int(1)?;
                let last = fx.arith(IntOp::Sub, Width::Unbounded, last, &one)?;
                self.count_down(fx, over, &[first.clone(), last, list.clone()])
            };
            fx.branch(&more, go_on, |_| Ok(list.clone()))
        })
    }

    /// Where `atom` stands in the order of declaration.
    fn position<'p, E: Effects<'p>>(&self, fx: &mut E, atom: &E::Value) -> Eval<'p, E> {
        let shapes: Vec<_> = self.globals.atoms.iter().map(|name| Shape::data(name, 0)).collect();
        fx.switch(atom, &shapes, |fx, arm, _| match arm {
            Some(position) => fx.int(position as i64),
            None => fx.stuck("a range needs two integers or two atoms", Some(atom)),
        })
    }

    /// The atom at `position`.
    fn atom<'p, E: Effects<'p>>(&self, fx: &mut E, position: &E::Value) -> Eval<'p, E> {
        let atoms = &self.globals.atoms;
        let last = atoms.len() - 1;
        let shapes: Vec<_> = (0..last as i64).map(|index| Shape::Literal(index.into())).collect();
        fx.switch(position, &shapes, |fx, arm, _| fx.construct(atoms[arm.unwrap_or(last)], &[]))
    }
}

#[inline(never)]
fn divide<'p, E: Effects<'p>>(fx: &mut E, op: IntOp, a: &E::Value, b: &E::Value) -> Eval<'p, E> {
    let throw = |fx: &mut E| {
        let error = fx.construct("DivisionByZero", &[])?;
        fx.throw(&error)
    };
    let quotient = |fx: &mut E| {
        let zero = fx.int(0)?;
        let undefined = fx.compare(Relation::Eq, b, &zero)?;
        fx.branch(&undefined, throw, |fx| fx.arith(op, Width::Unbounded, a, b))
    };
    if_integer(fx, a, quotient, |fx| fx.stuck("expected an integer", Some(a)))
}

fn if_integer<'p, E: Effects<'p>>(
    fx: &mut E,
    value: &E::Value,
    then: impl Fn(&mut E) -> Eval<'p, E>,
    otherwise: impl Fn(&mut E) -> Eval<'p, E>,
) -> Eval<'p, E> {
    fx.switch(value, &[Shape::Int], |fx, arm, _| match arm {
        Some(_) => then(fx),
        None => otherwise(fx),
    })
}

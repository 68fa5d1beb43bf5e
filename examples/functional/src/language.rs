//! The syntax tree, the interpreter, and what plugs them in.

use forkwise::prelude::*;

/// A program: named functions, which may call one another.
pub struct Fun(Vec<Lambda>);
pub struct Lambda(pub Signature, pub Vec<Name>, pub Node);
pub(crate) type Node = Spanned<Expr>;

pub enum Expr {
    Int(Int),
    Variable(Name),
    Construct(Name, Vec<Node>),
    Binary(Operator, Node, Node),
    If(Node, Node, Node),
    Match(Node, Match, Vec<Node>),
    Lambda(Lambda),
    Call(Node, Vec<Node>),
}

fn eval<'p, E: Effects<'p>>(fx: &mut E, env: &Env<E::Value>, node: &'p Node) -> Eval<'p, E> {
    let part = |fx: &mut E, node| eval(fx, env, node);
    fx.visit(node, |fx, expr| match expr {
        Expr::Int(n) => fx.int(n),
        Expr::Variable(name) => fx.lookup(env, name),
        Expr::Construct(name, fields) => {
            let fields = fx.each(fields, part)?;
            fx.construct(name, &fields)
        }
        Expr::Binary(operator, a, b) => {
            let (a, b) = (part(fx, a)?, part(fx, b)?);
            fx.binary(*operator, &a, &b)
        }
        Expr::If(condition, then, otherwise) => {
            let condition = part(fx, condition)?;
            fx.branch(&condition, |fx| part(fx, then), |fx| part(fx, otherwise))
        }
        Expr::Match(subject, patterns, arms) => {
            let subject = part(fx, subject)?;
            patterns.select(fx, env, &subject, |fx, env, arm| eval(fx, env, &arms[arm]))
        }
        Expr::Lambda(Lambda(signature, params, body)) => {
            let env = env.clone();
            fx.function(*signature, move |fx, args| eval(fx, &env.bind_all(params, args), body))
        }
        Expr::Call(function, args) => {
            let (function, args) = (part(fx, function)?, fx.each(args, part)?);
            fx.call(&function, &args)
        }
    })
}

fn definitions<'p, E: Effects<'p>>(fx: &mut E, program: &'p Fun) -> Result<Env<E::Value>, Exit> {
    fx.let_rec(&Env::new(), program.0.iter().map(|it| it.0), |fx, env, index, args| {
        let Lambda(_, params, body) = &program.0[index];
        eval(fx, &env.bind_all(params, args), body)
    })
}

impl Language for Fun {
    const NAME: &str = "fun";
    const EXTENSIONS: &[&str] = &["fun"];
    type Expr = Node;

    fn parse(files: &[Source]) -> Result<Fun, Diagnostic> {
        crate::parser::program(files).map(Fun)
    }

    fn parse_query(&self, source: &Source) -> Result<Query<Node>, Diagnostic> {
        Query::infer(self, source, crate::parser::query(source)?)
    }

    fn functions(&self) -> Vec<Function> {
        let function = |Lambda(it, params, _): &Lambda| Function::new(it.name, params).at(it.span);
        self.0.iter().map(function).collect()
    }

    fn eval<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        query: &'p Query<Node>,
        unknowns: &[E::Value],
    ) -> Eval<'p, E> {
        let env = definitions(fx, self)?.bind_all(query.names(), unknowns);
        eval(fx, &env, &query.expr)
    }

    fn call<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        function: &Function,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        let env = definitions(fx, self)?;
        fx.lookup(&env, function.name).and_then(|function| fx.call(&function, args))
    }
}

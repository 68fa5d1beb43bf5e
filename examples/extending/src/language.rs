//! Chatter, a language whose procedures do nothing but print. A call's result is its output.

use forkwise::prelude::*;

use crate::{Log, parser};

/// A program of Chatter.
pub struct Chatter(Vec<Procedure>);

pub(crate) struct Procedure {
    pub(crate) signature: Signature,
    pub(crate) params: Vec<Name>,
    pub(crate) body: Node,
}

pub(crate) type Node = Spanned<Expr>;

pub enum Expr {
    Int(Int),
    Word(Name),
    Variable(Name),
    Binary(Operator, Node, Node),
    Print(Node),
    If(Node, Node, Node),
    Block(Vec<Node>),
    Call(Name, Vec<Node>),
    /// Only in a query: the output of a call, or whether it is these entries.
    Output(Node, Option<Vec<Node>>),
}

fn eval<'p, E: Effects<'p>>(fx: &mut E, env: &Env<E::Value>, node: &'p Node) -> Eval<'p, E> {
    let part = |fx: &mut E, node| eval(fx, env, node);
    fx.visit(node, |fx, expr| match expr {
        Expr::Int(n) => fx.int(n),
        Expr::Word(word) => fx.construct(word, &[]),
        Expr::Variable(name) => fx.lookup(env, name),
        Expr::Binary(operator, a, b) => {
            let (a, b) = (part(fx, a)?, part(fx, b)?);
            fx.binary(*operator, &a, &b)
        }
        Expr::Print(entry) => part(fx, entry).and_then(|entry| fx.log(&entry)),
        Expr::If(test, then, otherwise) => {
            let test = part(fx, test)?;
            fx.branch(&test, |fx| part(fx, then), |fx| part(fx, otherwise))
        }
        Expr::Block(statements) => fx.each(statements, part).and_then(|_| fx.boolean(true)),
        Expr::Call(name, args) => {
            let (procedure, args) = (fx.lookup(env, name)?, fx.each(args, part)?);
            fx.call(&procedure, &args)
        }
        Expr::Output(call, None) => fx.logged(|fx| part(fx, call)),
        Expr::Output(call, Some(entries)) => {
            let (output, entries) = (fx.logged(|fx| part(fx, call))?, fx.each(entries, part)?);
            let nil = fx.construct(Notation::NIL, &[])?;
            let cons = |rest, first| fx.construct(Notation::CONS, &[first, rest]);
            let wanted = entries.into_iter().try_rfold(nil, cons)?;
            fx.equal(&output, &wanted)
        }
    })
}

impl Chatter {
    fn procedures<'p, E: Effects<'p>>(&'p self, fx: &mut E) -> Result<Env<E::Value>, Exit> {
        fx.let_rec(&Env::new(), self.0.iter().map(|it| it.signature), |fx, env, index, args| {
            let Procedure { params, body, .. } = &self.0[index];
            eval(fx, &env.bind_all(params, args), body)
        })
    }
}

impl Language for Chatter {
    const NAME: &str = "chatter";
    const EXTENSIONS: &[&str] = &["chat"];
    type Expr = Node;

    fn parse(files: &[Source]) -> Result<Chatter, Diagnostic> {
        parser::program(files).map(Chatter)
    }

    fn parse_query(&self, source: &Source) -> Result<Query<Node>, Diagnostic> {
        Query::infer(self, source, parser::query(source)?)
    }

    fn functions(&self) -> Vec<Function> {
        let function = |Procedure { signature, params, .. }: &Procedure| {
            let params = params.iter().map(|name| Unknown::new(name, Sort::Int(Width::Unbounded)));
            Function::new(signature.name, params).at(signature.span)
        };
        self.0.iter().map(function).collect()
    }

    fn eval<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        query: &'p Query<Node>,
        unknowns: &[E::Value],
    ) -> Eval<'p, E> {
        let env = self.procedures(fx)?.bind_all(query.names(), unknowns);
        eval(fx, &env, &query.expr)
    }

    fn call<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        function: &Function,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        let env = self.procedures(fx)?;
        let procedure = fx.lookup(&env, function.name)?;
        fx.logged(|fx| fx.call(&procedure, args))
    }
}

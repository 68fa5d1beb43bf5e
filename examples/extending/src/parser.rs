//! From text to Chatter's syntax tree.
#![allow(clippy::too_many_arguments, reason = "`peg` adds five to each rule")]

use forkwise::prelude::*;

use crate::language::{Expr, Node, Procedure};

pub(crate) fn program(files: &[Source]) -> Result<Vec<Procedure>, Diagnostic> {
    let mut all = Vec::new();
    for file in files {
        let read = chatter::program(file.text(), file);
        all.extend(read.map_err(|it| Diagnostic::expected(file, it.location.offset, it.expected))?);
    }
    Diagnostic::unless_distinct(all.iter().map(|it| (it.signature.name, it.signature.span)))?;
    Ok(all)
}

pub(crate) fn query(source: &Source) -> Result<Node, Diagnostic> {
    chatter::query(source.text(), source)
        .map_err(|it| Diagnostic::expected(source, it.location.offset, it.expected))
}

peg::parser!(grammar chatter(source: &Source) for str {
    pub rule program() -> Vec<Procedure> = _ all:(procedure() ** _) _ { all }
    pub rule query() -> Node = _ it:at(<output()>) _ { it }

    rule procedure() -> Procedure
        = "proc" __ name:at(<name()>) _ "(" params:commas(<name()>) ")" _ body:at(<block()>) {
            let signature = Signature::new(*name, params.len()).at(name.span());
            Procedure { signature, params, body }
        }
    rule output() -> Expr = call:at(<call()>) all:(_ "==" _ "[" all:commas(<expr()>) "]" { all })?
        { Expr::Output(call, all) }

    rule block() -> Expr = "{" _ all:(at(<statement()>) ** _) _ "}" { Expr::Block(all) }
    rule statement() -> Expr
        = "if" __ _level:deeper() test:expr() _ then:at(<block()>) otherwise:at(<otherwise()>)
          { Expr::If(test, then, otherwise) }
        / "print" __ entry:expr() _ ";" { Expr::Print(entry) }
        / it:call() _ ";" { it }
    rule otherwise() -> Expr = _ "else" __ it:(block() / &"if" it:statement() { it }) { it }
        / { Expr::Block(Vec::new()) }
    rule call() -> Expr = name:name() _ "(" args:commas(<expr()>) ")" { Expr::Call(name, args) }

    rule expr() -> Node = _level:deeper() it:chain(<sum()>, <comparison()>, Expr::Binary) { it }
    rule comparison() -> Operator = "==" { Operator::Equal } / "<" { Operator::Compare(Relation::Lt) }
    rule sum() -> Node = chain(<product()>, <"+" { IntOp::Add } / "-" { IntOp::Sub }>, arith)
    rule product() -> Node = chain(<factor()>, <"*" { IntOp::Mul } / "%" { IntOp::Rem }>, arith)
    rule factor() -> Node = at(<"(" _ it:expr() _ ")" { it.into_inner() } / operand()>)

    rule operand() -> Expr = quiet! {
        it:$("-"? ['0'..='9']+) {? it.parse().map(Expr::Int).or(Err("")) }
        / it:$(['A'..='Z'] letter()*) { Expr::Word(it.into()) }
        / it:name() { Expr::Variable(it) }
    } / expected!("a value")
    rule name() -> Name = quiet! { it:$(['a'..='z'] letter()*) { it.into() } } / expected!("a name")
    rule letter() = ['a'..='z' | 'A'..='Z' | '0'..='9' | '_']

    // Failing at a dangling operator keeps an outer rule from trying it again, in exponential time.
    rule chain<T>(operand: rule<Node>, symbol: rule<T>, join: fn(T, Node, Node) -> Expr) -> Node
        = first:operand() rest:(it:op(&symbol) b:operand() { (it, b) })* !op(&symbol)
          { rest.into_iter().fold(first, |a, (it, b)| a.joined(b, |a, b| join(it, a, b))) }
    rule op<T>(it: rule<T>) -> T = _ it:(quiet! { it() } / expected!("an operator")) _ { it }
    rule commas<T>(it: rule<T>) -> Vec<T> = _ all:(it() ** (_ "," _)) _ { all }
    rule at<T>(it: rule<T>) -> Spanned<T> = start:position!() it:it() end:position!()
        { Spanned::new(source.span(start..end), it) }
    rule deeper() -> Nesting = {? Nesting::enter().ok_or("less nesting") }
    rule _ = quiet! { ([' ' | '\t' | '\r' | '\n'] / "//" [^'\n']*)* }
    rule __ = !letter() _
});

fn arith(op: IntOp, a: Node, b: Node) -> Expr {
    Expr::Binary(Operator::Arith(op, Width::Unbounded), a, b)
}

//! From text to the syntax tree.
#![allow(clippy::too_many_arguments, reason = "`peg` adds five to each rule")]

use forkwise::prelude::*;

use crate::language::{Expr, Lambda, Node};

pub(crate) fn program(files: &[Source]) -> Result<Vec<Lambda>, Diagnostic> {
    let mut all = Vec::new();
    for file in files {
        let read = fun::program(file.text(), file);
        all.extend(read.map_err(|it| Diagnostic::expected(file, it.location.offset, it.expected))?);
    }
    Diagnostic::unless_distinct(all.iter().map(|it| (it.0.name, it.0.span)))?;
    Ok(all)
}

pub(crate) fn query(source: &Source) -> Result<Node, Diagnostic> {
    fun::query(source.text(), source)
        .map_err(|it| Diagnostic::expected(source, it.location.offset, it.expected))
}

peg::parser!(grammar fun(source: &Source) for str {
    pub rule program() -> Vec<Lambda> = _ all:(definition() ** _) _ { all }
    pub rule query() -> Node = _ it:expr() _ { it }

    rule definition() -> Lambda
        = "def" __ name:at(<variable()>) _ params:round(<variable()>) _ "=" _ body:expr()
          { lambda(name, params, body) }

    rule expr() -> Node = _level:deeper() it:chain(<conjunction()>, <"||">, or) { it }
    rule conjunction() -> Node = chain(<relation()>, <"&&">, and)
    rule relation() -> Node = chain(<list()>, <comparison()>, Expr::Binary)
    rule list() -> Node = all:(sum() ++ op(<"::">)) !op(<"::">)
        {? all.into_iter().rev().reduce(|b, a| cons(a, b)).ok_or("a list") }
    rule sum() -> Node = chain(<product()>, <"+" { IntOp::Add } / "-" { IntOp::Sub }>, arith)
    rule product() -> Node
        = chain(<call()>, <"*" { IntOp::Mul } / "/" { IntOp::Quot } / "%" { IntOp::Rem }>, arith)
    rule call() -> Node = head:at(<form()>) calls:(_ it:at(<round(<expr()>)>) { it })* !(_ "(") {
        calls.into_iter().fold(head, |f, args| f.joined(args, |f, it| Expr::Call(f, it.into_inner())))
    }

    rule comparison() -> Operator
        = "==" { Operator::Equal } / "!=" { Operator::NotEqual }
        / "<=" { Operator::Compare(Relation::Le) } / "<" { Operator::Compare(Relation::Lt) }
        / ">=" { Operator::Compare(Relation::Ge) } / ">" { Operator::Compare(Relation::Gt) }

    rule form() -> Expr
        = "if" __ a:expr() _ "then" __ b:expr() _ "else" __ c:expr() { Expr::If(a, b, c) }
        / "let" __ it:pattern() _ "=" _ a:expr() _ "in" __ b:expr() { select(a, vec![(it, b)]) }
        / "match" __ a:expr() _ "{" arms:commas(<arm()>) "}" { select(a, arms) }
        / name:at(<"fun" { "fun".into() }>) _ params:round(<variable()>) _ "=>" _ body:expr()
          { Expr::Lambda(lambda(name, params, body)) }
        / all:round(<expr()>) { tuple(all, Node::into_inner, Expr::Construct) }
        / "[" all:commas(<expr()>) end:at(<"]">) {
            let nil = atom(end.span(), Notation::NIL);
            all.into_iter().rfold(nil, |b, a| cons(a, b)).into_inner()
        }
        / name:constructor() all:fields(<expr()>) { Expr::Construct(name, all) }
        / n:integer() { Expr::Int(n) }
        / name:variable() { Expr::Variable(name) }

    rule arm() -> (Pattern, Node) = it:pattern() _ "=>" _ body:expr() { (it, body) }

    rule pattern() -> Pattern = _level:deeper() a:simple_pattern() b:(op(<"::">) b:pattern() { b })?
        { b.into_iter().fold(a, |a, b| Pattern::data(Notation::CONS, vec![a, b])) }

    rule simple_pattern() -> Pattern
        = all:round(<pattern()>) { tuple(all, |it| it, Pattern::data) }
        / "[" all:commas(<pattern()>) "]" {
            let nil = Pattern::data(Notation::NIL, vec![]);
            all.into_iter().rfold(nil, |b, a| Pattern::data(Notation::CONS, vec![a, b]))
        }
        / name:constructor() all:fields(<pattern()>) { Pattern::data(name, all) }
        / n:integer() { Pattern::int(n) }
        / name:variable() { if &*name == "_" { Pattern::Any } else { Pattern::variable(name) } }

    rule integer() -> Int
        = quiet! { it:$("-"? ['0'..='9']+) {? it.parse().or(Err("")) } } / expected!("an integer")
    rule variable() -> Name
        = quiet! { !keyword() it:$(['a'..='z' | '_'] letter()*) { it.into() } } / expected!("a name")
    rule constructor() -> Name
        = quiet! { it:$(['A'..='Z'] letter()* / ("true" / "false") !letter()) { it.into() } }
    rule keyword() = ("def" / "if" / "then" / "else" / "let" / "in" / "match" / "fun" / "true"
        / "false") !letter()
    rule letter() = ['a'..='z' | 'A'..='Z' | '0'..='9' | '_']

    // Failing at a dangling operator keeps an outer rule from trying it again, in exponential time.
    rule chain<T>(operand: rule<Node>, symbol: rule<T>, join: fn(T, Node, Node) -> Expr) -> Node
        = first:operand() rest:(it:op(&symbol) b:operand() { (it, b) })* !op(&symbol)
          { rest.into_iter().fold(first, |a, (it, b)| a.joined(b, |a, b| join(it, a, b))) }
    rule op<T>(it: rule<T>) -> T = _ it:(quiet! { it() } / expected!("an operator")) _ { it }
    rule round<T>(it: rule<T>) -> Vec<T> = "(" all:commas(&it) ")" { all }
    rule fields<T>(it: rule<T>) -> Vec<T> = round(&it) / !"(" { Vec::new() }
    rule commas<T>(it: rule<T>) -> Vec<T> = _ all:(it() ** (_ "," _)) _ { all }
    rule at<T>(it: rule<T>) -> Spanned<T> = start:position!() it:it() end:position!()
        { Spanned::new(source.span(start..end), it) }
    rule deeper() -> Nesting = {? Nesting::enter().ok_or("less nesting") }
    rule _ = quiet! { ([' ' | '\t' | '\r' | '\n'] / "//" [^'\n']*)* }
    rule __ = !letter() _
});

fn lambda(name: Spanned<Name>, params: Vec<Name>, body: Node) -> Lambda {
    Lambda(Signature::new(*name, params.len()).at(name.span()), params, body)
}

fn atom(span: Span, name: &str) -> Node {
    Node::new(span, Expr::Construct(name.into(), vec![]))
}

fn or((): (), a: Node, b: Node) -> Expr {
    Expr::If(a, atom(b.span(), "true"), b)
}

fn and((): (), a: Node, b: Node) -> Expr {
    let no = atom(b.span(), "false");
    Expr::If(a, b, no)
}

fn cons(first: Node, rest: Node) -> Node {
    first.joined(rest, |first, rest| Expr::Construct(Notation::CONS.into(), vec![first, rest]))
}

fn arith(op: IntOp, a: Node, b: Node) -> Expr {
    Expr::Binary(Operator::Arith(op, Width::Unbounded), a, b)
}

fn select(subject: Node, arms: Vec<(Pattern, Node)>) -> Expr {
    let (patterns, bodies): (Vec<_>, _) = arms.into_iter().unzip();
    Expr::Match(subject, Match::new(patterns.into_iter().map(|it| (it, false))), bodies)
}

/// Brackets around one thing only group it.
fn tuple<T, U>(mut all: Vec<T>, one: fn(T) -> U, many: fn(Name, Vec<T>) -> U) -> U {
    if all.len() == 1 { one(all.remove(0)) } else { many(Notation::TUPLE.into(), all) }
}

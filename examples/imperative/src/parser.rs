//! From text to the syntax tree.
#![allow(clippy::too_many_arguments, reason = "`peg` adds five to each rule")]

use forkwise::prelude::*;

use crate::syntax::{Block, Definition, Expr, Node, Statement, Type};

pub(crate) fn file(source: &Source) -> Result<Vec<Definition>, Diagnostic> {
    imp::file(source.text(), source)
        .map_err(|it| Diagnostic::expected(source, it.location.offset, it.expected))
}

pub(crate) fn query(source: &Source) -> Result<Node, Diagnostic> {
    imp::query(source.text(), source)
        .map_err(|it| Diagnostic::expected(source, it.location.offset, it.expected))
}

peg::parser!(grammar imp(source: &Source) for str {
    pub rule file() -> Vec<Definition> = _ all:(definition() ** _) _ { all }
    pub rule query() -> Node = _ it:expr() _ { it }

    rule definition() -> Definition
        = "fn" __ name:at(<name()>) _ "(" params:commas(<param()>) ")" _
          result:("->" _ it:type_() _ { it })? body:block() {
            let signature = Signature::new(*name, params.len()).at(name.span());
            Definition { signature, params, result: result.unwrap_or(Type::Unit), body }
        }
    rule param() -> (Spanned<Name>, Type) = name:at(<name()>) _ ":" _ it:type_() { (name, it) }
    rule type_() -> Type = "int[]" { Type::Array } / "int" { Type::Int } / "bool" { Type::Bool }

    rule block() -> Block = "{" _ all:(at(<statement()>) ** _) _ "}" { all }

    rule statement() -> Statement
        = conditional()
        / "while" __ _level:deeper() test:expr() _ body:block() { Statement::While(test, body) }
        / it:simple_statement() _ ";" { it }

    rule conditional() -> Statement
        = "if" __ _level:deeper() test:expr() _ then:block() otherwise:otherwise()?
          { Statement::If(test, then, otherwise.unwrap_or_default()) }
    rule otherwise() -> Block = _ "else" __ it:(block() / it:at(<conditional()>) { vec![it] }) { it }

    rule simple_statement() -> Statement
        = "var" __ name:name() value:assigned() { Statement::Var(name, value) }
        / "return" __ value:expr()? { Statement::Return(value) }
        / "assert" __ test:expr() { Statement::Assert(test) }
        / "assume" __ test:expr() { Statement::Assume(test) }
        / name:at(<name()>) value:assigned() { Statement::Assign(name, value) }
        / name:at(<name()>) index:index() value:assigned() { Statement::Store(name, index, value) }
        / it:at(<call()>) { Statement::Evaluate(it) }
    rule assigned() -> Node = _ "=" _ it:expr() { it }
    rule index() -> Node = _ "[" _ it:expr() _ "]" { it }

    rule expr() -> Node
        = _level:deeper() it:chain(<conjunction()>, <"||">, { |(), a, b| Expr::Or(a, b) }) { it }
    rule conjunction() -> Node = chain(<relation()>, <"&&">, { |(), a, b| Expr::And(a, b) })
    rule relation() -> Node = chain(<sum()>, <comparison()>, Expr::Binary)
    rule sum() -> Node = chain(<product()>, <"+" { IntOp::Add } / "-" { IntOp::Sub }>, arith)
    rule product() -> Node
        = chain(<unary()>, <"*" { IntOp::Mul } / "/" { IntOp::Quot } / "%" { IntOp::Rem }>, arith)
    rule unary() -> Node = at(<prefixed()>) / indexed()
    rule prefixed() -> Expr
        = quiet! { "!" } _level:deeper() _ a:unary() { Expr::Not(a) }
        / zero:at(<quiet! { "-" !['0'..='9'] } { Expr::Int(0) }>) _level:deeper() _ a:unary()
          { arith(IntOp::Sub, zero, a) }
    rule indexed() -> Node = array:at(<operand()>) all:at(<index()>)* !(_ "[") {
        all.into_iter().fold(array, |a, index| a.joined(index, |a, it| Expr::Index(a, it.into_inner())))
    }

    rule comparison() -> Operator
        = "==" { Operator::Equal } / "!=" { Operator::NotEqual }
        / "<=" { Operator::Compare(Relation::Le) } / "<" { Operator::Compare(Relation::Lt) }
        / ">=" { Operator::Compare(Relation::Ge) } / ">" { Operator::Compare(Relation::Gt) }

    rule operand() -> Expr
        = quiet! { "(" } _ it:expr() _ ")" { it.into_inner() }
        / quiet! { "[" } all:commas(<stretch()>) "]" { Expr::Array(all) }
        / quiet! { "len" __ } "(" _ array:expr() _ ")" { Expr::Length(array) }
        / quiet! { "input" __ } "(" _ ")" { Expr::Input }
        / quiet! { it:$("true" / "false") !letter() { Expr::Bool(it == "true") } }
        / digits:$(quiet! { "-"? ['0'..='9']+ })
          {? digits.parse().map(Expr::Int).or(Err("an integer that fits in 32 bits")) }
        / name:quiet! { name() } args:arguments()?
          { args.map_or(Expr::Variable(name), |args| Expr::Call(name, args)) }
        / expected!("an expression")
    rule call() -> Expr = name:name() args:arguments() { Expr::Call(name, args) }
    rule arguments() -> Vec<Node> = _ "(" all:commas(<expr()>) ")" { all }
    rule stretch() -> (Node, Option<Node>)
        = value:expr() count:(_ ";" _ it:expr() { it })? { (value, count) }

    rule name() -> Name
        = quiet! { !keyword() !['0'..='9'] it:$(letter()+) { it.into() } } / expected!("a name")
    rule keyword() = ("fn" / "var" / "if" / "else" / "while" / "return" / "assert" / "assume"
        / "len" / "input" / "true" / "false") !letter()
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
    Expr::Binary(Operator::Arith(op, Width::I32), a, b)
}

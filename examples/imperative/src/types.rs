//! Checks names and types, and finds the types of a query's unknowns.

use forkwise::prelude::*;

use crate::Imp;
use crate::syntax::{Block, Definition, Expr, Node, Statement, Type};

type Scope = Env<Type>;

pub(crate) fn definition(program: &Imp, definition: &Definition) -> Result<(), Diagnostic> {
    Diagnostic::unless_distinct(definition.params.iter().map(|(name, _)| (**name, name.span())))?;
    let mut scope = Scope::new();
    for (name, declared) in &definition.params {
        scope = scope.bind(**name, *declared);
    }
    Checker { program, unknowns: None }.block(scope, &definition.body, definition.result)
}

/// The unbound names of `query`. Each has the type that its first use needs, or else `int`.
pub(crate) fn unknowns(program: &Imp, query: &Node) -> Result<Vec<Unknown>, Diagnostic> {
    let mut checker = Checker { program, unknowns: Some(Vec::new()) };
    checker.infer(&Scope::new(), query, Type::Int)?;
    let mut all = checker.unknowns.unwrap_or_default();
    all.sort_by_key(|(_, _, span)| span.bytes().start);
    Ok(all.into_iter().map(|(name, it, span)| Unknown::new(name, it.sort()).at(span)).collect())
}

struct Checker<'p> {
    program: &'p Imp,
    /// `None` outside a query, where an unbound name is an error.
    unknowns: Option<Vec<(Name, Type, Span)>>,
}

impl Checker<'_> {
    fn block(&mut self, mut scope: Scope, block: &Block, result: Type) -> Result<(), Diagnostic> {
        for statement in block {
            match &**statement {
                Statement::Var(name, value) => scope = scope.bind(name, self.value(&scope, value)?),
                Statement::Assign(name, value) => {
                    let declared = self.variable(&scope, **name, name.span(), Type::Int)?;
                    self.expect(&scope, value, declared)?;
                }
                Statement::Store(name, index, value) => {
                    let declared = self.variable(&scope, **name, name.span(), Type::Array)?;
                    agree(name.span(), Type::Array, declared)?;
                    self.expect_all(&scope, [index, value], Type::Int)?;
                }
                Statement::If(test, then, otherwise) => {
                    self.expect(&scope, test, Type::Bool)?;
                    recurse(|| self.block(scope.clone(), then, result))?;
                    recurse(|| self.block(scope.clone(), otherwise, result))?;
                }
                Statement::While(test, body) => {
                    self.expect(&scope, test, Type::Bool)?;
                    recurse(|| self.block(scope.clone(), body, result))?;
                }
                Statement::Return(Some(value)) => self.expect(&scope, value, result)?,
                Statement::Return(None) => agree(statement.span(), result, Type::Unit)?,
                Statement::Assert(test) | Statement::Assume(test) => {
                    self.expect(&scope, test, Type::Bool)?;
                }
                Statement::Evaluate(call) => drop(self.infer(&scope, call, Type::Unit)?),
            }
        }
        Ok(())
    }

    /// The type of `node`. If it is a new unknown, that is `hint`.
    fn infer(&mut self, scope: &Scope, node: &Node, hint: Type) -> Result<Type, Diagnostic> {
        recurse(|| match &**node {
            Expr::Int(_) | Expr::Input => Ok(Type::Int),
            Expr::Bool(_) => Ok(Type::Bool),
            Expr::Variable(name) => self.variable(scope, *name, node.span(), hint),
            Expr::Array(stretches) => {
                let parts =
                    stretches.iter().flat_map(|(value, count)| [value].into_iter().chain(count));
                self.expect_all(scope, parts, Type::Int).and(Ok(Type::Array))
            }
            Expr::Index(array, index) => {
                self.expect(scope, array, Type::Array)?;
                self.expect(scope, index, Type::Int).and(Ok(Type::Int))
            }
            Expr::Length(array) => self.expect(scope, array, Type::Array).and(Ok(Type::Int)),
            Expr::Not(a) => self.expect(scope, a, Type::Bool).and(Ok(Type::Bool)),
            Expr::And(a, b) | Expr::Or(a, b) => {
                self.expect_all(scope, [a, b], Type::Bool).and(Ok(Type::Bool))
            }
            Expr::Binary(Operator::Arith(..), a, b) => {
                self.expect_all(scope, [a, b], Type::Int).and(Ok(Type::Int))
            }
            Expr::Binary(Operator::Compare(_), a, b) => {
                self.expect_all(scope, [a, b], Type::Int).and(Ok(Type::Bool))
            }
            Expr::Binary(_, a, b) => self.equality(scope, node.span(), a, b),
            Expr::Call(name, args) => self.call(scope, node.span(), *name, args),
        })
    }

    fn equality(
        &mut self,
        scope: &Scope,
        at: Span,
        a: &Node,
        b: &Node,
    ) -> Result<Type, Diagnostic> {
        // A variable may be a new unknown, which takes its type from the other side.
        let (a, b) = if matches!(**a, Expr::Variable(_)) { (b, a) } else { (a, b) };
        match self.value(scope, a)? {
            Type::Array => Err(Diagnostic::at(at, "arrays cannot be compared")
                .with_help("compare their lengths and elements")),
            other => self.expect(scope, b, other).and(Ok(Type::Bool)),
        }
    }

    fn call(
        &mut self,
        scope: &Scope,
        at: Span,
        name: Name,
        args: &[Node],
    ) -> Result<Type, Diagnostic> {
        let Some(Definition { params, result, .. }) = self.program.definition(name) else {
            let error = Diagnostic::at(at, format!("there is no function `{name}`"));
            return Err(error.suggesting(&name, self.program.names()));
        };
        if params.len() != args.len() {
            let (wanted, given) = (params.len(), args.len());
            let noun = if wanted == 1 { "argument" } else { "arguments" };
            return Err(Diagnostic::at(at, format!("`{name}` takes {wanted} {noun}, not {given}")));
        }
        args.iter().zip(params).try_for_each(|(arg, (_, it))| self.expect(scope, arg, *it))?;
        Ok(*result)
    }

    fn variable(
        &mut self,
        scope: &Scope,
        name: Name,
        at: Span,
        hint: Type,
    ) -> Result<Type, Diagnostic> {
        let Some(unknowns) = &mut self.unknowns else {
            let error = || Diagnostic::at(at, format!("`{name}` is not defined"));
            return scope
                .get(name)
                .copied()
                .ok_or_else(|| error().suggesting(&name, scope.names()));
        };
        if let Some((_, known, _)) = unknowns.iter().find(|(other, ..)| *other == name) {
            return Ok(*known);
        }
        unknowns.push((name, hint, at));
        Ok(hint)
    }

    /// The type of `node`, which must have a value.
    fn value(&mut self, scope: &Scope, node: &Node) -> Result<Type, Diagnostic> {
        match self.infer(scope, node, Type::Int)? {
            Type::Unit => Err(Diagnostic::at(node.span(), "this call returns no value")),
            other => Ok(other),
        }
    }

    fn expect(&mut self, scope: &Scope, node: &Node, wanted: Type) -> Result<(), Diagnostic> {
        agree(node.span(), wanted, self.infer(scope, node, wanted)?)
    }

    fn expect_all<'n>(
        &mut self,
        scope: &Scope,
        nodes: impl IntoIterator<Item = &'n Node>,
        wanted: Type,
    ) -> Result<(), Diagnostic> {
        nodes.into_iter().try_for_each(|node| self.expect(scope, node, wanted))
    }
}

fn agree(at: Span, wanted: Type, found: Type) -> Result<(), Diagnostic> {
    let error = || Diagnostic::at(at, format!("expected {wanted}, found {found}"));
    (wanted == found).then_some(()).ok_or_else(error)
}

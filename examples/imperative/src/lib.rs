//! Imp, an imperative language with 32-bit integers that wrap, Booleans and arrays.
//!
//! `interpreter.rs` is its semantics, and `README.md` its manual.

mod arrays;
mod interpreter;
mod parser;
mod show;
mod syntax;
mod types;

use std::collections::HashMap;

use forkwise::prelude::*;

use crate::interpreter::{require, variables};
use crate::syntax::{Definition, Expression, Type};

/// A program of Imp, whose names and types have been checked.
pub struct Imp {
    definitions: Vec<Definition>,
    positions: HashMap<Name, usize>,
}

impl Imp {
    fn definition(&self, name: Name) -> Option<&Definition> {
        self.positions.get(&name).map(|&position| &self.definitions[position])
    }
}

impl Language for Imp {
    const NAME: &str = "imp";
    const EXTENSIONS: &[&str] = &["imp"];
    type Expr = Expression;

    fn parse(files: &[Source]) -> Result<Imp, Diagnostic> {
        let mut program = Imp { definitions: Vec::new(), positions: HashMap::new() };
        for file in files {
            program.definitions.extend(parser::file(file)?);
        }
        let names = program.definitions.iter().map(|it| (it.signature.name, it.signature.span));
        Diagnostic::unless_distinct(names.clone())?;
        program.positions = names.map(|(name, _)| name).zip(0..).collect();
        program.definitions.iter().try_for_each(|it| types::definition(&program, it))?;
        Ok(program)
    }

    fn parse_query(&self, source: &Source) -> Result<Query<Expression>, Diagnostic> {
        let node = parser::query(source)?;
        let unknowns = types::unknowns(self, &node)?;
        Ok(Query::new(Expression(node), unknowns))
    }

    fn functions(&self) -> Vec<Function> {
        let function = |Definition { signature, params, result, .. }: &Definition| {
            let params = params.iter().map(|(name, it)| Unknown::new(**name, it.sort()));
            let index = (*result == Type::Array).then(|| Unknown::new("index", Type::Int.sort()));
            let function = Function::new(signature.name, params).returning(result.sort());
            function.with_probes(index.into_iter().collect()).at(signature.span)
        };
        self.definitions.iter().map(function).collect()
    }

    fn eval<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        query: &'p Query<Expression>,
        unknowns: &[E::Value],
    ) -> Eval<'p, E> {
        reject_negative_lengths(fx, &query.unknowns, unknowns)?;
        let env = variables(fx, query.names(), unknowns)?;
        self.evaluate(fx, &env, &query.expr.0)
    }

    fn call<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        function: &Function,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        fx.at(function.span);
        reject_negative_lengths(fx, &function.params, args)?;
        self.apply(fx, function.name, args)
    }

    fn constructors(&self, sort: Name) -> Vec<Constructor> {
        arrays::constructors(sort)
    }

    /// Equal arrays may be built of different stretches, so `diff` compares them at any one index.
    fn observe<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        _: &Function,
        result: &E::Value,
        probes: &[E::Value],
    ) -> Eval<'p, E> {
        let [index] = probes else { return Ok(result.clone()) };
        let length = arrays::length(fx, result)?;
        let element = fx.catch(|fx| arrays::get(fx, result, index), |fx, _| fx.boolean(false))?;
        fx.construct(Notation::TUPLE, &[length, element])
    }

    /// An index that is out of bounds is the same error whatever it is.
    fn observe_error<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        error: &E::Value,
        with_message: bool,
    ) -> Eval<'p, E> {
        fx.switch(error, &[Shape::data(arrays::OUT_OF_BOUNDS, 2)], |fx, arm, _| match arm {
            Some(_) if !with_message => fx.construct(arrays::OUT_OF_BOUNDS, &[]),
            _ => Ok(error.clone()),
        })
    }

    fn show(&self, value: &Term) -> String {
        show::value(value)
    }

    fn show_call(&self, function: &Function, args: &[Term]) -> String {
        let args: Vec<_> = args.iter().map(show::value).collect();
        format!("{}({})", function.name, args.join(", "))
    }

    fn show_error(&self, error: &Term) -> String {
        if let Term::Data(name, _) = error { name.to_string() } else { self.show(error) }
    }

    fn error_message(&self, error: &Term) -> Option<String> {
        let [index, length] = error.fields() else { return None };
        Some(format!("index {} of {} elements", self.show(index), self.show(length)))
    }
}

impl Type {
    fn sort(self) -> Sort {
        match self {
            Type::Int => Sort::Int(Width::I32),
            Type::Bool => Sort::Boolean,
            Type::Array => Sort::Data(arrays::ARRAY.into()),
            Type::Unit => Sort::Any,
        }
    }
}

/// The sort of arrays allows any 32-bit length.
fn reject_negative_lengths<'p, E: Effects<'p>>(
    fx: &mut E,
    unknowns: &[Unknown],
    values: &[E::Value],
) -> Result<(), Exit> {
    for (_, array) in unknowns.iter().zip(values).filter(|(it, _)| it.sort == Type::Array.sort()) {
        let length = arrays::length(fx, array)?;
        require(fx, &length, Relation::Ge, 0, |fx| fx.reject("a negative length"))?;
    }
    Ok(())
}

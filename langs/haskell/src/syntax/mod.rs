//! From Haskell text to a syntax tree.
//!
//! `literate` blanks the prose of an `.lhs` file. `lexeme`, `directives` and `lexer` make tokens,
//! which record how the lines lie. `parser` decides what that means, since a block also ends where
//! the grammar cannot go on.

pub(crate) mod ast;
mod characters;
mod directives;
mod lexeme;
mod lexer;
mod literal;
mod literate;
mod parser;
#[cfg(test)]
mod tests;
mod token;

use std::borrow::Cow;

use forkwise_core::{Diagnostic, Source};

use ast::{Expr, Module};
use parser::Parser;

type Result<T> = std::result::Result<T, Diagnostic>;

/// Parses a file, which is literate if its name ends in `.lhs`.
pub(crate) fn parse_module(source: &Source) -> Result<Module> {
    parse(source, |parser| parser.module())
}

/// Parses a source that holds one expression, such as a query.
pub(crate) fn parse_expression(source: &Source) -> Result<Expr> {
    parse(source, |parser| parser.expr())
}

fn parse<T>(source: &Source, whole: impl FnOnce(&mut Parser) -> Result<T>) -> Result<T> {
    let read = || {
        let code = match source.name().ends_with(".lhs") {
            true => Cow::Owned(literate::code(source)?),
            false => Cow::Borrowed(source.text()),
        };
        let tokens = lexer::tokenize(source, &code)?;
        let mut parser = Parser::new(source, &tokens);
        let tree = whole(&mut parser)?;
        parser.finish()?;
        Ok(tree)
    };
    read().map_err(|error: Diagnostic| error.within([source]))
}

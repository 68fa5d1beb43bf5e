//! From Haskell text to a syntax tree.
//!
//! `literate` blanks the prose of an `.lhs` file. `lexeme`, `directives`, `macros` and `lexer` make
//! tokens, which record how the lines lie. `parser` decides what that means, since a block also ends where
//! the grammar cannot go on.

pub(crate) mod ast;
mod characters;
mod directives;
mod lexeme;
mod lexer;
mod literal;
mod literate;
mod macros;
mod parser;
#[cfg(test)]
mod tests;
mod token;

use std::borrow::Cow;

use forkwise_core::{Diagnostic, Source};

use ast::{Expr, Module};
use parser::Parser;
use token::{Kind, Token};

type Result<T> = std::result::Result<T, Diagnostic>;

/// Parses a file, which is literate if its name ends in `.lhs`, and may include any of `others`.
pub(crate) fn parse_module(source: &Source, others: &[Source]) -> Result<Module> {
    parse(source, others, |parser| parser.module())
}

/// Parses a source that holds one expression, such as a query.
pub(crate) fn parse_expression(source: &Source) -> Result<Expr> {
    parse(source, &[], |parser| parser.expr())
}

/// What a file says of other files.
#[derive(Default)]
pub(crate) struct Needs {
    /// The name of its own module, or nothing.
    pub(crate) name: String,
    pub(crate) imports: Vec<String>,
    pub(crate) includes: Vec<String>,
}

/// What `source` needs, as far as can be told without those files and in spite of any mistake.
pub(crate) fn needs(source: &Source) -> Needs {
    let Ok(code) = code(source) else { return Needs::default() };
    let (tokens, includes) = lexer::skim(source, &code);
    let module = |rest: &[Token]| {
        let name = rest.iter().take(4).find(|it| it.kind == Kind::Constructor)?;
        Some(code[name.span.bytes()].to_owned())
    };
    let has_header = tokens.first().is_some_and(|it| it.kind == Kind::Module);
    let name = module(&tokens).filter(|_| has_header).unwrap_or_default();
    let imports = tokens.split(|it| it.kind == Kind::Import).skip(1).filter_map(module).collect();
    Needs { name, imports, includes }
}

fn code(source: &Source) -> Result<Cow<'_, str>> {
    match source.name().to_ascii_lowercase().ends_with(".lhs") {
        true => literate::code(source).map(Cow::Owned),
        false => Ok(Cow::Borrowed(source.text())),
    }
}

fn parse<T>(
    source: &Source,
    others: &[Source],
    whole: impl FnOnce(&mut Parser) -> Result<T>,
) -> Result<T> {
    let read = || {
        let tokens = lexer::tokenize(source, &code(source)?, others)?;
        let mut parser = Parser::new(source, others, &tokens);
        let tree = whole(&mut parser)?;
        parser.finish()?;
        Ok(tree)
    };
    read().map_err(|error: Diagnostic| error.within(others.iter().chain([source])))
}

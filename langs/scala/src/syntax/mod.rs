//! From Scala text to a syntax tree.
//!
//! `lexeme` and `lexer` make tokens, which are the same for both versions of Scala and record how
//! the lines lie. `parser` decides what the lines mean, since that depends on the version.

pub(crate) mod ast;
mod characters;
mod enumerations;
mod lexeme;
mod lexer;
mod literal;
mod parser;
#[cfg(test)]
mod tests;
mod token;

use forkwise_core::{Diagnostic, Source};

use ast::{Expr, Stat};
use parser::{Dialect, Parser};

/// How deep brackets, expressions, patterns, types and definitions may nest. Chains of operators,
/// of calls and of `else if` do not nest.
pub(crate) const MAX_NESTING: usize = 2000;

type Result<T> = std::result::Result<T, Diagnostic>;

/// Parses a file or a worksheet of Scala 2 or Scala 3.
///
/// The versions disagree on what indentation means. A file is read as Scala 2, where it means
/// nothing, unless something in the file is Scala 3.
pub(crate) fn parse_file(source: &Source) -> Result<Vec<Stat>> {
    let read = || {
        let tokens = lexer::tokenize(source)?;
        let parser = |dialect| Parser::new(source, &tokens, dialect);
        if let Ok(stats) = parser(Dialect::Undecided).file() {
            return Ok(stats);
        }
        let mut three = parser(Dialect::Three);
        let as_three = three.file();
        if as_three.is_ok() && !three.saw_scala_2() {
            return as_three;
        }
        let reach = |error: &Diagnostic| error.span().bytes().start;
        match (parser(Dialect::Two).file(), as_three) {
            (Ok(stats), _) => Ok(stats),
            (Err(two), Err(three)) if reach(&two) > reach(&three) => Err(two),
            (Err(_), as_three) => as_three,
        }
    };
    read().map_err(|error| error.within([source]))
}

/// Parses a source that holds one expression, such as a query.
pub(crate) fn parse_expr(source: &Source) -> Result<Expr> {
    lexer::tokenize(source)
        .and_then(|tokens| Parser::new(source, &tokens, Dialect::Three).lone_expr())
        .map_err(|error| error.within([source]))
}

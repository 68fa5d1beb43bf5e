//! The pattern language: strict, dynamically typed and functional, with choice and unknowns.
//!
//! `interpreter.rs` is its semantics, and `ranges.rs` that of `[a..b]`. `lexer.rs` and `parser/`
//! turn text into the tree of `syntax.rs`, and `language.rs` is what the framework sees.
//!
//! ```
//! use forkwise_core::{Bounds, Oracle, Outcome, Program, Source, Term};
//! use forkwise_patterns::Patterns;
//!
//! let program = Program::parse::<Patterns>(&[Source::new("double.pat", "def double n = n + n")])?;
//! let run = program.expression("double 21")?.run(&[], Oracle::default(), &Bounds::default());
//! assert_eq!(run.outcome, Outcome::Returns(Term::int(42)));
//! # Ok::<(), forkwise_core::Diagnostic>(())
//! ```

mod interpreter;
mod language;
mod lexer;
mod parser;
mod ranges;
mod syntax;

pub use syntax::Patterns;

//! Odefa and Natodefa, the languages of *Higher-Order Demand-Driven Symbolic Evaluation*: strict,
//! dynamically typed and functional, with records and a stream of integers as input.
//!
//! Odefa is in A-normal form, and Natodefa looks like ML. Both become the tree of `syntax.rs`, and
//! `interpreter.rs` is its semantics.
//!
//! ```
//! use forkwise_core::{Bounds, Oracle, Outcome, Program, Source, Term};
//! use forkwise_odefa::Odefa;
//!
//! let program = Program::parse::<Odefa>(&[Source::new("double.odefa", "n = input; m = n + n")])?;
//! let input = Oracle::default().with_input([21.into()]);
//! let run = program.function("main")?.run(&[], input, &Bounds::default());
//! assert_eq!(run.outcome, Outcome::Returns(Term::int(42)));
//! # Ok::<(), forkwise_core::Diagnostic>(())
//! ```

mod interpreter;
mod language;
mod lexer;
mod parser;
mod records;
mod show;
mod syntax;

pub use language::Odefa;

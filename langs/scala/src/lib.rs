//! Scala 2 and Scala 3 for Forkwise.
//!
//! ```
//! use forkwise_core::{Bounds, Oracle, Program, Source};
//! use forkwise_scala::Scala;
//!
//! let source = Source::new("Twice.scala", "def twice(n: Int) = List(n, n)");
//! let program = Program::parse::<Scala>(&[source])?;
//! let run = program.expression("twice(2)")?.run(&[], Oracle::default(), &Bounds::default());
//! assert_eq!(run.outcome.value().map(|value| program.show(value)).as_deref(), Some("List(2, 2)"));
//! # Ok::<(), forkwise_core::Diagnostic>(())
//! ```
//!
//! `syntax` reads the text, `compile` resolves it to the core tree of `ir`, `interpreter` gives
//! that tree its meaning, and `show` writes values back as Scala.

mod compile;
mod emit;
mod floating;
mod interpreter;
mod ir;
mod language;
mod library;
mod show;
mod syntax;
mod tags;

pub use language::Scala;

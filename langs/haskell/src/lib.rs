//! Haskell for Forkwise: a type checker, a call-by-need interpreter, and a library in Haskell.
//!
//! ```
//! use forkwise_core::{Bounds, Oracle, Program, Source};
//! use forkwise_haskell::Haskell;
//!
//! let program = Program::parse::<Haskell>(&[Source::new("Ones.hs", "ones = 1 : ones")])?;
//! let run = program.expression("take 3 ones")?.run(&[], Oracle::default(), &Bounds::default());
//! assert_eq!(program.show(run.outcome.value().unwrap()), "[1,1,1]");
//! # Ok::<(), forkwise_core::Diagnostic>(())
//! ```

mod code;
mod compile;
mod emit;
mod floating;
mod instantiate;
mod interpreter;
mod ir;
mod language;
mod library;
mod primitives;
mod show;
mod subjects;
mod syntax;
#[cfg(test)]
mod tests;
mod unicode;
mod values;

pub use language::Haskell;

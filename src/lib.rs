//! Write a definitional interpreter once, and get a symbolic executor and its command line.
//!
//! - To add a language, implement [`Language`] with the names of the [`prelude`], and call
//!   [`main`]. [`testing`] turns a folder of examples into snapshot tests.
//! - To analyse programs from Rust, parse a [`Program`] and hand one of its [`Entry`] points to a
//!   function of [`analyses`].
//! - To search in an order of your own, see [`strategies`] and [`CommandLine::strategy`].

mod cli;
pub mod testing;

use std::process::ExitCode;

pub use cli::CommandLine;
pub use forkwise_analyses as analyses;
pub use forkwise_core::*;
pub use forkwise_strategies as strategies;

/// What a language's parser and interpreter usually need.
pub mod prelude {
    pub use forkwise_core::{
        Constructor, Derived, Diagnostic, Effects, Env, Eval, Exit, Function, Int, IntOp, Language,
        Mark, Match, Name, Nesting, Notation, Operator, Pattern, Query, Relation, Shape, Signature,
        Sort, Source, Span, Spanned, Term, Unknown, Width, recurse,
    };
}

/// The whole command line for the language `L`, under the name of the running binary.
///
/// ```no_run
/// # #[cfg(feature = "patterns")]
/// fn main() -> std::process::ExitCode {
///     forkwise::main::<forkwise_patterns::Patterns>()
/// }
/// # #[cfg(not(feature = "patterns"))] fn main() {}
/// ```
pub fn main<L: Language>() -> ExitCode {
    CommandLine::new().language::<L>().main()
}

#[cfg(all(doctest, feature = "patterns"))]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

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
// The names are listed, so that the `internal` module of each crate stays behind.
pub use forkwise_core::{
    Bounds, Choice, CommandTree, Concrete, Constructor, Derived, Diagnostic, Direct, Effects,
    Entry, Env, Errors, Eval, Example, Exit, Expected, Fact, Fallthrough, Fields, Fork, Function,
    Int, IntError, IntOp, Label, Language, Lexeme, Location, Mark, Match, Mutant, Name, Nesting,
    Notation, Operator, Oracle, Outcome, ParseIntError, Pattern, Primitive, Program, Query,
    Relation, Route, Run, Shape, Signature, Sort, Sorts, Source, Span, Spanned, Stop, Stuck,
    Symbolic, Table, Term, Test, Tokens, Trace, Unknown, Value, Watch, Width, abridged, components,
    is_invisible, look_alike, recurse, tree,
};

/// The analyses. Each is a function from an [`Entry`] of a program in any language, and some
/// [`Options`](analyses::Options), to typed results.
pub mod analyses {
    pub use forkwise_analyses::{
        Answer, Arrival, Change, ChangeKind, Difference, Direction, Error, Explanation, Fate,
        Fault, Grade, LawReport, Options, Origin, PathCall, Report, Rubric, Score, Standing,
        Summary, Target, Tests, Verdict, Witness, check, check_laws, count_answers, count_paths,
        cover, coverage, diff, explain, is_property, minimize, paths, reach, reach_each,
        replay_test, run, score, solve, tests, to_check, to_reach_from,
    };
}

/// The orders in which a search can explore paths, and what it takes to write another.
pub mod strategies {
    pub use forkwise_strategies::{
        BreadthFirst, Deepening, DepthFirst, Nearest, Random, Scouting, Search, Step, Strategy,
        Thread, TimeSplit,
    };
}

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

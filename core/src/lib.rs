//! The core of Forkwise: the [`Effects`] that an interpreter is written in, their three meanings,
//! and the machine that explores a program's paths.
//!
//! It does no I/O and knows no language, strategy or analysis. A [`Language`] needs only this crate.

mod arith;
mod bounds;
mod characters;
mod components;
mod diagnostic;
mod direct;
mod effects;
mod fact;
mod infer;
mod int;
#[doc(hidden)]
pub mod internal;
mod language;
mod machine;
mod marking;
mod mutant;
mod name;
mod notation;
mod outcome;
mod path;
mod program;
mod shape;
mod sort;
mod source;
mod spanned;
mod stack;
mod symbolic;
mod table;
mod term;
mod test_case;
mod tokens;
pub mod tree;
mod watch;

pub use bounds::Bounds;
pub use characters::{is_invisible, look_alike};
pub use components::components;
pub use diagnostic::{Diagnostic, abridged};
pub use direct::{Choice, Concrete, Direct, Oracle, Value};
pub use effects::{
    Derived, Effects, Env, Eval, Exit, Fallthrough, Label, Mark, Match, Operator, Pattern,
    Primitive, Shape, Signature,
};
pub use fact::Fact;
pub use int::{Int, IntError, IntOp, ParseIntError, Relation, Width};
pub use language::{Function, Language, Query, Unknown};
pub use mutant::Mutant;
pub use name::Name;
pub use notation::Notation;
pub use outcome::{Outcome, Stuck};
pub use path::Example;
pub use program::{Entry, Errors, Program, Run};
pub use sort::{Constructor, Sort, Sorts};
pub use source::{Location, Source, Span};
pub use spanned::Spanned;
pub use stack::{Nesting, recurse};
pub use symbolic::{Fork, Route, Symbolic, Trace};
pub use table::Table;
pub use term::{Fields, Term};
pub use test_case::{Expected, Test};
pub use tokens::{Lexeme, Tokens};
pub use tree::CommandTree;
pub use watch::{Stop, Watch};

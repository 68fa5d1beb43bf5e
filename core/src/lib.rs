//! The core of Forkwise.

mod arith;
mod diagnostic;
mod int;
mod name;
mod source;
mod stack;
mod watch;

pub use arith::SmtSink;
pub use diagnostic::{Diagnostic, nearest};
pub use int::{Int, IntError, IntOp, ParseIntError, Relation, Width};
pub use name::Name;
pub use source::{Location, Source, Span};
pub use stack::recurse;
pub use watch::{Stop, Watch};

//! What tells the two direct meanings apart.

use crate::fact::Fact;
use crate::int::{IntOp, Width};
use crate::outcome::Outcome;
use crate::sort::Sort;
use crate::source::Span;
use crate::term::Term;

/// Answers what a run cannot work out from its values. An `Err` ends the run with that outcome.
pub trait World {
    fn choose(&mut self, at: Span) -> Result<bool, Outcome>;
    fn unknown(&mut self, sort: Sort, at: Span) -> Result<Term, Outcome>;
    fn input(&mut self, width: Width, at: Span) -> Result<Term, Outcome>;
    /// What the unknown `id` has been found to be.
    fn binding(&self, id: u32) -> Option<&Term>;
    /// Takes `fact` or `contrary`, its negation, to be true, and says whether it was `fact`.
    fn decide(&mut self, fact: Fact, contrary: Fact, at: Span) -> Result<bool, Outcome>;
    /// Names the result of an operator on integers that are not both known.
    fn define(&mut self, op: IntOp, width: Width, a: &Term, b: &Term) -> Term;
    /// Whether the unknown `id` has no sort, so that a caller might have meant a function.
    fn is_untyped(&self, id: u32) -> bool;
    /// Gives the free unknown function `id` an entry for `arguments`, unless they hold it.
    fn add_entry(&mut self, id: u32, arguments: Term) -> bool;
}

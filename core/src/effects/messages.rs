//! What every meaning says when an interpreter breaks a law, or an effect gets a bad operand.

#![expect(missing_docs, reason = "a message says what it is for")]

use crate::diagnostic::Diagnostic;
use crate::int::{Int, Width};
use crate::name::Name;
use crate::source::Span;

pub(crate) const CAUGHT_EXIT: &str = "the interpreter went on after an effect gave `Err`; \
    pass it up with `?`, and handle exceptions with the `catch` effect";
pub(crate) const BAD_JUMP: &str = "the interpreter jumped to a point that no enclosing `join` \
    of this function has; leave a function with the `throw` effect";
pub const NOT_AN_INTEGER: &str = "expected an integer";
pub const NOT_A_FUNCTION: &str = "expected a function";
pub const NOT_A_CELL: &str = "expected a mutable cell";
pub const WRONG_ARITY: &str = "the function takes another number of arguments";
pub const INCOMPARABLE: &str = "cannot compare values that hold a function or a cell";
pub const UNKNOWN_FUNCTION: &str = "a call of an unknown that has no function sort";
pub const OPAQUE_ARGUMENT: &str = "an unknown function was given a function or a cell";
pub const UNKNOWN_OPERAND: &str = "an operation that needs known values got an unknown";
pub const BAD_RESULT: &str = "a primitive whose result is not a value";

pub(crate) fn undefined<'n>(
    at: Span,
    name: Name,
    known: impl IntoIterator<Item = &'n Name>,
) -> Diagnostic {
    Diagnostic::at(at, format!("`{name}` is not defined")).suggesting(&name, known)
}

/// The run needs an answer that only a search can give. `what` says which: "is a choice".
pub fn undetermined(at: Span, what: &str) -> Diagnostic {
    Diagnostic::at(at, format!("this {what}, so the program has no single outcome"))
        .with_help("use `solve` to search its values")
}

pub fn out_of_input(at: Span) -> Diagnostic {
    Diagnostic::at(at, "the program reads more input than it was given")
        .with_help("give more, as in `--input 1,2`")
}

pub fn unfit_input(at: Span, n: &Int, width: Width) -> Diagnostic {
    let (low, high) = width.range().unwrap_or_default();
    Diagnostic::at(at, format!("the input {n} does not fit: it must be from {low} to {high}"))
}

//! Shows the path that a call takes.

use forkwise_core::internal::Calls;
use forkwise_core::{Entry, Int, Route, Term, Trace};

use crate::options::Options;
use crate::report::Error;

/// One path, fork by fork.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// What was run on unknowns: the function that the expression calls, or else the expression.
    pub entry: Entry,
    /// The values that chose the path, if the expression is such a call.
    pub args: Option<Vec<Term>>,
    /// The run.
    pub trace: Trace,
}

/// Runs `expression` on [`Symbolic`](forkwise_core::Symbolic).
///
/// If it calls one of the program's functions on known data, the function runs on unknowns along the
/// path that the data and `input` take, which shows every other call that behaves alike. Otherwise
/// the expression runs on its own unknowns, along the first arm of each fork.
pub fn explain(expression: &Entry, input: &[Int], options: &Options) -> Result<Explanation, Error> {
    let bounds = options.path_bounds();
    let (entry, args) = match expression.as_call(&bounds) {
        Some((function, args)) if are_of_its_sorts(&function, &args)? => (function, Some(args)),
        _ => (expression.clone(), None),
    };
    let route = Route::of(args.clone().unwrap_or_default(), input.to_vec());
    Ok(Explanation { trace: entry.trace(route, &bounds)?, entry, args })
}

/// Other values lie on no path of the function's unknowns.
fn are_of_its_sorts(function: &Entry, args: &[Term]) -> Result<bool, Error> {
    let sorts = function.sorts(&function.stage()?)?;
    Ok(function.unknowns().iter().zip(args).all(|(unknown, arg)| sorts.contains(unknown.sort, arg)))
}

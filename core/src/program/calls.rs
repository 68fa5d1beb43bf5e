//! Reads calls off a concrete run.

use std::rc::Rc;

use super::{Entry, Run};
use crate::bounds::Bounds;
use crate::direct::{Concrete, Oracle};
use crate::name::Name;
use crate::outcome::Outcome;
use crate::sort::Sorts;
use crate::source::Span;
use crate::term::Term;

/// The calls that an [`Entry`] makes.
#[doc(hidden)]
pub trait Calls {
    /// The user's functions that led to what a run throws, innermost first, each with the place of
    /// its call. Those of a thunk are the ones that led to its making. Recursion is listed once.
    fn call_stack(&self, args: &[Term], oracle: Oracle, bounds: &Bounds) -> Vec<(Name, Span)>;

    /// Runs it with each part of `args` delayed, and says of each whether it was forced: parents
    /// first, and with the table of a function as one part. Where a language takes a part to be a value
    /// without forcing it, the run is not that of [`Entry::run`].
    fn demands(&self, args: &[Term], oracle: Oracle, bounds: &Bounds) -> (Run, Vec<bool>);

    /// If this is an expression that calls one of the program's functions on plain data: that
    /// function, and the arguments.
    fn as_call(&self, bounds: &Bounds) -> Option<(Entry, Vec<Term>)>;
}

impl Calls for Entry {
    fn call_stack(&self, args: &[Term], oracle: Oracle, bounds: &Bounds) -> Vec<(Name, Span)> {
        let mut calls = Vec::new();
        let run = self.run_by(args, oracle, bounds, |fx, args| {
            fx.keep_stack();
            let result = self.start.concrete(fx, args).and_then(|value| fx.settle(value));
            result.inspect_err(|_| calls = fx.thrown_in())
        });
        if matches!(run.outcome, Outcome::Throws(..)) { calls } else { Vec::new() }
    }

    fn demands(&self, args: &[Term], oracle: Oracle, bounds: &Bounds) -> (Run, Vec<bool>) {
        let (twisted, forced) = (self.twisted(), Rc::default());
        let run = self.run_by(args, oracle, bounds, |fx, _| {
            let args = args.iter().map(|arg| fx.watched(arg, &forced));
            let args = args.collect::<Result<Vec<_>, _>>()?;
            match &twisted {
                Some(twisted) => twisted.interpret(fx, &args),
                None => self.start.concrete(fx, &args),
            }
        });
        (run, forced.take())
    }

    fn as_call(&self, bounds: &Bounds) -> Option<(Entry, Vec<Term>)> {
        if self.program.is_lazy() {
            return self.as_lazy_call(bounds);
        }
        let mut fx = Concrete::new(Oracle::default(), bounds.clone());
        self.unknowns().is_empty().then(|| self.start.concrete(&mut fx, &[]).ok())??;
        let (name, args) = fx.pending_call()?;
        let entry = self.program.function(&name).ok()?;
        let fits = entry.unknowns().len() == args.len() && args.iter().all(Term::is_known);
        fits.then_some((entry, args))
    }
}

impl Entry {
    /// A lazy call is given thunks, so each argument is evaluated on its own.
    fn as_lazy_call(&self, bounds: &Bounds) -> Option<(Entry, Vec<Term>)> {
        let ((name, spans), source) = (self.start.call()?, self.source.as_ref()?);
        let value = |span: &Span| {
            let arg = self.program.expression(source.text().get(span.bytes())?).ok()?;
            let outcome = arg.run(&[], Oracle::default(), bounds).outcome;
            if let Outcome::Returns(value) = outcome { Some(value) } else { None }
        };
        let args: Vec<_> = spans.iter().map(value).collect::<Option<_>>()?;
        let fits = |entry: &Entry| {
            let roots = || entry.unknowns().iter().map(|unknown| unknown.sort);
            let sorts = Sorts::new(roots(), |name| entry.start.constructors(name));
            let holds =
                |sorts: Sorts| roots().zip(&args).all(|(sort, arg)| sorts.contains(sort, arg));
            roots().count() == args.len() && sorts.is_ok_and(holds)
        };
        let entry = self.program.variants(name).ok()?.into_iter().find(fits)?;
        // The expression may be at other types than the function is tried at.
        let outcome = |entry: &Entry, args| entry.run(args, Oracle::default(), bounds).outcome;
        (outcome(&entry, &args) == outcome(self, &[])).then(|| (entry, args.clone()))
    }
}

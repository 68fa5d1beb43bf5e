//! Makes versions of a function ready to be compared, and checks that they can be.

use rustc_hash::FxHashSet;

use super::{Entry, Errors};
use crate::diagnostic::Diagnostic;
use crate::int::Width;
use crate::language::Function;
use crate::sort::{Sort, Sorts};

/// An [`Entry`] as one version among several.
#[doc(hidden)]
pub trait Comparing {
    /// This function as a version under comparison, whose preconditions are not assumed.
    fn without_preconditions(&self) -> Entry;

    /// Fails unless this can run on the unknowns of `reference`. Each version declares its own data
    /// types, which are matched by their constructors' names and arities.
    fn must_match(&self, reference: &Entry) -> Result<(), Diagnostic>;
}

impl Comparing for Entry {
    fn without_preconditions(&self) -> Entry {
        self.varied(None, |function| Function { assumes_preconditions: false, ..function })
    }

    fn must_match(&self, reference: &Entry) -> Result<(), Diagnostic> {
        let fail = |what: String| {
            let message = format!("`{}` does not match the reference: {what}", self.title());
            Err(self.place(Diagnostic::at(self.span(), message)))
        };
        let count =
            |entry: &Entry| entry.function().map_or(entry.unknowns().len(), |it| it.params.len());
        if count(self) != count(reference) {
            return fail(format!("it has {} parameters, not {}", count(self), count(reference)));
        } else if self.unknowns().len() != reference.unknowns().len() {
            return fail("its result is of another type".into());
        }
        let (own_roots, own) = self.interface()?;
        let (their_roots, theirs) = reference.interface()?;
        let mut work: Vec<_> = own_roots.into_iter().zip(their_roots).rev().collect();
        let mut seen = FxHashSet::default();
        while let Some(pair) = work.pop() {
            match pair {
                (Sort::Any, _) | (_, Sort::Any) => {}
                (a, b) if !seen.insert((a, b)) => {}
                (a @ Sort::Function(_), b @ Sort::Function(_))
                    if let Some(((xs, x), (ys, y))) = own.signature(a).zip(theirs.signature(b))
                        && xs.len() == ys.len() =>
                {
                    work.extend(xs.iter().copied().zip(ys.iter().copied()).chain([(x, y)]));
                }
                (a @ Sort::Data(_), b @ Sort::Data(_)) => {
                    for wanted in theirs.constructors(b) {
                        let Some(fields) = own.fields(a, wanted.name, wanted.fields.len()) else {
                            // A lazy version can do without a function until its value is demanded.
                            let can_wait =
                                wanted.is_call && !wanted.is_wrapper && self.program.is_lazy();
                            if can_wait || wanted.is_unmakeable {
                                continue;
                            }
                            let (name, arity) = (wanted.name, wanted.fields.len());
                            return fail(format!(
                                "its {} has no `{name}` with {arity} fields",
                                describe(a)
                            ));
                        };
                        work.extend(fields.iter().copied().zip(wanted.fields.iter().copied()));
                    }
                }
                (a, b) if a == b => {}
                (a, b) => {
                    return fail(format!("it has {} in place of {}", describe(a), describe(b)));
                }
            }
        }
        Ok(())
    }
}

impl Entry {
    /// This function, giving what [`Language::observe`](crate::Language::observe) sees of its outcome.
    /// Its unknowns are the parameters and then the probes.
    pub fn observed(&self, errors: Errors) -> Entry {
        self.varied(Some(errors), |function| function)
    }

    /// This query, taken as a call of `function`, so that its result can be
    /// [`observed`](Self::observed) and compared as the function's is.
    pub fn as_result_of(&self, function: &Function) -> Entry {
        self.starting(self.start.varied(function.clone(), None))
    }

    fn varied(&self, observed: Option<Errors>, vary: impl FnOnce(Function) -> Function) -> Entry {
        let Some(function) = self.function() else { return self.clone() };
        self.starting(self.start.varied(vary(function.clone()), observed))
    }

    /// The sorts of the unknowns and the result.
    fn interface(&self) -> Result<(Vec<Sort>, Sorts), Diagnostic> {
        let result = self.function().map_or(Sort::Any, |it| it.observed.unwrap_or(it.result));
        let roots: Vec<_> = self.unknowns().iter().map(|it| it.sort).chain([result]).collect();
        let sorts = Sorts::new(roots.clone(), |name| self.start.constructors(name))?;
        Ok((roots, sorts))
    }
}

fn describe(sort: Sort) -> String {
    match sort {
        Sort::Data(name) | Sort::Function(name) | Sort::Constant(name) => format!("`{name}`"),
        Sort::Int(Width::Char) => "a character".into(),
        Sort::Int(width) => match width.range() {
            Some((low, high)) => format!("an integer from {low} to {high}"),
            None => "an unbounded integer".into(),
        },
        Sort::Boolean => "a Boolean".into(),
        Sort::Any => "any value".into(),
    }
}

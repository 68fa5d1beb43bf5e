//! How a run ends.

use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::term::Term;
use crate::watch::Stop;

/// How a run ends.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// It gave this value.
    Returns(Term),
    /// It threw this value, here.
    Throws(Term, Span),
    /// It could not go on.
    Stuck(Stuck),
    /// It came to this target of [`Entry::until`](crate::Entry::until).
    Reached(Span),
    /// It met a bound.
    Exhausted(Stop),
    /// It reached something that cannot be run, which says nothing about the program.
    Unsupported(Diagnostic),
}

/// Why a run could not go on.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stuck {
    /// What was wrong.
    pub why: String,
    /// Where.
    pub at: Span,
    /// The value at fault, unless there is none or it is very large.
    pub culprit: Option<Term>,
    /// Whether the input is at fault, rather than the program.
    pub outside_domain: bool,
}

impl Outcome {
    /// Where the run ended, unless it returned or met a bound.
    pub fn at(&self) -> Option<Span> {
        match self {
            Outcome::Throws(_, at) | Outcome::Stuck(Stuck { at, .. }) | Outcome::Reached(at) => {
                Some(*at)
            }
            Outcome::Unsupported(diagnostic) => Some(diagnostic.span()),
            Outcome::Returns(_) | Outcome::Exhausted(_) => None,
        }
    }

    /// The value that was returned or thrown.
    pub fn value(&self) -> Option<&Term> {
        match self {
            Outcome::Returns(value) | Outcome::Throws(value, _) => Some(value),
            _ => None,
        }
    }

    /// Whether a run that a search said would end so may end as `actual`. Only a concrete run forces
    /// the thunks in what is thrown.
    #[doc(hidden)]
    pub fn predicts(&self, actual: &Outcome) -> bool {
        match (self, actual) {
            (Outcome::Throws(predicted, _), Outcome::Throws(actual, _))
                if !predicted.is_known() =>
            {
                covers(predicted, actual, &|part, _| *part == Term::Opaque)
            }
            _ => self == actual,
        }
    }

    /// Whether it is `other` with one or more parts [undefined](Term::undefined), or undefined as a
    /// whole. A version that gives it is the stricter one.
    pub fn is_less_defined_than(&self, other: &Outcome) -> bool {
        self != other
            && match (self, other) {
                (Outcome::Throws(error, _), _) => *error == Term::undefined(),
                (Outcome::Returns(less), Outcome::Returns(more)) => {
                    let (undefined, elided) = (Term::undefined(), Term::elided());
                    covers(less, more, &|a, b| *a == undefined || *a == elided || *b == elided)
                }
                _ => false,
            }
    }

    /// The same outcome with its returned or thrown value replaced.
    pub fn map(&self, f: impl FnOnce(&Term) -> Term) -> Outcome {
        match self {
            Outcome::Returns(value) => Outcome::Returns(f(value)),
            Outcome::Throws(error, at) => Outcome::Throws(f(error), *at),
            other => other.clone(),
        }
    }
}

/// Whether two terms are equal but for the pairs of parts that are `excused`.
fn covers(a: &Term, b: &Term, excused: &impl Fn(&Term, &Term) -> bool) -> bool {
    match (a, b) {
        _ if excused(a, b) => true,
        (Term::Data(a, xs), Term::Data(b, ys)) => {
            let parts = || xs.iter().zip(&**ys).all(|(x, y)| covers(x, y, excused));
            a == b && xs.len() == ys.len() && crate::recurse(parts)
        }
        _ => a == b,
    }
}

/// Outcomes are equal when they are of one kind with the same value or bound. Places and
/// messages do not count.
impl PartialEq for Outcome {
    fn eq(&self, other: &Outcome) -> bool {
        match (self, other) {
            (Outcome::Exhausted(a), Outcome::Exhausted(b)) => a == b,
            _ => {
                std::mem::discriminant(self) == std::mem::discriminant(other)
                    && self.value() == other.value()
            }
        }
    }
}

impl Eq for Outcome {}

//! What a path knows of its unknowns.

use crate::int::Relation;
use crate::shape::Shape;
use crate::sort::Sort;
use crate::term::Term;

/// One line of a path's condition.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fact {
    /// The two values are the same.
    Equal(Term, Term),
    /// The values of at least one pair differ.
    Differs(Vec<(Term, Term)>),
    /// The two values are integers in this relation.
    Compare(Relation, Term, Term),
    /// The value has this shape.
    Is(Term, Shape),
    /// The value has some other shape.
    IsNot(Term, Shape),
    /// The value is of this sort, which its place among the arguments does not already say.
    Within(Term, Sort),
}

impl Fact {
    /// The values that it speaks of.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Fact::Equal(a, b) | Fact::Compare(_, a, b) => vec![a, b],
            Fact::Differs(pairs) => pairs.iter().flat_map(|(a, b)| [a, b]).collect(),
            Fact::Is(term, _) | Fact::IsNot(term, _) | Fact::Within(term, _) => vec![term],
        }
    }

    /// The same fact about other values, made left to right.
    pub fn map(&self, mut f: impl FnMut(&Term) -> Term) -> Fact {
        match self {
            Fact::Equal(a, b) => Fact::Equal(f(a), f(b)),
            Fact::Differs(pairs) => {
                Fact::Differs(pairs.iter().map(|(a, b)| (f(a), f(b))).collect())
            }
            Fact::Compare(relation, a, b) => Fact::Compare(*relation, f(a), f(b)),
            Fact::Is(term, shape) => Fact::Is(f(term), shape.clone()),
            Fact::IsNot(term, shape) => Fact::IsNot(f(term), shape.clone()),
            Fact::Within(term, sort) => Fact::Within(f(term), *sort),
        }
    }
}

//! What a `switch` can test.

use crate::int::Int;
use crate::name::Name;

/// A test of the outermost layer of a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// This constructor, with this many fields.
    Data(Name, usize),
    /// This integer.
    Literal(Int),
    /// Any integer.
    Int,
    /// Any function.
    Function,
}

impl Shape {
    /// The constructor `name` with `arity` fields.
    pub fn data(name: impl Into<Name>, arity: usize) -> Shape {
        Shape::Data(name.into(), arity)
    }

    /// `true` or `false`.
    pub fn boolean(truth: bool) -> Shape {
        Shape::Data(Name::boolean(truth), 0)
    }

    /// How many fields an arm for this shape gets.
    pub fn arity(&self) -> usize {
        match self {
            Shape::Data(_, arity) => *arity,
            _ => 0,
        }
    }
}

//! The small types that effects take and give.

use super::Effects;
use crate::int::{IntOp, Relation, Width};
use crate::name::Name;
use crate::source::Span;
use crate::term::Term;

/// Evaluation is leaving early. It says no more than that: pass it up with `?`.
#[derive(Debug)]
pub struct Exit(pub(crate) ());

/// Names an enclosing [`join`](crate::Effects::join).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub(crate) u64);

/// Something written in the source that a run can come to. See [`mark`](crate::Effects::mark).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// The evaluation of an expression or a statement starts.
    Expression,
    /// The evaluation of what is bound to this name starts. The body of a function has this mark
    /// without the interpreter's help.
    Binding(Name),
}

/// An operator on two values, to keep in a syntax tree and give to
/// [`binary`](crate::Derived::binary).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operator {
    /// As [`arith`](crate::Effects::arith).
    Arith(IntOp, Width),
    /// As [`compare`](crate::Effects::compare).
    Compare(Relation),
    /// As [`equal`](crate::Effects::equal).
    Equal,
    /// The opposite of `Equal`.
    NotEqual,
}

/// What the framework knows of a function besides its body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Signature {
    /// The name that `--cost` and reports use.
    pub name: Name,
    /// The number of parameters.
    pub arity: usize,
    /// Where it is defined.
    pub span: Span,
    /// Whether it may be given fewer or more arguments than it has parameters.
    pub curried: bool,
    /// Whether a call costs nothing against the budget.
    pub free: bool,
    /// Tells apart globals that have one name and one place.
    pub instance: u32,
}

impl Signature {
    /// A function that takes exactly `arity` arguments, and costs 1 a call.
    pub fn new(name: impl Into<Name>, arity: usize) -> Signature {
        let (name, span) = (name.into(), Span::default());
        Signature { name, arity, span, curried: false, free: false, instance: 0 }
    }

    /// Says where it is defined. This also tells apart globals of one name.
    pub fn at(self, span: Span) -> Signature {
        Signature { span, ..self }
    }

    /// Numbers one of several copies of a function, such as those for each of its types.
    pub fn instance(self, instance: u32) -> Signature {
        Signature { instance, ..self }
    }

    /// With too few arguments, a call gives a function of the rest. With too many, it calls the
    /// result with the rest.
    pub fn curried(self) -> Signature {
        Signature { curried: true, ..self }
    }

    /// Calls cost nothing: for dispatch and other functions that are not in the user's source.
    pub fn free(self) -> Signature {
        Signature { free: true, ..self }
    }

    /// That of the body of a thunk.
    pub(crate) fn thunk(name: impl Into<Name>, span: Span) -> Signature {
        Signature::new(name, 0).at(span).free()
    }

    /// Marks the start of the body, if the function is written in the source.
    #[inline]
    pub(crate) fn mark<'p>(&self, fx: &mut impl Effects<'p>) -> Result<(), Exit> {
        if self.free { Ok(()) } else { fx.mark(Mark::Binding(self.name), self.span) }
    }
}

/// A pure Rust function on known values, such as floating-point arithmetic.
#[derive(Debug)]
pub struct Primitive {
    pub(crate) name: &'static str,
    pub(crate) apply: fn(&[Term]) -> Result<Term, String>,
}

impl Primitive {
    /// A primitive, to keep in a `static`.
    pub const fn new(name: &'static str, apply: fn(&[Term]) -> Result<Term, String>) -> Primitive {
        Primitive { name, apply }
    }

    /// The name that the command tree shows.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The result on `args`, or why the run is stuck.
    pub fn apply(&self, args: &[Term]) -> Result<Term, String> {
        (self.apply)(args)
    }
}

//! Values as plain data: what goes into a run, and what comes out.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use crate::int::{Int, IntOp, Width};
use crate::name::Name;
use crate::stack::recurse;

/// The constructor of a tuple of any length.
pub(crate) const TUPLE: &str = ",";

/// The constructors of terms that are no value of any language. No lexer makes a name with a space.
pub(crate) mod marker {
    pub(crate) const ELIDED: &str = " elided";
    pub(crate) const UNDEFINED: &str = " undefined";
    /// Holds an integer or a function of an argument that may be partial.
    pub(crate) const DEFINED: &str = " defined";
    pub(crate) const THREW: &str = " threw";
}

/// A value, perhaps with unknown parts. Cloning is cheap, and depth is no danger.
#[derive(Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Term {
    /// An integer.
    Int(Int),
    /// A constructor and its fields.
    Data(Name, Fields),
    /// An unknown, printed as `_0`, `_1` and so on.
    Unknown(u32),
    /// An unknown that has a name in the source.
    Variable(Name),
    /// An operator on two integers that are not both known.
    Arith(IntOp, Width, Fields),
    /// A part that does not matter, printed as `_`.
    Any,
    /// A function, a thunk, or a cell met inside itself. Any other cell shows as its content.
    Opaque,
}

impl Term {
    /// The most nodes that a value may have when it is taken out of a run. Values share their
    /// parts, so a short run can build one that no memory could print.
    #[doc(hidden)]
    pub const MAX_NODES: u64 = 1 << 24;

    /// The constructor `name` with these fields.
    pub fn data(name: impl Into<Name>, fields: impl IntoIterator<Item = Term>) -> Term {
        Term::Data(name.into(), fields.into_iter().collect())
    }

    /// An integer.
    pub fn int(n: impl Into<Int>) -> Term {
        Term::Int(n.into())
    }

    /// `true` or `false`.
    pub fn boolean(truth: bool) -> Term {
        Term::data(Name::boolean(truth), [])
    }

    /// Stands for a part of a result that was not looked at.
    pub fn elided() -> Term {
        Term::data(marker::ELIDED, [])
    }

    /// The undefined part of an argument of [`Entry::partial`](crate::Entry::partial). It is also what
    /// forcing such a part throws, and what stands in a result for a part that throws so.
    pub fn undefined() -> Term {
        Term::data(marker::UNDEFINED, [])
    }

    /// What was seen of the error, if this stands for a part of a lazy result that throws when two
    /// versions are compared.
    pub fn as_thrown(&self) -> Option<&Term> {
        match self {
            Term::Data(name, error) if &**name == marker::THREW => error.first(),
            _ => None,
        }
    }

    /// The Boolean that this is, if it is one.
    pub fn as_boolean(&self) -> Option<bool> {
        [true, false].into_iter().find(|&truth| *self == Term::boolean(truth))
    }

    /// The number that it holds, if it is an integer from [`Int::from_float`].
    pub fn as_float(&self) -> Option<f64> {
        let Term::Int(bits) = self else { return None };
        Some(f64::from_bits(bits.to_i64()? as u64))
    }

    /// The fields of a constructor or the operands of an operator.
    pub fn fields(&self) -> &[Term] {
        match self {
            Term::Data(_, fields) | Term::Arith(_, _, fields) => fields,
            _ => &[],
        }
    }

    /// The number of nodes, counting shared parts each time. It takes constant time.
    pub fn size(&self) -> u64 {
        match self {
            Term::Data(_, Fields(Some(node))) | Term::Arith(_, _, Fields(Some(node))) => node.size,
            _ => 1,
        }
    }

    /// Whether it has two large fields. Only by sharing such terms can a value's size outgrow its
    /// memory exponentially, so these are the ones worth remembering while it is walked.
    pub(crate) fn branches(&self) -> bool {
        self.fields().iter().filter(|field| field.size() > 16).nth(1).is_some()
    }

    /// Whether it is only integers and constructors. It takes constant time.
    pub fn is_known(&self) -> bool {
        match self {
            Term::Int(_) => true,
            Term::Data(_, Fields(node)) => node.as_ref().is_none_or(|node| node.known),
            _ => false,
        }
    }

    /// This term and all its parts, parents first and left to right.
    pub fn parts(&self) -> impl Iterator<Item = &Term> {
        let mut work = vec![self];
        std::iter::from_fn(move || {
            let term = work.pop()?;
            work.extend(term.fields().iter().rev());
            Some(term)
        })
    }

    /// This term with each unknown replaced, left to right.
    #[doc(hidden)]
    pub fn replace_unknowns(&self, replace: &mut impl FnMut(u32) -> Term) -> Term {
        let mut all = |fields: &Fields| {
            recurse(|| fields.iter().map(|field| field.replace_unknowns(replace)).collect())
        };
        match self {
            _ if self.is_known() => self.clone(),
            Term::Data(name, fields) => Term::Data(*name, all(fields)),
            Term::Arith(op, width, operands) => Term::Arith(*op, *width, all(operands)),
            Term::Unknown(id) => replace(*id),
            _ => self.clone(),
        }
    }
}

/// The parts of a [`Term`]: a shared slice, made with `collect`.
#[derive(Clone, Default)]
pub struct Fields(Option<Arc<Node>>);

struct Node {
    terms: Vec<Term>,
    size: u64,
    known: bool,
}

impl FromIterator<Term> for Fields {
    fn from_iter<I: IntoIterator<Item = Term>>(terms: I) -> Fields {
        let terms: Vec<_> = terms.into_iter().collect();
        let size = terms.iter().map(Term::size).fold(1, u64::saturating_add);
        let known = terms.iter().all(Term::is_known);
        Fields((!terms.is_empty()).then(|| Arc::new(Node { terms, size, known })))
    }
}

impl Deref for Fields {
    type Target = [Term];

    fn deref(&self) -> &[Term] {
        self.0.as_ref().map_or(&[], |node| &node.terms)
    }
}

impl PartialEq for Fields {
    fn eq(&self, other: &Fields) -> bool {
        match (&self.0, &other.0) {
            (Some(a), Some(b)) => {
                Arc::ptr_eq(a, b) || a.size == b.size && recurse(|| a.terms == b.terms)
            }
            (a, b) => a.is_none() && b.is_none(),
        }
    }
}

impl Eq for Fields {}

impl Hash for Fields {
    fn hash<H: Hasher>(&self, state: &mut H) {
        recurse(|| (**self).hash(state));
    }
}

impl fmt::Debug for Fields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

/// Takes over the parts of every node that only this one holds, so dropping never recurses.
impl Drop for Node {
    fn drop(&mut self) {
        while let Some(term) = self.terms.pop() {
            if let Term::Data(_, Fields(Some(node))) | Term::Arith(_, _, Fields(Some(node))) = term
                && let Some(mut node) = Arc::into_inner(node)
            {
                self.terms.extend(node.terms.drain(..).filter(|it| !it.fields().is_empty()));
            }
        }
    }
}

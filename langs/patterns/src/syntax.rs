//! The syntax tree, with names resolved and sugar removed.

use std::sync::{Arc, LazyLock};

use forkwise_core::{
    Int, IntOp, Match, Name, Notation, Query, Relation, Signature, Span, Spanned, recurse,
};
use indexmap::{IndexMap, IndexSet};

pub(crate) static NIL: LazyLock<Name> = LazyLock::new(|| Name::new(Notation::NIL));
pub(crate) static CONS: LazyLock<Name> = LazyLock::new(|| Name::new(Notation::CONS));

/// A program of the pattern language.
pub struct Patterns {
    pub(crate) globals: Globals,
    /// In the order of `globals.definitions`.
    pub(crate) definitions: Vec<Lambda>,
    pub(crate) queries: Vec<Query<Arc<Expr>>>,
}

/// The names that a whole program declares, in order.
#[derive(Default)]
pub(crate) struct Globals {
    pub(crate) atoms: IndexSet<Name>,
    /// Each with its number of parameters.
    pub(crate) definitions: IndexMap<Name, usize>,
}

impl Globals {
    pub(crate) fn names(&self) -> impl Iterator<Item = Name> {
        self.definitions.keys().chain(&self.atoms).copied()
    }
}

pub(crate) type Expr = Spanned<Kind>;

pub enum Kind {
    Int(Int),
    /// A parameter, a local or a query's unknown.
    Variable(Name),
    /// The function at this position among the program's definitions.
    Definition(usize),
    /// A constructor, an atom, a Boolean or a tuple.
    Construct(Name, Vec<Expr>),
    /// Elements, and the list that follows them.
    List(Vec<Expr>, Expr),
    Lambda(Lambda),
    /// The function has no effect to make until it has all of these arguments, or else only the
    /// first of them has effects. So evaluating them all before the call keeps the curried order.
    Call(Expr, Vec<Expr>),
    Let(Name, Expr, Expr),
    LetRec(Vec<Lambda>, Expr),
    If(Expr, Expr, Expr),
    Case(Case),
    Binary(Operator, Expr, Expr),
    Choose(Expr, Expr),
    Unknown,
    Throw(Expr),
    Fail,
}

/// An operator that evaluates both of its operands.
#[derive(Clone, Copy)]
pub enum Operator {
    Equal,
    Compare(Relation),
    Arith(IntOp),
    Divide(IntOp),
    Range(Over),
}

/// What a range runs over, as far as its text shows.
#[derive(Clone, Copy)]
pub enum Over {
    /// Integers, and as many as the text says. Only such a range is free, like a list literal.
    Literals,
    Integers,
    Atoms,
    Either,
}

/// A `def`, a member of a `let rec`, or a `\`.
pub struct Lambda {
    pub(crate) signature: Signature,
    pub(crate) params: Vec<Name>,
    pub(crate) body: Expr,
}

pub struct Case {
    pub(crate) subject: Expr,
    pub(crate) patterns: Match,
    pub(crate) arms: Vec<Arm>,
}

pub(crate) struct Arm {
    pub(crate) guard: Option<Expr>,
    pub(crate) body: Expr,
}

impl Kind {
    pub(crate) fn at(self, span: Span) -> Expr {
        Spanned::new(span, self)
    }

    pub(crate) fn constant(name: Name) -> Kind {
        Kind::Construct(name, Vec::new())
    }

    /// Whether evaluating it only builds a value, so that when it happens makes no difference.
    pub(crate) fn is_inert(&self) -> bool {
        recurse(|| match self {
            Kind::Int(_) | Kind::Variable(_) | Kind::Definition(_) | Kind::Lambda(_) => true,
            Kind::Construct(_, fields) => fields.iter().all(|it| it.is_inert()),
            Kind::List(elements, rest) => {
                elements.iter().all(|it| it.is_inert()) && rest.is_inert()
            }
            _ => false,
        })
    }
}

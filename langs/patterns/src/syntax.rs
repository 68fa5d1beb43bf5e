//! The syntax tree, with names resolved and sugar removed.

use std::mem;
use std::sync::LazyLock;

use forkwise_core::{Int, IntOp, Match, Name, Notation, Relation, Signature, Span, recurse};

pub(crate) static NIL: LazyLock<Name> = LazyLock::new(|| Name::new(Notation::NIL));
pub(crate) static CONS: LazyLock<Name> = LazyLock::new(|| Name::new(Notation::CONS));

/// An expression of the pattern language.
pub struct Expr {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
}

pub(crate) enum Kind {
    Int(Int),
    /// A parameter, a local or a query's unknown.
    Variable(Name),
    /// The function at this position among the program's definitions.
    Definition(usize),
    /// A constructor, an atom, a Boolean or a tuple.
    Construct(Name, Vec<Expr>),
    /// Elements, and the list that follows them.
    List(Vec<Expr>, Box<Expr>),
    Lambda(Box<Lambda>),
    /// The function has no effect to make until it has all of these arguments, or else only the
    /// first of them has effects. So evaluating them all before the call keeps the curried order.
    Call(Box<Expr>, Vec<Expr>),
    Let(Name, Box<[Expr; 2]>),
    LetRec(Vec<Lambda>, Box<Expr>),
    If(Box<[Expr; 3]>),
    Case(Box<Case>),
    Binary(Operator, Box<[Expr; 2]>),
    Choose(Box<[Expr; 2]>),
    Unknown,
    Throw(Box<Expr>),
    Fail,
}

/// An operator that evaluates both of its operands.
#[derive(Clone, Copy)]
pub(crate) enum Operator {
    Equal,
    Compare(Relation),
    Arith(IntOp),
    Divide(IntOp),
    Range(Over),
}

/// What a range runs over, as far as its text shows.
#[derive(Clone, Copy)]
pub(crate) enum Over {
    /// Integers, and as many as the text says. Only such a range is free, like a list literal.
    Literals,
    Integers,
    Atoms,
    Either,
}

/// A `def`, a member of a `let rec`, or a `\`.
pub(crate) struct Lambda {
    pub(crate) signature: Signature,
    pub(crate) params: Vec<Name>,
    pub(crate) body: Expr,
}

pub(crate) struct Case {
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
        Expr { kind: self, span }
    }

    pub(crate) fn constant(name: Name) -> Kind {
        Kind::Construct(name, Vec::new())
    }
}

impl Expr {
    /// Whether evaluating it only builds a value, so that when it happens makes no difference.
    pub(crate) fn is_inert(&self) -> bool {
        recurse(|| match &self.kind {
            Kind::Int(_) | Kind::Variable(_) | Kind::Definition(_) | Kind::Lambda(_) => true,
            Kind::Construct(_, fields) => fields.iter().all(Expr::is_inert),
            Kind::List(elements, rest) => elements.iter().all(Expr::is_inert) && rest.is_inert(),
            _ => false,
        })
    }
}

/// A long chain of operators or of `let`s is a deep tree.
impl Drop for Expr {
    fn drop(&mut self) {
        recurse(|| drop(mem::replace(&mut self.kind, Kind::Fail)));
    }
}

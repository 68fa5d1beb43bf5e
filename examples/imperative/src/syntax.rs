//! The syntax tree.

use std::fmt;

use forkwise::prelude::*;

pub(crate) struct Definition {
    pub(crate) signature: Signature,
    pub(crate) params: Vec<(Spanned<Name>, Type)>,
    pub(crate) result: Type,
    pub(crate) body: Block,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Type {
    Int,
    Bool,
    Array,
    /// What a function with no `->` returns.
    Unit,
}

pub(crate) type Block = Vec<Spanned<Statement>>;

pub(crate) enum Statement {
    Var(Name, Node),
    Assign(Spanned<Name>, Node),
    /// `array[index] = value`.
    Store(Spanned<Name>, Node, Node),
    If(Node, Block, Block),
    While(Node, Block),
    Return(Option<Node>),
    Assert(Node),
    Assume(Node),
    Evaluate(Node),
}

pub(crate) type Node = Spanned<Expr>;

/// An expression of Imp.
pub struct Expression(pub(crate) Node);

pub(crate) enum Expr {
    Int(i32),
    Bool(bool),
    Variable(Name),
    /// Each element, and how many times it is repeated if that is written.
    Array(Vec<(Node, Option<Node>)>),
    Index(Node, Node),
    Length(Node),
    Input,
    Not(Node),
    And(Node, Node),
    Or(Node, Node),
    Binary(Operator, Node, Node),
    Call(Name, Vec<Node>),
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Type::Int => "`int`",
            Type::Bool => "`bool`",
            Type::Array => "`int[]`",
            Type::Unit => "no value",
        })
    }
}

//! The one syntax tree. A-normal form is the part of it in which every operand is a variable.

use forkwise_core::{Int, IntOp, Name, Relation, Signature, Spanned};

pub(crate) type Expr = Spanned<Kind>;

pub(crate) enum Kind {
    Int(Int),
    Boolean(bool),
    Input,
    Variable(Name),
    /// A name that nothing binds, and the message that says so.
    Undefined(Name, String),
    Function(Lambda),
    /// With several arguments only if the function is known to wait for all of them.
    Call(Expr, Vec<Expr>),
    /// A chain of `let`s or clauses, and its result.
    Let(Vec<Spanned<Binding>>, Expr),
    If(Expr, Expr, Expr),
    Binary(Operator, Expr, Expr),
    Not(Expr),
    /// The name of its layout, and each field as written, with its position in the layout.
    Record(Name, Vec<(usize, Expr)>),
    Project(Expr, Name),
    Test(Expr, Spanned<Pattern>),
    /// An expression that does not mean what it would in most languages, and a warning of that.
    Misleading(Expr, &'static str),
}

pub(crate) enum Binding {
    Value(Spanned<Name>, Expr),
    Function(Lambda),
    Recursive(Vec<Lambda>),
}

pub(crate) struct Lambda {
    pub(crate) signature: Signature,
    pub(crate) params: Vec<Name>,
    pub(crate) body: Expr,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Operator {
    Arith(IntOp),
    Compare(Relation),
    /// Of two integers or two Booleans.
    Equal,
    And,
    Or,
    Xor,
}

pub(crate) enum Pattern {
    Any,
    Int,
    Function,
    Boolean(bool),
    /// A record with at least these fields.
    Record(Vec<(Name, Spanned<Pattern>)>),
}

impl Binding {
    /// The functions that it defines.
    pub(crate) fn lambdas(&self) -> &[Lambda] {
        match self {
            Binding::Value(_, value) => match &**value {
                Kind::Function(lambda) => std::slice::from_ref(lambda),
                _ => &[],
            },
            Binding::Function(lambda) => std::slice::from_ref(lambda),
            Binding::Recursive(group) => group,
        }
    }
}

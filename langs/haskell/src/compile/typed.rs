//! The typed tree: Haskell without sugar, in which each use of an overloaded name says at which
//! types it is used. It is lazy throughout, and its patterns still nest.

use std::sync::Arc;

use forkwise_core::{Name, Span, Spanned, recurse};

use super::entities::ValueId;
use super::types::{TyVar, Type};
use crate::syntax::ast::Literal;

/// A local variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Var(pub(super) u32);

/// What a name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binder {
    Local(Var),
    Value(ValueId),
}

/// An expression. Generated code has no span, and takes the place of what it is part of.
pub(super) type Expr = Spanned<Kind>;

#[derive(Clone, Debug)]
pub(super) enum Kind {
    /// A name, and a type for each of its overloaded variables. Inside a recursive group without
    /// signatures there are none, and the types are those that the group was entered at.
    Use(Binder, Vec<Type>),
    Literal(Literal, Type),
    Apply(Expr, Vec<Expr>),
    /// It has a name if a call counts against the budget.
    Lambda(Option<Name>, Vec<Var>, Expr),
    Let(Group, Expr),
    If(Expr, Expr, Expr),
    /// Subjects and arms. An arm that fails gives way to the next, and if none is left so does this.
    Match(Vec<Expr>, Vec<Arm>),
    /// The first, or the second if the first fails.
    Or(Expr, Expr),
    /// It is in tail position in an arm, or in the first part of an `Or`.
    Fail,
    /// An exception's constructor, and its message.
    Raise(&'static str, String),
    Unsupported(Arc<str>),
    /// The user wrote an expression here.
    Written(Expr),
    /// The right side of one of the user's named bindings.
    Binding(Name, Expr),
}

/// Bindings that all depend on one another, or one that does not depend on itself.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub(super) recursive: bool,
    pub(super) bindings: Vec<Binding>,
}

#[derive(Clone, Debug)]
pub(super) struct Binding {
    pub(super) var: Var,
    pub(super) overloaded: Vec<TyVar>,
    pub(super) value: Expr,
}

#[derive(Clone, Debug)]
pub(super) struct Arm {
    /// One for each subject.
    pub(super) patterns: Vec<Pattern>,
    pub(super) body: Expr,
}

pub(super) type Pattern = Spanned<PatternKind>;

#[derive(Clone, Debug)]
pub(super) enum PatternKind {
    Any,
    Variable(Var),
    /// Both fit, the first being tried first.
    Both(Pattern, Pattern),
    /// It may leave out the dictionaries, which are the last fields.
    Data(ValueId, Vec<Pattern>),
    /// A field that holds the dictionary of the hidden type with this label.
    Dictionary(Type),
    /// A number or a character.
    Literal(Literal, Type),
    Bang(Pattern),
    Lazy(Pattern),
    /// A function, and what its result must fit.
    View(Expr, Pattern),
}

impl Kind {
    pub(super) fn at(self, span: Span) -> Expr {
        Spanned::new(span, self)
    }

    /// As generated code.
    pub(super) fn glue(self) -> Expr {
        self.at(Span::default())
    }
}

impl PatternKind {
    pub(super) fn glue(self) -> Pattern {
        Spanned::new(Span::default(), self)
    }

    /// Adds the variables that it binds to `found`.
    pub(super) fn variables(&self, found: &mut Vec<Var>) {
        recurse(|| match self {
            PatternKind::Any | PatternKind::Literal(..) | PatternKind::Dictionary(_) => {}
            PatternKind::Variable(var) => found.push(*var),
            PatternKind::Both(a, b) => [a, b].into_iter().for_each(|it| it.variables(found)),
            PatternKind::Data(_, parts) => parts.iter().for_each(|it| it.variables(found)),
            PatternKind::Bang(inner) | PatternKind::Lazy(inner) | PatternKind::View(_, inner) => {
                inner.variables(found);
            }
        });
    }
}

pub(super) fn local(var: Var) -> Expr {
    Kind::Use(Binder::Local(var), Vec::new()).glue()
}

pub(super) fn value(id: ValueId, types: impl Into<Vec<Type>>) -> Expr {
    Kind::Use(Binder::Value(id), types.into()).glue()
}

pub(super) fn apply(function: Expr, args: impl IntoIterator<Item = Expr>) -> Expr {
    let args: Vec<_> = args.into_iter().collect();
    if args.is_empty() { function } else { Kind::Apply(function, args).glue() }
}

/// A lambda that is not in the source, and so costs nothing.
pub(super) fn lambda(params: impl Into<Vec<Var>>, body: Expr) -> Expr {
    Kind::Lambda(None, params.into(), body).glue()
}

/// `let var = value in body`, at one type.
pub(super) fn bind(var: Var, recursive: bool, value: Expr, body: Expr) -> Expr {
    let bindings = vec![Binding { var, overloaded: Vec::new(), value }];
    Kind::Let(Group { recursive, bindings }, body).glue()
}

/// A match of one subject.
pub(super) fn case(subject: Expr, arms: impl IntoIterator<Item = (Pattern, Expr)>) -> Expr {
    let arms = arms.into_iter().map(|(pattern, body)| Arm { patterns: vec![pattern], body });
    Kind::Match(vec![subject], arms.collect()).glue()
}

/// `expr`, or a `PatternMatchFail` at `span` if it fails.
pub(super) fn exhaustive(expr: Expr, what: &str, span: Span) -> Expr {
    let raise = Kind::Raise("PatternMatchFail", format!("Non-exhaustive {what}"));
    Kind::Or(expr, raise.at(span)).at(span)
}

pub(super) fn any() -> Pattern {
    PatternKind::Any.glue()
}

pub(super) fn variable(var: Var) -> Pattern {
    PatternKind::Variable(var).glue()
}

pub(super) fn data(constructor: ValueId, parts: impl IntoIterator<Item = Pattern>) -> Pattern {
    PatternKind::Data(constructor, parts.into_iter().collect()).glue()
}

//! Nodes for syntax trees.

use std::fmt;
use std::ops::Deref;

use crate::source::Span;
use crate::stack::recurse;

/// A boxed node of a syntax tree, with its place in the source. A tree of these may be of any
/// depth: neither dropping it nor [`visit`](crate::Derived::visit)ing it overflows the stack.
///
/// ```
/// use forkwise_core::{Span, Spanned};
///
/// enum Expr {
///     Zero,
///     Next(Spanned<Expr>),
/// }
///
/// let deep = (0..1_000_000).fold(Expr::Zero, |it, _| Expr::Next(Spanned::new(Span::default(), it)));
/// assert!(matches!(&deep, Expr::Next(inner) if matches!(**inner, Expr::Next(_))));
/// ```
pub struct Spanned<T> {
    span: Span,
    /// `None` only while it is dropped.
    node: Option<Box<T>>,
}

impl<T> Spanned<T> {
    /// `node`, written at `span`.
    pub fn new(span: Span, node: T) -> Spanned<T> {
        Spanned { span, node: Some(Box::new(node)) }
    }

    /// Where it is written.
    pub fn span(&self) -> Span {
        self.span
    }

    /// The node that `join` makes of this one and `next`, written from the one to the other.
    pub fn joined<U>(
        self,
        next: Spanned<U>,
        join: impl FnOnce(Self, Spanned<U>) -> T,
    ) -> Spanned<T> {
        Spanned::new(self.span.to(next.span), join(self, next))
    }

    /// The node alone.
    pub fn into_inner(mut self) -> T {
        *self.node.take().expect("taken only at the end")
    }
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.node.as_deref().expect("taken only at the end")
    }
}

impl<T: Clone> Clone for Spanned<T> {
    fn clone(&self) -> Spanned<T> {
        recurse(|| Spanned::new(self.span, T::clone(self)))
    }
}

impl<T: fmt::Debug> fmt::Debug for Spanned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        recurse(|| T::fmt(self, f))
    }
}

impl<T> Drop for Spanned<T> {
    fn drop(&mut self) {
        recurse(|| drop(self.node.take()));
    }
}

//! From a flat chain of operators to a tree, as section 10.6 of the Haskell 2010 report has it.

use forkwise_core::{Diagnostic, Span, Spanned, recurse};

use super::Result;
use crate::syntax::ast::{Associativity, Fixity, Item, Reference};

/// Operands of the kind `T`, grouped.
pub(super) type Tree<'a, T> = Spanned<Node<'a, T>>;

pub(super) enum Node<'a, T> {
    Operand(&'a Spanned<T>),
    Binary(&'a Reference, Tree<'a, T>, Tree<'a, T>),
    Negate(Tree<'a, T>),
}

const NEGATION: Fixity = Fixity { associativity: Associativity::Left, precedence: 6 };

pub(super) fn group<'a, T>(
    chain: &'a [Item<Spanned<T>>],
    fixity: &dyn Fn(&Reference) -> Fixity,
) -> Result<Tree<'a, T>> {
    Reader { rest: chain, fixity }.operand(None)
}

/// Checks that in a section of `operator`, whose operand is on the side `side`, the operand's own
/// operators bind more tightly.
pub(super) fn check_section<T>(
    operator: &Reference,
    side: Associativity,
    operand: &Tree<T>,
    fixity: &dyn Fn(&Reference) -> Fixity,
) -> Result<()> {
    let (outer, inner) = match &**operand {
        Node::Operand(_) => return Ok(()),
        Node::Binary(inner, ..) => (fixity(operator), fixity(inner)),
        Node::Negate(_) => (fixity(operator), NEGATION),
    };
    if inner.precedence > outer.precedence || inner == outer && outer.associativity == side {
        return Ok(());
    }
    let message = format!("the operand of this section binds less tightly than `{operator}`");
    Err(Diagnostic::at(operand.span(), message).with_help("put it in parentheses"))
}

struct Reader<'a, 'f, T> {
    rest: &'a [Item<Spanned<T>>],
    fixity: &'f dyn Fn(&Reference) -> Fixity,
}

/// The operator to the left of what is being read. Negation has no name.
type Left<'a> = Option<(Option<&'a Reference>, Fixity)>;

impl<'a, T> Reader<'a, '_, T> {
    fn operand(&mut self, left: Left<'a>) -> Result<Tree<'a, T>> {
        let mut tree = match self.rest.split_off_first() {
            Some(Item::Operand(operand)) => Spanned::new(operand.span(), Node::Operand(operand)),
            Some(Item::Negate(span)) => {
                if left.is_some_and(|it| it.1.precedence >= NEGATION.precedence) {
                    return Err(mixed(left, "a prefix `-`", *span));
                }
                let operand = recurse(|| self.operand(Some((None, NEGATION))))?;
                Spanned::new(span.to(operand.span()), Node::Negate(operand))
            }
            Some(Item::Operator(_)) | None => {
                unreachable!("the parser puts operands between operators")
            }
        };
        while let Some(Item::Operator(operator)) = self.rest.first() {
            let own = (self.fixity)(operator);
            match left.map(|it| it.1) {
                Some(other) if other.precedence > own.precedence => break,
                Some(other) if other.precedence == own.precedence => {
                    match (other.associativity, own.associativity) {
                        (Associativity::Left, Associativity::Left) => break,
                        (Associativity::Right, Associativity::Right) => {}
                        _ => return Err(mixed(left, &format!("`{operator}`"), operator.span)),
                    }
                }
                _ => {}
            }
            self.rest = &self.rest[1..];
            let right = recurse(|| self.operand(Some((Some(operator), own))))?;
            tree = Spanned::new(tree.span().to(right.span()), Node::Binary(operator, tree, right));
        }
        Ok(tree)
    }
}

fn mixed(left: Left, right: &str, span: Span) -> Diagnostic {
    let left = left.and_then(|it| it.0).map_or("a prefix `-`".to_owned(), |it| format!("`{it}`"));
    Diagnostic::at(span, format!("{right} cannot follow {left} without parentheses"))
}

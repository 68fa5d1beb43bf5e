//! The integer part of a path's condition: a persistent list, so that a fork copies one pointer.

use std::sync::Arc;

use crate::int::{Int, IntOp, Relation, Width};

/// An integer that is not known. Variables are numbered from 0 along a path, in order of entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Var(pub(crate) u32);

/// An argument of an operator or a comparison.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    Known(Int),
    Var(Var),
}

/// Something that a path takes to be true.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Claim {
    Compare(Relation, Operand, Operand),
    /// At least one pair differs: what is left of a disequality on data, such as `(x, y) != (1, 2)`.
    AnyDiffers(Vec<(Operand, Operand)>),
}

/// One line of a condition.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Entry {
    /// The next variable is any integer of this width.
    Unknown(Width),
    /// The next variable is this operator's result. Earlier entries imply that there is one: no
    /// divisor is zero and no shift count is negative.
    Define(IntOp, Width, Operand, Operand),
    Assume(Claim),
}

impl Operand {
    pub(super) fn var(&self) -> Option<Var> {
        match self {
            Operand::Known(_) => None,
            Operand::Var(var) => Some(*var),
        }
    }
}

impl Claim {
    /// That at least one of `pairs` differs.
    pub(crate) fn differs(pairs: Vec<(Operand, Operand)>) -> Claim {
        match &pairs[..] {
            [(a, b)] => Claim::Compare(Relation::Ne, a.clone(), b.clone()),
            _ => Claim::AnyDiffers(pairs),
        }
    }
}

impl Entry {
    /// Calls `visit` on each variable that this entry reads.
    pub(super) fn reads(&self, mut visit: impl FnMut(Var)) {
        let mut pair =
            |a: &Operand, b: &Operand| a.var().into_iter().chain(b.var()).for_each(&mut visit);
        match self {
            Entry::Unknown(_) => {}
            Entry::Define(_, _, a, b) | Entry::Assume(Claim::Compare(_, a, b)) => pair(a, b),
            Entry::Assume(Claim::AnyDiffers(pairs)) => pairs.iter().for_each(|(a, b)| pair(a, b)),
        }
    }
}

/// All that one path knows about its integers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Condition(Option<Arc<Node>>);

#[derive(Debug)]
struct Node {
    entry: Entry,
    earlier: Condition,
    /// Entries and variables so far, this entry included.
    len: u32,
    vars: u32,
}

impl Condition {
    pub(crate) fn unknown(&mut self, width: Width) -> Var {
        if width != Width::Char {
            return self.push(Entry::Unknown(width));
        }
        // Every layer of the solver takes a width to be a number of bits.
        let (var, last) = (self.unknown(Width::U32), Operand::Known(u32::from(char::MAX).into()));
        self.assume(Claim::Compare(Relation::Le, Operand::Var(var), last));
        var
    }

    /// The unknowns that are characters.
    pub(crate) fn characters(&self) -> Vec<Var> {
        let last = Int::from(u32::from(char::MAX));
        let character = |pair: &[&Entry]| match pair {
            [
                Entry::Unknown(Width::U32),
                Entry::Assume(Claim::Compare(Relation::Le, Operand::Var(var), Operand::Known(n))),
            ] if *n == last => Some(*var),
            _ => None,
        };
        self.entries().windows(2).filter_map(character).collect()
    }

    pub(crate) fn define(&mut self, op: IntOp, width: Width, a: Operand, b: Operand) -> Var {
        self.push(Entry::Define(op, width, a, b))
    }

    pub(crate) fn assume(&mut self, claim: Claim) {
        self.push(Entry::Assume(claim));
    }

    /// The number of entries.
    pub(crate) fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |node| node.len as usize)
    }

    /// The entries, oldest first.
    pub(crate) fn entries(&self) -> Vec<&Entry> {
        let nodes = std::iter::successors(self.0.as_ref(), |node| node.earlier.0.as_ref());
        let mut entries: Vec<_> = nodes.map(|node| &node.entry).collect();
        entries.reverse();
        entries
    }

    /// The newest entry, and the condition before it.
    pub(super) fn split_last(&self) -> Option<(&Entry, &Condition)> {
        self.0.as_ref().map(|node| (&node.entry, &node.earlier))
    }

    /// The number of variables.
    pub(super) fn vars(&self) -> usize {
        self.0.as_ref().map_or(0, |node| node.vars as usize)
    }

    /// Whether one is a clone of the other.
    pub(super) fn is(&self, other: &Condition) -> bool {
        self.identity() == other.identity()
    }

    /// A number that only its clones have, for as long as it lives.
    pub(super) fn identity(&self) -> usize {
        self.0.as_ref().map_or(0, |node| Arc::as_ptr(node).addr())
    }

    /// Returns the variable that `entry` introduces, if it does introduce one.
    fn push(&mut self, entry: Entry) -> Var {
        let (len, next) = self.0.as_ref().map_or((0, 0), |node| (node.len, node.vars));
        let vars = next + u32::from(!matches!(entry, Entry::Assume(_)));
        let earlier = std::mem::take(self);
        self.0 = Some(Arc::new(Node { entry, earlier, len: len + 1, vars }));
        Var(next)
    }
}

/// A long condition is dropped without recursion.
impl Drop for Node {
    fn drop(&mut self) {
        let mut next = self.earlier.0.take();
        while let Some(mut node) = next.and_then(Arc::into_inner) {
            next = node.earlier.0.take();
        }
    }
}

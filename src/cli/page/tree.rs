//! Folds a list of paths into a tree: first by the constructors of their arguments, from left to
//! right, and then by the rest of their conditions.

use forkwise_core::{Entry, Name, Term, recurse};
use indexmap::IndexMap;

use super::node::Node;
use crate::cli::report::call;
use crate::cli::tone::Tone;

/// Below this many levels, paths are listed flat.
const DEEPEST: usize = 16;

/// The most constructors of a path that are looked at.
const MOST_KEYS: usize = 200;

pub(super) struct Leaf {
    node: Node,
    shape: Vec<Term>,
    keys: Vec<Key>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Constructor(Name, usize),
    /// An integer, or a part that is not looked at.
    Atom,
    Fact(String),
}

impl Leaf {
    pub(super) fn new(node: Node, shape: Vec<Term>, condition: Vec<String>) -> Leaf {
        let (mut keys, mut waiting) = (Vec::new(), Vec::from_iter(shape.iter().rev()));
        while let Some(term) = waiting.pop().filter(|_| keys.len() < MOST_KEYS) {
            keys.push(match term {
                Term::Data(name, fields) => {
                    waiting.extend(fields.iter().rev());
                    Key::Constructor(*name, fields.len())
                }
                _ => Key::Atom,
            });
        }
        keys.extend(condition.into_iter().map(Key::Fact));
        Leaf { node, shape, keys }
    }

    /// What its keys from `start` up to `end` say.
    fn label(&self, function: &Entry, start: usize, end: usize) -> String {
        let facts = self.keys[start..end].iter().filter_map(|key| match key {
            Key::Fact(fact) => Some(fact.as_str()),
            _ => None,
        });
        let (facts, mut left) = (Vec::from_iter(facts), end);
        if !facts.is_empty() {
            return facts.join(", ");
        }
        call(function, &Vec::from_iter(self.shape.iter().map(|term| prefix(term, &mut left))))
    }
}

/// `term`, with only the constructors that are among its next `left` parts.
fn prefix(term: &Term, left: &mut usize) -> Term {
    let Some(rest) = left.checked_sub(1) else { return Term::Any };
    *left = rest;
    match term {
        // A table is printed whole or not at all.
        Term::Data(name, fields) => {
            let fields = recurse(|| Vec::from_iter(fields.iter().map(|it| prefix(it, left))));
            if term.as_table().is_some() { Term::Any } else { Term::data(name, fields) }
        }
        _ => Term::Any,
    }
}

pub(super) fn fold(function: &Entry, leaves: Vec<Leaf>) -> Vec<Node> {
    let start = shared(&leaves, 0);
    split(function, leaves, start, 0)
}

/// How many keys all of `leaves` share, which is at least `start`.
fn shared(leaves: &[Leaf], start: usize) -> usize {
    let Some((first, others)) = leaves.split_first() else { return start };
    let differs = |at: &usize| others.iter().any(|it| it.keys.get(*at) != first.keys.get(*at));
    (start..first.keys.len()).find(differs).unwrap_or(first.keys.len())
}

/// Groups `leaves` by their keys at `position`, the first at which they differ.
fn split(function: &Entry, leaves: Vec<Leaf>, position: usize, depth: usize) -> Vec<Node> {
    let mut groups: IndexMap<_, Vec<Leaf>> = IndexMap::new();
    for leaf in leaves {
        let key = leaf.keys.get(position).filter(|_| depth < DEEPEST).cloned();
        groups.entry(key).or_default().push(leaf);
    }
    let mut nodes = Vec::new();
    for (key, group) in groups {
        if key.is_none() || group.len() == 1 {
            nodes.extend(group.into_iter().map(|leaf| leaf.node));
            continue;
        }
        let end = shared(&group, position);
        let is_bad = group.iter().any(|leaf| leaf.node.tone == Tone::Bad);
        let node = Node::new(group[0].label(function, position, end));
        let node = node.tagged("", if is_bad { Tone::Bad } else { Tone::Plain });
        nodes.push(node.holding(split(function, group, end, depth + 1)));
    }
    nodes
}

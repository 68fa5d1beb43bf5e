//! The names in scope, while a text is parsed.

use forkwise_core::Name;
use rustc_hash::FxHashMap;

/// What is known of a name from the place that binds it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Known {
    /// How many arguments it takes before any of its body runs. Zero if that is not known.
    pub(super) arity: usize,
    /// Its position among the program's outermost bindings.
    pub(crate) definition: Option<usize>,
}

#[derive(Clone, Default)]
pub(crate) struct Scope {
    visible: FxHashMap<Name, Known>,
    /// Each name that was bound, oldest first, with what it hides.
    bound: Vec<(Name, Option<Known>)>,
}

impl Scope {
    pub(super) fn bind(&mut self, name: Name, known: Known) {
        self.bound.push((name, self.visible.insert(name, known)));
    }

    pub(crate) fn get(&self, name: Name) -> Option<Known> {
        self.visible.get(&name).copied()
    }

    /// Latest first.
    pub(crate) fn names(&self) -> impl Iterator<Item = Name> {
        self.bound.iter().rev().map(|(name, _)| *name)
    }

    pub(super) fn len(&self) -> usize {
        self.bound.len()
    }

    /// Forgets all but the first `len` bindings.
    pub(super) fn truncate(&mut self, len: usize) {
        for (name, hidden) in self.bound.drain(len..).rev() {
            match hidden {
                Some(known) => self.visible.insert(name, known),
                None => self.visible.remove(&name),
            };
        }
    }
}

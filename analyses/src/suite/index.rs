//! Finds mutants, tests and functions by place, so that none is held against all of the others.

use std::collections::HashMap;

use forkwise_core::{Mutant, Span};

/// For each place, the positions in some list of the things that have to do with it.
#[derive(Default)]
pub(super) struct Index(HashMap<Span, Vec<usize>>);

impl Index {
    /// That of a list of things, each of which is given as its places.
    pub(super) fn of(list: impl Iterator<Item = impl IntoIterator<Item = Span>>) -> Index {
        let mut index = Index::default();
        list.enumerate().for_each(|(position, spans)| index.add(position, spans));
        index
    }

    pub(super) fn of_mutants(mutants: &[Mutant]) -> Index {
        Index::of(mutants.iter().map(|mutant| [mutant.span()]))
    }

    pub(super) fn add(&mut self, position: usize, spans: impl IntoIterator<Item = Span>) {
        spans.into_iter().for_each(|span| self.0.entry(span).or_default().push(position));
    }

    /// In the order in which they were added.
    pub(super) fn at(&self, span: Span) -> &[usize] {
        self.0.get(&span).map_or(&[], Vec::as_slice)
    }
}

//! Which of the expressions of [`noting`](crate::program::Instrumenting::noting) a path has evaluated.
//!
//! Each has a cell in the first heap, which a thread sets as it passes, so backtracking clears it.

use super::Machine;
use super::code::{Code, slot};
use super::word::Word;
use crate::path::Path;
use crate::source::Span;

/// A path as it was when it came to some noted expressions. Any example of it comes to them too.
#[derive(Debug)]
#[non_exhaustive]
pub struct Sighting {
    /// The path so far.
    pub path: Path,
    /// The expressions.
    pub spans: Vec<Span>,
}

pub(super) struct Notes {
    /// By note: how many threads have come to it, or `None` once it is retired.
    arrivals: Vec<Option<Arrivals>>,
    sightings: Vec<Sighting>,
    /// The machine's steps at the last sighting. They stand still until a thread forks or stops.
    sighted_at: u64,
}

#[derive(Clone, Copy, Default)]
struct Arrivals {
    count: u64,
    /// An example of a sighting may be of no use, so later arrivals are sighted too, ever more seldom.
    due: u64,
}

impl Notes {
    pub(super) fn new(code: &Code) -> Notes {
        let arrivals = vec![Some(Arrivals::default()); code.notes.len()];
        Notes { arrivals, sightings: Vec::new(), sighted_at: 0 }
    }

    #[inline(always)]
    pub(super) fn is_retired(&self, note: u32) -> bool {
        self.arrivals.get(note as usize).is_some_and(Option::is_none)
    }
}

impl Machine<'_> {
    /// The noted expressions that the present path has evaluated, but for those that are retired.
    pub fn noted(&self) -> impl Iterator<Item = Span> {
        let notes = self.code.notes.iter().zip(&self.notes.arrivals);
        let passed =
            notes.filter(|((_, cell), it)| it.is_some() && self.heap.get(**cell) != Word::END);
        passed.map(|((span, _), _)| *span)
    }

    /// Stops noting these expressions.
    pub fn retire(&mut self, spans: impl IntoIterator<Item = Span>) {
        let notes = spans.into_iter().filter_map(|span| self.code.notes.get_index_of(&span));
        notes.for_each(|note| self.notes.arrivals[note] = None);
    }

    /// Takes the sightings since the last call. They include paths that have not ended, and may never.
    pub fn take_sightings(&mut self) -> Vec<Sighting> {
        std::mem::take(&mut self.notes.sightings)
    }

    pub(super) fn note(&mut self, note: u32) {
        let Some(arrivals) = &mut self.notes.arrivals[note as usize] else { return };
        let (&span, &cell) = self.code.notes.get_index(note as usize).expect("it was lowered");
        if self.heap.get(cell) != Word::END {
            return;
        }
        self.heap.set(cell, Word::boolean(true));
        arrivals.count += 1;
        if arrivals.count < arrivals.due {
            return;
        }
        arrivals.due = 2 * arrivals.count;
        match self.notes.sightings.last_mut() {
            Some(last) if self.notes.sighted_at == self.steps => last.spans.push(span),
            _ => {
                self.state.log = self.slot(slot::LOG);
                let sighting = self.extract().map(|path| Sighting { path, spans: vec![span] });
                self.notes.sightings.extend(sighting);
                self.notes.sighted_at = self.steps;
            }
        }
    }
}

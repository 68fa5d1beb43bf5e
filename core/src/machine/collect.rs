//! Garbage collection of the running thread's own segment.
//!
//! Older segments belong to waiting threads too, and never move. They point into this one only
//! through the writes on the trail, so those and the thread's state are all the roots.

use rustc_hash::FxHashSet;

use super::Machine;
use super::word::{Address, Word, kind};
use crate::watch::Watch;

/// The words that a thread may take between collections, at least. They fit in a cache, and take
/// only a small part of the memory that is allowed.
pub(super) fn nursery(watch: &Watch) -> usize {
    (watch.memory() / 256).min(1 << 17)
}

/// An address has 32 bits, and the heap may triple before it is next looked at.
const MOST_WORDS: usize = 1 << 30;

/// A node of a condition, and what the solver keeps for it.
const BYTES_PER_ENTRY: usize = 256;

impl Machine<'_> {
    /// Frees what the running thread no longer needs, as the machine itself does now and then.
    pub fn collect_garbage(&mut self) {
        if self.running {
            self.collect();
        }
    }

    /// Collects if that is due, and says whether the thread fits in memory.
    pub(super) fn make_room(&mut self) -> bool {
        if self.heap.words.len() > self.collect_at || self.heap.trail.len() > self.trail_limit {
            self.collect();
            let own = self.heap.words.len() - self.heap.mark as usize;
            self.collect_at = self.heap.words.len() + nursery(self.watch()).max(2 * own);
            self.trail_limit = 2 * self.heap.trail.len() + nursery(self.watch());
        }
        self.alarm = self.collect_at;
        self.heap.words.len() < MOST_WORDS && self.thread_bytes() <= self.watch().memory()
    }

    /// The heap triples before the next collection, which then copies what is alive.
    pub(super) fn thread_bytes(&self) -> usize {
        let words = 5 * self.heap.words.len() + 2 * self.heap.trail.len();
        words * size_of::<Word>()
            + size_of_val(&*self.output)
            + self.state.condition.len() * BYTES_PER_ENTRY
    }

    fn collect(&mut self) {
        let mut space = Vec::new();
        self.state.frame = self.evacuate(self.state.frame, &mut space);
        self.state.log = self.evacuate(self.state.log, &mut space);

        // Only the first write to an older word is needed to take all of them back.
        let (mark, mut seen) = (self.heap.mark, FxHashSet::default());
        let own = self.trail_mark();
        let mut writes = self.heap.trail.split_off(own);
        writes.retain(|(address, _)| *address < mark && seen.insert(*address));
        for (address, _) in &writes {
            self.heap.words[*address as usize] = self.evacuate(self.heap.get(*address), &mut space);
        }
        self.heap.trail.append(&mut writes);

        let mut scanned = 0;
        while let Some(&word) = space.get(scanned) {
            space[scanned] = self.evacuate(word, &mut space);
            scanned += 1;
        }
        self.heap.words.truncate(mark as usize);
        self.heap.words.extend_from_slice(&space);
        self.exert(space.len() as u64);
    }

    /// Copies what `word` points to into `space`, and gives the word that will point to the copy.
    #[inline(always)]
    fn evacuate(&mut self, mut word: Word, space: &mut Vec<Word>) -> Word {
        let heap = &mut self.heap;
        // A path that is stuck on a value is judged by whether an unknown led to it.
        let skips_unknowns = || !self.code.stages.iter().any(|stage| stage.keeps_stuck);
        loop {
            if word.address() < heap.mark || matches!(word.kind(), kind::INT | kind::SYMBOL) {
                return word;
            }
            let first = heap.get(word.address());
            if first.kind() == kind::MOVED {
                return word.at(first.address());
            } else if word.is_var() && first.kind() != kind::UNBOUND && skips_unknowns() {
                // No checkpoint can unbind an unknown that is newer than all of them.
                word = first;
                continue;
            }
            let address = heap.mark + space.len() as Address;
            match heap.words[word.address() as usize..][..heap.size(word)] {
                [a] => space.push(a),
                [a, b] => space.extend_from_slice(&[a, b]),
                [a, b, c] => space.extend_from_slice(&[a, b, c]),
                [a, b, c, d] => space.extend_from_slice(&[a, b, c, d]),
                ref words => space.extend_from_slice(words),
            }
            heap.words[word.address() as usize] = Word::new(kind::MOVED, 0, address);
            return word.at(address);
        }
    }
}

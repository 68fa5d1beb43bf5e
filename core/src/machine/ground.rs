//! Finds that a value which was built through holes is ground by now, and marks it so.
//!
//! The occurs check skips a marked value, and a call on such values needs no holes.

use smallvec::SmallVec;

use super::Machine;
use super::heap::Heap;
use super::word::{Address, Word, kind};

/// How many constructors of a value are always looked at.
const FREE_VISITS: u32 = 32;

/// How many more each step of the search pays for.
const VISITS_PER_STEP: u64 = 2;

impl Machine<'_> {
    /// `data`, marked as ground if that is cheap to show.
    #[inline]
    pub(super) fn marked(&mut self, data: Word) -> Word {
        let mut visits = FREE_VISITS;
        let data = self.heap.mark_parts(data, &mut visits);
        if visits > 0 || data.is_ground() { data } else { self.marked_deeply(data) }
    }

    #[inline(never)]
    fn marked_deeply(&mut self, data: Word) -> Word {
        let steps = self.steps + self.granted.saturating_sub(self.fuel);
        let mut fields = Vec::new();
        let most = (steps * VISITS_PER_STEP).saturating_sub(self.marking_visits) as usize;
        let is_ground = self.heap.open_fields(data, most, &mut fields);
        self.marking_visits += fields.len() as u64;
        if !is_ground {
            return data;
        }
        for address in fields {
            self.heap.set(address, with_mark(self.heap.deref(self.heap.get(address))));
        }
        with_mark(data)
    }
}

impl Heap {
    /// Marks the ground parts of `word` from the left, up to an open one or the end of `visits`.
    fn mark_parts(&mut self, word: Word, visits: &mut u32) -> Word {
        let value = self.deref(word);
        if value.kind() != kind::DATA || *visits == 0 {
            return value;
        }
        *visits -= 1;
        for address in (value.address()..).take(self.arity(value.head())) {
            if !self.get(address).is_ground() {
                let field = self.mark_parts(self.get(address), visits);
                if !field.is_ground() {
                    return value;
                }
                self.set(address, field);
            }
        }
        with_mark(value)
    }

    /// Lists the `fields` beneath `data` that have no mark, and says if about `most` of them have shown
    /// it to be ground.
    fn open_fields(&self, mut data: Word, most: usize, fields: &mut Vec<Address>) -> bool {
        let mut parts = SmallVec::<[Word; 16]>::new();
        while fields.len() < most {
            for address in (data.address()..).take(self.arity(data.head())) {
                if !self.get(address).is_ground() {
                    fields.push(address);
                    match self.deref(self.get(address)) {
                        part if part.kind() == kind::DATA => parts.push(part),
                        leaf if !leaf.is_ground() => return false,
                        _ => {}
                    }
                }
            }
            let Some(next) = parts.pop() else { return true };
            data = next;
        }
        false
    }

    /// Whether `value` is marked as ground, or is a closure over such values.
    #[inline(always)]
    pub(super) fn is_known(&self, value: Word) -> bool {
        let value = self.deref(value);
        value.is_ground()
            || value.kind() == kind::CLOSURE && self.fields(value).iter().all(|it| it.is_ground())
    }

    /// Whether `wanted` says nothing of a result but perhaps its constructor.
    #[inline(always)]
    pub(super) fn is_blank(&self, wanted: Word) -> bool {
        let is_free = |it: Word| it.is_var() && self.get(it.address()).address() == 0;
        match self.deref(wanted) {
            data if data.kind() == kind::DATA => {
                self.data_fields(data).iter().all(|field| is_free(self.deref(*field)))
            }
            other => is_free(other),
        }
    }
}

/// `value`, which is known to be ground.
fn with_mark(value: Word) -> Word {
    if value.kind() == kind::DATA { Word::data(value.head(), value.address(), true) } else { value }
}

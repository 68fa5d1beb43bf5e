//! The slots that are alive at one place in the code.

use crate::machine::code::Slot;

/// A sorted list. Most are short and are copied more often than changed, and a backward pass changes
/// a long one mostly near its end.
#[derive(Default)]
pub(super) struct Live(Vec<Slot>);

impl Live {
    pub(super) fn slots(&self) -> &[Slot] {
        &self.0
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn insert(&mut self, slot: Slot) {
        if let Err(index) = self.0.binary_search(&slot) {
            self.0.insert(index, slot);
        }
    }

    pub(super) fn remove(&mut self, slot: Slot) {
        if let Ok(index) = self.0.binary_search(&slot) {
            self.0.remove(index);
        }
    }

    /// Adds `others`, which are sorted too.
    pub(super) fn merge(&mut self, others: &[Slot]) {
        if self.0.is_empty() {
            self.0.extend_from_slice(others);
        } else {
            others.iter().for_each(|slot| self.insert(*slot));
        }
    }
}

//! Uses of the heap that call no function: they give up where it would have to grow.

use crate::machine::heap::Heap;
use crate::machine::word::{Address, Head, Word};

impl Heap {
    /// Unifies two values, if that takes at most a binding that wakes nothing and needs no check.
    #[inline(always)]
    pub(in crate::machine) fn unify_simply(&mut self, a: Word, b: Word) -> Option<()> {
        let (a, b) = (self.try_deref(a)?, self.try_deref(b)?);
        let (var, value) = if a.is_var() { (a, b) } else { (b, a) };
        if var.is_var() && value.is_ground() && self.try_get(var.address())? == Word::FREE {
            return self.set_in_room(var.address(), value);
        }
        (a == b).then_some(())
    }

    #[inline(always)]
    pub(super) fn has_room(&self, count: usize) -> bool {
        self.words.capacity().wrapping_sub(self.words.len()) >= count
    }

    /// Adds `words` and gives their address, unless the heap would have to be moved for that.
    #[inline(always)]
    pub(super) fn put_in_room<const N: usize>(&mut self, words: [Word; N]) -> Option<Address> {
        let address = self.top();
        self.has_room(N).then(|| {
            self.words.extend_from_slice(&words);
            address
        })
    }

    /// As `data`, on the same condition.
    #[inline(always)]
    pub(super) fn data_in_room<const N: usize>(
        &mut self,
        head: Head,
        fields: [Word; N],
    ) -> Option<Word> {
        let is_ground = fields.iter().fold(true, |all, it| all & it.is_ground());
        Some(Word::data(head, self.put_in_room(fields)?, is_ground))
    }

    /// As `set`, unless the trail would have to be moved.
    #[inline(always)]
    pub(super) fn set_in_room(&mut self, address: Address, word: Word) -> Option<()> {
        let place = self.words.get_mut(address as usize)?;
        if address < self.mark {
            (self.trail.len() != self.trail.capacity())
                .then(|| self.trail.push((address, *place)))?;
        }
        *place = word;
        Some(())
    }
}

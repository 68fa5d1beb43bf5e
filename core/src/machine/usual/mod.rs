//! The usual case of each common instruction, with the operands that [`link`](super::link) gives it.
//!
//! A method gives the op to go on with. In any other case it gives `None`, and what it has done by
//! then can be done again by [`general`](super::general). None of them calls a function, not even to
//! grow the heap, so none has registers to save.

mod calls;
mod data;
mod heap;
mod integers;
mod state;
mod unknowns;

use super::Machine;
use super::ops::{At, Next};
use super::word::{Word, kind};

impl<'t> Machine<'t> {
    /// The value in the op's slot number `index`, past any bound unknowns.
    #[inline(always)]
    fn operand_at(&self, at: At<'t>, index: usize) -> Option<Word> {
        self.heap.try_deref(at.get(&self.slots, index))
    }

    /// `words`, of which those from `start` on are replaced by the op's slots from number `first` on.
    #[inline(always)]
    fn filled<const N: usize>(
        &self,
        mut words: [Word; N],
        start: usize,
        at: At<'t>,
        first: usize,
    ) -> [Word; N] {
        for (index, word) in words.iter_mut().skip(start).enumerate() {
            *word = at.get(&self.slots, first + index);
        }
        words
    }

    /// Puts the words at `address` in the op's slots from number `first` on.
    #[inline(always)]
    fn load<const N: usize>(&mut self, at: At<'t>, first: usize, address: usize) -> Option<()> {
        if N > 0 {
            let words = self.heap.words.get(address..address + N)?;
            (0..N).for_each(|index| at.put(&mut self.slots, first + index, words[index]));
        }
        Some(())
    }

    /// A frame of `SIZE` words for the point that is the op's first number. It saves the op's slots from
    /// number `first` on.
    #[inline(always)]
    fn short_frame<const SIZE: usize>(&mut self, at: At<'t>, first: usize) -> Option<Word> {
        self.heap.has_room(SIZE).then_some(())?;
        let mut words = [self.state.frame; SIZE];
        *words.first_mut()? = Word::number(at.number(0));
        let address = self.heap.put_in_room(self.filled(words, 2, at, first))?;
        Some(Word::new(kind::RECORD, SIZE as u32, address))
    }

    /// Puts `result` in the op's first slot.
    #[inline(always)]
    fn give_result(&mut self, at: At<'t>, result: Word) -> Option<Next<'t>> {
        at.put(&mut self.slots, 0, result);
        Some(at.next())
    }
}

/// The op's first target, or else its second.
#[inline(always)]
fn branch(at: At<'_>, is_first: bool) -> Next<'_> {
    if is_first { at.target(0) } else { at.target(1) }
}

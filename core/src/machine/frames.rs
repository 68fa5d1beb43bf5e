//! Frames, and the other objects that are made from slots.
//!
//! The shortest lists have code of their own, as a loop costs more than they do.

use super::code::{Pc, Point, PointId, Slot};
use super::heap::Heap;
use super::word::{Address, Head, Word, kind};

impl Heap {
    /// A new object of the words of `first`, and then the values of `rest`.
    #[inline(always)]
    pub(super) fn gather<const N: usize>(
        &mut self,
        kind: u32,
        first: [Word; N],
        rest: &[Slot],
        slots: &[Word],
    ) -> Word {
        let (address, value) = (self.top(), |slot: Slot| slots[slot as usize]);
        self.words.extend_from_slice(&first);
        match *rest {
            [] => {}
            [a] => self.words.push(value(a)),
            [a, b] => self.words.extend_from_slice(&[value(a), value(b)]),
            [a, b, c] => self.words.extend_from_slice(&[value(a), value(b), value(c)]),
            _ => {
                for slot in rest {
                    self.words.push(value(*slot));
                }
            }
        }
        Word::new(kind, (N + rest.len()) as u32, address)
    }

    /// Puts the words from `address` on into `targets`.
    #[inline(always)]
    pub(super) fn scatter(&self, address: usize, targets: &[Slot], slots: &mut [Word]) {
        let words = &self.words[address..address + targets.len()];
        match (targets, words) {
            ([], _) => {}
            (&[a], &[x]) => slots[a as usize] = x,
            (&[a, b], &[x, y]) => (slots[a as usize], slots[b as usize]) = (x, y),
            (&[a, b, c], &[x, y, z]) => {
                (slots[a as usize], slots[b as usize], slots[c as usize]) = (x, y, z);
            }
            _ => targets.iter().zip(words).for_each(|(slot, word)| slots[*slot as usize] = *word),
        }
    }

    /// A frame that resumes at `point`, on top of `next`.
    #[inline(always)]
    pub(super) fn frame(
        &mut self,
        points: &[Point],
        point: PointId,
        next: Word,
        slots: &[Word],
    ) -> Word {
        self.gather(kind::RECORD, [Word::number(point), next], &points[point as usize].saved, slots)
    }

    /// Pops `frame`, handing it `value`, and gives the place where it resumes.
    #[inline(always)]
    pub(super) fn pop(
        &self,
        points: &[Point],
        frame: &mut Word,
        value: Word,
        slots: &mut [Word],
    ) -> Pc {
        let address = frame.address() as usize;
        let [point, next] = self.array(address);
        let point = &points[point.value() as usize];
        self.scatter(address + 2, &point.saved, slots);
        (*frame, slots[point.result as usize]) = (next, value);
        point.pc
    }

    /// Frees the frame that a thread stopped in, if it is on top. Nothing else points to such a frame,
    /// unless a checkpoint still holds it.
    #[inline(always)]
    pub(super) fn release(&mut self, address: Address, size: u32) {
        if address >= self.mark && address + size == self.top() {
            self.words.truncate(address as usize);
        }
    }

    /// Pops the frames that only [wrap](Point::wraps) `value` and return it, and counts them.
    #[inline(always)]
    pub(super) fn unwind(&mut self, points: &[Point], frame: &mut Word, value: &mut Word) -> u64 {
        let mut count = 0;
        while frame.field() == 3
            && let [point, next, first] = self.array(frame.address() as usize)
            && let Some(head) = points[point.value() as usize].wraps
        {
            if frame.address() >= self.mark {
                count += self.wrap_in_place(point, head, frame, value);
            } else {
                (*frame, *value, count) = (next, self.pair(head, first, *value), count + 1);
            }
        }
        count
    }

    /// As `unwind`, for a row of frames of one `point`. No other thread has them, so each becomes
    /// the pair that it would make.
    #[inline(never)]
    fn wrap_in_place(
        &mut self,
        point: Word,
        head: Head,
        frame: &mut Word,
        value: &mut Word,
    ) -> u64 {
        let (mut top, mut whole, mut count) = (*frame, *value, 0);
        let (mark, words) = (self.mark, &mut self.words[..]);
        while let address = top.address()
            && address >= mark
            && let Some([own, next, first]) = words.get_mut(address as usize..address as usize + 3)
            && *own == point
        {
            let is_ground = first.is_ground() & whole.is_ground();
            (top, *next, *first) = (*next, *first, whole);
            (whole, count) = (Word::data(head, address + 1, is_ground), count + 1);
        }
        (*frame, *value) = (top, whole);
        count
    }

    #[inline(always)]
    pub(super) fn pair(&mut self, head: Head, first: Word, second: Word) -> Word {
        let address = self.top();
        self.words.extend_from_slice(&[first, second]);
        Word::data(head, address, first.is_ground() & second.is_ground())
    }

    #[inline(always)]
    pub(super) fn array<const N: usize>(&self, address: usize) -> [Word; N] {
        let words = &self.words[address..address + N];
        std::array::from_fn(|index| words[index])
    }
}

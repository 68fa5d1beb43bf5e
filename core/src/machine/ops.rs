//! The form in which instructions run: a function each, and operands that have been checked once.
//!
//! This is the only `unsafe` code. It spares each instruction the checks on its slots and on the
//! place that it goes to, which `docs/performance.md` measures. Reads of the heap are all checked.
//! It rests on three invariants, which nothing outside this file can break:
//!
//! 1. An [`At`] points into the [`Ops`] that it borrows, and so does each target of the op there.
//! 2. The last op is there only to be after the others. Its handler is this file's, and looks at
//!    no `At`.
//! 3. Every slot of an op is less than the length of the [`Slots`] that `Ops::slots` makes.
//!
//! One duty is the caller's: an `At` is used only with the `Slots` of its own `Ops`. A machine has
//! one of each for life, and `Machine::starting` makes the one from the other.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::Machine;
use super::code::Slot;
use super::word::Word;

/// The most slots that an op can name.
pub(super) const MOST_SLOTS: usize = 10;

/// Runs an op, and at most so many in all.
pub(super) type Handler = for<'t> fn(&mut Machine<'t>, At<'t>, u32);

/// An op before it is checked.
pub(super) struct Draft {
    pub(super) handler: Handler,
    pub(super) slots: SmallVec<[Slot; MOST_SLOTS]>,
    /// Positions among the ops.
    pub(super) targets: [u32; 2],
    pub(super) numbers: [u32; 2],
}

struct Op {
    handler: Handler,
    slots: [Slot; MOST_SLOTS],
    /// In words from this op, which the processor can add in one step.
    targets: [i32; 2],
    numbers: [u32; 2],
}

const WORDS: i64 = (size_of::<Op>() / size_of::<u64>()) as i64;
const _: () = assert!(size_of::<Op>().is_multiple_of(size_of::<u64>()));

#[derive(Default)]
pub(super) struct Ops {
    all: Box<[Op]>,
    first_slots: Vec<Word>,
}

impl Ops {
    /// # Panics
    ///
    /// If a draft names a slot that is not among `first_slots`, or a target that is not a draft.
    pub(super) fn new(drafts: impl Iterator<Item = Draft>, first_slots: &[Word]) -> Ops {
        let (mut all, mut furthest) = (Vec::with_capacity(drafts.size_hint().0 + 1), 0);
        for Draft { handler, slots: named, targets, numbers } in drafts {
            let mut slots = [0; MOST_SLOTS];
            slots[..named.len()].copy_from_slice(&named);
            assert!(slots.iter().all(|slot| (*slot as usize) < first_slots.len()));
            furthest = furthest.max(targets[0]).max(targets[1]);
            let targets = targets.map(|it| ((i64::from(it) - all.len() as i64) * WORDS) as i32);
            all.push(Op { handler, slots, targets, numbers });
        }
        assert!((furthest as usize) < all.len() && i32::try_from(all.len() as i64 * WORDS).is_ok());
        let handler: Handler = |_, _, _| unreachable!("no op goes on to the last");
        all.push(Op { handler, slots: [0; MOST_SLOTS], targets: [0; 2], numbers: [0; 2] });
        Ops { all: all.into(), first_slots: first_slots.to_vec() }
    }

    /// A register file for these ops, as it is at the start.
    pub(super) fn slots(&self) -> Slots {
        Slots(self.first_slots.as_slice().into())
    }

    #[inline(always)]
    pub(super) fn at(&self, position: usize) -> Next<'_> {
        assert!(position < self.all.len());
        Next(At(self.all.as_ptr().wrapping_add(position), PhantomData))
    }

    #[inline(always)]
    pub(super) fn position(&self, at: At<'_>) -> usize {
        (at.0.addr() - self.all.as_ptr().addr()) / size_of::<Op>()
    }
}

/// The op that a handler is running, which is never the last.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct At<'t>(*const Op, PhantomData<&'t Ops>);

/// An op that is still to run.
#[derive(Clone, Copy)]
pub(super) struct Next<'t>(At<'t>);

impl<'t> At<'t> {
    #[inline(always)]
    fn op(self) -> &'t Op {
        // SAFETY: invariant 1. An `At` that has reached a handler is not at the last op, by
        // invariant 2, so `next` keeps it too.
        unsafe { &*self.0 }
    }

    #[inline(always)]
    pub(super) fn next(self) -> Next<'t> {
        Next(At(self.0.wrapping_add(1), PhantomData))
    }

    #[inline(always)]
    pub(super) fn target(self, index: usize) -> Next<'t> {
        let words = self.op().targets[index] as isize;
        Next(At(self.0.cast::<u64>().wrapping_offset(words).cast(), PhantomData))
    }

    #[inline(always)]
    pub(super) fn number(self, index: usize) -> u32 {
        self.op().numbers[index]
    }

    /// The word in the op's slot number `index`.
    #[inline(always)]
    pub(super) fn get(self, slots: &Slots, index: usize) -> Word {
        // SAFETY: invariant 3.
        unsafe { *slots.0.get_unchecked(self.op().slots[index] as usize) }
    }

    #[inline(always)]
    pub(super) fn put(self, slots: &mut Slots, index: usize, word: Word) {
        // SAFETY: invariant 3.
        unsafe { *slots.0.get_unchecked_mut(self.op().slots[index] as usize) = word }
    }
}

impl<'t> Next<'t> {
    #[inline(always)]
    pub(super) fn run(self, machine: &mut Machine<'t>, left: u32) {
        (self.0.op().handler)(machine, self.0, left);
    }

    #[inline(always)]
    pub(super) fn position(self, ops: &Ops) -> usize {
        ops.position(self.0)
    }
}

/// The register file. Its length never changes.
pub(super) struct Slots(Box<[Word]>);

impl Deref for Slots {
    type Target = [Word];

    #[inline(always)]
    fn deref(&self) -> &[Word] {
        &self.0
    }
}

impl DerefMut for Slots {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Word] {
        &mut self.0
    }
}

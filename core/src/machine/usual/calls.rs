//! Calls, returns and closures.

use super::branch;
use crate::machine::Machine;
use crate::machine::code::Instr;
use crate::machine::ops::{At, Next};
use crate::machine::word::{Word, kind};

impl<'t> Machine<'t> {
    #[inline(always)]
    pub(in crate::machine) fn enter(&mut self, at: At<'t>) -> Option<Next<'t>> {
        self.step(at.number(0)).map(|()| at.next())
    }

    /// Counts a call, unless something is due.
    #[inline(always)]
    fn step(&mut self, cost: u32) -> Option<()> {
        let budget = self.state.budget.checked_sub(cost.into())?;
        (!self.is_pause_due()).then(|| {
            (self.state.budget, self.fuel) = (budget, self.fuel - 1);
        })
    }

    #[inline(always)]
    pub(in crate::machine) fn pay(&mut self, at: At<'t>) -> Option<Next<'t>> {
        self.charge(at.number(0)).ok().map(|()| at.next())
    }

    /// A `Call` and its callee's `Enter`. `FRAME` is the size of its frame, or 0 for a tail call.
    #[inline(always)]
    pub(in crate::machine) fn call_short<const FRAME: usize, const MOVES: usize>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        if FRAME > 0 {
            self.state.frame = self.short_frame::<FRAME>(at, 0)?;
        }
        for index in 0..MOVES {
            let to = FRAME.saturating_sub(2) + 2 * index;
            let word = at.get(&self.slots, to + 1);
            at.put(&mut self.slots, to, word);
        }
        // If anything is due, the callee's own `Enter` sees to it.
        Some(branch(at, self.step(at.number(1)).is_some()))
    }

    /// Any `Call` whose frame fits. Its moves are read from the instruction.
    #[inline(always)]
    pub(in crate::machine) fn call_long<const FRAME: usize>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        let Instr::Call { moves, .. } = self.code.instrs.get(at.number(1) as usize)? else {
            return None;
        };
        if FRAME > 0 {
            self.state.frame = self.short_frame::<FRAME>(at, 0)?;
        }
        moves.iter().for_each(|&[to, from]| self.put(to, self.slot(from)));
        Some(at.target(0))
    }

    /// An `Apply` of a closure that takes just these `N` arguments.
    #[inline(always)]
    pub(in crate::machine) fn apply_short<const N: usize, const FRAME: usize>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        let closure = self.operand_at(at, 0).filter(|it| it.kind() == kind::CLOSURE)?;
        let number = self.heap.try_get(closure.address()).filter(|it| it.is_small())?;
        let callee = self.code.functions.get(number.value() as usize).filter(|it| it.arity == N)?;
        let entry = *callee.entries.get(at.number(1) as usize)?;
        if FRAME > 0 {
            self.state.frame = self.short_frame::<FRAME>(at, 2 + N)?;
        }
        let (args, first) = (self.filled([Word::END; N], 0, at, 2), callee.first as usize);
        self.slots[first..first + N].copy_from_slice(&args);
        at.put(&mut self.slots, 1, closure);
        Some(self.op(entry))
    }

    /// A `Return`, but not to the bottom frame.
    #[inline(always)]
    pub(in crate::machine) fn give(&mut self, at: At<'t>) -> Option<Next<'t>> {
        (self.state.frame != self.agenda.bottom).then(|| {
            self.returns += 1;
            self.returning(at.get(&self.slots, 0))
        })
    }

    /// Pops a frame of `SIZE` words.
    #[inline(always)]
    pub(in crate::machine) fn restore<const SIZE: usize>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        let address = self.state.frame.address() as usize;
        let words = self.heap.words.get(address..address + SIZE)?;
        (2..SIZE).for_each(|index| at.put(&mut self.slots, index - 1, words[index]));
        self.state.frame = words[1];
        at.put(&mut self.slots, 0, self.returned);
        Some(at.target(0))
    }

    /// As `restore`, for the frame that a thread has stopped in.
    #[inline(always)]
    pub(in crate::machine) fn restore_stopped<const SIZE: usize>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        let address = self.state.frame.address();
        self.restore::<SIZE>(at).inspect(|_| self.heap.release(address, SIZE as u32))
    }

    /// `Close` or `Delay`, by the `KIND` of the object.
    #[inline(always)]
    pub(in crate::machine) fn close<const KIND: u32, const SIZE: usize>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        let first = if KIND == kind::CELL { Word::delayed } else { Word::number };
        let address = self.heap.put_in_room(self.filled([first(at.number(0)); SIZE], 1, at, 1))?;
        self.give_result(at, Word::new(KIND, SIZE as u32, address))
    }

    #[inline(always)]
    pub(in crate::machine) fn open<const N: usize>(&mut self, at: At<'t>) -> Option<Next<'t>> {
        self.load::<N>(at, 1, self.operand_at(at, 0)?.address() as usize + 1).map(|()| at.next())
    }
}

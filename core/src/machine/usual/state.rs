//! Thunks, cells and notes.

use crate::machine::Machine;
use crate::machine::code::Function;
use crate::machine::ops::{At, Next};
use crate::machine::thunks::RUNNING;
use crate::machine::word::{Address, Word, kind};

impl<'t> Machine<'t> {
    #[inline(always)]
    pub(in crate::machine) fn force<const FRAME: usize>(&mut self, at: At<'t>) -> Option<Next<'t>> {
        let (given, thunk) = (at.get(&self.slots, 1), self.operand_at(at, 1)?);
        let state = if thunk.is_thunk() { self.heap.try_get(thunk.address())? } else { given };
        if state.is_value() {
            at.put(&mut self.slots, 0, state);
            return Some(at.target(0));
        }
        let Function { entries, .. } = self.code.functions.get(state.field() as usize)?;
        let entry = *entries.get(at.number(1) as usize).filter(|_| state.is_delayed())?;
        let frame = self.short_frame::<FRAME>(at, 3)?;
        self.heap.set_in_room(thunk.address(), RUNNING)?;
        self.state.frame = frame;
        at.put(&mut self.slots, 2, thunk);
        Some(self.op(entry))
    }

    #[inline(always)]
    pub(in crate::machine) fn update(&mut self, at: At<'t>) -> Option<Next<'t>> {
        let (thunk, value) = (self.operand_at(at, 0)?, at.get(&self.slots, 1));
        self.heap.set_in_room(thunk.address(), value).map(|()| at.next())
    }

    #[inline(always)]
    fn cell_at(&self, at: At<'t>, index: usize) -> Option<Address> {
        let cell = self.operand_at(at, index)?;
        (cell.kind() == kind::CELL && !cell.is_thunk()).then(|| cell.address())
    }

    #[inline(always)]
    pub(in crate::machine) fn read(&mut self, at: At<'t>) -> Option<Next<'t>> {
        self.give_result(at, self.heap.try_get(self.cell_at(at, 1)?)?)
    }

    #[inline(always)]
    pub(in crate::machine) fn write(&mut self, at: At<'t>) -> Option<Next<'t>> {
        let cell = self.cell_at(at, 0).filter(|_| self.heap.trail.len() < self.trail_limit)?;
        self.heap.set_in_room(cell, at.get(&self.slots, 1)).map(|()| at.next())
    }

    /// A `Note` that is retired, or that the path has passed before.
    #[inline(always)]
    pub(in crate::machine) fn note_again(&mut self, at: At<'t>) -> Option<Next<'t>> {
        (self.notes.is_retired(at.number(0)) || self.heap.try_get(at.number(1))? != Word::END)
            .then(|| at.next())
    }
}

//! Thunks.
//!
//! A thunk is a cell whose pointer has a size. Its first word is its state, and its captures follow.
//! The state is a value, a record of an error and of how that ends a run, or an `UNBOUND` word with
//! the number of the function that is still to run.

use super::code::{Mode, Pc, halt, slot};
use super::heap::fixed;
use super::word::{Word, kind};
use super::{Break, Machine};

/// The state of a thunk whose body is running.
pub(super) const RUNNING: Word = Word::new(kind::UNBOUND, (1 << 28) - 1, 0);

impl Word {
    /// The state of a thunk that will run `function`.
    #[inline]
    pub(super) fn delayed(function: u32) -> Word {
        Word::new(kind::UNBOUND, function, 0)
    }

    /// Whether a thunk in this state still needs its captures.
    #[inline]
    pub(super) fn is_delayed(self) -> bool {
        self.kind() == kind::UNBOUND && self != RUNNING
    }

    #[inline]
    pub(super) fn is_thunk(self) -> bool {
        self.kind() == kind::CELL && self.field() != 0
    }

    /// Whether a thunk in this state has its value.
    #[inline]
    pub(super) fn is_value(self) -> bool {
        !matches!(self.kind(), kind::UNBOUND | kind::RECORD)
    }
}

impl Machine<'_> {
    /// Forces a thunk that is running or has thrown.
    #[cold]
    pub(super) fn force_again(&mut self, state: Word, mode: Mode) -> Result<Pc, Break> {
        if state == RUNNING {
            return Err(Break::halt(halt::STEPS));
        } else if mode != Mode::Plain {
            return Err(Break::Fail);
        }
        let (error, halt) = (self.heap.get(state.address()), self.heap.get(state.address() + 1));
        self.throw(error, halt.value() as u32)
    }

    /// Goes to the innermost handler, and leaves `error` in each thunk that it cuts short.
    pub(super) fn throw(&mut self, error: Word, halt: u32) -> Result<Pc, Break> {
        let handler = self.heap.get(fixed::HANDLER);
        if handler == Word::END {
            self.put(slot::THROWN, error);
            return Err(Break::halt(halt));
        }
        let (mut frame, last) = (self.state.frame, self.heap.get(handler.address() + 1));
        while frame != last {
            let point = &self.points[self.heap.get(frame.address()).value() as usize];
            if let Some(slot) = point.forces {
                let saved = point.saved.iter().position(|it| *it == slot);
                let thunk = saved.map_or(self.slot(slot), |it| self.heap.fields(frame)[2 + it]);
                let threw = self.heap.record([error, Word::number(halt)]);
                self.heap.set(self.heap.deref(thunk).address(), threw);
            }
            frame = self.heap.get(frame.address() + 1);
        }
        self.state.frame = handler;
        Ok(self.pop_frame(error))
    }
}

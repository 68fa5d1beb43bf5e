//! What a scheduler needs to bound the memory of a search, and to share it among cores.

use super::state::State;
use super::{Machine, Thread, Word};
use crate::bounds::Bounds;

impl<'t> Machine<'t> {
    /// Those of its task.
    pub fn bounds(&self) -> &'t Bounds {
        &self.task.bounds
    }

    /// Roughly the bytes that the waiting threads hold.
    pub fn frontier_bytes(&self) -> usize {
        self.checkpoints.bytes_in_use()
    }

    /// The bytes of the one thread that was run last, with all that it shares.
    pub fn heap_bytes(&self) -> usize {
        self.heap.words.len() * size_of::<Word>()
    }

    /// A second handle on the running thread as it now is. Each must be run, or be
    /// [forgotten](Self::forget), for the search to be complete.
    pub fn duplicate(&mut self) -> Thread {
        let thread = self.suspend();
        self.running = !thread.has_ended();
        thread
    }

    /// Ends the running thread, whose paths the caller knows to be those of a
    /// [duplicate](Self::duplicate). So it does not count as left out.
    pub fn forget(&mut self) {
        self.running = false;
    }

    /// Moves `threads` to a new machine with a solver of its own, and makes them handles into that.
    /// No thread may be running. Summaries are not taken there.
    pub fn split_off<'a>(
        &mut self,
        threads: impl IntoIterator<Item = &'a mut Thread>,
    ) -> Machine<'t> {
        self.abandoned |= std::mem::take(&mut self.running);
        self.ending = None;
        self.checkpoints.vacate(&mut self.heap);
        let mut other =
            Machine::starting(self.task, self.heap.clone(), State::start(&self.code.stages[0]));
        other.running = false;
        other.solver.learn_from(&mut self.solver);
        self.checkpoints.hand_over(threads, &mut other.checkpoints);
        other
    }

    /// Makes the next question to Z3 on this host thread start afresh, so that its answer does not
    /// depend on which machines have been run here.
    pub fn renew_z3(&mut self) {
        self.solver.renew_z3();
    }
}

//! Depth-first search within the machine.
//!
//! The threads that it forks are resumed newest first, so they wait on a plain stack. Only those that
//! are left at the end become checkpoints.

use super::threads::State;
use super::word::Address;
use super::{Event, Machine, Thread};
use crate::watch::Stop;

/// A thread that waits on the heap as it was at a fork.
pub(super) struct Choice {
    state: State,
    heap_end: Address,
    trail_end: u32,
    /// The heap's mark before the fork.
    mark: Address,
}

impl Machine<'_> {
    /// Explores the running thread depth-first, for about `steps` calls and forks or until it has
    /// needed Z3. `path` is shown each path as it ends, and gives the steps to count for that.
    ///
    /// The threads that are left are added to `waiting`, oldest first, and one may still be running.
    /// It does what [`run`](Self::run) and [`resume`](Self::resume) would, only faster.
    pub fn dive(
        &mut self,
        steps: u64,
        waiting: &mut Vec<Thread>,
        path: &mut dyn FnMut(&mut Self) -> Result<u64, Stop>,
    ) -> Result<(), Stop> {
        let result = self.dive_for(steps, path);
        for Choice { state, heap_end, trail_end, .. } in self.choices.drain(..) {
            waiting.push(self.checkpoints.add_at(heap_end, trail_end, state));
        }
        result
    }

    fn dive_for(
        &mut self,
        steps: u64,
        path: &mut dyn FnMut(&mut Self) -> Result<u64, Stop>,
    ) -> Result<(), Stop> {
        let (mut end, solver_calls) = (self.charged().saturating_add(steps), self.solver_calls());
        while self.charged() < end && self.solver_calls() == solver_calls {
            match self.advance::<true>(end - self.charged())? {
                Event::Path => end = end.saturating_sub(path(self)?),
                Event::Dropped => {}
                Event::Paused | Event::Fork(_) => break,
            }
            let Some(Choice { state, heap_end, trail_end, mark }) = self.choices.pop() else {
                break;
            };
            self.heap.undo(trail_end as usize);
            self.heap.words.truncate(heap_end as usize);
            (self.state, self.heap.mark, self.running, self.ending) = (state, mark, true, None);
        }
        Ok(())
    }

    #[inline]
    fn charged(&self) -> u64 {
        self.steps + self.surcharge
    }

    #[inline(always)]
    pub(super) fn push_choice(&mut self, state: State) {
        let (heap_end, trail_end) = (self.heap.top(), self.heap.trail.len() as u32);
        let mark = std::mem::replace(&mut self.heap.mark, heap_end);
        self.choices.push(Choice { state, heap_end, trail_end, mark });
    }

    /// Where the running thread's own writes start in the trail.
    pub(super) fn trail_mark(&self) -> usize {
        self.choices
            .last()
            .map_or_else(|| self.checkpoints.trail_mark(), |it| it.trail_end as usize)
    }
}

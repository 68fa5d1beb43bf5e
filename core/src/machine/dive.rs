//! Depth-first search within the machine.
//!
//! The threads that it forks are resumed newest first, so they wait on a plain stack. Only those that
//! are left at the end become checkpoints.

use super::code::{PointId, slot};
use super::state::State;
use super::word::Address;
use super::{Break, Event, Machine, Thread, shard};
use crate::watch::Stop;

/// A thread that waits on the heap as it was at a fork.
#[derive(Default)]
struct Choice {
    state: State,
    heap_end: Address,
    trail_end: u32,
    /// The heap's mark before the fork.
    mark: Address,
}

/// A stack whose entries are written in place. Those past `len` are spare.
#[derive(Default)]
pub(super) struct Choices {
    all: Vec<Choice>,
    pub(super) len: usize,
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
        self.is_diving = true;
        let result = self.dive_for(steps, path);
        self.is_diving = false;
        let left = std::mem::take(&mut self.choices.len);
        for Choice { state, heap_end, trail_end, .. } in &mut self.choices.all[..left] {
            waiting.push(self.checkpoints.add_at(*heap_end, *trail_end, state));
        }
        result
    }

    fn dive_for(
        &mut self,
        steps: u64,
        path: &mut dyn FnMut(&mut Self) -> Result<u64, Stop>,
    ) -> Result<(), Stop> {
        let mut end = self.charged().saturating_add(steps);
        self.notice_questions();
        while self.running && self.charged() < end && !self.has_asked() {
            let reason = self.slice(end)?;
            match self.conclude(reason, end)? {
                None => continue,
                Some(Event::Path) => end = end.saturating_sub(path(self)?),
                Some(Event::Dropped) => {}
                Some(Event::Paused | Event::Fork(_)) => break,
            }
            self.pop_choice();
        }
        Ok(())
    }

    /// Forks at the present instruction. In a dive, the thread most often need not stop for that: it
    /// goes on with the first of the `answers`.
    #[inline(always)]
    pub(super) fn fork_in_place(&mut self, point: PointId, answers: [u32; 2]) -> Result<(), Break> {
        let is_plain = self.is_diving
            && self.fuel > 0
            && self.state.place == shard::OWN
            && self.is_alone(self.state.frame)
            && !(self.is_probing || self.task.has_targets || self.task.profile.is_some());
        if !is_plain {
            return Err(self.fork(point, answers));
        }
        let (frame, log, steps) = (self.frame(point), self.slot(slot::LOG), self.steps_of_run());
        self.state.forks = self.state.forks.wrapping_add(1);
        let others = self.push_choice(answers[1]);
        (others.frame, others.log, others.steps) = (frame, log, steps);
        // It is a step of the search, but not of the thread.
        (self.fuel, self.granted, self.steps) = (self.fuel - 1, self.granted - 1, self.steps + 1);
        Ok(())
    }

    /// Makes a copy of the running thread wait with this `answer`, and gives its state.
    #[inline(always)]
    pub(super) fn push_choice(&mut self, answer: u32) -> &mut State {
        let Choices { all, len } = &mut self.choices;
        if *len == all.len() {
            all.push(Choice::default());
        }
        let choice = &mut all[*len];
        *len += 1;
        (choice.heap_end, choice.trail_end) = (self.heap.top(), self.heap.trail.len() as u32);
        choice.mark = std::mem::replace(&mut self.heap.mark, choice.heap_end);
        choice.state.copy(&self.state, answer);
        &mut choice.state
    }

    /// Resumes the newest thread of the dive, if it has one.
    #[inline(always)]
    fn pop_choice(&mut self) {
        let Some(choice) = self.choices.all.get_mut(self.choices.len.wrapping_sub(1)) else {
            return;
        };
        self.choices.len -= 1;
        self.heap.undo(choice.trail_end as usize);
        self.heap.words.truncate(choice.heap_end as usize);
        self.heap.mark = choice.mark;
        self.state.take(&mut choice.state);
        (self.running, self.ending) = (true, None);
    }

    /// Where the running thread's own writes start in the trail.
    pub(super) fn trail_mark(&self) -> usize {
        let newest = self.choices.all[..self.choices.len].last();
        newest.map_or_else(|| self.checkpoints.trail_mark(), |it| it.trail_end as usize)
    }
}

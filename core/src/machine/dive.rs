//! Depth-first search within the machine.
//!
//! The threads that it forks are resumed newest first, so they wait on a plain stack. Only those that
//! are left at the end become checkpoints. Most often a fork, a failure or a path that is only counted
//! does not even end the slice: the next thread runs on what is left of the fuel.

use super::code::{PointId, halt, slot};
use super::state::{Own, State};
use super::word::{Address, Word};
use super::{
    Break, EFFORT_PER_POLL, EFFORT_PER_RETURN, EFFORT_PER_STEP, Event, Machine, Thread, shard,
};
use crate::outcome::Outcome;
use crate::watch::Stop;

/// A thread that waits on the heap as it was at a fork.
#[derive(Default)]
struct Choice {
    state: State,
    heap_end: Address,
    trail_end: u32,
    /// The heap's mark before the fork.
    mark: Address,
    /// The fuel that was left, which is no more than the thread may have.
    fuel: u32,
}

/// A stack whose entries are written in place. Those past `len` are spare.
#[derive(Default)]
pub(super) struct Choices {
    all: Vec<Choice>,
    pub(super) len: usize,
    /// What each path that is counted unseen costs, if any may be.
    path_cost: Option<u64>,
    unseen: Unseen,
}

/// Whole paths that a dive has counted and not shown.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Unseen {
    /// How many.
    pub paths: u64,
    /// The greatest [depth](Machine::depth) among them.
    pub longest: u64,
}

impl Machine<'_> {
    /// Explores the running thread depth-first, for about `steps` calls and forks or until it has
    /// needed Z3. `path` is shown each path as it ends, and gives the steps to count for that.
    /// With a `path_cost`, it need not be shown a path that a bound has cut, or a [whole](Self::is_whole)
    /// one, which then counts for so many steps and is [unseen](Self::take_unseen).
    ///
    /// The threads that are left are added to `waiting`, oldest first, and one may still be running.
    /// It does what [`run`](Self::run) and [`resume`](Self::resume) would, only faster.
    pub fn dive(
        &mut self,
        steps: u64,
        path_cost: Option<u64>,
        waiting: &mut Vec<Thread>,
        path: &mut dyn FnMut(&mut Self) -> Result<u64, Stop>,
    ) -> Result<(), Stop> {
        self.is_diving = true;
        self.stays_in_slice = !self.task.has_targets && self.task.profile.is_none();
        self.choices.path_cost = path_cost.filter(|_| self.code.stages.len() == 1);
        let result = self.dive_for(steps, path);
        (self.is_diving, self.stays_in_slice) = (false, false);
        let left = std::mem::take(&mut self.choices.len);
        for Choice { state, heap_end, trail_end, .. } in &mut self.choices.all[..left] {
            waiting.push(self.checkpoints.add_at(*heap_end, *trail_end, state));
        }
        result
    }

    /// The paths that dives have not shown since the last call.
    pub fn take_unseen(&mut self) -> Unseen {
        std::mem::take(&mut self.choices.unseen)
    }

    fn dive_for(
        &mut self,
        steps: u64,
        path: &mut dyn FnMut(&mut Self) -> Result<u64, Stop>,
    ) -> Result<(), Stop> {
        let mut end = self.charged().saturating_add(steps);
        self.notice_questions();
        while self.running && self.charged() < end && !self.has_asked() {
            let unseen = self.choices.unseen.paths;
            let reason = self.slice(end)?;
            let unseen = self.choices.unseen.paths - unseen;
            end = end.saturating_sub(unseen * self.choices.path_cost.unwrap_or(0));
            match self.conclude(reason, end)? {
                None => continue,
                Some(Event::Path) => end = end.saturating_sub(path(self)?),
                Some(Event::Dropped) => {}
                Some(Event::Paused | Event::Fork(_)) => break,
            }
            if self.pop_choice().is_some() {
                (self.running, self.ending) = (true, None);
            }
        }
        Ok(())
    }

    /// Forks at the present instruction. In a dive, the thread most often need not stop for that: it
    /// goes on with the first of the `answers`.
    #[inline(always)]
    pub(super) fn fork_in_place(&mut self, point: PointId, answers: [u32; 2]) -> Result<(), Break> {
        let caller = self.state.frame;
        if !(self.may_leave_choice() && (self.is_alone(caller) || self.keeps_floor(point, caller)))
        {
            return Err(self.fork(point, answers));
        }
        let frame = self.frame(point);
        self.leave_choice(frame, answers[1]);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn may_leave_choice(&self) -> bool {
        self.stays_in_slice && self.fuel > 0 && self.state.place == shard::OWN
    }

    /// Leaves the other side of a fork to be resumed in `frame` with `answer`, and stays in the slice.
    #[inline(always)]
    pub(super) fn leave_choice(&mut self, frame: Word, answer: u32) {
        self.ensure_spare_choice();
        self.leave_spare_choice(frame, answer);
    }

    #[inline(always)]
    pub(super) fn has_spare_choice(&self) -> bool {
        self.choices.len < self.choices.all.len()
    }

    #[inline(always)]
    fn ensure_spare_choice(&mut self) {
        if !self.has_spare_choice() {
            std::hint::cold_path();
            self.choices.all.push(Choice::default());
        }
    }

    /// As `leave_choice`, if there is a spare one. It calls no function.
    #[inline(always)]
    pub(super) fn leave_spare_choice(&mut self, frame: Word, answer: u32) {
        self.state.forks = self.state.forks.wrapping_add(1);
        let own = (frame, answer, self.slot(slot::LOG), self.steps_of_run());
        self.push_spare_choice(own);
        // It is a step of the search, but not of the thread.
        (self.fuel, self.granted, self.steps) = (self.fuel - 1, self.granted - 1, self.steps + 1);
    }

    /// Between slices, makes a copy of the running thread wait with this `answer`.
    #[inline(always)]
    pub(super) fn push_choice(&mut self, answer: u32) {
        self.ensure_spare_choice();
        self.push_spare_choice(self.state.own(answer));
    }

    #[inline(always)]
    fn push_spare_choice(&mut self, own: Own) {
        let choice = &mut self.choices.all[self.choices.len];
        self.choices.len += 1;
        (choice.heap_end, choice.trail_end) = (self.heap.top(), self.heap.trail.len() as u32);
        choice.mark = std::mem::replace(&mut self.heap.mark, choice.heap_end);
        choice.fuel = self.fuel as u32;
        choice.state.fill(&self.state, own);
    }

    /// Resumes the newest thread of the dive, if it has one, and gives the fuel that it may have.
    #[inline(always)]
    fn pop_choice(&mut self) -> Option<u64> {
        let choice = self.choices.all.get_mut(self.choices.len.wrapping_sub(1))?;
        self.choices.len -= 1;
        self.heap.undo(choice.trail_end as usize);
        self.heap.words.truncate(choice.heap_end as usize);
        self.heap.mark = choice.mark;
        self.state.take(&mut choice.state);
        Some(choice.fuel.into())
    }

    /// Whether the thread that has ended can make way for the next within the slice.
    #[inline(always)]
    pub(super) fn may_backtrack(&self) -> bool {
        self.stays_in_slice
            && self.choices.len > 0
            && self.fuel > 0
            && self.effort + self.returns * EFFORT_PER_RETURN < EFFORT_PER_POLL
            && !self.solver_gave_up
            && !self.has_asked()
    }

    /// Takes account of the path that has come to `halt`, and says so, if it need not be shown.
    #[inline(always)]
    pub(super) fn passes_unseen(&mut self, halt: u64) -> bool {
        let Some(cost) = self.choices.path_cost.filter(|_| !self.is_tight()) else { return false };
        if halt != halt::RETURNS.into() {
            match self.code.halts[halt as usize] {
                Outcome::Throws(..) => {}
                Outcome::Exhausted(stop) => {
                    self.leave_out(stop);
                    return true;
                }
                _ => return false,
            }
        }
        let (depth, cost) = (self.steps_of_run(), cost.min(self.fuel));
        let Unseen { paths, longest } = self.choices.unseen;
        self.choices.unseen = Unseen { paths: paths + 1, longest: longest.max(depth) };
        (self.fuel, self.granted) = (self.fuel - cost, self.granted - cost);
        true
    }

    /// Drops the running thread for the newest of the dive, which is left in the frame that it stopped in.
    #[inline(always)]
    pub(super) fn backtrack(&mut self) {
        let used = self.granted - self.fuel;
        self.steps += used;
        self.effort += (used + 1) * EFFORT_PER_STEP;
        self.fuel = self.pop_choice().unwrap_or(0).min(self.fuel);
        self.granted = self.fuel;
        self.put(slot::LOG, self.state.log);
    }

    /// Where the running thread's own writes start in the trail.
    pub(super) fn trail_mark(&self) -> usize {
        let newest = self.choices.all[..self.choices.len].last();
        newest.map_or_else(|| self.checkpoints.trail_mark(), |it| it.trail_end as usize)
    }
}

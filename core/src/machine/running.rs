//! Runs a thread in slices, and turns each reason that the instruction loop stops for into an event.

use super::code::{Pc, halt, slot};
use super::heap::fixed;
use super::threads::State;
use super::word::Word;
use super::{Break, EFFORT_PER_POLL, EFFORT_PER_RETURN, EFFORT_PER_STEP, Event, Machine, shard};
use crate::diagnostic::Diagnostic;
use crate::outcome::Outcome;
use crate::watch::Stop;

impl Machine<'_> {
    /// Runs the running thread for at most `steps` calls and loop turns. It fails, and the search
    /// must stop, when time or memory is up or the user has interrupted.
    pub fn run(&mut self, steps: u64) -> Result<Event, Stop> {
        self.advance::<false>(steps)
    }

    /// As `run`. If it `DIVES`, a fork is only one more step.
    #[inline(always)]
    pub(super) fn advance<const DIVES: bool>(&mut self, mut steps: u64) -> Result<Event, Stop> {
        let mut has_forked = false;
        let limit = self.task.bounds.steps().unwrap_or(u64::MAX);
        let solver_calls = self.solver_calls();
        while self.running {
            if self.effort >= EFFORT_PER_POLL {
                self.poll()?;
            }
            let until =
                if self.code.agenda.is_used { limit.min(self.state.turn.due()) } else { limit };
            let fuel = steps.min(until - self.state.steps).min(EFFORT_PER_POLL / EFFORT_PER_STEP);
            (self.fuel, self.granted) = (fuel, fuel);
            let sample = self.task.profile.is_some().then(|| self.before_sample());
            let surcharge = self.surcharge;
            let reason = self.execute(std::mem::take(&mut has_forked));
            sample.into_iter().for_each(|start| self.after_sample(start, &reason));
            let used = self.granted - self.fuel;
            steps = steps.saturating_sub(used + self.surcharge - surcharge);
            self.state.steps += used;
            self.steps += used;
            self.effort += (used + 1) * EFFORT_PER_STEP;
            let ended = match reason {
                Break::Fork(_) | Break::Pause if self.is_astray(used) => Some(Event::Dropped),
                Break::Fork([first, others]) => {
                    self.state.answer = first;
                    let mut state = State { answer: others, ..self.state.clone() };
                    if state.place != shard::OWN && !self.keeps_both(&mut state) {
                        continue;
                    }
                    self.steps += 1;
                    if !DIVES {
                        return Ok(Event::Fork(self.checkpoints.add(&mut self.heap, state)));
                    }
                    self.push_choice(state);
                    (steps, has_forked) = (steps.saturating_sub(1), true);
                    if steps == 0 || self.solver_calls() > solver_calls {
                        return Ok(Event::Paused);
                    }
                    None
                }
                Break::Fail => Some(Event::Dropped),
                Break::End(halt::RETURNS, _) if self.task.has_targets => Some(Event::Dropped),
                Break::End(halt::RETURNS, value)
                    if self.code.stages.len() == 1 && !self.is_tight() =>
                {
                    self.ending = Some((halt::RETURNS, value));
                    Some(Event::Path)
                }
                Break::End(halt, value) => self.end_stage(halt, value),
                Break::Pause if self.state.steps == limit => self.end_stage(halt::STEPS, Word::END),
                Break::Pause if !self.make_room() => self.end_stage(halt::MEMORY, Word::END),
                Break::Pause if steps == 0 || self.solver_calls() > solver_calls => {
                    return Ok(Event::Paused);
                }
                Break::Pause => None,
                Break::Offer | Break::Wait(_) => unreachable!("`reconsider` has seen to it"),
            };
            if let Some(event) = ended {
                self.running = false;
                // Returns are not steps, and a thread makes those of all the calls that it shares.
                self.other_work += self.state.steps * EFFORT_PER_RETURN;
                // A solver that was stopped looks like one that gave up.
                if self.solver_gave_up {
                    self.watch().poll()?;
                }
                return Ok(event);
            }
        }
        Ok(Event::Dropped)
    }

    /// Ends the present run, and starts the next or gives the thread's last event.
    #[inline(never)]
    fn end_stage(&mut self, halt: u32, value: Word) -> Option<Event> {
        let (number, outcome) = (self.stage(), &self.code.halts[halt as usize]);
        let stage = &self.code.stages[number];
        if matches!(outcome, Outcome::Stuck(_)) && !stage.keeps_stuck
            || matches!(outcome, Outcome::Throws(..)) && self.task.has_targets
        {
            return Some(Event::Dropped);
        }
        self.ending = Some((halt, value));
        let cut = match outcome {
            Outcome::Exhausted(stop) => Some(*stop),
            Outcome::Unsupported(_) => Some(Stop::Unsupported),
            _ => None,
        };
        // A run that is out of steps may still be compared with the next.
        let next =
            self.code.stages.get(number + 1).filter(|_| cut.is_none_or(|it| it == Stop::Steps));
        let is_settled = self.heap.get(fixed::ALIKE) == Word::boolean(true)
            && outcome.value().is_some()
            && !self.is_opaque(value);
        let next = next.filter(|_| self.call.is_none() && !is_settled);
        if next.is_none() && !self.is_possible() {
            return Some(Event::Dropped);
        }
        if let Outcome::Unsupported(what) = outcome {
            let at = self.code.places.get(&self.halted_at).copied().unwrap_or(what.span());
            self.unsupported.get_or_insert_with(|| Diagnostic::at(at, what.message()));
        }
        cut.into_iter().for_each(|why| self.leave_out(why));
        let Some(next) = next else { return Some(Event::Path) };
        self.ending = None;
        self.heap.set(stage.ending, Word::number(halt));
        self.heap.set(stage.ending + 1, value);
        self.heap.set(fixed::STAGE, Word::number(number as u32 + 1));
        self.heap.set(fixed::HANDLER, Word::END);
        if self.heap.get(fixed::ALIKE) != Word::boolean(false) {
            self.heap.set(fixed::ALIKE, Word::boolean(false));
        }
        self.heap.set(fixed::UNREAD, Word::var(fixed::INPUT));
        (self.state.frame, self.state.budget, self.state.steps) = (next.start, next.budget, 0);
        None
    }

    /// Settles the constraints on unknowns with few values, which may clash unnoticed.
    fn is_possible(&mut self) -> bool {
        if !self.is_tight() {
            return true;
        }
        let example = self.extract().ok_or(Stop::Memory).and_then(|path| self.example(&path));
        example.map_err(|why| self.leave_out(why)).is_ok_and(|example| example.is_some())
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stop> {
        (self.effort, self.alarm) = (0, self.collect_at);
        if self.checkpoints.bytes() + self.thread_bytes() / 2 > self.watch().memory() / 4 * 3 {
            return Err(Stop::Memory);
        } else if self.task.bounds.work().is_some_and(|most| self.work() >= most) {
            return Err(Stop::Work);
        }
        self.watch().poll()
    }

    /// If the thread `has_forked` and nothing has run since, its values are still in their slots.
    #[inline(always)]
    fn execute(&mut self, has_forked: bool) -> Break {
        self.slots[slot::LOG as usize] = self.state.log;
        let mut next = Ok(if has_forked {
            let [point, caller] = self.heap.array(self.state.frame.address() as usize);
            self.state.frame = caller;
            self.code.points[point.value() as usize].pc
        } else {
            self.reenter()
        });
        loop {
            match next {
                Ok(pc) => {
                    let Err(reason) = self.execute_from(pc);
                    next = if self.stands(&reason) { Err(reason) } else { self.reconsider(reason) };
                }
                Err(reason) => {
                    self.state.log = self.slots[slot::LOG as usize];
                    return reason;
                }
            }
        }
    }

    /// Pops the frame that the thread stopped in.
    #[inline(always)]
    pub(super) fn reenter(&mut self) -> Pc {
        let frame = self.state.frame;
        let pc = self.pop_frame(Word::END);
        // Unless a checkpoint still holds it, nothing else points to the frame that a thread stopped in.
        if frame.address() >= self.heap.mark && frame.address() + frame.field() == self.heap.top() {
            self.heap.words.truncate(frame.address() as usize);
        }
        pc
    }
}

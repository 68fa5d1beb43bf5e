//! Runs a thread in slices, and turns each reason that it stops for into an event.

use super::code::{Pc, halt, slot};
use super::heap::fixed;
use super::word::Word;
use super::{Break, EFFORT_PER_POLL, EFFORT_PER_RETURN, EFFORT_PER_STEP, Event, Machine, shard};
use crate::diagnostic::Diagnostic;
use crate::outcome::Outcome;
use crate::watch::Stop;

impl Machine<'_> {
    /// Runs the running thread for at most `steps` calls and loop turns. It fails, and the search
    /// must stop, when time or memory is up or the user has interrupted.
    pub fn run(&mut self, steps: u64) -> Result<Event, Stop> {
        let end = self.charged().saturating_add(steps);
        self.notice_questions();
        while self.running {
            let reason = self.slice(end)?;
            if let Some(event) = self.conclude(reason, end)? {
                return Ok(event);
            }
        }
        Ok(Event::Dropped)
    }

    /// Whether Z3 has been asked since the last run or dive began, and since
    /// [`notice_questions`](Self::notice_questions). A question takes so long that the thread pauses.
    #[inline]
    pub fn has_asked(&self) -> bool {
        self.solver_calls() != self.noticed_calls
    }

    /// Makes [`has_asked`](Self::has_asked) false until the next question.
    #[inline]
    pub fn notice_questions(&mut self) {
        self.noticed_calls = self.solver_calls();
    }

    /// The steps that a strategy pays for.
    #[inline]
    pub(super) fn charged(&self) -> u64 {
        self.steps + self.surcharge
    }

    /// Runs instructions, until the steps that are charged come to `end` at the latest.
    #[inline(always)]
    pub(super) fn slice(&mut self, end: u64) -> Result<Break, Stop> {
        if self.effort >= EFFORT_PER_POLL {
            self.poll()?;
        }
        let due = if self.agenda.is_used { self.state.turn.due() } else { u64::MAX };
        let own = self.step_limit.min(due) - self.state.steps;
        let fuel =
            end.saturating_sub(self.charged()).min(own).min(EFFORT_PER_POLL / EFFORT_PER_STEP);
        (self.fuel, self.granted) = (fuel, fuel);
        let sample = self.task.profile.is_some().then(|| self.before_sample());
        let reason = self.execute();
        sample.into_iter().for_each(|start| self.after_sample(start, &reason));
        let (used, returns) = (self.granted - self.fuel, std::mem::take(&mut self.returns));
        self.state.steps += used;
        self.steps += used;
        self.other_work += returns * EFFORT_PER_RETURN;
        self.effort += (used + 1) * EFFORT_PER_STEP + returns * EFFORT_PER_RETURN;
        Ok(reason)
    }

    /// What a slice has come to, or `None` if the thread is to go on. It pauses at `end`, and if Z3
    /// has been asked.
    #[inline(always)]
    pub(super) fn conclude(&mut self, reason: Break, end: u64) -> Result<Option<Event>, Stop> {
        let must_pause = |this: &Self| this.charged() >= end || this.has_asked();
        let ended = match reason {
            Break::Fork(_) | Break::Pause if self.is_astray() => Some(Event::Dropped),
            Break::Fork(answers) => {
                let [first, others] = answers.both();
                self.state.answer = first;
                self.state.forks = self.state.forks.wrapping_add(1);
                let own = self.state.place;
                if own != shard::OWN && !self.keeps_both(others) {
                    return Ok(None);
                }
                self.steps += 1;
                let thread = match self.is_diving {
                    true => {
                        self.push_choice(others);
                        None
                    }
                    false => Some(self.checkpoints.add(&mut self.heap, &self.state, others)),
                };
                if own != shard::OWN {
                    self.state.place = self.task.top.first_side(own);
                }
                if let Some(thread) = thread {
                    return Ok(Some(Event::Fork(thread)));
                }
                return Ok(must_pause(self).then_some(Event::Paused));
            }
            Break::Fail => Some(Event::Dropped),
            Break::Returns(_) if self.task.has_targets => Some(Event::Dropped),
            Break::Returns(value) if self.code.stages.len() == 1 && !self.is_tight() => {
                self.ending = Some((halt::RETURNS, value));
                Some(Event::Path)
            }
            Break::Returns(value) => self.end_stage(halt::RETURNS, value),
            Break::Halts(halt) => {
                let throws = matches!(self.code.halts[halt as usize], Outcome::Throws(..));
                self.end_stage(
                    halt as u32,
                    if throws { self.slot(slot::THROWN) } else { Word::END },
                )
            }
            Break::Pause if self.state.steps == self.step_limit => {
                self.end_stage(halt::STEPS, Word::END)
            }
            Break::Pause if !self.make_room() => self.end_stage(halt::MEMORY, Word::END),
            Break::Pause => return Ok(must_pause(self).then_some(Event::Paused)),
            Break::Offer | Break::Wait(_) => unreachable!("`reconsider` has seen to it"),
        };
        self.running = ended.is_none();
        // A solver that was stopped looks like one that gave up.
        if self.solver_gave_up && ended.is_some() {
            self.watch().poll()?;
        }
        Ok(ended)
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

    #[inline(always)]
    fn execute(&mut self) -> Break {
        self.slots[slot::LOG as usize] = self.state.log;
        let mut op = self.returning(Word::END);
        loop {
            let reason = self.execute_op(op);
            match if self.stands(&reason) { Err(reason) } else { self.reconsider(reason) } {
                Ok(pc) => op = self.op(pc),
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
        self.heap.release(frame.address(), frame.field());
        pc
    }
}

//! Runs a call ahead to see whether it fails, and takes back all that it did.
//!
//! A probe asks the solver nothing and takes each comparison of unknown integers to go both ways, so
//! what fails in a probe does fail.

use smallvec::SmallVec;

use super::agenda::{HEAD, Rank};
use super::code::slot;
use super::heap::fixed;
use super::state::State;
use super::word::{Address, Word, kind};
use super::{Break, EFFORT_PER_STEP, Machine};

/// A call that misses a value only runs later than it might.
const MOST_WATCHED: usize = 16;

/// The unknowns whose values may cost a call one of its live arms: those that the arms bind.
#[derive(Default)]
pub(super) struct Watched(SmallVec<[Word; MOST_WATCHED]>);

impl Watched {
    pub(super) fn add(&mut self, var: Word) {
        if !self.0.contains(&var) {
            self.0.push(var);
        }
    }

    pub(super) fn unknowns(&self) -> &[Word] {
        &self.0
    }
}

/// What a probe must put back.
struct Mark {
    state: State,
    top: Address,
    trail: usize,
}

impl Machine<'_> {
    /// Whether the fork in `frame`, given `answer`, gets as far as a call, a fork or its end.
    pub(super) fn is_live(&mut self, frame: Word, answer: u32, watched: &mut Watched) -> bool {
        self.probing(0, |this, start| {
            (this.state.frame, this.state.answer) = (frame, answer);
            let pc = this.pop_frame(Word::END);
            this.state.frame = this.agenda.bottom;
            if this.execute_from(pc) == Break::Fail {
                return false;
            }
            for &(address, old) in &this.heap.trail[start.trail..] {
                let new = this.heap.get(address);
                if old.kind() == kind::UNBOUND
                    && new.kind() != kind::UNBOUND
                    && watched.0.len() < MOST_WATCHED
                {
                    watched.add(Word::var(address));
                    if new.is_var() && new.address() < start.top {
                        watched.add(new);
                    }
                }
            }
            true
        })
    }

    /// Fails if a search of about `steps` in all shows that a call of the agenda has no answer. So a
    /// call that never ends cannot hide that, and yet the thread makes no fork for it.
    #[cold]
    pub(super) fn refute_any(&mut self, steps: u64) -> Result<(), Break> {
        let calls = std::iter::successors(Some(HEAD), |it| {
            Some(self.after(*it)).filter(|next| *next != Word::END)
        });
        let can_run = |it: &Word| !matches!(self.rank(*it), Some(Rank::Waiting | Rank::Held));
        let calls: Vec<_> = calls.skip(1).filter(can_run).collect();
        let share = steps / calls.len().max(1) as u64;
        if share > 0 && calls.into_iter().any(|call| self.refutes(call, share)) {
            return Err(Break::Fail);
        }
        Ok(())
    }

    /// Whether every path of `call` fails within `steps` calls and forks.
    fn refutes(&mut self, call: Word, steps: u64) -> bool {
        self.exert(steps * EFFORT_PER_STEP);
        self.probing(steps, |this, _| {
            this.heap.set(fixed::CURSOR, call);
            let (frame, mut value) = this.resumption(call);
            this.state.frame = frame;
            let mut others = Vec::new();
            loop {
                this.alarm = usize::MAX;
                let pc = this.pop_frame(std::mem::replace(&mut value, Word::END));
                match this.execute_from(pc) {
                    Break::Fail => match others.pop() {
                        Some(other) => this.go_back(other),
                        None => return true,
                    },
                    Break::Fork(answers) if this.fuel > 0 => {
                        let [first, rest] = answers.both();
                        (this.fuel, this.state.answer) = (this.fuel - 1, rest);
                        others.push(this.mark());
                        this.state.answer = first;
                    }
                    Break::Pause if this.fuel > 0 => {}
                    _ => return false,
                }
            }
        })
    }

    #[inline]
    fn probing(&mut self, fuel: u64, probe: impl FnOnce(&mut Self, &Mark) -> bool) -> bool {
        let outside = (self.fuel, self.alarm, self.heap.mark, self.slot(slot::LOG));
        let start = self.mark();
        (self.fuel, self.is_probing) = (fuel, true);
        let stays_in_slice = std::mem::take(&mut self.stays_in_slice);
        let result = probe(self, &start);
        self.go_back(start);
        (self.fuel, self.alarm, self.heap.mark) = (outside.0, outside.1, outside.2);
        self.put(slot::LOG, outside.3);
        (self.is_probing, self.stays_in_slice) = (false, stays_in_slice);
        self.hasten(EFFORT_PER_STEP);
        result
    }

    #[inline]
    fn mark(&mut self) -> Mark {
        self.heap.mark = self.heap.top();
        Mark { state: self.state.clone(), top: self.heap.mark, trail: self.heap.trail.len() }
    }

    #[inline]
    fn go_back(&mut self, Mark { state, top, trail }: Mark) {
        self.heap.undo(trail);
        self.heap.words.truncate(top as usize);
        (self.state, self.heap.mark) = (state, top);
    }
}

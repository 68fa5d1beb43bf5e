//! All of a thread that is not on the heap.

use super::code::Stage;
use super::order::Turn;
use super::word::Word;
use crate::arith::Condition;

/// No two whole words that a fork writes are neighbours, or the compiler would copy them in one piece.
/// [`Break`](super::Break) says what that costs.
#[derive(Clone)]
#[repr(C)]
pub(super) struct State {
    pub(super) frame: Word,
    /// Which way the instruction that forked is to go when it runs again, or 0.
    pub(super) answer: u32,
    /// As in its [`Extent`](super::Extent).
    pub(super) forks: u32,
    pub(super) log: Word,
    pub(super) condition: Condition,
    pub(super) budget: u64,
    /// Where it is in the top of the tree that [shards](super::Task::shard) divide.
    pub(super) place: u32,
    /// As in its `Extent`, but without what its answer will add.
    pub(super) size: u32,
    pub(super) steps: u64,
    /// The length of its agenda.
    pub(super) pending_calls: u32,
    pub(super) turn: Turn,
}

impl State {
    pub(super) fn start(stage: &Stage) -> State {
        State { frame: stage.start, budget: stage.budget, ..State::default() }
    }

    /// Becomes a copy of `other` that has this `answer`.
    #[inline(always)]
    pub(super) fn copy(&mut self, other: &State, answer: u32) {
        self.condition = other.condition.clone();
        self.copy_plain(other, answer);
    }

    /// As `copy`, with a frame, an answer, a log and steps of its own. Its condition must have been
    /// [taken](Self::take), and so needs no dropping.
    #[inline(always)]
    pub(super) fn fill(
        &mut self,
        other: &State,
        (frame, answer, log, steps): (Word, u32, Word, u64),
    ) {
        debug_assert_eq!(self.condition.len(), 0);
        let state =
            State { frame, answer, log, steps, condition: other.condition.clone(), ..*other };
        std::mem::forget(std::mem::replace(self, state));
    }

    /// Becomes `other`, which is left with no condition.
    #[inline(always)]
    pub(super) fn take(&mut self, other: &mut State) {
        self.condition = std::mem::take(&mut other.condition);
        self.copy_plain(other, other.answer);
    }

    #[inline(always)]
    fn copy_plain(&mut self, other: &State, answer: u32) {
        let State {
            frame,
            answer: _,
            forks,
            log,
            condition: _,
            budget,
            place,
            size,
            steps,
            pending_calls,
            turn,
        } = *other;
        (self.frame, self.answer, self.log, self.budget) = (frame, answer, log, budget);
        (self.place, self.steps, self.pending_calls, self.turn) =
            (place, steps, pending_calls, turn);
        (self.forks, self.size) = (forks, size);
    }
}

impl Default for State {
    fn default() -> State {
        State {
            frame: Word::END,
            answer: 0,
            forks: 0,
            log: Word::END,
            condition: Condition::default(),
            budget: 0,
            place: super::shard::OWN,
            size: 0,
            steps: 0,
            pending_calls: 0,
            turn: Turn::default(),
        }
    }
}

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

/// A frame, an answer, a log and steps: what a running thread keeps outside its state, or a fork sets.
pub(super) type Own = (Word, u32, Word, u64);

impl State {
    #[inline(always)]
    pub(super) fn own(&self, answer: u32) -> Own {
        (self.frame, answer, self.log, self.steps)
    }

    pub(super) fn start(stage: &Stage) -> State {
        State { frame: stage.start, budget: stage.budget, ..State::default() }
    }

    /// Becomes a copy of `other` that has this `answer`.
    #[inline(always)]
    pub(super) fn copy(&mut self, other: &State, answer: u32) {
        self.condition = other.condition.clone();
        self.copy_plain(other, other.own(answer));
    }

    /// As `copy`, with a frame, an answer, a log and steps of its own. Its condition must have been
    /// [taken](Self::take), and so needs no dropping.
    #[inline(always)]
    pub(super) fn fill(&mut self, other: &State, own: Own) {
        debug_assert_eq!(self.condition.len(), 0);
        std::mem::forget(std::mem::replace(&mut self.condition, other.condition.clone()));
        self.copy_plain(other, own);
    }

    /// Becomes `other`, which is left with no condition.
    #[inline(always)]
    pub(super) fn take(&mut self, other: &mut State) {
        self.condition = std::mem::take(&mut other.condition);
        self.copy_plain(other, other.own(other.answer));
    }

    #[inline(always)]
    fn copy_plain(&mut self, other: &State, own: Own) {
        let State {
            frame: _,
            answer: _,
            forks,
            log: _,
            condition: _,
            budget,
            place,
            size,
            steps: _,
            pending_calls,
            turn,
        } = *other;
        (self.frame, self.answer, self.log, self.steps) = own;
        (self.budget, self.place, self.pending_calls) = (budget, place, pending_calls);
        (self.forks, self.size, self.turn) = (forks, size, turn);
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

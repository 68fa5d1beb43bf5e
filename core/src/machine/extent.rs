//! How far a thread has come, for a strategy that takes small inputs first.

use super::state::State;
use super::{Machine, Thread};

/// Marks a fork's answer that will add to the size, so that the thread need not run to show it.
pub(super) const GROWS: u32 = 1 << 31;

/// The words of heap that can be copied in the time of a step.
const WORDS_PER_STEP: u64 = 64;

/// What a thread has decided and done.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Extent {
    /// The constructors with fields that it has chosen for unknowns, where it could have chosen another.
    pub size: u32,
    /// The forks above it.
    pub forks: u32,
    /// The calls and loop turns of its present run.
    pub steps: u64,
}

impl State {
    fn extent(&self) -> Extent {
        let size = self.size.saturating_add(self.answer / GROWS);
        Extent { size, forks: self.forks, steps: self.steps }
    }
}

impl Machine<'_> {
    /// That of the running thread.
    #[inline]
    pub fn extent(&self) -> Extent {
        self.state.extent()
    }

    /// The steps that would have taken about as long as moving between threads has. It is no part of
    /// the [work](Self::work).
    pub fn travel(&self) -> u64 {
        self.checkpoints.moved() / WORDS_PER_STEP
    }

    /// That of a waiting thread.
    #[inline]
    pub fn extent_of(&self, thread: &Thread) -> Extent {
        self.checkpoints.state(thread).map(State::extent).unwrap_or_default()
    }
}

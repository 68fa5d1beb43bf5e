//! Why a thread stops running instructions.

use super::word::Word;

/// Unless the thread has ended, its state is in a frame.
///
/// Each case holds at most one whole word, so that it is returned in registers. The processor stalls
/// on reading in one piece what has just been written in two, and that cost a fifth of a short path.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Break {
    Pause,
    Fork(Answers),
    /// It may fork, and only the solver can tell.
    Offer,
    /// It waits for this unknown, if the word is one, or else for every earlier call.
    Wait(Word),
    Fail,
    Returns(Word),
    /// An index into [`Code::halts`](super::code::Code::halts). An error is in
    /// [`slot::THROWN`](super::code::slot::THROWN).
    Halts(u64),
}

impl Break {
    #[inline(always)]
    pub(super) fn halt(halt: u32) -> Break {
        Break::Halts(halt.into())
    }
}

/// Those of the two threads of a fork.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Answers(u64);

impl Answers {
    #[inline(always)]
    pub(super) fn new([first, others]: [u32; 2]) -> Answers {
        Answers(u64::from(others) << 32 | u64::from(first))
    }

    #[inline(always)]
    pub(super) fn both(self) -> [u32; 2] {
        [self.0 as u32, (self.0 >> 32) as u32]
    }
}

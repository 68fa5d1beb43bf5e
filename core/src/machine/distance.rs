//! How far a thread is from a target, for a run that [keeps only those](super::Keep::Reached).

use super::Machine;
use super::word::Word;

/// The least lengths of the ways on from one place in the code.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bearing {
    /// To a target, in this function or in one that it calls.
    pub(super) target: u32,
    /// Out of this function.
    pub(super) exit: u32,
}

impl Bearing {
    /// The length of no way at all.
    pub(super) const NEVER: u32 = u32::MAX;
    /// The length of a way that cannot be ruled out.
    pub(super) const FAR: u32 = 1 << 16;

    pub(super) const NOWHERE: Bearing = Bearing { target: Bearing::NEVER, exit: Bearing::NEVER };
    pub(super) const UNKNOWN: Bearing = Bearing { target: Bearing::FAR, exit: 0 };

    /// That of a place which leads here by a way of this `length`.
    pub(super) fn behind(self, length: u32) -> Bearing {
        Bearing {
            target: self.target.saturating_add(length),
            exit: self.exit.saturating_add(length),
        }
    }

    /// That of a place which leads to both.
    pub(super) fn or(self, other: Bearing) -> Bearing {
        Bearing { target: self.target.min(other.target), exit: self.exit.min(other.exit) }
    }
}

/// How many frames may be looked at, besides one for each step that the thread has just made.
const FRAMES: u64 = 32;

impl Machine<'_> {
    /// How far the running thread was from a target when it last forked or paused, counting the
    /// calls that it must return from. It is 0 unless the task keeps [`Reached`](super::Keep::Reached).
    #[inline]
    pub fn distance(&self) -> u32 {
        self.distance
    }

    /// Measures the distance of a thread that has just stopped, and says if it has none.
    #[inline]
    pub(super) fn is_astray(&mut self) -> bool {
        self.task.has_targets && {
            self.distance = self.measure(FRAMES + self.granted - self.fuel);
            self.distance == Bearing::NEVER
        }
    }

    #[inline(never)]
    fn measure(&self, frames: u64) -> u32 {
        let (mut frame, mut least, mut out) = (self.state.frame, Bearing::NEVER, 0);
        for _ in 0..frames {
            if frame == Word::END || out >= least {
                return least;
            }
            let point = self.heap.get(frame.address()).value() as usize;
            let Bearing { target, exit } = self.points[point].bearing.behind(out);
            (frame, least, out) = (self.heap.get(frame.address() + 1), least.min(target), exit);
        }
        least.min(out)
    }
}

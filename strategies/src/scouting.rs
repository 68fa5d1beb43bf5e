//! `time-split`, with random walks ahead of it.

use forkwise_core::Stop;

use crate::random::walk;
use crate::search::{Frontier, Pace};
use crate::time_split::Rounds;
use crate::{Search, Strategy, Thread};

/// Starts as [`TimeSplit`](crate::TimeSplit) does, and then gives most of its work to the walks of
/// [`Random`](crate::Random), in the same tree. One seed always gives one order.
///
/// `time-split` comes to a path only once it has had nearly all that have fewer forks. A walk may take
/// any path, so it is far sooner at a fault that only long paths show, but many of them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scouting {
    seed: u64,
}

impl Scouting {
    /// The order that `seed` gives.
    pub fn new(seed: u64) -> Scouting {
        Scouting { seed }
    }

    fn start(self) -> Scouts {
        let coin = fastrand::Rng::with_seed(self.seed);
        Scouts { rounds: Rounds::new(), coin, head_start: HEAD_START, owed: 0 }
    }
}

/// The work before the first walk, within which small faults are found in order.
const HEAD_START: u64 = 1 << 15;

/// The walks get this many times the work of the rounds.
const SHARE: u64 = 3;

impl Strategy for Scouting {
    fn explore(&self, search: &mut Search<'_, '_>) -> Result<(), Stop> {
        self.start().explore(search)
    }

    fn frontier(&self, _: bool) -> Option<Box<dyn Frontier>> {
        Some(Box::new(self.start()))
    }
}

struct Scouts {
    rounds: Rounds,
    coin: fastrand::Rng,
    /// What is left of it.
    head_start: u64,
    /// The work that the walks are due.
    owed: u64,
}

impl Frontier for Scouts {
    fn room(&self, memory: usize) -> usize {
        self.rounds.room(memory)
    }

    fn advance(&mut self, search: &mut Search<'_, '_>, pace: Pace) -> Result<bool, Stop> {
        let (before, rounds) = (search.work(), &mut self.rounds);
        if let Some(root) = rounds.root.take_if(|_| self.owed > 0) {
            rounds.root = walk(search, &mut rounds.tree, root, &mut self.coin)?;
            self.owed = self.owed.saturating_sub(search.work() - before + 1);
            return Ok(rounds.root.is_some());
        }
        let goes_on = rounds.advance(search, pace)?;
        // A search that cuts its paths is meant to see them all, and walks would only slow that.
        if !search.cuts_paths() {
            let work = search.work() - before;
            self.owed = SHARE * work.saturating_sub(self.head_start);
            self.head_start = self.head_start.saturating_sub(work);
        }
        Ok(goes_on)
    }

    fn split(&mut self) -> Option<Box<dyn Frontier>> {
        let rounds = self.rounds.halve()?;
        self.owed /= 2;
        Some(Box::new(Scouts { rounds, coin: self.coin.fork(), ..*self }))
    }

    fn threads(&mut self) -> Vec<&mut Thread> {
        self.rounds.threads()
    }
}

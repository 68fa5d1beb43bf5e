//! Three orders that take turns in one tree, to come soon to a fault of any kind.

use forkwise_core::Stop;

use crate::random::walk;
use crate::search::{Frontier, Pace};
use crate::sweeps::Sweeps;
use crate::time_split::Rounds;
use crate::{Search, Strategy, Thread};

/// Gives half of its work to depth-first sweeps that take the smallest inputs first, three eighths to
/// the walks of [`Random`](crate::Random), and the rest to [`TimeSplit`](crate::TimeSplit). They share
/// one tree, so no path comes twice. One seed always gives one order.
///
/// A sweep counts the constructors of the input and hardly the tests on them, so it is soonest at a
/// small input that must pass a long precondition. A walk may take any path, so it is soonest at a
/// fault that only large inputs show, but many of them. `time-split` is soonest at one with few forks.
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
        let (rounds, coin) = (Rounds::new(), fastrand::Rng::with_seed(self.seed));
        Scouts { rounds, sweeps: Sweeps::default(), coin, spent: [0; 3], may_divide: false }
    }
}

#[derive(Clone, Copy)]
enum Scout {
    Sweeps,
    Rounds,
    Walks,
}

/// Each with its share of the work.
const SCOUTS: [(Scout, u64); 3] = [(Scout::Sweeps, 4), (Scout::Rounds, 1), (Scout::Walks, 3)];

/// The work of the shortest turn. Turns grow with the search, since each starts far from the last.
const LEAST_TURN: u64 = 1 << 11;

/// The pieces of work, about a second in all, before workers may divide the search. Each part then
/// sweeps by itself, so that small inputs no longer come before all larger ones.
const PIECES_UNDIVIDED: u64 = 1 << 8;

impl Strategy for Scouting {
    fn explore(&self, search: &mut Search<'_, '_>) -> Result<(), Stop> {
        self.start().explore(search)
    }

    fn frontier(&self, _: bool) -> Option<Box<dyn Frontier>> {
        Some(Box::new(self.start()))
    }
}

struct Scouts {
    /// It holds the tree.
    rounds: Rounds,
    sweeps: Sweeps,
    coin: fastrand::Rng,
    /// The work that each of [`SCOUTS`] has had.
    spent: [u64; 3],
    may_divide: bool,
}

impl Scouts {
    fn take_turn(
        &mut self,
        scout: Scout,
        search: &mut Search<'_, '_>,
        pace: Pace,
    ) -> Result<(), Stop> {
        let (rounds, mut end) = (&mut self.rounds, search.cost() + pace.piece);
        match scout {
            Scout::Rounds => _ = rounds.advance(search, pace)?,
            Scout::Sweeps => {
                while let Some(root) = rounds.root.take_if(|_| search.cost() < end) {
                    rounds.root = self.sweeps.advance(search, &mut rounds.tree, root, end)?;
                }
            }
            Scout::Walks => {
                while let Some(root) = rounds.root.take_if(|_| search.cost() < end) {
                    rounds.root = walk(search, &mut rounds.tree, root, &mut self.coin)?;
                    // A walk may take no step.
                    end -= 1;
                }
            }
        }
        Ok(())
    }
}

impl Frontier for Scouts {
    fn room(&self, memory: usize) -> usize {
        self.rounds.room(memory)
    }

    fn advance(&mut self, search: &mut Search<'_, '_>, pace: Pace) -> Result<bool, Stop> {
        // A search that cuts its paths is meant to see them all, and scouts would only slow that.
        if search.cuts_paths() {
            self.may_divide = true;
            return self.rounds.advance(search, pace);
        }
        let (before, total) = (search.cost(), self.spent.iter().sum::<u64>());
        let next = (0..SCOUTS.len()).min_by_key(|it| self.spent[*it] / SCOUTS[*it].1).unwrap_or(0);
        let piece = (total / 16).max(LEAST_TURN).min(pace.piece);
        self.take_turn(SCOUTS[next].0, search, Pace { piece, ..pace })?;
        self.spent[next] += search.cost() - before + 1;
        self.may_divide |= total / PIECES_UNDIVIDED >= pace.piece;
        Ok(self.rounds.root.is_some())
    }

    fn split(&mut self) -> Option<Box<dyn Frontier>> {
        let rounds = self.may_divide.then(|| self.rounds.halve())??;
        let (sweeps, coin) = (Sweeps::default(), self.coin.fork());
        Some(Box::new(Scouts { rounds, sweeps, coin, ..*self }))
    }

    fn threads(&mut self) -> Vec<&mut Thread> {
        self.rounds.threads()
    }
}

//! Random walks from the root.

use forkwise_core::Stop;

use crate::fork_tree::{Branch, ForkTree};
use crate::{Search, Step, Strategy};

/// Walks from the root to the end of a path, tossing a coin at each fork, and starts again. It
/// remembers what it has finished, so no path comes twice. One seed always gives one order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random {
    seed: u64,
}

impl Random {
    /// The order that `seed` gives.
    pub fn new(seed: u64) -> Random {
        Random { seed }
    }
}

/// The steps after which a walk is set aside, until another walk comes the same way.
const WALK: u64 = 1 << 10;

impl Strategy for Random {
    fn explore(&self, search: &mut Search<'_, '_>) -> Result<(), Stop> {
        search.deepen_above(search.memory() / 4);
        let (mut coin, mut tree) = (fastrand::Rng::with_seed(self.seed), ForkTree::default());
        let (mut root, mut passed) = (Some(Branch::Running), Vec::new());
        while let Some(mut branch) = root {
            let end = search.steps() + WALK;
            root = loop {
                let [first, others] = match branch {
                    Branch::Fork(fork) => tree.split(fork),
                    Branch::Waiting(thread) => {
                        search.resume(thread);
                        branch = Branch::Running;
                        continue;
                    }
                    Branch::Running if search.steps() >= end => {
                        break Some(Branch::Waiting(search.suspend()));
                    }
                    Branch::Running => match search.run(end - search.steps())? {
                        Step::Fork(others) => [search.suspend(), others].map(Branch::Waiting),
                        Step::Paused => continue,
                        Step::Ended => break None,
                    },
                };
                let (taken, other) = if coin.bool() { (first, others) } else { (others, first) };
                branch = taken;
                passed.push(other);
            };
            root = passed.drain(..).rfold(root, |left, other| tree.join(left, Some(other)));
        }
        Ok(())
    }
}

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
        let mut root = Some(Branch::Running);
        while let Some(branch) = root {
            root = walk(search, &mut tree, branch, &mut coin)?;
        }
        Ok(())
    }
}

/// Walks once from `branch`, and gives what is left of it.
pub(crate) fn walk(
    search: &mut Search<'_, '_>,
    tree: &mut ForkTree,
    mut branch: Branch,
    coin: &mut fastrand::Rng,
) -> Result<Option<Branch>, Stop> {
    let (end, mut passed) = (search.steps() + WALK, Vec::new());
    let left = loop {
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
                Step::Fork(others) => [Branch::Running, Branch::Waiting(others)],
                // It has had its steps, or has needed Z3 and must not take all the time.
                Step::Paused => break Some(Branch::Waiting(search.suspend())),
                Step::Ended => break None,
            },
        };
        let goes_first = coin.bool();
        let (taken, other) = match first {
            first if goes_first => (first, others),
            Branch::Running => (others, Branch::Waiting(search.suspend())),
            first => (others, first),
        };
        branch = taken;
        passed.push((other, goes_first));
    };
    Ok(tree.rejoin(left, passed))
}

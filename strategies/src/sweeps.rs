//! Depth-first sweeps of a fork tree, each to a larger size of input.

use forkwise_core::Stop;
use forkwise_core::internal::machine::Extent;

use crate::fork_tree::{Branch, ForkTree};
use crate::{Search, Step};

/// The forks that a path may have in the first sweep, and how many more in each. They are generous,
/// since they are only there to end a sweep in which the input does not grow.
const FIRST_FORKS: u32 = 32;
const MORE_FORKS: u32 = 8;

/// The steps that it may have in the first. They double.
const FIRST_STEPS: u64 = 1 << 10;

/// The first sweep that a thread is run in.
#[inline]
fn level(extent: Extent) -> u16 {
    let by_forks = extent.forks.saturating_sub(FIRST_FORKS).div_ceil(MORE_FORKS);
    let level = extent.size.max(by_forks).max((extent.steps / FIRST_STEPS + 1).ilog2());
    level.try_into().unwrap_or(u16::MAX)
}

/// The steps between two looks at a thread that does not fork.
const SLICE: u64 = 1 << 8;

/// The search between two pieces of a sweep. Others may work on the tree meanwhile.
#[derive(Default)]
pub(crate) struct Sweeps {
    level: u16,
}

/// The side of a fork that the sweep is not in.
enum Side {
    Ahead(Branch),
    Behind(Branch, u16),
}

impl Sweeps {
    #[inline]
    fn least(&self, search: &Search<'_, '_>, branch: &Branch) -> u16 {
        match branch {
            Branch::Running => level(search.extent()),
            Branch::Waiting(thread) => level(search.extent_of(thread)),
            Branch::Fork(fork) => fork.level(),
        }
    }

    /// Runs the threads of the least level from left to right, until the cost reaches `end`. It gives
    /// what is left of `branch`, which is the root.
    pub(crate) fn advance(
        &mut self,
        search: &mut Search<'_, '_>,
        tree: &mut ForkTree,
        mut branch: Branch,
        end: u64,
    ) -> Result<Option<Branch>, Stop> {
        self.level = self.level.max(self.least(search, &branch));
        let mut sides = Vec::new();
        loop {
            let least = self.least(search, &branch);
            let is_due = least <= self.level && search.cost() < end;
            let mut left = match branch {
                Branch::Running if !is_due => Some((Branch::Waiting(search.suspend()), least)),
                _ if !is_due => Some((branch, least)),
                Branch::Fork(fork) => {
                    let [first, others] = tree.split(fork);
                    sides.push(Side::Ahead(others));
                    branch = first;
                    continue;
                }
                Branch::Waiting(thread) => {
                    search.resume(thread);
                    branch = Branch::Running;
                    continue;
                }
                Branch::Running => match search.run(SLICE)? {
                    Step::Fork(others) => {
                        sides.push(Side::Ahead(Branch::Waiting(others)));
                        continue;
                    }
                    Step::Paused => continue,
                    Step::Ended => None,
                },
            };
            branch = loop {
                left = match (sides.pop(), left) {
                    (None, left) => return Ok(left.map(|(branch, _)| branch)),
                    (Some(Side::Ahead(others)), left) => {
                        sides.extend(left.map(|(first, least)| Side::Behind(first, least)));
                        break others;
                    }
                    (Some(Side::Behind(first, least)), None) => Some((first, least)),
                    (Some(Side::Behind(first, a)), Some((others, b))) => {
                        let fork = tree.fork(first, others).at_level(a.min(b));
                        Some((Branch::Fork(fork), a.min(b)))
                    }
                };
            };
        }
    }
}

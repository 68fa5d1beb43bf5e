//! The default strategy.

use forkwise_core::Stop;

use crate::fork_tree::{Branch, ForkTree};
use crate::{Search, Step, Strategy};

/// Gives the root an allowance of steps that doubles each round. At a fork the first arm gets half,
/// and the others share the rest in the same way. It is fair, and counts steps rather than seconds,
/// so its order is always the same.
///
/// A thread that has spent its share waits for the next round. What a finished side of a fork has
/// not spent goes to the other side, so an arm that soon fails costs nearly nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct TimeSplit;

const FIRST_ALLOWANCE: u64 = 128;

/// The least share that a thread runs on. A fork halves a share and a call takes 1 from it, so this
/// sets how much cheaper than a fork a call is.
const LEAST_SHARE: u64 = 16;

/// What a result costs, so that an arm with endless results soon gives way.
const RESULT: u64 = 16;

/// What a question to Z3 costs, so that an arm with hard arithmetic soon gives way too.
const SOLVER_CALL: u64 = 1 << 10;

const COARSEST_GRAIN: u64 = 1 << 16;

impl Strategy for TimeSplit {
    fn explore(&self, search: &mut Search<'_, '_>) -> Result<(), Stop> {
        let mut round = Round { search, tree: ForkTree::default(), grain: 0 };
        let (mut root, mut allowance) = (Branch::Running, FIRST_ALLOWANCE);
        while let Some(left) = round.spend(root, allowance)? {
            (root, allowance) = (left, allowance.saturating_mul(2));
            // Where results are many and dense, their order matters less than the cost of keeping it.
            let (results, steps) = (round.search.results(), round.search.steps());
            round.grain = (results.saturating_mul(results) / (steps / 4 + 1)).min(COARSEST_GRAIN);
        }
        Ok(())
    }
}

struct Round<'a, 's, 't> {
    search: &'a mut Search<'s, 't>,
    tree: ForkTree,
    /// A share is not split into parts smaller than this, but spent depth-first.
    grain: u64,
}

impl Round<'_, '_, '_> {
    fn spent(&self) -> u64 {
        self.search.steps()
            + RESULT * self.search.results()
            + SOLVER_CALL * self.search.solver_calls()
    }

    /// Spends `share` on `branch`, and gives what is left of the branch. It recurses only on half
    /// of a share, so never more than 64 deep.
    fn spend(&mut self, mut branch: Branch, share: u64) -> Result<Option<Branch>, Stop> {
        let (end, least) = (self.spent().saturating_add(share), self.grain.max(LEAST_SHARE));
        loop {
            let share = end.saturating_sub(self.spent());
            let [first, others] = match branch {
                Branch::Waiting(thread) if share >= least => {
                    self.search.resume(thread);
                    branch = Branch::Running;
                    continue;
                }
                Branch::Fork(fork) if share >= 2 * least => self.tree.split(fork),
                Branch::Waiting(_) | Branch::Fork(_) => return Ok(Some(branch)),
                Branch::Running if share < 2 * self.grain && self.grain > LEAST_SHARE => {
                    return self.dive(end);
                }
                Branch::Running if share < least => return Ok(Some(self.suspend())),
                Branch::Running => match self.search.run(share)? {
                    Step::Fork(others) => [Branch::Running, Branch::Waiting(others)],
                    Step::Paused => return Ok(Some(self.suspend())),
                    Step::Ended => return Ok(None),
                },
            };
            let half = end.saturating_sub(self.spent()) / 2;
            branch = match self.spend(first, half)? {
                None => others,
                Some(first) => match self.spend(others, half)? {
                    None => first,
                    others => return Ok(self.tree.join(Some(first), others)),
                },
            };
        }
    }

    /// Explores the running thread depth-first until the amount spent reaches `end`.
    fn dive(&mut self, end: u64) -> Result<Option<Branch>, Stop> {
        let mut waiting = Vec::new();
        while self.spent() < end {
            match self.search.run(end - self.spent())? {
                Step::Fork(others) => waiting.push(others),
                Step::Paused => {}
                Step::Ended => match waiting.pop() {
                    Some(thread) => self.search.resume(thread),
                    None => return Ok(None),
                },
            }
        }
        let running = Some(self.suspend());
        Ok(waiting
            .into_iter()
            .rfold(running, |first, it| self.tree.join(first, Some(Branch::Waiting(it)))))
    }

    fn suspend(&mut self) -> Branch {
        Branch::Waiting(self.search.suspend())
    }
}

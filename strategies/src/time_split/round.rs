//! One round of `time-split`: how a share goes down the tree of forks.

use forkwise_core::{Stop, recurse};

use crate::fork_tree::{Branch, ForkTree};
use crate::{Search, Step};

/// The least share that a thread runs on. A fork halves a share and a call takes 1 from it, so this
/// sets how much cheaper than a fork a call is.
pub(super) const LEAST_SHARE: u64 = 16;

/// What a result costs, so that an arm with endless results soon gives way.
const RESULT: u64 = 16;

/// What a question to Z3 costs, so that an arm with hard arithmetic soon gives way too.
const SOLVER_CALL: u64 = 1 << 10;

/// In a steered round, each call that a side is behind quarters its share, up to this many.
const MOST_BEHIND: u32 = 3;

pub(super) struct Round<'a, 's, 't> {
    pub(super) search: &'a mut Search<'s, 't>,
    pub(super) tree: &'a mut ForkTree,
    /// A share is not split into parts smaller than this, but spent depth-first.
    pub(super) grain: u64,
    pub(super) steers: bool,
    pub(super) has_steered: bool,
}

impl Round<'_, '_, '_> {
    /// What each of the `sides` of a fork gets of `share`.
    #[inline]
    fn divide(&mut self, share: u64, sides: &[Branch; 2]) -> [u64; 2] {
        match sides.each_ref().map(Branch::pending_calls) {
            [Some(first), Some(others)] if first != others && self.steers => {
                self.has_steered = true;
                let less = share >> (1 + 2 * first.abs_diff(others).min(MOST_BEHIND));
                if first > others { [less, share - less] } else { [share - less, less] }
            }
            _ => [share / 2; 2],
        }
    }

    fn spent(&self) -> u64 {
        self.search.steps()
            + self.search.surcharge()
            + RESULT * self.search.results()
            + SOLVER_CALL * self.search.solver_calls()
    }

    /// Of an `allowance` for `branch`, spends the piece of this `size` that follows what has been `given`.
    pub(super) fn piece(
        &mut self,
        mut branch: Branch,
        allowance: u64,
        given: u64,
        size: u64,
    ) -> Result<Option<Branch>, Stop> {
        // The stretch of the allowance that is due to `branch`, and what its small sides may still take.
        let (mut due, mut spare, mut passed) = (0..allowance, allowance, Vec::new());
        while let share = due.end - due.start
            && share > size
            && let Branch::Fork(fork) = branch
        {
            let sides = self.tree.split(fork);
            let shares = self.divide(share, &sides);
            let middle =
                if shares[1] < size { due.end } else { due.start + shares[0] / size * size };
            let is_first = given < middle;
            // A side that is due less than a piece is served on the way to the other's first.
            spare = spare.min(share);
            let in_passing = (given == due.start && shares[usize::from(is_first)] < size)
                .then(|| self.divide(spare, &sides)[usize::from(is_first)]);
            let [first, others] = sides;
            let (taken, other) = if is_first { (first, others) } else { (others, first) };
            let other = match in_passing {
                Some(share) => self.spend(other, share)?,
                None => Some(other),
            };
            spare -= in_passing.unwrap_or(0);
            passed.extend(other.map(|other| (other, is_first)));
            (branch, due) = (taken, if is_first { due.start..middle } else { middle..due.end });
        }
        let end = self.spent() + size.min(allowance);
        let mut left = self.spend(branch, size.min(allowance))?;
        while left.is_none()
            && let Some((other, _)) = passed.pop()
        {
            left = self.spend(other, end.saturating_sub(self.spent()))?;
        }
        Ok(self.tree.rejoin(left, passed))
    }

    /// Spends `share` on `branch`, and gives what is left of the branch.
    fn spend(&mut self, mut branch: Branch, share: u64) -> Result<Option<Branch>, Stop> {
        let (end, least) = (self.spent().saturating_add(share), self.grain.max(LEAST_SHARE));
        loop {
            let share = end.saturating_sub(self.spent());
            let sides = match branch {
                Branch::Waiting(thread) if share >= least => {
                    self.search.resume(thread);
                    branch = Branch::Running;
                    continue;
                }
                Branch::Fork(fork) if share >= 2 * least => self.tree.split(fork),
                // Too small to be split, it goes on depth-first.
                Branch::Fork(fork) if share >= least && least > LEAST_SHARE => {
                    let [first, others] = self.tree.split(fork);
                    match self.spend_below(first, share)? {
                        None => branch = others,
                        first => return Ok(self.tree.join(first, Some(others))),
                    }
                    continue;
                }
                Branch::Waiting(_) | Branch::Fork(_) => return Ok(Some(branch)),
                Branch::Running if self.grain > LEAST_SHARE && share < 2 * self.grain => {
                    return self.dive(end);
                }
                // Most arms are then short, and a dive finishes them at less cost.
                Branch::Running if self.grain > LEAST_SHARE => {
                    let Some(left) = self.dive(self.spent() + self.grain)? else { return Ok(None) };
                    branch = left;
                    continue;
                }
                Branch::Running if share < least => return Ok(Some(self.suspend())),
                Branch::Running => match self.search.run(share)? {
                    Step::Fork(others) => [Branch::Running, Branch::Waiting(others)],
                    Step::Paused => return Ok(Some(self.suspend())),
                    Step::Ended => return Ok(None),
                },
            };
            let shares = self.divide(end.saturating_sub(self.spent()), &sides);
            let [first, others] = sides;
            branch = match self.spend_below(first, shares[0])? {
                None => others,
                Some(first) => match self.spend_below(others, shares[1])? {
                    None => first,
                    others => return Ok(self.tree.join(Some(first), others)),
                },
            };
        }
    }

    /// Shares that are not halves may shrink slowly, so the recursion may be deep.
    #[inline(always)]
    fn spend_below(&mut self, branch: Branch, share: u64) -> Result<Option<Branch>, Stop> {
        recurse(|| self.spend(branch, share))
    }

    /// Explores the running thread depth-first until the amount spent reaches `end`.
    fn dive(&mut self, end: u64) -> Result<Option<Branch>, Stop> {
        let mut waiting = Vec::new();
        while self.spent() < end {
            if !self.search.dive(end - self.spent(), RESULT, &mut waiting)? {
                let Some(thread) = waiting.pop() else { return Ok(None) };
                self.search.resume(thread);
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

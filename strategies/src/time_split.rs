//! The default strategy.

use forkwise_core::{Stop, recurse};

use crate::fork_tree::{Branch, ForkTree};
use crate::workers::{Frontier, Pace};
use crate::{Search, Step, Strategy, Thread};

/// Gives the root an allowance of steps that doubles each round. At a fork the first arm gets half,
/// and the others share the rest in the same way. It is fair, and counts steps rather than seconds,
/// so its order is always the same.
///
/// A thread that has spent its share waits for the next round. What a finished side of a fork has
/// not spent goes to the other side, so an arm that soon fails costs nearly nothing.
///
/// Where threads set calls aside, every other round is *steered*: a side of a fork gets far less if
/// each of its threads has more calls to finish than some thread of the other side.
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

/// Past this, more waiting threads buy little order and cost much time in the processor's caches.
const MOST_BYTES: usize = 128 << 20;

/// In a steered round, each call that a side is behind quarters its share, up to this many.
const MOST_BEHIND: u32 = 3;

/// With a grain this coarse, results are so dense that no part of the search deserves more than another.
const DENSE: u64 = 1 << 10;

impl Strategy for TimeSplit {
    fn explore(&self, search: &mut Search<'_, '_>) -> Result<(), Stop> {
        Rounds::new().explore(search)
    }

    fn frontier(&self, _: bool) -> Option<Box<dyn Frontier>> {
        Some(Box::new(Rounds::new()))
    }
}

/// The search between two pieces of a round.
///
/// A long round is made of pieces, one for each way through the first few forks, from left to
/// right. So it can be put down at any time, and be divided at its first fork.
pub(crate) struct Rounds {
    pub(crate) tree: ForkTree,
    pub(crate) root: Option<Branch>,
    allowance: u64,
    /// How much of that has been given out.
    given: u64,
    grain: u64,
    /// Whether this round is steered, and whether that has made a difference to it.
    steers: bool,
    has_steered: bool,
    /// Those of the whole search, if its other parts are like this one.
    results: u64,
    steps: u64,
    work: u64,
}

impl Rounds {
    pub(crate) fn new() -> Rounds {
        let (tree, root, allowance) = (ForkTree::default(), Some(Branch::Running), FIRST_ALLOWANCE);
        Rounds {
            tree,
            root,
            allowance,
            given: 0,
            grain: 0,
            steers: true,
            has_steered: false,
            results: 0,
            steps: 0,
            work: 0,
        }
    }

    /// Where results are many and took little `effort` each, their order matters less than the cost
    /// of keeping it.
    fn grain_for(&self, effort: u64) -> u64 {
        let density = self.results as f64 / (effort / 4 + 1) as f64;
        ((self.results as f64 * density) as u64).min(COARSEST_GRAIN)
    }

    /// A steered round is followed by an even one of half its size, so that no thread can be put
    /// off for long by a wrong guess.
    fn start_round(&mut self) {
        let has_steered = std::mem::take(&mut self.has_steered);
        self.allowance = match self.steers {
            true if has_steered => self.allowance / 2,
            true => 2 * self.allowance,
            false => 4 * self.allowance,
        };
        (self.allowance, self.given) = (self.allowance.min(1 << 56), 0);
        self.steers = !has_steered;
    }

    /// As [`Frontier::split`].
    pub(crate) fn halve(&mut self) -> Option<Rounds> {
        let Some(Branch::Fork(fork)) = self.root else { return None };
        let [first, others] = self.tree.split(fork);
        let (tree, root) = self.tree.uproot(others);
        let half = (self.allowance / 2).max(FIRST_ALLOWANCE);
        let given = self.given.saturating_sub(half);
        self.root = Some(first);
        self.grain = self.grain.min(self.grain_for(self.work));
        (self.allowance, self.given) =
            if self.given < half { (half, self.given) } else { (2 * half, 0) };
        Some(Rounds { tree, root: Some(root), allowance: half, given, ..*self })
    }
}

impl Frontier for Rounds {
    fn room(&self, memory: usize) -> usize {
        (memory / 4).min(MOST_BYTES)
    }

    fn advance(&mut self, search: &mut Search<'_, '_>, pace: Pace) -> Result<bool, Stop> {
        let Some(mut branch) = self.root.take() else { return Ok(false) };
        // A part's results wait for its turn to end, so its pieces are short where results are dear.
        let is_part = pace.parts > 1;
        let dearness = if is_part { self.work / (self.steps + 1) } else { 1 };
        let least = (pace.piece / dearness.max(1)).max(2 * self.grain.max(LEAST_SHARE));
        let least = least.next_power_of_two();
        self.allowance = self.allowance.max((2 * self.grain).next_power_of_two());
        let (results, steps, work) = (search.results(), search.steps(), search.work());
        let (tree, grain, steers) = (&mut self.tree, self.grain, self.steers);
        let mut round = Round { search, tree, grain, steers, has_steered: self.has_steered };
        // The part of the allowance that is due to `branch`.
        let (mut due, mut passed) = (0..self.allowance, Vec::new());
        while due.end - due.start > least
            && let Branch::Fork(fork) = branch
        {
            let sides = round.tree.split(fork);
            let middle = due.start + round.divide(due.end - due.start, &sides)[0];
            let ([first, others], is_first) = (sides, self.given < middle);
            let (taken, other) = if is_first { (first, others) } else { (others, first) };
            (branch, due) = (taken, if is_first { due.start..middle } else { middle..due.end });
            passed.push((other, is_first));
        }
        let piece = least.min(due.end - self.given);
        let left = round.spend(branch, piece)?;
        self.has_steered = round.has_steered;
        self.root = self.tree.rejoin(left, passed);
        self.results += (search.results() - results) * pace.parts;
        self.steps += (search.steps() - steps) * pace.parts;
        self.work += (search.work() - work) * pace.parts;
        self.given += piece;
        if self.given >= self.allowance {
            self.start_round();
            self.grain = self.grain_for(if is_part { self.work } else { self.steps });
        }
        Ok(self.root.is_some())
    }

    fn pending_calls(&self) -> Option<u32> {
        self.root.as_ref().and_then(Branch::pending_calls).filter(|_| self.grain < DENSE)
    }

    fn split(&mut self) -> Option<Box<dyn Frontier>> {
        Some(Box::new(self.halve()?))
    }

    fn threads(&mut self) -> Vec<&mut Thread> {
        let branches = self.root.iter_mut().chain(self.tree.branches());
        let threads = branches.filter_map(|branch| match branch {
            Branch::Waiting(thread) => Some(thread),
            _ => None,
        });
        threads.collect()
    }
}

struct Round<'a, 's, 't> {
    search: &'a mut Search<'s, 't>,
    tree: &'a mut ForkTree,
    /// A share is not split into parts smaller than this, but spent depth-first.
    grain: u64,
    steers: bool,
    has_steered: bool,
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

    /// Halves make a shallow recursion, but steered shares may shrink slowly.
    #[inline(always)]
    fn spend_below(&mut self, branch: Branch, share: u64) -> Result<Option<Branch>, Stop> {
        match self.has_steered {
            true => recurse(|| self.spend(branch, share)),
            false => self.spend(branch, share),
        }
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

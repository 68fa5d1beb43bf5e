//! The default strategy.

mod round;

use forkwise_core::Stop;

use self::round::{LEAST_SHARE, Round};
use crate::fork_tree::{Branch, ForkTree};
use crate::search::{Frontier, Pace};
use crate::{Search, Strategy, Thread};

/// Gives the root an allowance of steps that doubles each round. At a fork the first arm gets half,
/// and the others share the rest in the same way. It is fair, and counts steps rather than seconds,
/// so its order is always the same.
///
/// A thread that has spent its share waits for the next round. What a finished side of a fork has
/// not spent goes to the other side, so an arm that soon fails costs nearly nothing.
///
/// Where threads set calls aside, some rounds are *steered*: a side of a fork gets far less if
/// each of its threads has more calls to finish than some thread of the other side.
#[derive(Clone, Copy, Debug, Default)]
pub struct TimeSplit;

const FIRST_ALLOWANCE: u64 = 128;

const COARSEST_GRAIN: u64 = 1 << 16;

/// That of a count whose results are rare. A coarser one saves no more time.
const GRAIN_OF_A_COUNT: u64 = 1 << 9;

/// Past this, more waiting threads buy little order and cost much time in the processor's caches.
const MOST_BYTES: usize = 128 << 20;

/// How many steps go to steered rounds for each that goes to an even one.
const STEERED_PER_EVEN: i64 = 15;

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
/// A long round is made of equal pieces, one for each way through the first few forks, from left to
/// right. So it can be put down at any time, and be divided at its first fork.
pub(crate) struct Rounds {
    pub(crate) tree: ForkTree,
    pub(crate) root: Option<Branch>,
    allowance: u64,
    /// How much of that has been given out.
    given: u64,
    grain: u64,
    /// The grain that it comes to even if results are rare.
    final_grain: u64,
    /// Whether this round is steered, and whether that has made a difference to it.
    steers: bool,
    has_steered: bool,
    /// That of the next round of the other kind.
    other_allowance: u64,
    /// The steps that steered rounds have had beyond their part.
    lead: i64,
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
            final_grain: 0,
            steers: true,
            has_steered: false,
            other_allowance: allowance,
            lead: 0,
            results: 0,
            steps: 0,
            work: 0,
        }
    }

    /// Where results are many and took little `effort` each, their order matters less than the cost
    /// of keeping it.
    fn grain_for(&self, effort: u64) -> u64 {
        let density = self.results as f64 / (effort / 4 + 1) as f64;
        let least = self.final_grain.min(effort / 64);
        ((self.results as f64 * density) as u64).clamp(least, COARSEST_GRAIN)
    }

    /// Steered and even rounds each have an allowance that doubles. The even ones get their part of the
    /// steps, whatever allowance that takes, so a wrong estimate can only slow a search so much.
    fn start_round(&mut self) {
        (self.allowance, self.given) = ((2 * self.allowance).min(1 << 62), 0);
        if self.steers && !std::mem::take(&mut self.has_steered) {
            (self.other_allowance, self.lead) = (self.other_allowance.max(self.allowance), 0);
        } else if self.steers == (self.lead > 0) {
            std::mem::swap(&mut self.allowance, &mut self.other_allowance);
            self.steers = !self.steers;
        }
    }

    /// As [`Frontier::split`].
    pub(crate) fn halve(&mut self) -> Option<Rounds> {
        let Some(Branch::Fork(fork)) = self.root else { return None };
        let [first, others] = self.tree.split(fork);
        let (tree, root) = self.tree.uproot(others);
        let half = (self.allowance / 2).max(FIRST_ALLOWANCE);
        let given = self.given.saturating_sub(half);
        self.root = Some(first);
        self.other_allowance = (self.other_allowance / 2).max(FIRST_ALLOWANCE);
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
        let Some(branch) = self.root.take() else { return Ok(false) };
        // A part's results wait for its turn to end, so its pieces are short where results are dear.
        let is_part = pace.parts > 1;
        let dearness = if is_part { self.work / (self.steps + 1) } else { 1 };
        let least = (pace.piece / dearness.max(1)).max(2 * self.grain.max(LEAST_SHARE));
        let least = least.next_power_of_two();
        self.allowance = self.allowance.max((2 * self.grain).next_power_of_two());
        let (results, steps, work) = (search.results(), search.steps(), search.work());
        let (tree, grain, steers) = (&mut self.tree, self.grain, self.steers && self.grain < DENSE);
        let mut round = Round { search, tree, grain, steers, has_steered: self.has_steered };
        self.root = round.piece(branch, self.allowance, self.given, least)?;
        self.has_steered = round.has_steered;
        self.results += (search.results() - results) * pace.parts;
        self.steps += (search.steps() - steps) * pace.parts;
        self.work += (search.work() - work) * pace.parts;
        self.lead +=
            (search.steps() - steps) as i64 * if self.steers { 1 } else { -STEERED_PER_EVEN };
        self.given += least;
        if self.given >= self.allowance {
            self.start_round();
            self.grain = self.grain_for(if is_part { self.work } else { self.steps });
        }
        Ok(self.root.is_some())
    }

    fn pending_calls(&self) -> Option<u32> {
        self.root.as_ref().and_then(Branch::pending_calls).filter(|_| self.grain < DENSE)
    }

    fn hurry(&mut self) {
        self.final_grain = GRAIN_OF_A_COUNT;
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

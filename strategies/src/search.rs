//! What a strategy drives, and what it reports to.

use forkwise_core::Stop;
use forkwise_core::machine::{Event, Machine, Thread};

/// An order in which to explore paths.
///
/// ```
/// use forkwise_core::Stop;
/// use forkwise_strategies::{Search, Step, Strategy};
///
/// /// Depth-first, but with the later arms of each fork first.
/// struct LastArmFirst;
///
/// impl Strategy for LastArmFirst {
///     fn explore(&self, search: &mut Search<'_, '_>) -> Result<(), Stop> {
///         let mut waiting = vec![search.suspend()];
///         while let Some(thread) = waiting.pop() {
///             search.resume(thread);
///             match search.run(u64::MAX)? {
///                 Step::Fork(others) => waiting.extend([search.suspend(), others]),
///                 Step::Paused => waiting.push(search.suspend()),
///                 Step::Ended => {}
///             }
///         }
///         Ok(())
///     }
/// }
/// ```
pub trait Strategy: Send + Sync {
    /// Runs threads until none is left, passing up any [`Stop`]. The root thread is running at the
    /// start.
    fn explore(&self, search: &mut Search<'_, '_>) -> Result<(), Stop>;
}

/// Looks at the paths of a search. An `Err` stops the search.
pub trait Visitor {
    /// A path has just ended in `machine`. Says whether it is a result.
    fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Stop>;

    /// The running thread may be long in ending, if it ends: it has gone twice as deep as any that
    /// was shown before, or has just needed Z3.
    fn deep(&mut self, _machine: &mut Machine<'_>) -> Result<(), Stop> {
        Ok(())
    }

    /// Called once in some thousands of steps.
    fn progress(&mut self, _machine: &Machine<'_>) {}

    /// Lets other work take turns with the search. It is called at the start, after each question
    /// to Z3, and once the search has made as many more steps as the last call gave.
    fn give_way(&mut self, _machine: &Machine<'_>) -> Result<u64, Stop> {
        Ok(u64::MAX)
    }
}

/// What became of the running thread.
#[derive(Debug)]
pub enum Step {
    /// It forked. It goes on along the first arm, and this new thread has the others.
    Fork(Thread),
    /// It has had its steps or has needed Z3, and can run again.
    Paused,
    /// It has ended.
    Ended,
}

/// A search in progress. At most one thread is running, and the strategy holds the others.
pub struct Search<'s, 't> {
    machine: &'s mut Machine<'t>,
    visitor: &'s mut dyn Visitor,
    results: u64,
    deep_at: u64,
    solver_calls: u64,
    progress_at: u64,
    give_way_at: u64,
    /// The sooner of those two.
    due_at: u64,
}

const FIRST_DEEP: u64 = 16;
const STEPS_PER_PROGRESS: u64 = 1 << 12;

/// Explores `machine` in the order of `strategy`. It gives why the search was not complete, or
/// `None` if it was.
pub fn explore(
    machine: &mut Machine<'_>,
    strategy: &dyn Strategy,
    visitor: &mut dyn Visitor,
) -> Option<Stop> {
    let mut search = Search {
        machine,
        visitor,
        results: 0,
        deep_at: FIRST_DEEP,
        solver_calls: 0,
        progress_at: STEPS_PER_PROGRESS,
        give_way_at: 0,
        due_at: 0,
    };
    match strategy.explore(&mut search) {
        Err(stop) if stop != Stop::Take || machine.has_unexplored() => Some(stop),
        _ => machine.left_out(),
    }
}

impl Search<'_, '_> {
    /// Runs the running thread until it forks, ends or has made `steps` calls. It also pauses at the
    /// first call after a question to Z3.
    #[inline]
    pub fn run(&mut self, steps: u64) -> Result<Step, Stop> {
        self.advance(steps, true)
    }

    /// As [`run`](Self::run), for a stretch that was run before a [`restart`](Self::restart): a path
    /// that ends is not reported again.
    pub fn rerun(&mut self, steps: u64) -> Result<Step, Stop> {
        self.advance(steps, false)
    }

    /// Sets the running thread aside.
    #[inline]
    pub fn suspend(&mut self) -> Thread {
        self.machine.suspend()
    }

    /// Makes `thread` the running thread, and drops one that was still running. It is cheapest for
    /// the newest thread, and otherwise takes time in the distance between the two.
    #[inline]
    pub fn resume(&mut self, thread: Thread) {
        self.machine.resume(thread);
    }

    /// Forgets every thread, and makes a new root the running thread.
    pub fn restart(&mut self) {
        self.machine.restart();
    }

    /// The calls, loop turns and forks of all threads so far.
    #[inline]
    pub fn steps(&self) -> u64 {
        self.machine.steps()
    }

    /// The questions put to Z3 so far. One takes as long as thousands of steps.
    #[inline]
    pub fn solver_calls(&self) -> u64 {
        self.machine.solver_calls()
    }

    /// The steps so far, with the arithmetic counted by its usual cost.
    pub fn work(&self) -> u64 {
        self.machine.work()
    }

    /// How far the running thread was from a target when it last forked or paused; 0 without targets.
    #[inline]
    pub fn distance(&self) -> u32 {
        self.machine.distance()
    }

    /// How many paths have been results.
    #[inline]
    pub fn results(&self) -> u64 {
        self.results
    }

    #[inline]
    fn has_asked(&self) -> bool {
        self.machine.solver_calls() != self.solver_calls
    }

    /// Shows the visitor what it is due besides paths.
    #[cold]
    fn look_around(&mut self) -> Result<(), Stop> {
        if self.machine.steps() >= self.progress_at {
            self.progress_at = self.machine.steps() + STEPS_PER_PROGRESS;
            self.visitor.progress(self.machine);
        }
        if self.machine.steps() >= self.give_way_at || self.has_asked() {
            let steps = self.visitor.give_way(self.machine)?;
            self.give_way_at = self.machine.steps().saturating_add(steps);
        }
        self.due_at = self.progress_at.min(self.give_way_at);
        let is_deepest = self.machine.depth() >= self.deep_at;
        if self.machine.is_running() && (is_deepest || self.has_asked()) {
            self.deep_at =
                if is_deepest { self.machine.depth().saturating_mul(2) } else { self.deep_at };
            self.visitor.deep(self.machine)?;
        }
        self.solver_calls = self.machine.solver_calls();
        Ok(())
    }

    #[inline(always)]
    fn advance(&mut self, mut steps: u64, reports: bool) -> Result<Step, Stop> {
        loop {
            if self.machine.steps() >= self.due_at
                || self.machine.depth() >= self.deep_at
                || self.has_asked()
            {
                self.look_around()?;
            }
            let slice = steps.min(STEPS_PER_PROGRESS);
            return Ok(match self.machine.run(slice)? {
                Event::Fork(others) => Step::Fork(others),
                Event::Paused if slice == steps || self.has_asked() => Step::Paused,
                Event::Paused => {
                    steps -= slice;
                    continue;
                }
                Event::Path if reports => {
                    self.results += u64::from(self.visitor.path(self.machine)?);
                    Step::Ended
                }
                _ => Step::Ended,
            });
        }
    }
}

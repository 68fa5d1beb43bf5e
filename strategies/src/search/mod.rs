//! What a strategy drives, and what it reports to.

mod descent;
mod frontier;

use forkwise_core::Stop;
use forkwise_core::internal::machine::{Event, Extent, Machine, Thread, Unseen};
use rustc_hash::FxHashMap;

use self::descent::Descent;
pub(crate) use self::frontier::{Frontier, Pace, TURN};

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

    /// The same search in a form that workers can share, if there is one. `keeps_order` is false
    /// where the order of the results cannot be seen.
    #[doc(hidden)]
    fn frontier(&self, _keeps_order: bool) -> Option<Box<dyn Frontier>> {
        None
    }
}

/// Looks at the paths of a search. An `Err` stops the search.
pub trait Visitor {
    /// A path has just ended in `machine`. Says whether it is a result.
    fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Stop>;

    /// Whether each [whole](Machine::is_whole) path is a result, of which it needs only the number.
    fn only_counts(&self) -> bool {
        false
    }

    /// If it only counts, it may be told of such paths here and not be shown them. Nor need it be
    /// shown a path that a bound has cut.
    fn count(&mut self, _unseen: Unseen) {}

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

/// What became of the running thread. There will never be another case, since a strategy must act on
/// each.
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
    pub(crate) notes: Notes,
    /// That of the running thread, if it has turned to deepening.
    descent: Option<Descent>,
    /// The bytes that the waiting threads may hold before they turn to deepening.
    room: usize,
    progress_at: u64,
    give_way_at: u64,
    /// The sooner of those two, or sooner still if memory may run short.
    due_at: u64,
}

/// What a search knows of a machine's threads, and keeps from one turn to the next.
pub(crate) struct Notes {
    /// The depth at which a thread is next shown to the visitor.
    pub(crate) deep_at: u64,
    /// Those of the waiting threads that have turned to deepening, by their ids.
    descents: FxHashMap<u64, Descent>,
}

impl Notes {
    pub(crate) fn new() -> Notes {
        Notes { deep_at: FIRST_DEEP, descents: FxHashMap::default() }
    }

    /// Moves `threads` out of `machine`, with what is known of them.
    pub(crate) fn split_off<'t>(
        &mut self,
        machine: &mut Machine<'t>,
        mut threads: Vec<&mut Thread>,
    ) -> (Machine<'t>, Notes) {
        let moved = threads.iter().enumerate();
        let moved: Vec<_> = moved
            .filter_map(|(index, it)| Some((index, self.descents.remove(&it.id())?)))
            .collect();
        let other = machine.split_off(threads.iter_mut().map(|thread| &mut **thread));
        let descents = moved.into_iter().map(|(index, it)| (threads[index].id(), it)).collect();
        (other, Notes { deep_at: self.deep_at, descents })
    }
}

const FIRST_DEEP: u64 = 16;
const STEPS_PER_PROGRESS: u64 = 1 << 12;

/// More than a step usually adds to what the waiting threads hold.
const BYTES_PER_STEP: usize = 1 << 10;

/// Explores `machine` in the order of `strategy`. It gives why the search was not complete, or
/// `None` if it was.
pub fn explore(
    machine: &mut Machine<'_>,
    strategy: &dyn Strategy,
    visitor: &mut dyn Visitor,
) -> Option<Stop> {
    let result = strategy.explore(&mut Search::new(machine, visitor, Notes::new()));
    conclude(machine, result)
}

/// Why a search of `machine` that has given `result` was not complete.
pub(crate) fn conclude(machine: &Machine<'_>, result: Result<(), Stop>) -> Option<Stop> {
    match result {
        Err(stop) if stop != Stop::Take || machine.has_unexplored() => Some(stop),
        _ => machine.left_out(),
    }
}

impl<'s, 't> Search<'s, 't> {
    pub(crate) fn new(
        machine: &'s mut Machine<'t>,
        visitor: &'s mut dyn Visitor,
        notes: Notes,
    ) -> Search<'s, 't> {
        machine.notice_questions();
        Search {
            progress_at: machine.steps() + STEPS_PER_PROGRESS,
            machine,
            visitor,
            results: 0,
            notes,
            descent: None,
            room: usize::MAX,
            give_way_at: 0,
            due_at: 0,
        }
    }
}

impl Search<'_, '_> {
    /// The bytes that the whole search may take.
    pub fn memory(&self) -> usize {
        self.machine.bounds().watch().memory()
    }

    /// Whether a budget or a depth bounds each path.
    pub(crate) fn cuts_paths(&self) -> bool {
        self.machine.bounds().budget().or(self.machine.bounds().depth()).is_some()
    }

    /// Keeps the waiting threads to about `bytes`, of which a quarter of [`memory`](Self::memory) is
    /// a safe choice. Past that, a thread that is run forks no more. It explores what lies beneath
    /// it by iterative deepening, pausing as any thread does, and each path is still reported once.
    ///
    /// A strategy that calls this must not [`restart`](Self::restart).
    pub fn deepen_above(&mut self, bytes: usize) {
        (self.room, self.due_at) = (bytes, 0);
    }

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

    /// Explores the running thread depth-first for at most about `steps`, of which a result counts for
    /// `per_result`. It adds the threads that are left to `waiting`, and says if one is running.
    pub(crate) fn dive(
        &mut self,
        steps: u64,
        per_result: u64,
        waiting: &mut Vec<Thread>,
    ) -> Result<bool, Stop> {
        if self.is_due() {
            return Ok(match self.run(steps)? {
                Step::Fork(others) => {
                    waiting.push(others);
                    true
                }
                step => matches!(step, Step::Paused),
            });
        }
        let Search { machine, visitor, results, .. } = self;
        let steps = steps.min(self.due_at - machine.steps());
        let path_cost = visitor.only_counts().then_some(per_result);
        let result = machine.dive(steps, path_cost, waiting, &mut |machine| {
            let is_result = u64::from(visitor.path(machine)?);
            *results += is_result;
            Ok(is_result * per_result)
        });
        let unseen = machine.take_unseen();
        *results += unseen.paths;
        visitor.count(unseen);
        result.map(|()| machine.is_running())
    }

    /// Sets the running thread aside.
    #[inline]
    pub fn suspend(&mut self) -> Thread {
        let thread = self.machine.suspend();
        if let Some(descent) = self.descent.take() {
            self.notes.descents.insert(thread.id(), descent);
        }
        thread
    }

    /// Makes `thread` the running thread, and drops one that was still running. It is cheapest for
    /// the newest thread, and otherwise takes time in the distance between the two.
    #[inline]
    pub fn resume(&mut self, thread: Thread) {
        if !self.notes.descents.is_empty() || self.descent.is_some() {
            (self.descent, self.due_at) = (self.notes.descents.remove(&thread.id()), 0);
        }
        self.machine.resume(thread);
    }

    /// Forgets every thread, and makes a new root the running thread.
    pub fn restart(&mut self) {
        self.descent = None;
        self.notes.descents.clear();
        self.machine.restart();
    }

    /// The calls, loop turns and forks of all threads so far.
    #[inline]
    pub fn steps(&self) -> u64 {
        self.machine.steps()
    }

    /// The steps to charge besides, for threads that build on unknowns without a fork or an end.
    #[inline]
    pub(crate) fn surcharge(&self) -> u64 {
        self.machine.surcharge()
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

    /// The [work](Self::work) so far, with that of moving between threads.
    pub(crate) fn cost(&self) -> u64 {
        self.machine.work() + self.machine.travel()
    }

    /// How far the running thread has come.
    #[inline]
    pub(crate) fn extent(&self) -> Extent {
        self.machine.extent()
    }

    /// How far a waiting thread has come.
    #[inline]
    pub(crate) fn extent_of(&self, thread: &Thread) -> Extent {
        self.machine.extent_of(thread)
    }

    /// How many paths have been results.
    #[inline]
    pub fn results(&self) -> u64 {
        self.results
    }

    #[inline(always)]
    fn is_due(&self) -> bool {
        self.machine.steps() >= self.due_at
            || self.machine.depth() >= self.notes.deep_at
            || self.machine.has_asked()
    }

    /// Whether the running thread must deepen rather than fork. If not, it sets when to ask again.
    fn must_deepen(&mut self) -> bool {
        let free = self.room.checked_sub(self.machine.frontier_bytes());
        let free = free.filter(|_| self.descent.is_none());
        let steps = free.map_or(0, |free| (free / BYTES_PER_STEP) as u64);
        self.due_at = self.due_at.min(self.machine.steps().saturating_add(steps));
        free.is_none() && self.machine.is_running()
    }

    /// Shows the visitor what it is due besides paths.
    #[cold]
    fn look_around(&mut self) -> Result<(), Stop> {
        if self.machine.steps() >= self.progress_at {
            self.progress_at = self.machine.steps() + STEPS_PER_PROGRESS;
            self.visitor.progress(self.machine);
        }
        if self.machine.steps() >= self.give_way_at || self.machine.has_asked() {
            let steps = self.visitor.give_way(self.machine)?;
            self.give_way_at = self.machine.steps().saturating_add(steps);
        }
        self.due_at = self.progress_at.min(self.give_way_at);
        let is_deepest = self.machine.depth() >= self.notes.deep_at;
        if self.machine.is_running() && (is_deepest || self.machine.has_asked()) {
            self.notes.deep_at = if is_deepest {
                self.machine.depth().saturating_mul(2)
            } else {
                self.notes.deep_at
            };
            self.visitor.deep(self.machine)?;
        }
        self.machine.notice_questions();
        Ok(())
    }

    #[inline(always)]
    fn advance(&mut self, mut steps: u64, reports: bool) -> Result<Step, Stop> {
        loop {
            if self.is_due() {
                self.look_around()?;
                if self.must_deepen() {
                    return self.descend(steps);
                }
            }
            let slice = steps.min(STEPS_PER_PROGRESS);
            return Ok(match self.machine.run(slice)? {
                Event::Fork(others) => Step::Fork(others),
                Event::Paused if slice == steps || self.machine.has_asked() => Step::Paused,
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

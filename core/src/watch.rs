//! The limits that come from outside a computation: time, memory and Ctrl-C.

use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Why a run ended early, or why a search left paths out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
// A whole word, so that a search's results are passed in whole words.
#[repr(u64)]
pub enum Stop {
    /// Enough results were found.
    Take,
    /// A path needed more than its budget.
    Budget,
    /// A path needed more nested calls than allowed.
    Depth,
    /// A search had done all the work that it was allowed.
    Work,
    /// The deadline passed.
    Time,
    /// A run made more calls than allowed.
    Steps,
    /// The memory limit was near.
    Memory,
    /// A lazy result was too large to take apart, and may be endless.
    Size,
    /// The arithmetic could not be decided.
    Solver,
    /// The user asked to stop.
    Interrupt,
    /// A path reached something that cannot be executed symbolically, or at all.
    Unsupported,
    /// The strategy ended with paths unexplored.
    Strategy,
    /// The search was of one shard, and left out only the paths of the others.
    Shard,
}

impl Stop {
    /// Whether it is the budget or the depth: a bound that is meant to cut paths short.
    #[doc(hidden)]
    pub fn is_cut(self) -> bool {
        matches!(self, Stop::Budget | Stop::Depth)
    }

    /// The reason that is displayed as `word`.
    #[doc(hidden)]
    pub fn named(word: &str) -> Option<Stop> {
        WORDS.iter().find(|it| it.1 == word).map(|it| it.0)
    }
}

/// Each reason, and its word.
const WORDS: [(Stop, &str); 13] = [
    (Stop::Take, "take"),
    (Stop::Budget, "budget"),
    (Stop::Depth, "depth"),
    (Stop::Work, "work"),
    (Stop::Time, "time"),
    (Stop::Steps, "steps"),
    (Stop::Memory, "memory"),
    (Stop::Size, "size"),
    (Stop::Solver, "solver"),
    (Stop::Interrupt, "interrupt"),
    (Stop::Unsupported, "unsupported"),
    (Stop::Strategy, "strategy"),
    (Stop::Shard, "shard"),
];

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(WORDS.iter().find(|it| it.0 == *self).expect("each reason has a word").1)
    }
}

/// A deadline, a memory limit and an interrupt flag. Every long loop polls one.
///
/// Clones share the flag. The default has no deadline and allows 4 GiB.
#[derive(Clone, Debug)]
pub struct Watch {
    deadline: Option<Instant>,
    memory: usize,
    interrupted: Arc<AtomicBool>,
}

thread_local! {
    static DISMISSED: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

impl Default for Watch {
    fn default() -> Watch {
        let memory = usize::try_from(4_u64 << 30).unwrap_or(usize::MAX);
        Watch { deadline: None, memory, interrupted: Arc::default() }
    }
}

impl Watch {
    /// Stops `timeout` from now, or at the present deadline if that is sooner.
    pub fn with_timeout(mut self, timeout: Duration) -> Watch {
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(timeout)).min();
        self
    }

    /// Drops the deadline.
    pub fn without_timeout(mut self) -> Watch {
        self.deadline = None;
        self
    }

    /// Allows `bytes` of memory.
    pub fn with_memory(mut self, bytes: usize) -> Watch {
        self.memory = bytes;
        self
    }

    /// Takes `flag` as the interrupt flag, so that a signal handler can set it.
    pub fn with_interrupt(mut self, flag: Arc<AtomicBool>) -> Watch {
        self.interrupted = flag;
        self
    }

    /// Stops everything that polls this watch or a clone of it.
    pub fn interrupt(&self) {
        self.interrupted.store(true, Ordering::Relaxed);
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The memory limit in bytes.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// Fails after an interrupt or past the deadline. It reads the clock, so call it once in a
    /// few thousand cheap steps.
    pub fn poll(&self) -> Result<(), Stop> {
        let is_set = |flag: &Arc<AtomicBool>| flag.load(Ordering::Relaxed);
        if is_set(&self.interrupted) || DISMISSED.with_borrow(|it| it.as_ref().is_some_and(is_set))
        {
            Err(Stop::Interrupt)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }
}

/// Makes `flag` interrupt every watch that is polled on this thread, and on no other. It is for a
/// worker, whose work may turn out not to be needed.
pub fn dismiss_thread_on(flag: Arc<AtomicBool>) {
    DISMISSED.set(Some(flag));
}

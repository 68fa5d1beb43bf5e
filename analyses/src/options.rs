//! How an analysis searches.

use std::sync::Arc;
use std::time::Duration;

use forkwise_core::internal::SmtSink;
use forkwise_core::{Bounds, Errors};
use forkwise_strategies::internal::Workers;
use forkwise_strategies::{Nearest, Strategy, TimeSplit};

use crate::report::Summary;

/// The bounds and the order of a search.
///
/// By default it is `time-split` with no deadline and no budget, so it may not end. Every analysis
/// but [`solve`](crate::solve) needs a bound on steps, and takes 10⁶ unless it is told otherwise.
#[derive(Clone)]
pub struct Options {
    pub(crate) bounds: Bounds,
    steps: Option<u64>,
    pub(crate) strategy: Arc<dyn Strategy>,
    /// The order of a search that has a target.
    pub(crate) steering: Arc<dyn Strategy>,
    composes: bool,
    pub(crate) profiles: bool,
    pub(crate) workers: Workers,
    /// Its index and their count.
    pub(crate) shard: Option<(u32, u32)>,
    pub(crate) errors: Errors,
    /// Whether `diff` follows the rules of [`Rubric::grade`](crate::Rubric::grade).
    pub(crate) is_grading: bool,
    pub(crate) is_library: bool,
    pub(crate) take: Option<u64>,
    pub(crate) smt_sink: Option<SmtSink>,
    pub(crate) progress: Option<Arc<Progress>>,
}

type Progress = dyn Fn(&Summary) + Send + Sync;

impl Default for Options {
    fn default() -> Options {
        Options {
            bounds: Bounds::default(),
            steps: Some(1_000_000),
            strategy: Arc::new(TimeSplit),
            steering: Arc::new(Nearest),
            composes: false,
            profiles: false,
            workers: Workers::default(),
            shard: None,
            errors: Errors::default(),
            is_grading: false,
            is_library: false,
            take: None,
            smt_sink: None,
            progress: None,
        }
    }
}

impl Options {
    /// Sets the budget, the costs and the watch; and the steps, if `bounds` limits them.
    pub fn with_bounds(self, bounds: Bounds) -> Options {
        Options { steps: bounds.steps().or(self.steps), bounds, ..self }
    }

    /// Lets one run make any number of calls.
    pub fn without_step_limit(self) -> Options {
        Options { steps: None, ..self }
    }

    /// Sets the order. Without this, [`reach`](crate::reach) takes [`Nearest`].
    pub fn with_strategy(self, strategy: Arc<dyn Strategy>) -> Options {
        Options { steering: strategy.clone(), strategy, ..self }
    }

    /// Explores calls of pure first-order functions by composing their summaries. The paths
    /// are the same, though their order may not be.
    pub fn composing(self) -> Options {
        Options { composes: true, ..self }
    }

    /// Lets a long analysis use `jobs` threads rather than one. Its results and their order stay the
    /// same, and callbacks are still called on the caller's thread.
    pub fn with_jobs(self, jobs: usize) -> Options {
        Options { workers: self.workers.with_jobs(jobs), ..self }
    }

    /// Explores only part `index` of `count`, from 0, and does so without [summaries](Self::composing).
    /// The parts have each path once between them if they have one [`Summary::division`]. A part
    /// proves nothing: at best it is stopped by [`Stop::Shard`](forkwise_core::Stop::Shard).
    ///
    /// # Panics
    ///
    /// If `index` is not below `count`.
    pub fn with_shard(self, index: u32, count: u32) -> Options {
        assert!(index < count, "there is no shard {index} of {count}");
        Options { shard: Some((index, count)), ..self }
    }

    /// Has [`reach`](crate::reach) take its entries as a library, whose user may make any calls. It
    /// then claims no proof where state or a returned function could take those further than one.
    pub fn for_library(self) -> Options {
        Options { is_library: true, ..self }
    }

    /// Stops after `results` answers, paths or distinct faults. `solve` and `paths` otherwise go on
    /// to the end, and `check` stops at the first fault.
    pub fn with_take(self, results: u64) -> Options {
        Options { take: Some(results), ..self }
    }

    /// Says when `diff` takes two thrown values to be the same.
    pub fn with_errors(self, errors: Errors) -> Options {
        Options { errors, ..self }
    }

    /// Sends each question that is put to Z3 to `sink`, as SMT-LIB text.
    pub fn with_smt_sink(self, sink: impl Fn(&str) + Send + Sync + 'static) -> Options {
        Options { smt_sink: Some(Arc::new(sink)), ..self }
    }

    /// Calls `progress` when a search starts, and then once in some thousands of steps.
    pub fn with_progress(self, progress: impl Fn(&Summary) + Send + Sync + 'static) -> Options {
        Options { progress: Some(Arc::new(progress)), ..self }
    }

    pub(crate) fn is_composing(&self) -> bool {
        self.composes && self.shard.is_none()
    }

    pub(crate) fn grading(self) -> Options {
        Options { is_grading: true, ..self }
    }

    /// How many steps the concrete runs before a search may take in all.
    pub(crate) fn concrete_steps(&self) -> u64 {
        self.bounds.work().map_or(u64::MAX, |work| work / 8)
    }

    /// The bounds of a path that must end within the limit on steps.
    pub(crate) fn path_bounds(&self) -> Bounds {
        self.bounds.clone().with_steps(self.steps)
    }

    /// The bounds of a concrete run, which goes on past the budget and the depth.
    pub(crate) fn run_bounds(&self) -> Bounds {
        self.path_bounds().uncut()
    }

    /// The bounds of a concrete run that is given up unless it [is quick](Self::is_quick).
    pub(crate) fn quick_bounds(&self) -> Bounds {
        self.run_bounds().with_steps(self.quick_steps())
    }

    pub(crate) fn quick_steps(&self) -> Option<u64> {
        self.steps.map(|limit| limit / 100)
    }

    /// The bounds of a run that only describes a finding, after the search and its time are over.
    pub(crate) fn detail_bounds(&self) -> Bounds {
        let watch = self.bounds.watch().clone().without_timeout();
        self.quick_bounds().with_watch(watch.with_timeout(Duration::from_secs(1)))
    }

    /// Whether a run that ended after `steps` was so quick that one which met the limit is taken
    /// never to end.
    pub(crate) fn is_quick(&self, steps: u64) -> bool {
        self.quick_steps().is_some_and(|most| steps <= most)
    }
}

/// The [`Options`] that show how the search is implemented.
#[doc(hidden)]
pub trait Tuning {
    /// As [`Options::with_jobs`], with all that can be said of the workers.
    fn with_workers(self, workers: Workers) -> Options;

    /// Gives the summary of `solve`, `paths`, `check` and `diff` a
    /// [`Profile`](crate::profile::Profile). The search finds the same, more slowly and on one thread.
    fn profiling(self) -> Options;
}

impl Tuning for Options {
    fn with_workers(self, workers: Workers) -> Options {
        Options { workers, ..self }
    }

    fn profiling(self) -> Options {
        Options { profiles: true, ..self }
    }
}

//! A comparison whose work is shared between two orders.
//!
//! Breadth-first finds the mistake that any input of some small size shows, though it lies behind
//! many forks of a loop. `time-split` finds the one that needs a large input of a special shape.

use std::sync::Arc;

use forkwise_core::{Entry, Stop};
use forkwise_strategies::BreadthFirst;

use crate::diff::{Difference, diff_trying};
use crate::options::Options;
use crate::report::{Error, Report, Witness};

/// `options`, with the shortest paths first.
pub(crate) fn shortest_first(options: &Options) -> Options {
    options.clone().with_strategy(Arc::new(BreadthFirst))
}

/// As [`diff_trying`], but half of a bound on work goes to the shortest paths, and then half to the
/// order of `options`.
pub(crate) fn diff_in_two_rounds(
    references: &[Entry],
    other: &Entry,
    options: &Options,
    suspects: impl Iterator<Item = Witness>,
) -> Result<Report<Difference>, Error> {
    let Some(work) = options.bounds.work() else {
        return diff_trying(references, other, options, suspects);
    };
    let half = options.clone().with_bounds(options.bounds.clone().with_work(work.div_ceil(2)));
    let first = diff_trying(references, other, &shortest_first(&half), suspects)?;
    if !matches!(first.summary.stopped_by, Some(Stop::Work | Stop::Memory)) {
        return Ok(first);
    }
    let mut second = diff_trying(references, other, &half, std::iter::empty())?;
    // Both rounds see the shortest paths, so the larger count is the one that is known to be true.
    let (paths, stopped_by) =
        (first.summary.paths.max(second.summary.paths), second.summary.stopped_by);
    second.summary.add(first.summary);
    (second.summary.paths, second.summary.stopped_by) = (paths, stopped_by);
    Ok(second)
}

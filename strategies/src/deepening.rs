//! Iterative deepening.

use forkwise_core::Stop;

use crate::{Search, Step, Strategy};

/// Searches depth-first to a bound on a path's calls and forks, and starts over with a higher one.
/// It is fair and takes little memory, at the price of some repeated work.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deepening;

const FIRST_BOUND: u64 = 8;

impl Strategy for Deepening {
    fn explore(&self, search: &mut Search<'_, '_>) -> Result<(), Stop> {
        let (mut seen, mut bound, mut stride, mut last_work) = (None, FIRST_BOUND, 2, 0);
        loop {
            let start = search.steps();
            if round(search, seen, bound)? {
                return Ok(());
            }
            // Rounds that each take two to four times the last repeat the least work.
            let work = search.steps() - start;
            stride = match work / last_work.max(1) {
                0 | 1 => stride * 2,
                2 | 3 => stride,
                _ => (stride / 2).max(1),
            };
            (seen, bound, last_work) = (Some(bound), bound.saturating_add(stride), work);
            search.restart();
        }
    }
}

/// Reports the paths longer than `seen` and no longer than `bound`. Says whether none is longer.
fn round(search: &mut Search<'_, '_>, seen: Option<u64>, bound: u64) -> Result<bool, Stop> {
    let (mut waiting, mut whole) = (Vec::new(), true);
    // The running thread's length, and the bound of the last round while it is within that.
    let (mut length, mut old) = (0, seen);
    loop {
        let start = search.steps();
        let step = match old {
            _ if length > bound => Step::Paused,
            Some(seen) => search.rerun(seen - length)?,
            None => search.run(bound - length)?,
        };
        length += search.steps() - start;
        match step {
            Step::Fork(others) => {
                old = old.filter(|seen| length <= *seen);
                waiting.push((others, length, old));
            }
            Step::Paused if length < old.unwrap_or(bound) => {}
            Step::Paused if old.is_some() => old = None,
            Step::Paused | Step::Ended => {
                whole &= matches!(step, Step::Ended);
                let Some(next) = waiting.pop() else { return Ok(whole) };
                search.resume(next.0);
                (length, old) = (next.1, next.2);
            }
        }
    }
}

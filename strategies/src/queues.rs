//! The two strategies that are only a queue of threads.

use std::collections::VecDeque;

use forkwise_core::Stop;

use crate::{Search, Step, Strategy};

/// Follows the first arm of each fork to its end before the others. It is the fastest order and
/// takes the least memory, but an endless arm hides all that come after it.
#[derive(Clone, Copy, Debug, Default)]
pub struct DepthFirst;

impl Strategy for DepthFirst {
    fn explore(&self, search: &mut Search<'_, '_>) -> Result<(), Stop> {
        let mut waiting = Vec::new();
        loop {
            match search.run(u64::MAX)? {
                Step::Fork(others) => waiting.push(others),
                Step::Paused => {}
                Step::Ended => match waiting.pop() {
                    Some(thread) => search.resume(thread),
                    None => return Ok(()),
                },
            }
        }
    }
}

/// Gives each thread a turn in rotation, which ends at its next fork. It is fair, and takes memory
/// in proportion to the width of the search.
#[derive(Clone, Copy, Debug, Default)]
pub struct BreadthFirst;

/// The longest turn of a thread that does not fork.
const TURN: u64 = 1 << 10;

impl Strategy for BreadthFirst {
    fn explore(&self, search: &mut Search<'_, '_>) -> Result<(), Stop> {
        let mut queue = VecDeque::from([search.suspend()]);
        while let Some(thread) = queue.pop_front() {
            search.resume(thread);
            match search.run(TURN)? {
                Step::Fork(others) => queue.extend([search.suspend(), others]),
                Step::Paused => queue.push_back(search.suspend()),
                Step::Ended => {}
            }
        }
        Ok(())
    }
}

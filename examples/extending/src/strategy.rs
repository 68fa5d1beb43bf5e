//! A search strategy that the framework does not have.

use std::collections::VecDeque;

use forkwise::Stop;
use forkwise::strategies::{Search, Step, Strategy};

/// Limited discrepancy search: the path that takes the first arm of every fork, then the paths that
/// stray from it once, then twice, and so on.
#[derive(Clone, Copy, Debug)]
pub struct Discrepancy;

/// A thread that has run for this long goes to the back, so an endless path starves no other.
const STEPS_PER_TURN: u64 = 64;

impl Strategy for Discrepancy {
    fn explore(&self, search: &mut Search<'_, '_>) -> Result<(), Stop> {
        let mut waiting = VecDeque::from([search.suspend()]);
        while let Some(thread) = waiting.pop_front() {
            search.resume(thread);
            let end_of_turn = search.steps() + STEPS_PER_TURN;
            loop {
                match search.run(end_of_turn - search.steps())? {
                    Step::Fork(others) => waiting.push_back(others),
                    Step::Paused => {}
                    Step::Ended => break,
                }
                if search.steps() >= end_of_turn {
                    waiting.push_back(search.suspend());
                    break;
                }
            }
        }
        Ok(())
    }
}

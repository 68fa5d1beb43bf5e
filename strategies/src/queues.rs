//! The two strategies that are only a queue of threads.

use std::collections::VecDeque;

use forkwise_core::Stop;

use crate::search::{Frontier, Pace};
use crate::{Search, Step, Strategy, Thread};

/// Follows the first arm of each fork to its end before the others. It is the fastest order and
/// takes the least memory, but an endless arm hides all that come after it.
#[derive(Clone, Copy, Debug, Default)]
pub struct DepthFirst;

impl Strategy for DepthFirst {
    fn explore(&self, search: &mut Search<'_, '_>) -> Result<(), Stop> {
        Stack::default().explore(search)
    }

    fn frontier(&self, keeps_order: bool) -> Option<Box<dyn Frontier>> {
        (!keeps_order).then(|| Box::new(Stack::default()) as _)
    }
}

/// Where it is empty, the root is running.
#[derive(Default)]
struct Stack(Vec<Thread>);

impl Frontier for Stack {
    /// Deepening would need as tall a stack.
    fn room(&self, _: usize) -> usize {
        usize::MAX
    }

    fn advance(&mut self, search: &mut Search<'_, '_>, pace: Pace) -> Result<bool, Stop> {
        let end = search.steps() + pace.piece;
        self.0.pop().into_iter().for_each(|thread| search.resume(thread));
        while search.steps() < end {
            match search.run(pace.piece)? {
                Step::Fork(others) => self.0.push(others),
                Step::Paused => {}
                Step::Ended => match self.0.pop() {
                    Some(thread) => search.resume(thread),
                    None => return Ok(false),
                },
            }
        }
        self.0.push(search.suspend());
        Ok(true)
    }

    /// Older threads tend to be larger, so each side gets every other one.
    fn split(&mut self) -> Option<Box<dyn Frontier>> {
        let mut goes = true;
        let others = self.0.extract_if(.., |_| {
            goes = !goes;
            goes
        });
        Some(Stack(others.collect())).filter(|it| !it.0.is_empty()).map(|it| Box::new(it) as _)
    }

    fn threads(&mut self) -> Vec<&mut Thread> {
        self.0.iter_mut().collect()
    }
}

/// Gives each thread a turn in rotation, which ends at its next fork. It is fair, and takes memory
/// in proportion to the width of the search, until it has to [deepen](Search::deepen_above).
#[derive(Clone, Copy, Debug, Default)]
pub struct BreadthFirst;

/// The longest turn of a thread that does not fork.
const TURN: u64 = 1 << 10;

impl Strategy for BreadthFirst {
    fn explore(&self, search: &mut Search<'_, '_>) -> Result<(), Stop> {
        Queue::default().explore(search)
    }

    fn frontier(&self, keeps_order: bool) -> Option<Box<dyn Frontier>> {
        (!keeps_order).then(|| Box::new(Queue::default()) as _)
    }
}

/// Where it is empty, the root is running.
#[derive(Default)]
struct Queue(VecDeque<Thread>);

impl Frontier for Queue {
    fn room(&self, memory: usize) -> usize {
        memory / 4
    }

    fn advance(&mut self, search: &mut Search<'_, '_>, pace: Pace) -> Result<bool, Stop> {
        let (queue, end) = (&mut self.0, search.steps() + pace.piece);
        if queue.is_empty() {
            queue.push_back(search.suspend());
        }
        while search.steps() < end
            && let Some(thread) = queue.pop_front()
        {
            search.resume(thread);
            match search.run(TURN)? {
                Step::Fork(others) => queue.extend([search.suspend(), others]),
                Step::Paused => queue.push_back(search.suspend()),
                Step::Ended => {}
            }
        }
        Ok(!queue.is_empty())
    }

    fn split(&mut self) -> Option<Box<dyn Frontier>> {
        let half = self.0.len() / 2;
        (half > 0).then(|| Box::new(Queue(self.0.split_off(half))) as _)
    }

    fn threads(&mut self) -> Vec<&mut Thread> {
        self.0.iter_mut().collect()
    }
}

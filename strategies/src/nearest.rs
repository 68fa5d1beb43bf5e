//! The strategy for a search that has a target.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use forkwise_core::Stop;
use forkwise_core::internal::machine::Thread;
use slotmap::{DefaultKey, SlotMap};

use crate::{Search, Step, Strategy};

/// Prefers the threads that are nearest to a target in the control-flow graph.
///
/// A way that looks short may be impossible, so three orders take equal shares of the work: the
/// nearest thread, the one with the fewest forks behind it, and the one with the fewest steps. Each
/// is fair by itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Nearest;

/// The steps of a turn, which ends sooner at a fork.
const TURN: u64 = 64;

/// What a fork and a question to Z3 count for, in steps.
const FORK: u64 = 16;
const SOLVER_CALL: u64 = 1 << 10;

const ORDERS: usize = 3;

/// The way that a thread has come.
#[derive(Clone, Copy)]
struct History {
    forks: u64,
    /// With those that its forks and its questions count for.
    steps: u64,
    distance: u32,
    /// The least distance so far, and the turns since then.
    least: u32,
    stalled: u64,
}

impl History {
    /// Its rank in each order. A long run without a fork costs little in the second, and so gets
    /// through; in the others, endless ones do not hold up the rest.
    fn ranks(&self) -> [u64; ORDERS] {
        let doublings = u64::from((self.steps / TURN + 1).ilog2());
        [u64::from(self.distance) + self.stalled, self.forks + doublings, self.steps]
    }

    fn after(self, steps: u64, forked: bool, distance: u32) -> History {
        History {
            forks: self.forks + u64::from(forked),
            steps: self.steps + steps,
            distance,
            least: self.least.min(distance),
            stalled: if distance < self.least { 0 } else { self.stalled + 1 },
        }
    }
}

/// The waiting threads, each in all the queues. An entry whose thread has been taken is skipped.
#[derive(Default)]
struct Frontier {
    threads: SlotMap<DefaultKey, (Thread, History)>,
    /// By rank, and then newest first, since the newest is the cheapest to resume.
    queues: [BinaryHeap<(Reverse<u64>, u64, DefaultKey)>; ORDERS],
    added: u64,
}

impl Frontier {
    fn add(&mut self, thread: Thread, history: History) {
        let key = self.threads.insert((thread, history));
        self.added += 1;
        for (queue, rank) in self.queues.iter_mut().zip(history.ranks()) {
            if queue.len() > 2 * self.threads.len() + 64 {
                queue.retain(|(.., key)| self.threads.contains_key(*key));
            }
            queue.push((Reverse(rank), self.added, key));
        }
    }

    fn take(&mut self, order: usize) -> Option<(Thread, History)> {
        std::iter::from_fn(|| self.queues[order].pop())
            .find_map(|(.., key)| self.threads.remove(key))
    }
}

impl Strategy for Nearest {
    fn explore(&self, search: &mut Search<'_, '_>) -> Result<(), Stop> {
        // Each thread is in three queues too.
        search.deepen_above(search.memory() / 8);
        let (mut frontier, mut spent) = (Frontier::default(), [0; ORDERS]);
        let start = History { forks: 0, steps: 0, distance: 0, least: u32::MAX, stalled: 0 };
        frontier.add(search.suspend(), start);
        let cost = |search: &Search<'_, '_>| search.steps() + SOLVER_CALL * search.solver_calls();
        loop {
            let order = (0..ORDERS).min_by_key(|order| spent[*order]).unwrap_or(0);
            let Some((thread, history)) = frontier.take(order) else { return Ok(()) };
            search.resume(thread);
            let (before, work_before) = (cost(search), search.work());
            let step = search.run(TURN)?;
            let steps = cost(search) - before + FORK;
            spent[order] += search.work() - work_before + FORK;
            let history = history.after(steps, matches!(step, Step::Fork(_)), search.distance());
            match step {
                Step::Fork(others) => frontier.add(others, history),
                Step::Paused => {}
                Step::Ended => continue,
            }
            frontier.add(search.suspend(), history);
        }
    }
}

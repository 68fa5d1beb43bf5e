//! Iterative deepening beneath one thread, for when there is no room for more threads.
//!
//! The thread stays where it is. Each pass runs a duplicate of it depth-first to a bound on length,
//! and reports the paths that are longer than the last bound. A pass can be put down at the end of
//! any path: the decisions that lead to the next one are kept, and no thread is.

use forkwise_core::Stop;
use forkwise_core::internal::machine::{Event, Thread};

use super::{STEPS_PER_PROGRESS, Search, Step};

/// What a fork adds to the length of a path, where a call adds 1.
const FORK: u64 = 8;

const FIRST_BOUND: u64 = 8 * FORK;

/// A visit is at least long enough to be worth coming for, and short enough to be fair.
const SHORTEST_VISIT: u64 = 1 << 8;
const LONGEST_VISIT: u64 = 1 << 16;

/// How far the paths beneath a thread have been explored.
pub(super) struct Descent {
    /// The paths that are shorter than this were reported by earlier passes.
    seen: u64,
    bound: u64,
    stride: u64,
    /// The steps of the last pass, and of this one so far.
    last_steps: u64,
    steps: u64,
    /// What visits have taken beyond the steps that they were given.
    debt: u64,
    /// Whether this pass has met no path that is longer than the bound.
    is_whole: bool,
    /// The way to where this pass goes on: for each fork, whether it leaves the first arm.
    way: Vec<bool>,
}

impl Descent {
    fn new() -> Descent {
        Descent {
            seen: 0,
            bound: FIRST_BOUND,
            stride: 2 * FORK,
            last_steps: 0,
            steps: 0,
            debt: 0,
            is_whole: true,
            way: Vec::new(),
        }
    }

    /// Passes that each take several times the last repeat little, and do not run far ahead.
    fn deepen(&mut self) {
        self.stride = match self.steps / self.last_steps.max(1) {
            _ if self.last_steps == 0 => self.stride,
            0..4 => self.stride.saturating_mul(2),
            4..16 => self.stride,
            _ => (self.stride / 2).max(1),
        };
        (self.seen, self.bound) = (self.bound + 1, self.bound.saturating_add(self.stride));
        (self.last_steps, self.steps, self.is_whole) = (self.steps, 0, true);
        self.way.clear();
    }
}

impl Search<'_, '_> {
    /// Spends about `steps` beneath the running thread. It pauses as it was, or has ended.
    #[cold]
    pub(super) fn descend(&mut self, steps: u64) -> Result<Step, Stop> {
        let (mut descent, steps) =
            (self.descent.take().unwrap_or_else(Descent::new), steps.min(LONGEST_VISIT));
        let (start, mut has_ended) = (self.steps(), false);
        if descent.debt < steps {
            let end = start + (steps - descent.debt).max(SHORTEST_VISIT);
            // Looking at the visitor is all that is due meanwhile.
            self.due_at = self.progress_at.min(self.give_way_at);
            while !has_ended && self.steps() < end {
                let anchor = self.machine.duplicate();
                let is_over = self.pass(&mut descent, end)?;
                self.machine.resume(anchor);
                has_ended = is_over && descent.is_whole;
                if is_over {
                    descent.deepen();
                }
            }
        }
        self.due_at = 0;
        if has_ended {
            self.machine.forget();
            return Ok(Step::Ended);
        }
        descent.debt = (descent.debt + (self.steps() - start)).saturating_sub(steps);
        self.descent = Some(descent);
        Ok(Step::Paused)
    }

    /// Goes on with a pass until the machine has made `end` steps, and says whether it is over.
    /// It leaves no thread of its own, running or waiting.
    fn pass(&mut self, descent: &mut Descent, mut end: u64) -> Result<bool, Stop> {
        // Each with its length, and the number of forks before the one that made it.
        let mut waiting: Vec<(Thread, u64, usize)> = Vec::new();
        let (mut length, mut forks, mut since) = (0, 0, self.steps());
        let mut is_returning = !descent.way.is_empty();
        loop {
            if self.is_due() {
                self.look_around()?;
            }
            let before = self.steps();
            let event = match descent.bound.checked_sub(length) {
                Some(left) => self.machine.run(left.min(STEPS_PER_PROGRESS))?,
                None => Event::Paused,
            };
            length += self.steps() - before;
            match event {
                Event::Fork(others) => {
                    (length, forks) = (length + FORK - 1, forks + 1);
                    if !is_returning {
                        descent.way.push(false);
                    }
                    if descent.way[forks - 1] {
                        self.machine.forget();
                        self.machine.resume(others);
                    } else {
                        waiting.push((others, length, forks - 1));
                    }
                    if is_returning && forks == descent.way.len() {
                        // Coming back must be the smaller part of a visit.
                        end = end.max(self.steps() + 4 * (self.steps() - since));
                        (is_returning, since) = (false, self.steps());
                    }
                    continue;
                }
                Event::Paused if length < descent.bound => continue,
                Event::Paused => {
                    descent.is_whole = false;
                    self.machine.forget();
                }
                Event::Path if length >= descent.seen => {
                    self.results += u64::from(self.visitor.path(self.machine)?);
                }
                _ => {}
            }
            let next = waiting.pop();
            if let Some((_, _, earlier)) = next {
                descent.way.truncate(earlier);
                descent.way.push(true);
            }
            match next {
                Some((thread, its_length, earlier)) if self.steps() < end => {
                    self.machine.resume(thread);
                    (length, forks, is_returning) = (its_length, earlier + 1, false);
                }
                next => {
                    descent.steps += self.steps() - since;
                    let is_over = next.is_none();
                    for (thread, ..) in waiting.into_iter().chain(next).rev() {
                        self.machine.resume(thread);
                        self.machine.forget();
                    }
                    return Ok(is_over);
                }
            }
        }
    }
}

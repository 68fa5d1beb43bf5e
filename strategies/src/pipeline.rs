//! Does jobs on several threads, and hands back their results in the order of the jobs.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use forkwise_core::internal::dismiss_thread_on;

/// As much as a main thread usually has.
const STACK: usize = 8 << 20;

/// How many jobs may be begun beyond the one whose result is due, for each worker and besides.
const AHEAD_PER_WORKER: usize = 4;
const AHEAD: usize = 16;

/// A job, and where its result goes.
type Order<J, R> = (J, SyncSender<thread::Result<R>>);

/// Jobs go in at one end, and their results come out of the other. See [`pipeline`].
pub struct Pipeline<'a, J, R> {
    work: &'a dyn Fn(J) -> R,
    /// Starts a worker, unless the system refuses.
    hire: &'a dyn Fn() -> bool,
    workers: usize,
    most_workers: usize,
    waiting: VecDeque<J>,
    begun: VecDeque<Receiver<thread::Result<R>>>,
    orders: Sender<Order<J, R>>,
    dismissed: &'a AtomicBool,
}

/// Gives `lead` a pipeline in which up to `workers` threads do `work`. Whichever is idle takes the
/// oldest job. None is started until two jobs wait at once, and with one worker none ever is.
///
/// When `lead` returns, the jobs that are under way are [interrupted](forkwise_core::Watch::poll) and dropped.
///
/// ```
/// let squares = forkwise_strategies::internal::pipeline(2, |n: u32| n * n, |pipeline| {
///     pipeline.extend(1..=4);
///     Vec::from_iter(pipeline)
/// });
/// assert_eq!(squares, [1, 4, 9, 16]);
/// ```
pub fn pipeline<J: Send, R: Send, T>(
    workers: usize,
    work: impl Fn(J) -> R + Sync,
    lead: impl FnOnce(&mut Pipeline<'_, J, R>) -> T,
) -> T {
    let (orders, inbox) = channel::<Order<J, R>>();
    let (inbox, dismissed) = (Mutex::new(inbox), Arc::<AtomicBool>::default());
    let serve = || {
        dismiss_thread_on(dismissed.clone());
        while let Some((job, reply)) = inbox.lock().ok().and_then(|inbox| inbox.recv().ok()) {
            if !dismissed.load(Ordering::Relaxed) {
                // It fails only if the result is no longer wanted.
                _ = reply.send(catch_unwind(AssertUnwindSafe(|| work(job))));
            }
        }
    };
    thread::scope(|scope| {
        lead(&mut Pipeline {
            work: &work,
            hire: &|| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, serve).is_ok(),
            workers: 0,
            most_workers: if workers > 1 { workers } else { 0 },
            waiting: VecDeque::new(),
            begun: VecDeque::new(),
            orders,
            dismissed: &dismissed,
        })
    })
}

impl<J, R> Extend<J> for Pipeline<'_, J, R> {
    fn extend<I: IntoIterator<Item = J>>(&mut self, jobs: I) {
        self.waiting.extend(jobs);
    }
}

impl<J, R> Iterator for Pipeline<'_, J, R> {
    type Item = R;

    /// Waits for the result of the oldest job. There is none while no job is in the pipeline.
    fn next(&mut self) -> Option<R> {
        let jobs = self.waiting.len() + self.begun.len();
        while jobs > 1 && self.workers < self.most_workers.min(jobs) {
            match (self.hire)() {
                true => self.workers += 1,
                false => self.most_workers = self.workers,
            }
        }
        while self.workers > 0
            && self.begun.len() < AHEAD + AHEAD_PER_WORKER * self.workers
            && let Some(job) = self.waiting.pop_front()
        {
            let (reply, result) = sync_channel(1);
            self.orders.send((job, reply)).expect("the inbox outlives the pipeline");
            self.begun.push_back(result);
        }
        let Some(result) = self.begun.pop_front() else {
            return self.waiting.pop_front().map(self.work);
        };
        let result = result.recv().expect("workers stay until they are dismissed");
        Some(result.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

impl<J, R> Drop for Pipeline<'_, J, R> {
    fn drop(&mut self) {
        self.dismissed.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::thread;

    use forkwise_core::Watch;

    use super::pipeline;

    #[test]
    fn a_late_result_still_comes_first() {
        // The first job cannot end before the last has begun, and so not before the second has ended.
        let barrier = Barrier::new(2);
        let work = |n: u8| {
            (n != 1).then(|| barrier.wait());
            10 * n
        };
        let results = pipeline(2, work, |it| {
            it.extend(0..3);
            Vec::from_iter(it)
        });
        assert_eq!(results, [0, 10, 20]);
    }

    #[test]
    fn a_job_that_is_not_needed_is_interrupted() {
        let (watch, barrier) = (Watch::default(), Barrier::new(2));
        let work = |is_endless: bool| {
            barrier.wait();
            while is_endless && watch.poll().is_ok() {
                thread::yield_now();
            }
        };
        pipeline(2, work, |it| {
            it.extend([false, true]);
            it.next()
        });
        assert_eq!(watch.poll(), Ok(()));
    }

    #[test]
    fn one_job_at_a_time_starts_no_thread() {
        let place = |()| thread::current().id();
        let places = pipeline(8, place, |it| {
            [(); 3].map(|job| {
                it.extend([job]);
                it.next()
            })
        });
        assert_eq!(places, [Some(thread::current().id()); 3]);
    }
}

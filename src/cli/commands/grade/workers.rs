//! Does jobs on several threads, and hands over their results in the order of the jobs.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::sync_channel;
use std::thread;

/// Even a lone worker has a thread of its own, so that how deep a submission may nest does not
/// depend on `--jobs` or on the shell's limit.
const STACK: usize = 8 << 20;

/// Calls `work` on each of `items`, and `report` on this thread with each result in turn. A worker
/// that gets `None` stops, and nothing after that item is reported.
pub(super) fn in_order<T: Sync, R: Send>(
    items: &[T],
    workers: usize,
    work: impl Fn(&T) -> Option<R> + Sync,
    mut report: impl FnMut(&T, R),
) -> io::Result<()> {
    let (workers, next) = (workers.min(items.len()), AtomicUsize::new(0));
    thread::scope(|scope| {
        // Workers wait for a slow reader, rather than pile up results.
        let (sender, results) = sync_channel(workers);
        for started in 0..workers {
            let (sender, next, work) = (sender.clone(), &next, &work);
            let serve = move || -> Option<()> {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    sender.send((index, work(items.get(index)?)?)).ok()?;
                }
            };
            match thread::Builder::new().stack_size(STACK).spawn_scoped(scope, serve) {
                Err(error) if started == 0 => return Err(error),
                Err(_) => break,
                Ok(_) => {}
            }
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                report(&items[due], result);
                due += 1;
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    #[test]
    fn a_late_result_is_still_reported_first() {
        // The first job cannot end before the last has begun, and so not before the second has ended.
        let (barrier, mut reported) = (Barrier::new(2), Vec::new());
        let work = |&n: &u8| {
            (n != 1).then(|| barrier.wait());
            Some(10 * n)
        };
        super::in_order(&[0, 1, 2], 2, work, |n, result| reported.push((*n, result))).unwrap();
        assert_eq!(reported, [(0, 0), (1, 10), (2, 20)]);
    }
}

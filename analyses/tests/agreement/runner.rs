//! Runs a property on the programs of consecutive seeds.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use forkwise_core::Stop;

use crate::subject::Subject;

/// A property panics where it is false. It gives `Err` where a limit kept it from looking at all
/// of a program.
pub(crate) type Checked = Result<(), Stop>;

/// A run goes on after a failure, to report the shortest of a few.
const MOST_FAILURES: usize = 10;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().unwrap_or_else(|_| panic!("{name}={text}")))
}

pub(crate) fn for_all(count: u64, generate: fn(Rng) -> Subject, property: fn(&Subject) -> Checked) {
    let first = setting("FORKWISE_SEED").unwrap_or(0);
    let count = setting("FORKWISE_PROGRAMS").unwrap_or(count);
    let (mut failures, mut partial) = (Vec::new(), Vec::new());
    for seed in first..first + count {
        let subject = generate(Rng::with_seed(seed));
        match catch_unwind(AssertUnwindSafe(|| property(&subject))) {
            Ok(Err(Stop::Memory)) => {
                failures.push((seed, subject.to_string(), "out of memory".into()))
            }
            Ok(checked) => partial.extend(checked.err().map(|stop| (seed, stop))),
            Err(panic) => {
                let why = panic.downcast_ref::<String>().map(String::as_str);
                let why = why.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
                failures.push((seed, subject.to_string(), why.to_owned()));
            }
        }
        if failures.len() == MOST_FAILURES {
            break;
        }
    }
    if let Some((seed, program, why)) = failures.iter().min_by_key(|failure| failure.1.len()) {
        let seeds: Vec<_> = failures.iter().map(|failure| failure.0).collect();
        panic!(
            "seeds {seeds:?} fail. The shortest is FORKWISE_SEED={seed} FORKWISE_PROGRAMS=1:\n\
             {program}\n{why}"
        );
    }
    let slow: Vec<_> = partial.iter().filter(|it| it.1 == Stop::Time).map(|it| it.0).collect();
    println!("{count} programs, {} checked only in part; out of time: {slow:?}", partial.len());
    assert!(count < 50 || 2 * partial.len() < count as usize, "too few were checked in whole");
}

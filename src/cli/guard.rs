//! Makes `--timeout`, `--memory` and Ctrl-C hold in work that polls no [`Watch`].
//!
//! Runs and searches poll one, and stop cleanly. A language's parser, type checker and printer need
//! not, and one operation on huge integers cannot. If such work outlasts a limit, a thread ends the
//! process, with the results so far written out.

use std::process;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use forkwise_core::{Diagnostic, Stop, Watch};
use signal_hook::consts::SIGINT;

use super::args::{Arguments, Command, Limits};
use super::console::Console;
use super::files::write;
use super::memory;
use super::status::{Status, Totals};

const TICK: Duration = Duration::from_millis(50);

/// How long loading may take beyond the time limit, and how much of it the limit does not count.
const LOADING_GRACE: Duration = Duration::from_secs(1);

/// How long a command that should have stopped may be silent, to replay and shrink what it found.
const GRACE: Duration = Duration::from_secs(2);

/// For the code, the stacks and the solver, which no search counts as its own.
const SPARE_MEMORY: usize = 128 << 20;

/// Holds a command to its limits until it is dropped.
pub(super) struct Guard(Arc<Mutex<Orders>>);

/// How a process ends if its guard has to end it.
pub(super) struct Ending {
    /// Its status, if loading is over and the cause is not Ctrl-C.
    unfinished: Status,
    summarises: bool,
    /// What takes its place, where the system can do that.
    successor: Option<process::Command>,
}

struct Orders {
    watch: Watch,
    /// How long the command may be silent past its deadline.
    grace: Duration,
    /// When loading began, and when it ended.
    posted: Instant,
    started: Option<Instant>,
    results: u64,
    is_dismissed: bool,
}

/// A flag that Ctrl-C sets. If `is_impatient`, a second Ctrl-C ends the process at once.
pub(super) fn catch_signals(is_impatient: bool) -> Arc<AtomicBool> {
    let flag = Arc::<AtomicBool>::default();
    // Where no handler can be set, Ctrl-C keeps its usual meaning.
    if is_impatient {
        let status = Status::Interrupted as i32;
        _ = signal_hook::flag::register_conditional_shutdown(SIGINT, status, flag.clone());
    }
    _ = signal_hook::flag::register(SIGINT, flag.clone());
    // A write past the limit on a file's size then fails as on a full disk, and is cleaned up.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    flag
}

impl Ending {
    /// That of work which is no command of its own.
    pub(super) const PLAIN: Ending =
        Ending { unfinished: Status::Undecided, summarises: false, successor: None };

    pub(super) fn of(Arguments { command, json, .. }: &Arguments) -> Ending {
        let is_run = matches!(command, Command::Run(_));
        Ending {
            unfinished: if is_run { Status::Finding } else { Status::Undecided },
            // It is by its lack of a summary that `merge` knows a shard to be cut off.
            summarises: *json && command.shard().is_none(),
            successor: None,
        }
    }

    pub(super) fn followed_by(self, successor: Option<process::Command>) -> Ending {
        Ending { successor, ..self }
    }
}

impl Guard {
    /// Starts to hold loading to the interrupt of `watch`, and to `limits`.
    pub(super) fn post(
        console: &Console,
        watch: &Watch,
        limits: Option<&Limits>,
        ending: Ending,
    ) -> Guard {
        let mut watch = memory::limited(watch, limits.and_then(|it| it.memory));
        if let Some(timeout) = limits.and_then(|it| it.timeout).filter(|it| !it.is_zero()) {
            watch = watch.with_timeout(timeout);
        }
        let (grace, posted) = (LOADING_GRACE, Instant::now());
        let orders =
            Orders { watch, grace, posted, started: None, results: 0, is_dismissed: false };
        let guard = Guard(Arc::new(Mutex::new(orders)));
        let (orders, console) = (guard.0.clone(), console.clone());
        // Where no thread can be started, the limits hold wherever they are polled.
        _ = thread::Builder::new().spawn(move || patrol(&orders, &console, ending));
        guard
    }

    /// Loading ended at `started`.
    pub(super) fn start(&self, started: Instant) {
        self.orders().started = Some(started);
    }

    /// The time of loading that counts toward `--timeout`.
    pub(super) fn time_spent(&self) -> Duration {
        let orders = self.orders();
        (orders.started.unwrap_or_else(Instant::now) - orders.posted).saturating_sub(LOADING_GRACE)
    }

    #[cfg(test)]
    pub(super) fn time_left(&self) -> Option<Duration> {
        self.orders().watch.time_left()
    }

    /// From now on the limits are those of `watch`.
    pub(super) fn hold_to(&self, watch: &Watch) {
        let mut orders = self.orders();
        // A longer search leaves more to be put in order.
        orders.grace = GRACE + watch.time_left().unwrap_or_default() / 4;
        orders.watch = watch.clone();
    }

    /// What is left to do bounds its own time.
    pub(super) fn lift_deadline(&self) {
        let mut orders = self.orders();
        orders.watch = orders.watch.clone().without_timeout();
    }

    pub(super) fn count_result(&self) {
        self.orders().results += 1;
    }

    fn orders(&self) -> MutexGuard<'_, Orders> {
        lock(&self.0)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.orders().is_dismissed = true;
    }
}

fn lock(orders: &Mutex<Orders>) -> MutexGuard<'_, Orders> {
    orders.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Silence is counted in ticks and not by the clock, so that a command is not ended for having been
/// suspended, or for waiting on a slow reader of its output.
fn patrol(orders: &Mutex<Orders>, console: &Console, ending: Ending) {
    let (mut lines, mut silence) = (0, Duration::ZERO);
    loop {
        thread::sleep(TICK);
        let was_silent = std::mem::replace(&mut lines, console.lines()) == lines;
        let orders = lock(orders);
        if orders.is_dismissed {
            return;
        }
        let is_late = orders.watch.poll().is_err();
        silence = if is_late && was_silent { silence + TICK } else { Duration::ZERO };
        if let Some(stop) = orders.breach(silence, memory::resident()) {
            orders.end(stop, console, ending);
        }
    }
}

impl Orders {
    fn breach(&self, silence: Duration, resident: Option<usize>) -> Option<Stop> {
        let limit = self.watch.memory();
        let most = limit.saturating_add(limit / 2).saturating_add(SPARE_MEMORY);
        match self.watch.poll() {
            Err(Stop::Interrupt) if self.started.is_none() || silence >= GRACE => {
                Some(Stop::Interrupt)
            }
            Err(stop) if silence >= self.grace => Some(stop),
            _ => resident.is_some_and(|bytes| bytes > most).then_some(Stop::Memory),
        }
    }

    fn end(&self, stop: Stop, console: &Console, ending: Ending) -> ! {
        let (what, status) = match self.started {
            None => ("loading", Status::BadInput),
            Some(_) => ("the command", ending.unfinished),
        };
        let past = |limit: &str, flag: &str| {
            let error = Diagnostic::new(format!("{what} did not end within the {limit} limit"));
            (error.with_help(format!("a larger `{flag}` allows more")), status)
        };
        let (error, status) = match stop {
            Stop::Time => past("time", "--timeout"),
            Stop::Memory => past("memory", "--memory"),
            _ => (Diagnostic::new(format!("{what} was interrupted")), Status::Interrupted),
        };
        let totals = Totals { results: self.results, stopped_by: Some(stop), ..Totals::default() };
        let summary =
            self.started.filter(|_| ending.summarises).map(|it| totals.summary(it.elapsed()));
        let _held = (write::hold_back(), console.close(summary.map(|it| it.to_string()), &error));
        #[cfg(unix)]
        if let Some(mut successor) = ending.successor {
            // It returns only if it fails.
            _ = std::os::unix::process::CommandExt::exec(&mut successor);
        }
        process::exit(status as i32)
    }
}

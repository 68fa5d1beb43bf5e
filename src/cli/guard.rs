//! Makes `--timeout`, `--memory` and Ctrl-C hold in work that polls no [`Watch`].
//!
//! Runs and searches poll one, and stop cleanly. A language's parser, type checker and printer need
//! not, and one operation on huge integers cannot. If such work outlasts a limit, a thread ends the
//! process, with the results so far written out.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use forkwise_core::{Diagnostic, Stop, Watch};

use super::args::{Command, Limits};
use super::console::Console;
use super::memory;
use super::session::{Status, Totals};

const TICK: Duration = Duration::from_millis(50);

/// How long loading may take beyond the time limit, and how much of it the limit does not count.
pub(super) const LOADING_GRACE: Duration = Duration::from_secs(1);

/// How long a command that should have stopped may be silent, to replay and shrink what it found.
const GRACE: Duration = Duration::from_secs(2);

/// For the code, the stacks and the solver, which no search counts as its own.
const SPARE_MEMORY: usize = 128 << 20;

pub(super) struct Guard(Arc<Mutex<Orders>>);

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

impl Guard {
    /// Starts to hold loading to `watch`. A command that is ended after loading has the status
    /// `unfinished`, and a summary if `json`.
    pub(super) fn post(console: Console, watch: Watch, unfinished: Status, json: bool) -> Guard {
        let (grace, posted) = (LOADING_GRACE, Instant::now());
        let orders =
            Orders { watch, grace, posted, started: None, results: 0, is_dismissed: false };
        let guard = Guard(Arc::new(Mutex::new(orders)));
        let own = Guard(guard.0.clone());
        // Where no thread can be started, the limits hold wherever they are polled.
        let _ = thread::Builder::new().spawn(move || own.patrol(&console, unfinished, json));
        guard
    }

    /// Loading ended at `started`.
    pub(super) fn start(&self, started: Instant) {
        self.orders().started = Some(started);
    }

    pub(super) fn loading_time(&self) -> Duration {
        let orders = self.orders();
        orders.started.unwrap_or_else(Instant::now) - orders.posted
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

    /// The command has ended by itself.
    pub(super) fn dismiss(&self) {
        self.orders().is_dismissed = true;
    }

    fn orders(&self) -> MutexGuard<'_, Orders> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Silence is counted in ticks and not by the clock, so that a command is not ended for having
    /// been suspended, or for waiting on a slow reader of its output.
    fn patrol(&self, console: &Console, unfinished: Status, json: bool) {
        let (mut lines, mut silence) = (0, Duration::ZERO);
        loop {
            thread::sleep(TICK);
            let was_silent = std::mem::replace(&mut lines, console.lines()) == lines;
            let orders = self.orders();
            if orders.is_dismissed {
                return;
            }
            let is_late = orders.watch.poll().is_err();
            silence = if is_late && was_silent { silence + TICK } else { Duration::ZERO };
            if let Some(stop) = orders.breach(silence, memory::resident()) {
                orders.end(stop, console, unfinished, json);
            }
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

    fn end(&self, stop: Stop, console: &Console, unfinished: Status, json: bool) -> ! {
        let (what, status) = match self.started {
            None => ("loading", Status::BadInput),
            Some(_) => ("the command", unfinished),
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
        let summary = self.started.filter(|_| json).map(|it| totals.summary(it.elapsed()));
        console.exit(&error, summary.map(|it| it.to_string()), status as i32)
    }
}

impl Command {
    /// The flags that bound it, if it has any.
    pub(super) fn limits(&self) -> Option<&Limits> {
        Some(match self {
            Command::Run(args) => &args.limits,
            Command::Explain(args) => &args.limits,
            Command::Replay(args) => &args.limits,
            Command::Solve(args) => &args.search.limits,
            Command::Paths(args) => &args.search.limits,
            Command::Check(args) => &args.search.limits,
            Command::Diff(args) => &args.search.limits,
            Command::Suite(args) => &args.search.limits,
            Command::Score(args) => &args.search.limits,
            Command::Grade(args) => &args.search.limits,
            Command::Reach(args) => &args.search.limits,
            _ => return None,
        })
    }
}

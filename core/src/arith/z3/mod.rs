//! The last resort: Z3. No code outside this module names that crate.
//!
//! Each thread that needs Z3 gets a worker thread to run it, and waits for answers while polling
//! its watch. Z3's own timeout is never set, since it can deadlock. A worker that overruns is
//! interrupted and thrown away, since an interrupted context can give wrong answers afterwards.

mod bits;
mod ints;
mod plan;
mod session;

use std::cell::RefCell;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use plan::Plan;
use session::Session;

use super::interval::Interval;
use super::question::{Answer, Question};
use super::{Effort, NoModel, SmtSink};
use crate::int::Int;
use crate::watch::Watch;

const POLL: Duration = Duration::from_millis(5);
/// How long a worker is given to end before it is left behind.
const GRACE: Duration = Duration::from_millis(150);
/// Z3 recurses over terms. Only the pages that it touches cost memory.
const STACK: usize = 256 << 20;

thread_local! {
    static WORKER: RefCell<Option<Worker>> = const { RefCell::new(None) };
}

impl Effort {
    /// A count of Z3's steps, which repeats from run to run, and a time for the non-linear
    /// reasoning that it does not count.
    fn limits(self, repeatable: bool) -> (u32, Duration) {
        match self {
            // The count runs out a hundred times sooner, so this time only guards against a hang.
            Effort::Decide if repeatable => (2_000_000, Duration::from_secs(60)),
            Effort::Shrink if repeatable => (500_000, Duration::from_secs(60)),
            Effort::Decide => (20_000_000, Duration::from_secs(3)),
            Effort::Shrink => (2_000_000, Duration::from_millis(300)),
        }
    }
}

/// One solver's use of its thread's Z3.
pub(super) struct Z3 {
    dump: Option<SmtSink>,
    calls: u64,
    /// Whether it starts from a fresh Z3, and asks only what a count of steps can bound.
    pub(super) repeatable: bool,
}

impl Z3 {
    pub(super) fn new(dump: Option<SmtSink>) -> Z3 {
        Z3 { dump, calls: 0, repeatable: false }
    }

    pub(super) fn calls(&self) -> u64 {
        self.calls
    }

    pub(super) fn renew(&mut self) {
        WORKER.take();
    }

    /// Asks once in each encoding, until one refutes the question or gives values that `accept`
    /// takes. The question must imply that its variables are within `ranges`.
    pub(super) fn ask(
        &mut self,
        question: &Question,
        ranges: &[Interval],
        effort: Effort,
        watch: &Watch,
        mut accept: impl FnMut(Vec<Int>) -> bool,
    ) -> Result<(), NoModel> {
        if self.repeatable && self.calls == 0 {
            self.renew();
        }
        for plan in Plan::all(question, ranges, self.repeatable) {
            watch.poll().map_err(|_| NoModel::Unknown)?;
            self.calls += 1;
            match run(plan, effort.limits(self.repeatable), watch, self.dump.as_ref())
                .map(&mut accept)
            {
                Ok(true) => return Ok(()),
                Err(NoModel::Unsat) => return Err(NoModel::Unsat),
                Ok(false) | Err(NoModel::Unknown) => {}
            }
        }
        Err(NoModel::Unknown)
    }
}

#[cfg(test)]
pub(super) fn ask_each(question: &Question, ranges: &[Interval], most: usize) -> Vec<Answer> {
    let answer = |plan| run(plan, Effort::Decide.limits(false), &Watch::default(), None);
    Plan::all(question, ranges, false).take(most).map(answer).collect()
}

fn run(
    plan: Plan,
    (steps, time): (u32, Duration),
    watch: &Watch,
    dump: Option<&SmtSink>,
) -> Answer {
    let worker = WORKER.take().or_else(Worker::start).ok_or(NoModel::Unknown)?;
    let request = Request { plan, steps, wants_script: dump.is_some() };
    let answer = worker.ask(request, &watch.clone().with_timeout(time), dump);
    if answer.is_some() {
        WORKER.set(Some(worker));
    }
    answer.unwrap_or(Err(NoModel::Unknown))
}

struct Request {
    plan: Plan,
    steps: u32,
    wants_script: bool,
}

enum Reply {
    /// Comes before the answer, so that a question that never gets one is still written out.
    Script(String),
    Answer(Answer),
}

struct Worker {
    /// `None` ends the worker.
    requests: Sender<Option<Request>>,
    replies: Receiver<Reply>,
    interrupt: Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    fn start() -> Option<Worker> {
        let (requests, inbox) = channel();
        let (outbox, replies) = channel();
        let (interrupt, interrupts) = channel();
        let builder = thread::Builder::new().name("z3".into()).stack_size(STACK);
        let thread = builder.spawn(move || serve(&inbox, &outbox, interrupts)).ok()?;
        Some(Worker { requests, replies, interrupt, thread: Some(thread) })
    }

    /// `None` if the worker died or overran, and so must be dropped.
    fn ask(&self, request: Request, watch: &Watch, dump: Option<&SmtSink>) -> Option<Answer> {
        self.requests.send(Some(request)).ok()?;
        loop {
            match self.replies.recv_timeout(POLL) {
                Ok(Reply::Script(script)) => dump?(&script),
                Ok(Reply::Answer(answer)) => return Some(answer),
                Err(RecvTimeoutError::Timeout) => watch.poll().ok()?,
                Err(RecvTimeoutError::Disconnected) => return None,
            }
        }
    }
}

/// Waits for the thread, so that Z3 is not running while the process tears down its globals.
impl Drop for Worker {
    fn drop(&mut self) {
        // Either fails only if the worker has already ended.
        _ = self.requests.send(None);
        _ = self.interrupt.send(());
        let Some(thread) = self.thread.take() else { return };
        let start = Instant::now();
        while !thread.is_finished() && start.elapsed() < GRACE {
            thread::sleep(Duration::from_micros(100));
        }
        if thread.is_finished() {
            _ = thread.join();
        }
    }
}

fn serve(requests: &Receiver<Option<Request>>, replies: &Sender<Reply>, interrupts: Receiver<()>) {
    let context = z3::Context::thread_local();
    let handle = &context.handle();
    thread::scope(|scope| {
        let (_serving, ended) = channel::<()>();
        // An interrupt that lands just before a check starts is lost, so it is repeated.
        let interrupter = thread::Builder::new().spawn_scoped(scope, move || {
            _ = interrupts.recv();
            while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                handle.interrupt();
            }
        });
        let mut session = Session::new();
        while interrupter.is_ok()
            && let Ok(Some(request)) = requests.recv()
        {
            session.load(request.plan);
            if request.wants_script {
                _ = replies.send(Reply::Script(session.script()));
            }
            _ = replies.send(Reply::Answer(session.check(request.steps)));
        }
    });
}

/// Runs a script in a solver of its own.
#[cfg(test)]
pub(super) fn refutes(script: &str) -> Option<bool> {
    let solver = z3::Solver::new();
    solver.from_string(script);
    let result = solver.check();
    (result != z3::SatResult::Unknown).then_some(result == z3::SatResult::Unsat)
}

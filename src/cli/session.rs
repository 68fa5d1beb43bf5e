//! One command in progress: its programs, its bounds, what it has reported, and how it ends.

use std::cell::{Cell, OnceCell, RefCell};
use std::io::ErrorKind;
use std::path::Path;
use std::time::{Duration, Instant};

use forkwise_analyses::Summary;
use forkwise_analyses::internal::Profile;
use forkwise_core::tree::{Command as Effect, Tree};
use forkwise_core::{Bounds, Diagnostic, Entry, Name, Program, Shape, Source, Stop, Watch};
use serde_json::{Map, Value, json};

use super::args::{Command, Limits, Loading};
use super::console::Console;
use super::guard::{Guard, LOADING_GRACE};
use super::load::Loader;
use super::page::{Page, Tone};
use super::shard::{FOR_MERGE, Log};
use super::{CommandLine, commands, memory, profile};

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Fine = 0,
    Finding = 1,
    BadInput = 2,
    Undecided = 3,
    Interrupted = 130,
}

impl Status {
    /// The status of a command with two parts.
    pub(super) fn and(self, other: Status) -> Status {
        let ranked = [Status::Interrupted, Status::BadInput, Status::Finding, Status::Undecided];
        ranked.into_iter().find(|status| [self, other].contains(status)).unwrap_or(Status::Fine)
    }
}

/// What the summary says of the whole command.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub(super) results: u64,
    pub(super) stopped_by: Option<Stop>,
    pub(super) steps: u64,
    pub(super) solver_calls: u64,
}

impl Totals {
    /// Those of a search that gave `results` records.
    pub(super) fn of(summary: &Summary, results: u64) -> Totals {
        let Summary { stopped_by, steps, solver_calls, .. } = *summary;
        Totals { results, stopped_by, steps, solver_calls }
    }

    /// The last record of a command that took `time` after loading.
    pub(super) fn summary(self, time: Duration) -> Value {
        json!({
            "type": "summary",
            "results": self.results,
            "complete": self.stopped_by.is_none(),
            "stopped_by": self.stopped_by.map(|stop| stop.to_string()),
            "steps": self.steps,
            "solver_calls": self.solver_calls,
            "seconds": time.as_micros() as f64 / 1e6,
        })
    }
}

const SEARCH_TIME: Duration = Duration::from_secs(10);
const STEPS_TO_RUN: u64 = 100_000_000;
const STEPS_IN_SEARCH: u64 = 1_000_000;

pub(super) struct Session<'a> {
    pub(super) command_line: &'a CommandLine,
    pub(super) console: Console,
    pub(super) folder: &'a Path,
    watch: Watch,
    json: bool,
    /// Whether output may depend on the clock.
    timed: bool,
    /// When loading ended.
    started: OnceCell<Instant>,
    totals: Cell<Totals>,
    /// The keys of the summary that only this command has.
    own_keys: RefCell<Map<String, Value>>,
    /// What `--html` is to write.
    page: RefCell<Option<Page>>,
    pub(super) shard: Option<Log>,
    /// Under `--profile`, that of each search so far, by its name.
    pub(super) profiles: Option<RefCell<Vec<(String, Profile)>>>,
    kept: &'a [Source],
    /// Asked after each result whether to go on.
    go_on: Option<&'a dyn Fn() -> bool>,
    /// Whether that has said no, after which nothing more is written.
    declined: Cell<bool>,
    guard: Option<Guard>,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        command_line: &'a CommandLine,
        console: Console,
        watch: Watch,
        folder: &'a Path,
        json: bool,
    ) -> Session<'a> {
        let (started, totals, own_keys, page, kept, go_on, declined) = Default::default();
        Session {
            command_line,
            console,
            folder,
            watch,
            json,
            timed: true,
            started,
            totals,
            own_keys,
            page,
            shard: None,
            profiles: None,
            kept,
            go_on,
            declined,
            guard: None,
        }
    }

    /// Reports no times, and lets a slow build on a busy machine find what a fast one does.
    pub(super) fn untimed(self) -> Session<'a> {
        Session { timed: false, ..self }
    }

    /// Ends the process if `command` outlasts its limits, loading included.
    pub(super) fn guarded(self, command: &Command) -> Session<'a> {
        let limits = command.limits();
        let mut watch = self.watch_within(limits.and_then(|it| it.memory));
        if let Some(timeout) = limits.and_then(|it| it.timeout).filter(|it| !it.is_zero()) {
            watch = watch.with_timeout(timeout);
        }
        let is_run = matches!(command, Command::Run(_));
        let unfinished = if is_run { Status::Finding } else { Status::Undecided };
        // It is by its lack of a summary that `merge` knows a shard to be cut off.
        let summarises = self.json && command.sharding().and_then(Log::of).is_none();
        let guard = Guard::post(self.console.clone(), watch, unfinished, summarises);
        Session { guard: Some(guard), ..self }
    }

    /// Takes the text of these files from `kept`, and not from the disk.
    pub(super) fn keeping(self, kept: &'a [Source]) -> Session<'a> {
        Session { kept, ..self }
    }

    /// Stops at the first result after which `go_on` says no.
    pub(super) fn asking(self, go_on: Option<&'a dyn Fn() -> bool>) -> Session<'a> {
        Session { go_on, ..self }
    }

    pub(super) fn execute(mut self, command: &Command) -> Status {
        self.shard = command.sharding().and_then(Log::of);
        self.profiles = command.is_profiled().then(RefCell::default);
        let status = self.execute_and_draw(command).unwrap_or_else(|error| {
            self.console.error(&error);
            self.add(Totals { stopped_by: Some(Stop::Unsupported), ..Totals::default() });
            Status::BadInput
        });
        for (name, profile) in self.profiles.iter().flat_map(RefCell::take) {
            profile::report(&self, &name, &profile, self.timed);
        }
        if let Some(log) = &self.shard {
            self.add(Totals { stopped_by: Some(Stop::Shard), ..Totals::default() });
            self.tell(FOR_MERGE, log.last_words(status == Status::BadInput));
        }
        self.guard.iter().for_each(Guard::dismiss);
        if let Some(started) = self.started.get().filter(|_| self.json) {
            self.console.print(&self.summary(started).to_string());
        }
        match self.console.finish() {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => status,
            Err(error) => {
                self.console.error(&Diagnostic::new(format!("cannot write the output: {error}")));
                Status::BadInput
            }
            Ok(()) if self.interrupted() => Status::Interrupted,
            Ok(()) => status,
        }
    }

    fn execute_and_draw(&self, command: &Command) -> Result<Status, Diagnostic> {
        if command.page().is_some() && self.shard.is_some() {
            return Err(Diagnostic::new(
                "`--html` shows a whole search, so it cannot be used with `--shard`",
            ));
        }
        let page = command.page().map(|(path, title)| Page::new(self.folder, path, title));
        self.page.replace(page.transpose()?);
        let status = commands::execute(self, command)?;
        // A page that lacks results would pass for a whole one, so an earlier one is left alone.
        if let Some(page) = self.page.take().filter(|_| !self.interrupted()) {
            self.guard.iter().for_each(Guard::lift_deadline);
            page.write(self.folder)?;
        }
        Ok(status)
    }

    /// Lets `draw` add to the page, if one was asked for.
    pub(super) fn draw(&self, draw: impl FnOnce(&mut Page)) {
        if let Some(page) = &mut *self.page.borrow_mut() {
            draw(page);
        }
    }

    pub(super) fn load(&self, path: &Path, options: &Loading) -> Result<Program, Diagnostic> {
        let program = self.loader().program(path, options)?;
        self.shard.iter().for_each(|log| log.depends_on(&program));
        Ok(program)
    }

    pub(super) fn loader(&self) -> Loader<'a> {
        Loader { languages: &self.command_line.languages, folder: self.folder, kept: self.kept }
    }

    /// Marks the end of loading: from here on the command ends with a summary.
    pub(super) fn start(&self) {
        let started = self.started.get_or_init(|| {
            self.shard.iter().for_each(|log| self.data(|| log.first_line()));
            Instant::now()
        });
        self.guard.iter().for_each(|guard| guard.start(*started));
    }

    /// Starts a command that runs `entry` once, and gives its bounds.
    pub(super) fn start_run(&self, entry: &Entry, limits: &Limits) -> Bounds {
        self.bounds(&[entry], limits, None, STEPS_TO_RUN)
    }

    /// Starts a command that searches `entries`, and gives the bounds of them all.
    pub(super) fn start_search(&self, entries: &[&Entry], limits: &Limits) -> Bounds {
        let patience = if self.timed { SEARCH_TIME } else { 30 * SEARCH_TIME };
        let is_bounded = limits.budget.or(limits.work).is_some();
        self.bounds(entries, limits, (!is_bounded).then_some(patience), STEPS_IN_SEARCH)
    }

    /// As [`start_search`](Self::start_search), for a command that bounds each search by `work`
    /// rather than by time, unless the flags say otherwise.
    pub(super) fn start_work(&self, entries: &[&Entry], limits: &Limits, work: u64) -> Bounds {
        self.bounds(entries, limits, None, STEPS_IN_SEARCH).with_work(limits.work.unwrap_or(work))
    }

    fn bounds(
        &self,
        entries: &[&Entry],
        limits: &Limits,
        timeout: Option<Duration>,
        steps: u64,
    ) -> Bounds {
        self.start();
        let mut watch = self.watch_within(limits.memory);
        if let Some(timeout) = limits.timeout.or(timeout).filter(|it| !it.is_zero()) {
            let loading = self.guard.as_ref().filter(|_| limits.timeout.is_some());
            let loading = loading.map(Guard::loading_time).unwrap_or_default();
            watch =
                watch.with_timeout(timeout.saturating_sub(loading.saturating_sub(LOADING_GRACE)));
        }
        // The runs that fill a page come on top of the command's own time.
        let mut overall = watch.clone();
        if let Some(left) = watch.time_left().filter(|_| self.page.borrow().is_some()) {
            let time = left.saturating_add(Page::time(limits.timeout));
            overall = overall.without_timeout().with_timeout(time);
        }
        self.guard.iter().for_each(|guard| guard.hold_to(&overall));
        let steps = Some(limits.steps.unwrap_or(steps)).filter(|&steps| steps > 0);
        let bounds =
            Bounds::default().with_budget(limits.budget).with_steps(steps).with_watch(watch);
        let bounds = bounds.with_depth(limits.depth).with_work(limits.work);
        if !limits.cost.is_empty() {
            self.warn_of_idle_costs(entries, &limits.cost);
        }
        let bounds = limits.cost.iter().fold(bounds, |it, (name, cost)| it.with_cost(name, *cost));
        self.draw(|page| page.bound(&bounds, limits.timeout));
        bounds
    }

    /// The watch of the command, allowed `mib` of memory or else the default.
    fn watch_within(&self, mib: Option<u64>) -> Watch {
        let bytes = |mib: u64| usize::try_from(mib.saturating_mul(1 << 20)).unwrap_or(usize::MAX);
        let bytes = mib.map(bytes).or_else(|| *memory::DEFAULT_LIMIT);
        bytes.into_iter().fold(self.watch.clone(), Watch::with_memory)
    }

    fn warn_of_idle_costs(&self, entries: &[&Entry], costs: &[(String, u32)]) {
        let trees = entries.iter().filter_map(|entry| entry.stage().ok());
        let known: Vec<_> = trees.flat_map(|tree| costed_names(&tree)).collect();
        for (name, _) in costs.iter().filter(|(name, _)| !known.contains(&Name::new(name))) {
            let message = format!("`--cost` names `{name}`, which is never called or matched here");
            self.console.warning(&Diagnostic::new(message).suggesting(name, &known));
        }
    }

    /// Writes one result, in the form that was asked for.
    pub(super) fn record(&self, json: impl FnOnce() -> Value, text: impl FnOnce() -> String) {
        if self.declined.get() {
            return;
        }
        self.console.print(&match &self.shard {
            _ if !self.json => text(),
            Some(log) => log.result(json(), text()).to_string(),
            None => json().to_string(),
        });
        self.guard.iter().for_each(Guard::count_result);
        if self.go_on.is_some_and(|go_on| !self.console.pausing(go_on)) {
            self.declined.set(true);
            self.watch.interrupt();
        }
    }

    /// Writes a result that people need not see.
    pub(super) fn data(&self, json: impl FnOnce() -> Value) {
        if self.json {
            self.console.print(&json().to_string());
        }
    }

    /// Writes a line that is only for people.
    pub(super) fn remark(&self, text: &str) {
        if !self.json && !self.declined.get() {
            self.console.print(text);
        }
    }

    /// As [`remark`](Self::remark), for the line that sums up the command.
    pub(super) fn conclude(&self, text: &str) {
        self.remark(text);
        self.draw(|page| page.note(text.trim()));
    }

    /// A verdict's word, in its colour on a terminal.
    pub(super) fn verdict(&self, word: &str) -> String {
        self.console.painted(word, Tone::of(word.trim()))
    }

    /// Writes what a program has printed. In JSON that is the business of its record.
    pub(super) fn relay(&self, output: &str) {
        if !self.json {
            self.console.write(output);
        }
    }

    /// Counts a finished part of the command. Of the reasons to stop, the summary has the first,
    /// unless a later one tells more.
    pub(super) fn add(&self, part: Totals) {
        let so_far = self.totals.get();
        let reasons = so_far.stopped_by.into_iter().chain(part.stopped_by);
        let rank = |stop: &Stop| [Stop::Shard, Stop::Take].map(|weak| *stop == weak);
        self.totals.set(Totals {
            results: so_far.results + part.results,
            stopped_by: reasons.min_by_key(|stop| (*stop != Stop::Interrupt, rank(stop))),
            steps: so_far.steps + part.steps,
            solver_calls: so_far.solver_calls + part.solver_calls,
        });
    }

    /// Adds `more` to a key of the summary that is a count.
    pub(super) fn count(&self, key: &str, more: u64) {
        let so_far = self.own_keys.borrow().get(key).and_then(Value::as_u64).unwrap_or(0);
        self.tell(key, (so_far + more).into());
    }

    /// Adds a key to the summary.
    pub(super) fn tell(&self, key: &str, value: Value) {
        self.own_keys.borrow_mut().insert(key.to_owned(), value);
    }

    /// Why the parts so far left some path out.
    pub(super) fn stopped_by(&self) -> Option<Stop> {
        self.totals.get().stopped_by
    }

    /// Whether Ctrl-C was pressed or the output was closed.
    pub(super) fn interrupted(&self) -> bool {
        self.watch.poll() == Err(Stop::Interrupt)
    }

    fn summary(&self, started: &Instant) -> Value {
        let time = if self.timed { started.elapsed() } else { Duration::ZERO };
        let mut summary = self.totals.get().summary(time);
        self.own_keys.take().into_iter().for_each(|(key, value)| summary[key] = value);
        summary
    }
}

/// The functions that `tree` defines and the constructors that it matches.
fn costed_names(tree: &Tree) -> Vec<Name> {
    let shapes = tree.statements().flat_map(|statement| match &statement.command {
        Effect::Switch(_, shapes, _) => shapes.as_slice(),
        _ => &[],
    });
    let constructors = shapes.filter_map(|shape| match shape {
        Shape::Data(name, _) => Some(*name),
        _ => None,
    });
    tree.functions.iter().map(|function| function.signature.name).chain(constructors).collect()
}

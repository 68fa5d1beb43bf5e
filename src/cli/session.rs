//! One command in progress: what it loads, what it has reported, and how it ends.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::Path;
use std::time::{Duration, Instant};

use forkwise_analyses::internal::Profile;
use forkwise_core::{Diagnostic, Program, Source, Stop, Watch};
use serde_json::{Map, Value};

use super::advice::Advice;
use super::args::{Arguments, Loading};
use super::catalog::Catalog;
use super::console::{Console, Unwritten};
use super::files::load::Loader;
use super::guard::Guard;
use super::page::Page;
use super::shard::{FOR_MERGE, Log, text};
use super::status::{Status, Totals};
use super::tone::Tone;

pub(super) struct Session<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) console: Console,
    /// What relative paths start from.
    pub(super) folder: &'a Path,
    /// It has only the interrupt. [`bounds`](super::bounds) adds the limits.
    pub(super) watch: Watch,
    pub(super) guard: Option<Guard>,
    /// That of the command, or in `merge` that of the shards' command.
    pub(super) advice: Cell<Advice>,
    /// Whether output may depend on the clock.
    pub(super) is_timed: bool,
    /// What `--html` is to write.
    pub(super) page: RefCell<Option<Page>>,
    pub(super) shard: Option<Log>,
    /// Under `--profile`, that of each search so far, by its name.
    pub(super) profiles: Option<RefCell<Vec<(String, Profile)>>>,
    json: bool,
    /// When loading ended.
    started: OnceCell<Instant>,
    totals: Cell<Totals>,
    /// The keys of the summary that only this command has.
    own_keys: RefCell<Map<String, Value>>,
    kept: &'a [Source],
    /// Asked after each result whether to go on.
    go_on: Option<&'a dyn Fn() -> bool>,
    /// Whether that has said no, after which nothing more is written.
    declined: Cell<bool>,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        catalog: &'a Catalog,
        console: Console,
        watch: Watch,
        folder: &'a Path,
        Arguments { command, json, typed }: &Arguments,
    ) -> Session<'a> {
        Session {
            catalog,
            console,
            folder,
            watch,
            guard: None,
            advice: Cell::new(Advice::of(command)),
            is_timed: true,
            page: RefCell::default(),
            shard: command.shard().map(|shard| Log::new(shard, typed)),
            profiles: command.is_profiled().then(RefCell::default),
            json: *json,
            started: OnceCell::new(),
            totals: Cell::default(),
            own_keys: RefCell::default(),
            kept: &[],
            go_on: None,
            declined: Cell::new(false),
        }
    }

    /// Reports no times, and lets a slow build on a busy machine find what a fast one does.
    pub(super) fn untimed(self) -> Session<'a> {
        Session { is_timed: false, ..self }
    }

    /// Keeps `guard` told of the command's progress, and dismisses it at the end.
    pub(super) fn guarded(self, guard: Guard) -> Session<'a> {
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
        Loader { languages: &self.catalog.languages, folder: self.folder, kept: self.kept }
    }

    /// Marks the end of loading: from here on the command ends with a summary.
    pub(super) fn start(&self) {
        let started = self.started.get_or_init(|| {
            self.shard.iter().for_each(|log| self.data(|| log.first_line()));
            Instant::now()
        });
        self.guard.iter().for_each(|guard| guard.start(*started));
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

    /// Writes a result of a shard as the whole run would have.
    pub(super) fn pass_on(&self, mut record: Value) {
        let own = record.as_object_mut().and_then(|it| it.shift_remove(FOR_MERGE));
        self.record(|| record, || text(&own.unwrap_or_default()["text"]).to_owned());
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

    /// Counts a finished part of the command.
    pub(super) fn add(&self, part: Totals) {
        self.totals.update(|so_far| so_far.and(part));
    }

    /// Counts results that took no search.
    pub(super) fn add_results(&self, results: u64) {
        self.add(Totals { results, ..Totals::default() });
    }

    /// Counts a reason for which some path is left out.
    pub(super) fn add_stop(&self, stop: Stop) {
        self.add(Totals { stopped_by: Some(stop), ..Totals::default() });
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

    /// Whether a search was complete; if not, what stopped it and which flag goes further.
    pub(super) fn ending(&self, stopped_by: Option<Stop>) -> String {
        self.advice.get().ending(stopped_by)
    }

    /// Whether Ctrl-C was pressed or the output was closed.
    pub(super) fn interrupted(&self) -> bool {
        self.watch.poll() == Err(Stop::Interrupt)
    }

    /// Writes the summary and all that is waiting. Gives `status`, unless that could not be done.
    pub(super) fn finish(mut self, status: Status) -> Status {
        if let Some(log) = &self.shard {
            self.add_stop(Stop::Shard);
            self.tell(FOR_MERGE, log.last_words(status == Status::BadInput));
        }
        self.guard = None;
        if let Some(started) = self.started.get() {
            self.data(|| self.summary(started));
        }
        match self.console.finish() {
            Err(Unwritten::Unwanted) => status,
            Err(Unwritten::Lost) => Status::BadInput,
            Ok(()) if self.interrupted() => Status::Interrupted,
            Ok(()) => status,
        }
    }

    fn summary(&self, started: &Instant) -> Value {
        let time = if self.is_timed { started.elapsed() } else { Duration::ZERO };
        let mut summary = self.totals.get().summary(time);
        self.own_keys.take().into_iter().for_each(|(key, value)| summary[key] = value);
        summary
    }
}

//! From the search flags to the options of each search that a command makes.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use forkwise_analyses::internal::{Profile, Tuning};
use forkwise_analyses::{Options, Summary};
use forkwise_core::{Bounds, Diagnostic, Entry};

use super::args::Search;
use super::bounds;
use super::files::write::{self, Target};
use super::report::gap;
use super::session::Session;
use super::status::Totals;

const REUSED: &str = "summaries_reused";

/// The searches of one command, which share its time.
pub(super) struct Searches<'a> {
    session: &'a Session<'a>,
    options: Options,
    bounds: Bounds,
    /// How many have not begun.
    waiting: usize,
    dump: Option<Arc<Dump>>,
    /// Where the last that has begun starts, and how many results it wants.
    present: Option<(Entry, Option<u64>)>,
}

impl<'a> Searches<'a> {
    /// Starts the clock for one search of each of `entries`.
    pub(super) fn start(
        session: &'a Session<'a>,
        flags: &Search,
        entries: &[&Entry],
    ) -> Result<Searches<'a>, Diagnostic> {
        Searches::within(session, flags, entries.len(), || {
            bounds::of_search(session, entries, &flags.limits)
        })
    }

    /// As [`start`](Self::start), for searches that are bounded by `work` rather than by time.
    pub(super) fn by_work(
        session: &'a Session<'a>,
        flags: &Search,
        entries: &[&Entry],
        work: u64,
    ) -> Result<Searches<'a>, Diagnostic> {
        Searches::within(session, flags, entries.len(), || {
            bounds::of_work(session, entries, &flags.limits, work)
        })
    }

    fn within(
        session: &'a Session<'a>,
        flags: &Search,
        waiting: usize,
        start: impl FnOnce() -> Bounds,
    ) -> Result<Searches<'a>, Diagnostic> {
        let mut options = Options::default().with_jobs(flags.limits.jobs());
        if let Some(strategy) = session.catalog.strategy(&flags.strategy, flags.seed) {
            options = options.with_strategy(strategy);
        }
        if flags.compose {
            options = options.composing();
            session.count(REUSED, 0);
        }
        let dump = flags.dump_smt.as_ref().map(|it| Dump::new(session.folder, it)).transpose()?;
        if let Some(dump) = dump.clone() {
            options = options.with_smt_sink(move |question| dump.write(question));
        }
        if let Some(meter) = session.console.meter() {
            options = options.with_progress(move |so_far| meter(so_far.results, so_far.steps));
        }
        let bounds = start();
        if bounds.steps().is_none() {
            options = options.without_step_limit();
        }
        Ok(Searches { session, options, bounds, waiting, dump, present: None })
    }

    /// The options and the bounds of them all, for a command that shares out the time itself.
    pub(super) fn shared(&self) -> (Options, Bounds) {
        (self.options.clone(), self.bounds.clone())
    }

    /// Shares the time among `count` searches, and not one for each entry.
    pub(super) fn numbering(self, count: usize) -> Searches<'a> {
        Searches { waiting: count, ..self }
    }

    /// Lets a run make any number of calls.
    pub(super) fn without_step_limit(self) -> Searches<'a> {
        let (options, bounds) = (self.options.without_step_limit(), self.bounds.with_steps(None));
        Searches { options, bounds, ..self }
    }

    /// The options of the next search, which gets an equal share of the time that is left.
    pub(super) fn begin(&mut self, entry: &Entry, take: Option<u64>) -> Options {
        self.session.console.begin(|| match entry.function() {
            Some(function) => format!("searching {}", function.name),
            None => "searching".to_owned(),
        });
        let mut options =
            self.options.clone().with_bounds(bounds::share(&self.bounds, self.waiting));
        self.waiting = self.waiting.saturating_sub(1);
        self.present = Some((entry.clone(), take));
        if let Some(log) = &self.session.shard {
            log.begin_search();
            options = options.with_shard(log.shard.number - 1, log.shard.count);
        }
        if self.session.profiles.is_some() {
            options = options.profiling();
        }
        take.into_iter().fold(options, Options::with_take)
    }

    /// The options of later searches, which have `work` each and no budget.
    pub(super) fn beyond_budget(&self, work: u64) -> Options {
        self.options.clone().with_bounds(self.bounds.clone().uncut().with_work(work))
    }

    /// Counts a search that gave `results` records, and says nothing of it.
    pub(super) fn count(&self, summary: &Summary, results: u64) {
        self.session.add(Totals::of(summary, results));
        if summary.summaries_reused > 0 {
            self.session.count(REUSED, summary.summaries_reused);
        }
    }

    /// Counts a search that gave `results` records. It fails if a question could not be dumped.
    pub(super) fn end(&self, summary: &Summary, results: u64) -> Result<(), Diagnostic> {
        self.count(summary, results);
        if let Some((entry, take)) = &self.present {
            let name = &entry.title();
            let Session { shard, profiles, .. } = self.session;
            shard.iter().for_each(|log| self.session.data(|| log.searched(name, *take, summary)));
            if let Some((profiles, profile)) =
                profiles.as_ref().zip(Profile::kept_in(summary).cloned())
            {
                profiles.borrow_mut().push((name.clone(), profile));
            }
        }
        let entry = self.present.as_ref().map(|(entry, _)| entry);
        gap(entry, summary).iter().for_each(|warning| self.session.console.warning(warning));
        self.dumped()
    }

    /// Fails if a question could not be dumped.
    pub(super) fn dumped(&self) -> Result<(), Diagnostic> {
        self.dump.as_ref().and_then(|dump| dump.failure.get().cloned()).map_or(Ok(()), Err)
    }
}

/// The folder of `--dump-smt`.
struct Dump {
    base: PathBuf,
    folder: PathBuf,
    written: AtomicU64,
    failure: OnceLock<Diagnostic>,
}

impl Dump {
    fn new(base: &Path, folder: &Path) -> Result<Arc<Dump>, Diagnostic> {
        write::folder(base, folder)?;
        let (base, folder) = (base.to_owned(), folder.to_owned());
        Ok(Arc::new(Dump { base, folder, written: AtomicU64::new(0), failure: OnceLock::new() }))
    }

    fn write(&self, question: &str) {
        let number = self.written.fetch_add(1, Ordering::Relaxed) + 1;
        let path = self.folder.join(format!("{number:06}.smt2"));
        if let Err(error) = Target::new(&self.base, &path).and_then(|it| it.write(question)) {
            self.failure.get_or_init(|| error);
        }
    }
}

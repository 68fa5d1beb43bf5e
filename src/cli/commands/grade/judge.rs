//! Loads and grades one submission at a time, on any worker.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use forkwise_analyses::{Options, Rubric};
use forkwise_core::{Bounds, Diagnostic, Entry, Program, Stop};

use super::row::{Row, Word};
use crate::cli::args::{Grade, Loading};
use crate::cli::bounds;
use crate::cli::files::load::{Loader, Parser};
use crate::cli::report::failure;

/// The memory of one submission. It is the same everywhere, since a verdict may depend on it.
const MEMORY: usize = 512 << 20;

/// A submission's program, or why it has none.
pub(super) type Work = Result<Program, Diagnostic>;

/// All that the workers share.
pub(super) struct Judge<'a> {
    loader: Loader<'a>,
    loading: Loading,
    options: Options,
    bounds: Bounds,
    rubrics: Vec<Rubric>,
    /// As many workers as were asked for and have room.
    pub(super) jobs: usize,
    /// The searches that have not begun.
    waiting: AtomicUsize,
}

impl<'a> Judge<'a> {
    /// A judge who is to make so many `searches` within `bounds`, those for the rubrics included.
    pub(super) fn new(
        loader: Loader<'a>,
        language: &Parser,
        args: &Grade,
        (options, bounds): (Options, Bounds),
        searches: usize,
    ) -> Judge<'a> {
        let (flags, whole) = (&args.search, bounds.watch().memory());
        let each = if flags.limits.memory.is_some() { whole.min(MEMORY) } else { MEMORY };
        Judge {
            loader,
            loading: Loading { lang: Some(language.name.to_owned()), ..flags.loading.clone() },
            options: options
                .with_errors(args.agreement.errors.into())
                .with_progress(|_| {})
                .with_jobs(1),
            bounds: bounds.clone().with_watch(bounds.watch().clone().with_memory(each)),
            rubrics: Vec::new(),
            jobs: flags.limits.jobs().min(whole / each).max(1),
            waiting: AtomicUsize::new(searches),
        }
    }

    /// Makes `function` of the reference one that is graded.
    pub(super) fn add(
        &mut self,
        function: &Entry,
        further: &[Program],
    ) -> Result<&Rubric, Diagnostic> {
        let rubric = Rubric::new(function, further, &self.next_options()).map_err(failure)?;
        Ok(self.rubrics.push_mut(rubric))
    }

    /// The options of the next search. Under `--timeout` it gets its share of the time that is left.
    fn next_options(&self) -> Options {
        let rounds = self.waiting.fetch_sub(1, Ordering::Relaxed).div_ceil(self.jobs);
        self.options.clone().with_bounds(bounds::share(&self.bounds, rounds))
    }

    /// The row of the submission at `path`, unless the command is interrupted first.
    pub(super) fn grade(&self, path: &Path) -> Option<(Row, Work)> {
        let goes_on = || self.bounds.watch().poll() != Err(Stop::Interrupt);
        let grade = || {
            let work = self.load(path);
            (self.row(&work), work)
        };
        let graded =
            goes_on().then(|| catch_unwind(AssertUnwindSafe(grade)))?.unwrap_or_else(|_| {
                let error = Diagnostic::new("internal error: Forkwise failed on this submission");
                (Row::ungraded(Word::Unsupported, &error), Err(error))
            });
        goes_on().then_some(graded)
    }

    fn row(&self, work: &Work) -> Row {
        match work {
            Ok(program) => Row::graded(
                self.rubrics.iter().map(|it| (it, it.grade(program, &self.next_options()))),
            ),
            Err(error) => {
                self.waiting.fetch_sub(self.rubrics.len(), Ordering::Relaxed);
                Row::ungraded(Word::Invalid, error)
            }
        }
    }

    /// A submission that has its own copy of what `--with` adds is loaded without that.
    fn load(&self, path: &Path) -> Work {
        let load = |loading| self.loader.program(path, loading);
        let alone = Loading { lang: self.loading.lang.clone(), with: Vec::new() };
        load(&self.loading).or_else(|error| match self.loading.with.is_empty() {
            true => Err(error),
            false => load(&alone).map_err(|_| error),
        })
    }
}

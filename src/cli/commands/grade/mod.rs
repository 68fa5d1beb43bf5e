//! `grade`: `diff` for a class.

mod class;
mod feedback;
mod mistakes;
mod page;
mod row;
mod shards;
mod sheet;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use forkwise_analyses::{Options, Rubric};
use forkwise_core::{Bounds, Diagnostic, Entry, Program, Source, Span, Stop};
use forkwise_strategies::internal::pipeline;

use self::class::Submission;
use self::feedback::Notes;
use self::mistakes::Mistakes;
use self::page::{Chart, Work};
use self::row::{Row, Word};
pub(super) use self::shards::merge;
use self::sheet::Sheet;
use super::{Done, public};
use crate::cli::args::{Grade, Loading};
use crate::cli::load::Loader;
use crate::cli::report::{counted, failure};
use crate::cli::search::Searches;
use crate::cli::session::{Session, Status, Totals};

/// The work of one search: one function of one submission.
const WORK: u64 = 400_000;

/// The memory of one submission. It is the same everywhere, since a verdict may depend on it.
const MEMORY: usize = 512 << 20;

pub(super) fn grade(session: &Session, args: &Grade) -> Done {
    let (loader, loading) = (session.loader(), &args.search.loading);
    let reference = session.load(&args.reference, loading)?;
    let further = args.references.iter().map(|path| session.load(path, loading));
    let further = further.collect::<Result<Vec<_>, _>>()?;
    let functions = functions(session, args, &reference)?;
    let language = loader.language(&args.reference, loading)?;
    let class = class::gather(session, args, language)?;
    let width = class.iter().map(|it| it.label.chars().count()).max().unwrap_or(0);
    let class = match &session.shard {
        Some(log) => shards::part(log, class, &functions, width),
        None => class,
    };
    let titles = || functions.iter().map(Entry::title).collect();
    let mut sheet = args.csv.as_ref().map(|it| Sheet::new(session, it, titles())).transpose()?;
    let notes = args.feedback.as_ref().map(|it| Notes::new(session, it, args)).transpose()?;

    let searches = Searches::by_work(session, &args.search, &Vec::from_iter(&functions), WORK)?;
    let (options, bounds) = searches.shared();
    let (memory, jobs) = share_memory(&bounds, args);
    let mut judge = Judge {
        loader,
        loading: Loading { lang: Some(language.name.to_owned()), with: loading.with.clone() },
        options: options.with_errors(args.errors.into()).with_progress(|_| {}).with_jobs(1),
        bounds: bounds.clone().with_watch(bounds.watch().clone().with_memory(memory)),
        rubrics: Vec::new(),
        jobs,
        waiting: AtomicUsize::new((class.len() + 1) * functions.len()),
    };
    session.console.begin(|| "making the reference's tests".to_owned());
    for function in &functions {
        let rubric = Rubric::new(function, &further, &judge.next_options()).map_err(failure)?;
        rubric.summary().unsupported.iter().for_each(|it| session.console.warning(it));
        session.add(Totals { stopped_by: None, ..Totals::of(rubric.summary(), 0) });
        judge.rubrics.push(rubric);
    }

    let (mut mistakes, mut verdicts, mut status) = (Mistakes::default(), Vec::new(), Status::Fine);
    let mut chart = Chart::default();
    session.remark(&Row::heading(width));
    session.console.retitle(|| format!("graded 0 of {}", class.len()));
    let mut report = |submission: &Submission, row: Row| {
        let json = || match session.shard {
            Some(_) => shards::for_merge(row.json(submission), submission, &row, functions.len()),
            None => row.json(submission),
        };
        session.record(json, || row.text(submission, width));
        row.cells.iter().for_each(|cell| searches.count(&cell.summary, 0));
        mistakes.add(verdicts.len(), row.mistakes().cloned());
        session
            .draw(|it| chart.add(it, &reference, (submission, judge.work(&submission.path)), &row));
        verdicts.push(row.verdict());
        session.console.retitle(|| format!("graded {} of {}", verdicts.len(), class.len()));
        sheet
            .iter_mut()
            .for_each(|sheet| sheet.add(sheet::cells(submission, &row, functions.len())));
        if let Some(Err(error)) = notes.as_ref().map(|notes| notes.write(submission, &row)) {
            session.console.error(&error);
            status = Status::BadInput;
        }
    };
    let work = |submission: &Submission| judge.row(&submission.path);
    pipeline(jobs, work, |rows| {
        rows.extend(&class);
        class.iter().zip(rows.map_while(|row| row)).for_each(|(it, row)| report(it, row));
    });
    searches.end(&Default::default(), verdicts.len() as u64)?;

    mistakes.report(session, &class);
    session.draw(|page| chart.draw(page));
    session.conclude(&format!(
        "\n{}",
        tally(&verdicts, class.len(), "not graded before the interrupt")
    ));
    if verdicts.len() < class.len() {
        // A sheet that lacks rows would pass for the whole class, so an earlier one is left alone.
        session.add(Totals { stopped_by: Some(Stop::Interrupt), ..Totals::default() });
        status = status.and(Status::Undecided);
    } else if let Some(sheet) = sheet {
        sheet.write(session)?;
    }
    Ok(status.and(status_of(&verdicts, args.search.prove)))
}

fn status_of(verdicts: &[Word], prove: bool) -> Status {
    let of_row = |verdict: &Word| match verdict {
        Word::Differs | Word::Invalid => Status::Finding,
        Word::Undecided | Word::Unsupported if prove => Status::Undecided,
        _ => Status::Fine,
    };
    verdicts.iter().map(of_row).fold(Status::Fine, Status::and)
}

/// Those that are named, or else the public ones of the reference that `--with` did not add.
fn functions(
    session: &Session,
    args: &Grade,
    reference: &Program,
) -> Result<Vec<Entry>, Diagnostic> {
    let mut functions: Vec<Entry> = Vec::new();
    for name in &args.functions {
        if functions.iter().all(|it| it.title() != *name) {
            functions.push(reference.function(name)?);
        }
    }
    if !functions.is_empty() {
        return Ok(functions);
    }
    let given: Vec<_> = class::real_paths(session, &args.search.loading.with).collect();
    let is_given = |source: Source| {
        let paths = [PathBuf::from(source.name())];
        class::real_paths(session, &paths).any(|file| given.iter().any(|it| file.starts_with(it)))
    };
    let all = public(reference, &args.reference)?;
    let (added, own): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|it| it.source_of(it.span()).is_some_and(is_given));
    Ok(if own.is_empty() { added } else { own })
}

/// The memory of each submission, and as many workers as were asked for and have room.
fn share_memory(bounds: &Bounds, args: &Grade) -> (usize, usize) {
    let (limits, whole) = (&args.search.limits, bounds.watch().memory());
    let each = if limits.memory.is_some() { whole.min(MEMORY) } else { MEMORY };
    (each, limits.jobs().min(whole / each).max(1))
}

/// `the_rest` says what became of those in the `class` that have no verdict.
fn tally(verdicts: &[Word], class: usize, the_rest: &str) -> String {
    let count = |word| verdicts.iter().filter(|it| **it == word).count();
    let given = Word::ALL.into_iter().filter(|word| count(*word) > 0);
    let mut parts: Vec<_> = given.map(|word| format!("{} {word}", count(word))).collect();
    if verdicts.len() < class {
        parts.push(format!("{} {the_rest}", class - verdicts.len()));
    }
    format!("{}: {}", counted(class as u64, "submission"), parts.join(", "))
}

/// All that the workers share.
struct Judge<'a> {
    loader: Loader<'a>,
    loading: Loading,
    options: Options,
    bounds: Bounds,
    rubrics: Vec<Rubric>,
    jobs: usize,
    /// The searches that have not begun.
    waiting: AtomicUsize,
}

impl Judge<'_> {
    /// The options of the next search. Under `--timeout` it gets its share of the time that is left.
    fn next_options(&self) -> Options {
        let rounds = self.waiting.fetch_sub(1, Ordering::Relaxed).div_ceil(self.jobs);
        let mut watch = self.bounds.watch().clone();
        if let Some(left) = watch.time_left() {
            watch = watch.with_timeout(left / u32::try_from(rounds.max(1)).unwrap_or(u32::MAX));
        }
        self.options.clone().with_bounds(self.bounds.clone().with_watch(watch))
    }

    /// The row of the submission at `path`, unless the command is interrupted first.
    fn row(&self, path: &Path) -> Option<Row> {
        let goes_on = || self.bounds.watch().poll() != Err(Stop::Interrupt);
        let judge = || match self.load(path) {
            Ok(program) => Row::graded(
                self.rubrics.iter().map(|it| (it, it.grade(&program, &self.next_options()))),
            ),
            Err(error) => {
                self.waiting.fetch_sub(self.rubrics.len(), Ordering::Relaxed);
                Row::ungraded(Word::Invalid, &error)
            }
        };
        let row = goes_on().then(|| catch_unwind(AssertUnwindSafe(judge)))?.unwrap_or_else(|_| {
            let error = Diagnostic::new("internal error: Forkwise failed on this submission");
            Row::ungraded(Word::Unsupported, &error)
        });
        goes_on().then_some(row)
    }

    /// The submission at `path` again, for the page.
    fn work(&self, path: &Path) -> Work {
        match catch_unwind(AssertUnwindSafe(|| self.load(path))) {
            Ok(Ok(program)) => Work::Program(program),
            Ok(Err(error)) => Work::Text(error.file().into_iter().cloned().collect(), error.span()),
            Err(_) => Work::Text(Vec::new(), Span::default()),
        }
    }

    /// A submission that has its own copy of what `--with` adds is loaded without that.
    fn load(&self, path: &Path) -> Result<Program, Diagnostic> {
        let load = |loading| self.loader.program(path, loading);
        let alone = Loading { lang: self.loading.lang.clone(), with: Vec::new() };
        load(&self.loading).or_else(|error| match self.loading.with.is_empty() {
            true => Err(error),
            false => load(&alone).map_err(|_| error),
        })
    }
}

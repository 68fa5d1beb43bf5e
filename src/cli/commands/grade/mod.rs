//! `grade`: `diff` for a class.

mod class;
mod feedback;
mod judge;
mod mistakes;
mod page;
mod row;
mod shards;
mod sheet;
mod tally;

use forkwise_core::{Diagnostic, Entry, Program, Stop};
use forkwise_strategies::internal::pipeline;
use unicode_width::UnicodeWidthStr;

use self::class::Submission;
use self::feedback::Notes;
use self::judge::{Judge, Work};
use self::mistakes::Mistakes;
use self::page::Chart;
use self::row::Row;
pub(super) use self::shards::merge;
use self::sheet::Sheet;
use self::tally::{status_of, tally};
use super::functions::{named, own_code, public};
use crate::cli::args::Grade;
use crate::cli::report::gap;
use crate::cli::search::Searches;
use crate::cli::session::Session;
use crate::cli::status::{Done, Status, Totals};

/// The work of one search: one function of one submission.
const WORK: u64 = 400_000;

pub(super) fn grade(session: &Session, args: &Grade) -> Done {
    let (loader, loading) = (session.loader(), &args.search.loading);
    let reference = session.load(&args.reference, loading)?;
    let further = args.agreement.references.iter().map(|path| session.load(path, loading));
    let further = further.collect::<Result<Vec<_>, _>>()?;
    let functions = functions(session, args, &reference)?;
    let language = loader.language(&args.reference, loading)?;
    let class = class::gather(session, args, language)?;
    let width = class.iter().map(|it| it.label.width()).max().unwrap_or(0);
    let class = match &session.shard {
        Some(log) => shards::part(log, class, &functions, width),
        None => class,
    };
    let titles = || functions.iter().map(Entry::title).collect();
    let mut sheet = args.csv.as_ref().map(|it| Sheet::new(session, it, titles())).transpose()?;
    let notes = args.feedback.as_ref().map(|it| Notes::new(session, it, args)).transpose()?;

    let searches = Searches::by_work(session, &args.search, &Vec::from_iter(&functions), WORK)?;
    let count = (class.len() + 1) * functions.len();
    let mut judge = Judge::new(loader, language, args, searches.shared(), count);
    session.console.begin(|| "making the reference's tests".to_owned());
    for function in &functions {
        let summary = judge.add(function, &further)?.summary();
        gap(Some(function), summary).iter().for_each(|it| session.console.warning(it));
        session.add(Totals { stopped_by: None, ..Totals::of(summary, 0) });
    }

    let (mut mistakes, mut verdicts, mut status) = (Mistakes::default(), Vec::new(), Status::Fine);
    let mut chart = Chart::default();
    session.remark(&Row::heading(width));
    session.console.retitle(|| format!("graded 0 of {}", class.len()));
    let mut report = |submission: &Submission, (row, work): (Row, Option<Work>)| {
        let json = || match session.shard {
            Some(_) => shards::for_merge(row.json(submission), submission, &row, functions.len()),
            None => row.json(submission),
        };
        session.record(json, || row.text(submission, width));
        row.cells.iter().for_each(|cell| searches.count(&cell.summary, 0));
        mistakes.add(verdicts.len(), row.mistakes().cloned());
        if let Some(work) = work {
            session.draw(|page| chart.add(page, &reference, (submission, &work), &row));
        }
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
    // Only a page needs a submission's program once it is graded.
    let has_page = args.page.html.is_some();
    let work = |submission: &Submission| {
        judge.grade(&submission.path).map(|(row, work)| (row, has_page.then_some(work)))
    };
    pipeline(judge.jobs, work, |rows| {
        rows.extend(&class);
        class.iter().zip(rows.map_while(|row| row)).for_each(|(it, row)| report(it, row));
    });
    searches.end(&Default::default(), verdicts.len() as u64)?;

    mistakes.report(session, &class);
    session.draw(|page| chart.draw(page));
    let tally = tally(&verdicts, class.len(), "not graded before the interrupt");
    session.conclude(&format!("\n{tally}"));
    if verdicts.len() < class.len() {
        session.add_stop(Stop::Interrupt);
        status = status.and(Status::Undecided);
    }
    sheet.map_or(Ok(()), |sheet| sheet.write(session, class.len()))?;
    Ok(status.and(status_of(&verdicts, args.search.prove)))
}

/// Those that are named, or else the public ones of the reference that `--with` did not add.
fn functions(
    session: &Session,
    args: &Grade,
    reference: &Program,
) -> Result<Vec<Entry>, Diagnostic> {
    if args.functions.is_empty() {
        let is_own = own_code(session, reference, &args.search.loading);
        let all = public(reference, &args.reference)?;
        let (own, added): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| is_own(it.span()));
        return Ok(if own.is_empty() { added } else { own });
    }
    named(reference, &args.functions)
}

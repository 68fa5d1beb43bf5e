//! `reach`.

mod page;

use std::collections::HashSet;

use forkwise_analyses::{self as analyses, Arrival, Report, Target, Verdict};
use forkwise_core::{Diagnostic, Entry, Program, Span, Stop};
use serde_json::{Value, json};

use crate::cli::args::{Direction, Reach};
use crate::cli::report::{call, counted, failure, input, notes, place, with_witness, witness_text};
use crate::cli::search::Searches;
use crate::cli::session::Session;
use crate::cli::status::{Done, Status};

pub(super) fn reach(session: &Session, args: &Reach) -> Done {
    let program = session.load(&args.file, &args.search.loading)?;
    let entries = match &args.from {
        Some(name) => program.variants(name)?,
        None => analyses::to_reach_from(&program),
    };
    let Some(first) = entries.first() else {
        let error = format!("{} has no `main` and no public function", args.file.display());
        return Err(Diagnostic::new(error).with_help("say where runs start, with `--from NAME`"));
    };
    let targets = match &args.target {
        Some(text) => vec![target(&program, text.trim())?],
        None => Target::branches(&program)?,
    };
    let direction = match args.direction {
        Direction::Forward => analyses::Direction::Forward,
        Direction::Backward => analyses::Direction::Backward,
        Direction::Both => analyses::Direction::Both,
    };
    let searches = Searches::start(session, &args.search, &Vec::from_iter(&entries))?;
    let mut searches = searches.numbering(1).without_step_limit();
    let mut options = searches.begin(first, Some(args.take));
    if args.from.is_none() && program.function("main").is_err() {
        options = options.for_library();
    }
    let reports = analyses::reach_each(&entries, &targets, direction, &options).map_err(failure)?;
    let (mut listing, mut warned) = (Vec::new(), HashSet::new());
    for (target, report) in targets.iter().zip(&reports) {
        // What cannot be run is worth a warning once, and only where it may hide something.
        let mut summary = report.summary.clone();
        let is_settled = summary.stopped_by == Some(Stop::Take);
        summary.unsupported.take_if(|what| is_settled || !warned.insert(what.to_string()));
        searches.end(&summary, summary.results.max(1))?;
        listing.extend(rows(first, target.span(), report));
    }
    session.draw(|it| page::draw(it, &entries, &listing));
    if args.all {
        every_branch(session, args, first, &listing, &reports)
    } else {
        one(session, &listing, &reports[0])
    }
}

/// A name, a line of the first file, or `FILE:LINE`.
fn target(program: &Program, text: &str) -> Result<Target, Diagnostic> {
    let (name, line) = text.rsplit_once(':').unwrap_or(("", text));
    if line.is_empty() || !line.bytes().all(|byte| byte.is_ascii_digit()) {
        return Target::binding(program, text);
    }
    let files = program.files().iter();
    let Some(file) = files.clone().find(|file| std::path::Path::new(file.name()).ends_with(name))
    else {
        let error = Diagnostic::new(format!("the program has no file `{name}`"));
        return Err(error.suggesting(name, files.map(|file| file.name())));
    };
    Target::line(program, file, line.parse().unwrap_or(usize::MAX))
}

/// One record.
struct Row<'a> {
    verdict: &'static str,
    at: Span,
    arrival: Option<&'a Arrival>,
    json: Value,
}

fn rows<'a>(entry: &Entry, target: Span, report: &'a Report<Arrival>) -> Vec<Row<'a>> {
    let row = |verdict, at, arrival: Option<&'a Arrival>| {
        let mut json = json!({
            "type": "verdict",
            "verdict": verdict,
            "at": place(entry, at),
            "stopped_by": report.summary.stopped_by.map(|stop| stop.to_string()),
        });
        if let Some(Arrival { entry, witness, direction, .. }) = arrival {
            json["direction"] = format!("{direction:?}").to_lowercase().into();
            match is_the_program(entry) {
                true => json["input"] = input(witness).into(),
                false => json["call"] = call(entry, &witness.args).into(),
            }
            json = with_witness(json, entry, witness);
        }
        Row { verdict, at, arrival, json }
    };
    match &report.verdict {
        Verdict::Found(found) => found.iter().map(|it| row("reached", it.at, Some(it))).collect(),
        Verdict::Proved => vec![row("unreachable", target, None)],
        Verdict::Undecided => vec![row("undecided", target, None)],
    }
}

/// Whether `run` starts there when it is given no expression.
fn is_the_program(entry: &Entry) -> bool {
    entry.unknowns().is_empty() && entry.title() == "main"
}

/// What to give `run`.
fn how(Arrival { entry, witness, .. }: &Arrival) -> String {
    let text = witness_text(entry, witness);
    match text.split_once(" --input") {
        Some((_, rest)) if is_the_program(entry) => format!("--input{rest}"),
        None if is_the_program(entry) && witness.choices.is_empty() => "any input".to_owned(),
        _ => text,
    }
}

fn one(session: &Session, rows: &[Row<'_>], report: &Report<Arrival>) -> Done {
    for Row { verdict, json, arrival, .. } in rows {
        let text = || {
            let place = json["at"].as_str().unwrap_or("the target");
            match arrival {
                Some(it) => {
                    format!("{place} is reached by {}{}", how(it), notes(&it.witness.caveats))
                }
                None => format!("{place} is {verdict}"),
            }
        };
        session.record(|| json.clone(), text);
    }
    let Report { verdict, summary, .. } = report;
    let end = session.ending(summary.stopped_by);
    session.conclude(&format!("{}; {end}", counted(summary.results, "path")));
    Ok(match verdict {
        Verdict::Found(_) => Status::Fine,
        Verdict::Proved => Status::Finding,
        Verdict::Undecided => Status::Undecided,
    })
}

fn every_branch(
    session: &Session,
    args: &Reach,
    entry: &Entry,
    rows: &[Row<'_>],
    reports: &[Report<Arrival>],
) -> Done {
    let place = |row: &Row<'_>| row.json["at"].as_str().unwrap_or_default().to_owned();
    let width = rows.iter().map(|row| place(row).chars().count()).max().unwrap_or(0);
    for row in rows {
        let verdict = session.verdict(&format!("{:11}", row.verdict));
        let detail = || row.arrival.map_or_else(|| analyses::internal::excerpt(entry, row.at), how);
        let text = || format!("{:width$}  {verdict}  {}", place(row), detail());
        session.record(|| row.json.clone(), text);
    }
    let count =
        |is: fn(&Verdict<Arrival>) -> bool| reports.iter().filter(|it| is(&it.verdict)).count();
    let reached = count(|verdict| matches!(verdict, Verdict::Found(_)));
    let dead = count(|verdict| matches!(verdict, Verdict::Proved));
    let mut tally = format!("of the branches, {reached} reached, {dead} unreachable");
    let undecided = reports.iter().find(|report| matches!(report.verdict, Verdict::Undecided));
    if let Some(report) = undecided {
        let left = reports.len() - reached - dead;
        tally += &format!(", {left} undecided; {}", session.ending(report.summary.stopped_by));
    }
    if reports.is_empty() {
        tally = format!("{} has no branch", args.file.display());
    }
    session.conclude(&tally);
    Ok(match (dead, undecided) {
        (0, None) => Status::Fine,
        (0, Some(_)) => Status::Undecided,
        _ => Status::Finding,
    })
}

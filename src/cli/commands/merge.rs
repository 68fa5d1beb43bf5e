//! `merge`: what a command would have said, from what its shards did.

use std::collections::{BTreeSet, HashSet, VecDeque};

use forkwise_analyses::Summary;
use forkwise_core::{Diagnostic, Stop};
use serde_json::Value;

use super::verdicts::{self, Words};
use super::{diff, grade, solve};
use crate::cli::advice::Advice;
use crate::cli::args::Merge;
use crate::cli::report::counted;
use crate::cli::session::Session;
use crate::cli::shard::{FOR_MERGE, Run, stop, text};
use crate::cli::status::{Done, Status, Totals};

pub(super) fn merge(session: &Session, args: &Merge) -> Done {
    let run = Run::read(&session.console, session.folder, &args.files)?;
    let command = text(run.get("command"));
    if args.csv.is_some() && command != "grade" {
        let message = format!("`--csv` is for shards of `grade`, not of `{command}`");
        return Err(Diagnostic::new(message).with_help("leave it out"));
    }
    let has_step_limit = command != "solve" && run.flag("steps") != Some("0");
    session.advice.set(Advice::of_search(run.flag("work").is_some(), has_step_limit));
    session.start();
    let mut status = match command {
        "solve" | "paths" => results(session, &run, command == "solve"),
        "check" => judge(session, &run, &verdicts::CHECK),
        "diff" => judge(session, &run, &verdicts::DIFF),
        "grade" => grade::merge(session, &run, args.csv.as_deref())?,
        _ => return Err(Diagnostic::new(format!("shards of `{command}` cannot be merged"))),
    };
    for (output, summary) in run.outputs.iter().filter_map(|it| Some((it, it.summary.as_ref()?))) {
        let [steps, solver_calls] = ["steps", "solver_calls"].map(|key| number(&summary[key]));
        session.add(Totals { steps, solver_calls, ..Totals::default() });
        if summary[FOR_MERGE]["failed"] == true {
            let message =
                format!("{} ended with an error, which its own messages name", output.name());
            session.console.error(&Diagnostic::new(message));
            session.add_stop(Stop::Unsupported);
            status = Status::BadInput;
        }
    }
    // What lacks a part must not pass for a run that found nothing wrong.
    if !run.is_whole() {
        session.add_stop(Stop::Shard);
        status = status.and(Status::Undecided);
    }
    Ok(status)
}

/// A count. No sum of those that a shard writes can overflow.
fn number(value: &Value) -> u64 {
    value.as_u64().unwrap_or(0).min(1 << 48)
}

/// One search, over all the shards.
struct Search {
    number: u64,
    name: String,
    take: u64,
    summary: Summary,
}

fn searches(run: &Run) -> impl Iterator<Item = Search> {
    let numbers = run.outputs.iter().flat_map(|it| it.searched.keys().chain(it.results.keys()));
    BTreeSet::from_iter(numbers.copied()).into_iter().map(|search| {
        let lines = Vec::from_iter(run.outputs.iter().filter_map(|it| it.searched.get(&search)));
        let sum =
            |key: &str| lines.iter().fold(0, |sum: u64, it| sum.saturating_add(number(&it[key])));
        // A shard that was cut off has only the results that it wrote.
        let unfinished = run.outputs.iter().filter(|it| !it.searched.contains_key(&search));
        let written =
            unfinished.filter_map(|it| it.results.get(&search)).map(Vec::len).sum::<usize>();
        let stops = lines.iter().filter_map(|it| stop(it)).filter(|it| *it != Stop::Shard);
        let mut summary = Summary::default();
        summary.stopped_by = match run.is_whole() && lines.len() as u64 == run.count {
            true => stops.min_by_key(|stop| stop.is_cut()),
            false => Some(Stop::Shard),
        };
        (summary.results, summary.paths) = (sum("results") + written as u64, sum("paths"));
        summary.longest = lines.iter().map(|it| number(&it["longest"])).max().unwrap_or(0);
        summary.has_returned = lines.iter().any(|it| it["returned"] == true);
        summary.first_call_only = lines.iter().any(|it| it["first_call_only"] == true);
        summary.output_not_compared = lines.iter().any(|it| it["output_not_compared"] == true);
        let first = lines.first().copied().unwrap_or(&Value::Null);
        let take = first["take"].as_u64().unwrap_or(u64::MAX);
        Search { number: search, name: text(&first["name"]).to_owned(), take, summary }
    })
}

/// The results of one search, one from each shard in turn, so that early ones stay early.
fn in_turn(run: &Run, search: u64) -> impl Iterator<Item = Value> {
    let mut queue: VecDeque<_> = run.outputs.iter().map(|it| it.records(search)).collect();
    std::iter::from_fn(move || {
        loop {
            let mut records = queue.pop_front()?;
            if let Some(record) = records.next() {
                queue.push_back(records);
                return Some(record);
            }
        }
    })
}

/// The answers of `solve`, or the paths of `paths`.
fn results(session: &Session, run: &Run, solves: bool) -> Status {
    let mut status = Status::Fine;
    for Search { number, name, take, mut summary } in searches(run) {
        if solves && run.flag("query").is_none() {
            session.remark(&format!("{}query {name}", if number > 0 { "\n" } else { "" }));
        }
        (0..take).zip(in_turn(run, number)).for_each(|(_, record)| session.pass_on(record));
        if summary.results > take {
            (summary.results, summary.stopped_by) = (take, Some(Stop::Take));
        }
        session.add(Totals::of(&summary, summary.results));
        let found = counted(summary.results, if solves { "answer" } else { "path" });
        session.remark(&format!("{found}; {}", session.ending(summary.stopped_by)));
        status = status.and(if solves { solve::status(&summary) } else { Status::Fine });
    }
    status
}

/// The verdicts of `check` or `diff`.
fn judge(session: &Session, run: &Run, words: &Words) -> Status {
    for change in ["removed", "added"] {
        let mut lists = run.outputs.iter().filter_map(|it| it.summary.as_ref()?[change].as_array());
        let names = Vec::from_iter(lists.next().into_iter().flatten().map(text));
        diff::report_change(session, change, names);
    }
    let take = run.flag("take").and_then(|take| take.parse().ok()).unwrap_or(1);
    let (prove, mut given) = (run.flag("prove") == Some("true"), Vec::new());
    for Search { number, name, mut summary, .. } in searches(run) {
        let mut findings =
            Vec::from_iter(in_turn(run, number).filter(|it| it["verdict"] == words.found));
        findings.sort_by_key(|finding| text(&finding["call"]).len());
        // As in one search, faults of one kind at one place count as one.
        let mut seen = HashSet::new();
        findings.retain(|finding| {
            let kind = finding["outcome"].as_object().and_then(|it| it.keys().next().cloned());
            seen.insert((kind, text(&finding["outcome"]["at"]).to_owned()))
        });
        if findings.len() >= take {
            findings.truncate(take);
            summary.stopped_by = Some(Stop::Take);
        }
        session.add(Totals::of(&summary, 1));
        given.push(match findings.is_empty() {
            true => verdicts::report_none(session, words, &name, &summary, prove),
            false => words.found,
        });
        for mut finding in findings {
            finding["paths"] = summary.paths.into();
            finding["stopped_by"] = summary.stopped_by.map(|stop| stop.to_string()).into();
            session.pass_on(finding);
        }
    }
    verdicts::conclude(session, words, &given, prove)
}

//! What `check` and `diff` share: a verdict on each of some functions.

mod finding;
mod page;

use forkwise_analyses::{Error, Options, Report, Summary, Verdict};
use forkwise_core::{Entry, Stop};
use serde_json::{Value, json};

pub(super) use self::finding::Finding;
use crate::cli::args::Search;
use crate::cli::page::Versions;
use crate::cli::report::{cause, counted, failure};
use crate::cli::search::Searches;
use crate::cli::session::Session;
use crate::cli::status::{Done, Status};

/// The words of one command's verdicts.
pub(super) struct Words {
    pub(super) found: &'static str,
    proved: &'static str,
    finding: &'static str,
}

pub(super) const CHECK: Words = Words { found: "fails", proved: "holds", finding: "failure" };
pub(super) const DIFF: Words =
    Words { found: "differs", proved: "equivalent", finding: "difference" };

pub(super) fn findings<T>(
    report: Report<T>,
    finding: impl Fn(T) -> Finding,
) -> (Verdict<Finding>, Summary) {
    let verdict = match report.verdict {
        Verdict::Found(found) => Verdict::Found(found.into_iter().map(finding).collect()),
        Verdict::Proved => Verdict::Proved,
        Verdict::Undecided => Verdict::Undecided,
    };
    (verdict, report.summary)
}

/// Reports what `search` makes of each function. One that it refuses does not stop the others.
pub(super) fn judge(
    session: &Session,
    flags: &Search,
    words: &Words,
    functions: &[Entry],
    versions: impl Fn(&Entry) -> Option<Versions>,
    search: impl Fn(&Entry, Options) -> Result<(Verdict<Finding>, Summary), Error>,
) -> Done {
    // `--cost` may name what only another version has.
    let others = functions.iter().filter(|_| !flags.limits.cost.is_empty()).filter_map(&versions);
    let others = Vec::from_iter(others.flat_map(|it| it.further.into_iter().chain([it.other])));
    let entries = Vec::from_iter(functions.iter().chain(&others));
    let mut searches = Searches::start(session, flags, &entries)?.numbering(functions.len());
    let (mut status, mut verdicts) = (Status::Fine, Vec::new());
    for function in functions {
        if session.interrupted() {
            session.add_stop(Stop::Interrupt);
            break;
        }
        match search(function, searches.begin(function, None)) {
            Ok((verdict, summary)) => {
                searches.end(&summary, 1)?;
                let word = report(session, words, function, (&verdict, &summary), flags.prove);
                verdicts.push(word);
                session.draw(|it| {
                    page::draw(it, function, versions(function), (word, &verdict), &summary)
                });
            }
            Err(error) => {
                session.console.error(&failure(error));
                session.add_stop(Stop::Unsupported);
                status = Status::BadInput;
            }
        }
    }
    Ok(status.and(conclude(session, words, &verdicts, flags.prove)))
}

/// Sums up the words of the `verdicts`, and gives their status.
pub(super) fn conclude(session: &Session, words: &Words, verdicts: &[&str], prove: bool) -> Status {
    let count = |word| verdicts.iter().filter(|&&verdict| verdict == word).count();
    let given =
        [words.found, words.proved, "undecided"].into_iter().filter(|word| count(*word) > 0);
    let tally: Vec<_> = given.map(|word| format!("{} {word}", count(word))).collect();
    let end = match session.stopped_by() {
        Some(Stop::Take) => format!("each search ran to its end or to a {}", words.finding),
        stopped_by => session.ending(stopped_by),
    };
    if !tally.is_empty() {
        session.conclude(&format!("{}; {end}", tally.join(", ")));
    }
    // A command that its reader cut short must not pass for one that found nothing wrong.
    let is_open = prove && count("undecided") > 0 || session.stopped_by() == Some(Stop::Interrupt);
    match count(words.found) {
        0 if is_open => Status::Undecided,
        0 => Status::Fine,
        _ => Status::Finding,
    }
}

fn record(name: &str, verdict: &str, summary: &Summary) -> Value {
    with_verdict(json!({ "type": "verdict" }), name, verdict, summary)
}

/// `record`, with the verdict on the function `name` and how far its search went.
pub(super) fn with_verdict(mut record: Value, name: &str, word: &str, summary: &Summary) -> Value {
    record["function"] = name.into();
    record["verdict"] = word.into();
    record["paths"] = summary.paths.into();
    record["stopped_by"] = summary.stopped_by.map(|stop| stop.to_string()).into();
    limits_of_proof(summary).for_each(|(key, _)| record[key] = true.into());
    record
}

/// Each thing that a proof leaves open: its key in JSON, and its note.
fn limits_of_proof(summary: &Summary) -> impl Iterator<Item = (&'static str, &'static str)> {
    let state = summary.first_call_only.then_some((
        "first_call_only",
        "it may keep or change state, so only the outcome of a first call is searched",
    ));
    let output = summary.output_not_compared.then_some((
        "output_not_compared",
        "it may print, and only what it returns or throws is compared",
    ));
    state.into_iter().chain(output).filter(|_| summary.is_proof())
}

/// Writes a verdict, and gives its word.
fn report(
    session: &Session,
    words: &Words,
    function: &Entry,
    (verdict, summary): (&Verdict<Finding>, &Summary),
    prove: bool,
) -> &'static str {
    let name = function.title();
    let Verdict::Found(findings) = verdict else {
        return report_none(session, words, &name, summary, prove);
    };
    for finding in findings {
        let text =
            || format!("{name}: {}\n{}", session.verdict(words.found), finding.text(function));
        session.record(|| finding.json(function, record(&name, words.found, summary)), text);
    }
    words.found
}

/// As [`report`], for a search that has found nothing. To `prove` takes a proof that leaves nothing open.
pub(super) fn report_none(
    session: &Session,
    words: &Words,
    name: &str,
    summary: &Summary,
    prove: bool,
) -> &'static str {
    let is_open = limits_of_proof(summary).next().is_some();
    let (word, detail) = match summary.is_proof() && !(prove && is_open) {
        true => (words.proved, format!("proved on {}", counted(summary.paths, "path"))),
        false => ("undecided", how_far(words, summary)),
    };
    let notes: String =
        limits_of_proof(summary).map(|(_, it)| format!("\n    note: {it}")).collect();
    let text = || format!("{name}: {}\n    {detail}{notes}", session.verdict(word));
    session.record(|| record(name, word, summary), text);
    word
}

fn how_far(words: &Words, summary: &Summary) -> String {
    let end = cause(summary.stopped_by);
    if summary.is_complete() && !summary.has_returned {
        return "no path returns".to_owned();
    } else if summary.paths == 0 {
        return format!("no path was followed to its end; {end}");
    }
    let (paths, calls) = (counted(summary.paths, "path"), counted(summary.longest, "call"));
    format!("no {} on {paths}, the longest with {calls}; {end}", words.finding)
}

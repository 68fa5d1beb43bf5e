//! `check` and `diff`, which each give a verdict on some functions.

mod page;

use std::path::PathBuf;

use forkwise_analyses::{
    self as analyses, Difference, Error, Options, Origin, Report, Summary, Verdict, Witness,
};
use forkwise_core::{Diagnostic, Entry, Outcome, Program, Stop, Term};
use serde_json::{Value, json};

use super::{Done, public};
use crate::cli::args::{self, Check, Diff, Search};
use crate::cli::page::Versions;
use crate::cli::report::{
    call, cause, counted, ending, failure, notes, outcome_text, printed_json, with_witness,
    witness_text,
};
use crate::cli::search::Searches;
use crate::cli::session::{Session, Status, Totals};

/// The words of one command's verdicts.
pub(super) struct Words {
    pub(super) found: &'static str,
    proved: &'static str,
    finding: &'static str,
}

pub(super) const CHECK: Words = Words { found: "fails", proved: "holds", finding: "failure" };
pub(super) const DIFF: Words =
    Words { found: "differs", proved: "equivalent", finding: "difference" };

/// A witness, and the outcome of each version on it.
pub(super) struct Finding {
    witness: Witness,
    shape: Option<Vec<Term>>,
    outcomes: Vec<Seen>,
    /// The values at which the outcomes were seen to differ, where they are not plain data.
    probes: Vec<Term>,
}

struct Seen {
    /// Its key in JSON.
    key: &'static str,
    version: Entry,
    outcome: Outcome,
    origin: Origin,
}

/// The most functions that a call stack shows.
const SHORT_STACK: usize = 5;

pub(super) fn check(session: &Session, args: &Check) -> Done {
    let program = session.load(&args.file, &args.search.loading)?;
    let mut functions = named(&program, &args.names)?;
    if functions.is_empty() {
        functions = analyses::to_check(&program);
    }
    if functions.is_empty() {
        return Err(Diagnostic::new(format!("{} has no function to check", args.file.display())));
    }
    let functions = partly(&args.partial, functions)?;
    judge(
        session,
        &args.search,
        &CHECK,
        &functions,
        |_| None,
        |function, options| {
            let report = analyses::check(function, &options.with_take(args.take))?;
            Ok(findings(report, |fault| Finding {
                outcomes: vec![Seen::new("outcome", function, fault.outcome, fault.origin)],
                witness: fault.witness,
                shape: fault.shape,
                probes: Vec::new(),
            }))
        },
    )
}

pub(super) fn diff(session: &Session, args: &Diff) -> Done {
    let load = |path: &PathBuf| session.load(path, &args.search.loading);
    let (reference, other) = (load(&args.reference)?, load(&args.other)?);
    let further = args.references.iter().map(load).collect::<Result<Vec<_>, _>>()?;
    let mut functions = named(&reference, &args.names)?;
    if functions.is_empty() {
        functions = public(&reference, &args.reference)?;
    }
    // A version may well lack a helper of the reference, but not a function that was asked for.
    let missing: Vec<_> =
        functions.iter().filter_map(|it| other.function(&it.title()).err()).collect();
    if let Some(error) = missing.first()
        && (!args.names.is_empty() || missing.len() == functions.len())
    {
        return Err(error.clone());
    }
    if args.names.is_empty() {
        report_absent(session, "removed", &reference, &other);
        report_absent(session, "added", &other, &reference);
    }
    let functions = partly(&args.partial, functions)?;
    let versions = |function: &Entry| {
        let find = |it: &Program| args.partial.apply(it.function(&function.title()).ok()?).ok();
        let further = further.iter().filter_map(find).collect();
        Some(Versions { other: find(&other)?, further, errors: args.errors.into() })
    };
    judge(session, &args.search, &DIFF, &functions, versions, |function, options| {
        let name = function.title();
        let version = match other.function(&name) {
            Ok(version) => args.partial.apply(version)?,
            Err(missing) => return Ok((Verdict::Undecided, unsearched(missing))),
        };
        let options = options.with_errors(args.errors.into());
        let mut references = vec![function.clone()];
        let more = further.iter().filter_map(|program| program.function(&name).ok());
        references.extend(partly(&args.partial, more.collect())?);
        Ok(findings(analyses::diff(&references, &version, &options)?, |it| {
            Finding::between(function, &version, it)
        }))
    })
}

/// Lists the public functions of `has` that `lacks` does not have as such.
fn report_absent(session: &Session, change: &str, has: &Program, lacks: &Program) {
    let present = lacks.functions().iter().filter(|it| it.public).map(|it| it.name);
    let present: std::collections::HashSet<_> = present.collect();
    let absent = has.functions().iter().filter(|it| it.public && !present.contains(&it.name));
    report_change(session, change, absent.map(|function| function.name.as_str()).collect());
}

pub(super) fn report_change(session: &Session, change: &str, names: Vec<&str>) {
    if !names.is_empty() {
        session.remark(&format!("{change}: {}", names.join(", ")));
        session.tell(change, names.into());
    }
}

fn partly(flag: &args::Partial, entries: Vec<Entry>) -> Result<Vec<Entry>, Diagnostic> {
    entries.into_iter().map(|entry| flag.apply(entry)).collect()
}

fn named(program: &Program, names: &[String]) -> Result<Vec<Entry>, Diagnostic> {
    Ok(names.iter().map(|name| program.variants(name)).collect::<Result<Vec<_>, _>>()?.concat())
}

fn unsearched(why: Diagnostic) -> Summary {
    let mut summary = Summary::default();
    (summary.stopped_by, summary.unsupported) = (Some(Stop::Unsupported), Some(why));
    summary
}

fn findings<T>(report: Report<T>, finding: impl Fn(T) -> Finding) -> (Verdict<Finding>, Summary) {
    let verdict = match report.verdict {
        Verdict::Found(found) => Verdict::Found(found.into_iter().map(finding).collect()),
        Verdict::Proved => Verdict::Proved,
        Verdict::Undecided => Verdict::Undecided,
    };
    (verdict, report.summary)
}

/// Reports what `search` makes of each function. One that it refuses does not stop the others.
fn judge(
    session: &Session,
    flags: &Search,
    words: &Words,
    functions: &[Entry],
    versions: impl Fn(&Entry) -> Option<Versions>,
    search: impl Fn(&Entry, Options) -> Result<(Verdict<Finding>, Summary), Error>,
) -> Done {
    let mut searches = Searches::start(session, flags, &Vec::from_iter(functions))?;
    let stop = |stop| session.add(Totals { stopped_by: Some(stop), ..Totals::default() });
    let (mut status, mut verdicts) = (Status::Fine, Vec::new());
    for function in functions {
        if session.interrupted() {
            stop(Stop::Interrupt);
            break;
        }
        match search(function, searches.begin(function, None)) {
            Ok((verdict, summary)) => {
                searches.end(&summary, 1)?;
                let word = report(session, words, function, &verdict, &summary);
                verdicts.push(word);
                session.draw(|it| {
                    page::draw(it, function, versions(function), (word, &verdict), &summary)
                });
            }
            Err(error) => {
                session.console.error(&failure(error));
                stop(Stop::Unsupported);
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
        stopped_by => ending(stopped_by),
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
    json!({
        "type": "verdict",
        "function": name,
        "verdict": verdict,
        "paths": summary.paths,
        "stopped_by": summary.stopped_by.map(|stop| stop.to_string()),
    })
}

/// Writes a verdict, and gives its word.
fn report(
    session: &Session,
    words: &Words,
    function: &Entry,
    verdict: &Verdict<Finding>,
    summary: &Summary,
) -> &'static str {
    let name = function.title();
    let Verdict::Found(findings) = verdict else {
        return report_none(session, words, &name, summary);
    };
    for finding in findings {
        let text =
            || format!("{name}: {}\n{}", session.verdict(words.found), finding.text(function));
        session.record(|| finding.json(function, record(&name, words.found, summary)), text);
    }
    words.found
}

/// As [`report`], for a search that has found nothing.
pub(super) fn report_none(
    session: &Session,
    words: &Words,
    name: &str,
    summary: &Summary,
) -> &'static str {
    let (word, detail) = match summary.is_complete() {
        true if summary.has_returned => {
            (words.proved, format!("proved on {}", counted(summary.paths, "path")))
        }
        true => ("undecided", "no path returns".to_owned()),
        false => ("undecided", how_far(words, summary)),
    };
    let text = || format!("{name}: {}\n    {detail}", session.verdict(word));
    session.record(|| record(name, word, summary), text);
    word
}

fn how_far(words: &Words, summary: &Summary) -> String {
    let end = cause(summary.stopped_by);
    if summary.paths == 0 {
        return format!("no path was followed to its end; {end}");
    }
    let (paths, calls) = (counted(summary.paths, "path"), counted(summary.longest, "call"));
    format!("no {} on {paths}, the longest with {calls}; {end}", words.finding)
}

impl Finding {
    pub(super) fn between(reference: &Entry, version: &Entry, difference: Difference) -> Finding {
        let Difference {
            witness, expected, actual, probes, shape, origins: [ours, theirs], ..
        } = difference;
        let outcomes = vec![
            Seen::new("expected", reference, expected, ours),
            Seen::new("actual", version, actual, theirs),
        ];
        Finding { witness, shape, outcomes, probes }
    }

    pub(super) fn json(&self, function: &Entry, mut record: Value) -> Value {
        record["call"] = call(function, &self.witness.args).into();
        if let Some(shape) = &self.shape {
            record["shape"] = call(function, shape).into();
        }
        for seen in &self.outcomes {
            record[seen.key] = seen.json();
        }
        if let Some(change) = self.strictness() {
            record["change"] = change.into();
        }
        if !self.probes.is_empty() {
            record["probes"] = self.probes(function).into();
        }
        with_witness(record, function, &self.witness)
    }

    /// How the other version stands to the reference, if only in what it demands.
    fn strictness(&self) -> Option<&'static str> {
        let [expected, actual] = &self.outcomes[..] else { return None };
        let is_less = |a: &Seen, b: &Seen| a.outcome.is_less_defined_than(&b.outcome);
        is_less(actual, expected)
            .then_some("stricter")
            .or(is_less(expected, actual).then_some("lazier"))
    }

    fn probes(&self, function: &Entry) -> Vec<String> {
        self.probes.iter().map(|probe| function.program().show(probe)).collect()
    }

    fn text(&self, function: &Entry) -> String {
        let line = |seen: &Seen| {
            let label = if self.outcomes.len() > 1 {
                format!("{:<10}", format!("{}:", seen.key))
            } else {
                String::new()
            };
            format!("\n    {label}{}", seen.lines().join(&format!("\n    {:1$}", "", label.len())))
        };
        let mut outcomes: String = self.outcomes.iter().map(line).collect();
        if !self.probes.is_empty() {
            outcomes += &format!("\n    tried at: {}", self.probes(function).join(", "));
        }
        if let Some(change) = self.strictness() {
            outcomes += &format!("\n    the other version is {change}");
        }
        if let Some(shape) = self.shape.as_ref().filter(|it| **it != self.witness.args) {
            outcomes += &format!("\n    demands only: {}", call(function, shape));
        }
        let notes = notes(&self.witness.caveats);
        format!("    {}{outcomes}{notes}", witness_text(function, &self.witness))
    }
}

impl Seen {
    fn new(key: &'static str, version: &Entry, outcome: Outcome, origin: Origin) -> Seen {
        Seen { key, version: version.clone(), outcome, origin }
    }

    /// Each function, with the place of its call if that is in the source.
    fn calls(&self) -> Vec<String> {
        let describe = |(name, span): &(_, _)| match self.version.locate(*span) {
            Some(place) => format!("{name}, called at {place}"),
            None => format!("{name}"),
        };
        self.origin.calls.iter().take(SHORT_STACK).map(describe).collect()
    }

    fn result(&self) -> Option<String> {
        self.origin.result.as_ref().map(|result| self.version.program().show(result))
    }

    fn json(&self) -> Value {
        let mut object = printed_json(&self.version, &self.outcome);
        if let Some(result) = self.result() {
            object["result"] = result.into();
        }
        if !self.origin.calls.is_empty() {
            object["stack"] = self.calls().into();
        }
        object
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = vec![outcome_text(&self.version, &self.outcome)];
        if self.origin.calls.len() > 1 {
            lines.extend(self.calls().iter().map(|call| format!("  in {call}")));
        }
        lines.extend(self.result().map(|result| format!("hidden in the result: {result}")));
        lines
    }
}

//! `solve`.

use forkwise_analyses::{self as analyses, Answer, Summary};
use forkwise_core::{Diagnostic, Entry, Stop, Term};
use serde_json::{Value, json};

use crate::cli::args::Solve;
use crate::cli::report::{counted, facts, failure, input, notes, with_caveats};
use crate::cli::search::Searches;
use crate::cli::session::Session;
use crate::cli::status::{Done, Status};

const ANSWERS_BY_DEFAULT: u64 = 10;

pub(super) fn solve(session: &Session, args: &Solve) -> Done {
    let flags = &args.forward.search;
    let program = session.load(&args.file, &flags.loading)?;
    let queries = match &args.query {
        Some(text) => vec![program.query(text)?],
        None => program.queries(),
    };
    if queries.is_empty() {
        let error = Diagnostic::new(format!("{} holds no query", args.file.display()));
        return Err(error.with_help("give a Boolean expression to solve, after the file"));
    }
    let mut searches = Searches::start(session, flags, &Vec::from_iter(&queries))?;
    let mut status = Status::Fine;
    for (index, query) in queries.iter().enumerate() {
        if session.interrupted() {
            session.add_stop(Stop::Interrupt);
            break;
        }
        let title = args.query.is_none().then(|| query.title());
        if let Some(title) = &title {
            session.remark(&format!("{}query {title}", if index > 0 { "\n" } else { "" }));
        }
        query.warnings().iter().for_each(|warning| session.console.warning(warning));
        let take = args.take.or(query.limit()).unwrap_or(ANSWERS_BY_DEFAULT);
        let options = searches.begin(query, (!args.all).then_some(take));
        let report = |answer: Answer| {
            session.record(|| json(query, title.as_deref(), &answer), || text(query, &answer));
        };
        let summary = match args.count {
            true => analyses::count_answers(query, &options),
            false => analyses::solve(query, &options, report),
        };
        let summary = summary.map_err(failure)?;
        searches.end(&summary, summary.results)?;
        let found = counted(summary.results, "answer");
        session.remark(&format!("{found}; {}", session.ending(summary.stopped_by)));
        status = status.and(self::status(&summary));
    }
    Ok(status)
}

/// That of one query.
pub(super) fn status(summary: &Summary) -> Status {
    match summary.results {
        0 if summary.is_complete() => Status::Finding,
        0 => Status::Undecided,
        _ => Status::Fine,
    }
}

/// Each unknown's name, and its value as source.
fn bindings(query: &Entry, values: &[Term]) -> impl Iterator<Item = (&'static str, String)> {
    let names = query.unknowns().iter().map(|unknown| unknown.name.as_str());
    names.zip(values.iter().map(|value| query.program().show(value)))
}

fn json(query: &Entry, title: Option<&str>, answer: &Answer) -> Value {
    let mut record = json!({ "type": "answer" });
    record["bindings"] = bindings(query, &answer.values).collect();
    record["where"] = facts(query, &answer.facts).into();
    record["example"] = match answer.values == answer.example.args {
        true => record["bindings"].clone(),
        false => bindings(query, &answer.example.args).collect(),
    };
    if let Some(title) = title {
        record["query"] = title.into();
    }
    if !answer.example.input.is_empty() {
        record["input"] = input(&answer.example).into();
    }
    with_caveats(record, &answer.example.caveats)
}

fn text(query: &Entry, answer: &Answer) -> String {
    let each = bindings(query, &answer.values).map(|(name, value)| format!("{name} = {value}"));
    let mut text = each.collect::<Vec<_>>().join(", ");
    if text.is_empty() {
        text = query.program().show(&Term::boolean(true));
    }
    if !answer.facts.is_empty() {
        text += &format!(" where {}", facts(query, &answer.facts).join(", "));
    }
    if !answer.example.input.is_empty() {
        text += &format!(" with --input {}", input(&answer.example).join(","));
    }
    text + &notes(&answer.example.caveats)
}

//! `show summary`.

use forkwise_analyses::{self as analyses, Options};
use forkwise_core::internal::Outline;
use forkwise_core::{Entry, Name, Outcome, Term};
use serde_json::{Value, json};

use crate::cli::args::ShowSummary;
use crate::cli::bounds;
use crate::cli::report::{call, counted, facts, failure};
use crate::cli::session::Session;
use crate::cli::status::{Done, Status, Totals};

/// What bounds the search of one function's body when the flags do not.
const WORK: u64 = 200_000;

pub(super) fn summary(session: &Session, args: &ShowSummary) -> Done {
    let program = session.load(&args.file, &args.loading)?;
    let functions = super::functions::chosen(&program, &args.file, args.name.as_slice())?;
    let bounds = bounds::of_work(session, &Vec::from_iter(&functions), &args.limits, WORK);
    let options = Options::default().with_bounds(bounds).with_take(args.take);
    for (index, function) in functions.iter().enumerate().take_while(|_| !session.interrupted()) {
        let (outlines, summary) =
            analyses::internal::outlines(function, &options).map_err(failure)?;
        let place = function.locate(function.span()).map(|place| format!(" at {place}"));
        let gap = if index > 0 { "\n" } else { "" };
        session.remark(&format!("{gap}{}{}", function.title(), place.unwrap_or_default()));
        for (outline, number) in outlines.iter().zip(1..) {
            session.record(|| json(function, outline), || text(function, outline, number));
        }
        if !summary.is_complete() {
            let end = session.ending(summary.stopped_by);
            session.remark(&format!("  {}; {end}", counted(summary.results, "path")));
        }
        session.add(Totals::of(&summary, summary.results));
    }
    Ok(Status::Fine)
}

/// A function that cannot be named on the command line is written as a constructor would be.
fn callee(entry: &Entry, name: Name, args: &[Term]) -> String {
    match entry.program().function(&name) {
        Ok(function) if function.unknowns().len() == args.len() => call(&function, args),
        _ => entry.program().show(&Term::data(name, args.iter().cloned())),
    }
}

fn json(function: &Entry, outline: &Outline) -> Value {
    let calls = outline.calls.iter().map(|(name, args, result)| {
        json!({ "call": callee(function, *name, args), "returns": function.program().show(result) })
    });
    let (how, value) = ending_of(function, &outline.outcome);
    json!({
        "type": "function_summary",
        "function": function.title(),
        "condition": facts(function, &outline.condition),
        "calls": Value::from_iter(calls),
        "outcome": { how: value },
    })
}

/// `returns` or `throws`, and what. An error's message may have unknown parts, so it is left out.
fn ending_of(function: &Entry, outcome: &Outcome) -> (&'static str, String) {
    match outcome {
        Outcome::Throws(error, _) => ("throws", function.program().show_error(error)),
        other => {
            ("returns", other.value().map(|it| function.program().show(it)).unwrap_or_default())
        }
    }
}

fn text(function: &Entry, outline: &Outline, number: usize) -> String {
    let condition = facts(function, &outline.condition).join(", ");
    let mut lines = vec![match condition.is_empty() {
        true => "for any arguments".to_owned(),
        false => format!("when {condition}"),
    }];
    lines.extend(outline.calls.iter().map(|(name, args, result)| {
        let (call, result) = (callee(function, *name, args), function.program().show(result));
        format!("calls {call}, which gives {result}")
    }));
    let (how, value) = ending_of(function, &outline.outcome);
    lines.push(format!("{how} {value}"));
    format!("{number:>3}. {}", lines.join("\n     "))
}

//! `run` and `explain` with `--direction backward`.

use forkwise_analyses::internal::excerpt;
use forkwise_core::Entry;
use forkwise_strategies::internal::backward::{Evaluation, Lookup, evaluate};
use serde_json::{Value, json};

use super::run;
use crate::cli::args::{Explain, Run};
use crate::cli::report::{outcome_json, outcome_text, place};
use crate::cli::session::Session;
use crate::cli::status::{Done, Status, Totals};

/// How many lookups `explain` shows, and how many calls of each one's stack.
const LOOKUPS: usize = 200;
const CALLS: usize = 3;

pub(super) fn run(session: &Session, args: &Run) -> Done {
    let (entry, bounds) = run::start(session, &args.file, &args.expr, &args.flags)?;
    let evaluation = evaluate(&entry, &[], &args.flags.input, &bounds, 0)?;
    run::report(
        session,
        (&entry, &bounds),
        evaluation.outcome,
        evaluation.steps,
        &evaluation.output,
    )
}

pub(super) fn explain(session: &Session, args: &Explain) -> Done {
    let (entry, bounds) = run::start(session, &args.file, &args.call, &args.flags)?;
    let evaluation = evaluate(&entry.marked(), &[], &args.flags.input, &bounds, LOOKUPS)?;
    let stopped_by = run::stop_of(&entry, &evaluation.outcome)?;
    session.add(Totals { results: 1, stopped_by, steps: evaluation.steps, solver_calls: 0 });
    let advice = session.advice.get().for_run(evaluation.steps, &bounds).after(stopped_by);
    session.record(|| json(&entry, &evaluation), || text(&entry, &evaluation) + &advice);
    Ok(Status::Fine)
}

fn json(entry: &Entry, evaluation: &Evaluation) -> Value {
    let lookup = |Lookup { depth, at, stack, rule, value, .. }: &Lookup| {
        json!({
            "depth": depth,
            "of": excerpt(entry, *at),
            "at": place(entry, *at),
            "stack": Value::from_iter(stack.iter().map(|call| place(entry, *call))),
            "rule": rule.to_string(),
            "value": entry.program().show(value),
        })
    };
    json!({
        "type": "lookups",
        "lookups": Value::from_iter(evaluation.lookups.iter().map(lookup)),
        "has_more": evaluation.has_more_lookups,
        "outcome": outcome_json(entry, &evaluation.outcome),
    })
}

fn text(entry: &Entry, evaluation: &Evaluation) -> String {
    let line = |Lookup { depth, at, stack, rule, value, .. }: &Lookup| {
        let written = stack.iter().map(|call| excerpt(entry, *call)).filter(|it| !it.is_empty());
        let mut calls: Vec<_> = written.take(CALLS + 1).collect();
        calls.iter_mut().skip(CALLS).for_each(|call| *call = "…".to_owned());
        let within =
            if calls.is_empty() { String::new() } else { format!(" in [{}]", calls.join(", ")) };
        let place = entry.locate(*at).map(|it| format!(", line {}", it.line)).unwrap_or_default();
        let (indent, value) = ("  ".repeat(*depth), entry.program().show(value));
        format!("{indent}{}{within} is {value}  ({rule}{place})", excerpt(entry, *at))
    };
    let mut lines: Vec<_> = evaluation.lookups.iter().map(line).collect();
    lines.extend(evaluation.has_more_lookups.then(|| format!("… and more than these {LOOKUPS}")));
    lines.push(outcome_text(entry, &evaluation.outcome));
    lines.join("\n")
}

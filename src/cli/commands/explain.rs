//! `explain`.

use forkwise_analyses::{self as analyses, Explanation, Options};
use forkwise_core::{Entry, Fork, Term};
use serde_json::{Value, json};

use super::run;
use crate::cli::args::Explain;
use crate::cli::bounds;
use crate::cli::report::{call, failure, outcome_json, outcome_text, place};
use crate::cli::session::Session;
use crate::cli::status::{Done, Status, Totals};

pub(super) fn explain(session: &Session, args: &Explain) -> Done {
    let program = session.load(&args.file, &args.flags.loading)?;
    let expression = match &args.call {
        Some(call) => program.query(call)?,
        None => run::expression(&program, &None)?,
    };
    expression.warnings().iter().for_each(|warning| session.console.warning(warning));
    let bounds = bounds::of_run(session, &expression, &args.flags.limits);
    session.console.begin(|| "running".to_owned());
    let options = Options::default().without_step_limit().with_bounds(bounds);
    let explanation =
        analyses::explain(&expression, &args.flags.input, &options).map_err(failure)?;
    let stopped_by = run::stop_of(&explanation.entry, &explanation.trace.outcome)?;
    session.add(Totals { results: 1, stopped_by, ..Totals::default() });
    let advice = session.advice.get().after(stopped_by);
    session.record(|| json(&explanation), || text(&explanation) + &advice);
    Ok(Status::Fine)
}

/// The function applied to its parameters, or the expression.
fn general_call(entry: &Entry) -> String {
    call(entry, &Vec::from_iter(entry.unknowns().iter().map(|it| Term::Variable(it.name))))
}

/// Where a fork is, and what the run took to be true there.
fn decision(entry: &Entry, fork: &Fork) -> (Option<String>, String) {
    let side = || format!("takes the {} alternative", if fork.first { "left" } else { "right" });
    let taken = fork.fact.as_ref().map_or_else(side, |fact| entry.program().show_fact(fact));
    let given = fork.given.iter().map(|fact| entry.program().show_fact(fact) + ", ");
    let taken = given.collect::<String>() + &taken;
    (place(entry, fork.at), taken)
}

fn json(Explanation { entry, trace, .. }: &Explanation) -> Value {
    let decisions = trace.forks.iter().map(|fork| decision(entry, fork));
    json!({
        "type": "explanation",
        "call": general_call(entry),
        "forks": Value::from_iter(decisions.map(|(at, taken)| json!({ "at": at, "taken": taken }))),
        "outcome": outcome_json(entry, &trace.outcome),
    })
}

fn text(Explanation { entry, trace, args, .. }: &Explanation) -> String {
    let mut lines = vec![match args {
        Some(args) => format!("{}, on the path of {}:", general_call(entry), call(entry, args)),
        None if trace.forks.is_empty() => format!("{}, which has one path:", general_call(entry)),
        None => format!("{}, on its first path:", general_call(entry)),
    }];
    let decisions: Vec<_> = trace.forks.iter().map(|fork| decision(entry, fork)).collect();
    let width = decisions.iter().flat_map(|(at, _)| at).map(|at| at.chars().count()).max();
    for (at, taken) in decisions {
        lines.push(format!("    {:1$}  {taken}", at.unwrap_or_default(), width.unwrap_or(0)));
    }
    lines.push(outcome_text(entry, &trace.outcome));
    lines.join("\n")
}

//! `run`.

use std::path::Path;

use forkwise_core::{Bounds, Diagnostic, Entry, Outcome, Program, Stop, Term};
use serde_json::json;

use crate::cli::args::{OfRun, Run};
use crate::cli::bounds;
use crate::cli::report::{outcome_json, outcome_text, unsupported};
use crate::cli::session::Session;
use crate::cli::status::{Done, Status, Totals};

pub(super) fn run(session: &Session, args: &Run) -> Done {
    let (entry, bounds) = start(session, &args.file, &args.expr, &args.flags)?;
    let run = forkwise_analyses::run(&entry, &args.flags.input, &bounds);
    run.caveats.iter().for_each(|caveat| session.console.warning(&Diagnostic::new(caveat)));
    report(session, (&entry, &bounds), run.outcome, run.steps, &run.output)
}

/// Loads `file`, and starts the clock for a run of the [`expression`] `text`.
pub(super) fn start(
    session: &Session,
    file: &Path,
    text: &Option<String>,
    flags: &OfRun,
) -> Result<(Entry, Bounds), Diagnostic> {
    let entry = expression(&session.load(file, &flags.loading)?, text)?;
    let bounds = bounds::of_run(session, &entry, &flags.limits);
    session.console.begin(|| "running".to_owned());
    Ok((entry, bounds))
}

/// The expression `text`, or else `main`.
pub(super) fn expression(program: &Program, text: &Option<String>) -> Result<Entry, Diagnostic> {
    text.as_ref().map_or_else(|| main(program), |text| program.expression(text))
}

/// Writes what a run of `entry` within `bounds` has printed, and how it has ended.
pub(super) fn report(
    session: &Session,
    (entry, bounds): (&Entry, &Bounds),
    outcome: Outcome,
    steps: u64,
    output: &[Term],
) -> Done {
    let program = entry.program();
    let output = program.show_output(output);
    session.relay(&output);
    // As in a shell, a program that has printed its result needs no more said.
    let is_said = !output.is_empty() && outcome.value().is_some_and(|it| program.show(it) == "()");
    // What comes next needs a line of its own, and a prompt would erase this one.
    let is_followed = !is_said || session.console.is_watched;
    if is_followed && !output.is_empty() && !output.ends_with('\n') {
        session.relay("\n");
    }
    let stopped_by = stop_of(entry, &outcome)?;
    let ended = stopped_by != Some(Stop::Interrupt);
    session.add(Totals { results: ended.into(), stopped_by, steps, solver_calls: 0 });
    let json = || {
        let mut record = json!({ "type": "result", "outcome": outcome_json(entry, &outcome) });
        if !output.is_empty() {
            record["output"] = output.as_str().into();
        }
        record
    };
    match &outcome {
        _ if !ended => session.remark("the run was interrupted"),
        _ if is_said => session.data(json),
        Outcome::Returns(value) => session.record(json, || program.show(value)),
        other => {
            let advice = session.advice.get().for_run(steps, bounds).after(stopped_by);
            session.record(json, || outcome_text(entry, other) + &advice);
        }
    }
    Ok(if matches!(outcome, Outcome::Returns(_)) { Status::Fine } else { Status::Finding })
}

/// The limit that a run of `entry` has met, if any. It fails if the run could not be done.
pub(super) fn stop_of(entry: &Entry, outcome: &Outcome) -> Result<Option<Stop>, Diagnostic> {
    match outcome {
        Outcome::Unsupported(what) => Err(entry.place(unsupported("the run cannot go on", what))),
        Outcome::Exhausted(stop) => Ok(Some(*stop)),
        _ => Ok(None),
    }
}

fn main(program: &Program) -> Result<Entry, Diagnostic> {
    let help = "give an expression to evaluate, after the file";
    let entry = program.function("main").map_err(|error| error.with_help(help))?;
    if entry.unknowns().is_empty() {
        return Ok(entry);
    }
    Err(entry.place(Diagnostic::at(entry.span(), "`main` takes arguments").with_help(help)))
}

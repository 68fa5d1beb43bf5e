//! `run`.

use forkwise_core::{Diagnostic, Entry, Outcome, Program, Stop};
use serde_json::json;

use super::Done;
use crate::cli::args::Run;
use crate::cli::report::{advice, outcome_json, outcome_text};
use crate::cli::session::{Session, Status, Totals};

pub(super) fn run(session: &Session, args: &Run) -> Done {
    let entry = expression(&session.load(&args.file, &args.loading)?, &args.expr)?;
    let bounds = session.start_run(&entry, &args.limits);
    session.console.begin(|| "running".to_owned());
    let run = forkwise_analyses::run(&entry, &args.input, &bounds);
    run.caveats.iter().for_each(|caveat| session.console.warning(&Diagnostic::new(caveat)));
    report(session, &entry, run.outcome, run.steps)
}

/// The expression `text`, or else `main`.
pub(super) fn expression(program: &Program, text: &Option<String>) -> Result<Entry, Diagnostic> {
    text.as_ref().map_or_else(|| main(program), |text| program.expression(text))
}

/// Writes how a run of `entry` has ended.
pub(super) fn report(session: &Session, entry: &Entry, outcome: Outcome, steps: u64) -> Done {
    let stopped_by = match outcome {
        Outcome::Unsupported(diagnostic) => return Err(diagnostic),
        Outcome::Exhausted(stop) => Some(stop),
        _ => None,
    };
    let ended = stopped_by != Some(Stop::Interrupt);
    session.add(Totals { results: ended.into(), stopped_by, steps, solver_calls: 0 });
    if ended {
        let json = || json!({ "type": "result", "outcome": outcome_json(entry, &outcome) });
        session.record(json, || match &outcome {
            Outcome::Returns(value) => entry.program().show(value),
            other => outcome_text(entry, other) + &stopped_by.map(advice).unwrap_or_default(),
        });
    } else {
        session.remark("the run was interrupted");
    }
    Ok(if matches!(outcome, Outcome::Returns(_)) { Status::Fine } else { Status::Finding })
}

fn main(program: &Program) -> Result<Entry, Diagnostic> {
    let help = "give an expression to evaluate, after the file";
    let entry = program.function("main").map_err(|error| error.with_help(help))?;
    if entry.unknowns().is_empty() {
        return Ok(entry);
    }
    Err(entry.place(Diagnostic::at(entry.span(), "`main` takes arguments").with_help(help)))
}

//! `run`.

use forkwise_core::{Diagnostic, Entry, Outcome, Program, Stop};
use serde_json::json;

use super::Done;
use crate::cli::args::Run;
use crate::cli::report::{advice, outcome_json, outcome_text};
use crate::cli::session::{Session, Status, Totals};

pub(super) fn run(session: &Session, args: &Run) -> Done {
    let program = session.load(&args.file, &args.loading)?;
    let entry = args.expr.as_ref().map_or_else(|| main(&program), |it| program.expression(it))?;
    let bounds = session.start_run(&entry, &args.limits);
    session.console.begin(|| "running".to_owned());
    let run = forkwise_analyses::run(&entry, &args.input, &bounds);
    let stopped_by = match run.outcome {
        Outcome::Unsupported(diagnostic) => return Err(diagnostic),
        Outcome::Exhausted(stop) => Some(stop),
        _ => None,
    };
    run.caveats.iter().for_each(|caveat| session.console.warning(&Diagnostic::new(caveat)));
    let ended = stopped_by != Some(Stop::Interrupt);
    session.add(Totals { results: ended.into(), stopped_by, steps: run.steps, solver_calls: 0 });
    if ended {
        let json = || json!({ "type": "result", "outcome": outcome_json(&entry, &run.outcome) });
        session.record(json, || match &run.outcome {
            Outcome::Returns(value) => program.show(value),
            other => outcome_text(&entry, other) + &stopped_by.map(advice).unwrap_or_default(),
        });
    } else {
        session.remark("the run was interrupted");
    }
    Ok(if matches!(run.outcome, Outcome::Returns(_)) { Status::Fine } else { Status::Finding })
}

fn main(program: &Program) -> Result<Entry, Diagnostic> {
    let help = "give an expression to evaluate, after the file";
    let entry = program.function("main").map_err(|error| error.with_help(help))?;
    if entry.unknowns().is_empty() {
        return Ok(entry);
    }
    Err(entry.place(Diagnostic::at(entry.span(), "`main` takes arguments").with_help(help)))
}

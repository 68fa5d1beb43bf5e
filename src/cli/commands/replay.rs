//! `replay`.

use forkwise_analyses::{self as analyses, Change, ChangeKind, Options};
use forkwise_core::{Diagnostic, Expected, Stop, Term, Test};
use serde_json::{Value, json};

use super::Done;
use crate::cli::args::Replay;
use crate::cli::report::{cause, counted, outcome_json, outcome_text};
use crate::cli::session::{Session, Status, Totals};
use crate::cli::suite_file::{TestFile, public_names, test_json};

pub(super) fn replay(session: &Session, args: &Replay) -> Done {
    let TestFile::Suite(suite) = TestFile::read(session.folder, &args.suite)? else {
        let error = Diagnostic::new(format!(
            "{} is not a suite, so it expects nothing",
            args.suite.display()
        ));
        return Err(error.with_help("make one with `suite`, or give a file of calls to `score`"));
    };
    let program = session.load(&args.file, &args.loading)?;
    suite.must_suit(&args.suite, &program)?;
    let undefined = program.show(&Term::undefined());
    if args.partial && !suite.tests.iter().any(|test| test.call.contains(&undefined)) {
        let message = format!("{} has no call with `{undefined}`", args.suite.display());
        return Err(Diagnostic::new(message).with_help("make it with `suite --partial`"));
    }
    let bounds = session.start_work(&[], &args.limits, u64::MAX);
    let mut options = Options::default().with_bounds(bounds.clone());
    if bounds.steps().is_none() {
        options = options.without_step_limit();
    }

    session.console.begin(|| "replaying".to_owned());
    let (mut changes, mut held, mut stopped_by) = (Vec::new(), 0, None);
    for test in &suite.tests {
        match analyses::replay_test(&program, test, &options) {
            Ok(None) => held += 1,
            // What the record needs is taken now, since each call holds a program of its own.
            Ok(Some(change)) => {
                changes.push((change.kind, json(test, &change), text(test, &change)))
            }
            Err(stop) => {
                stopped_by = Some(stop);
                if bounds.watch().poll().is_err() {
                    break;
                }
                session
                    .console
                    .warning(&Diagnostic::new(format!("`{}` meets the memory limit", test.call)));
            }
        }
    }
    changes.sort_by_key(|change| change.0);
    let unsupported =
        changes.split_off(changes.partition_point(|it| it.0 != ChangeKind::Unsupported));
    if let Some((_, _, first)) = unsupported.first() {
        let count = counted(unsupported.len() as u64, "test");
        session
            .console
            .warning(&Diagnostic::new(format!("{count} cannot be run, such as\n{first}")));
        stopped_by = stopped_by.or(Some(Stop::Unsupported));
    }
    for alike in changes.chunk_by(|a, b| a.0 == b.0) {
        session.remark(&format!(
            "{}: {}",
            words(alike[0].0).1,
            counted(alike.len() as u64, "test")
        ));
        alike.iter().for_each(|(_, json, text)| session.record(|| json.clone(), || text.clone()));
    }

    let now = public_names(&program);
    for (key, these, those) in
        [("added", &now, &suite.functions), ("removed", &suite.functions, &now)]
    {
        let names: Vec<_> = these.iter().filter(|name| !those.contains(name)).cloned().collect();
        if !names.is_empty() {
            session.remark(&format!("functions {key}: {}", names.join(", ")));
        }
        session.tell(key, names.into());
    }
    session.add(Totals { results: changes.len() as u64, stopped_by, ..Totals::default() });
    let end = stopped_by.map(|stop| format!("; {}", cause(Some(stop)).replace("search", "replay")));
    let hold = if suite.tests.len() == 1 { "holds" } else { "hold" };
    let (all, found) =
        (counted(suite.tests.len() as u64, "test"), counted(changes.len() as u64, "change"));
    session.remark(&format!("{found}; {held} of {all} {hold}{}", end.unwrap_or_default()));
    Ok(match stopped_by {
        _ if !changes.is_empty() => Status::Finding,
        // Tests that were not run must not pass for tests that hold.
        Some(_) => Status::Undecided,
        None => Status::Fine,
    })
}

/// The word of a kind in JSON, and its heading.
fn words(kind: ChangeKind) -> (&'static str, &'static str) {
    match kind {
        ChangeKind::Value => ("value", "another value"),
        ChangeKind::Stricter => ("stricter", "stricter"),
        ChangeKind::Lazier => ("lazier", "lazier"),
        ChangeKind::Missing => ("missing", "no such call"),
        _ => ("error", "a change of error"),
    }
}

fn json(test: &Test, change: &Change) -> Value {
    let mut record = json!({ "type": "change", "change": words(change.kind).0 });
    for (key, value) in test_json(test).as_object().into_iter().flatten() {
        record[key] = value.clone();
    }
    record["actual"] = match &change.actual {
        Ok((entry, outcome)) => outcome_json(entry, outcome),
        Err(error) => json!({ "missing": error.message() }),
    };
    if let Some(seen) = &change.probed {
        record["actual"]["observed"] = seen.as_str().into();
    }
    record
}

fn text(test: &Test, change: &Change) -> String {
    let actual = match &change.actual {
        Ok((entry, outcome)) => {
            outcome_text(entry, outcome) + &probed(test, change.probed.as_ref())
        }
        Err(error) => error.message().to_owned(),
    };
    format!(
        "    {}\n        expected: {}\n        actual:   {actual}",
        call_text(test),
        expected_text(test)
    )
}

/// The call of `test` with its input, as a line of a file of calls.
pub(super) fn call_text(test: &Test) -> String {
    let input: Vec<_> = test.input.iter().map(ToString::to_string).collect();
    if input.is_empty() {
        test.call.clone()
    } else {
        format!("{} --input {}", test.call, input.join(","))
    }
}

/// What follows the call of `test` in a sentence.
pub(super) fn expected_text(test: &Test) -> String {
    match &test.expected {
        Some(Expected::Returns(value)) => {
            format!("returns {value}{}", probed(test, test.probed.as_ref().map(|it| &it.1)))
        }
        Some(Expected::Throws(error)) => format!("throws {error}"),
        _ => String::new(),
    }
}

fn probed(test: &Test, seen: Option<&String>) -> String {
    let Some(((probes, _), seen)) = test.probed.as_ref().zip(seen) else { return String::new() };
    if probes.is_empty() {
        return format!(", seen as {seen}");
    }
    let verb = if seen.starts_with("throws ") { "" } else { "gives " };
    format!(", which {verb}{seen} when applied to {}", probes.join(", "))
}

//! `replay`.

use forkwise_analyses::{self as analyses, Change, ChangeKind, Options};
use forkwise_core::{Bounds, Diagnostic, Program, Stop, Term, Test};
use serde_json::{Value, json};

use super::functions::lacking;
use crate::cli::args::Replay;
use crate::cli::bounds;
use crate::cli::files::suite::{SuiteFile, TestFile, public_names, test_json};
use crate::cli::report::{
    call_text, cause_in, counted, expected_text, outcome_json, outcome_text, probed,
};
use crate::cli::session::Session;
use crate::cli::status::{Done, Status, Totals};

/// A test that no longer holds. It is only text, since each call holds a program of its own.
struct Record {
    kind: ChangeKind,
    json: Value,
    text: String,
}

/// What became of the tests of a suite.
#[derive(Default)]
struct Tally {
    held: u64,
    changes: Vec<Record>,
    stopped_by: Option<Stop>,
}

pub(super) fn replay(session: &Session, args: &Replay) -> Done {
    let (suite, program) = load(session, args)?;
    let bounds = bounds::of_work(session, &[], &args.limits, u64::MAX);
    session.console.begin(|| "replaying".to_owned());
    let Tally { held, changes, stopped_by } = run(session, &program, &suite.tests, bounds);
    for alike in changes.chunk_by(|a, b| a.kind == b.kind) {
        let count = counted(alike.len() as u64, "test");
        session.remark(&format!("{}: {count}", words(alike[0].kind).1));
        alike.iter().for_each(|it| session.record(|| it.json.clone(), || it.text.clone()));
    }
    let (before, now) = (&suite.functions, &public_names(&program));
    for (key, names) in [("added", lacking(now, before)), ("removed", lacking(before, now))] {
        if !names.is_empty() {
            session.remark(&format!("functions {key}: {}", names.join(", ")));
        }
        session.tell(key, names.into());
    }
    session.add(Totals { results: changes.len() as u64, stopped_by, ..Totals::default() });
    let advice = session.advice.get().after(stopped_by);
    let end = stopped_by.map(|_| format!("; {}{advice}", cause_in("the replay", stopped_by)));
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

fn load(session: &Session, args: &Replay) -> Result<(SuiteFile, Program), Diagnostic> {
    let name = args.suite.display();
    let TestFile::Suite(suite) = TestFile::read(session.folder, &args.suite)? else {
        let error = Diagnostic::new(format!("{name} is not a suite, so it expects nothing"));
        return Err(error.with_help("make one with `suite`, or give a file of calls to `score`"));
    };
    let program = session.load(&args.file, &args.loading)?;
    suite.must_suit(&args.suite, &program)?;
    let undefined = program.show(&Term::undefined());
    if args.partial && !suite.tests.iter().any(|test| test.call.contains(&undefined)) {
        let error = Diagnostic::new(format!("{name} has no call with `{undefined}`"));
        return Err(error.with_help("make it with `suite --partial`"));
    }
    Ok((suite, program))
}

/// Runs `tests`, and warns of those that cannot be run. The changes are in the order of their kinds.
fn run(session: &Session, program: &Program, tests: &[Test], bounds: Bounds) -> Tally {
    let mut options = Options::default().with_bounds(bounds.clone());
    if bounds.steps().is_none() {
        options = options.without_step_limit();
    }
    let (mut tally, warn) = (Tally::default(), |it: Diagnostic| session.console.warning(&it));
    for test in tests {
        match analyses::replay_test(program, test, &options) {
            Ok(None) => tally.held += 1,
            Ok(Some(change)) => {
                let (json, text) = (json(test, &change), text(test, &change));
                tally.changes.push(Record { kind: change.kind, json, text });
            }
            Err(stop) => {
                tally.stopped_by = Some(stop);
                if bounds.watch().poll().is_err() {
                    break;
                }
                warn(Diagnostic::new(format!("`{}` meets the memory limit", test.call)));
            }
        }
    }
    let is_unsupported = |change: &mut Record| change.kind == ChangeKind::Unsupported;
    let unsupported = Vec::from_iter(tally.changes.extract_if(.., is_unsupported));
    if let Some(first) = unsupported.first() {
        let count = counted(unsupported.len() as u64, "test");
        let [call, why] = [&first.json["call"], &first.json["actual"]["unsupported"]]
            .map(|it| it.as_str().unwrap_or_default());
        warn(Diagnostic::new(format!("{count} cannot be run, such as `{call}`: {why}")));
        tally.stopped_by.get_or_insert(Stop::Unsupported);
    }
    tally.changes.sort_by_key(|change| change.kind);
    tally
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

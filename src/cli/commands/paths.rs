//! `paths`.

use forkwise_analyses::{self as analyses, PathCall};
use forkwise_core::{Diagnostic, Entry};
use serde_json::{Value, json};

use super::functions::partial;
use crate::cli::args::Paths;
use crate::cli::page::{MOST_PATHS, Node};
use crate::cli::report::{
    call, counted, facts, failure, notes, outcome_text, printed_json, with_witness, witness_text,
};
use crate::cli::search::Searches;
use crate::cli::session::Session;
use crate::cli::status::{Done, Status};

pub(super) fn paths(session: &Session, args: &Paths) -> Done {
    let flags = &args.flags.forward.search;
    let function = session.load(&args.file, &flags.loading)?.function(&args.name)?;
    let function = partial(&args.flags.partial, function)?;
    warn_of_other_types(session, &function, &args.name)?;
    let mut searches = Searches::start(session, flags, &[&function])?;
    let options = searches.begin(&function, args.take);
    let mut drawn = Vec::new();
    let report = |path| {
        session.record(|| json(&function, &path), || text(&function, &path));
        session.draw(|_| drawn.extend((drawn.len() < MOST_PATHS).then_some(path)));
    };
    let summary = match args.count {
        true => analyses::count_paths(&function, &options),
        false => analyses::paths(&function, &options, report),
    };
    let summary = summary.map_err(failure)?;
    searches.end(&summary, summary.results)?;
    session.conclude(&format!(
        "{}; {}",
        counted(summary.results, "path"),
        session.ending(summary.stopped_by)
    ));
    session.draw(|page| {
        if summary.results > drawn.len() as u64 {
            page.note(format!("The page holds the first {}.", counted(drawn.len() as u64, "path")));
        }
        page.track(&function);
        let paths = page.paths(&function, drawn);
        page.add(Node::new(function.title()).holding(paths));
    });
    Ok(Status::Fine)
}

/// `name` may stand for a function at several types, and only `function` is searched.
fn warn_of_other_types(session: &Session, function: &Entry, name: &str) -> Result<(), Diagnostic> {
    let mut all = function.program().variants(name)?.into_iter().map(|it| it.title());
    if let Some(other) = all.find(|it| *it != function.title()) {
        let warning = Diagnostic::new(format!("these are the paths of `{name}` at one type only"));
        session.console.warning(&warning.with_help(format!("name another, such as `{other}`")));
    }
    Ok(())
}

fn json(function: &Entry, path: &PathCall) -> Value {
    let record = json!({
        "type": "path",
        "call": call(function, &path.witness.args),
        "shape": call(function, &path.shape),
        "condition": facts(function, &path.condition),
        "outcome": printed_json(function, &path.outcome),
    });
    with_witness(record, function, &path.witness)
}

fn text(function: &Entry, path: &PathCall) -> String {
    let (call, outcome) =
        (witness_text(function, &path.witness), outcome_text(function, &path.outcome));
    let notes = notes(&path.witness.caveats);
    match facts(function, &path.condition).join(", ") {
        condition if condition.is_empty() => format!("{call} {outcome}{notes}"),
        condition => format!("{call} {outcome}\n    when {condition}{notes}"),
    }
}

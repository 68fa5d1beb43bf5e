//! `diff`.

use std::path::PathBuf;

use forkwise_analyses::{self as analyses, Summary, Verdict};
use forkwise_core::{Diagnostic, Entry, Program, Stop};

use super::functions::{chosen, lacking, partial, partly};
use super::verdicts::{DIFF, Finding, findings, judge};
use crate::cli::args::Diff;
use crate::cli::files::suite::public_names;
use crate::cli::page::Versions;
use crate::cli::session::Session;
use crate::cli::status::Done;

pub(super) fn diff(session: &Session, args: &Diff) -> Done {
    let flags = &args.flags.forward.search;
    let load = |path: &PathBuf| session.load(path, &flags.loading);
    let (reference, other) = (load(&args.reference)?, load(&args.other)?);
    let further = args.agreement.references.iter().map(load).collect::<Result<Vec<_>, _>>()?;
    let functions = chosen(&reference, &args.reference, &args.names)?;
    must_have(&other, &functions, !args.names.is_empty())?;
    if args.names.is_empty() {
        let (before, now) = (public_names(&reference), public_names(&other));
        report_change(session, "removed", lacking(&before, &now));
        report_change(session, "added", lacking(&now, &before));
    }
    let versions = |function: &Entry| -> Result<Versions, Diagnostic> {
        let find =
            |program: &Program| partial(&args.flags.partial, program.function(&function.title())?);
        let further = further.iter().filter_map(|program| find(program).ok()).collect();
        Ok(Versions { other: find(&other)?, further, errors: args.agreement.errors.into() })
    };
    let search = |function: &Entry, options: analyses::Options| {
        let Versions { other, further, errors } = match versions(function) {
            Ok(versions) => versions,
            Err(missing) => {
                session.console.warning(&missing);
                return Ok((Verdict::Undecided, unsearched()));
            }
        };
        let references = [vec![function.clone()], further].concat();
        let report = analyses::diff(&references, &other, &options.with_errors(errors))?;
        Ok(findings(report, |difference| Finding::between(function, &other, difference)))
    };
    let functions = partly(&args.flags.partial, functions)?;
    judge(session, flags, &DIFF, &functions, |it| versions(it).ok(), search)
}

/// A version may well lack a helper of the reference, but not all its functions, nor one that was
/// asked for.
fn must_have(version: &Program, functions: &[Entry], are_named: bool) -> Result<(), Diagnostic> {
    let mut found = functions.iter().map(|function| version.function(&function.title()).map(drop));
    if !are_named && found.clone().any(|it| it.is_ok()) {
        return Ok(());
    }
    found.try_for_each(|it| it)
}

/// Lists the public functions that were `removed` or `added`.
pub(super) fn report_change(session: &Session, change: &str, names: Vec<&str>) {
    if !names.is_empty() {
        session.remark(&format!("{change}: {}", names.join(", ")));
        session.tell(change, names.into());
    }
}

fn unsearched() -> Summary {
    let mut summary = Summary::default();
    summary.stopped_by = Some(Stop::Unsupported);
    summary
}

//! `check`.

use forkwise_analyses as analyses;
use forkwise_core::{Diagnostic, Entry};

use super::functions::{named, partly};
use super::verdicts::{CHECK, Finding, findings, judge};
use crate::cli::args::Check;
use crate::cli::session::Session;
use crate::cli::status::Done;

pub(super) fn check(session: &Session, args: &Check) -> Done {
    let flags = &args.flags.forward.search;
    let program = session.load(&args.file, &flags.loading)?;
    let functions = match &args.names[..] {
        [] => analyses::to_check(&program),
        names => named(&program, names)?,
    };
    if functions.is_empty() {
        let error = Diagnostic::new(format!("{} has no function to check", args.file.display()));
        return Err(error.with_help("define a public one, or name a private one"));
    }
    let search = |function: &Entry, options: analyses::Options| {
        let report = analyses::check(function, &options.with_take(args.take))?;
        Ok(findings(report, |fault| Finding::of(function, fault)))
    };
    judge(session, flags, &CHECK, &partly(&args.flags.partial, functions)?, |_| None, search)
}

//! `--feedback`: a note for each student. Of the reference it shows only what a call gives.

use std::path::Path;

use forkwise_core::Diagnostic;

use super::class::Submission;
use super::row::{Cell, Detail, Row, Word};
use crate::cli::args::Grade;
use crate::cli::files::load::real_paths;
use crate::cli::files::write::{self, Target};
use crate::cli::session::Session;

pub(super) struct Notes<'a> {
    base: &'a Path,
    folder: &'a Path,
}

impl<'a> Notes<'a> {
    /// Makes `folder`, unless it is one of submissions, whose files a note might replace.
    pub(super) fn new(
        session: &Session<'a>,
        folder: &'a Path,
        args: &Grade,
    ) -> Result<Notes<'a>, Diagnostic> {
        write::folder(session.folder, folder)?;
        let class = Vec::from_iter(real_paths(session.folder, &args.paths));
        if real_paths(session.folder, [folder]).any(|it| class.contains(&it)) {
            let message =
                format!("cannot put notes in {}: it holds the submissions", folder.display());
            return Err(Diagnostic::new(message).with_help("choose another folder"));
        }
        Ok(Notes { base: session.folder, folder })
    }

    pub(super) fn write(&self, submission: &Submission, row: &Row) -> Result<(), Diagnostic> {
        let path = self.folder.join(format!("{}.txt", submission.label));
        Target::new(self.base, &path)?.write(&note(&submission.label, row))
    }
}

const NOT_WRONG: &str = "That does not mean that it is wrong.";

fn note(label: &str, row: &Row) -> String {
    let mut parts = vec![format!("Feedback for {label}")];
    parts.extend(row.refusal.iter().map(|(verdict, reason)| match verdict {
        Word::Invalid => format!("Your program could not be loaded.\n    {reason}"),
        _ => format!("Your program could not be checked. {NOT_WRONG}\n    {reason}"),
    }));
    parts.extend(row.cells.iter().map(paragraph));
    parts.join("\n\n") + "\n"
}

fn paragraph(Cell { function, verdict, detail, summary, .. }: &Cell) -> String {
    match (verdict, detail) {
        (_, Detail::Mistake { mistake, actual, .. }) => {
            format!("{function} is wrong on this call.\n{}", mistake.text(actual))
        }
        (Word::Invalid, Detail::Reason(reason)) => {
            format!("{function} could not be called.\n    {reason}")
        }
        (_, Detail::Reason(reason)) => {
            format!("{function} could not be fully checked. {NOT_WRONG}\n    {reason}")
        }
        (Word::Equivalent, _) => format!("{function} is right on every input."),
        _ if summary.is_proof() && summary.first_call_only => format!(
            "{function} gives the right result on a first call. It may keep or change state, which was not checked."
        ),
        _ if summary.is_proof() && summary.output_not_compared => format!(
            "{function} gives the right result on every input. What it prints was not checked."
        ),
        _ => format!("{function} is right on every input that was tried."),
    }
}

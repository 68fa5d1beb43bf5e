//! `--csv`: a row for each submission, for a spreadsheet.

use std::path::Path;

use forkwise_core::Diagnostic;

use super::class::Submission;
use super::row::{Cell, Detail, Row};
use crate::cli::session::Session;
use crate::cli::write;

pub(super) struct Sheet<'a> {
    path: &'a Path,
    rows: csv::Writer<Vec<u8>>,
}

/// The most characters of a cell. Spreadsheets break a row at 32,767.
const LONGEST: usize = 8_000;

impl<'a> Sheet<'a> {
    /// Fails now, rather than after the class is graded, if `path` is evidently no place for it.
    pub(super) fn new(
        session: &Session,
        path: &'a Path,
        functions: Vec<String>,
    ) -> Result<Sheet<'a>, Diagnostic> {
        write::check(session.folder, path)?;
        if session.command_line.reads(path) {
            let why = "it has the extension of a program";
            return Err(Diagnostic::new(format!("cannot write {}: {why}", path.display())));
        }
        let rows = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        let mut sheet = Sheet { path, rows };
        let first = ["submission", "file", "verdict", "passed", "out_of"].map(String::from);
        sheet.add(first.into_iter().chain(functions).chain(["faults".to_owned()]));
        Ok(sheet)
    }

    pub(super) fn add(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.write_record(cells.into_iter().map(as_text)).expect("memory can be written");
    }

    pub(super) fn write(self, session: &Session) -> Result<(), Diagnostic> {
        let bytes = self.rows.into_inner().expect("memory can be written");
        write::file(session.folder, self.path, &String::from_utf8_lossy(&bytes))
    }
}

/// The row of `submission`, in a sheet of so many `functions`. It starts with the label.
pub(super) fn cells(submission: &Submission, row: &Row, functions: usize) -> Vec<String> {
    let first = [
        submission.label.clone(),
        submission.path.to_string_lossy().into_owned(),
        row.verdict().to_string(),
        row.passed().to_string(),
        functions.to_string(),
    ];
    let verdict = |index| row.cells.get(index).map_or(row.verdict(), |it: &Cell| it.verdict);
    let verdicts = (0..functions).map(|index: usize| verdict(index).to_string());
    let refusal = row.refusal.iter().map(|(_, reason)| reason.to_string());
    let faults: Vec<_> = refusal.chain(row.cells.iter().filter_map(fault)).collect();
    first.into_iter().chain(verdicts).chain([faults.join("; ")]).collect()
}

fn fault(cell: &Cell) -> Option<String> {
    match &cell.detail {
        Detail::None => None,
        Detail::Reason(reason) => Some(format!("{}: {reason}", cell.function)),
        Detail::Mistake(it, _) => {
            Some(format!("{} {}, but the reference {}", it.call, it.actual, it.expected))
        }
    }
}

/// `cell` on one line, and behind a `'` if a spreadsheet would take it for a formula. One that is
/// set to split at semicolons starts a cell after each, whatever the quotes.
fn as_text(cell: String) -> String {
    let line: String =
        cell.chars().take(LONGEST).map(|it| if it.is_control() { ' ' } else { it }).collect();
    let guard = |part: &str| {
        let start = part.trim_start_matches(|it: char| it.is_whitespace() || it == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    line.split_inclusive(';').map(guard).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_cell_is_a_formula() {
        let cells = ["=1+1", " @a", "\t-1", "+", "a;=b", "a = b", "12", "x\ny"];
        let safe = cells.map(|cell| super::as_text(cell.to_owned()));
        assert_eq!(safe, ["'=1+1", "' @a", "' -1", "'+", "a;'=b", "a = b", "12", "x y"]);
    }
}

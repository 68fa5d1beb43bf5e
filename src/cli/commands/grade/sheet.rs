//! `--csv`: a row for each submission, for a spreadsheet.

use std::path::Path;

use forkwise_core::Diagnostic;

use super::class::Submission;
use super::row::{Cell, Detail, Row};
use crate::cli::files::write::Target;
use crate::cli::session::Session;

pub(super) struct Sheet {
    target: Target,
    lines: csv::Writer<Vec<u8>>,
    /// How many there are under the heading.
    rows: usize,
}

/// The most characters of a cell. Spreadsheets break a row at 32,767.
const LONGEST: usize = 8_000;

impl Sheet {
    /// Fails now, rather than after the class is graded, if `path` is evidently no place for it.
    pub(super) fn new(
        session: &Session,
        path: &Path,
        functions: Vec<String>,
    ) -> Result<Sheet, Diagnostic> {
        let target =
            Target::new(session.folder, path)?.only_over("--csv", "submission,", &["csv"])?;
        let lines = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        let mut sheet = Sheet { target, lines, rows: 0 };
        let first = ["submission", "file", "verdict", "passed", "out_of"].map(String::from);
        sheet.add_line(first.into_iter().chain(functions).chain(["faults".to_owned()]));
        Ok(sheet)
    }

    pub(super) fn add(&mut self, cells: Vec<String>) {
        self.rows += 1;
        self.add_line(cells);
    }

    fn add_line(&mut self, cells: impl IntoIterator<Item = String>) {
        self.lines.write_record(cells.into_iter().map(as_text)).expect("memory can be written");
    }

    /// Writes it if it has a row for each of the `class`. One that lacks some would pass for whole.
    pub(super) fn write(self, session: &Session, class: usize) -> Result<(), Diagnostic> {
        if self.rows < class {
            session
                .console
                .say(&format!("{}, since some submissions have no row", self.target.unwritten()));
            return Ok(());
        }
        let bytes = self.lines.into_inner().expect("memory can be written");
        self.target.write(&String::from_utf8_lossy(&bytes))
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
        Detail::Mistake { mistake: it, .. } => {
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

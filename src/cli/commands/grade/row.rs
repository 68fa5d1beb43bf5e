//! What was found of one submission. It is only text, so the submission's program can be dropped.

use std::fmt;

use forkwise_analyses::{Difference, Grade, Rubric, Standing, Summary};
use forkwise_core::{Diagnostic, Entry, Outcome, Test};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::class::Submission;
use crate::cli::commands::verdicts::{Finding, with_verdict};
use crate::cli::report::{call, outcome_text, witness_text};

/// A verdict. That of a submission is the first, in this order, that one of its functions has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Word {
    Differs,
    Invalid,
    Unsupported,
    Undecided,
    Equivalent,
}

impl Word {
    pub(super) const ALL: [Word; 5] =
        [Word::Equivalent, Word::Undecided, Word::Differs, Word::Invalid, Word::Unsupported];

    pub(super) fn passes(self) -> bool {
        self >= Word::Undecided
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Word::Differs => "differs",
            Word::Invalid => "invalid",
            Word::Unsupported => "unsupported",
            Word::Undecided => "undecided",
            Word::Equivalent => "equivalent",
        })
    }
}

pub(super) struct Row {
    /// Why there are no cells, if there are none.
    pub(super) refusal: Option<(Word, Reason)>,
    pub(super) cells: Vec<Cell>,
}

/// What was found of one function.
pub(super) struct Cell {
    pub(super) function: String,
    pub(super) verdict: Word,
    pub(super) detail: Detail,
    pub(super) summary: Summary,
    json: Value,
}

pub(super) enum Detail {
    None,
    Reason(Reason),
    Mistake {
        mistake: Mistake,
        /// The outcome, with its place and message.
        actual: String,
        /// The call and its input.
        witness: Box<Test>,
    },
}

/// Why something could not be graded. It says nothing of the reference but names and types.
pub(super) struct Reason {
    message: String,
    at: Option<String>,
}

/// A witness and its outcomes, without the places and messages that differ between students, and
/// that would reveal the reference's code.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Mistake {
    pub(super) function: String,
    pub(super) call: String,
    pub(super) expected: String,
    pub(super) actual: String,
    /// Lines on the probes and the caveats.
    pub(super) notes: Vec<String>,
}

/// The most characters of a table's last column.
const WIDEST_REMARK: usize = 120;

impl Row {
    pub(super) fn graded<'a>(grades: impl Iterator<Item = (&'a Rubric, Grade)>) -> Row {
        Row { refusal: None, cells: grades.map(|(it, grade)| Cell::new(it, grade)).collect() }
    }

    pub(super) fn ungraded(verdict: Word, why: &Diagnostic) -> Row {
        Row { refusal: Some((verdict, Reason::new(why))), cells: Vec::new() }
    }

    pub(super) fn verdict(&self) -> Word {
        let own = self.refusal.iter().map(|(verdict, _)| *verdict);
        own.chain(self.cells.iter().map(|cell| cell.verdict)).min().unwrap_or(Word::Undecided)
    }

    /// The functions on which no difference was found, though one was looked for.
    pub(super) fn passed(&self) -> usize {
        self.cells.iter().filter(|cell| cell.verdict.passes()).count()
    }

    pub(super) fn mistakes(&self) -> impl Iterator<Item = &Mistake> {
        self.cells.iter().filter_map(|cell| match &cell.detail {
            Detail::Mistake { mistake, .. } => Some(mistake),
            _ => None,
        })
    }

    pub(super) fn json(&self, submission: &Submission) -> Value {
        let record = json!({
            "type": "grade",
            "file": submission.path.to_string_lossy(),
            "verdict": self.verdict().to_string(),
            "passed": self.passed(),
            "functions": Vec::from_iter(self.cells.iter().map(|cell| &cell.json)),
        });
        self.refusal.iter().fold(record, |record, (_, reason)| reason.add_to(record))
    }

    pub(super) fn heading(width: usize) -> String {
        line(width, ["submission", "verdict", "passed", "faults"])
    }

    pub(super) fn text(&self, submission: &Submission, width: usize) -> String {
        let fault = |cell: &Cell| match &cell.detail {
            Detail::None => None,
            Detail::Reason(reason) => Some(format!("{}: {}", cell.function, reason.message)),
            Detail::Mistake { .. } => Some(format!("{} differs", cell.function)),
        };
        let refusal = self.refusal.iter().map(|(_, reason)| reason.to_string());
        let faults: Vec<_> = refusal.chain(self.cells.iter().filter_map(fault)).collect();
        let mut faults = faults.join("; ").replace(char::is_control, " ");
        if let Some((end, _)) = faults.char_indices().nth(WIDEST_REMARK) {
            faults.replace_range(end.., "…");
        }
        let passed = match self.refusal {
            Some(_) => "-".to_owned(),
            None => format!("{}/{}", self.passed(), self.cells.len()),
        };
        line(width, [&submission.label, &self.verdict().to_string(), &passed, &faults])
    }
}

fn line(width: usize, [label, verdict, passed, faults]: [&str; 4]) -> String {
    let padding = " ".repeat(width.clamp("submission".len(), 60).saturating_sub(label.width()));
    format!("{label}{padding}  {verdict:11}  {passed:6}  {faults}").trim_end().to_owned()
}

impl Cell {
    fn new(rubric: &Rubric, Grade { standing, summary, .. }: Grade) -> Cell {
        let (reference, function) = (rubric.reference(), rubric.reference().title());
        let verdict = match standing {
            Standing::Differs(..) => Word::Differs,
            Standing::Equivalent => Word::Equivalent,
            Standing::Undecided => Word::Undecided,
            Standing::Invalid(_) => Word::Invalid,
            _ => Word::Unsupported,
        };
        let json = with_verdict(json!({}), &function, &verdict.to_string(), &summary);
        let (json, detail) = match standing {
            Standing::Differs(version, difference) => {
                let mistake = Mistake::new(reference, &version, &difference);
                let actual = outcome_text(&version, &difference.actual);
                let mut witness = Box::new(Test::new(call(reference, &difference.witness.args)));
                witness.input = difference.witness.input.clone();
                let detail = Detail::Mistake { mistake, actual, witness };
                (Finding::between(reference, &version, *difference).json(reference, json), detail)
            }
            Standing::Invalid(why) | Standing::Unsupported(why) => {
                let reason = Reason::new(&why);
                (reason.add_to(json), Detail::Reason(reason))
            }
            _ => (json, Detail::None),
        };
        Cell { function, verdict, detail, summary, json }
    }
}

impl Mistake {
    fn new(reference: &Entry, version: &Entry, difference: &Difference) -> Mistake {
        let bare = |entry: &Entry, outcome: &Outcome| match outcome {
            Outcome::Throws(error, _) => format!("throws {}", entry.program().show_error(error)),
            Outcome::Stuck(stuck) => format!("is stuck: {}", stuck.why),
            other => outcome_text(entry, other),
        };
        let probes =
            Vec::from_iter(difference.probes.iter().map(|it| reference.program().show(it)));
        let probes = (!probes.is_empty()).then(|| format!("tried at: {}", probes.join(", ")));
        let caveats = difference.witness.caveats.iter().map(|it| format!("note: {it}"));
        Mistake {
            function: reference.title(),
            call: witness_text(reference, &difference.witness),
            expected: bare(reference, &difference.expected),
            actual: bare(version, &difference.actual),
            notes: probes.into_iter().chain(caveats).collect(),
        }
    }

    /// The call and its outcomes, indented, with `actual` for the second.
    pub(super) fn text(&self, actual: &str) -> String {
        let Mistake { call, expected, notes, .. } = self;
        let notes: String = notes.iter().map(|note| format!("\n    {note}")).collect();
        format!("    {call}\n    expected: {expected}\n    actual:   {actual}{notes}")
    }
}

impl Reason {
    fn new(why: &Diagnostic) -> Reason {
        let help = why.help().map(|help| format!(" ({help})")).unwrap_or_default();
        let at = why.location().map(|place| place.to_string());
        Reason { message: format!("{}{help}", why.message()), at }
    }

    fn add_to(&self, mut record: Value) -> Value {
        record["message"] = self.message.as_str().into();
        if let Some(at) = &self.at {
            record["at"] = at.as_str().into();
        }
        record
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.at.iter().try_for_each(|at| write!(f, "{at}: "))?;
        f.write_str(&self.message)
    }
}

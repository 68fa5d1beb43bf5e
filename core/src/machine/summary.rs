//! A summary: one path through a call on fresh unknowns, taken out of the heap so that any thread
//! can use it in place of the function's body.
//!
//! It is a pattern for the arguments, what the pattern's unknowns must meet, and how the call ends.
//! The summaries of a call are exclusive, and each stands for one way through the code, so a search
//! that takes each of them in turn has the paths of one that runs the body.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Machine;
use super::code::halt;
use super::constrain::Constraint;
use super::word::{Head, Word, kind};
use crate::arith::{Entry, Var};
use crate::int::Int;
use crate::outcome::Outcome;
use crate::stack::recurse;

/// One path through a function and all that it calls. It is only of use within its [`Task`].
///
/// [`Task`]: super::Task
#[derive(Debug, Default)]
pub struct Summary {
    pub(super) parts: Vec<Part>,
    /// The fields of each `Part::Data`, and the tables of each `Part::Free`.
    pub(super) lists: Vec<u32>,
    pub(super) args: Vec<PartId>,
    /// Pairs that differ.
    pub(super) apart: Vec<(PartId, PartId)>,
    pub(super) condition: Vec<Entry>,
    pub(super) ending: Ending,
    pub(super) cost: u64,
    pub(super) steps: u64,
    pub(super) uses: AtomicU64,
}

/// An index into [`Summary::parts`]. A part that occurs twice stands for one value.
pub(super) type PartId = u32;

#[derive(Debug)]
pub(super) enum Part {
    /// A ground word that means the same in every machine of the task.
    Known(Word),
    Big(Int),
    Data(Head, Range<usize>),
    /// Any value that has no shape of these tables.
    Free(Range<usize>),
    /// A variable of the summary's own condition.
    Symbol(Var),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Ending {
    Returns(PartId),
    /// The error, and how it ends a run.
    Throws(PartId, u32),
    /// The budget or the depth ran out.
    Cut(u32),
    /// What comes next may depend on more than a pattern can say, so the body is run after all.
    #[default]
    Open,
}

impl Summary {
    /// What the path takes from the budget.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// Whether the budget or the depth ended the path.
    pub fn is_cut(&self) -> bool {
        matches!(self.ending, Ending::Cut(_))
    }

    /// A measure of its memory, in which 1 is some tens of bytes.
    pub fn size(&self) -> usize {
        8 + self.parts.len() + self.condition.len()
    }

    /// How often a thread has taken it.
    pub fn uses(&self) -> u64 {
        self.uses.load(Ordering::Relaxed)
    }
}

impl Machine<'_> {
    /// The path that has just ended in a machine [of a call](Self::of_call). There is none if it
    /// gives a function or a cell.
    pub fn summary(&self) -> Option<Summary> {
        let ((params, budget), (end, value)) = self.call.as_ref().zip(self.ending)?;
        let (summary, parts, differences) = Default::default();
        let mut writer = Writer { machine: self, summary, parts, differences };
        let args = params.iter().map(|param| writer.part(*param)).collect::<Option<_>>()?;
        let ending = match &self.code.halts[end as usize] {
            Outcome::Returns(_) => Ending::Returns(writer.part(value)?),
            Outcome::Throws(..) => Ending::Throws(writer.part(value)?, end),
            _ if matches!(end, halt::BUDGET | halt::DEPTH) => Ending::Cut(end),
            _ => Ending::Open,
        };
        let (mut apart, mut seen) = (Vec::new(), FxHashSet::default());
        for record in std::mem::take(&mut writer.differences) {
            if let Some((a, b)) = self.heap.disequality(record).filter(|_| seen.insert(record)) {
                apart.push((writer.part(a)?, writer.part(b)?));
            }
        }
        let condition = self.state.condition.entries().into_iter().cloned().collect();
        let (cost, steps) = (budget - self.state.budget, self.state.steps);
        Some(Summary { args, apart, condition, ending, cost, steps, ..writer.summary })
    }
}

/// Every free unknown is a part of the arguments, since a pure function makes none of its own.
struct Writer<'m, 't> {
    machine: &'m Machine<'t>,
    summary: Summary,
    parts: FxHashMap<Word, PartId>,
    /// The disequalities of the unknowns that have been met.
    differences: Vec<Word>,
}

impl Writer<'_, '_> {
    fn part(&mut self, word: Word) -> Option<PartId> {
        let Machine { heap, code, .. } = self.machine;
        let word = heap.deref(word);
        if let Some(id) = self.parts.get(&word) {
            return Some(*id);
        }
        let part = match word.kind() {
            // A primitive may have brought in a constructor, which other machines number otherwise.
            _ if word.is_data() && !code.heap.has_head(word.head()) => return None,
            kind::INT => Part::Known(word),
            kind::GROUND_DATA if word.address() < code.heap.top() => Part::Known(word),
            kind::DATA | kind::GROUND_DATA => {
                let fields = heap.fields(word).iter().map(|field| recurse(|| self.part(*field)));
                let fields = fields.collect::<Option<_>>()?;
                Part::Data(word.head(), self.list(fields))
            }
            kind::VAR => {
                let mut tables = Vec::new();
                for constraint in heap.constraints(word) {
                    match constraint {
                        Constraint::Outside(table) => tables.push(table),
                        Constraint::Differs(record) => self.differences.push(record),
                        Constraint::Sort(_) => return None,
                    }
                }
                tables.reverse();
                Part::Free(self.list(tables))
            }
            kind::SYMBOL => Part::Symbol(Var(word.address())),
            _ => Part::Big(heap.read_int(word)?),
        };
        let id = self.summary.parts.len() as PartId;
        self.summary.parts.push(part);
        self.parts.insert(word, id);
        Some(id)
    }

    fn list(&mut self, items: Vec<u32>) -> Range<usize> {
        let start = self.summary.lists.len();
        self.summary.lists.extend(items);
        start..self.summary.lists.len()
    }
}

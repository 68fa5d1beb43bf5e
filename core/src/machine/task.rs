//! What a machine is to explore.

use super::code::{Code, Instr};
use super::heap::fixed;
use super::lower::{Purpose, lower};
use super::profile::Profile;
use super::shard::Top;
use super::word::Word;
use crate::arith::SmtSink;
use crate::bounds::Bounds;
use crate::diagnostic::Diagnostic;
use crate::program::{Comparing, Entry};
use crate::sort::{Sort, Sorts};
use crate::term::Term;

/// Which paths of a run matter. The machine drops the others as early as it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
    /// Those that return `true`. This result flows inward, and at the end of a path the integers
    /// that arithmetic constrains take each of their values in turn.
    True,
    /// Those that return or throw.
    Results,
    /// Those that are stuck too.
    Everything,
    /// Those that come to a target of [`Entry::until`]. A thread is dropped once the control-flow
    /// graph shows no way from it to one.
    Reached,
}

/// One or more runs on the same unknowns, lowered for a [`Machine`](super::Machine). Each path goes
/// through all of them in turn, and each has the whole budget.
pub struct Task {
    pub(super) code: Code,
    pub(super) bounds: Bounds,
    /// The sort of each unknown.
    pub(super) declared: Vec<Sort>,
    pub(super) enumerates: bool,
    /// Whether its output is kept.
    pub(super) prints: bool,
    pub(super) has_targets: bool,
    pub(super) is_frugal: bool,
    pub(super) dump: Option<SmtSink>,
    pub(super) top: Top,
    pub(super) runs: Vec<(Entry, Keep)>,
    pub(super) profile: Option<Profile>,
}

impl Task {
    /// Lowers `runs`. The unknowns are those of the first.
    pub fn new(runs: &[(&Entry, Keep)], bounds: &Bounds) -> Result<Task, Diagnostic> {
        Task::lower(runs, bounds, Purpose::Paths)
    }

    /// As [`new`](Self::new), to find where the last run differs from the first. A path on which they
    /// would run the same code ends after the first, and forks try the likelier arms first.
    pub fn comparing(runs: &[(&Entry, Keep)], bounds: &Bounds) -> Result<Task, Diagnostic> {
        Task::lower(runs, bounds, Purpose::Comparison)
    }

    /// As [`new`](Self::new), but faster, since paths do not record their choices. They can be
    /// counted but not replayed.
    pub fn counting(runs: &[(&Entry, Keep)], bounds: &Bounds) -> Result<Task, Diagnostic> {
        Task::lower(runs, bounds, Purpose::Count)
    }

    /// A new task of the same runs, for [counting](Self::counting) within other bounds.
    pub fn within(&self, bounds: &Bounds) -> Result<Task, Diagnostic> {
        Task::counting(
            &Vec::from_iter(self.runs.iter().map(|(entry, keep)| (entry, *keep))),
            bounds,
        )
    }

    /// Sends each question that is put to Z3 to `sink`.
    pub fn with_smt_sink(self, sink: Option<SmtSink>) -> Task {
        Task { dump: sink, ..self }
    }

    /// Lets a machine [with a summariser](super::Machine::with_summariser) take summaries in place
    /// of the bodies of pure functions. Code that only paths with a wanted result run is left as it is,
    /// and so is all of a task that has targets, since a summary does not say that it came to one.
    pub fn composing(mut self) -> Task {
        // A summary does not say whether its path met code that differs.
        self.code.heap.set(fixed::ALIKE, Word::boolean(false));
        let Code { instrs, pure, tables, sorts, .. } = &mut self.code;
        // The unknowns of a summary are never functions, so it lacks the arm for one.
        let has_unknown_functions = sorts.sorts.all().any(|sort| matches!(sort, Sort::Function(_)));
        let tests_for_functions = tables.iter().any(|table| table.function.is_some());
        if self.has_targets || has_unknown_functions && tests_for_functions {
            return self;
        }
        for pc in pure {
            if let Instr::Enter { cost, point } = instrs[*pc as usize] {
                instrs[*pc as usize] = Instr::Compose { cost, point };
            }
        }
        self.code.link();
        self
    }

    /// Leaves out each path that only slow arithmetic, such as Z3's, could decide.
    pub fn frugal(self) -> Task {
        Task { is_frugal: true, ..self }
    }

    /// Starts from known values in place of the unknowns, or of those given before.
    pub fn with_args(mut self, args: &[Term]) -> Result<Task, Diagnostic> {
        let Code { heap, args: unknowns, .. } = &mut self.code;
        let values: Option<Vec<_>> = args.iter().map(|arg| heap.term(arg)).collect();
        let values = values.filter(|values| values.len() == unknowns.len());
        let values = values.ok_or(Diagnostic::new("each unknown needs one known value"))?;
        unknowns.iter().zip(values).for_each(|(unknown, it)| heap.set(unknown.address(), it));
        Ok(Task { prints: true, ..self })
    }

    /// Those that it was lowered for.
    pub fn bounds(&self) -> &Bounds {
        &self.bounds
    }

    /// The sorts of the unknowns.
    pub fn sorts(&self) -> &Sorts {
        &self.code.sorts.sorts
    }

    fn lower(
        runs: &[(&Entry, Keep)],
        bounds: &Bounds,
        purpose: Purpose,
    ) -> Result<Task, Diagnostic> {
        let ((first, _), others) =
            runs.split_first().ok_or(Diagnostic::new("there is nothing to run"))?;
        others.iter().try_for_each(|(other, _)| other.must_match(first))?;
        let enumerates = runs.iter().any(|(_, keep)| *keep == Keep::True);
        Ok(Task {
            code: lower(runs, bounds, purpose)?,
            bounds: bounds.clone(),
            declared: first.unknowns().iter().map(|unknown| unknown.sort).collect(),
            enumerates,
            prints: false,
            is_frugal: false,
            has_targets: runs.iter().any(|(_, keep)| *keep == Keep::Reached),
            dump: None,
            top: Top::default(),
            runs: runs.iter().map(|(entry, keep)| (Entry::clone(entry), *keep)).collect(),
            profile: None,
        })
    }
}

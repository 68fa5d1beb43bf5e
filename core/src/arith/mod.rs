//! Decides conditions on integers.

mod condition;
mod interval;
mod model;
mod question;
mod smallest;
#[cfg(feature = "z3")]
mod z3;

use std::sync::Arc;

pub(crate) use condition::{Claim, Condition, Entry, Operand, Var};
use interval::Interval;
use model::Model;
use question::{Answer, Cache, Question};

use crate::watch::Watch;

/// Receives each question that is put to Z3, as a complete SMT-LIB script.
pub type SmtSink = Arc<dyn Fn(&str) + Send + Sync>;

/// Why a condition has no values to offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoModel {
    /// There are none.
    Unsat,
    /// The solver gave up or was stopped. This is never a proof.
    Unknown,
}

/// How much a question is worth.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effort {
    /// A path depends on it.
    Decide,
    /// It only makes a reported value smaller.
    Shrink,
}

/// Answers questions about conditions. It is fastest when each question shares most of its entries
/// with the one before, and is right in any order.
pub(crate) struct Solver {
    watch: Watch,
    dump: Option<SmtSink>,
    model: Model,
    cache: Cache,
    z3_calls: u64,
}

impl Solver {
    pub(crate) fn new(watch: Watch, dump: Option<SmtSink>) -> Solver {
        Solver { watch, dump, model: Model::default(), cache: Cache::default(), z3_calls: 0 }
    }

    /// Later questions stop when `watch` says so.
    pub(crate) fn set_watch(&mut self, watch: Watch) {
        self.watch = watch;
    }

    /// Succeeds if some values meet `condition`.
    pub(crate) fn check(&mut self, condition: &Condition) -> Result<(), NoModel> {
        self.solve(condition, Effort::Decide)
    }

    /// The number of questions put to Z3 so far.
    pub(crate) fn z3_calls(&self) -> u64 {
        self.z3_calls
    }

    fn solve(&mut self, condition: &Condition, effort: Effort) -> Result<(), NoModel> {
        self.model.follow(condition);
        if self.model.advance(&self.watch) {
            return Ok(());
        }
        let question = Question::of(&self.model);
        let answer = self.cache.get(&question).cloned();
        let answer = answer.unwrap_or_else(|| self.ask_z3(&question, effort));
        let changes: Vec<_> = question.unknowns().zip(answer.clone()?).collect();
        self.cache.insert(question, answer);
        if self.model.adopt(&changes, &self.watch) { Ok(()) } else { Err(NoModel::Unknown) }
    }

    #[cfg(feature = "z3")]
    fn ask_z3(&mut self, question: &Question, effort: Effort) -> Answer {
        let range = |var: &Var| match self.model.entry(self.model.origin(*var)) {
            Entry::Unknown(width) | Entry::Define(_, width, ..) => Interval::of(*width),
            Entry::Assume(_) => Interval::ALL,
        };
        let ranges: Vec<_> = question.vars.iter().map(range).collect();
        z3::ask(question, &ranges, effort, &self.watch, self.dump.as_ref(), &mut self.z3_calls)
    }

    #[cfg(not(feature = "z3"))]
    fn ask_z3(&mut self, _: &Question, _: Effort) -> Answer {
        Err(NoModel::Unknown)
    }

    fn least_candidate(&mut self, _: &Condition, _: Var) -> i128 {
        0
    }

    fn note_least(&mut self, _: &Condition, _: Var) {}
}

//! Decides conditions on integers.
//!
//! A question goes through layers, the cheapest first: a matrix of differences; the values that met
//! the last question; bounds and short searches; a cache; a longer search; Z3. Values are reported only
//! once the model has run the condition on them, and a layer that gives up proves nothing.

mod builtin;
mod condition;
mod interval;
mod model;
mod question;
mod repair;
mod smallest;
#[cfg(test)]
mod tests;
#[cfg_attr(not(feature = "z3"), path = "no_z3.rs")]
mod z3;
mod zone;

use std::sync::Arc;

use builtin::{Builtin, Reach};
pub(crate) use condition::{Claim, Condition, Entry, Operand, Var};
use model::Model;
use question::{Answer, Cache, Question};
use repair::{Guess, repair};
use z3::Z3;
use zone::Zone;

use crate::int::{Int, Relation};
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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effort {
    /// It only makes a reported value smaller.
    Shrink,
    /// A path depends on it.
    Decide,
}

/// Steps allowed to a search before the cache is tried, and after.
const SHORT_SEARCH: u64 = 10_000;
const LONG_SEARCH: u64 = if cfg!(feature = "z3") { 400_000 } else { 4_000_000 };

/// Answers questions about conditions. It is fastest when each question shares most of its entries
/// with the one before, and is right in any order.
pub(crate) struct Solver {
    watch: Watch,
    zone: Box<Zone>,
    model: Model,
    builtin: Builtin,
    cache: Cache,
    z3: Z3,
    /// Whether values are made smaller only as far as the cheapest layers can.
    pub(crate) hurried: bool,
    /// Whether it gives up on whatever those layers cannot decide.
    pub(crate) frugal: bool,
    /// The conditions that it has turned to.
    questions: u64,
}

/// Goes on to the next layer only if `$answer` is undecided.
macro_rules! settle {
    ($answer:expr) => {
        match $answer {
            Err(NoModel::Unknown) => {}
            decided => return decided,
        }
    };
}

impl Solver {
    pub(crate) fn new(watch: Watch, dump: Option<SmtSink>) -> Solver {
        let (zone, model, builtin, cache) = Default::default();
        let z3 = Z3::new(dump);
        let (hurried, frugal) = (false, false);
        Solver { watch, zone, model, builtin, cache, z3, hurried, frugal, questions: 0 }
    }

    /// If `repeatable`, no answer depends on the clock or on what another solver was asked.
    pub(crate) fn repeatable(mut self, repeatable: bool) -> Solver {
        self.z3.repeatable = repeatable;
        self
    }

    /// Starts from the answers that `other` has worked out.
    pub(crate) fn learn_from(&mut self, other: &mut Solver) {
        self.cache = other.cache.split();
    }

    /// Ends the Z3 of this thread, which remembers what it has been asked.
    pub(crate) fn renew_z3(&mut self) {
        self.z3.renew();
    }

    /// The steps of the machine that would have taken about as long as its questions have.
    pub(crate) fn work(&self) -> u64 {
        self.zone.work() + 4 * self.questions + self.builtin.work() + 5_000 * self.z3.calls()
    }

    /// Later questions stop when `watch` says so.
    #[cfg(test)]
    pub(crate) fn set_watch(&mut self, watch: Watch) {
        self.watch = watch;
    }

    /// Succeeds if some values meet `condition`.
    pub(crate) fn check(&mut self, condition: &Condition) -> Result<(), NoModel> {
        self.solve(condition, Effort::Decide)
    }

    /// Whether some values meet `condition`, if the first layer can tell.
    pub(crate) fn glance(&mut self, condition: &Condition) -> Option<bool> {
        self.zone.is_possible(condition)
    }

    /// Whether a comparison can be false, and whether it can be true, as far as the first layer can
    /// tell. Some values must meet `condition`.
    #[inline]
    pub(crate) fn sides(
        &mut self,
        condition: &Condition,
        relation: Relation,
        a: &Operand,
        b: &Operand,
    ) -> [Option<bool>; 2] {
        self.zone.sides(condition, relation, a, b)
    }

    /// Whether bounds and differences alone rule `condition` out.
    pub(crate) fn refutes_quickly(&mut self, condition: &Condition) -> bool {
        !self.follow(condition)
            && self.builtin.load(&self.model, &self.watch) == Err(NoModel::Unsat)
    }

    /// The number of questions put to Z3 so far.
    pub(crate) fn z3_calls(&self) -> u64 {
        self.z3.calls()
    }

    /// Turns to `condition`. True if the model already meets it.
    fn follow(&mut self, condition: &Condition) -> bool {
        self.questions += 1;
        self.builtin.keep(self.model.follow(condition));
        self.model.advance(&self.watch)
    }

    /// Changes the model only on success, and then to one that meets `condition`.
    fn solve(&mut self, condition: &Condition, effort: Effort) -> Result<(), NoModel> {
        settle!(self.solve_quickly(condition));
        if self.frugal {
            return Err(NoModel::Unknown);
        }
        // A stop may also have left the built-in solver short of the condition's end.
        self.watch.poll().map_err(|_| NoModel::Unknown)?;
        let question = Question::of(&self.model);
        if let Some(answer) = self.cache.get(&question, effort) {
            return self.adopt(&question, answer.clone()?);
        }
        let result = self.work_out(&question, effort);
        // Running out of time says nothing about the question.
        if result != Err(NoModel::Unknown) || self.watch.poll().is_ok() {
            let values = || question.unknowns().map(|var| self.model.value(var).clone()).collect();
            let answer: Answer = result.map(|()| values());
            self.cache.insert(question, effort, answer);
        }
        result
    }

    /// The layers that cost less than finding the question in the cache.
    fn solve_quickly(&mut self, condition: &Condition) -> Result<(), NoModel> {
        if self.follow(condition) {
            return Ok(());
        }
        self.builtin.load(&self.model, &self.watch)?;
        settle!(self.search(Reach::Narrow, SHORT_SEARCH));
        settle!(self.repair(Guess::Crossing));
        settle!(self.search(Reach::Near, SHORT_SEARCH));
        self.repair(Guess::Telling)
    }

    fn work_out(&mut self, question: &Question, effort: Effort) -> Result<(), NoModel> {
        // With every unknown fixed, only numbers too long for the built-in solver are in the way.
        let forced =
            question.unknowns().map(|var| Some((var, self.builtin.range(var).single()?.into())));
        if let Some(changes) = forced.collect::<Option<Vec<_>>>() {
            self.model.adopt_forced(&changes, &self.watch)?;
            self.builtin.agree(&self.model);
            return Ok(());
        }
        settle!(self.search(Reach::Far, LONG_SEARCH));
        settle!(self.search(Reach::Narrow, LONG_SEARCH));
        settle!(self.search(Reach::Near, LONG_SEARCH / 16));
        let ranges: Vec<_> = question.vars.iter().map(|&var| self.builtin.range(var)).collect();
        let accept = |values| self.model.adopt(&question.changes(values), &self.watch);
        self.z3.ask(question, &ranges, effort, &self.watch, accept)?;
        self.builtin.agree(&self.model);
        Ok(())
    }

    fn search(&mut self, reach: Reach, work: u64) -> Result<(), NoModel> {
        let changes = self.builtin.search(reach, work, &self.watch)?;
        if self.model.adopt(&changes, &self.watch) {
            return Ok(());
        }
        self.builtin.agree(&self.model);
        Err(NoModel::Unknown)
    }

    fn repair(&mut self, guess: Guess) -> Result<(), NoModel> {
        let repaired = repair(&mut self.model, guess, &self.watch);
        repaired.then(|| self.builtin.agree(&self.model)).ok_or(NoModel::Unknown)
    }

    fn adopt(&mut self, question: &Question, values: Vec<Int>) -> Result<(), NoModel> {
        let adopted = self.model.adopt(&question.changes(values), &self.watch);
        adopted.then(|| self.builtin.agree(&self.model)).ok_or(NoModel::Unknown)
    }
}

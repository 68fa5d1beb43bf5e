//! The part of a condition that bears on the entries not yet met, and a cache of answers to such
//! parts.

use rustc_hash::{FxHashMap, FxHashSet};

use super::condition::{Claim, Entry, Operand, Var};
use super::model::Model;
use super::{Effort, NoModel};
use crate::int::Int;

/// Values for a question's unknowns, in order.
pub(super) type Answer = Result<Vec<Int>, NoModel>;

/// A condition of its own, numbered afresh so that it reads the same on every path that has it.
pub(super) struct Question {
    pub(super) entries: Vec<Entry>,
    /// For each of its variables, the one in the whole condition.
    pub(super) vars: Vec<Var>,
}

impl Question {
    /// Takes the assumptions that are linked by variables to one not yet met, and what they read.
    pub(super) fn of(model: &Model) -> Question {
        let is_claim = |index: &usize| model.introduced(*index).is_none();
        let unmet = (model.met()..model.len()).filter(is_claim);
        let linked = closure(model, unmet.collect(), true);
        let mut needed: Vec<_> =
            closure(model, linked.into_iter().filter(is_claim).collect(), false)
                .into_iter()
                .collect();
        needed.sort_unstable();

        let vars: Vec<_> = needed.iter().filter_map(|&index| model.introduced(index)).collect();
        let rename = |operand: &Operand| match operand {
            Operand::Known(_) => operand.clone(),
            Operand::Var(var) => Operand::Var(Var(vars.partition_point(|v| v < var) as u32)),
        };
        let entries = needed.iter().map(|&index| match model.entry(index) {
            Entry::Unknown(width) => Entry::Unknown(*width),
            Entry::Define(op, width, a, b) => Entry::Define(*op, *width, rename(a), rename(b)),
            Entry::Assume(Claim::Compare(relation, a, b)) => {
                Entry::Assume(Claim::Compare(*relation, rename(a), rename(b)))
            }
            Entry::Assume(Claim::AnyDiffers(pairs)) => Entry::Assume(Claim::AnyDiffers(
                pairs.iter().map(|(a, b)| (rename(a), rename(b))).collect(),
            )),
        });
        Question { entries: entries.collect(), vars }
    }

    /// Pairs its unknowns with the values of an answer.
    pub(super) fn changes(&self, values: Vec<Int>) -> Vec<(Var, Int)> {
        self.unknowns().zip(values).collect()
    }

    /// Its unknowns, as the whole condition numbers them.
    pub(super) fn unknowns(&self) -> impl Iterator<Item = Var> {
        let introductions = self.entries.iter().filter(|entry| !matches!(entry, Entry::Assume(_)));
        let pairs = introductions.zip(&self.vars);
        pairs.filter(|(entry, _)| matches!(entry, Entry::Unknown(_))).map(|(_, var)| *var)
    }
}

/// The entries reached by going to what an entry reads and, if asked, to what reads it.
fn closure(model: &Model, mut pending: Vec<usize>, readers_too: bool) -> FxHashSet<usize> {
    let mut reached = FxHashSet::default();
    while let Some(index) = pending.pop() {
        if reached.insert(index) {
            model.entry(index).reads(|var| pending.push(model.origin(var)));
            if readers_too && let Some(var) = model.introduced(index) {
                pending.extend(model.readers(var));
            }
        }
    }
    reached
}

/// Answers to questions that took real work.
#[derive(Clone, Default)]
pub(super) struct Cache {
    answers: FxHashMap<Vec<Entry>, (Effort, Answer)>,
    entries: usize,
    /// How often its capacity has been halved.
    halvings: u32,
}

impl Cache {
    /// It starts over beyond this many entries in its keys, some 12 MB.
    const CAPACITY: usize = 1 << 18;
    const MOST_HALVINGS: u32 = 4;

    /// A copy, which shares the capacity with this one.
    pub(super) fn split(&mut self) -> Cache {
        self.halvings = (self.halvings + 1).min(Cache::MOST_HALVINGS);
        self.clone()
    }

    /// Having given up counts as an answer, unless more effort is now on offer.
    pub(super) fn get(&self, question: &Question, effort: Effort) -> Option<&Answer> {
        let (spent, answer) = self.answers.get(&question.entries)?;
        (*spent >= effort || *answer != Err(NoModel::Unknown)).then_some(answer)
    }

    pub(super) fn insert(&mut self, question: Question, effort: Effort, answer: Answer) {
        if self.entries > Cache::CAPACITY >> self.halvings {
            *self = Cache { halvings: self.halvings, ..Cache::default() };
        }
        self.entries += question.entries.len();
        self.answers.insert(question.entries, (effort, answer));
    }
}

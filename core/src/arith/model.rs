//! The condition being asked about, with values that meet as much of it as is known.
//!
//! This is the only judge of values. Other layers propose values for the unknowns, and
//! [`Model::adopt`] runs the entries on them with the operators of concrete execution.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::NoModel;
use super::condition::{Claim, Condition, Entry, Operand, Var};
use crate::int::{Int, Relation};
use crate::watch::Watch;

/// Arithmetic on longer numbers is slow enough to poll the watch for.
const LONG_BITS: u64 = 1 << 12;

struct Variable {
    value: Int,
    /// The entry that introduces it.
    origin: u32,
    /// The entries that read it, oldest first, but for those in `limits`.
    readers: SmallVec<[u32; 6]>,
    /// The entries that keep it from, above or below a constant. A loop can make thousands, so
    /// they are checked through `tightest` and `Model::excluded`.
    limits: Vec<u32>,
    /// The entries that raised its lower bound, and those that lowered its upper one.
    tightest: [SmallVec<[u32; 2]>; 2],
}

#[derive(Default)]
pub(super) struct Model {
    /// Every non-empty prefix of the condition, shortest first.
    prefixes: Vec<Condition>,
    variables: Vec<Variable>,
    /// The values meet this many leading entries.
    met: usize,
    /// The first entry that says `var != value`, so that a long run of them is checked at once.
    excluded: FxHashMap<(Var, Int), u32>,
    /// A bit for each entry to run again. All are clear between calls.
    stale: Vec<u64>,
    replaced: Vec<(Var, Int)>,
    /// An operator was not computed, being too large or too late.
    gave_up: bool,
}

/// A comparison other than `==` of a variable with a constant, the variable first.
fn limit(entry: &Entry) -> Option<(Var, Relation, &Int)> {
    let Entry::Assume(Claim::Compare(relation, a, b)) = entry else { return None };
    match (relation, a, b) {
        (Relation::Eq, ..) => None,
        (_, Operand::Var(var), Operand::Known(n)) => Some((*var, *relation, n)),
        (_, Operand::Known(n), Operand::Var(var)) => Some((*var, relation.mirrored(), n)),
        _ => None,
    }
}

/// The index in `Variable::tightest` for an order.
fn side(relation: Relation) -> usize {
    usize::from(matches!(relation, Relation::Lt | Relation::Le))
}

impl Model {
    pub(super) fn len(&self) -> usize {
        self.prefixes.len()
    }

    /// The number of leading entries that the values meet.
    pub(super) fn met(&self) -> usize {
        self.met
    }

    pub(super) fn entry(&self, index: usize) -> &Entry {
        self.prefixes[index].split_last().expect("no prefix is empty").0
    }

    /// The variable that an entry introduces, if it is not an assumption.
    pub(super) fn introduced(&self, index: usize) -> Option<Var> {
        let introduces = !matches!(self.entry(index), Entry::Assume(_));
        introduces.then(|| Var(self.prefixes[index].vars() as u32 - 1))
    }

    /// The entry that introduces `var`.
    pub(super) fn origin(&self, var: Var) -> usize {
        self.variables[var.0 as usize].origin as usize
    }

    /// The entries that read `var`.
    pub(super) fn readers(&self, var: Var) -> impl Iterator<Item = usize> {
        let variable = &self.variables[var.0 as usize];
        variable.readers.iter().chain(&variable.limits).map(|&index| index as usize)
    }

    pub(super) fn value(&self, var: Var) -> &Int {
        &self.variables[var.0 as usize].value
    }

    pub(super) fn operand<'a>(&'a self, operand: &'a Operand) -> &'a Int {
        match operand {
            Operand::Known(n) => n,
            Operand::Var(var) => self.value(*var),
        }
    }

    /// Turns to `condition`, and returns how many entries it shares with the one before.
    pub(super) fn follow(&mut self, condition: &Condition) -> usize {
        let mut fresh = SmallVec::<[&Condition; 8]>::new();
        let mut shared = condition;
        while let Some((_, earlier)) = shared.split_last()
            && !self.prefixes.get(earlier.len()).is_some_and(|held| held.is(shared))
        {
            fresh.push(shared);
            shared = earlier;
        }
        while self.len() > shared.len() {
            self.pop();
        }
        self.met = self.met.min(shared.len());
        fresh.into_iter().rev().for_each(|prefix| self.push(prefix));
        shared.len()
    }

    fn push(&mut self, prefix: &Condition) {
        let (entry, earlier) = prefix.split_last().expect("no prefix is empty");
        let index = earlier.len() as u32;
        if let Some((var, relation, n)) = limit(entry) {
            if relation == Relation::Ne {
                self.excluded.entry((var, n.clone())).or_insert(index);
            } else if self.is_tighter(var, relation, n) {
                self.variables[var.0 as usize].tightest[side(relation)].push(index);
            }
            self.variables[var.0 as usize].limits.push(index);
        } else {
            entry.reads(|var| self.variables[var.0 as usize].readers.push(index));
        }
        self.variables.resize_with(prefix.vars(), || Variable {
            value: 0.into(),
            origin: index,
            readers: SmallVec::new(),
            limits: Vec::new(),
            tightest: Default::default(),
        });
        self.prefixes.push(prefix.clone());
    }

    /// Whether a new bound implies the tightest so far. If not, that one implies it.
    fn is_tighter(&self, var: Var, relation: Relation, n: &Int) -> bool {
        let tightest = self.variables[var.0 as usize].tightest[side(relation)].last();
        let old = tightest.and_then(|&index| limit(self.entry(index as usize)));
        old.is_none_or(|(_, _, old)| !relation.holds(old, n))
    }

    fn pop(&mut self) {
        let Some(prefix) = self.prefixes.pop() else { return };
        let (entry, earlier) = prefix.split_last().expect("no prefix is empty");
        if let Some((var, relation, n)) = limit(entry) {
            let variable = &mut self.variables[var.0 as usize];
            let (index, key) = (variable.limits.pop(), (var, n.clone()));
            if relation == Relation::Ne && self.excluded.get(&key) == index.as_ref() {
                self.excluded.remove(&key);
            } else if variable.tightest[side(relation)].last() == index.as_ref() {
                variable.tightest[side(relation)].pop();
            }
        } else {
            entry.reads(|var| _ = self.variables[var.0 as usize].readers.pop());
        }
        self.variables.truncate(earlier.vars());
    }

    /// Runs the entries not yet met, up to the first that fails. True if none does.
    pub(super) fn advance(&mut self, watch: &Watch) -> bool {
        while self.met < self.len() && self.run(self.met, watch) {
            self.met += 1;
        }
        self.replaced.clear();
        self.met == self.len()
    }

    /// Gives new values to some unknowns if the whole condition then holds. Otherwise nothing
    /// changes.
    pub(super) fn adopt(&mut self, changes: &[(Var, Int)], watch: &Watch) -> bool {
        for (var, value) in changes {
            debug_assert!(matches!(self.entry(self.origin(*var)), Entry::Unknown(_)));
            self.assign(*var, value.clone());
        }
        let holds = self.rerun(watch) && (self.met..self.len()).all(|index| self.run(index, watch));
        if holds {
            self.met = self.len();
            self.replaced.clear();
        }
        while let Some((var, old)) = self.replaced.pop() {
            self.variables[var.0 as usize].value = old;
        }
        holds
    }

    /// As [`Model::adopt`], for values that the condition leaves no choice about. A claim that
    /// fails on them refutes it.
    pub(super) fn adopt_forced(
        &mut self,
        changes: &[(Var, Int)],
        watch: &Watch,
    ) -> Result<(), NoModel> {
        self.gave_up = false;
        match self.adopt(changes, watch) {
            true => Ok(()),
            false if self.gave_up => Err(NoModel::Unknown),
            false => Err(NoModel::Unsat),
        }
    }

    /// Runs, in order, those entries already met that the replaced values bear on.
    fn rerun(&mut self, watch: &Watch) -> bool {
        let words = self.met.div_ceil(64);
        if self.stale.len() < words {
            self.stale.resize(words, 0);
        }
        let (mut word, mut end, mut seen, mut holds) = (usize::MAX, 0, 0, true);
        while holds {
            for &(var, _) in &self.replaced[seen..] {
                let variable = &self.variables[var.0 as usize];
                let excluded = (!variable.limits.is_empty())
                    .then(|| self.excluded.get(&(var, variable.value.clone())))
                    .flatten();
                // An unknown's own entry checks its width.
                let own = matches!(self.entry(variable.origin as usize), Entry::Unknown(_));
                let own = own.then_some(&variable.origin);
                let bounds = variable.tightest.iter().filter_map(|entries| entries.last());
                for &index in variable.readers.iter().chain(excluded).chain(bounds).chain(own) {
                    let index = index as usize;
                    if index < self.met {
                        self.stale[index / 64] |= 1 << (index % 64);
                        (word, end) = (word.min(index / 64), end.max(index / 64 + 1));
                    }
                }
            }
            seen = self.replaced.len();
            while word < end && self.stale[word] == 0 {
                word += 1;
            }
            if word >= end {
                return true;
            }
            let index = word * 64 + self.stale[word].trailing_zeros() as usize;
            self.stale[word] &= self.stale[word] - 1;
            holds = self.run(index, watch);
        }
        self.stale[word..end].fill(0);
        false
    }

    fn run(&mut self, index: usize, watch: &Watch) -> bool {
        let newest = || Var(self.prefixes[index].vars() as u32 - 1);
        match self.entry(index) {
            Entry::Unknown(width) => width.contains(self.value(newest())),
            Entry::Define(op, width, a, b) => {
                match op.apply(*width, self.operand(a), self.operand(b)) {
                    Ok(n) if n.bits() < LONG_BITS || watch.poll().is_ok() => {
                        self.assign(newest(), n);
                        true
                    }
                    _ => {
                        self.gave_up = true;
                        false
                    }
                }
            }
            Entry::Assume(Claim::Compare(relation, a, b)) => {
                relation.holds(self.operand(a), self.operand(b))
            }
            Entry::Assume(Claim::AnyDiffers(pairs)) => {
                pairs.iter().any(|(a, b)| self.operand(a) != self.operand(b))
            }
        }
    }

    fn assign(&mut self, var: Var, value: Int) {
        let slot = &mut self.variables[var.0 as usize].value;
        if *slot != value {
            self.replaced.push((var, std::mem::replace(slot, value)));
        }
    }
}

//! The disequalities of a path by the unknowns that they speak of, so that a test need not look at all.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::constraints::{Constraints, State, Unifier};
use crate::arith::Claim;
use crate::term::Term;

/// An unknown with this many values can meet any disequalities, as long as they are fewer.
const PLENTY: u64 = 1 << 20;

type Set<T> = IndexSet<T, FxBuildHasher>;

/// What one free unknown must differ from.
#[derive(Default)]
pub(super) struct Others {
    pub(super) known: Set<Term>,
    /// Free ones with plenty of values, and those that the arithmetic knows. Some may have been bound
    /// since, and then what they are bound to is listed too.
    pub(super) unknowns: Set<u32>,
    /// Whether it is in a disequality that those two do not tell of.
    pub(super) is_entangled: bool,
    disequalities: Set<usize>,
}

/// A disequality that is left to integers alone becomes a claim of the condition as well.
#[derive(Default)]
pub(crate) struct Apart {
    others: FxHashMap<u32, Others>,
    indexed: usize,
    claimed: FxHashSet<usize>,
    /// Whether a disequality ties an unknown with few values to the arithmetic, which takes a search.
    is_tight: bool,
}

impl Constraints {
    pub(super) fn has_plenty(&self, id: u32) -> bool {
        let State::Free { sorts, excluded } = &self.unknowns[id as usize] else { return false };
        sorts.len() <= 1 && sorts.iter().all(|sort| self.sorts.count(*sort, excluded) >= PLENTY)
    }
}

impl Apart {
    /// Starts over, after the constraints have changed in ways that it has not been told of.
    pub(crate) fn forget(&mut self) {
        *self = Apart { claimed: std::mem::take(&mut self.claimed), ..Apart::default() };
    }

    pub(super) fn others(&self, id: u32) -> Option<&Others> {
        self.others.get(&id)
    }

    /// Takes in the new disequalities, and says whether each unknown can be looked at by itself.
    pub(super) fn catch_up(&mut self, constraints: &mut Constraints) -> bool {
        while self.indexed < constraints.disequalities.len() {
            self.index(constraints, self.indexed);
            self.indexed += 1;
        }
        !self.is_tight && (self.indexed as u64) < PLENTY
    }

    /// Looks again at the disequalities of `id`, if it is no longer free.
    pub(super) fn release(&mut self, constraints: &mut Constraints, id: u32) {
        if !matches!(constraints.unknowns[id as usize], State::Free { .. })
            && let Some(others) = self.others.remove(&id)
        {
            others.disequalities.into_iter().for_each(|index| self.index(constraints, index));
        }
    }

    fn index(&mut self, constraints: &mut Constraints, index: usize) {
        let unifier = constraints.unifier(&constraints.disequalities[index]);
        let Some(Unifier { bindings, equations }) = unifier else { return };
        if bindings.is_empty() {
            if self.claimed.insert(index) {
                let mut operands = |(a, b)| constraints.operand(&a).zip(constraints.operand(&b));
                let pairs = equations.into_iter().filter_map(&mut operands).collect();
                constraints.condition.assume(Claim::differs(pairs));
            }
            return;
        }
        let is_alone = bindings.len() == 1 && equations.is_empty();
        let bindings =
            Vec::from_iter(bindings.iter().map(|(id, it)| (*id, constraints.resolve(it))));
        if is_alone && bindings[0].1.is_known() {
            self.entry(bindings[0].0, index).known.insert(bindings[0].1.clone());
            return;
        }
        // Such an unknown can meet it whatever the others become, so they need not know of it.
        let suffices = |(id, value): &&(u32, Term)| {
            !matches!(value, Term::Unknown(_)) && constraints.has_plenty(*id)
        };
        if let Some((id, _)) = bindings.iter().find(suffices) {
            self.entry(*id, index).is_entangled = true;
            return;
        }
        let parts = bindings.iter().flat_map(|(_, value)| value.parts());
        let parts =
            parts.filter_map(|it| if let Term::Unknown(id) = it { Some(*id) } else { None });
        let (free, integers): (Vec<_>, Vec<_>) = parts
            .chain(bindings.iter().map(|(id, _)| *id))
            .partition(|id| matches!(constraints.unknowns[*id as usize], State::Free { .. }));
        let have_plenty = free.iter().all(|id| constraints.has_plenty(*id));
        self.is_tight |= !(have_plenty || integers.is_empty() && equations.is_empty());
        for member in free {
            let others = self.entry(member, index);
            match bindings[0] {
                (id, Term::Unknown(other)) if is_alone && have_plenty => {
                    others.unknowns.insert(if member == id { other } else { id });
                }
                _ => others.is_entangled = true,
            }
        }
    }

    fn entry(&mut self, id: u32, index: usize) -> &mut Others {
        let others = self.others.entry(id).or_default();
        others.disequalities.insert(index);
        others
    }
}

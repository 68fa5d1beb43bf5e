//! The built-in solver: bounds, differences, elimination and a bounded search.
//!
//! It works in `i128`, and weakens or gives up on what does not fit. Its refutations are proofs.
//! The values that it finds are proposals, which the model checks.
//!
//! It catches up with the condition only when the model fails a claim. Between questions its
//! settled values are the model's; speed depends on that, and soundness does not.

mod constraint;
mod domains;
mod eliminate;
mod linear;
mod search;
mod store;
mod translate;

use smallvec::SmallVec;

use domains::Conflict;
use linear::{Atom, Linear};
pub(super) use search::Reach;
use search::Search;
use store::{Definition, Mark, Store};

use super::NoModel;
use super::condition::{Claim, Entry, Operand, Var};
use super::interval::{Interval, limited};
use super::model::Model;
use crate::int::Int;
use crate::watch::Watch;

/// New values for some unknowns.
pub(super) type Changes = SmallVec<[(Var, Int); 8]>;

#[derive(Default)]
pub(super) struct Builtin {
    store: Store,
    /// Each variable as a sum of atoms.
    forms: Vec<Linear>,
    /// For each entry taken in, the store and the number of variables before it.
    marks: Vec<(Mark, usize)>,
    /// This many of those entries are still the condition's.
    shared: usize,
    /// The constraints from this one on come from entries that the model does not meet.
    unchecked: usize,
}

impl Builtin {
    /// The steps that it has taken.
    pub(super) fn work(&self) -> u64 {
        self.store.work
    }

    /// Notes that only the first `shared` entries are unchanged.
    pub(super) fn keep(&mut self, shared: usize) {
        self.shared = self.shared.min(shared);
    }

    /// Takes in the model's condition and propagates it. Every other method needs this done.
    pub(super) fn load(&mut self, model: &Model, watch: &Watch) -> Result<(), NoModel> {
        let kept = self.shared.min(model.met());
        if let Some(&(mark, vars)) = self.marks.get(kept) {
            self.store.undo(mark);
            self.forms.truncate(vars);
            self.marks.truncate(kept);
        }
        self.store.domains.reset_moved();
        self.shared = kept;
        let mut polled = self.store.work;
        for index in kept..model.len() {
            if index == model.met() {
                self.unchecked = self.store.constraints.len();
            }
            if self.store.work - polled > 1 << 16 {
                watch.poll().map_err(|_| NoModel::Unknown)?;
                polled = self.store.work;
            }
            self.marks.push((self.store.mark(), self.forms.len()));
            self.store.work += 1;
            if self.enter(model, index).is_err() {
                debug_assert!(index >= model.met(), "refuted entries that the model meets");
                return Err(NoModel::Unsat);
            }
            self.shared += 1;
        }
        Ok(())
    }

    fn form(&mut self, operand: &Operand) -> Linear {
        match operand {
            Operand::Known(n) => self.store.known(n),
            Operand::Var(var) => self.store.current(&self.forms[var.0 as usize]),
        }
    }

    fn enter(&mut self, model: &Model, index: usize) -> Result<(), Conflict> {
        match model.entry(index) {
            Entry::Unknown(width) => {
                let atom = self.store.unknown(Var(self.forms.len() as u32), *width);
                self.forms.push(atom.into());
                self.settle(atom, model);
            }
            Entry::Define(op, width, a, b) => {
                let (a, b) = (self.form(a), self.form(b));
                self.forms.push(self.store.apply(*op, *width, a, b));
            }
            Entry::Assume(Claim::Compare(relation, a, b)) => {
                let (a, b) = (self.form(a), self.form(b));
                self.store.compare(*relation, a, b)?;
            }
            Entry::Assume(Claim::AnyDiffers(pairs)) => {
                let pairs: Vec<_> =
                    pairs.iter().map(|(a, b)| (self.form(a), self.form(b))).collect();
                self.store.any_differs(pairs)?;
            }
        }
        self.store.propagate()
    }

    fn settle(&mut self, atom: Atom, model: &Model) {
        if let Definition::Unknown(var) = self.store.definition(atom) {
            self.store.domains.settle(atom, Interval::around(model.value(*var)).nearest(0));
        } else {
            self.store.compute(atom);
        }
    }

    /// Takes over the model's values, after something else has changed them.
    pub(super) fn agree(&mut self, model: &Model) {
        self.store.domains.reset_moved();
        (0..self.store.links.len() as u32).for_each(|index| self.settle(Atom(index), model));
    }

    /// Searches for about `work` steps, and a few more for each constraint. If the model rejects
    /// the changes, [`Builtin::agree`] must follow.
    pub(super) fn search(
        &mut self,
        reach: Reach,
        work: u64,
        watch: &Watch,
    ) -> Result<Changes, NoModel> {
        let (mark, work) = (self.store.mark(), work + 16 * self.store.constraints.len() as u64);
        let found = Search::new(&mut self.store, watch, self.unchecked, reach, work).run();
        let changes = found.map(|()| {
            let store = &self.store;
            let changes =
                store.domains.moved().iter().filter_map(|&atom| match store.definition(atom) {
                    Definition::Unknown(var) => Some((*var, store.domains.value(atom).into())),
                    _ => None,
                });
            let changes = changes.collect();
            self.store.domains.settle_moved();
            changes
        });
        self.store.undo(mark);
        changes
    }

    /// Bounds that the condition implies.
    pub(super) fn range(&self, var: Var) -> Interval {
        self.store.domains.range(&self.forms[var.0 as usize])
    }

    /// `var` as an atom plus a constant.
    fn offset(&self, var: Var) -> Option<(Atom, i128)> {
        let form = self.store.current(&self.forms[var.0 as usize]);
        matches!(form.terms[..], [(_, 1)]).then(|| (form.terms[0].0, form.constant))
    }

    /// The first value in the order 0, 1, -1, 2 that bounds and holes leave `var`.
    pub(super) fn first_candidate(&self, var: Var) -> i128 {
        let nearest = self.range(var).nearest(0);
        let hole = self.offset(var).and_then(|(atom, offset)| {
            let hole = self.store.domains.hole(atom, nearest - offset)?;
            Some((hole.low + offset - 1, hole.high + offset + 1))
        });
        match hole {
            Some((below, above)) if nearest == 0 => {
                if above <= -below {
                    above
                } else {
                    below
                }
            }
            _ => nearest,
        }
    }

    /// Records that the condition implies `var` is not before `first` in that order. Then listing
    /// its values one by one does not rule out the earlier ones again for each.
    pub(super) fn note_first(&mut self, var: Var, first: &Int) -> Option<()> {
        let ((atom, offset), first) = (self.offset(var)?, limited(first.to_i128()?)?);
        let low = limited(1 - first.abs() - offset)?;
        let high = limited(first.abs() - i128::from(first > 0) - offset)?;
        let excluded = self.store.domains.exclude(atom, Interval { low, high });
        let consistent = excluded.and_then(|()| self.store.propagate()).is_ok();
        debug_assert!(consistent, "refuted a condition that the model meets");
        Some(())
    }
}

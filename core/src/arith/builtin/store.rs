//! Atoms and the constraints on them, with a trail to take them back.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::constraint::{Constraint, Operation, exclude_root};
use super::domains::{Conflict, Domains};
use super::linear::{Atom, Linear};
use crate::arith::condition::Var;
use crate::arith::interval::{INFINITY, Interval, floor_div, limited};
use crate::int::{Int, IntOp, Width};

/// What an atom stands for. Equal definitions share one atom.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Definition {
    Unknown(Var),
    /// A constant beyond the limit, of which only that is used.
    Huge(Int),
    /// A sum too long to copy around.
    Sum(Linear),
    Result(Operation),
    /// This atom is the quotient, and the next is the remainder.
    Quotient(Division),
    Remainder,
}

/// A division by a positive constant. Wrapping is one, by the width's modulus.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Division {
    pub(super) of: Linear,
    pub(super) by: i128,
    /// The least remainder, or `None` if that has the sign of the dividend.
    pub(super) least: Option<i128>,
}

pub(super) struct Links {
    pub(super) definition: Arc<Definition>,
    /// Whether its definition is among the constraints. That waits until a claim depends on it.
    pub(super) active: bool,
    /// It equals an older atom plus a constant.
    pub(super) alias: Option<(Atom, i128)>,
    /// The constraints to revise when its bounds change, and those that wait until it is fixed.
    pub(super) on_bounds: SmallVec<[u32; 6]>,
    pub(super) on_fixed: SmallVec<[u32; 6]>,
    /// Atoms that are at least this one plus a constant.
    above: Vec<(Atom, i128)>,
}

enum Undo {
    Atom,
    Constraint,
    Active(Atom),
    Alias(Atom),
    Above(Atom),
}

#[derive(Clone, Copy)]
pub(super) struct Mark(usize, usize);

#[derive(Default)]
pub(super) struct Store {
    pub(super) domains: Domains,
    pub(super) links: Vec<Links>,
    pub(super) constraints: Vec<Constraint>,
    /// A count of steps, by which searches are bounded.
    pub(super) work: u64,
    interned: FxHashMap<Arc<Definition>, Atom>,
    trail: Vec<Undo>,
    raised: VecDeque<Atom>,
}

/// The remainder that goes with a quotient.
pub(super) fn remainder(quotient: Atom) -> Atom {
    Atom(quotient.0 + 1)
}

impl Store {
    pub(super) fn mark(&self) -> Mark {
        Mark(self.domains.mark(), self.trail.len())
    }

    pub(super) fn undo(&mut self, Mark(domains, trail): Mark) {
        self.domains.undo(domains);
        for undo in self.trail.drain(trail..).rev() {
            match undo {
                Undo::Atom => {
                    self.domains.pop();
                    let definition = self.links.pop().expect("the trail has its atom").definition;
                    if !matches!(*definition, Definition::Unknown(_) | Definition::Remainder) {
                        self.interned.remove(&definition);
                    }
                }
                Undo::Constraint => {
                    let constraint = self.constraints.pop().expect("the trail has its constraint");
                    constraint
                        .each_atom(|atom| _ = self.links[atom.index()].list(&constraint).pop());
                }
                Undo::Active(atom) => self.links[atom.index()].active = false,
                Undo::Alias(atom) => self.links[atom.index()].alias = None,
                Undo::Above(atom) => _ = self.links[atom.index()].above.pop(),
            }
        }
    }

    pub(super) fn definition(&self, atom: Atom) -> &Definition {
        &self.links[atom.index()].definition
    }

    pub(super) fn unknown(&mut self, var: Var, width: Width) -> Atom {
        self.push(Arc::new(Definition::Unknown(var)), Interval::of(width))
    }

    /// The atom for `definition`, whose values are all within `bounds`.
    pub(super) fn intern(&mut self, definition: Definition, bounds: Interval) -> Atom {
        if let Some(atom) = self.interned.get(&definition) {
            return *atom;
        }
        let definition = Arc::new(definition);
        let atom = self.push(definition.clone(), bounds);
        if let Definition::Quotient(Division { by, least, .. }) = *definition {
            let (low, high) = least.map_or((1 - by, by - 1), |least| (least, least + by - 1));
            self.push(Arc::new(Definition::Remainder), Interval::new(low, high));
        }
        self.interned.insert(definition, atom);
        atom
    }

    fn push(&mut self, definition: Arc<Definition>, bounds: Interval) -> Atom {
        let active = matches!(*definition, Definition::Unknown(_) | Definition::Huge(_));
        let (on_bounds, on_fixed, above) = Default::default();
        self.links.push(Links { definition, active, alias: None, on_bounds, on_fixed, above });
        self.trail.push(Undo::Atom);
        self.domains.push(bounds)
    }

    /// Calls `visit` on the atoms that `atom` is defined from.
    pub(super) fn each_operand(&self, atom: Atom, mut visit: impl FnMut(Atom)) {
        match self.definition(atom) {
            Definition::Unknown(_) | Definition::Huge(_) => {}
            Definition::Sum(form) => form.atoms().for_each(visit),
            Definition::Quotient(division) => division.of.atoms().for_each(visit),
            Definition::Result(operation) => operation.atoms().for_each(visit),
            Definition::Remainder => visit(Atom(atom.0 - 1)),
        }
    }

    /// Adds the definitions that `form` depends on.
    pub(super) fn activate(&mut self, form: &Linear) -> Result<(), Conflict> {
        if form.atoms().all(|atom| self.links[atom.index()].active) {
            return Ok(());
        }
        let mut pending: SmallVec<[Atom; 16]> = form.atoms().collect();
        let mut reached = SmallVec::<[Atom; 16]>::new();
        while let Some(atom) = pending.pop() {
            if !std::mem::replace(&mut self.links[atom.index()].active, true) {
                self.trail.push(Undo::Active(atom));
                self.each_operand(atom, |operand| pending.push(operand));
                reached.push(atom);
            }
        }
        reached.sort_unstable();
        reached.into_iter().try_for_each(|atom| {
            self.compute(atom);
            self.define(atom)
        })
    }

    /// Gives a defined atom the value that follows from its operands' values, if that fits.
    pub(super) fn compute(&mut self, atom: Atom) -> Option<()> {
        let value = match &*self.links[atom.index()].definition {
            Definition::Unknown(_) | Definition::Huge(_) | Definition::Remainder => return None,
            Definition::Sum(form) => self.domains.evaluate(form)?,
            Definition::Result(operation) => operation.evaluate(&self.domains)?,
            Definition::Quotient(Division { of, by, least }) => {
                let of = self.domains.evaluate(of)?;
                let quotient = least.map_or_else(|| of / by, |least| floor_div(of - least, *by));
                self.domains.settle(remainder(atom), of - quotient * by);
                quotient
            }
        };
        self.domains.settle(atom, value);
        Some(())
    }

    fn define(&mut self, atom: Atom) -> Result<(), Conflict> {
        // The defined atoms are newer than their operands, so their terms go last.
        let equation = |form: &Linear, terms: &[(Atom, i128)]| {
            let mut form = form.clone();
            form.terms.extend_from_slice(terms);
            form
        };
        match &*self.links[atom.index()].definition.clone() {
            Definition::Unknown(_) | Definition::Huge(_) | Definition::Remainder => Ok(()),
            Definition::Sum(form) => self.within(equation(form, &[(atom, -1)]), Interval::point(0)),
            Definition::Result(operation) => {
                self.add(Constraint::Computes(atom, Box::new(operation.clone())))
            }
            Definition::Quotient(Division { of, by, least }) => {
                self.within(
                    equation(of, &[(atom, -by), (remainder(atom), -1)]),
                    Interval::point(0),
                )?;
                if least.is_some() {
                    return Ok(());
                }
                let (a, b) = (of.clone(), Linear::constant(*by));
                let sign = Operation { op: IntOp::Rem, width: Width::Unbounded, a, b };
                self.add(Constraint::Computes(remainder(atom), Box::new(sign)))
            }
        }
    }

    /// Says that `form`, whose atoms are active, is within `range`.
    pub(super) fn within(&mut self, form: Linear, range: Interval) -> Result<(), Conflict> {
        let (form, mut range) = form.normalized(range);
        let newest = match form.terms[..] {
            _ if range.is_empty() => return Err(Conflict),
            [] => return if range.contains(0) { Ok(()) } else { Err(Conflict) },
            [(atom, _)] => return self.domains.confine(atom, range),
            [.., (newest, _)] => newest,
        };
        // Programs often repeat a comparison, and the two versions in a `diff` nearly always do.
        let recent = self.links[newest.index()].on_bounds.iter().rev().take(16);
        let earlier =
            recent.into_iter().find_map(|&index| match &self.constraints[index as usize] {
                Constraint::Within(other, range) if other.terms[..] == form.terms[..] => {
                    Some(*range)
                }
                _ => None,
            });
        if let Some(earlier) = earlier {
            range = range.meet(earlier);
            if range.is_empty() {
                return Err(Conflict);
            } else if range == earlier {
                return Ok(());
            }
        }
        if let [(a, 1), (b, -1)] = form.terms[..] {
            self.order(b, a, range.low)?;
            self.order(a, b, -range.high)?;
            if let Some(difference) = range.single()
                && self.links[b.index()].alias.is_none()
            {
                self.links[b.index()].alias = Some((a, -difference));
                self.trail.push(Undo::Alias(b));
            }
        }
        self.add(Constraint::Within(form, range))
    }

    /// Says that not all of `forms`, whose atoms are active, are zero.
    pub(super) fn not_all_zero(&mut self, forms: SmallVec<[Linear; 1]>) -> Result<(), Conflict> {
        match &forms[..] {
            [form] if form.terms.len() < 2 => exclude_root(form, &mut self.domains),
            _ => self.add(Constraint::NotAllZero(forms)),
        }
    }

    fn add(&mut self, constraint: Constraint) -> Result<(), Conflict> {
        constraint.revise(&mut self.domains)?;
        let index = self.constraints.len() as u32;
        constraint.each_atom(|atom| self.links[atom.index()].list(&constraint).push(index));
        self.constraints.push(constraint);
        self.trail.push(Undo::Constraint);
        Ok(())
    }

    /// Records `low + gap <= high`, and raises wishes until they meet all such constraints. Once
    /// bounds are propagated, so do the values.
    ///
    /// Each wish that is raised becomes that of `low` plus the gaps along a chain of constraints.
    /// So if `low` itself would be raised, the chain proves it greater than itself.
    fn order(&mut self, low: Atom, high: Atom, gap: i128) -> Result<(), Conflict> {
        if gap == -INFINITY {
            return Ok(());
        }
        self.links[low.index()].above.push((high, gap));
        self.trail.push(Undo::Above(low));
        self.raised.clear();
        let newest = self.links[low.index()].above.len() - 1;
        let (mut next, mut patience) = (Some((low, newest)), 64 + 16 * self.constraints.len());
        while let Some((atom, first)) = next.filter(|_| patience > 0) {
            for &(other, gap) in &self.links[atom.index()].above[first..] {
                let least = self.domains.wish(atom) + gap;
                if least > self.domains.wish(other) {
                    if other == low {
                        return Err(Conflict);
                    } else if let Some(least) = limited(least) {
                        self.domains.set_wish(other, least);
                        self.raised.push_back(other);
                    }
                }
            }
            (next, patience) = (self.raised.pop_front().map(|atom| (atom, 0)), patience - 1);
            self.work += 1;
        }
        Ok(())
    }

    /// Passes changes of bounds on until there are none, or only creeping ones.
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(atom) = self.domains.next_changed() {
            let links = &self.links[atom.index()];
            let fixed = self.domains.bounds(atom).single().is_some();
            for &index in
                links.on_bounds.iter().chain(if fixed { &links.on_fixed[..] } else { &[] })
            {
                self.work += 1;
                self.constraints[index as usize].revise(&mut self.domains)?;
            }
        }
        Ok(())
    }
}

impl Links {
    fn list(&mut self, constraint: &Constraint) -> &mut SmallVec<[u32; 6]> {
        match constraint {
            Constraint::NotAllZero(_) => &mut self.on_fixed,
            _ => &mut self.on_bounds,
        }
    }
}

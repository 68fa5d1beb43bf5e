//! Looks for values by splitting on whichever constraint the present values break.
//!
//! Constraints that hold are never touched, so the work stays near the newest claim. The cases of
//! every split cover all possibilities, so refuting them all is a proof.

use smallvec::SmallVec;

use super::constraint::{Constraint, Operation};
use super::domains::{Conflict, NARROW};
use super::eliminate::System;
use super::linear::{Atom, Linear};
use super::store::{Definition, Store};
use crate::arith::NoModel::{self, Unknown, Unsat};
use crate::arith::interval::Interval;
use crate::stack::recurse;
use crate::watch::Watch;

const MOST_DEPTH: u32 = 600;
/// Domains up to this span can be searched to the end. Splitting a wider one is a gamble, which
/// gets a small share of the work so that Z3 is soon asked instead.
const SEARCHABLE: i128 = 1 << 10;
const GAMBLE_SHARE: u64 = 32;
const POLL_EVERY: u64 = 1 << 13;

/// Which splits a search makes. It gives up on a case that needs another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::arith) enum Reach {
    /// Disequalities, and narrow domains.
    Narrow,
    /// Also elimination, and the values of a wide domain that are nearest to zero.
    Near,
    /// All.
    Far,
}

/// What the present values break. The first kinds are mended first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    Linear(u32),
    Hole(Atom),
    Equal(u32),
    Operation(u32),
}

pub(super) struct Search<'a> {
    store: &'a mut Store,
    watch: &'a Watch,
    reach: Reach,
    /// The settled values meet the constraints before this one.
    unchecked: usize,
    limit: u64,
    next_poll: u64,
    depth: u32,
    /// Whether equal atoms have been merged on the way to this case.
    merged: bool,
    gambled: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        store: &'a mut Store,
        watch: &'a Watch,
        unchecked: usize,
        reach: Reach,
        work: u64,
    ) -> Search<'a> {
        let (limit, next_poll) = (store.work + work, store.work + POLL_EVERY);
        Search {
            store,
            watch,
            reach,
            unchecked,
            limit,
            next_poll,
            depth: 0,
            merged: false,
            gambled: false,
        }
    }

    /// On success the store is left in the case where its values meet every constraint.
    pub(super) fn run(&mut self) -> Result<(), NoModel> {
        let Some(fault) = self.fault() else { return Ok(()) };
        if self.is_spent() || self.depth == MOST_DEPTH {
            return Err(Unknown);
        }
        self.depth += 1;
        let result = recurse(|| self.mend(fault));
        self.depth -= 1;
        result
    }

    fn is_spent(&mut self) -> bool {
        if self.store.work >= self.next_poll {
            self.next_poll = self.store.work + POLL_EVERY;
            self.limit = if self.watch.poll().is_ok() { self.limit } else { 0 };
        }
        self.store.work >= self.limit
    }

    fn fault(&mut self) -> Option<Fault> {
        let Store { domains, links, constraints, work, .. } = &mut *self.store;
        let in_hole =
            domains.moved().iter().find(|&&atom| domains.hole(atom, domains.value(atom)).is_some());
        let mut first = in_hole.map(|&atom| Fault::Hole(atom));
        let mut checks = 0;
        let mut check = |index: u32| {
            let constraint = &constraints[index as usize];
            let fault = match constraint {
                Constraint::Within(..) => Fault::Linear(index),
                Constraint::NotAllZero(_) => Fault::Equal(index),
                Constraint::Computes(..) => Fault::Operation(index),
            };
            checks += 1;
            if first.is_none_or(|first| fault < first) && !constraint.holds(domains) {
                first = Some(fault);
            }
        };
        (self.unchecked as u32..constraints.len() as u32).for_each(&mut check);
        for &atom in domains.moved().iter().filter(|&&atom| !domains.is_settled(atom)) {
            let links = &links[atom.index()];
            links.on_bounds.iter().chain(&links.on_fixed).for_each(|&index| check(index));
        }
        *work += 1 + checks / 4;
        first
    }

    /// Tries each case in turn, `enter` adding it to the store.
    fn split<T>(
        &mut self,
        cases: impl IntoIterator<Item = T>,
        enter: impl Fn(&mut Store, T) -> Result<(), Conflict>,
    ) -> Result<(), NoModel> {
        let mut failure = Unsat;
        for case in cases {
            let mark = self.store.mark();
            self.store.work += 1;
            if enter(self.store, case).and_then(|()| self.store.propagate()).is_ok() {
                match self.run() {
                    Ok(()) => return Ok(()),
                    Err(Unsat) => {}
                    Err(Unknown) if self.reach == Reach::Narrow || self.is_spent() => {
                        return Err(Unknown);
                    }
                    Err(Unknown) => failure = Unknown,
                }
            }
            self.store.undo(mark);
        }
        Err(failure)
    }

    fn split_domain(
        &mut self,
        atom: Atom,
        parts: impl IntoIterator<Item = Interval>,
    ) -> Result<(), NoModel> {
        self.split(parts, |store, part| store.domains.confine(atom, part))
    }

    fn mend(&mut self, fault: Fault) -> Result<(), NoModel> {
        let index = match fault {
            Fault::Linear(index) | Fault::Equal(index) | Fault::Operation(index) => index,
            Fault::Hole(atom) => {
                let domains = &self.store.domains;
                let hole = domains.hole(atom, domains.value(atom)).ok_or(Unknown)?;
                let (above, below) =
                    (Interval::at_least(hole.high + 1), Interval::at_most(hole.low - 1));
                let upward = hole.high.abs() <= hole.low.abs();
                return self
                    .split_domain(atom, if upward { [above, below] } else { [below, above] });
            }
        };
        let (constraint, domains) = (&self.store.constraints[index as usize], &self.store.domains);
        let mut atoms = SmallVec::<[Atom; 8]>::new();
        constraint.each_atom(|atom| atoms.push(atom));
        let all_narrow = atoms.iter().all(|&atom| domains.bounds(atom).span() <= NARROW);
        match constraint {
            Constraint::Within(..) if all_narrow && self.reach == Reach::Narrow => {
                self.label_one(&atoms)
            }
            Constraint::NotAllZero(_) if all_narrow => self.label_one(&atoms),
            Constraint::NotAllZero(forms) => {
                let sides = |form: &Linear| {
                    [(form.clone(), Interval::at_most(-1)), (form.clone(), Interval::at_least(1))]
                };
                let cases: SmallVec<[_; 2]> = forms.iter().flat_map(sides).collect();
                self.split(cases, |store, (form, side)| store.within(form, side))
            }
            _ if self.reach == Reach::Narrow => Err(Unknown),
            Constraint::Within(..) => self.eliminate(&atoms),
            Constraint::Computes(..) if !self.merged => {
                self.merged = true;
                let result = self.split([()], |store, ()| store.merge_equal_atoms());
                self.merged = false;
                result
            }
            Constraint::Computes(result, operation) => {
                self.mend_operation(*result, &operation.clone())
            }
        }
    }

    fn mend_operation(&mut self, result: Atom, operation: &Operation) -> Result<(), NoModel> {
        if *self.store.definition(result) == Definition::Remainder {
            // The linear constraints hold, so only the sign of the remainder can be wrong.
            let (up, down) = (Interval::at_least(0), Interval::at_most(0));
            return self.split([(up, up), (Interval::at_most(-1), down)], |store, (of, rest)| {
                store.domains.confine(result, rest)?;
                store.within(operation.a.clone(), of)
            });
        }
        // Fixing the unknowns fixes all that is computed from them.
        let mut atoms: Vec<_> = operation.atoms().collect();
        let direct = atoms.len();
        let mut next = 0;
        while let Some(&atom) = atoms.get(next).filter(|_| next < 64) {
            if self.store.domains.bounds(atom).single().is_none() {
                self.store.each_operand(atom, |operand| atoms.push(operand));
            }
            next += 1;
        }
        let rank = |(position, &atom): (usize, &Atom)| {
            let size = self.store.domains.size(atom);
            let defined = !matches!(self.store.definition(atom), Definition::Unknown(_));
            let useful = size > 1 && (!defined || position < direct);
            useful.then_some((size > NARROW + 1, defined, size, atom))
        };
        let (.., atom) = atoms.iter().enumerate().filter_map(rank).min().ok_or(Unknown)?;
        self.label(atom)
    }

    /// Solves all the linear constraints that are linked to `atoms` at once.
    fn eliminate(&mut self, atoms: &[Atom]) -> Result<(), NoModel> {
        let (mut members, system) = self.linked(atoms, &[]).ok_or(Unknown)?;
        // Leaves most of the work for the splits that follow if it gives up.
        let limit = self.store.work + self.limit.saturating_sub(self.store.work).min(50_000) / 2;
        // Each sum that may wrap multiplies the rows. There is usually a solution in which they
        // wrap as they do now, or in which only one of the newest differs.
        let mut wraps: Vec<_> =
            members.iter().copied().filter(|&atom| self.is_wrap(atom)).collect();
        wraps.sort_unstable();
        let guesses = (0..wraps.len().min(3)).filter(|_| wraps.len() > 1);
        let mut solved = Err(Unknown);
        for free in guesses {
            if let Some((fewer, guess)) = self.linked(atoms, &wraps[..wraps.len() - free])
                && let Ok(values) = guess.solve(&mut self.store.work, limit)
            {
                (members, solved) = (fewer, Ok(values));
                break;
            }
        }
        match solved.or_else(|_| system.solve(&mut self.store.work, limit)) {
            Ok(values) => {
                for (&atom, value) in members.iter().zip(values) {
                    self.store.domains.set_wish(atom, value);
                }
                // Only numbers near the limit can leave one broken, and they would do so again.
                if matches!(self.fault(), Some(Fault::Linear(index)) if self.touches(index, &members))
                {
                    return Err(Unknown);
                }
                self.run()
            }
            Err(Unsat) => Err(Unsat),
            Err(Unknown) => {
                let narrow =
                    members.iter().any(|&atom| self.store.domains.bounds(atom).span() <= NARROW);
                self.label_one(if narrow { &members } else { atoms })
            }
        }
    }

    /// Whether `atom` counts how often a sum wraps.
    fn is_wrap(&self, atom: Atom) -> bool {
        matches!(self.store.definition(atom), Definition::Quotient(division) if division.by >= 1 << 8)
            && self.store.domains.bounds(atom).span() <= 2 * NARROW
    }

    fn touches(&self, constraint: u32, atoms: &[Atom]) -> bool {
        atoms.iter().any(|atom| self.store.links[atom.index()].on_bounds.contains(&constraint))
    }

    /// The atoms that linear constraints link to `atoms`, and those constraints over their
    /// positions. Atoms that are fixed or `held` at their values are constants, and link nothing.
    fn linked(&mut self, atoms: &[Atom], held: &[Atom]) -> Option<(Vec<Atom>, System)> {
        let Store { domains, links, constraints, work, .. } = &mut *self.store;
        let is_open =
            |atom: &Atom| domains.bounds(*atom).single().is_none() && !held.contains(atom);
        let mut members: indexmap::IndexSet<Atom, rustc_hash::FxBuildHasher> =
            atoms.iter().copied().filter(is_open).collect();
        let mut system = System::default();
        while let Some(&atom) = members.get_index(system.bounds.len()) {
            let position = system.bounds.len();
            system.bounds.push(domains.bounds(atom));
            system.values.push(domains.value(atom));
            for &index in &links[atom.index()].on_bounds {
                *work += 1;
                let Constraint::Within(form, range) = &constraints[index as usize] else {
                    continue;
                };
                // Each is taken at the first of its atoms to be reached.
                if form
                    .atoms()
                    .any(|other| members.get_index_of(&other).is_some_and(|at| at < position))
                {
                    continue;
                }
                let mut row = Linear::default();
                for &(other, factor) in &form.terms {
                    if is_open(&other) {
                        row.add_term(Atom(members.insert_full(other).0 as u32), factor)?;
                    } else {
                        row = row.plus(factor, &Linear::constant(domains.value(other)))?;
                    }
                }
                system.rows.push((row, *range));
            }
        }
        (!members.is_empty()).then(|| (members.into_iter().collect(), system))
    }

    /// Splits the smallest domain that is not yet a single value.
    fn label_one(&mut self, atoms: &[Atom]) -> Result<(), NoModel> {
        let sizes = atoms.iter().map(|&atom| (self.store.domains.size(atom), atom));
        self.label(sizes.filter(|(size, _)| *size > 1).min().ok_or(Unknown)?.1)
    }

    fn label(&mut self, atom: Atom) -> Result<(), NoModel> {
        let bounds = self.store.domains.bounds(atom);
        if bounds.span() <= NARROW {
            let start = self.store.domains.value(atom);
            let steps = (0..=2 * bounds.span())
                .map(|rank| if rank % 2 == 1 { (rank + 1) / 2 } else { -rank / 2 });
            let values = steps.map(|step| start + step).filter(|n| bounds.contains(*n));
            return self.split_domain(atom, values.map(Interval::point));
        }
        // The part nearest to zero goes first. It grows with its distance from zero, so that a
        // large value is reached in a logarithmic number of splits.
        let centre = bounds.nearest(0);
        let radius =
            if self.reach == Reach::Far { centre.abs().min(bounds.span() / 2).max(8) } else { 4 };
        let near = Interval::new(centre - radius, centre + radius);
        if self.reach < Reach::Far || near.span() != 2 * radius {
            let fits = near.span() == 2 * radius;
            return if fits {
                self.split_domain(atom, [near]).map_err(|_| Unknown)
            } else {
                Err(Unknown)
            };
        }
        if bounds.span() > SEARCHABLE && !std::mem::replace(&mut self.gambled, true) {
            self.limit =
                self.store.work + self.limit.saturating_sub(self.store.work) / GAMBLE_SHARE;
        }
        self.split_domain(
            atom,
            [near, Interval::at_least(near.high + 1), Interval::at_most(near.low - 1)],
        )
    }
}

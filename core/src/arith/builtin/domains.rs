//! The values that each atom may still take, and the one that it takes for now.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::linear::{Atom, Linear};
use crate::arith::interval::{INFINITY, Interval};

/// The constraints contradict each other. This is always a proof.
pub(super) struct Conflict;

/// A domain with at most this span is cheap to go through value by value.
pub(super) const NARROW: i128 = 32;
/// How often a wider domain reports a change in one round. Bounds can creep: with `2x < y` and
/// `y < 2x` they would pass each other one step at a time.
const MOST_REPORTS: u32 = 10;

struct Domain {
    /// Neither bound is in a hole.
    bounds: Interval,
    /// In order, and not touching. Some may be outside the bounds.
    holes: Vec<Interval>,
    /// The atom's value is the nearest to this within the bounds.
    wish: i128,
    /// Its value in the model.
    settled: i128,
    in_moved: bool,
    in_changed: bool,
    /// The latest round in which it reported a change, and how often it did.
    reports: (u32, u32),
}

enum Undo {
    Bounds(Atom, Interval),
    /// The hole at this position replaced those.
    Holes(Atom, usize, SmallVec<[Interval; 2]>),
}

#[derive(Default)]
pub(super) struct Domains {
    domains: Vec<Domain>,
    trail: Vec<Undo>,
    /// Atoms whose bounds have changed, and whose constraints have not yet been told.
    changed: VecDeque<Atom>,
    /// Every atom whose value is not its settled one or is in a hole, and maybe others.
    moved: Vec<Atom>,
    round: u32,
}

impl Domains {
    pub(super) fn push(&mut self, bounds: Interval) -> Atom {
        let (wish, holes, reports) = (bounds.nearest(0), Vec::new(), (0, 0));
        let (settled, in_moved, in_changed) = (wish, false, false);
        self.domains.push(Domain { bounds, holes, wish, settled, in_moved, in_changed, reports });
        Atom(self.domains.len() as u32 - 1)
    }

    /// Removes the newest atom, once its changes are undone.
    pub(super) fn pop(&mut self) {
        if self.domains.pop().is_some_and(|domain| domain.in_moved) {
            self.moved.retain(|atom| atom.index() < self.domains.len());
        }
    }

    pub(super) fn bounds(&self, atom: Atom) -> Interval {
        self.domains[atom.index()].bounds
    }

    pub(super) fn range(&self, form: &Linear) -> Interval {
        form.range(|atom| self.bounds(atom))
    }

    /// The hole that `n` is in.
    pub(super) fn hole(&self, atom: Atom, n: i128) -> Option<Interval> {
        let holes = &self.domains[atom.index()].holes;
        holes.get(holes.partition_point(|hole| hole.high < n)).copied().filter(|hole| hole.low <= n)
    }

    /// The number of values of a narrow domain, and the span of another.
    pub(super) fn size(&self, atom: Atom) -> i128 {
        let Domain { bounds, holes, .. } = &self.domains[atom.index()];
        if bounds.span() > NARROW {
            return bounds.span();
        }
        let inside = holes[holes.partition_point(|hole| hole.high < bounds.low)..].iter();
        let missing = inside.take_while(|hole| hole.high < bounds.high).map(|hole| hole.span() + 1);
        bounds.span() + 1 - missing.sum::<i128>()
    }

    pub(super) fn value(&self, atom: Atom) -> i128 {
        let domain = &self.domains[atom.index()];
        domain.bounds.nearest(domain.wish)
    }

    pub(super) fn evaluate(&self, form: &Linear) -> Option<i128> {
        form.evaluate(|atom| self.value(atom))
    }

    pub(super) fn wish(&self, atom: Atom) -> i128 {
        self.domains[atom.index()].wish
    }

    pub(super) fn set_wish(&mut self, atom: Atom, wish: i128) {
        self.domains[atom.index()].wish = wish;
        self.note_moved(atom);
    }

    fn note_moved(&mut self, atom: Atom) {
        if !std::mem::replace(&mut self.domains[atom.index()].in_moved, true) {
            self.moved.push(atom);
        }
    }

    pub(super) fn moved(&self) -> &[Atom] {
        &self.moved
    }

    pub(super) fn is_settled(&self, atom: Atom) -> bool {
        self.value(atom) == self.domains[atom.index()].settled
    }

    /// Records the value that the model gives `atom`.
    pub(super) fn settle(&mut self, atom: Atom, value: i128) {
        let domain = &mut self.domains[atom.index()];
        (domain.wish, domain.settled) = (value, value);
    }

    /// Takes the present values as the model's.
    pub(super) fn settle_moved(&mut self) {
        while let Some(atom) = self.moved.pop() {
            self.settle(atom, self.value(atom));
            self.domains[atom.index()].in_moved = false;
        }
    }

    /// Goes back to the model's values.
    pub(super) fn reset_moved(&mut self) {
        for atom in self.moved.drain(..) {
            let domain = &mut self.domains[atom.index()];
            (domain.wish, domain.in_moved) = (domain.settled, false);
        }
    }

    /// Keeps only the values within `range`.
    #[inline]
    pub(super) fn confine(&mut self, atom: Atom, range: Interval) -> Result<(), Conflict> {
        if self.bounds(atom).within(range) { Ok(()) } else { self.narrow(atom, range) }
    }

    fn narrow(&mut self, atom: Atom, range: Interval) -> Result<(), Conflict> {
        let old = self.bounds(atom);
        let Interval { low, high } = old.meet(range);
        let low = self.hole(atom, low).map_or(low, |hole| hole.high + 1);
        let high = self.hole(atom, high).map_or(high, |hole| hole.low - 1);
        if low > high {
            return Err(Conflict);
        }
        let bounds = Interval::new(low, high);
        self.trail.push(Undo::Bounds(atom, old));
        let domain = &mut self.domains[atom.index()];
        domain.bounds = bounds;
        let reports = if domain.reports.0 == self.round { domain.reports.1 } else { 0 };
        if !domain.in_changed
            && bounds != old
            && (reports < MOST_REPORTS || bounds.span() <= NARROW)
        {
            (domain.in_changed, domain.reports) = (true, (self.round, reports + 1));
            self.changed.push_back(atom);
        }
        if !bounds.contains(domain.wish) {
            self.note_moved(atom);
        }
        Ok(())
    }

    /// Keeps only the values for which `form` can be within `range`.
    pub(super) fn confine_form(&mut self, form: &Linear, range: Interval) -> Result<(), Conflict> {
        let range = range.plus(Interval::point(-form.constant));
        if let [(a, 1), (b, -1)] = form.terms[..] {
            self.confine(a, range.plus(self.bounds(b)))?;
            return self.confine(b, range.negated().plus(self.bounds(a)));
        }
        // For each term, the sum of those after it.
        let mut later = SmallVec::<[Interval; 12]>::new();
        let mut sum = Interval::point(0);
        for &(atom, factor) in form.terms.iter().rev() {
            later.push(sum);
            sum = sum.plus(self.bounds(atom).scaled(factor));
        }
        if sum.meet(range).is_empty() {
            return Err(Conflict);
        } else if sum.within(range) {
            return Ok(());
        }
        let mut rest = range;
        for (&(atom, factor), later) in form.terms.iter().zip(later.iter().rev()) {
            let room = rest.plus(later.negated());
            if !self.bounds(atom).scaled(factor).within(room) {
                self.confine(atom, room.unscaled(factor))?;
            }
            rest = rest.plus(self.bounds(atom).scaled(-factor));
        }
        Ok(())
    }

    /// Removes the values within `gap`, which is finite.
    pub(super) fn exclude(&mut self, atom: Atom, gap: Interval) -> Result<(), Conflict> {
        let Domain { bounds, holes, .. } = &mut self.domains[atom.index()];
        if gap.meet(*bounds).is_empty() {
            return Ok(());
        } else if gap.low <= bounds.low {
            return self.confine(atom, Interval { low: gap.high + 1, high: INFINITY });
        } else if gap.high >= bounds.high {
            return self.confine(atom, Interval { low: -INFINITY, high: gap.low - 1 });
        }
        let first = holes.partition_point(|hole| hole.high < gap.low - 1);
        let end = holes.partition_point(|hole| hole.low <= gap.high + 1);
        let merged = holes[first..end].iter().fold(gap, |all, hole| all.join(*hole));
        if holes.get(first) != Some(&merged) {
            let replaced = holes.splice(first..end, [merged]).collect();
            self.trail.push(Undo::Holes(atom, first, replaced));
        }
        if merged.contains(self.value(atom)) {
            self.note_moved(atom);
        }
        Ok(())
    }

    /// The next atom whose constraints must be told of a change. `None` ends the round.
    pub(super) fn next_changed(&mut self) -> Option<Atom> {
        let atom = self.changed.pop_front();
        match atom {
            Some(atom) => self.domains[atom.index()].in_changed = false,
            None => self.round = self.round.wrapping_add(1),
        }
        atom
    }

    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo(&mut self, mark: usize) {
        while self.next_changed().is_some() {}
        for undo in self.trail.drain(mark..).rev() {
            match undo {
                Undo::Bounds(atom, bounds) => self.domains[atom.index()].bounds = bounds,
                Undo::Holes(atom, at, old) => {
                    _ = self.domains[atom.index()].holes.splice(at..=at, old)
                }
            }
        }
    }
}

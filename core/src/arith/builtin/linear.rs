//! Sums of multiples of atoms, in a normal form so that equal sums are equal values.

use num_integer::Integer;
use smallvec::{SmallVec, smallvec};

use crate::arith::interval::{Interval, limited, times};

/// An unknown, or a result that is not a linear function of unknowns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Atom(pub(super) u32);

impl Atom {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Terms are in order of atom and have no zero coefficient. Every number is within the limit of
/// [`limited`]; an operation that would pass it gives `None`.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Linear {
    pub(super) terms: SmallVec<[(Atom, i128); 2]>,
    pub(super) constant: i128,
}

/// A plain copy, which is several times faster than the derived one.
impl Clone for Linear {
    fn clone(&self) -> Linear {
        Linear { terms: SmallVec::from_slice(&self.terms), constant: self.constant }
    }
}

impl From<Atom> for Linear {
    fn from(atom: Atom) -> Linear {
        Linear { terms: smallvec![(atom, 1)], constant: 0 }
    }
}

/// `a + factor * b`.
pub(super) fn add_times(a: i128, factor: i128, b: i128) -> Option<i128> {
    limited(a.checked_add(times(factor, b))?)
}

impl Linear {
    pub(super) fn constant(constant: i128) -> Linear {
        Linear { terms: SmallVec::new(), constant }
    }

    pub(super) fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub(super) fn atoms(&self) -> impl Iterator<Item = Atom> {
        self.terms.iter().map(|(atom, _)| *atom)
    }

    pub(super) fn coefficient(&self, atom: Atom) -> i128 {
        self.terms.iter().find(|(other, _)| *other == atom).map_or(0, |(_, factor)| *factor)
    }

    /// Adds `factor * atom`.
    pub(super) fn add_term(&mut self, atom: Atom, factor: i128) -> Option<()> {
        let at = self.terms.partition_point(|(other, _)| *other < atom);
        match self.terms.get_mut(at) {
            Some((other, sum)) if *other == atom => {
                *sum = limited(sum.checked_add(factor)?)?;
                if *sum == 0 {
                    self.terms.remove(at);
                }
            }
            _ if factor == 0 => {}
            None => self.terms.push((atom, limited(factor)?)),
            Some(_) => self.terms.insert(at, (atom, limited(factor)?)),
        }
        Some(())
    }

    /// `self + factor * other`.
    pub(super) fn plus(mut self, factor: i128, other: &Linear) -> Option<Linear> {
        self.constant = add_times(self.constant, factor, other.constant)?;
        for &(atom, coefficient) in &other.terms {
            self.add_term(atom, times(factor, coefficient))?;
        }
        Some(self)
    }

    pub(super) fn scaled(&self, factor: i128) -> Option<Linear> {
        Linear::default().plus(factor, self)
    }

    pub(super) fn negated(mut self) -> Linear {
        self.terms.iter_mut().for_each(|(_, factor)| *factor = -*factor);
        self.constant = -self.constant;
        self
    }

    /// `self` with `atom` replaced by `form`.
    pub(super) fn substituted(mut self, atom: Atom, form: &Linear) -> Option<Linear> {
        let factor = self.coefficient(atom);
        self.add_term(atom, -factor)?;
        self.plus(factor, form)
    }

    pub(super) fn evaluate(&self, value: impl Fn(Atom) -> i128) -> Option<i128> {
        let add = |sum, &(atom, factor): &(Atom, i128)| add_times(sum, factor, value(atom));
        self.terms.iter().try_fold(self.constant, add)
    }

    pub(super) fn range(&self, range: impl Fn(Atom) -> Interval) -> Interval {
        let add =
            |sum: Interval, &(atom, factor): &(Atom, i128)| sum.plus(range(atom).scaled(factor));
        self.terms.iter().fold(Interval::point(self.constant), add)
    }

    /// Restates "`self` is in `range`" with no constant, no common factor and a positive first
    /// coefficient. The range is exact if its bounds are within half the limit, and wider otherwise.
    pub(super) fn normalized(mut self, range: Interval) -> (Linear, Interval) {
        let range = range.plus(Interval::point(-std::mem::take(&mut self.constant)));
        let Some(&(_, first)) = self.terms.first() else { return (self, range) };
        let gcd =
            |gcd: i128, &(_, factor): &(Atom, i128)| if gcd == 1 { 1 } else { gcd.gcd(&factor) };
        match self.terms.iter().fold(first.abs(), gcd) * first.signum() {
            1 => (self, range),
            -1 => (self.negated(), range.negated()),
            divisor => {
                self.terms.iter_mut().for_each(|(_, factor)| *factor /= divisor);
                (self, range.unscaled(divisor))
            }
        }
    }
}

//! The kinds of constraint on atoms: when each holds, and what it says about bounds.

use super::domains::{Conflict, Domains};
use super::linear::{Atom, Linear, add_times};
use crate::arith::interval::{Interval, limited};
use crate::int::{Int, IntOp, Width};

pub(super) enum Constraint {
    /// Normalized, with at least two terms.
    Within(Linear, Interval),
    /// At least one of these is not zero.
    NotAllZero(smallvec::SmallVec<[Linear; 1]>),
    /// The atom is the operation's result.
    Computes(Atom, Box<Operation>),
}

/// An operator whose result is not linear in its operands, or is too large to be written so.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Operation {
    pub(super) op: IntOp,
    pub(super) width: Width,
    pub(super) a: Linear,
    pub(super) b: Linear,
}

impl Constraint {
    pub(super) fn each_atom(&self, mut visit: impl FnMut(Atom)) {
        match self {
            Constraint::Within(form, _) => form.atoms().for_each(visit),
            Constraint::NotAllZero(forms) => forms.iter().flat_map(Linear::atoms).for_each(visit),
            Constraint::Computes(result, operation) => {
                visit(*result);
                operation.atoms().for_each(visit);
            }
        }
    }

    /// Whether the present values are seen to meet it.
    pub(super) fn holds(&self, domains: &Domains) -> bool {
        match self {
            Constraint::Within(form, range) => {
                domains.evaluate(form).is_some_and(|n| range.contains(n))
            }
            Constraint::NotAllZero(forms) => {
                forms.iter().any(|form| domains.evaluate(form) != Some(0))
            }
            Constraint::Computes(result, operation) => {
                operation.evaluate(domains) == Some(domains.value(*result))
            }
        }
    }

    /// Removes values that cannot meet it.
    pub(super) fn revise(&self, domains: &mut Domains) -> Result<(), Conflict> {
        match self {
            Constraint::Within(form, range) => domains.confine_form(form, *range),
            Constraint::NotAllZero(forms) => {
                let mut open = forms.iter().filter(|form| !is_zero(form, domains));
                match (open.next(), open.next()) {
                    (None, _) => Err(Conflict),
                    (Some(form), None) => exclude_root(form, domains),
                    _ => Ok(()),
                }
            }
            Constraint::Computes(result, operation) => operation.revise(*result, domains),
        }
    }
}

fn is_zero(form: &Linear, domains: &Domains) -> bool {
    form.atoms().all(|atom| domains.bounds(atom).single().is_some())
        && domains.evaluate(form) == Some(0)
}

/// If just one atom of `form` is not fixed, removes the value that makes `form` zero.
pub(super) fn exclude_root(form: &Linear, domains: &mut Domains) -> Result<(), Conflict> {
    let (mut rest, mut open) = (Some(form.constant), None);
    for &(atom, factor) in &form.terms {
        match domains.bounds(atom).single() {
            Some(n) => rest = rest.and_then(|rest| add_times(rest, factor, n)),
            None if open.is_some() => return Ok(()),
            None => open = Some((atom, factor)),
        }
    }
    match (open, rest) {
        (None, Some(0)) => Err(Conflict),
        (Some((atom, factor)), Some(rest)) => {
            domains.exclude(atom, Interval::point(-rest).unscaled(factor))
        }
        _ => Ok(()),
    }
}

impl Operation {
    /// Puts the operands of an operator that commutes in order, with a constant last.
    pub(super) fn new(op: IntOp, width: Width, a: Linear, b: Linear) -> Operation {
        let commutes = matches!(op, IntOp::Mul | IntOp::And | IntOp::Or | IntOp::Xor);
        let swapped = commutes && (&a.terms[..], a.constant) < (&b.terms[..], b.constant);
        let (a, b) = if swapped { (b, a) } else { (a, b) };
        Operation { op, width, a, b }
    }

    pub(super) fn atoms(&self) -> impl Iterator<Item = Atom> {
        self.a.atoms().chain(self.b.atoms())
    }

    pub(super) fn evaluate(&self, domains: &Domains) -> Option<i128> {
        limited(self.apply(domains.evaluate(&self.a)?, domains.evaluate(&self.b)?)?.to_i128()?)
    }

    fn apply(&self, a: i128, b: i128) -> Option<Int> {
        let too_long = self.op == IntOp::Shl && self.width == Width::Unbounded && b > 128 && a != 0;
        if too_long { None } else { self.op.apply(self.width, &a.into(), &b.into()).ok() }
    }

    /// The possible results, and whether wrapping is ruled out.
    pub(super) fn range(&self, domains: &Domains) -> (Interval, bool) {
        let (a, b) = (domains.range(&self.a), domains.range(&self.b));
        let exact = match self.op {
            IntOp::Mul if self.a == self.b => a.squared(),
            op => Interval::apply(op, a, b),
        };
        let fits = exact.within(Interval::of(self.width));
        match a.single().zip(b.single()).and_then(|(a, b)| self.apply(a, b)) {
            Some(result) => (Interval::around(&result), fits),
            None => (if fits { exact } else { Interval::of(self.width) }, fits),
        }
    }

    fn revise(&self, result: Atom, domains: &mut Domains) -> Result<(), Conflict> {
        let (range, fits) = self.range(domains);
        domains.confine(result, range)?;
        if !fits {
            return Ok(());
        }
        let result = domains.bounds(result);
        let confine = |domains: &mut Domains, form, range: Interval| {
            if range.is_empty() { Err(Conflict) } else { domains.confine_form(form, range) }
        };
        let (a, b) = (domains.range(&self.a), domains.range(&self.b));
        match self.op {
            IntOp::Mul if self.a == self.b => {
                confine(domains, &self.a, result.meet(Interval::at_least(0)).roots(a))
            }
            IntOp::Mul => {
                confine(domains, &self.a, result.factors(b, a))?;
                confine(domains, &self.b, result.factors(domains.range(&self.a), b))
            }
            IntOp::Quot | IntOp::Div => {
                let remainder = Interval::new(-b.magnitude(), b.magnitude());
                confine(domains, &self.a, Interval::apply(IntOp::Mul, result, b).plus(remainder))
            }
            IntOp::Rem if result.low > 0 => {
                confine(domains, &self.a, Interval::at_least(result.low))
            }
            IntOp::Rem if result.high < 0 => {
                confine(domains, &self.a, Interval::at_most(result.high))
            }
            _ => Ok(()),
        }
    }
}

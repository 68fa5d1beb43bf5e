//! Turns operators into linear forms over atoms, and claims into constraints.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::constraint::Operation;
use super::domains::Conflict;
use super::linear::{Atom, Linear, add_times};
use super::store::{Definition, Division, Store, remainder};
use crate::arith::interval::{INFINITY, Interval, limited};
use crate::int::{Int, IntOp, Relation, Width};

/// A longer sum gets an atom, so that adding to it takes constant time.
const MOST_TERMS: usize = 48;

impl Store {
    pub(super) fn known(&mut self, n: &Int) -> Linear {
        match n.to_i128().and_then(limited) {
            Some(n) => Linear::constant(n),
            None => self.intern(Definition::Huge(n.clone()), Interval::around(n)).into(),
        }
    }

    /// `form`, without the atoms that are by now fixed or equal to older ones.
    pub(super) fn current(&self, form: &Linear) -> Linear {
        let is_plain = |atom: Atom| {
            self.links[atom.index()].alias.is_none() && self.domains.bounds(atom).single().is_none()
        };
        let rewritten = || {
            let mut sum = Linear::constant(form.constant);
            for &(mut atom, factor) in &form.terms {
                while let Some((older, offset)) = self.links[atom.index()].alias {
                    (atom, sum.constant) = (older, add_times(sum.constant, factor, offset)?);
                }
                match self.domains.bounds(atom).single() {
                    Some(n) => sum.constant = add_times(sum.constant, factor, n)?,
                    None => sum.add_term(atom, factor)?,
                }
            }
            Some(sum)
        };
        if form.atoms().all(is_plain) {
            form.clone()
        } else {
            rewritten().unwrap_or_else(|| form.clone())
        }
    }

    pub(super) fn apply(&mut self, op: IntOp, width: Width, a: Linear, b: Linear) -> Linear {
        let operation = Operation::new(op, width, a, b);
        let linear =
            self.exact(op, &operation.a, &operation.b).and_then(|exact| self.wrapped(exact, width));
        match linear {
            Some(form) if form.terms.len() <= MOST_TERMS => form,
            Some(form) => {
                let bounds = self.domains.range(&form);
                self.intern(Definition::Sum(form), bounds).into()
            }
            None => {
                let (bounds, _) = operation.range(&self.domains);
                self.intern(Definition::Result(operation), bounds).into()
            }
        }
    }

    /// The result before wrapping, if it can be written as a linear form. A constant operand of an
    /// operator that commutes is `b`.
    fn exact(&mut self, op: IntOp, a: &Linear, b: &Linear) -> Option<Linear> {
        let power = |count: i128| (0..=120).contains(&count).then(|| 1 << count);
        let is_mask = |n: i128| n >= 0 && n & (n + 1) == 0;
        match (op, b.as_constant()) {
            (IntOp::Add, _) => a.clone().plus(1, b),
            (IntOp::Sub, _) => a.clone().plus(-1, b),
            (IntOp::Mul, Some(n)) => a.scaled(n),
            (IntOp::Shl, Some(n)) => a.scaled(power(n)?),
            (IntOp::Shr, Some(n)) => Some(self.divide(a.clone(), power(n)?, Some(0))?.0),
            (IntOp::Quot | IntOp::Rem, Some(n)) if n != 0 => {
                let (quotient, rest) = self.truncate(a.clone(), n.abs())?;
                if op == IntOp::Quot { quotient.scaled(n.signum()) } else { Some(rest) }
            }
            (IntOp::Div | IntOp::Mod, Some(n)) if n != 0 => {
                let (quotient, rest) = self.divide(a.scaled(n.signum())?, n.abs(), Some(0))?;
                if op == IntOp::Div { Some(quotient) } else { rest.scaled(n.signum()) }
            }
            (IntOp::And, Some(n)) if is_mask(n) => Some(self.divide(a.clone(), n + 1, Some(0))?.1),
            (IntOp::And, Some(n)) if is_mask(!n) => {
                self.divide(a.clone(), -n, Some(0))?.0.scaled(-n)
            }
            (IntOp::Or, Some(n)) if is_mask(n) || is_mask(!n) => {
                self.exact(IntOp::And, a, &Linear::constant(!n))?.plus(1, b)
            }
            (IntOp::Xor, Some(0)) => Some(a.clone()),
            (IntOp::Xor, Some(-1)) => b.clone().plus(-1, a),
            (IntOp::And | IntOp::Or, _) if a == b => Some(a.clone()),
            (IntOp::Xor | IntOp::Rem | IntOp::Mod, _) if a == b => Some(Linear::constant(0)),
            (IntOp::Quot | IntOp::Div, _) if a == b => Some(Linear::constant(1)),
            _ => None,
        }
    }

    /// Quotient and remainder toward zero. Where the sign is known, that is rounding down or up.
    fn truncate(&mut self, of: Linear, by: i128) -> Option<(Linear, Linear)> {
        let range = self.domains.range(&of);
        if range.low >= 0 || of.terms.iter().all(|(_, n)| n % by == 0) && of.constant % by == 0 {
            self.divide(of, by, Some(0))
        } else if range.high <= 0 {
            self.divide(of, by, Some(1 - by))
        } else {
            self.divide(of, by, None)
        }
    }

    fn divide(&mut self, of: Linear, by: i128, least: Option<i128>) -> Option<(Linear, Linear)> {
        let (range, divisor) = (self.domains.range(&of), Interval::point(limited(by)?));
        let quotients = |range: Interval| match least {
            Some(least) => {
                Interval::apply(IntOp::Div, range.plus(Interval::point(-least)), divisor)
            }
            None => Interval::apply(IntOp::Quot, range, divisor),
        };
        let bounds = quotients(range);
        if let Some(quotient) = bounds.single() {
            let quotient = Linear::constant(quotient);
            let rest = of.plus(-by, &quotient)?;
            return Some((quotient, rest));
        } else if least.is_some() && of.terms.iter().all(|(_, factor)| factor % by == 0) {
            let constant = quotients(Interval::point(of.constant)).single()?;
            let terms = of.terms.iter().map(|&(atom, factor)| (atom, factor / by)).collect();
            return Some((
                Linear { terms, constant },
                Linear::constant(of.constant - constant * by),
            ));
        }
        let quotient = self.intern(Definition::Quotient(Division { of, by, least }), bounds);
        Some((quotient.into(), remainder(quotient).into()))
    }

    fn wrapped(&mut self, form: Linear, width: Width) -> Option<Linear> {
        let range = Interval::of(width);
        if width == Width::Unbounded || self.domains.range(&form).within(range) {
            return Some(form);
        }
        let modulus = range.span() + 1;
        let form = self.congruent(&form, modulus).unwrap_or(form);
        if self.domains.range(&form).span() == INFINITY && self.is_finite(&form) {
            return None;
        }
        Some(self.divide(form, modulus, Some(range.low))?.1)
    }

    fn is_finite(&self, form: &Linear) -> bool {
        form.atoms().all(|atom| self.domains.bounds(atom).span() != INFINITY)
    }

    /// A normal form with the same low bits. Inner wraps are undone, so that a sum is the same
    /// atom in whatever order it was added up.
    fn congruent(&self, form: &Linear, modulus: i128) -> Option<Linear> {
        let mut sum = Linear::constant(form.constant);
        for &(atom, factor) in &form.terms {
            if let Some(division) = self.division(atom)
                && division.by & (modulus - 1) == 0
                && division.of.terms.len() < MOST_TERMS
            {
                sum = sum.plus(factor, &self.current(&division.of))?;
            } else {
                sum.add_term(atom, factor)?;
            }
        }
        let reduce = |n: i128| ((n + modulus / 2) & (modulus - 1)) - modulus / 2;
        sum.constant = reduce(sum.constant);
        sum.terms.retain(|(_, factor)| {
            *factor = reduce(*factor);
            *factor != 0
        });
        Some(sum)
    }

    /// Equates the atoms whose definitions have become the same since they were made, as those of
    /// `x * x` and `y * y` do with `x == y`.
    pub(super) fn merge_equal_atoms(&mut self) -> Result<(), Conflict> {
        let mut first = FxHashMap::default();
        for atom in (0..self.links.len() as u32).map(Atom) {
            self.work += 1;
            let definition = match self.definition(atom) {
                _ if !self.links[atom.index()].active => continue,
                Definition::Result(Operation { op, width, a, b }) => Definition::Result(
                    Operation::new(*op, *width, self.current(a), self.current(b)),
                ),
                &Definition::Quotient(Division { ref of, by, least }) => {
                    Definition::Quotient(Division { of: self.current(of), by, least })
                }
                _ => continue,
            };
            let divides = matches!(definition, Definition::Quotient(_));
            let older = *first.entry(definition).or_insert(atom);
            if older != atom {
                let remainders = divides.then(|| (remainder(older), remainder(atom)));
                for (a, b) in remainders.into_iter().chain([(older, atom)]) {
                    let form = self.difference(self.current(&a.into()), self.current(&b.into()));
                    self.activate(&form)?;
                    self.within(form, Interval::point(0))?;
                }
            }
        }
        Ok(())
    }

    fn difference(&mut self, a: Linear, b: Linear) -> Linear {
        let plain = a.clone().plus(-1, &b);
        plain.unwrap_or_else(|| self.apply(IntOp::Sub, Width::Unbounded, a, b))
    }

    /// A form without wrapping that is zero exactly when `form` is: `x - 1` wraps to 0 only if
    /// `x` is 1.
    fn unwrapped(&self, form: &Linear) -> Option<Linear> {
        let modulus = form.atoms().find_map(|atom| self.division(atom))?.by;
        if modulus.count_ones() != 1 || self.domains.range(form).magnitude() >= modulus {
            return None;
        }
        let congruent = self.congruent(form, modulus)?;
        let multiples = self.domains.range(&congruent).unscaled(modulus);
        if multiples.is_empty() {
            return Some(Linear::constant(1));
        }
        congruent.plus(-modulus, &Linear::constant(multiples.single()?))
    }

    /// The division of which `atom` is the remainder.
    fn division(&self, atom: Atom) -> Option<&Division> {
        match self.definition(Atom(atom.0.checked_sub(1)?)) {
            Definition::Quotient(division) => Some(division),
            _ => None,
        }
    }

    pub(super) fn compare(
        &mut self,
        relation: Relation,
        a: Linear,
        b: Linear,
    ) -> Result<(), Conflict> {
        let range = match relation {
            Relation::Ne => return self.any_differs([(a, b)]),
            Relation::Eq => Interval::point(0),
            Relation::Lt => Interval::at_most(-1),
            Relation::Le => Interval::at_most(0),
            Relation::Gt => Interval::at_least(1),
            Relation::Ge => Interval::at_least(0),
        };
        let form = self.difference(a, b);
        let form =
            if relation == Relation::Eq { self.unwrapped(&form).unwrap_or(form) } else { form };
        self.activate(&form)?;
        self.within(form, range)
    }

    pub(super) fn any_differs(
        &mut self,
        pairs: impl IntoIterator<Item = (Linear, Linear)>,
    ) -> Result<(), Conflict> {
        let mut forms = SmallVec::new();
        for (a, b) in pairs {
            let form = self.difference(a, b);
            let form = self.unwrapped(&form).unwrap_or(form);
            self.activate(&form)?;
            if !self.domains.range(&form).contains(0) {
                return Ok(());
            } else if !form.terms.is_empty() {
                forms.push(form);
            }
        }
        self.not_all_zero(forms)
    }
}

//! Solves linear constraints over the integers by eliminating one atom after another.
//!
//! Equations go first, by Euclid's algorithm, which loses nothing. Inequalities are then combined
//! in pairs (Fourier–Motzkin). That can admit points with no integer above them, so if no values
//! are found it is tried again with a margin that guarantees one (Pugh's dark shadow).

use num_integer::Integer;

use super::linear::{Atom, Linear};
use crate::arith::NoModel::{self, Unknown, Unsat};
use crate::arith::interval::{INFINITY, Interval, floor_div, limited, times};

const MOST_ROWS: usize = 400;

/// A form that must be within a range.
pub(super) type Row = (Linear, Interval);

/// Atoms are numbered from 0.
#[derive(Clone, Default)]
pub(super) struct System {
    pub(super) rows: Vec<Row>,
    pub(super) bounds: Vec<Interval>,
    /// The values to stay near.
    pub(super) values: Vec<i128>,
}

/// How to find an atom's value from those of the atoms that were left.
enum Step {
    Equals(Atom, Linear),
    Between(Atom, Interval, Vec<Row>),
}

impl System {
    /// Gives up once `work` passes `limit`.
    pub(super) fn solve(self, work: &mut u64, limit: u64) -> Result<Vec<i128>, NoModel> {
        match self.clone().attempt(false, work, limit)? {
            Some(values) => Ok(values),
            None => self.attempt(true, work, limit).ok().flatten().ok_or(Unknown),
        }
    }

    /// `None` if the values chosen for some atoms leave another with none.
    fn attempt(
        mut self,
        margin: bool,
        work: &mut u64,
        limit: u64,
    ) -> Result<Option<Vec<i128>>, NoModel> {
        let mut steps = Vec::new();
        loop {
            *work += 4 * self.rows.len() as u64 + self.bounds.len() as u64 / 4;
            self.tidy()?;
            if self.rows.is_empty() {
                return Ok(self.values_from(steps));
            } else if *work > limit || self.rows.len() > MOST_ROWS {
                return Err(Unknown);
            }
            let equations =
                self.rows.iter().enumerate().filter(|(_, row)| row.1.single().is_some());
            let terms = equations
                .flat_map(|(index, row)| row.0.terms.iter().map(move |term| (index, term)));
            let best = terms.min_by_key(|(_, (atom, factor))| {
                (factor.abs(), -self.bounds[atom.index()].span())
            });
            let step = match best {
                Some((row, &(atom, factor))) => self.reduce(row, atom, factor),
                None => self.project(margin),
            };
            steps.push(step.ok_or(Unknown)?);
        }
    }

    /// Normalizes the rows, merges those with one form, and drops those that the bounds imply.
    fn tidy(&mut self) -> Result<(), NoModel> {
        for row in &mut self.rows {
            *row = std::mem::take(&mut row.0).normalized(row.1);
            if let [(atom, _)] = row.0.terms[..] {
                self.bounds[atom.index()] = self.bounds[atom.index()].meet(row.1);
            }
        }
        if self.bounds.iter().any(|bounds| bounds.is_empty()) {
            return Err(Unsat);
        }
        self.rows.sort_unstable_by(|a, b| a.0.terms[..].cmp(&b.0.terms));
        self.rows.dedup_by(|next, kept| {
            let same = next.0 == kept.0;
            kept.1 = if same { kept.1.meet(next.1) } else { kept.1 };
            same
        });
        let mut possible = true;
        self.rows.retain_mut(|(form, range)| {
            let reach = form.range(|atom| self.bounds[atom.index()]);
            let both = reach.meet(*range);
            possible &= !both.is_empty();
            // Half of a row that the bounds imply would only breed more rows.
            if range.single().is_none() {
                range.low = if range.low <= reach.low { -INFINITY } else { range.low };
                range.high = if range.high >= reach.high { INFINITY } else { range.high };
            }
            both != reach
        });
        if possible { Ok(()) } else { Err(Unsat) }
    }

    /// Solves an equation for `atom` if its coefficient is 1 or -1. Otherwise changes variables so
    /// that the equation's other coefficients become smaller than that one.
    fn reduce(&mut self, row: usize, atom: Atom, factor: i128) -> Option<Step> {
        let (equation, total) = &self.rows[row];
        let mut form = Linear::default();
        for &(other, coefficient) in equation.terms.iter().filter(|term| term.0 != atom) {
            form.add_term(other, -floor_div(coefficient, factor))?;
        }
        if factor.abs() == 1 {
            form.constant = total.low * factor;
        } else {
            let shift = form.evaluate(|other| self.values[other.index()]).unwrap_or(0);
            self.values[atom.index()] = limited(self.values[atom.index()] - shift).unwrap_or(0);
            form.add_term(atom, 1)?;
        }
        for row in self.rows.iter_mut().filter(|row| row.0.coefficient(atom) != 0) {
            row.0 = std::mem::take(&mut row.0).substituted(atom, &form)?;
        }
        let bounds = std::mem::replace(&mut self.bounds[atom.index()], Interval::ALL);
        self.rows.push((form.clone(), bounds));
        Some(Step::Equals(atom, form))
    }

    /// Removes an atom by combining each of its lower bounds with each upper one.
    fn project(&mut self, margin: bool) -> Option<Step> {
        let atom = self.cheapest()?;
        let bounds = std::mem::replace(&mut self.bounds[atom.index()], Interval::ALL);
        let mut rows: Vec<_> =
            self.rows.extract_if(.., |row| row.0.coefficient(atom) != 0).collect();
        for row in rows.iter_mut().filter(|row| row.0.coefficient(atom) < 0) {
            *row = (std::mem::take(&mut row.0).negated(), row.1.negated());
        }
        let own = (Linear::from(atom), bounds);
        let all = || rows.iter().chain([&own]);
        for (lower, Interval { low, .. }) in all().filter(|row| row.1.low != -INFINITY) {
            for (upper, Interval { high, .. }) in all().filter(|row| row.1.high != INFINITY) {
                let (a, b) = (lower.coefficient(atom), upper.coefficient(atom));
                let gcd = if a == 1 || b == 1 { 1 } else { a.gcd(&b) };
                let form = lower.scaled(b / gcd)?.plus(-a / gcd, upper)?;
                let least = limited(times(b / gcd, *low))? - limited(times(a / gcd, *high))?;
                // A row is no tighter for being paired with itself.
                let spare = if margin && !form.terms.is_empty() { times(a - 1, b - 1) } else { 0 };
                self.rows.push((
                    form,
                    Interval::at_least(least + Integer::div_ceil(&limited(spare)?, &gcd)),
                ));
            }
            if self.rows.len() > 4 * MOST_ROWS {
                return None;
            }
        }
        Some(Step::Between(atom, bounds, rows))
    }

    /// Prefers an atom whose removal is exact, and then one that makes few rows.
    fn cheapest(&self) -> Option<Atom> {
        // For each atom and side: how many rows bound it, and whether any has a coefficient above 1.
        let mut sides = vec![[(0_usize, false); 2]; self.bounds.len()];
        for (form, range) in &self.rows {
            for &(atom, factor) in &form.terms {
                let range = if factor < 0 { range.negated() } else { *range };
                for (side, bound) in sides[atom.index()].iter_mut().zip([range.low, range.high]) {
                    if bound.abs() != INFINITY {
                        *side = (side.0 + 1, side.1 || factor.abs() > 1);
                    }
                }
            }
        }
        let count = |rows: usize, bound: i128| rows + usize::from(bound.abs() != INFINITY);
        let costs = sides.iter().zip(&self.bounds).zip(0..).filter_map(
            |(([lower, upper], bounds), index)| {
                let rows = count(lower.0, bounds.low) * count(upper.0, bounds.high);
                (lower.0 + upper.0 > 0).then_some((lower.1 && upper.1, rows, Atom(index)))
            },
        );
        costs.min().map(|(.., atom)| atom)
    }

    fn values_from(self, steps: Vec<Step>) -> Option<Vec<i128>> {
        let nearest = self.bounds.iter().zip(self.values).map(|(bounds, n)| bounds.nearest(n));
        let mut values: Vec<_> = nearest.collect();
        for step in steps.into_iter().rev() {
            match step {
                Step::Equals(atom, form) => {
                    values[atom.index()] = form.evaluate(|other| values[other.index()])?
                }
                Step::Between(atom, mut room, rows) => {
                    let wish = std::mem::take(&mut values[atom.index()]);
                    for (form, range) in rows {
                        let rest = Interval::point(-form.evaluate(|other| values[other.index()])?);
                        room = room.meet(range.plus(rest).unscaled(form.coefficient(atom)));
                    }
                    values[atom.index()] = (!room.is_empty()).then(|| room.nearest(wish))?;
                }
            }
        }
        Some(values)
    }
}

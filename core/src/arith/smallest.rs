//! Finds the values that are reported: the first in the order 0, 1, -1, 2, -2.
//!
//! The result is defined by the condition alone. The model only saves questions.

use num_bigint::BigInt;
use num_traits::Signed;

use super::{Claim, Condition, Effort, NoModel, Operand, Solver, Var};
use crate::int::{Int, Relation};

/// Enough to bisect a number of 256 bits.
const MOST_PROBES: usize = 300;

fn and(condition: &Condition, var: Var, relation: Relation, n: Int) -> Condition {
    let mut longer = condition.clone();
    longer.assume(Claim::Compare(relation, Operand::Var(var), Operand::Known(n)));
    longer
}

impl Solver {
    /// Values of `vars` that meet `condition`. Each is the first in the order 0, 1, -1, 2 that is
    /// possible given those before it, unless the solver gives up on proving so.
    pub(crate) fn smallest(
        &mut self,
        condition: &Condition,
        vars: &[Var],
    ) -> Result<Vec<Int>, NoModel> {
        self.check(condition)?;
        // From here on the model meets `pinned`, since a probe that fails leaves it alone.
        let mut pinned = condition.clone();
        let mut unpinned = 0;
        let zero = Int::from(0);
        for (index, &var) in vars.iter().enumerate() {
            if *self.model.value(var) == zero {
                continue;
            }
            for &earlier in &vars[std::mem::replace(&mut unpinned, index)..index] {
                pinned = and(&pinned, earlier, Relation::Eq, self.model.value(earlier).clone());
            }
            if self.shrink(&pinned, var).is_some() && index == 0 && self.load(condition).is_some() {
                self.builtin.note_first(var, self.model.value(var));
            }
        }
        Ok(vars.iter().map(|&var| self.model.value(var).clone()).collect())
    }

    /// Moves the model to the first possible value of `var`. `None` if it is not proved the first.
    fn shrink(&mut self, condition: &Condition, var: Var) -> Option<()> {
        self.load(condition)?;
        let candidate = Int::from(self.builtin.first_candidate(var));
        if *self.model.value(var) == candidate
            || self.probe(&and(condition, var, Relation::Eq, candidate.clone()))?
        {
            return Some(());
        }
        // No value is smaller in size than `least`.
        let mut least = candidate.big().abs();
        let mut stride = BigInt::from(2);
        for probes in 0.. {
            let size = self.model.value(var).big().abs();
            if least >= size {
                break;
            } else if probes == MOST_PROBES {
                return None;
            }
            // A lone solution is settled by the first probe, and a small one by the next few.
            let bound = if probes == 0 {
                size - 1
            } else {
                let half = (&size - &least) / 2;
                stride = if stride < half { &stride * &stride } else { stride };
                &least + half.min(stride.clone())
            };
            let above = and(condition, var, Relation::Ge, Int::from_big(-&bound));
            if !self.probe(&and(&above, var, Relation::Le, Int::from_big(bound.clone())))? {
                least = bound + 1;
            }
        }
        if self.model.value(var).is_negative() {
            let opposite = Int::from_big(self.model.value(var).big().abs());
            self.probe(&and(condition, var, Relation::Eq, opposite))?;
        }
        Some(())
    }

    /// Brings the built-in solver to `condition`, which the model meets.
    fn load(&mut self, condition: &Condition) -> Option<()> {
        self.follow(condition).then(|| self.builtin.load(&self.model, &self.watch).ok())?
    }

    fn probe(&mut self, condition: &Condition) -> Option<bool> {
        let answer = if self.hurried {
            self.solve_quickly(condition)
        } else {
            self.solve(condition, Effort::Shrink)
        };
        match answer {
            Ok(()) => Some(true),
            Err(NoModel::Unsat) => Some(false),
            Err(NoModel::Unknown) => None,
        }
    }
}

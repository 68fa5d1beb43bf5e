//! Follows a path whose arguments are known, in time that does not grow with the path at each fork.
//!
//! The known values say which way a test goes. Whether it could have gone the other way depends on
//! one unknown or on the arithmetic alone, unless there are disequalities.

use rustc_hash::FxHashMap;

use super::constraints::{Constraints, State};
use crate::arith::{Claim, NoModel, Solver};
use crate::effects::Shape;
use crate::fact::Fact;
use crate::int::{Int, IntOp, Width};
use crate::sort::Sort;
use crate::term::Term;

/// The values that some unknowns have, on input that takes the path so far.
#[derive(Default)]
pub(crate) struct Guide(FxHashMap<u32, Term>);

impl Guide {
    /// Notes that `term`, an unknown or a constructor of unknowns, is `value`.
    pub(crate) fn learn(&mut self, term: &Term, value: &Term) {
        if let Term::Unknown(id) = term {
            self.0.insert(*id, value.clone());
        }
        term.fields().iter().zip(value.fields()).for_each(|(part, value)| self.learn(part, value));
    }

    /// Notes that `result` is that of `op` on `a` and `b`.
    pub(crate) fn define(&mut self, result: &Term, op: IntOp, width: Width, a: &Term, b: &Term) {
        let operands = self.integer(a).zip(self.integer(b));
        if let Some(value) = operands.and_then(|(a, b)| op.apply(width, a, b).ok()) {
            self.learn(result, &Term::Int(value));
        }
    }

    pub(crate) fn value<'t>(&'t self, term: &'t Term) -> Option<&'t Term> {
        if let Term::Unknown(id) = term { self.0.get(id) } else { term.is_known().then_some(term) }
    }

    fn integer<'t>(&'t self, term: &'t Term) -> Option<&'t Int> {
        if let Term::Int(n) = self.value(term)? { Some(n) } else { None }
    }

    /// Whether `fact` is true of the values, if it is of a kind that has a shortcut.
    pub(crate) fn holds(&self, fact: &Fact) -> Option<bool> {
        match fact {
            Fact::Compare(relation, a, b) => {
                Some(relation.holds(self.integer(a)?, self.integer(b)?))
            }
            Fact::Is(term, Shape::Int) => Some(matches!(self.value(term)?, Term::Int(_))),
            Fact::Is(term, Shape::Data(name, arity)) => Some(
                matches!(self.value(term)?, Term::Data(it, fields) if it == name && fields.len() == *arity),
            ),
            _ => None,
        }
    }
}

impl Constraints {
    /// Whether some values meet `fact` too, where that can be told without a search for them.
    pub(crate) fn allows(&mut self, fact: &Fact, solver: &mut Solver) -> Option<bool> {
        match fact {
            _ if !self.disequalities.is_empty() => None,
            Fact::Is(Term::Unknown(id), shape) => Some(self.sides(*id, shape)?.0),
            Fact::IsNot(Term::Unknown(id), shape) => Some(self.sides(*id, shape)?.1),
            Fact::Compare(relation, a, b) => {
                let claim = Claim::Compare(*relation, self.operand(a)?, self.operand(b)?);
                let mut condition = self.condition.clone();
                condition.assume(claim);
                let answer = solver.check(&condition);
                (answer != Err(NoModel::Unknown)).then_some(answer.is_ok())
            }
            _ => None,
        }
    }

    /// Whether the unknown `id` may have `shape`, and whether it may not.
    fn sides(&self, id: u32, shape: &Shape) -> Option<(bool, bool)> {
        let (sorts, excluded) = match &self.unknowns[id as usize] {
            State::Integer(_) => return Some((*shape == Shape::Int, *shape != Shape::Int)),
            State::Free { sorts, excluded } if sorts.len() <= 1 => (sorts, excluded),
            _ => return None,
        };
        let sort = sorts.first().copied().unwrap_or(Sort::Any);
        let is_of_sort = match (sort, shape) {
            (Sort::Function(_), _) => return None,
            (Sort::Any, _) | (Sort::Int(_), Shape::Int) => true,
            (_, Shape::Data(name, arity)) => self.sorts.fields(sort, *name, *arity).is_some(),
            _ => false,
        };
        let others = self.sorts.count(sort, &[excluded, std::slice::from_ref(shape)].concat());
        Some((is_of_sort && !excluded.contains(shape), others > 0))
    }
}

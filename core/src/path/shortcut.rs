//! Follows a path whose arguments are known, in time that does not grow with the path at each fork.
//!
//! The known values say which way a test goes. Whether it could have gone the other way depends on
//! one unknown or on the arithmetic alone, unless a disequality ties that unknown to others.

use rustc_hash::FxHashMap;

use super::apart::{Apart, Others};
use super::constraints::{Constraints, State, within};
use crate::arith::{Claim, NoModel, Operand, Solver};
use crate::effects::Shape;
use crate::fact::Fact;
use crate::int::{Int, IntOp, Relation, Width};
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

    /// `term` with its value in place of each unknown.
    fn whole(&self, term: &Term) -> Option<Term> {
        let mut value = |id| self.0.get(&id).cloned().unwrap_or(Term::Unknown(id));
        Some(term.replace_unknowns(&mut value)).filter(Term::is_known)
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
            Fact::Equal(a, b) => Some(self.whole(a)? == self.whole(b)?),
            Fact::Is(term, Shape::Literal(n)) => Some(*self.value(term)? == Term::int(n)),
            Fact::Is(term, Shape::Int) => Some(matches!(self.value(term)?, Term::Int(_))),
            Fact::Is(term, Shape::Data(name, arity)) => Some(
                matches!(self.value(term)?, Term::Data(it, fields) if it == name && fields.len() == *arity),
            ),
            _ => None,
        }
    }
}

/// Constraints, and what it takes to ask about them.
pub(crate) struct Shortcut<'a> {
    pub(crate) constraints: &'a mut Constraints,
    pub(crate) apart: &'a mut Apart,
    pub(crate) solver: &'a mut Solver,
}

fn has_shape(term: &Term, shape: &Shape) -> bool {
    match (term, shape) {
        (Term::Int(_), Shape::Int) => true,
        (Term::Data(name, fields), shape) => *shape == Shape::Data(*name, fields.len()),
        _ => false,
    }
}

impl Shortcut<'_> {
    /// Whether some values meet `fact` too, where that can be told without a search for them.
    pub(crate) fn allows(&mut self, fact: &Fact) -> Option<bool> {
        self.apart.catch_up(self.constraints).then_some(())?;
        match fact {
            Fact::Equal(a, b) => self.equality(&[(a.clone(), b.clone())], true),
            Fact::Differs(pairs) => self.equality(pairs, false),
            Fact::Is(term, Shape::Literal(n)) => {
                self.equality(&[(term.clone(), Term::int(n))], true)
            }
            Fact::IsNot(term, Shape::Literal(n)) => {
                self.equality(&[(term.clone(), Term::int(n))], false)
            }
            Fact::Is(Term::Unknown(id), shape) => Some(self.sides(*id, shape)?.0),
            Fact::IsNot(Term::Unknown(id), shape) => Some(self.sides(*id, shape)?.1),
            Fact::Compare(relation, a, b) => {
                let claim = Claim::Compare(*relation, self.operand(a)?, self.operand(b)?);
                self.admits([claim])
            }
            _ => None,
        }
    }

    /// Takes on `fact`, which [`allows`](Self::allows) or its contrary has been asked about.
    pub(crate) fn assume(&mut self, fact: &Fact) {
        let mut free = Vec::new();
        for term in fact.terms() {
            free.extend(self.constraints.resolve(term).parts().filter_map(|part| match part {
                Term::Unknown(id) => Some(*id),
                _ => None,
            }));
        }
        self.constraints.assume(fact);
        free.into_iter().for_each(|id| self.apart.release(self.constraints, id));
    }

    fn operand(&mut self, term: &Term) -> Option<Operand> {
        let Term::Unknown(id) = *self.constraints.head(term, None) else {
            return self.constraints.operand(term);
        };
        self.apart.others(id).is_none_or(|it| !it.is_entangled).then_some(())?;
        let operand = self.constraints.operand(term);
        self.apart.release(self.constraints, id);
        operand
    }

    fn admits(&mut self, claims: impl IntoIterator<Item = Claim>) -> Option<bool> {
        let mut condition = self.constraints.condition.clone();
        claims.into_iter().for_each(|claim| condition.assume(claim));
        let answer = self.solver.check(&condition);
        (answer != Err(NoModel::Unknown)).then_some(answer.is_ok())
    }

    /// The sort of the free unknown `id`, the shapes that it is not, and what it differs from.
    fn free(&self, id: u32) -> Option<(Sort, &[Shape], Option<&Others>)> {
        let State::Free { sorts, excluded } = &self.constraints.unknowns[id as usize] else {
            return None;
        };
        let (sort, others) = (sorts.first().copied().unwrap_or(Sort::Any), self.apart.others(id));
        let is_plain = sorts.len() <= 1 && !matches!(sort, Sort::Function(_));
        (is_plain && others.is_none_or(|it| !it.is_entangled)).then_some((sort, excluded, others))
    }

    /// Whether a free unknown of `sort`, without the `excluded` shapes, may be the known `value`.
    fn fits(&self, sort: Sort, excluded: &[Shape], value: &Term) -> bool {
        self.constraints.sorts.contains(sort, value)
            && !excluded.iter().any(|it| has_shape(value, it))
    }

    /// Whether the unknown `id` may have `shape`, and whether it may not.
    fn sides(&self, id: u32, shape: &Shape) -> Option<(bool, bool)> {
        if let State::Integer(_) = self.constraints.unknowns[id as usize] {
            return Some((*shape == Shape::Int, *shape != Shape::Int));
        }
        let ((sort, excluded, others), sorts) = (self.free(id)?, &self.constraints.sorts);
        others.is_none_or(|it| it.unknowns.is_empty() || *shape == Shape::Int).then_some(())?;
        let with = match (sort, shape) {
            _ if excluded.contains(shape) => 0,
            (Sort::Any, Shape::Data(_, 0)) => 1,
            (Sort::Any, _) | (Sort::Int(_), Shape::Int) => sorts.count(sort, &[]),
            (_, Shape::Data(name, arity)) => {
                sorts.fields(sort, *name, *arity).map_or(0, |fields| sorts.product_count(fields))
            }
            _ => 0,
        };
        let without = sorts.count(sort, &[excluded, std::slice::from_ref(shape)].concat());
        let mut ruled_out = [0, 0];
        for value in others.iter().flat_map(|it| &it.known) {
            ruled_out[usize::from(has_shape(value, shape))] +=
                u64::from(self.fits(sort, excluded, value));
        }
        Some((with > ruled_out[1], without > ruled_out[0]))
    }

    /// Whether `pairs` may all be equal, or else whether they may not.
    fn equality(&mut self, pairs: &[(Term, Term)], is_equal: bool) -> Option<bool> {
        let Some(mut unifier) = self.constraints.unifier(pairs) else { return Some(!is_equal) };
        let Some((id, value)) = unifier.bindings.pop() else {
            let operands =
                unifier.equations.iter().map(|(a, b)| self.operand(a).zip(self.operand(b)));
            let operands = operands.collect::<Option<Vec<_>>>()?;
            return match is_equal {
                _ if operands.is_empty() => Some(is_equal),
                true => self
                    .admits(operands.into_iter().map(|(a, b)| Claim::Compare(Relation::Eq, a, b))),
                false => self.admits([Claim::differs(operands)]),
            };
        };
        (unifier.bindings.is_empty() && unifier.equations.is_empty()).then_some(())?;
        let value = self.constraints.resolve(&value);
        if let Term::Unknown(other) = value
            && self.is_either_loose(id, other)
        {
            return Some(true);
        }
        // Whichever is asked, the other may be assumed next, and must be as plain.
        let (sort, excluded, others) = self.free(id)?;
        match &value {
            Term::Unknown(other)
                if let State::Free { .. } = self.constraints.unknowns[*other as usize] =>
            {
                let (its_sort, its_excluded, _) = self.free(*other)?;
                let is_alike = sort == its_sort && excluded.is_empty() && its_excluded.is_empty();
                (is_alike && self.constraints.has_plenty(id)).then_some(())?;
                Some(!is_equal || others.is_none_or(|it| !it.unknowns.contains(other)))
            }
            _ if !value.is_known() && !matches!(value, Term::Unknown(_)) => None,
            _ if is_equal => self.may_be(id, &value),
            _ => {
                let ruled_out = others.map_or(0, |it| it.known.len() + it.unknowns.len()) as u64;
                (self.constraints.sorts.count(sort, excluded) > ruled_out + 1).then_some(true)
            }
        }
    }

    /// Whether two unknowns range over the same several values and one is in no disequality. Then it
    /// may equal the other or not, whatever that is tied to.
    fn is_either_loose(&self, a: u32, b: u32) -> bool {
        let sort = |id: u32| match &self.constraints.unknowns[id as usize] {
            State::Free { sorts, excluded } if sorts.len() <= 1 && excluded.is_empty() => {
                Some(sorts.first().copied().unwrap_or(Sort::Any))
            }
            _ => None,
        };
        let has_several =
            |it| !matches!(it, Sort::Function(_)) && self.constraints.sorts.count(it, &[]) > 1;
        sort(a) == sort(b)
            && sort(a).is_some_and(has_several)
            && [a, b].iter().any(|id| self.apart.others(*id).is_none())
    }

    /// Whether the free unknown `id` may be `value`, which is known or is one of the arithmetic's.
    fn may_be(&mut self, id: u32, value: &Term) -> Option<bool> {
        let (sort, excluded, others) = self.free(id)?;
        let integer = |id: &u32| match self.constraints.unknowns[*id as usize] {
            State::Integer(var) => Some(var),
            _ => None,
        };
        let (mut known, mut claims) = (Vec::new(), Vec::new());
        let operand = match value {
            Term::Unknown(other) => {
                let var = integer(other)?;
                match sort {
                    _ if excluded.contains(&Shape::Int) => return Some(false),
                    Sort::Int(width) => claims.extend(within(width, var)),
                    Sort::Any => {}
                    _ => return Some(false),
                }
                known.extend(others.iter().flat_map(|it| &it.known).filter_map(|it| match it {
                    Term::Int(n) => Some(Operand::Known(n.clone())),
                    _ => None,
                }));
                Operand::Var(var)
            }
            _ if !self.fits(sort, excluded, value)
                || others.is_some_and(|it| it.known.contains(value)) =>
            {
                return Some(false);
            }
            Term::Int(n) => Operand::Known(n.clone()),
            _ => return Some(true),
        };
        let integers =
            others.iter().flat_map(|it| &it.unknowns).filter_map(integer).map(Operand::Var);
        claims.extend(
            integers.chain(known).map(|it| Claim::Compare(Relation::Ne, operand.clone(), it)),
        );
        if claims.is_empty() { Some(true) } else { self.admits(claims) }
    }
}

//! Constraints on terms, kept in the plainest way. The machine has a fast form of its own, and
//! hands its paths over in this one.

use std::sync::Arc;

use indexmap::IndexMap;
use smallvec::SmallVec;

use crate::arith::{Claim, Condition, Operand, Var};
use crate::effects::Shape;
use crate::fact::Fact;
use crate::int::{Int, IntOp, Relation, Width};
use crate::sort::{Sort, Sorts};
use crate::stack::recurse;
use crate::table::names;
use crate::term::Term;

/// What is known of each [`Term::Unknown`]. A method that gives `false` has found a contradiction
/// and leaves nothing usable; `true` promises nothing until an example is found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Constraints {
    pub(super) sorts: Arc<Sorts>,
    pub(super) unknowns: Vec<State>,
    /// In each, at least one pair differs.
    pub(super) disequalities: Vec<Vec<(Term, Term)>>,
    pub(super) condition: Condition,
}

#[derive(Clone, Debug)]
pub(super) enum State {
    /// It is of all these sorts, none of them `Any`, and of none of these shapes.
    Free {
        sorts: SmallVec<[Sort; 1]>,
        excluded: Vec<Shape>,
    },
    /// The arithmetic knows about it.
    Integer(Var),
    Bound(Term),
}

/// The least that makes some pairs equal.
#[derive(Default)]
pub(super) struct Unifier {
    pub(super) bindings: IndexMap<u32, Term>,
    pub(super) equations: Vec<(Term, Term)>,
}

impl Constraints {
    pub(crate) fn new(sorts: Arc<Sorts>, condition: Condition) -> Constraints {
        Constraints { sorts, condition, ..Constraints::default() }
    }

    pub(crate) fn fresh(&mut self, sort: Sort) -> Term {
        let sorts = (sort != Sort::Any).then_some(sort).into_iter().collect();
        self.add(State::Free { sorts, excluded: Vec::new() })
    }

    /// The unknown that stands for `var`.
    pub(crate) fn integer(&mut self, var: Var) -> Term {
        self.add(State::Integer(var))
    }

    fn add(&mut self, state: State) -> Term {
        self.unknowns.push(state);
        Term::Unknown(self.unknowns.len() as u32 - 1)
    }

    /// The result of `op` on two terms that are known to be integers.
    pub(crate) fn define(&mut self, op: IntOp, width: Width, a: &Term, b: &Term) -> Term {
        let operands = self.operand(a).zip(self.operand(b));
        let (a, b) = operands.expect("operands are tested before they are used");
        let var = self.condition.define(op, width, a, b);
        self.integer(var)
    }

    pub(crate) fn binding(&self, id: u32) -> Option<&Term> {
        match self.unknowns.get(id as usize) {
            Some(State::Bound(term)) => Some(term),
            _ => None,
        }
    }

    pub(crate) fn is_untyped(&self, id: u32) -> bool {
        matches!(&self.unknowns[id as usize], State::Free { sorts, .. } if sorts.is_empty())
    }

    fn function_sort(&self, id: u32) -> Option<Sort> {
        let State::Free { sorts, .. } = &self.unknowns[id as usize] else { return None };
        sorts.first().copied().filter(|sort| matches!(sort, Sort::Function(_)))
    }

    fn is_function(&self, term: &Term) -> bool {
        match self.head(term, None) {
            Term::Unknown(id) => self.function_sort(*id).is_some(),
            term => term.as_table().is_some(),
        }
    }

    /// Gives the free unknown function `id` an entry for `arguments`.
    pub(crate) fn add_entry(&mut self, id: u32, arguments: Term) -> bool {
        let Some(sort) = self.function_sort(id) else { return false };
        let Some((_, result)) = self.sorts.signature(sort) else { return false };
        if self.occurs(id, &arguments, &Unifier::default()) {
            return false;
        }
        let fields = [arguments, self.fresh(result), self.fresh(sort)];
        self.unknowns[id as usize] = State::Bound(Term::data(names::ENTRY, fields));
        true
    }

    /// The sort that `term` was first known to be of, if it is a free unknown.
    pub(super) fn first_sort(&self, term: &Term) -> Sort {
        match self.head(term, None) {
            Term::Unknown(id) if let State::Free { sorts, .. } = &self.unknowns[*id as usize] => {
                sorts.first().copied().unwrap_or(Sort::Any)
            }
            _ => Sort::Any,
        }
    }

    /// `term` with every bound unknown replaced.
    pub(crate) fn resolve(&self, term: &Term) -> Term {
        term.replace_unknowns(&mut |id| match self.binding(id) {
            Some(bound) => recurse(|| self.resolve(bound)),
            None => Term::Unknown(id),
        })
    }

    pub(crate) fn assume(&mut self, fact: &Fact) -> bool {
        match fact {
            Fact::Equal(a, b) => self.unify(a, b),
            Fact::Differs(pairs) => {
                self.disequalities.push(pairs.clone());
                true
            }
            Fact::Compare(relation, a, b) => {
                let Some((a, b)) = self.operand(a).zip(self.operand(b)) else { return false };
                self.condition.assume(Claim::Compare(*relation, a, b));
                true
            }
            Fact::Is(term, Shape::Data(name, arity)) => {
                let fields: Vec<_> = (0..*arity).map(|_| self.fresh(Sort::Any)).collect();
                self.unify(term, &Term::data(name, fields))
            }
            Fact::Is(term, Shape::Literal(n)) => self.unify(term, &Term::int(n)),
            Fact::Is(term, Shape::Int) => self.operand(term).is_some(),
            Fact::Is(term, Shape::Function) => self.is_function(term),
            Fact::IsNot(term, Shape::Literal(n)) => {
                self.assume(&Fact::Differs(vec![(term.clone(), Term::int(n))]))
            }
            Fact::IsNot(term, Shape::Function) => !self.is_function(term),
            Fact::IsNot(term, shape) => self.exclude(term, shape),
            Fact::Within(term, sort) => self.restrict(term, *sort),
        }
    }

    /// Takes `term` to be of `sort`.
    pub(crate) fn restrict(&mut self, term: &Term, sort: Sort) -> bool {
        match (self.head(term, None).clone(), sort) {
            (_, Sort::Any) => true,
            (Term::Unknown(id), _) => match (&mut self.unknowns[id as usize], sort) {
                (State::Free { sorts, .. }, _) => {
                    sorts.extend((!sorts.contains(&sort)).then_some(sort));
                    true
                }
                (&mut State::Integer(var), Sort::Int(width)) => {
                    within(width, var).for_each(|claim| self.condition.assume(claim));
                    true
                }
                _ => false,
            },
            (Term::Data(name, fields), _) => {
                let sorts = self.sorts.clone();
                sorts.fields(sort, name, fields.len()).is_some_and(|sorts| {
                    recurse(|| fields.iter().zip(sorts).all(|(it, sort)| self.restrict(it, *sort)))
                })
            }
            (term, _) => self.sorts.contains(sort, &term),
        }
    }

    fn exclude(&mut self, term: &Term, shape: &Shape) -> bool {
        match (self.head(term, None).clone(), shape) {
            (Term::Unknown(id), _) => match &mut self.unknowns[id as usize] {
                State::Free { excluded, .. } => {
                    excluded.extend((!excluded.contains(shape)).then(|| shape.clone()));
                    true
                }
                _ => *shape != Shape::Int,
            },
            (Term::Data(name, fields), _) => *shape != Shape::Data(name, fields.len()),
            (Term::Int(_), _) => *shape != Shape::Int,
            _ => true,
        }
    }

    /// Takes `term` to be an integer, and gives it as the arithmetic knows it.
    pub(super) fn operand(&mut self, term: &Term) -> Option<Operand> {
        let id = match self.head(term, None) {
            Term::Int(n) => return Some(Operand::Known(n.clone())),
            Term::Unknown(id) => *id,
            _ => return None,
        };
        let width = match &self.unknowns[id as usize] {
            State::Integer(var) => return Some(Operand::Var(*var)),
            State::Free { sorts, .. } if let Some(Sort::Int(width)) = sorts.first() => *width,
            _ => Width::Unbounded,
        };
        let var = self.condition.unknown(width);
        let mut old = std::mem::replace(&mut self.unknowns[id as usize], State::Integer(var));
        if let State::Free { sorts, .. } = &mut old {
            sorts.retain(|sort| *sort != Sort::Int(width));
        }
        self.inherit(old, &Term::Unknown(id)).then_some(Operand::Var(var))
    }

    fn unify(&mut self, a: &Term, b: &Term) -> bool {
        let Some(unifier) = self.unifier(&[(a.clone(), b.clone())]) else { return false };
        let mut equations = unifier.equations.into_iter();
        unifier.bindings.into_iter().all(|(id, term)| self.bind(id, term))
            && equations.all(|(a, b)| self.assume(&Fact::Compare(Relation::Eq, a, b)))
    }

    pub(super) fn bind(&mut self, id: u32, term: Term) -> bool {
        let old = std::mem::replace(&mut self.unknowns[id as usize], State::Bound(term.clone()));
        self.inherit(old, &term)
    }

    /// Makes `term` meet what was known of an unknown that it replaces.
    fn inherit(&mut self, old: State, term: &Term) -> bool {
        let State::Free { sorts, excluded } = old else { return true };
        sorts.iter().all(|sort| self.restrict(term, *sort))
            && excluded.iter().all(|shape| self.exclude(term, shape))
    }

    /// Follows the bindings, and then `more`, to a term that is not a bound unknown.
    pub(super) fn head<'t>(&'t self, mut term: &'t Term, more: Option<&'t Unifier>) -> &'t Term {
        while let Term::Unknown(id) = term
            && let Some(bound) = self.binding(*id).or_else(|| more?.bindings.get(id))
        {
            term = bound;
        }
        term
    }

    /// What would make all the pairs equal, sorts and exclusions aside.
    pub(super) fn unifier(&self, pairs: &[(Term, Term)]) -> Option<Unifier> {
        let mut unifier = Unifier::default();
        let mut work: Vec<_> = pairs.iter().rev().cloned().collect();
        let is_free = |id: u32| matches!(self.unknowns[id as usize], State::Free { .. });
        while let Some((a, b)) = work.pop() {
            let [a, b] = [&a, &b].map(|term| self.head(term, Some(&unifier)).clone());
            match (&a, &b) {
                (Term::Unknown(a), Term::Unknown(b)) if a == b => {}
                (Term::Unknown(id), other) | (other, Term::Unknown(id)) if is_free(*id) => {
                    if self.occurs(*id, other, &unifier) {
                        return None;
                    }
                    unifier.bindings.insert(*id, other.clone());
                }
                _ if a.is_known() && b.is_known() => (a == b).then_some(())?,
                (Term::Unknown(_) | Term::Int(_), Term::Unknown(_) | Term::Int(_)) => {
                    unifier.equations.push((a, b));
                }
                (Term::Data(f, xs), Term::Data(g, ys)) if f == g && xs.len() == ys.len() => {
                    work.extend(xs.iter().cloned().zip(ys.iter().cloned()).rev());
                }
                _ => (a == b).then_some(())?,
            }
        }
        Some(unifier)
    }

    fn occurs(&self, id: u32, term: &Term, unifier: &Unifier) -> bool {
        let mut work = vec![term];
        while let Some(term) = work.pop() {
            match self.head(term, Some(unifier)) {
                Term::Unknown(other) if *other == id => return true,
                term if term.is_known() => {}
                term => work.extend(term.fields()),
            }
        }
        false
    }
}

/// The claims that keep `var` in the range of `width`.
pub(crate) fn within(width: Width, var: Var) -> impl Iterator<Item = Claim> {
    let ends = width.range().into_iter().flat_map(|(a, b)| [(Relation::Ge, a), (Relation::Le, b)]);
    ends.map(move |(relation, end)| {
        Claim::Compare(relation, Operand::Var(var), Operand::Known(Int::from(end)))
    })
}

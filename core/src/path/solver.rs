//! Constraints and their solver, for a search that does not run on the machine.
//!
//! ```
//! use forkwise_core::internal::solver::{Formula, Solver};
//! use forkwise_core::{Bounds, Fact, IntOp, Relation, Sort, Sorts, Term, Width};
//!
//! let mut formula = Formula::new(Sorts::default());
//! let x = formula.unknown(Sort::Any);
//! let twice = formula.apply(IntOp::Add, Width::Unbounded, &x, &x).unwrap();
//! assert!(formula.assume(&Fact::Compare(Relation::Gt, twice, Term::int(8))));
//! let mut solver = Solver::new(&Bounds::default(), None);
//! assert_eq!(solver.values(&formula, &[x]), Ok(Some(vec![Term::int(5)])));
//! ```

use std::sync::Arc;

use super::constraints::{Constraints, State};
use crate::arith::{self, Claim, NoModel, SmtSink};
use crate::bounds::Bounds;
use crate::effects::Shape;
use crate::fact::Fact;
use crate::int::{IntOp, Width};
use crate::sort::{Sort, Sorts};
use crate::table::names;
use crate::term::Term;
use crate::watch::Stop;

/// Facts about unknowns. Its terms are made of integers, constructors and its own unknowns.
///
/// A method that gives `false` or `None` has found a contradiction, and leaves nothing usable.
/// Success promises nothing: ask a [`Solver`].
#[derive(Clone, Debug)]
pub struct Formula(Constraints);

impl Formula {
    /// No facts yet, about unknowns whose sorts are among `sorts`.
    pub fn new(sorts: Sorts) -> Formula {
        Formula(Constraints::new(Arc::new(sorts), Default::default()))
    }

    /// A new unknown.
    pub fn unknown(&mut self, sort: Sort) -> Term {
        self.0.fresh(sort)
    }

    /// Takes `fact` to be true.
    #[must_use]
    pub fn assume(&mut self, fact: &Fact) -> bool {
        self.0.assume(fact)
            && match fact {
                Fact::IsNot(term, _) => self.has_values(term),
                _ => true,
            }
    }

    /// The result of an operator, which takes the operands to be integers on which it has one.
    pub fn apply(&mut self, op: IntOp, width: Width, a: &Term, b: &Term) -> Option<Term> {
        let defined = match op.undefined_when() {
            Some((relation, _)) => Fact::Compare(relation.negated(), b.clone(), Term::int(0)),
            None => Fact::Is(b.clone(), Shape::Int),
        };
        (self.assume(&Fact::Is(a.clone(), Shape::Int)) && self.assume(&defined))
            .then(|| self.0.define(op, width, a, b))
    }

    /// The result of calling an unknown of a [`Sort::Function`]. It is an earlier call's if the
    /// arguments are the same terms. Otherwise it is new, even if they may have the same values.
    pub fn call(&mut self, function: &Term, args: &[Term]) -> Option<Term> {
        let key = self.0.resolve(&Term::data(names::ARGUMENTS, args.to_vec()));
        let mut table = function.clone();
        loop {
            table = self.head(&table).clone();
            match (&table, table.fields()) {
                (Term::Unknown(id), _) => self.0.add_entry(*id, key.clone()).then_some(())?,
                (_, [other, _, rest]) if self.0.resolve(other) != key => table = rest.clone(),
                (_, fields) => return fields.get(1).cloned(),
            }
        }
    }

    /// What `term` has been found to be, as far as its outermost layer.
    pub fn head<'t>(&'t self, term: &'t Term) -> &'t Term {
        self.0.head(term, None)
    }

    /// What `term` has been found to be, throughout.
    pub fn resolve(&self, term: &Term) -> Term {
        self.0.resolve(term)
    }

    /// The sort that `term` was first given, if it is an unknown that has not been refined.
    /// Otherwise [`Sort::Any`].
    pub fn sort(&self, term: &Term) -> Sort {
        self.0.first_sort(term)
    }

    /// The number of its unknowns, to which the cost of a clone is proportional.
    pub fn unknowns(&self) -> usize {
        self.0.unknowns.len()
    }

    fn has_values(&self, term: &Term) -> bool {
        let Term::Unknown(id) = self.head(term) else { return true };
        let State::Free { sorts, excluded } = &self.0.unknowns[*id as usize] else { return true };
        sorts.iter().all(|sort| self.0.sorts.count(*sort, excluded) > 0)
    }

    /// Drops the disequalities that must hold, and hands those of integers to the arithmetic.
    fn settle(&mut self) -> bool {
        for pairs in std::mem::take(&mut self.0.disequalities) {
            let Some(unifier) = self.0.unifier(&pairs) else { continue };
            let bound = unifier.bindings.into_iter().map(|(id, term)| (Term::Unknown(id), term));
            let open: Vec<_> = bound.chain(unifier.equations).collect();
            if !open.iter().all(|(a, b)| self.is_integer(a) && self.is_integer(b)) {
                self.0.disequalities.push(pairs);
                continue;
            }
            let operands = open.iter().map(|(a, b)| self.0.operand(a).zip(self.0.operand(b)));
            let Some(operands) = operands.collect::<Option<Vec<_>>>() else { return false };
            if operands.is_empty() {
                return false;
            }
            self.0.condition.assume(Claim::differs(operands));
        }
        true
    }

    fn is_integer(&self, term: &Term) -> bool {
        match self.head(term) {
            Term::Unknown(id) if let State::Integer(_) = self.0.unknowns[*id as usize] => true,
            term => matches!(term, Term::Int(_)) || matches!(self.sort(term), Sort::Int(_)),
        }
    }
}

/// Answers questions about formulas. It is fastest when each is a clone of the last, extended.
pub struct Solver(arith::Solver);

impl Solver {
    /// A solver that stops when the watch of `bounds` says so, and shows `dump` what it asks Z3.
    pub fn new(bounds: &Bounds, dump: Option<SmtSink>) -> Solver {
        let solver = arith::Solver::new(bounds.watch().clone(), dump);
        let mut solver = solver.repeatable(bounds.work().is_some());
        solver.hurried = true;
        Solver(solver)
    }

    /// True only if no values meet `formula`. False promises nothing.
    pub fn refutes(&mut self, formula: &mut Formula) -> bool {
        !formula.settle() || self.0.check(&formula.0.condition) == Err(NoModel::Unsat)
    }

    /// As [`refutes`](Self::refutes), by the cheapest reasoning alone. It never asks Z3.
    pub fn refutes_quickly(&mut self, formula: &mut Formula) -> bool {
        !formula.settle() || self.0.refutes_quickly(&formula.0.condition)
    }

    /// Small values of `terms` that meet `formula`, or `None` if there are none. It fails with
    /// [`Stop::Solver`] if it cannot tell.
    pub fn values(&mut self, formula: &Formula, terms: &[Term]) -> Result<Option<Vec<Term>>, Stop> {
        match formula.0.example(&mut self.0) {
            Ok(values) => Ok(Some(terms.iter().map(|term| values.resolve(term)).collect())),
            Err(NoModel::Unsat) => Ok(None),
            Err(NoModel::Unknown) => Err(Stop::Solver),
        }
    }

    /// The number of questions put to Z3 so far.
    pub fn z3_calls(&self) -> u64 {
        self.0.z3_calls()
    }

    /// The steps of the machine that would have taken about as long as its questions have.
    pub fn work(&self) -> u64 {
        self.0.work()
    }
}

//! One Z3 solver, kept in step with the questions by push and pop.

use z3::ast::Bool;
use z3::{Model, Params, SatResult, Solver};

use super::bits::Bits;
use super::ints::Ints;
use super::plan::{Plan, Step, Theory};
use crate::arith::NoModel;
use crate::arith::condition::{Claim, Entry, Operand};
use crate::arith::question::Answer;
use crate::int::{Int, IntOp, Relation, Width};

/// A term whose tree would be larger gets a name. Z3 flattens products and nested choices, which
/// would undo their sharing.
const LARGEST_TREE: u32 = 48;
/// Of the new assumptions in a question, this many of the last can be taken back one by one.
const FINE_SCOPES: usize = 16;

/// A way to write integers for Z3. Side conditions are asserted in `solver`.
pub(super) trait Encoding {
    type Term: Clone;

    fn known(n: &Int) -> Self::Term;
    fn unknown(solver: &Solver, name: &str, width: Width, step: &Step) -> Self::Term;
    fn apply(solver: &Solver, define: Define<'_, Self::Term>) -> Self::Term;
    fn named(solver: &Solver, name: &str, term: &Self::Term) -> Self::Term;
    fn equal(a: &Self::Term, b: &Self::Term) -> Bool;
    fn less(a: &Self::Term, b: &Self::Term) -> Bool;
    fn read(model: &Model, term: &Self::Term) -> Option<Int>;
}

/// An operator to encode.
pub(super) struct Define<'a, Term> {
    pub(super) name: &'a str,
    pub(super) op: IntOp,
    pub(super) width: Width,
    pub(super) operands: [&'a Operand; 2],
    pub(super) terms: [Term; 2],
    pub(super) step: &'a Step,
}

/// Each variable's term, and the size of that as a tree.
struct Terms<E: Encoding>(Vec<(E::Term, u32)>);

impl<E: Encoding> Terms<E> {
    fn operand(&self, operand: &Operand) -> (E::Term, u32) {
        match operand {
            Operand::Known(n) => (E::known(n), 1),
            Operand::Var(var) => self.0[var.0 as usize].clone(),
        }
    }

    fn compare(&self, relation: Relation, a: &Operand, b: &Operand) -> Bool {
        let (a, b) = (&self.operand(a).0, &self.operand(b).0);
        match relation {
            Relation::Eq => E::equal(a, b),
            Relation::Ne => E::equal(a, b).not(),
            Relation::Lt => E::less(a, b),
            Relation::Ge => E::less(a, b).not(),
            Relation::Gt => E::less(b, a),
            Relation::Le => E::less(b, a).not(),
        }
    }

    fn add(&mut self, solver: &Solver, step: &Step) {
        let name = &format!("v{}", self.0.len());
        match &step.entry {
            Entry::Unknown(width) => self.0.push((E::unknown(solver, name, *width, step), 1)),
            &Entry::Define(op, width, ref a, ref b) => {
                let ((left, m), (right, n)) = (self.operand(a), self.operand(b));
                let define =
                    Define { name, op, width, operands: [a, b], terms: [left, right], step };
                let (term, size) = (E::apply(solver, define), m + n + 1);
                let large = size > LARGEST_TREE;
                self.0.push(if large { (E::named(solver, name, &term), 1) } else { (term, size) });
            }
            Entry::Assume(Claim::Compare(relation, a, b)) => {
                solver.assert(self.compare(*relation, a, b));
            }
            Entry::Assume(Claim::AnyDiffers(pairs)) => {
                let differences = pairs.iter().map(|(a, b)| self.compare(Relation::Ne, a, b));
                let cases: Vec<_> = differences.chain([Bool::from_bool(false)]).collect();
                solver.assert(Bool::or(&cases));
            }
        }
    }

    fn unknowns(&self, model: &Model, steps: &[Step]) -> Option<Vec<Int>> {
        let introductions = steps.iter().filter(|step| !matches!(step.entry, Entry::Assume(_)));
        let pairs = introductions.zip(&self.0);
        let unknowns = pairs.filter(|(step, _)| matches!(step.entry, Entry::Unknown(_)));
        unknowns.map(|(_, (term, _))| E::read(model, term)).collect()
    }
}

pub(super) struct Session {
    solver: Solver,
    loaded: Plan,
    /// The numbers of steps and of terms before each push. Nothing is asserted outside a push.
    scopes: Vec<(usize, usize)>,
    ints: Terms<Ints>,
    bits: Terms<Bits>,
    step_limit: Option<u32>,
}

impl Session {
    pub(super) fn new() -> Session {
        let solver = Solver::new();
        let mut params = Params::new();
        // Z3 would swallow Ctrl-C, and its non-incremental solver ignores some limits.
        params.set_bool("ctrl_c", false);
        params.set_bool("combined_solver.ignore_solver1", true);
        solver.set_params(&params);
        let loaded = Plan { theory: Theory::Ints, steps: Vec::new(), narrowed: false };
        let (ints, bits) = (Terms(Vec::new()), Terms(Vec::new()));
        Session { solver, loaded, scopes: Vec::new(), ints, bits, step_limit: None }
    }

    /// Asserts `plan`, keeping the steps that it shares with the one before.
    pub(super) fn load(&mut self, plan: Plan) {
        let pairs = self.loaded.steps.iter().zip(&plan.steps);
        let shared = pairs.take_while(|(a, b)| self.loaded.theory == plan.theory && a == b).count();
        let (mut kept, open) = (self.loaded.steps.len(), self.scopes.len());
        while kept > shared
            && let Some((steps, terms)) = self.scopes.pop()
        {
            kept = steps;
            self.ints.0.truncate(terms);
            self.bits.0.truncate(terms);
        }
        self.solver.pop((open - self.scopes.len()) as u32);

        let is_claim = |step: &Step| matches!(step.entry, Entry::Assume(_));
        let mut claims_left = plan.steps[kept..].iter().filter(|step| is_claim(step)).count();
        for (index, step) in plan.steps.iter().enumerate().skip(kept) {
            if index == kept || index == shared || (is_claim(step) && claims_left <= FINE_SCOPES) {
                self.solver.push();
                self.scopes.push((index, self.ints.0.len().max(self.bits.0.len())));
            }
            claims_left -= usize::from(is_claim(step));
            match plan.theory {
                Theory::Ints => self.ints.add(&self.solver, step),
                Theory::Bits => self.bits.add(&self.solver, step),
            }
        }
        self.loaded = plan;
    }

    pub(super) fn script(&self) -> String {
        self.solver.to_smt2()
    }

    pub(super) fn check(&mut self, step_limit: u32) -> Answer {
        if self.step_limit.replace(step_limit) != Some(step_limit) {
            let mut params = Params::new();
            params.set_u32("rlimit", step_limit);
            self.solver.set_params(&params);
        }
        match self.solver.check() {
            SatResult::Unsat if self.loaded.narrowed => Err(NoModel::Unknown),
            SatResult::Unsat => Err(NoModel::Unsat),
            SatResult::Sat => {
                let values = self.solver.get_model().and_then(|model| match self.loaded.theory {
                    Theory::Ints => self.ints.unknowns(&model, &self.loaded.steps),
                    Theory::Bits => self.bits.unknowns(&model, &self.loaded.steps),
                });
                values.ok_or(NoModel::Unknown)
            }
            SatResult::Unknown => {
                // A solver that was cut short may have dropped assertions.
                *self = Session::new();
                Err(NoModel::Unknown)
            }
        }
    }
}

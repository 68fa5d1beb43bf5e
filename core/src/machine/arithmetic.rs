//! Integers that are large or unknown.
//!
//! An unknown stays in the heap, where equality is cheap, until arithmetic first touches it. Then it
//! is bound to a *symbol*, a variable of the thread's [`Condition`](crate::arith::Condition).

use indexmap::IndexSet;

use super::code::{FAIL, NO_INTEGER, Pc, PointId, halt};
use super::constrain::Constraint;
use super::sorts::ANY;
use super::word::{Head, Word, kind};
use super::{Break, EFFORT_PER_POLL, Machine, YES_OR_NO};
use crate::arith::{Claim, Condition, NoModel, Operand, Var};
use crate::int::{IntError, IntOp, Relation, Width};
use crate::path::within;
use crate::watch::Stop;

/// A symbol's word holds the position here of the width that it is known to be within.
const WIDTHS: [Width; 10] = {
    use Width::{Char, I8, I16, I32, I64, U8, U16, U32, U64, Unbounded};
    [Unbounded, I8, I16, I32, I64, U8, U16, U32, U64, Char]
};

/// What a question to the solver counts for, toward the next look at the clock.
const SOLVER_EFFORT: u64 = 1 << 12;
const GLANCE_EFFORT: u64 = 1 << 5;

fn symbol(var: Var, width: Width) -> Word {
    let position = WIDTHS.iter().position(|other| *other == width).unwrap_or(0);
    Word::new(kind::SYMBOL, position as u32, var.0)
}

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn arith(
        &mut self,
        op: IntOp,
        width: Width,
        a: Word,
        b: Word,
        point: PointId,
    ) -> Result<Word, Break> {
        let (a, b) = (self.integer(a, point)?, self.integer(b, point)?);
        self.operate(op, width, a, b)
    }

    /// Applies `op` to known integers or symbols.
    #[inline]
    pub(super) fn operate(
        &mut self,
        op: IntOp,
        width: Width,
        a: Word,
        b: Word,
    ) -> Result<Word, Break> {
        match (self.operand(a), self.operand(b)) {
            (Operand::Known(a), Operand::Known(b)) => {
                self.exert((a.bits() + b.bits()) / 8);
                match op.apply(width, &a, &b) {
                    Ok(result) => Ok(self.heap.int(&result)),
                    Err(IntError::TooLarge) => Err(Break::halt(halt::MEMORY)),
                    Err(_) => Err(Break::halt(halt::STUCK)),
                }
            }
            (a, b) => Ok(symbol(self.state.condition.define(op, width, a, b), width)),
        }
    }

    #[inline(never)]
    pub(super) fn compare(
        &mut self,
        relation: Relation,
        a: Word,
        b: Word,
        arms @ [no, yes]: [Pc; 2],
        point: PointId,
    ) -> Result<Pc, Break> {
        let (a, b) = (self.integer(a, point)?, self.integer(b, point)?);
        if a == b {
            return Ok(arms[usize::from(relation.holds(&0, &0))]);
        }
        let (a, b) = (self.operand(a), self.operand(b));
        if let (Operand::Known(a), Operand::Known(b)) = (&a, &b) {
            return Ok(arms[usize::from(relation.holds(a, b))]);
        }
        self.asking_at = point;
        if self.state.answer == 0 && yes != FAIL && no != FAIL && !self.has_floor(self.state.frame)
        {
            self.state.frame = self.frame(point);
            return Err(Break::Offer);
        }
        let claim = |truth: bool| {
            Claim::Compare(if truth { relation } else { relation.negated() }, a.clone(), b.clone())
        };
        if let Some(truth) = self.answered() {
            self.state.condition.assume(claim(truth));
            return Ok(arms[usize::from(truth)]);
        }
        let mut possible = [None; 2];
        if !self.is_probing && yes != FAIL && no != FAIL {
            possible =
                self.timed(true, |it| it.solver.sides(&it.state.condition, relation, &a, &b));
            self.hasten(GLANCE_EFFORT);
            match possible {
                [Some(true), Some(true)] => return Err(self.fork(point, YES_OR_NO)),
                [Some(false), _] => return Ok(yes),
                [_, Some(false)] => return Ok(no),
                _ => {}
            }
        }
        let [if_yes, if_no] = [(yes, true), (no, false)].map(|(arm, truth)| {
            let mut condition = self.state.condition.clone();
            condition.assume(claim(truth));
            let answer = match possible[usize::from(truth)] {
                _ if arm == FAIL => Err(NoModel::Unknown),
                Some(_) => Ok(()),
                None if yes == FAIL || no == FAIL => self.check(&condition),
                None => self.check_in_depth(&condition),
            };
            answer.map(|()| condition)
        });
        match (if_yes, if_no) {
            (Ok(_), Ok(_)) => Err(self.fork(point, YES_OR_NO)),
            // What the condition implies need not be added to it.
            (Ok(_), Err(NoModel::Unsat)) => Ok(yes),
            (Err(NoModel::Unsat), Ok(_)) => Ok(no),
            (if_yes, if_no) => {
                let arm = if if_yes.is_ok() { yes } else { no };
                self.state.condition = if_yes.or(if_no).map_err(|_| Break::Fail)?;
                Ok(arm)
            }
        }
    }

    /// `word` as a known integer or a symbol. An untyped unknown may also be something else.
    fn integer(&mut self, word: Word, point: PointId) -> Result<Word, Break> {
        let value = self.heap.deref(word);
        if value.is_integer() {
            return Ok(value);
        } else if !value.is_var() || !self.may_be_integer(value) {
            return Err(self.stuck_on(word));
        } else if self.is_early() {
            // An earlier call may give it a value, and known integers are far cheaper.
            return Err(self.wait(point, value));
        } else if self.heap.sort_of(value) == ANY && self.keeps_stuck() {
            let Some(is_integer) = self.answered() else { return Err(self.fork(point, YES_OR_NO)) };
            if !is_integer {
                self.attach(value, Constraint::Outside(NO_INTEGER));
                return Err(self.stuck_on(word));
            }
        }
        let symbol = self.make_symbol(value);
        self.settle(true).map(|()| symbol)
    }

    /// Takes `word` to be an integer, and gives it as a known one or a symbol.
    pub(super) fn as_integer(&mut self, word: Word) -> Result<Word, Break> {
        let mut value = self.heap.deref(word);
        if value.is_var() && self.may_be_integer(value) {
            value = self.make_symbol(value);
        }
        self.settle(value.is_integer()).map(|()| value)
    }

    /// Takes two integers to be in `relation`, unless they evidently are not. `settle` must follow.
    pub(super) fn require(&mut self, relation: Relation, a: Word, b: Word) -> Result<(), Break> {
        let holds = match (self.operand(a), self.operand(b)) {
            (Operand::Known(a), Operand::Known(b)) => relation.holds(&a, &b),
            _ if a == b => relation.holds(&0, &0),
            (a, b) => {
                self.assume(Claim::Compare(relation, a, b));
                true
            }
        };
        holds.then_some(()).ok_or(Break::Fail)
    }

    /// Hands a free unknown that may be an integer to the solver. `settle` must follow.
    pub(super) fn make_symbol(&mut self, var: Word) -> Word {
        let width = self.code.sorts.width(self.heap.sort_of(var)).unwrap_or(Width::Unbounded);
        let symbol = symbol(self.state.condition.unknown(width), width);
        self.bind_within_sort(var, symbol);
        symbol
    }

    fn operand(&self, integer: Word) -> Operand {
        self.heap.read_int(integer).map_or(Operand::Var(Var(integer.address())), Operand::Known)
    }

    fn assume(&mut self, claim: Claim) {
        self.state.condition.assume(claim);
        self.scratch.unchecked = true;
    }

    pub(super) fn claim(&mut self, relation: Relation, a: Word, b: Word) {
        self.assume(Claim::Compare(relation, self.operand(a), self.operand(b)));
    }

    pub(super) fn claim_any_differs(&mut self, pairs: &[(Word, Word)]) {
        if let [(a, b)] = *pairs {
            return self.claim(Relation::Ne, a, b);
        }
        let operands = pairs.iter().map(|(a, b)| (self.operand(*a), self.operand(*b)));
        self.assume(Claim::AnyDiffers(operands.collect()));
    }

    /// Takes `integer` to be within `width`.
    pub(super) fn fit_width(&mut self, integer: Word, width: Width) -> bool {
        match self.operand(integer) {
            Operand::Known(n) => return width.contains(&n),
            Operand::Var(_) if WIDTHS[integer.field() as usize] == width => {}
            Operand::Var(var) => within(width, var).for_each(|claim| self.assume(claim)),
        }
        true
    }

    pub(super) fn condition_holds(&mut self) -> bool {
        self.check(&self.state.condition.clone()).is_ok()
    }

    fn check(&mut self, condition: &Condition) -> Result<(), NoModel> {
        if self.is_probing {
            return Ok(());
        }
        self.hasten(GLANCE_EFFORT);
        match self.timed(true, |this| this.solver.glance(condition)) {
            Some(is_possible) => is_possible.then_some(()).ok_or(NoModel::Unsat),
            None => self.check_in_depth(condition),
        }
    }

    fn check_in_depth(&mut self, condition: &Condition) -> Result<(), NoModel> {
        if self.is_probing {
            return Ok(());
        }
        let answer = self.timed(true, |this| this.solver.check(condition));
        self.asked(answer)
    }

    /// The one place that decides what it means when the solver gives up: a path is left out.
    fn asked<T>(&mut self, answer: Result<T, NoModel>) -> Result<T, NoModel> {
        let calls = self.solver.z3_calls();
        let was_slow = std::mem::replace(&mut self.z3_calls, calls) < calls;
        self.hasten(if was_slow { EFFORT_PER_POLL } else { SOLVER_EFFORT });
        if matches!(answer, Err(NoModel::Unknown)) {
            self.leave_out(Stop::Solver);
        }
        answer
    }

    /// A list of the symbols in the arguments and the input.
    pub(super) fn symbols(&mut self) -> Word {
        let mut symbols = IndexSet::new();
        for root in self.code.args.iter().copied().chain([Word::var(super::fixed::INPUT)]) {
            self.any_leaf(root, |leaf| {
                symbols.extend((leaf.kind() == kind::SYMBOL).then_some(leaf));
                false
            });
        }
        symbols
            .into_iter()
            .rfold(Word::END, |rest, first| self.heap.data(Head::PAIR, [first, rest]))
    }

    pub(super) fn smallest(&mut self, symbol: Word) -> Result<Word, Break> {
        let wanted = [Var(symbol.address())];
        let answer = self.timed(false, |it| it.solver.smallest(&it.state.condition, &wanted));
        let values = self.asked(answer).map_err(|_| Break::Fail)?;
        Ok(self.heap.int(&values[0]))
    }
}

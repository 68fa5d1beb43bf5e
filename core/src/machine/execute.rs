//! Dispatch: each op has a small function of its own, which ends by calling the next one's.
//!
//! An optimising build makes those calls jumps. Nothing relies on that, since a chain of them is
//! never longer than [`CHAIN`]. Beside one loop with a `match`, this spares each op the registers
//! that the others need, and lets it have a function for each shape of its operands.
//!
//! There is an op for each instruction, and after those one for each point, which resumes a frame.

use super::code::{Instr, Pc, PointId, halt};
use super::ops::{At, Next};
use super::word::Word;
use super::{Answers, Break, Machine};

/// How many ops run before the host's stack is unwound.
const CHAIN: u32 = if cfg!(debug_assertions) { 8 } else { 256 };

impl<'t> Machine<'t> {
    #[inline(always)]
    pub(super) fn execute_from(&mut self, pc: Pc) -> Break {
        self.execute_op(self.op(pc))
    }

    #[inline(always)]
    pub(super) fn execute_op(&mut self, mut op: Next<'t>) -> Break {
        loop {
            op.run(self, CHAIN);
            match self.chain_end {
                Ok(position) => op = self.code.ops.at(position as usize),
                Err(reason) => return reason,
            }
        }
    }

    #[inline(always)]
    pub(super) fn op(&self, pc: Pc) -> Next<'t> {
        self.code.ops.at(pc as usize)
    }

    /// The op that pops the present frame and hands it `value`.
    #[inline(always)]
    pub(super) fn returning(&mut self, value: Word) -> Next<'t> {
        let point = self.heap.get(self.state.frame.address()).value() as PointId;
        self.returned = value;
        self.code.ops.at(self.code.instrs.len() + point as usize)
    }

    #[inline(always)]
    pub(super) fn go(&mut self, op: Next<'t>, left: u32) {
        match left.wrapping_sub(1) {
            0 => self.end_chain(op),
            left => op.run(self, left),
        }
    }

    #[cold]
    #[inline(never)]
    fn end_chain(&mut self, op: Next<'t>) {
        self.chain_end = Ok(op.position(&self.code.ops) as u64);
    }

    #[inline(always)]
    fn go_or_stop(&mut self, next: Result<Pc, Break>, left: u32) {
        match next {
            Ok(pc) => self.go(self.op(pc), left),
            Err(reason) if self.stays_in_slice => self.stop(reason, left),
            Err(reason) => self.chain_end = Err(reason),
        }
    }

    /// Ends the chain for `reason`, unless the dive can see to that and go on.
    #[inline(never)]
    fn stop(&mut self, reason: Break, left: u32) {
        match reason {
            Break::Fork(answers) if self.may_leave_choice() && !self.has_asked() => {
                return self.fork_in_slice(answers, left);
            }
            Break::Fail if self.may_backtrack() => {}
            Break::Returns(_)
                if self.may_backtrack() && self.passes_unseen(halt::RETURNS.into()) => {}
            Break::Halts(halt) if self.may_backtrack() && self.passes_unseen(halt) => {}
            _ => return self.chain_end = Err(reason),
        }
        self.backtrack();
        let op = self.returning(Word::END);
        self.go(op, left);
    }

    #[inline(never)]
    fn fork_in_slice(&mut self, answers: Answers, left: u32) {
        if let Some(next) = self.weigh_fork() {
            return self.go_or_stop(next, left);
        }
        let [first, others] = answers.both();
        self.leave_choice(self.state.frame, others);
        self.state.answer = first;
        let op = self.returning(Word::END);
        self.go(op, left);
    }
}

/// The handler of any instruction, in every case.
#[inline(never)]
pub(super) fn general<'t>(machine: &mut Machine<'t>, at: At<'t>, left: u32) {
    let pc = machine.code.ops.position(at);
    let next = machine.general(&machine.code.instrs[pc], pc as Pc + 1);
    machine.go_or_stop(next, left);
}

/// That of a `Switch`, which is too common for `general`.
#[inline(never)]
pub(super) fn switch<'t>(machine: &mut Machine<'t>, at: At<'t>, left: u32) {
    let pc = machine.code.ops.position(at);
    let Instr::Switch { subject, table } = machine.code.instrs[pc] else {
        unreachable!("it is a switch")
    };
    let next = machine.switch(machine.value(subject), table);
    machine.go_or_stop(next, left);
}

/// That of a `Unify` that is not simple.
#[inline(never)]
pub(super) fn unify<'t>(machine: &mut Machine<'t>, at: At<'t>, left: u32) {
    match machine.unify_slowly(at.get(&machine.slots, 0), at.get(&machine.slots, 1)) {
        Ok(()) => machine.go(at.next(), left),
        Err(reason) => machine.go_or_stop(Err(reason), left),
    }
}

/// That of any point that runs an instruction again.
#[inline(never)]
pub(super) fn run_again<'t>(machine: &mut Machine<'t>, _: At<'t>, left: u32) {
    let pc = machine.reenter();
    machine.go(machine.op(pc), left);
}

/// That of any other point.
#[inline(never)]
pub(super) fn receive<'t>(machine: &mut Machine<'t>, _: At<'t>, left: u32) {
    let pc = machine.hand_back(machine.returned);
    machine.go(machine.op(pc), left);
}

/// That of a `Return` to the bottom frame.
#[inline(never)]
pub(super) fn finish<'t>(machine: &mut Machine<'t>, _: At<'t>, left: u32) {
    let next = machine.finish_call();
    machine.go_or_stop(next, left);
}

pub(super) fn fail<'t>(machine: &mut Machine<'t>, _: At<'t>, left: u32) {
    machine.go_or_stop(Err(Break::Fail), left);
}

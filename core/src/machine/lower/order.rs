//! Lowers code so that a call which is set aside holds up as little as it can.

use super::assembler::Flow;
use super::plan::Step;
use super::{Goal, Lowerer, Then};
use crate::machine::code::{Instr, Pc, Slot, slot};
use crate::machine::sorts::ANY;
use crate::machine::word::kind;
use crate::tree::{Command, Register, Statement};

impl Lowerer<'_> {
    /// Whether `statement` may fork or wait, and can be set aside without the rest of its block.
    pub(super) fn can_detach(&self, statement: &Statement) -> bool {
        let branches = matches!(
            statement.command,
            Command::Switch(..) | Command::Join(..) | Command::Choose(_) | Command::Compare(..)
        );
        branches && self.can_start_call(statement)
    }

    /// It cannot if it jumps away, or if the code of a test has already jumped into its arms.
    fn can_start_call(&self, statement: &Statement) -> bool {
        self.sets_aside
            && !self.survey.jumpers.contains(&statement.result)
            && !matches!(statement.command, Command::Switch(it, ..) if self.tests.contains_key(&it))
    }

    /// If `first` starts a row of tests that each only feed the next, and the last of them is to be
    /// detached, they all go together.
    pub(super) fn detach_tests(
        &mut self,
        first: &Statement,
        later: &[Step<'_>],
        is_wanted: &mut dyn FnMut(&Self, &Statement) -> bool,
    ) {
        if !self.can_start_call(first) || !self.detached.is_empty() || is_wanted(self, first) {
            return;
        }
        let mut subject = first.result;
        for step in later {
            let Step::Run(next) = step else { return };
            if !self.only_tests(next, subject) || !self.can_detach(next) {
                return;
            } else if is_wanted(self, next) {
                let after = self.detach();
                self.detached.insert(next.result, after);
                return;
            }
            subject = next.result;
        }
    }

    /// Makes the code that follows a call of its own, and gives the label that it returns to.
    pub(super) fn detach(&mut self) -> Pc {
        let (entry, after) = (self.asm.label(), self.asm.label());
        let back = self.asm.point(after, slot::DISCARD);
        let flow = Flow::default().goes([entry]).frames(Some(back));
        self.asm.emit(Instr::Call { entry, moves: [].into(), back }, flow);
        self.asm.place(entry);
        after
    }

    /// Makes a call whose result nothing guides yet, so that later code can. The result is an unknown
    /// that the call fills, unless all that it reads is ground and so it cannot fork.
    pub(super) fn call_into_hole(
        &mut self,
        callee: Option<usize>,
        (function, args): (Register, &[Register]),
        goal: Goal,
        call: impl Fn(&mut Self, Goal),
    ) {
        if let Some(inputs) = callee.and_then(|it| self.inputs(it, function, args)) {
            if inputs.is_empty() {
                return call(self, goal);
            }
            let no = self.asm.label();
            self.if_unguided(slot::DISCARD, &inputs, no);
            call(self, goal);
            self.asm.place(no);
        }
        let (to, back) = (self.asm.slots(1), self.asm.label());
        self.asm.emit(Instr::Fresh { to, sort: ANY }, Flow::default().defines([to]));
        call(self, Goal { wanted: Some(to), then: Then::Go(back, slot::DISCARD) });
        self.asm.place(back);
        self.give(to, goal);
    }

    /// What must be ground if a call of `callee` is not to fork, or `None` if it may in any case.
    pub(super) fn inputs(
        &self,
        callee: usize,
        function: Register,
        args: &[Register],
    ) -> Option<Vec<Slot>> {
        let group = self.survey.locals.get(&callee).map(|it| &self.survey.groups[it.0]);
        let captures = self.reorders && group.is_some_and(|it| !it.captures.is_empty());
        let is_plain = |slot: &Slot| {
            self.asm
                .constant_in(*slot)
                .is_some_and(|it| it.is_ground() || it.kind() == kind::CLOSURE)
        };
        let slots = args.iter().chain(captures.then_some(&function)).map(|it| self.home(*it));
        (!self.survey.behaviours[callee].chooses)
            .then(|| slots.filter(|it| !is_plain(it)).collect())
    }

    pub(super) fn if_unguided(&mut self, wanted: Slot, inputs: &[Slot], no: Pc) {
        let read = inputs.iter().copied().chain((wanted != slot::DISCARD).then_some(wanted));
        let args = self.asm.list(inputs.iter().copied());
        self.asm.emit(Instr::IfUnguided { wanted, args, no }, Flow::uses(read).may_go(no));
    }

    /// Holds back what follows until `values` are known or it is first in program order. With no
    /// values, only the second will do.
    pub(super) fn await_values(&mut self, slots: &[Slot]) {
        if self.reorders {
            let (values, point) = (self.asm.list(slots.iter().copied()), self.asm.restart());
            let flow = Flow::uses(slots.iter().copied()).restarts(point);
            self.asm.emit(Instr::Await { values, point }, flow);
        }
    }
}

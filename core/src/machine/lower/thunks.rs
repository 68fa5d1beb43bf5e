//! Lowers `delay` and `force`.

use super::Lowerer;
use super::assembler::Flow;
use crate::machine::code::{Instr, Mode, Slot};

impl Lowerer<'_> {
    pub(super) fn delay(&mut self, to: Slot, function: usize) -> Slot {
        let slots = self.homes(&self.survey.groups[self.survey.locals[&function].0].captures);
        let function = (self.first_function + function) as u32;
        let captures = self.asm.list(slots.iter().copied());
        self.asm.emit(Instr::Delay { to, function, captures }, Flow::uses(slots).defines([to]));
        to
    }

    /// A thunk's value is kept, so its body is never told what is wanted of it.
    pub(super) fn force(&mut self, to: Slot, thunk: Slot) -> Slot {
        if self.asm.constant_in(thunk).is_some_and(|it| !it.is_thunk()) {
            return thunk;
        }
        let mode = if self.relational { Mode::Returns } else { Mode::Plain };
        if !std::mem::replace(&mut self.forced[mode as usize], true) {
            for function in self.survey.delayed.clone() {
                self.entry(function, mode);
            }
        }
        let update = self.asm.label();
        let back = self.asm.point(update, to);
        self.asm.code.points[back as usize].forces = Some(thunk);
        let flow = Flow::uses([thunk]).defines([to]).frames(Some(back));
        self.asm.emit(Instr::Force { to, thunk, mode, back }, flow);
        self.asm.place(update);
        self.asm.emit(Instr::Update { thunk, value: to }, Flow::uses([thunk, to]));
        to
    }
}

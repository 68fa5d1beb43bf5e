//! Lowers functions, closures and calls.

use rustc_hash::FxHashSet;

use super::assembler::Flow;
use super::{Goal, Lowerer, Then};
use crate::diagnostic::Diagnostic;
use crate::machine::code::{FAIL, Instr, Mode, Pc, PointId, Slot, TAIL, slot};
use crate::machine::word::Word;
use crate::source::Span;
use crate::tree::{End, Register};

impl Lowerer<'_> {
    pub(super) fn function(&mut self, function: usize, mode: Mode) -> Result<(), Diagnostic> {
        let definition = &self.tree.functions[function];
        (self.function, self.relational) = (Some(function), mode != Mode::Plain);
        self.sets_aside = self.reorders && mode.wants();
        self.asm.is_productive = self.sets_aside
            && self
                .recursion
                .as_ref()
                .is_some_and(|it| it.is_productive(self.tree, &self.survey, function));
        self.doom = Default::default();
        let entry = self.entry(function, mode);
        self.asm.place(entry);
        self.locate(|bearings| bearings.start(Some(function)));
        self.written_from(definition.signature.span);
        // Only calls can make thunks without end, so forcing one need not count as a step.
        if !self.survey.delayed.contains(&function) {
            if mode == Mode::Plain && !self.survey.behaviours[function].is_impure {
                self.asm.code.pure.push(self.asm.code.instrs.len() as Pc);
            }
            self.enter(self.bounds.call_cost(&definition.signature));
        }
        if self.bounds.depth().is_some() && !definition.signature.free {
            self.asm.emit(Instr::Descend, Flow::default());
        }
        self.open(function);
        let wanted = match mode {
            Mode::Plain | Mode::Returns => None,
            Mode::Unifies => Some(slot::WANTED),
            _ => Some(self.asm.constant(Word::boolean(mode == Mode::WantsTrue))),
        };
        let start = self.asm.label();
        self.arm(start, &definition.body, Goal { wanted, then: Then::Return });
        self.asm.end_function(definition.signature.span)
    }

    pub(super) fn enter(&mut self, cost: u32) {
        let point = self.asm.restart();
        self.asm.emit(Instr::Enter { cost, point }, Flow::default().restarts(point));
    }

    /// The label of `function` in `mode`, which will be lowered if it has not been.
    pub(super) fn entry(&mut self, function: usize, mode: Mode) -> Pc {
        let number = self.first_function + function;
        if self.asm.code.functions[number].entries[mode as usize] == FAIL {
            self.asm.code.functions[number].entries[mode as usize] = self.asm.label();
            self.unlowered.push((function, mode));
        }
        self.asm.code.functions[number].entries[mode as usize]
    }

    /// Brings a local function's captures, and the members of its group, into their slots.
    fn open(&mut self, function: usize) {
        let Some((group, used)) = self.survey.locals.get(&function).cloned() else { return };
        let group = &self.survey.groups[group];
        let (captures, members) = (group.captures.clone(), group.members.clone());
        let slots: Vec<_> = captures.iter().map(|register| self.define(*register)).collect();
        if !slots.is_empty() {
            let captures = self.asm.list(slots.iter().copied());
            self.asm
                .emit(Instr::Open { captures }, Flow::uses([slot::CALLEE]).defines(slots.clone()));
        }
        for (register, member) in members.into_iter().filter(|(it, _)| used.contains(it)) {
            let to = self.define(register);
            if member == function {
                self.asm.copy(to, slot::CALLEE);
            } else {
                self.close(to, member, &slots);
            }
        }
    }

    pub(super) fn close_group(&mut self, members: &[(Register, usize)]) {
        for &(register, function) in members {
            let captures =
                self.homes(&self.survey.groups[self.survey.locals[&function].0].captures);
            let to = self.define(register);
            self.close(to, function, &captures);
        }
    }

    fn close(&mut self, to: Slot, function: usize, slots: &[Slot]) {
        let function = (self.first_function + function) as u32;
        let captures = self.asm.list(slots.iter().copied());
        let flow = Flow::uses(slots.iter().copied()).defines([to]);
        self.asm.emit(Instr::Close { to, function, captures }, flow);
    }

    pub(super) fn call(&mut self, function: Register, args: &[Register], at: Span, goal: Goal) {
        if !self.sets_aside || goal.wanted.is_some() {
            return self.call_toward(function, args, at, goal);
        }
        let callee = self.survey.callee(self.tree, function, args.len());
        self.call_into_hole(callee, (function, args), goal, |this, goal| {
            this.call_as_told(function, args, at, goal);
        });
    }

    fn call_toward(&mut self, function: Register, args: &[Register], at: Span, goal: Goal) {
        // With nothing to guide it, a call on ground values is better made to return. Its result
        // is then marked ground, which one built through holes is not.
        if let Some(wanted) = goal.wanted
            && self.asm.constant_in(wanted).is_none_or(Word::is_var)
            && let Some(callee) = self.survey.callee(self.tree, function, args.len())
            && !(self.function == Some(callee) && matches!(goal.then, Then::Return))
            && let Some(inputs) = self.inputs(callee, function, args)
        {
            let (no, back, result) = (self.asm.label(), self.asm.label(), self.asm.slots(1));
            self.if_unguided(wanted, &inputs, no);
            self.call_as_told(
                function,
                args,
                at,
                Goal { wanted: None, then: Then::Go(back, result) },
            );
            self.asm.place(back);
            self.give(result, goal);
            self.asm.place(no);
        }
        self.call_as_told(function, args, at, goal);
    }

    fn call_as_told(&mut self, function: Register, args: &[Register], at: Span, goal: Goal) {
        let constant = goal.wanted.and_then(|wanted| self.asm.constant_in(wanted));
        let mode = match (goal.wanted, constant.and_then(Word::as_boolean)) {
            _ if !self.relational => Mode::Plain,
            (None, _) => Mode::Returns,
            (_, None) => Mode::Unifies,
            (_, Some(true)) => Mode::WantsTrue,
            (_, Some(false)) => Mode::WantsFalse,
        };
        let Some(callee) = self.survey.callee(self.tree, function, args.len()) else {
            self.apply(function, args, mode, goal);
            return self.asm.written_at(at);
        };
        // A function that only gives a constant needs no frame. Its call still counts.
        let definition = &self.tree.functions[callee];
        if let End::Return(value) = definition.body.end
            && let Some(value) = self.survey.constants[value.index()]
            && definition.body.statements.len() <= 1
            && definition.body.statements.iter().all(|it| self.is_constant(it.result))
            && self.bounds.depth().is_none()
            && self.steering.as_ref().is_none_or(|it| it.partings.of(&definition.body).is_none())
        {
            self.enter(self.bounds.call_cost(&definition.signature));
            return self.give(value, goal);
        }
        let (closure, args) = (self.home(function), self.homes(args));
        self.call_known(callee, closure, &args, mode, goal);
    }

    fn call_known(&mut self, callee: usize, closure: Slot, args: &[Slot], mode: Mode, goal: Goal) {
        let first = self.asm.code.functions[self.first_function + callee].first;
        let mut moves: Vec<_> = (first..).zip(args.iter().copied()).collect();
        moves.extend(self.survey.locals.contains_key(&callee).then_some((slot::CALLEE, closure)));
        moves.extend(goal.wanted.filter(|_| mode == Mode::Unifies).map(|it| (slot::WANTED, it)));
        let (back, flow) = self.back(goal.then, moves.iter().map(|(_, from)| *from).collect());
        moves.retain(|(to, from)| to != from);

        // The moves are made in turn. A source that an earlier one must overwrite is set aside.
        put_readers_first(&mut moves);
        let (mut written, mut aside) = (FxHashSet::default(), Vec::new());
        for (to, from) in &mut moves {
            if written.contains(from) {
                let spare = self.asm.slots(1);
                aside.push((spare, std::mem::replace(from, spare)));
            }
            written.insert(*to);
        }
        let moves = aside.into_iter().chain(moves).map(<[Slot; 2]>::from).collect();
        let entry = self.entry(callee, mode);
        self.asm.emit(Instr::Call { entry, moves, back }, flow);
    }

    fn apply(&mut self, function: Register, args: &[Register], mode: Mode, goal: Goal) {
        // A function that gets too many arguments returns the one that takes the rest.
        for mode in [mode, if mode == Mode::Plain { mode } else { Mode::Returns }] {
            if !std::mem::replace(&mut self.applied[mode as usize], true) {
                for function in self.survey.escaping.clone() {
                    self.entry(function, mode);
                }
            }
        }
        let (function, mut slots) = (self.home(function), self.homes(args));
        slots.extend(goal.wanted);
        let args = self.asm.list(slots.iter().copied());
        slots.push(function);
        let (back, flow) = self.back(goal.then, slots);
        self.asm.emit(Instr::Apply { function, args, mode, back }, flow);
    }

    /// Where a call that reads `uses` returns to.
    fn back(&mut self, then: Then, uses: Vec<Slot>) -> (PointId, Flow) {
        let point = match then {
            Then::Return => None,
            Then::Go(label, result) | Then::Test(label, result, _) => {
                Some(self.asm.point(label, result))
            }
        };
        (point.unwrap_or(TAIL), Flow::uses(uses).goes([]).frames(point))
    }
}

/// Orders a short list of moves, each with its target first, so that few overwrite a later one's source.
fn put_readers_first(moves: &mut [(Slot, Slot)]) {
    const SHORT: usize = 16;
    for done in 0..if moves.len() <= SHORT { moves.len() } else { 0 } {
        let left = &moves[done..];
        let harmless = left.iter().position(|(to, _)| left.iter().all(|(_, from)| from != to));
        moves.swap(done, done + harmless.unwrap_or(0));
    }
}

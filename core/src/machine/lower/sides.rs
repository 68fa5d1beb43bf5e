//! Of the two sides of an `equal`, runs first the one that has no unknowns.
//!
//! The other side is then told its result. This is for programs whose calls cannot be set aside,
//! so it is done only for those calls that use no state, and the log of choices is put back in order.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::Lowerer;
use super::assembler::Flow;
use super::plan::{Plan, Step};
use super::survey::Behaviour;
use crate::machine::code::{Instr, Pc, Slot, slot};
use crate::machine::word::{Head, Word};
use crate::tree::{Block, Command, Register, Statement};

/// The steps that compute one side.
struct Side<'a> {
    steps: Range<usize>,
    statements: Vec<&'a Statement>,
    /// What it reads but does not compute.
    inputs: Vec<Register>,
    chooses: bool,
}

/// Two sides that each make a call, and could run in either order.
pub(super) struct Sides<'a>([Side<'a>; 2]);

impl Sides<'_> {
    pub(super) fn start(&self) -> usize {
        self.0[0].steps.start
    }
}

impl<'a> Lowerer<'a> {
    /// The sides of the step at `index`.
    pub(super) fn sides(&self, steps: &[Step<'a>], index: usize) -> Option<Sides<'a>> {
        let (Step::Equated(a, b), false) = (steps[index], self.in_sides || self.reorders) else {
            return None;
        };
        let right = self.side(&steps[..index], b)?;
        let left = self.side(&steps[..right.steps.start], a)?;
        let inputs: FxHashSet<_> = right.inputs.iter().collect();
        let independent =
            !left.statements.iter().any(|statement| inputs.contains(&statement.result));
        independent.then_some(Sides([left, right]))
    }

    /// The last of `steps`, as far back as they all go into `value`.
    fn side(&self, steps: &[Step<'a>], value: Register) -> Option<Side<'a>> {
        let mut needed = IndexSet::from([value]);
        let (mut statements, mut calls, mut chooses) = (Vec::new(), false, false);
        for step in steps.iter().rev() {
            let (Step::Build(statement) | Step::Run(statement)) = step else { break };
            if !needed.contains(&statement.result)
                || self.survey.jumpers.contains(&statement.result)
            {
                break;
            }
            let blocks: Vec<_> =
                statement.command.blocks().iter().flat_map(Block::blocks).collect();
            let inner = blocks.iter().flat_map(|block| &block.statements);
            let all: Vec<_> = inner.chain([*statement]).collect();
            let behaviours: Vec<_> = all.iter().map(|it| self.behaviour(&it.command)).collect();
            if behaviours.iter().any(|it| it.has_state) {
                break;
            }
            calls |= all.iter().any(|it| matches!(it.command, Command::Call(..)));
            chooses |= behaviours.iter().any(|it| it.chooses);
            needed.extend(all.iter().flat_map(|it| it.command.operands()));
            needed.extend(blocks.iter().flat_map(|block| block.end.operands()));
            for own in
                all.iter().map(|it| &it.result).chain(blocks.iter().flat_map(|it| &it.params))
            {
                needed.swap_remove(own);
            }
            statements.push(*statement);
        }
        statements.reverse();
        let inputs = needed.into_iter().filter(|input| !self.is_constant(*input)).collect();
        let steps = steps.len() - statements.len()..steps.len();
        calls.then_some(Side { steps, statements, inputs, chooses })
    }

    /// What the command itself may do. Making a closure counts as state, to keep it in its place.
    fn behaviour(&self, command: &Command) -> Behaviour {
        match command {
            Command::Call(function, args) => {
                let callee = self.survey.callee(self.tree, *function, args.len());
                self.survey.behaviours[callee.unwrap_or(self.tree.functions.len())]
            }
            Command::Functions(_) | Command::Delay(_) => {
                Behaviour { has_state: true, ..Behaviour::default() }
            }
            other => Behaviour::of(other),
        }
    }

    /// Lowers both orders of `sides`, and gives the index of the step after them.
    pub(super) fn known_side_first(
        &mut self,
        plan: &mut Plan<'a>,
        steps: &[Step<'a>],
        Sides([left, right]): &Sides<'a>,
    ) -> usize {
        let inputs = [left, right].map(|side| -> Vec<_> {
            side.inputs.iter().map(|input| self.name(plan, *input)).collect()
        });
        // With a slot for every result, the steps leave the plan as it is and can be lowered twice.
        for statement in left.statements.iter().chain(&right.statements) {
            self.name(plan, statement.result);
        }
        self.in_sides = true;
        let [in_order, swapped, done] = [(); 3].map(|()| self.asm.label());
        self.if_known(&inputs[1], in_order);
        self.if_known(&inputs[0], swapped);
        self.asm.place(in_order);
        self.run_steps(plan, &steps[left.steps.start..right.steps.end]);
        self.asm.jump(done);

        self.asm.place(swapped);
        let reorders = left.chooses && right.chooses;
        let before = reorders.then(|| self.take_log());
        self.run_steps(plan, &steps[right.steps.clone()]);
        let logs = before.map(|before| (before, self.take_log()));
        logs.inspect(|(before, _)| self.asm.copy(slot::LOG, *before));
        self.run_steps(plan, &steps[left.steps.clone()]);
        logs.inspect(|(_, right)| self.construct(slot::LOG, Head::PAIR, &[slot::LOG, *right]));
        self.asm.place(done);
        self.in_sides = false;
        right.steps.end
    }

    fn run_steps(&mut self, plan: &mut Plan<'a>, steps: &[Step<'a>]) {
        for step in steps {
            if let Step::Run(statement) = step {
                self.run(plan, statement, None);
            }
        }
    }

    fn if_known(&mut self, slots: &[Slot], no: Pc) {
        let values = self.asm.list(slots.iter().copied());
        self.asm.emit(Instr::IfKnown { values, no }, Flow::uses(slots.iter().copied()).may_go(no));
    }

    /// Moves the log to a new slot, and starts an empty one.
    fn take_log(&mut self) -> Slot {
        let (taken, empty) = (self.asm.slots(1), self.asm.constant(Word::END));
        self.asm.copy(taken, slot::LOG);
        self.asm.copy(slot::LOG, empty);
        taken
    }
}

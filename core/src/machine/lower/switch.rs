//! Lowers `switch`.

use rustc_hash::FxHashSet;

use super::assembler::Flow;
use super::{Goal, Lowerer};
use crate::effects::Shape;
use crate::machine::code::{Case, Instr};
use crate::machine::word::Word;
use crate::tree::{Block, Command, Register, Statement};

/// For each shape, whether no earlier one takes all of its values.
pub(super) fn reachable(shapes: &[Shape]) -> impl Iterator<Item = bool> {
    let mut seen = FxHashSet::default();
    shapes.iter().map(move |shape| {
        !(matches!(shape, Shape::Literal(_)) && seen.contains(&Shape::Int)) && seen.insert(shape)
    })
}

impl<'a> Lowerer<'a> {
    /// Whether `statement` is a test of the Boolean `subject`, which nothing else reads.
    pub(super) fn only_tests(&self, statement: &Statement, subject: Register) -> bool {
        let booleans = [Shape::boolean(true), Shape::boolean(false)];
        self.survey.uses[subject.index()] == 1
            && matches!(&statement.command, Command::Switch(it, shapes, _) if *it == subject && *shapes == booleans)
    }

    pub(super) fn switch(
        &mut self,
        subject: Register,
        shapes: &[Shape],
        arms: &'a [Block],
        goal: Goal,
    ) {
        let mut labels: Vec<_> = arms.iter().map(|_| self.asm.label()).collect();
        let fused = self.tests.remove(&subject);
        if let Some([no, yes]) = fused {
            labels[..2].copy_from_slice(&[yes, no]);
        }
        let value = self.home(subject);
        let (mut cases, mut kinds) = (Vec::new(), [None, None]);
        for (index, _) in reachable(shapes).enumerate().filter(|(_, reachable)| *reachable) {
            let target = labels[index];
            match &shapes[index] {
                Shape::Data(name, arity) => {
                    let (head, first) =
                        (self.asm.code.heap.head(*name, *arity), self.first_param(&arms[index]));
                    let rank = self.steering.as_ref().map(|it| it.rank(&arms[index]));
                    cases.push((rank, Case { head, target, first, arity: *arity as u32 }));
                }
                // A test for equality already knows what to do with each kind of unknown.
                Shape::Literal(n) => {
                    let literal = self.asm.code.heap.int(n);
                    let (literal, other) = (self.asm.constant(literal), self.asm.label());
                    self.asm.equal(value, literal, [other, target], false);
                    self.asm.place(other);
                }
                Shape::Int => kinds[0] = Some(target),
                Shape::Function => kinds[1] = Some(target),
            }
        }
        cases.sort_by_key(|(rank, _)| *rank);
        let cases = cases.into_iter().map(|(_, case)| case).collect();
        self.asm.switch(value, cases, kinds, labels[shapes.len()]);

        // Where its code was jumped over, the subject's slot was never set.
        let stand_in = fused.map(|_| self.asm.constant(Word::END));
        for (index, (label, arm)) in labels.into_iter().zip(arms).enumerate() {
            self.homes[subject.index()] = stand_in.filter(|_| index < 2).unwrap_or(value);
            let cost = self.match_cost(shapes.get(index));
            if cost > 0 {
                self.asm.place(label);
                self.asm.emit(Instr::Charge { cost }, Flow::default());
            }
            let label = if cost > 0 { self.asm.label() } else { label };
            self.arm(label, arm, goal);
        }
        self.homes[subject.index()] = stand_in.unwrap_or(value);
    }

    pub(super) fn match_cost(&self, shape: Option<&Shape>) -> u32 {
        if let Some(Shape::Data(name, _)) = shape { self.bounds.match_cost(*name) } else { 0 }
    }
}

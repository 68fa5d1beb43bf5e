//! Turns labels into places, and notes what only the whole code shows.

use super::assembler::Assembler;
use crate::machine::code::{Arm, Code, FAIL, Instr, Pc, Slot, Table};
use crate::machine::word::{Head, Word};

/// How many instructions of an arm are looked at for its guard.
const GUARD_REACH: usize = 16;

impl Assembler {
    pub(super) fn finish(mut self) -> Code {
        self.settle_labels();
        for number in 0..self.code.tables.len() {
            self.code.tables[number].live = self.live_arms(&self.code.tables[number]);
        }
        let Code { instrs, points, lists, .. } = &mut self.code;
        for point in points {
            if let [Instr::Construct { to, head, fields }, Instr::Return { value }, ..] =
                instrs[point.pc as usize..]
                && let [first, second] = lists[fields.range()]
                && (value, second, &*point.saved) == (to, point.result, &[first][..])
            {
                point.wraps = Some(head);
            }
            point.wanted.take_if(|it| !self.permanent[*it as usize] && !point.saved.contains(it));
        }
        self.code.link();
        self.code
    }

    /// Replaces each label by the first instruction there that does something.
    fn settle_labels(&mut self) {
        // Jumps go forward but for a loop's, which leads to `Enter`; so one backward pass will do.
        let mut arrives: Vec<Pc> = (0..self.code.instrs.len() as Pc).collect();
        for (pc, instr) in self.code.instrs.iter().enumerate().rev() {
            match instr {
                Instr::Jump { to } => arrives[pc] = arrives[self.labels[*to as usize] as usize],
                Instr::Fail => arrives[pc] = FAIL,
                _ => {}
            }
        }
        let settle = |label: &mut Pc| *label = arrives[self.labels[*label as usize] as usize];
        let code = &mut self.code;
        for instr in &mut code.instrs {
            match instr {
                Instr::Jump { to } | Instr::Call { entry: to, .. } => settle(to),
                Instr::Symbols { none: no, .. }
                | Instr::IfUnguided { no, .. }
                | Instr::IfKnown { no, .. } => settle(no),
                Instr::Equal { yes, no, .. }
                | Instr::Compare { yes, no, .. }
                | Instr::Choose { left: yes, right: no, .. } => {
                    [yes, no].into_iter().for_each(settle)
                }
                _ => {}
            }
        }
        for table in &mut code.tables {
            let kinds = table.integer.iter_mut().chain(&mut table.function);
            kinds.chain([&mut table.otherwise]).for_each(settle);
            table.cases.iter_mut().for_each(|case| settle(&mut case.target));
        }
        let entries = code.functions.iter_mut().flat_map(|function| &mut function.entries);
        let points = code.points.iter_mut().map(|point| &mut point.pc);
        entries.chain(points).chain(&mut code.look_up).for_each(settle);
    }

    fn live_arms(&self, table: &Table) -> Box<[Arm]> {
        let cases = table.cases.iter().map(|case| case.target);
        let targets = cases.chain([table.integer.unwrap_or(FAIL), table.otherwise]);
        let live = (0..).zip(targets).filter(|(_, target)| *target != FAIL);
        let alive = &self.code.points[table.point as usize].saved;
        let last_atom = table.cases.iter().rposition(|case| case.arity == 0);
        let arm = |(position, target): (u32, Pc)| {
            let grows = table.cases.get(position as usize).is_some_and(|case| case.arity > 0);
            let grows = [grows, grows && last_atom < Some(position as usize)];
            Arm { position, guard: self.guard(target, alive), grows }
        };
        live.map(arm).collect()
    }

    /// One of the slots that are `alive` at a switch, and the constructor that the arm at `pc` needs there.
    fn guard(&self, pc: Pc, alive: &[Slot]) -> Option<(Slot, Head)> {
        let head = |slot| self.constant_in(slot).filter(|it| it.is_data()).map(Word::head);
        let needs = self.code.instrs[pc as usize..].iter().map_while(|instr| match *instr {
            Instr::Expect { subject, head, .. } => Some(Some((subject, head))),
            Instr::Unify { a, b } => Some(Some(a).zip(head(b)).or(Some(b).zip(head(a)))),
            _ => None,
        });
        needs.take(GUARD_REACH).flatten().find(|(slot, _)| alive.binary_search(slot).is_ok())
    }
}

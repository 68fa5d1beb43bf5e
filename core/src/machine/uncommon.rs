//! The less common instructions, kept apart so that the instruction loop stays small.

use super::code::{FAIL, Instr, List, Pc, PointId, Slot, halt};
use super::heap::fixed;
use super::sorts::ANY;
use super::word::{Head, Word, kind};
use super::{Break, Machine};
use crate::watch::Stop;

impl Machine<'_> {
    /// Gives the next place.
    #[inline(never)]
    pub(super) fn execute_other(&mut self, instr: &Instr, next: Pc) -> Result<Pc, Break> {
        let code = self.code;
        let (to, result) = match *instr {
            Instr::ApplySurplus { mode } => return self.apply_surplus(mode),
            Instr::Compose { cost, point } => return self.compose(cost, point, next),
            Instr::Descend => return self.descend().map(|()| next),
            Instr::AddEntry => {
                self.add_entry()?;
                return Ok(next);
            }
            Instr::Charge { cost } => return self.charge(cost).map(|()| next),
            Instr::Fresh { to, sort } => (to, self.fresh(sort)?),
            Instr::Frame { to, point } => (to, self.frame(point)),
            Instr::Throw { error, halt } => return self.throw(self.slot(error), halt),
            Instr::Note { note } => {
                self.note(note);
                return Ok(next);
            }
            Instr::Elide => {
                self.leave_out(Stop::Size);
                return Ok(next);
            }
            Instr::Output { value } => {
                if self.task.prints {
                    let printed = self.known_terms(&[self.slot(value)])?;
                    self.output.extend(printed);
                }
                return Ok(next);
            }
            Instr::Halt { halt: halt::STUCK, culprit } => {
                return Err(self.stuck_on(self.slot(culprit)));
            }
            Instr::Halt { halt, .. } => return Err(Break::halt(halt)),

            Instr::Cell { to, content } => (to, self.heap.single(kind::CELL, self.slot(content))),
            Instr::Read { to, cell } => (to, self.heap.get(self.cell(cell)?.address())),
            Instr::Write { cell, content } => {
                self.heap.set(self.cell(cell)?.address(), self.slot(content));
                if self.heap.trail.len() > self.trail_limit {
                    self.alarm = 0;
                }
                return Ok(next);
            }
            Instr::Input { to, sort } => (to, self.input(sort)?),
            Instr::Primitive { to, index, args } => (to, self.primitive(index, args)?),

            Instr::Comparable { value } => {
                return Ok(if self.is_comparable(self.slot(value)) { next } else { FAIL });
            }
            Instr::Await { values, point } => {
                return self.await_values(code.list(values), point).map(|()| next);
            }
            Instr::IfKnown { values, no } => {
                let unknown = |part: Word| matches!(part.kind(), kind::VAR | kind::SYMBOL);
                let known =
                    code.list(values).iter().all(|it| !self.any_leaf(self.slot(*it), unknown));
                return Ok(if known { next } else { no });
            }
            Instr::Symbols { to, .. } => (to, self.symbols()),
            Instr::Smallest { to, of } => (to, self.smallest(self.value(of))?),
            _ => unreachable!("the loop does {instr:?} itself"),
        };
        self.put(to, result);
        Ok(next)
    }

    #[cold]
    pub(super) fn pause(&mut self, point: PointId) -> Break {
        self.state.frame = self.frame(point);
        Break::Pause
    }

    #[inline(always)]
    pub(super) fn charge(&mut self, cost: u32) -> Result<(), Break> {
        let left = self.state.budget.checked_sub(cost.into());
        self.state.budget = left.ok_or(Break::halt(halt::BUDGET))?;
        Ok(())
    }

    fn cell(&self, slot: Slot) -> Result<Word, Break> {
        let cell = self.value(slot);
        if cell.kind() == kind::CELL && !cell.is_thunk() {
            Ok(cell)
        } else {
            Err(self.stuck_on(self.slot(slot)))
        }
    }

    #[inline]
    fn fresh(&mut self, sort: u32) -> Result<Word, Break> {
        let var = self.heap.single(kind::VAR, Word::new(kind::UNBOUND, sort, 0));
        if sort == ANY || self.has_values(var) { Ok(var) } else { Err(Break::Fail) }
    }

    /// The next of the input sequence, which an earlier run of this path may have read already.
    fn input(&mut self, sort: u32) -> Result<Word, Break> {
        let (value, rest) = (self.fresh(sort)?, self.fresh(ANY)?);
        let list = self.heap.data(Head::PAIR, [value, rest]);
        self.unify(self.heap.get(fixed::UNREAD), list)?;
        self.heap.set(fixed::UNREAD, rest);
        Ok(value)
    }

    fn primitive(&mut self, index: u32, args: List) -> Result<Word, Break> {
        let args: Vec<_> = self.code.list(args).iter().map(|arg| self.slot(*arg)).collect();
        let args = self.known_terms(&args)?;
        self.exert(args.iter().map(crate::Term::size).sum::<u64>() + 16);
        match (self.code.primitives[index as usize].apply)(&args) {
            Ok(result) => self.heap.term(&result).ok_or(Break::halt(halt::UNKNOWN_OPERAND)),
            Err(_) => Err(Break::halt(halt::STUCK)),
        }
    }
}

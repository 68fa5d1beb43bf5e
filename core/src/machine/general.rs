//! What each instruction does, in every case. [`usual`](super::usual) has shortcuts for the common ones.

use super::code::{FAIL, Instr, List, Pc, PointId, Slot, TAIL, halt, slot};
use super::heap::fixed;
use super::sorts::ANY;
use super::thunks::RUNNING;
use super::word::{Head, Word, kind};
use super::{Break, Machine, YES_OR_NO};
use crate::watch::Stop;

impl Machine<'_> {
    /// Gives the place to go to, which is most often `next`. The instructions that mostly come this
    /// way are here, and the others are kept apart so that this stays small.
    #[inline(always)]
    pub(super) fn general(&mut self, instr: &Instr, next: Pc) -> Result<Pc, Break> {
        match *instr {
            Instr::Equal { a, b, yes, no, strict, point } => {
                self.equal(self.value(a), self.value(b), [no, yes], strict, point)
            }
            Instr::Compare { relation, a, b, yes, no, point } => {
                self.compare(relation, self.slot(a), self.slot(b), [no, yes], point)
            }
            Instr::Arith { op, width, to, a, b, point } => {
                let result = self.arith(op, width, self.slot(a), self.slot(b), point)?;
                self.put(to, result);
                Ok(next)
            }
            Instr::Call { entry, ref moves, back } => {
                if back != TAIL {
                    self.state.frame = self.frame(back);
                }
                moves.iter().for_each(|&[to, from]| self.put(to, self.slot(from)));
                Ok(entry)
            }
            Instr::Apply { function, args, mode, back } => {
                self.apply(function, args, mode, back).inspect_err(|_| self.halted_at = next - 1)
            }
            Instr::Unify { a, b } => self.unify_slowly(self.slot(a), self.slot(b)).map(|()| next),
            Instr::Expect { subject, head, fields } => {
                self.expect(subject, head, self.code.list(fields)).map(|()| next)
            }
            Instr::Choose { left, right, point } => match self.answered() {
                Some(is_left) => Ok(if is_left { left } else { right }),
                None if left == FAIL || right == FAIL => Ok(left.max(right)),
                None => self.fork_in_place(point, YES_OR_NO).map(|()| left),
            },
            Instr::IfUnguided { wanted, args, no } => {
                let is_known = |arg: &Slot| self.heap.is_known(self.slot(*arg));
                let is_unguided = self.code.list(args).iter().all(is_known)
                    && (wanted == slot::DISCARD || self.heap.is_blank(self.slot(wanted)));
                Ok(if is_unguided { next } else { no })
            }
            Instr::Throw { error, halt } => self.throw(self.slot(error), halt),
            Instr::Schedule => self.schedule(next),
            Instr::Symbols { none, .. } if self.state.condition.len() == 0 => Ok(none),
            Instr::Finish { value } => Err(Break::Returns(self.slot(value))),
            _ => self.uncommon(instr, next).inspect_err(|_| self.halted_at = next - 1),
        }
    }

    /// Hands `value` to the present frame, which is not the bottom one.
    #[inline(always)]
    pub(super) fn hand_back(&mut self, mut value: Word) -> Pc {
        self.returns += self.heap.unwind(self.points, &mut self.state.frame, &mut value);
        self.pop_frame(value)
    }

    #[inline(never)]
    fn uncommon(&mut self, instr: &Instr, next: Pc) -> Result<Pc, Break> {
        let code = self.code;
        let (to, result) = match *instr {
            Instr::Fail => return Err(Break::Fail),
            Instr::Jump { to } => return Ok(to),
            Instr::Move { to, from } => (to, self.slot(from)),
            Instr::Construct { to, head, fields } => {
                let fields = code.list(fields).iter().map(|it| self.slots[*it as usize]);
                (to, self.heap.data(head, fields))
            }
            Instr::Switch { subject, table } => return self.switch(self.value(subject), table),

            Instr::Enter { cost, point } => {
                if self.is_pause_due() {
                    return Err(self.pause(point));
                }
                self.fuel -= 1;
                return self.charge(cost).map(|()| next);
            }
            Instr::Return { .. } if self.state.frame == self.agenda.bottom => {
                return self.finish_call();
            }
            Instr::Return { value } => {
                self.returns += 1;
                return Ok(self.hand_back(self.slot(value)));
            }
            Instr::Close { to, function, captures } => {
                let first = [Word::number(function)];
                (to, self.heap.gather(kind::CLOSURE, first, code.list(captures), &self.slots))
            }
            Instr::Open { captures } => {
                let first = self.value(slot::CALLEE).address() as usize + 1;
                self.heap.scatter(first, code.list(captures), &mut self.slots);
                return Ok(next);
            }
            Instr::Delay { to, function, captures } => {
                let first = [Word::delayed(function)];
                (to, self.heap.gather(kind::CELL, first, code.list(captures), &self.slots))
            }
            Instr::Force { to, thunk, mode, back } => {
                let (given, thunk) = (self.slot(thunk), self.value(thunk));
                let state = if thunk.is_thunk() { self.heap.get(thunk.address()) } else { given };
                if state.is_value() {
                    self.put(to, state);
                    return Ok(next + 1);
                } else if !state.is_delayed() {
                    return self.force_again(state, mode);
                }
                self.state.frame = self.frame(back);
                self.heap.set(thunk.address(), RUNNING);
                self.put(slot::CALLEE, thunk);
                return Ok(code.functions[state.field() as usize].entries[mode as usize]);
            }
            Instr::Update { thunk, value } => {
                self.heap.set(self.value(thunk).address(), self.slot(value));
                return Ok(next);
            }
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
            _ => unreachable!("`general` does {instr:?} itself"),
        };
        self.put(to, result);
        Ok(next)
    }

    /// Whether the thread must pause before its next step.
    #[inline(always)]
    pub(super) fn is_pause_due(&self) -> bool {
        self.fuel == 0 || self.heap.words.len() > self.alarm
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

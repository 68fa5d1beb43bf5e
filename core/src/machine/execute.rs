//! The instruction loop. Each instruction does its usual case here, and leaves the rest to a method.

use std::convert::Infallible;

use super::code::{FAIL, Instr, List, Pc, PointId, Slot, TAIL, halt, slot};
use super::heap::fixed;
use super::sorts::ANY;
use super::thunks::RUNNING;
use super::word::{Head, Word, kind};
use super::{Break, EFFORT_PER_RETURN, Machine, YES_OR_NO};
use crate::int::{IntOp, Width};
use crate::watch::Stop;

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn slot(&self, slot: Slot) -> Word {
        self.slots[slot as usize]
    }

    /// The value in `slot`, past any bound unknowns.
    #[inline(always)]
    pub(super) fn value(&self, slot: Slot) -> Word {
        self.heap.deref(self.slot(slot))
    }

    #[inline(always)]
    pub(super) fn put(&mut self, slot: Slot, word: Word) {
        self.slots[slot as usize] = word;
    }

    pub(super) fn execute_from(&mut self, mut pc: Pc) -> Result<Infallible, Break> {
        let code = self.code;
        let (instrs, points) = (&code.instrs[..], &code.points[..]);
        // A method needs the whole machine, so after one the register file is borrowed anew.
        'borrow: loop {
            let (slots, heap) = (&mut self.slots[..], &mut self.heap);
            macro_rules! slot {
                ($slot:expr) => {
                    slots[$slot as usize]
                };
            }
            macro_rules! enter {
                ($cost:expr, $point:expr) => {{
                    if self.fuel == 0 || heap.words.len() > self.alarm {
                        return Err(self.pause($point));
                    }
                    self.fuel -= 1;
                    let left = self.state.budget.checked_sub($cost.into());
                    self.state.budget = left.ok_or(Break::End(halt::BUDGET, Word::END))?;
                }};
            }
            macro_rules! leave_to {
                ($method:expr) => {{
                    pc = $method?;
                    continue 'borrow;
                }};
            }
            loop {
                let instr = &instrs[pc as usize];
                pc += 1;
                match *instr {
                    Instr::Fail => return Err(Break::Fail),
                    Instr::Jump { to } => pc = to,
                    Instr::Move { to, from } => slot!(to) = slot!(from),
                    Instr::Construct { to, head, fields } => {
                        let (fields, address, mut ground) = (code.list(fields), heap.top(), true);
                        for field in fields {
                            ground &= slot!(*field).is_ground();
                            heap.words.push(slot!(*field));
                        }
                        slot!(to) = Word::data(head, address, ground);
                    }
                    Instr::Pair { to, head, first, second } => {
                        slot!(to) = heap.pair(head, slot!(first), slot!(second));
                    }
                    Instr::Switch { subject, table, ref cases } => {
                        let value = heap.deref(slot!(subject));
                        let Some(case) = cases.iter().find(|case| case.head == value.head()) else {
                            leave_to!(self.switch_other(value, table));
                        };
                        let (first, address) = (case.first as usize, value.address() as usize);
                        match case.arity as usize {
                            0 => {}
                            2 => slots[first..first + 2].copy_from_slice(&heap.array::<2>(address)),
                            1 => slots[first] = heap.words[address],
                            3 => slots[first..first + 3].copy_from_slice(&heap.array::<3>(address)),
                            arity => slots[first..first + arity]
                                .copy_from_slice(&heap.words[address..address + arity]),
                        }
                        pc = case.target;
                    }
                    Instr::Equal { a, b, yes, no, strict, point } => {
                        let (a, b) = (heap.deref(slot!(a)), heap.deref(slot!(b)));
                        if !(a.is_immediate() && b.is_immediate()) {
                            leave_to!(self.equal(a, b, [no, yes], strict, point));
                        }
                        pc = if a == b { yes } else { no };
                    }
                    Instr::Compare { relation, a, b, yes, no, point } => {
                        let (a, b) = (slot!(a), slot!(b));
                        let (x, y) = (heap.deref(a), heap.deref(b));
                        if !(x.is_small() && y.is_small()) {
                            leave_to!(self.compare(relation, a, b, [no, yes], point));
                        }
                        pc = if relation.holds(&x.value(), &y.value()) { yes } else { no };
                    }
                    Instr::Arith { op, width, to, a, b, point } => {
                        let (a, b) = (slot!(a), slot!(b));
                        let Some(result) = small_arith(op, width, heap.deref(a), heap.deref(b))
                        else {
                            leave_to!(
                                self.arith(op, width, a, b, point)
                                    .map(|it| self.put(to, it))
                                    .map(|()| pc)
                            );
                        };
                        slot!(to) = result;
                    }

                    Instr::Enter { cost, point } => enter!(cost, point),
                    Instr::Call { entry, ref moves, back } => {
                        if back != TAIL {
                            self.state.frame = heap.frame(points, back, self.state.frame, slots);
                        }
                        for &[to, from] in moves {
                            slot!(to) = slot!(from);
                        }
                        pc = entry;
                        // Every function starts so, and doing it here saves a dispatch.
                        if let Instr::Enter { cost, point } = instrs[pc as usize] {
                            enter!(cost, point);
                            pc += 1;
                        }
                    }
                    Instr::Return { value } => {
                        let value = heap.unwind(points, &mut self.state.frame, slot!(value));
                        pc = heap.pop(points, &mut self.state.frame, value, slots);
                        self.effort += EFFORT_PER_RETURN;
                    }
                    Instr::Apply { function, args, mode, back } => {
                        let next = self.apply(function, args, mode, back);
                        leave_to!(next.inspect_err(|_| self.halted_at = pc - 1));
                    }
                    Instr::Close { to, function, captures } => {
                        let first = [Word::number(function)];
                        slot!(to) = heap.gather(kind::CLOSURE, first, code.list(captures), slots);
                    }
                    Instr::Open { captures } => {
                        let first = heap.deref(slot!(slot::CALLEE)).address() as usize + 1;
                        heap.scatter(first, code.list(captures), slots);
                    }

                    Instr::Delay { to, function, captures } => {
                        let first = [Word::delayed(function)];
                        slot!(to) = heap.gather(kind::CELL, first, code.list(captures), slots);
                    }
                    Instr::Force { to, thunk, mode, back } => {
                        let (given, thunk) = (slot!(thunk), heap.deref(slot!(thunk)));
                        let state =
                            if thunk.is_thunk() { heap.get(thunk.address()) } else { given };
                        if state.is_value() {
                            (slot!(to), pc) = (state, pc + 1);
                        } else if state.is_delayed() {
                            self.state.frame = heap.frame(points, back, self.state.frame, slots);
                            heap.set(thunk.address(), RUNNING);
                            slot!(slot::CALLEE) = thunk;
                            pc = code.functions[state.field() as usize].entries[mode as usize];
                            if let Instr::Open { captures } = instrs[pc as usize] {
                                heap.scatter(
                                    thunk.address() as usize + 1,
                                    code.list(captures),
                                    slots,
                                );
                                pc += 1;
                            }
                        } else {
                            leave_to!(self.force_again(state, mode));
                        }
                    }
                    Instr::Update { thunk, value } => {
                        heap.set(heap.deref(slot!(thunk)).address(), slot!(value));
                    }

                    Instr::Unify { a, b } => {
                        let (a, b) = (slot!(a), slot!(b));
                        if !heap.unify_simply(a, b) {
                            leave_to!(self.unify_slowly(a, b).map(|()| pc));
                        }
                    }
                    Instr::Expect { subject, head, fields } => {
                        leave_to!(self.expect(subject, head, code.list(fields)).map(|()| pc));
                    }
                    Instr::ExpectPair { subject, head, fields } => {
                        if !heap.expect_simply(heap.deref(slot!(subject)), head, fields, slots) {
                            leave_to!(self.expect(subject, head, &fields).map(|()| pc));
                        }
                    }
                    Instr::Fresh { to, sort: ANY } => {
                        slot!(to) = heap.single(kind::VAR, Word::FREE)
                    }
                    Instr::Choose { left, right, point } => {
                        pc = match std::mem::take(&mut self.state.answer) {
                            0 if left == FAIL || right == FAIL => left.max(right),
                            0 => return Err(self.fork(point, YES_OR_NO)),
                            answer if answer == YES_OR_NO[0] => left,
                            _ => right,
                        };
                    }
                    Instr::IfUnguided { wanted, args, no } => {
                        let is_ground = |arg: &Slot| heap.deref(slot!(*arg)).is_ground();
                        let is_free =
                            |it: Word| it.is_var() && heap.get(it.address()).address() == 0;
                        if !((wanted == slot::DISCARD || is_free(heap.deref(slot!(wanted))))
                            && code.list(args).iter().all(is_ground))
                        {
                            pc = no;
                        }
                    }
                    Instr::Schedule => leave_to!(self.schedule(pc)),
                    Instr::Symbols { none, .. } if self.state.condition.len() == 0 => pc = none,
                    Instr::Finish { value } => return Err(Break::End(halt::RETURNS, slot!(value))),
                    _ => leave_to!(
                        self.execute_other(instr, pc).inspect_err(|_| self.halted_at = pc - 1)
                    ),
                }
            }
        }
    }

    /// The less common instructions, kept apart so that the loop stays small. Gives the next place.
    #[inline(never)]
    fn execute_other(&mut self, instr: &Instr, next: Pc) -> Result<Pc, Break> {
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
            Instr::Halt { halt, .. } => return Err(Break::End(halt, Word::END)),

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
        self.state.budget = left.ok_or(Break::End(halt::BUDGET, Word::END))?;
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
            Ok(result) => {
                self.heap.term(&result).ok_or(Break::End(halt::UNKNOWN_OPERAND, Word::END))
            }
            Err(_) => Err(Break::End(halt::STUCK, Word::END)),
        }
    }
}

/// The commonest operators, where both operands and the result are small.
#[inline(always)]
fn small_arith(op: IntOp, width: Width, a: Word, b: Word) -> Option<Word> {
    if !(a.is_small() && b.is_small()) {
        return None;
    }
    let (a, b) = (a.value(), b.value());
    let exact = match op {
        IntOp::Add => a + b,
        IntOp::Sub => a - b,
        IntOp::Mul => a.checked_mul(b)?,
        IntOp::Quot => a.checked_div(b)?,
        IntOp::Rem => a.checked_rem(b)?,
        _ => return None,
    };
    match width {
        Width::Unbounded | Width::I64 => Word::int(exact),
        Width::I32 => Word::int((exact as i32).into()),
        _ => None,
    }
}

//! The instruction loop. Each instruction does its usual case here, and leaves the rest to a method.

use std::convert::Infallible;

use super::code::{FAIL, Instr, Pc, Slot, TAIL, halt, slot};
use super::sorts::ANY;
use super::thunks::RUNNING;
use super::word::{Word, kind};
use super::{Break, Machine, YES_OR_NO};
use crate::int::{IntOp, Width};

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
                    self.state.budget = left.ok_or(Break::halt(halt::BUDGET))?;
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
                    Instr::SwitchPair { subject, table, first, pair, atom } => {
                        let value = heap.deref(slot!(subject));
                        if value.head() == pair.0 {
                            let fields: [Word; 2] = heap.array(value.address() as usize);
                            slots[first as usize..first as usize + 2].copy_from_slice(&fields);
                            pc = pair.1;
                        } else if value.head() == atom.0 {
                            pc = atom.1;
                        } else {
                            leave_to!(self.switch_other(value, table));
                        }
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
                    Instr::ShortCall(ref call) => {
                        if call.back != TAIL {
                            self.state.frame = heap.short_frame(call, self.state.frame, slots);
                        }
                        for (count, [to, from]) in (1..).zip(&call.moves) {
                            if call.counts[1] < count {
                                break;
                            }
                            slot!(*to) = slot!(*from);
                        }
                        pc = call.entry;
                        // If anything is due, the callee's own `Enter` sees to it.
                        if let Some(budget) = self.state.budget.checked_sub(call.cost.into())
                            && self.fuel > 0
                            && heap.words.len() <= self.alarm
                        {
                            (self.state.budget, self.fuel, pc) = (budget, self.fuel - 1, pc + 1);
                        }
                    }
                    Instr::Return { .. } if self.state.frame == code.agenda.bottom => {
                        leave_to!(self.finish_call());
                    }
                    Instr::Return { value } => {
                        let (frame, mut value) = (&mut self.state.frame, slot!(value));
                        self.returns += 1 + heap.unwind(points, frame, &mut value);
                        pc = heap.pop(points, frame, value, slots);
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
                            0 => leave_to!(self.fork_in_place(point, YES_OR_NO).map(|()| left)),
                            answer if answer == YES_OR_NO[0] => left,
                            _ => right,
                        };
                    }
                    Instr::IfUnguided { wanted, args, no } => {
                        let is_known = |arg: &Slot| heap.is_known(slot!(*arg));
                        if !(code.list(args).iter().all(is_known)
                            && (wanted == slot::DISCARD || heap.is_blank(slot!(wanted))))
                        {
                            pc = no;
                        }
                    }
                    Instr::Schedule => leave_to!(self.schedule(pc)),
                    Instr::Symbols { none, .. } if self.state.condition.len() == 0 => pc = none,
                    Instr::Finish { value } => return Err(Break::Returns(slot!(value))),
                    _ => leave_to!(
                        self.execute_other(instr, pc).inspect_err(|_| self.halted_at = pc - 1)
                    ),
                }
            }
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

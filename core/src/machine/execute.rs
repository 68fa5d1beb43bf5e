//! The instruction loop. Each instruction does its usual case here, and leaves the rest to a method.

use std::convert::Infallible;

use super::code::{FAIL, Instr, List, Pc, PointId, Slot, TAIL, halt, slot};
use super::heap::fixed;
use super::sorts::ANY;
use super::word::{Head, Word, kind};
use super::{Break, Machine, YES_OR_NO};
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
        loop {
            let instr = &code.instrs[pc as usize];
            pc += 1;
            match *instr {
                Instr::Fail => return Err(Break::Fail),
                Instr::Jump { to } => pc = to,
                Instr::Move { to, from } => self.put(to, self.slot(from)),
                Instr::Construct { to, head, fields } => {
                    let fields = code.list(fields).iter().map(|slot| self.slots[*slot as usize]);
                    let word = self.heap.data(head, fields);
                    self.put(to, word);
                }
                Instr::Pair { to, head, first, second } => {
                    let (first, second, address) =
                        (self.slot(first), self.slot(second), self.heap.top());
                    self.heap.words.extend([first, second]);
                    self.put(to, Word::data(head, address, first.is_ground() & second.is_ground()));
                }
                Instr::Switch { subject, table: number } => {
                    let (value, table) = (self.value(subject), &code.tables[number as usize]);
                    pc = match table.cases.iter().find(|case| case.head == value.head()) {
                        Some(case) => {
                            let (first, address) = (case.first as usize, value.address() as usize);
                            match case.arity as usize {
                                0 => {}
                                2 => self.slots[first..][..2]
                                    .copy_from_slice(&self.heap.words[address..][..2]),
                                arity => (0..arity).for_each(|it| {
                                    self.slots[first + it] = self.heap.words[address + it]
                                }),
                            }
                            case.target
                        }
                        None => self.switch_other(value, number)?,
                    };
                }
                Instr::Equal { a, b, yes, no, strict, point } => {
                    let (a, b) = (self.value(a), self.value(b));
                    pc = if a.is_immediate() && b.is_immediate() {
                        if a == b { yes } else { no }
                    } else {
                        self.equal(a, b, [no, yes], strict, point)?
                    };
                }
                Instr::Compare { relation, a, b, yes, no, point } => {
                    let (a, b) = (self.slot(a), self.slot(b));
                    pc = if a.is_small() && b.is_small() {
                        if relation.holds(&a.value(), &b.value()) { yes } else { no }
                    } else {
                        self.compare(relation, a, b, [no, yes], point)?
                    };
                }
                Instr::Arith { op, width, to, a, b, point } => {
                    let (a, b) = (self.slot(a), self.slot(b));
                    let result = match small_arith(op, width, a, b) {
                        Some(result) => result,
                        None => self.arith(op, width, a, b, point)?,
                    };
                    self.put(to, result);
                }

                Instr::Enter { cost, point } => self.enter(cost, point)?,
                Instr::Charge { cost } => self.charge(cost)?,
                Instr::Call { entry, ref moves, back } => {
                    if back != TAIL {
                        self.state.frame = self.frame(back);
                    }
                    for &[to, from] in moves {
                        self.put(to, self.slot(from));
                    }
                    pc = entry;
                    // Every function starts so, and doing it here saves a dispatch.
                    if let Instr::Enter { cost, point } = code.instrs[pc as usize] {
                        self.enter(cost, point)?;
                        pc += 1;
                    }
                }
                Instr::Return { value } => pc = self.pop_frame(self.slot(value)),
                Instr::Apply { function, args, mode, back } => {
                    let next = self.apply(function, args, mode, back);
                    pc = next.inspect_err(|_| self.halted_at = pc - 1)?;
                }
                Instr::Close { to, function, captures } => {
                    let closure = self.close(kind::CLOSURE, Word::number(function), captures);
                    self.put(to, closure);
                }
                Instr::Open { captures } => {
                    let first = self.value(slot::CALLEE).address() as usize + 1;
                    for (slot, word) in code.list(captures).iter().zip(&self.heap.words[first..]) {
                        self.slots[*slot as usize] = *word;
                    }
                }

                Instr::Delay { to, function, captures } => {
                    let thunk = self.close(kind::CELL, Word::delayed(function), captures);
                    self.put(to, thunk);
                }
                Instr::Force { to, thunk, mode, back } => {
                    let (given, thunk) = (self.slot(thunk), self.value(thunk));
                    let value =
                        if thunk.is_thunk() { self.heap.get(thunk.address()) } else { given };
                    if value.is_value() {
                        self.put(to, value);
                        pc += 1;
                    } else {
                        pc = self.force(thunk, mode, back)?;
                    }
                }
                Instr::Update { thunk, value } => {
                    self.heap.set(self.value(thunk).address(), self.slot(value));
                }

                Instr::Unify { a, b } => self.unify(self.slot(a), self.slot(b))?,
                Instr::Expect { subject, head, fields } => {
                    self.expect(subject, head, code.list(fields))?
                }
                Instr::ExpectPair { subject, head, fields } => {
                    self.expect(subject, head, &fields)?
                }
                Instr::Fresh { to, sort } => {
                    let var = self.fresh(sort)?;
                    self.put(to, var);
                }
                Instr::Choose { left, right, point } => {
                    pc = match self.answered() {
                        Some(true) => left,
                        Some(false) => right,
                        None if left == FAIL || right == FAIL => left.max(right),
                        None => return Err(self.fork(point, YES_OR_NO)),
                    };
                }
                Instr::Symbols { none, .. } if self.state.condition.len() == 0 => pc = none,
                Instr::Finish { value } => return Err(Break::End(halt::RETURNS, self.slot(value))),
                _ => pc = self.execute_other(instr, pc).inspect_err(|_| self.halted_at = pc - 1)?,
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
            Instr::Frame { to, point } => (to, self.frame(point)),
            Instr::Throw { error, halt } => return self.throw(self.slot(error), halt),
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
                return Ok(if self.is_opaque(self.slot(value)) { FAIL } else { next });
            }
            Instr::IfUnguided { wanted, args, no } => {
                let wanted = self.value(wanted);
                let free = wanted.is_var() && self.heap.get(wanted.address()).address() == 0;
                let ground = || code.list(args).iter().all(|arg| self.value(*arg).is_ground());
                return Ok(if free && ground() { next } else { no });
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

    /// A new closure or thunk.
    #[inline(always)]
    fn close(&mut self, kind: u32, first: Word, captures: List) -> Word {
        let (address, captures) = (self.heap.top(), self.code.list(captures));
        self.heap.words.push(first);
        self.heap.words.extend(captures.iter().map(|slot| self.slots[*slot as usize]));
        Word::new(kind, 1 + captures.len() as u32, address)
    }

    #[inline(always)]
    fn enter(&mut self, cost: u32, point: PointId) -> Result<(), Break> {
        if self.fuel == 0 || self.heap.words.len() > self.alarm {
            return Err(self.pause(point));
        }
        self.fuel -= 1;
        self.charge(cost)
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

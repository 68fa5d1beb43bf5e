//! Lowers statements one by one.

use super::assembler::Flow;
use super::{Goal, JoinPoint, Lowerer, Then};
use crate::diagnostic::Diagnostic;
use crate::effects::Label;
use crate::int::{IntOp, Relation, Width};
use crate::machine::code::{Code, FAIL, Instr, Pc, Slot, halt, slot};
use crate::machine::heap::fixed;
use crate::machine::task::Keep;
use crate::machine::word::{Head, Word, kind};
use crate::outcome::Outcome;
use crate::sort::Sort;
use crate::term::{Term, marker};
use crate::tree::{Block, Command, End, Register, Statement};

/// The statement whose result is the block's, if that is its last.
pub(super) fn tail_of(block: &Block) -> Option<&Statement> {
    block.statements.last().filter(|last| matches!(block.end, End::Return(it) if it == last.result))
}

impl<'a> Lowerer<'a> {
    pub(super) fn is_constant(&self, register: Register) -> bool {
        self.survey.constants[register.index()].is_some()
    }

    pub(super) fn in_order(&mut self, block: &'a Block, goal: Goal) {
        let tail = tail_of(block).map(|statement| statement.result);
        let parting = self.steering.as_ref().and_then(|it| it.partings.of(block));
        for (index, statement) in block.statements.iter().enumerate() {
            if parting == Some(index) {
                self.part();
            }
            if self.is_constant(statement.result) {
                continue;
            } else if tail == Some(statement.result) {
                return self.toward(statement, goal);
            }
            let next = block.statements.get(index + 1).filter(|_| parting != Some(index + 1));
            self.statement(statement, None, next);
        }
        if parting == Some(block.statements.len()) {
            self.part();
        }
        self.end(block, goal);
    }

    /// Notes that from here on the other version may do something else.
    fn part(&mut self) {
        let cell = self.asm.constant(Word::new(kind::CELL, 0, fixed::ALIKE));
        let content = self.asm.constant(Word::boolean(false));
        self.write(cell, content);
    }

    /// Lowers a statement after which the code goes on, with `next` if that is known.
    pub(super) fn statement(
        &mut self,
        statement: &'a Statement,
        wanted: Option<Slot>,
        next: Option<&Statement>,
    ) {
        let result = statement.result;
        if let Some(value) = self.straight(statement) {
            self.homes[result.index()] = value;
            return wanted.into_iter().for_each(|wanted| self.unify(value, wanted));
        }
        let mut detached = self.detached.remove(&result);
        if detached.is_none() && wanted.is_some() && self.can_detach(statement) {
            detached = Some(self.detach());
        }
        let after = detached.unwrap_or_else(|| self.asm.label());
        let then = match (wanted, next.filter(|next| self.only_tests(next, result))) {
            _ if detached.is_some() => Then::Return,
            (Some(_), _) => Then::Go(after, slot::DISCARD),
            (None, None) => Then::Go(after, self.own(result)),
            (None, Some(_)) => {
                let arms = [self.asm.label(), self.asm.label()];
                self.tests.insert(result, arms);
                Then::Test(after, self.own(result), arms)
            }
        };
        self.branching(statement, Goal { wanted, then });
        self.asm.place(after);
        self.homes[result.index()] = wanted.unwrap_or(self.own(result));
    }

    /// Lowers a statement whose result is that of its block.
    pub(super) fn toward(&mut self, statement: &'a Statement, goal: Goal) {
        match self.straight(statement) {
            Some(value) => self.give(value, goal),
            None => self.branching(statement, goal),
        }
    }

    pub(super) fn give(&mut self, value: Slot, goal: Goal) {
        let value = goal.wanted.map_or(value, |wanted| {
            self.unify(value, wanted);
            self.asm.constant(Word::END)
        });
        match (goal.then, self.asm.constant_in(value).and_then(Word::as_boolean)) {
            (Then::Return, _) => {
                self.asm.emit(Instr::Return { value }, Flow::uses([value]).goes([]))
            }
            (Then::Test(_, _, arms), Some(truth)) => self.asm.jump(arms[usize::from(truth)]),
            (Then::Go(label, to) | Then::Test(label, to, _), _) => {
                self.asm.copy(to, value);
                self.asm.jump(label);
            }
        }
    }

    /// Goes on after a result that is already unified with what was wanted.
    pub(super) fn proceed(&mut self, then: Then) {
        let nothing = self.asm.constant(Word::END);
        self.give(nothing, Goal { wanted: None, then });
    }

    pub(super) fn unify(&mut self, a: Slot, b: Slot) {
        let immediate = |slot| self.asm.constant_in(slot).is_some_and(Word::is_immediate);
        if a != b && immediate(a) && immediate(b) {
            self.asm.jump(FAIL);
        } else if a != b {
            self.asm.emit(Instr::Unify { a, b }, Flow::uses([a, b]));
        }
    }

    pub(super) fn construct(&mut self, to: Slot, head: Head, fields: &[Slot]) {
        let instr = Instr::Construct { to, head, fields: self.asm.list(fields.iter().copied()) };
        self.asm.emit(instr, Flow::uses(fields.iter().copied()).defines([to]));
    }

    /// Lowers a statement that has no blocks and makes no call, and gives the slot of its result.
    fn straight(&mut self, Statement { result, command, at }: &Statement) -> Option<Slot> {
        self.locate(|bearings| bearings.before(*result));
        self.written_from(*at);
        let (to, operands) = (self.own(*result), self.homes(&command.operands()));
        let instr = match (command, &operands[..]) {
            (Command::Construct(name, _), fields) => {
                let head = self.asm.code.heap.head(*name, fields.len());
                self.construct(to, head, fields);
                return Some(to);
            }
            (Command::Arith(op, width, ..), &[a, b]) => {
                return Some(self.arith(*op, *width, to, a, b));
            }
            (Command::Functions(members), _) => {
                self.close_group(members);
                return Some(self.asm.constant(Word::END));
            }
            (Command::Delay(function), _) => return Some(self.delay(to, *function)),
            (Command::Force(_), &[thunk]) => {
                self.locate(|bearings| bearings.after(*result));
                return Some(self.force(to, thunk));
            }
            (Command::Mark(_), _) => {
                let Code { notes, heap, .. } = &mut self.asm.code;
                let note = notes.entry(*at);
                let instr = Instr::Note { note: note.index() as u32 };
                note.or_insert_with(|| heap.single(kind::CELL, Word::END).address());
                self.asm.emit(instr, Flow::default());
                return Some(self.asm.constant(Word::END));
            }
            (Command::Elide, _) => {
                self.asm.emit(Instr::Elide, Flow::default());
                let head = self.asm.code.heap.head(marker::ELIDED.into(), 0);
                return Some(self.asm.constant(Word::atom(head)));
            }
            (Command::Output(_), &[value]) => {
                self.asm.emit(Instr::Output { value }, Flow::uses([value]));
                return Some(value);
            }
            (Command::GlobalCell(name), _) => {
                return Some(*self.global_cells.entry(*name).or_insert_with(|| {
                    let cell = self.asm.code.heap.single(kind::CELL, Word::boolean(false));
                    self.asm.constant(cell)
                }));
            }
            (Command::Write(..), &[cell, content]) => {
                self.write(cell, content);
                return Some(content);
            }
            (Command::Primitive(primitive, _), args) => {
                self.await_values(args);
                self.asm.code.primitives.push(primitive);
                let index = self.asm.code.primitives.len() as u32 - 1;
                Instr::Primitive { to, index, args: self.asm.list(args.iter().copied()) }
            }
            (Command::Cell(_), &[content]) => Instr::Cell { to, content },
            (Command::Read(_), &[cell]) => Instr::Read { to, cell },
            (Command::Input(width), _) => {
                Instr::Input { to, sort: self.asm.code.sorts.number(Sort::Int(*width)) }
            }
            (Command::Unknown(sort), _) => {
                Instr::Fresh { to, sort: self.asm.code.sorts.number(*sort) }
            }
            _ => return None,
        };
        self.asm.emit(instr, Flow::uses(operands).defines([to]));
        match command {
            Command::Primitive(..) => self.asm.written_at(*at),
            // Even a count must see these unknowns, whose constraints may clash.
            Command::Unknown(_) => self.construct(slot::LOG, Head::FRESH, &[slot::LOG, to]),
            _ => {}
        }
        Some(to)
    }

    fn write(&mut self, cell: Slot, content: Slot) {
        self.asm.emit(Instr::Write { cell, content }, Flow::uses([cell, content]));
    }

    fn arith(&mut self, op: IntOp, width: Width, to: Slot, a: Slot, b: Slot) -> Slot {
        if let Some((relation, _)) = op.undefined_when()
            && !self.asm.constant_in(b).is_some_and(|b| b.is_small() && b.value() > 0)
        {
            let [integer, defined, undefined] = [(); 3].map(|()| self.asm.label());
            // The first operand is tested first, as in a direct run.
            self.asm.compare(Relation::Eq, a, a, [FAIL, integer]);
            self.asm.place(integer);
            let zero = self.asm.constant(Word::number(0));
            self.asm.compare(relation, b, zero, [defined, undefined]);
            self.asm.place(undefined);
            self.stuck(halt::STUCK, None);
            self.asm.place(defined);
        }
        let point = self.asm.restart();
        let flow = Flow::uses([a, b]).defines([to]).restarts(point);
        self.asm.emit(Instr::Arith { op, width, to, a, b, point }, flow);
        to
    }

    fn branching(&mut self, statement: &'a Statement, goal: Goal) {
        self.asm.wanted = goal.wanted;
        match &statement.command {
            Command::Switch(subject, shapes, arms) => self.switch(*subject, shapes, arms, goal),
            Command::Call(function, args) => {
                self.locate(|bearings| bearings.after(statement.result));
                self.call(*function, args, statement.at, goal);
            }
            Command::Join(label, blocks) => self.join(*label, blocks, goal),
            Command::Catch(blocks) => self.catch(statement.result, blocks, goal),
            Command::Repeat(body) => {
                let (start, turn) = (self.asm.here(), self.asm.label());
                self.block(body, Goal { wanted: None, then: Then::Go(turn, slot::DISCARD) });
                self.asm.place(turn);
                self.locate(|bearings| bearings.before(statement.result));
                self.written_from(statement.at);
                self.enter(1);
                self.asm.jump(start);
            }
            Command::Choose(alternatives) => {
                let (left, right, point) = (self.asm.label(), self.asm.label(), self.asm.restart());
                let flow = Flow::default().goes([left, right]).restarts(point);
                self.asm.emit(Instr::Choose { left, right, point }, flow);
                for (label, head, block) in [(left, Head::LEFT, 0), (right, Head::RIGHT, 1)] {
                    self.asm.place(label);
                    if self.logs && !self.is_doomed(&alternatives[block], goal.wanted) {
                        self.construct(slot::LOG, head, &[slot::LOG]);
                    }
                    self.block(&alternatives[block], goal);
                }
            }
            Command::Equal(a, b) => self.test(goal, |this, arms| {
                this.asm.equal(this.home(*a), this.home(*b), arms, this.survey.has_opaque);
            }),
            Command::Compare(relation, a, b) => self.test(goal, |this, arms| {
                this.asm.compare(*relation, this.home(*a), this.home(*b), arms);
            }),
            other => unreachable!("{other:?} is straight or constant"),
        }
    }

    /// Lowers an instruction that goes to one of two arms, `false` first, as a Boolean result.
    fn test(&mut self, goal: Goal, emit: impl FnOnce(&mut Self, [Pc; 2])) {
        let arms = [self.asm.label(), self.asm.label()];
        emit(self, arms);
        for truth in [true, false] {
            self.asm.place(arms[usize::from(truth)]);
            let value = self.asm.constant(Word::boolean(truth));
            self.give(value, goal);
        }
    }

    fn join(&mut self, label: Label, blocks: &'a [Block], goal: Goal) {
        self.judge_points(label, blocks, goal.wanted);
        for (index, block) in blocks[1..].iter().enumerate() {
            let (first, catches) = (self.first_param(block), self.catches.len());
            self.joins
                .insert((label, index), JoinPoint { label: self.asm.label(), first, catches });
        }
        self.block(&blocks[0], goal);
        for (index, block) in blocks[1..].iter().enumerate() {
            let point = self.joins.remove(&(label, index)).expect("inserted above");
            self.arm(point.label, block, goal);
        }
    }

    fn handler_cell(&mut self) -> Slot {
        self.asm.constant(Word::new(kind::CELL, 0, fixed::HANDLER))
    }

    /// What the body throws matters, so it runs in program order whatever the mode.
    fn catch(&mut self, result: Register, [body, handler]: &'a [Block; 2], goal: Goal) {
        let (cell, outer, frame) = (self.handler_cell(), self.asm.slots(1), self.asm.slots(1));
        let (caught, done) = (self.asm.label(), self.asm.label());
        self.asm.emit(Instr::Read { to: outer, cell }, Flow::default().defines([outer]));
        let point = self.asm.point(caught, self.first_param(handler));
        let flow = Flow::default().defines([frame]).frames(Some(point));
        self.asm.emit(Instr::Frame { to: frame, point }, flow);
        self.write(cell, frame);

        self.catches.push(outer);
        let relational = std::mem::replace(&mut self.relational, false);
        self.block(body, Goal { wanted: None, then: Then::Go(done, self.own(result)) });
        self.relational = relational;
        self.catches.pop();

        self.asm.place(done);
        self.write(cell, outer);
        self.give(self.own(result), goal);
        self.asm.place(caught);
        self.write(cell, outer);
        let start = self.asm.label();
        self.arm(start, handler, goal);
    }

    pub(super) fn end(&mut self, block: &Block, goal: Goal) {
        match &block.end {
            End::Return(value) => self.give(self.home(*value), goal),
            End::Throw(_) if self.relational => self.asm.jump(FAIL),
            End::Throw(error) => {
                let (error, halt) =
                    (self.home(*error), self.halt(Outcome::Throws(Term::Any, block.at)));
                self.asm.emit(Instr::Throw { error, halt }, Flow::uses([error]).goes([]));
            }
            End::Jump(label, index, args) => {
                // The points of a join that a plan has seen through all fail.
                let Some(&point) = self.joins.get(&(*label, *index)) else {
                    return self.asm.jump(FAIL);
                };
                for (to, from) in (point.first..).zip(self.homes(args)) {
                    if self.keep == Keep::Everything
                        || self.survey.uses[(to - self.first_slot) as usize] > 0
                    {
                        self.asm.copy(to, from);
                    }
                }
                if let Some(&outer) = self.catches.get(point.catches) {
                    let cell = self.handler_cell();
                    self.write(cell, outer);
                }
                self.asm.jump(point.label);
            }
            End::Stuck(_, culprit) => self.stuck(halt::STUCK, culprit.map(|it| self.home(it))),
            End::Reject(_) => self.stuck(halt::OUTSIDE_DOMAIN, None),
            End::Unsupported(what) => {
                self.stop(Outcome::Unsupported(Diagnostic::at(block.at, &**what)));
            }
            End::Reached => self.stop(Outcome::Reached(block.at)),
        }
    }

    fn stop(&mut self, outcome: Outcome) {
        self.await_values(&[]);
        let (halt, culprit) = (self.halt(outcome), self.asm.constant(Word::END));
        self.asm.emit(Instr::Halt { halt, culprit }, Flow::default().goes([]));
    }

    fn stuck(&mut self, halt: u32, culprit: Option<Slot>) {
        if self.keep != Keep::Everything {
            return self.asm.jump(FAIL);
        }
        let culprit = culprit.unwrap_or_else(|| self.asm.constant(Word::END));
        self.asm.emit(Instr::Halt { halt, culprit }, Flow::uses([culprit]).goes([]));
    }

    fn halt(&mut self, outcome: Outcome) -> u32 {
        self.asm.code.halts.push(outcome);
        self.asm.code.halts.len() as u32 - 1
    }
}

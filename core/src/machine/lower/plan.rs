//! Makes the wanted result flow inward.
//!
//! Where only paths that return matter, much of a block is equations: a `construct`, an `equal`
//! that must be true, a `switch` with one arm that is not doomed, and the result itself. A *plan*
//! solves these while lowering, and the code unifies what is left of them first. The other
//! statements follow in program order, each told what the equations want of its result. A result
//! that an equation needs before it exists is a *hole*: an unknown that its statement fills.
//!
//! So `x :: append rest ys` takes the wanted list apart, and then makes a tail call that wants the
//! rest of it.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::assembler::Flow;
use super::switch::reachable;
use super::{Goal, Lowerer};
use crate::effects::Shape;
use crate::machine::code::{FAIL, Instr, RECEIVES, Slot};
use crate::machine::sorts::ANY;
use crate::machine::word::{Head, Word};
use crate::stack::recurse;
use crate::tree::{Block, Command, End, Register, Statement};

/// Values that the equations make equal.
#[derive(Default)]
struct Class {
    /// The class that this one was merged into.
    merged: Option<usize>,
    /// Where the value is at run time, once it is anywhere.
    slot: Option<Slot>,
    structure: Option<(Head, Vec<usize>)>,
    building: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    /// A register that an equation defines. It needs a slot if anything else reads it.
    Name(Register),
    /// The same, for the result of a `construct`.
    Build(&'a Statement),
    Run(&'a Statement),
    /// The two sides of an `equal` have both been computed.
    Equated(Register, Register),
    Charge(u32),
}

#[derive(Default)]
pub(super) struct Plan<'a> {
    classes: Vec<Class>,
    /// For each register: its class, and whether one of these steps defines it.
    registers: IndexMap<Register, (usize, bool)>,
    /// How many of a register's uses the equations account for.
    absorbed: FxHashMap<Register, u32>,
    /// Slots that are in one class.
    equations: Vec<(Slot, Slot)>,
    steps: Vec<Step<'a>>,
    impossible: bool,
}

impl Plan<'_> {
    fn add(&mut self, class: Class) -> usize {
        self.classes.push(class);
        self.classes.len() - 1
    }

    fn find(&mut self, class: usize) -> usize {
        let mut root = class;
        while let Some(next) = self.classes[root].merged {
            root = next;
        }
        self.classes[class].merged = (root != class).then_some(root);
        root
    }

    fn slot(&mut self, class: usize) -> Option<Slot> {
        let class = self.find(class);
        self.classes[class].slot
    }

    /// The slot of `a` survives, if it has one.
    fn equate(&mut self, a: usize, b: usize) {
        let mut work = vec![(a, b)];
        while let Some((a, b)) = work.pop() {
            let (a, b) = (self.find(a), self.find(b));
            if a == b {
                continue;
            }
            let old = std::mem::replace(
                &mut self.classes[b],
                Class { merged: Some(a), ..Class::default() },
            );
            let new = &mut self.classes[a];
            self.equations.extend(new.slot.zip(old.slot));
            new.slot = new.slot.or(old.slot);
            match (&new.structure, old.structure) {
                (Some((f, xs)), Some((g, ys))) if *f == g => {
                    work.extend(xs.iter().copied().zip(ys))
                }
                (Some(_), Some(_)) => self.impossible = true,
                (None, structure) => new.structure = structure,
                (_, None) => {}
            }
        }
    }

    fn equate_slot(&mut self, class: usize, slot: Slot) {
        let known = self.add(Class { slot: Some(slot), ..Class::default() });
        self.equate(class, known);
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn planned(&mut self, block: &'a Block, goal: Goal) {
        // What comes after a statement that may jump away is not bound to hold before it.
        let mut start = 0;
        while let Some(barrier) = self.barrier(block, start) {
            let mut plan = Plan::default();
            self.will_run(&mut plan, &block.statements[barrier]);
            self.gather(&mut plan, &block.statements[start..barrier]);
            let steps = self.begin(&mut plan);
            self.steps(&mut plan, &steps, None);
            start = barrier + 1;
        }
        let mut plan = Plan::default();
        let result =
            if let End::Return(it) = block.end { Some(self.absorb(&mut plan, it)) } else { None };
        if let Some((result, wanted)) = result.zip(goal.wanted) {
            plan.equate_slot(result, wanted);
        }
        self.gather(&mut plan, &block.statements[start..]);
        let steps = self.begin(&mut plan);
        let Some(result) = result else {
            self.steps(&mut plan, &steps, None);
            return self.end(block, goal);
        };
        let tail = match steps.last() {
            Some(Step::Run(last)) if !matches!(last.command, Command::Functions(_)) => Some(*last),
            _ => None,
        };
        let tail = tail.filter(|last| {
            let own = self.class(&mut plan, last.result);
            goal.wanted.is_some() || plan.find(own) == plan.find(result)
        });
        self.steps(&mut plan, &steps[..steps.len() - usize::from(tail.is_some())], tail);
        if let Some(last) = tail {
            let wanted = self.wanted_of(&mut plan, last.result);
            if goal.wanted.is_some() || wanted.is_none() {
                return self.toward(last, Goal { wanted, then: goal.then });
            }
            self.run(&mut plan, last, None);
        }
        if goal.wanted.is_some() {
            self.proceed(goal.then);
        } else {
            let value = self.realise(&mut plan, result);
            self.give(value, goal);
        }
    }

    // Gathering goes backward, so that what is wanted of a statement is known when it is met.

    fn class(&self, plan: &mut Plan<'a>, register: Register) -> usize {
        if let Some((class, _)) = plan.registers.get(&register) {
            return *class;
        }
        let slot = self.survey.constants[register.index()];
        let class = plan.add(Class { slot, ..Class::default() });
        plan.registers.insert(register, (class, slot.is_some()));
        class
    }

    fn absorb(&self, plan: &mut Plan<'a>, register: Register) -> usize {
        *plan.absorbed.entry(register).or_default() += 1;
        self.class(plan, register)
    }

    fn defined(&self, plan: &mut Plan<'a>, register: Register) -> usize {
        let class = self.class(plan, register);
        plan.registers[&register].1 = true;
        class
    }

    fn will_run(&self, plan: &mut Plan<'a>, statement: &'a Statement) {
        self.defined(plan, statement.result);
        if let Command::Functions(members) = &statement.command {
            for (member, _) in members {
                self.defined(plan, *member);
            }
        }
        plan.steps.push(Step::Run(statement));
    }

    fn gather(&mut self, plan: &mut Plan<'a>, statements: &'a [Statement]) {
        for statement in statements.iter().rev() {
            if !self.is_constant(statement.result) && !recurse(|| self.equation(plan, statement)) {
                self.will_run(plan, statement);
            }
        }
    }

    /// Takes `statement` as an equation, if it is one.
    fn equation(&mut self, plan: &mut Plan<'a>, statement: &'a Statement) -> bool {
        let result = self.defined(plan, statement.result);
        let wanted = plan.slot(result);
        match &statement.command {
            Command::Construct(name, fields) => {
                let head = self.asm.code.heap.head(*name, fields.len());
                let fields = fields.iter().map(|field| self.absorb(plan, *field)).collect();
                let built = plan.add(Class { structure: Some((head, fields)), ..Class::default() });
                plan.equate(result, built);
                plan.steps.push(Step::Build(statement));
            }
            Command::Equal(a, b) if wanted == Some(self.asm.constant(Word::boolean(true))) => {
                let sides = (self.absorb(plan, *a), self.absorb(plan, *b));
                plan.equate(sides.0, sides.1);
                plan.steps.extend([Step::Name(statement.result), Step::Equated(*a, *b)]);
            }
            Command::Join(label, blocks) => {
                return self.judge_points(*label, blocks, wanted)
                    && self.inline(plan, statement, &blocks[0]);
            }
            Command::Switch(subject, shapes, arms) => {
                let open = reachable(shapes).chain([true]).enumerate();
                let mut live =
                    open.filter(|(index, open)| *open && !self.is_doomed(&arms[*index], wanted));
                let (Some((index, _)), None) = (live.next(), live.next()) else { return false };
                let shape = match shapes.get(index) {
                    Some(Shape::Data(name, 0)) => Ok(Word::atom(self.asm.code.heap.head(*name, 0))),
                    Some(Shape::Data(name, arity)) => Err(self.asm.code.heap.head(*name, *arity)),
                    Some(Shape::Literal(n)) => Ok(self.asm.code.heap.int(n)),
                    _ => return false,
                };
                if !self.inline(plan, statement, &arms[index]) {
                    return false;
                }
                let fields = arms[index].params.iter().map(|it| self.defined(plan, *it)).collect();
                let shape = plan.add(match shape {
                    Ok(word) => Class { slot: Some(self.asm.constant(word)), ..Class::default() },
                    Err(head) => Class { structure: Some((head, fields)), ..Class::default() },
                });
                let subject = self.absorb(plan, *subject);
                plan.equate(shape, subject);
                plan.steps.extend(arms[index].params.iter().map(|param| Step::Name(*param)));
                plan.steps.push(Step::Charge(self.match_cost(shapes.get(index))));
            }
            _ => return false,
        }
        true
    }

    /// Takes `block` to be all that `statement` does, unless it may end other than with its result.
    fn inline(&mut self, plan: &mut Plan<'a>, statement: &Statement, block: &'a Block) -> bool {
        let (End::Return(value), None) = (&block.end, self.barrier(block, 0)) else { return false };
        let (result, value) = (self.class(plan, statement.result), self.absorb(plan, *value));
        plan.equate(result, value);
        plan.steps.push(Step::Name(statement.result));
        self.gather(plan, &block.statements);
        true
    }

    /// Emits the unifications, and gives the steps that follow them.
    fn begin(&mut self, plan: &mut Plan<'a>) -> Vec<Step<'a>> {
        let outer = plan.registers.iter().filter(|(_, (_, defined))| !defined);
        for (slot, class) in
            outer.map(|(it, (class, _))| (self.home(*it), *class)).collect::<Vec<_>>()
        {
            plan.equate_slot(class, slot);
        }
        if plan.impossible {
            self.asm.jump(FAIL);
        }
        let is_matched = |class: &Class| class.slot.is_some() && class.structure.is_some();
        let mut work: Vec<_> =
            (0..plan.classes.len()).filter(|it| is_matched(&plan.classes[*it])).collect();
        while let Some(class) = work.pop() {
            let (Some(subject), Some((head, fields))) =
                (plan.slot(class), plan.classes[class].structure.take())
            else {
                continue;
            };
            let (mut list, mut uses, mut defines) = (Vec::new(), vec![subject], Vec::new());
            for field in fields {
                let field = plan.find(field);
                if let Some(slot) = plan.classes[field].slot {
                    list.push(slot);
                    uses.extend((!defines.contains(&slot)).then_some(slot));
                } else {
                    let slot = *plan.classes[field].slot.insert(self.asm.slots(1));
                    list.push(slot | RECEIVES);
                    defines.push(slot);
                    work.push(field);
                }
            }
            let instr = Instr::Expect { subject, head, fields: self.asm.list(list) };
            self.asm.emit(instr, Flow::uses(uses).defines(defines));
        }
        for (a, b) in std::mem::take(&mut plan.equations) {
            self.unify(a, b);
        }
        let mut steps = std::mem::take(&mut plan.steps);
        steps.reverse();
        steps.retain(|step| match step {
            Step::Name(register) => self.is_read(plan, *register),
            Step::Charge(cost) => *cost > 0,
            _ => true,
        });
        self.drop_idle_steps(plan, steps)
    }

    /// Leaves out the last steps if they would emit nothing, so that a call before them is a tail
    /// call.
    fn drop_idle_steps(&self, plan: &Plan<'a>, mut steps: Vec<Step<'a>>) -> Vec<Step<'a>> {
        let is_idle = |step: &&Step<'a>| match step {
            Step::Build(statement) => !self.is_read(plan, statement.result),
            Step::Equated(..) => !self.survey.has_opaque,
            _ => false,
        };
        let busy = steps.len() - steps.iter().rev().take_while(is_idle).count();
        if !(busy..steps.len()).any(|index| self.sides(&steps, index).is_some()) {
            steps.truncate(busy);
        }
        steps
    }

    fn is_read(&self, plan: &Plan<'a>, register: Register) -> bool {
        self.survey.uses[register.index()] > plan.absorbed.get(&register).copied().unwrap_or(0)
    }

    /// Lowers `steps`, which `last` follows if it is given.
    fn steps(&mut self, plan: &mut Plan<'a>, steps: &[Step<'a>], last: Option<&'a Statement>) {
        let sides = (0..steps.len()).filter_map(|index| self.sides(steps, index));
        let mut sides: FxHashMap<_, _> = sides.map(|it| (it.start(), it)).collect();
        let mut index = 0;
        while let Some(step) = steps.get(index) {
            if let Some(sides) = sides.remove(&index) {
                index = self.known_side_first(plan, steps, &sides);
                continue;
            }
            index += 1;
            match *step {
                Step::Name(register) | Step::Build(&Statement { result: register, .. }) => {
                    if self.is_read(plan, register) {
                        self.name(plan, register);
                    }
                }
                Step::Run(statement) => match steps.get(index) {
                    Some(Step::Run(next)) => {
                        let mut is_wanted = |this: &Self, it: &Statement| {
                            let class = this.class(plan, it.result);
                            plan.slot(class).is_some()
                        };
                        self.detach_tests(statement, &steps[index..], &mut is_wanted);
                        self.run(plan, statement, Some(next));
                    }
                    next => self.run(plan, statement, last.filter(|_| next.is_none())),
                },
                Step::Equated(a, _) if self.survey.has_opaque => {
                    let value = self.name(plan, a);
                    self.asm.emit(Instr::Comparable { value }, Flow::uses([value]));
                }
                Step::Equated(..) => {}
                Step::Charge(cost) => self.asm.emit(Instr::Charge { cost }, Flow::default()),
            }
        }
    }

    pub(super) fn run(
        &mut self,
        plan: &mut Plan<'a>,
        statement: &'a Statement,
        next: Option<&Statement>,
    ) {
        let wanted = self.wanted_of(plan, statement.result);
        // A test may jump straight into the arms of `next`, unless code has to come between them to
        // build what is wanted of `next`.
        let next = next.filter(|next| {
            let class = self.class(plan, next.result);
            let class = plan.find(class);
            plan.classes[class].slot.is_some() || plan.classes[class].structure.is_none()
        });
        self.statement(statement, wanted, next);
        let members =
            if let Command::Functions(members) = &statement.command { &members[..] } else { &[] };
        for &(member, _) in members {
            if let Some(wanted) = self.wanted_of(plan, member) {
                self.unify(self.home(member), wanted);
            }
        }
        for register in members.iter().map(|(member, _)| *member).chain([statement.result]) {
            let class = self.class(plan, register);
            let class = plan.find(class);
            plan.classes[class].slot.get_or_insert(self.home(register));
        }
    }

    /// What the equations say of the value of `register`, which is about to be computed.
    fn wanted_of(&mut self, plan: &mut Plan<'a>, register: Register) -> Option<Slot> {
        let class = self.class(plan, register);
        let class = plan.find(class);
        let Class { slot, structure, .. } = &plan.classes[class];
        (slot.is_some() || structure.is_some()).then(|| self.realise(plan, class))
    }

    /// Gives `register` a home, which is a hole if its value is still to come.
    pub(super) fn name(&mut self, plan: &mut Plan<'a>, register: Register) -> Slot {
        let Some(&(class, defined)) = plan.registers.get(&register) else {
            return self.home(register);
        };
        if defined && !self.is_constant(register) {
            self.homes[register.index()] = self.realise(plan, class);
        }
        self.home(register)
    }

    fn realise(&mut self, plan: &mut Plan<'a>, class: usize) -> Slot {
        let class = plan.find(class);
        if let Some(slot) = plan.classes[class].slot {
            return slot;
        } else if std::mem::replace(&mut plan.classes[class].building, true) {
            // It would have to contain itself.
            self.asm.jump(FAIL);
            return self.asm.constant(Word::END);
        }
        let to = self.asm.slots(1);
        match plan.classes[class].structure.take() {
            Some((head, fields)) => {
                let fields: Vec<_> =
                    recurse(|| fields.iter().map(|it| self.realise(plan, *it)).collect());
                self.construct(to, head, &fields);
            }
            None => self.asm.emit(Instr::Fresh { to, sort: ANY }, Flow::default().defines([to])),
        }
        *plan.classes[class].slot.insert(to)
    }
}

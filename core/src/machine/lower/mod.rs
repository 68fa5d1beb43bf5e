//! Lowers command trees to [`Code`].
//!
//! A block is lowered toward a [`Goal`], which says what becomes of its result. In program order
//! that is all there is to it (`statements`). Where only paths that return matter, `plan` first
//! solves the block's equations, so that a wanted result reaches each call before the call is made.

mod assembler;
mod bearings;
mod calls;
mod doomed;
mod finish;
mod likeness;
mod live;
mod order;
mod plan;
mod recursion;
mod refusals;
mod routines;
mod sides;
mod statements;
mod steering;
mod survey;
mod switch;
mod thunks;

use rustc_hash::{FxHashMap, FxHashSet};

use self::assembler::{Assembler, Flow};
use self::bearings::Bearings;
use self::recursion::Recursion;
use self::steering::Steering;
use self::survey::Survey;
use super::code::{Agenda, Code, FAIL, Function, Instr, Mode, Pc, Slot, Stage, Table};
use super::code::{halt, slot};
use super::distance::Bearing;
use super::heap::{Heap, fixed};
use super::sorts::SortTable;
use super::task::Keep;
use super::word::{Word, kind};
use crate::bounds::Bounds;
use crate::diagnostic::Diagnostic;
use crate::effects::Label;
use crate::name::Name;
use crate::program::Entry;
use crate::sort::{Sort, Sorts};
use crate::source::Span;
use crate::tree::{Block, Register, Tree};

/// What the paths of a task are for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Paths,
    /// Their choices need not be kept.
    Count,
    Comparison,
}

/// Lowers runs that all start from the unknowns of the first.
pub(super) fn lower(
    runs: &[(&Entry, Keep)],
    bounds: &Bounds,
    purpose: Purpose,
) -> Result<Code, Diagnostic> {
    let trees: Vec<_> =
        runs.iter().map(|(entry, _)| entry.stage_to_run()).collect::<Result<_, _>>()?;
    let mut sorts = Sorts::default();
    for ((entry, _), tree) in runs.iter().zip(&trees) {
        sorts.merge(&entry.sorts(tree)?);
    }
    let mut asm = Assembler::new(empty_code(sorts));
    for unknown in runs.first().map_or(&[][..], |(entry, _)| entry.unknowns()) {
        let sort = asm.code.sorts.number(unknown.sort);
        let var = asm.code.heap.single(kind::VAR, Word::new(kind::UNBOUND, sort, 0));
        asm.code.args.push(var);
    }
    routines::add_shared(&mut asm)?;
    let mut steering = None;
    if let (Purpose::Comparison, [first, .., last]) = (purpose, &trees[..])
        && runs.iter().all(|(_, keep)| matches!(keep, Keep::Results | Keep::Everything))
        && runs[0].1 == Keep::Results
    {
        steering = Some(Steering::new(first, last));
        asm.code.heap.set(fixed::ALIKE, Word::boolean(true));
    }
    for (&(entry, keep), tree) in runs.iter().zip(&trees) {
        let mut lowerer = Lowerer::new(tree, &mut asm, bounds, keep, purpose != Purpose::Count);
        lowerer.steering = steering.take();
        lowerer.reorders &= runs.len() == 1;
        lowerer.stage(entry).map_err(|error| entry.place(error))?;
    }
    Ok(asm.finish())
}

fn empty_code(sorts: Sorts) -> Code {
    let mut heap = Heap::new();
    let no_integer = Table { integer: Some(FAIL), ..Table::default() };
    Code {
        instrs: Vec::new(),
        ops: Default::default(),
        lists: Vec::new(),
        tables: vec![no_integer],
        points: Vec::new(),
        functions: Vec::new(),
        primitives: Vec::new(),
        halts: halt::fixed(),
        places: FxHashMap::default(),
        origins: Vec::new(),
        surplus: [0; 5],
        look_up: [FAIL; 2],
        level: 0,
        finish: 0,
        pure: Vec::new(),
        agenda: Agenda::UNUSED,
        notes: Default::default(),
        stages: Vec::new(),
        sorts: SortTable::new(sorts, &mut heap),
        args: Vec::new(),
        heap,
        slots: Vec::new(),
    }
}

/// What becomes of a result.
#[derive(Clone, Copy)]
struct Goal {
    /// If set, the result is unified with this, and is not passed on.
    wanted: Option<Slot>,
    then: Then,
}

#[derive(Clone, Copy)]
enum Then {
    Return,
    /// Goes to the label with the result in the slot.
    Go(Pc, Slot),
    /// As `Go`, where the label only tests the result: a known Boolean goes straight to its arm,
    /// `false` first.
    Test(Pc, Slot, [Pc; 2]),
}

/// A join point that is in scope.
#[derive(Clone, Copy)]
struct JoinPoint {
    label: Pc,
    first: Slot,
    /// How many `catch`es are around it.
    catches: usize,
}

struct Lowerer<'a> {
    tree: &'a Tree,
    asm: &'a mut Assembler,
    bounds: &'a Bounds,
    survey: Survey,
    bearings: Option<Bearings>,
    steering: Option<Steering>,
    keep: Keep,
    logs: bool,
    /// Whether calls may leave program order.
    reorders: bool,
    /// Only if they may.
    recursion: Option<Recursion>,
    /// The slot of the tree's first register, and the number of its first function.
    first_slot: Slot,
    first_function: usize,
    /// By register: where its value is at the present place in the code.
    homes: Vec<Slot>,
    global_cells: FxHashMap<Name, Slot>,
    unlowered: Vec<(usize, Mode)>,
    /// By mode: whether a closure is called so, and whether a thunk is forced so.
    applied: [bool; 5],
    forced: [bool; 5],

    /// The present function, and whether only the paths that return matter here.
    function: Option<usize>,
    relational: bool,
    /// Whether they may, and this is not the version of the function for ground arguments.
    sets_aside: bool,
    /// Where each statement, by its result, returns to if it has been detached ahead of time.
    detached: FxHashMap<Register, Pc>,
    joins: FxHashMap<(Label, usize), JoinPoint>,
    /// For each enclosing `catch`, the slot with the handler that was there before it.
    catches: Vec<Slot>,
    /// The arms of Boolean switches, by subject, that the subject's code jumps straight to.
    tests: FxHashMap<Register, [Pc; 2]>,
    doom: doomed::Memo,
    /// By address, blocks that a callee or a join point is known to refuse.
    refused: FxHashSet<usize>,
    /// Whether this code is being lowered in two orders, so that what it holds is lowered in one.
    in_sides: bool,
}

impl<'a> Lowerer<'a> {
    fn new(
        tree: &'a Tree,
        asm: &'a mut Assembler,
        bounds: &'a Bounds,
        keep: Keep,
        logs: bool,
    ) -> Self {
        let (first_slot, first_function) = (asm.slots(tree.registers), asm.code.functions.len());
        let survey = Survey::new(tree, first_function, asm);
        let homes =
            (first_slot..).zip(&survey.constants).map(|(own, it)| it.unwrap_or(own)).collect();
        // The table of an unknown function grows in the order of its calls.
        let reorders = keep == Keep::True
            && bounds.depth().is_none()
            && !survey.has_catch
            && !survey.behaviours[tree.functions.len() + 1].has_state
            && !asm.code.sorts.sorts.all().any(|sort| matches!(sort, Sort::Function(_)));
        let this = Lowerer {
            tree,
            asm,
            bounds,
            bearings: (keep == Keep::Reached).then(|| Bearings::new(tree, &survey)),
            refused: match keep {
                Keep::True => refusals::refused_blocks(tree, &survey),
                _ => FxHashSet::default(),
            },
            survey,
            steering: None,
            keep,
            logs,
            reorders,
            recursion: reorders.then(|| Recursion::new(tree)),
            first_slot,
            first_function,
            homes,
            global_cells: FxHashMap::default(),
            unlowered: Vec::new(),
            applied: [false; 5],
            forced: [false; 5],
            function: None,
            relational: keep == Keep::True,
            sets_aside: false,
            detached: FxHashMap::default(),
            joins: FxHashMap::default(),
            catches: Vec::new(),
            tests: FxHashMap::default(),
            doom: doomed::Memo::default(),
            in_sides: false,
        };
        for function in &tree.functions {
            let (arity, curried) = (function.signature.arity, function.signature.curried);
            let first = this.first_param(&function.body);
            this.asm.code.functions.push(Function { arity, curried, first, entries: [FAIL; 5] });
        }
        this
    }

    /// Lowers the entry, and each function in each mode that it leads to.
    fn stage(&mut self, entry: &Entry) -> Result<(), Diagnostic> {
        self.locate(|bearings| bearings.start(None));
        self.written_from(entry.span());
        let (start, end) = (self.asm.restart(), self.asm.label());
        let mut bottom = Word::END;
        if self.reorders {
            let point = self.asm.point(end, slot::DISCARD);
            bottom = self.asm.code.heap.record([Word::number(point), Word::END]);
            let chooses = self.survey.behaviours[self.tree.functions.len() + 1].chooses;
            let places_choices = self.logs && chooses;
            self.asm.code.agenda =
                Agenda { is_used: true, places_choices, bottom, ..self.asm.code.agenda };
        }
        self.sets_aside = self.reorders;
        let start = self.asm.code.heap.record([Word::number(start), bottom]);
        let ending = self.asm.code.heap.record([Word::END; 2]).address();
        let name = entry.function().map(|function| function.name);
        let (budget, levels) = (self.bounds.allowance(name), self.bounds.levels(name));
        let keeps_stuck = self.keep == Keep::Everything;
        self.asm.code.stages.push(Stage { start, budget, levels, keeps_stuck, ending });

        for (param, arg) in self.tree.entry.params.iter().zip(self.asm.code.args.clone()) {
            self.homes[param.index()] = self.asm.constant(arg);
        }
        if entry.unknowns().iter().any(|it| self.asm.code.sorts.sorts.count(it.sort, &[]) == 0) {
            self.asm.jump(FAIL);
        }
        let result = self.asm.slots(1);
        let wanted = self.relational.then(|| self.asm.constant(Word::boolean(true)));
        let then = Then::Go(end, if self.relational { slot::DISCARD } else { result });
        self.block(
            &self.tree.entry,
            Goal { wanted, then: if self.reorders { Then::Return } else { then } },
        );
        self.asm.place(end);
        if self.reorders {
            self.asm.emit(Instr::Schedule, Flow::default());
            self.asm.code.agenda.done = self.asm.code.instrs.len() as Pc;
        }
        if self.relational {
            routines::enumerate_integers(self.asm);
        }
        let value = wanted.unwrap_or(result);
        self.asm.emit(Instr::Finish { value }, Flow::uses([value]).goes([]));
        self.asm.end_function(entry.span())?;

        while let Some((function, mode)) = self.unlowered.pop() {
            self.function(function, mode)?;
        }
        Ok(())
    }

    /// Says how far from a target the code that follows is.
    fn locate(&mut self, bearing: impl FnOnce(&Bearings) -> Bearing) {
        self.asm.bearing = self.bearings.as_ref().map_or(Bearing::UNKNOWN, bearing);
    }

    /// Says where in the source the code that follows is.
    fn written_from(&mut self, span: Span) {
        let function = self.function.map(|it| self.tree.functions[it].signature.name);
        let (origins, point) = (&mut self.asm.code.origins, self.asm.code.points.len() as u32);
        origins.pop_if(|unused| unused.0 == point);
        origins.push((point, function, span));
    }

    /// The slot that belongs to `register`, wherever its value may be.
    fn own(&self, register: Register) -> Slot {
        self.first_slot + register.0
    }

    fn home(&self, register: Register) -> Slot {
        self.homes[register.index()]
    }

    fn homes(&self, registers: &[Register]) -> Vec<Slot> {
        registers.iter().map(|register| self.home(*register)).collect()
    }

    /// From here on, the value of `register` is in its own slot.
    fn define(&mut self, register: Register) -> Slot {
        self.homes[register.index()] = self.own(register);
        self.own(register)
    }

    fn first_param(&self, block: &Block) -> Slot {
        block.params.first().map_or(slot::DISCARD, |param| self.own(*param))
    }

    /// Places `label`, where the block's parameters are in their own slots, and lowers it.
    fn arm(&mut self, label: Pc, block: &'a Block, goal: Goal) {
        self.asm.place(label);
        for param in &block.params {
            self.define(*param);
        }
        self.block(block, goal);
    }

    fn block(&mut self, block: &'a Block, goal: Goal) {
        crate::recurse(|| {
            // The version of a function for ground arguments has nothing to gain from holes.
            let is_ground = self.reorders && !self.sets_aside;
            if self.is_doomed(block, goal.wanted) {
                self.asm.jump(FAIL);
            } else if self.relational && !is_ground {
                self.planned(block, goal);
            } else {
                self.in_order(block, goal);
            }
        });
    }
}

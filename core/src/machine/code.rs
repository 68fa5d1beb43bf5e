//! The compact code that command trees are lowered to.
//!
//! Every value of every function has a slot of its own in one register file, and so does every
//! constant. Recursion is safe because a call saves the slots that are still needed in a frame on
//! the heap. A fork saves them the same way, so a thread is little more than a pointer to a frame.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::distance::Bearing;
use super::heap::Heap;
pub(super) use super::instr::Instr;
use super::ops::Ops;
use super::profile::Origin;
use super::sorts::SortTable;
use super::word::{Address, Head, Word};
use crate::effects::Primitive;
use crate::outcome::Outcome;
use crate::source::Span;

pub(super) type Slot = u32;

/// A place in the code. While lowering, a label.
pub(super) type Pc = u32;

/// The place that fails. An instruction does not fork toward it.
pub(super) const FAIL: Pc = 0;

/// An index into [`Code::points`].
pub(super) type PointId = u32;

/// In place of a point to return to: a tail call.
pub(super) const TAIL: PointId = PointId::MAX;

/// Slots that every function shares.
pub(super) mod slot {
    use super::Slot;

    /// Takes results that nothing reads.
    pub(crate) const DISCARD: Slot = 0;
    /// The choices so far. It belongs to the thread, and is in no frame.
    pub(crate) const LOG: Slot = 1;
    /// On entry, the result that the caller wants.
    pub(crate) const WANTED: Slot = 2;
    /// On entry, the closure that was called.
    pub(crate) const CALLEE: Slot = 3;
    /// The arguments that a curried function had no parameters for, or those of an unknown function.
    pub(crate) const SURPLUS: Slot = 4;
    /// The error of a throw that nothing has caught.
    pub(crate) const THROWN: Slot = 5;
    pub(crate) const COUNT: usize = 6;
}

/// A stretch of [`Code::lists`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct List {
    pub(super) start: u32,
    pub(super) end: u32,
}

impl List {
    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// In the fields of `Expect`, marks a slot that receives the field rather than being unified.
pub(super) const RECEIVES: u32 = 1 << 31;

/// A function is lowered once for each way in which it is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mode {
    /// In program order, with every outcome kept.
    Plain,
    /// In the rest, only paths that return matter. This one returns its result.
    Returns,
    /// It unifies its result with [`slot::WANTED`].
    Unifies,
    WantsTrue,
    WantsFalse,
}

impl Mode {
    pub(super) const ALL: [Mode; 5] =
        [Mode::Plain, Mode::Returns, Mode::Unifies, Mode::WantsTrue, Mode::WantsFalse];

    pub(super) fn wants(self) -> bool {
        !matches!(self, Mode::Plain | Mode::Returns)
    }
}

/// One constructor of a `Switch`. Its fields go to consecutive slots.
#[derive(Clone, Copy, Debug)]
pub(super) struct Case {
    pub(super) head: Head,
    pub(super) target: Pc,
    pub(super) first: Slot,
    pub(super) arity: u32,
}

/// The arms of a `Switch`. An unknown that took `otherwise` points here for what it is not.
#[derive(Debug, Default)]
pub(super) struct Table {
    pub(super) cases: Box<[Case]>,
    pub(super) integer: Option<Pc>,
    pub(super) function: Option<Pc>,
    pub(super) otherwise: Pc,
    pub(super) live: Box<[Arm]>,
    pub(super) subject: Slot,
    pub(super) point: PointId,
}

/// An arm of a `Switch` that does not fail.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arm {
    /// A case's position, then one for integers, and one for all else.
    pub(super) position: u32,
    /// The arm starts by unifying this slot with this constructor, so a fork can see that it fails.
    pub(super) guard: Option<(Slot, Head)>,
    /// Whether its constructor has fields, and whether that of each later case has too.
    pub(super) grows: [bool; 2],
}

/// The table that rules out only integers.
pub(super) const NO_INTEGER: u32 = 0;

/// Where a frame resumes. It holds this point's number, the next frame, and the `saved` slots.
#[derive(Debug)]
pub(super) struct Point {
    pub(super) pc: Pc,
    pub(super) saved: Box<[Slot]>,
    /// Gets the value that is returned or thrown.
    pub(super) result: Slot,
    /// Holds the thunk whose body returns here, if one does.
    pub(super) forces: Option<Slot>,
    /// Holds the result that is wanted of the instruction that stopped here, if one is.
    pub(super) wanted: Option<Slot>,
    /// If all that its code does is to return this constructor of the saved slot and the result.
    pub(super) wraps: Option<Head>,
    /// Whether it runs an instruction again, and so is returned to by nothing.
    pub(super) restarts: bool,
    /// Whether its function recurses only for parts of its result.
    pub(super) is_productive: bool,
    pub(super) bearing: Bearing,
}

impl Point {
    pub(super) fn new(pc: Pc, saved: &[Slot], result: Slot, bearing: Bearing) -> Point {
        Point {
            pc,
            saved: saved.into(),
            result,
            forces: None,
            wanted: None,
            wraps: None,
            restarts: false,
            is_productive: false,
            bearing,
        }
    }
}

/// What the machine needs of the code to set calls aside.
#[derive(Clone, Copy)]
pub(super) struct Agenda {
    pub(super) is_used: bool,
    /// Whether choices are logged, and must be put back in program order.
    pub(super) places_choices: bool,
    /// The frame that the entry and every call that was set aside return to.
    pub(super) bottom: Word,
    /// The place after the `Schedule` that it resumes at.
    pub(super) done: Pc,
    /// The point that unifies a result with the unknown that has stood for it.
    pub(super) fill: PointId,
}

impl Agenda {
    pub(super) const UNUSED: Agenda =
        Agenda { is_used: false, places_choices: false, bottom: Word::FREE, done: FAIL, fill: 0 };
}

#[derive(Clone, Debug)]
pub(super) struct Function {
    pub(super) arity: usize,
    pub(super) curried: bool,
    /// Parameters are consecutive.
    pub(super) first: Slot,
    /// By [`Mode`]. Those that nothing needs are `FAIL`.
    pub(super) entries: [Pc; 5],
}

/// One of the runs of a path.
#[derive(Clone, Debug)]
pub(super) struct Stage {
    /// The frame that starts it.
    pub(super) start: Word,
    pub(super) budget: u64,
    /// The most calls that may be under way at once.
    pub(super) levels: u64,
    pub(super) keeps_stuck: bool,
    /// Two words: an index into [`Code::halts`] and a value, once the next stage has started.
    pub(super) ending: Address,
}

pub(super) struct Code {
    pub(super) instrs: Vec<Instr>,
    /// What runs in their place.
    pub(super) ops: Ops,
    pub(super) lists: Vec<Slot>,
    pub(super) tables: Vec<Table>,
    pub(super) points: Vec<Point>,
    pub(super) functions: Vec<Function>,
    pub(super) primitives: Vec<&'static Primitive>,
    /// The ways to end, each without its value. It starts with those of [`halt`].
    pub(super) halts: Vec<Outcome>,
    /// Where in the source each `Apply` and `Primitive` is, since they may meet something unsupported.
    pub(super) places: FxHashMap<Pc, Span>,
    /// In order, where in the source the points are.
    pub(super) origins: Vec<Origin>,
    /// By [`Mode`], where a call with too many arguments goes on.
    pub(super) surplus: [PointId; 5],
    /// Where a call of an unknown function starts: one that returns, and one that unifies.
    pub(super) look_up: [Pc; 2],
    /// The point of a frame that only holds how many more calls may nest, and passes a result on.
    pub(super) level: PointId,
    /// The point that ends a run with the value that is returned to it.
    pub(super) finish: PointId,
    /// Where each function starts whose paths depend only on its arguments.
    pub(super) pure: Vec<Pc>,
    pub(super) agenda: Agenda,
    /// The expressions that are noted, each with its cell.
    pub(super) notes: IndexMap<Span, Address, FxBuildHasher>,
    pub(super) stages: Vec<Stage>,
    pub(super) sorts: SortTable,
    /// The unknowns that every stage starts from.
    pub(super) args: Vec<Word>,
    /// The heap and the register file at the start.
    pub(super) heap: Heap,
    pub(super) slots: Vec<Word>,
}

/// The ways to end that need no instruction of their own. A replay supplies the place.
pub(super) mod halt {
    use crate::diagnostic::Diagnostic;
    use crate::effects::messages;
    use crate::outcome::{Outcome, Stuck};
    use crate::term::Term;
    use crate::watch::Stop;

    pub(crate) const RETURNS: u32 = 0;
    pub(crate) const STUCK: u32 = 1;
    pub(crate) const OUTSIDE_DOMAIN: u32 = 2;
    pub(crate) const BUDGET: u32 = 3;
    pub(crate) const STEPS: u32 = 4;
    pub(crate) const MEMORY: u32 = 5;
    pub(crate) const UNKNOWN_FUNCTION: u32 = 6;
    pub(crate) const UNKNOWN_OPERAND: u32 = 7;
    pub(crate) const OPAQUE_ARGUMENT: u32 = 8;
    pub(crate) const DEPTH: u32 = 9;

    pub(crate) fn fixed() -> Vec<Outcome> {
        vec![
            Outcome::Returns(Term::Any),
            Outcome::Stuck(Stuck::default()),
            Outcome::Stuck(Stuck { outside_domain: true, ..Stuck::default() }),
            Outcome::Exhausted(Stop::Budget),
            Outcome::Exhausted(Stop::Steps),
            Outcome::Exhausted(Stop::Memory),
            Outcome::Unsupported(Diagnostic::new(messages::UNKNOWN_FUNCTION)),
            Outcome::Unsupported(Diagnostic::new(messages::UNKNOWN_OPERAND)),
            Outcome::Unsupported(Diagnostic::new(messages::OPAQUE_ARGUMENT)),
            Outcome::Exhausted(Stop::Depth),
        ]
    }
}

impl Code {
    #[inline]
    pub(super) fn list(&self, list: List) -> &[Slot] {
        &self.lists[list.range()]
    }

    /// Whether `table` has an arm of its own for `value`, which is not a free unknown.
    pub(super) fn lists_shape_of(&self, table: u32, value: Word) -> bool {
        let table = &self.tables[table as usize];
        if value.is_integer() {
            return table.integer.is_some();
        }
        table.cases.iter().any(|case| case.head == value.head())
    }
}

//! Frames, the variables in them, and what lookup has found of each.

use forkwise_core::Term;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::goals::Goal;
use super::graph::{BlockId, ProcedureId, Var};

/// A frame, and so a relative stack: its chain of callers ends where nothing is known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FrameId(pub(super) u32);

/// The entry's frame. There is only one, so it is known before the stack that leads to it is.
pub(super) const ROOT: FrameId = FrameId(0);

/// A variable as one frame sees it: the paper's variable annotated with a stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Place {
    pub(super) frame: FrameId,
    pub(super) var: Var,
}

/// One activation of a procedure.
#[derive(Clone)]
pub(super) struct Frame {
    pub(super) procedure: ProcedureId,
    /// The call or the loop that started it, or what made the thunk: the paper's Π.
    pub(super) caller: Option<Place>,
    /// Whether it is on the stack at the target, and so never ends.
    pub(super) is_open: bool,
    /// How many calls are known to be under way while it runs, its own included.
    pub(super) level: u64,
    pub(super) nodes: FxHashMap<Var, Node>,
}

/// What is known of a place. This is the cache of lookups, which paths share until they differ.
#[derive(Clone, Default)]
pub(super) struct Node {
    pub(super) is_asked: bool,
    pub(super) value: Option<Value>,
    /// The place that it has its value from.
    pub(super) source: Option<Place>,
    /// Which of the statement's blocks was the last to be entered.
    pub(super) way: Option<BlockId>,
    /// The frame that the call started, or the last turn of the loop.
    pub(super) callee: Option<FrameId>,
    /// The constructor with all its parts, or `Term::Opaque` if one is a function or a cell.
    pub(super) whole: Option<Term>,
    /// Arms of switches that the value is known to take, until there is a value or a source.
    pub(super) wants: SmallVec<[BlockId; 2]>,
    pub(super) waiting: Vec<Goal>,
}

/// The outermost layer of a value. Its parts are looked up only when they are needed.
#[derive(Clone)]
pub(super) enum Value {
    /// An integer, an unknown, or data from outside the program.
    Term(Term),
    /// What the constructor at this place made.
    Data(Place),
    Closure(Closure),
    /// The cell that this place made.
    Cell(Place),
    /// The thunk that this place made.
    Thunk(Place),
}

/// A function has no environment, only the frame in which to go on looking for its free variables.
#[derive(Clone, Copy)]
pub(super) struct Closure {
    pub(super) procedure: ProcedureId,
    pub(super) scope: FrameId,
    /// How many arguments it has been given, and the call that gave the last of them.
    pub(super) given: usize,
    pub(super) last_call: Option<Place>,
}

//! The machine's instructions.

use super::code::{List, Mode, Pc, PointId, Slot};
use super::word::Head;
use crate::int::{IntOp, Relation, Width};

/// An instruction with a `point` may stop there, to fork or to pause, and is then run again.
#[derive(Debug)]
pub(super) enum Instr {
    Fail,
    Jump {
        to: Pc,
    },
    Move {
        to: Slot,
        from: Slot,
    },
    Construct {
        to: Slot,
        head: Head,
        fields: List,
    },
    Switch {
        subject: Slot,
        table: u32,
    },
    /// `strict` makes it stuck on a function or a cell.
    Equal {
        a: Slot,
        b: Slot,
        yes: Pc,
        no: Pc,
        strict: bool,
        point: PointId,
    },
    Compare {
        relation: Relation,
        a: Slot,
        b: Slot,
        yes: Pc,
        no: Pc,
        point: PointId,
    },
    Arith {
        op: IntOp,
        width: Width,
        to: Slot,
        a: Slot,
        b: Slot,
        point: PointId,
    },
    Primitive {
        to: Slot,
        index: u32,
        args: List,
    },

    /// Starts a function or ends a loop's turn: counts a step, and is where a thread pauses.
    Enter {
        cost: u32,
        point: PointId,
    },
    /// Takes the place of a pure function's `Enter`, and may take a summary in place of its body.
    Compose {
        cost: u32,
        point: PointId,
    },
    Charge {
        cost: u32,
    },
    /// Where the depth is bounded, follows a function's `Enter`: pushes a frame of [`Code::level`].
    Descend,
    /// `moves` has pairs of slots, the target first.
    Call {
        entry: Pc,
        moves: Box<[[Slot; 2]]>,
        back: PointId,
    },
    /// Calls a closure. The wanted result, if `mode` has one, is the last of `args`.
    Apply {
        function: Slot,
        args: List,
        mode: Mode,
        back: PointId,
    },
    /// Calls [`slot::CALLEE`] with [`slot::SURPLUS`].
    ApplySurplus {
        mode: Mode,
    },
    /// If [`slot::CALLEE`] is a free unknown function, gives it an entry for [`slot::SURPLUS`].
    AddEntry,
    Return {
        value: Slot,
    },
    Close {
        to: Slot,
        function: u32,
        captures: List,
    },
    /// Loads the captures of [`slot::CALLEE`].
    Open {
        captures: List,
    },
    Delay {
        to: Slot,
        function: u32,
        captures: List,
    },
    /// Skips the next instruction, an `Update`, unless it has to run the thunk's body.
    Force {
        to: Slot,
        thunk: Slot,
        mode: Mode,
        back: PointId,
    },
    Update {
        thunk: Slot,
        value: Slot,
    },
    /// Notes that the search is no proof.
    Elide,
    /// Comes to the expression at this position in [`Code::notes`].
    Note {
        note: u32,
    },
    Output {
        value: Slot,
    },
    /// Makes the frame of a handler.
    Frame {
        to: Slot,
        point: PointId,
    },
    Throw {
        error: Slot,
        halt: u32,
    },
    /// Ends the run as [`Code::halts`] says.
    Halt {
        halt: u32,
        culprit: Slot,
    },
    Finish {
        value: Slot,
    },

    Cell {
        to: Slot,
        content: Slot,
    },
    Read {
        to: Slot,
        cell: Slot,
    },
    Write {
        cell: Slot,
        content: Slot,
    },
    Input {
        to: Slot,
        sort: u32,
    },
    Fresh {
        to: Slot,
        sort: u32,
    },
    Choose {
        left: Pc,
        right: Pc,
        point: PointId,
    },

    Unify {
        a: Slot,
        b: Slot,
    },
    /// Unifies `subject` with a constructor, taking it apart or building it.
    Expect {
        subject: Slot,
        head: Head,
        fields: List,
    },
    /// Fails if the value holds a function or a cell.
    Comparable {
        value: Slot,
    },
    /// Takes up a call that was set aside, or goes on if none is left.
    Schedule,
    /// Waits for `values` to be known, or for every earlier call to finish.
    Await {
        values: List,
        point: PointId,
    },
    /// Goes to `no` unless every one of `args` is known, and `wanted` is [`slot::DISCARD`] or says no more
    /// than a constructor.
    IfUnguided {
        wanted: Slot,
        args: List,
        no: Pc,
    },
    /// Goes to `no` if an unknown is anywhere in `values`.
    IfKnown {
        values: List,
        no: Pc,
    },
    /// Lists the integers of the arguments that the solver knows about, or goes to `none`.
    Symbols {
        to: Slot,
        none: Pc,
    },
    Smallest {
        to: Slot,
        of: Slot,
    },
}

impl Instr {
    /// The table of a switch.
    pub(super) fn table(&self) -> Option<u32> {
        match *self {
            Instr::Switch { table, .. } => Some(table),
            _ => None,
        }
    }
}

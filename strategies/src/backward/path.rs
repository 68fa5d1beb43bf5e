//! A backward path: a run that comes to the target, as far as it has been worked out.
//!
//! A path has frames, what has been looked up in each, the formula Φ, and an agenda of goals.

use std::collections::VecDeque;
use std::rc::Rc;

use forkwise_core::internal::solver::Formula;
use forkwise_core::{Fact, Stop, Term};
use rustc_hash::FxHashMap;

use super::Subject;
use super::endings::Halt;
use super::flow::Flow;
use super::goals::Goal;
use super::graph::{BlockId, Definition, ENTRY, Graph, ProcedureId, Var};
use super::input::Source;
use super::place::{Frame, FrameId, Node, Place, ROOT, Value};
use super::walk::Walk;

/// About what a node takes, with its share of a table.
const NODE_BYTES: usize = 2 * size_of::<(Var, Node)>();

#[derive(Clone)]
pub(super) struct Path<'s> {
    pub(super) subject: &'s Subject,
    pub(super) graph: &'s Graph,
    pub(super) flow: &'s Flow,
    frames: Vec<Rc<Frame>>,
    /// The co-stack: the procedures of the target's frame and of its callers so far.
    pub(super) climbed: Vec<ProcedureId>,
    /// How many of those are calls that are under way at the target.
    pub(super) open_calls: u64,
    pub(super) formula: Formula,
    pub(super) args: Vec<Term>,
    pub(super) source: Source,
    /// The inputs, unknowns and choices that the path speaks of.
    pub(super) consulted: Vec<Place>,
    /// The places that may have wants and no value.
    pub(super) wanted: Vec<Place>,
    /// Present once the path is being run forward.
    pub(super) walk: Option<Walk>,
    pub(super) agenda: VecDeque<Goal>,
    /// The goals that need a fork. They wait until nothing else can be done.
    pub(super) undecided: Vec<Goal>,
    /// How often the path has forked at each statement.
    pub(super) forks: FxHashMap<Var, u32>,
    /// The goal being pursued, and how many others are being pursued around it.
    pub(super) goal: Goal,
    pub(super) nested: u32,
    /// What is left of the budget. The frames of a path are calls that its runs make.
    budget: u64,
    pub(super) steps: u64,
    /// About the memory that it holds, and the part of that which it has not inherited.
    pub(super) bytes: usize,
    own_bytes: usize,
}

impl<'s> Path<'s> {
    /// A path that knows only the entry's frame, whose arguments are `args`, or else unknowns.
    pub(super) fn new(subject: &'s Subject, args: Option<Vec<Term>>, source: Source) -> Path<'s> {
        let mut formula = subject.formula.clone();
        let unknowns = subject.entry.unknowns().iter();
        let args = args.unwrap_or_else(|| unknowns.map(|it| formula.unknown(it.sort)).collect());
        let mut path = Path {
            subject,
            graph: &subject.graph,
            flow: &subject.flow,
            frames: Vec::new(),
            climbed: Vec::new(),
            open_calls: 0,
            formula,
            args,
            source,
            consulted: Vec::new(),
            wanted: Vec::new(),
            walk: None,
            agenda: VecDeque::new(),
            undecided: Vec::new(),
            forks: FxHashMap::default(),
            goal: Goal::Walk,
            nested: 0,
            budget: subject.allowance,
            steps: 0,
            bytes: 0,
            own_bytes: 0,
        };
        path.add_frame(ENTRY, None, 0);
        path
    }

    /// A copy, for another arm of a fork.
    pub(super) fn branch(&self) -> Path<'s> {
        Path { own_bytes: 0, steps: self.steps + self.copy_bytes() as u64 / 256, ..self.clone() }
    }

    /// About the memory that keeping it takes, beyond what its parent took.
    pub(super) fn weight(&self) -> usize {
        self.own_bytes + self.copy_bytes()
    }

    fn copy_bytes(&self) -> usize {
        let goals = self.agenda.len() + self.undecided.len();
        size_of::<Path>()
            + 8 * (self.frames.len() + self.consulted.len() + self.wanted.len() + self.forks.len())
            + 64 * self.formula.unknowns()
            + size_of::<Goal>() * goals
            + self.walk.as_ref().map_or(0, Walk::bytes)
    }

    // Frames and places

    pub(super) fn frame(&self, frame: FrameId) -> &Frame {
        &self.frames[frame.0 as usize]
    }

    pub(super) fn frame_mut(&mut self, frame: FrameId) -> &mut Frame {
        let frame = &mut self.frames[frame.0 as usize];
        if Rc::strong_count(frame) > 1 {
            self.own_bytes += frame.nodes.len() * NODE_BYTES;
            self.steps += frame.nodes.len() as u64 / 4;
        }
        Rc::make_mut(frame)
    }

    fn add_frame(&mut self, procedure: ProcedureId, caller: Option<Place>, level: u64) -> FrameId {
        let nodes = FxHashMap::default();
        self.frames.push(Rc::new(Frame { procedure, caller, is_open: false, level, nodes }));
        self.bytes += NODE_BYTES;
        FrameId(self.frames.len() as u32 - 1)
    }

    /// A frame of `procedure`, if the budget and the depth allow one more.
    pub(super) fn new_frame(
        &mut self,
        procedure: ProcedureId,
        caller: Option<Place>,
    ) -> Result<FrameId, Halt> {
        if let Some(signature) = &self.graph[procedure].signature {
            self.spend(self.subject.bounds.call_cost(signature))?;
        }
        // A thunk hangs from what made it, which may have ended.
        let below = caller.filter(|site| !self.graph[site.var].definition.makes_thunk());
        let level = below.map_or(0, |site| self.frame(site.frame).level);
        let level = self.deepen(level, procedure)?;
        Ok(self.add_frame(procedure, caller, level))
    }

    /// The calls under way in `procedure`, if there are `level` others and the depth allows them.
    pub(super) fn deepen(&self, level: u64, procedure: ProcedureId) -> Result<u64, Halt> {
        let level = level + u64::from(self.graph[procedure].signature.is_some_and(|it| !it.free));
        if level > self.subject.levels { Err(Halt::exhausted(Stop::Depth)) } else { Ok(level) }
    }

    pub(super) fn spend(&mut self, cost: u32) -> Result<(), Halt> {
        let left = self.budget.checked_sub(cost.into());
        self.budget = left.ok_or_else(|| Halt::exhausted(Stop::Budget))?;
        Ok(())
    }

    /// The calls and loops that `frame` is inside, innermost first, as far as they are known.
    pub(super) fn stack(&self, frame: FrameId) -> impl Iterator<Item = Place> {
        std::iter::successors(self.frame(frame).caller, |site| self.frame(site.frame).caller)
    }

    /// `var` as `frame` sees it.
    pub(super) fn place(&self, frame: FrameId, var: Var) -> Place {
        Place { frame: if self.graph[var].procedure == ENTRY { ROOT } else { frame }, var }
    }

    pub(super) fn node(&self, place: Place) -> Option<&Node> {
        self.frame(place.frame).nodes.get(&place.var)
    }

    pub(super) fn node_mut(&mut self, place: Place) -> &mut Node {
        self.frame_mut(place.frame);
        let frame = Rc::make_mut(&mut self.frames[place.frame.0 as usize]);
        frame.nodes.entry(place.var).or_insert_with(|| {
            self.bytes += NODE_BYTES;
            self.own_bytes += NODE_BYTES;
            Node::default()
        })
    }

    pub(super) fn way(&self, statement: Place) -> Option<BlockId> {
        self.node(statement)?.way
    }

    /// The value of `place`, if it needs no further lookup.
    pub(super) fn value(&self, place: Place) -> Option<Value> {
        match &self.graph[place.var].definition {
            Definition::Constant(term) => Some(Value::Term(term.clone())),
            _ => self.node(place)?.value.clone(),
        }
    }

    pub(super) fn assume(&mut self, fact: &Fact) -> Result<(), Halt> {
        if self.formula.assume(fact) { Ok(()) } else { Err(Halt::Refuted) }
    }
}

//! A backward path: a run that comes to the target, as far as it has been worked out.
//!
//! A path has frames, what has been looked up in each, the formula Φ, and an agenda of goals. To
//! pursue a goal is to apply one rule. That may set further goals and wait for them, so no lookup
//! recurses deeply on the host's stack, and a path can be put aside between any two.

use std::collections::VecDeque;
use std::rc::Rc;

use forkwise_core::solver::Formula;
use forkwise_core::{Diagnostic, Fact, Outcome, Span, Stop, Stuck, Term};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Subject;
use super::control::Exit;
use super::flow::Flow;
use super::graph::{BlockId, Definition, ENTRY, Graph, ProcedureId, Var};
use super::input::Source;
use super::walk::Walk;

/// A frame, and so a relative stack: its chain of callers ends where nothing is known yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FrameId(u32);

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
    nodes: FxHashMap<Var, Node>,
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
    waiting: Vec<Goal>,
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

/// Something to find out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// The value of a place.
    Lookup(Place),
    /// Every part of what a constructor made.
    Whole(Place),
    /// What follows from the run having gone through this block, to its end.
    Through(FrameId, BlockId),
    /// Which call started an open frame.
    Caller(FrameId),
    /// That this call does call the function whose frame it was taken to start.
    Callee(Place),
    /// How the run left this block of this frame for a join point or a handler.
    Leave(FrameId, BlockId, Destination),
    /// How this call threw to a handler.
    Unwind(Place, Destination),
    /// The next step of the forward walk.
    Walk,
}

/// A join point or a handler, in its frame.
pub(super) type Destination = (FrameId, BlockId);

/// One arm of a fork.
#[derive(Clone)]
pub(super) enum Decision {
    /// This block was entered.
    Way(FrameId, BlockId),
    /// The test at this place gave this answer, since this fact holds.
    Truth(Place, bool, Fact),
    /// This statement started the frame.
    Caller(FrameId, Var),
    /// The run left this block by this exit.
    Leave(FrameId, BlockId, Exit, Destination),
    /// The walk's next turn of a loop is the last one, which is this frame, or is an earlier one.
    Turn(Option<FrameId>),
}

/// Why a rule gives no result.
pub(super) enum Halt {
    /// It needs something that is not known yet, and will be tried again if that changes.
    Wait,
    /// There are several possibilities, of which a run has one.
    Fork(Vec<Decision>),
    /// No run is as the path says.
    Refuted,
    /// The run ends here.
    Ended(Box<Outcome>),
    /// The walk is at the end of the program, with this result or this uncaught error.
    Finished(Place, Option<Span>),
}

/// Why a path stops advancing.
pub(super) enum State {
    Paused,
    Fork(Vec<Decision>),
    /// Every goal is met, or waits for something that only a forward run can tell.
    Settled,
    Refuted,
    Ended(Outcome),
    Finished(Place, Option<Span>),
}

/// How deep lookups nest on the host's stack before they go on the agenda instead.
const MOST_NESTED: u32 = 24;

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
    pub(super) formula: Formula,
    pub(super) args: Vec<Term>,
    pub(super) source: Source,
    /// The inputs, unknowns and choices that the path speaks of.
    pub(super) consulted: Vec<Place>,
    /// The places that may have wants and no value.
    pub(super) wanted: Vec<Place>,
    /// Present once the path is being run forward.
    pub(super) walk: Option<Walk>,
    agenda: VecDeque<Goal>,
    /// The goals that need a fork. They wait until nothing else can be done.
    undecided: Vec<Goal>,
    /// How often the path has forked at each statement.
    forks: FxHashMap<Var, u32>,
    /// The goal being pursued, and how many others are being pursued around it.
    pub(super) goal: Goal,
    nested: u32,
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
            budget: subject.allowance(),
            steps: 0,
            bytes: 0,
            own_bytes: 0,
        };
        path.add_frame(ENTRY, None);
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

    fn add_frame(&mut self, procedure: ProcedureId, caller: Option<Place>) -> FrameId {
        let nodes = FxHashMap::default();
        self.frames.push(Rc::new(Frame { procedure, caller, is_open: false, nodes }));
        self.bytes += NODE_BYTES;
        FrameId(self.frames.len() as u32 - 1)
    }

    /// A frame of `procedure`, if the budget allows one more.
    pub(super) fn new_frame(
        &mut self,
        procedure: ProcedureId,
        caller: Option<Place>,
    ) -> Result<FrameId, Halt> {
        if let Some(signature) = &self.graph[procedure].signature {
            self.spend(self.subject.bounds.call_cost(signature))?;
        }
        Ok(self.add_frame(procedure, caller))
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

    // Goals

    pub(super) fn set(&mut self, goal: Goal) {
        self.agenda.push_back(goal);
    }

    /// Pursues `goal` at once if the host's stack allows, which saves waiting for it.
    pub(super) fn attempt(&mut self, goal: Goal) -> Result<(), Halt> {
        if self.nested == MOST_NESTED {
            self.set(goal);
            return Ok(());
        }
        match self.pursue(goal) {
            Err(Halt::Fork(_)) if !self.undecided.contains(&goal) => self.undecided.push(goal),
            Ok(()) | Err(Halt::Wait | Halt::Fork(_)) => {}
            Err(halt) => return Err(halt),
        }
        Ok(())
    }

    /// Suspends the present goal until more is known of `place`.
    pub(super) fn wait_for(&mut self, place: Place) -> Halt {
        let goal = self.goal;
        let waiting = &mut self.node_mut(place).waiting;
        if goal != Goal::Walk && waiting.last() != Some(&goal) {
            waiting.push(goal);
        }
        Halt::Wait
    }

    /// Resumes the goals that wait for `place`.
    pub(super) fn wake(&mut self, place: Place) {
        let waiting = std::mem::take(&mut self.node_mut(place).waiting);
        self.agenda.extend(waiting);
    }

    fn pursue(&mut self, goal: Goal) -> Result<(), Halt> {
        let outer = std::mem::replace(&mut self.goal, goal);
        self.steps += 1;
        self.nested += 1;
        let result = match goal {
            Goal::Lookup(place) => self.look_up(place),
            Goal::Whole(place) => self.assemble(place),
            Goal::Through(frame, block) => self.go_through(frame, block),
            Goal::Caller(frame) => self.find_caller(frame),
            Goal::Callee(site) => self.confirm_callee(site),
            Goal::Leave(frame, block, to) => self.find_exit(frame, block, to),
            Goal::Unwind(site, to) => self.unwind(site, to),
            Goal::Walk => self.step_forward(),
        };
        self.nested -= 1;
        self.goal = outer;
        result
    }

    /// Takes the only one of `decisions`, or asks for a fork.
    pub(super) fn choose(&mut self, mut decisions: Vec<Decision>) -> Result<(), Halt> {
        match decisions.len() {
            0 => Err(Halt::Refuted),
            1 => self.decide(decisions.remove(0)),
            _ => Err(Halt::Fork(decisions)),
        }
    }

    pub(super) fn decide(&mut self, decision: Decision) -> Result<(), Halt> {
        match decision {
            Decision::Way(frame, block) => self.enter(frame, block),
            Decision::Truth(place, truth, fact) => {
                self.assume(&fact)?;
                self.found(place, Value::Term(Term::boolean(truth)))
            }
            Decision::Caller(frame, site) => self.called_from(frame, site),
            Decision::Leave(frame, block, exit, to) => self.left_by(frame, block, exit, to),
            Decision::Turn(last) => self.start_turn(last),
        }
    }

    /// Notes that the path goes on by one arm of a fork. True if that repeats a frame: if it has
    /// forked at this statement before, or the caller's function is on the stack already.
    pub(super) fn repeats(&mut self, decision: &Decision) -> bool {
        let statement = match *decision {
            Decision::Way(_, block) | Decision::Leave(.., (_, block)) => {
                self.graph[block].holder.map(|(statement, _)| statement)
            }
            Decision::Truth(place, ..) => Some(place.var),
            Decision::Caller(_, site) => {
                return self.climbed.contains(&self.graph[site].procedure);
            }
            Decision::Turn(last) => return last.is_none(),
        };
        statement.is_some_and(|statement| {
            let count = self.forks.entry(statement).or_default();
            *count += 1;
            *count > 1
        })
    }

    /// Pursues goals for about `steps` steps. A fork comes only when nothing else is left to do,
    /// so that all that the path knows can rule out its arms.
    pub(super) fn advance(&mut self, steps: u64) -> State {
        let limit = self.steps.saturating_add(steps);
        while self.steps < limit {
            let result = if let Some(goal) = self.agenda.pop_front() {
                self.attempt(goal)
            } else if let Some(goal) = self.next_undecided() {
                self.pursue(goal)
            } else if self.walk.is_none() {
                return State::Settled;
            } else {
                match self.pursue(Goal::Walk) {
                    Err(Halt::Wait) if self.agenda.is_empty() && self.undecided.is_empty() => {
                        return State::Settled;
                    }
                    result => result,
                }
            };
            if let Some(state) = result.err().and_then(Halt::state) {
                return state;
            }
        }
        State::Paused
    }

    /// Looks `place` up to the end, in a run whose walk is over.
    pub(super) fn find_now(&mut self, place: Place) -> Option<Value> {
        self.ask(place).ok()?;
        while let Some(goal) = self.agenda.pop_front() {
            self.attempt(goal).ok()?;
        }
        self.value(place)
    }

    /// A caller comes first, since it gives values to parameters. Then comes the statement with the
    /// fewest forks so far, so that no recursion keeps the others waiting, and then the newest.
    fn next_undecided(&mut self) -> Option<Goal> {
        let rank = |goal: &Goal| match goal {
            Goal::Caller(_) => 0,
            Goal::Lookup(place) => 1 + self.forks.get(&place.var).unwrap_or(&0),
            _ => 1,
        };
        let (index, _) = self.undecided.iter().enumerate().rev().min_by_key(|(_, it)| rank(it))?;
        Some(self.undecided.remove(index))
    }

    // Endings

    pub(super) fn assume(&mut self, fact: &Fact) -> Result<(), Halt> {
        if self.formula.assume(fact) { Ok(()) } else { Err(Halt::Refuted) }
    }

    /// Where to report what happens at `at` in `frame`: in a library, that is the user's call.
    pub(super) fn locate(&self, frame: FrameId, at: Span) -> Span {
        let sites = self.stack(frame).map(|site| self.graph[site.var].at);
        std::iter::once(at).chain(sites).find(|at| !at.is_in_library()).unwrap_or(at)
    }

    /// The run is stuck at `place`, so it does not come to the target.
    pub(super) fn stuck(&self, place: Place, why: &str, culprit: Option<&Value>) -> Halt {
        self.stuck_at(place.frame, self.graph[place.var].at, why, culprit)
    }

    pub(super) fn stuck_at(
        &self,
        frame: FrameId,
        at: Span,
        why: &str,
        culprit: Option<&Value>,
    ) -> Halt {
        let mut stuck = Stuck::default();
        (stuck.why, stuck.at) = (why.into(), self.locate(frame, at));
        stuck.culprit = culprit.and_then(|value| self.show(value, &mut 40));
        Halt::Ended(Box::new(Outcome::Stuck(stuck)))
    }

    pub(super) fn unsupported(&self, frame: FrameId, at: Span, what: &str) -> Halt {
        Halt::Ended(Box::new(Outcome::Unsupported(Diagnostic::at(self.locate(frame, at), what))))
    }

    /// No rule gives the value of `place`. A lookup leaves it unconstrained, and a walk must stop.
    pub(super) fn defeated(&self, place: Place, what: &str) -> Halt {
        match self.goal {
            Goal::Walk => self.unsupported(place.frame, self.graph[place.var].at, what),
            _ => Halt::Wait,
        }
    }

    /// `value` with `_` for the parts that have not been looked up, if it has at most `room` nodes.
    pub(super) fn show(&self, value: &Value, room: &mut u64) -> Option<Term> {
        let term = match value {
            Value::Term(term) => self.formula.resolve(term),
            Value::Closure(_) | Value::Cell(_) | Value::Thunk(_) => Term::Opaque,
            Value::Data(origin) => {
                *room = room.checked_sub(1)?;
                let (name, fields) = self.fields(*origin);
                let field =
                    |place| self.value(place).map_or(Some(Term::Any), |it| self.show(&it, room));
                return Some(Term::Data(
                    name,
                    fields.into_iter().map(field).collect::<Option<_>>()?,
                ));
            }
        };
        *room = room.checked_sub(term.size())?;
        Some(term)
    }
}

impl Halt {
    pub(super) fn exhausted(stop: Stop) -> Halt {
        Halt::Ended(Box::new(Outcome::Exhausted(stop)))
    }

    /// The state that this leaves a path in, unless it can go on with other goals.
    pub(super) fn state(self) -> Option<State> {
        Some(match self {
            Halt::Wait => return None,
            Halt::Fork(decisions) => State::Fork(decisions),
            Halt::Refuted => State::Refuted,
            Halt::Ended(outcome) => State::Ended(*outcome),
            Halt::Finished(value, thrown) => State::Finished(value, thrown),
        })
    }
}

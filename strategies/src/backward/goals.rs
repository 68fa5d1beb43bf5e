//! The agenda of a path.
//!
//! To pursue a goal is to apply one rule. That may set further goals and wait for them, so no lookup
//! recurses deeply on the host's stack, and a path can be put aside between any two.

use forkwise_core::{Fact, Term};

use super::control::Exit;
use super::endings::{Halt, State};
use super::graph::{BlockId, Var};
use super::path::Path;
use super::place::{FrameId, Place, Value};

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

/// How deep lookups nest on the host's stack before they go on the agenda instead.
const MOST_NESTED: u32 = 24;

impl Path<'_> {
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
}

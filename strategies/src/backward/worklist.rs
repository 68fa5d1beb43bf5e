//! The order in which backward paths are worked on (section 6.1), and what becomes of each.
//!
//! Paths that wait after a fork go by the fewest repeated frames, then the shortest stack, and then
//! the newest. Only finitely many have a given number of repeats, so none waits for ever. A path
//! that goes on without a real fork may never stop, so those take turns, and get half of the steps.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

use forkwise_core::internal::SmtSink;
use forkwise_core::internal::solver::Solver;
use forkwise_core::{Choice, Diagnostic, Example, Int, Outcome, Stop, Term};
use rustc_hash::FxHashSet;

use super::candidate::Trial;
use super::endings::{Halt, State};
use super::goals::Decision;
use super::graph::{BlockId, End, Point};
use super::input::Source;
use super::path::Path;
use super::{Progress, Subject};

/// The steps that a path takes at a time.
const SLICE: u64 = 1_000;

/// A path that has not been refuted, and where it stopped.
struct Waiting<'s> {
    path: Path<'s>,
    state: State,
    repeats: u32,
}

pub(super) struct Worklist<'s> {
    subject: &'s Subject,
    pub(super) solver: Solver,
    /// By repeats, length of stack and age.
    forked: BTreeMap<(u32, u32, Reverse<u64>), Waiting<'s>>,
    running: VecDeque<Waiting<'s>>,
    /// The steps that have gone to `running`, less those that have gone to `forked`.
    balance: i64,
    pushed: u64,
    /// The points still to be searched from, once the targets have been.
    doubts: Option<&'s [Point]>,
    found: VecDeque<Example>,
    seen: FxHashSet<(Vec<Term>, Vec<Int>, Vec<Choice>)>,
    /// Why a path was left out, if one was.
    lost: Option<Stop>,
    pub(super) unsupported: Option<Diagnostic>,
    steps: u64,
    bytes: usize,
}

impl<'s> Worklist<'s> {
    pub(super) fn new(subject: &'s Subject, dump: Option<SmtSink>) -> Worklist<'s> {
        let mut worklist = Worklist {
            subject,
            solver: Solver::new(&subject.bounds, dump),
            forked: BTreeMap::new(),
            running: VecDeque::new(),
            balance: 0,
            pushed: 0,
            doubts: Some(&subject.flow.doubts),
            found: VecDeque::new(),
            seen: FxHashSet::default(),
            lost: None,
            unsupported: None,
            steps: 0,
            bytes: 0,
        };
        let graph = &subject.graph;
        let blocks = (0..graph.blocks.len() as u32).map(BlockId);
        let targets = blocks.filter(|block| matches!(graph[*block].end, End::Reached));
        targets.rev().for_each(|block| worklist.start_at(graph.end_of(block)));
        worklist
    }

    pub(super) fn steps(&self) -> u64 {
        self.steps + self.solver.work() / 4
    }

    pub(super) fn run(&mut self, steps: u64) -> Progress {
        let (limit, bounds) = (self.steps().saturating_add(steps), &self.subject.bounds);
        loop {
            if let Some(example) = self.found.pop_front() {
                return Progress::Found(example);
            } else if let Err(stop) = bounds.watch().poll() {
                return Progress::GaveUp(stop);
            } else if self.bytes > bounds.watch().memory() / 2 {
                return Progress::GaveUp(Stop::Memory);
            } else if bounds.work().is_some_and(|work| self.steps() > work) {
                return Progress::GaveUp(Stop::Work);
            } else if self.forked.is_empty() && self.running.is_empty() {
                // Code that the tree does not show might come to a target, so that must be dead too.
                match (self.lost, self.doubts.take()) {
                    (Some(stop), _) => return Progress::GaveUp(stop),
                    (None, None) => return Progress::Exhausted,
                    (None, Some(doubts)) => doubts.iter().for_each(|point| self.start_at(*point)),
                }
            } else if self.doubts.is_none()
                && let Some(stop) = self.lost
            {
                return Progress::GaveUp(stop);
            } else if self.steps() >= limit {
                return Progress::Paused;
            } else {
                self.take_turn();
            }
        }
    }

    fn start_at(&mut self, point: Point) {
        if self.subject.flow.may_come_to(point) {
            let mut path = Path::new(self.subject, None, Source::Unknown);
            let state = path.start_at(point).err().and_then(Halt::state).unwrap_or(State::Paused);
            self.push_forked(Waiting { path, state, repeats: 0 });
        }
    }

    fn take_turn(&mut self) {
        let is_running = self.forked.is_empty() || !self.running.is_empty() && self.balance < 0;
        let next = match is_running {
            true => self.running.pop_front(),
            false => self.forked.pop_first().map(|(_, waiting)| waiting),
        };
        let Some(waiting) = next else { return };
        self.bytes -= waiting.path.weight();
        let before = self.steps();
        self.resume(waiting);
        let spent = (self.steps() - before + 1) as i64;
        self.balance += if is_running { spent } else { -spent };
        if self.forked.is_empty() || self.running.is_empty() {
            self.balance = 0;
        }
    }

    fn push_forked(&mut self, waiting: Waiting<'s>) {
        let climbed = &waiting.path.climbed;
        let rest = climbed.last().map_or(0, |outermost| self.subject.flow.distance(*outermost));
        let length = rest.saturating_add(climbed.len() as u32);
        self.bytes += waiting.path.weight();
        self.pushed += 1;
        self.forked.insert((waiting.repeats, length, Reverse(self.pushed)), waiting);
    }

    fn push_running(&mut self, waiting: Waiting<'s>) {
        self.bytes += waiting.path.weight();
        self.running.push_back(waiting);
    }

    fn resume(&mut self, Waiting { mut path, state, repeats }: Waiting<'s>) {
        match state {
            State::Paused => {
                let waiting = self.develop(path, None, repeats);
                waiting.into_iter().for_each(|waiting| self.push_running(waiting));
            }
            State::Fork(decisions) => self.fork(path, decisions, repeats),
            // The paper's Skip rule comes into force: everything that was passed over is looked up.
            State::Settled if path.walk.is_none() => {
                if !matches!(self.try_out(&path), Ok(Trial::Refuted)) {
                    path.start_walk();
                    self.push_forked(Waiting { path, state: State::Paused, repeats: repeats + 1 });
                }
            }
            State::Ended(Outcome::Reached(_)) => match self.try_out(&path) {
                Ok(Trial::Refuted | Trial::Reached(_)) => {}
                Ok(Trial::Failed) => self.leave_out(Stop::Unsupported),
                Ok(Trial::Cut(stop)) | Err(stop) => self.leave_out(stop),
            },
            State::Ended(Outcome::Exhausted(stop)) => self.abandon(&path, stop, None),
            State::Ended(Outcome::Unsupported(what)) => {
                self.abandon(&path, Stop::Unsupported, Some(what));
            }
            State::Settled => self.abandon(&path, Stop::Unsupported, None),
            State::Refuted | State::Ended(_) | State::Finished(..) => {}
        }
    }

    /// Only a fork with several arms that survive counts against them.
    fn fork(&mut self, path: Path<'s>, mut decisions: Vec<Decision>, repeats: u32) {
        let last = decisions.pop();
        let mut arms = Vec::new();
        for decision in decisions {
            let copy = path.branch();
            self.steps += copy.steps - path.steps;
            arms.extend(self.develop(copy, Some(decision), repeats));
        }
        arms.extend(self.develop(path, last, repeats));
        match <[_; 1]>::try_from(arms) {
            Ok([only]) => self.push_running(Waiting { repeats, ..only }),
            Err(arms) => arms.into_iter().rev().for_each(|arm| self.push_forked(arm)),
        }
    }

    /// Takes `decision`, and then `path` as far as it goes in a slice, unless it is refuted.
    fn develop(
        &mut self,
        mut path: Path<'s>,
        decision: Option<Decision>,
        mut repeats: u32,
    ) -> Option<Waiting<'s>> {
        let before = path.steps;
        let mut state = None;
        if let Some(decision) = decision {
            repeats += u32::from(path.repeats(&decision));
            state = path.decide(decision).err().and_then(Halt::state);
        }
        let state = state.unwrap_or_else(|| match self.solver.refutes_quickly(&mut path.formula) {
            true => State::Refuted,
            false => path.advance(SLICE),
        });
        let is_refuted =
            matches!(state, State::Refuted | State::Finished(..) | State::Ended(Outcome::Stuck(_)))
                || self.refutes(&mut path);
        self.steps += path.steps - before;
        if path.bytes > self.subject.bounds.watch().memory() / 2 {
            self.leave_out(Stop::Memory);
            return None;
        }
        (!is_refuted).then_some(Waiting { path, state, repeats })
    }

    fn refutes(&mut self, path: &mut Path) -> bool {
        self.solver.refutes(&mut path.formula)
            || path.has_open_wants()
                && path
                    .foresee()
                    .is_none_or(|mut formula| self.solver.refutes_quickly(&mut formula))
    }

    /// Ends a path that `stop` keeps from going further. It is left out unless no values meet it.
    fn abandon(&mut self, path: &Path, stop: Stop, unsupported: Option<Diagnostic>) {
        match self.try_out(path) {
            Ok(Trial::Refuted) => {}
            Ok(_) => {
                self.leave_out(stop);
                self.unsupported = self.unsupported.take().or(unsupported);
            }
            Err(stop) => self.leave_out(stop),
        }
    }

    fn leave_out(&mut self, why: Stop) {
        self.lost.get_or_insert(why);
    }

    fn try_out(&mut self, path: &Path) -> Result<Trial, Stop> {
        let trial = path.try_candidate(&mut self.solver, &mut self.steps)?;
        if let Trial::Reached(it) = &trial
            && self.seen.insert((it.args.clone(), it.input.clone(), it.choices.clone()))
        {
            self.found.push_back(it.clone());
        }
        Ok(trial)
    }
}

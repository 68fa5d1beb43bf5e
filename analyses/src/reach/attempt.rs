//! One search for one target from one entry, in either direction or in both by turns.
//!
//! Turns are measured in work, which is counted from steps. So the same search wins on any machine.

use std::collections::HashSet;

use forkwise_core::internal::machine::{Keep, Machine, Task};
use forkwise_core::{Bounds, Choice, Entry, Example, Int, Outcome, Route, Stop, Term};
use forkwise_strategies::internal::backward::{Backward, Progress};

use super::{Arrival, Direction, Target};
use crate::options::Options;
use crate::replay::replay;
use crate::report::{Error, Summary, Witness};
use crate::search::{Analysis, Setback, path_and_example, search};

/// The unit of work is a step of the machine. These are what backward search's steps count for.
const LOOKUP: u64 = 8;
const SOLVER_CALL: u64 = 5_000;

/// The work that forward search does alone, which is about what it takes to set up the other.
const HEAD_START: u64 = 1 << 14;

/// The steps of a forward turn.
const TURN: u64 = 64;

/// The most steps that backward search makes before it is looked at.
const SLICE: u64 = 1 << 12;

/// The runs that have come to one target, each along a path of its own.
pub(super) struct Found {
    pub(super) arrivals: Vec<Arrival>,
    paths: HashSet<(String, Identity)>,
    wanted: u64,
}

/// What tells one path from another.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    /// Forward search gives one example of each path, and always the same.
    Example(Vec<Term>, Vec<Int>, Vec<Choice>),
    /// The two directions may give different ones.
    Decisions(Vec<bool>, Vec<Choice>),
}

impl Found {
    pub(super) fn new(options: &Options) -> Found {
        Found { arrivals: Vec::new(), paths: HashSet::new(), wanted: options.take.unwrap_or(1) }
    }

    pub(super) fn is_enough(&self) -> bool {
        self.arrivals.len() as u64 >= self.wanted
    }
}

pub(super) struct Attempt<'a> {
    from: &'a Entry,
    /// The same, ending at the target.
    entry: Entry,
    direction: Direction,
    options: &'a Options,
    bounds: Bounds,
    /// The work that each direction may do.
    allowance: u64,
    found: &'a mut Found,
    backward: Option<Backward>,
    /// Once backward search is over: why it was not complete, if it was not.
    backward_end: Option<Option<Stop>>,
    is_spent: bool,
    error: Option<Error>,
}

impl<'a> Attempt<'a> {
    pub(super) fn new(
        from: &'a Entry,
        target: &Target,
        direction: Direction,
        options: &'a Options,
        allowance: u64,
        found: &'a mut Found,
    ) -> Attempt<'a> {
        Attempt {
            from,
            entry: from.unabridged().until(target.marks.iter().copied()),
            direction,
            options,
            bounds: options.bounds.clone().with_steps(None),
            allowance,
            found,
            backward: None,
            backward_end: None,
            is_spent: false,
            error: None,
        }
    }

    /// Searches, and says whether that is over rather than out of its allowance.
    pub(super) fn run(mut self) -> Result<(Summary, bool), Error> {
        let mut summary = Summary::stopped(Stop::Strategy);
        if self.direction != Direction::Backward {
            let task = Task::new(&[(&self.entry, Keep::Reached)], &self.bounds)?;
            let options = self.options.clone().with_strategy(self.options.steering.clone());
            summary = search(task, &options, Some(1), &mut self)?.placed(self.from);
        }
        // What forward search has left out, backward search may still settle.
        if !summary.is_complete()
            && !self.found.is_enough()
            && !self.is_spent
            && self.error.is_none()
        {
            match self.go_backward(self.allowance) {
                Err(stop) => summary.stopped_by = Some(stop),
                Ok(()) if self.direction == Direction::Forward => {}
                Ok(()) => self.is_spent = self.backward_end.is_none(),
            }
        }
        if summary.unsupported.is_none() {
            let unsupported = self.backward.as_ref().and_then(Backward::unsupported);
            summary.unsupported = unsupported.map(|what| self.from.place(what.clone()));
        }
        match self.backward_end {
            Some(None) => (summary.stopped_by, summary.unsupported) = (None, None),
            Some(stop) if self.direction == Direction::Backward => summary.stopped_by = stop,
            _ => {}
        }
        if let Some(backward) = &self.backward {
            summary.steps += backward.steps();
            summary.solver_calls += backward.solver_calls();
        }
        self.error.map_or(Ok((summary, !self.is_spent)), Err)
    }

    /// Lets backward search go on until it has done `work` in all. It fails if that settles the
    /// matter, or if the whole search must stop.
    fn go_backward(&mut self, work: u64) -> Result<(), Stop> {
        while self.direction != Direction::Forward && self.backward_end.is_none() {
            self.bounds.watch().poll()?;
            let backward = match &mut self.backward {
                Some(backward) => backward,
                None => {
                    match Backward::new(&self.entry, &self.bounds, self.options.smt_sink.clone()) {
                        Ok(backward) => self.backward.insert(backward),
                        Err(error) => return Err(self.fail(error.into())),
                    }
                }
            };
            let done = LOOKUP * backward.steps() + SOLVER_CALL * backward.solver_calls();
            if done >= work {
                break;
            }
            match backward.run((work - done).div_ceil(LOOKUP).min(SLICE)) {
                Progress::Found(example) => match self.add(example, Direction::Backward) {
                    Ok(()) if self.found.is_enough() => return Err(Stop::Take),
                    Ok(()) => {}
                    Err(Setback::LeftOut(stop)) => self.backward_end = Some(Some(stop)),
                    Err(Setback::Failed(error)) => return Err(self.fail(error)),
                },
                Progress::Exhausted => {
                    self.backward_end = Some(None);
                    return Err(Stop::Take);
                }
                Progress::GaveUp(stop) => self.backward_end = Some(Some(stop)),
                _ => {}
            }
        }
        Ok(())
    }

    fn fail(&mut self, error: Error) -> Stop {
        self.error = Some(error);
        Stop::Interrupt
    }

    /// Replays `example` up to the target, and keeps it unless its path is known.
    fn add(&mut self, example: Example, direction: Direction) -> Result<(), Setback> {
        let (witness, bounds) = (Witness::from(example), self.bounds.clone().uncut());
        let predicted = Outcome::Reached(Default::default());
        let run = replay(&self.entry, &witness, Some(&predicted), &bounds)?;
        let witness = witness.after([&run]);
        let Witness { args, input, choices, .. } = witness.clone();
        let identity = if self.direction == Direction::Forward || self.found.wanted == 1 {
            Identity::Example(args, input, choices)
        } else {
            let trace = self.entry.trace(Route::of(args, input), &bounds);
            let forks = trace.map_err(|error| Setback::Failed(error.into()))?.forks;
            bounds.watch().poll()?;
            Identity::Decisions(forks.iter().map(|fork| fork.first).collect(), choices)
        };
        if self.found.paths.insert((self.from.title(), identity)) {
            let (entry, at) = (self.from.clone(), run.outcome.at().unwrap_or_default());
            self.found.arrivals.push(Arrival { entry, witness, at, direction });
        }
        Ok(())
    }
}

impl Analysis for Attempt<'_> {
    /// The one result of the forward search is to have found enough.
    fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Setback> {
        if machine.endings().any(|ending| matches!(ending, Outcome::Reached(_)))
            && let Some((_, example)) = path_and_example(machine)?
        {
            self.add(example, Direction::Forward)?;
        }
        Ok(self.found.is_enough())
    }

    fn give_way(&mut self, machine: &Machine<'_>) -> Result<u64, Stop> {
        let work = machine.work();
        if work > HEAD_START {
            self.go_backward((work - HEAD_START).min(self.allowance))?;
        }
        self.is_spent = work >= self.allowance;
        if self.is_spent { Err(Stop::Steps) } else { Ok(TURN) }
    }
}

//! Where a search goes: its calls, forks, cut paths and solver time, by place in the source.
//!
//! The code is the same as ever. A profiled machine is merely stopped at every call, and looked at
//! each time that it stops.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indexmap::IndexMap;

use super::code::{Instr, PointId, halt};
use super::word::Head;
use super::{Break, Machine, Task};
use crate::name::Name;
use crate::source::{Location, Span};

/// What the machines of a [profiled](Task::profiled) task have done at one place.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Site {
    /// The function that the place is in. A query has none, and nor does the search for examples.
    pub function: Option<Name>,
    /// The place, if it is in a source.
    pub at: Option<Location>,
    /// The calls of a function that is defined here, or the turns of a loop.
    pub calls: u64,
    /// The forks.
    pub forks: u64,
    /// The paths that the budget, the depth or the limit on steps cut here.
    pub cuts: u64,
    /// The time in the solver, Z3 included.
    pub solver_time: Duration,
    /// The constructors with fields that unknowns were given here, and how often.
    pub constructors: IndexMap<Name, u64>,
}

/// From this point on, code is of this function and this place.
pub(super) type Origin = (PointId, Option<Name>, Span);

/// By point, and then one for examples.
pub(super) struct Profile(Mutex<Vec<Site>>);

impl Profile {
    fn sites(&self) -> MutexGuard<'_, Vec<Site>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Task {
    /// Makes its machines count what they do at each place. They take the same paths, more slowly.
    pub fn profiled(self) -> Task {
        let sites = vec![Site::default(); self.code.points.len() + 1];
        Task { profile: Some(Profile(Mutex::new(sites))), ..self }
    }

    /// Each place at which something has been counted. One place may come several times.
    pub fn profile(&self) -> Vec<Site> {
        let Some(profile) = &self.profile else { return Vec::new() };
        let (origins, sites) = (&self.code.origins, profile.sites());
        let is_used = |site: &Site| {
            site.calls + site.forks + site.cuts > 0
                || !site.solver_time.is_zero()
                || !site.constructors.is_empty()
        };
        let place = |(point, site): (usize, &Site)| {
            let earlier = origins.partition_point(|origin| origin.0 as usize <= point);
            let origin = origins[..earlier].last().filter(|_| point < self.code.points.len());
            let at = origin.and_then(|it| self.runs.iter().find_map(|run| run.0.locate(it.2)));
            Site { function: origin.and_then(|it| it.1), at, ..site.clone() }
        };
        sites.iter().enumerate().filter(|(_, site)| is_used(site)).map(place).collect()
    }
}

impl Machine<'_> {
    /// The point of the frame that the running thread has stopped in.
    fn stopped_at(&self) -> PointId {
        self.heap.get(self.state.frame.address()).value() as PointId
    }

    fn count(&self, point: PointId, count: impl FnOnce(&mut Site)) {
        if let Some(profile) = &self.task.profile {
            count(&mut profile.sites()[point as usize]);
        }
    }

    /// Holds the next `execute` to the call that the thread has stopped at, if it has stopped at one.
    /// Gives that call's point.
    #[cold]
    pub(super) fn before_sample(&mut self) -> PointId {
        let point = self.stopped_at();
        let (point, calls) = match self.code.instrs[self.points[point as usize].pc as usize] {
            Instr::Enter { point, .. } | Instr::Compose { point, .. } => (point, 1),
            _ => (point, 0),
        };
        self.fuel = self.fuel.min(calls);
        (self.granted, self.asking_at) = (self.fuel, point);
        point
    }

    #[cold]
    pub(super) fn after_sample(&self, start: PointId, reason: &Break) {
        let calls = self.granted - self.fuel;
        self.count(start, |site| site.calls += calls);
        match reason {
            Break::Fork(_) => self.count(self.stopped_at(), |site| site.forks += 1),
            Break::Halts(it) if matches!(*it as u32, halt::BUDGET | halt::DEPTH) => {
                self.count(start, |site| site.cuts += 1);
            }
            Break::Pause if self.task.bounds.steps() == Some(self.state.steps + calls) => {
                self.count(self.stopped_at(), |site| site.cuts += 1);
            }
            _ => {}
        }
    }

    /// Notes that the match at `point` has given an unknown the constructor `head`.
    #[cold]
    pub(super) fn count_constructor(&self, point: PointId, head: Head) {
        if self.heap.arity(head) > 0 {
            let name = self.heap.name(head);
            self.count(point, |site| *site.constructors.entry(name).or_default() += 1);
        }
    }

    /// Times `ask` for the last test that the thread came to, or else as the search for an example.
    pub(super) fn timed<T>(&mut self, is_test: bool, ask: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.task.profile.is_some().then(Instant::now);
        let answer = ask(self);
        if let Some(start) = start {
            let point = if is_test { self.asking_at } else { self.code.points.len() as PointId };
            self.count(point, |site| site.solver_time += start.elapsed());
        }
        answer
    }
}

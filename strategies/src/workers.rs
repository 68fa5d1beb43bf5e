//! Shares one search among cores, with results that do not depend on how many there are.
//!
//! After a head start, the frontier is cut at its first forks into parts, each with a machine and a
//! solver of its own. The parts take turns in one queue, and whichever worker is idle takes the next
//! turn. A turn lasts for an amount of work and sees nothing of the turns beside it. What it found
//! is taken in, and its part queues again, strictly in the order of the queue. So the workers decide
//! when a turn is taken and nothing else, and one worker takes the same turns as many.

use forkwise_core::internal::machine::Machine;
use forkwise_core::{Diagnostic, Stop};
use slotmap::{DefaultKey, SlotMap};

use crate::pipeline::pipeline;
use crate::search::{Frontier, Notes, Pace, Search, Strategy, TURN, Visitor, conclude, explore};

/// The frontier is cut this many forks deep, so there are at most 64 parts.
const LEVELS: usize = 6;

const TURNS_OF_HEAD_START: u64 = 32;

/// A turn that needs Z3 has to start one, and is this many times as long to be worth that.
const WITH_Z3: u64 = 16;

/// Dividing copies the heap. One that is larger than this must be paid for, at so many bytes a step.
const SMALL_HEAP: usize = 256 << 10;
const BYTES_PER_STEP: u64 = 16;

/// A visitor that can have others look at paths for it, on other threads.
pub trait Team: Visitor {
    /// Looks at the paths of one turn.
    type Member: Visitor + Send;

    /// A member that knows what the team does now.
    fn member(&self) -> Self::Member;

    /// Takes in what `member` has found. An `Err` stops the search.
    fn absorb(&mut self, member: Self::Member, so_far: &Explored) -> Result<(), Stop>;

    /// Whether what it makes of the whole search depends on the order of the paths.
    fn needs_order(&self) -> bool {
        true
    }
}

/// What the machines of a search say of it, taken together.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Explored {
    /// Why it was not complete, or `None` if it was.
    pub stopped_by: Option<Stop>,
    /// As [`Machine::steps`].
    pub steps: u64,
    /// As [`Machine::work`].
    pub work: u64,
    /// As [`Machine::solver_calls`].
    pub solver_calls: u64,
    /// As [`Machine::unsupported`].
    pub unsupported: Option<Diagnostic>,
}

impl Explored {
    /// What `machine` has done, in a search that was `stopped_by` something or nothing.
    pub fn by(machine: &Machine<'_>, stopped_by: Option<Stop>) -> Explored {
        Explored {
            stopped_by,
            steps: machine.steps(),
            work: machine.work(),
            solver_calls: machine.solver_calls(),
            unsupported: machine.unsupported().cloned(),
        }
    }

    fn since(self, earlier: &Explored) -> Explored {
        Explored {
            steps: self.steps - earlier.steps,
            work: self.work - earlier.work,
            solver_calls: self.solver_calls - earlier.solver_calls,
            ..self
        }
    }

    /// As in one machine, the first reason to be incomplete stands unless it is a cut or a size.
    fn add(&mut self, other: Explored) {
        self.steps += other.steps;
        self.work += other.work;
        self.solver_calls += other.solver_calls;
        self.unsupported = self.unsupported.take().or(other.unsupported);
        let firm = self.stopped_by.filter(|first| !first.is_cut() && *first != Stop::Size);
        self.stopped_by = firm.or(other.stopped_by).or(self.stopped_by);
    }
}

/// How many threads a search may use. The default is one.
#[derive(Clone, Copy, Debug)]
pub struct Workers {
    jobs: usize,
    turn: u64,
}

impl Default for Workers {
    fn default() -> Workers {
        Workers { jobs: 1, turn: TURN }
    }
}

impl Workers {
    /// Allows `jobs` threads. Results and their order do not depend on it.
    pub fn with_jobs(self, jobs: usize) -> Workers {
        Workers { jobs: jobs.max(1), ..self }
    }

    /// Sets the [work](Machine::work) of the shortest turn, and so how soon a search is divided.
    /// The order of results does depend on this.
    pub fn with_turn(self, work: u64) -> Workers {
        Workers { turn: work.clamp(1, 1 << 40), ..self }
    }

    /// How many threads are allowed.
    pub fn jobs(self) -> usize {
        self.jobs
    }

    /// As [`explore`](explore), but on several threads once the search has proved long.
    /// That takes [`TimeSplit`](crate::TimeSplit), or else a queue and a team that needs no order.
    /// The machine must not take summaries.
    pub fn explore(
        self,
        mut machine: Machine<'_>,
        strategy: &dyn Strategy,
        team: &mut impl Team,
    ) -> Explored {
        let Some(mut frontier) = strategy.frontier(team.needs_order()) else {
            let stopped_by = explore(&mut machine, strategy, team);
            return Explored::by(&machine, stopped_by);
        };
        if team.only_counts() {
            frontier.hurry();
        }
        let mut whole = Part { machine, frontier, notes: Notes::new(), divided_at: 0 };
        match whole.run(team, self, 0, |work, _| work >= TURNS_OF_HEAD_START * self.turn) {
            Ok(true) => self.share(whole, team),
            result => Explored::by(&whole.machine, conclude(&whole.machine, result.map(drop))),
        }
    }

    fn share<'t, T: Team>(self, mut whole: Part<'t>, team: &mut T) -> Explored {
        let bounds = whole.machine.bounds();
        let (mut so_far, mut deep_at) = (Explored::by(&whole.machine, None), whole.notes.deep_at);
        let (mut seats, most_work) = (Seats::default(), bounds.work().unwrap_or(u64::MAX));
        whole.machine.renew_z3();
        let (mut parts, mut position) = (whole.divide(0), Vec::new());
        let take = |turn: Turn<'t, T::Member>| turn.take(self);
        pipeline(self.jobs, take, |turns| {
            // Once time is up, what the turns under way have found is still taken in.
            let mut timed_out = None;
            let stop = loop {
                for (below, mut part) in parts {
                    let position = [&position[..], &below].concat();
                    let (depth, bytes) = (position.len(), part.bytes());
                    let pending_calls = part.frontier.pending_calls();
                    let seat = seats.0.insert(Seat { position, bytes, pending_calls });
                    let turns_due = (1 << (LEVELS - depth)) + seats.bonus(pending_calls);
                    let work = (self.turn * turns_due).min(most_work.saturating_sub(so_far.work));
                    part.notes.deep_at = deep_at;
                    if timed_out.is_none() {
                        turns.extend([Turn { seat, part, depth, work, member: team.member() }]);
                    }
                }
                if timed_out.is_none() && !seats.0.is_empty() {
                    if so_far.work >= most_work {
                        break Some(Stop::Work);
                    } else if seats.bytes() > bounds.watch().memory() / 4 * 3 {
                        break Some(Stop::Memory);
                    }
                }
                let Some(taken) = turns.next() else { break timed_out };
                (position, parts) = (seats.leave(taken.seat, taken.parts.is_empty()), taken.parts);
                deep_at = deep_at.max(taken.deep_at);
                so_far.add(taken.explored);
                let is_all = seats.0.is_empty() && parts.is_empty() && taken.stop.is_none();
                match (team.absorb(taken.member, &so_far), taken.stop) {
                    (Err(Stop::Take), _) if is_all => break timed_out,
                    (Err(stop), _) => break Some(stop),
                    (Ok(()), Some(stop @ (Stop::Time | Stop::Interrupt))) => timed_out = Some(stop),
                    (Ok(()), Some(stop)) => break Some(stop),
                    (Ok(()), None) => {}
                }
            };
            Explored { stopped_by: stop.or(so_far.stopped_by), ..so_far }
        })
    }
}

/// For each fork on the way to a part, whether it is on the second side. Each fork halves its share.
type Position = Vec<bool>;

/// What is known of a part while it is in the queue.
struct Seat {
    position: Position,
    bytes: usize,
    pending_calls: Option<u32>,
}

#[derive(Default)]
struct Seats(SlotMap<DefaultKey, Seat>);

impl Seats {
    fn bytes(&self) -> usize {
        self.0.values().map(|seat| seat.bytes).sum()
    }

    /// The further turns of a part with so many `pending_calls`. Those that have the fewest share as
    /// many again as all parts have, as they would in a steered round of `time-split`.
    fn bonus(&self, pending_calls: Option<u32>) -> u64 {
        let all = || self.0.values().filter_map(|seat| seat.pending_calls);
        match pending_calls {
            Some(own) if all().min() == Some(own) && all().max() > Some(own) => {
                (1 << LEVELS) / all().filter(|it| *it == own).count() as u64
            }
            _ => 0,
        }
    }

    /// Gives the position of `seat`. If its part has ended, the other side of its fork takes its share.
    fn leave(&mut self, seat: DefaultKey, has_ended: bool) -> Position {
        let Seat { position, .. } = self.0.remove(seat).expect("each turn has a seat");
        if has_ended && let Some((_, fork)) = position.split_last() {
            for seat in self.0.values_mut().filter(|seat| seat.position.starts_with(fork)) {
                seat.position.remove(fork.len());
            }
        }
        position
    }
}

/// Some of the threads of a search, with all that it takes to run them.
struct Part<'t> {
    machine: Machine<'t>,
    frontier: Box<dyn Frontier>,
    notes: Notes,
    /// Its machine's steps when it was last cut.
    divided_at: u64,
}

impl<'t> Part<'t> {
    fn bytes(&self) -> usize {
        self.machine.frontier_bytes() + self.machine.heap_bytes()
    }

    fn room(&self, depth: usize) -> usize {
        self.frontier.room(self.machine.bounds().watch().memory()) >> depth
    }

    /// Goes on until `is_over` says so of the work since it began, and of the search. Says whether
    /// any thread is left.
    fn run(
        &mut self,
        visitor: &mut dyn Visitor,
        workers: Workers,
        depth: usize,
        is_over: impl Fn(u64, &Search<'_, '_>) -> bool,
    ) -> Result<bool, Stop> {
        let (room, start) = (self.room(depth), self.machine.work());
        let notes = std::mem::replace(&mut self.notes, Notes::new());
        let mut search = Search::new(&mut self.machine, visitor, notes);
        search.deepen_above(room);
        let result = loop {
            match self
                .frontier
                .advance(&mut search, Pace { piece: workers.turn, parts: 1 << depth })
            {
                Ok(true) if !is_over(search.work() - start, &search) => {}
                result => break result,
            }
        };
        self.notes = search.notes;
        result
    }

    /// Cuts a part that is `depth` forks deep as finely as is allowed.
    fn divide(self, depth: usize) -> Vec<(Position, Part<'t>)> {
        let (heap, steps) = (self.machine.heap_bytes(), self.machine.steps() - self.divided_at);
        let paid_for = steps.saturating_mul(BYTES_PER_STEP) / heap.max(1) as u64;
        let mut cuts = if heap <= SMALL_HEAP { u64::MAX } else { paid_for };
        let mut parts = vec![(Position::new(), self)];
        let (memory, mut next) = (parts[0].1.machine.bounds().watch().memory(), 0);
        while let Some((position, part)) = parts.get_mut(next) {
            let below = depth + position.len() + 1;
            // Each side gets a copy of what its threads share.
            let fits = below <= LEVELS && 2 * heap <= part.room(below).min(memory >> (below + 2));
            let Some(mut frontier) = (fits && cuts > 0).then(|| part.frontier.split()).flatten()
            else {
                next += 1;
                continue;
            };
            let (machine, notes) = part.notes.split_off(&mut part.machine, frontier.threads());
            let second = [&position[..], &[true]].concat();
            position.push(false);
            (cuts, part.divided_at) = (cuts - 1, part.machine.steps());
            let divided_at = machine.steps();
            parts.insert(next + 1, (second, Part { machine, frontier, notes, divided_at }));
        }
        parts
    }
}

struct Turn<'t, M> {
    seat: DefaultKey,
    part: Part<'t>,
    depth: usize,
    work: u64,
    member: M,
}

/// What has come of a turn.
struct Taken<'t, M> {
    seat: DefaultKey,
    /// What is left of its part, by their positions below that.
    parts: Vec<(Position, Part<'t>)>,
    member: M,
    explored: Explored,
    deep_at: u64,
    /// Why threads of its part will never be run, if some will not.
    stop: Option<Stop>,
}

impl<'t, M: Visitor> Turn<'t, M> {
    fn take(self, workers: Workers) -> Taken<'t, M> {
        let Turn { seat, mut part, depth, work, mut member } = self;
        let before = Explored::by(&part.machine, None);
        // Questions take so long that results do not wait for a long turn to end.
        let is_over = |done, search: &Search<'_, '_>| match search.solver_calls() {
            calls if calls == before.solver_calls => done >= work,
            _ if search.results() > 0 => done >= WITH_Z3 * workers.turn,
            _ => done >= work.max(WITH_Z3 * workers.turn),
        };
        let result = part.machine.bounds().watch().poll();
        let result = result.and_then(|()| part.run(&mut member, workers, depth, is_over));
        part.machine.renew_z3();
        let stop = result.err().filter(|it| *it != Stop::Take || part.machine.has_unexplored());
        let has_ended = stop.is_none() && result != Ok(true);
        let left_out = has_ended.then(|| part.machine.left_out()).flatten();
        let (explored, deep_at) =
            (Explored::by(&part.machine, left_out).since(&before), part.notes.deep_at);
        let parts = if result == Ok(true) { part.divide(depth) } else { Vec::new() };
        Taken { seat, parts, member, explored, deep_at, stop }
    }
}

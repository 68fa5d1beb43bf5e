//! The small-step machine, which explores the paths of a [`Task`].
//!
//! It runs one thread until that forks, ends or has had its steps, and holds the other threads for
//! as long as someone has their handles. It knows nothing of their order, and never recurses on the
//! host's stack to run a program.

mod arithmetic;
mod calls;
mod code;
mod collect;
mod compose;
mod constrain;
mod distance;
mod divide;
mod execute;
mod extract;
mod heap;
mod lower;
mod profile;
mod shard;
mod sorts;
mod summary;
mod task;
mod threads;
mod thunks;
mod unify;
mod word;

use self::code::{Code, PointId, halt, slot};
pub use self::compose::{Call, Summaries, Summariser};
use self::heap::{Heap, fixed};
pub use self::profile::Site;
pub use self::summary::Summary;
pub use self::task::{Keep, Task};
pub use self::threads::Thread;
use self::threads::{Checkpoints, State};
use self::word::{Word, kind};
use crate::arith::Solver;
use crate::diagnostic::Diagnostic;
use crate::outcome::Outcome;
use crate::path::{Example, Path};
use crate::term::Term;
use crate::watch::{Stop, Watch};

/// Why [`Machine::run`] came back.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// The thread forked. It goes on along the first arm, and this new thread has the others.
    Fork(Thread),
    /// The thread has had its steps, or has come to a call after a question to Z3.
    Paused,
    /// The thread has ended, and its path can be looked at until another thread is resumed.
    Path,
    /// The thread has ended without a path that matters.
    Dropped,
}

/// Explores a [`Task`]. It starts with the root thread running.
pub struct Machine<'t> {
    task: &'t Task,
    code: &'t Code,
    heap: Heap,
    slots: Vec<Word>,
    /// That of the running thread, or of the one that has just ended.
    state: State,
    running: bool,
    /// How the last run of a thread that has just ended did so: a halt and a value.
    ending: Option<(u32, Word)>,
    /// Whether a thread has been dropped unfinished since the last restart.
    abandoned: bool,
    checkpoints: Checkpoints,
    solver: Solver,
    /// The questions put to Z3, as of the last that a path depended on.
    z3_calls: u64,
    /// The steps that `execute` may still take, and those that it started with.
    fuel: u64,
    granted: u64,
    /// `Enter` pauses when the heap is longer than this. It is 0 when the clock should be read.
    alarm: usize,
    collect_at: usize,
    trail_limit: usize,
    /// Roughly the words visited since the clock was last read.
    effort: u64,
    steps: u64,
    /// Work besides the steps and the solver's, in the units of `effort`.
    other_work: u64,
    distance: u32,
    left_out: Option<Stop>,
    solver_gave_up: bool,
    unsupported: Option<Diagnostic>,
    /// The last of the less common instructions to have ended a run.
    halted_at: code::Pc,
    /// The test that a profile charges the solver's time to.
    asking_at: PointId,
    scratch: unify::Scratch,
    summariser: Option<&'t dyn Summariser>,
    /// In the machine of one call: its arguments, and the budget that it started with.
    call: Option<(Vec<Word>, u64)>,
    output: Vec<Term>,
}

/// Why `execute` came back. Unless the thread has ended, its state is in a frame.
enum Break {
    Pause,
    /// The answers for the two threads.
    Fork([u32; 2]),
    Fail,
    /// An index into [`Code::halts`], and the value.
    End(u32, Word),
}

/// How much effort passes between two looks at the clock, and what a step counts for.
const EFFORT_PER_POLL: u64 = 1 << 16;
const EFFORT_PER_STEP: u64 = 16;
const EFFORT_PER_RETURN: u64 = 2;

/// What a node of a path counts for, from being taken out of the heap to being given a value.
const EFFORT_PER_NODE: u64 = 64;

/// The steps of the machine that take as long as one of a concrete run.
const WORK_PER_CONCRETE_STEP: u64 = 32;

impl<'t> Machine<'t> {
    /// A machine at the root of `task`.
    pub fn new(task: &'t Task) -> Machine<'t> {
        let mut machine =
            Machine::starting(task, task.code.heap.clone(), State::start(&task.code.stages[0]));
        machine.enter_shard();
        machine
    }

    fn starting(task: &'t Task, mut heap: Heap, state: State) -> Machine<'t> {
        let code = &task.code;
        let checkpoints = Checkpoints::new(&mut heap);
        let nursery = collect::nursery(task.bounds.watch());
        let collect_at = heap.words.len() + nursery;
        Machine {
            task,
            code,
            heap,
            slots: code.slots.clone(),
            state,
            running: true,
            ending: None,
            abandoned: false,
            checkpoints,
            solver: Solver::new(task.bounds.watch().clone(), task.dump.clone())
                .repeatable(task.bounds.work().is_some()),
            z3_calls: 0,
            fuel: 0,
            granted: 0,
            alarm: collect_at,
            collect_at,
            trail_limit: nursery,
            effort: EFFORT_PER_POLL,
            steps: 0,
            other_work: 0,
            distance: 0,
            left_out: None,
            solver_gave_up: false,
            unsupported: None,
            halted_at: code::FAIL,
            asking_at: 0,
            scratch: unify::Scratch::default(),
            summariser: None,
            call: None,
            output: Vec::new(),
        }
    }

    /// Runs the running thread for at most `steps` calls and loop turns. It fails, and the search
    /// must stop, when time or memory is up or the user has interrupted.
    pub fn run(&mut self, mut steps: u64) -> Result<Event, Stop> {
        let limit = self.task.bounds.steps().unwrap_or(u64::MAX);
        let solver_calls = self.solver_calls();
        while self.running {
            if self.effort >= EFFORT_PER_POLL {
                self.poll()?;
            }
            let fuel = steps.min(limit - self.state.steps).min(EFFORT_PER_POLL / EFFORT_PER_STEP);
            (self.fuel, self.granted) = (fuel, fuel);
            let sample = self.task.profile.is_some().then(|| self.before_sample());
            let reason = self.execute();
            sample.into_iter().for_each(|start| self.after_sample(start, &reason));
            let used = self.granted - self.fuel;
            steps -= used;
            self.state.steps += used;
            self.steps += used;
            self.effort += (used + 1) * EFFORT_PER_STEP;
            let ended = match reason {
                Break::Fork(_) | Break::Pause if self.is_astray(used) => Some(Event::Dropped),
                Break::Fork([first, others]) => {
                    self.state.answer = first;
                    let mut state = State { answer: others, ..self.state.clone() };
                    if state.place != shard::OWN && !self.keeps_both(&mut state) {
                        continue;
                    }
                    self.steps += 1;
                    return Ok(Event::Fork(self.checkpoints.add(&mut self.heap, state)));
                }
                Break::Fail => Some(Event::Dropped),
                Break::End(halt::RETURNS, _) if self.task.has_targets => Some(Event::Dropped),
                Break::End(halt::RETURNS, value)
                    if self.code.stages.len() == 1 && !self.is_tight() =>
                {
                    self.ending = Some((halt::RETURNS, value));
                    Some(Event::Path)
                }
                Break::End(halt, value) => self.end_stage(halt, value),
                Break::Pause if self.state.steps == limit => self.end_stage(halt::STEPS, Word::END),
                Break::Pause if !self.make_room() => self.end_stage(halt::MEMORY, Word::END),
                Break::Pause if steps == 0 || self.solver_calls() > solver_calls => {
                    return Ok(Event::Paused);
                }
                Break::Pause => None,
            };
            if let Some(event) = ended {
                self.running = false;
                // Returns are not steps, and a thread makes those of all the calls that it shares.
                self.exert(self.state.steps * EFFORT_PER_RETURN);
                // A solver that was stopped looks like one that gave up.
                if self.solver_gave_up {
                    self.watch().poll()?;
                }
                return Ok(event);
            }
        }
        Ok(Event::Dropped)
    }

    /// Sets the running thread aside. If none is running, the handle is of one that ends at once.
    pub fn suspend(&mut self) -> Thread {
        if !std::mem::take(&mut self.running) {
            return Thread::ended();
        }
        self.checkpoints.add(&mut self.heap, self.state.clone())
    }

    /// Makes `thread` the running thread. One that was still running is left out of the search.
    #[inline]
    pub fn resume(&mut self, thread: Thread) {
        self.abandoned |= self.running;
        self.ending = None;
        let state = self.checkpoints.take(&mut self.heap, thread);
        self.running = state.is_some();
        if let Some(state) = state {
            self.state = state;
        }
    }

    /// Forgets every thread, and starts again at the root. Paths that the machine itself has left
    /// out stay so.
    pub fn restart(&mut self) {
        self.checkpoints.clear(&mut self.heap);
        self.state = State::start(&self.code.stages[0]);
        (self.abandoned, self.ending) = (false, None);
        self.enter_shard();
    }

    /// Why the paths seen since the last restart are not all that there are, or `None` if they are.
    pub fn left_out(&self) -> Option<Stop> {
        self.left_out.or(self.has_unexplored().then_some(Stop::Strategy))
    }

    /// Whether a path was left out because the solver gave up, whatever else has been.
    pub fn solver_gave_up(&self) -> bool {
        self.solver_gave_up
    }

    /// Whether a thread is running.
    #[inline]
    pub fn is_running(&self) -> bool {
        self.running
    }

    /// Whether some thread has not been run to its end.
    pub fn has_unexplored(&self) -> bool {
        self.running || self.abandoned || self.checkpoints.waiting() > 0
    }

    /// Records that a path was left out. The first reason stands, unless it is a cut or a size.
    pub fn leave_out(&mut self, why: Stop) {
        self.solver_gave_up |= why == Stop::Solver;
        if self.left_out.is_none_or(|first| first.is_cut() || first == Stop::Size) {
            self.left_out = Some(why);
        }
    }

    /// Records that a path was left out because of `what`.
    pub fn leave_out_unsupported(&mut self, what: Diagnostic) {
        self.unsupported.get_or_insert(what);
        self.leave_out(Stop::Unsupported);
    }

    /// The first unsupported thing that a path reached.
    pub fn unsupported(&self) -> Option<&Diagnostic> {
        self.unsupported.as_ref()
    }

    /// The calls, loop turns and forks of all threads so far.
    #[inline]
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// What counts toward [`Bounds::with_work`](crate::Bounds::with_work) so far.
    pub fn work(&self) -> u64 {
        self.steps + self.solver.work() + self.other_work / EFFORT_PER_STEP
    }

    /// Counts as work a concrete run of `steps` that was made for this search.
    pub fn spend(&mut self, steps: u64) {
        self.exert(steps.saturating_mul(WORK_PER_CONCRETE_STEP * EFFORT_PER_STEP).min(1 << 48));
    }

    /// The calls and loop turns of the running thread's present run.
    #[inline]
    pub fn depth(&self) -> u64 {
        self.state.steps
    }

    /// Takes what has been printed so far by a task that has [known values](Task::with_args).
    pub fn take_output(&mut self) -> Vec<Term> {
        std::mem::take(&mut self.output)
    }

    /// The questions put to Z3 so far.
    #[inline]
    pub fn solver_calls(&self) -> u64 {
        self.solver.z3_calls()
    }

    /// How each run of the present path has ended, with [`Term::Any`] for values.
    /// This is far cheaper than [`path`](Self::path).
    #[inline]
    pub fn endings(&self) -> impl Iterator<Item = &'t Outcome> {
        self.stage_endings().map(|(outcome, _)| outcome)
    }

    /// The Boolean that run number `run` of the present path has returned, if it has.
    pub fn returned_boolean(&self, run: usize) -> Option<bool> {
        let (outcome, value) = self.stage_endings().nth(run)?;
        self.heap.deref(value).as_boolean().filter(|_| matches!(outcome, Outcome::Returns(_)))
    }

    /// Whether the present path has gone through a `choose` or an `unknown` effect.
    pub fn has_choices(&self) -> bool {
        self.state.log != Word::END
    }

    /// Whether two runs of the present path have evidently returned or thrown the same value.
    pub fn runs_agree(&mut self, a: usize, b: usize) -> bool {
        let ending = |run| self.stage_endings().nth(run).filter(|(it, _)| it.value().is_some());
        let Some(((a, x), (b, y))) = ending(a).zip(ending(b)) else { return false };
        a == b && self.are_identical(x, y) && !self.is_opaque(x)
    }

    /// The path of the running thread so far, or of the one that has just ended. It fails if a value
    /// is too large to take out.
    pub fn path(&mut self) -> Result<Path, Stop> {
        let mut path = self.extract().ok_or(Stop::Memory)?;
        let values = path.args.iter().chain(path.outcomes.iter().filter_map(Outcome::value));
        self.exert(values.map(crate::Term::size).sum::<u64>() * EFFORT_PER_NODE);
        if self.task.enumerates && !self.running {
            path.constraints
                .fix_enumerated(&path.args, &mut self.solver)
                .map_err(|_| Stop::Solver)?;
        }
        Ok(path)
    }

    /// The smallest values that take `path`, or `None` if there are none. It fails if the solver
    /// gives up. While a thread is running, its example is only a sample, and is merely small.
    pub fn example(&mut self, path: &Path) -> Result<Option<Example>, Stop> {
        self.solver.hurried = self.running;
        let example = self.timed(false, |this| path.example(&mut this.solver));
        self.solver.hurried = false;
        example.map_err(|stop| self.watch().poll().err().unwrap_or(stop))
    }

    fn watch(&self) -> &'t Watch {
        self.task.bounds.watch()
    }

    #[inline]
    fn stage_endings(&self) -> impl Iterator<Item = (&'t Outcome, Word)> {
        let (code, heap) = (self.code, &self.heap);
        let earlier = code.stages[..self.stage()].iter();
        let earlier =
            earlier.map(|it| (heap.get(it.ending).value() as u32, heap.get(it.ending + 1)));
        earlier.chain(self.ending).map(move |(halt, value)| (&code.halts[halt as usize], value))
    }

    fn stage(&self) -> usize {
        self.heap.get(fixed::STAGE).value() as usize
    }

    /// Ends the present run, and starts the next or gives the thread's last event.
    fn end_stage(&mut self, halt: u32, value: Word) -> Option<Event> {
        let (number, outcome) = (self.stage(), &self.code.halts[halt as usize]);
        let stage = &self.code.stages[number];
        if matches!(outcome, Outcome::Stuck(_)) && !stage.keeps_stuck
            || matches!(outcome, Outcome::Throws(..)) && self.task.has_targets
        {
            return Some(Event::Dropped);
        }
        self.ending = Some((halt, value));
        let cut = match outcome {
            Outcome::Exhausted(stop) => Some(*stop),
            Outcome::Unsupported(_) => Some(Stop::Unsupported),
            _ => None,
        };
        // A run that is out of steps may still be compared with the next.
        let next =
            self.code.stages.get(number + 1).filter(|_| cut.is_none_or(|it| it == Stop::Steps));
        let next = next.filter(|_| self.call.is_none());
        if next.is_none() && !self.is_possible() {
            return Some(Event::Dropped);
        }
        if let Outcome::Unsupported(what) = outcome {
            let at = self.code.places.get(&self.halted_at).copied().unwrap_or(what.span());
            self.unsupported.get_or_insert_with(|| Diagnostic::at(at, what.message()));
        }
        cut.into_iter().for_each(|why| self.leave_out(why));
        let Some(next) = next else { return Some(Event::Path) };
        self.ending = None;
        self.heap.set(stage.ending, Word::number(halt));
        self.heap.set(stage.ending + 1, value);
        self.heap.set(fixed::STAGE, Word::number(number as u32 + 1));
        self.heap.set(fixed::HANDLER, Word::END);
        self.heap.set(fixed::UNREAD, Word::var(fixed::INPUT));
        (self.state.frame, self.state.budget, self.state.steps) = (next.start, next.budget, 0);
        None
    }

    fn is_tight(&self) -> bool {
        self.heap.get(fixed::TIGHT) != Word::END
    }

    /// Settles the constraints on unknowns with few values, which may clash unnoticed.
    fn is_possible(&mut self) -> bool {
        if !self.is_tight() {
            return true;
        }
        let example = self.extract().ok_or(Stop::Memory).and_then(|path| self.example(&path));
        example.map_err(|why| self.leave_out(why)).is_ok_and(|example| example.is_some())
    }

    fn poll(&mut self) -> Result<(), Stop> {
        (self.effort, self.alarm) = (0, self.collect_at);
        if self.checkpoints.bytes() + self.thread_bytes() / 2 > self.watch().memory() / 4 * 3 {
            return Err(Stop::Memory);
        } else if self.task.bounds.work().is_some_and(|most| self.work() >= most) {
            return Err(Stop::Work);
        }
        self.watch().poll()
    }

    /// Counts work that is not a step, so that the clock is read in time.
    fn exert(&mut self, effort: u64) {
        self.other_work += effort;
        self.hasten(effort);
    }

    /// Brings the next look at the clock nearer.
    fn hasten(&mut self, effort: u64) {
        self.effort += effort;
        if self.effort >= EFFORT_PER_POLL {
            self.alarm = 0;
        }
    }

    /// A frame that resumes at `point`, on top of the present one.
    #[inline(always)]
    fn frame(&mut self, point: PointId) -> Word {
        let saved = &self.code.points[point as usize].saved;
        let address = self.heap.top();
        self.heap.words.extend([Word::number(point), self.state.frame]);
        self.heap.words.extend(saved.iter().map(|slot| self.slots[*slot as usize]));
        Word::new(kind::RECORD, 2 + saved.len() as u32, address)
    }

    /// Pops the present frame, handing it `value`, and gives the place where it resumes.
    #[inline(always)]
    fn pop_frame(&mut self, value: Word) -> code::Pc {
        let frame = self.state.frame;
        let words = &self.heap.words[frame.address() as usize..][..frame.field() as usize];
        let point = &self.code.points[words[0].value() as usize];
        self.state.frame = words[1];
        for (slot, word) in point.saved.iter().zip(&words[2..]) {
            self.slots[*slot as usize] = *word;
        }
        self.slots[point.result as usize] = value;
        point.pc
    }

    /// Stops at the present instruction, which both threads will run again with their `answers`.
    #[inline]
    fn fork(&mut self, point: PointId, answers: [u32; 2]) -> Break {
        self.state.frame = self.frame(point);
        Break::Fork(answers)
    }

    /// The answer to a question of yes or no, if this instruction has already forked on it.
    fn answered(&mut self) -> Option<bool> {
        let answer = std::mem::take(&mut self.state.answer);
        (answer != 0).then_some(answer == YES_OR_NO[0])
    }

    fn stuck_on(&self, culprit: Word) -> Break {
        // Only the input and its parts are reached through unknowns. A summary forgets how its result
        // was reached, so there the program is blamed, and a replay tells whether it is at fault.
        let is_given = culprit.is_var() && self.summariser.is_none();
        Break::End(if is_given { halt::OUTSIDE_DOMAIN } else { halt::STUCK }, Word::END)
    }

    fn keeps_stuck(&self) -> bool {
        self.code.stages[self.stage()].keeps_stuck
    }

    fn execute(&mut self) -> Break {
        self.slots[slot::LOG as usize] = self.state.log;
        let frame = self.state.frame;
        let pc = self.pop_frame(Word::END);
        // Unless a checkpoint still holds it, nothing else points to the frame that a thread stopped in.
        if frame.address() >= self.heap.mark && frame.address() + frame.field() == self.heap.top() {
            self.heap.words.truncate(frame.address() as usize);
        }
        let Err(reason) = self.execute_from(pc);
        self.state.log = self.slots[slot::LOG as usize];
        reason
    }
}

const YES_OR_NO: [u32; 2] = [1, 2];

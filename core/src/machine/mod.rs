//! The small-step machine, which explores the paths of a [`Task`].
//!
//! It runs one thread until that forks, ends or has had its steps, and holds the other threads for
//! as long as someone has their handles. It knows nothing of their order, and a program's depth takes
//! none of the host's stack.

mod agenda;
mod arithmetic;
mod besides;
mod breaks;
mod calls;
mod code;
mod collect;
mod compose;
mod constrain;
mod distance;
mod dive;
mod divide;
mod ending;
mod execute;
mod extent;
mod extract;
mod frames;
mod general;
mod ground;
mod heap;
mod instr;
mod link;
mod lower;
mod notes;
mod ops;
mod order;
mod probe;
mod profile;
mod refine;
mod running;
mod shard;
mod sorts;
mod state;
mod summary;
mod task;
mod threads;
mod thunks;
mod unify;
mod usual;
mod word;

use self::breaks::{Answers, Break};
use self::code::{Agenda, Code, Point, PointId, Slot, halt};
pub use self::compose::{Call, Summaries, Summariser};
pub use self::dive::Unseen;
pub use self::extent::Extent;
use self::heap::{Heap, fixed};
pub use self::notes::Sighting;
pub use self::profile::Site;
use self::state::State;
pub use self::summary::Summary;
pub use self::task::{Keep, Task};
use self::threads::Checkpoints;
pub use self::threads::Thread;
use self::word::Word;
use crate::arith::Solver;
use crate::diagnostic::Diagnostic;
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
    /// These two are the code's, and save a step on the way there.
    points: &'t [Point],
    agenda: Agenda,
    /// Why the last chain of ops stopped, or the position of the op that is to go on.
    chain_end: Result<u64, Break>,
    /// What is being handed to the present frame.
    returned: Word,
    heap: Heap,
    slots: ops::Slots,
    /// That of the running thread, or of the one that has just ended.
    state: State,
    running: bool,
    /// How the last run of a thread that has just ended did so: a halt and a value.
    ending: Option<(u32, Word)>,
    /// Whether a thread has been dropped unfinished since the last restart.
    abandoned: bool,
    checkpoints: Checkpoints,
    /// The threads of a dive, which are newer than every checkpoint.
    choices: dive::Choices,
    /// Whether a fork joins them.
    is_diving: bool,
    /// Whether a fork or the end of a thread may then be seen to within the slice.
    stays_in_slice: bool,
    solver: Solver,
    /// The questions put to Z3, as of the last that a path depended on.
    z3_calls: u64,
    /// The steps that `execute` may still take, and those that it started with.
    fuel: u64,
    granted: u64,
    /// The most steps of one run.
    step_limit: u64,
    /// `Enter` pauses when the heap is longer than this. It is 0 when the clock should be read.
    alarm: usize,
    collect_at: usize,
    trail_limit: usize,
    /// Roughly the words visited since the clock was last read.
    effort: u64,
    /// The frames popped since `effort` was last brought up to date.
    returns: u64,
    steps: u64,
    surcharge: u64,
    /// The fields looked at to find large values ground.
    marking_visits: u64,
    /// The questions to Z3 that [`has_asked`](Self::has_asked) no longer counts.
    noticed_calls: u64,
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
    open_arms: refine::OpenArms,
    /// Whether what is running will be taken back.
    is_probing: bool,
    summariser: Option<&'t dyn Summariser>,
    /// In the machine of one call: its arguments, and the budget that it started with.
    call: Option<(Vec<Word>, u64)>,
    output: Vec<Term>,
    notes: notes::Notes,
}

/// How much effort passes between two looks at the clock, and what a step counts for.
const EFFORT_PER_POLL: u64 = 1 << 16;
const EFFORT_PER_STEP: u64 = 16;
const EFFORT_PER_RETURN: u64 = 2;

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
        let mut solver = Solver::new(task.bounds.watch().clone(), task.dump.clone())
            .repeatable(task.bounds.work().is_some());
        solver.frugal = task.is_frugal;
        Machine {
            task,
            code,
            points: &code.points,
            agenda: code.agenda,
            chain_end: Ok(0),
            returned: Word::END,
            heap,
            slots: code.ops.slots(),
            state,
            running: true,
            ending: None,
            abandoned: false,
            checkpoints,
            choices: dive::Choices::default(),
            is_diving: false,
            stays_in_slice: false,
            solver,
            z3_calls: 0,
            fuel: 0,
            granted: 0,
            step_limit: task.bounds.steps().unwrap_or(u64::MAX),
            alarm: collect_at,
            collect_at,
            trail_limit: nursery,
            effort: EFFORT_PER_POLL,
            returns: 0,
            steps: 0,
            surcharge: 0,
            marking_visits: 0,
            noticed_calls: 0,
            other_work: 0,
            distance: 0,
            left_out: None,
            solver_gave_up: false,
            unsupported: None,
            halted_at: code::FAIL,
            asking_at: 0,
            scratch: unify::Scratch::default(),
            open_arms: refine::OpenArms::new(code),
            is_probing: false,
            summariser: None,
            call: None,
            output: Vec::new(),
            notes: notes::Notes::new(code),
        }
    }

    /// Sets the running thread aside. If none is running, the handle is of one that ends at once.
    pub fn suspend(&mut self) -> Thread {
        if !std::mem::take(&mut self.running) {
            return Thread::ended();
        }
        self.checkpoints.add(&mut self.heap, &self.state, self.state.answer)
    }

    /// Makes `thread` the running thread. One that was still running is left out of the search.
    #[inline]
    pub fn resume(&mut self, thread: Thread) {
        self.abandoned |= self.running;
        self.ending = None;
        self.running = self.checkpoints.take(&mut self.heap, thread, &mut self.state);
    }

    /// Forgets every thread, and starts again at the root. Paths that the machine itself has left
    /// out stay so.
    pub fn restart(&mut self) {
        self.checkpoints.clear(&mut self.heap);
        self.state = State::start(&self.code.stages[0]);
        (self.abandoned, self.ending) = (false, None);
        self.enter_shard();
    }

    /// A machine for the same task, at its root.
    pub fn another(&self) -> Machine<'t> {
        Machine::new(self.task)
    }

    /// Restarts with known values in place of the unknowns, and [runs](Self::run) for at most `steps`
    /// with no regard to the first run's budget or to shards. It gives `None` if they are not such
    /// values, or if it had to stop.
    pub fn run_on(&mut self, args: &[Term], steps: u64) -> Option<Event> {
        self.restart();
        (self.running, self.state.place, self.state.budget) = (true, shard::OWN, u64::MAX);
        (args.len() == self.code.args.len()).then_some(())?;
        for (unknown, arg) in self.code.args.iter().zip(args) {
            let value = self.heap.term(arg)?;
            self.heap.set(unknown.address(), value);
        }
        let was_frugal = std::mem::replace(&mut self.solver.frugal, true);
        let event = self.run(steps);
        self.solver.frugal = was_frugal;
        event.ok()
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
        self.running || self.abandoned || self.checkpoints.waiting() + self.choices.len > 0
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

    /// The steps that a strategy does well to charge besides, for threads that look endless. They
    /// take no time, but [`run`](Self::run) counts them among its steps.
    #[inline]
    pub fn surcharge(&self) -> u64 {
        self.surcharge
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

    fn watch(&self) -> &'t Watch {
        self.task.bounds.watch()
    }

    #[inline]
    fn stage(&self) -> usize {
        self.heap.get(fixed::STAGE).value() as usize
    }

    fn is_tight(&self) -> bool {
        self.heap.get(fixed::TIGHT) != Word::END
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

    #[inline(always)]
    fn slot(&self, slot: Slot) -> Word {
        self.slots[slot as usize]
    }

    /// The value in `slot`, past any bound unknowns.
    #[inline(always)]
    fn value(&self, slot: Slot) -> Word {
        self.heap.deref(self.slot(slot))
    }

    #[inline(always)]
    fn put(&mut self, slot: Slot, word: Word) {
        self.slots[slot as usize] = word;
    }

    /// A frame that resumes at `point`, on top of the present one.
    #[inline(always)]
    fn frame(&mut self, point: PointId) -> Word {
        self.heap.frame(self.points, point, self.state.frame, &self.slots)
    }

    /// Pops the present frame, handing it `value`, and gives the place where it resumes.
    #[inline(always)]
    fn pop_frame(&mut self, value: Word) -> code::Pc {
        self.heap.pop(self.points, &mut self.state.frame, value, &mut self.slots)
    }

    /// Stops at the present instruction, which both threads will run again with their `answers`.
    #[inline(always)]
    fn fork(&mut self, point: PointId, answers: [u32; 2]) -> Break {
        self.state.frame = self.frame(point);
        Break::Fork(Answers::new(answers))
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
        Break::halt(if is_given { halt::OUTSIDE_DOMAIN } else { halt::STUCK })
    }

    fn keeps_stuck(&self) -> bool {
        self.code.stages[self.stage()].keeps_stuck
    }
}

const YES_OR_NO: [u32; 2] = [1, 2];

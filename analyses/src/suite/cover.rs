//! Makes only the tests that evaluate something new, for many functions at once.
//!
//! The machine notes the expressions that no test evaluates yet, so any other path costs no more than
//! its search. The functions take turns of growing work, so none starves another.

use std::collections::HashSet;
use std::time::Duration;

use forkwise_core::internal::machine::{Keep, Machine, Task};
use forkwise_core::internal::{Instrumenting, Path};
use forkwise_core::{Bounds, Entry, Mark, Outcome, Run, Span, Stop, Test};

use super::generate::{Tests, written};
use crate::brief::brief;
use crate::options::Options;
use crate::replay::confirm;
use crate::report::{Error, Summary, Witness};
use crate::run::on_machine;
use crate::search::{Analysis, Setback, search};

/// The work of a first turn. Each starts from the root, and repeats little if it is far the longer.
const FIRST_WORK: u64 = 2000;
const GROWTH: u64 = 4;

/// Under a deadline, a turn that takes far longer than its work usually does is cut short.
const LEAST_TIME: Duration = Duration::from_millis(50);
const MICROSECONDS_PER_WORK: u64 = 2;

/// Until a turn has this much work it does without slow arithmetic, and then every other turn does.
const WORK_FOR_Z3: u64 = 100_000;

/// The most steps of an example of an unfinished path: on `Concrete`, and then on the machine, which
/// gets more as the turns grow.
const BRIEF_STEPS: u64 = 300;
const SAMPLE_STEPS: u64 = 20_000;
const WORK_PER_SAMPLE_STEP: u64 = 8;

/// What an example that is given up counts for, in steps of a concrete run.
const WASTED_STEPS: u64 = 50;

/// Tests of `functions`, of one program, each of which evaluates an expression that `counts` and that
/// no earlier one does. A bound on work is that of each function's last turn.
///
/// The search is complete if each function has had all its paths, or can reach nothing more.
pub fn cover(
    functions: &[Entry],
    counts: impl Fn(Span) -> bool,
    options: &Options,
) -> Result<Tests, Error> {
    let subject = |function| Subject::new(function, &counts);
    let mut subjects = functions.iter().map(subject).collect::<Result<Vec<_>, _>>()?;
    let (mut all, mut covered) = (Tests::default(), HashSet::new());
    let (most, watch) = (options.bounds.work().unwrap_or(u64::MAX), options.bounds.watch());
    let mut work = FIRST_WORK.min(most);
    while watch.poll().is_ok() {
        let mut waiting = subjects.iter_mut().filter(|it| it.goes_on()).collect::<Vec<_>>();
        let count = waiting.len();
        for (done, subject) in waiting.iter_mut().enumerate() {
            subject.wanted.retain(|span| !covered.contains(span));
            if !subject.wanted.is_empty() && watch.poll().is_ok() {
                let is_stuck = !subject.stopped_by.is_some_and(is_temporary);
                subject.is_frugal =
                    !is_stuck && work != most && (work < WORK_FOR_Z3 || !subject.is_frugal);
                let turn = turn(options, work, count - done);
                all.summary.add(subject.take_turn(&mut covered, &turn, options)?);
            }
        }
        if count == 0 || work == most {
            break;
        }
        work = work.saturating_mul(GROWTH).min(most);
    }
    let open = subjects.iter().filter(|it| it.wanted.iter().any(|span| !covered.contains(span)));
    let stopped_by = open.filter_map(|it| it.stopped_by).min_by_key(|stop| !is_temporary(*stop));
    all.summary.stopped_by = stopped_by.map(|stop| watch.poll().err().unwrap_or(stop));
    for subject in subjects {
        all.tests.extend(subject.tests);
        all.unwritable.extend(subject.unwritable);
    }
    Ok(all)
}

/// The options of a turn of `work`, which shares the time that is left with `sharers` in all.
fn turn(options: &Options, work: u64, sharers: usize) -> Options {
    let mut watch = options.bounds.watch().clone();
    if let Some(left) = watch.time_left() {
        let usual = LEAST_TIME + Duration::from_micros(work.saturating_mul(MICROSECONDS_PER_WORK));
        let share = left / u32::try_from(sharers).unwrap_or(u32::MAX);
        watch = watch.with_timeout(usual.min(share.max(LEAST_TIME)));
    }
    options.clone().with_bounds(options.bounds.clone().with_watch(watch).with_work(work))
}

/// Whether a longer turn would see more.
fn is_temporary(stop: Stop) -> bool {
    matches!(stop, Stop::Work | Stop::Time)
}

struct Subject<'a> {
    function: &'a Entry,
    /// What it can reach, and no test had evaluated before its last turn.
    wanted: Vec<Span>,
    /// How its last turn ended, and whether that did without slow arithmetic.
    stopped_by: Option<Stop>,
    is_frugal: bool,
    tests: Vec<Test>,
    /// The first call that could not be written.
    unwritable: Option<String>,
}

impl<'a> Subject<'a> {
    fn new(function: &'a Entry, counts: impl Fn(Span) -> bool) -> Result<Subject<'a>, Error> {
        let marks = function.marked().stage()?.marks().into_iter();
        let wanted = marks.filter(|it| it.0 == Mark::Expression && counts(it.1)).map(|it| it.1);
        let (wanted, stopped_by) = (wanted.collect(), Some(Stop::Work));
        let (tests, unwritable) = Default::default();
        Ok(Subject { function, wanted, stopped_by, is_frugal: false, tests, unwritable })
    }

    fn goes_on(&self) -> bool {
        !self.wanted.is_empty()
            && self.stopped_by.is_some_and(|it| self.is_frugal || is_temporary(it))
    }

    fn take_turn(
        &mut self,
        covered: &mut HashSet<Span>,
        options: &Options,
        overall: &Options,
    ) -> Result<Summary, Error> {
        let (function, noting) = (self.function, self.function.noting(self.wanted.iter().copied()));
        let task = Task::new(&[(&noting, Keep::Results)], &options.path_bounds())?;
        let task = if self.is_frugal { task.frugal() } else { task };
        let steps = SAMPLE_STEPS + options.bounds.work().unwrap_or_default() / WORK_PER_SAMPLE_STEP;
        let bounds = options.run_bounds();
        let steps = bounds.steps().map_or(steps, |limit| limit.min(steps));
        let mut turn =
            Turn { subject: self, covered, overall, sampling: bounds.with_steps(steps), broken: 0 };
        let summary = search(task, options, Some(1), &mut turn)?;
        self.stopped_by = summary.stopped_by;
        Ok(summary.placed(function))
    }
}

/// Its one result is that nothing is left to cover.
struct Turn<'t, 'a> {
    subject: &'t mut Subject<'a>,
    covered: &'t mut HashSet<Span>,
    /// A call that is known to end may outlast the turn.
    overall: &'t Options,
    /// The bounds of a call that is not.
    sampling: Bounds,
    /// How many paths have been cut, or have come to something unsupported.
    broken: u64,
}

impl Analysis for Turn<'_, '_> {
    fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Setback> {
        if machine.has_choices() {
            // It has no single outcome.
            machine.leave_out(Stop::Unsupported);
        } else if !machine.is_whole() {
            // What the machine cannot do on unknowns, a run on an example may.
            self.broken += 1;
            if self.broken.is_power_of_two() {
                let path = machine.path()?;
                self.sample(machine, &path)?;
            }
        } else if machine.noted().next().is_some() {
            let path = machine.path()?;
            self.try_path(machine, &path, true)?;
        }
        self.deep(machine)
    }

    fn deep(&mut self, machine: &mut Machine<'_>) -> Result<bool, Setback> {
        for sighting in machine.take_sightings() {
            if sighting.spans.iter().any(|span| !self.covered.contains(span)) {
                self.sample(machine, &sighting.path)?;
            }
        }
        Ok(self.subject.wanted.is_empty())
    }
}

impl Turn<'_, '_> {
    /// Tries a path that has not ended by itself. Failing at that leaves nothing more out.
    fn sample(&mut self, machine: &mut Machine<'_>, path: &Path) -> Result<(), Setback> {
        self.sampling.watch().poll()?;
        match self.try_path(machine, path, false) {
            Err(Setback::LeftOut(_)) => Ok(()),
            result => result,
        }
    }

    /// The run of `witness` and what it evaluates. Unless it `is_sure` to end, it is soon given up.
    fn run(&self, witness: &Witness, is_sure: bool) -> Result<(Run, Vec<Span>), Setback> {
        let (function, bounds) = (self.subject.function, self.overall.run_bounds());
        let cover = |bounds: &Bounds| {
            let covered = function.cover(&witness.args, witness.oracle().padded(), bounds);
            let (run, spans) = covered.map_err(|error| Setback::Failed(error.into()))?;
            if let Outcome::Exhausted(stop) = run.outcome {
                Err(stop.into())
            } else {
                Ok((run, spans))
            }
        };
        if !is_sure {
            let brief = self.sampling.steps().map(|steps| steps.min(BRIEF_STEPS));
            let first = cover(&self.sampling.clone().with_steps(brief));
            let ends = || {
                let run = on_machine(function, &witness.args, &self.sampling);
                run.is_some_and(|(outcome, ..)| outcome.value().is_some())
            };
            if !matches!(first, Err(Setback::LeftOut(Stop::Steps))) || !ends() {
                return first;
            }
        }
        cover(&bounds)
    }

    /// Makes a test of the smallest example of `path`, if that ends and evaluates something new.
    fn try_path(
        &mut self,
        machine: &mut Machine<'_>,
        path: &Path,
        is_whole: bool,
    ) -> Result<(), Setback> {
        let function = self.subject.function;
        let example = machine.example(path)?.filter(|example| example.choices.is_empty());
        let Some(mut example) = example else { return Ok(()) };
        let (predicted, witness) = (example.outcomes.pop(), Witness::from(example));
        let (run, mut spans) =
            self.run(&witness, is_whole).inspect_err(|_| machine.spend(WASTED_STEPS))?;
        let run = confirm(function, &witness, predicted.as_ref(), run)?;
        let wanted: HashSet<_> = self.subject.wanted.iter().collect();
        spans.retain(|span| wanted.contains(span));
        if spans.is_empty() || run.outcome.value().is_none() {
            return Ok(());
        }
        let witness = witness.after([&run]);
        let Some(mut test) = written(function, &witness, &run.outcome, self.overall)? else {
            let call =
                function.function().map(|it| function.program().show_call(it, &witness.args));
            self.subject.unwritable = self.subject.unwritable.take().or(call);
            // Writing is slow, and would most likely fail again.
            machine.retire(spans);
            return Err(Stop::Unsupported.into());
        };
        let facts = brief(&path.condition(function.unknowns()));
        test.condition = facts.iter().map(|it| function.program().show_fact(it)).collect();
        self.subject.tests.push(test);
        self.covered.extend(&spans);
        self.subject.wanted.retain(|span| !self.covered.contains(span));
        machine.retire(spans);
        Ok(())
    }
}

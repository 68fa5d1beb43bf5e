//! The frame that every searching analysis fills in.

mod advice;
mod each;

use std::ops::DerefMut;

use forkwise_core::internal::Path;
use forkwise_core::internal::machine::{Machine, Task, Unseen};
use forkwise_core::tree::Command;
use forkwise_core::{Diagnostic, Entry, Example, Outcome, Stop};
use forkwise_strategies::internal::{Composer, Explored, Team, Visitor, explore};

pub(crate) use self::each::{count_whole, search_each, search_unordered};
use crate::options::Options;
use crate::report::{Error, Summary};

/// Why looking at one path gave nothing.
pub(crate) enum Setback {
    /// Only this path is left out, unless it is the time or an interrupt.
    LeftOut(Stop),
    Failed(Error),
}

impl From<Stop> for Setback {
    fn from(stop: Stop) -> Setback {
        Setback::LeftOut(stop)
    }
}

/// Looks at paths, and says of each whether it is a result.
pub(crate) trait Analysis {
    /// A path that has ended, by itself or at a bound.
    fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Setback>;

    /// A path that goes on, and may be long in ending.
    fn deep(&mut self, _: &mut Machine<'_>) -> Result<bool, Setback> {
        Ok(false)
    }

    /// Whether all that it gives is the number of whole paths.
    fn only_counts(&self) -> bool {
        false
    }

    /// As [`Visitor::give_way`].
    fn give_way(&mut self, _: &Machine<'_>) -> Result<u64, Stop> {
        Ok(u64::MAX)
    }
}

/// An analysis that can have copies of itself look at paths on other threads.
pub(crate) trait Divisible: Analysis {
    type Helper: Analysis + Send;

    /// One that knows what this does now, and has no result yet.
    fn helper(&self) -> Self::Helper;

    /// Learns what `helper` has, and takes at `most` so many of its `results`. Says how many it took.
    /// It may pass over only those that it has itself.
    fn absorb(&mut self, helper: Self::Helper, results: u64, most: u64) -> u64;

    /// Whether the order of the paths can be seen in what it gives, once it has had them all.
    fn needs_order(&self) -> bool {
        true
    }
}

impl<F: FnMut(&mut Machine<'_>) -> Result<bool, Setback>> Analysis for F {
    fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Setback> {
        self(machine)
    }
}

/// Fails if the machine's path through these `versions` of a function has made a choice.
pub(crate) fn refuse_choices(versions: &[Entry], machine: &Machine<'_>) -> Result<(), Setback> {
    if !machine.has_choices() {
        return Ok(());
    }
    let error = choosing(versions.iter().find(|it| may_choose(it)).unwrap_or(&versions[0]));
    Err(Setback::Failed(error.with_help("use `solve` to ask what it may give").into()))
}

/// The error for a `function` that reaches a choice.
pub(crate) fn choosing(function: &Entry) -> Diagnostic {
    let name = function.title();
    let message = format!("`{name}` reaches a choice, so it has no single outcome to compare");
    function.place(Diagnostic::at(function.span(), message))
}

/// Whether any code that `entry` can reach makes a choice or brings in an unknown.
pub(crate) fn may_choose(entry: &Entry) -> bool {
    let chooses = |command: &Command| matches!(command, Command::Choose(_) | Command::Unknown(_));
    entry.stage().is_ok_and(|tree| tree.statements().any(|it| chooses(&it.command)))
}

/// The machine's path and its smallest example, unless no values take it.
pub(crate) fn path_and_example(machine: &mut Machine<'_>) -> Result<Option<(Path, Example)>, Stop> {
    let path = machine.path()?;
    Ok(machine.example(&path)?.map(|example| (path, example)))
}

/// Searches `task` on this thread until `take` results are found.
pub(crate) fn search(
    task: Task,
    options: &Options,
    take: Option<u64>,
    analysis: &mut impl Analysis,
) -> Result<Summary, Error> {
    Driver::new(analysis, options, take).drive(task, |task, driver| {
        let (mut machine, composer) = (Machine::new(task), Composer::new(task));
        if options.is_composing() {
            machine = machine.with_summariser(&composer);
        }
        let stopped_by = explore(&mut machine, &*options.strategy, driver);
        let (mut explored, composed) = (Explored::by(&machine, stopped_by), composer.totals());
        explored.steps += composed.steps;
        explored.solver_calls += composed.solver_calls;
        driver.summary.summaries_reused = composed.reused;
        explored
    })
}

/// As [`search`], on as many threads as `options` allow. What a composer makes depends on the order
/// in which it is asked, so a search that has one stays on this thread.
pub(crate) fn search_together(
    task: Task,
    options: &Options,
    take: Option<u64>,
    analysis: &mut impl Divisible,
) -> Result<Summary, Error> {
    if options.is_composing() {
        return search(task, options, take, analysis);
    }
    Driver::new(analysis, options, take).drive(task, |task, driver| {
        // Workers take turns that turn out not to be needed, and those would be counted.
        let workers = if options.profiles { options.workers.with_jobs(1) } else { options.workers };
        workers.explore(Machine::new(task), &*options.strategy, driver)
    })
}

struct Driver<'a, D> {
    analysis: D,
    options: &'a Options,
    take: u64,
    summary: Summary,
    error: Option<Error>,
    /// Whether it is that of the whole search, rather than of a turn.
    leads: bool,
    /// Whether a helper had results beyond those that were wanted.
    has_surplus: bool,
}

impl<'a, D> Driver<'a, D> {
    fn new(analysis: D, options: &'a Options, take: Option<u64>) -> Driver<'a, D> {
        let (take, summary) = (take.unwrap_or(u64::MAX), Summary::default());
        Driver { analysis, options, take, summary, error: None, leads: true, has_surplus: false }
    }

    fn drive(
        mut self,
        task: Task,
        explore: impl FnOnce(&Task, &mut Self) -> Explored,
    ) -> Result<Summary, Error> {
        let task = task.with_smt_sink(self.options.smt_sink.clone());
        let task = match self.options.shard {
            _ if self.take == 0 => Err(Stop::Take),
            None => Ok(task),
            Some((index, count)) => task.shard(index, count).map(|(task, fingerprint)| {
                self.summary.division = Some(fingerprint);
                task
            }),
        };
        let task = match task {
            Ok(task) if self.options.is_composing() => task.composing(),
            Ok(task) => task,
            Err(stop) => return Ok(Summary { stopped_by: Some(stop), ..self.summary }),
        };
        let task = if self.options.profiles { task.profiled() } else { task };
        self.show_progress(0, 0);
        let explored = explore(&task, &mut self);
        self.summary.profile = self.options.profiles.then(|| advice::profile(&task).into());
        let Explored { stopped_by, steps, solver_calls, unsupported, .. } = explored;
        let stopped_by = self.has_surplus.then_some(Stop::Take).or(stopped_by);
        let stopped_by = stopped_by.or(self.options.shard.map(|_| Stop::Shard));
        let summary = Summary { stopped_by, steps, solver_calls, unsupported, ..self.summary };
        self.error.map_or(Ok(summary), Err)
    }

    fn show_progress(&mut self, steps: u64, solver_calls: u64) {
        if let Some(progress) = self.options.progress.as_ref().filter(|_| self.leads) {
            (self.summary.steps, self.summary.solver_calls) = (steps, solver_calls);
            progress(&self.summary);
        }
    }

    #[inline]
    fn tally(
        &mut self,
        machine: &mut Machine<'_>,
        result: Result<bool, Setback>,
    ) -> Result<bool, Stop> {
        match result {
            Ok(is_result) => {
                self.summary.results += u64::from(is_result);
                if self.summary.results < self.take { Ok(is_result) } else { Err(Stop::Take) }
            }
            Err(Setback::LeftOut(stop)) => {
                self.options.bounds.watch().poll()?;
                machine.leave_out(stop);
                Ok(false)
            }
            Err(Setback::Failed(error)) => {
                self.error = Some(error);
                Err(Stop::Interrupt)
            }
        }
    }
}

impl<D: DerefMut<Target: Analysis>> Visitor for Driver<'_, D> {
    fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Stop> {
        if machine.is_whole() {
            self.summary.paths += 1;
            self.summary.longest = self.summary.longest.max(machine.depth());
        } else if self.summary.unsupported_on.is_none()
            && machine.endings().any(|it| matches!(it, Outcome::Unsupported(_)))
        {
            let example = path_and_example(machine).ok().flatten();
            self.summary.unsupported_on =
                Some(example.map(|(_, it)| it.into()).unwrap_or_default());
        }
        let result = self.analysis.path(machine);
        self.tally(machine, result)
    }

    fn only_counts(&self) -> bool {
        self.analysis.only_counts() && self.options.take.is_none()
    }

    fn count(&mut self, unseen: Unseen) {
        self.summary.paths += unseen.paths;
        self.summary.results += unseen.paths;
        self.summary.longest = self.summary.longest.max(unseen.longest);
    }

    fn deep(&mut self, machine: &mut Machine<'_>) -> Result<(), Stop> {
        // The path is still to be explored, so a failure to sample it leaves nothing out.
        match self.analysis.deep(machine) {
            Err(Setback::LeftOut(_)) => self.options.bounds.watch().poll(),
            result => self.tally(machine, result).map(drop),
        }
    }

    fn give_way(&mut self, machine: &Machine<'_>) -> Result<u64, Stop> {
        self.analysis.give_way(machine)
    }

    fn progress(&mut self, machine: &Machine<'_>) {
        self.show_progress(machine.steps(), machine.solver_calls());
    }
}

impl<'a, A: Divisible> Team for Driver<'a, &mut A> {
    type Member = Driver<'a, Box<A::Helper>>;

    fn member(&self) -> Self::Member {
        let (helper, wanted) = (self.analysis.helper(), self.take - self.summary.results);
        let mut member = Driver::new(Box::new(helper), self.options, Some(wanted));
        (member.leads, member.summary.unsupported_on) =
            (false, self.summary.unsupported_on.clone());
        member
    }

    fn absorb(&mut self, member: Self::Member, so_far: &Explored) -> Result<(), Stop> {
        let (own, theirs) = (&mut self.summary, member.summary);
        let wanted = self.take - own.results;
        own.results += self.analysis.absorb(*member.analysis, theirs.results, wanted);
        own.paths += theirs.paths;
        own.longest = own.longest.max(theirs.longest);
        own.unsupported_on = own.unsupported_on.take().or(theirs.unsupported_on);
        self.show_progress(so_far.steps, so_far.solver_calls);
        if self.summary.results == self.take {
            self.has_surplus = theirs.results > wanted || member.error.is_some();
            return Err(Stop::Take);
        }
        self.error = member.error;
        if self.error.is_some() { Err(Stop::Interrupt) } else { Ok(()) }
    }

    fn needs_order(&self) -> bool {
        let bounds = &self.options.bounds;
        let is_finite = bounds.budget().or(bounds.depth()).is_some();
        let has_all =
            is_finite && self.take == u64::MAX && bounds.work().is_none_or(|it| it == u64::MAX);
        self.analysis.needs_order() || !has_all
    }
}

//! The frame that every searching analysis fills in.

use forkwise_core::machine::{Machine, Task};
use forkwise_core::{Diagnostic, Entry, Example, Outcome, Path, Stop};
use forkwise_strategies::{Composer, Visitor, explore};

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

    /// As [`Visitor::give_way`].
    fn give_way(&mut self, _: &Machine<'_>) -> Result<u64, Stop> {
        Ok(u64::MAX)
    }
}

impl<F: FnMut(&mut Machine<'_>) -> Result<bool, Setback>> Analysis for F {
    fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Setback> {
        self(machine)
    }
}

/// Whether every run of the machine's path ended by itself.
pub(crate) fn is_whole(machine: &Machine<'_>) -> bool {
    machine.endings().all(|it| !matches!(it, Outcome::Exhausted(_) | Outcome::Unsupported(_)))
}

/// Fails if the machine's path through `function` has made a choice.
pub(crate) fn refuse_choices(function: &Entry, machine: &Machine<'_>) -> Result<(), Setback> {
    if !machine.has_choices() {
        return Ok(());
    }
    let name = function.title();
    let error = Diagnostic::new(format!(
        "`{name}` reaches a choice, so it has no single outcome to compare"
    ));
    Err(Setback::Failed(error.with_help("use `solve` to ask what it may give").into()))
}

/// The machine's path and its smallest example, unless no values take it.
pub(crate) fn path_and_example(machine: &mut Machine<'_>) -> Result<Option<(Path, Example)>, Stop> {
    let path = machine.path()?;
    Ok(machine.example(&path)?.map(|example| (path, example)))
}

/// Searches `task` until `take` results are found.
pub(crate) fn search(
    task: Task,
    options: &Options,
    take: Option<u64>,
    analysis: &mut impl Analysis,
) -> Result<Summary, Error> {
    let task = task.with_smt_sink(options.smt_sink.clone());
    let task = if options.composes { task.composing() } else { task };
    let (mut machine, composer) = (Machine::new(&task), Composer::new(&task));
    if options.composes {
        machine = machine.with_summariser(&composer);
    }
    let take = take.unwrap_or(u64::MAX);
    let mut driver = Driver { analysis, options, take, summary: Summary::default(), error: None };
    driver.summary.stopped_by = match take {
        0 => Some(Stop::Take),
        _ => explore(&mut machine, &*options.strategy, &mut driver),
    };
    driver.update(&machine);
    let composed = composer.totals();
    driver.summary.steps += composed.steps;
    driver.summary.solver_calls += composed.solver_calls;
    driver.summary.summaries_reused = composed.reused;
    driver.summary.unsupported = machine.unsupported().cloned();
    driver.error.map_or(Ok(driver.summary), Err)
}

struct Driver<'a, A> {
    analysis: &'a mut A,
    options: &'a Options,
    take: u64,
    summary: Summary,
    error: Option<Error>,
}

impl<A> Driver<'_, A> {
    fn update(&mut self, machine: &Machine<'_>) {
        (self.summary.steps, self.summary.solver_calls) = (machine.steps(), machine.solver_calls());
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

impl<A: Analysis> Visitor for Driver<'_, A> {
    fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Stop> {
        if is_whole(machine) {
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
        self.update(machine);
        self.options.progress.iter().for_each(|progress| progress(&self.summary));
    }
}

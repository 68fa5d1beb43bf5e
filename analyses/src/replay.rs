//! Runs on [`Concrete`](forkwise_core::Concrete) what the search has found.

use forkwise_core::internal::machine::{Event, Machine};
use forkwise_core::{Bounds, Entry, Outcome, Run, Stop};

use crate::options::Options;
use crate::report::{Error, Witness};
use crate::run::{evaluate, on_machine};
use crate::search::Setback;

/// Some thousands of levels of recursion. An endless one would take gigabytes to meet the limit on
/// steps, so past this the machine says whether it does.
const FIRST_MEMORY: usize = 32 << 20;

/// Runs `witness`, with zeros for any input that it lacks. It fails if time or memory ran out,
/// which says nothing about the program.
pub(crate) fn run(entry: &Entry, witness: &Witness, bounds: &Bounds) -> Result<Run, Stop> {
    bounds.watch().poll()?;
    let endless = |outcome: &Outcome| matches!(outcome, Outcome::Exhausted(_));
    let run =
        evaluate(entry, &witness.args, &witness.oracle().padded(), bounds, FIRST_MEMORY, endless);
    match run.outcome {
        Outcome::Exhausted(stop @ (Stop::Time | Stop::Interrupt | Stop::Memory)) => Err(stop),
        _ => Ok(run),
    }
}

/// Tries calls on a machine, to spare `Concrete` those that show nothing. It never makes a finding.
pub(crate) struct Screen<'t>(Option<Machine<'t>>);

impl<'t> Screen<'t> {
    /// One for the task of `machine`. A profile would count its runs, so then it tries nothing.
    pub(crate) fn beside(machine: Option<&Machine<'t>>, options: &Options) -> Screen<'t> {
        Screen(machine.filter(|_| !options.profiles).map(Machine::another))
    }

    /// How a run of `witness` stands after at most `steps`, unless more than its arguments decide that.
    pub(crate) fn run(
        &mut self,
        witness: &Witness,
        steps: Option<u64>,
    ) -> Option<(Event, &mut Machine<'t>)> {
        let machine = self.0.as_mut().filter(|_| witness.input.is_empty())?;
        let event = machine.run_on(&witness.args, steps.unwrap_or(u64::MAX))?;
        (!matches!(event, Event::Fork(_)) && !machine.has_choices()).then_some((event, machine))
    }
}

/// The calls after which [`run_briefly`] asks the machine, which is a hundred times as fast.
const BRIEF: u64 = 256;

/// As [`run`], but it takes the machine's word that a long run does not end, and running out of
/// memory is an outcome. That is for a limit on memory that is the same everywhere.
pub(crate) fn run_briefly(entry: &Entry, witness: &Witness, bounds: &Bounds) -> Result<Run, Stop> {
    let steps = bounds.steps().map_or(BRIEF, |steps| steps.min(BRIEF));
    let (args, oracle) = (&witness.args, witness.oracle().padded());
    bounds.watch().poll()?;
    let mut run = entry.run(args, oracle.clone(), &bounds.clone().with_steps(steps));
    if matches!(run.outcome, Outcome::Exhausted(Stop::Steps | Stop::Memory)) {
        match on_machine(entry, args, bounds) {
            Some((end @ Outcome::Exhausted(_), steps, _)) => {
                (run.outcome, run.steps) = (end, steps)
            }
            Some(_) => return self::run(entry, witness, bounds),
            None => run = entry.run(args, oracle, bounds),
        }
    }
    match run.outcome {
        Outcome::Exhausted(stop @ (Stop::Time | Stop::Interrupt)) => Err(stop),
        _ => Ok(run),
    }
}

/// The concrete steps that take about as long as [`run_briefly`] took over `run`.
pub(crate) fn cost(run: &Run) -> u64 {
    match run.outcome {
        Outcome::Exhausted(_) => BRIEF + run.steps / 64,
        _ => run.steps + 1,
    }
}

/// Runs `witness`, which must give what the search `predicted` unless that met a bound.
pub(crate) fn replay(
    entry: &Entry,
    witness: &Witness,
    predicted: Option<&Outcome>,
    bounds: &Bounds,
) -> Result<Run, Setback> {
    confirm(entry, witness, predicted, run(entry, witness, bounds)?)
}

/// Checks a `run` of `witness` against what the search `predicted`.
pub(crate) fn confirm(
    entry: &Entry,
    witness: &Witness,
    predicted: Option<&Outcome>,
    run: Run,
) -> Result<Run, Setback> {
    match (predicted, &run.outcome) {
        (None | Some(Outcome::Exhausted(_) | Outcome::Unsupported(_)), _) => Ok(run),
        (Some(predicted), outcome) if predicted.predicts(outcome) => Ok(run),
        // Only a concrete run can see some mistakes of an interpreter, and it names them.
        (_, Outcome::Unsupported(refusal)) => Err(Setback::Failed(refusal.clone().into())),
        (Some(predicted), _) => Err(Setback::Failed(Error::Mismatch(format!(
            "`{}` on {:?} should give {predicted:?}, but gives {:?}",
            entry.title(),
            witness.args,
            run.outcome
        )))),
    }
}

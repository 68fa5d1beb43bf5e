//! Evaluates an expression on known values.

use forkwise_core::internal::machine::{Event, Keep, Machine, Task};
use forkwise_core::{Bounds, Entry, Int, Oracle, Outcome, Run, Stop, Term};

/// Evaluates `expression`, which has no unknowns and may read `input`.
///
/// It runs on `Concrete`. A run that needs more than 256 MiB there is done again on the machine,
/// unless it reads input or ends in a way that only `Concrete` can describe.
pub fn run(expression: &Entry, input: &[Int], bounds: &Bounds) -> Run {
    let oracle = Oracle::default().with_input(input.iter().cloned());
    evaluate(&expression.unabridged(), &[], &oracle, bounds, 256 << 20, |_| true)
}

/// Runs on `Concrete`, which takes some kilobytes for each level of a recursion where the machine
/// takes some words. Past `first_memory` bytes it takes the machine's outcome if that is `believed`.
pub(crate) fn evaluate(
    entry: &Entry,
    args: &[Term],
    oracle: &Oracle,
    bounds: &Bounds,
    first_memory: usize,
    believed: impl Fn(&Outcome) -> bool,
) -> Run {
    let on_concrete = |memory| {
        entry.run(
            args,
            oracle.clone(),
            &bounds.clone().with_watch(bounds.watch().clone().with_memory(memory)),
        )
    };
    let memory = bounds.watch().memory();
    let mut run = on_concrete(memory.min(first_memory));
    if run.outcome != Outcome::Exhausted(Stop::Memory) {
        return run;
    }
    match on_machine(entry, args, bounds).filter(|(outcome, ..)| believed(outcome)) {
        Some(ending) => (run.outcome, run.steps, run.output) = ending,
        None if memory > first_memory => run = on_concrete(memory),
        None => {}
    }
    run
}

/// The outcome, the steps and the output of a run that needs no input or choice, and is not stuck.
pub(crate) fn on_machine(
    entry: &Entry,
    args: &[Term],
    bounds: &Bounds,
) -> Option<(Outcome, u64, Vec<Term>)> {
    let bounds = &bounds.clone().with_work(None);
    let task = Task::new(&[(entry, Keep::Results)], bounds).ok()?.with_args(args).ok()?;
    let mut machine = Machine::new(&task);
    let path = match machine.run(u64::MAX) {
        Ok(Event::Path) if !machine.has_choices() && machine.unsupported().is_none() => {
            machine.path()
        }
        Ok(_) => return None,
        Err(stop) => Err(stop),
    };
    let outcome = match path {
        Ok(path) => {
            machine.example(&path).ok()?.filter(|it| it.input.is_empty())?.outcomes.pop()?
        }
        Err(stop) => Outcome::Exhausted(stop),
    };
    Some((outcome, machine.steps(), machine.take_output()))
}

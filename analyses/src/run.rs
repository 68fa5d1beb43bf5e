//! Evaluates an expression on known values.

use forkwise_core::machine::{Event, Keep, Machine, Task};
use forkwise_core::{Bounds, Entry, Int, Oracle, Outcome, Run, Stop};

/// The memory that [`Concrete`](forkwise_core::Concrete) is first given. It takes some kilobytes for
/// each level of a recursion, and the machine takes some words.
const CONCRETE_MEMORY: usize = 256 << 20;

/// Evaluates `expression`, which has no unknowns and may read `input`.
///
/// It runs on `Concrete`. A run that needs more than 256 MiB there is done again on the machine,
/// unless it reads input or ends in a way that only `Concrete` can describe.
pub fn run(expression: &Entry, input: &[Int], bounds: &Bounds) -> Run {
    let on_concrete = |memory| {
        let bounds = bounds.clone().with_watch(bounds.watch().clone().with_memory(memory));
        expression.run(&[], Oracle::default().with_input(input.iter().cloned()), &bounds)
    };
    let memory = bounds.watch().memory();
    let mut run = on_concrete(memory.min(CONCRETE_MEMORY));
    if run.outcome != Outcome::Exhausted(Stop::Memory) {
        return run;
    }
    match input.is_empty().then(|| on_machine(expression, bounds)).flatten() {
        Some(ending) => (run.outcome, run.steps) = ending,
        None if memory > CONCRETE_MEMORY => run = on_concrete(memory),
        None => {}
    }
    run
}

/// The outcome and the steps of an expression that has one path, and needs no input or choice.
fn on_machine(expression: &Entry, bounds: &Bounds) -> Option<(Outcome, u64)> {
    let task = Task::new(&[(expression, Keep::Results)], bounds).ok()?;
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
    Some((outcome, machine.steps()))
}

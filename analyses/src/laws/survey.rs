//! Lists the paths that one meaning finds.

use forkwise_core::internal::Path;
use forkwise_core::internal::machine::{Event, Machine, Task};
use forkwise_core::{Bounds, Entry, Outcome, Route, Stop};

use super::input_error;
use crate::report::Witness;
use crate::search::Setback;

pub(super) const MACHINE: &str = "the machine";
pub(super) const SYMBOLIC: &str = "`Symbolic`";

/// Every path, whatever its outcome.
pub(super) struct Survey {
    pub(super) meaning: &'static str,
    pub(super) paths: Vec<Path>,
    /// One for each path.
    pub(super) examples: Vec<Witness>,
    /// Why some inputs may be on none of the paths.
    pub(super) stopped_by: Option<Stop>,
}

impl Survey {
    fn new(meaning: &'static str) -> Survey {
        Survey { meaning, paths: Vec::new(), examples: Vec::new(), stopped_by: None }
    }

    pub(super) fn of_machine(task: &Task, most: u64) -> Result<Survey, Setback> {
        let (mut survey, mut machine) = (Survey::new(MACHINE), Machine::new(task));
        let mut waiting = Vec::new();
        loop {
            match machine.run(u64::MAX)? {
                Event::Fork(others) => waiting.push(others),
                Event::Path if survey.paths.len() as u64 == most => {
                    return Ok(Survey { stopped_by: Some(Stop::Take), ..survey });
                }
                Event::Path => {
                    let path = machine.path()?;
                    let Some(example) = machine.example(&path)? else {
                        let what =
                            format!("no values take the machine's path {:?}", path.general());
                        return Err(Setback::Failed(crate::Error::Mismatch(what)));
                    };
                    survey.examples.push(example.into());
                    survey.paths.push(path);
                }
                _ => {}
            }
            if !machine.is_running() {
                let Some(thread) = waiting.pop() else { break };
                machine.resume(thread);
            }
        }
        // A path that is cut is still listed. Only one that the solver gives up on is not.
        survey.stopped_by = machine.solver_gave_up().then_some(Stop::Solver);
        Ok(survey)
    }

    pub(super) fn of_symbolic(
        entry: &Entry,
        bounds: &Bounds,
        most: u64,
    ) -> Result<Survey, Setback> {
        let (mut survey, mut next) = (Survey::new(SYMBOLIC), Some(Route::first()));
        for _ in 0..most {
            let Some(route) = next else { return Ok(survey) };
            bounds.watch().poll()?;
            let trace = entry.trace(route, bounds).map_err(input_error)?;
            next = trace.next_route();
            match trace.example.clone() {
                Some(example) if trace.outcome != Outcome::Exhausted(Stop::Solver) => {
                    survey.examples.push(example.into());
                    survey.paths.push(trace.into());
                }
                _ => survey.stopped_by = Some(Stop::Solver),
            }
        }
        Ok(Survey { stopped_by: next.map(|_| Stop::Take).or(survey.stopped_by), ..survey })
    }
}

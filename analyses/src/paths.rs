//! Finds one call for each path through a function.

use forkwise_core::internal::machine::{Keep, Machine, Task};
use forkwise_core::{Entry, Fact, Outcome, Term};

use crate::options::Options;
use crate::replay::replay;
use crate::report::{Error, Summary, Witness};
use crate::search::{count_whole, path_and_example, search_each};

/// A path that returns or throws, and the smallest call that takes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PathCall {
    /// The call, which has been replayed.
    pub witness: Witness,
    /// What it gives.
    pub outcome: Outcome,
    /// What the parameters must meet to take this path.
    pub condition: Vec<Fact>,
    /// The arguments, with `_` for the parts that the path never looks at.
    pub shape: Vec<Term>,
}

/// Gives `found` each path through `function` as it is found. Paths that are stuck are not paths.
pub fn paths(
    function: &Entry,
    options: &Options,
    found: impl FnMut(PathCall),
) -> Result<Summary, Error> {
    let bounds = options.path_bounds();
    let task = Task::new(&[(function, Keep::Results)], &bounds)?;
    let look = |machine: &mut Machine<'_>| {
        if !machine.is_whole() {
            return Ok(None);
        }
        let Some((path, mut example)) = path_and_example(machine)? else { return Ok(None) };
        let (predicted, witness) = (example.outcomes.pop(), Witness::from(example));
        let run = replay(function, &witness, predicted.as_ref(), &bounds)?;
        Ok(Some(PathCall {
            witness: witness.after([&run]),
            outcome: run.outcome,
            condition: path.condition(function.unknowns()),
            shape: path.shape(),
        }))
    };
    let summary = search_each(task, options, look, found)?;
    Ok(summary.placed(function))
}

/// As [`paths`], but only counts them, without building or replaying them.
pub fn count_paths(function: &Entry, options: &Options) -> Result<Summary, Error> {
    let task = Task::counting(&[(function, Keep::Results)], &options.path_bounds())?;
    Ok(count_whole(task, options)?.placed(function))
}

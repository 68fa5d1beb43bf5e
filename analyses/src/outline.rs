//! Lists the paths through a function's own body, with its calls left unexpanded.

use forkwise_core::Entry;
use forkwise_core::internal::machine::{Keep, Machine, Task};
use forkwise_core::internal::{Instrumenting, Outline};

use crate::brief::brief;
use crate::options::Options;
use crate::report::{Error, Summary};
use crate::rounds::shortest_first;
use crate::search::search;

/// The summaries of `function`, the simplest first. Each call is taken to return some value of its
/// sort, so there may be one that no run follows. A loop or a local function has one for each number
/// of turns, so `options` should [take](Options::with_take) only some.
pub fn outlines(function: &Entry, options: &Options) -> Result<(Vec<Outline>, Summary), Error> {
    let task = Task::new(&[(&function.outlined(), Keep::Results)], &options.path_bounds())?;
    let mut outlines = Vec::new();
    let summary =
        search(task, &shortest_first(options), options.take, &mut |machine: &mut Machine<'_>| {
            let outline = if machine.is_whole() {
                machine.path()?.outline(function.unknowns())
            } else {
                None
            };
            Ok(outline.map(|outline| outlines.push(outline)).is_some())
        })?;
    outlines.iter_mut().for_each(|outline| outline.condition = brief(&outline.condition));
    outlines.sort_by_key(|outline| outline.calls.len());
    Ok((outlines, summary))
}

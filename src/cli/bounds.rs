//! From the flags to the bounds of a command. Asking for them ends loading, and starts its clock.

use std::collections::HashSet;
use std::time::Duration;

use forkwise_core::tree::{Command, Tree};
use forkwise_core::{Bounds, Diagnostic, Entry, Name, Shape, Watch};

use super::args::Limits;
use super::guard::Guard;
use super::memory;
use super::page::Page;
use super::session::Session;

const SEARCH_TIME: Duration = Duration::from_secs(10);
const STEPS_TO_RUN: u64 = 100_000_000;
const STEPS_IN_SEARCH: u64 = 1_000_000;

/// Those of a command that runs `entry` once.
pub(super) fn of_run(session: &Session, entry: &Entry, limits: &Limits) -> Bounds {
    start(session, &[entry], limits, None, STEPS_TO_RUN)
}

/// Those of a command that searches `entries`.
pub(super) fn of_search(session: &Session, entries: &[&Entry], limits: &Limits) -> Bounds {
    let patience = if session.is_timed { SEARCH_TIME } else { 30 * SEARCH_TIME };
    let is_bounded = limits.budget.or(limits.work).is_some();
    start(session, entries, limits, (!is_bounded).then_some(patience), STEPS_IN_SEARCH)
}

/// As [`of_search`], for a command that bounds each search by `work` rather than by time, unless
/// the flags say otherwise.
pub(super) fn of_work(session: &Session, entries: &[&Entry], limits: &Limits, work: u64) -> Bounds {
    start(session, entries, limits, None, STEPS_IN_SEARCH).with_work(limits.work.unwrap_or(work))
}

/// `bounds`, with one of so many equal `parts` of the time that is left.
pub(super) fn share(bounds: &Bounds, parts: usize) -> Bounds {
    let (watch, parts) = (bounds.watch(), u32::try_from(parts.max(1)).unwrap_or(u32::MAX));
    let share = watch.time_left().map(|left| left / parts);
    bounds.clone().with_watch(share.into_iter().fold(watch.clone(), Watch::with_timeout))
}

/// `timeout` and `steps` are the command's defaults.
fn start(
    session: &Session,
    entries: &[&Entry],
    limits: &Limits,
    timeout: Option<Duration>,
    steps: u64,
) -> Bounds {
    session.start();
    let bounds = Bounds::default()
        .with_budget(limits.budget)
        .with_depth(limits.depth)
        .with_work(limits.work)
        .with_steps(Some(limits.steps.unwrap_or(steps)).filter(|&steps| steps > 0))
        .with_watch(watch(session, limits, timeout));
    let bounds = limits.cost.iter().fold(bounds, |it, (name, cost)| it.with_cost(name, *cost));
    if !limits.cost.is_empty() {
        warn_of_idle_costs(session, entries, &limits.cost);
    }
    session.draw(|page| page.bound(&bounds, limits.timeout));
    bounds
}

/// The watch of the command's own work. The guard is told of it.
fn watch(session: &Session, limits: &Limits, default: Option<Duration>) -> Watch {
    let untimed = memory::limited(&session.watch, limits.memory);
    let counts_loading = session.guard.as_ref().filter(|_| limits.timeout.is_some());
    let spent = counts_loading.map(Guard::time_spent).unwrap_or_default();
    let time = limits.timeout.or(default).filter(|it| !it.is_zero());
    let time = time.map(|it| it.saturating_sub(spent));
    let within =
        |time: Option<Duration>| time.into_iter().fold(untimed.clone(), Watch::with_timeout);
    if let Some(guard) = &session.guard {
        // The runs that fill a page come on top.
        let page = session.page.borrow().as_ref().map(|_| Page::time(limits.timeout));
        guard.hold_to(&within(time.map(|it| it.saturating_add(page.unwrap_or_default()))));
    }
    within(time)
}

fn warn_of_idle_costs(session: &Session, entries: &[&Entry], costs: &[(String, u32)]) {
    let trees = entries.iter().filter_map(|entry| entry.stage().ok());
    let (mut known, mut seen) = (Vec::new(), HashSet::new());
    known.extend(trees.flat_map(|tree| costed_names(&tree)).filter(|name| seen.insert(*name)));
    for (name, _) in costs.iter().filter(|(name, _)| !seen.contains(&Name::new(name))) {
        let message = format!("`--cost` names `{name}`, which is never called or matched here");
        session.console.warning(&Diagnostic::new(message).suggesting(name, &known));
    }
}

/// The functions that `tree` defines and the constructors that it matches.
fn costed_names(tree: &Tree) -> Vec<Name> {
    let shapes = tree.statements().flat_map(|statement| match &statement.command {
        Command::Switch(_, shapes, _) => shapes.as_slice(),
        _ => &[],
    });
    let constructors = shapes.filter_map(|shape| match shape {
        Shape::Data(name, _) => Some(*name),
        _ => None,
    });
    tree.functions.iter().map(|function| function.signature.name).chain(constructors).collect()
}

#[cfg(test)]
mod tests {
    use std::io::sink;

    use super::*;
    use crate::cli::catalog::Catalog;
    use crate::cli::console::Console;
    use crate::cli::guard::Ending;

    /// The hours that a search and its guard are given by `flags`.
    fn hours(flags: &str) -> [u64; 2] {
        let (catalog, folder) = (Catalog::new(), tempfile::tempdir().unwrap());
        let arguments = catalog.parse(format!("it paths a f {flags}").split(' ')).unwrap();
        let (limits, watch) = (arguments.command.limits().unwrap(), Watch::default());
        let console = Console::new(sink(), sink(), watch.clone());
        let guard = Guard::post(&console, &watch, Some(limits), Ending::PLAIN);
        let session = Session::new(&catalog, console, watch, folder.path(), &arguments);
        let session = session.guarded(guard);
        if let Some((path, title)) = arguments.command.page() {
            session.page.replace(Some(Page::new(folder.path(), path, title).unwrap()));
        }
        let bounds = of_search(&session, &[], limits);
        let left = [bounds.watch().time_left(), session.guard.as_ref().and_then(Guard::time_left)];
        left.map(|it| it.unwrap().as_secs().div_ceil(3600))
    }

    #[test]
    fn the_guard_allows_for_the_time_that_a_page_takes_after_the_search() {
        assert_eq!(hours("--timeout 3600"), [1, 1]);
        assert_eq!(hours("--timeout 3600 --html a.html"), [1, 2]);
    }
}

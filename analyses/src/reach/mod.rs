//! Looks for input that takes a run to a place in the source.

mod attempt;
mod target;

use forkwise_core::tree::{Block, End, Tree};
use forkwise_core::{Entry, Program, Span, Stop};

use self::attempt::{Attempt, Found};
pub use self::target::Target;
use crate::options::Options;
use crate::report::{Error, Report, Summary, Witness};

/// Where a search for a target starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Direction {
    /// At the entry, preferring paths that are near the target.
    Forward,
    /// At the target, looking up only the values that getting there depends on.
    Backward,
    /// At both, in turns of equal work.
    #[default]
    Both,
}

/// A run that comes to a target.
#[derive(Clone)]
#[non_exhaustive]
pub struct Arrival {
    /// Where it starts.
    pub entry: Entry,
    /// What it is given. The input is as much as it reads before the target.
    pub witness: Witness,
    /// The part of the target that it comes to.
    pub at: Span,
    /// The search that found it: never [`Both`](Direction::Both).
    pub direction: Direction,
}

/// Where runs start when no function is named: at `main`, or else at any public function.
pub fn to_reach_from(program: &Program) -> Vec<Entry> {
    let public = program.functions().iter().filter(|function| function.public);
    let all = |_| public.map(|function| program.entry_at(function)).collect();
    program.function("main").map_or_else(all, |main| vec![main])
}

/// Looks for a run from one of `entries` that comes to `target`; or for as many as the options take,
/// each along a path of its own. The verdict is `Proved` if there is none.
pub fn reach(
    entries: &[Entry],
    target: &Target,
    direction: Direction,
    options: &Options,
) -> Result<Report<Arrival>, Error> {
    Ok(reach_each(entries, std::slice::from_ref(target), direction, options)?.remove(0))
}

/// The work that each search gets in the first round, and how that grows.
const FIRST_ALLOWANCE: u64 = 1 << 17;
const GROWTH: u64 = 8;

/// As [`reach`], for each of `targets`.
///
/// There is a search for each target and entry. They get the same allowance of work, and those that
/// need more start again with a larger one. So none starves another, and only one holds memory.
pub fn reach_each(
    entries: &[Entry],
    targets: &[Target],
    direction: Direction,
    options: &Options,
) -> Result<Vec<Report<Arrival>>, Error> {
    let mut tallies: Vec<_> =
        targets.iter().map(|_| (Found::new(options), Summary::default())).collect();
    let (mut open, mut allowance) = (pairs(entries, targets)?, FIRST_ALLOWANCE);
    while !open.is_empty() {
        let limit = if open.len() == 1 { u64::MAX } else { allowance };
        for (index, entry) in std::mem::take(&mut open) {
            let (found, total) = &mut tallies[index];
            if let Some(stop) =
                found.is_enough().then_some(Stop::Take).or(options.bounds.watch().poll().err())
            {
                total.stopped_by = Some(stop);
                continue;
            }
            let attempt = Attempt::new(entry, &targets[index], direction, options, limit, found);
            let (summary, is_over) = attempt.run()?;
            total.steps += summary.steps;
            total.solver_calls += summary.solver_calls;
            if is_over {
                total.stopped_by = summary.stopped_by.or(total.stopped_by);
                total.unsupported = total.unsupported.take().or(summary.unsupported);
            } else {
                open.push((index, entry));
            }
        }
        allowance = allowance.saturating_mul(GROWTH);
    }
    let report = |(found, summary): (Found, Summary)| {
        let results = found.arrivals.len() as u64;
        Report::new(found.arrivals, true, Summary { results, ..summary })
    };
    Ok(tallies.into_iter().map(report).collect())
}

/// The position of each target, with each entry that may lead to it. Those whose trees hold the
/// target come first. The others matter only if they hold something that cannot be run.
fn pairs<'e>(entries: &'e [Entry], targets: &[Target]) -> Result<Vec<(usize, &'e Entry)>, Error> {
    if let ([entry], [_]) = (entries, targets) {
        return Ok(vec![(0, entry)]);
    }
    let (mut likely, mut possible) = (Vec::new(), Vec::new());
    for entry in entries {
        let tree = entry.marked().stage()?;
        let marks: std::collections::HashSet<_> = tree.marks().into_iter().collect();
        let has_gap = blocks(&tree).any(|block| matches!(block.end, End::Unsupported(_)));
        for (index, target) in targets.iter().enumerate() {
            if target.marks.iter().any(|mark| marks.contains(mark)) {
                likely.push((index, entry));
            } else if has_gap {
                possible.push((index, entry));
            }
        }
    }
    Ok([likely, possible].concat())
}

fn blocks(tree: &Tree) -> impl Iterator<Item = &Block> {
    let bodies = tree.functions.iter().map(|function| &function.body);
    std::iter::once(&tree.entry).chain(bodies).flat_map(Block::blocks)
}

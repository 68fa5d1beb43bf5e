//! Looks for input that takes a run to a place in the source.

mod attempt;
mod library;
mod target;

use std::collections::HashSet;

use forkwise_core::tree::End;
use forkwise_core::{Diagnostic, Entry, Program, Span, Stop};

use self::attempt::{Attempt, Found};
use self::library::Library;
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
#[derive(Clone, Debug)]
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

/// Where runs start when no function is named: at `main`, or else at any public or exported one.
pub fn to_reach_from(program: &Program) -> Vec<Entry> {
    let public = program.functions().iter().filter(|it| it.public || it.exported);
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
const FIRST_ALLOWANCE: u64 = 1 << 12;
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
    let jobs = jobs(entries, targets)?;
    let (mut open, mut allowance) = (Vec::from_iter(&jobs), FIRST_ALLOWANCE);
    while !open.is_empty() {
        let limit = if open.len() == 1 { u64::MAX } else { allowance };
        for job in std::mem::take(&mut open) {
            let wanting = job.targets.iter().find(|index| !tallies[**index].0.is_enough());
            let (mut summary, is_over) = match (wanting, options.bounds.watch().poll()) {
                (Some(&index), Ok(())) => {
                    let (target, found) = (&targets[index], &mut tallies[index].0);
                    Attempt::new(job.entry, target, direction, options, limit, found).run()?
                }
                (Some(_), Err(stop)) => (Summary::stopped(stop), true),
                (None, _) => (Summary::stopped(Stop::Take), true),
            };
            if !is_over {
                (summary.stopped_by, summary.unsupported) = (None, None);
                open.push(job);
            }
            for index in &job.targets {
                tallies[*index].1.add(summary.clone());
                // The work was done once, for all of them.
                (summary.steps, summary.solver_calls) = (0, 0);
            }
        }
        allowance = allowance.saturating_mul(GROWTH);
    }
    let is_proved = |(found, total): &Tally| found.arrivals.is_empty() && total.is_complete();
    if options.is_library && tallies.iter().any(is_proved) {
        let mut library = Library::new(entries, &options.bounds)?;
        let mut doubt = |index: usize, why: &mut dyn FnMut(&mut Library) -> Option<Diagnostic>| {
            if is_proved(&tallies[index])
                && let Some(why) = why(&mut library)
            {
                let total = &mut tallies[index].1;
                (total.stopped_by, total.unsupported) = (Some(Stop::Unsupported), Some(why));
            }
        };
        for job in jobs.iter().filter(|job| job.holds_target) {
            doubt(job.targets[0], &mut |library| library.beyond_one_call(job.entry));
        }
        for (index, target) in targets.iter().enumerate() {
            doubt(index, &mut |library| library.beyond_functions(target));
        }
    }
    let report = |(found, mut summary): (Found, Summary)| {
        if found.is_enough() && !matches!(summary.stopped_by, None | Some(Stop::Interrupt)) {
            summary.stopped_by = Some(Stop::Take);
        }
        summary.results = found.arrivals.len() as u64;
        Report::new(found.arrivals, true, summary)
    };
    Ok(tallies.into_iter().map(report).collect())
}

/// What has been found of one target, and how far its searches went.
type Tally = (Found, Summary);

/// One search from one entry.
struct Job<'e> {
    entry: &'e Entry,
    /// The position of a target that its tree holds. Or else those of all the others, which a run can
    /// come to only through something that cannot be run: one search settles that for them all.
    targets: Vec<usize>,
    holds_target: bool,
}

/// Those that hold their target come first.
fn jobs<'e>(entries: &'e [Entry], targets: &[Target]) -> Result<Vec<Job<'e>>, Error> {
    if let ([entry], [_]) = (entries, targets) {
        return Ok(vec![Job { entry, targets: vec![0], holds_target: true }]);
    }
    let mut jobs = Vec::new();
    for entry in entries {
        let tree = entry.marked().stage()?;
        let marks: HashSet<_> = tree.marks().into_iter().collect();
        let is_held = |index: &usize| targets[*index].marks.iter().any(|it| marks.contains(it));
        let (held, others): (Vec<_>, _) = (0..targets.len()).partition(is_held);
        jobs.extend(held.into_iter().map(|it| Job {
            entry,
            targets: vec![it],
            holds_target: true,
        }));
        if !others.is_empty() && tree.blocks().any(|it| matches!(it.end, End::Unsupported(_))) {
            jobs.push(Job { entry, targets: others, holds_target: false });
        }
    }
    jobs.sort_by_key(|job| !job.holds_target);
    Ok(jobs)
}

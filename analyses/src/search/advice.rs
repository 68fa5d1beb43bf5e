//! Tries costs on short searches, to find those that would make better use of a budget.

use std::cmp::Reverse;
use std::time::Duration;

use forkwise_core::internal::machine::{Machine, Site, Task};
use forkwise_core::{Bounds, Location, Name, Stop};
use forkwise_strategies::DepthFirst;
use forkwise_strategies::internal::{Visitor, explore};
use indexmap::IndexMap;

use crate::profile::{Advice, Profile, Size};

/// The work of a search that costs are compared on, and how much more one of them may lead to.
const WORK: u64 = 200_000;
const GROWTH: u64 = 4;
const LARGEST_BUDGET: u64 = 200;

/// All of the trials come after the search's own time is over.
const PATIENCE: Duration = Duration::from_secs(20);

const MOST_TRIED: usize = 5;
const MOST_ADVISED: usize = 3;

/// How many times better a cost must make a search.
const LEAST_GAIN: f64 = 1.25;

/// A search that is made smaller must still spread over the code nearly as evenly.
const LEAST_SPREAD: f64 = 0.95;

/// A short search of every path within a budget.
struct Trial {
    size: Size,
    is_cut: bool,
    /// The calls and forks of each place.
    visits: IndexMap<Location, u64>,
}

impl Trial {
    /// For each place of this trial, the factor by which its share of the steps is greater in `other`.
    fn shifts(&self, other: &Trial) -> impl Iterator<Item = (&Location, f64)> {
        let share = |trial: &Trial, at: &Location| {
            (trial.visits.get(at).map_or(0.5, |it| *it as f64)) / trial.size.steps.max(1) as f64
        };
        // What runs once before the first fork has a greater share of any smaller search.
        let places = self.visits.iter().filter(|(_, visits)| **visits > 1).map(|(at, _)| at);
        places.map(move |at| (at, share(other, at) / share(self, at)))
    }

    /// The geometric mean of those. Busy places keep their shares, so it tells of the rare ones.
    fn spread(&self, other: &Trial) -> f64 {
        let logarithms = Vec::from_iter(self.shifts(other).map(|(_, factor)| factor.ln()));
        (logarithms.iter().sum::<f64>() / logarithms.len().max(1) as f64).exp()
    }
}

/// The profile of `task`, which has been searched.
pub(super) fn profile(task: &Task) -> Profile {
    let watch = task.bounds().watch().clone().without_timeout().with_timeout(PATIENCE);
    let (sites, bounds) = (task.profile(), task.bounds().clone().with_watch(watch));
    Profile { advice: advise(task, &sites, &bounds).unwrap_or_default(), sites }
}

/// There is none to give if no budget cuts a path.
fn advise(task: &Task, sites: &[Site], bounds: &Bounds) -> Option<Vec<Advice>> {
    let (budget, plain) = largest_short_search(task, bounds)?;
    let (before, bounds) =
        (plain.size, bounds.clone().with_budget(budget).with_work(GROWTH * WORK));
    let best = |costs: Vec<(Name, u32)>, merit: &dyn Fn(&Trial) -> Option<f64>| {
        let tried = costs.into_iter().filter_map(|(name, cost)| {
            let trial = measure(task, &bounds.clone().with_cost(name, cost))?;
            let gains = plain.shifts(&trial).filter(|(_, factor)| *factor >= LEAST_GAIN);
            let favours = gains.max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| (it.0.clone(), it.1));
            Some((
                merit(&trial)?,
                Advice { name, cost, budget, before, after: trial.size, favours },
            ))
        });
        let mut tried = Vec::from_iter(tried);
        tried.sort_by(|a, b| b.0.total_cmp(&a.0));
        tried.sort_by_key(|(_, advice)| advice.favours.is_none());
        tried.into_iter().take(MOST_ADVISED).map(|(_, advice)| advice)
    };

    // A constructor with no rival would only do what a smaller budget does.
    let rivals = sites.iter().filter(|site| site.constructors.len() > 1);
    let dearer = commonest(rivals.flat_map(|site| site.constructors.clone()));
    let dearer = dearer.map(|name| (name, bounds.match_cost(name).saturating_add(1))).collect();
    let saving = |trial: &Trial| {
        let (saving, spread) =
            (before.steps as f64 / trial.size.steps.max(1) as f64, plain.spread(trial));
        (saving >= LEAST_GAIN && spread >= LEAST_SPREAD).then_some(saving * spread)
    };

    // One that builds the input would build it without end.
    let builds = |name| sites.iter().any(|it| it.function == name && !it.constructors.is_empty());
    let helpers = sites.iter().filter(|site| site.calls > 0 && !builds(site.function));
    let free = commonest(helpers.filter_map(|site| Some((site.function?, site.calls))));
    let paths_per_step = |size: Size| size.paths as f64 / size.steps.max(1) as f64;
    let yield_of = |trial: &Trial| {
        let gain = paths_per_step(trial.size) / paths_per_step(before).max(f64::MIN_POSITIVE);
        (gain >= LEAST_GAIN).then_some(gain)
    };

    let free = best(free.map(|name| (name, 0)).collect(), &yield_of);
    Some(free.chain(best(dearer, &saving)).collect())
}

fn commonest(counts: impl Iterator<Item = (Name, u64)>) -> impl Iterator<Item = Name> {
    let mut sums = IndexMap::<_, u64>::new();
    counts.for_each(|(name, count)| *sums.entry(name).or_default() += count);
    sums.sort_by_key(|_, count| Reverse(*count));
    sums.into_keys().take(MOST_TRIED)
}

/// The largest budget, up to that of `bounds`, under which every path is soon found.
fn largest_short_search(task: &Task, bounds: &Bounds) -> Option<(u64, Trial)> {
    let most = bounds.budget().unwrap_or(u64::MAX).min(LARGEST_BUDGET);
    let budgets = std::iter::successors(Some(most.min(1)), |budget| {
        (*budget < most).then(|| (budget + (budget / 8).max(1)).min(most))
    });
    let mut largest = None;
    for budget in budgets {
        match measure(task, &bounds.clone().with_budget(budget).with_work(WORK)) {
            Some(trial) if trial.is_cut => largest = Some((budget, trial)),
            Some(_) => return None,
            None => break,
        }
    }
    largest
}

/// The whole search within `bounds`, unless it is too long.
fn measure(task: &Task, bounds: &Bounds) -> Option<Trial> {
    struct Count(u64);
    impl Visitor for Count {
        fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Stop> {
            self.0 += u64::from(machine.is_whole());
            Ok(false)
        }
    }
    let task = task.within(bounds).ok()?.profiled();
    let (mut machine, mut count) = (Machine::new(&task), Count(0));
    let stopped_by = explore(&mut machine, &DepthFirst, &mut count);
    let size = Size { paths: count.0, steps: machine.steps() };
    let mut visits = IndexMap::new();
    for site in task.profile().into_iter().filter(|site| site.calls + site.forks > 0) {
        site.at
            .into_iter()
            .for_each(|at| *visits.entry(at).or_default() += site.calls + site.forks);
    }
    (!machine.has_unexplored()).then_some(Trial { size, is_cut: stopped_by.is_some(), visits })
}

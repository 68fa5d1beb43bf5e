//! Compositional search: a call takes the summaries of its function, which are made only once.
//!
//! It goes top-down. The summaries of a function under some budget are made when a thread first
//! calls it so, by a search of its body on fresh unknowns, in which each inner call takes summaries
//! in turn. That search drops a branch as soon as its condition cannot be met, and so does the
//! caller's after each summary that it takes.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use forkwise_core::internal::machine::{
    Call, Event, Machine, Summaries, Summariser, Summary, Task,
};
use forkwise_core::recurse;

/// Makes summaries on demand, and keeps them by function and by what is left of the bounds.
///
/// Fresh unknowns may take far more paths than a caller's arguments can. So a call whose summaries
/// would be too many is run as usual, and the calls inside it are tried instead.
pub struct Composer<'t> {
    task: &'t Task,
    cache: Mutex<Cache>,
}

/// What a [`Composer`] has done.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Composed {
    /// How often a summary was taken, besides the first time for each.
    pub reused: u64,
    /// The steps of the searches that made summaries.
    pub steps: u64,
    /// The questions that those put to Z3.
    pub solver_calls: u64,
}

#[derive(Default)]
struct Cache {
    /// Every answer that has been given, and `None` for a call whose summaries are being made.
    answers: HashMap<Call, Option<Arc<Summaries>>>,
    functions: HashMap<u32, Known>,
    made: Vec<Arc<Summaries>>,
    nesting: usize,
    size: usize,
    totals: Composed,
}

/// What one call of a function tells of others.
#[derive(Default)]
struct Known {
    /// Summaries of which none was cut, and the least budget and depth that they hold for.
    whole: Option<(Arc<Summaries>, u64, u32)>,
    /// The call that was last given up. With more budget and depth there are only more paths.
    too_large: Option<Call>,
}

/// The most work and memory for the summaries of one call, and the most memory for them all.
const MOST_WORK: u64 = 1 << 20;
const MOST_SIZE: usize = 1 << 16;
const MOST_SIZE_IN_ALL: usize = 1 << 20;

/// The most searches for summaries that are under way at once.
const MOST_NESTING: usize = 64;

/// The steps between two looks at those limits.
const SLICE: u64 = 1 << 12;

impl<'t> Composer<'t> {
    /// One for a single search of `task`, which should be [composing](Task::composing).
    pub fn new(task: &'t Task) -> Composer<'t> {
        Composer { task, cache: Mutex::default() }
    }

    /// What it has done so far.
    pub fn totals(&self) -> Composed {
        let cache = self.cache();
        let paths = cache.made.iter().flat_map(|summaries| summaries.paths());
        Composed { reused: paths.map(|it| it.uses().saturating_sub(1)).sum(), ..cache.totals }
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Every path of the `machine` of `call`, depth-first, unless some is left out or they are many.
    fn search(&self, machine: &mut Machine<'_>, call: Call) -> Option<Vec<Summary>> {
        let (mut paths, mut waiting, mut size) = (Vec::new(), Vec::new(), 0);
        loop {
            let event = machine.run(SLICE).ok()?;
            if machine.solver_gave_up()
                || machine.work() > MOST_WORK
                || self.cache().is_too_large(call)
            {
                return None;
            }
            match event {
                Event::Fork(others) => waiting.push(others),
                Event::Path => {
                    let summary = machine.summary()?;
                    size += summary.size();
                    paths.push(summary);
                    (size <= MOST_SIZE).then_some(())?;
                }
                _ => {}
            }
            if !machine.is_running() {
                let Some(thread) = waiting.pop() else { return Some(paths) };
                machine.resume(thread);
            }
        }
    }
}

impl Summariser for Composer<'_> {
    fn summaries(&self, call: Call) -> Option<Arc<Summaries>> {
        if let Some(answer) = self.cache().begin(call) {
            return answer;
        }
        let mut machine = Machine::of_call(self.task, call).with_summariser(self);
        let paths = recurse(|| self.search(&mut machine, call));
        let mut cache = self.cache();
        cache.nesting -= 1;
        cache.totals.steps += machine.steps();
        cache.totals.solver_calls += machine.solver_calls();
        cache.end(call, paths)
    }
}

impl Cache {
    /// The answer for `call`, unless its summaries are now to be made.
    fn begin(&mut self, call: Call) -> Option<Option<Arc<Summaries>>> {
        if let Some(answer) = self.answers.get(&call) {
            return Some(answer.clone());
        }
        let whole = self.functions.get(&call.function).and_then(|known| known.whole.as_ref());
        let whole =
            whole.filter(|(_, budget, depth)| call.budget >= *budget && call.depth >= *depth);
        let answer = whole.map(|(summaries, ..)| summaries.clone());
        self.answers.insert(call, answer.clone());
        if answer.is_some() || self.is_too_large(call) {
            return Some(answer);
        } else if self.nesting == MOST_NESTING || self.size > MOST_SIZE_IN_ALL {
            return Some(self.end(call, None));
        }
        self.nesting += 1;
        None
    }

    fn end(&mut self, call: Call, paths: Option<Vec<Summary>>) -> Option<Arc<Summaries>> {
        let was_too_large = self.is_too_large(call);
        let known = self.functions.entry(call.function).or_default();
        let Some(paths) = paths else {
            known.too_large = if was_too_large { known.too_large } else { Some(call) };
            return None;
        };
        self.size += paths.iter().map(Summary::size).sum::<usize>();
        let dearest = paths.iter().map(Summary::cost).max().unwrap_or(0);
        let is_whole = !paths.iter().any(Summary::is_cut);
        let summaries = Arc::new(Summaries::new(paths));
        if is_whole {
            known.whole = Some((summaries.clone(), dearest, call.depth));
        }
        self.made.push(summaries.clone());
        self.answers.insert(call, Some(summaries.clone()));
        Some(summaries)
    }

    fn is_too_large(&self, call: Call) -> bool {
        let least = self.functions.get(&call.function).and_then(|known| known.too_large);
        least.is_some_and(|least| call.budget >= least.budget && call.depth >= least.depth)
    }
}

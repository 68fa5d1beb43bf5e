//! Where a search went, and which costs would make better use of a budget.

use forkwise_core::internal::machine::Site;
use forkwise_core::{Location, Name};

/// What a [profiled](crate::options::Tuning::profiling) search did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Profile {
    /// Each place at which something was counted. One place may come several times.
    pub sites: Vec<Site>,
    /// The costs that helped when they were tried: functions and then constructors, the best first.
    pub advice: Vec<Advice>,
}

/// A cost, and what it did to a short search of every path within a budget.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// A function, which is to be free; or a constructor, which is to be dearer.
    pub name: Name,
    /// What it is to cost.
    pub cost: u32,
    /// The budget of the two searches.
    pub budget: u64,
    /// The search as it was.
    pub before: Size,
    /// The search with this cost.
    pub after: Size,
    /// The place whose share of the steps grew the most, and by what factor, if one grew much.
    pub favours: Option<(Location, f64)>,
}

/// How large a search was.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Size {
    /// The paths that were followed to their end.
    pub paths: u64,
    /// The calls, loop turns and forks of all paths.
    pub steps: u64,
}

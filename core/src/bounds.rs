//! How much one path may do.

use indexmap::IndexMap;

use crate::effects::Signature;
use crate::name::Name;
use crate::watch::Watch;

/// The bounds on a run or on each path of a search. By default there is only the [`Watch`]'s.
#[derive(Clone, Debug, Default)]
pub struct Bounds {
    budget: Option<u64>,
    depth: Option<u64>,
    costs: IndexMap<Name, u32>,
    steps: Option<u64>,
    work: Option<u64>,
    watch: Watch,
}

impl Bounds {
    /// Cuts a path whose calls and loop turns cost more than `budget`, or no path for `None`.
    pub fn with_budget(self, budget: impl Into<Option<u64>>) -> Bounds {
        Bounds { budget: budget.into(), ..self }
    }

    /// Cuts a path on which calls nest more than `depth` deep below the entry function. A tail call
    /// counts as any other does. Loop turns and [free](Signature::free) functions do not.
    pub fn with_depth(self, depth: impl Into<Option<u64>>) -> Bounds {
        Bounds { depth: depth.into(), ..self }
    }

    /// Drops the budget and the depth.
    pub fn uncut(self) -> Bounds {
        Bounds { budget: None, depth: None, ..self }
    }

    /// Stops a whole search after about `work` steps of the machine, with its arithmetic and its
    /// concrete runs counted by their usual cost. The solver then reads no clock and remembers no
    /// other search, so that the search stops at the same point on any computer.
    pub fn with_work(self, work: impl Into<Option<u64>>) -> Bounds {
        Bounds { work: work.into(), ..self }
    }

    /// Makes a call of the function `name` cost `cost` rather than 1, or taking the constructor
    /// `name` in a match cost `cost` rather than 0.
    pub fn with_cost(mut self, name: impl Into<Name>, cost: u32) -> Bounds {
        self.costs.insert(name.into(), cost);
        self
    }

    /// Ends a run as exhausted after `steps` calls and loop turns, whatever they cost.
    pub fn with_steps(self, steps: impl Into<Option<u64>>) -> Bounds {
        Bounds { steps: steps.into(), ..self }
    }

    /// Sets the deadline, the memory limit and the interrupt flag.
    pub fn with_watch(self, watch: Watch) -> Bounds {
        Bounds { watch, ..self }
    }

    /// The budget of one path.
    pub fn budget(&self) -> Option<u64> {
        self.budget
    }

    /// How deep calls may nest.
    pub fn depth(&self) -> Option<u64> {
        self.depth
    }

    /// The work of one search.
    pub fn work(&self) -> Option<u64> {
        self.work
    }

    /// The names that have a cost of their own.
    #[doc(hidden)]
    pub fn costed(&self) -> impl Iterator<Item = Name> {
        self.costs.keys().copied()
    }

    /// The most calls of one run.
    pub fn steps(&self) -> Option<u64> {
        self.steps
    }

    /// The deadline, the memory limit and the interrupt flag.
    pub fn watch(&self) -> &Watch {
        &self.watch
    }

    /// What a call of this function costs against the budget.
    #[doc(hidden)]
    pub fn call_cost(&self, signature: &Signature) -> u32 {
        if signature.free { 0 } else { self.costs.get(&signature.name).copied().unwrap_or(1) }
    }

    /// What taking this constructor in a match costs against the budget.
    #[doc(hidden)]
    pub fn match_cost(&self, constructor: Name) -> u32 {
        self.costs.get(&constructor).copied().unwrap_or(0)
    }

    /// How many calls may be under way at once, that of the `entry` function included.
    pub(crate) fn levels(&self, entry: Option<Name>) -> u64 {
        self.depth.map_or(u64::MAX, |depth| depth.saturating_add(entry.is_some().into()))
    }

    /// The budget of a run whose `entry` function, if it has one, is free.
    pub(crate) fn allowance(&self, entry: Option<Name>) -> u64 {
        let refund = entry.map_or(0, |name| self.call_cost(&Signature::new(name, 0)));
        self.budget.map_or(u64::MAX, |budget| budget.saturating_add(refund.into()))
    }
}

/// The budget of a run of the function `entry`, or of a query.
pub fn allowance(bounds: &Bounds, entry: Option<Name>) -> u64 {
    bounds.allowance(entry)
}

/// How many calls may be under way at once in a run of the function `entry`, or of a query.
pub fn levels(bounds: &Bounds, entry: Option<Name>) -> u64 {
    bounds.levels(entry)
}

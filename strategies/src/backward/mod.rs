//! Backward search: it finds input that comes to a point of a program by starting at that point.
//!
//! This is the demand-driven symbolic evaluation of Palmer, Park, Smith and Weng (*Higher-Order
//! Demand-Driven Symbolic Evaluation*), on the command tree. The comments use that paper's section
//! numbers and its names for the rules.
//!
//! One invariant makes it sound. Take any run that comes to a target: then some path of the search
//! says only what is true of that run. Every rule adds what follows from its path, every fork has
//! an arm for each possibility, and a path is dropped only on a contradiction or as left out.

// What is known before the search.
mod flow;
mod graph;

// One path, and the rules that extend it.
mod control;
mod endings;
mod goals;
mod input;
mod lookup;
mod operators;
mod path;
mod place;
mod thunks;
mod walk;

// The search.
mod candidate;
mod foresight;
mod worklist;

// The same rules, with the input fixed.
mod evaluate;

use forkwise_core::internal::solver::Formula;
use forkwise_core::internal::{SmtSink, allowance, levels};
use forkwise_core::{Bounds, Diagnostic, Entry, Example, Sorts, Stop};

use self::control::Guards;
pub use self::evaluate::{Evaluation, Lookup, Rule, evaluate};
pub use self::flow::Escapes;
use self::flow::Flow;
use self::graph::Graph;
use self::worklist::Worklist;

/// A search for the inputs on which an entry made by [`Entry::until`] comes to a target.
pub struct Backward(Result<Search, Stop>);

/// Why [`Backward::run`] came back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// These arguments, input and choices came to a target on `Concrete`. They were not found
    /// before, and there may be more.
    Found(Example),
    /// Every path has ended and none was left out. If nothing was found, no target can be reached.
    Exhausted,
    /// The search is over, and is no proof.
    GaveUp(Stop),
    /// It has taken its steps, and has more to do.
    Paused,
}

self_cell::self_cell! {
    struct Search {
        owner: Subject,
        #[covariant]
        dependent: Worklist,
    }
}

impl Backward {
    /// Stages `entry` and analyses its flow. `dump` is shown each question that is put to Z3.
    ///
    /// A lazy result is [taken apart to its end](Entry::unabridged). Of `bounds`, the limit on steps
    /// is not heeded, nor is the cost of a constructor.
    pub fn new(
        entry: &Entry,
        bounds: &Bounds,
        dump: Option<SmtSink>,
    ) -> Result<Backward, Diagnostic> {
        let subject = Subject::new(&entry.unabridged(), bounds.clone().with_steps(None))?;
        Ok(Backward(subject.map(|it| Search::new(it, |subject| Worklist::new(subject, dump)))))
    }

    /// Goes on for about `steps` steps, or until it has something to say. A step is one use of a
    /// rule, or as much other work.
    pub fn run(&mut self, steps: u64) -> Progress {
        match &mut self.0 {
            Ok(search) => search.with_dependent_mut(|_, worklist| worklist.run(steps)),
            Err(stop) => Progress::GaveUp(*stop),
        }
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.0.as_ref().map_or(0, |search| search.borrow_dependent().steps())
    }

    /// The number of questions put to Z3 so far.
    pub fn solver_calls(&self) -> u64 {
        self.0.as_ref().map_or(0, |search| search.borrow_dependent().solver.z3_calls())
    }

    /// The first thing that cannot be run and that a path was left out for.
    pub fn unsupported(&self) -> Option<&Diagnostic> {
        self.0.as_ref().ok()?.borrow_dependent().unsupported.as_ref()
    }
}

/// What may outlast a call of `entry`. If that cannot be worked out within `bounds`, anything may.
pub fn escapes(entry: &Entry, bounds: &Bounds) -> Escapes {
    match Subject::new(entry, bounds.clone()) {
        Ok(Ok(subject)) => subject.flow.escapes,
        _ => Escapes::ANYTHING,
    }
}

/// A program, and all that is known of it before any path is followed.
struct Subject {
    entry: Entry,
    bounds: Bounds,
    graph: Graph,
    flow: Flow,
    guards: Guards,
    sorts: Sorts,
    /// The empty formula over `sorts`.
    formula: Formula,
    /// The budget of a path, on which the call of the entry function is free.
    allowance: u64,
    /// How many calls may be under way at once, that of the entry function included.
    levels: u64,
}

impl Subject {
    /// The inner error is that the watch stopped the flow analysis.
    fn new(entry: &Entry, bounds: Bounds) -> Result<Result<Subject, Stop>, Diagnostic> {
        let tree = entry.stage()?;
        let (graph, sorts) = (Graph::new(&tree), entry.sorts(&tree)?);
        Ok(Flow::new(&graph, &sorts, entry.unknowns(), bounds.watch()).map(|flow| {
            let (guards, formula) = (Guards::new(&graph, &flow), Formula::new(sorts.clone()));
            let (entry, name) = (entry.clone(), entry.function().map(|it| it.name));
            let (allowance, levels) = (allowance(&bounds, name), levels(&bounds, name));
            Subject { entry, bounds, graph, flow, guards, sorts, formula, allowance, levels }
        }))
    }
}

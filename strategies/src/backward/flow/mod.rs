//! A flow analysis, which gives the conservative control-flow graph that lookup needs (section 4.2).
//!
//! It finds the kinds of value that each variable may hold, and the blocks that may run. It tells
//! no two calls of a function apart, nor two uses of a constructor. So it may allow what no run
//! does, which lookup then refutes, but it allows everything that some run does.

mod analysis;
mod escapes;

use forkwise_core::{Name, Shape, Sort, Sorts, Stop, Term, Unknown, Watch};
use rustc_hash::FxHashSet;

pub use self::escapes::Escapes;
use super::graph::{BlockId, End, Graph, Point, ProcedureId, Var};

/// A set of values.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Int,
    Data(Name, usize),
    /// A function that has been given this many of its arguments.
    Closure(ProcedureId, usize),
    /// A cell that this statement made.
    Cell(Var),
    /// A thunk that this statement made.
    Thunk(Var),
    /// Any value of this sort.
    Of(Sort),
}

/// What the analysis found.
#[derive(Default)]
pub(super) struct Flow {
    /// For each variable, and then for each other holder.
    kinds: Vec<Vec<Kind>>,
    live: Vec<bool>,
    /// For each block, how many of its leading statements may have a result.
    completed: Vec<usize>,
    /// For each procedure, the statements that its frame may hang from, nearest to the entry first.
    callers: Vec<Vec<Var>>,
    /// For each procedure, the fewest calls that lead to it from the entry.
    distance: Vec<u32>,
    /// The calls, loops and forcings that may throw.
    throwing: FxHashSet<Var>,
    /// Where a run may do something that the tree does not show, such as come to a target.
    pub(super) doubts: Vec<Point>,
    pub(super) escapes: Escapes,
}

impl Kind {
    fn of(sort: Sort) -> Kind {
        if let Sort::Int(_) = sort { Kind::Int } else { Kind::Of(sort) }
    }

    fn boolean(truth: bool) -> Kind {
        Kind::Data(Name::boolean(truth), 0)
    }

    /// Whether it is a cell, or may have captured one.
    fn is_opaque(self) -> bool {
        matches!(self, Kind::Closure(..) | Kind::Cell(_) | Kind::Thunk(_))
    }

    /// Whether a switch on `shapes` may send such a value to the arm at `arm`.
    pub(super) fn may_take(self, sorts: &Sorts, shapes: &[Shape], arm: usize) -> bool {
        let first = |shape| shapes.iter().position(|it| *it == shape).unwrap_or(shapes.len());
        match self {
            Kind::Int => {
                let any = first(Shape::Int);
                arm == any || arm < any && matches!(shapes[arm], Shape::Literal(_))
            }
            Kind::Data(name, arity) => arm == first(Shape::Data(name, arity)),
            Kind::Closure(..) | Kind::Of(Sort::Function(_)) => arm == first(Shape::Function),
            Kind::Cell(_) | Kind::Thunk(_) => arm == shapes.len(),
            Kind::Of(Sort::Any) => true,
            Kind::Of(sort) => sorts.constructors(sort).iter().any(|it| arm == first(it.shape())),
        }
    }
}

impl Flow {
    /// Analyses a program whose entry is given `unknowns`.
    pub(super) fn new(
        graph: &Graph,
        sorts: &Sorts,
        unknowns: &[Unknown],
        watch: &Watch,
    ) -> Result<Flow, Stop> {
        analysis::analyse(graph, sorts, unknowns, watch)
    }

    pub(super) fn kinds(&self, var: Var) -> &[Kind] {
        &self.kinds[var.0 as usize]
    }

    /// The only value that `var` can have, if the analysis knows one.
    pub(super) fn constant(&self, var: Var) -> Option<Term> {
        if let [Kind::Data(name, 0)] = self.kinds(var) { Some(Term::data(name, [])) } else { None }
    }

    pub(super) fn may_enter(&self, block: BlockId) -> bool {
        self.live[block.0 as usize]
    }

    pub(super) fn may_come_to(&self, point: Point) -> bool {
        self.may_enter(point.block) && point.index <= self.completed[point.block.0 as usize]
    }

    /// The variable that `block` gives as its result, unless it never gives one.
    pub(super) fn result(&self, graph: &Graph, block: BlockId) -> Option<Var> {
        let End::Return(result) = graph[block].end else { return None };
        self.may_come_to(graph.end_of(block)).then_some(result)
    }

    pub(super) fn callers(&self, procedure: ProcedureId) -> &[Var] {
        &self.callers[procedure.0 as usize]
    }

    pub(super) fn distance(&self, procedure: ProcedureId) -> u32 {
        self.distance[procedure.0 as usize]
    }

    pub(super) fn may_throw(&self, site: Var) -> bool {
        self.throwing.contains(&site)
    }
}

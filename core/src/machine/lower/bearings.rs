//! How far each place of a tree is from a target, in its functions' control-flow graphs.
//!
//! The graphs allow more than can happen: every arm may be taken, every call may return or throw,
//! a call of a closure may run any function that is used as a value, and a force any thunk. So a
//! place from which they show no way to a target has none.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::survey::Survey;
use crate::machine::distance::Bearing;
use crate::tree::{Command, End, Graph, Register, Tree, Way};

/// The length of an edge along which a call throws. Most calls do not.
const THROWING: u32 = 32;

pub(super) struct Bearings {
    /// By a statement's result: that of the statement, and for a call that of what follows it.
    statements: FxHashMap<Register, [Bearing; 2]>,
    /// That of the start of each function, and last of the entry.
    starts: Vec<Bearing>,
}

/// For each node, the nodes that have an edge to it, with the lengths of those.
type Sources = Vec<Vec<(usize, u32)>>;

impl Bearings {
    pub(super) fn new(tree: &Tree, survey: &Survey) -> Bearings {
        let bodies = tree.functions.iter().map(|function| &function.body).chain([&tree.entry]);
        let graphs: Vec<_> = bodies.map(Graph::of).collect();
        // The nodes of all the graphs are numbered in a row. Two more stand for any closure and any thunk.
        let (mut firsts, mut any_closure) = (Vec::new(), 0);
        for graph in &graphs {
            firsts.push(any_closure);
            any_closure += graph.nodes.len();
        }
        let any_thunk = any_closure + 1;
        let nodes = || {
            let graphs = firsts.iter().zip(&graphs);
            graphs.flat_map(|(first, graph)| graph.nodes.iter().map(move |node| (*first, node)))
        };
        let length = |way| if way == Way::Throw { THROWING } else { 1 };

        let mut sources: Sources = vec![Vec::new(); any_thunk + 1];
        for (from, (first, node)) in nodes().enumerate() {
            node.edges.iter().for_each(|(way, to)| sources[first + to].push((from, length(*way))));
        }
        let exits = firsts.iter().flat_map(|first| [first + Graph::RETURN, first + Graph::THROW]);
        let exit = distances(&sources, exits.map(|node| (node, 0)));

        let mut targets = Vec::new();
        for (from, (_, node)) in nodes().enumerate() {
            // What is elided might have come to a target, had it been forced.
            if node.statements.iter().any(|it| matches!(it.command, Command::Elide)) {
                targets.push((from, Bearing::FAR));
            }
            match (node.ends.map(|block| &block.end), node.statements.last().map(|it| &it.command))
            {
                (Some(End::Reached), _) => targets.push((from, 0)),
                // What cannot be run may do anything.
                (Some(End::Unsupported(_)), _) => targets.push((from, Bearing::FAR)),
                (None, Some(Command::Call(function, args))) => {
                    let callee = survey.callee(tree, *function, args.len());
                    sources[callee.map_or(any_closure, |it| firsts[it])].push((from, 1));
                }
                (None, Some(Command::Force(_))) => sources[any_thunk].push((from, 1)),
                _ => {}
            }
        }
        survey.escaping.iter().for_each(|it| sources[firsts[*it]].push((any_closure, 1)));
        survey.delayed.iter().for_each(|it| sources[firsts[*it]].push((any_thunk, 1)));
        let target = distances(&sources, targets);

        let bearing = |node: usize| Bearing { target: target[node], exit: exit[node] };
        let mut statements = FxHashMap::default();
        for (from, (first, node)) in nodes().enumerate() {
            let after = node.edges.iter().map(|(way, to)| bearing(first + to).behind(length(*way)));
            let both = [bearing(from), after.fold(Bearing::NOWHERE, Bearing::or)];
            statements.extend(node.statements.iter().map(|statement| (statement.result, both)));
        }
        Bearings { statements, starts: firsts.into_iter().map(bearing).collect() }
    }

    /// That of the statement with this result, as it starts.
    pub(super) fn before(&self, result: Register) -> Bearing {
        self.statements[&result][0]
    }

    /// That of the call with this result, once its function has returned or thrown.
    pub(super) fn after(&self, result: Register) -> Bearing {
        self.statements[&result][1]
    }

    /// That of the start of a function, or of the entry.
    pub(super) fn start(&self, function: Option<usize>) -> Bearing {
        self.starts[function.unwrap_or(self.starts.len() - 1)]
    }
}

/// The distance from each node to the nearest of `ends`, which have distances of their own.
fn distances(sources: &Sources, ends: impl IntoIterator<Item = (usize, u32)>) -> Vec<u32> {
    let mut known = vec![Bearing::NEVER; sources.len()];
    let mut queue: BinaryHeap<_> =
        ends.into_iter().map(|(node, far)| Reverse((far, node))).collect();
    while let Some(Reverse((distance, node))) = queue.pop() {
        if known[node] == Bearing::NEVER {
            known[node] = distance;
            queue.extend(sources[node].iter().map(|(from, by)| Reverse((distance + by, *from))));
        }
    }
    known
}

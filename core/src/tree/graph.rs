//! The control-flow graph of one function.

use std::slice;

use rustc_hash::FxHashMap;

use super::{Block, Command, End, Register, Statement};
use crate::effects::Label;
use crate::stack::recurse;

/// The control flow of a function's body, or of a tree's entry. A call is not followed into its
/// function.
///
/// ```
/// use forkwise_core::tree::{Graph, Way};
/// use forkwise_core::{CommandTree, Derived};
///
/// let tree = CommandTree::stage(1, |fx, args| fx.not(&args[0]))?;
/// let graph = Graph::of(&tree.entry);
/// let ways: Vec<_> = graph.nodes[Graph::START].edges.iter().map(|(way, _)| *way).collect();
/// assert_eq!(ways, [Way::Arm(0), Way::Arm(1), Way::Arm(2)]);
/// # Ok::<(), forkwise_core::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Graph<'t> {
    /// Edges name them by position.
    pub nodes: Vec<Node<'t>>,
}

/// Statements that run in a row. Only the last may be a call or a force, or have blocks.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Node<'t> {
    /// What it is given: its block's parameters, or the result of the statement before it.
    pub params: &'t [Register],
    /// What it does.
    pub statements: &'t [Statement],
    /// The block that it ends, if it does. The operands of that end are for the next node's `params`.
    pub ends: Option<&'t Block>,
    /// The nodes that may come next.
    pub edges: Vec<(Way, usize)>,
}

/// When an edge is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Way {
    /// Unless something is thrown.
    Next,
    /// When the node's last statement, a switch or a choice, takes this one of its blocks.
    Arm(usize),
    /// When something is thrown.
    Throw,
}

impl<'t> Graph<'t> {
    /// The node where the body starts.
    pub const START: usize = 0;
    /// An empty node that stands for returning to the caller.
    pub const RETURN: usize = 1;
    /// An empty node that stands for throwing to the caller.
    pub const THROW: usize = 2;

    /// The graph of `body`.
    pub fn of(body: &'t Block) -> Graph<'t> {
        let mut builder = Builder { nodes: vec![Node::default(); 3], joins: FxHashMap::default() };
        builder.block(body, Graph::START, Graph::RETURN, Graph::THROW);
        Graph { nodes: builder.nodes }
    }
}

struct Builder<'t> {
    nodes: Vec<Node<'t>>,
    /// The node of each join's body. Those of its points follow.
    joins: FxHashMap<Label, usize>,
}

impl<'t> Builder<'t> {
    /// The first of `count` new nodes.
    fn add(&mut self, count: usize) -> usize {
        self.nodes.resize(self.nodes.len() + count, Node::default());
        self.nodes.len() - count
    }

    /// Fills in `node`, and those after it, with a block whose result goes to `after`.
    fn block(&mut self, block: &'t Block, mut node: usize, after: usize, handler: usize) {
        let is_last = |it: &Statement| {
            matches!(it.command, Command::Call(..) | Command::Force(_))
                || !it.command.blocks().is_empty()
        };
        let mut rest = &block.statements[..];
        self.nodes[node].params = &block.params;
        while let Some(last) = rest.iter().position(is_last) {
            let (statement, next) = (&rest[last], self.add(1));
            (self.nodes[node].statements, rest) = rest.split_at(last + 1);
            self.nodes[node].edges = recurse(|| self.leave(&statement.command, next, handler));
            self.nodes[next].params = slice::from_ref(&statement.result);
            node = next;
        }
        let edge = match &block.end {
            End::Return(_) => Some((Way::Next, after)),
            End::Throw(_) => Some((Way::Throw, handler)),
            End::Jump(label, point, _) => Some((Way::Next, self.joins[label] + 1 + point)),
            _ => None,
        };
        let node = &mut self.nodes[node];
        (node.statements, node.ends, node.edges) = (rest, Some(block), Vec::from_iter(edge));
    }

    /// Adds the blocks of `command`, and gives the edges from the node that it ends.
    fn leave(&mut self, command: &'t Command, next: usize, handler: usize) -> Vec<(Way, usize)> {
        let first = self.add(command.blocks().len());
        if let Command::Join(label, _) = command {
            self.joins.insert(*label, first);
        }
        for (node, block) in (first..).zip(command.blocks()) {
            match command {
                Command::Repeat(_) => self.block(block, node, node, handler),
                Command::Catch(_) if node == first => self.block(block, node, next, first + 1),
                _ => self.block(block, node, next, handler),
            }
        }
        match command {
            Command::Call(..) | Command::Force(_) => vec![(Way::Next, next), (Way::Throw, handler)],
            Command::Repeat(_) | Command::Join(..) | Command::Catch(_) => vec![(Way::Next, first)],
            _ => (0..command.blocks().len()).map(|arm| (Way::Arm(arm), first + arm)).collect(),
        }
    }
}

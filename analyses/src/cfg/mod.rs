//! A function's control-flow graph, in the words of its source.
//!
//! The [`Graph`] of a marked tree has a node for each test that the interpreter makes. Here only the
//! nodes where something is written are kept, and the tests between two of them label the edge.

mod conditions;
mod wording;

use forkwise_core::tree::{Block, Command, Graph, Tree};
use forkwise_core::{Entry, Mark, Name, Span};

use self::conditions::Router;
use self::wording::Wording;
use crate::report::Error;

/// The graph of one function.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cfg {
    /// The function's name.
    pub name: Name,
    /// Where it is defined.
    pub at: Span,
    /// The first is where it starts.
    pub blocks: Vec<BasicBlock>,
}

/// Expressions that are evaluated in a row.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BasicBlock {
    /// Where the first is written.
    pub at: Span,
    /// The text of each, but for a last one that the conditions of the edges spell out.
    pub lines: Vec<String>,
    /// A condition and where it leads. The first that holds is taken, and an empty one always holds.
    pub edges: Vec<(String, Destination)>,
}

/// Where an edge leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Destination {
    /// To the block at this position.
    Block(usize),
    /// Out of the function, in the way that this says: `return`, `throw`, `stuck: …` and so on.
    Exit(String),
}

/// The graph of `entry`, and then those of the functions that are defined inside it.
pub fn cfg(entry: &Entry) -> Result<Vec<Cfg>, Error> {
    let tree = entry.marked().stage()?;
    let own = entry.function().and_then(|function| {
        let mut named = tree.functions.iter().filter(|it| it.signature.name == function.name);
        named.clone().find(|it| it.signature.span == function.span).or(named.next())
    });
    let root = own.map_or((Name::new(&entry.title()), entry.span(), &tree.entry), |it| {
        (it.signature.name, it.signature.span, &it.body)
    });
    let (mut graphs, mut work) = (Vec::new(), vec![root]);
    while let Some((name, at, body)) = work.pop() {
        let is_written =
            body.all_statements().any(|it| matches!(it.command, Command::Mark(Mark::Expression)));
        if is_written || graphs.is_empty() {
            let blocks = blocks(entry, body, at);
            graphs.push(Cfg {
                name,
                at: if at == Span::default() { blocks[0].at } else { at },
                blocks,
            });
        }
        work.extend(inner_functions(&tree, body).into_iter().rev());
    }
    Ok(graphs)
}

fn inner_functions<'t>(tree: &'t Tree, body: &Block) -> Vec<(Name, Span, &'t Block)> {
    let members = body.all_statements().flat_map(|statement| match &statement.command {
        Command::Functions(members) => &members[..],
        _ => &[],
    });
    let functions = members.map(|(_, position)| &tree.functions[*position]);
    let mut inner: Vec<_> =
        functions.map(|it| (it.signature.name, it.signature.span, &it.body)).collect();
    inner.sort_by_key(|(_, at, _)| at.bytes().start);
    inner
}

fn blocks(entry: &Entry, body: &Block, at: Span) -> Vec<BasicBlock> {
    let graph = Graph::of(body);
    let wording = Wording::new(entry, body, &graph);
    let router = Router::new(&graph, &wording);
    // For now a block is one node, at that node's position.
    let mut blocks = vec![None; graph.nodes.len()];
    let (mut entrances, mut work) = (vec![0; graph.nodes.len()], vec![Graph::START]);
    entrances[Graph::START] = 1;
    while let Some(node) = work.pop() {
        let (lines, edges) = (wording.lines(node), router.edges(node));
        for (_, destination) in &edges {
            if let Destination::Block(next) = destination {
                entrances[*next] += 1;
                work.extend((entrances[*next] == 1).then_some(*next));
            }
        }
        let at = lines.first().map_or(at, |(at, _)| *at);
        blocks[node] =
            Some(BasicBlock { at, lines: lines.iter().map(|it| it.1.clone()).collect(), edges });
    }
    for node in 0..blocks.len() {
        let Some(mut block) = blocks[node].take() else { continue };
        while let [(condition, Destination::Block(next))] = &block.edges[..]
            && condition.is_empty()
            && let Some(next) = blocks[*next].take_if(|_| entrances[*next] == 1)
        {
            block.at = if block.lines.is_empty() { next.at } else { block.at };
            block.lines.extend(next.lines);
            block.edges = next.edges;
        }
        blocks[node] = Some(block);
    }
    let order = reading_order(&blocks);
    renumbered(blocks, &order)
}

/// Reverse postorder: but for loops, each block comes after all that lead to it.
fn reading_order(blocks: &[Option<BasicBlock>]) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::new(), vec![false; blocks.len()]);
    let mut work = vec![(Graph::START, false)];
    while let Some((node, is_done)) = work.pop() {
        if is_done {
            order.push(node);
        } else if !std::mem::replace(&mut seen[node], true) {
            work.push((node, true));
            for (_, destination) in blocks[node].iter().flat_map(|block| &block.edges) {
                if let Destination::Block(next) = destination {
                    work.push((*next, false));
                }
            }
        }
    }
    order.reverse();
    order
}

/// The blocks at the positions of `order`, with their edges pointing to the new positions.
fn renumbered(mut blocks: Vec<Option<BasicBlock>>, order: &[usize]) -> Vec<BasicBlock> {
    let mut positions = vec![0; blocks.len()];
    order.iter().enumerate().for_each(|(position, node)| positions[*node] = position);
    let finish = |mut block: BasicBlock| {
        for (_, destination) in &mut block.edges {
            if let Destination::Block(next) = destination {
                *next = positions[*next];
            }
        }
        let first = block.edges.first().map_or("", |(condition, _)| condition);
        block.lines.pop_if(|last| {
            first
                .strip_prefix(&**last)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(" == "))
        });
        block
    };
    order.iter().filter_map(|node| blocks[*node].take()).map(finish).collect()
}

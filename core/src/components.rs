//! Putting definitions in order of dependency.

use crate::stack::recurse;

/// The strongly connected components of the graph in which node `n` points at `edges[n]`: the groups
/// of definitions that need one another. Each comes after those that it points at, and lists its
/// nodes in order.
///
/// ```
/// let edges = [vec![2], vec![2], vec![1], vec![]];
/// assert_eq!(forkwise_core::components(&edges), [vec![1, 2], vec![0], vec![3]]);
/// ```
pub fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut search =
        Search { edges, order: vec![UNSEEN; edges.len()], stack: vec![], found: vec![] };
    for node in 0..edges.len() {
        search.visit(node);
    }
    search.found
}

const UNSEEN: usize = usize::MAX;
const FINISHED: usize = usize::MAX - 1;

/// Tarjan's algorithm.
struct Search<'a> {
    edges: &'a [Vec<usize>],
    /// The position of each node on the stack.
    order: Vec<usize>,
    stack: Vec<usize>,
    found: Vec<Vec<usize>>,
}

impl Search<'_> {
    /// The lowest position on the stack that `node` leads to.
    fn visit(&mut self, node: usize) -> usize {
        if self.order[node] != UNSEEN {
            return self.order[node];
        }
        let position = self.stack.len();
        self.order[node] = position;
        self.stack.push(node);
        let edges = self.edges;
        let lowest =
            edges[node].iter().map(|next| recurse(|| self.visit(*next))).fold(position, usize::min);
        if lowest == position {
            let mut component = self.stack.split_off(position);
            component.iter().for_each(|member| self.order[*member] = FINISHED);
            component.sort_unstable();
            self.found.push(component);
        }
        lowest
    }
}

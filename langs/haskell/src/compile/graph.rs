//! Strongly connected components, for putting declarations in order of dependency.

use forkwise_core::recurse;

/// The components of the graph in which node `n` points at `edges[n]`. Each comes after those that it
/// points at, and lists its nodes in order.
pub(super) fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut search =
        Search { edges, order: vec![UNSEEN; edges.len()], stack: vec![], found: vec![] };
    for node in 0..edges.len() {
        search.visit(node);
    }
    search.found
}

/// Whether the nodes of `component` lie on a cycle.
pub(super) fn is_cyclic(component: &[usize], edges: &[Vec<usize>]) -> bool {
    !matches!(component, [only] if !edges[*only].contains(only))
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

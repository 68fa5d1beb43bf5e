//! Which functions of a tree call each other.

use rustc_hash::FxHashSet;

use super::survey::Survey;
use crate::components::components;
use crate::tree::{Block, Command, Tree};

/// A graph of the functions by position, with the entry last. A function leads to each one that it
/// makes or fetches, since it may call that.
pub(super) struct Recursion {
    callers: Vec<Vec<usize>>,
    /// By function: the number of its recursive group.
    groups: Vec<usize>,
}

impl Recursion {
    pub(super) fn new(tree: &Tree) -> Recursion {
        let named =
            |body: &Block| body.all_statements().flat_map(|it| named(&it.command)).collect();
        let callees: Vec<Vec<_>> = bodies(tree).map(named).collect();
        let mut callers = vec![Vec::new(); callees.len()];
        for (caller, callees) in callees.iter().enumerate() {
            callees.iter().for_each(|callee| callers[*callee].push(caller));
        }
        let mut groups = vec![0; callees.len()];
        for (group, members) in components(&callees).into_iter().enumerate() {
            members.into_iter().for_each(|member| groups[member] = group);
        }
        Recursion { callers, groups }
    }

    pub(super) fn are_mutual(&self, a: usize, b: usize) -> bool {
        self.groups[a] == self.groups[b]
    }

    /// By function: whether it leads to one of `targets`.
    pub(super) fn leading_to(&self, targets: impl Iterator<Item = usize>) -> Vec<bool> {
        let mut marks = vec![None; self.callers.len()];
        targets.for_each(|target| flood(&self.callers, target, &mut marks));
        marks.iter().map(Option::is_some).collect()
    }

    /// Whether `function` recurses only for fields of what it builds. Then a known result most
    /// likely bounds its search, as it does that of `append`.
    pub(super) fn is_productive(&self, tree: &Tree, survey: &Survey, function: usize) -> bool {
        let (mut recursive, mut fields) = (Vec::new(), FxHashSet::default());
        for statement in tree.functions[function].body.all_statements() {
            match &statement.command {
                Command::Construct(_, parts) => fields.extend(parts.iter().copied()),
                Command::Call(callee, _) => {
                    let callee =
                        survey.known.get(callee).filter(|it| self.are_mutual(**it, function));
                    recursive.extend(callee.map(|_| statement.result));
                }
                _ => {}
            }
        }
        recursive.iter().all(|result| fields.contains(result) && survey.uses[result.index()] == 1)
    }
}

/// Those of the functions, and then the entry.
pub(super) fn bodies(tree: &Tree) -> impl Iterator<Item = &Block> {
    tree.functions.iter().map(|function| &function.body).chain([&tree.entry])
}

/// The functions that a command makes or fetches, any of which its block may call.
pub(super) fn named(command: &Command) -> impl Iterator<Item = usize> {
    let (one, many) = match command {
        Command::Global(it) | Command::Delay(it) | Command::Constant(it) => (Some(*it), &[][..]),
        Command::Functions(members) => (None, &members[..]),
        _ => (None, &[][..]),
    };
    one.into_iter().chain(many.iter().map(|it| it.1))
}

/// Gives `start` as its mark to each unmarked node that it leads to, itself included.
fn flood(edges: &[Vec<usize>], start: usize, marks: &mut [Option<usize>]) {
    let mut work = vec![start];
    while let Some(node) = work.pop() {
        if marks[node].is_none() {
            marks[node] = Some(start);
            work.extend(&edges[node]);
        }
    }
}

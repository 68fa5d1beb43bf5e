//! The unfinished part of a search, as a tree of the forks that still have two live sides.

use forkwise_core::internal::machine::Thread;
use slotmap::{SlotMap, new_key_type};

new_key_type! {
    struct Key;
}

/// A fork in its tree.
#[derive(Clone, Copy)]
pub(crate) struct ForkKey {
    key: Key,
    pending_calls: u32,
}

/// A part of the search that is not finished.
pub(crate) enum Branch {
    Running,
    Waiting(Thread),
    Fork(ForkKey),
}

impl Branch {
    /// The fewest [calls](Thread::pending_calls) that a thread of it must still finish, if none is running.
    pub(crate) fn pending_calls(&self) -> Option<u32> {
        match self {
            Branch::Running => None,
            Branch::Waiting(thread) => Some(thread.pending_calls()),
            Branch::Fork(fork) => Some(fork.pending_calls),
        }
    }
}

#[derive(Default)]
pub(crate) struct ForkTree(SlotMap<Key, [Branch; 2]>);

impl ForkTree {
    pub(crate) fn fork(&mut self, first: Branch, others: Branch) -> ForkKey {
        let pending_calls = first.pending_calls().min(others.pending_calls()).unwrap_or(0);
        ForkKey { key: self.0.insert([first, others]), pending_calls }
    }

    /// What is left of a fork: with one side finished, it is no longer a fork.
    pub(crate) fn join(&mut self, first: Option<Branch>, others: Option<Branch>) -> Option<Branch> {
        match (first, others) {
            (Some(first), Some(others)) => Some(Branch::Fork(self.fork(first, others))),
            (first, others) => first.or(others),
        }
    }

    /// Puts back the forks that were split on the way down to what is now `left`. Each of `passed` is
    /// the side that was not taken, and whether the first was.
    pub(crate) fn rejoin(
        &mut self,
        left: Option<Branch>,
        passed: Vec<(Branch, bool)>,
    ) -> Option<Branch> {
        passed.into_iter().rfold(left, |left, (other, is_first)| match is_first {
            true => self.join(left, Some(other)),
            false => self.join(Some(other), left),
        })
    }

    pub(crate) fn split(&mut self, fork: ForkKey) -> [Branch; 2] {
        self.0.remove(fork.key).expect("each fork is in one branch")
    }

    /// Moves `branch` to a tree of its own.
    pub(crate) fn uproot(&mut self, branch: Branch) -> (ForkTree, Branch) {
        let (mut other, mut moved) = (ForkTree::default(), Vec::new());
        let mut carry = |branch, other: &mut ForkTree, moved: &mut Vec<_>| {
            let Branch::Fork(fork) = branch else { return branch };
            let [first, others] = self.split(fork);
            let fork = other.fork(first, others);
            moved.push(fork.key);
            Branch::Fork(fork)
        };
        let root = carry(branch, &mut other, &mut moved);
        while let Some(fork) = moved.pop() {
            let sides = std::mem::replace(&mut other.0[fork], [Branch::Running, Branch::Running]);
            other.0[fork] = sides.map(|side| carry(side, &mut other, &mut moved));
        }
        (other, root)
    }

    /// The sides of every fork.
    pub(crate) fn branches(&mut self) -> impl Iterator<Item = &mut Branch> {
        self.0.values_mut().flatten()
    }
}

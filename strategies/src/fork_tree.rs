//! The unfinished part of a search, as a tree of the forks that still have two live sides.

use forkwise_core::machine::Thread;
use slotmap::{SlotMap, new_key_type};

new_key_type! {
    pub(crate) struct ForkKey;
}

/// A part of the search that is not finished.
pub(crate) enum Branch {
    Running,
    Waiting(Thread),
    Fork(ForkKey),
}

#[derive(Default)]
pub(crate) struct ForkTree(SlotMap<ForkKey, [Branch; 2]>);

impl ForkTree {
    /// What is left of a fork: with one side finished, it is no longer a fork.
    pub(crate) fn join(&mut self, first: Option<Branch>, others: Option<Branch>) -> Option<Branch> {
        match (first, others) {
            (Some(first), Some(others)) => Some(Branch::Fork(self.0.insert([first, others]))),
            (first, others) => first.or(others),
        }
    }

    pub(crate) fn split(&mut self, fork: ForkKey) -> [Branch; 2] {
        self.0.remove(fork).expect("each fork is in one branch")
    }
}

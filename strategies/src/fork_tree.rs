//! The unfinished part of a search, as a tree of the forks that still have two live sides.

use forkwise_core::internal::machine::Thread;

/// A fork in its tree. It is one word, as a thread is: its position, its level and its pending calls.
#[derive(Clone, Copy)]
pub(crate) struct ForkKey(u64);

impl ForkKey {
    fn position(self) -> usize {
        self.0 as u32 as usize
    }

    /// No [sweep](crate::sweeps) of a lower level has a thread to run beneath it. A new fork's is 0.
    pub(crate) fn level(self) -> u16 {
        (self.0 >> 32) as u16
    }

    /// This new fork, with a level.
    pub(crate) fn at_level(self, level: u16) -> ForkKey {
        ForkKey(self.0 | u64::from(level) << 32)
    }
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
            Branch::Fork(fork) => Some((fork.0 >> 48) as u32),
        }
    }
}

#[derive(Default)]
pub(crate) struct ForkTree {
    sides: Vec<[Branch; 2]>,
    /// The positions that hold no fork.
    free: Vec<u32>,
}

const NO_SIDES: [Branch; 2] = [Branch::Running, Branch::Running];

impl ForkTree {
    pub(crate) fn fork(&mut self, first: Branch, others: Branch) -> ForkKey {
        let pending_calls = first.pending_calls().min(others.pending_calls()).unwrap_or(0);
        let position = self.free.pop().unwrap_or_else(|| {
            self.sides.push(NO_SIDES);
            self.sides.len() as u32 - 1
        });
        self.sides[position as usize] = [first, others];
        ForkKey(u64::from(pending_calls) << 48 | u64::from(position))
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
        self.free.push(fork.position() as u32);
        std::mem::replace(&mut self.sides[fork.position()], NO_SIDES)
    }

    /// Moves `branch` to a tree of its own.
    pub(crate) fn uproot(&mut self, branch: Branch) -> (ForkTree, Branch) {
        let (mut other, mut moved) = (ForkTree::default(), Vec::new());
        let mut carry = |branch, other: &mut ForkTree, moved: &mut Vec<_>| {
            let Branch::Fork(fork) = branch else { return branch };
            let [first, others] = self.split(fork);
            let fork = other.fork(first, others);
            moved.push(fork.position());
            Branch::Fork(fork)
        };
        let root = carry(branch, &mut other, &mut moved);
        while let Some(fork) = moved.pop() {
            let sides = std::mem::replace(&mut other.sides[fork], NO_SIDES);
            other.sides[fork] = sides.map(|side| carry(side, &mut other, &mut moved));
        }
        (other, root)
    }

    /// The sides of every fork, among some that are `Running`.
    pub(crate) fn branches(&mut self) -> impl Iterator<Item = &mut Branch> {
        self.sides.iter_mut().flatten()
    }
}

//! Divides the paths of a task among processes that never talk to each other.
//!
//! Each explores the same top of the tree of forks, and deals its leaves out in the same way. A
//! thread then knows its place in that top, and does not take an arm that leads only to the leaves
//! of others. So any strategy can search a shard.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Event, Machine, Task};
use crate::watch::Stop;

/// The place of a thread whose paths are all this shard's. Without shards, every thread has it.
pub(super) const OWN: u32 = 0;
/// The place of a thread whose paths all belong to others.
pub(super) const FOREIGN: u32 = u32::MAX;

/// Leaves differ greatly in size, so it takes many to even the shards out.
const LEAVES_PER_SHARD: u64 = 2048;
const MOST_LEAVES: u64 = 1 << 17;

/// Every shard repeats the work of finding the top, so that is bounded.
const LEAST_WORK: u64 = 1 << 20;
const WORK_PER_LEAF: u64 = 32;
const SLICE: u64 = 256;

/// In forks, how much smaller a call is taken to make what lies beneath a thread.
const CALL: u64 = 4;

/// The top of the tree, as one shard sees it.
#[derive(Default)]
pub(super) struct Top {
    pub(super) root: u32,
    /// By place, the places of the two sides of the next fork.
    forks: Vec<[u32; 2]>,
}

#[derive(Clone, Copy)]
enum Node {
    /// Its sides are this node and the next.
    Fork(u32),
    Open,
    Path,
    Dropped,
}

impl Task {
    /// Keeps only part `index` of `count`, from 0. The parts have each path once between them if
    /// all give the same fingerprint, which only a solver that gives up or a lack of memory can
    /// prevent. It fails if time is up or the user interrupts.
    ///
    /// # Panics
    ///
    /// If `index` is not below `count`.
    pub fn shard(self, index: u32, count: u32) -> Result<(Task, u64), Stop> {
        assert!(index < count, "there is no shard {index} of {count}");
        let nodes = self.explore_top((LEAVES_PER_SHARD * u64::from(count)).min(MOST_LEAVES))?;
        let (mut places, mut forks) = (vec![FOREIGN; nodes.len()], vec![[OWN; 2]]);
        let (mut dealt, mut fingerprint) = ([0; 3], 0);
        // A fork comes before its sides.
        for (number, node) in nodes.iter().enumerate().rev() {
            let mut deal = |kind: usize| {
                let (round, seat) = (dealt[kind] / u64::from(count), dealt[kind]);
                dealt[kind] += 1;
                // Sizes repeat with the arms of a match, so each round starts at another shard.
                let owner = (seat + (mix(round) >> 32)) % u64::from(count);
                (kind as u64, if owner == u64::from(index) { OWN } else { FOREIGN })
            };
            let (mark, place) = match *node {
                Node::Open => deal(0),
                Node::Path => deal(1),
                Node::Dropped => deal(2),
                Node::Fork(first) => match [0, 1].map(|side| places[first as usize + side]) {
                    [a @ (OWN | FOREIGN), b] if a == b => (3 + u64::from(first), a),
                    sides => {
                        forks.push(sides);
                        (3 + u64::from(first), forks.len() as u32 - 1)
                    }
                },
            };
            (places[number], fingerprint) = (place, mix(fingerprint ^ (mark + 1)));
        }
        Ok((Task { top: Top { root: places[0], forks }, ..self }, fingerprint))
    }

    /// Splits the threads that have come the least far, until there are enough `leaves`.
    fn explore_top(&self, leaves: u64) -> Result<Vec<Node>, Stop> {
        let (mut machine, mut nodes) = (Machine::new(self), vec![Node::Open]);
        let mut open = BTreeMap::from([((Reverse(0), 0), machine.suspend())]);
        while (open.len() as u64) < leaves
            && machine.work() < LEAST_WORK.max(WORK_PER_LEAF * leaves)
            && let Some(((Reverse(length), number), thread)) = open.pop_last()
        {
            machine.resume(thread);
            let before = machine.steps();
            let event = match machine.run(SLICE) {
                Err(Stop::Work | Stop::Memory) => break,
                event => event?,
            };
            let (length, next) = (length + CALL * (machine.steps() - before), nodes.len());
            nodes[number] = match event {
                Event::Fork(others) => {
                    let length = Reverse(length.saturating_sub(CALL - 1));
                    open.extend([
                        ((length, next), machine.suspend()),
                        ((length, next + 1), others),
                    ]);
                    nodes.extend([Node::Open; 2]);
                    Node::Fork(next as u32)
                }
                Event::Paused => {
                    open.insert((Reverse(length), number), machine.suspend());
                    Node::Open
                }
                Event::Path => Node::Path,
                Event::Dropped => Node::Dropped,
            };
        }
        Ok(nodes)
    }
}

fn mix(n: u64) -> u64 {
    n.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

impl Top {
    pub(super) fn first_side(&self, fork: u32) -> u32 {
        self.forks[fork as usize][0]
    }
}

impl Machine<'_> {
    /// Says whether both sides of a fork are to be explored, and then takes the place of the second for
    /// now. If not, the running thread becomes the one that is, perhaps with the answer of the `others`.
    #[cold]
    pub(super) fn keeps_both(&mut self, others: u32) -> bool {
        let [first, second] = self.task.top.forks[self.state.place as usize];
        self.state.place = if second == FOREIGN { first } else { second };
        if first == FOREIGN {
            self.state.answer = others;
        }
        first != FOREIGN && second != FOREIGN
    }

    /// Puts the running thread, a new root, at the top of its shard.
    pub(super) fn enter_shard(&mut self) {
        self.state.place = self.task.top.root;
        self.running = self.state.place != FOREIGN;
    }
}

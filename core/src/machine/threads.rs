//! The tree of checkpoints, at which threads wait.
//!
//! The heap always holds one branch of the tree, as a stack of segments, with the running thread's
//! own words on top. A fork only notes where the heap and its trail end. A segment is copied out
//! when it must leave the heap while a thread still needs it, so a depth-first search copies
//! nothing. A checkpoint that has neither a thread nor a child is merged into the running thread's
//! segment, where the collector can reach it.

use rustc_hash::FxHashMap;
use slotmap::{Key as _, SlotMap, new_key_type};

use super::code::Stage;
use super::heap::Heap;
use super::order::Turn;
use super::word::{Address, Word};
use crate::arith::Condition;

new_key_type! {
    struct Key;
}

/// A path that waits to be explored further. The search is not complete until it has been resumed.
#[derive(Debug)]
#[must_use = "a thread that is never resumed leaves the search incomplete"]
pub struct Thread {
    key: Key,
    pending_calls: u32,
}

impl Thread {
    pub(super) fn ended() -> Thread {
        Thread { key: Key::null(), pending_calls: 0 }
    }

    /// How many calls it has set aside, all of which it must finish before it is an answer.
    #[doc(hidden)]
    #[inline]
    pub fn pending_calls(&self) -> u32 {
        self.pending_calls
    }

    pub(super) fn has_ended(&self) -> bool {
        self.key.is_null()
    }

    /// A number that no other waiting thread of its machine has.
    #[doc(hidden)]
    pub fn id(&self) -> u64 {
        self.key.data().as_ffi()
    }
}

/// All of a thread that is not on the heap.
#[derive(Clone)]
pub(super) struct State {
    pub(super) frame: Word,
    pub(super) log: Word,
    pub(super) budget: u64,
    pub(super) steps: u64,
    /// Which way the instruction that forked is to go when it runs again, or 0.
    pub(super) answer: u32,
    /// Where it is in the top of the tree that [shards](super::Task::shard) divide.
    pub(super) place: u32,
    /// The length of its agenda.
    pub(super) pending_calls: u32,
    pub(super) turn: Turn,
    pub(super) condition: Condition,
}

impl State {
    pub(super) fn start(stage: &Stage) -> State {
        let (frame, budget) = (stage.start, stage.budget);
        State {
            frame,
            log: Word::END,
            budget,
            steps: 0,
            answer: 0,
            place: super::shard::OWN,
            pending_calls: 0,
            turn: Turn::default(),
            condition: Condition::default(),
        }
    }
}

struct Checkpoint {
    parent: Key,
    children: u32,
    heap_end: Address,
    /// The trail's length, while the checkpoint is in the heap.
    trail_end: Option<u32>,
    waiting: Option<State>,
    /// The segment's words, then an address and a word for each of its writes to older segments.
    copy: Option<Box<[Word]>>,
}

pub(super) struct Checkpoints {
    nodes: SlotMap<Key, Checkpoint>,
    root: Key,
    /// The newest checkpoint in the heap.
    top: Key,
    waiting: usize,
    copied_words: usize,
    branch: Vec<Key>,
}

impl Checkpoints {
    pub(super) fn new(heap: &mut Heap) -> Checkpoints {
        let (nodes, root) = (SlotMap::with_key(), Key::null());
        let mut this =
            Checkpoints { nodes, root, top: root, waiting: 0, copied_words: 0, branch: Vec::new() };
        this.push(heap, None);
        this.root = this.top;
        this
    }

    pub(super) fn waiting(&self) -> usize {
        self.waiting
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes_in_use() + (self.nodes.capacity() - self.nodes.len()) * size_of::<Checkpoint>()
    }

    /// With the node of a strategy's own that each thread is likely to have.
    pub(super) fn bytes_in_use(&self) -> usize {
        self.nodes.len() * (size_of::<Checkpoint>() + 48) + self.copied_words * size_of::<Word>()
    }

    /// Where the running thread's own writes start in the trail.
    pub(super) fn trail_mark(&self) -> usize {
        self.nodes[self.top].trail_end.unwrap_or(0) as usize
    }

    /// Makes `state` wait on the heap as it now is.
    #[inline]
    pub(super) fn add(&mut self, heap: &mut Heap, state: State) -> Thread {
        self.nodes[self.top].children += 1;
        self.waiting += 1;
        let pending_calls = state.pending_calls;
        self.push(heap, Some(state));
        Thread { key: self.top, pending_calls }
    }

    /// As `add`, for the heap as it was when it and its trail ended there.
    pub(super) fn add_at(&mut self, heap_end: Address, trail_end: u32, state: State) -> Thread {
        self.nodes[self.top].children += 1;
        self.waiting += 1;
        let pending_calls = state.pending_calls;
        let (parent, trail_end, waiting) = (self.top, Some(trail_end), Some(state));
        let node = Checkpoint { parent, children: 0, heap_end, trail_end, waiting, copy: None };
        self.top = self.nodes.insert(node);
        Thread { key: self.top, pending_calls }
    }

    #[inline]
    fn push(&mut self, heap: &mut Heap, waiting: Option<State>) {
        heap.mark = heap.top();
        let (parent, heap_end, trail_end) = (self.top, heap.mark, Some(heap.trail.len() as u32));
        let node = Checkpoint { parent, children: 0, heap_end, trail_end, waiting, copy: None };
        self.top = self.nodes.insert(node);
    }

    /// Makes the heap what it was when `thread` began to wait, and gives its state.
    #[inline]
    pub(super) fn take(&mut self, heap: &mut Heap, Thread { key, .. }: Thread) -> Option<State> {
        let node = self.nodes.get_mut(key)?;
        let state = node.waiting.take()?;
        self.waiting -= 1;
        if key == self.top {
            heap.undo(node.trail_end.unwrap_or(0) as usize);
            heap.words.truncate(node.heap_end as usize);
        } else {
            self.rewind(heap);
            self.travel(heap, key);
        }
        loop {
            let top = &self.nodes[self.top];
            if top.children > 0 || top.waiting.is_some() || self.top == self.root {
                heap.mark = top.heap_end;
                return Some(state);
            }
            self.remove_top();
        }
    }

    pub(super) fn clear(&mut self, heap: &mut Heap) {
        let root = self.root;
        self.nodes.retain(|key, _| key == root);
        self.nodes[root].children = 0;
        (self.top, self.waiting, self.copied_words) = (root, 0, 0);
        self.rewind(heap);
        heap.mark = heap.top();
    }

    /// Takes every segment but the root's off the heap.
    pub(super) fn vacate(&mut self, heap: &mut Heap) {
        self.rewind(heap);
        self.travel(heap, self.root);
        heap.mark = heap.top();
    }

    /// Moves `threads` to `other`, with a copy of each checkpoint above them. Both must be vacated.
    pub(super) fn hand_over<'a>(
        &mut self,
        threads: impl IntoIterator<Item = &'a mut Thread>,
        other: &mut Checkpoints,
    ) {
        let mut twins = FxHashMap::from_iter([(self.root, other.root)]);
        for Thread { key: handle, .. } in threads {
            let Some(state) = self.nodes.get_mut(*handle).and_then(|it| it.waiting.take()) else {
                *handle = Key::null();
                continue;
            };
            let mut key = *handle;
            while !twins.contains_key(&key) {
                self.branch.push(key);
                key = self.nodes[key].parent;
            }
            let mut twin = twins[&key];
            while let Some(key) = self.branch.pop() {
                let Checkpoint { heap_end, ref copy, .. } = self.nodes[key];
                other.nodes[twin].children += 1;
                other.copied_words += copy.as_ref().map_or(0, |copy| copy.len());
                let (parent, copy, trail_end, waiting) = (twin, copy.clone(), None, None);
                let node = Checkpoint { parent, children: 0, heap_end, trail_end, waiting, copy };
                twin = other.nodes.insert(node);
                twins.insert(key, twin);
            }
            other.nodes[twin].waiting = Some(state);
            (self.waiting, other.waiting) = (self.waiting - 1, other.waiting + 1);
            let mut key = std::mem::replace(handle, twin);
            while key != self.root && self.is_idle(key) {
                key = self.remove(key);
            }
        }
    }

    /// Takes the heap back to the newest checkpoint.
    #[inline]
    fn rewind(&self, heap: &mut Heap) {
        heap.undo(self.trail_mark());
        heap.words.truncate(self.nodes[self.top].heap_end as usize);
    }

    fn is_idle(&self, key: Key) -> bool {
        self.nodes[key].children == 0 && self.nodes[key].waiting.is_none()
    }

    #[inline(always)]
    fn remove_top(&mut self) {
        self.top = self.remove(self.top);
    }

    /// Removes an idle checkpoint, and gives its parent.
    #[inline(always)]
    fn remove(&mut self, key: Key) -> Key {
        let node = self.nodes.remove(key).expect("it is in the tree");
        self.copied_words -= node.copy.map_or(0, |copy| copy.len());
        self.nodes[node.parent].children -= 1;
        node.parent
    }

    /// Takes segments off the heap down to the nearest ancestor of `key`, and puts on the rest.
    fn travel(&mut self, heap: &mut Heap, key: Key) {
        let mut ancestor = key;
        while self.nodes[ancestor].trail_end.is_none() {
            self.branch.push(ancestor);
            ancestor = self.nodes[ancestor].parent;
        }
        while self.top != ancestor {
            if self.is_idle(self.top) {
                self.remove_top();
            } else {
                self.copy_out_top(heap);
            }
            self.rewind(heap);
        }
        while let Some(key) = self.branch.pop() {
            heap.mark = heap.top();
            let node = &mut self.nodes[key];
            let copy = node.copy.as_deref().expect("a checkpoint outside the heap has a copy");
            let (words, writes) = copy.split_at((node.heap_end - heap.mark) as usize);
            heap.words.extend_from_slice(words);
            for write in writes.chunks_exact(2) {
                heap.set(write[0].value() as Address, write[1]);
            }
            node.trail_end = Some(heap.trail.len() as u32);
            self.top = key;
        }
    }

    fn copy_out_top(&mut self, heap: &Heap) {
        let key = self.top;
        self.top = self.nodes[key].parent;
        let (start, trail) = (self.nodes[self.top].heap_end, &heap.trail[self.trail_mark()..]);
        let node = &mut self.nodes[key];
        node.trail_end = None;
        if node.copy.is_none() {
            let (words, older) =
                (&heap.words[start as usize..], trail.iter().filter(|it| it.0 < start));
            let mut copy = Vec::with_capacity(words.len() + 2 * older.clone().count());
            copy.extend_from_slice(words);
            copy.extend(
                older.flat_map(|(address, _)| [Word::number(*address), heap.get(*address)]),
            );
            self.copied_words += copy.len();
            node.copy = Some(copy.into());
        }
    }
}

/// Freeing millions of segments takes seconds, which would come after a search's deadline.
impl Drop for Checkpoints {
    fn drop(&mut self) {
        if self.nodes.len() > 100_000 {
            let nodes = std::mem::take(&mut self.nodes);
            // If no thread can be had, the closure is dropped here instead.
            let _ = std::thread::Builder::new().spawn(move || drop(nodes));
        }
    }
}

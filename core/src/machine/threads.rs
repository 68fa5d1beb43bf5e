//! The tree of checkpoints, at which threads wait.
//!
//! The heap always holds one branch of the tree, as a stack of segments, with the running thread's
//! own words on top. A fork only notes where the heap and its trail end. A segment is copied out
//! when it must leave the heap while a thread still needs it, so a depth-first search copies
//! nothing. A checkpoint that has neither a thread nor a child is merged into the running thread's
//! segment, where the collector can reach it.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::heap::Heap;
use super::state::State;
use super::word::{Address, Word};

/// A checkpoint's position among the nodes.
type Key = u32;

const ROOT: Key = 0;
const NONE: Key = Key::MAX;

/// A path that waits to be explored further. The search is not complete until it has been resumed.
// One word, for the reason that `Break` gives: its key, its era and its pending calls.
#[derive(Debug)]
#[must_use = "a thread that is never resumed leaves the search incomplete"]
pub struct Thread(u64);

impl Thread {
    #[inline]
    fn new(key: Key, era: u16, pending_calls: u32) -> Thread {
        let pending_calls = pending_calls.min(u16::MAX.into());
        Thread(u64::from(pending_calls) << 48 | u64::from(era) << 32 | u64::from(key))
    }

    pub(super) fn ended() -> Thread {
        Thread::new(NONE, 0, 0)
    }

    /// How many calls it has set aside, all of which it must finish before it is an answer.
    #[inline]
    pub fn pending_calls(&self) -> u32 {
        (self.0 >> 48) as u32
    }

    pub(super) fn has_ended(&self) -> bool {
        self.0 as Key == NONE
    }

    /// A number that no other waiting thread of its machine has.
    pub fn id(&self) -> u64 {
        self.0
    }
}

#[derive(Default)]
struct Checkpoint {
    /// Or, if this node is free, the next that is.
    parent: Key,
    children: u32,
    heap_end: Address,
    /// The trail's length, while the checkpoint is in the heap.
    trail_end: Option<u32>,
    /// Whether `state` is that of a thread.
    is_waiting: bool,
    state: State,
    /// The segment's words, then an address and a word for each of its writes to older segments.
    copy: Option<Box<[Word]>>,
}

/// The checkpoints by their keys. A free one is used again as it stands, which spares moving it.
struct Nodes {
    all: Vec<Checkpoint>,
    free: Key,
    in_use: usize,
}

impl Nodes {
    /// A checkpoint with no thread, no children and no copy.
    #[inline(always)]
    fn add(&mut self, parent: Key, heap_end: Address, trail_end: Option<u32>) -> Key {
        if self.free == NONE {
            self.grow();
        }
        let key = self.free;
        let node = &mut self.all[key as usize];
        (self.free, self.in_use) = (node.parent, self.in_use + 1);
        (node.parent, node.heap_end, node.trail_end) = (parent, heap_end, trail_end);
        self[parent].children += 1;
        key
    }

    #[inline(never)]
    fn grow(&mut self) {
        self.free = self.all.len() as Key;
        self.all.push(Checkpoint { parent: NONE, ..Checkpoint::default() });
    }
}

impl Index<Key> for Nodes {
    type Output = Checkpoint;

    #[inline(always)]
    fn index(&self, key: Key) -> &Checkpoint {
        &self.all[key as usize]
    }
}

impl IndexMut<Key> for Nodes {
    #[inline(always)]
    fn index_mut(&mut self, key: Key) -> &mut Checkpoint {
        &mut self.all[key as usize]
    }
}

/// What finding a segment and taking it off again cost, beside copying a word.
const WORDS_PER_SEGMENT: u64 = 32;

pub(super) struct Checkpoints {
    nodes: Nodes,
    /// The newest checkpoint in the heap.
    top: Key,
    /// How often the tree has been cleared, so that a thread from before is known.
    era: u16,
    waiting: usize,
    copied_words: usize,
    /// The words that have been put back in the heap, and [`WORDS_PER_SEGMENT`] for each segment.
    moved: u64,
    branch: Vec<Key>,
}

impl Checkpoints {
    pub(super) fn new(heap: &mut Heap) -> Checkpoints {
        heap.mark = heap.top();
        let (heap_end, trail_end) = (heap.mark, Some(heap.trail.len() as u32));
        let root = Checkpoint { parent: NONE, heap_end, trail_end, ..Checkpoint::default() };
        let nodes = Nodes { all: vec![root], free: NONE, in_use: 1 };
        let (era, waiting, copied_words, moved, branch) = Default::default();
        Checkpoints { nodes, top: ROOT, era, waiting, copied_words, moved, branch }
    }

    pub(super) fn waiting(&self) -> usize {
        self.waiting
    }

    pub(super) fn moved(&self) -> u64 {
        self.moved
    }

    #[inline]
    pub(super) fn state(&self, thread: &Thread) -> Option<&State> {
        Some(&self.nodes[self.key_of(thread)?].state)
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes_in_use()
            + (self.nodes.all.capacity() - self.nodes.in_use) * size_of::<Checkpoint>()
    }

    /// With the node of a strategy's own that each thread is likely to have.
    pub(super) fn bytes_in_use(&self) -> usize {
        self.nodes.in_use * (size_of::<Checkpoint>() + 48) + self.copied_words * size_of::<Word>()
    }

    /// Where the running thread's own writes start in the trail.
    pub(super) fn trail_mark(&self) -> usize {
        self.nodes[self.top].trail_end.unwrap_or(0) as usize
    }

    /// Makes `state` wait with this `answer` on the heap as it now is.
    #[inline(always)]
    pub(super) fn add(&mut self, heap: &mut Heap, state: &State, answer: u32) -> Thread {
        heap.mark = heap.top();
        self.top = self.nodes.add(self.top, heap.mark, Some(heap.trail.len() as u32));
        self.nodes[self.top].state.copy(state, answer);
        self.wait(self.top)
    }

    /// As `add`, for the heap as it was when it and its trail ended there.
    pub(super) fn add_at(
        &mut self,
        heap_end: Address,
        trail_end: u32,
        state: &mut State,
    ) -> Thread {
        self.top = self.nodes.add(self.top, heap_end, Some(trail_end));
        self.nodes[self.top].state.take(state);
        self.wait(self.top)
    }

    #[inline(always)]
    fn wait(&mut self, key: Key) -> Thread {
        let node = &mut self.nodes[key];
        (node.is_waiting, self.waiting) = (true, self.waiting + 1);
        Thread::new(key, self.era, node.state.pending_calls)
    }

    /// The key of `thread`, if it is waiting.
    #[inline(always)]
    fn key_of(&self, thread: &Thread) -> Option<Key> {
        let (key, era) = (thread.0 as Key, (thread.0 >> 32) as u16);
        (self.nodes.all.get(key as usize)?.is_waiting && era == self.era).then_some(key)
    }

    /// Makes the heap and `state` what they were when `thread` began to wait, if it is waiting.
    #[inline]
    pub(super) fn take(&mut self, heap: &mut Heap, thread: Thread, state: &mut State) -> bool {
        let Some(key) = self.key_of(&thread) else { return false };
        let node = &mut self.nodes[key];
        state.take(&mut node.state);
        (node.is_waiting, self.waiting) = (false, self.waiting - 1);
        self.rewind(heap);
        if key != self.top {
            self.travel(heap, key);
        }
        while self.top != ROOT && self.is_idle(self.top) {
            self.remove_top();
        }
        heap.mark = self.nodes[self.top].heap_end;
        true
    }

    pub(super) fn clear(&mut self, heap: &mut Heap) {
        self.nodes.all.truncate(1);
        (self.nodes.free, self.nodes.in_use, self.nodes[ROOT].children) = (NONE, 1, 0);
        (self.top, self.waiting, self.copied_words) = (ROOT, 0, 0);
        self.era = self.era.wrapping_add(1);
        self.rewind(heap);
        heap.mark = heap.top();
    }

    /// Takes every segment but the root's off the heap.
    pub(super) fn vacate(&mut self, heap: &mut Heap) {
        self.rewind(heap);
        self.travel(heap, ROOT);
        heap.mark = heap.top();
    }

    /// Moves `threads` to `other`, with a copy of each checkpoint above them. Both must be vacated.
    pub(super) fn hand_over<'a>(
        &mut self,
        threads: impl IntoIterator<Item = &'a mut Thread>,
        other: &mut Checkpoints,
    ) {
        let mut twins = FxHashMap::from_iter([(ROOT, ROOT)]);
        for thread in threads {
            let Some(mut own) = self.key_of(thread) else {
                *thread = Thread::ended();
                continue;
            };
            let mut key = own;
            while !twins.contains_key(&key) {
                self.branch.push(key);
                key = self.nodes[key].parent;
            }
            let mut twin = twins[&key];
            while let Some(key) = self.branch.pop() {
                let Checkpoint { heap_end, ref copy, .. } = self.nodes[key];
                twin = other.nodes.add(twin, heap_end, None);
                other.nodes[twin].copy = copy.clone();
                other.copied_words += copy.as_ref().map_or(0, |copy| copy.len());
                twins.insert(key, twin);
            }
            other.nodes[twin].state.take(&mut self.nodes[own].state);
            *thread = other.wait(twin);
            (self.nodes[own].is_waiting, self.waiting) = (false, self.waiting - 1);
            while own != ROOT && self.is_idle(own) {
                own = self.remove(own);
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
        self.nodes[key].children == 0 && !self.nodes[key].is_waiting
    }

    #[inline(always)]
    fn remove_top(&mut self) {
        self.top = self.remove(self.top);
    }

    /// Removes an idle checkpoint, and gives its parent.
    #[inline(always)]
    fn remove(&mut self, key: Key) -> Key {
        let node = &mut self.nodes.all[key as usize];
        if let Some(copy) = node.copy.take() {
            self.copied_words -= copy.len();
        }
        let parent = std::mem::replace(&mut node.parent, self.nodes.free);
        (self.nodes.free, self.nodes.in_use) = (key, self.nodes.in_use - 1);
        self.nodes[parent].children -= 1;
        parent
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
            self.moved += WORDS_PER_SEGMENT + copy.len() as u64;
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
        if self.nodes.in_use > 100_000 {
            let nodes = std::mem::take(&mut self.nodes.all);
            // If no thread can be had, the closure is dropped here instead.
            let _ = std::thread::Builder::new().spawn(move || drop(nodes));
        }
    }
}

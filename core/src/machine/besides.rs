//! An index of the small integers that an unknown is not.
//!
//! A match on many integers leaves a disequality for each arm above. Once a run of them is long, the
//! list of constraints gets a node in front of it that leads past it and holds a search tree of its
//! integers. Both are changed in place, which the trail takes back as it does any write.

use super::constrain::Constraint;
use super::heap::Heap;
use super::word::{Address, Word, kind};

/// A shorter run is not worth an index.
const LONG_RUN: usize = 8;

/// A record of the list's first node past the run, and of the tree. A node of the tree is an integer
/// and two subtrees, which are chosen by the bits of a hash.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Besides(Word);

impl Besides {
    /// The index that a node of the list holds, if `word` is one.
    #[inline]
    pub(super) fn of(word: Word) -> Option<Besides> {
        (word.kind() == kind::RECORD && word.field() == 2).then_some(Besides(word))
    }

    /// The node after its run.
    #[inline]
    pub(super) fn past(self, heap: &Heap) -> Address {
        heap.get(self.0.address()).address()
    }

    pub(super) fn contains(self, heap: &Heap, n: Word) -> bool {
        heap.get(self.place(heap, n)) != Word::END
    }

    /// The address of the pointer to the node of `n`, or of where that would be.
    fn place(self, heap: &Heap, n: Word) -> Address {
        let mut hash = (n.value() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut place = self.0.address() + 1;
        while heap.get(place) != Word::END && heap.get(heap.get(place).address()) != n {
            (place, hash) = (heap.get(place).address() + 1 + (hash >> 63) as Address, hash << 1);
        }
        place
    }

    fn insert(self, heap: &mut Heap, n: Word) {
        let place = self.place(heap, n);
        if heap.get(place) == Word::END {
            let node = heap.record([n, Word::END, Word::END]);
            heap.set(place, node);
        }
    }
}

impl Heap {
    /// Follows the attaching to `var` of a disequality with the small integer `n`.
    pub(super) fn index_besides(&mut self, var: Word, n: Word) {
        let unbound = self.get(var.address());
        let (newest, next) = (unbound.address(), self.get(unbound.address() + 1));
        if next != Word::END
            && let Some(index) = Besides::of(self.get(next.address()))
        {
            // The two nodes trade contents, so that the index stays in front.
            self.set(next.address(), self.get(newest));
            self.set(newest, index.0);
            return index.insert(self, n);
        }
        let nodes = std::iter::successors(Some(next), |it| Some(self.get(it.address() + 1)));
        if nodes.take(LONG_RUN - 1).any(|it| it == Word::END) {
            return;
        }
        let (mut run, mut past) = ([Word::END; LONG_RUN], Word::new(kind::RECORD, 2, newest));
        for integer in &mut run {
            let Some(found) = self.integer_besides(var, past) else { return };
            (*integer, past) = (found, self.get(past.address() + 1));
        }
        let index = Besides(self.record([past, Word::END]));
        run.into_iter().for_each(|n| index.insert(self, n));
        let node = self.record([index.0, Word::new(kind::RECORD, 2, newest)]);
        self.set(var.address(), unbound.at(node.address()));
    }

    /// The small integer that `var` is not, if that is what `node` of its list says.
    fn integer_besides(&self, var: Word, node: Word) -> Option<Word> {
        let content = Some(self.get(node.address())).filter(|_| node != Word::END)?;
        let Constraint::Differs(record) = Constraint::of(content)? else { return None };
        self.disequality(record)
            .filter(|(a, n)| self.deref(*a) == var && n.is_small())
            .map(|it| it.1)
    }
}

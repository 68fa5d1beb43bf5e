//! Unification, with the occurs check.

use rustc_hash::FxHashSet;

use super::code::{FAIL, Pc, PointId, RECEIVES, Slot, halt};
use super::word::{Address, Head, Word, kind};
use super::{Break, Machine, YES_OR_NO};
use crate::int::Relation;

/// The most constructors that the occurs check visits on the host's stack.
const SMALL: u32 = 128;

/// Buffers that are empty between instructions.
#[derive(Default)]
pub(super) struct Scratch {
    pairs: Vec<(Word, Word)>,
    parts: Vec<Word>,
    /// For each constrained unknown that was bound: what it held, and its value.
    pub(super) woken: Vec<(Word, Word)>,
    /// Pairs of integers, one at least known to the solver, that must be equal.
    pub(super) equations: Vec<(Word, Word)>,
    /// Whether the condition has grown since it was last checked.
    pub(super) unchecked: bool,
}

/// What it would take to make two values equal, sorts and constraints aside.
pub(super) enum Trial {
    Impossible,
    /// Only these integers must be equal. If there are none, the values are identical.
    Equations(Vec<(Word, Word)>),
    /// An unknown must get a value; and whether that is all.
    Binding {
        var: Word,
        value: Word,
        only: bool,
    },
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn unify(&mut self, a: Word, b: Word) -> Result<(), Break> {
        self.heap.unify_simply(a, b).map_or_else(|| self.unify_slowly(a, b), Ok)
    }

    #[inline(never)]
    pub(super) fn unify_slowly(&mut self, a: Word, b: Word) -> Result<(), Break> {
        let matched = self.match_up(a, b);
        self.settle(matched)
    }

    /// Finishes an instruction that has bound unknowns or added constraints, and is `possible` so far.
    #[inline]
    pub(super) fn settle(&mut self, possible: bool) -> Result<(), Break> {
        let Scratch { woken, equations, unchecked, .. } = &self.scratch;
        if possible && woken.is_empty() && equations.is_empty() && !unchecked {
            return Ok(());
        }
        self.settle_slowly(possible)
    }

    #[inline(never)]
    fn settle_slowly(&mut self, mut possible: bool) -> Result<(), Break> {
        while let Some((a, b)) = self.scratch.equations.pop() {
            self.claim(Relation::Eq, a, b);
        }
        while let Some((unbound, value)) = self.scratch.woken.pop() {
            possible = possible && self.wake(unbound, value);
        }
        let unchecked = std::mem::take(&mut self.scratch.unchecked);
        if possible && (!unchecked || self.condition_holds()) { Ok(()) } else { Err(Break::Fail) }
    }

    #[inline(never)]
    pub(super) fn expect(
        &mut self,
        subject: Slot,
        head: Head,
        fields: &[Slot],
    ) -> Result<(), Break> {
        let subject = self.value(subject);
        if subject.head() == head {
            for (&field, address) in fields.iter().zip(subject.address()..) {
                let word = self.heap.get(address);
                if field & RECEIVES != 0 {
                    self.put(field & !RECEIVES, word);
                } else {
                    self.unify(self.slot(field), word)?;
                }
            }
            return Ok(());
        } else if !subject.is_var() {
            return Err(Break::Fail);
        }
        self.build_into(subject, head, fields)
    }

    #[inline(always)]
    fn build_into(&mut self, var: Word, head: Head, fields: &[Slot]) -> Result<(), Break> {
        for &field in fields.iter().filter(|field| *field & RECEIVES != 0) {
            let hole = self.heap.single(kind::VAR, Word::FREE);
            self.put(field & !RECEIVES, hole);
        }
        let (address, mut ground) = (self.heap.top(), true);
        for field in fields {
            let word = self.without(var, self.slot(field & !RECEIVES)).ok_or(Break::Fail)?;
            ground &= word.is_ground();
            self.heap.words.push(word);
        }
        self.bind(var, Word::data(head, address, ground));
        self.settle(true)
    }

    /// Gives the free unknown `var` a value that does not hold it. `settle` must follow.
    #[inline]
    pub(super) fn bind(&mut self, var: Word, value: Word) {
        let unbound = self.heap.get(var.address());
        self.heap.set(var.address(), value);
        if unbound != Word::FREE {
            self.scratch.woken.push((unbound, value));
        }
    }

    /// The `Equal` instruction, on values that are not both immediate.
    #[inline(never)]
    pub(super) fn equal(
        &mut self,
        a: Word,
        b: Word,
        [no, yes]: [Pc; 2],
        strict: bool,
        point: PointId,
    ) -> Result<Pc, Break> {
        self.asking_at = point;
        let equal = match self.answered() {
            Some(answer) => answer,
            None if strict && !(self.is_comparable(a) && self.is_comparable(b)) => {
                return Err(Break::halt(halt::STUCK));
            }
            None if no == FAIL || yes == FAIL => no == FAIL,
            None => match self.trial(a, b) {
                Trial::Impossible => return Ok(no),
                Trial::Equations(equations) => match equations[..] {
                    [] => return Ok(yes),
                    [(a, b)] => return self.compare(Relation::Eq, a, b, [no, yes], point),
                    _ => return Err(self.fork(point, YES_OR_NO)),
                },
                Trial::Binding { var, value, .. } if !self.admits(var, value) => return Ok(no),
                Trial::Binding { .. } => self.fork_in_place(point, YES_OR_NO).map(|()| true)?,
            },
        };
        let possible = if equal { self.match_up(a, b) } else { self.keep_apart(a, b) };
        self.settle(possible).map(|()| if equal { yes } else { no })
    }

    /// Unifies two values and takes it back.
    #[inline(always)]
    pub(super) fn trial(&mut self, a: Word, b: Word) -> Trial {
        let (a, b) = (self.heap.deref(a), self.heap.deref(b));
        match self.binding(a, b) {
            Some((var, value)) if value.kind() != kind::DATA => {
                Trial::Binding { var, value, only: true }
            }
            None if a.is_data() && b.is_data() && a.head() != b.head() => Trial::Impossible,
            _ => self.trial_in_full(a, b),
        }
    }

    #[inline(never)]
    fn trial_in_full(&mut self, a: Word, b: Word) -> Trial {
        let (mark, length) =
            (std::mem::replace(&mut self.heap.mark, Address::MAX), self.heap.trail.len());
        let (woken, equations) = (self.scratch.woken.len(), self.scratch.equations.len());
        let trial = match (self.match_up(a, b), &self.heap.trail[length..]) {
            (false, _) => Trial::Impossible,
            (true, []) => Trial::Equations(self.scratch.equations[equations..].to_vec()),
            (true, [(address, _), others @ ..]) => Trial::Binding {
                var: Word::var(*address),
                value: self.heap.get(*address),
                only: others.is_empty() && self.scratch.equations.len() == equations,
            },
        };
        self.heap.undo(length);
        self.heap.mark = mark;
        self.scratch.woken.truncate(woken);
        self.scratch.equations.truncate(equations);
        trial
    }

    pub(super) fn are_identical(&mut self, a: Word, b: Word) -> bool {
        matches!(self.trial(a, b), Trial::Equations(equations) if equations.is_empty())
    }

    /// The structural part of unification.
    #[inline]
    fn match_up(&mut self, a: Word, b: Word) -> bool {
        let (a, b) = (self.heap.deref(a), self.heap.deref(b));
        if a.is_data() && a.head() == b.head() && a != b {
            return self.match_fields(a, b);
        }
        self.match_leaves(a, b)
    }

    /// Unifies two values that are not two different objects of one constructor.
    #[inline(always)]
    fn match_leaves(&mut self, a: Word, b: Word) -> bool {
        let Some((var, value)) = self.binding(a, b) else {
            return a == b || a.is_integer() && b.is_integer() && self.match_integers(a, b);
        };
        let Some(value) = self.without(var, value) else { return false };
        self.bind(var, value);
        true
    }

    /// If either of two different values is a free unknown: the one to bind, and the other.
    #[inline(always)]
    fn binding(&self, a: Word, b: Word) -> Option<(Word, Word)> {
        match (a.is_var(), b.is_var()) {
            (false, false) => None,
            (true, false) => Some((a, b)),
            (false, true) => Some((b, a)),
            (true, true) => {
                // Bind the one that wakes nothing, or else the newer, which is less often trailed.
                let rank = |var: Word| (self.heap.get(var.address()) == Word::FREE, var.address());
                (a != b).then(|| if rank(a) > rank(b) { (a, b) } else { (b, a) })
            }
        }
    }

    fn match_integers(&mut self, a: Word, b: Word) -> bool {
        if a.kind() == kind::SYMBOL || b.kind() == kind::SYMBOL {
            self.scratch.equations.push((a, b));
            return true;
        }
        a.kind() == kind::BIG && b.kind() == kind::BIG && self.heap.fields(a) == self.heap.fields(b)
    }

    #[inline(never)]
    fn match_fields(&mut self, a: Word, b: Word) -> bool {
        let mut seen = Seen::new(self.heap.words.len());
        let mut next = Some((a, b));
        let matched = loop {
            let Some((a, b)) = next.take().or_else(|| self.scratch.pairs.pop()) else { break true };
            let (a, b) = (self.heap.deref(a), self.heap.deref(b));
            if !(a.is_data() && a.head() == b.head() && a != b) {
                if !self.match_leaves(a, b) {
                    break false;
                }
            } else if seen.is_new((a, b)) {
                // Fields that are the same word need no work, and the leftmost of the rest comes next.
                let pairs = self.heap.data_fields(a).iter().zip(self.heap.data_fields(b));
                for (a, b) in pairs.rev().filter(|(a, b)| a != b) {
                    if let Some(later) = next.replace((*a, *b)) {
                        self.scratch.pairs.push(later);
                    }
                }
            }
        };
        self.scratch.pairs.clear();
        self.exert(seen.visits as u64);
        matched
    }

    /// The occurs check. Unless `value` holds `var`, it gives that value, which is marked as ground if
    /// it has turned out to be. So what is built on it later is not looked through again.
    #[inline(always)]
    fn without(&mut self, var: Word, value: Word) -> Option<Word> {
        match self.heap.deref(value) {
            data if data.kind() == kind::DATA => self.data_without(var, data),
            leaf => (leaf != var).then_some(leaf),
        }
    }

    #[inline(never)]
    fn data_without(&mut self, var: Word, data: Word) -> Option<Word> {
        let (mut visits, mut is_ground) = (SMALL, true);
        let found = self.occurs_in_small(var, data, &mut visits, &mut is_ground);
        let found = found.unwrap_or_else(|| {
            self.any_leaf(data, |leaf| {
                is_ground = false;
                leaf == var
            })
        });
        (!found).then(|| Word::data(data.head(), data.address(), is_ground))
    }

    /// Looks for `var` in `data` with no list of work, or gives `None` if that takes more than `visits`.
    fn occurs_in_small(
        &self,
        var: Word,
        mut data: Word,
        visits: &mut u32,
        is_ground: &mut bool,
    ) -> Option<bool> {
        loop {
            *visits = visits.checked_sub(1)?;
            let fields = self.heap.data_fields(data);
            let mut last = None;
            for field in fields.iter().filter(|field| !field.is_ground()) {
                let field = self.heap.deref(*field);
                if field.kind() != kind::DATA {
                    *is_ground &= field.is_ground();
                    if field == var {
                        return Some(true);
                    }
                } else if let Some(earlier) = last.replace(field)
                    && self.occurs_in_small(var, earlier, visits, is_ground)?
                {
                    return Some(true);
                }
            }
            let Some(last) = last else { return Some(false) };
            data = last;
        }
    }

    /// Whether `value` holds a function or a cell.
    pub(super) fn is_opaque(&mut self, value: Word) -> bool {
        self.any_leaf(value, |leaf| matches!(leaf.kind(), kind::CLOSURE | kind::CELL))
    }

    /// Whether `test` holds of a part of `value` that is neither data nor ground, left to right.
    pub(super) fn any_leaf(&mut self, value: Word, mut test: impl FnMut(Word) -> bool) -> bool {
        let mut seen = Seen::new(self.heap.words.len());
        let mut next = Some(value);
        let found = loop {
            let Some(part) = next.take().or_else(|| self.scratch.parts.pop()) else { break false };
            let part = self.heap.deref(part);
            if part.kind() == kind::DATA {
                if seen.is_new(part) {
                    let open =
                        self.heap.data_fields(part).iter().filter(|field| !field.is_ground());
                    self.scratch.parts.extend(open.rev());
                }
            } else if !part.is_ground() && test(part) {
                break true;
            }
        };
        self.scratch.parts.clear();
        self.exert(seen.visits as u64);
        found
    }
}

/// Keeps a walk over shared values from taking exponential time. A walk that has made more visits
/// than the heap has words must be meeting things again, and only then pays to remember them.
pub(super) struct Seen<T> {
    visits: usize,
    free_visits: usize,
    set: FxHashSet<T>,
}

impl<T: Eq + std::hash::Hash> Seen<T> {
    #[inline]
    pub(super) fn new(free_visits: usize) -> Seen<T> {
        Seen { visits: 0, free_visits, set: FxHashSet::default() }
    }

    #[inline]
    pub(super) fn is_new(&mut self, item: T) -> bool {
        self.visits += 1;
        self.visits <= self.free_visits || self.set.insert(item)
    }
}

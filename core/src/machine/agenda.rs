//! The calls that a thread has set aside, in program order.
//!
//! They are a list in the thread's own heap, so a fork shares them and backtracking restores them.
//! The running code has a place in that order too, which the *cursor* marks. A call that is set aside
//! is the rest of one function, and gives its caller an unknown in place of a result.

use super::Machine;
use super::code::{Pc, slot};
use super::heap::fixed;
use super::word::{Head, Word, kind};

/// Stands for the call before the first.
pub(super) const HEAD: Word = Word::new(kind::RECORD, 1, fixed::AGENDA);

/// The words of a call's record, after its link to the next. The unknowns that it watches follow.
const FRAME: usize = 1;
const LOG: usize = 2;
const RANK: usize = 3;
const WATCHED: usize = 4;

/// How many calls are looked at to spare the running code from being set aside.
const GLANCE: u32 = 12;

/// Why a call was set aside. Of those that must fork, the first of the least [order](Rank::order) does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rank {
    /// It ran long without a fork: for the first slice of steps, doubled so many times.
    Tired(u8),
    /// It is the middle of a deep recursion, and runs once no tired call comes before it.
    Held,
    /// It has so many live arms, and what it knows leaves it few ways to go on.
    Bounded(u8),
    /// It has so many live arms, and a part of its result that it takes apart as it recurses.
    Guided(u8),
    /// Nothing shows that it should leave program order.
    Open,
    /// The same, and it knows nothing of its result, which another call may be about to give it.
    Blind,
    /// It needs a value that an earlier call may give, and runs without one only when it is first.
    Waiting,
}

impl Rank {
    #[inline]
    fn order(self) -> u32 {
        Rank::order_of(self.word())
    }

    /// Past `Open`, the ranks are equal, but that `Waiting` comes last.
    #[inline(always)]
    fn order_of(word: Word) -> u32 {
        let (number, open) = (word.value() as u32, Rank::Open.word().value() as u32);
        number.min(open) + u32::from(word == Rank::Waiting.word())
    }

    #[inline]
    fn parts(self) -> (u32, u8) {
        match self {
            Rank::Tired(doublings) => (0, doublings),
            Rank::Held => (0, u8::MAX),
            Rank::Bounded(arms) => (1, arms),
            Rank::Guided(arms) => (2, arms),
            Rank::Open => (3, 0),
            Rank::Blind => (4, 0),
            Rank::Waiting => (5, 0),
        }
    }

    #[inline]
    fn word(self) -> Word {
        let (class, within) = self.parts();
        Word::number(class << 8 | u32::from(within))
    }

    #[inline]
    fn read(word: Word) -> Rank {
        match (word.value() >> 8, word.value() as u8) {
            (0, u8::MAX) => Rank::Held,
            (0, doublings) => Rank::Tired(doublings),
            (1, arms) => Rank::Bounded(arms),
            (2, arms) => Rank::Guided(arms),
            (3, _) => Rank::Open,
            (4, _) => Rank::Blind,
            _ => Rank::Waiting,
        }
    }
}

/// The worst [order](Rank::order) that may keep the floor.
#[derive(Clone, Copy)]
pub(super) struct Bar(u32);

impl Bar {
    #[inline]
    pub(super) fn admits(self, rank: Rank) -> bool {
        rank.order() <= self.0
    }
}

/// What is to run next. A call is named by the one before it.
pub(super) enum Next {
    /// One that may get on without a fork.
    Ready(Word),
    Fork(Word),
    Done,
}

impl Machine<'_> {
    /// Whether a call that comes before the running code has not finished.
    #[inline]
    pub(super) fn is_early(&self) -> bool {
        self.heap.get(fixed::CURSOR) != HEAD
    }

    /// The call after `call`, or `END`.
    #[inline]
    pub(super) fn after(&self, call: Word) -> Word {
        self.heap.get(call.address())
    }

    #[inline]
    pub(super) fn caller_of(&self, frame: Word) -> Word {
        self.heap.get(frame.address() + 1)
    }

    /// Whether `frame` reads the value that is returned to it.
    pub(super) fn takes_value(&self, frame: Word) -> bool {
        self.points[self.heap.get(frame.address()).value() as usize].result != slot::DISCARD
    }

    /// Sets aside the frames from the present one to `last`, and goes on with their caller.
    pub(super) fn set_aside(&mut self, last: Word, rank: Rank, watched: &[Word]) -> Pc {
        let result = self.put_on_agenda(last, rank, watched);
        self.pop_frame(result)
    }

    /// As `set_aside`, but leaves the caller as the present frame, and gives the value that is due to it.
    #[inline]
    pub(super) fn put_on_agenda(&mut self, last: Word, rank: Rank, watched: &[Word]) -> Word {
        let (caller, routines) = (self.caller_of(last), self.agenda);
        let (mut link, mut result) = (routines.bottom, Word::END);
        if self.takes_value(caller) {
            result = self.heap.single(kind::VAR, Word::FREE);
            link = self.heap.record([Word::number(routines.fill), link, result]);
        }
        self.heap.set(last.address() + 1, link);

        // Its choices are replayed in program order, so the log keeps a place for them.
        let mut log = Word::END;
        if routines.places_choices {
            log = self.heap.single(kind::VAR, Word::FREE);
            let joined = self.heap.data(Head::PAIR, [self.slot(slot::LOG), log]);
            self.put(slot::LOG, joined);
        }
        let (cursor, address) = (self.heap.get(fixed::CURSOR), self.heap.top());
        self.heap.words.extend([self.after(cursor), self.state.frame, log, rank.word()]);
        self.heap.words.extend_from_slice(watched);
        let call = Word::new(kind::RECORD, (WATCHED + watched.len()) as u32, address);
        self.heap.set(cursor.address(), call);
        self.heap.set(fixed::CURSOR, call);
        self.state.frame = caller;
        self.state.pending_calls += 1;
        result
    }

    /// Takes the call after `before` off the agenda, and goes on with it.
    pub(super) fn take_up(&mut self, before: Word) -> Pc {
        let call = self.after(before);
        let (frame, value) = self.resumption(call);
        self.heap.set(before.address(), self.after(call));
        if self.heap.get(fixed::CURSOR) != before {
            self.heap.set(fixed::CURSOR, before);
        }
        if self.agenda.places_choices {
            self.heap.set(fixed::LOG_PLACE, self.record(call)[LOG]);
            self.put(slot::LOG, Word::END);
        }
        self.state.pending_calls -= 1;
        // Thousands of calls may wake one another and finish with no step between them.
        self.returns += 1;
        let address = frame.address() as usize;
        let [point, caller] = self.heap.array(address);
        let point = &self.points[point.value() as usize];
        // What was built through holes may be whole by now, and then the occurs check can skip it.
        for (slot, address) in point.saved.iter().zip(address as u32 + 2..) {
            let value = self.heap.deref(self.heap.get(address));
            let value = if value.kind() == kind::DATA { self.marked(value) } else { value };
            self.put(*slot, value);
        }
        self.put(point.result, value);
        self.state.frame = caller;
        point.pc
    }

    /// The frame of `call`, and the value for it: one that waits for a function is given that.
    pub(super) fn resumption(&self, call: Word) -> (Word, Word) {
        let record = self.record(call);
        (record[FRAME], record.get(WATCHED).copied().unwrap_or(Word::END))
    }

    #[inline]
    fn record(&self, call: Word) -> &[Word] {
        let address = call.address() as usize;
        &self.heap.words[address..address + call.field() as usize]
    }

    /// The rank of `call`, or `None` once an unknown that it watches has a value.
    #[inline(always)]
    pub(super) fn rank(&self, call: Word) -> Option<Rank> {
        self.rank_word(call).map(Rank::read)
    }

    #[inline(always)]
    fn rank_word(&self, call: Word) -> Option<Word> {
        let (rank, watched) = self.record(call)[RANK..].split_first()?;
        watched.iter().all(|it| self.heap.deref(*it).is_var()).then_some(*rank)
    }

    /// The worst rank with which the running code, at a fork, would evidently be chosen over every call.
    #[inline(always)]
    pub(super) fn bar(&self) -> Option<Bar> {
        let (cursor, mut call, mut is_earlier) = (self.heap.get(fixed::CURSOR), HEAD, true);
        let mut bar = (self.state.pending_calls < GLANCE).then_some(u32::MAX)?;
        for _ in 0..self.state.pending_calls {
            is_earlier &= call != cursor;
            call = self.after(call);
            let order = Rank::order_of(self.rank_word(call)?).checked_sub(is_earlier.into());
            bar = bar.min(order.filter(|it| *it >= Rank::Bounded(0).order())?);
        }
        Some(Bar(bar))
    }

    #[inline(always)]
    pub(super) fn next_call(&mut self) -> Next {
        // A result most often wakes the call just after the one that gave it.
        let cursor = self.heap.get(fixed::CURSOR);
        if self.after(cursor) != Word::END && self.rank_word(self.after(cursor)).is_none() {
            return Next::Ready(cursor);
        }
        self.look_for_call()
    }

    #[inline(never)]
    fn look_for_call(&mut self) -> Next {
        let (mut before, mut looked, turn) = (HEAD, 0, self.state.turn);
        // The best fork before the first tired call, and the tired call that has run the least.
        let (mut fork, mut tired) = (None::<(Rank, Word)>, None::<(u8, Word)>);
        let next = loop {
            let call = self.after(before);
            if call == Word::END {
                break match (fork, tired) {
                    (Some((rank, it)), _) if tired.is_none_or(|it| turn.lets_fork(rank, it.0)) => {
                        Next::Fork(it)
                    }
                    (_, Some((_, it))) => Next::Ready(it),
                    (_, None) => Next::Done,
                };
            }
            match self.rank(call) {
                None => break Next::Ready(before),
                Some(Rank::Waiting) if before == HEAD => break Next::Ready(before),
                Some(Rank::Held) if tired.is_none() => break Next::Ready(before),
                Some(Rank::Tired(doublings)) if tired.is_none_or(|it| doublings < it.0) => {
                    tired = Some((doublings, before));
                }
                Some(rank) if tired.is_none() => {
                    let is_even = rank.order() < Rank::Open.order() && turn.favours_last();
                    if fork.is_none_or(|it| rank.order() < it.0.order() + u32::from(is_even)) {
                        fork = Some((rank, before));
                    }
                }
                Some(_) => {}
            }
            (before, looked) = (call, looked + 1);
        };
        self.exert(looked);
        next
    }
}

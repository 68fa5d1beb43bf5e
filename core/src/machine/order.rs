//! The order of work, where calls may leave program order.
//!
//! A call that would fork is set aside until nothing can run without a fork. Then the best
//! [`Rank`] *has the floor*: it forks as it likes until it next makes a call. Every choice here
//! depends only on the thread's own past, so a path is the same however it is paused or rerun.

use smallvec::SmallVec;

use super::agenda::{HEAD, Next, Rank};
use super::code::{Instr, Pc, Point, PointId, Slot, slot};
use super::heap::fixed;
use super::probe::Watched;
use super::unify::Seen;
use super::word::{Head, Word, kind};
use super::{Break, EFFORT_PER_POLL, EFFORT_PER_STEP, Machine, YES_OR_NO};

/// The steps for which calls run without a fork before others have a turn. No grant of fuel is
/// longer, so a thread never runs past a turn.
const SLICE: u64 = EFFORT_PER_POLL / EFFORT_PER_STEP;

/// From this many choices of a fork on, each power of two goes to the first call in program order.
const FIRST_TURN: u32 = 64;

/// How many constructors a look for an unknown visits before it starts to remember them.
const FREE_VISITS: usize = 1 << 12;

/// A run of forks with one live arm costs nothing up to the first of these, and most at the second.
const FREE_GUESSES: u64 = 8;
const MOST_GUESSES: u16 = 256;

/// The doublings of the slice after which a call is taken to be endless: first by the calls that it
/// may be starving, and then by those that may be waiting for its result.
const LONG: u8 = 8;
const VERY_LONG: u8 = 12;

/// How many callers at each end of the stack go on without a call that has run long.
const FREE_CALLERS: usize = 64;

/// When a thread last chose a call to fork, and what has happened since.
#[derive(Clone, Copy, Default)]
pub(super) struct Turn {
    /// The thread's steps at the time.
    chosen_at: u64,
    choices: u32,
    /// How often a call has been set aside since for running long.
    doublings: u8,
    is_held: bool,
    /// How many forks it has found since to have one live arm.
    guesses: u16,
}

impl Turn {
    /// The steps at which the running call must give way.
    #[inline]
    pub(super) fn due(self) -> u64 {
        self.chosen_at + (SLICE << self.doublings)
    }

    /// Whether it is a spell in which the last of equal calls is chosen, lest the first starve them.
    #[inline]
    pub(super) fn favours_last(self) -> bool {
        self.choices >= 2 * FIRST_TURN && self.choices >> (self.choices.ilog2() - 2) == 0b101
    }

    /// Whether a call of this rank may fork before a later one that is tired after so many
    /// `doublings`. Each arm would repeat the rest of that one's work.
    pub(super) fn lets_fork(self, rank: Rank, doublings: u8) -> bool {
        if rank == Rank::Blind { self.doublings > VERY_LONG } else { doublings >= LONG }
    }

    #[inline]
    fn goes_to_first(self) -> bool {
        self.choices >= FIRST_TURN && self.choices.is_power_of_two()
    }
}

impl Machine<'_> {
    /// Whether code that returns to `caller` may fork now.
    #[inline]
    pub(super) fn has_floor(&self, caller: Word) -> bool {
        let turn = self.state.turn;
        let is_held = || turn.is_held && turn.chosen_at == self.steps_of_run();
        !self.agenda.is_used
            || caller == Word::END
            || self.is_last(caller) && (self.state.pending_calls == 0 || is_held())
            || self.is_probing
    }

    /// Whether code that returns to `caller` has no other call to give way to.
    #[inline(always)]
    pub(super) fn is_alone(&self, caller: Word) -> bool {
        caller == self.agenda.bottom && self.state.pending_calls == 0 || !self.agenda.is_used
    }

    /// Whether returning to `caller` finishes the running call.
    #[inline]
    fn is_last(&self, caller: Word) -> bool {
        let agenda = &self.agenda;
        caller == agenda.bottom || self.heap.get(caller.address()) == Word::number(agenda.fill)
    }

    /// Stops at the present instruction until `value` is known, or every earlier call has finished.
    #[cold]
    pub(super) fn wait(&mut self, point: PointId, value: Word) -> Break {
        self.state.frame = self.frame(point);
        Break::Wait(value)
    }

    /// Whether `reason` stands without a second look, as it mostly does.
    #[inline(always)]
    pub(super) fn stands(&self, reason: &Break) -> bool {
        match reason {
            Break::Fork(_) => self.is_alone(self.caller_of(self.state.frame)),
            Break::Fail | Break::Returns(_) | Break::Halts(_) => true,
            _ => !self.agenda.is_used,
        }
    }

    /// Gives the place to go on from, if the thread need not stop for `reason` after all.
    #[inline(never)]
    pub(super) fn reconsider(&mut self, reason: Break) -> Result<Pc, Break> {
        match reason {
            Break::Fork(_) => self.weigh_fork().ok_or(reason)?,
            Break::Offer if self.claims_floor(self.caller_of(self.state.frame), |_| Rank::Open) => {
                Ok(self.reenter())
            }
            Break::Offer => Ok(self.set_aside(self.state.frame, Rank::Open, &[])),
            Break::Wait(value) => {
                let watched = (value != Word::END).then_some(value);
                Ok(self.set_aside(self.state.frame, Rank::Waiting, watched.as_slice()))
            }
            Break::Pause if self.steps_of_run() == self.state.turn.due() => self.give_way(),
            reason => Err(reason),
        }
    }

    /// Whether code that returns to `caller` may make the fork at `point` with no probe, as it mostly
    /// may in a query that is well ordered.
    #[inline(never)]
    pub(super) fn keeps_floor(&mut self, point: PointId, caller: Word) -> bool {
        self.has_floor(caller) || self.claims_floor(caller, |this| this.rank_unprobed(point))
    }

    #[inline(always)]
    fn rank_unprobed(&self, point: PointId) -> Rank {
        let point = &self.points[point as usize];
        let instr = &self.code.instrs[point.pc as usize];
        let is_ground = |it: &Slot| Some(*it) == point.wanted || self.value(*it).is_ground();
        if matches!(instr, Instr::Choose { .. }) && point.saved.iter().all(is_ground) {
            return Rank::Bounded(2);
        }
        let arms = instr.table().map_or(2, |table| self.open_answers(table).count());
        self.ranking(instr, point, arms, &mut Watched::default())
    }

    /// Takes the one live arm of the fork that the thread has stopped at, or sets the call aside.
    /// It gives `None` if the fork is to be made.
    #[inline(always)]
    pub(super) fn weigh_fork(&mut self) -> Option<Result<Pc, Break>> {
        let [point, caller] = self.heap.array(self.state.frame.address() as usize);
        let point = point.value() as PointId;
        (!self.keeps_floor(point, caller)).then(|| self.weigh_arms(&self.points[point as usize]))
    }

    #[inline(never)]
    fn weigh_arms(&mut self, point: &Point) -> Result<Pc, Break> {
        let (code, frame) = (self.code, self.state.frame);
        let instr = &code.instrs[point.pc as usize];
        let (mut answers, mut watched) = (SmallVec::<[u32; 8]>::new(), Watched::default());
        match instr.table() {
            Some(table) => self.open_answers(table).for_each(|it| answers.push(it)),
            None => YES_OR_NO.into_iter().for_each(|it| answers.push(it)),
        }
        // With nothing known of its result, an arm seldom fails.
        if point.wanted.is_some_and(|it| self.is_free(self.value(it))) {
            let tested = match *instr {
                Instr::Equal { a, b, .. } => [Some(a), Some(b)],
                _ => [instr.table().map(|it| code.tables[it as usize].subject), None],
            };
            let unknowns =
                tested.into_iter().flatten().filter_map(|it| self.first_unknown(self.slot(it)));
            unknowns.chain(point.wanted.map(|it| self.value(it))).for_each(|it| watched.add(it));
            let rank = self.ranking(instr, point, answers.len(), &mut watched);
            return Ok(self.set_aside(frame, rank, watched.unknowns()));
        }
        answers.retain(|answer| self.is_live(frame, *answer, &mut watched));
        match answers[..] {
            [] => Err(Break::Fail),
            [answer] => {
                self.state.answer = answer;
                self.charge_for_guess();
                Ok(self.reenter())
            }
            _ => {
                self.heap.scatter(frame.address() as usize + 2, &point.saved, &mut self.slots);
                let rank = self.ranking(instr, point, answers.len(), &mut watched);
                Ok(self.set_aside(frame, rank, watched.unknowns()))
            }
        }
    }

    fn is_free(&self, value: Word) -> bool {
        value.is_var() && self.heap.get(value.address()).address() == 0
    }

    /// A call that has no answer can build on an unknown for ever, by one live arm after another.
    /// So each such arm costs a strategy more than the last.
    pub(super) fn charge_for_guess(&mut self) {
        self.state.turn.guesses = (self.state.turn.guesses + 1).min(MOST_GUESSES);
        let surcharge = (u64::from(self.state.turn.guesses) / FREE_GUESSES).pow(2);
        let cut = surcharge.min(self.fuel);
        (self.fuel, self.granted) = (self.fuel - cut, self.granted - cut);
        self.surcharge += surcharge;
    }

    /// The rank of a fork at `instr` with so many live `arms`. Of a result or a comparison, the
    /// first unknown is watched.
    fn ranking(&self, instr: &Instr, point: &Point, arms: usize, watched: &mut Watched) -> Rank {
        let arms = arms.min(u8::MAX.into()) as u8;
        let wanted = point.wanted.map(|it| self.value(it));
        let mut is_known =
            |value| self.first_unknown(value).inspect(|it| watched.add(*it)).is_none();
        let mut inputs = point.saved.iter().filter(|it| Some(**it) != point.wanted);
        let guide = wanted.filter(|it| point.is_productive && it.as_boolean().is_none());
        match *instr {
            Instr::Equal { a, b, .. } if is_known(self.slot(a)) || is_known(self.slot(b)) => {
                Rank::Bounded(arms)
            }
            Instr::Equal { .. } => Rank::Open,
            _ if guide.is_some_and(&mut is_known) => Rank::Bounded(arms),
            Instr::Choose { .. }
                if inputs.all(|it| self.first_unknown(self.slot(*it)).is_none()) =>
            {
                Rank::Bounded(arms)
            }
            _ if guide.is_some_and(|it| !it.is_var()) => Rank::Guided(arms),
            _ if wanted.is_none_or(Word::is_var) => Rank::Blind,
            _ => Rank::Open,
        }
    }

    /// The first free unknown in `value`. The walk has no bound, since how far one would get depends
    /// on which parts are marked ground, and so on when the collector has run.
    #[inline]
    fn first_unknown(&self, value: Word) -> Option<Word> {
        match self.heap.deref(value) {
            var if var.is_var() => Some(var),
            data if data.kind() == kind::DATA => self.first_unknown_within(data),
            _ => None,
        }
    }

    #[inline(never)]
    fn first_unknown_within(&self, mut part: Word) -> Option<Word> {
        let (mut parts, mut seen) = (SmallVec::<[Word; 16]>::new(), Seen::new(FREE_VISITS));
        loop {
            part = self.heap.deref(part);
            if part.is_var() {
                return Some(part);
            } else if part.kind() == kind::DATA && seen.is_new(part) {
                let open = self.heap.data_fields(part).iter().filter(|field| !field.is_ground());
                open.rev().for_each(|field| parts.push(*field));
            }
            part = parts.pop()?;
        }
    }

    /// Keeps the floor for the code that returns to `caller`, if setting it aside with its `rank` would only
    /// bring it back.
    #[inline(always)]
    fn claims_floor(&mut self, caller: Word, rank: impl FnOnce(&Self) -> Rank) -> bool {
        let claims = self.is_last(caller)
            && !self.state.turn.goes_to_first()
            && !self.state.turn.favours_last()
            && self.bar().is_some_and(|bar| bar.admits(rank(self)));
        if claims {
            self.give_floor();
        }
        claims
    }

    fn give_floor(&mut self) {
        let (chosen_at, choices) = (self.steps_of_run(), self.state.turn.choices.wrapping_add(1));
        self.state.turn = Turn { chosen_at, choices, doublings: 0, is_held: true, guesses: 0 };
    }

    /// Sets aside a call that has run long without a fork, with the callers that need its result.
    #[cold]
    fn give_way(&mut self) -> Result<Pc, Break> {
        let doublings = self.state.turn.doublings;
        self.state.turn.doublings += 1;
        let mut last = self.state.frame;
        if self.takes_value(self.caller_of(last)) {
            while self.takes_value(self.caller_of(self.caller_of(last))) {
                last = self.caller_of(last);
            }
        }
        self.refute_any((SLICE << doublings.min(8)) / 16)?;
        let mut result = self.put_on_agenda(last, Rank::Tired(doublings), &[]);
        if let Some([inner, middle]) = self.deep_recursion() {
            // What watches a known value is ready.
            self.put_on_agenda(inner, Rank::Open, &[result, Word::END]);
            result = self.put_on_agenda(middle, Rank::Held, &[]);
        }
        Ok(self.pop_frame(result))
    }

    /// If the stack is deep, the last frames of its inner part and of its middle. Were all of the middle
    /// to build on a result that is still to come, each occurs check would look through the last.
    fn deep_recursion(&mut self) -> Option<[Word; 2]> {
        let (mut frame, mut ends) = (self.state.frame, Vec::new());
        while frame != self.agenda.bottom && frame != Word::END {
            let caller = self.caller_of(frame);
            ends.extend((caller != Word::END && !self.takes_value(caller)).then_some(frame));
            frame = caller;
            self.exert(1);
        }
        let middle = ends.len().checked_sub(FREE_CALLERS + 1).filter(|it| *it > FREE_CALLERS)?;
        Some([ends[FREE_CALLERS], ends[middle]])
    }

    /// The `Schedule` instruction, which a call comes to when it has finished or been set aside.
    #[inline]
    pub(super) fn schedule(&mut self, done: Pc) -> Result<Pc, Break> {
        if self.is_probing {
            Err(Break::Wait(Word::END))
        } else if self.is_idle() {
            Ok(done)
        } else {
            self.switch_calls(done)
        }
    }

    /// A `Return` to the bottom frame. Most often all that follows is the end of the path.
    #[inline(always)]
    pub(super) fn finish_call(&mut self) -> Result<Pc, Break> {
        if self.is_idle() && self.state.condition.len() == 0 && !self.is_probing {
            self.state.frame = Word::END;
            return Err(Break::Returns(Word::boolean(true)));
        }
        self.state.frame = Word::END;
        self.schedule(self.agenda.done)
    }

    /// Whether nothing is left for `Schedule` to do.
    #[inline(always)]
    fn is_idle(&self) -> bool {
        self.state.pending_calls == 0
            && self.heap.get(fixed::COMPARED) == Word::END
            && !self.agenda.places_choices
    }

    #[inline(never)]
    fn switch_calls(&mut self, done: Pc) -> Result<Pc, Break> {
        let places_choices = self.agenda.places_choices;
        if places_choices {
            self.heap.set(self.heap.get(fixed::LOG_PLACE).address(), self.slot(slot::LOG));
        }
        self.state.turn.is_held = false;
        match self.next_call() {
            Next::Ready(before) => Ok(self.take_up(before)),
            Next::Fork(mut before) => {
                let turn = self.state.turn;
                if turn.goes_to_first() {
                    before = HEAD;
                    if turn.choices >= 4 * FIRST_TURN {
                        self.refute_any(turn.choices.min(1 << 16).into())?;
                    }
                }
                self.give_floor();
                Ok(self.take_up(before))
            }
            Next::Done => {
                if places_choices {
                    self.put(slot::LOG, Word::var(fixed::FIRST_LOG));
                }
                if self.is_opaque(self.heap.get(fixed::COMPARED)) {
                    Err(Break::Fail)
                } else {
                    Ok(done)
                }
            }
        }
    }

    /// Whether `value` may be compared, since it holds no function. An earlier call may yet put one
    /// in it, so then it is looked at again when all have finished.
    pub(super) fn is_comparable(&mut self, value: Word) -> bool {
        if self.is_early() && !self.heap.deref(value).is_ground() {
            let list = self.heap.data(Head::PAIR, [value, self.heap.get(fixed::COMPARED)]);
            self.heap.set(fixed::COMPARED, list);
        }
        !self.is_opaque(value)
    }

    /// The `Await` instruction.
    pub(super) fn await_values(&mut self, values: &[u32], point: PointId) -> Result<(), Break> {
        if !self.is_early() {
            return Ok(());
        }
        let mut unknown = None;
        let is_unknown = values.iter().any(|it| {
            self.any_leaf(self.slot(*it), |leaf| {
                unknown = leaf.is_var().then_some(leaf);
                true
            })
        });
        if is_unknown || values.is_empty() {
            return Err(self.wait(point, unknown.unwrap_or(Word::END)));
        }
        Ok(())
    }
}

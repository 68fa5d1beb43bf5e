//! The `Switch` instruction, which refines a free unknown to each shape that it may have.

use std::cell::Cell;

use super::code::{Code, FAIL, Pc, Table};
use super::extent::GROWS;
use super::sorts::ANY;
use super::word::{Head, Word, kind};
use super::{Break, Machine};

/// For each table: what the last unknown with no constraints held there, and a bit for each live arm
/// that its sort allowed. Most tables only ever meet one sort.
pub(super) struct OpenArms(Vec<Cell<(Word, u64)>>);

impl OpenArms {
    pub(super) fn new(code: &Code) -> OpenArms {
        OpenArms(vec![Cell::new((Word::FREE, u64::MAX)); code.tables.len()])
    }
}

impl Machine<'_> {
    /// A `Switch` on `value`.
    #[inline(always)]
    pub(super) fn switch(&mut self, value: Word, number: u32) -> Result<Pc, Break> {
        let table = &self.code.tables[number as usize];
        if value.is_var() && table.function.is_none() && table.integer.is_none() {
            return self.refine(value, number, table);
        }
        self.switch_on_kind(value, number, table)
    }

    #[inline(never)]
    fn switch_on_kind(&mut self, value: Word, number: u32, table: &Table) -> Result<Pc, Break> {
        match value.kind() {
            kind::DATA | kind::GROUND_DATA
                if let Some(case) = table.cases.iter().find(|it| it.head == value.head()) =>
            {
                let fields = self.heap.data_fields(value);
                self.slots[case.first as usize..][..fields.len()].copy_from_slice(fields);
                Ok(case.target)
            }
            kind::CLOSURE => Ok(table.function.unwrap_or(table.otherwise)),
            _ if let Some(target) = table.function
                && self.is_table(value) =>
            {
                Ok(target)
            }
            kind::VAR if table.function.or(table.integer).is_some() && self.is_early() => {
                Err(self.wait(table.point, value))
            }
            kind::VAR => self.refine(value, number, table),
            _ => Ok(table.integer.filter(|_| value.is_integer()).unwrap_or(table.otherwise)),
        }
    }

    /// A `Switch` on a free unknown. A fork's answer `2n + 1` takes live arm number `n`, and `2n + 2`
    /// takes that one, which is open, or a later one. Either may have [`GROWS`] added.
    #[inline(always)]
    fn refine(&mut self, var: Word, number: u32, table: &Table) -> Result<Pc, Break> {
        let answer = std::mem::take(&mut self.state.answer) & !GROWS;
        let (mut position, mut had_choice) = (answer.saturating_sub(1) / 2, answer != 0);
        if answer.is_multiple_of(2) {
            if answer == 0 {
                position = self.open_arm(var, number, table, 0).ok_or(Break::Fail)?;
            }
            if let Some(next) = self.open_arm(var, number, table, position + 1) {
                let is_last = next as usize + 1 == table.live.len();
                let others = 2 * next + if is_last { 1 } else { 2 };
                let grows = |arm: u32, reach: usize| {
                    GROWS * u32::from(table.live[arm as usize].grows[reach])
                };
                let answers = [2 * position + 1 + grows(position, 0), others + grows(next, 1)];
                self.fork_in_place(table.point, answers)?;
                had_choice = true;
            } else if answer == 0 && self.is_guess(table, position) {
                self.charge_for_guess();
            }
        }
        let (arm, cases) = (table.live[position as usize].position as usize, &table.cases);
        let target = if let Some(case) = cases.get(arm) {
            if self.task.profile.is_some() && !self.is_probing {
                self.count_constructor(table.point, case.head);
            }
            let grows = had_choice && case.arity > 0;
            self.state.size = self.state.size.wrapping_add(grows.into());
            self.give_constructor(var, case.head, case.first, case.arity);
            case.target
        } else if arm == cases.len() {
            if self.heap.sort_of(var) == ANY {
                self.make_symbol(var);
            }
            table.integer.unwrap_or(FAIL)
        } else {
            self.rule_out(var, number, table);
            table.otherwise
        };
        self.settle(true).map(|()| target)
    }

    /// Whether taking this live arm, the only open one, builds on an unknown and uses up nothing known.
    fn is_guess(&self, table: &Table, position: u32) -> bool {
        self.agenda.is_used
            && !self.is_probing
            && table.live.len() > 1
            && table.live[position as usize].guard.is_none()
    }

    /// The answer that takes each arm of table `number` that its subject, a free unknown, may take.
    pub(super) fn open_answers(&self, number: u32) -> impl Iterator<Item = u32> {
        let var = self.value(self.code.tables[number as usize].subject);
        let open = move |from| self.open_arm(var, number, &self.code.tables[number as usize], from);
        std::iter::successors(open(0), move |last| open(last + 1)).map(|position| 2 * position + 1)
    }

    /// The first live arm, from number `from` on, that the free unknown `var` may take.
    #[inline(always)]
    fn open_arm(&self, var: Word, number: u32, table: &Table, from: u32) -> Option<u32> {
        let allowed = self.allowed_arms(var, number, table);
        let mut index = from;
        while let Some(arm) = table.live.get(index as usize) {
            let is_refused = arm.guard.is_some_and(|(slot, head)| {
                let value = self.value(slot);
                value.head() != head && !value.is_var()
            });
            if !is_refused
                && match allowed {
                    Some(bits) => bits >> (index % u64::BITS) & 1 == 1,
                    None => self.may_take(var, number, arm.position as usize),
                }
            {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    /// A bit for each live arm that `var` may take, if only its sort says which. With no sort, all are set.
    #[inline(always)]
    fn allowed_arms(&self, var: Word, number: u32, table: &Table) -> Option<u64> {
        let (unbound, (last, bits)) =
            (self.heap.get(var.address()), self.open_arms.0[number as usize].get());
        match unbound {
            _ if unbound == last => Some(bits),
            Word::FREE => Some(u64::MAX),
            _ if unbound.address() != 0 || table.live.len() > u64::BITS as usize => None,
            _ => Some(self.remember_arms(var, number, table)),
        }
    }

    #[inline(never)]
    fn remember_arms(&self, var: Word, number: u32, table: &Table) -> u64 {
        let is_open =
            table.live.iter().map(|arm| self.may_take(var, number, arm.position as usize));
        let bits = is_open.rfold(0, |bits, it| bits << 1 | u64::from(it));
        self.open_arms.0[number as usize].set((self.heap.get(var.address()), bits));
        bits
    }

    /// Whether what is known of the free unknown `var` allows the arm at `position` in table `number`.
    #[inline(never)]
    fn may_take(&self, var: Word, number: u32, position: usize) -> bool {
        let cases = &self.code.tables[number as usize].cases;
        match cases.get(position) {
            Some(case) => self.may_have(var, Word::atom(case.head)),
            None if position == cases.len() => self.may_be_integer(var),
            None => self.may_be_outside(var, number),
        }
    }

    /// Binds `var` to a constructor of new unknowns, which go to the slots from `first` on.
    #[inline(always)]
    fn give_constructor(&mut self, var: Word, head: Head, first: u32, arity: u32) {
        match arity {
            0 => self.bind_within_sort(var, Word::atom(head)),
            1 => self.give_fields::<1, 2>(var, head, first),
            2 => self.give_fields::<2, 4>(var, head, first),
            3 => self.give_fields::<3, 6>(var, head, first),
            _ => self.give_many_fields(var, head, first, arity),
        }
    }

    /// `WORDS` is twice `ARITY`.
    #[inline(always)]
    fn give_fields<const ARITY: usize, const WORDS: usize>(
        &mut self,
        var: Word,
        head: Head,
        first: u32,
    ) {
        let (sort, start) = (self.heap.sort_of(var), self.heap.top());
        let mut words = [Word::FREE; WORDS];
        if sort != ANY
            && let Some(variant) = self.code.sorts.variant(sort, head)
        {
            for (word, sort) in words.iter_mut().zip(&variant.fields[..ARITY]) {
                *word = Word::new(kind::UNBOUND, *sort, 0);
            }
        }
        let fields: [Word; ARITY] = std::array::from_fn(|index| Word::var(start + index as u32));
        words[ARITY..].copy_from_slice(&fields);
        self.heap.words.extend_from_slice(&words);
        self.slots[first as usize..first as usize + ARITY].copy_from_slice(&fields);
        self.bind_within_sort(var, Word::data(head, start + ARITY as u32, false));
    }

    #[inline(never)]
    fn give_many_fields(&mut self, var: Word, head: Head, first: u32, arity: u32) {
        let (sort, start, arity) = (self.heap.sort_of(var), self.heap.top(), arity as usize);
        let sorts = (sort != ANY).then(|| self.code.sorts.variant(sort, head)).flatten();
        let (vars, fields) = self.heap.allocate(2 * arity).split_at_mut(arity);
        let slots = &mut self.slots[first as usize..][..arity];
        for index in 0..arity {
            vars[index] = Word::new(kind::UNBOUND, sorts.map_or(ANY, |it| it.fields[index]), 0);
            fields[index] = Word::var(start + index as u32);
            slots[index] = fields[index];
        }
        self.bind_within_sort(var, Word::data(head, start + arity as u32, false));
    }
}

//! Moving values, building them and taking them apart.

use super::branch;
use crate::machine::Machine;
use crate::machine::ops::{At, Next};
use crate::machine::word::{Head, Word};

impl<'t> Machine<'t> {
    #[inline(always)]
    pub(in crate::machine) fn jump(&mut self, at: At<'t>) -> Option<Next<'t>> {
        Some(at.target(0))
    }

    #[inline(always)]
    pub(in crate::machine) fn copy(&mut self, at: At<'t>) -> Option<Next<'t>> {
        self.give_result(at, at.get(&self.slots, 1))
    }

    #[inline(always)]
    pub(in crate::machine) fn construct<const N: usize>(&mut self, at: At<'t>) -> Option<Next<'t>> {
        let fields = self.filled([Word::END; N], 0, at, 1);
        let data = self.heap.data_in_room(Head::from_bits(at.number(0)), fields)?;
        self.give_result(at, data)
    }

    /// A `Switch` with one or two cases, which have so many fields. The larger comes first.
    #[inline(always)]
    pub(in crate::machine) fn switch_short<const SMALL: usize, const LARGE: usize>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        let value = self.operand_at(at, 0)?;
        if value.head().bits() == at.number(0) {
            self.load::<LARGE>(at, 1, value.address() as usize).map(|()| at.target(0))
        } else if value.head().bits() == at.number(1) {
            self.load::<SMALL>(at, 1 + LARGE, value.address() as usize).map(|()| at.target(1))
        } else {
            None
        }
    }

    #[inline(always)]
    pub(in crate::machine) fn switch_long(&mut self, at: At<'t>) -> Option<Next<'t>> {
        let (value, table) =
            (self.operand_at(at, 0)?, self.code.tables.get(at.number(0) as usize)?);
        let Some(case) = table.cases.iter().find(|case| case.head == value.head()) else {
            return (value.is_data() && table.function.is_none()).then(|| self.op(table.otherwise));
        };
        let (first, address) = (case.first as usize, value.address() as usize);
        let mut load = |arity: usize| {
            let fields = self.heap.words.get(address..address + arity)?;
            self.slots.get_mut(first..first + arity).map(|slots| slots.copy_from_slice(fields))
        };
        match case.arity {
            0 => {}
            1 => load(1)?,
            2 => load(2)?,
            3 => load(3)?,
            4 => load(4)?,
            _ => return None,
        }
        Some(self.op(case.target))
    }

    #[inline(always)]
    pub(in crate::machine) fn equal_immediates(&mut self, at: At<'t>) -> Option<Next<'t>> {
        let (a, b) = (self.operand_at(at, 0)?, self.operand_at(at, 1)?);
        (a.is_immediate() && b.is_immediate()).then(|| branch(at, a == b))
    }
}

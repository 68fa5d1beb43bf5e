//! Unification and choice.

use super::branch;
use crate::machine::ops::{At, Next};
use crate::machine::word::{Head, Word, kind};
use crate::machine::{Machine, YES_OR_NO};

impl<'t> Machine<'t> {
    #[inline(always)]
    pub(in crate::machine) fn unify_simply(&mut self, at: At<'t>) -> Option<Next<'t>> {
        self.heap.unify_simply(at.get(&self.slots, 0), at.get(&self.slots, 1)).map(|()| at.next())
    }

    /// An `Expect` of `N` fields. `GETS` has a bit for each whose slot receives it.
    #[inline(always)]
    pub(in crate::machine) fn expect_simply<const N: usize, const GETS: u32>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        let (subject, head) = (self.operand_at(at, 0)?, Head::from_bits(at.number(0)));
        let (address, gets) = (subject.address(), |index: usize| GETS >> index & 1 == 1);
        if subject.head() == head {
            let words: [Word; N] =
                *self.heap.words.get(address as usize..address as usize + N)?.first_chunk()?;
            for (index, word) in words.into_iter().enumerate() {
                if gets(index) {
                    at.put(&mut self.slots, index + 1, word);
                } else {
                    self.heap.unify_simply(at.get(&self.slots, index + 1), word)?;
                }
            }
            return Some(at.next());
        }
        (subject.is_var() && self.heap.try_get(address)? == Word::FREE).then_some(())?;
        let mut fields = [Word::END; N];
        for (index, field) in fields.iter_mut().enumerate() {
            if gets(index) {
                *field = Word::var(self.heap.put_in_room([Word::FREE])?);
                at.put(&mut self.slots, index + 1, *field);
            } else {
                // Only a value that needs no occurs check will do.
                let value = self.operand_at(at, index + 1);
                *field = value.filter(|it| it.kind() != kind::DATA && *it != subject)?;
            }
        }
        let data = self.heap.data_in_room(head, fields)?;
        self.heap.set_in_room(address, data).map(|()| at.next())
    }

    #[inline(always)]
    pub(in crate::machine) fn hole(&mut self, at: At<'t>) -> Option<Next<'t>> {
        let hole = Word::var(self.heap.put_in_room([Word::FREE])?);
        self.give_result(at, hole)
    }

    #[inline(always)]
    pub(in crate::machine) fn choose<const FRAME: usize>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        let is_plain =
            self.state.answer == 0 && self.may_leave_choice() && self.is_alone(self.state.frame);
        (is_plain && self.has_spare_choice()).then_some(())?;
        let frame = self.short_frame::<FRAME>(at, 0)?;
        self.leave_spare_choice(frame, YES_OR_NO[1]);
        Some(at.target(0))
    }

    /// Resumes a thread that has its answer to a `Choose`.
    #[inline(always)]
    pub(in crate::machine) fn choose_again<const SIZE: usize>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        (self.state.answer != 0).then_some(())?;
        self.restore_stopped::<SIZE>(at)?;
        Some(branch(at, std::mem::take(&mut self.state.answer) == YES_OR_NO[0]))
    }

    /// An `IfUnguided` of `N` arguments, and of a wanted result if it `WANTS`.
    #[inline(always)]
    pub(in crate::machine) fn if_ground<const WANTS: bool, const N: usize>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        for index in 1..=N {
            match self.operand_at(at, index)? {
                value if value.is_ground() => {}
                value if value.kind() == kind::CLOSURE => return None,
                _ => return Some(at.target(0)),
            }
        }
        if !WANTS {
            return Some(at.next());
        }
        match self.operand_at(at, 0)? {
            wanted if wanted.kind() == kind::DATA => None,
            wanted if wanted.is_var() && self.heap.try_get(wanted.address())?.address() == 0 => {
                Some(at.next())
            }
            _ => Some(at.target(0)),
        }
    }
}

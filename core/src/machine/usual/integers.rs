//! Small integers. `WRAPS` says that the width is 32 bits, and else it holds every one of them.

use super::branch;
use crate::machine::Machine;
use crate::machine::ops::{At, Next};
use crate::machine::word::Word;

impl<'t> Machine<'t> {
    #[inline(always)]
    fn small(&self, at: At<'t>, index: usize) -> Option<i64> {
        let word = at.get(&self.slots, index);
        if word.is_small() {
            return Some(word.value());
        }
        std::hint::cold_path();
        self.heap.try_deref(word).filter(|it| it.is_small()).map(Word::value)
    }

    /// `<` if `LESS`, and else `==`.
    #[inline(always)]
    pub(in crate::machine) fn compare_small<const LESS: bool>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        let (a, b) = (self.small(at, 0)?, self.small(at, 1)?);
        Some(branch(at, if LESS { a < b } else { a == b }))
    }

    #[inline(always)]
    fn calculate<const WRAPS: bool>(
        &mut self,
        at: At<'t>,
        exact: impl FnOnce(i64, i64) -> Option<i64>,
    ) -> Option<Next<'t>> {
        let exact = exact(self.small(at, 1)?, self.small(at, 2)?)?;
        self.give_result(at, Word::int(if WRAPS { (exact as i32).into() } else { exact })?)
    }

    #[inline(always)]
    pub(in crate::machine) fn add<const WRAPS: bool>(&mut self, at: At<'t>) -> Option<Next<'t>> {
        self.calculate::<WRAPS>(at, |a, b| Some(a + b))
    }

    #[inline(always)]
    pub(in crate::machine) fn subtract<const WRAPS: bool>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        self.calculate::<WRAPS>(at, |a, b| Some(a - b))
    }

    #[inline(always)]
    pub(in crate::machine) fn multiply<const WRAPS: bool>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        self.calculate::<WRAPS>(at, i64::checked_mul)
    }

    #[inline(always)]
    pub(in crate::machine) fn quotient<const WRAPS: bool>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        self.calculate::<WRAPS>(at, i64::checked_div)
    }

    #[inline(always)]
    pub(in crate::machine) fn remainder<const WRAPS: bool>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        self.calculate::<WRAPS>(at, i64::checked_rem)
    }

    #[inline(always)]
    pub(in crate::machine) fn floor<const WRAPS: bool>(&mut self, at: At<'t>) -> Option<Next<'t>> {
        self.calculate::<WRAPS>(at, |a, b| (b > 0).then(|| a.div_euclid(b)))
    }

    #[inline(always)]
    pub(in crate::machine) fn modulus<const WRAPS: bool>(
        &mut self,
        at: At<'t>,
    ) -> Option<Next<'t>> {
        self.calculate::<WRAPS>(at, |a, b| (b > 0).then(|| a.rem_euclid(b)))
    }
}

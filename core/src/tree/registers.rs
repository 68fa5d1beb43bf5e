//! The names of results.

use std::ops::Deref;

use smallvec::SmallVec;

/// Names one result. Numbers are unique in a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Register(pub(crate) u32);

impl Register {
    /// Its number, below [`Tree::registers`](super::Tree::registers).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Fields, arguments or parameters: a slice of registers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Registers(SmallVec<[Register; 4]>);

impl Deref for Registers {
    type Target = [Register];

    #[inline]
    fn deref(&self) -> &[Register] {
        &self.0
    }
}

impl From<&[Register]> for Registers {
    #[inline]
    fn from(registers: &[Register]) -> Registers {
        Registers(SmallVec::from_slice(registers))
    }
}

impl FromIterator<Register> for Registers {
    fn from_iter<I: IntoIterator<Item = Register>>(registers: I) -> Registers {
        Registers(registers.into_iter().collect())
    }
}

impl<'r> IntoIterator for &'r Registers {
    type Item = &'r Register;
    type IntoIter = std::slice::Iter<'r, Register>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl IntoIterator for Registers {
    type Item = Register;
    type IntoIter = IntoIter;

    fn into_iter(self) -> IntoIter {
        IntoIter(self.0.into_iter())
    }
}

/// Gives each of some [`Registers`].
pub struct IntoIter(smallvec::IntoIter<[Register; 4]>);

impl Iterator for IntoIter {
    type Item = Register;

    #[inline]
    fn next(&mut self) -> Option<Register> {
        self.0.next()
    }
}

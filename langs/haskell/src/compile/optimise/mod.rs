//! Making the core tree faster without changing any outcome.
//!
//! `simplify` inlines the small functions of the library and takes apart what is known. `strictness`
//! then saves the thunks that would be forced at once. The user's functions are never inlined, since
//! their calls are what budgets count and call stacks show.

mod shapes;
mod simplify;
mod strictness;
mod uses;

use forkwise_core::Name;

pub(super) use self::simplify::simplify;
pub(super) use self::strictness::{Leads, make_strict};
pub(super) use self::uses::Unfolding;
use crate::ir::Var;

/// Names for variables. Every definition uses the same ones, so that few are interned.
pub(super) struct VarNames {
    stem: &'static str,
    names: Vec<Var>,
}

impl VarNames {
    pub(super) fn new(stem: &'static str) -> VarNames {
        VarNames { stem, names: Vec::new() }
    }

    /// The name after the `used` first, which it counts as used.
    pub(super) fn next(&mut self, used: &mut usize) -> Var {
        while self.names.len() <= *used {
            self.names.push(Name::new(&format!("{}{}", self.stem, self.names.len())));
        }
        *used += 1;
        self.names[*used - 1]
    }
}

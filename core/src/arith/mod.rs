//! Decides conditions on integers.

mod condition;

use std::sync::Arc;

pub(crate) use condition::{Claim, Condition, Entry, Operand, Var};

use crate::int::Int;
use crate::watch::Watch;

/// Receives each question that is put to Z3, as a complete SMT-LIB script.
pub type SmtSink = Arc<dyn Fn(&str) + Send + Sync>;

/// Why a condition has no values to offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoModel {
    /// There are none.
    Unsat,
    /// The solver gave up or was stopped. This is never a proof.
    Unknown,
}

/// Answers questions about conditions. It is fastest when each question shares most of its entries
/// with the one before, and is right in any order.
pub(crate) struct Solver {}

impl Solver {
    pub(crate) fn new(_watch: Watch, _dump: Option<SmtSink>) -> Solver {
        Solver {}
    }

    /// Succeeds if some values meet `condition`.
    pub(crate) fn check(&mut self, _condition: &Condition) -> Result<(), NoModel> {
        Err(NoModel::Unknown)
    }

    /// Values of `vars` that meet `condition`. Each is the first in the order 0, 1, -1, 2 that is
    /// possible given those before it, unless the solver gives up on proving so.
    pub(crate) fn smallest(&mut self, _: &Condition, _vars: &[Var]) -> Result<Vec<Int>, NoModel> {
        Err(NoModel::Unknown)
    }

    /// The number of questions put to Z3 so far.
    pub(crate) fn z3_calls(&self) -> u64 {
        0
    }
}

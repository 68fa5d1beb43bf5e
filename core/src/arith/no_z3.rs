//! Stands where Z3 does in a build without it, and decides nothing.

use super::interval::Interval;
use super::question::Question;
use super::{Effort, NoModel, SmtSink};
use crate::int::Int;
use crate::watch::Watch;

pub(super) struct Z3 {
    pub(super) repeatable: bool,
}

impl Z3 {
    pub(super) fn new(_: Option<SmtSink>) -> Z3 {
        Z3 { repeatable: false }
    }

    pub(super) fn renew(&mut self) {}

    pub(super) fn calls(&self) -> u64 {
        0
    }

    pub(super) fn ask(
        &mut self,
        _: &Question,
        _: &[Interval],
        _: Effort,
        _: &Watch,
        _: impl FnMut(Vec<Int>) -> bool,
    ) -> Result<(), NoModel> {
        Err(NoModel::Unknown)
    }
}

//! What a marked tree says of the source.

use indexmap::IndexSet;

use super::{Block, Command, Statement, Tree};
use crate::effects::Mark;
use crate::source::Span;

impl Tree {
    /// Each mark of a tree from [`Entry::marked`](crate::Entry::marked), once.
    pub fn marks(&self) -> Vec<(Mark, Span)> {
        let marks = self.statements().filter_map(|statement| match statement.command {
            Command::Mark(mark) => Some((mark, statement.at)),
            _ => None,
        });
        marks.collect::<IndexSet<_>>().into_iter().collect()
    }

    /// The expressions of a marked tree that are branches: those that come first in an arm of a
    /// test or a choice, in a join point or in a handler.
    pub fn branches(&self) -> Vec<Span> {
        let arms = self.statements().flat_map(|statement| match &statement.command {
            Command::Switch(..) | Command::Choose(_) => statement.command.blocks(),
            Command::Join(..) | Command::Catch(_) => &statement.command.blocks()[1..],
            _ => &[],
        });
        arms.filter_map(Block::first_expression).collect::<IndexSet<_>>().into_iter().collect()
    }
}

impl Block {
    pub(crate) fn first_expression(&self) -> Option<Span> {
        let is_mark = |it: &&Statement| matches!(it.command, Command::Mark(Mark::Expression));
        self.statements.iter().find(is_mark).map(|statement| statement.at)
    }
}

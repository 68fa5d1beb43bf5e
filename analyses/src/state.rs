//! Whether a function can leave something behind that its outcome does not show.
//!
//! A search compares the outcomes of one call. That is no proof for a counter, or for a function
//! that changes its argument: a later call may still tell two versions apart.

use std::collections::{HashMap, HashSet};

use forkwise_core::tree::{Block, Command, Register, Statement};
use forkwise_core::{Entry, Mark, Span};

/// Whether `function` may assign to a cell that it did not make, or put a cell in a value. The
/// answer is cautious. What the interpreter writes for itself, such as a lazy value, does not count.
pub(crate) fn may_keep_state(function: &Entry) -> bool {
    let Ok(tree) = function.marked().stage() else { return true };
    let marks = tree.marks().into_iter().filter(|(mark, _)| *mark == Mark::Expression);
    let written: HashSet<_> = marks.map(|(_, span)| span).collect();
    let variables = tree.statements().filter_map(|statement| match statement.command {
        Command::Variable(register) => Some((statement.result, register)),
        _ => None,
    });
    let variables: HashMap<_, _> = variables.collect();
    let origin = |register: &Register| {
        std::iter::successors(Some(*register), |it| variables.get(it).copied()).last()
    };
    let is_written = |at: &Span| at.is_in_library() || written.contains(at);
    let keeps = |body: &Block| {
        let made = body.all_statements().filter(|it| matches!(it.command, Command::Cell(_)));
        let made: HashSet<_> = made.map(|it| it.result).collect();
        let is_own = |register: &Register| origin(register).is_some_and(|it| made.contains(&it));
        body.all_statements().any(|Statement { command, at, .. }| match command {
            Command::Write(cell, _) => is_written(at) && !is_own(cell),
            Command::Construct(_, fields) => fields.iter().any(is_own),
            _ => false,
        })
    };
    tree.functions.iter().map(|function| &function.body).chain([&tree.entry]).any(keeps)
}

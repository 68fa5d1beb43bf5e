//! What a call has to do with besides its outcome: the calls before and after it, and the output.
//!
//! A search is of one call, from the program's start. That proves nothing of a counter's second
//! call, and two functions with the same outcomes may leave their arguments different. Every answer
//! here errs toward "it may".

use std::collections::{HashMap, HashSet};

use forkwise_core::tree::{Block, Command, Register, Statement, Tree};
use forkwise_core::{Bounds, Entry, Mark, Span};
use forkwise_strategies::internal::backward::escapes;

/// How one call of a function stands to the others of a program's run.
pub(crate) struct State {
    /// It may see what an earlier call has changed.
    pub(crate) is_used: bool,
    /// It may change what its caller or a later call sees, or hand out something that can change.
    is_left: bool,
    /// It may print.
    pub(crate) prints: bool,
}

impl State {
    pub(crate) fn of(function: &Entry, bounds: &Bounds) -> State {
        let Ok(tree) = function.marked().stage() else {
            return State { is_used: true, is_left: true, prints: true };
        };
        let cells = Cells::new(&tree);
        let prints = tree.statements().any(|it| matches!(it.command, Command::Output(_)));
        // A tree does not tell a field that is set once from one that others may assign to.
        let is_assignable = || function.program().may_keep_state();
        let is_used = cells.are_shared() && is_assignable();
        if !cells.are_changed() {
            return State { is_used, is_left: false, prints };
        }
        let escapes = escapes(function, bounds);
        let is_global = escapes.to_globals
            || escapes.global_writes.iter().any(|at| cells.is_written(*at))
            || escapes.to_constants && is_assignable();
        State { is_used: is_used || is_global, is_left: escapes.to_caller, prints }
    }

    pub(crate) fn is_kept(&self) -> bool {
        self.is_used || self.is_left
    }
}

/// What a marked tree does with cells, as far as that can be read off each statement.
struct Cells<'t> {
    tree: &'t Tree,
    expressions: HashSet<Span>,
    /// What each use of a variable reads.
    variables: HashMap<Register, Register>,
}

impl<'t> Cells<'t> {
    fn new(tree: &'t Tree) -> Cells<'t> {
        let (mut expressions, mut variables) = (HashSet::new(), HashMap::new());
        for Statement { result, command, at, .. } in tree.statements() {
            match command {
                Command::Mark(Mark::Expression) => drop(expressions.insert(*at)),
                Command::Variable(register) => drop(variables.insert(*result, *register)),
                _ => {}
            }
        }
        Cells { tree, expressions, variables }
    }

    /// Whether it reads or writes any cell but a local variable.
    fn are_shared(&self) -> bool {
        let locals = made_by(self.tree.statements());
        self.tree.statements().any(|statement| match statement.command {
            Command::Read(cell) | Command::Write(cell, _) => !locals.contains(&self.origin(cell)),
            _ => false,
        })
    }

    /// Whether some function assigns to a cell that it did not make, or puts a cell in a value.
    fn are_changed(&self) -> bool {
        let changes = |body: &Block| {
            let own = made_by(body.all_statements());
            let is_own = |register: &Register| own.contains(&self.origin(*register));
            body.all_statements().any(|Statement { command, at, .. }| match command {
                Command::Write(cell, _) => self.is_written(*at) && !is_own(cell),
                Command::Construct(_, fields) => fields.iter().any(is_own),
                _ => false,
            })
        };
        self.tree.functions.iter().map(|it| &it.body).chain([&self.tree.entry]).any(changes)
    }

    /// Whether it is in a source, unlike what the interpreter does for itself, such as a lazy value.
    fn is_written(&self, at: Span) -> bool {
        at.is_in_library() || self.expressions.contains(&at)
    }

    fn origin(&self, mut register: Register) -> Register {
        while let Some(read) = self.variables.get(&register) {
            register = *read;
        }
        register
    }
}

fn made_by<'t>(statements: impl Iterator<Item = &'t Statement>) -> HashSet<Register> {
    statements.filter(|it| matches!(it.command, Command::Cell(_))).map(|it| it.result).collect()
}

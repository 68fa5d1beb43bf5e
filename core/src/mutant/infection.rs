//! Asks whether a mutant can ever do something that the original does not.
//!
//! The function that holds the change is run alone. Its parameters, what it captures, and what its
//! calls and cells give may each be anything. If on no path the changed statement gives another
//! result, then no run of the program can tell the two apart, however deep its recursion.

use indexmap::IndexSet;

use super::{Edit, Edits};
use crate::effects::{Derived, Effects, Eval, Shape};
use crate::sort::Sort;
use crate::tree::fold::{Fold, Twist};
use crate::tree::{Block, Command, Register, Statement, Tree};

/// The paths on which a mutant may differ end as unsupported, so a complete search is the proof.
const INFECTED: &str = "a place where the mutant may differ";

#[derive(Default)]
pub(crate) struct Infection(pub(crate) Edits);

/// Runs any one of the functions of `tree` that the mutant changes.
pub(crate) fn infect<'p, E: Effects<'p>>(
    fx: &mut E,
    tree: &'p Tree,
    infection: &'p Infection,
) -> Eval<'p, E> {
    let is_changed =
        |body: &&Block| body.all_statements().any(|it| infection.0.of(it).next().is_some());
    let bodies = tree.functions.iter().map(|function| &function.body).chain([&tree.entry]);
    let bodies: Vec<_> = bodies.filter(is_changed).collect();
    any_of(fx, &bodies, &|fx, body| {
        let outer = captured(body, &infection.0);
        let values = fx.each(&outer, |fx, _| fx.unknown(Sort::Any))?;
        on_anything(&Fold::new(tree, infection).with(outer, &values), fx, body)
    })
}

/// The registers that `body` or the edits in it read, but that it does not set as it runs.
fn captured(body: &Block, edits: &Edits) -> IndexSet<Register> {
    let mut read: IndexSet<_> = body.blocks().flat_map(|it| it.end.operands()).copied().collect();
    for statement in body.all_statements() {
        read.extend(statement.command.operands());
        for edit in edits.of(statement) {
            if let Edit::Do(command) = edit {
                read.extend(command.operands());
            }
        }
    }
    let params = body.blocks().flat_map(|block| block.params.iter().copied());
    for set in params.chain(body.all_statements().map(|it| it.result)) {
        read.swap_remove(&set);
    }
    read
}

fn any_of<'p, E: Effects<'p>>(
    fx: &mut E,
    blocks: &[&'p Block],
    run: &impl Fn(&mut E, &'p Block) -> Eval<'p, E>,
) -> Eval<'p, E> {
    match blocks {
        [] => fx.boolean(false),
        [only] => run(fx, only),
        _ => {
            let (left, right) = blocks.split_at(blocks.len() / 2);
            fx.choose(|fx| any_of(fx, left, run), |fx| any_of(fx, right, run))
        }
    }
}

fn on_anything<'p, E: Effects<'p>>(
    fold: &Fold<'p, Infection, E::Value>,
    fx: &mut E,
    block: &'p Block,
) -> Eval<'p, E> {
    let args = fx.each(&block.params, |fx, _| fx.unknown(Sort::Any))?;
    fold.block(fx, block, &args)
}

impl Twist for Infection {
    const MAKES_FUNCTIONS: bool = false;

    fn statement<'p, E: Effects<'p>>(
        fold: &Fold<'p, Self, E::Value>,
        fx: &mut E,
        statement: &'p Statement,
    ) -> Eval<'p, E> {
        let Statement { command, at, .. } = statement;
        let edits = &fold.twist.0;
        let is_dropped =
            |arm| edits.of(statement).any(|it| matches!(it, Edit::DropArm(it) if *it == arm));
        match (edits.of(statement).next(), command) {
            (Some(Edit::Do(other)), _) => {
                let (ours, theirs) = (fold.plainly(fx, statement)?, fold.straight(fx, other, *at)?);
                let same = fx.equal(&ours, &theirs)?;
                fx.branch(&same, |_| Ok(ours.clone()), |fx| fx.unsupported(INFECTED))
            }
            // An untyped unknown is never a function, so it cannot stand for one in this test.
            (edit, Command::Switch(_, shapes, arms)) if shapes.contains(&Shape::Function) => {
                match edit {
                    Some(_) => fx.unsupported(INFECTED),
                    None => {
                        any_of(fx, &Vec::from_iter(arms), &|fx, arm| on_anything(fold, fx, arm))
                    }
                }
            }
            (Some(Edit::DropArm(_)), Command::Switch(subject, shapes, arms)) => {
                fx.switch(fold.value(*subject), shapes, |fx, arm, fields| match arm {
                    Some(arm) if is_dropped(arm) => fx.unsupported(INFECTED),
                    _ => fold.block(fx, &arms[arm.unwrap_or(shapes.len())], fields),
                })
            }
            (Some(_), _) => fx.unsupported(INFECTED),
            // One turn is every turn, since a loop's state is in cells.
            (_, Command::Repeat(body)) => {
                fold.block(fx, body, &[])?;
                fx.reject("the turn is over")
            }
            (_, Command::Catch(blocks)) => {
                any_of(fx, &Vec::from_iter(&**blocks), &|fx, block| on_anything(fold, fx, block))
            }
            (
                _,
                Command::Variable(_)
                | Command::Int(_)
                | Command::Construct(..)
                | Command::Switch(..)
                | Command::Equal(..)
                | Command::Compare(..)
                | Command::Arith(..)
                | Command::Join(..)
                | Command::Choose(_),
            ) => fold.plainly(fx, statement),
            _ => fx.unknown(Sort::Any),
        }
    }
}

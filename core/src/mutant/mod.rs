//! Mutants and coverage, which are both made from the marked command tree.
//!
//! A mutant is named by a place in the source and a change, so it applies to the tree of any entry
//! of its program. It runs by [folding](crate::tree::fold) that tree.

mod infection;
mod kinds;
mod sites;

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;

use rustc_hash::FxHashSet;

pub(crate) use self::infection::{Infection, infect};
pub(crate) use self::sites::Sites;
use crate::effects::{Derived, Effects, Eval, Mark};
use crate::int::{Int, IntOp, Relation};
use crate::name::Name;
use crate::notation::{infix, symbol};
use crate::source::Span;
use crate::tree::fold::{Fold, Twist};
use crate::tree::{Command, End, Register, Statement};

/// One small change to a program. It displays as what it does to the expression at its place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mutant {
    span: Span,
    change: Change,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Change {
    Arith {
        from: IntOp,
        to: IntOp,
    },
    Compare {
        from: Relation,
        to: Relation,
    },
    /// The other result of a structural equality.
    Unequal,
    /// A test of this condition takes its other arm.
    Negate,
    Int {
        from: Int,
        to: Int,
    },
    Boolean(bool),
    /// What would take this arm of a match is treated as not fitting it.
    DropArm {
        /// Whether the arm may end a run before its first expression, as by forcing a variable.
        may_end_early: bool,
    },
    Variable(Name),
}

impl Mutant {
    /// The expression that it changes, or the first of the arm that it drops.
    pub fn span(&self) -> Span {
        self.span
    }

    /// `operator`, `condition`, `constant`, `arm` or `variable`.
    pub fn kind(&self) -> &'static str {
        match self.change {
            Change::Arith { .. } | Change::Compare { .. } | Change::Unequal => "operator",
            Change::Negate => "condition",
            Change::Int { .. } | Change::Boolean(_) => "constant",
            Change::DropArm { .. } => "arm",
            Change::Variable(_) => "variable",
        }
    }

    /// Whether it may affect a run that does not evaluate the expression at its place.
    fn acts_early(&self) -> bool {
        self.change == Change::DropArm { may_end_early: true }
    }
}

/// False only if `mutant` makes no difference to a run that evaluates just the expressions `covered`.
pub fn may_affect(mutant: &Mutant, covered: &HashSet<Span>) -> bool {
    covered.contains(&mutant.span) || mutant.acts_early()
}

impl fmt::Display for Mutant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.change {
            Change::Arith { from, to } => write!(f, "{} for {}", operator(*to), operator(*from)),
            Change::Compare { from, to } => write!(f, "{} for {}", symbol(*to), symbol(*from)),
            Change::Unequal | Change::Negate => f.write_str("negated"),
            Change::Int { from, to } => write!(f, "{to} for {from}"),
            Change::Boolean(truth) => write!(f, "{truth} for {}", !truth),
            Change::DropArm { .. } => f.write_str("its arm dropped"),
            Change::Variable(name) => write!(f, "{name} in its place"),
        }
    }
}

fn operator(op: IntOp) -> String {
    infix(op).map_or_else(|| format!("{op:?}").to_lowercase(), str::to_owned)
}

/// What a mutant does in place of one statement.
#[derive(Clone, Debug)]
enum Edit {
    Do(Command),
    Not,
    /// In a switch, this arm and the next trade places.
    SwapArms,
    /// In a switch, this arm does what the last does.
    DropArm(usize),
}

/// The statements that one mutant changes in one tree, by their results. Code may be staged twice.
#[derive(Default)]
pub(crate) struct Edits(Vec<(Register, Edit)>);

impl Edits {
    fn of(&self, statement: &Statement) -> impl Iterator<Item = &Edit> {
        self.0.iter().filter(|(result, _)| *result == statement.result).map(|(_, edit)| edit)
    }
}

impl Twist for Edits {
    fn statement<'p, E: Effects<'p>>(
        fold: &Fold<'p, Self, E::Value>,
        fx: &mut E,
        statement: &'p Statement,
    ) -> Eval<'p, E> {
        let edits = fold.twist;
        match (edits.of(statement).next(), &statement.command) {
            (None, _) => fold.plainly(fx, statement),
            (Some(Edit::Do(command)), _) => fold.straight(fx, command, statement.at),
            (Some(_), Command::Switch(subject, shapes, arms)) => {
                let last = shapes.len();
                fx.switch(fold.value(*subject), shapes, |fx, arm, fields| {
                    let own = arm.unwrap_or(last);
                    let arm = edits.of(statement).fold(own, |arm, edit| match edit {
                        Edit::SwapArms if arm < 2 => 1 - arm,
                        Edit::DropArm(dropped) if arm == *dropped => last,
                        _ => arm,
                    });
                    // Where the arms were exhaustive, the interpreter need have no meaning for the last.
                    match arms[arm].end {
                        End::Unsupported(_) if arm == last && own != last => {
                            fx.stuck("no arm fits", None)
                        }
                        _ => fold.block(fx, &arms[arm], fields),
                    }
                })
            }
            (Some(_), _) => fold.plainly(fx, statement).and_then(|truth| fx.not(&truth)),
        }
    }
}

/// The expressions that a run has evaluated.
#[derive(Default)]
pub(crate) struct Covered(pub(crate) RefCell<FxHashSet<Span>>);

impl Twist for Covered {
    fn statement<'p, E: Effects<'p>>(
        fold: &Fold<'p, Self, E::Value>,
        fx: &mut E,
        statement: &'p Statement,
    ) -> Eval<'p, E> {
        // Folding a mark is an effect, so a call before it has returned by now.
        let result = fold.plainly(fx, statement)?;
        if let Command::Mark(Mark::Expression) = statement.command {
            fold.twist.0.borrow_mut().insert(statement.at);
        }
        Ok(result)
    }
}

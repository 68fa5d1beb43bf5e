//! Runs one function's own body, and notes each call that it makes instead of making it.
//!
//! A call that is not made gives a new unknown. The notes come out with the result, so any meaning
//! can run an outline.

use rustc_hash::FxHashMap;

use super::Entry;
use crate::effects::{Derived, Effects, Eval};
use crate::fact::Fact;
use crate::language::Unknown;
use crate::name::Name;
use crate::outcome::Outcome;
use crate::path::Path;
use crate::sort::Sort;
use crate::source::Span;
use crate::term::Term;
use crate::tree::fold::{Fold, Twist};
use crate::tree::{Command, Definition, End, Statement, Tree};

/// Cells and constructors of our own. No lexer makes a name with a space.
const INSIDE: &str = " inside";
const NOTES: &str = " notes";
const RETURNS: &str = " returns";
const THROWS: &str = " throws";

/// One path through a function's own body: a summary whose calls are not yet expanded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outline {
    /// What the parameters and the results of the calls must meet.
    pub condition: Vec<Fact>,
    /// Each call in order: the function, its arguments, and what it is taken to return.
    pub calls: Vec<(Name, Vec<Term>, Term)>,
    /// What it then returns or throws.
    pub outcome: Outcome,
}

impl Path {
    /// This path through an [outlined](super::Instrumenting::outlined) function of `params`, unless it is cut short.
    pub fn outline(&self, params: &[Unknown]) -> Option<Outline> {
        let (mut condition, described) =
            self.describe(params, Some(self.outcomes.last()?.value()?));
        // The result of a call is of the sort that its function gives.
        condition.retain(|fact| !matches!(fact, Fact::Within(..)));
        let Some(Term::Data(ending, parts)) = &described else { return None };
        let [notes, value] = &parts[..] else { return None };
        let (mut calls, mut notes) = (Vec::new(), notes);
        while let [earlier, Term::Data(name, args), result] = notes.fields() {
            calls.push((*name, args.to_vec(), result.clone()));
            notes = earlier;
        }
        calls.reverse();
        let outcome = match &**ending {
            RETURNS => Outcome::Returns(value.clone()),
            _ => Outcome::Throws(value.clone(), Span::default()),
        };
        Some(Outline { condition, calls, outcome })
    }
}

pub(super) struct Outliner {
    function: Option<Name>,
    is_lazy: bool,
    /// The sort of the result of each function that the language describes.
    results: FxHashMap<Name, Sort>,
}

impl Outliner {
    pub(super) fn new(entry: &Entry) -> Outliner {
        let results = entry.program.functions().iter().map(|it| (it.name, it.result)).collect();
        let (function, is_lazy) = (entry.function().map(|it| it.name), entry.program.is_lazy());
        Outliner { function, is_lazy, results }
    }

    pub(super) fn run<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        tree: &'p Tree,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        let end = |fx: &mut E, how, value: &E::Value| {
            let notes = fx.global_cell(NOTES).and_then(|cell| fx.read(&cell))?;
            fx.construct(how, &[notes, value.clone()])
        };
        // Building lazy arguments and taking the result apart would split every unknown to its end.
        let is_own = |it: &&Definition| {
            self.is_lazy
                && Some(it.signature.name) == self.function
                && it.signature.arity == args.len()
        };
        let own = tree.statements().find_map(|statement| match statement.command {
            Command::Global(position) => Some(&tree.functions[position]).filter(is_own),
            _ => None,
        });
        let body = |fx: &mut E| {
            let (cell, is_inside) = (fx.global_cell(INSIDE)?, fx.boolean(own.is_some())?);
            fx.write(&cell, &is_inside)?;
            Fold::new(tree, self).block(fx, own.map_or(&tree.entry, |it| &it.body), args)
        };
        fx.catch(
            |fx| body(fx).and_then(|value| end(fx, RETURNS, &value)),
            |fx, error| end(fx, THROWS, error),
        )
    }

    fn note<'p, E: Effects<'p>>(&self, fx: &mut E, name: Name, args: &[E::Value]) -> Eval<'p, E> {
        let result = fx.unknown(self.results.get(&name).copied().unwrap_or(Sort::Any))?;
        let cell = fx.global_cell(NOTES)?;
        let parts = [fx.read(&cell)?, fx.construct(name, args)?, result.clone()];
        let notes = fx.construct(NOTES, &parts)?;
        fx.write(&cell, &notes).map(|_| result)
    }
}

impl Twist for Outliner {
    fn statement<'p, E: Effects<'p>>(
        fold: &Fold<'p, Self, E::Value>,
        fx: &mut E,
        statement: &'p Statement,
    ) -> Eval<'p, E> {
        let (tree, this) = (fold.tree, fold.twist);
        let Definition { signature, body } = match statement.command {
            Command::Global(position) if stays_closed(tree, position) => &tree.functions[position],
            Command::Delay(position) if this.is_lazy && is_plain(tree, position) => {
                return fold.block(fx, &tree.functions[position].body, &[]);
            }
            _ => return fold.plainly(fx, statement),
        };
        fx.global(signature.free(), move |fx, args| {
            let cell = fx.global_cell(INSIDE)?;
            let is_inside = fx.read(&cell)?;
            // What builds the arguments runs as usual, and so does the function's first call.
            let run = |fx: &mut E| {
                let is_first = fx.boolean(this.function == Some(signature.name))?;
                fx.write(&cell, &is_first)?;
                fx.call_global(*signature, args, move |fx, args| {
                    Fold::new(tree, this).block(fx, body, args)
                })
            };
            fx.branch(&is_inside, |fx| this.note(fx, signature.name, args), run)
        })
    }
}

/// Whether a thunk only makes calls and values, so that it can be shown as what it will give.
fn is_plain(tree: &Tree, position: usize) -> bool {
    let body = &tree.functions[position].body;
    matches!(body.end, End::Return(_))
        && body.statements.iter().all(|statement| match statement.command {
            Command::Global(position) => stays_closed(tree, position),
            Command::Read(_) => false,
            ref other => other.blocks().is_empty(),
        })
}

/// The interpreter's own functions are run, and so are those of the library that lead no further,
/// such as a test for an empty list.
fn stays_closed(tree: &Tree, position: usize) -> bool {
    let is_written = |it: &Definition| !it.signature.free && it.signature.span != Span::default();
    let leads_on = |statement: &Statement| match statement.command {
        Command::Global(position) => is_written(&tree.functions[position]),
        Command::Repeat(_) | Command::Functions(_) | Command::Delay(_) => true,
        _ => false,
    };
    let function = &tree.functions[position];
    is_written(function)
        && (!function.signature.span.is_in_library()
            || function.body.all_statements().any(leads_on))
}

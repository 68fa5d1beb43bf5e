//! The meanings that do each effect at once: [`Concrete`] and [`Symbolic`](crate::Symbolic).
//!
//! They differ only in their [`World`], which answers for choices and unknowns. Nothing here is
//! shared with the machine, so a replay is a second opinion.
//!
//! This file starts and ends a run and keeps it to its bounds. Read `effects.rs` next: it says what
//! each effect does, and leaves the details to `operands.rs`, `calls.rs` and `thunks.rs`.

mod calls;
mod effects;
mod operands;
mod oracle;
mod thunks;
mod value;
mod world;

use std::rc::Weak;

use rustc_hash::FxHashMap;

use self::calls::{Call, Stack};
pub use self::oracle::{Choice, Oracle};
use self::thunks::Thunk;
pub use self::value::Value;
use self::value::{Slot, Values};
pub(crate) use self::world::World;
use crate::bounds::Bounds;
use crate::diagnostic::Diagnostic;
use crate::effects::{Exit, Label, messages};
use crate::marking::Marking;
use crate::name::Name;
use crate::outcome::{Outcome, Stuck};
use crate::source::Span;
use crate::stack::{Held, recurse};
use crate::term::Term;
use crate::watch::Stop;

/// The meaning that runs a program on known values.
///
/// ```
/// use forkwise_core::{Bounds, Concrete, Effects, IntOp, Oracle, Outcome, Term, Width};
///
/// let mut concrete = Concrete::new(Oracle::default(), Bounds::default());
/// let outcome = concrete.run(&[Term::int(20)], |fx, args| {
///     fx.arith(IntOp::Add, Width::Unbounded, &args[0], &args[0])
/// });
/// assert_eq!(outcome, Outcome::Returns(Term::int(40)));
/// ```
pub type Concrete<'p> = Direct<'p, Oracle>;

/// A run that does each effect at once. Use it as [`Concrete`] or [`Symbolic`](crate::Symbolic).
pub struct Direct<'p, W> {
    pub(crate) world: W,
    bounds: Bounds,
    budget: u64,
    /// The calls under way, tail calls included, and the most that may be.
    level: u64,
    levels: u64,
    steps: u64,
    effects: u64,
    /// What the thread held before this run.
    held_before: usize,
    at: Span,
    pub(crate) marking: Marking,
    pending: Option<Call<'p, W>>,
    leaving: Option<Leaving<'p, W>>,
    pub(crate) caveats: Vec<String>,
    global_cells: FxHashMap<Name, Value<'p, W>>,
    constants: FxHashMap<(Name, Span), Value<'p, W>>,
    /// Every cell and thunk, to be emptied at the end: only they can make a cycle.
    cells: Vec<Weak<Slot<'p, W>>>,
    thunks: Vec<Weak<Thunk<'p, W>>>,
    /// How many thunks are running, and the steps as of the last time that one ended alone.
    forcing: usize,
    pub(crate) productive: u64,
    pub(crate) output: Vec<Term>,
    /// The calls that have led here, if they are being kept; and those that led to the last throw.
    stack: Stack,
    thrown_in: Stack,
    caught_at: Span,
}

/// What an [`Exit`] on its way up stands for.
enum Leaving<'p, W> {
    Throw(Value<'p, W>, Span),
    Jump(Label, usize, Values<'p, W>),
    End(Outcome),
}

/// A culprit larger than this would only clutter a message.
const LARGEST_CULPRIT: u64 = 40;

impl<'p, W: World + 'p> Direct<'p, W> {
    /// A run within `bounds`.
    pub fn new(world: W, bounds: Bounds) -> Self {
        Direct {
            world,
            budget: bounds.allowance(None),
            level: 0,
            levels: bounds.levels(None),
            bounds,
            steps: 0,
            effects: 0,
            held_before: Held::total(),
            at: Span::default(),
            marking: Marking::Ignore,
            pending: None,
            leaving: None,
            caveats: Vec::new(),
            global_cells: FxHashMap::default(),
            cells: Vec::new(),
            constants: FxHashMap::default(),
            thunks: Vec::new(),
            forcing: 0,
            productive: 0,
            output: Vec::new(),
            stack: None,
            thrown_in: None,
            caught_at: Span::default(),
        }
    }

    /// Runs `body` on `args` to its end.
    pub fn run(
        &mut self,
        args: &[Term],
        body: impl FnOnce(&mut Self, &[Value<'p, W>]) -> Result<Value<'p, W>, Exit>,
    ) -> Outcome {
        let args: Result<Vec<_>, _> = args.iter().map(|arg| self.given(arg)).collect();
        let result = args.and_then(|args| recurse(|| body(self, &args)));
        let result = result.and_then(|value| self.ready().map(|()| value));
        let whole = |value: Value<'p, W>| value.term(&mut { Term::MAX_NODES });
        let outcome = match (result, self.leaving.take()) {
            (_, Some(Leaving::End(outcome))) => Some(outcome),
            (Ok(value), _) => whole(value).map(Outcome::Returns),
            (_, Some(Leaving::Throw(error, at))) => whole(error).map(|it| Outcome::Throws(it, at)),
            (_, Some(Leaving::Jump(..))) => Some(self.refusal(messages::BAD_JUMP)),
            (Err(_), None) => Some(self.refusal(messages::CAUGHT_EXIT)),
        };
        outcome.unwrap_or(Outcome::Exhausted(Stop::Memory))
    }

    /// The calls and loop turns made so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Makes the call that is pending, so that the run has ended if it ever does.
    pub(crate) fn settle(&mut self, value: Value<'p, W>) -> Result<Value<'p, W>, Exit> {
        self.ready().map(|()| value)
    }

    /// Makes one call of the function `entry` cost nothing.
    pub(crate) fn waive(&mut self, entry: Option<Name>) {
        (self.budget, self.levels) = (self.bounds.allowance(entry), self.bounds.levels(entry));
    }

    /// Starts every effect: makes the pending call, and now and then looks at the limits.
    #[inline]
    fn ready(&mut self) -> Result<(), Exit> {
        self.effects += 1;
        if self.leaving.is_some() || self.effects.is_multiple_of(4096) {
            self.check()?;
        }
        if self.pending.is_some() { self.make_pending_call() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Exit> {
        if let Some(leaving) = &self.leaving {
            // The place of the effect that gave `Err` says which rule of the interpreter caught it.
            self.at = match leaving {
                Leaving::Throw(_, at) => *at,
                Leaving::End(outcome) => outcome.at().unwrap_or(self.at),
                Leaving::Jump(..) => self.at,
            };
            return Err(self.end(self.refusal(messages::CAUGHT_EXIT)));
        }
        let watch = self.bounds.watch();
        let held = Held::total().saturating_sub(self.held_before) + size_of_val(&*self.output);
        let full = held > watch.memory();
        let within = if full { Err(Stop::Memory) } else { watch.poll() };
        within.map_err(|stop| self.end(Outcome::Exhausted(stop)))
    }

    fn spend(&mut self, cost: u32) -> Result<(), Exit> {
        let left = self.budget.checked_sub(cost.into());
        self.budget = left.ok_or_else(|| self.end(Outcome::Exhausted(Stop::Budget)))?;
        Ok(())
    }

    /// Counts a call or a loop turn.
    #[inline(never)]
    fn step(&mut self, cost: u32) -> Result<(), Exit> {
        if self.bounds.steps() == Some(self.steps) {
            return Err(self.end(Outcome::Exhausted(Stop::Steps)));
        }
        self.steps += 1;
        self.spend(cost)
    }

    fn leave(&mut self, leaving: Leaving<'p, W>) -> Exit {
        self.leaving = Some(leaving);
        Exit(())
    }

    fn end(&mut self, outcome: Outcome) -> Exit {
        self.leave(Leaving::End(outcome))
    }

    fn refusal(&self, why: &str) -> Outcome {
        Outcome::Unsupported(Diagnostic::at(self.at, why))
    }

    fn stuck_on(&mut self, why: &str, culprit: Option<&Value<'p, W>>) -> Exit {
        let outside_domain = culprit.is_some_and(|value| value.now().given);
        let culprit = culprit.and_then(|value| value.term(&mut { LARGEST_CULPRIT }));
        self.end(Outcome::Stuck(Stuck { why: why.into(), at: self.at, culprit, outside_domain }))
    }

    /// Runs `body` and then goes back to the present place, as the next effect in the source does.
    #[inline]
    fn nested<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let at = self.at;
        let result = body(self);
        self.at = at;
        result
    }

    fn ask<T>(&mut self, ask: impl FnOnce(&mut W, Span) -> Result<T, Outcome>) -> Result<T, Exit> {
        ask(&mut self.world, self.at).map_err(|outcome| self.end(outcome))
    }

    fn given(&mut self, term: &Term) -> Result<Value<'p, W>, Exit> {
        Value::of(term, true).ok_or_else(|| self.end(self.refusal("an input that is not a value")))
    }

    fn term(&mut self, value: &Value<'p, W>) -> Result<Term, Exit> {
        value
            .term(&mut { Term::MAX_NODES })
            .ok_or_else(|| self.end(Outcome::Exhausted(Stop::Memory)))
    }
}

impl<W> Drop for Direct<'_, W> {
    fn drop(&mut self) {
        for slot in self.cells.drain(..).filter_map(|slot| slot.upgrade()) {
            slot.content.replace(Value::boolean(false));
        }
        self.thunks.drain(..).filter_map(|thunk| thunk.upgrade()).for_each(|thunk| thunk.empty());
    }
}

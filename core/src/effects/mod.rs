//! What an interpreter may do.

mod derived;
mod env;
mod matching;
pub mod messages;
mod parts;

pub use derived::Derived;
pub use env::Env;
pub use matching::{Fallthrough, Match, Pattern};
pub use parts::{Exit, Label, Mark, Operator, Primitive, Signature};

use crate::int::{Int, IntOp, Relation, Width};
use crate::name::Name;
pub use crate::shape::Shape;
use crate::sort::Sort;
use crate::source::Span;

/// What evaluation gives: a value, or an [`Exit`] to pass up with `?`.
pub type Eval<'p, E> = Result<<E as Effects<'p>>::Value, Exit>;

pub(crate) mod sealed {
    pub trait Sealed {}
}

/// The effects that an interpreter is written in. `'p` is the life of the syntax tree.
///
/// The three meanings are [`Concrete`](crate::Concrete), [`CommandTree`](crate::CommandTree) and
/// [`Symbolic`](crate::Symbolic). [`Derived`] has conveniences written over these methods, and an
/// effect of your own is written the same way. An interpreter keeps three laws:
///
/// 1. It looks at a value only through an effect, and uses it only inside the closure that made or
///    received it.
/// 2. It recurses only over syntax. A repetition that depends on values is a [`call`](Self::call)
///    or a [`repeat`](Self::repeat).
/// 3. It passes every `Err` up.
///
/// Only what cannot be written over the others is here. Where one could be but for speed or for what
/// an analysis must see, it says so.
pub trait Effects<'p>: sealed::Sealed + Sized + 'p {
    /// An opaque value.
    type Value: Clone + 'p;

    // Places

    /// Gives the effects that follow a place in the source. It holds until the next `at`, or the
    /// end of the closure that it was called in.
    fn at(&mut self, span: Span);

    /// The place that the next effect will have.
    fn place(&self) -> Span;

    /// Says that the run has come to something that the user wrote at `span`. Marks are what
    /// coverage counts and what a search can be sent to; otherwise they do nothing. A mark
    /// that repeats an enclosing one is dropped, so sugar may give its parts the place of the whole.
    fn mark(&mut self, mark: Mark, span: Span) -> Result<(), Exit>;

    /// Whether marks matter here. If not, an interpreter may evaluate early what is sure to do
    /// nothing but pass marks.
    fn is_marking(&self) -> bool;

    /// Gives `value`, and says that the source reads it here from a variable. A mutant may read
    /// another.
    fn variable(&mut self, value: &Self::Value) -> Eval<'p, Self>;

    // Data

    /// An integer.
    fn int(&mut self, n: impl Into<Int>) -> Eval<'p, Self>;

    /// A constructor with its fields. The number of fields is part of its identity.
    fn construct(&mut self, name: impl Into<Name>, fields: &[Self::Value]) -> Eval<'p, Self>;

    /// Runs `arm` with the index and fields of the first shape that fits `subject`, or with `None`.
    fn switch(
        &mut self,
        subject: &Self::Value,
        shapes: &[Shape],
        arm: impl Fn(&mut Self, Option<usize>, &[Self::Value]) -> Eval<'p, Self>,
    ) -> Eval<'p, Self>;

    /// Structural equality, as a Boolean. Stuck if either side holds a function or a cell.
    fn equal(&mut self, a: &Self::Value, b: &Self::Value) -> Eval<'p, Self>;

    /// Compares two integers, as a Boolean. Stuck on anything else.
    fn compare(&mut self, relation: Relation, a: &Self::Value, b: &Self::Value) -> Eval<'p, Self>;

    /// Applies `op` to two integers and wraps the result into `width`. Stuck on anything else, on
    /// a zero divisor and on a negative shift count.
    fn arith(
        &mut self,
        op: IntOp,
        width: Width,
        a: &Self::Value,
        b: &Self::Value,
    ) -> Eval<'p, Self>;

    /// Applies a Rust function to values that hold no unknown. A path on which they do is left out
    /// as unsupported.
    fn primitive(&mut self, primitive: &'static Primitive, args: &[Self::Value]) -> Eval<'p, Self>;

    // Calls

    /// Functions that may call one another. `body` gets the index of the one that was called, all
    /// of them, and the arguments. It may capture values.
    fn functions(
        &mut self,
        signatures: &[Signature],
        body: impl Fn(&mut Self, usize, &[Self::Value], &[Self::Value]) -> Eval<'p, Self> + 'p,
    ) -> Result<Vec<Self::Value>, Exit>;

    /// A function that captures no value. Its signature identifies it: it is staged once, when
    /// first used, so its body may use this same global again.
    fn global(
        &mut self,
        signature: Signature,
        body: impl Fn(&mut Self, &[Self::Value]) -> Eval<'p, Self> + 'p,
    ) -> Eval<'p, Self>;

    /// Calls a function. If the result is returned as it is, the call takes no space. Stuck on
    /// anything else, and on the wrong number of arguments unless the function is curried.
    fn call(&mut self, function: &Self::Value, args: &[Self::Value]) -> Eval<'p, Self>;

    /// Runs `body` again and again, until it jumps or throws. Each finished turn costs 1. It is
    /// not a tail call, since a [`jump`](Self::jump) cannot leave a function.
    fn repeat(&mut self, body: impl Fn(&mut Self) -> Eval<'p, Self>) -> Eval<'p, Self>;

    // Laziness

    /// A thunk: `body` runs when it is first [`force`](Self::force)d, and never again. To every
    /// other effect a thunk is as opaque as a function. It is not a function in a
    /// [`cell`](Self::cell), since a search cannot reorder or look up through code that has cells.
    fn delay(&mut self, body: impl Fn(&mut Self) -> Eval<'p, Self> + 'p) -> Eval<'p, Self>;

    /// A thunk that captures no value, of which a run has only one. Its name and place identify it,
    /// as a signature does a [`global`](Self::global), so its body may use it again.
    fn constant(
        &mut self,
        name: Name,
        span: Span,
        body: impl Fn(&mut Self) -> Eval<'p, Self> + 'p,
    ) -> Eval<'p, Self>;

    /// What the body of a thunk gave or threw; or any other value itself. It costs nothing. A thunk
    /// that needs its own value is an endless loop, and the run ends as if out of steps.
    fn force(&mut self, value: &Self::Value) -> Eval<'p, Self>;

    /// Gives [`Term::elided`](crate::Term::elided), to stand for a part of a result that is not
    /// looked at. A search that comes here is no proof.
    fn elide(&mut self) -> Eval<'p, Self>;

    // Leaving early

    /// Runs `body`, which may [`jump`](Self::jump) to one of some join points, each with the
    /// number of arguments that `arities` gives. Then the result is that of `point`.
    fn join(
        &mut self,
        arities: &[usize],
        body: impl Fn(&mut Self, Label) -> Eval<'p, Self>,
        point: impl Fn(&mut Self, usize, &[Self::Value]) -> Eval<'p, Self>,
    ) -> Eval<'p, Self>;

    /// Leaves for a point of an enclosing [`join`](Self::join) in the same function.
    fn jump(&mut self, label: Label, point: usize, args: &[Self::Value]) -> Eval<'p, Self>;

    /// Throws `error`. Where there is no place, it keeps that of the error that was last caught.
    fn throw(&mut self, error: &Self::Value) -> Eval<'p, Self>;

    /// Runs `body`, and `handler` on what it throws.
    fn catch(
        &mut self,
        body: impl Fn(&mut Self) -> Eval<'p, Self>,
        handler: impl Fn(&mut Self, &Self::Value) -> Eval<'p, Self>,
    ) -> Eval<'p, Self>;

    /// Ends the run, which cannot go on. This is the program's fault, unless `culprit` is part of
    /// the input: then the input is outside the program's domain. Nothing catches it.
    fn stuck(&mut self, why: &str, culprit: Option<&Self::Value>) -> Eval<'p, Self>;

    /// Ends the run as stuck, with the input outside the program's domain: a failed precondition.
    fn reject(&mut self, why: &str) -> Eval<'p, Self>;

    /// Ends the run at something that the interpreter cannot do. It is never a finding, and a
    /// search that reaches it is no proof.
    fn unsupported(&mut self, what: &str) -> Eval<'p, Self>;

    /// Attaches a warning to the witness of a run that comes here, such as that the outcome may
    /// depend on something that the real language leaves open.
    fn caveat(&mut self, warning: &str) -> Result<(), Exit>;

    /// Reports that the program uses `name` without defining it, and suggests one of `known` if it
    /// is near. In a query, [`Query::infer`](crate::Query::infer) makes it an unknown instead.
    fn undefined<'n>(
        &mut self,
        name: Name,
        known: impl IntoIterator<Item = &'n Name>,
    ) -> Eval<'p, Self>;

    // State

    /// A new mutable cell.
    fn cell(&mut self, content: &Self::Value) -> Eval<'p, Self>;

    /// The one cell of this name. It holds `false` when a run starts.
    fn global_cell(&mut self, name: impl Into<Name>) -> Eval<'p, Self>;

    /// What `cell` holds.
    fn read(&mut self, cell: &Self::Value) -> Eval<'p, Self>;

    /// Puts `content` in `cell`, and gives it back.
    fn write(&mut self, cell: &Self::Value, content: &Self::Value) -> Eval<'p, Self>;

    /// The next integer of the program's input. It is not an [`unknown`](Self::unknown), since a run
    /// is given its input by the user, and versions under comparison read the same.
    fn input(&mut self, width: Width) -> Eval<'p, Self>;

    /// Prints `value`, as [`Language::show_output`](crate::Language::show_output) writes it. Only
    /// a run on known values keeps its output, so it costs a search nothing, as a log in a cell would.
    /// A comparison says that it left output open if a [marking](Self::is_marking) run may come here.
    fn output(&mut self, value: &Self::Value) -> Result<(), Exit>;

    // Search

    /// Any value of `sort`.
    fn unknown(&mut self, sort: Sort) -> Eval<'p, Self>;

    /// The result of either `left` or `right`. It is not a test of an [`unknown`](Self::unknown),
    /// since it forks without binding anything, and a witness reports it as a choice.
    fn choose(
        &mut self,
        left: impl Fn(&mut Self) -> Eval<'p, Self>,
        right: impl Fn(&mut Self) -> Eval<'p, Self>,
    ) -> Eval<'p, Self>;
}

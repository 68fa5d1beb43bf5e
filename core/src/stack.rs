//! Recursion that cannot overflow the stack, and a count of the memory that direct runs hold.

use std::cell::Cell;
use std::marker::PhantomData;

use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// The size of each further piece of stack.
const SEGMENT: usize = 4 << 20;

/// Enough for the largest frames between two calls of [`recurse`], in a debug build too.
const RED_ZONE: usize = 256 << 10;

thread_local! {
    static NESTING: Cell<usize> = const { Cell::new(0) };
    static TOO_DEEP: Cell<bool> = const { Cell::new(false) };
    static HELD: Cell<usize> = const { Cell::new(0) };
}

/// Runs `body`, on a new piece of stack if the present one is nearly full.
///
/// Wrap the body of any function whose depth of recursion the user's input decides: a parser, an
/// interpreter over deep syntax, a printer.
#[inline]
pub fn recurse<T>(body: impl FnOnce() -> T) -> T {
    if has_room(RED_ZONE) { body() } else { on_new_segment(body) }
}

#[cold]
#[inline(never)]
fn on_new_segment<T>(body: impl FnOnce() -> T) -> T {
    let _segment = Held::new(SEGMENT);
    stacker::grow(SEGMENT, body)
}

#[inline]
pub(crate) fn has_room(bytes: usize) -> bool {
    stacker::remaining_stack().is_some_and(|room| room >= bytes)
}

/// One level of nesting, for as long as it lives. It guards a recursion that cannot be wrapped in
/// [`recurse`], such as a generated parser's.
///
/// ```
/// use forkwise_core::Nesting;
///
/// let mut levels: Vec<_> = std::iter::from_fn(Nesting::enter).collect();
/// assert_eq!(levels.len(), 256);
/// levels.pop();
/// assert!(Nesting::enter().is_none());
/// levels.clear();
/// assert!(Nesting::enter().is_some());
/// ```
#[derive(Debug)]
pub struct Nesting(PhantomData<*const ()>);

impl Nesting {
    const MOST: usize = 256;

    /// Goes one level deeper, unless this thread is 256 deep or its stack is nearly full. Once it has
    /// refused, it refuses until every level is left, so that backtracking finds no other reading.
    pub fn enter() -> Option<Nesting> {
        let depth = NESTING.get();
        TOO_DEEP.set(depth > 0 && TOO_DEEP.get() || depth >= Nesting::MOST || !has_room(RED_ZONE));
        (!TOO_DEEP.get()).then(Nesting::deeper)
    }

    /// For a parser that is written by hand: runs `rule` one level deeper, through [`recurse`]. If
    /// this thread is `most` levels deep already, that is an error at `span`.
    #[inline]
    pub fn within<T>(
        most: usize,
        span: Span,
        rule: impl FnOnce() -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        if NESTING.get() >= most {
            return Err(too_deep(most, span));
        }
        let _level = Nesting::deeper();
        recurse(rule)
    }

    #[inline]
    fn deeper() -> Nesting {
        NESTING.set(NESTING.get() + 1);
        Nesting(PhantomData)
    }
}

#[cold]
fn too_deep(most: usize, span: Span) -> Diagnostic {
    Diagnostic::at(span, format!("this is nested more than {most} levels deep"))
        .with_help("move the inner parts to definitions of their own")
}

impl Drop for Nesting {
    fn drop(&mut self) {
        NESTING.set(NESTING.get() - 1);
    }
}

/// Counts some bytes as held by this thread for as long as it lives.
pub(crate) struct Held(u32);

impl Held {
    #[inline]
    pub(crate) fn new(bytes: usize) -> Held {
        let bytes = u32::try_from(bytes).unwrap_or(u32::MAX);
        HELD.set(HELD.get() + bytes as usize);
        Held(bytes)
    }

    pub(crate) fn total() -> usize {
        HELD.get()
    }
}

impl Drop for Held {
    #[inline]
    fn drop(&mut self) {
        HELD.set(HELD.get().saturating_sub(self.0 as usize));
    }
}

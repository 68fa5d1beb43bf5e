//! Recursion that cannot overflow the stack.

/// The size of each further piece of stack.
pub(crate) const SEGMENT: usize = 4 << 20;

/// Enough for the largest frames between two calls of [`recurse`], in a debug build too.
pub(crate) const RED_ZONE: usize = 256 << 10;

/// Runs `body`, on a new piece of stack if the present one is nearly full.
///
/// Wrap the body of any function whose depth of recursion the user's input decides: a parser, an
/// interpreter over deep syntax, a printer.
#[inline]
pub fn recurse<T>(body: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(RED_ZONE, SEGMENT, body)
}

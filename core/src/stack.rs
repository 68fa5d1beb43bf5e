//! Recursion that cannot overflow the stack, and a count of the memory that direct runs hold.

use std::cell::Cell;

/// The size of each further piece of stack.
const SEGMENT: usize = 4 << 20;

/// Enough for the largest frames between two calls of [`recurse`], in a debug build too.
const RED_ZONE: usize = 256 << 10;

thread_local! {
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

//! An output log: an effect that the framework does not have, written over those that it has.
//!
//! The log is a list in a cell, latest entry first. Since it is made of ordinary effects, each path
//! of a search has a log of its own, and entries may hold unknowns.

use forkwise::prelude::*;

/// Effects for output. Every meaning has them.
pub trait Log<'p>: Effects<'p> {
    /// Adds `entry` to the log.
    fn log(&mut self, entry: &Self::Value) -> Eval<'p, Self> {
        let cell = self.global_cell("log")?;
        let earlier = self.read(&cell)?;
        let entries = self.construct(Notation::CONS, &[entry.clone(), earlier])?;
        self.write(&cell, &entries)
    }

    /// Runs `body`, and gives the list of what it logged, earliest first. If `body` returns, the
    /// log is then as it was before.
    fn logged(&mut self, body: impl FnOnce(&mut Self) -> Eval<'p, Self>) -> Eval<'p, Self> {
        let (cell, empty) = (self.global_cell("log")?, self.construct(Notation::NIL, &[])?);
        let outer = self.read(&cell)?;
        self.write(&cell, &empty)?;
        body(self)?;
        let entries = self.read(&cell)?;
        self.write(&cell, &outer)?;
        reverse_onto(self, &[entries, empty])
    }
}

impl<'p, E: Effects<'p>> Log<'p> for E {}

/// This recurses on a value, so it is a call. It is free, since the user did not write it.
fn reverse_onto<'p, E: Effects<'p>>(fx: &mut E, lists: &[E::Value; 2]) -> Eval<'p, E> {
    fx.call_global(Signature::new("reverse the log", 2).free(), lists, |fx, lists| {
        fx.switch(&lists[0], &[Shape::data(Notation::CONS, 2)], |fx, _, fields| {
            let [first, rest] = fields else { return Ok(lists[1].clone()) };
            let done = fx.construct(Notation::CONS, &[first.clone(), lists[1].clone()])?;
            reverse_onto(fx, &[rest.clone(), done])
        })
    })
}

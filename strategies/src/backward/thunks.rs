//! Thunks, which the paper does not have.
//!
//! A thunk's body runs at most once, so it has one frame, whoever forces it. That frame hangs from
//! the statement that made the thunk, which is also where its free variables are. So lookup finds a
//! thunk's value exactly. From a target inside a thunk it learns how the thunk came to be made, and
//! only the walk can tell whether it is forced.

use forkwise_core::Stop;

use super::endings::Halt;
use super::graph::{BlockId, Definition, Var};
use super::path::Path;
use super::place::{FrameId, Place, Value};

/// What the walk has seen of a thunk that it has forced.
#[derive(Clone, Copy)]
pub(super) enum Forced {
    Running,
    Gave,
    /// By the end of this block.
    Threw(FrameId, BlockId),
}

impl Path<'_> {
    /// The frame of the thunk that `operand` is at `site`, unless it is some other value.
    pub(super) fn thunk_frame(
        &mut self,
        site: Place,
        operand: Var,
    ) -> Result<Option<FrameId>, Halt> {
        let Value::Thunk(origin) = self.need(self.place(site.frame, operand))? else {
            return Ok(None);
        };
        let (Definition::Delay(body) | Definition::GlobalThunk(body, _)) =
            self.graph[origin.var].definition
        else {
            unreachable!("a thunk is made by one of these");
        };
        self.callee(origin, body).map(Some)
    }

    /// Takes the walk into the thunk at `site`, if it is one that has not run. False if the walk is
    /// to go on with the next statement.
    pub(super) fn force(&mut self, site: Place, operand: Var) -> Result<bool, Halt> {
        let Some(frame) = self.thunk_frame(site, operand)? else { return Ok(false) };
        match self.walk().forced.get(&frame).copied() {
            Some(Forced::Gave) => return Ok(false),
            Some(Forced::Running) => return Err(Halt::exhausted(Stop::Steps)),
            Some(Forced::Threw(thrower, last)) => self.throw(thrower, last)?,
            None => {
                self.walk().forced.insert(frame, Forced::Running);
                self.descend(frame, self.graph[self.frame(frame).procedure].body);
            }
        }
        Ok(true)
    }
}

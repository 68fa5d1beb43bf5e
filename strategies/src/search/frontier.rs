//! A strategy's waiting threads, in a form that workers can share.

use forkwise_core::Stop;
use forkwise_core::internal::machine::Thread;

use super::Search;

/// The steps of a millisecond or so.
pub(crate) const TURN: u64 = 1 << 15;

/// The waiting threads of a strategy, which it can put down between two pieces of work.
pub trait Frontier: Send {
    /// The bytes that the waiting threads of a whole search may hold, out of its `memory`.
    fn room(&self, memory: usize) -> usize;

    /// Does a piece of work and leaves no thread running. Says whether any is left.
    fn advance(&mut self, search: &mut Search<'_, '_>, pace: Pace) -> Result<bool, Stop>;

    /// The fewest [calls](Thread::pending_calls) that a thread must still finish, if that should steer.
    fn pending_calls(&self) -> Option<u32> {
        None
    }

    /// Lets it keep a rougher order where that is faster, since the results are only counted.
    fn hurry(&mut self) {}

    /// Gives away what is due half of the work from here on, unless there is only one thread.
    fn split(&mut self) -> Option<Box<dyn Frontier>>;

    /// Every waiting thread.
    fn threads(&mut self) -> Vec<&mut Thread>;

    /// Does the whole search alone.
    fn explore(&mut self, search: &mut Search<'_, '_>) -> Result<(), Stop> {
        search.deepen_above(self.room(search.memory()));
        while self.advance(search, Pace { piece: TURN, parts: 1 })? {}
        Ok(())
    }
}

/// How a [`Frontier`] is to go on.
#[derive(Clone, Copy)]
pub struct Pace {
    /// About the steps of a piece of work.
    pub(crate) piece: u64,
    /// How many such frontiers would make the whole search.
    pub(crate) parts: u64,
}

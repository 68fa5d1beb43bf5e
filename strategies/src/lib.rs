//! The scheduler of Forkwise: the order in which the paths of a search are explored.
//!
//! A [`Strategy`] moves threads and knows nothing of what a path means. Whether a search was complete
//! is for the machine to say, so no strategy can make a false proof.

mod backward;
mod compose;
mod deepening;
mod fork_tree;
#[doc(hidden)]
pub mod internal;
mod nearest;
mod pipeline;
mod queues;
mod random;
mod scouting;
mod search;
mod sweeps;
mod time_split;
mod workers;

pub use deepening::Deepening;
pub use forkwise_core::internal::machine::Thread;
pub use nearest::Nearest;
pub use queues::{BreadthFirst, DepthFirst};
pub use random::Random;
pub use scouting::Scouting;
pub use search::{Search, Step, Strategy};
pub use time_split::TimeSplit;

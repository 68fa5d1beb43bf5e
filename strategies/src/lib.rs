//! The scheduler of Forkwise: the order in which a machine's threads run.
//!
//! A [`Strategy`] moves threads and knows nothing of what a path means. A [`Visitor`] looks at paths
//! and knows nothing of their order. Whether a search was complete is for the machine to say, so no
//! strategy can make a false proof.

pub mod backward;
mod compose;
mod deepening;
mod fork_tree;
mod nearest;
mod pipeline;
mod queues;
mod random;
mod scouting;
mod search;
mod time_split;
mod workers;

pub use compose::{Composed, Composer};
pub use deepening::Deepening;
pub use forkwise_core::machine::Thread;
pub use nearest::Nearest;
pub use pipeline::{Pipeline, pipeline};
pub use queues::{BreadthFirst, DepthFirst};
pub use random::Random;
pub use scouting::Scouting;
pub use search::{Search, Step, Strategy, Visitor, explore};
pub use time_split::TimeSplit;
pub use workers::{Explored, Team, Workers};

//! Test suites: making them, running them on another version, and scoring them.
//!
//! A [`Test`](forkwise_core::Test) is source text. Whatever is said of one comes from parsing that
//! text and running it, so a suite holds on the program that it was made from.

mod baseline;
mod changes;
mod cover;
mod generate;
mod index;
mod minimize;
mod score;
mod survivors;
mod trial;

pub use changes::{Change, ChangeKind, replay_test};
pub use cover::cover;
pub use generate::{Tests, tests};
pub use minimize::minimize;
pub use score::{Score, coverage, score};
pub use survivors::Fate;

//! The output of shards, which `merge` checks and joins.
//!
//! It starts with a `shard` line that names its run. Each result has a key `merge`, and each search
//! ends with a `searched` line. Output that lacks the summary has been cut off.

mod log;
mod read;

pub(super) use self::log::{FOR_MERGE, Log, digest};
pub(super) use self::read::{Run, stop, text};

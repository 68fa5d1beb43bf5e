//! What Forkwise's own crates need of this one. It is no part of the public API: any of it may change
//! or go in any release, so an extension must not use it.

pub use crate::compose::{Composed, Composer};
pub use crate::pipeline::{Pipeline, pipeline};
pub use crate::search::{Visitor, explore};
pub use crate::workers::{Explored, Team, Workers};

/// Search from a target toward the entry.
pub mod backward {
    pub use crate::backward::*;
}

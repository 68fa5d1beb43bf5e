//! What Forkwise's command line needs of this crate. It is no part of the public API: any of it may
//! change or go in any release, so an extension must not use it.

pub use crate::cfg::{BasicBlock, Cfg, Destination, cfg};
pub use crate::options::Tuning;
pub use crate::outline::outlines;
pub use crate::places::excerpt;
pub use crate::profile::{Advice, Profile, Size};

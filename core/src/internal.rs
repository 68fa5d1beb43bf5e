//! What Forkwise's own crates need of this one. It is no part of the public API: any of it may change
//! or go in any release, so a language or an extension must not use it.

pub use crate::arith::SmtSink;
pub use crate::bounds::{allowance, levels};
pub use crate::effects::messages;
pub use crate::mutant::may_affect;
pub use crate::path::Path;
pub use crate::program::{Calls, Comparing, Instrumenting, Outline, productive_steps};
pub use crate::symbolic::searches;
pub use crate::watch::dismiss_thread_on;

/// The small-step machine.
pub mod machine {
    pub use crate::machine::*;
}

/// Formulas and their solver, for a search that makes its own paths.
pub mod solver {
    pub use crate::path::solver::*;
}

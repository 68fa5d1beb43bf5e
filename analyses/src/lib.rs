//! The analyses of Forkwise. Each is a function from an [`Entry`](forkwise_core::Entry) of a program
//! in any language, and some [`Options`], to typed results.
//!
//! Whatever a search reports has first been replayed on [`Concrete`](forkwise_core::Concrete), and it
//! claims a proof only after a complete search.

mod brief;
mod cfg;
mod check;
mod detail;
mod diff;
mod explain;
mod grade;
#[doc(hidden)]
pub mod internal;
mod laws;
mod options;
mod outline;
mod paths;
mod places;
mod profile;
mod reach;
mod replay;
mod report;
mod rounds;
mod run;
mod search;
mod shrink;
mod solve;
mod state;
mod suite;

pub use check::{Fault, check, is_property, to_check};
pub use detail::Origin;
pub use diff::{Difference, diff};
pub use explain::{Explanation, explain};
pub use grade::{Grade, Rubric, Standing};
pub use laws::{LawReport, check_laws};
pub use options::Options;
pub use paths::{PathCall, count_paths, paths};
pub use reach::{Arrival, Direction, Target, reach, reach_each, to_reach_from};
pub use report::{Error, Report, Summary, Verdict, Witness};
pub use run::run;
pub use solve::{Answer, count_answers, solve};
pub use suite::{
    Change, ChangeKind, Fate, Score, Tests, cover, coverage, minimize, replay_test, score, tests,
};

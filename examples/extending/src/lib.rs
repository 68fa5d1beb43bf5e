//! Two additions to Forkwise from outside: the effect [`Log`] and the strategy [`Discrepancy`].
//! [`Chatter`] is a tiny language that uses the effect.

mod language;
mod log;
mod parser;
mod strategy;

use forkwise::CommandLine;
pub use language::Chatter;
pub use log::Log;
pub use strategy::Discrepancy;

/// Every command, for Chatter, with `--strategy discrepancy` on offer.
pub fn command_line() -> CommandLine {
    CommandLine::new().language::<Chatter>().strategy("discrepancy", |_seed| Discrepancy)
}

//! The parts of the core that need no language.

mod matching;
mod notation;
mod sorts;

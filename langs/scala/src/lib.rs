//! Scala 2 and Scala 3 for Forkwise.

pub mod syntax;

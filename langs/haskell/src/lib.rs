//! Haskell for Forkwise.

#[allow(dead_code)]
mod ir;

//! Haskell for Forkwise.

#[allow(dead_code, unused_imports)]
mod compile;
#[allow(dead_code)]
mod floating;
#[allow(dead_code)]
mod ir;
#[allow(dead_code)]
mod library;
#[allow(dead_code)]
mod primitives;
#[allow(dead_code)]
mod syntax;

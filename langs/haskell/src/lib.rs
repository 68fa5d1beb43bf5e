//! Haskell for Forkwise.

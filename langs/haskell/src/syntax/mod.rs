//! From Haskell text to a syntax tree.

#![expect(dead_code, unused_imports, reason = "the parser and the compiler are being written")]

pub(crate) mod ast;

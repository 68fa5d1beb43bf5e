//! What the commands have found, in words and in JSON. Nothing here prints.

mod endings;
mod numbers;
mod outcomes;
mod suites;

pub(super) use self::endings::*;
pub(super) use self::numbers::*;
pub(super) use self::outcomes::*;
pub(super) use self::suites::*;

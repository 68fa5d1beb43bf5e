//! The commands for teachers, each run in a temporary copy of some files.
#![cfg(all(feature = "patterns", feature = "scala", feature = "z3"))]

#[path = "../common/mod.rs"]
pub mod common;
mod covering;
mod grading;
mod suites;
mod summaries;

use common::Desk;

/// A desk with the shop, its other versions and its tests.
fn desk() -> Desk {
    Desk::with("tests/suites/files")
}

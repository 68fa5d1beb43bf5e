//! What the author of a language or a strategy meets, through the public API alone.

#[path = "../common/mod.rs"]
pub mod common;

mod extending;
mod messages;
mod mistakes;

//! Fun, a small functional language.

mod language;
mod parser;

pub use language::Fun;

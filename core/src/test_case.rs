//! A test as source text, which outlives the program that it was made from.

use crate::int::Int;

/// A call and what it should give, written in the program's language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// The function that it calls, if that is known.
    pub function: Option<String>,
    /// An expression without unknowns.
    pub call: String,
    /// The integers that it reads.
    pub input: Vec<Int>,
    /// What it should give, if anyone has said.
    pub expected: Option<Expected>,
    /// Where the result holds a function: the values of the [`probes`](crate::Function::probes), and
    /// what should be observed of the result at them.
    pub probed: Option<(Vec<String>, String)>,
    /// The condition of the path that it takes.
    pub condition: Vec<String>,
    /// What the language [warned](crate::Effects::caveat) of when it was run.
    pub caveats: Vec<String>,
}

/// The outcome that a [`Test`] asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Expected {
    /// This value, as [`Language::show`](crate::Language::show) writes it.
    Returns(String),
    /// An error with this [short name](crate::Language::show_error).
    Throws(String),
}

impl Test {
    /// A test of `call` that expects nothing yet.
    pub fn new(call: impl Into<String>) -> Test {
        Test { call: call.into(), ..Test::default() }
    }

    /// A name that says which path it takes, such as `abs when n < 0`. Two tests may share one.
    pub fn title(&self) -> String {
        match &self.function {
            Some(name) if !self.condition.is_empty() => {
                format!("{name} when {}", self.condition.join(", "))
            }
            _ => self.call.clone(),
        }
    }
}

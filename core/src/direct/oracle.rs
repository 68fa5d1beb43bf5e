//! What a concrete run is told about its input and its choices.

use std::collections::VecDeque;

use super::World;
use crate::effects::messages;
use crate::fact::Fact;
use crate::int::{Int, IntOp, Width};
use crate::outcome::Outcome;
use crate::sort::Sort;
use crate::source::Span;
use crate::term::Term;

/// What a search did at a `choose` or an `unknown` effect.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Choice {
    /// It took the left alternative.
    Left,
    /// It took the right alternative.
    Right,
    /// It gave the unknown this value.
    Value(Term),
}

/// The input sequence and the choices of a [`Concrete`](crate::Concrete) run, each in program
/// order. A run that needs more than this has is unsupported.
#[derive(Clone, Debug, Default)]
pub struct Oracle {
    input: Vec<Int>,
    read: usize,
    padded: bool,
    choices: VecDeque<Choice>,
}

impl Oracle {
    /// Gives the program these integers to read.
    pub fn with_input(self, input: impl IntoIterator<Item = Int>) -> Oracle {
        Oracle { input: input.into_iter().collect(), ..self }
    }

    /// Makes every read past the end of the input give 0.
    pub fn padded(self) -> Oracle {
        Oracle { padded: true, ..self }
    }

    /// Settles the program's choices and unknowns.
    pub fn with_choices(self, choices: impl IntoIterator<Item = Choice>) -> Oracle {
        Oracle { choices: choices.into_iter().collect(), ..self }
    }

    pub(crate) fn input_read(&self) -> Vec<Int> {
        self.input.iter().take(self.read).cloned().collect()
    }
}

fn undetermined(what: &str, at: Span) -> Outcome {
    Outcome::Unsupported(messages::undetermined(at, what))
}

impl World for Oracle {
    fn choose(&mut self, at: Span) -> Result<bool, Outcome> {
        match self.choices.pop_front() {
            Some(Choice::Left) => Ok(true),
            Some(Choice::Right) => Ok(false),
            _ => Err(undetermined("is a choice", at)),
        }
    }

    fn unknown(&mut self, _: Sort, at: Span) -> Result<Term, Outcome> {
        match self.choices.pop_front() {
            Some(Choice::Value(value)) => Ok(value),
            _ => Err(undetermined("brings in an unknown", at)),
        }
    }

    fn input(&mut self, width: Width, at: Span) -> Result<Term, Outcome> {
        let refuse = |diagnostic| Err(Outcome::Unsupported(diagnostic));
        if self.padded && self.read == self.input.len() {
            self.input.push(0.into());
        }
        self.read += 1;
        match self.input.get(self.read - 1).cloned() {
            Some(n) if width.contains(&n) => Ok(Term::Int(n)),
            Some(n) => refuse(messages::unfit_input(at, &n, width)),
            None => refuse(messages::out_of_input(at)),
        }
    }

    fn binding(&self, _: u32) -> Option<&Term> {
        None
    }

    fn decide(&mut self, _: Fact, _: Fact, at: Span) -> Result<bool, Outcome> {
        Err(undetermined("depends on an unknown", at))
    }

    fn define(&mut self, _: IntOp, _: Width, _: &Term, _: &Term) -> Term {
        Term::Any
    }

    fn is_untyped(&self, _: u32) -> bool {
        true
    }

    fn add_entry(&mut self, _: u32, _: Term) -> bool {
        false
    }
}

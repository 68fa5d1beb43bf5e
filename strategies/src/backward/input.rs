//! Input, as a sequence and as a mapping (section 3.2).
//!
//! Lookup meets inputs in the order of their use, not of their reading. So it names each by its
//! statement and its call stack, and a forward walk turns that mapping into a sequence. Choices and
//! unknowns are treated alike.

use std::rc::Rc;

use forkwise_core::internal::messages;
use forkwise_core::{Choice, Int, Sort, Span, Term};
use rustc_hash::FxHashMap;

use super::endings::Halt;
use super::graph::{Definition, Var};
use super::path::Path;
use super::place::{Place, Value};

/// A statement, and the calls and loops that it is inside. All turns of a loop have one key.
pub(super) type Key = Vec<Var>;

/// Where a path's inputs come from.
#[derive(Clone)]
pub(super) enum Source {
    /// Each is a new unknown.
    Unknown,
    /// The paper's ι. What it does not mention is as small as can be.
    Mapping(Rc<FxHashMap<Key, Choice>>),
    /// The paper's I, which only a walk can read.
    Sequence(Rc<[Int]>),
}

impl Path<'_> {
    pub(super) fn key(&self, place: Place) -> Key {
        std::iter::once(place).chain(self.stack(place.frame)).map(|place| place.var).collect()
    }

    /// What `mapping` says of `place`.
    fn mapped(&mut self, mapping: &FxHashMap<Key, Choice>, place: Place) -> Option<Choice> {
        let key = self.key(place);
        self.steps += key.len() as u64 / 16;
        mapping.get(&key).cloned()
    }

    /// The Input rule.
    pub(super) fn consult(&mut self, place: Place) -> Result<(), Halt> {
        let (sort, width) = match self.graph[place.var].definition {
            Definition::Input(width) => (Sort::Int(width), Some(width)),
            Definition::Unknown(sort) => (sort, None),
            _ => unreachable!("only these come from outside"),
        };
        let term = match self.source.clone() {
            Source::Unknown => {
                self.consulted.push(place);
                self.formula.unknown(sort)
            }
            Source::Mapping(mapping) => match self.mapped(&mapping, place) {
                Some(Choice::Value(term)) => term,
                _ => self.subject.sorts.smallest(sort, 1).pop().ok_or(Halt::Refuted)?,
            },
            Source::Sequence(input) => {
                let next = input.get(self.walk().input.len());
                let read = |at| match (width, next) {
                    (None, _) => Err(messages::undetermined(at, "brings in an unknown")),
                    (Some(width), Some(n)) if width.contains(n) => Ok(Term::int(n)),
                    (Some(width), Some(n)) => Err(messages::unfit_input(at, n, width)),
                    (Some(_), None) => Err(messages::out_of_input(at)),
                };
                read(self.span(place)).map_err(Halt::unsupported)?
            }
        };
        self.found(place, Value::Term(term))
    }

    /// Whether the choice at `place` is of its left alternative, unless that is for the path to say.
    pub(super) fn given_choice(&mut self, place: Place) -> Result<Option<bool>, Halt> {
        match self.source.clone() {
            Source::Unknown => Ok(None),
            Source::Mapping(mapping) => {
                Ok(Some(self.mapped(&mapping, place) != Some(Choice::Right)))
            }
            Source::Sequence(_) => {
                Err(Halt::unsupported(messages::undetermined(self.span(place), "is a choice")))
            }
        }
    }

    /// What the path says of a place that it has consulted.
    pub(super) fn answer(&self, place: Place) -> Choice {
        match (self.graph[place.var].definition.blocks(), self.value(place)) {
            ([], Some(Value::Term(term))) => Choice::Value(term),
            ([_, right], _) if self.way(place) == Some(*right) => Choice::Right,
            _ => Choice::Left,
        }
    }

    fn span(&self, place: Place) -> Span {
        self.locate(place.frame, self.graph[place.var].at)
    }
}

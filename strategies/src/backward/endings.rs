//! The ways in which a rule or a whole path stops.

use forkwise_core::{Diagnostic, Outcome, Span, Stop, Stuck, Term};

use super::goals::{Decision, Goal};
use super::path::Path;
use super::place::{FrameId, Place, Value};

/// Why a rule gives no result.
pub(super) enum Halt {
    /// It needs something that is not known yet, and will be tried again if that changes.
    Wait,
    /// There are several possibilities, of which a run has one.
    Fork(Vec<Decision>),
    /// No run is as the path says.
    Refuted,
    /// The run ends here.
    Ended(Box<Outcome>),
    /// The walk is at the end of the program, with this result or this uncaught error.
    Finished(Place, Option<Span>),
}

/// Why a path stops advancing.
pub(super) enum State {
    Paused,
    Fork(Vec<Decision>),
    /// Every goal is met, or waits for something that only a forward run can tell.
    Settled,
    Refuted,
    Ended(Outcome),
    Finished(Place, Option<Span>),
}

impl Halt {
    pub(super) fn exhausted(stop: Stop) -> Halt {
        Halt::Ended(Box::new(Outcome::Exhausted(stop)))
    }

    pub(super) fn unsupported(what: Diagnostic) -> Halt {
        Halt::Ended(Box::new(Outcome::Unsupported(what)))
    }

    /// The state that this leaves a path in, unless it can go on with other goals.
    pub(super) fn state(self) -> Option<State> {
        Some(match self {
            Halt::Wait => return None,
            Halt::Fork(decisions) => State::Fork(decisions),
            Halt::Refuted => State::Refuted,
            Halt::Ended(outcome) => State::Ended(*outcome),
            Halt::Finished(value, thrown) => State::Finished(value, thrown),
        })
    }
}

impl Path<'_> {
    /// Where to report what happens at `at` in `frame`: in a library, that is the user's call.
    pub(super) fn locate(&self, frame: FrameId, at: Span) -> Span {
        let sites = self.stack(frame).map(|site| self.graph[site.var].at);
        std::iter::once(at).chain(sites).find(|at| !at.is_in_library()).unwrap_or(at)
    }

    /// The run is stuck at `place`, so it does not come to the target.
    pub(super) fn stuck(&self, place: Place, why: &str, culprit: Option<&Value>) -> Halt {
        self.stuck_at(place.frame, self.graph[place.var].at, why, culprit)
    }

    pub(super) fn stuck_at(
        &self,
        frame: FrameId,
        at: Span,
        why: &str,
        culprit: Option<&Value>,
    ) -> Halt {
        let mut stuck = Stuck::default();
        (stuck.why, stuck.at) = (why.into(), self.locate(frame, at));
        stuck.culprit = culprit.and_then(|value| self.show(value, &mut 40));
        Halt::Ended(Box::new(Outcome::Stuck(stuck)))
    }

    pub(super) fn unsupported(&self, frame: FrameId, at: Span, what: &str) -> Halt {
        Halt::unsupported(Diagnostic::at(self.locate(frame, at), what))
    }

    /// No rule gives the value of `place`. A lookup leaves it unconstrained, and a walk must stop.
    pub(super) fn defeated(&self, place: Place, what: &str) -> Halt {
        match self.goal {
            Goal::Walk => self.unsupported(place.frame, self.graph[place.var].at, what),
            _ => Halt::Wait,
        }
    }

    /// `value` with `_` for the parts that have not been looked up, if it has at most `room` nodes.
    pub(super) fn show(&self, value: &Value, room: &mut u64) -> Option<Term> {
        let term = match value {
            Value::Term(term) => self.formula.resolve(term),
            Value::Closure(_) | Value::Cell(_) | Value::Thunk(_) => Term::Opaque,
            Value::Data(origin) => {
                *room = room.checked_sub(1)?;
                let (name, fields) = self.fields(*origin);
                let field =
                    |place| self.value(place).map_or(Some(Term::Any), |it| self.show(&it, room));
                return Some(Term::Data(
                    name,
                    fields.into_iter().map(field).collect::<Option<_>>()?,
                ));
            }
        };
        *room = room.checked_sub(term.size())?;
        Some(term)
    }
}

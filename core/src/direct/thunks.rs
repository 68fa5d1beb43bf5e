//! Thunks in a direct run.

use std::cell::RefCell;
use std::rc::Rc;

use super::calls::Stack;
use super::value::{CAPTURED_BYTES, Kind, OVERHEAD, Value};
use super::{Direct, Leaving, World};
use crate::effects::{Eval, Exit, messages};
use crate::outcome::Outcome;
use crate::source::Span;
use crate::stack::{Held, recurse};
use crate::term::Term;
use crate::watch::Stop;

pub(super) struct Thunk<'p, W> {
    state: RefCell<State<'p, W>>,
    _held: Held,
}

enum State<'p, W> {
    /// The body, and where it was delayed.
    Delayed(Box<Body<'p, W>>, Span, Stack),
    Running,
    Forbidden,
    Gave(Value<'p, W>),
    Threw(Value<'p, W>, Span),
}

type Body<'p, W> = dyn Fn(&mut Direct<'p, W>) -> Result<Value<'p, W>, Exit> + 'p;

/// How much of a thrown value is forced, so that its message can be shown.
const MESSAGE_NODES: u64 = 4000;
const MESSAGE_STEPS: u64 = 100_000;

impl<'p, W> Thunk<'p, W> {
    fn new(state: State<'p, W>) -> Rc<Self> {
        let _held = Held::new(size_of::<Self>() + OVERHEAD + CAPTURED_BYTES);
        Rc::new(Thunk { state: RefCell::new(state), _held })
    }

    /// One that stands for a part of the input that a run must not look at.
    pub(super) fn forbidden() -> Rc<Self> {
        Thunk::new(State::Forbidden)
    }

    /// Lets go of what it holds, which may hold it.
    pub(super) fn empty(&self) {
        recurse(|| drop(self.state.replace(State::Running)));
    }
}

impl<W> Drop for Thunk<'_, W> {
    fn drop(&mut self) {
        self.empty();
    }
}

impl<'p, W: World + 'p> Direct<'p, W> {
    pub(super) fn thunk(&mut self, body: Box<Body<'p, W>>, at: Span) -> Value<'p, W> {
        let thunk = Thunk::new(State::Delayed(body, at, self.stack.clone()));
        if self.thunks.len() == self.thunks.capacity() {
            self.thunks.retain(|thunk| thunk.strong_count() > 0);
            self.thunks.reserve(self.thunks.len());
        }
        self.thunks.push(Rc::downgrade(&thunk));
        Value::new(Kind::Thunk(thunk))
    }

    /// The value of `term`, with a thunk around each part. `forced` gets an entry for each, parents
    /// first, which says whether it has been forced. The table of a function is one part.
    pub(crate) fn watched(
        &mut self,
        term: &Term,
        forced: &Rc<RefCell<Vec<bool>>>,
    ) -> Eval<'p, Self> {
        let index = forced.borrow().len();
        forced.borrow_mut().push(false);
        let value = match term {
            Term::Data(name, fields) if term.as_table().is_none() => {
                let fields = fields.iter().map(|field| self.watched(field, forced));
                let value = Value::data(*name, recurse(|| fields.collect::<Result<_, _>>())?);
                Value { given: true, ..value }
            }
            _ => self.given(term)?,
        };
        let forced = forced.clone();
        let body = move |_: &mut Self| {
            forced.borrow_mut()[index] = true;
            Ok(value.clone())
        };
        Ok(self.thunk(Box::new(body), self.at))
    }

    #[inline(never)]
    pub(super) fn value_of(&mut self, thunk: &Thunk<'p, W>) -> Eval<'p, Self> {
        match &*thunk.state.borrow() {
            State::Gave(value) => return Ok(value.clone()),
            State::Threw(error, at) => return Err(self.leave(Leaving::Throw(error.clone(), *at))),
            State::Running => return Err(self.end(Outcome::Exhausted(Stop::Steps))),
            State::Forbidden => return Err(self.end(self.refusal("a use of `_`"))),
            State::Delayed(..) => {}
        }
        let State::Delayed(body, at, stack) = thunk.state.replace(State::Running) else {
            unreachable!("the other states have returned");
        };
        let outer = std::mem::replace(&mut self.stack, stack);
        self.forcing += 1;
        let result = self.nested(|fx| {
            fx.at = at;
            let value = recurse(|| body(fx))?;
            drop(body);
            fx.ready().map(|()| value.now().clone())
        });
        self.forcing -= 1;
        self.stack = outer;
        match (&result, &self.leaving) {
            (Ok(value), _) => *thunk.state.borrow_mut() = State::Gave(value.clone()),
            (_, Some(Leaving::Throw(error, at))) => {
                *thunk.state.borrow_mut() = State::Threw(error.clone(), *at);
            }
            (_, Some(Leaving::Jump(..))) => return Err(self.end(self.refusal(messages::BAD_JUMP))),
            _ => {}
        }
        if self.forcing == 0 && result.is_ok() {
            self.productive = self.steps;
        }
        result
    }

    /// Forces what it can of the value that is being thrown. That is no part of the run: it counts
    /// for nothing, and a part that fails stays a thunk.
    pub(crate) fn force_error(&mut self) {
        let is_lazy =
            |it: &mut Leaving<'p, W>| matches!(it, Leaving::Throw(it, _) if it.is_opaque());
        let Some(Leaving::Throw(error, at)) = self.leaving.take_if(is_lazy) else { return };
        let steps = self.steps;
        self.bounds = self.bounds.clone().uncut().with_steps(steps.saturating_add(MESSAGE_STEPS));
        (self.budget, self.levels, self.marking) = (u64::MAX, u64::MAX, Default::default());
        let error = self.forced(&error, &mut { MESSAGE_NODES });
        self.steps = steps;
        self.leaving = Some(Leaving::Throw(error, at));
    }

    fn forced(&mut self, value: &Value<'p, W>, room: &mut u64) -> Value<'p, W> {
        let Some(left) = room.checked_sub(1) else { return value.clone() };
        *room = left;
        recurse(|| match &value.kind {
            Kind::Thunk(thunk) => {
                let result = self.value_of(thunk);
                (self.leaving, self.pending) = (None, None);
                result.map_or_else(|_| value.clone(), |it| self.forced(&it, room))
            }
            Kind::Data(node) if value.is_opaque() => {
                Value::data(node.name, node.fields.iter().map(|it| self.forced(it, room)).collect())
            }
            _ => value.clone(),
        })
    }
}

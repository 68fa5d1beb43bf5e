//! The values of a direct run.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Direct;
use super::thunks::Thunk;
use crate::effects::{Exit, Signature};
use crate::int::Int;
use crate::name::Name;
use crate::stack::{Held, recurse};
use crate::term::Term;

/// A value of [`Concrete`](crate::Concrete) or [`Symbolic`](crate::Symbolic).
pub struct Value<'p, W> {
    pub(super) kind: Kind<'p, W>,
    /// Whether it is part of the input, rather than something that the program built.
    pub(super) given: bool,
}

pub(super) enum Kind<'p, W> {
    Int(Int),
    Atom(Name),
    Data(Rc<Node<'p, W>>),
    /// One function of a group.
    Function(Rc<Group<Body<'p, W>>>, u32),
    /// A curried function, then the arguments that it has so far.
    Partial(Rc<Node<'p, W>>),
    Cell(Rc<Slot<'p, W>>),
    Thunk(Rc<Thunk<'p, W>>),
    /// The result of a call that has not been made yet.
    Later(Rc<OnceCell<Value<'p, W>>>),
    Unknown(u32),
}

pub(super) type Values<'p, W> = SmallVec<[Value<'p, W>; 3]>;

pub(super) type Body<'p, W> = dyn Fn(&mut Direct<'p, W>, usize, &[Value<'p, W>], &[Value<'p, W>]) -> Result<Value<'p, W>, Exit>
    + 'p;

pub(super) struct Node<'p, W> {
    pub(super) name: Name,
    pub(super) fields: SmallVec<[Value<'p, W>; 2]>,
    /// Whether a function or a cell is somewhere inside.
    opaque: bool,
    /// Whether an unknown is somewhere inside.
    open: bool,
    _held: Held,
}

pub(super) struct Group<B: ?Sized> {
    pub(super) signatures: SmallVec<[Signature; 1]>,
    /// A global's body has no use for its group.
    pub(super) recursive: bool,
    pub(super) _held: Held,
    pub(super) body: B,
}

pub(super) struct Slot<'p, W> {
    pub(super) content: RefCell<Value<'p, W>>,
    pub(super) _held: Held,
}

/// What a node takes besides its own size: its counts, and the allocator's header.
pub(super) const OVERHEAD: usize = 32;

/// What a closure is taken to keep alive besides itself: a few bindings of an environment.
pub(super) const CAPTURED_BYTES: usize = 160;

impl<'p, W> Value<'p, W> {
    pub(super) fn new(kind: Kind<'p, W>) -> Self {
        Value { kind, given: false }
    }

    pub(super) fn boolean(truth: bool) -> Self {
        Value::new(Kind::Atom(Name::boolean(truth)))
    }

    pub(super) fn data(name: Name, fields: SmallVec<[Self; 2]>) -> Self {
        Value::new(if fields.is_empty() {
            Kind::Atom(name)
        } else {
            Kind::Data(Node::new(name, fields))
        })
    }

    /// The value of a term. What stands for no value gives `None`.
    pub(super) fn of(term: &Term, given: bool) -> Option<Self> {
        let value = match term {
            Term::Int(n) => Value::new(Kind::Int(n.clone())),
            Term::Unknown(id) => Value::new(Kind::Unknown(*id)),
            Term::Any if given => Value::new(Kind::Thunk(Thunk::forbidden())),
            Term::Data(name, fields) => {
                let fields = fields.iter().map(|field| Value::of(field, given));
                Value::data(*name, recurse(|| fields.collect::<Option<_>>())?)
            }
            _ => return None,
        };
        Some(Value { given, ..value })
    }

    /// Itself, or the result of the call that it stood for.
    pub(super) fn now(&self) -> &Self {
        match &self.kind {
            Kind::Later(result) => result.get().unwrap_or(self),
            _ => self,
        }
    }

    pub(super) fn is_opaque(&self) -> bool {
        match &self.kind {
            Kind::Data(node) => node.opaque,
            Kind::Int(_) | Kind::Atom(_) | Kind::Unknown(_) => false,
            _ => true,
        }
    }

    pub(super) fn is_open(&self) -> bool {
        matches!(&self.kind, Kind::Unknown(_))
            || matches!(&self.kind, Kind::Data(node) if node.open)
    }

    /// The value as a term, if that takes no more than `room` nodes.
    pub(super) fn term(&self, room: &mut u64) -> Option<Term> {
        self.shared_term(room, &mut FxHashMap::default())
    }

    /// `made` has the terms of nodes that may be met again, so that each is built once.
    fn shared_term(
        &self,
        room: &mut u64,
        made: &mut FxHashMap<*const Node<'p, W>, Term>,
    ) -> Option<Term> {
        *room = room.checked_sub(1)?;
        Some(match &self.now().kind {
            Kind::Int(n) => Term::Int(n.clone()),
            Kind::Atom(name) => Term::data(name, []),
            Kind::Unknown(id) => Term::Unknown(*id),
            Kind::Data(node) => {
                if let Some(term) = made.get(&Rc::as_ptr(node)) {
                    *room = room.checked_sub(term.size() - 1)?;
                    return Some(term.clone());
                }
                let fields = node.fields.iter().map(|field| field.shared_term(room, made));
                let term = Term::Data(node.name, recurse(|| fields.collect::<Option<_>>())?);
                if !node.opaque && term.branches() {
                    made.insert(Rc::as_ptr(node), term.clone());
                }
                term
            }
            // The borrow marks the cell as being visited.
            Kind::Cell(slot) => match slot.content.try_borrow_mut() {
                Ok(content) => recurse(|| content.shared_term(room, made))?,
                Err(_) => Term::Opaque,
            },
            Kind::Function(..) | Kind::Partial(_) | Kind::Thunk(_) | Kind::Later(_) => Term::Opaque,
        })
    }
}

impl<'p, W> Node<'p, W> {
    pub(super) fn new(name: Name, fields: SmallVec<[Value<'p, W>; 2]>) -> Rc<Self> {
        let digits = |field: &Value<'p, W>| match &field.kind {
            Kind::Int(n) if n.to_i64().is_none() => n.bits() as usize / 8,
            _ => 0,
        };
        let spilled = if fields.spilled() { size_of_val(&*fields) } else { 0 };
        let bytes =
            size_of::<Self>() + OVERHEAD + spilled + fields.iter().map(digits).sum::<usize>();
        let (opaque, open) =
            (fields.iter().any(Value::is_opaque), fields.iter().any(Value::is_open));
        Rc::new(Node { name, fields, opaque, open, _held: Held::new(bytes) })
    }
}

impl<W> Clone for Value<'_, W> {
    fn clone(&self) -> Self {
        let kind = match &self.kind {
            Kind::Int(n) => Kind::Int(n.clone()),
            Kind::Atom(name) => Kind::Atom(*name),
            Kind::Data(node) => Kind::Data(node.clone()),
            Kind::Function(group, index) => Kind::Function(group.clone(), *index),
            Kind::Partial(node) => Kind::Partial(node.clone()),
            Kind::Cell(slot) => Kind::Cell(slot.clone()),
            Kind::Thunk(thunk) => Kind::Thunk(thunk.clone()),
            Kind::Later(result) => Kind::Later(result.clone()),
            Kind::Unknown(id) => Kind::Unknown(*id),
        };
        Value { kind, given: self.given }
    }
}

/// Takes over the fields of every node that only this one holds, so a long list never recurses.
/// A chain through functions or cells does, on a stack that grows.
impl<W> Drop for Node<'_, W> {
    fn drop(&mut self) {
        while let Some(field) = self.fields.pop() {
            match field.kind {
                Kind::Data(node) | Kind::Partial(node) => {
                    if let Some(mut node) = Rc::into_inner(node) {
                        let is_leaf =
                            |it: &Value<'_, W>| matches!(it.kind, Kind::Int(_) | Kind::Atom(_));
                        self.fields.extend(node.fields.drain(..).filter(|it| !is_leaf(it)));
                    }
                }
                kind @ (Kind::Function(..) | Kind::Cell(_)) => recurse(|| drop(kind)),
                _ => {}
            }
        }
    }
}

impl<W> Drop for Slot<'_, W> {
    fn drop(&mut self) {
        recurse(|| drop(self.content.replace(Value::boolean(false))));
    }
}

/// What a closure captured, which may be the head of a long chain of closures.
pub(super) struct Captured<T>(pub(super) Option<T>);

impl<T> Drop for Captured<T> {
    fn drop(&mut self) {
        if std::mem::needs_drop::<T>() {
            recurse(|| drop(self.0.take()));
        }
    }
}

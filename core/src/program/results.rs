//! Takes a lazy value apart, guided by its sort, so that what hides in its thunks comes out.
//!
//! It is written in effects, so it works under every meaning and needs nothing of the machine.

use std::slice;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Errors;
use crate::effects::{Derived, Effects, Eval, Shape, Signature};
use crate::int::{IntOp, Relation, Width};
use crate::language::Language;
use crate::name::Name;
use crate::sort::{Constructor, Sort, Sorts};
use crate::source::Span;
use crate::term::marker;

/// The most parts with fields that a search looks at in one value, and how deep it goes. The second
/// is the smaller, so that an endless first field does not hide the others.
const NODES: u64 = 2000;
const DEPTH: u64 = 500;

/// What becomes of an error in a part of the value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Faults {
    /// It is the outcome.
    Thrown,
    /// The same, but the input's own `undefined` stays in its place.
    UndefinedKept,
    /// What is seen of it stays in its place.
    Kept(Errors),
    /// The value is the argument of an unknown function, which can only look up a whole one.
    Unsupported,
}

/// How the values of each data sort are taken apart, worked out when first needed.
pub(super) struct Layouts(FxHashMap<Name, OnceLock<Layout>>);

struct Layout {
    /// The constructors that have fields, and their shapes. Any other value is left as it is, so that
    /// an unknown is not split on them.
    open: Vec<Constructor>,
    shapes: Vec<Shape>,
    /// Those of the functions that do it: for a result, and for an argument.
    signatures: [Signature; 2],
}

impl Layouts {
    pub(super) fn new(sorts: &Sorts) -> Layouts {
        let data =
            sorts.all().filter_map(|it| if let Sort::Data(it) = it { Some(it) } else { None });
        Layouts(data.map(|name| (name, OnceLock::new())).collect())
    }
}

impl Layout {
    fn new(language: &impl Language, sort: Name) -> Layout {
        let mut open = language.constructors(sort);
        open.retain(|constructor| !constructor.fields.is_empty());
        // An unknown of a recursive sort can be taken apart for ever, so a budget must bound that.
        let is_free = !is_recursive(language, sort);
        let signatures = ["result", "argument"].map(|role| {
            let signature = Signature::new(&format!("take apart the {role} {sort}"), 3);
            if is_free { signature.free() } else { signature }
        });
        Layout { shapes: open.iter().map(Constructor::shape).collect(), open, signatures }
    }
}

fn is_recursive(language: &impl Language, name: Name) -> bool {
    let (mut seen, mut work) = (FxHashSet::default(), vec![name]);
    while let Some(next) = work.pop() {
        for sort in language.constructors(next).into_iter().flat_map(|it| it.fields) {
            match sort {
                Sort::Data(inner) if inner == name => return true,
                Sort::Data(inner) if seen.insert(inner) => work.push(inner),
                _ => {}
            }
        }
    }
    false
}

pub(super) struct Dissector<'p, L> {
    pub(super) language: &'p L,
    pub(super) layouts: &'p Layouts,
    pub(super) faults: Faults,
    /// Whether it goes on to the end of a value. Its code then has no way to elide a part.
    pub(super) is_unlimited: bool,
}

impl<L> Clone for Dissector<'_, L> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<L> Copy for Dissector<'_, L> {}

impl<'p, L: Language> Dissector<'p, L> {
    /// `value`, which has been forced, as data without thunks. Unless `whole`, a large one is elided.
    pub(super) fn value<E: Effects<'p>>(
        self,
        fx: &mut E,
        sort: Sort,
        value: &E::Value,
        whole: bool,
    ) -> Eval<'p, E> {
        let Some(sort) = self.with_fields(sort) else { return Ok(value.clone()) };
        let (nodes, depth) = (fx.int(NODES)?, fx.int(DEPTH)?);
        let room = fx.cell(&nodes)?;
        Dissector { is_unlimited: whole, ..self }.fields(fx, sort, &[value.clone(), depth, room])
    }

    /// The value of a thunk that an unknown function is given.
    pub(super) fn argument<E: Effects<'p>>(
        self,
        fx: &mut E,
        sort: Sort,
        thunk: &E::Value,
    ) -> Eval<'p, E> {
        let whole = |fx: &mut E| fx.force(thunk).and_then(|it| self.value(fx, sort, &it, false));
        fx.catch(whole, |fx, _| fx.unsupported("an unknown function of an argument that throws"))
    }

    /// The name of `sort` and its layout, if its values can have parts.
    fn with_fields(self, sort: Sort) -> Option<(Name, &'p Layout)> {
        let Sort::Data(name) = sort else { return None };
        let layout = self.layouts.0.get(&name)?.get_or_init(|| Layout::new(self.language, name));
        (!layout.open.is_empty()).then_some((name, layout))
    }

    /// `state` is a forced value, how much deeper to go, and the cell that counts the nodes down.
    fn fields<E: Effects<'p>>(
        self,
        fx: &mut E,
        (sort, layout): (Name, &'p Layout),
        state: &[E::Value],
    ) -> Eval<'p, E> {
        let (value, limits) = (&state[0], &state[1..]);
        let rebuild = |fx: &mut E, constructor: &Constructor, fields: &[E::Value]| {
            let parts = constructor.fields.iter().zip(fields);
            let parts = fx.each(parts, |fx, (sort, field)| self.part(fx, *sort, field, limits))?;
            fx.construct(constructor.name, &parts)
        };
        if let [wrapper @ Constructor { is_wrapper: true, .. }] = &layout.open[..] {
            let inside = self.language.unwrap(fx, sort, value)?;
            return rebuild(fx, wrapper, &[inside]);
        }
        fx.switch(value, &layout.shapes, |fx, arm, fields| match arm {
            Some(arm) => rebuild(fx, &layout.open[arm], fields),
            None => Ok(value.clone()),
        })
    }

    fn part<E: Effects<'p>>(
        self,
        fx: &mut E,
        sort: Sort,
        thunk: &E::Value,
        limits: &[E::Value],
    ) -> Eval<'p, E> {
        let whole = |fx: &mut E| {
            let Some(sort) = self.with_fields(sort) else { return fx.force(thunk) };
            let signature = sort.1.signatures[usize::from(self.faults == Faults::Unsupported)];
            let args = [slice::from_ref(thunk), limits].concat();
            fx.call_global(signature, &args, move |fx, args| self.within_limits(fx, sort, args))
        };
        match self.faults {
            Faults::Thrown | Faults::Unsupported => whole(fx),
            Faults::UndefinedKept => {
                fx.catch(whole, |fx, error| unless_undefined(fx, error, |fx| rethrow(fx, error)))
            }
            Faults::Kept(errors) => fx.catch(whole, |fx, error| {
                unless_undefined(fx, error, |fx| {
                    let seen = errors.seen(self.language, fx, error)?;
                    fx.construct(marker::THREW, &[seen])
                })
            }),
        }
    }

    fn within_limits<E: Effects<'p>>(
        self,
        fx: &mut E,
        sort: (Name, &'p Layout),
        state: &[E::Value],
    ) -> Eval<'p, E> {
        let [thunk, depth, room] = state else { unreachable!("its signature has three") };
        if self.is_unlimited {
            let value = fx.force(thunk)?;
            return self.fields(fx, sort, &[value, depth.clone(), room.clone()]);
        }
        let count_down =
            |fx: &mut E, left: &E::Value, go_on: &dyn Fn(&mut E, E::Value) -> Eval<'p, E>| {
                let (zero, one) = (fx.int(0)?, fx.int(1)?);
                let any_left = fx.compare(Relation::Gt, left, &zero)?;
                let less = |fx: &mut E| fx.arith(IntOp::Sub, Width::I64, left, &one);
                fx.branch(
                    &any_left,
                    |fx| less(fx).and_then(|it| go_on(fx, it)),
                    |fx| self.too_large(fx),
                )
            };
        count_down(fx, depth, &|fx, depth| {
            let nodes = fx.read(room)?;
            count_down(fx, &nodes, &|fx, nodes| {
                fx.write(room, &nodes)?;
                let value = fx.force(thunk)?;
                self.fields(fx, sort, &[value, depth.clone(), room.clone()])
            })
        })
    }

    fn too_large<E: Effects<'p>>(self, fx: &mut E) -> Eval<'p, E> {
        match self.faults {
            Faults::Unsupported => fx.unsupported("an unknown function of a very large argument"),
            _ => fx.elide(),
        }
    }
}

/// `error` itself if it is the input's own `undefined`, or else what `other` gives.
pub(super) fn unless_undefined<'p, E: Effects<'p>>(
    fx: &mut E,
    error: &E::Value,
    other: impl Fn(&mut E) -> Eval<'p, E>,
) -> Eval<'p, E> {
    let shapes = [Shape::data(marker::UNDEFINED, 0)];
    fx.switch(
        error,
        &shapes,
        |fx, arm, _| if arm.is_some() { Ok(error.clone()) } else { other(fx) },
    )
}

fn rethrow<'p, E: Effects<'p>>(fx: &mut E, error: &E::Value) -> Eval<'p, E> {
    fx.at(Span::default());
    fx.throw(error)
}

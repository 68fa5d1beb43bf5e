//! Arrays whose cost does not depend on their length.
//!
//! An array is `Array(length, elements)`, where the elements are a chain of stretches:
//!
//! | | |
//! |---|---|
//! | `One(value, more)` | one element |
//! | `Many(count, value, more)` | `count` equal elements |
//! | `Rest(value)` | equal elements up to the length |
//!
//! So an unknown array of two billion elements is two unknown integers, until the program tells
//! some elements apart. An unknown never holds a `Many`, which adds no array and many paths.
//! Looking at one stretch is a call, so a budget bounds a search at an unknown index.

use forkwise::prelude::*;

use crate::interpreter::{fail, require};

pub(crate) const ARRAY: &str = "Array";
pub(crate) const ONE: &str = "One";
pub(crate) const MANY: &str = "Many";
pub(crate) const REST: &str = "Rest";
pub(crate) const OUT_OF_BOUNDS: &str = "IndexOutOfBounds";
const ELEMENTS: &str = "Elements";

pub(crate) fn constructors(sort: Name) -> Vec<Constructor> {
    let (int, elements) = (Sort::Int(Width::I32), Sort::Data(ELEMENTS.into()));
    match &*sort {
        ARRAY => vec![Constructor::new(ARRAY, [int, elements])],
        ELEMENTS => vec![Constructor::new(REST, [int]), Constructor::new(ONE, [int, elements])],
        _ => Vec::new(),
    }
}

/// The array of these elements, each repeated as often as its count says.
pub(crate) fn new<'p, E: Effects<'p>>(
    fx: &mut E,
    stretches: &[(E::Value, Option<E::Value>)],
) -> Eval<'p, E> {
    let (zero, one) = (fx.int(0)?, fx.int(1)?);
    let (mut length, mut elements) = (zero.clone(), None);
    for (value, count) in stretches.iter().rev() {
        if let Some(count) = count {
            require(fx, count, Relation::Ge, 0, |fx| fail(fx, "NegativeLength", &[]))?;
        }
        length = fx.arith(IntOp::Add, Width::Unbounded, &length, count.as_ref().unwrap_or(&one))?;
        elements = Some(match (count, elements) {
            (_, None) => fx.construct(REST, std::slice::from_ref(value))?,
            (None, Some(more)) => fx.construct(ONE, &[value.clone(), more])?,
            (Some(count), Some(more)) => {
                fx.construct(MANY, &[count.clone(), value.clone(), more])?
            }
        });
    }
    require(fx, &length, Relation::Le, i32::MAX, |fx| fail(fx, "ArrayTooLong", &[]))?;
    let elements = elements.map_or_else(|| fx.construct(REST, &[zero]), Ok)?;
    fx.construct(ARRAY, &[length, elements])
}

pub(crate) fn length<'p, E: Effects<'p>>(fx: &mut E, array: &E::Value) -> Eval<'p, E> {
    open(fx, array, |_, length, _| Ok(length.clone()))
}

pub(crate) fn get<'p, E: Effects<'p>>(
    fx: &mut E,
    array: &E::Value,
    index: &E::Value,
) -> Eval<'p, E> {
    open(fx, array, |fx, length, elements| {
        check_bounds(fx, index, length)?;
        find(fx, elements, index)
    })
}

/// A copy of `array` with `value` at `index`.
pub(crate) fn set<'p, E: Effects<'p>>(
    fx: &mut E,
    array: &E::Value,
    index: &E::Value,
    value: &E::Value,
) -> Eval<'p, E> {
    open(fx, array, |fx, length, elements| {
        check_bounds(fx, index, length)?;
        let elements = replace(fx, elements, index, value)?;
        fx.construct(ARRAY, &[length.clone(), elements])
    })
}

fn check_bounds<'p, E: Effects<'p>>(
    fx: &mut E,
    index: &E::Value,
    length: &E::Value,
) -> Eval<'p, E> {
    let outside = |fx: &mut E| fail(fx, OUT_OF_BOUNDS, &[index.clone(), length.clone()]);
    require(fx, index, Relation::Ge, 0, outside)?;
    let inside = fx.compare(Relation::Lt, index, length)?;
    fx.branch(&inside, |_| Ok(index.clone()), outside)
}

fn find<'p, E: Effects<'p>>(fx: &mut E, elements: &E::Value, index: &E::Value) -> Eval<'p, E> {
    fx.call_global(Signature::new("[]", 2), &[elements.clone(), index.clone()], |fx, args| {
        let index = &args[1];
        first_stretch(fx, &args[0], |fx, value, stretch| {
            let Some(Stretch { count, more, .. }) = stretch else { return Ok(value.clone()) };
            let here = fx.compare(Relation::Lt, index, count)?;
            let later = |fx: &mut E| minus(fx, index, count).and_then(|it| find(fx, more, &it));
            fx.branch(&here, |_| Ok(value.clone()), later)
        })
    })
}

fn replace<'p, E: Effects<'p>>(
    fx: &mut E,
    elements: &E::Value,
    index: &E::Value,
    new: &E::Value,
) -> Eval<'p, E> {
    let args = [elements.clone(), index.clone(), new.clone()];
    fx.call_global(Signature::new("[]=", 3), &args, |fx, args| {
        let (elements, index, new) = (&args[0], &args[1], &args[2]);
        first_stretch(fx, elements, |fx, old, stretch| {
            let many = |fx: &mut E, count: &E::Value, more| {
                fx.construct(MANY, &[count.clone(), old.clone(), more])
            };
            let split = |fx: &mut E, after| {
                let from_index = fx.construct(ONE, &[new.clone(), after])?;
                many(fx, index, from_index)
            };
            let Some(Stretch { count, more, is_one }) = stretch else {
                return split(fx, elements.clone());
            };
            let within = |fx: &mut E| {
                if is_one {
                    return fx.construct(ONE, &[new.clone(), more.clone()]);
                }
                let (from_index, one) = (minus(fx, count, index)?, fx.int(1)?);
                let left = minus(fx, &from_index, &one)?;
                many(fx, &left, more.clone()).and_then(|after| split(fx, after))
            };
            let later = |fx: &mut E| {
                let index = minus(fx, index, count)?;
                let more = replace(fx, more, &index, new)?;
                if is_one { fx.construct(ONE, &[old.clone(), more]) } else { many(fx, count, more) }
            };
            let here = fx.compare(Relation::Lt, index, count)?;
            fx.branch(&here, within, later)
        })
    })
}

/// A stretch that is not the last.
struct Stretch<'v, V> {
    count: &'v V,
    more: &'v V,
    is_one: bool,
}

fn first_stretch<'p, E: Effects<'p>>(
    fx: &mut E,
    elements: &E::Value,
    then: impl Fn(&mut E, &E::Value, Option<Stretch<'_, E::Value>>) -> Eval<'p, E>,
) -> Eval<'p, E> {
    let shapes = [Shape::data(REST, 1), Shape::data(ONE, 2), Shape::data(MANY, 3)];
    fx.switch(elements, &shapes, |fx, _, fields| match fields {
        [value] => then(fx, value, None),
        [value, more] => {
            let count = &fx.int(1)?;
            then(fx, value, Some(Stretch { count, more, is_one: true }))
        }
        [count, value, more] => then(fx, value, Some(Stretch { count, more, is_one: false })),
        _ => fx.stuck("expected the elements of an array", Some(elements)),
    })
}

fn open<'p, E: Effects<'p>>(
    fx: &mut E,
    array: &E::Value,
    then: impl Fn(&mut E, &E::Value, &E::Value) -> Eval<'p, E>,
) -> Eval<'p, E> {
    fx.switch(array, &[Shape::data(ARRAY, 2)], |fx, _, fields| match fields {
        [length, elements] => then(fx, length, elements),
        _ => fx.stuck("expected an array", Some(array)),
    })
}

/// Counts and indices are never negative, so this cannot overflow, and the solver need not ask.
fn minus<'p, E: Effects<'p>>(fx: &mut E, a: &E::Value, b: &E::Value) -> Eval<'p, E> {
    fx.arith(IntOp::Sub, Width::Unbounded, a, b)
}

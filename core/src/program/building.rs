//! Makes abstract values, by making the calls that an argument holds as data.
//!
//! It is written in effects, so it works under every meaning and needs nothing of the machine.

use std::slice;

use rustc_hash::FxHashSet;

use super::partial::total;
use super::results::{Dissector, Faults, Layouts};
use crate::effects::{Derived, Effects, Eval, Signature};
use crate::language::Language;
use crate::name::Name;
use crate::sort::{Constructor, Sort, Sorts};
use crate::term::marker;

pub(super) struct Builder {
    sorts: Sorts,
    layouts: Layouts,
    /// The sorts whose values may hold a call.
    with_calls: FxHashSet<Sort>,
}

impl Builder {
    /// An unknown function of a lazy language is always built, since it must force its arguments.
    pub(super) fn new(sorts: Sorts, is_lazy: bool) -> Builder {
        let mut with_calls = FxHashSet::default();
        loop {
            let holds_call = |sort: &Sort| match sorts.signature(*sort) {
                Some((_, result)) => is_lazy || with_calls.contains(&result),
                None => sorts.constructors(*sort).iter().any(|constructor| {
                    constructor.is_call
                        || constructor.fields.iter().any(|it| with_calls.contains(it))
                }),
            };
            let more: FxHashSet<_> = sorts.all().filter(holds_call).collect();
            if more.len() == with_calls.len() {
                return Builder { layouts: Layouts::new(&sorts), sorts, with_calls };
            }
            with_calls = more;
        }
    }

    /// The value that the argument `value`, of `sort`, stands for.
    pub(super) fn argument<'p, L: Language, E: Effects<'p>>(
        &'p self,
        language: &'p L,
        fx: &mut E,
        sort: Sort,
        value: &E::Value,
    ) -> Eval<'p, E> {
        match self.to_build(sort) {
            Some(name) if !L::IS_LAZY => self.build(language, fx, sort, name, value),
            _ => self.part(language, fx, sort, value),
        }
    }

    /// What takes apart lazy values of its sorts.
    pub(super) fn dissector<'p, L>(&'p self, language: &'p L, faults: Faults) -> Dissector<'p, L> {
        Dissector { language, layouts: &self.layouts, faults, is_unlimited: false }
    }

    /// The name of `sort`, if its values need building.
    fn to_build(&self, sort: Sort) -> Option<Name> {
        let (Sort::Data(name) | Sort::Function(name)) = sort else { return None };
        self.with_calls.contains(&sort).then_some(name)
    }

    fn build<'p, L: Language, E: Effects<'p>>(
        &'p self,
        language: &'p L,
        fx: &mut E,
        sort: Sort,
        name: Name,
        value: &E::Value,
    ) -> Eval<'p, E> {
        if let Some((params, result)) = self.sorts.signature(sort) {
            let (table, signature) = (value.clone(), Signature::new(name, params.len()).free());
            if !L::IS_LAZY {
                return fx.function(signature, move |fx, args| {
                    let found = fx.call(&table, args)?;
                    self.part(language, fx, result, &found)
                });
            }
            return fx.function(signature.curried(), move |fx, args| {
                let dissector = self.dissector(language, Faults::Unsupported);
                let args = params.iter().zip(args);
                let args = fx.each(args, |fx, (sort, arg)| dissector.argument(fx, *sort, arg))?;
                let found = fx.call(&table, &args)?;
                self.part(language, fx, result, &found).and_then(|built| fx.force(&built))
            });
        }
        let constructors = self.sorts.constructors(sort);
        let shapes: Vec<_> = constructors.iter().map(Constructor::shape).collect();
        fx.switch(value, &shapes, |fx, arm, fields| {
            let Some(constructor) = arm.map(|index| &constructors[index]) else {
                return match L::IS_LAZY {
                    true => fx.unsupported(&format!("a `{name}` that this version cannot make")),
                    false => fx.reject(&format!("the argument is not a `{name}`")),
                };
            };
            let fields = fx.each(constructor.fields.iter().zip(fields), |fx, (sort, field)| {
                self.part(language, fx, *sort, field)
            })?;
            match constructor.name.as_str() {
                _ if !constructor.is_call => fx.construct(constructor.name, &fields),
                marker::DEFINED => fx.force(&fields[0]),
                marker::UNDEFINED => {
                    fx.construct(constructor.name, &[]).and_then(|it| fx.throw(&it))
                }
                _ if L::IS_LAZY => language.build(fx, total(name), constructor, &fields),
                call => fx.catch(
                    |fx| language.build(fx, name, constructor, &fields),
                    |fx, _| fx.reject(&format!("`{call}` throws, so there is no such argument")),
                ),
            }
        })
    }

    /// Sorts are recursive, so this is a call. It costs 1, so that a budget bounds the value, unless
    /// it waits to be demanded and is no call of the program's.
    fn part<'p, L: Language, E: Effects<'p>>(
        &'p self,
        language: &'p L,
        fx: &mut E,
        sort: Sort,
        value: &E::Value,
    ) -> Eval<'p, E> {
        let Some(name) = self.to_build(sort) else { return Ok(value.clone()) };
        let signature = Signature::new(&format!("build {name}"), 1);
        let build = move |fx: &mut E, signature, value: &E::Value| {
            fx.call_global(signature, slice::from_ref(value), move |fx, args| {
                self.build(language, fx, sort, name, &args[0])
            })
        };
        if !L::IS_LAZY {
            return build(fx, signature, value);
        }
        let nests = |it: &Constructor| it.is_call && it.fields.contains(&sort);
        let is_free = !self.sorts.constructors(sort).iter().any(nests);
        let (signature, value) =
            (if is_free { signature.free() } else { signature }, value.clone());
        fx.delay(move |fx| fx.force(&value).and_then(|value| build(fx, signature, &value)))
    }
}

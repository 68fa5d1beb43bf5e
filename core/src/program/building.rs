//! Makes abstract values, by making the calls that an argument holds as data.
//!
//! It is written in effects, so it works under every meaning and needs nothing of the machine.

use std::slice;

use rustc_hash::FxHashSet;

use crate::diagnostic::Diagnostic;
use crate::effects::{Derived, Effects, Eval, Signature};
use crate::language::{Language, Unknown};
use crate::sort::{Constructor, Sort, Sorts};

pub(super) struct Builder {
    sorts: Sorts,
    /// The sorts whose values may hold a call.
    with_calls: FxHashSet<Sort>,
}

impl Builder {
    pub(super) fn new(
        language: &impl Language,
        unknowns: &[Unknown],
    ) -> Result<Builder, Diagnostic> {
        let sorts =
            Sorts::new(unknowns.iter().map(|it| it.sort), |name| language.constructors(name))?;
        let mut with_calls = FxHashSet::default();
        loop {
            let holds_call = |sort: &Sort| match sorts.signature(*sort) {
                Some((_, result)) => with_calls.contains(&result),
                None => sorts.constructors(*sort).iter().any(|constructor| {
                    constructor.is_call
                        || constructor.fields.iter().any(|it| with_calls.contains(it))
                }),
            };
            let more: FxHashSet<_> = sorts.all().filter(holds_call).collect();
            if more.len() == with_calls.len() {
                return Ok(Builder { sorts, with_calls });
            }
            with_calls = more;
        }
    }

    /// The value that `value`, of `sort`, stands for.
    pub(super) fn build<'p, E: Effects<'p>>(
        &'p self,
        language: &'p impl Language,
        fx: &mut E,
        sort: Sort,
        value: &E::Value,
    ) -> Eval<'p, E> {
        let (Sort::Data(name) | Sort::Function(name), true) =
            (sort, self.with_calls.contains(&sort))
        else {
            return Ok(value.clone());
        };
        if let Some((params, result)) = self.sorts.signature(sort) {
            let table = value.clone();
            return fx.function(Signature::new(name, params.len()).free(), move |fx, args| {
                let found = fx.call(&table, args)?;
                self.build_part(language, fx, result, &found)
            });
        }
        let constructors = self.sorts.constructors(sort);
        let shapes: Vec<_> = constructors.iter().map(Constructor::shape).collect();
        fx.switch(value, &shapes, |fx, arm, fields| {
            let Some(constructor) = arm.map(|index| &constructors[index]) else {
                return fx.reject(&format!("the argument is not a `{name}`"));
            };
            let fields = fx.each(constructor.fields.iter().zip(fields), |fx, (sort, field)| {
                self.build_part(language, fx, *sort, field)
            })?;
            if !constructor.is_call {
                return fx.construct(constructor.name, &fields);
            }
            fx.catch(
                |fx| language.build(fx, name, constructor, &fields),
                |fx, _| {
                    fx.reject(&format!(
                        "`{}` throws, so there is no such argument",
                        constructor.name
                    ))
                },
            )
        })
    }

    /// Sorts are recursive, so this is a call; and it costs 1, so that a budget bounds the value.
    fn build_part<'p, E: Effects<'p>>(
        &'p self,
        language: &'p impl Language,
        fx: &mut E,
        sort: Sort,
        value: &E::Value,
    ) -> Eval<'p, E> {
        let (Sort::Data(name) | Sort::Function(name), true) =
            (sort, self.with_calls.contains(&sort))
        else {
            return Ok(value.clone());
        };
        let signature = Signature::new(&format!("build {name}"), 1);
        fx.call_global(signature, slice::from_ref(value), move |fx, args| {
            self.build(language, fx, sort, &args[0])
        })
    }
}

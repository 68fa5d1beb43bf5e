//! Making arguments and opening results. It is written in effects, so it works under every meaning.

use std::slice;

use forkwise_core::{Constructor, Derived, Effects, Eval, Name, Shape, Signature, Sort};

use super::{Meaning, Step};
use crate::Haskell;
use crate::code::Callee;
use crate::compile::Type;
use crate::ir::TAGS;

const NO_SUCH_VALUE: &str = "the calls that make an argument give no value";

impl Haskell {
    /// The value that `constructor`, of the sort named `sort`, makes of `args`.
    pub(crate) fn make<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        sort: Name,
        constructor: &Constructor,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        let forms = self.forms(sort);
        let is_it = |it: &Constructor| it.name == constructor.name && it.fields.len() == args.len();
        let Some(position) = forms.iter().position(|it| is_it(&it.constructor)) else {
            return fx.unsupported(&format!("making a value with `{}`", constructor.name));
        };
        match &forms[position].meaning {
            Meaning::Data(strict) => {
                let field = |fx: &mut E, (arg, is_strict): (&E::Value, &bool)| {
                    if *is_strict { fx.force(arg) } else { Ok(arg.clone()) }
                };
                let fields = fx.each(args.iter().zip(strict), field)?;
                fx.construct(constructor.name, &fields)
            }
            Meaning::Inside | Meaning::Opaque => fx.force(&args[0]),
            Meaning::Valid(test) => {
                let is_valid = self.apply(fx, test, args)?;
                let refuse = |fx: &mut E| fx.reject("an argument does not meet its modifier");
                fx.branch(&is_valid, |fx| fx.force(&args[0]), refuse)
            }
            Meaning::Number(x) => fx.int(x.to_bits() as i64),
            Meaning::Through(callee) => self.apply(fx, callee, args),
            Meaning::Made(_, _, held) => {
                let (held, forms, args) = (*held, forms.clone(), args.to_vec());
                let part = fx.delay(move |fx| match &forms[position].meaning {
                    Meaning::Made(callee, steps, _) => self.extract(fx, callee, steps, &args),
                    _ => unreachable!("it was just matched"),
                })?;
                self.guarded(fx, held, &part)
            }
            Meaning::Unsupported(what) => fx.unsupported(what),
        }
    }

    /// What a result of the sort named `sort` is written around.
    pub(crate) fn open<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        sort: Name,
        value: &E::Value,
    ) -> Eval<'p, E> {
        match &self.forms(sort)[0].meaning {
            Meaning::Through(callee) => self.apply(fx, callee, slice::from_ref(value)),
            Meaning::Opaque => fx.elide(),
            _ => Ok(value.clone()),
        }
    }

    /// Calls `callee`, and follows `steps` into its result. The last of `args` are positions in lists.
    fn extract<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        callee: &Callee,
        steps: &[Step],
        args: &[E::Value],
    ) -> Eval<'p, E> {
        let lists = steps.iter().filter(|it| matches!(it, Step::Element(_))).count();
        let (args, positions) = args.split_at(args.len() - lists);
        let mut positions = positions.iter().cloned();
        steps.iter().try_fold(self.apply(fx, callee, args)?, |value, step| match step {
            Step::Field { shape: None, .. } => Ok(value),
            Step::Field { shape: Some(shape), index, .. } => {
                fx.switch(&value, slice::from_ref(shape), |fx, arm, fields| match arm {
                    Some(_) => fx.force(&fields[*index]),
                    None => fx.reject(NO_SUCH_VALUE),
                })
            }
            Step::Element(index) => {
                let args: Vec<_> = [value].into_iter().chain(positions.next()).collect();
                self.apply(fx, &Callee::new(*index, Type::named("()")), &args)
            }
        })
    }

    /// The value of `thunk`, which is held as `sort`. If it throws, now or in a part that is demanded
    /// later, the input is left out: that is a fault of the function that made it, not of its user.
    fn guarded<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        sort: Sort,
        thunk: &E::Value,
    ) -> Eval<'p, E> {
        let refuse = |fx: &mut E, error: &E::Value| {
            fx.switch(error, &[Shape::data(TAGS.undefined, 0)], |fx, arm, _| match arm {
                Some(_) => fx.throw(error),
                None => fx.reject(NO_SUCH_VALUE),
            })
        };
        let value = fx.catch(|fx| fx.force(thunk), refuse)?;
        let Sort::Data(name) = sort else { return Ok(value) };
        let signature = Signature::new(name, 1).free();
        fx.call_global(signature, &[value], move |fx, args| self.guard_fields(fx, name, &args[0]))
    }

    fn guard_fields<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        sort: Name,
        value: &E::Value,
    ) -> Eval<'p, E> {
        let forms = self.forms(sort);
        if let Meaning::Inside = forms[0].meaning {
            return self.guarded(fx, forms[0].constructor.fields[0], value);
        }
        let open =
            forms.iter().filter(|it| matches!(&it.meaning, Meaning::Data(it) if !it.is_empty()));
        let open: Vec<_> = open.map(|it| &it.constructor).collect();
        let shapes: Vec<_> = open.iter().map(|it| it.shape()).collect();
        fx.switch(value, &shapes, |fx, arm, fields| {
            let Some(constructor) = arm.map(|index| open[index]) else { return Ok(value.clone()) };
            let fields = constructor.fields.iter().copied().zip(fields.iter().cloned());
            let fields = fx.each(fields, |fx, (sort, field)| {
                fx.delay(move |fx| self.guarded(fx, sort, &field))
            })?;
            fx.construct(constructor.name, &fields)
        })
    }
}

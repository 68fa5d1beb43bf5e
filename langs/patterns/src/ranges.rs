//! The semantics of `[first..last]`, over integers or atoms.

use forkwise_core::{Derived, Effects, Eval, IntOp, Relation, Shape, Signature, Width};

use crate::syntax::{CONS, Globals, NIL, Over};

impl Globals {
    /// `[first..last]`, which runs over integers if either bound is one.
    #[inline(never)]
    pub(crate) fn range<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        over: Over,
        first: &E::Value,
        last: &E::Value,
    ) -> Eval<'p, E> {
        let integers = |fx: &mut E| self.range(fx, Over::Integers, first, last);
        let atoms = |fx: &mut E| self.range(fx, Over::Atoms, first, last);
        let [first, last] = match over {
            Over::Literals | Over::Integers => [first.clone(), last.clone()],
            Over::Atoms => [self.position(fx, first)?, self.position(fx, last)?],
            Over::Either => {
                return if_integer(fx, first, integers, |fx| if_integer(fx, last, integers, atoms));
            }
        };
        // Tested here, so that a bound that is no integer is stuck at the range's own place.
        let empty = fx.compare(Relation::Gt, &first, &last)?;
        let nil = fx.construct(*NIL, &[])?;
        let args = [first, last, nil.clone()];
        fx.branch(&empty, |_| Ok(nil.clone()), |fx| self.count_down(fx, over, &args))
    }

    /// Given `first <= last` and a list, puts the range in front of the list, last element first.
    fn count_down<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        over: Over,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        let atoms = matches!(over, Over::Atoms);
        let signature = match over {
            Over::Literals => Signature::new("[0..9]", 3).free(),
            Over::Atoms => Signature::new("[a..z]", 3).free(),
            _ => Signature::new("[m..n]", 3),
        };
        fx.call_global(signature, args, move |fx, args| {
            let (first, last, rest) = (&args[0], &args[1], &args[2]);
            let element = if atoms { self.atom(fx, last)? } else { last.clone() };
            let list = fx.construct(*CONS, &[element, rest.clone()])?;
            let more = fx.compare(Relation::Lt, first, last)?;
            let go_on = |fx: &mut E| {
                let one = fx.int(1)?;
                let last = fx.arith(IntOp::Sub, Width::Unbounded, last, &one)?;
                self.count_down(fx, over, &[first.clone(), last, list.clone()])
            };
            fx.branch(&more, go_on, |_| Ok(list.clone()))
        })
    }

    /// Where `atom` stands in the order of declaration.
    fn position<'p, E: Effects<'p>>(&self, fx: &mut E, atom: &E::Value) -> Eval<'p, E> {
        let shapes: Vec<_> = self.atoms.iter().map(|name| Shape::data(name, 0)).collect();
        fx.switch(atom, &shapes, |fx, arm, _| match arm {
            Some(position) => fx.int(position as i64),
            None => fx.stuck("a range needs two integers or two atoms", Some(atom)),
        })
    }

    /// The atom at `position`.
    fn atom<'p, E: Effects<'p>>(&self, fx: &mut E, position: &E::Value) -> Eval<'p, E> {
        let atoms = &self.atoms;
        let last = atoms.len() - 1;
        let shapes: Vec<_> = (0..last as i64).map(|index| Shape::Literal(index.into())).collect();
        fx.switch(position, &shapes, |fx, arm, _| fx.construct(atoms[arm.unwrap_or(last)], &[]))
    }
}

fn if_integer<'p, E: Effects<'p>>(
    fx: &mut E,
    value: &E::Value,
    then: impl Fn(&mut E) -> Eval<'p, E>,
    otherwise: impl Fn(&mut E) -> Eval<'p, E>,
) -> Eval<'p, E> {
    fx.switch(value, &[Shape::Int], |fx, arm, _| match arm {
        Some(_) => then(fx),
        None => otherwise(fx),
    })
}

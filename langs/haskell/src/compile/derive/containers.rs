//! `Functor`, `Foldable` and `Traversable`.

use forkwise_core::recurse;

use super::{Writer, make};
use crate::compile::entities::{DataCon, DataType};
use crate::compile::typed::{self, Expr, Var, local};
use crate::compile::types::{TyVar, Type};

/// Where a field holds the elements.
enum Place<'t> {
    Nowhere,
    Itself,
    /// A container, and what it holds.
    Inside(Type, &'t Type),
    Tuple(&'t [Type]),
}

fn place(ty: &Type, element: TyVar) -> Option<Place<'_>> {
    if !ty.mentions(element) {
        Some(Place::Nowhere)
    } else if *ty == Type::var(element) {
        Some(Place::Itself)
    } else if ty.constructor().is_some_and(|name| name.starts_with("(,")) {
        Some(Place::Tuple(ty.args()))
    } else {
        let (container, last) = ty.split(1).filter(|it| !it.0.mentions(element))?;
        Some(Place::Inside(container, &last[0]))
    }
}

/// The containers that the fields of `data` hold its elements in, if they hold them in no other way.
pub(super) fn used_by(data: &DataType) -> Option<Vec<Type>> {
    let (element, mut found) = (*data.params.last()?, Vec::new());
    let mut work: Vec<_> =
        data.constructors.iter().flat_map(|it| &it.fields).map(|it| &it.ty).collect();
    while let Some(ty) = work.pop() {
        match place(ty, element)? {
            Place::Nowhere | Place::Itself => {}
            Place::Tuple(parts) => work.extend(parts),
            Place::Inside(container, inner) => {
                found.push(container);
                work.push(inner);
            }
        }
    }
    Some(found)
}

/// What is done to the fields of a constructor, which `function` is applied to the elements of.
type Action<'a, 'c> = &'a dyn Fn(&mut Writer<'c>, &DataCon, &[Var]) -> Expr;

impl<'c> Writer<'c> {
    fn place<'t>(&self, ty: &'t Type) -> Place<'t> {
        self.data.params.last().and_then(|element| place(ty, *element)).unwrap_or(Place::Nowhere)
    }

    /// `action` on the parts of `value`, a tuple of `types`.
    fn in_tuple(&mut self, value: Var, types: &[Type], action: Action<'_, 'c>) -> Expr {
        let id = self.compiler.tuple(types.len());
        let mut tuple = self.compiler.constructor(id).expect("a tuple has a constructor").1.clone();
        tuple.fields.iter_mut().zip(types).for_each(|(field, ty)| field.ty = ty.clone());
        let (pattern, parts) = self.open(&tuple);
        typed::case(local(value), [(pattern, recurse(|| action(self, &tuple, &parts)))])
    }

    pub(super) fn map(&mut self) -> (Vec<Var>, Expr) {
        let [function, value] = self.vars();
        (
            vec![function, value],
            self.cases(value, |this, it, fields| this.map_fields(function, it, fields)),
        )
    }

    fn map_fields(&mut self, function: Var, constructor: &DataCon, fields: &[Var]) -> Expr {
        make(
            constructor,
            constructor
                .fields
                .iter()
                .zip(fields)
                .map(|(field, var)| self.mapped(function, &field.ty, *var)),
        )
    }

    fn mapped(&mut self, function: Var, ty: &Type, value: Var) -> Expr {
        match self.place(ty) {
            Place::Nowhere => local(value),
            Place::Itself => typed::apply(local(function), [local(value)]),
            Place::Tuple(types) => {
                self.in_tuple(value, types, &|this, it, parts| this.map_fields(function, it, parts))
            }
            Place::Inside(container, inner) => {
                let [part] = self.vars();
                let each = typed::lambda([part], recurse(|| self.mapped(function, inner, part)));
                self.call("fmap", &[&container], [each, local(value)])
            }
        }
    }

    pub(super) fn fold(&mut self) -> (Vec<Var>, Expr) {
        let [function, last, value] = self.vars();
        let body = self
            .cases(value, |this, it, fields| this.fold_fields(function, it, fields, local(last)));
        (vec![function, last, value], body)
    }

    fn fold_fields(
        &mut self,
        function: Var,
        constructor: &DataCon,
        fields: &[Var],
        last: Expr,
    ) -> Expr {
        constructor
            .fields
            .iter()
            .zip(fields)
            .rfold(last, |rest, (field, var)| self.folded(function, &field.ty, *var, rest))
    }

    fn folded(&mut self, function: Var, ty: &Type, value: Var, rest: Expr) -> Expr {
        match self.place(ty) {
            Place::Nowhere => rest,
            Place::Itself => typed::apply(local(function), [local(value), rest]),
            Place::Tuple(types) => self.in_tuple(value, types, &|this, it, parts| {
                this.fold_fields(function, it, parts, rest.clone())
            }),
            Place::Inside(container, inner) => {
                let [part, later] = self.vars();
                let each = typed::lambda(
                    [part, later],
                    recurse(|| self.folded(function, inner, part, local(later))),
                );
                self.call("foldr", &[&container], [each, rest, local(value)])
            }
        }
    }

    pub(super) fn traverse(&mut self, applicative: &Type) -> (Vec<Var>, Expr) {
        let [function, value] = self.vars();
        (
            vec![function, value],
            self.cases(value, |this, it, fields| {
                this.traverse_fields(function, applicative, it, fields)
            }),
        )
    }

    fn traverse_fields(
        &mut self,
        function: Var,
        applicative: &Type,
        constructor: &DataCon,
        fields: &[Var],
    ) -> Expr {
        let (mut params, mut actions, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        for (field, var) in constructor.fields.iter().zip(fields) {
            let [new] = self.vars();
            let action = self.traversed(function, applicative, &field.ty, *var);
            parts.push(local(if action.is_some() { new } else { *var }));
            params.extend(action.as_ref().map(|_| new));
            actions.extend(action);
        }
        let (made, mut actions) = (make(constructor, parts), actions.into_iter());
        let Some(first) = actions.next() else { return self.call("pure", &[applicative], [made]) };
        let first = self.call("fmap", &[applicative], [typed::lambda(params, made), first]);
        actions.fold(first, |before, action| self.call("<*>", &[applicative], [before, action]))
    }

    fn traversed(
        &mut self,
        function: Var,
        applicative: &Type,
        ty: &Type,
        value: Var,
    ) -> Option<Expr> {
        Some(match self.place(ty) {
            Place::Nowhere => return None,
            Place::Itself => typed::apply(local(function), [local(value)]),
            Place::Tuple(types) => self.in_tuple(value, types, &|this, it, parts| {
                this.traverse_fields(function, applicative, it, parts)
            }),
            Place::Inside(container, inner) => {
                let [part] = self.vars();
                let each = typed::lambda(
                    [part],
                    recurse(|| self.traversed(function, applicative, inner, part))?,
                );
                self.call("traverse", &[&container, applicative], [each, local(value)])
            }
        })
    }
}

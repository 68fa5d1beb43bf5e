//! Passes one list of arguments: named, repeated, delayed, default and implicit ones.

use super::adapt::{Force, Want};
use super::application::Application;
use super::calls::{Argument, Operand, delay, place_arguments};
use super::signatures::{Param, ParamList};
use super::symbols::SymbolKind;
use super::types::Type;
use super::{Compiler, Typed};
use crate::ir::{Expr, Kind};

impl<'a> Compiler<'a> {
    pub(super) fn pass_list(
        &mut self,
        it: &mut Application<'a>,
        list: &ParamList<'a>,
        mut args: Vec<Argument<'a>>,
    ) -> Result<(), String> {
        let has_defaults = list.implicit
            || matches!(self[it.symbol].kind, SymbolKind::Copy(_))
            || self.inherits_defaults(it.symbol).is_some();
        let types: Vec<_> = list
            .params
            .iter()
            .map(|param| self.instantiated(&param.ty, it.symbol, it.receiver.as_ref()))
            .collect();
        let places = match place_arguments(&args, &list.params, has_defaults) {
            Err(why) if matches!(&types[..], [only] if self.may_be_tuple(only, args.len())) => {
                let want = Want::hinted(it.inference.expected(&types[0]));
                let parts = args.into_iter().map(|arg| arg.value).collect();
                let tuple = self.tuple(parts, &want, it.call.scope, it.call.span);
                if !self.may_conform(&tuple.ty, &want.ty) && !matches!(types[0], Type::Variable(_))
                {
                    return Err(why);
                }
                args = vec![tuple.into()];
                vec![0]
            }
            places => places?,
        };
        let is_given = |index| places.contains(&index) || list.params[index].repeated;
        let needs_order = !places.is_sorted() || !list.implicit && !(0..types.len()).all(is_given);
        if needs_order {
            self.pin(it);
        }
        let mut values: Vec<Option<(Typed, bool)>> = args.iter().map(|_| None).collect();
        let (mut order, scope, span): (Vec<_>, _, _) =
            (args.into_iter().enumerate().collect(), it.call.scope, it.call.span);
        order.sort_by_key(|(index, arg)| {
            arg.value.is_function() || self.as_function(&types[places[*index]]).is_some()
        });
        for (index, arg) in order {
            let (param, ty) = (&list.params[places[index]], &types[places[index]]);
            values[index] = Some((self.pass(it, arg.value, arg.splat, param, ty), arg.splat));
        }
        let mut passed: Vec<Vec<(Expr, bool)>> = types.iter().map(|_| Vec::new()).collect();
        for ((mut value, splat), place) in values.into_iter().flatten().zip(&places) {
            let ty = &types[*place];
            if matches!(ty, Type::Variable(_)) && !splat {
                let solved = Want::hinted(self.solved(&it.inference, ty, &Type::Unknown));
                value = if self.number(&solved.ty).is_some() {
                    self.adapt(value, &solved, scope, span)
                } else {
                    value
                };
            }
            let value = if list.params[*place].by_name || self.by_name(ty).is_some() {
                delay(value.expr)
            } else {
                value.expr
            };
            passed[*place].push((
                if needs_order { self.hold(value, &mut it.statements) } else { value },
                splat,
            ));
        }
        for ((param, ty), mut given) in list.params.iter().zip(&types).zip(passed) {
            let arg = match given.pop() {
                Some((only, splat)) if splat || !param.repeated => only,
                last if param.repeated => {
                    let list = Kind::List(given.into_iter().chain(last).map(|it| it.0).collect());
                    param.one_by_one(list.into())
                }
                _ => {
                    let value = self.omitted(it, list, param, ty)?;
                    if param.by_name { delay(value) } else { value }
                }
            };
            it.args.push(arg);
        }
        self.settle(&mut it.inference);
        Ok(())
    }

    fn may_be_tuple(&self, ty: &Type, parts: usize) -> bool {
        match ty {
            Type::Class(class, _) if parts == 0 => *class == self.known.unit,
            Type::Class(class, args) => {
                *class == self.known.any || self.is_tuple_class(*class) && args.len() == parts
            }
            _ => true,
        }
    }

    /// Types one argument for a parameter of type `ty`, and learns from it.
    fn pass(
        &mut self,
        it: &mut Application<'a>,
        arg: Operand<'a>,
        splat: bool,
        param: &Param<'a>,
        ty: &Type,
    ) -> Typed {
        let (scope, span) = (it.call.scope, it.call.span);
        let ty = &self.by_name(ty).unwrap_or_else(|| ty.clone());
        if splat {
            let sequence = self.operand(arg, &Want::default(), scope, span);
            let spread = param.is_sequence.then(|| sequence.expr.clone());
            let list = self.listed(sequence, scope, span);
            self.constrain_part(&mut it.inference, ty, &list.ty.arg(0));
            return list.map(|list| spread.map_or(list, |it| self.support("spread", [it])));
        }
        let mut expected = it.inference.expected(ty);
        if let Some(class) =
            ty.class().filter(|it| self.is_function_class(*it) || *it == self.known.partial)
        {
            let last = ty.args().len() - 1;
            let part = |(index, part)| {
                if index < last { self.so_far(&it.inference, part) } else { expected.arg(last) }
            };
            expected = Type::of(class, ty.args().iter().enumerate().map(part).collect::<Vec<_>>());
        }
        let force = match ty {
            Type::Variable(_) if it.inference.is_open(ty) => Force::Hint,
            _ if it.inference.is_open(ty)
                || param.ty.contains(&|part| matches!(part, Type::Param(_))) =>
            {
                Force::Assume
            }
            _ => Force::Check,
        };
        let want = Want { ty: expected, force };
        // The library's `padTo` on a string takes a `Char`, where the real one takes anything.
        let is_simple =
            param.ty.class().is_some_and(|it| self.is_primitive(it) || it == self.known.string);
        let value = if is_simple
            && self.may_lack_overloads(it.symbol)
            && !self.is_marked(it.symbol, "intrinsic")
        {
            let value = self.operand(arg, &Want::hinted(want.ty.clone()), scope, span);
            let reported = self.errors.len();
            let value = self.operand(Operand::Done(value), &want, scope, span);
            match self.errors.split_off(reported).first() {
                Some(_) => self.other_form(it.symbol, span),
                None => value,
            }
        } else {
            self.operand(arg, &want, scope, span)
        };
        self.constrain(&mut it.inference, ty, &value.ty);
        value
    }

    /// The implicit or default argument for `param`.
    fn omitted(
        &mut self,
        it: &mut Application<'a>,
        list: &ParamList<'a>,
        param: &Param<'a>,
        ty: &Type,
    ) -> Result<Expr, String> {
        let (scope, span, position) = (it.call.scope, it.call.span, it.args.len());
        if list.implicit {
            if let Some(found) = self.implicit_argument(&mut it.inference, ty, scope, span) {
                return Ok(found);
            } else if param.default.is_none() {
                let ty = self.solved(&it.inference, ty, &Type::Unknown);
                return Ok(Expr::unsupported(format!(
                    "an implicit `{}` that is not found",
                    self.show_type(&ty)
                ))
                .at(span));
            }
        }
        if let SymbolKind::Copy(class) = self[it.symbol].kind {
            let field =
                self.reference(self[class].parameters[position], it.receiver.clone(), span, scope);
            self.constrain(&mut it.inference, ty, &field.ty);
            return Ok(field.expr);
        }
        self.default_argument(it, param, ty)
    }
}

//! Applies one method to its arguments.

use forkwise_core::Span;

use super::adapt::Want;
use super::calls::{Argument, Arguments, Call, Operand};
use super::globals::{Dispatch, Key};
use super::inference::Inference;
use super::instances::INPUTS;
use super::scopes::ScopeId;
use super::signatures::ParamList;
use super::symbols::{Form, Holds, Home, SymbolId, SymbolKind};
use super::types::Type;
use super::{Compiler, Typed};
use crate::ir::{Expr, Kind, Op, Statement, Var};
use crate::syntax::ast::{self, ExprKind, Variance};

/// A call that is being read.
pub(super) struct Application<'a> {
    pub(super) symbol: SymbolId,
    pub(super) receiver: Option<Typed>,
    pub(super) inference: Inference,
    /// What is evaluated before the call, if arguments are used twice or out of order.
    pub(super) statements: Vec<Statement>,
    /// One for each parameter so far.
    pub(super) args: Vec<Expr>,
    pub(super) call: Call<'a>,
}

impl<'a> Compiler<'a> {
    /// The value of a term that takes no arguments.
    pub(super) fn reference(
        &mut self,
        symbol: SymbolId,
        receiver: Option<Typed>,
        span: Span,
        scope: ScopeId,
    ) -> Typed {
        self.apply_one(symbol, receiver, Call::new(span, scope))
    }

    /// `ty`, which is written in the signature of `symbol`, as a call on `receiver` sees it.
    pub(super) fn instantiated(
        &mut self,
        ty: &Type,
        symbol: SymbolId,
        receiver: Option<&Typed>,
    ) -> Type {
        let params = &self.method(symbol).type_params;
        let ty = ty.substitute(params, &(0..params.len()).map(Type::Variable).collect::<Vec<_>>());
        match (self[symbol].kind, self[symbol].owner(), receiver) {
            (SymbolKind::Constructor(..), ..) => ty,
            (_, Some(owner), Some(receiver)) => {
                let ty = self.seen_from(&ty, owner, &receiver.ty);
                if self[owner].library { self.for_collection(&ty, &receiver.ty) } else { ty }
            }
            _ => ty,
        }
    }

    /// A fresh inference for a call of `symbol`, which knows the lower bounds.
    pub(super) fn begin_inference(
        &mut self,
        symbol: SymbolId,
        receiver: Option<&Typed>,
        written: &[Type],
    ) -> Inference {
        let method = self.method(symbol);
        let mut inference = Inference::new(method.type_params.len(), written);
        for (index, &param) in method.type_params.iter().enumerate() {
            if let Some(lower) = &self[param].syntax.lower {
                let lower = self.resolve_loosely(lower, self[param].scope);
                let lower = self.instantiated(&lower, symbol, receiver);
                let lower = inference.expected(&lower);
                self.bound_below(&mut inference, index, &lower);
            }
        }
        inference
    }

    pub(super) fn apply_one(
        &mut self,
        symbol: SymbolId,
        receiver: Option<Typed>,
        mut call: Call<'a>,
    ) -> Typed {
        let method = self.method(symbol);
        let written = if method.type_params.is_empty() {
            Vec::new()
        } else {
            std::mem::take(&mut call.type_args)
        };
        let inference = self.begin_inference(symbol, receiver.as_ref(), &written);
        let result = self.result(symbol);
        let result = self.instantiated(&result, symbol, receiver.as_ref());
        let mut it =
            Application { symbol, receiver, inference, statements: vec![], args: vec![], call };
        if it.call.lists.len() == method.explicit().count() && !it.call.expected.is(self.known.unit)
        {
            self.expect(&mut it.inference, &result, &it.call.expected);
        }
        let mut lambdas = Vec::new();
        for list in &method.lists {
            let given = match it.call.lists.front() {
                Some(given)
                    if list.implicit && !given.using && self.keeps_implicit(symbol, given) =>
                {
                    None
                }
                _ => it.call.lists.pop_front(),
            };
            let wants_function =
                || self.as_function(&it.call.expected).is_some_and(|(params, _)| params.is_empty());
            let args = match given {
                Some(given) => given.args,
                None if list.implicit => Vec::new(),
                None if list.params.is_empty()
                    && (!wants_function() || self.as_function(&result).is_some()) =>
                {
                    Vec::new()
                }
                None => self.abstract_over(&mut it, list, &mut lambdas),
            };
            if let Err(why) = self.pass_list(&mut it, list, args) {
                let message = match (self[symbol].kind, self[symbol].owner()) {
                    (SymbolKind::Factory(class) | SymbolKind::Constructor(class, _), _) => {
                        format!("`{}` {why}", self[class].name)
                    }
                    (_, Some(owner)) if self.is_function_class(owner) => {
                        format!("this function {why}")
                    }
                    _ => format!("`{}` {why}", self[symbol].name),
                };
                return if self.may_lack_overloads(symbol) {
                    self.other_form(symbol, it.call.span)
                } else {
                    self.error(it.call.span, message)
                };
            }
        }
        self.finish(it, &result, lambdas)
    }

    /// Whether the real library may have a form of `symbol` that ours lacks.
    pub(super) fn may_lack_overloads(&self, symbol: SymbolId) -> bool {
        let is_plain = |class| self.is_tuple_class(class) || &*self[class].name == "Some";
        self[symbol].owner().is_some_and(|owner| self[owner].library)
            && !matches!(self[symbol].kind, SymbolKind::Factory(class) if is_plain(class))
            && !self[symbol].owner().is_some_and(|owner| self.is_function_class(owner))
    }

    pub(super) fn other_form(&self, symbol: SymbolId, span: Span) -> Typed {
        Typed::unsupported(format!("this form of `{}`", self[symbol].name), span)
    }

    /// Whether `given` is for the result of a library method, as in `xs.sorted.toArray(0)`.
    fn keeps_implicit(&mut self, symbol: SymbolId, given: &Arguments) -> bool {
        let is_number = |arg: &Argument| {
            matches!(arg.value, Operand::Syntax(ast::Expr { kind: ExprKind::Literal(_), .. }))
        };
        self[symbol].owner().is_some_and(|owner| self[owner].library)
            && given.args.iter().all(is_number)
    }

    fn finish(&mut self, mut it: Application<'a>, result: &Type, lambdas: Vec<Lambda>) -> Typed {
        let symbol = it.symbol;
        let makes = match self[symbol].kind {
            SymbolKind::Constructor(..) | SymbolKind::Factory(_) => true,
            _ => {
                matches!(&*self[symbol].name, "apply" | "empty")
                    && self[symbol].owner().is_some_and(|it| self[it].library)
            }
        };
        let is_covariant = |class| {
            (0..result.args().len()).all(|it| self.variance(class, it) == Variance::Covariant)
        };
        let unconstrained = if makes && result.class().is_some_and(is_covariant) {
            self.known.nothing.into()
        } else {
            Type::Unknown
        };
        let ty = self.solved(&it.inference, result, &unconstrained);
        let args = std::mem::take(&mut it.args);
        let mut value =
            Typed::new(self.emit(symbol, it.receiver, args, &it.call).at(it.call.span), ty);
        value.expr = value.expr.after(it.statements);
        for Lambda { before, vars, types, result } in lambdas.into_iter().rev() {
            let body = self.adapt(value, &Want::hinted(result), it.call.scope, it.call.span);
            value = Typed::new(
                Expr::glue(vars, body.expr).after(before),
                self.function_type(types, body.ty),
            );
        }
        let mut rest = Call { after: None, settled: false, ..it.call };
        // Methods that come from Java may be called with or without `()`.
        let is_method = matches!(self[symbol].kind, SymbolKind::Method(function, _) if function.params.is_empty());
        if is_method && rest.lists.front().is_some_and(|list| list.args.is_empty()) {
            let is_ours = self[symbol].owner().is_some_and(|it| self[it].library)
                && self.result(symbol).class().is_some();
            if is_ours
                || value
                    .ty
                    .class()
                    .is_some_and(|class| self.is_primitive(class) || class == self.known.string)
            {
                rest.lists.pop_front();
            }
        }
        // `Ordering[Int]` is `Ordering.apply[Int]`.
        let is_applied = !rest.lists.is_empty()
            || !rest.type_args.is_empty()
                && value.ty.class().is_some_and(|it| {
                    self[it].form == Form::Object && self.answers(it, "apply".into())
                });
        if !is_applied {
            return value;
        }
        let own_lists = self.method(symbol).explicit().count();
        if &*self[symbol].name != "apply" || own_lists > usize::from(self[symbol].is_extension()) {
            return self.select(value, "apply".into(), rest);
        }
        // This `apply` has used up no arguments, and neither may the next.
        let span = rest.span;
        self.expand(|this| this.select(value, "apply".into(), rest))
            .unwrap_or_else(|| self.error(span, "no `apply` here ever takes these arguments"))
    }

    fn emit(
        &mut self,
        symbol: SymbolId,
        receiver: Option<Typed>,
        mut args: Vec<Expr>,
        call: &Call<'a>,
    ) -> Expr {
        let owner = match (self[symbol].home, self[symbol].kind) {
            (_, SymbolKind::Object(object)) if self.is_static(object) => {
                return self.this_of(object).expr;
            }
            (_, SymbolKind::Factory(class)) if self.captures(class).is_empty() => {
                return self.instantiate(class, args);
            }
            (_, SymbolKind::This(class)) => return self.this_of(class).expr,
            (_, SymbolKind::Constructor(class, secondary)) => {
                args.extend(self.surroundings(class, receiver, call.scope, call.span));
                return match (secondary, call.inputs_only) {
                    (None, false) => self.instantiate(class, args),
                    (None, true) => Expr::data(INPUTS.into(), args),
                    (Some(_), false) => self.call(Key::Body(symbol), args),
                    (Some(_), true) => self.call(Key::Delegate(symbol), args),
                };
            }
            (Home::Local(var, Holds::Value), _) => return Expr::var(var),
            (Home::Local(var, Holds::Cell), _) => return Expr::op(Op::Read, [Expr::var(var)]),
            (Home::Local(var, Holds::Function), _) => return Expr::var(var).apply(args),
            (Home::Member(owner), _) => owner,
        };
        let receiver = receiver.unwrap_or_else(|| self.this_of(owner));
        let class = self.class_of(&receiver.ty).unwrap_or(owner);
        match call.after {
            Some(after) if self[after].is_final() => {
                self.invoke_on(after, symbol, call.after, receiver.expr, args)
            }
            Some(after) => {
                args.insert(0, receiver.expr);
                self.dispatch(
                    Dispatch::Call { member: symbol, receiver: after, after: call.after },
                    args,
                )
            }
            None if self.is_function_class(class) && self.is_code(symbol) => {
                self.run(symbol, receiver.expr, args)
            }
            None => self.invoke(symbol, class, receiver.expr, args),
        }
    }

    /// Evaluates the receiver and the arguments so far, so that they may be used again or later.
    pub(super) fn pin(&mut self, it: &mut Application<'a>) {
        let receiver = it.receiver.iter_mut().map(|receiver| &mut receiver.expr);
        for expr in receiver.chain(&mut it.args) {
            if !matches!(&expr.kind, Kind::Construct(_, fields) if fields.is_empty()) {
                *expr = self.hold(std::mem::replace(expr, Expr::unit()), &mut it.statements);
            }
        }
    }

    /// Makes a list that is not given the parameters of a function, and gives these as arguments.
    fn abstract_over(
        &mut self,
        it: &mut Application<'a>,
        list: &ParamList<'a>,
        lambdas: &mut Vec<Lambda>,
    ) -> Vec<Argument<'a>> {
        self.pin(it);
        let expected = lambdas.last().map_or(&it.call.expected, |outer| &outer.result);
        let (mut types, result) = self.as_function(expected).unwrap_or_default();
        let is_tupled = types.len() == 1
            && list.params.len() > 1
            && list.params[1..].iter().all(|it| it.default.is_none() && !it.repeated);
        let is_flexible =
            list.params.iter().any(|it| it.repeated || it.default.is_some()) && !types.is_empty();
        if !is_tupled && !is_flexible {
            types.resize(list.params.len(), Type::Unknown);
        }
        for (ty, param) in
            types.iter_mut().zip(&list.params).filter(|(ty, _)| ty.is_unknown() && !is_tupled)
        {
            let declared = self.instantiated(&param.ty, it.symbol, it.receiver.as_ref());
            *ty = self.so_far(&it.inference, &declared);
        }
        let vars: Vec<_> = types.iter().map(|_| self.fresh()).collect();
        let mut args: Vec<_> =
            vars.iter().zip(&types).map(|(var, ty)| self.parameter_value(*var, ty)).collect();
        if is_tupled {
            args = self.untuple(&args[0], list.params.len());
        }
        lambdas.push(Lambda { before: std::mem::take(&mut it.statements), vars, types, result });
        args.into_iter().map(Into::into).collect()
    }
}

/// A function that stands for a list of arguments that is not given.
struct Lambda {
    before: Vec<Statement>,
    vars: Vec<Var>,
    types: Vec<Type>,
    result: Type,
}

//! `receiver.name(arguments)`.

use forkwise_core::{Diagnostic, Name, Span};

use super::adapt::Want;
use super::calls::{Argument, Arguments, Call, Operand, delay};
use super::globals::{Dispatch, Site, SiteArgument};
use super::implicits::UNCLEAR;
use super::numbers::{self};
use super::scopes::{ScopeId, Terms};
use super::symbols::{ClassId, Form, TypeName};
use super::types::Type;
use super::{Compiler, Typed, absent};
use crate::ir::{Expr, Kind, Statement};
use crate::syntax::ast::{self, ExprKind};

impl<'a> Compiler<'a> {
    pub(super) fn select(&mut self, receiver: Typed, name: Name, mut call: Call<'a>) -> Typed {
        if matches!(receiver.expr.kind, Kind::Unsupported(_)) && receiver.ty.is_unknown() {
            return receiver;
        }
        self.note_selection(&receiver, name, &mut call);
        let span = call.span;
        if receiver.ty.opaque().is_some_and(|it| !self.sees_through(call.scope, it, span))
            && !self.is_universal(name)
            && !matches!(&*name, "==" | "!=")
            && let Some(extension) = self.extension(&receiver, name, call.scope)
        {
            return self.apply_extension(extension, receiver, name, call);
        }
        let receiver = match self.built_in(receiver, name, &mut call) {
            Ok(result) if call.lists.is_empty() => return result.map(|expr| expr.at(span)),
            Ok(result) => return self.select(result, "apply".into(), call),
            Err(receiver) => receiver,
        };
        let class = self.class_of(&receiver.ty).filter(|it| *it != self.known.nothing);
        let members = self.term_member(class.unwrap_or(self.known.any), name);
        if let Some(members) = members.clone().filter(|members| self.may_apply(members, &call)) {
            return self
                .apply(Terms { receiver: members.receiver.or(Some(receiver)), ..members }, call);
        }
        let may_extend = class.is_some()
            || matches!(receiver.ty, Type::Applied(_))
            || !self.is_common_member(name);
        let (receiver, call) =
            match may_extend.then(|| self.extension(&receiver, name, call.scope)).flatten() {
                Some(extension) => return self.apply_extension(extension, receiver, name, call),
                None => (receiver, call),
            };
        if let Some(members) = members {
            return self
                .apply(Terms { receiver: members.receiver.or(Some(receiver)), ..members }, call);
        }
        match class {
            Some(class) => self.no_member(receiver, class, name, call),
            None => self.dynamic(receiver, name, call),
        }
    }

    /// The one argument that `call` starts with, which it then loses.
    fn sole_argument(&mut self, call: &mut Call<'a>, want: &Want) -> Option<Typed> {
        let mut args = call.lists.pop_front()?.args;
        Some(match args.len() {
            1 => self.operand(args.remove(0).value, want, call.scope, call.span),
            _ => self.tuple(
                args.into_iter().map(|arg| arg.value).collect(),
                want,
                call.scope,
                call.span,
            ),
        })
    }

    /// Undoes `sole_argument`, and gives `receiver`.
    fn put_back(&self, receiver: Typed, argument: Typed, call: &mut Call<'a>) -> Typed {
        call.lists.push_front(Arguments { args: vec![argument.into()], using: false });
        receiver
    }

    /// Whether a `left` has an operator `name` of its own for a `right`, as in `def ==(that: Rational)`.
    fn overloads_equality(&mut self, left: &Type, name: Name, right: &Type) -> bool {
        let own = left.class().filter(|_| &*name != "equals").map(|it| self.members(it, name));
        own.into_iter().flatten().any(|member| {
            let param = self.method(member).params().next().map(|it| it.ty.clone());
            param.is_some_and(|param| self.may_conform(right, &param))
        })
    }

    /// The members that need the types of their operands. Gives `receiver` back for any other.
    fn built_in(
        &mut self,
        receiver: Typed,
        name: Name,
        call: &mut Call<'a>,
    ) -> Result<Typed, Typed> {
        let (boolean, string) = (Type::from(self.known.boolean), Type::from(self.known.string));
        let bounded = self.bounded(&receiver.ty);
        let is_string = bounded.class().is_some_and(|it| self.derives(it, self.known.string));
        let bounded = if is_string { string.clone() } else { bounded };
        let number = self.number(&bounded);
        let is_overloaded =
            |this: &mut Self| bounded.class().is_some_and(|it| this.members(it, name).len() > 1);
        let is_equality = matches!(&*name, "==" | "!=")
            || &*name == "equals" && call.after.is_none() && !is_overloaded(self);
        let is_binary = is_equality
            || &*name == "+" && bounded == string
            || number.is_some() && numbers::is_operator(&name);
        // `xs.map(1 +)`.
        if is_binary
            && call.lists.is_empty()
            && let Some((params, _)) = self.as_function(&call.expected).filter(|it| it.0.len() == 1)
        {
            let (var, mut statements) = (self.fresh(), Vec::new());
            let left = receiver.map(|expr| self.hold(expr, &mut statements));
            let right = Typed::new(Expr::var(var), params[0].clone());
            let body = self.select(left, name, Call::with(call.span, call.scope, [right]));
            let function = Expr::glue(vec![var], body.expr).after(statements);
            return Ok(Typed::new(function, self.function_type(params, body.ty)));
        }
        let want = Want::hinted(if is_string { self.known.any.into() } else { Type::Unknown });
        if is_binary && let Some(right) = self.sole_argument(call, &want) {
            if is_equality && self.overloads_equality(&bounded, name, &right.ty) {
                return Err(self.put_back(receiver, right, call));
            } else if &*name == "equals" {
                return Ok(Typed::new(self.equals(receiver, right), boolean));
            } else if is_equality {
                let same = self.equality(receiver, right);
                return Ok(Typed::new(if &*name == "!=" { same.negate() } else { same }, boolean));
            }
            let bound = self.bounded(&right.ty);
            return match (number, self.number(&bound)) {
                (Some(left), Some(kind)) => {
                    Ok(self.arithmetic(&name, (receiver.expr, left), (right.expr, kind)))
                }
                (Some(left), _) if right.ty.class().is_none_or(|it| it == self.known.nothing) => {
                    self.expect_alike(&receiver, &right);
                    Ok(self.mixed(name, (receiver.expr, left), right.expr))
                }
                _ if &*name == "+" && (bounded == string || bound == string) => {
                    Ok(Typed::new(self.stringify(receiver).concat(self.stringify(right)), string))
                }
                _ => Err(self.put_back(receiver, right, call)),
            };
        }
        match (&*name, call.type_args.first().cloned(), number) {
            ("isInstanceOf", Some(ty), _) => {
                let test = self.type_test(receiver, &ty, call.span).unwrap_or(Expr::boolean(true));
                Ok(Typed::new(test, boolean))
            }
            ("apply", ..) if bounded.class().is_some_and(|it| self.is_tuple_class(it)) => {
                let Some([Argument { value: Operand::Syntax(index), .. }]) =
                    call.lists.front().map(|list| &list.args[..])
                else {
                    return Err(receiver);
                };
                let ExprKind::Literal(ast::Literal::Int(index)) = index.kind else {
                    return Err(receiver);
                };
                call.lists.pop_front();
                let field = Name::new(&format!("_{}", i64::from(index) + 1));
                Ok(self.select(receiver, field, Call::new(call.span, call.scope)))
            }
            ("asInstanceOf", Some(ty), _) => Ok(self.cast(receiver, ty)),
            (_, _, Some(kind)) => {
                let result = self
                    .unary(&name, receiver.expr, kind)
                    .map_err(|expr| Typed::new(expr, receiver.ty))?;
                call.lists.retain(|list| !list.args.is_empty());
                Ok(result)
            }
            _ => Err(receiver),
        }
    }

    /// Whether `value` is a `ty`; none if every value is.
    pub(super) fn type_test(&mut self, value: Typed, ty: &Type, span: Span) -> Option<Expr> {
        if let Type::Missing(name) = ty {
            return Some(Expr::unsupported(absent::missing(name)).at(span));
        }
        let class = self.class_of(ty).filter(|it| *it != self.known.any)?;
        Some(self.is_instance(value.expr, class))
    }

    fn cast(&mut self, value: Typed, ty: Type) -> Typed {
        if let (Some(from), Some(to)) = (self.number(&value.ty), self.number(&ty)) {
            return Typed::new(self.widen_number(value.expr, from, to), ty);
        }
        let Some(class) = ty.class().filter(|it| *it != self.known.any) else {
            return Typed { ty, ..value };
        };
        let mut statements = Vec::new();
        let held = self.hold(value.expr, &mut statements);
        let mut failure = self.support("badCast", [held.clone()]);
        if self.is_primitive(class) {
            failure = self.zero(&ty).after([Statement::Do(failure)]);
        }
        Typed::new(
            self.is_instance(held.clone(), class).branch(held, failure).after(statements),
            ty,
        )
    }

    /// Whether `name` is more likely a member of an unknown receiver than an extension of it.
    fn is_common_member(&mut self, name: Name) -> bool {
        let usual = [self.known.int, self.known.list, self.known.string, self.known.option];
        self.is_users_member(name) || usual.into_iter().any(|it| self.answers(it, name))
    }

    fn is_users_member(&mut self, name: Name) -> bool {
        (0..self.classes.len()).map(ClassId).any(|class| {
            let is_plain = !self[class].library
                && !self[class].modifiers.implicit
                && self[class].form != Form::Package;
            is_plain
                && self
                    .table(class)
                    .terms
                    .get(&name)
                    .cloned()
                    .is_some_and(|all| all.iter().any(|it| !self[*it].is_extension()))
        })
    }

    fn no_member(
        &mut self,
        receiver: Typed,
        class: ClassId,
        name: Name,
        mut call: Call<'a>,
    ) -> Typed {
        let (span, scope) = (call.span, call.scope);
        if let Some(variable) = self.variable_set_by(class, name)
            && let Some(value) = self.sole_argument(&mut call, &Want::default())
        {
            return self.put_variable(variable, Some(receiver), Operand::Done(value), scope, span);
        } else if &*name == "apply"
            && let Some(partner) = self[class]
                .companion
                .filter(|it| self[class].form == Form::Object && self[*it].is_concrete())
        {
            let ty = Type::of(partner, std::mem::take(&mut call.type_args));
            return self.construct(&ty, None, call);
        } else if let Some(TypeName::Class(inner)) =
            self.type_member(class, name).filter(|_| !call.lists.is_empty())
        {
            let ty = Type::of(inner, std::mem::take(&mut call.type_args));
            return self.construct(&ty, Some(receiver), call);
        } else if &*name == "+"
            && let Some([Argument { value, .. }]) =
                call.lists.front_mut().map(|list| &mut list.args[..])
        {
            let right = self.operand(value.clone(), &Want::default(), scope, span);
            if right.ty.is(self.known.string) {
                return Typed::new(self.stringify(receiver).concat(right.expr), right.ty);
            }
            *value = Operand::Done(right);
        } else if let (Some(partner), "tupled" | "curried") = (self[class].companion, &*name) {
            let types = self.constructor(partner).params().map(|it| it.ty.clone()).collect();
            let want = Want::assumed(self.function_type(types, Type::Unknown));
            let function = self.adapt(receiver, &want, scope, span);
            return self.select(function, name, call);
        }
        let is_object = matches!(self[class].form, Form::Object | Form::Package);
        let known = [self.known.any, self.known.product, self.known.enumeration];
        let is_partly_ours =
            self.ancestry(class).classes().any(|base| self[base].library && !known.contains(&base));
        let is_evident = if self.number(&class.into()).is_some() && class != self.known.char {
            numbers::is_operator(&name) || &*name == "apply"
        } else {
            !is_partly_ours && class != self.known.any && (is_object || !self.is_users_member(name))
        };
        if is_evident
            && !call.settled
            && !self.is_partly_hidden(class)
            && !absent::is_standard(&name)
            && !self.may_hide_implicits(scope)
            && self[class].form != Form::Package
        {
            return self.report_no_member(&receiver.ty, class, name, &call);
        } else if is_object || self[class].is_final() && self[class].library {
            let owner = self.full_name(class);
            return Typed::unsupported(absent::missing(format!("{owner}.{name}")), span);
        }
        self.dynamic(receiver, name, call)
    }

    fn report_no_member(
        &mut self,
        ty: &Type,
        class: ClassId,
        name: Name,
        call: &Call<'a>,
    ) -> Typed {
        let shown = self.show_type(ty);
        let operand = call.lists.front().and_then(|list| list.args.first()).map(|arg| &arg.value);
        let message = match operand {
            _ if &*name == "apply" => format!("`{shown}` does not take arguments"),
            Some(Operand::Done(right)) if self.number(ty).is_some() => {
                format!("`{name}` cannot combine `{shown}` with `{}`", self.show_type(&right.ty))
            }
            _ => format!("`{shown}` has no member `{name}`"),
        };
        let members: Vec<_> = self
            .ancestry(class)
            .classes()
            .flat_map(|base| self[base].table.terms.keys().copied())
            .collect();
        self.report(Diagnostic::at(call.span, message).suggesting(&name, members))
    }

    /// Leaves the choice of the member to run time.
    fn dynamic(&mut self, receiver: Typed, name: Name, call: Call<'a>) -> Typed {
        let Call { span, scope, .. } = call;
        if call.settled {
            return Typed::unsupported(absent::missing_member(name), span);
        } else if self.may_take_own_implicit(name, &call) {
            return Typed::unsupported(UNCLEAR, span);
        }
        let (mut values, mut lists) = (vec![receiver.expr], Vec::new());
        for (position, list) in call.lists.into_iter().enumerate() {
            let mut pass = |(index, arg): (usize, Argument<'a>)| {
                let is_cases = matches!(
                    arg.value,
                    Operand::Syntax(ast::Expr { kind: ExprKind::Cases(_), .. })
                );
                let hint =
                    if is_cases { self.usual_parameter(name, position, index) } else { None };
                let value =
                    self.operand(arg.value, &Want::hinted(hint.unwrap_or_default()), scope, span);
                let delayed = !value.expr.is_constant();
                values.push(if delayed { delay(value.expr) } else { value.expr });
                SiteArgument { name: arg.name, splat: arg.splat, ty: value.ty, delayed }
            };
            lists.push(list.args.into_iter().enumerate().map(&mut pass).collect());
        }
        self.sites.push(Site { name, span, lists });
        let site = Dispatch::Site(self.sites.len() - 1);
        Typed::new(self.dispatch(site, values).at(span), Type::Unknown)
    }

    /// Whether the library's method `name` may be due an implicit of the program's, such as an
    /// `Ordering`. A call that is resolved at run time would get the library's own.
    fn may_take_own_implicit(&mut self, name: Name, call: &Call<'a>) -> bool {
        let Some(&usual) = self.members(self.known.list, name).first() else { return false };
        let method = self.method(usual);
        let omitted = method.lists.iter().skip(call.lists.len()).filter(|list| list.implicit);
        omitted.flat_map(|list| &list.params).filter_map(|it| it.ty.class()).any(|class| {
            let found = self.find_implicit(&self.raw_type(class), call.scope, call.span);
            found.is_some_and(|it| matches!(it.expr.kind, Kind::Unsupported(_)))
        })
    }

    /// The class of a parameter of the library's method `name`. It says what `{ case ... }` means.
    fn usual_parameter(&mut self, name: Name, list: usize, index: usize) -> Option<Type> {
        let owners = [Some(self.known.list), self.library_class("scala.util.Try")];
        let member = owners
            .into_iter()
            .flatten()
            .find_map(|owner| self.members(owner, name).first().copied())?;
        let class = self.method(member).lists.get(list)?.params.get(index)?.ty.class()?;
        Some(self.raw_type(class))
    }

    /// `value` as a `List`.
    pub(super) fn listed(&mut self, value: Typed, scope: ScopeId, span: Span) -> Typed {
        match self.base_type(&value.ty, self.known.list) {
            Some(ty) => Typed { ty, ..value },
            None => self.select(value, "toList".into(), Call::new(span, scope)),
        }
    }
}

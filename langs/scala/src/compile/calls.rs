//! A call as it is written, and which parameter each argument is for.

use std::collections::VecDeque;
use std::rc::Rc;

use forkwise_core::{Name, Span};

use super::adapt::Want;
use super::scopes::ScopeId;
use super::signatures::Param;
use super::symbols::ClassId;
use super::type_names::count;
use super::types::Type;
use super::{Compiler, Typed};
use crate::ir::{Expr, Kind};
use crate::syntax::ast::{self, ExprKind};

/// All that follows the name of a term.
#[derive(Clone)]
pub(super) struct Call<'a> {
    pub(super) span: Span,
    pub(super) scope: ScopeId,
    pub(super) type_args: Vec<Type>,
    pub(super) lists: VecDeque<Arguments<'a>>,
    pub(super) expected: Type,
    /// The class whose `super` it goes through.
    pub(super) after: Option<ClassId>,
    /// It calls a parent's constructor, so its result is just that constructor's inputs.
    pub(super) inputs_only: bool,
    /// The receiver's class is exact, so there is nothing to leave to run time.
    pub(super) settled: bool,
}

#[derive(Clone)]
pub(super) struct Arguments<'a> {
    pub(super) args: Vec<Argument<'a>>,
    pub(super) using: bool,
}

#[derive(Clone)]
pub(super) struct Argument<'a> {
    pub(super) name: Option<Name>,
    pub(super) splat: bool,
    pub(super) value: Operand<'a>,
}

/// Makes the body of a function from its parameter.
pub(super) type Builder<'a> = Rc<dyn Fn(&mut Compiler<'a>, Typed, &Want) -> Typed + 'a>;

#[derive(Clone)]
pub(super) enum Operand<'a> {
    Syntax(&'a ast::Expr),
    Done(Typed),
    /// A function that a `for` stands for.
    Function(Span, Builder<'a>),
}

impl<'a> Call<'a> {
    pub(super) fn new(span: Span, scope: ScopeId) -> Call<'a> {
        let (type_args, lists, expected) = Default::default();
        Call {
            span,
            scope,
            type_args,
            lists,
            expected,
            after: None,
            inputs_only: false,
            settled: false,
        }
    }

    /// With one list of arguments.
    pub(super) fn with<A: Into<Argument<'a>>>(
        span: Span,
        scope: ScopeId,
        args: impl IntoIterator<Item = A>,
    ) -> Call<'a> {
        let list = Arguments { args: args.into_iter().map(Into::into).collect(), using: false };
        Call { lists: [list].into(), ..Call::new(span, scope) }
    }
}

impl<'a> From<&'a ast::Args> for Arguments<'a> {
    fn from(list: &'a ast::Args) -> Self {
        let argument = |arg: &'a ast::Arg| Argument {
            name: arg.name.map(|it| it.name),
            splat: arg.splat,
            value: Operand::Syntax(&arg.value),
        };
        Arguments { args: list.args.iter().map(argument).collect(), using: list.using }
    }
}

impl<'a> From<Operand<'a>> for Argument<'a> {
    fn from(value: Operand<'a>) -> Self {
        Argument { name: None, splat: false, value }
    }
}

impl From<Typed> for Argument<'_> {
    fn from(value: Typed) -> Self {
        Operand::Done(value).into()
    }
}

impl<'a> From<&'a ast::Expr> for Argument<'a> {
    fn from(value: &'a ast::Expr) -> Self {
        Operand::Syntax(value).into()
    }
}

impl Operand<'_> {
    /// Whether its type depends on the types of the parameters that it is expected to have.
    pub(super) fn is_function(&self) -> bool {
        match self {
            Operand::Syntax(expr) => matches!(
                expr.kind,
                ExprKind::Lambda(..) | ExprKind::Cases(_) | ExprKind::MethodValue(_)
            ),
            Operand::Done(_) => false,
            Operand::Function(..) => true,
        }
    }
}

/// For each argument, the position of its parameter; or why they do not fit.
pub(super) fn place_arguments(
    args: &[Argument],
    params: &[Param],
    has_defaults: bool,
) -> Result<Vec<usize>, String> {
    let repeated = params.last().is_some_and(|param| param.repeated);
    let wrong_count = || format!("takes {}, not {}", count(params.len(), "argument"), args.len());
    let position = |(index, arg): (usize, &Argument)| match arg.name {
        Some(name) => params
            .iter()
            .position(|it| it.name.name == name)
            .ok_or(format!("has no parameter `{name}`")),
        None if index < params.len() || repeated => Ok(index.min(params.len() - 1)),
        None => Err(wrong_count()),
    };
    let places = args.iter().enumerate().map(position).collect::<Result<Vec<_>, _>>()?;
    for (index, param) in params.iter().enumerate().filter(|(_, param)| !param.repeated) {
        match places.iter().filter(|place| **place == index).count() {
            0 if param.default.is_none() && !has_defaults => return Err(wrong_count()),
            0 | 1 => {}
            _ => return Err(format!("is given `{}` twice", param.name.name)),
        }
    }
    Ok(places)
}

/// `value` as an argument that is passed by name.
pub(super) fn delay(value: Expr) -> Expr {
    match &value.kind {
        Kind::Apply(thunk, args) if args.is_empty() && matches!(thunk.kind, Kind::Var(_)) => {
            Expr::clone(thunk)
        }
        _ => Expr::glue(Vec::new(), value),
    }
}

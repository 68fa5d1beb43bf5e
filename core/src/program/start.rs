//! A starting point as a trait object, with a method for each meaning.

use std::sync::{Arc, OnceLock};

use super::building::Builder;
use crate::diagnostic::Diagnostic;
use crate::direct::{Concrete, Oracle, Value};
use crate::effects::{Derived, Effects, Eval};
use crate::language::{Function, Language, Query, Unknown};
use crate::marking::Marking;
use crate::source::Span;
use crate::symbolic::{Follower, Symbolic};
use crate::tree::{CommandTree, Tree};

/// When two thrown values count as the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Errors {
    /// Always.
    Alike,
    /// When they are of one kind, such as one class of exception.
    #[default]
    ByKind,
    /// When their messages are equal too.
    ByMessage,
}

pub(super) trait Start: Send + Sync {
    fn unknowns(&self) -> &[Unknown];
    fn function(&self) -> Option<&Function>;
    /// The same function, or this query as a call of it, with these settings.
    fn varied(&self, function: Function, observed: Option<Errors>) -> Arc<dyn Start>;
    fn limit(&self) -> Option<u64>;
    fn span(&self) -> Span;
    fn stage(&self, marking: Marking) -> Result<Tree, Diagnostic>;
    fn concrete<'p>(
        &'p self,
        fx: &mut Concrete<'p>,
        args: &[Value<'p, Oracle>],
    ) -> Eval<'p, Concrete<'p>>;
    fn symbolic<'p>(
        &'p self,
        fx: &mut Symbolic<'p>,
        args: &[Value<'p, Follower>],
    ) -> Eval<'p, Symbolic<'p>>;
}

pub(super) fn of_function<L: Language>(
    language: Arc<L>,
    function: Function,
    call: Option<Arc<Query<L::Expr>>>,
    observed: Option<Errors>,
) -> Arc<dyn Start> {
    let probes = function.probes.iter().filter(|_| observed.is_some());
    let params = call.as_ref().map_or(&function.params, |call| &call.unknowns);
    let unknowns = params.iter().chain(probes).cloned().collect();
    Arc::new(StartOf {
        language,
        unknowns,
        target: Target::Function(function, call, observed),
        builder: OnceLock::new(),
    })
}

pub(super) fn of_query<L: Language>(language: Arc<L>, query: Query<L::Expr>) -> Arc<dyn Start> {
    let unknowns = query.unknowns.clone();
    Arc::new(StartOf {
        language,
        unknowns,
        target: Target::Query(query.into()),
        builder: OnceLock::new(),
    })
}

struct StartOf<L: Language> {
    language: Arc<L>,
    unknowns: Vec<Unknown>,
    target: Target<L::Expr>,
    builder: OnceLock<Result<Builder, Diagnostic>>,
}

enum Target<X> {
    /// The query, if any, is a call of the function, and is evaluated in its place.
    Function(Function, Option<Arc<Query<X>>>, Option<Errors>),
    Query(Arc<Query<X>>),
}

impl<L: Language> StartOf<L> {
    fn interpret<'p, E: Effects<'p>>(&'p self, fx: &mut E, args: &[E::Value]) -> Eval<'p, E> {
        let language = &*self.language;
        let args = match self.builder.get_or_init(|| Builder::new(language, &self.unknowns)) {
            Ok(builder) => fx.each(self.unknowns.iter().zip(args), |fx, (unknown, arg)| {
                builder.build(language, fx, unknown.sort, arg)
            })?,
            Err(error) => return fx.unsupported(error.message()),
        };
        let evaluate = |fx: &mut E, args: &[E::Value]| match &self.target {
            Target::Query(query) | Target::Function(_, Some(query), _) => {
                language.eval(fx, query, args)
            }
            Target::Function(function, None, _) => language.call(fx, function, args),
        };
        let Target::Function(function, _, Some(errors)) = &self.target else {
            return evaluate(fx, &args);
        };
        let (errors, (args, probes)) = (*errors, args.split_at(args.len() - function.probes.len()));
        let body = |fx: &mut E| {
            let result = evaluate(fx, args)?;
            language.observe(fx, function, &result, probes)
        };
        fx.catch(body, |fx, error| {
            let seen = match errors {
                Errors::Alike => fx.boolean(false)?,
                _ => language.observe_error(fx, error, errors == Errors::ByMessage)?,
            };
            fx.throw(&seen)
        })
    }
}

impl<L: Language> Start for StartOf<L> {
    fn unknowns(&self) -> &[Unknown] {
        &self.unknowns
    }

    fn function(&self) -> Option<&Function> {
        if let Target::Function(function, ..) = &self.target { Some(function) } else { None }
    }

    fn varied(&self, function: Function, observed: Option<Errors>) -> Arc<dyn Start> {
        let call = match &self.target {
            Target::Function(_, call, _) => call.clone(),
            Target::Query(query) => Some(query.clone()),
        };
        of_function(self.language.clone(), function, call, observed)
    }

    fn limit(&self) -> Option<u64> {
        if let Target::Query(query) = &self.target { query.limit } else { None }
    }

    fn span(&self) -> Span {
        match &self.target {
            Target::Function(function, ..) => function.span,
            Target::Query(query) => query.span,
        }
    }

    fn stage(&self, marking: Marking) -> Result<Tree, Diagnostic> {
        CommandTree::stage_with(marking, self.unknowns.len(), |fx, args| self.interpret(fx, args))
    }

    fn concrete<'p>(
        &'p self,
        fx: &mut Concrete<'p>,
        args: &[Value<'p, Oracle>],
    ) -> Eval<'p, Concrete<'p>> {
        self.interpret(fx, args)
    }

    fn symbolic<'p>(
        &'p self,
        fx: &mut Symbolic<'p>,
        args: &[Value<'p, Follower>],
    ) -> Eval<'p, Symbolic<'p>> {
        self.interpret(fx, args)
    }
}

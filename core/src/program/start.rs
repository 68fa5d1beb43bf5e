//! A starting point as a trait object, with a method for each meaning.

use std::sync::{Arc, OnceLock};

use super::building::Builder;
use super::partial::{PartialSorts, partial};
use super::results::{Dissector, Faults, unless_undefined};
use crate::diagnostic::Diagnostic;
use crate::direct::{Concrete, Oracle, Value};
use crate::effects::{Derived, Effects, Eval};
use crate::language::{Function, Language, Query, Unknown};
use crate::marking::Marking;
use crate::name::Name;
use crate::sort::{Constructor, Sort, Sorts};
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

impl Errors {
    /// What counts of `error`.
    pub(super) fn seen<'p, E: Effects<'p>>(
        self,
        language: &'p impl Language,
        fx: &mut E,
        error: &E::Value,
    ) -> Eval<'p, E> {
        match self {
            Errors::Alike => fx.boolean(false),
            _ => language.observe_error(fx, error, self == Errors::ByMessage),
        }
    }
}

/// How the values of a lazy language go in and come out.
#[derive(Clone, Copy, Default)]
pub(super) struct Laziness {
    /// The unknowns may hold `undefined`.
    pub(super) partial: bool,
    /// No part of the result is elided.
    pub(super) whole: bool,
}

pub(super) trait Start: Send + Sync {
    fn unknowns(&self) -> &[Unknown];
    fn function(&self) -> Option<&Function>;
    /// The same function, or this query as a call of it, with these settings.
    fn varied(&self, function: Function, observed: Option<Errors>) -> Arc<dyn Start>;
    fn laziness(&self) -> Laziness;
    fn lazily(&self, laziness: Laziness) -> Arc<dyn Start>;
    fn constructors(&self, sort: Name) -> Vec<Constructor>;
    fn limit(&self) -> Option<u64>;
    /// See [`Query::call`].
    fn call(&self) -> Option<&(Name, Vec<Span>)>;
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

pub(super) fn of_function<L: Language>(language: Arc<L>, function: Function) -> Arc<dyn Start> {
    StartOf::shared(language, Target::Function(function, None, None), Laziness::default())
}

pub(super) fn of_query<L: Language>(language: Arc<L>, query: Query<L::Expr>) -> Arc<dyn Start> {
    StartOf::shared(language, Target::Query(query.into()), Laziness::default())
}

struct StartOf<L: Language> {
    language: Arc<L>,
    unknowns: Vec<Unknown>,
    target: Target<L::Expr>,
    laziness: Laziness,
    partial_sorts: PartialSorts,
    builder: OnceLock<Result<Builder, Diagnostic>>,
}

enum Target<X> {
    /// The query, if any, is a call of the function, and is evaluated in its place.
    Function(Function, Option<Arc<Query<X>>>, Option<Errors>),
    Query(Arc<Query<X>>),
}

impl<L: Language> StartOf<L> {
    fn shared(language: Arc<L>, target: Target<L::Expr>, laziness: Laziness) -> Arc<dyn Start> {
        let mut unknowns = match &target {
            Target::Query(query) | Target::Function(_, Some(query), _) => query.unknowns.clone(),
            Target::Function(function, None, _) => function.params.clone(),
        };
        let mut partial_sorts = PartialSorts::default();
        if laziness.partial {
            partial_sorts = PartialSorts::new(&*language, unknowns.iter().map(|it| it.sort));
            unknowns.iter_mut().for_each(|it| it.sort = partial(it.sort));
        }
        if let Target::Function(function, _, Some(_)) = &target {
            unknowns.extend(function.probes.iter().cloned());
        }
        let builder = OnceLock::new();
        Arc::new(StartOf { language, unknowns, target, laziness, partial_sorts, builder })
    }

    fn result(&self) -> Sort {
        match &self.target {
            Target::Function(Function { observed: Some(sort), .. }, _, Some(_)) => *sort,
            Target::Query(query) | Target::Function(_, Some(query), _) => query.result,
            Target::Function(function, None, _) => function.result,
        }
    }

    fn builder(&self) -> Result<Builder, Diagnostic> {
        let roots = self.unknowns.iter().map(|it| it.sort).chain(L::IS_LAZY.then(|| self.result()));
        let sorts = Sorts::new(roots, |name| self.constructors(name))?;
        Ok(Builder::new(sorts, L::IS_LAZY))
    }

    fn interpret<'p, E: Effects<'p>>(&'p self, fx: &mut E, args: &[E::Value]) -> Eval<'p, E> {
        let language = &*self.language;
        let builder = match self.builder.get_or_init(|| self.builder()) {
            Ok(builder) => builder,
            Err(error) => return fx.unsupported(error.message()),
        };
        let args = fx.each(self.unknowns.iter().zip(args), |fx, (unknown, arg)| {
            builder.argument(language, fx, unknown.sort, arg)
        })?;
        let Target::Function(function, _, Some(errors)) = &self.target else {
            let faults = if self.laziness.partial { Faults::UndefinedKept } else { Faults::Thrown };
            return self.result_on(fx, &args, builder.dissector(language, faults));
        };
        let (errors, (args, probes)) = (*errors, args.split_at(args.len() - function.probes.len()));
        let body = |fx: &mut E| {
            let result =
                self.result_on(fx, args, builder.dissector(language, Faults::Kept(errors)))?;
            language.observe(fx, function, &result, probes)
        };
        fx.catch(body, |fx, error| {
            let seen = |fx: &mut E| errors.seen(language, fx, error);
            let seen =
                if self.laziness.partial { unless_undefined(fx, error, seen) } else { seen(fx) }?;
            fx.throw(&seen)
        })
    }

    /// The result, which is taken apart if it is lazy.
    fn result_on<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        args: &[E::Value],
        dissector: Dissector<'p, L>,
    ) -> Eval<'p, E> {
        let language = &*self.language;
        let result = match &self.target {
            Target::Query(query) | Target::Function(_, Some(query), _) => {
                language.eval(fx, query, args)?
            }
            Target::Function(function, None, _) if !L::IS_LAZY => {
                language.call(fx, function, args)?
            }
            // Inside a thunk, what the call forces does not pass for a part of its result.
            Target::Function(function, None, _) => {
                let args = args.to_vec();
                let thunk = fx.delay(move |fx| language.call(fx, function, &args))?;
                fx.force(&thunk)?
            }
        };
        if !L::IS_LAZY {
            return Ok(result);
        }
        dissector.value(fx, self.result(), &result, self.laziness.whole)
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
        let target = Target::Function(function, call, observed);
        StartOf::shared(self.language.clone(), target, self.laziness)
    }

    fn laziness(&self) -> Laziness {
        self.laziness
    }

    fn lazily(&self, laziness: Laziness) -> Arc<dyn Start> {
        let target = match &self.target {
            Target::Function(function, call, observed) => {
                Target::Function(function.clone(), call.clone(), *observed)
            }
            Target::Query(query) => Target::Query(query.clone()),
        };
        StartOf::shared(self.language.clone(), target, laziness)
    }

    fn constructors(&self, sort: Name) -> Vec<Constructor> {
        let partial = self.partial_sorts.0.get(&sort).cloned();
        partial.unwrap_or_else(|| self.language.constructors(sort))
    }

    fn limit(&self) -> Option<u64> {
        if let Target::Query(query) = &self.target { query.limit } else { None }
    }

    fn call(&self) -> Option<&(Name, Vec<Span>)> {
        if let Target::Query(query) = &self.target { query.call.as_ref() } else { None }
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

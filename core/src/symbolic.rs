//! The meaning that runs a program on unknowns, along one path.
//!
//! It is the machine's specification: at each test it tries both answers on a copy of the
//! constraints, and if both are possible it follows its [`Route`].

use std::sync::Arc;

use crate::arith::Solver;
use crate::bounds::Bounds;
use crate::direct::{Choice, Direct, Value, World};
use crate::effects::{Exit, Shape};
use crate::fact::Fact;
use crate::int::{Int, IntOp, Width};
use crate::language::Unknown;
use crate::outcome::Outcome;
use crate::path::{Apart, Constraints, Describer, Example, Guide, Path, Shortcut};
use crate::sort::{Sort, Sorts};
use crate::source::Span;
use crate::term::Term;
use crate::watch::Stop;

/// The meaning that runs a program on unknowns, along the one path that a [`Route`] picks.
///
/// ```
/// use forkwise_core::{Bounds, Effects, Route, Sorts, Symbolic, Term, Unknown};
///
/// let follow = |route| {
///     let unknowns = [Unknown::from("x")];
///     Symbolic::trace(&unknowns, Sorts::default(), route, &Bounds::default(), |fx, args| {
///         let seven = fx.int(7)?;
///         fx.equal(&args[0], &seven)
///     })
/// };
/// let first = follow(Route::first());
/// assert_eq!(first.example.as_ref().unwrap().args, [Term::int(7)]);
/// let second = follow(first.next_route().unwrap());
/// assert!(second.next_route().is_none());
/// ```
pub type Symbolic<'p> = Direct<'p, Follower>;

/// Which way a [`Symbolic`] run goes at each fork.
#[derive(Clone, Debug, Default)]
pub struct Route {
    decisions: Vec<bool>,
    known: Option<(Vec<Term>, Vec<Int>)>,
}

impl Route {
    /// Takes the first arm of every fork.
    pub fn first() -> Route {
        Route::default()
    }

    /// Takes the first arm where `decisions` has `true` or has run out, and otherwise the second.
    pub fn decisions(decisions: impl IntoIterator<Item = bool>) -> Route {
        Route { decisions: decisions.into_iter().collect(), known: None }
    }

    /// Takes the path that these arguments and this input sequence take. Where they leave both arms
    /// of a fork open, it takes the first.
    pub fn of(args: Vec<Term>, input: Vec<Int>) -> Route {
        Route { decisions: Vec::new(), known: Some((args, input)) }
    }
}

/// A place where a [`Symbolic`] run could have gone two ways.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fork {
    /// Where it is in the source.
    pub at: Span,
    /// Whether the run took the first arm.
    pub first: bool,
    /// What the run took to be true from there on. A choice has no fact.
    pub fact: Option<Fact>,
    /// Where the unknowns of `fact` come from, if no earlier fork has said.
    pub given: Vec<Fact>,
}

/// A finished [`Symbolic`] run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// Its forks, in order.
    pub forks: Vec<Fork>,
    /// How it ended, in the names that the forks use.
    pub outcome: Outcome,
    /// Values that take it, unless the solver gave up.
    pub example: Option<Example>,
    path: Path,
    searches: u64,
}

/// How many of the tests of `trace` took a search through all of the path before them.
pub fn searches(trace: &Trace) -> u64 {
    trace.searches
}

#[doc(hidden)]
impl From<Trace> for Path {
    fn from(trace: Trace) -> Path {
        trace.path
    }
}

impl Trace {
    /// The route of the next path in depth-first order, if there is one.
    pub fn next_route(&self) -> Option<Route> {
        let last = self.forks.iter().rposition(|fork| fork.first)?;
        Some(Route::decisions(self.forks[..last].iter().map(|fork| fork.first).chain([false])))
    }
}

/// The constraints and the route of a [`Symbolic`] run.
pub struct Follower {
    path: Path,
    route: Route,
    /// Empty unless the route is that of known values.
    guide: Guide,
    apart: Apart,
    forks: Vec<Fork>,
    solver: Solver,
    searches: u64,
}

impl<'p> Symbolic<'p> {
    /// Runs `body` on `unknowns`, whose sorts are among `sorts`.
    pub fn trace(
        unknowns: &[Unknown],
        sorts: Sorts,
        route: Route,
        bounds: &Bounds,
        body: impl FnOnce(&mut Self, &[Value<'p, Follower>]) -> Result<Value<'p, Follower>, Exit>,
    ) -> Trace {
        let sorts = Arc::new(sorts);
        let mut constraints = Constraints::new(sorts.clone(), Default::default());
        let args: Vec<_> = unknowns.iter().map(|unknown| constraints.fresh(unknown.sort)).collect();
        let (mut guide, known) = (Guide::default(), route.known.iter().flat_map(|it| &it.0));
        if unknowns.iter().zip(known.clone()).all(|(it, value)| sorts.contains(it.sort, value)) {
            args.iter().zip(known).for_each(|(arg, value)| guide.learn(arg, value));
        }
        let sorts = unknowns.iter().map(|unknown| unknown.sort).collect();
        let path = Path { args: args.clone(), sorts, constraints, ..Path::default() };
        let solver = Solver::new(bounds.watch().clone(), None);
        let (apart, forks, searches) = Default::default();
        let follower = Follower { path, route, guide, apart, forks, solver, searches };
        let mut fx = Direct::new(follower, bounds.clone());
        let outcome = fx.run(&args, body);
        fx.world.finish(unknowns, outcome)
    }
}

impl Follower {
    fn finish(&mut self, unknowns: &[Unknown], outcome: Outcome) -> Trace {
        let mut path = std::mem::take(&mut self.path);
        path.outcomes.push(outcome.map(|term| path.constraints.resolve(term)));
        let mut describer = Describer::stepwise(&path.constraints);
        for (id, unknown) in (0..).zip(unknowns) {
            describer.call_unresolved(id, unknown.name);
        }
        for (number, term) in (1..).zip(&path.input) {
            if let Term::Unknown(id) = term {
                describer.call_unresolved(*id, (&format!("input{number}")).into());
            }
        }
        let mut forks = std::mem::take(&mut self.forks);
        let wholes = describer.wholes();
        for Fork { fact, given, .. } in &mut forks {
            let Some(fact) = fact else { continue };
            let tested = if let Fact::Equal(_, Term::Data(..)) = fact { 1 } else { usize::MAX };
            for term in fact.terms().into_iter().take(tested) {
                given.extend(describer.introduce(term, &wholes));
            }
            *fact = fact.map(|term| describer.unresolved(term));
        }
        let outcome = outcome.map(|term| describer.term(term));
        let example = path.example(&mut self.solver).ok().flatten();
        Trace { forks, outcome, path, example, searches: self.searches }
    }

    /// The path narrowed by `fact`, if some values take that.
    fn narrowed(&mut self, path: &Path, fact: &Fact) -> Result<Option<Path>, Outcome> {
        let Some(path) = path.clone().assume(fact) else { return Ok(None) };
        let example = path.example(&mut self.solver).map_err(Outcome::Exhausted)?;
        Ok(example.map(|_| path))
    }

    /// As [`World::decide`], if the known arguments say which way to go and that takes no search.
    fn decide_quickly(&mut self, fact: &Fact, contrary: &Fact, at: Span) -> Option<bool> {
        let first = self.guide.holds(fact)?;
        let Follower { path: Path { constraints, .. }, apart, solver, .. } = self;
        let mut shortcut = Shortcut { constraints, apart, solver };
        let (taken, other) = if first { (fact, contrary) } else { (contrary, fact) };
        let is_fork = shortcut.allows(other)?;
        let mut shown = taken.map(|term| shortcut.constraints.resolve(term));
        if let Fact::Is(term, Shape::Data(..)) = taken {
            shortcut.assume(taken);
            shown = Fact::Equal(term.clone(), self.path.constraints.resolve(term));
        } else if is_fork {
            shortcut.assume(taken);
        }
        self.forks.extend(is_fork.then_some(Fork {
            at,
            first,
            fact: Some(shown),
            given: Vec::new(),
        }));
        Some(first)
    }

    fn decide_by_search(&mut self, fact: Fact, contrary: Fact, at: Span) -> Result<bool, Outcome> {
        self.apart.forget();
        self.searches += 1;
        let before = self.path.clone();
        let (yes, no) = match (self.narrowed(&before, &fact)?, self.narrowed(&before, &contrary)?) {
            (Some(yes), Some(no)) => (yes, no),
            // Only a fact about a shape says more than was known: it names the fields.
            (Some(yes), None) if matches!(fact, Fact::Is(_, Shape::Data(..))) => {
                self.path = yes;
                return Ok(true);
            }
            (None, None) => return Err(Outcome::Exhausted(Stop::Solver)),
            (yes, _) => return Ok(yes.is_some()),
        };
        let first = self.takes(&yes)?;
        let resolved = |fact: &Fact| fact.map(|term| before.constraints.resolve(term));
        let fact = match fact {
            _ if !first => resolved(&contrary),
            Fact::Is(term, Shape::Data(..)) => {
                Fact::Equal(term.clone(), yes.constraints.resolve(&term))
            }
            fact => resolved(&fact),
        };
        self.forks.push(Fork { at, first, fact: Some(fact), given: Vec::new() });
        self.path = if first { yes } else { no };
        Ok(first)
    }

    /// Whether the route takes `first`, the path of a fork's first arm.
    fn takes(&mut self, first: &Path) -> Result<bool, Outcome> {
        let Some((args, input)) = &self.route.known else {
            return Ok(self.route.decisions.get(self.forks.len()).copied().unwrap_or(true));
        };
        let own =
            first.args.iter().take(args.len()).chain(first.input.iter().take(input.len())).cloned();
        let given = args.iter().cloned().chain(input.iter().take(first.input.len()).map(Term::int));
        let fact = Fact::Equal(Term::data("", own), Term::data("", given));
        Ok(self.narrowed(first, &fact)?.is_some())
    }
}

impl World for Follower {
    fn choose(&mut self, at: Span) -> Result<bool, Outcome> {
        let first = self.takes(&self.path.clone())?;
        self.forks.push(Fork { at, first, fact: None, given: Vec::new() });
        self.path.choices.push(if first { Choice::Left } else { Choice::Right });
        Ok(first)
    }

    fn unknown(&mut self, sort: Sort, _: Span) -> Result<Term, Outcome> {
        let unknown = self.path.constraints.fresh(sort);
        self.path.choices.push(Choice::Value(unknown.clone()));
        Ok(unknown)
    }

    fn input(&mut self, width: Width, _: Span) -> Result<Term, Outcome> {
        let unknown = self.path.constraints.fresh(Sort::Int(width));
        let given = self.route.known.as_ref().and_then(|it| it.1.get(self.path.input.len()));
        if let Some(value) = given.filter(|it| width.contains(it)) {
            self.guide.learn(&unknown, &Term::int(value));
        }
        self.path.input.push(unknown.clone());
        Ok(unknown)
    }

    fn binding(&self, id: u32) -> Option<&Term> {
        self.path.constraints.binding(id)
    }

    fn decide(&mut self, fact: Fact, contrary: Fact, at: Span) -> Result<bool, Outcome> {
        let first = match self.decide_quickly(&fact, &contrary, at) {
            Some(first) => first,
            None => self.decide_by_search(fact.clone(), contrary, at)?,
        };
        if first
            && let Fact::Is(term, Shape::Data(..)) = &fact
            && let Some(value) = self.guide.value(term).cloned()
        {
            self.guide.learn(&self.path.constraints.resolve(term), &value);
        }
        Ok(first)
    }

    fn define(&mut self, op: IntOp, width: Width, a: &Term, b: &Term) -> Term {
        let result = self.path.constraints.define(op, width, a, b);
        self.guide.define(&result, op, width, a, b);
        result
    }

    fn add_entry(&mut self, id: u32, arguments: Term) -> bool {
        self.path.constraints.add_entry(id, arguments)
    }

    fn is_untyped(&self, id: u32) -> bool {
        self.path.constraints.is_untyped(id)
    }
}

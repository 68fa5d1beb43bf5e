//! Chooses among the terms of one name.

use super::adapt::Want;
use super::calls::{Argument, Call, Operand, place_arguments};
use super::numbers::Number;
use super::scopes::{ScopeId, Terms};
use super::symbols::{SymbolId, SymbolKind};
use super::types::Type;
use super::{Compiler, Typed};
use crate::ir::{Expr, Statement};
use crate::syntax::ast::{self, ExprKind};
use forkwise_core::{Pattern, Span};

/// How well an argument suits a parameter, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Subtype,
    Widened,
    Converted,
    No,
}

/// A method that may be meant, with the type of the parameter for each argument of the first list.
struct Candidate {
    symbol: SymbolId,
    types: Vec<Type>,
    /// It needs defaults or repetition.
    stretched: bool,
}

impl<'a> Compiler<'a> {
    /// The value of the `val` or object among `terms`.
    pub(super) fn stable(&mut self, terms: Terms, span: Span, scope: ScopeId) -> Typed {
        self.apply(terms, Call::new(span, scope))
    }

    pub(super) fn apply(&mut self, terms: Terms, mut call: Call<'a>) -> Typed {
        let Terms { symbols, receiver } = terms;
        if let [only] = symbols[..] {
            return self.apply_one(only, receiver, call);
        }
        let wants_function = self.as_function(&call.expected).map(|(params, _)| params);
        let stand_ins = wants_function.as_ref().filter(|_| call.lists.is_empty());
        let stand_ins: Option<Vec<_>> = stand_ins.map(|params| {
            params.iter().map(|ty| Typed::new(Expr::unit(), ty.clone()).into()).collect()
        });
        let Some(args) = stand_ins.as_deref().or(call.lists.front().map(|list| &list.args[..]))
        else {
            let needs = |this: &mut Self, symbol: &SymbolId| {
                this.method(*symbol).explicit().map(|it| it.params.len() + 1).sum::<usize>()
            };
            let least = symbols
                .iter()
                .copied()
                .min_by_key(|symbol| needs(self, symbol))
                .unwrap_or(symbols[0]);
            return self.apply_one(least, receiver, call);
        };
        let mut candidates: Vec<_> =
            symbols.iter().filter_map(|it| self.candidate(*it, receiver.as_ref(), args)).collect();
        if candidates.len() > 1 && stand_ins.is_none() {
            self.type_arguments(&mut call, &candidates);
        }
        let args = stand_ins
            .as_deref()
            .or(call.lists.front().map(|list| &list.args[..]))
            .unwrap_or_default();
        if candidates.len() > 1 {
            self.rank(&mut candidates, args, call.scope);
        }
        let is_open =
            |arg: &Argument| matches!(&arg.value, Operand::Done(value) if value.ty.is_unknown());
        match &candidates[..] {
            [] => {
                let takes = |this: &mut Self, it: &SymbolId| {
                    this.method(*it).explicit().next().map(|list| list.params.len())
                };
                let value = symbols.iter().find(|it| takes(self, it).is_none());
                let single = value.or_else(|| symbols.iter().find(|it| takes(self, it) == Some(1)));
                self.apply_one(*single.unwrap_or(&symbols[0]), receiver, call)
            }
            [_, _, ..] if args.iter().any(is_open) && stand_ins.is_none() => {
                self.choose_later(&candidates, receiver, call)
            }
            [best, ..] => self.apply_one(best.symbol, receiver, call),
        }
    }

    fn candidate(
        &mut self,
        symbol: SymbolId,
        receiver: Option<&Typed>,
        args: &[Argument<'a>],
    ) -> Option<Candidate> {
        let method = self.method(symbol);
        let params = &method.explicit().next()?.params;
        let places =
            place_arguments(args, params, matches!(self[symbol].kind, SymbolKind::Copy(_))).ok()?;
        let ty = |place: usize| {
            let ty = self.instantiated(&params[place].ty, symbol, receiver);
            ty.replace(&mut |part| matches!(part, Type::Variable(_)).then_some(Type::Unknown))
        };
        let stretched = args.len() != params.len() || params.iter().any(|param| param.repeated);
        Some(Candidate { symbol, types: places.into_iter().map(ty).collect(), stretched })
    }

    /// Whether some of `terms` can take the first list of `call`, going by numbers alone.
    pub(super) fn may_apply(&mut self, terms: &Terms, call: &Call<'a>) -> bool {
        let Some(list) = call.lists.front() else { return true };
        terms.symbols.iter().any(|&symbol| {
            let takes = self.method(symbol).explicit().next().map(|list| list.params.len());
            takes.is_none_or(|count| count == 1)
                || self.candidate(symbol, None, &list.args).is_some()
        })
    }

    /// Types the arguments that need no expected type, or whose expected type is agreed on.
    fn type_arguments(&mut self, call: &mut Call<'a>, candidates: &[Candidate]) {
        for (index, arg) in call.lists[0].args.iter_mut().enumerate() {
            let first = &candidates[0].types[index];
            let is_agreed = candidates.iter().all(|it| it.types[index] == *first);
            if let (Operand::Syntax(expr), false) =
                (&arg.value, arg.value.is_function() || is_agreed)
            {
                let function = candidates
                    .iter()
                    .map(|it| &it.types[index])
                    .find(|it| self.as_function(it).is_some());
                let is_name = matches!(expr.kind, ExprKind::Name(_) | ExprKind::Select(..));
                let hint = function.filter(|_| {
                    is_name
                        && candidates
                            .iter()
                            .all(|it| it.types[index].class() == function.and_then(Type::class))
                });
                arg.value = Operand::Done(self.typed(
                    expr,
                    call.scope,
                    &Want::hinted(hint.cloned().unwrap_or_default()),
                ));
            }
        }
    }

    /// Keeps the candidates that fit best, and puts the most specific first.
    fn rank(&mut self, candidates: &mut Vec<Candidate>, args: &[Argument<'a>], scope: ScopeId) {
        let fit = |candidate: &Candidate| {
            let each = args
                .iter()
                .zip(&candidate.types)
                .map(|(arg, ty)| self.argument_fit(arg, ty, scope));
            each.max().unwrap_or(Fit::Subtype)
        };
        let fits: Vec<_> = candidates.iter().map(fit).collect();
        let best = fits.iter().copied().min().unwrap_or(Fit::No).max(Fit::Widened);
        let mut ranked: Vec<_> =
            std::mem::take(candidates).into_iter().zip(fits).filter(|it| it.1 <= best).collect();
        let mut beaten = |(candidate, _): &(Candidate, Fit)| {
            let beats = |other: &&(Candidate, Fit)| {
                candidate.types.iter().zip(&other.0.types).any(|(own, other)| {
                    own.class().is_none() && other.class().is_some()
                        || self.fit(own, other, scope) > Fit::Widened
                })
            };
            ranked.iter().filter(beats).count()
        };
        let losses: Vec<_> = ranked.iter().map(&mut beaten).collect();
        let mut order: Vec<_> = ranked.drain(..).zip(losses).collect();
        order.sort_by_key(|((candidate, _), losses)| (candidate.stretched, *losses));
        candidates.extend(order.into_iter().map(|it| it.0.0));
    }

    fn argument_fit(&mut self, arg: &Argument<'a>, wanted: &Type, scope: ScopeId) -> Fit {
        let arity = match &arg.value {
            Operand::Done(_) if arg.splat => return Fit::Subtype,
            Operand::Done(value) => return self.fit(&value.ty, wanted, scope),
            Operand::Syntax(ast::Expr { kind: ExprKind::Lambda(params, _), .. }) => {
                Some(params.len())
            }
            value if value.is_function() => None,
            _ => return Fit::Subtype,
        };
        match (self.as_function(wanted), wanted.class()) {
            (Some((params, _)), _) if arity.is_none_or(|it| it == params.len()) => Fit::Subtype,
            (Some((params, _)), _) if params.len() == 1 => Fit::Converted,
            (None, Some(class)) if class == self.known.partial || class == self.known.any => {
                Fit::Subtype
            }
            (None, None) => Fit::Subtype,
            _ => Fit::No,
        }
    }

    pub(super) fn fit(&mut self, actual: &Type, wanted: &Type, scope: ScopeId) -> Fit {
        let numbers = self.number(actual).zip(self.number(wanted));
        if self.may_conform(actual, wanted) {
            Fit::Subtype
        } else if numbers.is_some_and(|(from, to)| from.widens_to(to)) {
            Fit::Widened
        } else if wanted.class().is_some_and(|class| {
            self.conversion(actual, scope, |this, result| this.derives(result, class)).is_some()
        }) {
            Fit::Converted
        } else {
            Fit::No
        }
    }

    /// Calls the first of `candidates` that the classes of the arguments turn out to suit.
    fn choose_later(
        &mut self,
        candidates: &[Candidate],
        mut receiver: Option<Typed>,
        mut call: Call<'a>,
    ) -> Typed {
        let mut statements: Vec<Statement> = Vec::new();
        let done = call.lists[0].args.iter_mut().filter_map(|arg| {
            if let Operand::Done(value) = &mut arg.value { Some(value) } else { None }
        });
        for value in receiver.iter_mut().chain(done) {
            value.expr =
                self.hold(std::mem::replace(&mut value.expr, Expr::unit()), &mut statements);
        }
        let reported = self.errors.len();
        let mut chosen: Option<Typed> = None;
        for candidate in candidates.iter().rev() {
            let mut result = self.apply_one(candidate.symbol, receiver.clone(), call.clone());
            if let Some(otherwise) = chosen {
                let test = |(arg, ty): (&Argument, &Type)| match &arg.value {
                    Operand::Done(value) if value.ty.is_unknown() && !arg.splat => {
                        self.suits(value.expr.clone(), ty)
                    }
                    _ => None,
                };
                let tests = call.lists[0].args.iter().zip(&candidate.types).filter_map(test);
                if let Some(test) = tests.reduce(Expr::and) {
                    result = Typed::new(
                        test.branch(result.expr, otherwise.expr),
                        self.join(&result.ty, &otherwise.ty),
                    );
                }
            }
            chosen = Some(result);
        }
        self.errors.truncate(reported);
        chosen.expect("there are candidates").map(|expr| expr.after(statements))
    }

    /// The test that `value` may be passed as a `ty`, if any is needed.
    fn suits(&mut self, value: Expr, ty: &Type) -> Option<Expr> {
        if let Some(kind) = self.number(ty) {
            let narrower = Number::ALL.into_iter().filter(|it| it.widens_to(kind));
            return Some(
                value.fits(Pattern::Or(narrower.map(|it| it.pattern(Pattern::Any)).collect())),
            );
        }
        Some(self.is_instance(value, ty.class().filter(|it| *it != self.known.any)?))
    }
}

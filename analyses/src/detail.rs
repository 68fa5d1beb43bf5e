//! What helps a reader with a finding, worked out by running it again.

use forkwise_core::internal::Calls;
use forkwise_core::{Entry, Errors, Name, Outcome, Run, Span, Term, recurse};

use crate::options::Options;
use crate::replay::run;
use crate::report::Witness;

/// Where an outcome came from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Origin {
    /// The user's functions that led to what was thrown, innermost first, each with the place of its
    /// call.
    pub calls: Vec<(Name, Span)>,
    /// The lazy result, if the error hides in a part of it. [`Term::as_thrown`] knows such a part.
    pub result: Option<Term>,
}

/// A larger result shows only the way to its first error.
const LARGEST_RESULT: u64 = 40;

/// The most runs that finding a shape takes.
const MOST_TRIALS: u32 = 400;

/// The origin of `outcome`, which `entry` gives on `witness`. It is empty unless the language is lazy,
/// where an error comes out far from the call that caused it.
pub(crate) fn origin(
    entry: &Entry,
    witness: &Witness,
    outcome: &Outcome,
    options: &Options,
) -> Origin {
    if !matches!(outcome, Outcome::Throws(..)) || !entry.program().is_lazy() {
        return Origin::default();
    }
    let mut calls = entry.call_stack(&witness.args, witness.oracle(), &options.detail_bounds());
    // No place in the source calls the entry.
    if let Some((_, place)) = calls.last_mut().filter(|it| it.1 == entry.span()) {
        *place = Span::default();
    }
    // The error may hide in a part that comparisons do not look at.
    let mut whole = entry.function().cloned();
    whole.iter_mut().for_each(|function| function.observed = None);
    let entry = whole.map_or_else(|| entry.clone(), |function| entry.as_result_of(&function));
    let result = match run(&entry.observed(Errors::ByKind), witness, &options.detail_bounds()) {
        Ok(Run { outcome: Outcome::Returns(result), .. }) => Some(result),
        _ => None,
    };
    let abridge = |result: Term| {
        let way = way_to_error(&result)?;
        Some(if result.size() > LARGEST_RESULT { way } else { result })
    };
    Origin { calls, result: result.and_then(abridge) }
}

/// `term`, with `_` for each part that is not on the way to its first error.
fn way_to_error(term: &Term) -> Option<Term> {
    let Term::Data(name, fields) = term else { return None };
    if term.as_thrown().is_some() {
        return Some(term.clone());
    }
    let way = |(index, field)| Some((index, way_to_error(field)?));
    let (found, way) = recurse(|| fields.iter().enumerate().find_map(way))?;
    let part = |index| if index == found { way.clone() } else { Term::Any };
    Some(Term::data(name, (0..fields.len()).map(part)))
}

/// The arguments of `witness`, with `_` for each part that none of `versions` demands. Only a lazy
/// language has a shape.
pub(crate) fn shape(versions: &[Entry], witness: &Witness, options: &Options) -> Option<Vec<Term>> {
    let bounds = options.detail_bounds();
    // A run that forces `_` ends at once, and otherwise goes as it did.
    let runs = |args: &[Term]| -> Option<Vec<_>> {
        let witness = Witness { args: args.to_vec(), ..witness.clone() };
        let runs = versions.iter().map(|version| run(version, &witness, &bounds).ok());
        runs.map(|run| run.map(|run| (run.outcome, run.steps))).collect()
    };
    let whole = versions[0].program().is_lazy().then(|| runs(&witness.args))??;
    let demands = versions.iter().zip(&whole).map(|(version, (outcome, steps))| {
        let (run, forced) = version.demands(&witness.args, witness.oracle().padded(), &bounds);
        (run.outcome == *outcome && run.steps == *steps).then_some(forced)
    });
    let either = |a: Vec<bool>, b| a.into_iter().zip(b).map(|(a, b): (_, bool)| a || b).collect();
    if let Some(forced) = demands.reduce(|a, b| Some(either(a?, b?))).flatten() {
        let mut forced = forced.into_iter();
        return Some(witness.args.iter().map(|arg| only_forced(arg, &mut forced)).collect());
    }
    // The language takes some part to be a value already, so each is hidden in turn.
    let mut trials = 0;
    let mut goes_as_before = |args: &[Term]| {
        trials += 1;
        trials <= MOST_TRIALS && runs(args).as_ref() == Some(&whole)
    };
    Some(hide_each(&witness.args, &mut goes_as_before))
}

/// `term`, with `_` for each part that was not `forced`, which is as [`Calls::demands`] gives it.
fn only_forced(term: &Term, forced: &mut impl Iterator<Item = bool>) -> Term {
    let is_forced = forced.next() == Some(true);
    let shown = match term {
        Term::Data(name, fields) if term.as_table().is_none() => {
            recurse(|| Term::data(name, fields.iter().map(|field| only_forced(field, forced))))
        }
        _ => term.clone(),
    };
    if is_forced { shown } else { Term::Any }
}

/// `terms`, with as many parts hidden as `allows`, outermost first.
fn hide_each(terms: &[Term], allows: &mut dyn FnMut(&[Term]) -> bool) -> Vec<Term> {
    let mut terms = terms.to_vec();
    for index in 0..terms.len() {
        let mut allows_here =
            |new| allows(&[&terms[..index], &[new], &terms[index + 1..]].concat());
        let hidden = match &terms[index] {
            _ if allows_here(Term::Any) => Term::Any,
            term @ Term::Data(name, fields) if term.as_table().is_none() => {
                let mut allows = |fields: &[Term]| allows_here(Term::data(name, fields.to_vec()));
                Term::data(name, recurse(|| hide_each(fields, &mut allows)))
            }
            term => term.clone(),
        };
        terms[index] = hidden;
    }
    terms
}

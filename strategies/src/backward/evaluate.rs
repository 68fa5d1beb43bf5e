//! The demand-driven interpreter (section 4): lookup with the input fixed, so that nothing forks.

use std::fmt;

use forkwise_core::{Bounds, Diagnostic, Entry, Int, Outcome, Span, Stop, Term, recurse};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Subject;
use super::endings::State;
use super::graph::Definition;
use super::input::Source;
use super::path::Path;
use super::place::{Place, Value};

/// The steps between two looks at the watch.
const SLICE: u64 = 4_096;

/// The most nodes of a value in a [`Lookup`].
const LARGEST_SHOWN: u64 = 40;

/// A finished run of the demand-driven interpreter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluation {
    /// How it ended.
    pub outcome: Outcome,
    /// The calls and loop turns that it made.
    pub steps: u64,
    /// What it printed.
    pub output: Vec<Term>,
    /// The first of the lookups that gave its result, each followed by those that it needed.
    pub lookups: Vec<Lookup>,
    /// Whether there are more than those.
    pub has_more_lookups: bool,
}

/// One lookup of a run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lookup {
    /// How many lookups it is inside.
    pub depth: usize,
    /// The variable or the expression that was looked up.
    pub at: Span,
    /// The calls and loops that this is inside, innermost first.
    pub stack: Vec<Span>,
    /// How it was found.
    pub rule: Rule,
    /// What was found, with `_` for what is too large to show or was never needed.
    pub value: Term,
}

/// How a value is found. It displays as a few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// It is a constant, a constructor, a function or a cell, made here.
    Value,
    /// It comes from outside the program.
    Input,
    /// An operator makes it from its operands.
    Operator,
    /// It is a parameter, so it is looked up where the function was called.
    Parameter,
    /// It is a free variable, so it is looked up where the function was defined.
    NonLocal,
    /// It is the result of a call or a thunk, so it is looked up at the end of the body.
    Call,
    /// It is the result of one of several blocks, so it is looked up at the end of that.
    Conditional,
    /// It is a field, so it is looked up where the constructor was applied.
    Field,
    /// A jump, a throw or a write gave it, so it is looked up there.
    Transfer,
    /// It has been looked up before.
    Cached,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Rule::Value => "value",
            Rule::Input => "input",
            Rule::Operator => "operator",
            Rule::Parameter => "parameter",
            Rule::NonLocal => "non-local",
            Rule::Call => "call",
            Rule::Conditional => "conditional",
            Rule::Field => "field",
            Rule::Transfer => "transfer",
            Rule::Cached => "cached",
        })
    }
}

/// Runs `entry` on `args` and `input` with no environment: each
/// value is looked up backward from its use. The outcome is that of a forward run, but every frame
/// is kept to the end, a tail call's too.
///
/// It records at most `lookups` lookups. They name variables if `entry` is
/// [`marked`](Entry::marked).
pub fn evaluate(
    entry: &Entry,
    args: &[Term],
    input: &[Int],
    bounds: &Bounds,
    lookups: usize,
) -> Result<Evaluation, Diagnostic> {
    if args.len() != entry.unknowns().len() || !args.iter().all(Term::is_known) {
        let (title, count) = (entry.title(), entry.unknowns().len());
        return Err(Diagnostic::new(format!("`{title}` takes {count} known values")));
    }
    let subject = match Subject::new(entry, bounds.clone())? {
        Ok(subject) => subject,
        Err(stop) => {
            let (outcome, (output, lookups)) = (Outcome::Exhausted(stop), Default::default());
            return Ok(Evaluation { outcome, steps: 0, output, lookups, has_more_lookups: false });
        }
    };
    let mut path = Path::new(&subject, Some(args.to_vec()), Source::Sequence(input.into()));
    path.start_walk();
    let ending = run(&mut path);
    let (steps, printed) = (path.walk().calls, std::mem::take(&mut path.walk().output));
    let mut reader = Reader { path: &mut path, terms: FxHashMap::default() };
    let outcome = match ending.clone().map(|(result, thrown)| (reader.term(result), thrown)) {
        Ok((Ok(value), None)) => Outcome::Returns(value),
        Ok((Ok(error), Some(at))) => Outcome::Throws(error, at),
        Ok((Err(stop), _)) => Outcome::Exhausted(stop),
        Err(Outcome::Unsupported(error)) => Outcome::Unsupported(entry.place(error)),
        Err(outcome) => outcome,
    };
    let output = printed.into_iter().filter_map(|place| reader.term(place).ok()).collect();
    let recorded = ending.map(|(result, _)| record(&path, result, lookups));
    let (lookups, has_more_lookups) = recorded.unwrap_or_default();
    Ok(Evaluation { outcome, steps, output, lookups, has_more_lookups })
}

/// Walks to the end: the result or the uncaught error, and where that was thrown.
fn run(path: &mut Path) -> Result<(Place, Option<Span>), Outcome> {
    let watch = path.subject.bounds.watch();
    loop {
        match path.advance(SLICE) {
            State::Paused if path.bytes > watch.memory() => {
                return Err(Outcome::Exhausted(Stop::Memory));
            }
            State::Paused => watch.poll().map_err(Outcome::Exhausted)?,
            State::Finished(result, thrown) => return Ok((result, thrown)),
            State::Ended(outcome) => return Err(outcome),
            State::Fork(_) | State::Settled | State::Refuted => {
                let bug = "backward lookup lost its way on known values: this is a fault of ours";
                return Err(Outcome::Unsupported(Diagnostic::new(bug)));
            }
        }
    }
}

/// Takes a value out of a finished run.
struct Reader<'p, 's> {
    path: &'p mut Path<'s>,
    /// By origin. A cell is `Term::Opaque` while its own content is being read.
    terms: FxHashMap<Place, Term>,
}

impl Reader<'_, '_> {
    fn term(&mut self, place: Place) -> Result<Term, Stop> {
        let value = self.path.find_now(place).ok_or(Stop::Unsupported)?;
        let (Value::Data(origin) | Value::Cell(origin)) = value else {
            return Ok(if let Value::Term(term) = value { term } else { Term::Opaque });
        };
        if let Some(term) = self.terms.get(&origin) {
            return Ok(term.clone());
        }
        let term = if let Value::Cell(_) = value {
            self.terms.insert(origin, Term::Opaque);
            let content = self.path.content(origin);
            content.map_or(Ok(Term::boolean(false)), |content| recurse(|| self.term(content)))?
        } else {
            let (name, fields) = self.path.fields(origin);
            Term::Data(
                name,
                recurse(|| fields.iter().map(|it| self.term(*it)).collect::<Result<_, _>>())?,
            )
        };
        self.terms.insert(origin, term.clone());
        if term.size() > Term::MAX_NODES { Err(Stop::Memory) } else { Ok(term) }
    }
}

/// The first `limit` lookups that `result` needed, and whether there are more.
fn record(path: &Path, result: Place, limit: usize) -> (Vec<Lookup>, bool) {
    let (mut lookups, mut seen) = (Vec::new(), FxHashSet::default());
    let mut work = vec![(result, None, 0)];
    while let Some((place, name, depth)) = work.pop() {
        let Some(value) = path.value(place) else { continue };
        let at = name.unwrap_or(path.graph[place.var].at);
        let Some((rule, needed)) = reason(path, place) else {
            // A use of a variable lends its name to the lookup of the definition.
            work.extend(
                path.node(place).and_then(|node| node.source).map(|it| (it, Some(at), depth)),
            );
            continue;
        };
        if lookups.len() == limit {
            return (lookups, true);
        }
        let rule = if seen.insert(place) || needed.is_empty() { rule } else { Rule::Cached };
        let stack = path.stack(place.frame).map(|site| path.graph[site.var].at).collect();
        let value = path.show(&value, &mut { LARGEST_SHOWN }).unwrap_or(Term::Any);
        lookups.push(Lookup { depth, at, stack, rule, value });
        if rule != Rule::Cached {
            let name = |next: Place| (next.var == place.var).then_some(at);
            work.extend(needed.into_iter().rev().map(|next| (next, name(next), depth + 1)));
        }
    }
    (lookups, false)
}

/// The rule that found `place`, and the lookups that it needed. An alias has none of its own.
fn reason(path: &Path, place: Place) -> Option<(Rule, Vec<Place>)> {
    let (graph, variable) = (path.graph, &path.graph[place.var]);
    let function = |site: Place| {
        let call = graph.call(site.var).filter(|call| call.direct.is_none())?;
        Some(path.place(site.frame, call.function))
    };
    let source = path.node(place).and_then(|node| node.source);
    if variable.procedure != path.frame(place.frame).procedure && source.is_some() {
        let function = path.frame(place.frame).caller.and_then(function);
        return Some((Rule::NonLocal, function.into_iter().chain(source).collect()));
    }
    let holder = graph[variable.block].holder.map(|(holder, _)| &graph[holder].definition);
    let (rule, operands) = match (&variable.definition, holder) {
        (Definition::Alias(_), _) => return None,
        (Definition::Input(_) | Definition::Unknown(_), _) => (Rule::Input, vec![]),
        (
            Definition::Equal(a, b) | Definition::Compare(_, a, b) | Definition::Arith(_, _, a, b),
            _,
        ) => (Rule::Operator, vec![*a, *b]),
        (Definition::Primitive(_, args), _) => (Rule::Operator, args.to_vec()),
        (Definition::Construct(_, fields), _) => (Rule::Value, fields.to_vec()),
        (Definition::Call(call), _) => (Rule::Call, vec![call.function]),
        (Definition::Force(thunk), _) => (Rule::Call, vec![*thunk]),
        (Definition::Switch(subject, ..), _) => (Rule::Conditional, vec![*subject]),
        (Definition::Join(_) | Definition::Catch(_) | Definition::Choose(_), _) => {
            (Rule::Conditional, vec![])
        }
        (Definition::Parameter, None) => (Rule::Parameter, vec![]),
        (Definition::Parameter, Some(Definition::Switch(subject, ..))) => {
            (Rule::Field, vec![*subject])
        }
        (Definition::Parameter | Definition::Read(_) | Definition::Write(..), _) => {
            (Rule::Transfer, vec![])
        }
        _ => (Rule::Value, vec![]),
    };
    Some((
        rule,
        operands.into_iter().map(|var| path.place(place.frame, var)).chain(source).collect(),
    ))
}

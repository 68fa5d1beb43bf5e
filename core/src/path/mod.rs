//! One path, as plain data: the inputs that take it, and how it ends.

mod apart;
mod boundaries;
mod constraints;
mod describe;
mod example;
mod shortcut;
pub(crate) mod solver;

use rustc_hash::FxHashMap;

pub(crate) use self::apart::Apart;
pub(crate) use self::constraints::{Constraints, within};
pub(crate) use self::describe::Describer;
pub(crate) use self::shortcut::{Guide, Shortcut};
use crate::arith::{NoModel, Solver};
use crate::direct::Choice;
use crate::fact::Fact;
use crate::int::Int;
use crate::language::Unknown;
use crate::outcome::Outcome;
use crate::sort::Sort;
use crate::term::Term;
use crate::watch::Stop;

/// A path through one or more runs on the same unknowns.
#[derive(Clone, Debug, Default)]
pub struct Path {
    pub(crate) args: Vec<Term>,
    /// Those that the arguments are declared with.
    pub(crate) sorts: Vec<Sort>,
    pub(crate) input: Vec<Term>,
    pub(crate) choices: Vec<Choice>,
    pub(crate) outcomes: Vec<Outcome>,
    pub(crate) constraints: Constraints,
}

/// Known values that take a path.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Example {
    /// A value for each parameter or unknown.
    pub args: Vec<Term>,
    /// The input sequence.
    pub input: Vec<Int>,
    /// The choices, in program order.
    pub choices: Vec<Choice>,
    /// What each finished run should give.
    pub outcomes: Vec<Outcome>,
}

impl Path {
    /// The outcome of each run that has ended. Its unknowns are numbered as [`assume`] takes them.
    ///
    /// [`assume`]: Self::assume
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// This path narrowed by a fact about its [`outcomes`](Self::outcomes), unless that is evidently
    /// impossible.
    pub fn assume(mut self, fact: &Fact) -> Option<Path> {
        self.constraints.assume(fact).then_some(self)
    }

    /// This path narrowed to the given arguments, unless they evidently do not take it.
    pub fn with_args(mut self, args: &[Term]) -> Option<Path> {
        let mut pairs = self.args.iter().cloned().zip(args.iter().cloned());
        pairs.all(|(own, arg)| self.constraints.assume(&Fact::Equal(own, arg))).then_some(self)
    }

    /// This path narrowed to an input sequence, which zeros follow, and to as many of its choices
    /// as are given, unless they evidently do not take it.
    pub fn with_oracle(mut self, input: &[Int], choices: &[Choice]) -> Option<Path> {
        let input = input.iter().map(Term::int).chain(std::iter::repeat(Term::int(0)));
        let mut pairs: Vec<_> = self.input.iter().cloned().zip(input).collect();
        for pair in self.choices.iter().zip(choices) {
            match pair {
                (Choice::Value(own), Choice::Value(it)) => pairs.push((own.clone(), it.clone())),
                (own, given) => (own == given).then_some(())?,
            }
        }
        pairs.into_iter().all(|(a, b)| self.constraints.assume(&Fact::Equal(a, b))).then_some(self)
    }

    /// The most general arguments that take the path, and what their unknown parts must meet.
    /// Those are numbered in order of appearance.
    pub fn general(&self) -> (Vec<Term>, Vec<Fact>) {
        let mut describer = Describer::new(&self.constraints);
        describer.declare(&self.args, &self.sorts);
        let args = self.args.iter().map(|arg| describer.term(arg)).collect();
        (args, describer.facts())
    }

    /// The arguments, with `_` for each part that the path does not fix.
    pub fn shape(&self) -> Vec<Term> {
        let (args, facts) = self.general();
        let mut count = FxHashMap::<u32, usize>::default();
        for part in args.iter().chain(facts.iter().flat_map(Fact::terms)).flat_map(Term::parts) {
            if let Term::Unknown(id) = part {
                *count.entry(*id).or_default() += 1;
            }
        }
        let mut hide = |id| if count[&id] == 1 { Term::Any } else { Term::Unknown(id) };
        args.iter().map(|arg| arg.replace_unknowns(&mut hide)).collect()
    }

    /// What the path takes to be true of `params`, and of `input1`, `input2` and so on.
    pub fn condition(&self, params: &[Unknown]) -> Vec<Fact> {
        self.describe(params, None).0
    }

    /// The [`condition`](Self::condition), and `value` in its terms.
    pub(crate) fn describe(
        &self,
        params: &[Unknown],
        value: Option<&Term>,
    ) -> (Vec<Fact>, Option<Term>) {
        let inputs = (1..=self.input.len()).map(|number| (&format!("input{number}")).into());
        let names = params.iter().map(|param| param.name).chain(inputs);
        let mut describer = Describer::new(&self.constraints);
        describer.declare(&self.args, &self.sorts);
        let widths: Vec<_> = self.input.iter().map(|it| self.constraints.first_sort(it)).collect();
        describer.declare(&self.input, &widths);
        let mut refined: Vec<_> = names.zip(self.args.iter().chain(&self.input)).collect();
        refined.retain(|(name, term)| !describer.call(term, *name));
        let equal = |(name, term)| Fact::Equal(Term::Variable(name), describer.term(term));
        let mut facts: Vec<_> = refined.into_iter().map(equal).collect();
        let value = value.map(|value| describer.term(value));
        facts.extend(describer.facts());
        (facts, value)
    }

    /// The smallest example, or `None` if no values take the path.
    pub(crate) fn example(&self, solver: &mut Solver) -> Result<Option<Example>, Stop> {
        let values = match self.constraints.example(solver) {
            Ok(values) => values,
            Err(NoModel::Unsat) => return Ok(None),
            Err(NoModel::Unknown) => return Err(Stop::Solver),
        };
        let integer = |term| if let Term::Int(n) = values.resolve(term) { Some(n) } else { None };
        let choice = |choice: &Choice| match choice {
            Choice::Value(term) => Choice::Value(values.resolve(term)),
            other => other.clone(),
        };
        Ok(Some(Example {
            args: self.args.iter().map(|arg| values.resolve(arg)).collect(),
            input: self.input.iter().filter_map(integer).collect(),
            choices: self.choices.iter().map(choice).collect(),
            outcomes: self.outcomes.iter().map(|it| it.map(|term| values.resolve(term))).collect(),
        }))
    }
}

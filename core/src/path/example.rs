//! Finds small values that meet a path's constraints, or shows that there are none.
//!
//! A disequality rules out at most one value of an unknown. So an unknown with more values than
//! disequalities can always be given one last. Only the others, such as three Booleans that must
//! all differ, need a search.

use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::constraints::{Constraints, State};
use super::describe::Describer;
use crate::arith::{Claim, NoModel, Operand, Solver};
use crate::int::Relation;
use crate::sort::Sort;
use crate::term::Term;

/// The most nodes, in all the values that it tries, before the search gives up.
const MOST_TRIES: u64 = 100_000;

/// For each unknown, the disequalities that speak of it.
type Mentions = FxHashMap<u32, Vec<usize>>;

impl Constraints {
    /// These constraints with every unknown bound.
    pub(crate) fn example(&self, solver: &mut Solver) -> Result<Constraints, NoModel> {
        let mut mentions = Mentions::default();
        for (index, pairs) in self.disequalities.iter().enumerate() {
            for term in pairs.iter().flat_map(|(a, b)| [a, b]) {
                for part in self.resolve(term).parts() {
                    if let Term::Unknown(id) = part {
                        let list = mentions.entry(*id).or_default();
                        list.extend((list.last() != Some(&index)).then_some(index));
                    }
                }
            }
        }
        let is_tight = |id: &u32| match &self.unknowns[*id as usize] {
            State::Free { sorts, excluded } if !sorts.is_empty() => {
                let ruled_out = mentions.get(id).map_or(0, Vec::len) as u64;
                sorts.len() > 1 || self.sorts.count(sorts[0], excluded) <= ruled_out
            }
            _ => false,
        };
        let tight: Vec<_> = self.ids().filter(is_tight).collect();
        self.clone().search(&tight, &mentions, solver, &mut { MOST_TRIES })
    }

    /// As `fix_integers`, once those of the arguments each have one value left. It does nothing if a
    /// disequality speaks of an integer that has several, since choosing one would rule out answers.
    pub(crate) fn fix_enumerated(
        &mut self,
        args: &[Term],
        solver: &mut Solver,
    ) -> Result<(), NoModel> {
        let mut vars = Vec::new();
        if self.condition.len() > 0 && !self.disequalities.is_empty() {
            let mut describer = Describer::new(self);
            args.iter().for_each(|arg| drop(describer.term(arg)));
            let live = self.disequalities.iter().filter(|it| describer.disequality(it).is_some());
            for term in live.flatten().flat_map(|(a, b)| [a, b]) {
                vars.extend(self.resolve(term).parts().filter_map(|part| match part {
                    Term::Unknown(id) if let State::Integer(var) = self.unknowns[*id as usize] => {
                        Some(var)
                    }
                    _ => None,
                }));
            }
        }
        if !vars.is_empty() {
            let values = solver.smallest(&self.condition, &vars)?.into_iter().map(Operand::Known);
            let mut other = self.condition.clone();
            other.assume(Claim::AnyDiffers(
                vars.into_iter().map(Operand::Var).zip(values).collect(),
            ));
            if solver.check(&other) != Err(NoModel::Unsat) {
                return Ok(());
            }
        }
        self.fix_integers(solver)
    }

    /// Binds each unknown that the arithmetic knows to its smallest value, and forgets the rest.
    fn fix_integers(&mut self, solver: &mut Solver) -> Result<(), NoModel> {
        if self.condition.len() == 0 {
            return Ok(());
        }
        let integers = self.ids().filter_map(|id| match self.unknowns[id as usize] {
            State::Integer(var) => Some((id, var)),
            _ => None,
        });
        let (ids, vars): (Vec<_>, Vec<_>) = integers.unzip();
        self.prefer_letters(solver);
        for (id, value) in ids.into_iter().zip(solver.smallest(&self.condition, &vars)?) {
            self.unknowns[id as usize] = State::Bound(Term::Int(value));
        }
        self.condition = Default::default();
        Ok(())
    }

    /// Narrows each character to the small letters, or else to what is printable, where it can.
    fn prefer_letters(&mut self, solver: &mut Solver) {
        for var in self.condition.characters() {
            let narrowed = [(b'a', b'z'), (b'!', b'~')].into_iter().find_map(|(first, last)| {
                let mut narrowed = self.condition.clone();
                for (relation, code) in [(Relation::Ge, first), (Relation::Le, last)] {
                    let bound = Operand::Known(u32::from(code).into());
                    narrowed.assume(Claim::Compare(relation, Operand::Var(var), bound));
                }
                solver.check(&narrowed).is_ok().then_some(narrowed)
            });
            self.condition = narrowed.unwrap_or_else(|| self.condition.clone());
        }
    }

    fn ids(&self) -> std::ops::Range<u32> {
        0..self.unknowns.len() as u32
    }

    fn search(
        self,
        tight: &[u32],
        mentions: &Mentions,
        solver: &mut Solver,
        tries: &mut u64,
    ) -> Result<Constraints, NoModel> {
        let Some((&id, rest)) = tight.split_first() else { return self.complete(mentions, solver) };
        let mut failure = NoModel::Unsat;
        let found = self.each_value(id, &mut |value| {
            let Some(left) = tries.checked_sub(value.size()) else {
                return ControlFlow::Break(Err(NoModel::Unknown));
            };
            *tries = left;
            let mut next = self.clone();
            if next.bind(id, value) && next.keeps_apart(id, mentions) {
                match crate::recurse(|| next.search(rest, mentions, solver, tries)) {
                    Ok(example) => return ControlFlow::Break(Ok(example)),
                    Err(NoModel::Unknown) => failure = NoModel::Unknown,
                    Err(NoModel::Unsat) => {}
                }
            }
            ControlFlow::Continue(())
        });
        found.break_value().unwrap_or(Err(failure))
    }

    /// Gives values to the integers, and then to the unknowns that have values to spare.
    fn complete(
        mut self,
        mentions: &Mentions,
        solver: &mut Solver,
    ) -> Result<Constraints, NoModel> {
        for index in 0..self.disequalities.len() {
            let Some(unifier) = self.unifier(&self.disequalities[index]) else { continue };
            if unifier.bindings.is_empty() {
                let mut operands = |(a, b): &(Term, Term)| self.operand(a).zip(self.operand(b));
                let pairs: Vec<_> = unifier.equations.iter().filter_map(&mut operands).collect();
                if pairs.is_empty() {
                    return Err(NoModel::Unsat);
                }
                self.condition.assume(Claim::AnyDiffers(pairs));
            }
        }
        self.fix_integers(solver)?;
        let sorts = self.sorts.clone();
        for id in self.ids() {
            let State::Free { sorts: own, excluded } = self.unknowns[id as usize].clone() else {
                continue;
            };
            let sort = own.first().copied().unwrap_or(Sort::Any);
            let found = sorts.each_value(sort, &excluded, &mut |value| {
                self.unknowns[id as usize] = State::Bound(value);
                if self.keeps_apart(id, mentions) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            found.break_value().ok_or(NoModel::Unknown)?;
        }
        Ok(self)
    }

    fn each_value<B>(
        &self,
        id: u32,
        visit: &mut dyn FnMut(Term) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let State::Free { sorts, excluded } = &self.unknowns[id as usize] else {
            unreachable!("a tight unknown is bound only by the search");
        };
        let fewest = sorts.iter().min_by_key(|sort| self.sorts.count(**sort, excluded));
        self.sorts.each_value(fewest.copied().unwrap_or(Sort::Any), excluded, visit)
    }

    /// Whether the disequalities that speak of `id` can still hold.
    fn keeps_apart(&self, id: u32, mentions: &Mentions) -> bool {
        mentions.get(&id).into_iter().flatten().all(|&index| {
            let unifier = self.unifier(&self.disequalities[index]);
            unifier.is_none_or(|it| !it.bindings.is_empty() || !it.equations.is_empty())
        })
    }
}

//! Puts a path's constraints in the form that people read.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use super::constraints::{Constraints, State};
use crate::arith::{Claim, Entry, Operand, Var};
use crate::effects::Shape;
use crate::fact::Fact;
use crate::int::Relation;
use crate::name::Name;
use crate::sort::Sort;
use crate::term::Term;

/// Arithmetic shares its parts, so its text can be exponentially long. Past this it is elided.
const LONGEST_ARITHMETIC: u64 = 200;

/// Names unknowns in order of appearance, and spells out the arithmetic that defines them.
pub(crate) struct Describer<'c> {
    constraints: &'c Constraints,
    /// The unknowns that have appeared.
    names: IndexMap<u32, Term>,
    numbered: u32,
    /// The sorts that unknowns have from their places, and that no fact need repeat.
    declared: FxHashSet<(u32, Sort)>,
    /// For each variable of the arithmetic, its value over unknowns that are not yet renamed.
    vars: Vec<Term>,
    characters: Vec<Var>,
}

impl<'c> Describer<'c> {
    pub(crate) fn new(constraints: &'c Constraints) -> Describer<'c> {
        Describer::with(constraints, true)
    }

    /// One for a run's facts in the order in which it met them, before their unknowns were settled.
    pub(crate) fn stepwise(constraints: &'c Constraints) -> Describer<'c> {
        Describer::with(constraints, false)
    }

    fn with(constraints: &'c Constraints, has_hindsight: bool) -> Describer<'c> {
        let ids = constraints.unknowns.iter().zip(0..).filter_map(|(state, id)| match state {
            State::Integer(var) => Some((var.0 as usize, id)),
            _ => None,
        });
        let ids: FxHashMap<_, _> = ids.collect();
        let (names, declared, vars) = Default::default();
        let characters = constraints.condition.characters();
        let mut this = Describer { constraints, names, numbered: 0, declared, vars, characters };
        // A character that has one value is written in its place, so that strings read as such.
        let fixed = constraints.condition.entries().into_iter().filter_map(|entry| match entry {
            Entry::Assume(
                Claim::Compare(Relation::Eq, Operand::Var(var), Operand::Known(n))
                | Claim::Compare(Relation::Eq, Operand::Known(n), Operand::Var(var)),
            ) if has_hindsight && this.characters.contains(var) => Some((var.0 as usize, n)),
            _ => None,
        });
        let fixed: FxHashMap<_, _> = fixed.collect();
        for entry in constraints.condition.entries() {
            let var = this.vars.len();
            let term = match entry {
                Entry::Assume(_) => continue,
                Entry::Unknown(_) if let Some(code) = fixed.get(&var) => Term::int(*code),
                Entry::Unknown(_) => ids.get(&var).map_or(Term::Any, |id| Term::Unknown(*id)),
                Entry::Define(op, width, a, b) => Term::Arith(
                    *op,
                    *width,
                    [a, b].into_iter().map(|it| this.operand(it)).collect(),
                ),
            };
            let long = term.size() > LONGEST_ARITHMETIC;
            this.vars.push(if long { Term::Variable("…".into()) } else { term });
        }
        this
    }

    /// Notes that the reader knows each of `terms` to be of the sort at its position.
    pub(crate) fn declare(&mut self, terms: &[Term], sorts: &[Sort]) {
        let mut work: Vec<_> = terms.iter().zip(sorts).collect();
        while let Some((term, sort)) = work.pop() {
            match term {
                Term::Unknown(id) if self.declared.insert((*id, *sort)) => {
                    work.extend(self.constraints.binding(*id).map(|bound| (bound, sort)));
                }
                Term::Data(name, fields) if !term.is_known() => {
                    let own = self.constraints.sorts.fields(*sort, *name, fields.len());
                    work.extend(fields.iter().zip(own.unwrap_or(&[])));
                }
                _ => {}
            }
        }
    }

    /// Calls `term` by `name` from now on, if it is an unknown that has not appeared.
    pub(crate) fn call(&mut self, term: &Term, name: Name) -> bool {
        let Term::Unknown(id) = self.spell_out(term) else { return false };
        *self.names.entry(id).or_insert(Term::Variable(name)) == Term::Variable(name)
    }

    /// `term` as it is now known.
    pub(crate) fn term(&mut self, term: &Term) -> Term {
        self.rename(&self.spell_out(term))
    }

    /// `term` as it was before its unknowns were bound.
    pub(crate) fn unresolved(&mut self, term: &Term) -> Term {
        self.rename(&self.expand(term))
    }

    /// For each unknown that is part of what another is bound to, that other.
    pub(crate) fn wholes(&self) -> FxHashMap<u32, u32> {
        let mut wholes = FxHashMap::default();
        for whole in 0..self.constraints.unknowns.len() as u32 {
            for field in self.constraints.binding(whole).into_iter().flat_map(Term::fields) {
                if let Term::Unknown(part) = field {
                    wholes.entry(*part).or_insert(whole);
                }
            }
        }
        wholes
    }

    /// The equations that lead to the unknowns of `term` from those that have appeared. An unknown
    /// that has one shape left takes it without a fork, so no other fact names its parts.
    pub(crate) fn introduce(&mut self, term: &Term, wholes: &FxHashMap<u32, u32>) -> Vec<Fact> {
        let mut facts = Vec::new();
        for part in self.expand(term).parts() {
            let Term::Unknown(id) = part else { continue };
            let whole = |id: &u32| wholes.get(id).copied().filter(|_| !self.names.contains_key(id));
            let chain: Vec<_> = std::iter::successors(whole(id), whole).collect();
            for whole in chain.into_iter().rev() {
                let Some(binding) = self.constraints.binding(whole) else { continue };
                facts.push(Fact::Equal(
                    self.unresolved(&Term::Unknown(whole)),
                    self.unresolved(binding),
                ));
            }
        }
        facts
    }

    /// Calls the unknown `id` by `name`, bound or not.
    pub(crate) fn call_unresolved(&mut self, id: u32, name: Name) {
        self.names.insert(id, Term::Variable(name));
    }

    /// What is known of the unknowns that have appeared. Any other that a fact speaks of stands for
    /// some value, and is left out where there is sure to be one.
    pub(crate) fn facts(&mut self) -> Vec<Fact> {
        let mut facts = IndexSet::new();
        for id in self.names.keys() {
            self.add_own_facts(*id, &mut facts);
        }
        for pairs in &self.constraints.disequalities {
            if let Some(fact) = self.disequality(pairs).filter(|fact| !implied(fact, &facts)) {
                for part in fact.terms().into_iter().flat_map(Term::parts) {
                    if let Term::Unknown(id) = part {
                        self.add_own_facts(*id, &mut facts);
                    }
                }
                facts.insert(fact);
            }
        }
        for entry in self.constraints.condition.entries() {
            let Entry::Assume(claim) = entry else { continue };
            if self.goes_without_saying(claim) {
                continue;
            }
            let pair = |a, b| (self.operand(a), self.operand(b));
            facts.insert(match claim {
                Claim::Compare(relation, a, b) => {
                    Fact::Compare(*relation, self.operand(a), self.operand(b))
                }
                Claim::AnyDiffers(pairs) => {
                    Fact::Differs(pairs.iter().map(|(a, b)| pair(a, b)).collect())
                }
            });
        }
        facts.iter().map(|fact| fact.map(|term| self.rename(term))).collect()
    }

    /// Whether `claim` only keeps a character in its range, or speaks of one that has been written out.
    fn goes_without_saying(&self, claim: &Claim) -> bool {
        let Claim::Compare(relation, a, b) = claim else { return false };
        let is_character =
            |it: &Operand| matches!(it, Operand::Var(it) if self.characters.contains(it));
        (is_character(a) || is_character(b))
            && (self.operand(a).is_known() && self.operand(b).is_known()
                || *relation == Relation::Le && self.operand(b) == Term::int(u32::from(char::MAX)))
    }

    /// The sorts of the unknown `id`, and the shapes that it is not.
    fn add_own_facts(&self, id: u32, facts: &mut IndexSet<Fact>) {
        if let State::Free { sorts, excluded } = &self.constraints.unknowns[id as usize] {
            let sorts = sorts.iter().filter(|sort| !self.declared.contains(&(id, **sort)));
            facts.extend(sorts.map(|sort| Fact::Within(Term::Unknown(id), *sort)));
            facts.extend(excluded.iter().map(|it| Fact::IsNot(Term::Unknown(id), it.clone())));
        }
    }

    /// Whether `term` is an unknown that has not appeared, and has a value that meets every
    /// disequality whatever the others are.
    fn is_spare(&self, term: &Term) -> bool {
        let Constraints { sorts: all, unknowns, disequalities, .. } = self.constraints;
        let Term::Unknown(id) = term else { return false };
        let State::Free { sorts, excluded } = &unknowns[*id as usize] else { return false };
        let plenty = |sort: &Sort| all.count(*sort, excluded) > disequalities.len() as u64;
        !self.names.contains_key(id) && sorts.len() <= 1 && sorts.iter().all(plenty)
    }

    /// What is left of a disequality, unless it is met already or a hidden unknown can meet it.
    pub(super) fn disequality(&self, pairs: &[(Term, Term)]) -> Option<Fact> {
        let unifier = self.constraints.unifier(pairs)?;
        let bindings = unifier.bindings.into_iter().map(|(id, term)| (Term::Unknown(id), term));
        let mut pairs = Vec::new();
        for (a, b) in bindings.chain(unifier.equations) {
            let (a, b) = (self.spell_out(&a), self.spell_out(&b));
            let rank = |term: &Term| match term {
                Term::Unknown(id) => self.names.get_index_of(id).unwrap_or(usize::MAX),
                _ => usize::MAX,
            };
            if a.parts().chain(b.parts()).any(|part| self.is_spare(part)) {
                return None;
            }
            pairs.push(if rank(&b) < rank(&a) { (b, a) } else { (a, b) });
        }
        Some(match &pairs[..] {
            [(a @ Term::Arith(..), b)] => Fact::Compare(Relation::Ne, a.clone(), b.clone()),
            _ => Fact::Differs(pairs),
        })
    }

    fn operand(&self, operand: &Operand) -> Term {
        match operand {
            Operand::Known(n) => Term::Int(n.clone()),
            Operand::Var(var) => self.vars[var.0 as usize].clone(),
        }
    }

    fn spell_out(&self, term: &Term) -> Term {
        self.expand(&self.constraints.resolve(term))
    }

    fn expand(&self, term: &Term) -> Term {
        term.replace_unknowns(&mut |id| match self.constraints.unknowns[id as usize] {
            State::Integer(var) => self.operand(&Operand::Var(var)),
            _ => Term::Unknown(id),
        })
    }

    fn rename(&mut self, term: &Term) -> Term {
        term.replace_unknowns(&mut |id| {
            let next = || {
                self.numbered += 1;
                Term::Unknown(self.numbered - 1)
            };
            self.names.entry(id).or_insert_with(next).clone()
        })
    }
}

/// Whether `fact` says that a value is not one whose whole shape `facts` have ruled out.
fn implied(fact: &Fact, facts: &IndexSet<Fact>) -> bool {
    let Fact::Differs(pairs) = fact else { return false };
    pairs.iter().any(|(unknown, value)| {
        let shape = match value {
            Term::Data(name, fields) => Shape::Data(*name, fields.len()),
            Term::Int(_) => Shape::Int,
            _ => return false,
        };
        facts.contains(&Fact::IsNot(unknown.clone(), shape))
    })
}

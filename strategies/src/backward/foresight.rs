//! Prunes a path by what its unfinished lookups are known to give (section 6.2).
//!
//! The formula speaks only of values that have been found. But `x < 3` and `5 < x` clash whatever
//! `x` turns out to be, even if its lookup never ends. So before a fork, each wanted place is
//! sketched as far as it is known, with an unknown for the rest, and its wants are added to a copy
//! of the formula. Every run on the path meets that copy.

use forkwise_core::internal::solver::Formula;
use forkwise_core::{Fact, Relation, Shape, Sort, Term, recurse};
use rustc_hash::FxHashMap;

use super::graph::{BlockId, Definition};
use super::lookup::facts;
use super::path::Path;
use super::place::{Place, Value};

/// What the sketch has in place of a function or a cell. No lexer makes a name with a space.
const OPAQUE: &str = " opaque";

/// The wants contradict one another.
struct Clash;

struct Sketch<'p, 's> {
    path: &'p Path<'s>,
    formula: Formula,
    /// A place has `None` while it is being drawn.
    terms: FxHashMap<Place, Option<Term>>,
    /// What forcing the value of a place gives, which is the same each time.
    forced: FxHashMap<Place, Term>,
    /// Assumed last, since quick reasoning holds one only against the bounds that came before it.
    disequalities: Vec<Fact>,
}

impl Path<'_> {
    /// The formula with what is wanted of unfinished lookups, or `None` if that evidently clashes.
    pub(super) fn foresee(&mut self) -> Option<Formula> {
        let (terms, forced, disequalities) = Default::default();
        let mut sketch =
            Sketch { path: self, formula: self.formula.clone(), terms, forced, disequalities };
        let result = self.wanted.iter().try_for_each(|place| sketch.wants(*place));
        let Sketch { mut formula, terms, disequalities, .. } = sketch;
        self.steps += 2 * terms.len() as u64;
        (result.is_ok() && disequalities.iter().all(|fact| formula.assume(fact))).then_some(formula)
    }

    /// Whether something is wanted of a lookup that is unfinished.
    pub(super) fn has_open_wants(&mut self) -> bool {
        let mut wanted = std::mem::take(&mut self.wanted);
        wanted.retain(|place| !self.wants(*place).is_empty());
        self.wanted = wanted;
        !self.wanted.is_empty()
    }
}

impl Sketch<'_, '_> {
    fn assume(&mut self, fact: &Fact) -> Result<(), Clash> {
        if let Fact::Compare(Relation::Ne, ..) = fact {
            self.disequalities.push(fact.clone());
            return Ok(());
        }
        if self.formula.assume(fact) { Ok(()) } else { Err(Clash) }
    }

    fn is_local(&self, place: Place) -> bool {
        self.path.graph[place.var].procedure == self.path.frame(place.frame).procedure
    }

    fn wants(&mut self, place: Place) -> Result<(), Clash> {
        let path = self.path;
        let operand = |var| path.place(place.frame, var);
        let answer = match (path.may_answer(place, true), path.may_answer(place, false)) {
            (yes, no) if yes != no && self.is_local(place) => Some(yes),
            _ => None,
        };
        let fact = match (&path.graph[place.var].definition, answer) {
            (&Definition::Compare(relation, a, b), Some(truth)) => {
                let relation = if truth { relation } else { relation.negated() };
                Fact::Compare(relation, self.term(operand(a))?, self.term(operand(b))?)
            }
            (&Definition::Equal(a, b), Some(truth)) => {
                let (a, b) = (self.term(operand(a))?, self.term(operand(b))?);
                if truth { Fact::Equal(a, b) } else { Fact::Differs(vec![(a, b)]) }
            }
            _ => {
                let term = self.term(place)?;
                return path.wants(place).iter().try_for_each(|arm| self.takes(&term, *arm));
            }
        };
        self.assume(&fact)
    }

    fn takes(&mut self, term: &Term, arm: BlockId) -> Result<(), Clash> {
        let (shapes, index) = self.path.shapes(arm);
        // The unknown of a sketch may stand for a function, which one of a formula never is.
        let mut facts = facts(term, shapes, index).filter(|fact| {
            !matches!(fact, Fact::Is(_, Shape::Function) | Fact::IsNot(_, Shape::Function))
        });
        facts.try_for_each(|fact| self.assume(&fact))
    }

    fn term(&mut self, place: Place) -> Result<Term, Clash> {
        if let Some(term) = self.terms.get(&place) {
            // A value is made after all that it is drawn from, so none is drawn from itself.
            return term.clone().ok_or(Clash);
        }
        self.terms.insert(place, None);
        let term = recurse(|| self.draw(place))?;
        self.terms.insert(place, Some(term.clone()));
        Ok(term)
    }

    fn draw(&mut self, place: Place) -> Result<Term, Clash> {
        let path = self.path;
        let operand = |var| path.place(place.frame, var);
        match (path.value(place), path.node(place).and_then(|node| node.source)) {
            (Some(Value::Term(term)), _) => return Ok(term),
            (Some(Value::Data(origin)), _) if origin != place => return self.term(origin),
            (Some(Value::Closure(_) | Value::Cell(_) | Value::Thunk(_)), _) => {
                return Ok(Term::data(OPAQUE, []));
            }
            (None, Some(source)) => return self.term(source),
            _ => {}
        }
        let variable = &path.graph[place.var];
        match &variable.definition {
            _ if !self.is_local(place) => {}
            Definition::Construct(name, fields) => {
                let fields = fields.iter().map(|field| self.term(operand(*field)));
                return Ok(Term::Data(*name, fields.collect::<Result<_, _>>()?));
            }
            &Definition::Arith(op, width, a, b) => {
                let (a, b) = (self.term(operand(a))?, self.term(operand(b))?);
                return self.formula.apply(op, width, &a, &b).ok_or(Clash);
            }
            &Definition::Force(thunk) => {
                let sources = |place: &Place| path.node(*place)?.source;
                let origin = std::iter::successors(Some(operand(thunk)), sources).last();
                let forced = self.forced.entry(origin.unwrap_or(place));
                return Ok(forced.or_insert_with(|| self.formula.unknown(Sort::Any)).clone());
            }
            Definition::Parameter
                if let Some((holder, _)) = path.graph[variable.block].holder
                    && let Definition::Switch(subject, ..) = path.graph[holder].definition =>
            {
                let subject = self.term(operand(subject))?;
                self.takes(&subject, variable.block)?;
                return self
                    .formula
                    .head(&subject)
                    .fields()
                    .get(variable.index)
                    .cloned()
                    .ok_or(Clash);
            }
            _ => {}
        }
        Ok(self.formula.unknown(Sort::Any))
    }
}

//! Takes a thread's path out of the heap, as terms and constraints on them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::code::halt;
use super::constrain::Constraint;
use super::heap::fixed;
use super::word::{Head, Word, kind};
use super::{Break, Machine};
use crate::arith::Var;
use crate::direct::Choice;
use crate::effects::Shape;
use crate::fact::Fact;
use crate::path::{Constraints, Path};
use crate::stack::recurse;
use crate::term::Term;

/// Every method gives `None` once it has made more nodes than a term may have.
struct Extractor<'m, 't> {
    machine: &'m Machine<'t>,
    constraints: Constraints,
    unknowns: FxHashMap<Word, Term>,
    /// The free unknowns that have been met, in order.
    vars: Vec<Word>,
    /// The cells that are being visited.
    cells: FxHashSet<Word>,
    /// The terms of words that may be met again, so that each is built once.
    made: FxHashMap<Word, Term>,
    /// How many constructors outside any cell are being visited.
    depth: usize,
    room: u64,
}

impl Machine<'_> {
    pub(super) fn extract(&self) -> Option<Path> {
        let mut extractor = Extractor::new(self);
        let args = extractor.terms(&self.code.args)?;
        let input = extractor.terms(&self.input_so_far())?;
        let choices = extractor.choices()?;
        let mut outcomes = Vec::new();
        for (outcome, value) in self.stage_endings() {
            let value = if outcome.value().is_some() { extractor.term(value)? } else { Term::Any };
            outcomes.push(outcome.map(|_| value));
        }
        let sorts = self.task.declared.clone();
        Some(Path { args, sorts, input, choices, outcomes, constraints: extractor.finish()? })
    }

    /// The arguments of a primitive.
    pub(super) fn known_terms(&self, words: &[Word]) -> Result<Vec<Term>, Break> {
        let mut extractor = Extractor::new(self);
        let terms = extractor.terms(words).ok_or(Break::halt(halt::MEMORY))?;
        extractor.unknowns.is_empty().then_some(terms).ok_or(Break::halt(halt::UNKNOWN_OPERAND))
    }

    fn input_so_far(&self) -> Vec<Word> {
        let (mut input, mut list) = (Vec::new(), self.heap.deref(Word::var(fixed::INPUT)));
        while list.head() == Head::PAIR {
            input.push(self.heap.get(list.address()));
            list = self.heap.deref(self.heap.get(list.address() + 1));
        }
        input
    }
}

impl<'m, 't> Extractor<'m, 't> {
    fn new(machine: &'m Machine<'t>) -> Self {
        let constraints =
            Constraints::new(machine.code.sorts.sorts.clone(), machine.state.condition.clone());
        let (unknowns, vars, cells, made) = Default::default();
        Extractor {
            machine,
            constraints,
            unknowns,
            vars,
            cells,
            made,
            depth: 0,
            room: Term::MAX_NODES,
        }
    }

    fn terms<T: FromIterator<Term>>(&mut self, words: &[Word]) -> Option<T> {
        words.iter().map(|word| self.term(*word)).collect()
    }

    fn term(&mut self, word: Word) -> Option<Term> {
        let Machine { heap, code, .. } = self.machine;
        self.room = self.room.checked_sub(1)?;
        let word = heap.deref(word);
        Some(match word.kind() {
            kind::DATA | kind::GROUND_DATA => {
                // Inside a cell, the term depends on which cells are being visited.
                let alone = self.cells.is_empty();
                if let Some(term) = self.made.get(&word).filter(|_| alone) {
                    self.room = self.room.checked_sub(term.size() - 1)?;
                    return Some(term.clone());
                }
                self.depth += usize::from(alone);
                debug_assert!(self.depth <= heap.words.len(), "a value holds itself");
                let term =
                    Term::Data(heap.name(word.head()), recurse(|| self.terms(heap.fields(word)))?);
                self.depth -= usize::from(alone);
                if alone && term.branches() {
                    self.made.insert(word, term.clone());
                }
                term
            }
            kind::VAR | kind::SYMBOL => {
                let unknown = self.unknowns.entry(word).or_insert_with(|| {
                    if !word.is_var() {
                        return self.constraints.integer(Var(word.address()));
                    }
                    self.vars.push(word);
                    self.constraints.fresh(code.sorts.sort(heap.sort_of(word)))
                });
                unknown.clone()
            }
            kind::CELL if !word.is_thunk() && self.cells.insert(word) => {
                let content = recurse(|| self.term(heap.get(word.address())))?;
                self.cells.remove(&word);
                content
            }
            _ => heap.read_int(word).map_or(Term::Opaque, Term::Int),
        })
    }

    /// The log is a tree with the newest choice outermost.
    fn choices(&mut self) -> Option<Vec<Choice>> {
        let (mut choices, mut work) = (Vec::new(), vec![self.machine.state.log]);
        while let Some(log) = work.pop() {
            // A call that is set aside has a place, and nothing in it yet.
            let log = self.machine.heap.deref(log);
            let fields = if log.is_var() { &[] } else { self.machine.heap.fields(log) };
            work.extend(fields.first());
            match log.head() {
                Head::LEFT => choices.push(Choice::Left),
                Head::RIGHT => choices.push(Choice::Right),
                Head::FRESH => choices.push(Choice::Value(self.term(fields[1])?)),
                _ => work.extend(fields.get(1)),
            }
        }
        choices.reverse();
        Some(choices)
    }

    /// Adds the constraints of each unknown that was met, which may meet more.
    fn finish(mut self) -> Option<Constraints> {
        let heap = &self.machine.heap;
        let (mut next, mut records) = (0, FxHashSet::default());
        while let Some(&var) = self.vars.get(next) {
            next += 1;
            let unknown = self.unknowns[&var].clone();
            let constraints: Vec<_> = heap.constraints(var).collect();
            for constraint in constraints.into_iter().rev() {
                match constraint {
                    Constraint::Sort(sort) => {
                        self.constraints.restrict(&unknown, self.machine.code.sorts.sort(sort));
                    }
                    Constraint::Outside(table) => self.exclude(&unknown, heap.sort_of(var), table),
                    Constraint::Differs(record) => {
                        if let Some((a, b)) =
                            heap.disequality(record).filter(|_| records.insert(record))
                        {
                            let pair = (self.term(a)?, self.term(b)?);
                            self.constraints.assume(&Fact::Differs(vec![pair]));
                        }
                    }
                }
            }
        }
        Some(self.constraints)
    }

    /// Rules out those shapes of `table` that `sort` has.
    fn exclude(&mut self, unknown: &Term, sort: u32, table: u32) {
        let Machine { heap, code, .. } = self.machine;
        let table = &code.tables[table as usize];
        let cases = table
            .cases
            .iter()
            .filter(|it| sort == super::sorts::ANY || code.sorts.variant(sort, it.head).is_some());
        let data = cases.map(|case| Shape::Data(heap.name(case.head), case.arity as usize));
        for shape in data.chain(table.integer.and(code.sorts.width(sort)).map(|_| Shape::Int)) {
            self.constraints.assume(&Fact::IsNot(unknown.clone(), shape));
        }
    }
}

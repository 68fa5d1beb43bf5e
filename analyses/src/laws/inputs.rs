//! Small inputs, made without the help of any path's condition.

use fastrand::Rng;
use forkwise_core::tree::{Command, Tree};
use forkwise_core::{Entry, Int, Shape, Sort, Sorts, Term, Width, recurse};

use crate::report::Witness;

/// How many inputs are made from nothing, and how many more from examples.
const COUNT: usize = 24;
const VALUES_PER_SORT: usize = 12;
const DEPTH: usize = 2;

/// Small inputs, and neighbours of `examples`. They are the same each time.
pub(super) fn small(
    entry: &Entry,
    tree: &Tree,
    sorts: &Sorts,
    examples: &[Witness],
) -> Vec<Witness> {
    let own: Vec<_> = entry.unknowns().iter().map(|unknown| unknown.sort).collect();
    let mut maker = Maker::new(tree, sorts);
    let mut witnesses = Vec::new();
    for _ in 0..COUNT {
        let args = own.iter().map(|sort| maker.value(*sort, DEPTH)).collect::<Option<_>>();
        witnesses.extend(args.map(|args| maker.witness(args)));
        if let Some(Witness { args, .. }) = maker.rng.choice(examples) {
            let parts: Vec<_> = args.iter().flat_map(Term::parts).collect();
            let args = maker.neighbours(&own, args, &parts);
            witnesses.push(maker.witness(args));
        }
    }
    // A path holds a function as a table of the calls that it made, which no other table equals.
    let is_table = |part: &Term| part.as_table().is_some();
    witnesses.retain(|witness| !witness.args.iter().flat_map(Term::parts).any(is_table));
    witnesses
}

struct Maker<'a> {
    sorts: &'a Sorts,
    /// What the program builds or tests for, which is what an untyped value is made of.
    shapes: Vec<Shape>,
    /// Of each place that reads input.
    widths: Vec<Width>,
    rng: Rng,
}

impl<'a> Maker<'a> {
    fn new(tree: &Tree, sorts: &'a Sorts) -> Maker<'a> {
        let (mut shapes, mut widths) = (vec![Shape::Int], Vec::new());
        for statement in tree.statements() {
            match &statement.command {
                Command::Int(n) => shapes.push(Shape::Literal(n.clone())),
                Command::Construct(name, fields) => shapes.push(Shape::Data(*name, fields.len())),
                Command::Switch(_, own, _) => shapes.extend(own.iter().cloned()),
                Command::Input(width) => widths.push(*width),
                _ => {}
            }
        }
        Maker { sorts, shapes, widths, rng: Rng::with_seed(0) }
    }

    fn witness(&mut self, args: Vec<Term>) -> Witness {
        let mut input: Vec<_> = (0..4).map(|_| self.integer()).collect();
        input.retain(|n| !self.widths.is_empty() && self.widths.iter().all(|it| it.contains(n)));
        Witness { args, input, ..Witness::default() }
    }

    fn integer(&mut self) -> Int {
        Int::nth_smallest(self.rng.u32(..7))
    }

    fn value(&mut self, sort: Sort, depth: usize) -> Option<Term> {
        if sort != Sort::Any {
            return self.rng.choice(self.sorts.smallest(sort, VALUES_PER_SORT));
        }
        Some(match self.rng.choice(&self.shapes)?.clone() {
            Shape::Data(name, arity) if arity == 0 || depth > 0 => {
                Term::Data(name, (0..arity).filter_map(|_| self.value(sort, depth - 1)).collect())
            }
            Shape::Literal(n) => Term::Int(n),
            _ => Term::Int(self.integer()),
        })
    }

    /// `terms`, with some part replaced by a small value or by one of `parts`.
    fn neighbours(&mut self, own: &[Sort], terms: &[Term], parts: &[&Term]) -> Vec<Term> {
        let mut terms = terms.to_vec();
        let Some(index) = self.rng.choice(0..terms.len()) else { return terms };
        let sort = own.get(index).copied().unwrap_or(Sort::Any);
        let new = match &terms[index] {
            Term::Data(name, fields) if !fields.is_empty() && self.rng.u8(..4) > 0 => {
                let own = self.sorts.fields(sort, *name, fields.len()).unwrap_or(&[]);
                Some(Term::data(name, recurse(|| self.neighbours(own, fields, parts))))
            }
            _ if self.rng.bool() => self.rng.choice(parts).map(|part| (*part).clone()),
            _ => self.value(sort, 1),
        };
        if let Some(new) = new.filter(|new| self.sorts.contains(sort, new)) {
            terms[index] = new;
        }
        terms
    }
}

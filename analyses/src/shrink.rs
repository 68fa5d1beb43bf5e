//! Makes a witness smaller: first fewer constructors, then integers in the order 0, 1, -1, 2, and
//! characters from `a` on.
//!
//! It is greedy. A candidate is taken only after a concrete run, so whatever comes out has been replayed.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::rc::Rc;

use forkwise_core::{Entry, Int, IntOp, Sort, Sorts, Stop, Term, Width, recurse};

use crate::report::Witness;

/// The most work that shrinking takes, in steps of concrete runs and nodes of candidates.
const MOST_WORK: u64 = 5_000_000;
const WORK_PER_RUN: u64 = 100;

/// How many of a sort's smallest values are tried in place of a part.
const SMALL_VALUES: usize = 9;

/// How far below a part its own parts are tried in its place.
const DESCENT: usize = 3;

const CHAR: Sort = Sort::Int(Width::Char);

/// Shrinks `finding`. `attempt` gives the steps that a candidate took, and its finding if it has one.
pub(crate) fn shrink<T>(
    entry: &Entry,
    sorts: &Sorts,
    mut finding: T,
    witness: impl Fn(&T) -> &Witness,
    mut attempt: impl FnMut(Witness) -> Result<(u64, Option<T>), Stop>,
) -> T {
    // A candidate often comes up again, by another route or in a later pass.
    let (mut work, mut tried) = (0, HashSet::new());
    let own_sorts: Vec<_> = entry.unknowns().iter().map(|unknown| unknown.sort).collect();
    let ranks = |witness: &Witness| ranks(sorts, &own_sorts, witness);
    let values = Values { sorts, smallest: RefCell::default() };
    loop {
        let present = witness(&finding).clone();
        let (nodes, integers) = (size(&present), ranks(&present));
        let is_smaller =
            |it: &Witness| size(it).cmp(&nodes).then_with(|| ranks(it).cmp(&integers)).is_lt();
        let mut try_one = |candidate: Witness| {
            work += nodes;
            if is_smaller(&candidate) && tried.insert(digest(&candidate)) {
                match attempt(candidate) {
                    Ok((steps, smaller)) => {
                        work += WORK_PER_RUN + steps;
                        // A run may read more input than the candidate had.
                        if let Some(smaller) = smaller.filter(|it| is_smaller(witness(it))) {
                            return ControlFlow::Break(Some(smaller));
                        }
                    }
                    Err(Stop::Memory) => work += MOST_WORK / 4,
                    Err(_) => return ControlFlow::Break(None),
                }
            }
            if work > MOST_WORK { ControlFlow::Break(None) } else { ControlFlow::Continue(()) }
        };
        match candidates(&values, &own_sorts, &present, &mut try_one).break_value().flatten() {
            Some(smaller) => finding = smaller,
            None => return finding,
        }
    }
}

fn digest(witness: &Witness) -> u64 {
    let mut hasher = DefaultHasher::new();
    (&witness.args, &witness.input).hash(&mut hasher);
    hasher.finish()
}

/// The number of nodes.
fn size(witness: &Witness) -> u64 {
    witness.args.iter().map(Term::size).sum::<u64>() + witness.input.len() as u64
}

/// What orders integers: their size, and then their sign.
fn rank(n: &Int, sort: Sort) -> (Int, bool) {
    match n.to_i64().map(|code| code.wrapping_sub(b'a'.into())) {
        // What comes before `a` is less plain than anything after it.
        Some(gap) if sort == CHAR => (if gap < 0 { (1 << 32) - gap } else { gap }.into(), false),
        _ => (magnitude(n), n.is_negative()),
    }
}

/// What orders witnesses of one size.
fn ranks(sorts: &Sorts, own: &[Sort], witness: &Witness) -> Vec<(Int, bool)> {
    integers(sorts, own, witness).into_iter().map(|(n, sort)| rank(n, sort)).collect()
}

/// Each integer and its sort, left to right.
fn integers<'w>(sorts: &Sorts, own: &[Sort], witness: &'w Witness) -> Vec<(&'w Int, Sort)> {
    let add = |work: &mut Vec<_>, terms: &'w [Term], own: &[Sort]| {
        let sort = |index| own.get(index).copied().unwrap_or(Sort::Any);
        work.extend(terms.iter().enumerate().map(|(index, term)| (term, sort(index))).rev());
    };
    let (mut found, mut work) = (Vec::new(), Vec::new());
    add(&mut work, &witness.args, own);
    while let Some((term, sort)) = work.pop() {
        match term {
            Term::Int(n) => found.push((n, sort)),
            Term::Data(name, fields) if !fields.is_empty() => {
                add(&mut work, fields, sorts.fields(sort, *name, fields.len()).unwrap_or(&[]));
            }
            _ => {}
        }
    }
    found.extend(witness.input.iter().map(|n| (n, Sort::Any)));
    found
}

/// The sorts, and the smallest values of those that have been asked for.
struct Values<'s> {
    sorts: &'s Sorts,
    smallest: RefCell<HashMap<Sort, Rc<[Term]>>>,
}

impl Values<'_> {
    fn smallest(&self, sort: Sort) -> Rc<[Term]> {
        let count = if sort == Sort::Any { 1 } else { SMALL_VALUES };
        let make = || self.sorts.smallest(sort, count).into();
        self.smallest.borrow_mut().entry(sort).or_insert_with(make).clone()
    }
}

fn operate(op: IntOp, a: &Int, b: &Int) -> Int {
    op.apply(Width::Unbounded, a, b).unwrap_or_else(|_| a.clone())
}

fn magnitude(n: &Int) -> Int {
    if n.is_negative() { operate(IntOp::Sub, &0.into(), n) } else { n.clone() }
}

/// Integers to try in place of `n`: the smallest, its magnitude, then ever nearer to `n`.
fn smaller_integers(n: &Int, sort: Sort) -> impl Iterator<Item = Int> {
    let small = move |rank| {
        if sort == CHAR { Int::from(u32::from(b'a') + rank) } else { Int::nth_smallest(rank) }
    };
    let halve = |gap: &Int| Some(operate(IntOp::Quot, gap, &2.into())).filter(|it| *it != 0.into());
    let nearer = std::iter::successors(halve(n), halve).map(|gap| operate(IntOp::Sub, n, &gap));
    let (all, own) = ((0..SMALL_VALUES as u32).map(small), rank(n, sort));
    all.chain([magnitude(n)]).chain(nearer).filter(move |it| rank(it, sort) < own)
}

type Visit<'a, T, B> = &'a mut dyn FnMut(T) -> ControlFlow<B>;

fn candidates<B>(
    values @ Values { sorts, .. }: &Values,
    own_sorts: &[Sort],
    witness: &Witness,
    visit: Visit<'_, Witness, B>,
) -> ControlFlow<B> {
    let with_args = |args| Witness { args, ..witness.clone() };
    let with_input = |input| Witness { input, ..witness.clone() };
    vary_each(values, own_sorts, &witness.args, &mut |args| visit(with_args(args)))?;
    for index in 0..witness.input.len() {
        let (before, after) = (&witness.input[..index], &witness.input[index + 1..]);
        visit(with_input([before, after].concat()))?;
        for n in smaller_integers(&witness.input[index], Sort::Any) {
            visit(with_input([before, &[n], after].concat()))?;
        }
    }
    // An input often says how many follow, and then one of those can only go if it is lowered.
    for (at, count) in witness.input.iter().enumerate() {
        let following = witness.input.len() - at - 1;
        let count = count.to_i64().filter(|it| (1..=following as i64).contains(it)).unwrap_or(0);
        for index in (at + 1..).take(count as usize) {
            let mut input = witness.input.clone();
            input.remove(index);
            input[at] = (count - 1).into();
            visit(with_input(input))?;
        }
    }
    // Integers that are equal often have to stay so, and two names can often trade places.
    let mut distinct = integers(sorts, own_sorts, witness);
    distinct.sort_by_key(|(n, _)| *n);
    distinct.dedup_by_key(|(n, _)| *n);
    for (old, sort) in distinct {
        for new in smaller_integers(old, sort) {
            let swap = |n: &Int| {
                if n == old {
                    new.clone()
                } else if *n == new {
                    old.clone()
                } else {
                    n.clone()
                }
            };
            let args: Vec<_> = witness.args.iter().map(|arg| map_integers(arg, &swap)).collect();
            if own_sorts.iter().zip(&args).all(|(sort, arg)| sorts.contains(*sort, arg)) {
                visit(Witness {
                    input: witness.input.iter().map(swap).collect(),
                    ..with_args(args)
                })?;
            }
        }
    }
    ControlFlow::Continue(())
}

fn map_integers(term: &Term, f: &impl Fn(&Int) -> Int) -> Term {
    match term {
        Term::Int(n) => Term::Int(f(n)),
        Term::Data(name, fields) => {
            recurse(|| Term::data(name, fields.iter().map(|it| map_integers(it, f))))
        }
        other => other.clone(),
    }
}

/// Visits `terms` with one of them varied. Those that `own` has no sort for are untyped.
fn vary_each<B>(
    values: &Values,
    own: &[Sort],
    terms: &[Term],
    visit: Visit<'_, Vec<Term>, B>,
) -> ControlFlow<B> {
    terms.iter().enumerate().try_for_each(|(index, term)| {
        let sort = own.get(index).copied().unwrap_or(Sort::Any);
        let mut put = |new| visit([&terms[..index], &[new], &terms[index + 1..]].concat());
        recurse(|| vary(values, sort, term, &mut put))
    })
}

/// Visits other values of `sort` that may be smaller than `term`, the boldest first.
fn vary<B>(values: &Values, sort: Sort, term: &Term, visit: Visit<'_, Term, B>) -> ControlFlow<B> {
    let sorts = values.sorts;
    let mut offer = |new: Term| match new.size() <= term.size() && sorts.contains(sort, &new) {
        true => visit(new),
        false => ControlFlow::Continue(()),
    };
    let (name, fields) = match term {
        Term::Int(n) => return smaller_integers(n, sort).map(Term::Int).try_for_each(offer),
        Term::Data(name, fields) if !fields.is_empty() => (name, fields),
        _ => return ControlFlow::Continue(()),
    };
    // An untyped value is likeliest to shrink to one of its own leaves, such as the empty list.
    let leaves = term.parts().filter(|part| matches!(part, Term::Data(_, it) if it.is_empty()));
    let small = values.smallest(sort);
    small.iter().chain(leaves.last()).cloned().try_for_each(&mut offer)?;
    let mut layer: Vec<_> = fields.iter().collect();
    for _ in 0..DESCENT {
        layer.iter().try_for_each(|part| offer((*part).clone()))?;
        layer = layer.into_iter().flat_map(Term::fields).collect();
    }
    let own = sorts.fields(sort, *name, fields.len()).unwrap_or(&[]);
    vary_each(values, own, fields, &mut |fields| visit(Term::data(name, fields)))
}

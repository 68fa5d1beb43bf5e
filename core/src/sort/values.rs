//! Counts the values of sorts, and lists them with the small ones first.

use std::ops::ControlFlow;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Constructor, Sort};
use crate::diagnostic::Diagnostic;
use crate::int::{Int, Width};
use crate::name::Name;
use crate::shape::Shape;
use crate::stack::recurse;
use crate::table::names;
use crate::term::Term;

/// Every sort that some unknowns can lead to, with the constructors that have a finite value.
#[derive(Clone, Debug, Default)]
pub struct Sorts(IndexMap<Sort, Extent, FxBuildHasher>);

/// The size of a value is its number of constructors, an integer counting its rank plus one.
#[derive(Clone, Debug)]
struct Extent {
    constructors: Vec<Constructor>,
    least_size: u64,
    /// Both are `u64::MAX` where there is no bound.
    greatest_size: u64,
    count: u64,
}

/// A type such as `data T a = C (T [a])` has endless instances.
const MAX_SORTS: usize = 10_000;

impl Sorts {
    /// Gathers `roots` and the sorts of their fields, asking `constructors` for each data sort.
    pub fn new(
        roots: impl IntoIterator<Item = Sort>,
        constructors: impl Fn(Name) -> Vec<Constructor>,
    ) -> Result<Sorts, Diagnostic> {
        let mut sorts = Sorts::default();
        let mut work: Vec<_> = roots.into_iter().collect();
        while let Some(sort) = work.pop() {
            if sorts.0.contains_key(&sort) {
                continue;
            }
            let constructors = match sort {
                Sort::Data(name) | Sort::Function(name) if sorts.0.len() >= MAX_SORTS => {
                    let start: String = name.chars().take(60).collect();
                    return Err(Diagnostic::new(format!(
                        "the type `{start}` has endless instances"
                    )));
                }
                Sort::Data(name) => constructors(name),
                Sort::Constant(name) => vec![Constructor::new(name, [])],
                Sort::Function(name) => {
                    let mut params =
                        constructors(name).pop().map(|it| it.fields).unwrap_or_default();
                    let result = params.pop().unwrap_or(Sort::Any);
                    let arguments = Sort::Data((&format!("arguments of {name}")).into());
                    sorts.add(
                        arguments,
                        vec![Constructor::new(names::ARGUMENTS, params)],
                        &mut work,
                    );
                    vec![
                        Constructor::new(names::OTHERWISE, [Sort::Constant(name), result]),
                        Constructor::new(names::ENTRY, [arguments, result, sort]),
                    ]
                }
                Sort::Boolean => {
                    [false, true].map(|b| Constructor::new(Name::boolean(b), [])).into()
                }
                Sort::Any | Sort::Int(_) => Vec::new(),
            };
            sorts.add(sort, constructors, &mut work);
        }
        sorts.measure();
        Ok(sorts)
    }

    fn add(&mut self, sort: Sort, constructors: Vec<Constructor>, work: &mut Vec<Sort>) {
        work.extend(constructors.iter().flat_map(|constructor| &constructor.fields));
        let none = u64::MAX;
        self.0.insert(
            sort,
            Extent { constructors, least_size: none, greatest_size: none, count: none },
        );
    }

    /// The constructors of `sort`; none for an integer or untyped sort.
    pub fn constructors(&self, sort: Sort) -> &[Constructor] {
        self.0.get(&sort).map_or(&[], |extent| &extent.constructors)
    }

    /// Whether `term` is a known value of `sort`.
    pub fn contains(&self, sort: Sort, term: &Term) -> bool {
        match (sort, term) {
            (Sort::Any, _) => term.is_known(),
            (Sort::Int(width), Term::Int(n)) => width.contains(n),
            (_, Term::Data(name, fields)) => {
                self.fields(sort, *name, fields.len()).is_some_and(|sorts| {
                    recurse(|| {
                        sorts.iter().zip(&**fields).all(|(sort, term)| self.contains(*sort, term))
                    })
                })
            }
            _ => false,
        }
    }

    /// The sorts of the fields of a constructor of `sort`, if it has that constructor.
    pub fn fields(&self, sort: Sort, name: Name, arity: usize) -> Option<&[Sort]> {
        let mut all = self.constructors(sort).iter();
        all.find(|it| it.name == name && it.fields.len() == arity).map(|it| &*it.fields)
    }

    /// The first `limit` values of `sort`, small ones first. An untyped sort gives integers.
    pub fn smallest(&self, sort: Sort, limit: usize) -> Vec<Term> {
        let mut values = Vec::new();
        let _ = self.each_value(sort, &[], &mut |value| {
            values.push(value);
            if values.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        values.truncate(limit);
        values
    }

    /// The sorts of the parameters and the result of a function sort.
    pub fn signature(&self, function: Sort) -> Option<(&[Sort], Sort)> {
        let entry = self.fields(function, names::ENTRY.into(), 3)?;
        Some((&self.constructors(entry[0]).first()?.fields, entry[1]))
    }

    /// Adds the sorts that only `other` has.
    pub(crate) fn merge(&mut self, other: &Sorts) {
        for (sort, extent) in &other.0 {
            self.0.entry(*sort).or_insert_with(|| extent.clone());
        }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Sort> {
        self.0.keys().copied()
    }

    /// How many values of `sort` have none of the `excluded` shapes; `u64::MAX` for that or more.
    pub(crate) fn count(&self, sort: Sort, excluded: &[Shape]) -> u64 {
        match sort {
            Sort::Any => u64::MAX,
            Sort::Int(_) if excluded.contains(&Shape::Int) => 0,
            Sort::Int(width) => width_count(width),
            _ => self
                .allowed(sort, excluded)
                .map(|constructor| self.product_count(&constructor.fields))
                .fold(0, u64::saturating_add),
        }
    }

    pub(crate) fn product_count(&self, sorts: &[Sort]) -> u64 {
        sorts.iter().map(|sort| self.0[sort].count).fold(1, u64::saturating_mul)
    }

    /// Visits the values of `sort` that have none of the `excluded` shapes, small ones first.
    pub(crate) fn each_value<B>(
        &self,
        sort: Sort,
        excluded: &[Shape],
        visit: &mut dyn FnMut(Term) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let greatest = match sort {
            _ if self.count(sort, excluded) == 0 => 0,
            Sort::Any => u64::MAX,
            Sort::Int(width) => width_count(width),
            _ => self.allowed(sort, excluded).map(|it| self.sizes(&it.fields).1).fold(0, u64::max),
        };
        (1..=greatest.saturating_add(1))
            .try_for_each(|size| self.of_size(sort, excluded, size, visit))
    }

    fn allowed(&self, sort: Sort, excluded: &[Shape]) -> impl Iterator<Item = &Constructor> {
        self.constructors(sort).iter().filter(|it| !excluded.contains(&it.shape()))
    }

    /// The least and the greatest total size of values of `sorts`.
    fn sizes(&self, sorts: &[Sort]) -> (u64, u64) {
        sorts.iter().map(|sort| &self.0[sort]).fold((0, 0), |(least, greatest), extent| {
            (least.saturating_add(extent.least_size), greatest.saturating_add(extent.greatest_size))
        })
    }

    fn of_size<B>(
        &self,
        sort: Sort,
        excluded: &[Shape],
        size: u64,
        visit: &mut dyn FnMut(Term) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        match sort {
            Sort::Any if excluded.contains(&Shape::Int) => {
                let name = if size == 1 { "Other".into() } else { format!("Other{size}") };
                if excluded.contains(&Shape::data(&name, 0)) {
                    return ControlFlow::Continue(());
                }
                visit(Term::data(&name, []))
            }
            Sort::Any => self.of_size(Sort::Int(Width::Unbounded), &[], size, visit),
            Sort::Int(width) if size > width_count(width) || excluded.contains(&Shape::Int) => {
                ControlFlow::Continue(())
            }
            Sort::Int(width) => visit(Term::Int(nth_of_width(width, size - 1))),
            _ => self.allowed(sort, excluded).try_for_each(|it| {
                let mut build = |fields: &[Term]| visit(Term::data(it.name, fields.to_vec()));
                self.tuples(&it.fields, size - 1, &mut Vec::new(), &mut build)
            }),
        }
    }

    /// Visits `chosen` extended in every way by values of `sorts` whose sizes add up to `size`.
    fn tuples<B>(
        &self,
        sorts: &[Sort],
        size: u64,
        chosen: &mut Vec<Term>,
        visit: &mut dyn FnMut(&[Term]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Some((first, rest)) = sorts.split_first() else {
            return if size == 0 { visit(chosen) } else { ControlFlow::Continue(()) };
        };
        let (own, others) = (&self.0[first], self.sizes(rest));
        let least = own.least_size.max(size.saturating_sub(others.1));
        let greatest = own.greatest_size.min(size.saturating_sub(others.0));
        (least..=greatest).try_for_each(|part| {
            recurse(|| {
                self.of_size(*first, &[], part, &mut |value| {
                    chosen.push(value);
                    let flow = self.tuples(rest, size - part, chosen, visit);
                    chosen.pop();
                    flow
                })
            })
        })
    }

    /// Every figure starts at "no bound" and only falls, so a recursive sort keeps its count.
    fn measure(&mut self) {
        self.lower(|sorts, sort, extent| {
            let least = extent.constructors.iter().map(|it| sorts.sizes(&it.fields).0).min();
            let least = least.map_or(u64::MAX, |size| size.saturating_add(1));
            let is_leaf = matches!(sort, Sort::Any | Sort::Int(_));
            (if is_leaf { 1 } else { least }, extent.greatest_size, extent.count)
        });
        let empty: Vec<_> = self.all().filter(|sort| self.0[sort].least_size == u64::MAX).collect();
        for extent in self.0.values_mut() {
            extent.constructors.retain(|it| !it.fields.iter().any(|sort| empty.contains(sort)));
        }
        self.lower(|sorts, sort, extent| {
            let count = sorts.count(sort, &[]);
            let greatest = extent.constructors.iter().map(|it| sorts.sizes(&it.fields).1).max();
            (extent.least_size, greatest.map_or(count, |size| size.saturating_add(1)), count)
        });
    }

    /// Sets each sort's least size, greatest size and count by `figures`, until none changes.
    fn lower(&mut self, figures: impl Fn(&Sorts, Sort, &Extent) -> (u64, u64, u64)) {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for index in (0..self.0.len()).rev() {
                let (sort, extent) = self.0.get_index(index).expect("in range");
                let new = figures(self, *sort, extent);
                let extent = &mut self.0[index];
                changed |= new != (extent.least_size, extent.greatest_size, extent.count);
                (extent.least_size, extent.greatest_size, extent.count) = new;
            }
        }
    }
}

fn width_count(width: Width) -> u64 {
    width.range().and_then(|(low, high)| (high - low + 1).try_into().ok()).unwrap_or(u64::MAX)
}

/// The order is 0, 1, -1, 2, without the values that `width` lacks. Characters start at `a`.
fn nth_of_width(width: Width, rank: u64) -> Int {
    match width.range() {
        _ if width == Width::Char => Int::from((rank + u64::from(b'a')) % width_count(width)),
        Some((0, _)) => Int::from(rank),
        _ => width.wrap(Int::nth_smallest(rank.try_into().unwrap_or(u32::MAX))),
    }
}

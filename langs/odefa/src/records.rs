//! Records as constructors.
//!
//! A record's layout is its labels in alphabetical order, and its constructor is named after them,
//! as in `{item,rest}`. Reading a field is a test for each layout that has the label.

use std::collections::BTreeSet;

use forkwise_core::{Name, Shape};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

/// A function's argument may have any set of the labels that patterns test for, up to this many.
const MOST_TESTED: usize = 10;

/// The layouts of the records that a program makes, and the labels that it asks for.
#[derive(Clone, Default)]
pub(crate) struct Layouts {
    names: IndexSet<Name>,
    shapes: Vec<Shape>,
    /// For each label, the layouts that have it and its position in each.
    holders: FxHashMap<Name, (Vec<Shape>, Vec<usize>)>,
    pub(crate) projected: BTreeSet<Name>,
    pub(crate) tested: BTreeSet<Name>,
}

impl Layouts {
    /// Adds the layout with these labels, which are in order, and gives its name.
    pub(crate) fn add(&mut self, labels: &[Name]) -> Name {
        let spelt: Vec<_> = labels.iter().map(|label| label.as_str()).collect();
        let name = Name::new(&format!("{{{}}}", spelt.join(",")));
        if self.names.insert(name) {
            let shape = Shape::data(name, labels.len());
            for (position, label) in labels.iter().enumerate() {
                let (shapes, positions) = self.holders.entry(*label).or_default();
                shapes.push(shape.clone());
                positions.push(position);
            }
            self.shapes.push(shape);
        }
        name
    }

    pub(crate) fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// The layouts that have `label`, and its position in each.
    pub(crate) fn having(&self, label: Name) -> (&[Shape], &[usize]) {
        self.holders.get(&label).map_or((&[], &[]), |(shapes, positions)| (shapes, positions))
    }

    /// These layouts, and enough more that an unknown can do what any record could. A field that no
    /// pattern tests for does no harm by being there, so only the tested ones are ever left out.
    pub(crate) fn with_any_record(&self) -> Option<Layouts> {
        if self.tested.len() > MOST_TESTED {
            return None;
        }
        let mut open = self.clone();
        for subset in 0..1 << self.tested.len() {
            let chosen = self.tested.iter().enumerate().filter(|(bit, _)| subset >> bit & 1 == 1);
            let always = self.projected.difference(&self.tested);
            let mut labels: Vec<_> =
                chosen.map(|(_, label)| label).chain(always).copied().collect();
            labels.sort();
            open.add(&labels);
        }
        Some(open)
    }
}

/// The labels of the layout `name`, if it is one.
pub(crate) fn labels(name: Name) -> Option<impl Iterator<Item = &'static str>> {
    Some(name.as_str().strip_prefix('{')?.strip_suffix('}')?.split_terminator(','))
}

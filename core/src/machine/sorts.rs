//! Sorts by number, as an unknown's word holds them.

use std::sync::Arc;

use indexmap::IndexMap;

use super::heap::Heap;
use super::word::Head;
use crate::int::Width;
use crate::sort::{Sort, Sorts};

/// The number of [`Sort::Any`].
pub(super) const ANY: u32 = 0;

/// No path has this many disequalities, so they cannot use up so many values.
const PLENTY: u64 = 1 << 31;

pub(super) struct SortTable {
    pub(super) sorts: Arc<Sorts>,
    numbered: IndexMap<Sort, Vec<Variant>>,
}

pub(super) struct Variant {
    pub(super) head: Head,
    pub(super) fields: Vec<u32>,
    pub(super) has_plenty: bool,
}

impl SortTable {
    pub(super) fn new(sorts: Sorts, heap: &mut Heap) -> SortTable {
        let all = [Sort::Any].into_iter().chain(sorts.all());
        let numbered = all.map(|sort| (sort, Vec::new())).collect();
        let mut table = SortTable { sorts: Arc::new(sorts), numbered };
        for number in 0..table.numbered.len() {
            let variants =
                table.sorts.constructors(table.sort(number as u32)).iter().map(|it| Variant {
                    head: heap.head(it.name, it.fields.len()),
                    fields: it.fields.iter().map(|sort| table.number(*sort)).collect(),
                    has_plenty: table.sorts.product_count(&it.fields) >= PLENTY,
                });
            table.numbered[number] = variants.collect();
        }
        table
    }

    pub(super) fn number(&self, sort: Sort) -> u32 {
        self.numbered.get_index_of(&sort).expect("an entry lists all its sorts") as u32
    }

    #[inline]
    pub(super) fn sort(&self, number: u32) -> Sort {
        *self.numbered.get_index(number as usize).expect("numbered here").0
    }

    /// The width of the integers of this sort, if it has any.
    #[inline]
    pub(super) fn width(&self, number: u32) -> Option<Width> {
        match self.sort(number) {
            Sort::Any => Some(Width::Unbounded),
            Sort::Int(width) => Some(width),
            _ => None,
        }
    }

    pub(super) fn has_plenty_of_integers(&self, number: u32) -> bool {
        let plenty = |(low, high): (i128, i128)| high - low >= i128::from(PLENTY);
        self.width(number).is_some_and(|width| width.range().is_none_or(plenty))
    }

    #[inline]
    pub(super) fn variants(&self, number: u32) -> &[Variant] {
        &self.numbered[number as usize]
    }

    #[inline]
    pub(super) fn variant(&self, number: u32, head: Head) -> Option<&Variant> {
        self.variants(number).iter().find(|variant| variant.head == head)
    }
}

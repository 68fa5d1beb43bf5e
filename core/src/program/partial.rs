//! The sorts of arguments that may hold `undefined`.

use rustc_hash::FxHashMap;

use crate::language::Language;
use crate::name::Name;
use crate::sort::{Constructor, Sort, Sorts};
use crate::term::{Term, marker};

const PARTIAL: &str = "partial ";

/// The constructors of each partial sort.
#[derive(Default)]
pub(super) struct PartialSorts(pub(super) FxHashMap<Name, Vec<Constructor>>);

impl PartialSorts {
    /// The partial sorts of `roots`, and of all that they lead to.
    pub(super) fn new(language: &impl Language, roots: impl Iterator<Item = Sort>) -> PartialSorts {
        let sorts = Sorts::new(roots, |name| language.constructors(name)).unwrap_or_default();
        let constructors = |sort| {
            let mut all = match sort {
                Sort::Data(name) => language.constructors(name),
                Sort::Boolean => sorts.constructors(sort).to_vec(),
                _ => return vec![Constructor::call(marker::DEFINED, [sort]), undefined()],
            };
            all.iter_mut().flat_map(|it| &mut it.fields).for_each(|it| *it = partial(*it));
            // A wrapper is undefined just when what it wraps is.
            let own = (!all.iter().any(|it| it.is_wrapper)).then(undefined);
            // It comes first, so that an example leaves undefined what is never demanded.
            own.into_iter().chain(all).collect()
        };
        PartialSorts(sorts.all().map(|sort| (name(sort), constructors(sort))).collect())
    }
}

/// The sort whose values are those of `sort` with any parts undefined.
pub(super) fn partial(sort: Sort) -> Sort {
    Sort::Data(name(sort))
}

/// The name of the data sort that the one named `sort` is, or is the partial sort of.
pub(super) fn total(sort: Name) -> Name {
    sort.strip_prefix(PARTIAL).map_or(sort, Name::new)
}

fn name(sort: Sort) -> Name {
    Name::new(&match sort {
        Sort::Data(name) => format!("{PARTIAL}{name}"),
        other => format!("{PARTIAL}{other:?}"),
    })
}

fn undefined() -> Constructor {
    Constructor::call(marker::UNDEFINED, [])
}

/// `term`, without the constructors that only say that an integer or a function is defined.
pub(super) fn plain(term: &Term) -> Term {
    let is_marked = |part: &Term| matches!(part, Term::Data(name, _) if &**name == marker::DEFINED);
    fn strip(term: &Term) -> Term {
        match term {
            Term::Data(name, fields) if &**name == marker::DEFINED => fields[0].clone(),
            Term::Data(name, fields) => {
                crate::recurse(|| Term::data(name, fields.iter().map(strip)))
            }
            other => other.clone(),
        }
    }
    if term.parts().any(is_marked) { strip(term) } else { term.clone() }
}

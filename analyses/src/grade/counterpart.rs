//! Finds the function of one program that stands for a function of another.
//!
//! A language makes its functions' names unique with an owner before a dot and a number after a `#`,
//! as in `Sets.add#2`. Another owner or a new helper changes those parts, so they only break ties.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::HashSet;

use forkwise_core::internal::Comparing;
use forkwise_core::{Diagnostic, Entry, Errors, Function, Program};

/// The function of `program` that has the name and the types of `reference`. If some has the name
/// but none the types, it says what is wrong with the likeliest.
pub(super) fn counterpart(
    reference: &Entry,
    program: &Program,
) -> Option<Result<Entry, Diagnostic>> {
    let name = reference.title();
    let (owner, wanted) = parts(&name);
    let asked = LazyCell::new(|| {
        HashSet::<_>::from_iter(reference.program().functions().iter().map(|it| parts(&it.name)))
    });
    // How many of the names that the reference has beside this one the candidate has beside it.
    let company = |candidate: &Function| {
        let own = program.functions().iter().map(|it| parts(&it.name));
        let beside = own.filter(|it| it.0.is_empty() || it.0 == parts(&candidate.name).0);
        beside.filter(|it| asked.contains(&(owner, it.1))).count()
    };
    let fit = |function: &&Function| {
        let entry = program.entry_at(function);
        entry.observed(Errors::Alike).must_match(&reference.observed(Errors::Alike)).map(|()| entry)
    };
    if let Some(same @ Ok(_)) = program.function_named(&name).as_ref().map(fit) {
        return Some(same);
    }
    let mut candidates: Vec<_> =
        program.functions().iter().filter(|it| parts(&it.name).1 == wanted).collect();
    candidates.sort_by_cached_key(|it| {
        (*it.name != *name, parts(&it.name).0 != owner, !it.public, Reverse(company(it)))
    });
    candidates.iter().map(fit).find(Result::is_ok).or_else(|| candidates.first().map(fit))
}

/// The owner, which may be empty, and the name as it is written in the source.
fn parts(name: &str) -> (&str, &str) {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let name = name.rsplit_once('#').filter(|it| is_number(it.1)).map_or(name, |it| it.0);
    // An operator may itself hold a dot.
    let is_owned = |(owner, own): &(&str, &str)| {
        !own.is_empty() && owner.ends_with(|last: char| last.is_alphanumeric() || last == '_')
    };
    name.rsplit_once('.').filter(is_owned).unwrap_or(("", name))
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_come_apart() {
        let names = ["add", "a.Sets.add#2", "Tree.#", "<.>", "."].map(super::parts);
        assert_eq!(names, [("", "add"), ("a.Sets", "add"), ("Tree", "#"), ("", "<.>"), ("", ".")]);
    }
}

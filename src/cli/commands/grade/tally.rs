//! The verdicts of a class, summed up.

use super::row::Word;
use crate::cli::report::counted;
use crate::cli::status::Status;

/// `the_rest` says what became of those in the `class` that have no verdict.
pub(super) fn tally(verdicts: &[Word], class: usize, the_rest: &str) -> String {
    let count = |word| verdicts.iter().filter(|it| **it == word).count();
    let given = Word::ALL.into_iter().filter(|word| count(*word) > 0);
    let mut parts: Vec<_> = given.map(|word| format!("{} {word}", count(word))).collect();
    if verdicts.len() < class {
        parts.push(format!("{} {the_rest}", class - verdicts.len()));
    }
    format!("{}: {}", counted(class as u64, "submission"), parts.join(", "))
}

pub(super) fn status_of(verdicts: &[Word], prove: bool) -> Status {
    let of_row = |verdict: &Word| match verdict {
        Word::Differs | Word::Invalid => Status::Finding,
        Word::Undecided | Word::Unsupported if prove => Status::Undecided,
        _ => Status::Fine,
    };
    verdicts.iter().map(of_row).fold(Status::Fine, Status::and)
}

//! Groups the submissions that go wrong in the same way on the same witness.

use std::cmp::Reverse;
use std::collections::HashMap;

use serde_json::json;

use super::class::Submission;
use super::row::Mistake;
use crate::cli::report::counted;
use crate::cli::session::Session;

/// For each mistake, the positions in the class of those who made it.
#[derive(Default)]
pub(super) struct Mistakes(HashMap<Mistake, Vec<usize>>);

/// How many of those the text names. The sheet and the JSON have them all.
const MOST_NAMED: usize = 12;

impl Mistakes {
    pub(super) fn add(&mut self, position: usize, made: impl Iterator<Item = Mistake>) {
        made.for_each(|mistake| self.0.entry(mistake).or_default().push(position));
    }

    /// Shows each once, the commonest first.
    pub(super) fn report(&self, session: &Session, class: &[Submission]) {
        let mut groups: Vec<_> = self.0.iter().collect();
        groups.sort_by_key(|(mistake, who)| (Reverse(who.len()), who[0], &mistake.function));
        for (mistake, who) in &groups {
            let mut names: Vec<_> =
                who.iter().take(MOST_NAMED).map(|it| &*class[*it].label).collect();
            names.extend((who.len() > MOST_NAMED).then_some("…"));
            let (count, names) = (counted(who.len() as u64, "submission"), names.join(", "));
            let text = mistake.text(&mistake.actual);
            session.remark(&format!("\n{} differs in {count}: {names}\n{text}", mistake.function));
        }
        let record = |(mistake, who): &(&Mistake, &Vec<usize>)| {
            let files: Vec<_> = who.iter().map(|it| class[*it].path.to_string_lossy()).collect();
            json!({ "function": mistake.function, "call": mistake.call, "files": files })
        };
        session.tell("mistakes", groups.iter().map(record).collect());
    }
}

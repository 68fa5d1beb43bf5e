//! A score on the page: the mutants that survive, and what each test runs.

use forkwise_analyses::internal::excerpt;
use forkwise_analyses::{Fate, Score};
use forkwise_core::{Entry, Test};
use indexmap::IndexMap;

use super::report::word;
use crate::cli::page::{Node, Page};
use crate::cli::report::{call_text, expected_text, outcome_text};

/// `entry` is any entry of the program.
pub(super) fn draw(page: &mut Page, entry: &Entry, tests: &[Test], score: &Score) {
    let (program, files) = (entry.program(), entry.program().files());
    page.track_known(files, score.expressions.iter().map(|&(span, count)| (span, count > 0)));
    for verdict in ["missed", "undecided", "equivalent"] {
        let mut nodes = Vec::new();
        for (mutant, fate) in score.mutants.iter().filter(|(_, fate)| word(fate) == verdict) {
            let (span, place) = (mutant.span(), entry.locate(mutant.span()));
            let line = place.as_ref().map_or(0, |place| place.line);
            let change = format!("{}  [{mutant}]", excerpt(entry, span));
            let mut node = Node::new(format!("{line}: {change}")).judged(verdict);
            node = node.with("at", place.map(|it| it.to_string()).unwrap_or_default());
            node = node.with("mutant", change);
            if let Fate::Missed(test, actual) = fate {
                node =
                    node.with("killed by", call_text(test)).with("expected", expected_text(test));
                node = node.with("actual", outcome_text(entry, actual));
            }
            nodes.push(page.pointing(node, files, span));
        }
        if !nodes.is_empty() {
            page.add(Node::new(format!("{verdict} mutants")).holding(nodes));
        }
    }
    let mut by_function: IndexMap<_, Vec<_>> = IndexMap::new();
    for test in tests {
        let node = Node::new(call_text(test)).with("condition", test.condition.join("\n"));
        let node = node.with("call", call_text(test)).with("expected", expected_text(test));
        let node = page.calling(node, program, test);
        by_function.entry(test.function.as_deref()).or_default().push(node);
    }
    for (function, nodes) in by_function {
        let label = function.map_or("tests".to_owned(), |name| format!("tests of {name}"));
        page.add(Node::new(label).holding(nodes));
    }
}

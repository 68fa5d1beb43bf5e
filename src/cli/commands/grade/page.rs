//! The class on the page: by mistake, the commonest first, and then by verdict.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use forkwise_core::{Program, Span};
use indexmap::IndexMap;

use super::class::Submission;
use super::judge::Work;
use super::row::{Detail, Mistake, Row, Word};
use crate::cli::page::{Node, Page};
use crate::cli::tone::Tone;

#[derive(Default)]
pub(super) struct Chart {
    /// A node for each mistake, and for each of those who made it.
    mistakes: IndexMap<Mistake, (Node, Vec<Node>)>,
    verdicts: BTreeMap<Word, Vec<Node>>,
}

impl Chart {
    pub(super) fn add(
        &mut self,
        page: &mut Page,
        reference: &Program,
        (submission, work): (&Submission, &Work),
        row: &Row,
    ) {
        let verdict = row.verdict().to_string();
        let mut node = Node::new(&submission.label).judged(&verdict);
        node = node.with("submission", &submission.label);
        if let Some((_, reason)) = &row.refusal {
            node = node.with("error", reason.to_string());
        }
        let mut lines = Vec::new();
        for cell in &row.cells {
            lines.push(match &cell.detail {
                Detail::Reason(reason) => format!("{}: {}: {reason}", cell.function, cell.verdict),
                _ => format!("{}: {}", cell.function, cell.verdict),
            });
            if let (Detail::Mistake { mistake, actual, witness }, Ok(program)) =
                (&cell.detail, work)
            {
                let (_, nodes) = self.mistakes.entry(mistake.clone()).or_insert_with(|| {
                    let node = Node::new(&mistake.call).tagged(&mistake.actual, Tone::Bad);
                    let node = described(node, mistake, &mistake.actual);
                    (page.calling(node, reference, witness), Vec::new())
                });
                let node =
                    described(Node::new(&submission.label).tagged("", Tone::Bad), mistake, actual);
                let node = page.calling(node, program, witness);
                nodes.push(page.calling(node, reference, witness));
            }
        }
        let node = node.with("functions", lines.join("\n"));
        let node = match work {
            Ok(program) => page.pointing(node, program.files(), Span::default()),
            Err(error) => page.pointing(node, error.file().cloned().as_slice(), error.span()),
        };
        self.verdicts.entry(row.verdict()).or_default().push(node);
    }

    pub(super) fn draw(mut self, page: &mut Page) {
        self.mistakes.sort_by_cached_key(|_, (_, nodes)| Reverse(nodes.len()));
        for (node, nodes) in self.mistakes.into_values() {
            page.add(node.holding(nodes));
        }
        let group = |(word, nodes): (Word, _)| Node::new(word.to_string()).holding(nodes);
        page.add(Node::new("all submissions").holding(self.verdicts.into_iter().map(group)));
    }
}

fn described(node: Node, mistake: &Mistake, actual: &str) -> Node {
    let node = node.with("call", &mistake.call).with("expected", &mistake.expected);
    node.with("actual", actual).with("note", mistake.notes.join("\n"))
}

//! A verdict on the page: its witnesses, and then some of the function's paths.

use forkwise_analyses::{Summary, Verdict};
use forkwise_core::Entry;

use super::finding::Finding;
use super::limits_of_proof;
use crate::cli::page::{Node, Page, Versions};
use crate::cli::report::{call, cause, counted, witness_text};

pub(super) fn draw(
    page: &mut Page,
    function: &Entry,
    versions: Option<Versions>,
    (word, verdict): (&str, &Verdict<Finding>),
    summary: &Summary,
) {
    page.track(function);
    versions.iter().for_each(|versions| page.track(&versions.other));
    let node = Node::new(function.title()).judged(word).with("verdict", word);
    let mut node = page.pointing(node, function.program().files(), function.span());
    if let Verdict::Found(findings) = verdict {
        node = node.holding(findings.iter().map(|it| witness(page, function, word, it)));
    } else {
        let paths = counted(summary.paths, "path");
        node = node.with("search", format!("{paths}; {}", cause(summary.stopped_by)));
        let notes = Vec::from_iter(limits_of_proof(summary).map(|(_, note)| note));
        node = node.with("note", notes.join("\n"));
    }
    let paths = page.sample(function, versions.as_ref());
    page.add(node.holding(paths));
}

fn witness(page: &mut Page, function: &Entry, word: &str, finding: &Finding) -> Node {
    let text = witness_text(function, &finding.witness);
    let mut node = Node::new(&text).judged(word).with("call", text);
    for seen in &finding.outcomes {
        node = node.with(seen.key, seen.lines().join("\n"));
        node = page.running(node, &seen.version, &finding.witness);
    }
    let shape = finding.shape.as_ref().filter(|it| **it != finding.witness.args);
    node.with("tried at", finding.probes(function).join(", "))
        .with("demands only", shape.map(|it| call(function, it)).unwrap_or_default())
        .with("note", finding.witness.caveats.join("\n"))
}

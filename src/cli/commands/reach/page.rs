//! Targets on the page, each with a way to it.

use forkwise_analyses::internal::excerpt;
use forkwise_core::{Entry, Mark};

use super::{Row, how};
use crate::cli::page::{Node, Page};

pub(super) fn draw(page: &mut Page, entries: &[Entry], rows: &[Row<'_>]) {
    entries.iter().for_each(|entry| page.track(entry));
    let Some(first) = entries.first() else { return };
    let trees = entries.iter().filter_map(|entry| entry.marked().stage().ok());
    let marks: Vec<_> = trees.flat_map(|tree| tree.marks()).collect();
    for row in rows {
        let place = first.locate(row.at);
        let line = place.as_ref().map_or(0, |place| place.line);
        let node = Node::new(format!("{line}: {}", excerpt(first, row.at))).judged(row.verdict);
        let node = node.with("target", place.map(|it| it.to_string()).unwrap_or_default());
        let node = node.with("verdict", row.verdict);
        let node = match row.arrival {
            Some(arrival) => {
                let ends = marks.iter().copied().filter(|(_, span)| *span == row.at);
                let is_expression = ends.clone().any(|(mark, _)| mark == Mark::Expression);
                let arrived = is_expression.then_some((row.at, true));
                page.track_known(first.program().files(), arrived.into_iter());
                let node = node.with("by", how(arrival));
                page.running(node, &arrival.entry.until(ends), &arrival.witness)
            }
            None => node,
        };
        let node = page.pointing(node, first.program().files(), row.at);
        page.add(node);
    }
}

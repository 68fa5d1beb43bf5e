//! The source files of a page, and what its calls cover in them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;

use forkwise_core::{Source, Span};
use serde_json::{Value, json};

use super::node::Light;

#[derive(Default)]
pub(super) struct Listing {
    files: Vec<File>,
    /// Versions that share a file each read it, so it is known by its name.
    positions: HashMap<String, usize>,
}

struct File {
    source: Source,
    /// Whether each tracked expression has been run, by its bytes.
    expressions: BTreeMap<(usize, usize), bool>,
}

impl Listing {
    fn position(&mut self, source: &Source) -> usize {
        if let Some(&position) = self.positions.get(source.name()) {
            return position;
        }
        self.positions.insert(source.name().to_owned(), self.files.len());
        self.files.push(File { source: source.clone(), expressions: BTreeMap::new() });
        self.files.len() - 1
    }

    /// The expressions of the file among `sources` that `span` is in.
    fn around(
        &mut self,
        sources: &[Source],
        span: Span,
    ) -> Option<&mut BTreeMap<(usize, usize), bool>> {
        let position = self.position(sources.iter().find(|source| source.owns(span))?);
        Some(&mut self.files[position].expressions)
    }

    pub(super) fn track(&mut self, sources: &[Source], spans: impl Iterator<Item = (Span, bool)>) {
        for (span, is_run) in spans {
            if let Some(expressions) = self.around(sources, span) {
                *expressions.entry(key(span)).or_default() |= is_run;
            }
        }
    }

    /// As [`light`](Self::light), for the expressions that a call has run.
    pub(super) fn cover(&mut self, sources: &[Source], spans: &[Span]) -> Vec<Light> {
        for &span in spans {
            if let Some(expressions) = self.around(sources, span) {
                expressions.entry(key(span)).and_modify(|is_run| *is_run = true);
            }
        }
        self.light(sources, spans)
    }

    /// The lines on which `spans` start. If there are none, the first file is shown unlit.
    pub(super) fn light(&mut self, sources: &[Source], spans: &[Span]) -> Vec<Light> {
        let mut lights = Vec::new();
        for source in sources {
            let lines: BTreeSet<_> =
                spans.iter().filter_map(|span| Some(source.locate(*span)?.line)).collect();
            if !lines.is_empty() {
                lights.push((self.position(source), lines.into_iter().collect()));
            }
        }
        if lights.is_empty() {
            lights.extend(sources.first().map(|source| (self.position(source), Vec::new())));
        }
        lights
    }

    /// A sentence on the coverage, if any code is tracked.
    pub(super) fn coverage(&self) -> Option<String> {
        let all = || self.files.iter().flat_map(|file| file.expressions.values());
        let (run, tracked) = (all().filter(|is_run| **is_run).count(), all().count());
        (tracked > 0).then(|| format!("The calls here run {run} of {tracked} expressions."))
    }

    pub(super) fn json(&self) -> Value {
        self.files.iter().map(File::json).collect()
    }
}

fn key(span: Span) -> (usize, usize) {
    (span.bytes().start, span.bytes().end)
}

impl File {
    /// Each line is its pieces, of which every second one was never run.
    fn json(&self) -> Value {
        let (text, mut missed) = (self.source.text(), self.missed().into_iter().peekable());
        let (mut lines, mut start) = (Vec::new(), 0);
        for line in text.split_terminator('\n') {
            let (end, mut pieces) = (start + line.len(), Vec::new());
            while let Some(range) = missed.peek().filter(|range| range.start < end) {
                let (from, to) = (range.start.max(start), range.end.clamp(start, end));
                pieces.extend([start..from, from..to].map(|it| text.get(it).unwrap_or_default()));
                start = to;
                if range.end > end {
                    break;
                }
                missed.next();
            }
            pieces.push(text.get(start..end).unwrap_or_default());
            lines.push(pieces);
            start = end + 1;
        }
        let run = self.expressions.iter().filter(|(_, is_run)| **is_run);
        let line = |at: usize| Some(self.source.locate(self.source.span(at..at))?.line);
        let covered: BTreeSet<_> = run.filter_map(|((start, _), _)| line(*start)).collect();
        json!({ "name": self.source.name(), "lines": lines, "covered": covered })
    }

    /// The stretches that were never run, in order and apart.
    fn missed(&self) -> Vec<Range<usize>> {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for (&(start, end), _) in self.expressions.iter().filter(|(_, is_run)| !**is_run) {
            match ranges.last_mut() {
                Some(last) if start <= last.end => last.end = last.end.max(end),
                _ => ranges.push(start..end),
            }
        }
        ranges
    }
}

#[cfg(test)]
mod tests {
    use forkwise_core::Source;
    use serde_json::json;

    #[test]
    fn what_was_not_run_is_cut_at_line_ends() {
        let files = [Source::new("a", "if é then f(\n\n  x) else y\nz")];
        let [test, call, argument, other] =
            [3..5, 11..19, 17..18, 25..26].map(|it| files[0].span(it));
        let mut listing = super::Listing::default();
        listing.track(&files, [test, call, argument, other].map(|it| (it, false)).into_iter());
        assert_eq!(listing.cover(&files, &[test, other]), [(0, vec![1, 3])]);
        let lines = json!([["if é then ", "f(", ""], ["", "", ""], ["", "  x)", " else y"], ["z"]]);
        assert_eq!(listing.json()[0], json!({ "name": "a", "lines": lines, "covered": [1, 3] }));
        assert_eq!(listing.coverage().unwrap(), "The calls here run 2 of 4 expressions.");
    }
}

//! `--html`: one file in which to explore what a command has found.
//!
//! The page is a tree of [`Node`]s beside the source. Choosing a node shows its details, and lights up
//! the lines that its call runs. All text reaches the browser as JSON, and is never read as markup.

mod listing;
mod node;
mod paths;
mod tree;

use std::path::Path;
use std::time::{Duration, Instant};

use forkwise_analyses::Witness;
use forkwise_core::internal::Instrumenting;
use forkwise_core::{Bounds, Diagnostic, Entry, Mark, Program, Source, Span, Test};
use serde_json::{Value, json};

use self::listing::Listing;
pub(super) use self::node::Node;
pub(super) use self::paths::{MOST_PATHS, Versions};
use super::files::write::Target;

const TEMPLATE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");

/// The most calls of a run that only finds the lines to light up.
const STEPS: u64 = 100_000;

/// How long such runs may take in all, unless `--timeout` says otherwise.
const TIME: Duration = Duration::from_secs(30);

pub(super) struct Page {
    pub(super) target: Target,
    title: String,
    /// The lines under the title.
    notes: Vec<String>,
    nodes: Vec<Node>,
    listing: Listing,
    /// Those of the command.
    bounds: Bounds,
    time_left: Duration,
}

impl Page {
    /// A page that is to be written to `path`. Only an earlier page may be there.
    pub(super) fn new(folder: &Path, path: &Path, title: String) -> Result<Page, Diagnostic> {
        let start = TEMPLATE.lines().next().unwrap_or_default();
        let target = Target::new(folder, path)?.only_over("--html", start, &[])?;
        let (notes, nodes, listing, bounds) = Default::default();
        Ok(Page { target, title, notes, nodes, listing, bounds, time_left: TIME })
    }

    /// Tells it the bounds of the command, when that starts.
    pub(super) fn bound(&mut self, bounds: &Bounds, timeout: Option<Duration>) {
        self.bounds = bounds.clone();
        self.time_left = Page::time(timeout);
    }

    /// How long a page's own runs may take, under this `--timeout`.
    pub(super) fn time(timeout: Option<Duration>) -> Duration {
        timeout.filter(|it| !it.is_zero()).unwrap_or(TIME)
    }

    pub(super) fn note(&mut self, line: impl Into<String>) {
        self.notes.push(line.into());
    }

    /// Adds a node at the top of the tree.
    pub(super) fn add(&mut self, node: Node) {
        self.nodes.push(node);
    }

    /// Shows which of the code that `entry` can reach is run by no call on the page.
    pub(super) fn track(&mut self, entry: &Entry) {
        let marks = entry.marked().stage().map(|tree| tree.marks()).unwrap_or_default();
        let spans = marks.into_iter().filter(|(mark, _)| *mark == Mark::Expression);
        self.track_known(entry.program().files(), spans.map(|(_, span)| (span, false)));
    }

    /// As [`track`](Self::track), for these expressions of `files`, of which some are known to be run.
    pub(super) fn track_known(
        &mut self,
        files: &[Source],
        spans: impl Iterator<Item = (Span, bool)>,
    ) {
        self.listing.track(files, spans);
    }

    /// `node`, lighting up the lines that `entry` runs on `witness`.
    pub(super) fn running(&mut self, node: Node, entry: &Entry, witness: &Witness) -> Node {
        let cover = |bounds: Bounds| {
            let (bounds, oracle) = (bounds.uncut().with_steps(STEPS), witness.oracle().padded());
            entry.cover(&witness.args, oracle, &bounds).ok()
        };
        let spans = self.in_time(cover).map(|(_, spans)| spans).unwrap_or_default();
        node.lighting(self.listing.cover(entry.program().files(), &spans))
    }

    /// As [`running`](Self::running), for the call of `test`.
    pub(super) fn calling(&mut self, node: Node, program: &Program, test: &Test) -> Node {
        let mut witness = Witness::default();
        witness.input = test.input.clone();
        match self.in_time(|_| program.expression(&test.call).ok()) {
            Some(entry) => self.running(node, &entry, &witness),
            None => self.pointing(node, program.files(), Span::default()),
        }
    }

    /// `node`, showing `files` with the line of `span` lit up.
    pub(super) fn pointing(&mut self, node: Node, files: &[Source], span: Span) -> Node {
        node.lighting(self.listing.light(files, &[span]))
    }

    /// Does `work` within the command's bounds, but in the page's own time.
    fn in_time<T>(&mut self, work: impl FnOnce(Bounds) -> Option<T>) -> Option<T> {
        let watch = self.bounds.watch().clone().without_timeout().with_timeout(self.time_left);
        watch.poll().ok()?;
        let (start, result) = (Instant::now(), work(self.bounds.clone().with_watch(watch)));
        self.time_left = self.time_left.saturating_sub(start.elapsed());
        result
    }

    pub(super) fn write(mut self) -> Result<(), Diagnostic> {
        if self.time_left.is_zero() {
            self.note("Time ran out, so some calls light up no lines and count for no coverage.");
        }
        self.notes.extend(self.listing.coverage());
        let data = json!({
            "title": self.title,
            "notes": self.notes,
            "files": self.listing.json(),
            "nodes": Value::from_iter(self.nodes.iter().map(Node::json)),
        });
        // In JSON this can only stand in a string, and without it no tag or comment can start.
        let data = data.to_string().replace('<', "\\u003c");
        let page = TEMPLATE.replacen("/*STYLE*/", STYLE, 1).replacen("/*SCRIPT*/", SCRIPT, 1);
        self.target.write(&page.replacen("/*DATA*/", &data, 1))
    }
}

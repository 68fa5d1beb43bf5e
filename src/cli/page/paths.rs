//! The paths of a function, as nodes.

use forkwise_analyses::{self as analyses, Options, PathCall, Witness};
use forkwise_core::internal::Comparing;
use forkwise_core::{Bounds, Entry, Errors, Outcome, Term};

use super::node::Node;
use super::tree::{Leaf, fold};
use super::{Page, STEPS};
use crate::cli::report::{cause, facts, outcome_text, witness_text};
use crate::cli::tone::Tone;

/// The most paths of `paths` that a page holds.
pub(in crate::cli) const MOST_PATHS: usize = 50_000;

/// The most paths of each function, and the work of finding them, where they are not the results.
const SAMPLE: u64 = 200;
const SAMPLE_WORK: u64 = 200_000;

/// What a function is compared with.
pub(in crate::cli) struct Versions {
    pub(in crate::cli) other: Entry,
    /// The further references.
    pub(in crate::cli) further: Vec<Entry>,
    pub(in crate::cli) errors: Errors,
}

impl Page {
    /// The tree of `paths`, which go through `function`.
    pub(in crate::cli) fn paths(&mut self, function: &Entry, paths: Vec<PathCall>) -> Vec<Node> {
        self.tree(function, paths, |_, node, path| {
            let tone = match &path.outcome {
                Outcome::Returns(value)
                    if function.function().is_some_and(analyses::is_property)
                        && *value == Term::boolean(false) =>
                {
                    Tone::Bad
                }
                Outcome::Returns(_) => Tone::Plain,
                _ => Tone::Odd,
            };
            let outcome = outcome_text(function, &path.outcome);
            node.tagged(brief(function, &path.outcome), tone).with("outcome", outcome)
        })
    }

    /// A node for the first paths through `function`, from a short search of the page's own.
    pub(in crate::cli) fn sample(
        &mut self,
        function: &Entry,
        versions: Option<&Versions>,
    ) -> Option<Node> {
        let mut paths = Vec::new();
        let summary = self.in_time(|bounds| {
            let options = Options::default().with_bounds(bounds.with_work(SAMPLE_WORK));
            analyses::paths(function, &options.with_take(SAMPLE), |path| paths.push(path)).ok()
        })?;
        let children = match versions {
            Some(versions) => self.compared(function, versions, paths),
            None => self.paths(function, paths),
        };
        let label = if summary.is_complete() { "its paths" } else { "its first paths" };
        let node = Node::new(label).with("search", cause(summary.stopped_by));
        (!children.is_empty()).then(|| node.holding(children))
    }

    /// As [`paths`](Self::paths), with what the other version gives on each.
    fn compared(&mut self, function: &Entry, with: &Versions, paths: Vec<PathCall>) -> Vec<Node> {
        let other = with.other.without_preconditions();
        let observed = |entry: &Entry| entry.observed(with.errors);
        let references: Vec<_> =
            [function].into_iter().chain(&with.further).map(observed).collect();
        let version = observed(&other);
        self.tree(function, paths, |page, node, path| {
            let mut run =
                |entry| page.in_time(|bounds| Some(outcome(entry, &path.witness, bounds)));
            // Only data can be told apart. A result that takes probes gives none here.
            let differs = match run(&version) {
                Some(Outcome::Returns(theirs)) => references.iter().all(|reference| {
                    matches!(run(reference), Some(Outcome::Returns(ours)) if ours != theirs)
                }),
                _ => false,
            };
            let actual = run(&other).map(|it| outcome_text(&other, &it)).unwrap_or_default();
            let node = match differs {
                true => node.judged("differs"),
                false => node.tagged(brief(function, &path.outcome), Tone::Plain),
            };
            let node = node.with("expected", outcome_text(function, &path.outcome));
            page.running(node.with("actual", actual), &other, &path.witness)
        })
    }

    fn tree(
        &mut self,
        function: &Entry,
        paths: Vec<PathCall>,
        mut finish: impl FnMut(&mut Page, Node, &PathCall) -> Node,
    ) -> Vec<Node> {
        let leaf = |path: PathCall| {
            let (call, condition) =
                (witness_text(function, &path.witness), facts(function, &path.condition));
            let node = Node::new(&call).with("condition", condition.join("\n")).with("call", call);
            let node = self.running(node, function, &path.witness);
            let node = finish(self, node, &path).with("note", path.witness.caveats.join("\n"));
            Leaf::new(node, path.shape, condition)
        };
        fold(function, paths.into_iter().map(leaf).collect())
    }
}

fn outcome(entry: &Entry, witness: &Witness, bounds: Bounds) -> Outcome {
    entry.run(&witness.args, witness.oracle().padded(), &bounds.uncut().with_steps(STEPS)).outcome
}

/// An outcome without its place.
fn brief(entry: &Entry, outcome: &Outcome) -> String {
    match outcome {
        Outcome::Returns(value) => format!("→ {}", entry.program().show(value)),
        Outcome::Throws(error, _) => format!("throws {}", entry.program().show_error(error)),
        other => outcome_text(entry, other),
    }
}

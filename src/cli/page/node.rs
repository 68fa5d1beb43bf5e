//! One row of the page's tree.

use serde_json::{Value, json};

use crate::cli::tone::Tone;

/// A file's place in the listing, and some of its lines.
pub(super) type Light = (usize, Vec<usize>);

pub(in crate::cli) struct Node {
    label: String,
    /// A word or two after the label.
    tag: String,
    pub(super) tone: Tone,
    details: Vec<(&'static str, String)>,
    lights: Vec<Light>,
    children: Vec<Node>,
}

/// The most characters of a label or a tag. The details have the whole.
const LONGEST_LABEL: usize = 160;

impl Node {
    pub(in crate::cli) fn new(label: impl Into<String>) -> Node {
        let (tag, details, lights, children) = Default::default();
        Node { label: label.into(), tag, tone: Tone::Plain, details, lights, children }
    }

    pub(in crate::cli) fn tagged(self, tag: impl Into<String>, tone: Tone) -> Node {
        Node { tag: tag.into(), tone, ..self }
    }

    pub(in crate::cli) fn judged(self, verdict: &str) -> Node {
        self.tagged(verdict, Tone::of(verdict))
    }

    /// Adds a detail, unless it is empty.
    pub(in crate::cli) fn with(mut self, name: &'static str, text: impl Into<String>) -> Node {
        self.details.extend(Some((name, text.into())).filter(|(_, text)| !text.is_empty()));
        self
    }

    pub(in crate::cli) fn holding(mut self, children: impl IntoIterator<Item = Node>) -> Node {
        self.children.extend(children);
        self
    }

    pub(super) fn lighting(mut self, lights: Vec<Light>) -> Node {
        self.lights.extend(lights);
        self
    }

    pub(super) fn json(&self) -> Value {
        let short = |text: &str| match text.char_indices().nth(LONGEST_LABEL) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text.to_owned(),
        };
        let tone = match self.tone {
            Tone::Plain => "plain",
            Tone::Good => "good",
            Tone::Odd => "odd",
            Tone::Bad => "bad",
        };
        json!({
            "label": short(&self.label),
            "tag": short(&self.tag),
            "tone": tone,
            "details": self.details,
            "lights": self.lights,
            "children": Value::from_iter(self.children.iter().map(Node::json)),
        })
    }
}

//! A generated program as a tree, which can be changed without making it ill typed.

use fastrand::Rng;

use super::types::Type;

#[derive(Clone)]
pub(crate) struct Draft {
    pub(super) kind: Type,
    pub(super) parts: Vec<Part>,
    /// Another expression that could stand here, and is short.
    pub(super) stand_in: String,
}

#[derive(Clone)]
pub(super) enum Part {
    Text(String),
    Expression(Draft),
}

impl Part {
    pub(super) fn text(&self, suffix: &str) -> String {
        match self {
            Part::Text(text) => text.replace('§', suffix),
            Part::Expression(inner) => inner.text(suffix),
        }
    }
}

impl Draft {
    /// Its source, with `suffix` after each top-level name.
    pub(crate) fn text(&self, suffix: &str) -> String {
        self.parts.iter().map(|part| part.text(suffix)).collect()
    }

    /// It with one expression changed.
    pub(crate) fn twin(&self, rng: &mut Rng) -> Draft {
        let old = rng.choice(self.expressions()).expect("a program has a body");
        self.replace(old, &old.simplified())
    }

    /// It with an expression changed for its stand-in, or for one inside it. The second may take a
    /// name out of its scope, and then does not load.
    pub(crate) fn smaller(&self) -> Vec<Draft> {
        let mut drafts = Vec::new();
        for old in self.expressions() {
            let inner = old.expressions().into_iter().filter(|it| it.kind == old.kind).cloned();
            drafts.extend(inner.chain([old.simplified()]).map(|new| self.replace(old, &new)));
        }
        let size = self.text("").len();
        drafts.retain(|draft| draft.text("").len() < size);
        drafts.sort_by_cached_key(|draft| draft.text("").len());
        drafts
    }

    fn simplified(&self) -> Draft {
        Draft { parts: vec![Part::Text(self.stand_in.clone())], ..self.clone() }
    }

    /// All that are inside it.
    fn expressions(&self) -> Vec<&Draft> {
        let mut all = Vec::new();
        for part in &self.parts {
            if let Part::Expression(inner) = part {
                all.push(inner);
                all.extend(inner.expressions());
            }
        }
        all
    }

    fn replace(&self, old: &Draft, new: &Draft) -> Draft {
        if std::ptr::eq(self, old) {
            return new.clone();
        }
        let parts = self.parts.iter().map(|part| match part {
            Part::Expression(inner) => Part::Expression(inner.replace(old, new)),
            text => text.clone(),
        });
        Draft { kind: self.kind.clone(), parts: parts.collect(), stand_in: self.stand_in.clone() }
    }
}

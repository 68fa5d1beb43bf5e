//! What a meaning does at a mark.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::effects::Mark;
use crate::source::Span;

/// What is done at each [`mark`](crate::Effects::mark).
#[derive(Clone, Debug, Default)]
pub(crate) enum Marking {
    #[default]
    Ignore,
    /// A command tree keeps the marks and the variables of the user's code.
    Keep,
    /// A command tree keeps the marks of these expressions, for the machine to note.
    Note(Arc<FxHashSet<Span>>),
    /// The run ends at any of these.
    Until(Arc<FxHashSet<(Mark, Span)>>),
}

impl Marking {
    #[inline]
    pub(crate) fn ends_at(&self, mark: Mark, span: Span) -> bool {
        matches!(self, Marking::Until(targets) if targets.contains(&(mark, span)))
    }

    pub(crate) fn keeps_mark(&self, mark: Mark, span: Span) -> bool {
        match self {
            Marking::Note(spans) => mark == Mark::Expression && spans.contains(&span),
            _ => self.keeps(span),
        }
    }

    pub(crate) fn keeps(&self, span: Span) -> bool {
        matches!(self, Marking::Keep) && span != Span::default() && !span.is_in_library()
    }
}

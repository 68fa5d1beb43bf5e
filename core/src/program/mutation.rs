//! The mutants of an entry, its outline, and what its runs cover: all that folds its marked tree.

use std::sync::{Arc, OnceLock};

use super::outline::Outliner;
use super::{Entry, Run};
use crate::bounds::Bounds;
use crate::diagnostic::Diagnostic;
use crate::direct::Oracle;
use crate::effects::{Effects, Eval};
use crate::marking::Marking;
use crate::mutant::{Covered, Edits, Infection, Mutant, Sites, infect};
use crate::name::Name;
use crate::source::Span;
use crate::term::Term;
use crate::tree::Tree;
use crate::tree::fold::Fold;

/// What an entry runs in place of its program, if anything.
#[derive(Clone, Default)]
pub(super) struct Mutation {
    /// Staged once for an entry and all of its mutants.
    sites: Arc<OnceLock<Result<Sites, Diagnostic>>>,
    variant: Option<Variant>,
}

#[derive(Clone)]
enum Variant {
    Mutated(Mutant),
    Infected(Mutant),
    Outlined,
}

impl Mutation {
    pub(super) fn of_another_tree(&self) -> Mutation {
        Mutation { sites: Arc::default(), variant: self.variant.clone() }
    }
}

/// What runs in place of the interpreter.
pub(super) enum Twisted<'e> {
    Mutated(&'e Tree, Edits),
    Infected(&'e Tree, Infection),
    Outlined(&'e Tree, Outliner),
    Unstaged(&'e Diagnostic),
}

impl Twisted<'_> {
    pub(super) fn interpret<'p, E: Effects<'p>>(
        &'p self,
        fx: &mut E,
        args: &[E::Value],
    ) -> Eval<'p, E> {
        match self {
            Twisted::Mutated(tree, edits) => Fold::new(tree, edits).block(fx, &tree.entry, args),
            Twisted::Infected(tree, infection) => infect(fx, tree, infection),
            Twisted::Outlined(tree, outliner) => outliner.run(fx, tree, args),
            Twisted::Unstaged(error) => fx.unsupported(error.message()),
        }
    }
}

/// An [`Entry`] that tells an analysis more than its outcome.
#[doc(hidden)]
pub trait Instrumenting {
    /// Whether `mutant` changes code that it can reach.
    fn is_changed_by(&self, mutant: &Mutant) -> bool;

    /// The places, each once, outside which no mutant [changes](Self::is_changed_by) it.
    fn mutable_spans(&self) -> Vec<Span>;

    /// Those of them where a mutant [may affect](crate::internal::may_affect) a run that does not
    /// come there.
    fn early_arms(&self) -> Vec<Span>;

    /// An entry that runs each function that `mutant` changes, alone and on anything at all. A path
    /// on which the change may show is unsupported. So if a search of it is complete, the mutant is
    /// equivalent.
    fn infected(&self, mutant: &Mutant) -> Entry;

    /// This function, with a new unknown in place of each call that it makes. What it gives is only
    /// for [`Path::outline`](crate::path::Path::outline) to read.
    fn outlined(&self) -> Entry;

    /// This entry, with a machine telling which of the expressions `spans` a path has evaluated. See
    /// [`Machine::noted`](crate::machine::Machine::noted).
    fn noting(&self, spans: impl IntoIterator<Item = Span>) -> Entry;

    /// Runs it without any mutant, and gives too the [marked](crate::Mark::Expression) expressions
    /// that it evaluated.
    fn cover(
        &self,
        args: &[Term],
        oracle: Oracle,
        bounds: &Bounds,
    ) -> Result<(Run, Vec<Span>), Diagnostic>;
}

impl Instrumenting for Entry {
    fn is_changed_by(&self, mutant: &Mutant) -> bool {
        self.sites().is_ok_and(|sites| sites.has(mutant))
    }

    fn mutable_spans(&self) -> Vec<Span> {
        self.sites().into_iter().flat_map(Sites::spans).collect()
    }

    fn early_arms(&self) -> Vec<Span> {
        self.sites().map(Sites::early_arms).unwrap_or_default()
    }

    fn infected(&self, mutant: &Mutant) -> Entry {
        self.with_variant(Variant::Infected(mutant.clone()))
    }

    fn outlined(&self) -> Entry {
        self.with_variant(Variant::Outlined)
    }

    fn noting(&self, spans: impl IntoIterator<Item = Span>) -> Entry {
        Entry { marking: Marking::Note(Arc::new(spans.into_iter().collect())), ..self.clone() }
    }

    fn cover(
        &self,
        args: &[Term],
        oracle: Oracle,
        bounds: &Bounds,
    ) -> Result<(Run, Vec<Span>), Diagnostic> {
        let (tree, covered) = (&self.sites().map_err(Clone::clone)?.tree, Covered::default());
        let run = self.run_by(args, oracle, bounds, |fx, args| {
            Fold::new(tree, &covered).block(fx, &tree.entry, args)
        });
        Ok((run, covered.0.into_inner().into_iter().collect()))
    }
}

impl Entry {
    /// The mutants of the user's code that it can reach.
    pub fn mutants(&self) -> Result<Vec<Mutant>, Diagnostic> {
        let sites = self.sites().map_err(Clone::clone)?;
        let params: Vec<_> = self.unknowns().iter().map(|unknown| unknown.sort).collect();
        Ok(sites.mutants(&params, &self.sorts(&sites.tree)?))
    }

    /// This entry in the program as `mutant` changes it.
    pub fn mutated(&self, mutant: &Mutant) -> Entry {
        self.with_variant(Variant::Mutated(mutant.clone()))
    }

    fn with_variant(&self, variant: Variant) -> Entry {
        let mutation = Mutation { variant: Some(variant), ..self.mutation.clone() };
        Entry { mutation, ..self.clone() }
    }

    pub(super) fn twisted(&self) -> Option<Twisted<'_>> {
        let variant = self.mutation.variant.as_ref()?;
        Some(match (self.sites(), variant) {
            (Ok(sites), Variant::Mutated(it)) => Twisted::Mutated(&sites.tree, sites.edits(it)),
            (Ok(sites), Variant::Infected(it)) => {
                Twisted::Infected(&sites.tree, Infection(sites.edits(it)))
            }
            (Ok(sites), Variant::Outlined) => Twisted::Outlined(&sites.tree, Outliner::new(self)),
            (Err(error), _) => Twisted::Unstaged(error),
        })
    }

    fn sites(&self) -> Result<&Sites, &Diagnostic> {
        let name = |span: Span| {
            let source = self.source_of(span)?;
            let text = source.text().get(span.bytes())?;
            let is_name = text.chars().all(|c| c.is_alphanumeric() || "_'".contains(c));
            (is_name && text != "_").then(|| Name::new(text))
        };
        let stage = || {
            let tree = self.start.stage(Marking::Keep).map_err(|error| self.place(error))?;
            Ok(Sites::new(tree, name))
        };
        self.mutation.sites.get_or_init(stage).as_ref()
    }
}

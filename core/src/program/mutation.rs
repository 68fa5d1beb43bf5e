//! The mutants of an entry, and what its runs cover.

use std::sync::{Arc, OnceLock};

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

/// Which mutant an entry runs, if any.
#[derive(Clone, Default)]
pub(super) struct Mutation {
    /// Staged once for an entry and all of its mutants.
    sites: Arc<OnceLock<Result<Sites, Diagnostic>>>,
    mutant: Option<(Mutant, Use)>,
}

#[derive(Clone, Copy)]
enum Use {
    Run,
    Infect,
}

impl Mutation {
    pub(super) fn of_another_tree(&self) -> Mutation {
        Mutation { sites: Arc::default(), mutant: self.mutant.clone() }
    }
}

/// What runs in place of the interpreter.
pub(super) enum Twisted<'e> {
    Mutated(&'e Tree, Edits),
    Infected(&'e Tree, Infection),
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
            Twisted::Unstaged(error) => fx.unsupported(error.message()),
        }
    }
}

impl Entry {
    /// The mutants of the user's code that it can reach.
    pub fn mutants(&self) -> Result<Vec<Mutant>, Diagnostic> {
        let sites = self.sites().map_err(Clone::clone)?;
        let params: Vec<_> = self.unknowns().iter().map(|unknown| unknown.sort).collect();
        Ok(sites.mutants(&params, &self.sorts(&sites.tree)?))
    }

    /// Whether `mutant` changes code that it can reach.
    pub fn is_changed_by(&self, mutant: &Mutant) -> bool {
        self.sites().is_ok_and(|sites| sites.has(mutant))
    }

    /// This entry in the program as `mutant` changes it.
    pub fn mutated(&self, mutant: &Mutant) -> Entry {
        self.with_mutant(mutant, Use::Run)
    }

    /// An entry that runs each function that `mutant` changes, alone and on anything at all. A path
    /// on which the change may show is unsupported. So if a search of it is complete, the mutant is
    /// equivalent.
    pub fn infected(&self, mutant: &Mutant) -> Entry {
        self.with_mutant(mutant, Use::Infect)
    }

    /// Runs it without any mutant, and gives too the [marked](crate::Mark::Expression) expressions
    /// that it evaluated.
    pub fn cover(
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

    fn with_mutant(&self, mutant: &Mutant, purpose: Use) -> Entry {
        let mutation =
            Mutation { mutant: Some((mutant.clone(), purpose)), ..self.mutation.clone() };
        Entry { mutation, ..self.clone() }
    }

    pub(super) fn twisted(&self) -> Option<Twisted<'_>> {
        let (mutant, purpose) = self.mutation.mutant.as_ref()?;
        Some(match (self.sites(), purpose) {
            (Ok(sites), Use::Run) => Twisted::Mutated(&sites.tree, sites.edits(mutant)),
            (Ok(sites), Use::Infect) => {
                Twisted::Infected(&sites.tree, Infection(sites.edits(mutant)))
            }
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

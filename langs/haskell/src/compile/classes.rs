//! Finding instances, and reducing constraints through them.

use forkwise_core::recurse;

use super::Compiler;
use super::entities::InstanceId;
use super::types::{Constraint, Substitution, Type, is_foreign};

/// How deep instances may rest on one another. Only an undecidable one goes further.
const MAX_REDUCTIONS: usize = 200;

impl Compiler {
    /// The instances that might fit `constraint`, by the constructor of its first type.
    pub(super) fn candidates(&self, constraint: &Constraint) -> impl Iterator<Item = InstanceId> {
        let instances = self.classes.get(&constraint.class).map(|class| &class.instances);
        let named = constraint.types.first().and_then(Type::constructor).map(Some);
        let keys = named.into_iter().chain([None]);
        keys.filter_map(move |key| instances?.get(&key)).flatten().copied()
    }

    /// The most specific instance that fits `constraint`, and what its variables are there. Of two
    /// alike it is the later, so a program may supply one that the library happens to have.
    pub(super) fn instance(&self, constraint: &Constraint) -> Option<(InstanceId, Substitution)> {
        let head = |id: InstanceId| self.instances[id.0].head.as_type();
        let (wanted, mut best) = (constraint.as_type(), None);
        for id in self.candidates(constraint) {
            let mut found = Vec::new();
            if head(id).matches(&wanted, &mut found)
                && best
                    .as_ref()
                    .is_none_or(|(other, _)| head(*other).matches(&head(id), &mut vec![]))
            {
                best = Some((id, found));
            }
        }
        best
    }

    /// Adds to `left` what `constraint` comes down to, leaving out what `given` has. A class that
    /// we do not have is taken to hold.
    pub(super) fn reduce(
        &self,
        constraint: Constraint,
        given: &[Constraint],
        left: &mut Vec<Constraint>,
    ) {
        self.reduce_within(MAX_REDUCTIONS, constraint, given, left);
    }

    /// Whether it stayed within `depth`.
    fn reduce_within(
        &self,
        depth: usize,
        constraint: Constraint,
        given: &[Constraint],
        left: &mut Vec<Constraint>,
    ) -> bool {
        let is_beyond_us = |ty: &Type| ty.constructor().is_some_and(is_foreign);
        if given.contains(&constraint) || is_foreign(constraint.class) {
            return true;
        }
        match self.instance(&constraint).filter(|_| depth > 0) {
            Some((id, found)) => self.instances[id.0].context.iter().all(|needed| {
                recurse(|| self.reduce_within(depth - 1, needed.substitute(&found), given, left))
            }),
            None => {
                if !constraint.types.iter().any(is_beyond_us) && !left.contains(&constraint) {
                    left.push(constraint);
                }
                depth > 0
            }
        }
    }

    /// Adds `constraint` to `known`, and all that follows from it through superclasses.
    pub(super) fn assume(&self, constraint: Constraint, known: &mut Vec<Constraint>) {
        let mut work = vec![constraint];
        while let Some(constraint) = work.pop() {
            if !known.contains(&constraint) {
                work.extend(self.superclasses(&constraint));
                known.push(constraint);
            }
        }
    }

    pub(super) fn superclasses(&self, constraint: &Constraint) -> Vec<Constraint> {
        let Some(class) = self.classes.get(&constraint.class) else { return Vec::new() };
        let found: Vec<_> =
            class.params.iter().copied().zip(constraint.types.iter().cloned()).collect();
        class.supers.iter().map(|it| it.substitute(&found)).collect()
    }

    /// `context`, without what follows from the rest of it.
    pub(super) fn minimal(&self, mut context: Vec<Constraint>) -> Vec<Constraint> {
        let mut implied = Vec::new();
        for above in context.iter().flat_map(|it| self.superclasses(it)) {
            self.assume(above, &mut implied);
        }
        context.retain(|it| !implied.contains(it));
        context
    }

    /// Whether `constraint` has an instance.
    pub(crate) fn holds(&self, constraint: &Constraint) -> bool {
        let mut left = Vec::new();
        self.reduce(constraint.clone(), &[], &mut left);
        left.is_empty()
    }
}

//! Orders the arms of a comparison's switches, since an earlier arm gets more of a search.
//!
//! A witness needs the code that differs, and small values everywhere else. So the arms that do not
//! recurse come first, and then those that lead to where the versions part.

use rustc_hash::FxHashMap;

use super::likeness::Partings;
use super::recursion::{Recursion, bodies, named};
use crate::effects::Label;
use crate::stack::recurse;
use crate::tree::{Block, Command, End, Tree};

/// What running a block may lead to.
#[derive(Clone, Copy)]
struct Prospect {
    recurses: bool,
    stays_alike: bool,
}

impl Prospect {
    const NONE: Prospect = Prospect { recurses: false, stays_alike: true };

    fn or(self, other: Prospect) -> Prospect {
        Prospect {
            recurses: self.recurses || other.recurses,
            stays_alike: self.stays_alike && other.stays_alike,
        }
    }
}

pub(super) struct Steering {
    pub(super) partings: Partings,
    /// By a block's address.
    prospects: FxHashMap<usize, Prospect>,
}

impl Steering {
    pub(super) fn new(ours: &Tree, theirs: &Tree) -> Steering {
        let partings = Partings::new(ours, theirs);
        let recursion = Recursion::new(ours);
        let has_parting = |body: &Block| body.blocks().any(|block| partings.of(block).is_some());
        let parts = recursion
            .leading_to(bodies(ours).enumerate().filter(|it| has_parting(it.1)).map(|it| it.0));
        let (prospects, points) = Default::default();
        let mut survey =
            Prospects { partings: &partings, parts, recursion, function: 0, prospects, points };
        for (function, body) in bodies(ours).enumerate() {
            survey.function = function;
            survey.block(body);
        }
        Steering { prospects: survey.prospects, partings }
    }

    /// The arm of the least rank comes first.
    pub(super) fn rank(&self, arm: &Block) -> u8 {
        let Prospect { recurses, stays_alike } = self.prospects[&std::ptr::from_ref(arm).addr()];
        if recurses { 1 + u8::from(stays_alike) } else { 0 }
    }
}

struct Prospects<'a> {
    partings: &'a Partings,
    /// By function: whether it leads to where the versions part.
    parts: Vec<bool>,
    recursion: Recursion,
    function: usize,
    prospects: FxHashMap<usize, Prospect>,
    points: FxHashMap<(Label, usize), Prospect>,
}

impl Prospects<'_> {
    fn block(&mut self, block: &Block) -> Prospect {
        let mut all = Prospect { stays_alike: self.partings.of(block).is_none(), ..Prospect::NONE };
        for statement in &block.statements {
            for callee in named(&statement.command) {
                // Every arm that recurses leads to all that its function does, which tells nothing.
                let recurses = self.recursion.are_mutual(callee, self.function);
                all = all.or(Prospect { recurses, stays_alike: recurses || !self.parts[callee] });
            }
            // A join's points come before its body, which jumps to them.
            for (index, inner) in statement.command.blocks().iter().enumerate().rev() {
                let prospect = recurse(|| self.block(inner));
                if let (Command::Join(label, _), Some(point)) =
                    (&statement.command, index.checked_sub(1))
                {
                    self.points.insert((*label, point), prospect);
                }
                all = all.or(prospect);
            }
        }
        if let End::Jump(label, point, _) = block.end {
            all = all.or(self.points.get(&(label, point)).copied().unwrap_or(Prospect::NONE));
        }
        self.prospects.insert(std::ptr::from_ref(block).addr(), all);
        all
    }
}

//! Finds the blocks that cannot give the wanted result, where only paths that return matter.

use rustc_hash::FxHashMap;

use super::Lowerer;
use super::statements::tail_of;
use crate::effects::Label;
use crate::machine::code::Slot;
use crate::machine::word::Word;
use crate::stack::recurse;
use crate::tree::{Block, Command, End, Statement};

/// What is known of the present function.
#[derive(Default)]
pub(super) struct Memo {
    /// By a block's address and the constant that is wanted of it.
    blocks: FxHashMap<(usize, Option<Word>), bool>,
    points: FxHashMap<(Label, usize), bool>,
}

impl Lowerer<'_> {
    /// The first statement of `block` that may jump away before the rest of the block has run.
    pub(super) fn barrier(&self, block: &Block, from: usize) -> Option<usize> {
        let end = block.statements.len() - usize::from(tail_of(block).is_some());
        (from..end).find(|index| self.survey.jumpers.contains(&block.statements[*index].result))
    }

    pub(super) fn is_doomed(&mut self, block: &Block, wanted: Option<Slot>) -> bool {
        if !self.relational {
            return false;
        }
        let constant =
            wanted.and_then(|slot| self.asm.constant_in(slot)).filter(|it| it.is_immediate());
        let key = (std::ptr::from_ref(block).addr(), constant);
        if let Some(doomed) = self.doom.blocks.get(&key) {
            return *doomed;
        }
        let doomed = self.barrier(block, 0).is_none()
            && match (&block.end, tail_of(block)) {
                _ if self.refused.contains(&key.0) => true,
                (End::Throw(_) | End::Stuck(..) | End::Reject(_), _) => true,
                (End::Jump(label, point, _), _) => {
                    self.doom.points.get(&(*label, *point)) == Some(&true)
                }
                (End::Return(value), _) if self.is_constant(*value) => {
                    constant.is_some() && self.asm.constant_in(self.home(*value)) != constant
                }
                (End::Return(_), Some(tail)) => {
                    recurse(|| self.cannot_give(tail, wanted, constant))
                }
                (End::Return(_) | End::Unsupported(_) | End::Reached, _) => false,
            };
        self.doom.blocks.insert(key, doomed);
        doomed
    }

    fn cannot_give(
        &mut self,
        tail: &Statement,
        wanted: Option<Slot>,
        constant: Option<Word>,
    ) -> bool {
        match &tail.command {
            Command::Switch(..) | Command::Choose(_) => {
                tail.command.blocks().iter().all(|block| self.is_doomed(block, wanted))
            }
            Command::Join(label, blocks) => {
                self.judge_points(*label, blocks, wanted) && self.is_doomed(&blocks[0], wanted)
            }
            Command::Construct(..) => constant.is_some(),
            Command::Arith(..) => constant.is_some_and(|word| !word.is_small()),
            Command::Equal(..) | Command::Compare(..) => {
                constant.is_some_and(|word| word.as_boolean().is_none())
            }
            _ => false,
        }
    }

    /// Notes which points of a join are doomed, and says whether all are.
    pub(super) fn judge_points(
        &mut self,
        label: Label,
        blocks: &[Block],
        wanted: Option<Slot>,
    ) -> bool {
        let mut all = true;
        for (index, block) in blocks[1..].iter().enumerate() {
            let doomed = self.is_doomed(block, wanted);
            self.doom.points.insert((label, index), doomed);
            all &= doomed;
        }
        all
    }
}

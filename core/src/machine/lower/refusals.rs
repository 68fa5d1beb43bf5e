//! Finds the blocks that hand a value of a known constructor to code that is stuck on it.
//!
//! A match whose last row takes anything has many such blocks. An interpreter's row for applications
//! also gets each malformed special form, only to evaluate its keyword and fail.

use rustc_hash::{FxHashMap, FxHashSet};

use super::recursion::bodies;
use super::survey::Survey;
use crate::effects::{Label, Shape};
use crate::stack::recurse;
use crate::tree::{Block, Command, End, Register, Tree};

/// How many calls and joins a value is followed through.
const DEPTH: u32 = 4;

/// How many statements of a block are looked at, which keeps the work linear.
const REACH: usize = 8;

/// By address, blocks that are stuck unless they jump away first.
pub(super) fn refused_blocks(tree: &Tree, survey: &Survey) -> FxHashSet<usize> {
    let (shapes, joins, refused) = Default::default();
    let mut finder = Finder { tree, survey, shapes, joins, refused };
    bodies(tree).for_each(|body| finder.block(body));
    finder.refused
}

struct Finder<'a> {
    tree: &'a Tree,
    survey: &'a Survey,
    /// The constructors that the enclosing arms have found.
    shapes: FxHashMap<Register, &'a Shape>,
    joins: FxHashMap<Label, &'a [Block]>,
    refused: FxHashSet<usize>,
}

impl<'a> Finder<'a> {
    fn block(&mut self, block: &'a Block) {
        let mut is_refused = false;
        for statement in &block.statements {
            match &statement.command {
                Command::Join(label, blocks) => drop(self.joins.insert(*label, &blocks[1..])),
                Command::Call(function, args) => {
                    is_refused |= self.is_refused_by(self.body_of(*function, args), args);
                }
                _ => {}
            }
            for (index, inner) in statement.command.blocks().iter().enumerate() {
                let found = match &statement.command {
                    Command::Switch(subject, shapes, _) if !self.shapes.contains_key(subject) => {
                        let shape = shapes.get(index).filter(|it| matches!(it, Shape::Data(..)));
                        shape.map(|shape| (*subject, shape))
                    }
                    _ => None,
                };
                self.shapes.extend(found);
                recurse(|| self.block(inner));
                found.map(|(subject, _)| self.shapes.remove(&subject));
            }
        }
        if let End::Jump(label, point, args) = &block.end {
            is_refused |= self.is_refused_by(self.joins.get(label).map(|it| &it[*point]), args);
        }
        self.refused.extend(is_refused.then(|| std::ptr::from_ref(block).addr()));
    }

    fn body_of(&self, function: Register, args: &[Register]) -> Option<&'a Block> {
        let callee = self.survey.callee(self.tree, function, args.len())?;
        Some(&self.tree.functions[callee].body)
    }

    fn is_refused_by(&self, target: Option<&Block>, args: &[Register]) -> bool {
        let Some(target) = target else { return false };
        target.params.iter().zip(args).any(|(param, arg)| {
            self.shapes.get(arg).is_some_and(|shape| self.refuses(target, *param, shape, DEPTH))
        })
    }

    /// Whether `block` is bound to be stuck, unless it never ends, when `value` has this `shape`.
    fn refuses(&self, block: &Block, value: Register, shape: &Shape, depth: u32) -> bool {
        let Some(depth) = depth.checked_sub(1) else { return false };
        for statement in block.statements.iter().take(REACH) {
            let refuses = match &statement.command {
                Command::Switch(subject, shapes, arms) if *subject == value => {
                    let arm =
                        &arms[shapes.iter().position(|it| it == shape).unwrap_or(shapes.len())];
                    arm.statements.is_empty() && matches!(arm.end, End::Stuck(..) | End::Reject(_))
                }
                Command::Join(_, blocks) => self.refuses(&blocks[0], value, shape, depth),
                Command::Call(function, args) => {
                    self.body_of(*function, args).is_some_and(|body| {
                        let mut params = body.params.iter().zip(args).filter(|it| *it.1 == value);
                        params.any(|(param, _)| self.refuses(body, *param, shape, depth))
                    })
                }
                _ => false,
            };
            if refuses || self.survey.jumpers.contains(&statement.result) {
                return refuses;
            }
        }
        false
    }
}

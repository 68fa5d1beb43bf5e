//! Finds where the code of one version stops being that of another.
//!
//! The two trees are walked side by side, pairing their registers, labels and functions. A run of
//! the first that passes none of the places found here does, effect for effect, what the second would.

use rustc_hash::{FxHashMap, FxHashSet};

use super::statements::tail_of;
use crate::effects::{Label, Shape};
use crate::stack::recurse;
use crate::tree::{Block, Command, End, Register, Statement, Tree};

/// For each block of the first tree that has one, the position before which the second parts from it.
#[derive(Default)]
pub(super) struct Partings(FxHashMap<usize, usize>);

impl Partings {
    pub(super) fn new(ours: &Tree, theirs: &Tree) -> Partings {
        let mut pairing = Pairing {
            trees: (ours, theirs),
            registers: vec![None; ours.registers],
            functions: vec![None; ours.functions.len()],
            taken: FxHashSet::default(),
            labels: FxHashMap::default(),
            work: vec![(&ours.entry, &theirs.entry)],
            partings: Partings::default(),
        };
        while let Some((ours, theirs)) = pairing.work.pop() {
            pairing.blocks(ours, theirs);
        }
        pairing.partings
    }

    pub(super) fn of(&self, block: &Block) -> Option<usize> {
        self.0.get(&std::ptr::from_ref(block).addr()).copied()
    }
}

struct Pairing<'a> {
    trees: (&'a Tree, &'a Tree),
    /// By our register, function or label: theirs.
    registers: Vec<Option<Register>>,
    functions: Vec<Option<usize>>,
    labels: FxHashMap<Label, Label>,
    /// Their functions that are paired. Two constants must not pass for one.
    taken: FxHashSet<usize>,
    /// Bodies of functions that are still to be walked.
    work: Vec<(&'a Block, &'a Block)>,
    partings: Partings,
}

impl<'a> Pairing<'a> {
    fn blocks(&mut self, ours: &'a Block, theirs: &'a Block) {
        let mut alike = 0;
        if ours.params.len() == theirs.params.len() {
            ours.params.iter().zip(&theirs.params).for_each(|(a, b)| self.pair(*a, *b));
            let pairs = ours.statements.iter().zip(&theirs.statements);
            alike = recurse(|| pairs.take_while(|(a, b)| self.statements(a, b)).count());
            let is_whole = alike == ours.statements.len() && alike == theirs.statements.len();
            if is_whole && self.ends(&ours.end, &theirs.end) {
                return;
            }
        }
        // A run that is stuck is compared with nothing, and no fork should lead to it.
        let is_inert =
            |it: &Statement| matches!(it.command, Command::Int(_) | Command::Construct(..));
        if matches!(ours.end, End::Stuck(..) | End::Reject(_))
            && ours.statements[alike..].iter().all(is_inert)
        {
            return;
        }
        // Nothing runs after a block's tail.
        let position = alike.min(ours.statements.len() - usize::from(tail_of(ours).is_some()));
        self.partings.0.insert(std::ptr::from_ref(ours).addr(), position);
    }

    /// Whether the two do the same, but for what their blocks and functions do.
    fn statements(&mut self, ours: &'a Statement, theirs: &'a Statement) -> bool {
        use Command as C;
        let (a, b) = (&ours.command, &theirs.command);
        let alike = self.are_paired(&a.operands(), &b.operands())
            && match (a, b) {
                (C::Int(m), C::Int(n)) => m == n,
                (C::Construct(f, _), C::Construct(g, _)) | (C::GlobalCell(f), C::GlobalCell(g)) => {
                    f == g
                }
                (C::Compare(r, ..), C::Compare(s, ..)) => r == s,
                (C::Arith(f, v, ..), C::Arith(g, w, ..)) => f == g && v == w,
                (C::Primitive(f, _), C::Primitive(g, _)) => std::ptr::eq(*f, *g),
                (C::Input(v), C::Input(w)) => v == w,
                (C::Global(f), C::Global(g))
                | (C::Delay(f), C::Delay(g))
                | (C::Constant(f), C::Constant(g)) => self.functions(*f, *g),
                (C::Functions(fs), C::Functions(gs)) => {
                    fs.len() == gs.len()
                        && fs.iter().zip(gs).all(|((a, f), (b, g))| {
                            self.pair(*a, *b);
                            self.functions(*f, *g)
                        })
                }
                (C::Switch(_, shapes, arms), C::Switch(_, others, their_arms)) => {
                    self.arms((shapes, arms), (others, their_arms))
                }
                (C::Join(label, blocks), C::Join(other, their_blocks)) => {
                    self.labels.insert(*label, *other);
                    self.each(blocks, their_blocks)
                }
                (C::Repeat(_), C::Repeat(_)) | (C::Catch(_), C::Catch(_)) => {
                    self.each(a.blocks(), b.blocks())
                }
                (C::Equal(..), C::Equal(..))
                | (C::Call(..), C::Call(..))
                | (C::Force(_), C::Force(_))
                | (C::Elide, C::Elide)
                | (C::Cell(_), C::Cell(_))
                | (C::Read(_), C::Read(_))
                | (C::Write(..), C::Write(..))
                | (C::Output(_), C::Output(_)) => true,
                _ => false,
            };
        if alike {
            self.pair(ours.result, theirs.result);
        }
        alike
    }

    fn each(&mut self, ours: &'a [Block], theirs: &'a [Block]) -> bool {
        let alike = ours.len() == theirs.len();
        if alike {
            ours.iter().zip(theirs).for_each(|(a, b)| self.blocks(a, b));
        }
        alike
    }

    /// Constructors exclude each other, so their arms may come in any order.
    fn arms(
        &mut self,
        (shapes, arms): (&[Shape], &'a [Block]),
        (others, theirs): (&[Shape], &'a [Block]),
    ) -> bool {
        if shapes == others {
            return self.each(arms, theirs);
        }
        let mut positions: FxHashMap<_, _> = others.iter().zip(theirs).collect();
        let paired =
            shapes.iter().map(|it| positions.remove(it).filter(|_| matches!(it, Shape::Data(..))));
        let paired = paired.collect::<Option<Vec<_>>>().filter(|it| it.len() == others.len());
        let Some(paired) = paired else { return false };
        arms.iter()
            .zip(paired.into_iter().chain(theirs.last()))
            .for_each(|(a, b)| self.blocks(a, b));
        true
    }

    fn ends(&self, ours: &End, theirs: &End) -> bool {
        self.are_paired(ours.operands(), theirs.operands())
            && match (ours, theirs) {
                (End::Jump(label, point, _), End::Jump(other, same, _)) => {
                    self.labels.get(label) == Some(other) && point == same
                }
                _ => std::mem::discriminant(ours) == std::mem::discriminant(theirs),
            }
    }

    fn functions(&mut self, ours: usize, theirs: usize) -> bool {
        let (f, g) = (&self.trees.0.functions[ours], &self.trees.1.functions[theirs]);
        if self.functions[ours].is_none()
            && (f.signature.arity, f.signature.curried) == (g.signature.arity, g.signature.curried)
            && self.taken.insert(theirs)
        {
            self.functions[ours] = Some(theirs);
            self.work.push((&f.body, &g.body));
        }
        self.functions[ours] == Some(theirs)
    }

    fn pair(&mut self, ours: Register, theirs: Register) {
        self.registers[ours.index()] = Some(theirs);
    }

    fn are_paired(&self, ours: &[Register], theirs: &[Register]) -> bool {
        ours.iter().map(|it| self.registers[it.index()]).eq(theirs.iter().copied().map(Some))
    }
}

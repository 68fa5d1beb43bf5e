//! The command tree: an interpreter's effects on one program, written down.
//!
//! This is the free monad of [`Effects`](crate::Effects), with registers in place of continuations.
//! Each register is set once, and is in scope for the rest of its block and the blocks inside.
//! A [`CommandTree`] makes a [`Tree`], and an analysis of your own can walk it.
//!
//! Commands may be added, so take one that you do not know to do anything. Which commands one of
//! Forkwise's own languages gives for a program may change in any release.

pub(crate) mod fold;
mod graph;
mod marks;
mod registers;
mod show;
mod stage;

pub use self::graph::{Graph, Node, Way};
pub use self::registers::{Register, Registers};
pub use self::stage::CommandTree;
use crate::effects::{Label, Mark, Primitive, Shape, Signature};
use crate::int::{Int, IntOp, Relation, Width};
use crate::name::Name;
use crate::sort::Sort;
use crate::source::Span;
use crate::stack::recurse;

/// A whole program, as far as its entry can reach. It displays as `show tree` prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tree {
    /// Where a run starts. Its parameters are the arguments or the query's unknowns.
    pub entry: Block,
    /// Every function, global or local. Commands name them by position.
    pub functions: Vec<Definition>,
    /// The number of registers.
    pub registers: usize,
}

/// One function.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Definition {
    /// Its name, arity and cost.
    pub signature: Signature,
    /// Its body. That of a local function may use the registers in scope where it was made.
    pub body: Block,
}

/// Commands in sequence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Block {
    /// What it is given: arguments, fields or a thrown value.
    pub params: Registers,
    /// What it does.
    pub statements: Vec<Statement>,
    /// How it ends.
    pub end: End,
    /// Where it ends.
    pub at: Span,
}

/// A command, and the register for its result.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Statement {
    /// Gets the result.
    pub result: Register,
    /// The effect.
    pub command: Command,
    /// Its place in the source.
    pub at: Span,
}

/// An effect that has a result. Each is the [`Effects`](crate::Effects) method of the same name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Command {
    /// A mark of the statement's place. Only [`Entry::marked`](crate::Entry::marked) keeps these.
    /// The statement's own result is not used.
    Mark(Mark),
    /// The same value, read from a variable. Only `Entry::marked` keeps these.
    Variable(Register),
    /// An integer.
    Int(Int),
    /// A constructor and its fields.
    Construct(Name, Registers),
    /// The subject, the shapes, and an arm for each shape and a last one for none of them.
    Switch(Register, Vec<Shape>, Vec<Block>),
    /// Structural equality.
    Equal(Register, Register),
    /// A comparison of integers.
    Compare(Relation, Register, Register),
    /// An operator on integers.
    Arith(IntOp, Width, Register, Register),
    /// A Rust function and its arguments.
    Primitive(&'static Primitive, Registers),
    /// Sets each register to the local function at that position, for their own bodies too. The
    /// statement's own result is not used.
    Functions(Vec<(Register, usize)>),
    /// The global function at this position.
    Global(usize),
    /// A function and its arguments.
    Call(Register, Registers),
    /// A thunk, whose body is the local function at this position.
    Delay(usize),
    /// The one thunk whose body is the global function at this position.
    Constant(usize),
    /// A thunk or any other value.
    Force(Register),
    /// A stand-in for a part of a result.
    Elide,
    /// The body of an endless loop.
    Repeat(Box<Block>),
    /// The label, then the body followed by each join point.
    Join(Label, Vec<Block>),
    /// The body and the handler.
    Catch(Box<[Block; 2]>),
    /// A new cell and its content.
    Cell(Register),
    /// The cell of this name.
    GlobalCell(Name),
    /// A cell.
    Read(Register),
    /// A cell and its new content.
    Write(Register, Register),
    /// The next integer of the input.
    Input(Width),
    /// What is printed. The statement's own result is not used.
    Output(Register),
    /// A new unknown.
    Unknown(Sort),
    /// The two alternatives.
    Choose(Box<[Block; 2]>),
}

/// How a block ends.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum End {
    /// With this result.
    Return(Register),
    /// By throwing this value.
    Throw(Register),
    /// By going to a point of the enclosing join, with these arguments.
    Jump(Label, usize, Registers),
    /// Stuck, for this reason and perhaps on this value.
    Stuck(Box<str>, Option<Register>),
    /// Stuck, with the input outside the domain.
    Reject(Box<str>),
    /// At something that the interpreter cannot do.
    Unsupported(Box<str>),
    /// At a target of [`Entry::until`](crate::Entry::until), whose place is the block's.
    Reached,
}

impl Command {
    /// The registers that the command itself reads, leaving out those of its blocks and functions.
    pub fn operands(&self) -> Registers {
        match self {
            Command::Construct(_, registers) | Command::Primitive(_, registers) => {
                registers.clone()
            }
            Command::Switch(a, ..)
            | Command::Cell(a)
            | Command::Read(a)
            | Command::Force(a)
            | Command::Output(a)
            | Command::Variable(a) => [*a][..].into(),
            Command::Equal(a, b)
            | Command::Compare(_, a, b)
            | Command::Arith(_, _, a, b)
            | Command::Write(a, b) => [*a, *b][..].into(),
            Command::Call(function, args) => [function].into_iter().chain(args).copied().collect(),
            _ => Registers::default(),
        }
    }

    /// The blocks directly inside it.
    pub fn blocks(&self) -> &[Block] {
        match self {
            Command::Switch(_, _, blocks) | Command::Join(_, blocks) => blocks,
            Command::Repeat(body) => std::slice::from_ref(body),
            Command::Catch(blocks) | Command::Choose(blocks) => &**blocks,
            _ => &[],
        }
    }
}

impl End {
    /// The registers that it reads.
    pub fn operands(&self) -> &[Register] {
        match self {
            End::Return(value) | End::Throw(value) => std::slice::from_ref(value),
            End::Jump(_, _, args) => args,
            End::Stuck(_, culprit) => culprit.as_slice(),
            End::Reject(_) | End::Unsupported(_) | End::Reached => &[],
        }
    }
}

impl Block {
    /// This block and every block inside it, leaving out the bodies of functions.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        let mut work = vec![self];
        std::iter::from_fn(move || {
            let block = work.pop()?;
            let inner = block.statements.iter().flat_map(|statement| statement.command.blocks());
            work.extend(inner.rev());
            Some(block)
        })
    }

    /// The statements of [`blocks`](Self::blocks).
    pub fn all_statements(&self) -> impl Iterator<Item = &Statement> {
        self.blocks().flat_map(|block| &block.statements)
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        if !self.statements.is_empty() {
            recurse(|| self.statements.clear());
        }
    }
}

impl Tree {
    /// Every block of the entry and of each function.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        let bodies = self.functions.iter().map(|function| &function.body);
        std::iter::once(&self.entry).chain(bodies).flat_map(Block::blocks)
    }

    /// The statements of [`blocks`](Self::blocks).
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.blocks().flat_map(|block| &block.statements)
    }
}

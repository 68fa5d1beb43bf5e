//! The command tree, indexed so that it can be read from any point toward the start.
//!
//! Each variable knows its definition and its block, and each block the statement that holds it.
//! Two things are made regular on the way. The body of a loop becomes a procedure, so that every
//! variable is set at most once in a frame. And a call that may give a curried function too many
//! arguments becomes one call for each, so that a call starts at most one frame.

use std::ops::Index;

use forkwise_core::tree::{self, Command, Register, Tree};
use forkwise_core::{
    IntOp, Label, Name, Primitive, Relation, Shape, Signature, Sort, Span, Term, Width, recurse,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A variable, and so also the statement that defines it: the paper's `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Var(pub(super) u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct BlockId(pub(super) u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct ProcedureId(pub(super) u32);

pub(super) const ENTRY: ProcedureId = ProcedureId(0);

pub(super) type Vars = SmallVec<[Var; 4]>;

#[derive(Default)]
pub(super) struct Graph {
    pub(super) variables: Vec<Variable>,
    pub(super) blocks: Vec<Block>,
    pub(super) procedures: Vec<Procedure>,
}

#[derive(Default)]
pub(super) struct Variable {
    pub(super) definition: Definition,
    pub(super) procedure: ProcedureId,
    pub(super) block: BlockId,
    /// Its position among the block's statements, or among its parameters.
    pub(super) index: usize,
    pub(super) at: Span,
}

/// As [`Command`], where nothing else is said.
#[derive(Default)]
pub(super) enum Definition {
    Parameter,
    /// An integer, or a constructor without fields.
    Constant(Term),
    Construct(Name, Vars),
    Alias(Var),
    Function(ProcedureId),
    Equal(Var, Var),
    Compare(Relation, Var, Var),
    Arith(IntOp, Width, Var, Var),
    Primitive(&'static Primitive, Vars),
    Call(Call),
    Switch(Var, Vec<Shape>, Vec<BlockId>),
    Join(Vec<BlockId>),
    Catch(Vec<BlockId>),
    Choose(Vec<BlockId>),
    Repeat(ProcedureId),
    Delay(ProcedureId),
    /// Its body, and the first statement to name it, which stands for it.
    GlobalThunk(ProcedureId, Var),
    Force(Var),
    Elide,
    Cell(Var),
    /// The first statement to name this cell, which stands for it.
    GlobalCell(Var),
    Read(Var),
    Write(Var, Var),
    Input(Width),
    Output(Var),
    Unknown(Sort),
    /// A command that is not known here. It may do anything.
    #[default]
    Foreign,
}

pub(super) struct Call {
    pub(super) function: Var,
    pub(super) args: Vars,
    /// The number of arguments from these on, in the call that this is a part of.
    pub(super) rest: usize,
    /// The function, if `function` is its very definition and these are all its arguments.
    pub(super) direct: Option<ProcedureId>,
}

#[derive(Default)]
pub(super) struct Block {
    pub(super) procedure: ProcedureId,
    /// The statement that holds it, and its position there. A procedure's body has none.
    pub(super) holder: Option<(Var, usize)>,
    pub(super) params: Vars,
    pub(super) statements: Vec<Var>,
    pub(super) end: End,
    pub(super) at: Span,
}

/// As [`tree::End`].
#[derive(Default)]
pub(super) enum End {
    Return(Var),
    Throw(Var),
    Jump(BlockId, Vars),
    Stuck(Box<str>, Option<Var>),
    Reject(Box<str>),
    Unsupported(Box<str>),
    #[default]
    Reached,
}

/// The entry, a function, the body of a thunk, or one turn of a loop.
#[derive(Default)]
pub(super) struct Procedure {
    pub(super) body: BlockId,
    /// The entry and a turn have none.
    pub(super) signature: Option<Signature>,
}

/// Just before the statement at `index`, or before the block's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point {
    pub(super) block: BlockId,
    pub(super) index: usize,
}

impl Index<Var> for Graph {
    type Output = Variable;

    fn index(&self, var: Var) -> &Variable {
        &self.variables[var.0 as usize]
    }
}

impl Index<BlockId> for Graph {
    type Output = Block;

    fn index(&self, block: BlockId) -> &Block {
        &self.blocks[block.0 as usize]
    }
}

impl Index<ProcedureId> for Graph {
    type Output = Procedure;

    fn index(&self, procedure: ProcedureId) -> &Procedure {
        &self.procedures[procedure.0 as usize]
    }
}

impl Definition {
    pub(super) fn makes_thunk(&self) -> bool {
        matches!(self, Definition::Delay(_) | Definition::GlobalThunk(..))
    }

    /// The blocks that it holds. A loop's body is not among them.
    pub(super) fn blocks(&self) -> &[BlockId] {
        match self {
            Definition::Switch(_, _, blocks)
            | Definition::Join(blocks)
            | Definition::Catch(blocks)
            | Definition::Choose(blocks) => blocks,
            _ => &[],
        }
    }
}

impl Graph {
    pub(super) fn new(tree: &Tree) -> Graph {
        let mut builder = Builder::new(tree);
        builder.procedure(ENTRY, &tree.entry, None);
        for (position, function) in tree.functions.iter().enumerate() {
            builder.procedure(function_at(position), &function.body, Some(function.signature));
        }
        builder.graph
    }

    pub(super) fn body(&self, procedure: ProcedureId) -> &Block {
        &self[self[procedure].body]
    }

    pub(super) fn before(&self, statement: Var) -> Point {
        Point { block: self[statement].block, index: self[statement].index }
    }

    pub(super) fn end_of(&self, block: BlockId) -> Point {
        Point { block, index: self[block].statements.len() }
    }

    /// The call that `site` is, unless it is a loop or makes a thunk.
    pub(super) fn call(&self, site: Var) -> Option<&Call> {
        if let Definition::Call(call) = &self[site].definition { Some(call) } else { None }
    }
}

fn var(register: &Register) -> Var {
    Var(register.index() as u32)
}

fn vars(registers: &[Register]) -> Vars {
    registers.iter().map(var).collect()
}

fn function_at(position: usize) -> ProcedureId {
    ProcedureId(position as u32 + 1)
}

struct Builder<'t> {
    tree: &'t Tree,
    graph: Graph,
    /// The position of the function that each variable defines, if it does.
    functions: FxHashMap<Var, usize>,
    joins: FxHashMap<Label, Vec<BlockId>>,
    global_cells: FxHashMap<Name, Var>,
    global_thunks: FxHashMap<usize, Var>,
    is_curried: bool,
}

impl<'t> Builder<'t> {
    fn new(tree: &'t Tree) -> Builder<'t> {
        let mut graph = Graph::default();
        graph.variables.resize_with(tree.registers, Variable::default);
        graph.procedures.resize_with(tree.functions.len() + 1, Procedure::default);
        let mut functions = FxHashMap::default();
        for statement in tree.statements() {
            match &statement.command {
                Command::Global(position) => {
                    functions.extend([(var(&statement.result), *position)])
                }
                Command::Functions(group) => {
                    functions.extend(group.iter().map(|(register, it)| (var(register), *it)));
                }
                _ => {}
            }
        }
        let is_curried = tree.functions.iter().any(|function| function.signature.curried);
        let (joins, global_cells, global_thunks) = Default::default();
        Builder { tree, graph, functions, joins, global_cells, global_thunks, is_curried }
    }

    fn procedure(&mut self, id: ProcedureId, source: &tree::Block, signature: Option<Signature>) {
        let body = self.empty_block(id, None);
        self.graph.procedures[id.0 as usize] = Procedure { body, signature };
        self.fill(body, source, signature.map_or(source.at, |signature| signature.span));
    }

    fn empty_block(&mut self, procedure: ProcedureId, holder: Option<(Var, usize)>) -> BlockId {
        self.graph.blocks.push(Block { procedure, holder, ..Block::default() });
        BlockId(self.graph.blocks.len() as u32 - 1)
    }

    /// Its parameters get the place `at`.
    fn fill(&mut self, block: BlockId, source: &tree::Block, at: Span) {
        let (procedure, params) = (self.graph[block].procedure, vars(&source.params));
        for (index, param) in params.iter().enumerate() {
            self.graph.variables[param.0 as usize] =
                Variable { definition: Definition::Parameter, procedure, block, index, at };
        }
        recurse(|| source.statements.iter().for_each(|it| self.statement(block, it)));
        let end = match &source.end {
            tree::End::Return(value) => End::Return(var(value)),
            tree::End::Throw(error) => End::Throw(var(error)),
            tree::End::Jump(label, point, args) => {
                End::Jump(self.joins[label][point + 1], vars(args))
            }
            tree::End::Stuck(why, culprit) => End::Stuck(why.clone(), culprit.as_ref().map(var)),
            tree::End::Reject(why) => End::Reject(why.clone()),
            tree::End::Unsupported(what) => End::Unsupported(what.clone()),
            tree::End::Reached => End::Reached,
            _ => End::Unsupported("an ending that backward lookup does not know".into()),
        };
        let block = &mut self.graph.blocks[block.0 as usize];
        (block.params, block.end, block.at) = (params, end, source.at);
    }

    fn append(&mut self, block: BlockId, result: Var, definition: Definition, at: Span) {
        let Block { procedure, statements, .. } = &mut self.graph.blocks[block.0 as usize];
        self.graph.variables[result.0 as usize] =
            Variable { definition, procedure: *procedure, block, index: statements.len(), at };
        statements.push(result);
    }

    fn statement(&mut self, block: BlockId, statement: &tree::Statement) {
        let (result, at) = (var(&statement.result), statement.at);
        let definition = match &statement.command {
            Command::Mark(_) => return,
            Command::Functions(group) => {
                for (register, position) in group {
                    let at = self.tree.functions[*position].signature.span;
                    let function = Definition::Function(function_at(*position));
                    self.append(block, var(register), function, at);
                }
                return;
            }
            Command::Global(position) => Definition::Function(function_at(*position)),
            Command::Variable(value) => Definition::Alias(var(value)),
            Command::Int(n) => Definition::Constant(Term::int(n)),
            Command::Construct(name, fields) if fields.is_empty() => {
                Definition::Constant(Term::data(name, []))
            }
            Command::Construct(name, fields) => Definition::Construct(*name, vars(fields)),
            Command::Equal(a, b) => Definition::Equal(var(a), var(b)),
            Command::Compare(relation, a, b) => Definition::Compare(*relation, var(a), var(b)),
            Command::Arith(op, width, a, b) => Definition::Arith(*op, *width, var(a), var(b)),
            Command::Primitive(primitive, args) => Definition::Primitive(primitive, vars(args)),
            Command::Call(function, args) => self.call(block, var(function), &vars(args), at),
            Command::Switch(subject, shapes, _) => {
                Definition::Switch(var(subject), shapes.clone(), self.parts(block, statement))
            }
            Command::Join(..) => Definition::Join(self.parts(block, statement)),
            Command::Catch(_) => Definition::Catch(self.parts(block, statement)),
            Command::Choose(_) => Definition::Choose(self.parts(block, statement)),
            Command::Repeat(body) => {
                let turn = ProcedureId(self.graph.procedures.len() as u32);
                self.graph.procedures.push(Procedure::default());
                self.procedure(turn, body, None);
                Definition::Repeat(turn)
            }
            Command::Delay(position) => Definition::Delay(function_at(*position)),
            Command::Constant(position) => Definition::GlobalThunk(
                function_at(*position),
                *self.global_thunks.entry(*position).or_insert(result),
            ),
            Command::Force(thunk) => Definition::Force(var(thunk)),
            Command::Elide => Definition::Elide,
            Command::Output(value) => Definition::Output(var(value)),
            Command::Cell(content) => Definition::Cell(var(content)),
            Command::GlobalCell(name) => {
                Definition::GlobalCell(*self.global_cells.entry(*name).or_insert(result))
            }
            Command::Read(cell) => Definition::Read(var(cell)),
            Command::Write(cell, content) => Definition::Write(var(cell), var(content)),
            Command::Input(width) => Definition::Input(*width),
            Command::Unknown(sort) => Definition::Unknown(*sort),
            _ => Definition::Foreign,
        };
        self.append(block, result, definition, at);
    }

    fn parts(&mut self, block: BlockId, statement: &tree::Statement) -> Vec<BlockId> {
        let (procedure, sources) = (self.graph[block].procedure, statement.command.blocks());
        let part = |index| self.empty_block(procedure, Some((var(&statement.result), index)));
        let parts: Vec<_> = (0..sources.len()).map(part).collect();
        if let Command::Join(label, _) = statement.command {
            self.joins.insert(label, parts.clone());
        }
        parts.iter().zip(sources).for_each(|(part, source)| self.fill(*part, source, statement.at));
        parts
    }

    /// The last call of those that this one becomes. The others are appended to `block`.
    fn call(&mut self, block: BlockId, function: Var, args: &[Var], at: Span) -> Definition {
        let position = self.functions.get(&function).copied();
        let arity = position.map(|position| self.tree.functions[position].signature.arity);
        let (mut function, mut args) = (function, args);
        let mut direct = position.filter(|_| arity == Some(args.len())).map(function_at);
        if self.is_curried && arity.is_none_or(|arity| arity < args.len()) {
            while let [first, rest @ ..] = args
                && !rest.is_empty()
            {
                let call = Call { function, args: [*first][..].into(), rest: args.len(), direct };
                function = Var(self.graph.variables.len() as u32);
                self.graph.variables.push(Variable::default());
                self.append(block, function, Definition::Call(call), at);
                (args, direct) = (rest, None);
            }
        }
        Definition::Call(Call { function, args: args.into(), rest: args.len(), direct })
    }
}

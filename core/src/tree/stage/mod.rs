//! The meaning that writes each effect down.

mod effects;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::{Block, Command, Definition, End, Register, Registers, Statement, Tree};
use crate::diagnostic::Diagnostic;
use crate::effects::{Exit, Label, Mark, Signature, messages};
use crate::marking::Marking;
use crate::name::Name;
use crate::source::{Source, Span};
use crate::stack::{has_room, recurse};

/// The meaning that stages an interpreter: it runs every arm and body once, on registers, and
/// gives the [`Tree`] of the effects.
///
/// ```
/// use forkwise_core::{CommandTree, Derived};
///
/// let tree = CommandTree::stage(1, |fx, args| fx.not(&args[0]))?;
/// assert!(tree.to_string().contains("switch"));
/// # Ok::<(), forkwise_core::Diagnostic>(())
/// ```
pub struct CommandTree<'p> {
    statements: Vec<Statement>,
    /// Set between an effect that gives `Err` and the end of its block.
    end: Option<(End, Span)>,
    at: Span,
    marking: Marking,
    /// The kept marks that every run has passed when it comes here.
    marks: IndexSet<(Mark, Span)>,
    depth: usize,
    /// For each register, whether it is in scope.
    in_scope: Vec<bool>,
    /// The registers in scope, oldest first.
    scope: Vec<Register>,
    /// What forcing a register gives, if that is still in scope.
    forced: FxHashMap<Register, Register>,
    /// The enclosing joins of the present function, with their points' arities.
    joins: Vec<(Label, Vec<usize>)>,
    functions: Vec<Option<Definition>>,
    globals: IndexMap<Signature, usize>,
    unstaged: Vec<(Signature, Box<GlobalBody<'p>>)>,
    /// The first law that the interpreter broke. From then on every effect gives `Err`.
    broken: Option<Diagnostic>,
    /// The query whose unknowns are being looked for, if any.
    query: Option<Source>,
    /// Each use of a name that the query does not bind, with the error for calling it.
    unbound: IndexMap<Register, (Name, Diagnostic)>,
}

type GlobalBody<'p> = dyn Fn(&mut CommandTree<'p>, &[Register]) -> Result<Register, Exit> + 'p;

const MAX_DEPTH: usize = 100_000;
const MAX_REGISTERS: usize = 5_000_000;
const LEAST_STACK: usize = 64 << 10;

const ENDLESS: &str = "the program is too large to search, with over 100,000 nested branches or \
    5,000,000 operations; or else the interpreter does not finish with its syntax: \
    it may recurse in Rust only over syntax, so use the `global` or `functions` effect and `call` \
    for recursion on values, and `repeat` for loops";
const TOO_DEEP: &str = "the interpreter ran out of stack: if it recurses on a value, \
    use the `global` or `functions` effect and `call`; if on deep syntax, wrap it in `recurse`";
const OUT_OF_SCOPE: &str = "the interpreter used a value outside the closure that made it; \
    return it from the closure or keep it in a `cell`, and pass values to a `global` as arguments";

impl<'p> CommandTree<'p> {
    /// Stages `entry`, which gets `arity` arguments, and every global that it leads to. It fails if
    /// the interpreter breaks a law of [`Effects`](crate::Effects).
    pub fn stage(
        arity: usize,
        entry: impl FnOnce(&mut Self, &[Register]) -> Result<Register, Exit>,
    ) -> Result<Tree, Diagnostic> {
        CommandTree::stage_with(Marking::Ignore, arity, entry)
    }

    pub(crate) fn stage_with(
        marking: Marking,
        arity: usize,
        entry: impl FnOnce(&mut Self, &[Register]) -> Result<Register, Exit>,
    ) -> Result<Tree, Diagnostic> {
        let mut fx = CommandTree::new(None);
        fx.marking = marking;
        let entry = fx.block(arity, entry);
        while let Some((signature, body)) = fx.unstaged.pop() {
            let position = fx.globals[&signature];
            fx.functions[position] = Some(fx.definition(signature, body));
        }
        let functions = fx.functions.into_iter().flatten().collect();
        fx.broken.map_or(Ok(Tree { entry, functions, registers: fx.in_scope.len() }), Err)
    }

    /// Each use that `entry` makes of a name which is written in `query` and is undefined.
    pub(crate) fn unbound(
        query: &Source,
        entry: impl FnOnce(&mut Self) -> Result<Register, Exit>,
    ) -> Result<Vec<(Name, Span)>, Diagnostic> {
        let mut fx = CommandTree::new(Some(query.clone()));
        fx.block(0, |fx, _| entry(fx));
        let uses = fx.unbound.into_values().map(|(name, error)| (name, error.span()));
        fx.broken.map_or_else(|| Ok(uses.collect()), Err)
    }

    fn new(query: Option<Source>) -> Self {
        CommandTree {
            statements: Vec::new(),
            end: None,
            at: Span::default(),
            marking: Marking::Ignore,
            marks: IndexSet::new(),
            depth: 0,
            in_scope: Vec::new(),
            scope: Vec::new(),
            forced: FxHashMap::default(),
            joins: Vec::new(),
            functions: Vec::new(),
            globals: IndexMap::new(),
            unstaged: Vec::new(),
            broken: None,
            query,
            unbound: IndexMap::new(),
        }
    }

    fn breaks(&mut self, law: &str) -> Exit {
        self.broken.get_or_insert_with(|| Diagnostic::at(self.at, law));
        Exit(())
    }

    /// Starts every effect, which reads `operands`.
    fn ready(&mut self, operands: &[Register]) -> Result<(), Exit> {
        let in_scope = |register: &Register| self.in_scope.get(register.index()) == Some(&true);
        let law = if self.broken.is_some() || self.end.is_some() {
            messages::CAUGHT_EXIT
        } else if self.depth > MAX_DEPTH || self.in_scope.len() > MAX_REGISTERS {
            ENDLESS
        } else if !has_room(LEAST_STACK) {
            TOO_DEEP
        } else if !operands.iter().all(in_scope) {
            OUT_OF_SCOPE
        } else {
            return Ok(());
        };
        Err(self.breaks(law))
    }

    fn register(&mut self) -> Register {
        let register = Register(self.in_scope.len() as u32);
        self.in_scope.push(true);
        self.scope.push(register);
        register
    }

    fn emit(&mut self, command: Command) -> Result<Register, Exit> {
        self.ready(&command.operands())?;
        let result = self.register();
        if matches!(command, Command::Int(_) | Command::Construct(..) | Command::Arith(..)) {
            self.forced.insert(result, result);
        }
        self.statements.push(Statement { result, command, at: self.at });
        Ok(result)
    }

    /// The position of a global function, which is staged later if it is new.
    fn position(&mut self, signature: Signature, body: Box<GlobalBody<'p>>) -> usize {
        *self.globals.entry(signature).or_insert_with(|| {
            self.unstaged.push((signature, body));
            self.functions.push(None);
            self.functions.len() - 1
        })
    }

    fn finish(&mut self, end: End) -> Result<Register, Exit> {
        self.ready(end.operands())?;
        self.end = Some((end, self.at));
        Err(Exit(()))
    }

    fn block(
        &mut self,
        arity: usize,
        body: impl FnOnce(&mut Self, &[Register]) -> Result<Register, Exit>,
    ) -> Block {
        let (outer, at, scope) = (std::mem::take(&mut self.statements), self.at, self.scope.len());
        let marks = self.marks.len();
        let params: Registers = (0..arity).map(|_| self.register()).collect();
        self.depth += 1;
        let _ = recurse(|| {
            self.ready(&[])?;
            let result = body(self, &params)?;
            self.finish(End::Return(result))
        });
        self.depth -= 1;
        let (end, end_at) = self.end.take().unwrap_or_else(|| {
            self.breaks(messages::CAUGHT_EXIT);
            (End::Unsupported("".into()), at)
        });
        for register in self.scope.drain(scope..) {
            self.in_scope[register.index()] = false;
        }
        self.marks.truncate(marks);
        self.at = at;
        Block {
            params,
            statements: std::mem::replace(&mut self.statements, outer),
            end,
            at: end_at,
        }
    }

    fn definition(
        &mut self,
        signature: Signature,
        body: impl FnOnce(&mut Self, &[Register]) -> Result<Register, Exit>,
    ) -> Definition {
        let (joins, at) = (std::mem::take(&mut self.joins), self.at);
        self.at = signature.span;
        let body = self.block(signature.arity, |fx, args| {
            signature.mark(fx)?;
            body(fx, args)
        });
        (self.joins, self.at) = (joins, at);
        Definition { signature, body }
    }
}

//! What lowering needs to know of a whole tree before it starts.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::assembler::Assembler;
use crate::effects::Label;
use crate::machine::code::Slot;
use crate::machine::word::{Word, kind};
use crate::stack::recurse;
use crate::tree::{Block, Command, End, Register, Statement, Tree};

/// What a call of a function may do, at any depth.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Behaviour {
    /// It may make a choice or bring in an unknown.
    pub(super) chooses: bool,
    /// It may use a cell, force a thunk or read input, so it must keep its place in the order.
    pub(super) has_state: bool,
    /// It may depend on or change more than its arguments and the cells that it makes itself.
    pub(super) is_impure: bool,
}

impl Behaviour {
    /// That of a command itself, leaving out its blocks and what it calls.
    pub(super) fn of(command: &Command) -> Behaviour {
        Behaviour {
            chooses: matches!(command, Command::Choose(_) | Command::Unknown(_)),
            is_impure: matches!(
                command,
                Command::Choose(_)
                    | Command::Unknown(_)
                    | Command::Input(_)
                    | Command::Output(_)
                    | Command::GlobalCell(_)
                    | Command::Force(_)
                    | Command::Elide
                    | Command::Mark(_)
            ),
            has_state: matches!(
                command,
                Command::Read(_) | Command::Write(..) | Command::Input(_) | Command::Force(_)
            ),
        }
    }

    fn add(&mut self, more: Behaviour) {
        self.chooses |= more.chooses;
        self.has_state |= more.has_state;
        self.is_impure |= more.is_impure;
    }
}

/// Local functions that were made together. Each closure of the group has the same captures.
#[derive(Default)]
pub(super) struct Group {
    pub(super) members: Vec<(Register, usize)>,
    pub(super) captures: Vec<Register>,
}

pub(super) struct Survey {
    /// By register: the slot of its value, if that is the same on every path.
    pub(super) constants: Vec<Option<Slot>>,
    /// By register: how often it is read, other than as the culprit of a stuck run.
    pub(super) uses: Vec<u32>,
    /// The function that a register always holds.
    pub(super) known: FxHashMap<Register, usize>,
    /// The statements, by result, that may jump to a point outside themselves.
    pub(super) jumpers: FxHashSet<Register>,
    pub(super) groups: Vec<Group>,
    /// By function: its group, and the members of that which it uses.
    pub(super) locals: FxHashMap<usize, (usize, Vec<Register>)>,
    /// The functions that are used as values.
    pub(super) escaping: BTreeSet<usize>,
    /// The functions that are the bodies of thunks.
    pub(super) delayed: BTreeSet<usize>,
    /// Whether any value can hold a function or a cell.
    pub(super) has_opaque: bool,
    pub(super) has_catch: bool,
    /// By function. The last two stand for a call of any closure, and for the entry.
    pub(super) behaviours: Vec<Behaviour>,
}

struct Surveyor<'a> {
    tree: &'a Tree,
    asm: &'a mut Assembler,
    /// The number in the code of the tree's first function.
    base: usize,
    survey: Survey,
    /// By function: those that call it.
    callers: Vec<Vec<usize>>,
    /// By function: the one thunk of a constant.
    thunks: FxHashMap<usize, Word>,
    /// The present function, the first register that is its own, and the older ones that it reads.
    function: usize,
    own: Register,
    free: BTreeSet<Register>,
}

impl Survey {
    pub(super) fn new(tree: &Tree, base: usize, asm: &mut Assembler) -> Survey {
        let (any_closure, entry) = (tree.functions.len(), tree.functions.len() + 1);
        let survey = Survey {
            constants: vec![None; tree.registers],
            uses: vec![0; tree.registers],
            known: FxHashMap::default(),
            jumpers: FxHashSet::default(),
            groups: Vec::new(),
            locals: FxHashMap::default(),
            escaping: BTreeSet::new(),
            delayed: BTreeSet::new(),
            has_opaque: false,
            has_catch: false,
            behaviours: vec![Behaviour::default(); entry + 1],
        };
        let (callers, own, free) = (vec![Vec::new(); entry + 1], Register(0), BTreeSet::new());
        let thunks = FxHashMap::default();
        let mut this =
            Surveyor { tree, asm, base, survey, callers, thunks, function: entry, own, free };
        this.block(&tree.entry);
        let globals = tree.statements().filter_map(|statement| match statement.command {
            Command::Global(function) | Command::Constant(function) => Some(function),
            _ => None,
        });
        for function in globals.collect::<BTreeSet<_>>() {
            this.function = function;
            this.block(&tree.functions[function].body);
        }
        this.survey.escaping.iter().for_each(|function| this.callers[*function].push(any_closure));
        this.survey.has_opaque |=
            !this.survey.escaping.is_empty() || !this.survey.delayed.is_empty();
        this.spread_behaviours();
        this.survey
    }

    /// The function that a call runs, if it is known and gets exactly its arguments.
    pub(super) fn callee(&self, tree: &Tree, function: Register, args: usize) -> Option<usize> {
        self.known.get(&function).copied().filter(|it| tree.functions[*it].signature.arity == args)
    }
}

impl Surveyor<'_> {
    /// Gives the outermost label that the block jumps to. An outer label has a lower number.
    fn block(&mut self, block: &Block) -> Option<u64> {
        let inner = recurse(|| block.statements.iter().filter_map(|it| self.statement(it)).min());
        for &register in block.end.operands() {
            match block.end {
                End::Stuck(..) => self.reaches(register),
                _ => self.uses_value(register),
            }
        }
        let own = if let End::Jump(Label(label), ..) = block.end { Some(label) } else { None };
        own.into_iter().chain(inner).min()
    }

    fn statement(&mut self, Statement { result, command, .. }: &Statement) -> Option<u64> {
        if let Some(word) = self.constant(*result, command) {
            self.survey.constants[result.index()] = Some(self.asm.constant(word));
            return None;
        }
        self.survey.behaviours[self.function].add(Behaviour::of(command));
        let mut operands = command.operands();
        match command {
            Command::Cell(_) | Command::GlobalCell(_) => self.survey.has_opaque = true,
            Command::Catch(_) => self.survey.has_catch = true,
            Command::Functions(members) => {
                self.survey.known.extend(members.iter().copied());
                self.group(members);
            }
            Command::Delay(function) => {
                self.survey.delayed.insert(*function);
                self.group(&[(*result, *function)]);
            }
            Command::Call(function, args) => {
                let callee = self.survey.callee(self.tree, *function, args.len());
                self.callers[callee.unwrap_or(self.tree.functions.len())].push(self.function);
                if callee.is_some() {
                    self.uses(*function);
                    operands = args.clone();
                }
            }
            _ => {}
        }
        operands.into_iter().for_each(|register| self.uses_value(register));
        let outermost = command.blocks().iter().filter_map(|block| self.block(block)).min();
        let outside =
            outermost.filter(|to| !matches!(command, Command::Join(own, _) if own.0 <= *to));
        self.survey.jumpers.extend(outside.map(|_| *result));
        outside
    }

    fn constant(&mut self, result: Register, command: &Command) -> Option<Word> {
        match command {
            Command::Int(n) => Some(self.asm.code.heap.int(n)),
            Command::Construct(name, fields) => {
                let word =
                    |field: &Register| self.asm.constant_in(self.survey.constants[field.index()]?);
                let words: Vec<_> = fields.iter().map(word).collect::<Option<_>>()?;
                fields.iter().for_each(|field| self.uses_value(*field));
                let head = self.asm.code.heap.head(*name, words.len());
                Some(self.asm.code.heap.data(head, words))
            }
            Command::Global(function) => {
                self.survey.known.insert(result, *function);
                let number = Word::number((self.base + function) as u32);
                Some(self.asm.code.heap.object(kind::CLOSURE, [number]))
            }
            Command::Constant(function) => {
                self.survey.delayed.insert(*function);
                let state = Word::delayed((self.base + function) as u32);
                let thunk = || self.asm.code.heap.object(kind::CELL, [state]);
                Some(*self.thunks.entry(*function).or_insert_with(thunk))
            }
            _ => None,
        }
    }

    fn group(&mut self, members: &[(Register, usize)]) {
        let (Some(&(first, _)), Some(&(last, _))) = (members.first(), members.last()) else {
            return;
        };
        let outer = (self.function, self.own, std::mem::take(&mut self.free));
        let number = self.survey.groups.len();
        self.survey.groups.push(Group::default());
        let mut captures = BTreeSet::new();
        for &(_, function) in members {
            (self.function, self.own) = (function, Register(last.0 + 1));
            self.block(&self.tree.functions[function].body);
            let siblings = self.free.split_off(&first);
            self.survey.locals.insert(function, (number, siblings.into_iter().collect()));
            captures.append(&mut self.free);
        }
        (self.function, self.own, self.free) = outer;
        captures.iter().for_each(|register| self.uses(*register));
        let captures = captures.into_iter().collect();
        self.survey.groups[number] = Group { members: members.to_vec(), captures };
    }

    fn uses_value(&mut self, register: Register) {
        self.survey.escaping.extend(self.survey.known.get(&register));
        self.uses(register);
    }

    fn uses(&mut self, register: Register) {
        self.survey.uses[register.index()] += 1;
        self.reaches(register);
    }

    fn reaches(&mut self, register: Register) {
        if register < self.own && self.survey.constants[register.index()].is_none() {
            self.free.insert(register);
        }
    }

    fn spread_behaviours(&mut self) {
        let behaviours = &mut self.survey.behaviours;
        let mut work: Vec<_> = (0..behaviours.len()).collect();
        while let Some(callee) = work.pop() {
            for &caller in &self.callers[callee] {
                let (old, more) = (behaviours[caller], behaviours[callee]);
                behaviours[caller].add(more);
                work.extend((behaviours[caller] != old).then_some(caller));
            }
        }
    }
}

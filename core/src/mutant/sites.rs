//! Finds where a marked tree can be mutated.
//!
//! Sugar and checks that an interpreter adds have places in the source too. They are told from what
//! the user wrote by how they stand to the marks.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use super::kinds::Kinds;
use super::{Change, Edit, Edits, Mutant};
use crate::effects::{Env, Label, Mark, Shape};
use crate::int::{Int, IntOp, Relation};
use crate::name::Name;
use crate::sort::{Sort, Sorts};
use crate::source::Span;
use crate::stack::recurse;
use crate::tree::{Block, Command, End, Register, Statement, Tree};

/// How many of the nearest variables are looked at for one of the same sort, and how many are taken.
const NEAREST: usize = 24;
const OTHER_VARIABLES: usize = 3;

/// A marked tree, and where it can be mutated.
pub(crate) struct Sites {
    pub(crate) tree: Tree,
    fixed: IndexMap<Mutant, Vec<(Register, Edit)>>,
    reads: IndexMap<Span, Vec<Read>>,
}

/// A use of a variable.
struct Read {
    name: Name,
    result: Register,
    /// The nearest variables in scope, this one too unless it is far.
    scope: Vec<(Name, Register)>,
    variable: Register,
}

impl Sites {
    /// `name` gives the text at a span, if that is a name.
    pub(crate) fn new(tree: Tree, name: impl Fn(Span) -> Option<Name>) -> Sites {
        let mut finder = Finder { tree: &tree, found: Found::default() };
        for statement in tree.statements() {
            let Found { expressions, constants, names, checked, .. } = &mut finder.found;
            match statement.command {
                Command::Compare(_, a, b) => checked.extend([a, b].map(|it| (it, statement.at))),
                Command::Switch(subject, _, ref arms) if is_check(statement.at, arms) => {
                    checked.insert((subject, statement.at));
                }
                Command::Mark(Mark::Expression) => drop(expressions.insert(statement.at)),
                Command::Int(_) => drop(constants.insert(statement.result, statement.at)),
                Command::Variable(register) => {
                    names.extend(name(statement.at).map(|it| (register, it)))
                }
                _ => {}
            }
        }
        let globals = tree.statements().filter_map(|statement| match statement.command {
            Command::Global(position) | Command::Constant(position) => Some(position),
            _ => None,
        });
        let globals: IndexSet<_> = globals.collect();
        let bodies = globals.into_iter().map(|position| &tree.functions[position].body);
        bodies.chain([&tree.entry]).for_each(|body| finder.block(body, &Env::new()));
        let Found { mut fixed, reads, .. } = finder.found;
        // Where an equality is a condition, negating either is the same mutant.
        let negated = fixed.keys().filter(|it| it.change == Change::Negate).map(|it| it.span);
        let negated: FxHashSet<_> = negated.collect();
        fixed.retain(|mutant, _| {
            let is_negation = match mutant.change {
                Change::Compare { from, to } => to == from.negated(),
                ref other => *other == Change::Unequal,
            };
            !(is_negation && negated.contains(&mutant.span))
        });
        Sites { tree, fixed, reads }
    }

    /// Every mutant. The entry's parameters are of the sorts `params`.
    pub(crate) fn mutants(&self, params: &[Sort], sorts: &Sorts) -> Vec<Mutant> {
        let mut kinds = Kinds::new(&self.tree, params, sorts);
        let mut mutants: Vec<_> = self.fixed.keys().cloned().collect();
        for (&span, reads) in &self.reads {
            let Read { name, variable, scope, .. } = &reads[0];
            let others = scope.iter().filter(|it| it.0 != *name && kinds.alike(it.1, *variable));
            let others = others.take(OTHER_VARIABLES).map(|it| Change::Variable(it.0));
            mutants.extend(others.map(|change| Mutant { span, change }));
        }
        mutants
    }

    pub(crate) fn edits(&self, mutant: &Mutant) -> Edits {
        let Change::Variable(other) = mutant.change else {
            return Edits(self.fixed.get(mutant).cloned().unwrap_or_default());
        };
        let edit = |read: &Read| {
            let (_, register) = read.scope.iter().find(|it| it.0 == other)?;
            Some((read.result, Edit::Do(Command::Variable(*register))))
        };
        Edits(self.reads.get(&mutant.span).into_iter().flatten().filter_map(edit).collect())
    }

    /// The place of each mutant that it [`has`](Self::has), and perhaps others.
    pub(crate) fn spans(&self) -> FxHashSet<Span> {
        self.fixed.keys().map(Mutant::span).chain(self.reads.keys().copied()).collect()
    }

    /// The places of the mutants that may affect a run which does not evaluate them.
    pub(crate) fn early_arms(&self) -> Vec<Span> {
        self.fixed.keys().filter(|it| it.acts_early()).map(Mutant::span).collect()
    }

    pub(crate) fn has(&self, mutant: &Mutant) -> bool {
        !self.edits(mutant).0.is_empty()
    }
}

struct Finder<'t> {
    tree: &'t Tree,
    found: Found,
}

#[derive(Default)]
struct Found {
    expressions: FxHashSet<Span>,
    /// The place of each integer constant.
    constants: FxHashMap<Register, Span>,
    /// Each result that the interpreter tests for itself, and where.
    checked: FxHashSet<(Register, Span)>,
    /// What the source calls each register that it reads.
    names: FxHashMap<Register, Name>,
    /// How each join point starts.
    points: FxHashMap<(Label, usize), Start>,
    fixed: IndexMap<Mutant, Vec<(Register, Edit)>>,
    reads: IndexMap<Span, Vec<Read>>,
}

/// The first expression of an arm.
#[derive(Clone, Copy)]
struct Start {
    at: Span,
    /// Whether a run can take the arm and not come to it.
    may_end_early: bool,
}

impl Start {
    fn of(block: &Block) -> Option<Start> {
        use Command::{Cell, Constant, Construct, Delay, Functions, Global, Int, Variable};
        let commands = block.statements.iter().map(|statement| &statement.command);
        let mut before = commands.take_while(|it| !matches!(it, Command::Mark(Mark::Expression)));
        let goes_on = |command: &Command| match command {
            Command::Mark(_) | Variable(_) | Int(_) | Construct(..) | Cell(_) => true,
            other => matches!(other, Functions(_) | Global(_) | Delay(_) | Constant(_)),
        };
        Some(Start { at: block.first_expression()?, may_end_early: !before.all(goes_on) })
    }
}

impl Finder<'_> {
    fn block(&mut self, block: &Block, outer: &Env<Register>) {
        let mut scope = self.bind(outer, block.params.iter().copied());
        for (index, statement) in block.statements.iter().enumerate() {
            match &statement.command {
                Command::Functions(members) => {
                    scope = self.bind(&scope, members.iter().map(|member| member.0));
                    for (_, position) in members {
                        recurse(|| self.block(&self.tree.functions[*position].body, &scope));
                    }
                }
                Command::Delay(position) => {
                    recurse(|| self.block(&self.tree.functions[*position].body, &scope));
                }
                Command::Join(label, blocks) => {
                    let starts = blocks[1..].iter().enumerate();
                    let starts = starts.map(|(i, it)| Some(((*label, i), Start::of(it)?)));
                    self.found.points.extend(starts.flatten());
                }
                Command::Variable(variable) => self.read(statement, *variable, &scope),
                Command::Switch(_, shapes, arms) => {
                    self.switch(statement, shapes, arms, &block.statements[..index]);
                }
                Command::Int(_) | Command::Construct(..) => self.constant(block, index),
                _ => self.operator(statement),
            }
            for inner in statement.command.blocks() {
                recurse(|| self.block(inner, &scope));
            }
            scope = self.bind(&scope, [statement.result]);
        }
    }

    fn bind(
        &self,
        scope: &Env<Register>,
        new: impl IntoIterator<Item = Register>,
    ) -> Env<Register> {
        let named = new.into_iter().filter_map(|it| Some((*self.found.names.get(&it)?, it)));
        named.fold(scope.clone(), |scope, (name, register)| scope.bind(name, register))
    }

    fn add(&mut self, span: Span, change: Change, statement: &Statement, edit: Edit) {
        self.found.fixed.entry(Mutant { span, change }).or_default().push((statement.result, edit));
    }

    fn read(&mut self, statement: &Statement, variable: Register, scope: &Env<Register>) {
        let Some(&name) = self.found.names.get(&variable) else { return };
        // What the interpreter looks up in the midst of a larger expression is no use by the source.
        if statement.at.bytes().len() == name.len() {
            let nearest: IndexSet<_> = scope.names().take(NEAREST).collect();
            let scope = nearest.into_iter().filter_map(|it| Some((*it, *scope.get(it)?))).collect();
            let read = Read { name, result: statement.result, scope, variable };
            self.found.reads.entry(statement.at).or_default().push(read);
        }
    }

    /// An operator is the user's unless it has a constant that was made for it, as in a test for zero,
    /// or its own expression goes on to check its result, as with an index.
    fn operator(&mut self, statement: &Statement) {
        let Statement { command, at, .. } = statement;
        let is_made_for_it = |operand: &Register| self.found.constants.get(operand) == Some(at);
        if !self.found.expressions.contains(at)
            || command.operands().iter().any(is_made_for_it)
            || self.found.checked.contains(&(statement.result, *at))
        {
            return;
        }
        match *command {
            Command::Equal(..) => self.add(*at, Change::Unequal, statement, Edit::Not),
            Command::Compare(from, a, b) => {
                for &to in other_relations(from) {
                    let edit = Edit::Do(Command::Compare(to, a, b));
                    self.add(*at, Change::Compare { from, to }, statement, edit);
                }
            }
            Command::Arith(from, width, a, b) => {
                let to = other_operator(from);
                let edit = Edit::Do(Command::Arith(to, width, a, b));
                self.add(*at, Change::Arith { from, to }, statement, edit);
            }
            _ => {}
        }
    }

    /// A constant is the user's if it is all that its expression does.
    fn constant(&mut self, block: &Block, index: usize) {
        let (statement, at) = (&block.statements[index], block.statements[index].at);
        let is_marked = block.statements[..index]
            .last()
            .is_some_and(|it| it.at == at && matches!(it.command, Command::Mark(Mark::Expression)));
        let mut more = block.statements[index + 1..].iter().take_while(|next| next.at == at);
        // A language may wrap it once, as for a character.
        let is_wrapped = more.next().is_none_or(|it| matches!(it.command, Command::Construct(..)));
        if !is_marked || !is_wrapped || more.next().is_some() {
            return;
        }
        match &statement.command {
            Command::Int(from) => {
                for to in other_integers(from) {
                    let edit = Edit::Do(Command::Int(to.clone()));
                    self.add(at, Change::Int { from: from.clone(), to }, statement, edit);
                }
            }
            Command::Construct(name, _) => {
                if let Some(truth) =
                    [true, false].into_iter().find(|it| *name == Name::boolean(!it))
                {
                    let edit =
                        Edit::Do(Command::Construct(Name::boolean(truth), Default::default()));
                    self.add(at, Change::Boolean(truth), statement, edit);
                }
            }
            _ => {}
        }
    }

    fn switch(
        &mut self,
        statement: &Statement,
        shapes: &[Shape],
        arms: &[Block],
        before: &[Statement],
    ) {
        let starts: Vec<_> = arms[..shapes.len()].iter().map(|arm| self.start_of(arm)).collect();
        if shapes.len() != 2
            || [true, false].iter().any(|it| !shapes.contains(&Shape::boolean(*it)))
        {
            let last = self.start_of(&arms[shapes.len()]).map(|it| it.at);
            for (index, start) in starts.into_iter().enumerate() {
                if let Some(Start { at, may_end_early }) = start.filter(|it| Some(it.at) != last) {
                    let change = Change::DropArm { may_end_early };
                    self.add(at, change, statement, Edit::DropArm(index));
                }
            }
        } else if let Some(condition) = condition(before, &starts) {
            self.add(condition, Change::Negate, statement, Edit::SwapArms);
        }
    }

    /// How `arm` starts, there or at the join point that it shares.
    fn start_of(&self, arm: &Block) -> Option<Start> {
        Start::of(arm).or_else(|| match arm.end {
            End::Jump(label, point, _) if arm.statements.is_empty() => {
                self.found.points.get(&(label, point)).copied()
            }
            _ => None,
        })
    }
}

/// Whether a test with these `arms` leads to nothing that the user wrote, and does more than turn one
/// truth value into another.
fn is_check(at: Span, arms: &[Block]) -> bool {
    let is_written = |arm: &Block| {
        matches!(arm.end, End::Jump(..))
            || arm.all_statements().any(|it| matches!(it.command, Command::Mark(_)))
    };
    let is_constant = |arm: &Block| {
        matches!(&arm.statements[..], [only] if matches!(only.command, Command::Construct(..)))
            && matches!(arm.end, End::Return(_))
    };
    at != Span::default()
        && !at.is_in_library()
        && !arms.iter().any(is_written)
        && !arms[..arms.len() - 1].iter().all(is_constant)
}

/// The condition of a test whose arms start with `arms`: the largest expression that ends just
/// before it and holds neither arm.
fn condition(before: &[Statement], arms: &[Option<Start>]) -> Option<Span> {
    let arms: Vec<_> = arms.iter().flatten().map(|start| start.at).collect();
    let marks =
        before.iter().rev().filter(|it| matches!(it.command, Command::Mark(Mark::Expression)));
    let mut marks =
        marks.map(|it| it.at).take_while(|it| !arms.iter().any(|arm| it.contains(*arm)));
    let last = marks.next().filter(|_| !arms.is_empty())?;
    Some(marks.fold(last, |inner, outer| if outer.contains(inner) { outer } else { inner }))
}

fn other_relations(relation: Relation) -> &'static [Relation] {
    use Relation::*;
    match relation {
        Eq => &[Ne],
        Ne => &[Eq],
        Lt => &[Le, Gt],
        Le => &[Lt, Ge],
        Gt => &[Ge, Lt],
        Ge => &[Gt, Le],
    }
}

/// Each has a result wherever the operator that it replaces has one.
fn other_operator(op: IntOp) -> IntOp {
    use IntOp::*;
    match op {
        Add => Sub,
        Sub | Mul => Add,
        Quot | Div => Mul,
        Rem => Quot,
        Mod => Div,
        And => Or,
        Or | Xor => And,
        Shl => Shr,
        Shr => Shl,
    }
}

/// A neighbour that every width of `n` has, and zero.
fn other_integers(n: &Int) -> Vec<Int> {
    let Some(small) = n.to_i64() else { return vec![0.into()] };
    let is_greatest = small >= 127 && (small as u64 + 1).is_power_of_two();
    let neighbour = if is_greatest { small - 1 } else { small + 1 };
    let zero = (small != 0 && neighbour != 0).then_some(0);
    [neighbour].into_iter().chain(zero).map(Int::from).collect()
}

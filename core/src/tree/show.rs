//! A command tree as text.

use std::fmt::{self, Display, Formatter};

use rustc_hash::FxHashMap;

use super::{Block, Command, End, Register, Statement, Tree};
use crate::effects::{Mark, Shape};
use crate::int::Width;
use crate::notation::symbol;
use crate::stack::recurse;

impl Display for Tree {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut printer = Printer { f, tree: self, numbers: FxHashMap::default(), depth: 0 };
        printer.block("entry", &self.entry)?;
        for (position, function) in self.functions.iter().enumerate() {
            writeln!(printer.f)?;
            printer.block(&format!("function {}", printer.function(position)), &function.body)?;
        }
        Ok(())
    }
}

/// Deeper blocks are indented no further, so that the text stays linear in the tree.
const DEEPEST_INDENT: usize = 40;

struct Printer<'a, 'f> {
    f: &'a mut Formatter<'f>,
    tree: &'a Tree,
    /// Registers are renumbered in order of appearance.
    numbers: FxHashMap<Register, usize>,
    depth: usize,
}

impl Printer<'_, '_> {
    fn line(&mut self, text: impl Display) -> fmt::Result {
        writeln!(self.f, "{:1$}{text}", "", 2 * self.depth.min(DEEPEST_INDENT))
    }

    fn names(&mut self, registers: &[Register]) -> String {
        let names = registers.iter().map(|register| {
            let next = self.numbers.len();
            format!("r{}", self.numbers.entry(*register).or_insert(next))
        });
        names.collect::<Vec<_>>().join(", ")
    }

    fn applied(&mut self, head: impl Display, registers: &[Register]) -> String {
        match registers {
            [] => head.to_string(),
            _ => format!("{head}({})", self.names(registers)),
        }
    }

    fn function(&self, position: usize) -> String {
        format!("{}#{position}", self.tree.functions[position].signature.name)
    }

    fn block(&mut self, head: &str, block: &Block) -> fmt::Result {
        let head = self.applied(head, &block.params);
        self.line(format_args!("{head}:"))?;
        self.depth += 1;
        recurse(|| block.statements.iter().try_for_each(|statement| self.statement(statement)))?;
        let operands = self.names(block.end.operands());
        let end = match &block.end {
            End::Return(_) => format!("give {operands}"),
            End::Throw(_) => format!("throw {operands}"),
            End::Jump(label, point, args) => {
                self.applied(format!("jump j{}.{point}", label.0), args)
            }
            End::Stuck(why, None) => format!("stuck {why:?}"),
            End::Stuck(why, Some(_)) => format!("stuck {why:?} on {operands}"),
            End::Reject(why) => format!("reject {why:?}"),
            End::Unsupported(what) => format!("unsupported {what:?}"),
            End::Reached => "reached".into(),
        };
        self.line(end)?;
        self.depth -= 1;
        Ok(())
    }

    fn statement(&mut self, Statement { result, command, .. }: &Statement) -> fmt::Result {
        if let Command::Functions(members) = command {
            return members.iter().try_for_each(|(register, position)| {
                let name = self.names(&[*register]);
                self.line(format_args!("{name} = closure {}", self.function(*position)))
            });
        }
        let (result, text) = (self.names(&[*result]), self.command(command));
        self.line(format_args!("{result} = {text}"))?;
        self.depth += 1;
        for (index, block) in command.blocks().iter().enumerate() {
            self.block(&block_title(command, index), block)?;
        }
        self.depth -= 1;
        Ok(())
    }

    fn command(&mut self, command: &Command) -> String {
        let operands = self.names(&command.operands());
        let lower = |word: &dyn fmt::Debug| format!("{word:?}").to_lowercase();
        match command {
            Command::Mark(Mark::Expression) => "mark".into(),
            Command::Mark(Mark::Binding(name)) => format!("mark {name}"),
            Command::Variable(_) => format!("variable {operands}"),
            Command::Int(n) => n.to_string(),
            Command::Construct(name, fields) => self.applied(format!("construct {name}"), fields),
            Command::Switch(..) => format!("switch {operands}"),
            Command::Equal(..) => format!("equal {operands}"),
            Command::Compare(relation, ..) => format!("compare {} {operands}", symbol(*relation)),
            Command::Arith(op, Width::Unbounded, ..) => format!("{} {operands}", lower(op)),
            Command::Arith(op, width, ..) => format!("{} {} {operands}", lower(op), lower(width)),
            Command::Primitive(primitive, args) => self.applied(primitive.name, args),
            Command::Functions(_) => "closure".into(),
            Command::Global(position) => format!("global {}", self.function(*position)),
            Command::Call(function, args) => {
                format!("call {}({})", self.names(&[*function]), self.names(args))
            }
            Command::Delay(position) => format!("delay {}", self.function(*position)),
            Command::Constant(position) => format!("constant {}", self.function(*position)),
            Command::Force(_) => format!("force {operands}"),
            Command::Elide => "elide".into(),
            Command::Output(_) => format!("output {operands}"),
            Command::Repeat(_) => "repeat".into(),
            Command::Join(label, _) => format!("join j{}", label.0),
            Command::Catch(_) => "catch".into(),
            Command::Cell(_) => format!("cell {operands}"),
            Command::GlobalCell(name) => format!("global cell {name}"),
            Command::Read(_) => format!("read {operands}"),
            Command::Write(..) => format!("write {operands}"),
            Command::Input(width) => format!("input {}", lower(width)),
            Command::Unknown(sort) => format!("unknown {sort:?}"),
            Command::Choose(_) => "choose".into(),
        }
    }
}

fn block_title(command: &Command, index: usize) -> String {
    match (command, index) {
        (Command::Switch(_, shapes, _), _) => match shapes.get(index) {
            Some(Shape::Data(name, _)) => format!("case {name}"),
            Some(Shape::Literal(n)) => format!("case {n}"),
            Some(Shape::Int) => "any integer".into(),
            Some(Shape::Function) => "any function".into(),
            None => "otherwise".into(),
        },
        (Command::Choose(_), 0) => "either".into(),
        (Command::Choose(_), _) => "or".into(),
        (_, 0) => "body".into(),
        (Command::Join(label, _), _) => format!("point j{}.{}", label.0, index - 1),
        _ => "handler".into(),
    }
}

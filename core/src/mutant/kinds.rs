//! Works out which registers of the user's code hold the same sort of value, in any language.
//!
//! It is type inference by unification. Nothing flows through the library or the interpreter's own
//! functions, since they are mostly polymorphic and would make every list one sort.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::effects::{Label, Shape};
use crate::name::Name;
use crate::sort::{Sort, Sorts};
use crate::source::Span;
use crate::stack::recurse;
use crate::tree::{Block, Command, End, Register, Statement, Tree};

/// A register, or a value that none holds.
type Node = usize;

/// One thing that a value may be.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Head {
    Int,
    Boolean,
    Data(Name, usize),
    /// Its parts are the parameters and then the result.
    Function(usize),
    Cell,
}

pub(super) struct Kinds<'t> {
    tree: &'t Tree,
    parents: Vec<Node>,
    /// For each root, what it may be, with the nodes of the parts.
    heads: Vec<IndexMap<Head, Vec<Node>>>,
    functions: FxHashMap<usize, Node>,
    unvisited: Vec<(usize, Node)>,
    points: FxHashMap<Label, &'t [Block]>,
    sorts: FxHashMap<Sort, Node>,
    /// The registers that some command reads.
    used: FxHashSet<Register>,
}

impl<'t> Kinds<'t> {
    pub(super) fn new(tree: &'t Tree, params: &[Sort], sorts: &Sorts) -> Kinds<'t> {
        let (functions, unvisited, points, own_sorts) = Default::default();
        let (parents, heads) =
            ((0..tree.registers).collect(), vec![IndexMap::new(); tree.registers]);
        let used = tree.statements().flat_map(|it| it.command.operands()).collect();
        let mut kinds =
            Kinds { tree, used, parents, heads, functions, unvisited, points, sorts: own_sorts };
        for (param, sort) in tree.entry.params.iter().zip(params) {
            let sort = kinds.of_sort(*sort, sorts);
            kinds.unify(param.index(), sort);
        }
        let result = kinds.fresh();
        kinds.block(&tree.entry, result);
        // The library may be all that names a function of the user's.
        for position in 0..tree.functions.len() {
            kinds.function(position);
        }
        while let Some((position, result)) = kinds.unvisited.pop() {
            kinds.block(&tree.functions[position].body, result);
        }
        kinds
    }

    /// Whether `a` and `b` are known to be of one sort.
    pub(super) fn alike(&mut self, a: Register, b: Register) -> bool {
        let (mut a, mut b) = (self.root(a.index()), self.root(b.index()));
        // That two variables are both cells says nothing of what they hold.
        let content = |node: Node| Some(self.heads[node].get(&Head::Cell)?[0]);
        if let Some((ours, theirs)) = content(a).zip(content(b)) {
            (a, b) = (self.root(ours), self.root(theirs));
        }
        let is_known = a == b || !self.heads[a].is_empty() && !self.heads[b].is_empty();
        let (mut work, mut seen) = (vec![(a, b)], FxHashSet::default());
        while let Some((a, b)) = work.pop() {
            let (a, b) = (self.root(a), self.root(b));
            let (ours, theirs) = (&self.heads[a], &self.heads[b]);
            if a == b || ours.is_empty() || theirs.is_empty() || !seen.insert((a, b)) {
                continue;
            }
            let mut shared =
                ours.iter().filter_map(|(head, it)| Some((it, theirs.get(head)?))).peekable();
            if shared.peek().is_none() {
                return false;
            }
            work.extend(shared.flat_map(|(xs, ys)| xs.iter().copied().zip(ys.iter().copied())));
        }
        is_known
    }

    fn fresh(&mut self) -> Node {
        self.parents.push(self.parents.len());
        self.heads.push(IndexMap::new());
        self.parents.len() - 1
    }

    fn root(&mut self, mut node: Node) -> Node {
        while self.parents[node] != node {
            self.parents[node] = self.parents[self.parents[node]];
            node = self.parents[node];
        }
        node
    }

    fn unify(&mut self, a: Node, b: Node) {
        let mut work = vec![(a, b)];
        while let Some((a, b)) = work.pop() {
            let mut pair = [self.root(a), self.root(b)];
            pair.sort_by_key(|root| self.heads[*root].len());
            let [lesser, greater] = pair;
            if lesser != greater {
                self.parents[lesser] = greater;
                for (head, parts) in std::mem::take(&mut self.heads[lesser]) {
                    let known = self.heads[greater].entry(head).or_insert_with(|| parts.clone());
                    work.extend(known.iter().copied().zip(parts));
                }
            }
        }
    }

    fn may_be(&mut self, node: Node, head: Head, parts: impl IntoIterator<Item = Node>) {
        let head = match head {
            Head::Data(name, 0) if name == Name::boolean(true) || name == Name::boolean(false) => {
                Head::Boolean
            }
            other => other,
        };
        let new = self.fresh();
        self.heads[new].insert(head, parts.into_iter().collect());
        self.unify(node, new);
    }

    fn of_sort(&mut self, sort: Sort, sorts: &Sorts) -> Node {
        if let Some(node) = self.sorts.get(&sort) {
            return *node;
        }
        let node = self.fresh();
        if sort != Sort::Any {
            self.sorts.insert(sort, node);
        }
        let mut add = |head, parts: &[Sort]| {
            let parts: Vec<_> =
                parts.iter().map(|it| recurse(|| self.of_sort(*it, sorts))).collect();
            self.may_be(node, head, parts);
        };
        match (sort, sorts.signature(sort)) {
            (Sort::Int(_), _) => add(Head::Int, &[]),
            (_, Some((params, result))) => {
                add(Head::Function(params.len()), &[params, &[result]].concat())
            }
            _ => sorts
                .constructors(sort)
                .iter()
                .for_each(|it| add(Head::Data(it.name, it.fields.len()), &it.fields)),
        }
        node
    }

    /// The node of the function at `position`: one for all uses if it is the user's.
    fn function(&mut self, position: usize) -> Node {
        if let Some(node) = self.functions.get(&position) {
            return *node;
        }
        let (node, function) = (self.fresh(), &self.tree.functions[position]);
        let span = function.signature.span;
        if span != Span::default() && !span.is_in_library()
            || function.body.first_expression().is_some()
        {
            let (params, result) = (&function.body.params, self.fresh());
            self.may_be(node, Head::Function(params.len()), nodes(params).chain([result]));
            self.functions.insert(position, node);
            self.unvisited.push((position, result));
        }
        node
    }

    fn block(&mut self, block: &'t Block, result: Node) {
        block.statements.iter().for_each(|statement| self.statement(statement));
        match &block.end {
            End::Return(value) => self.unify(value.index(), result),
            End::Jump(label, point, args) => {
                let point = &self.points[label][*point];
                for (param, arg) in point.params.iter().zip(args) {
                    // A match hands its later arms the part that failed, of whatever sort.
                    if self.used.contains(param)
                        || matches!(point.end, End::Return(it) if it == *param)
                    {
                        self.unify(param.index(), arg.index());
                    }
                }
            }
            _ => {}
        }
    }

    fn statement(&mut self, Statement { result, command, .. }: &'t Statement) {
        let result = result.index();
        match command {
            Command::Variable(value) | Command::Force(value) => self.unify(result, value.index()),
            Command::Int(_) => self.may_be(result, Head::Int, []),
            Command::Construct(name, fields) => {
                self.may_be(result, Head::Data(*name, fields.len()), nodes(fields))
            }
            Command::Switch(subject, shapes, arms) => {
                for (shape, arm) in shapes.iter().zip(arms) {
                    let head = match shape {
                        Shape::Data(name, arity) => Head::Data(*name, *arity),
                        Shape::Function => continue,
                        _ => Head::Int,
                    };
                    self.may_be(subject.index(), head, nodes(&arm.params));
                }
            }
            Command::Equal(a, b) => {
                self.unify(a.index(), b.index());
                self.may_be(result, Head::Boolean, []);
            }
            Command::Compare(_, a, b) | Command::Arith(_, _, a, b) => {
                nodes(&[*a, *b]).for_each(|operand| self.may_be(operand, Head::Int, []));
                let is_test = matches!(command, Command::Compare(..));
                self.may_be(result, if is_test { Head::Boolean } else { Head::Int }, []);
            }
            Command::Input(_) => self.may_be(result, Head::Int, []),
            Command::Functions(members) => members.iter().for_each(|(register, position)| {
                let function = self.function(*position);
                self.unify(register.index(), function);
            }),
            Command::Global(position) => {
                let function = self.function(*position);
                self.unify(result, function);
            }
            Command::Delay(position) | Command::Constant(position) => {
                let body = self.function(*position);
                self.may_be(body, Head::Function(0), [result]);
            }
            Command::Call(function, args) => {
                self.may_be(
                    function.index(),
                    Head::Function(args.len()),
                    nodes(args).chain([result]),
                );
            }
            Command::Join(label, blocks) => drop(self.points.insert(*label, &blocks[1..])),
            Command::Cell(content) => self.may_be(result, Head::Cell, [content.index()]),
            Command::Read(cell) => self.may_be(cell.index(), Head::Cell, [result]),
            Command::Write(cell, content) => {
                self.may_be(cell.index(), Head::Cell, [content.index()])
            }
            _ => {}
        }
        command.blocks().iter().for_each(|block| recurse(|| self.block(block, result)));
    }
}

fn nodes(registers: &[Register]) -> impl Iterator<Item = Node> {
    registers.iter().map(|register| register.index())
}

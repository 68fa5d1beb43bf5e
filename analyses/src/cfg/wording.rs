//! The source text that stands for each node and each register of a function.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use forkwise_core::tree::{Block, Command, End, Graph, Register, Statement};
use forkwise_core::{Entry, Label, Mark, Name, Span, recurse};

use crate::places::excerpt;

pub(super) struct Wording<'t> {
    pub(super) entry: &'t Entry,
    /// The statements, by result, whose blocks are control flow in the source. Any other is one
    /// operation there, such as `not` or a division that tests for zero.
    open: HashSet<Register>,
    /// Where the branches and the bindings start. An expression that holds one is shown by its parts.
    divisions: BTreeSet<usize>,
    expressions: HashSet<Span>,
    pub(super) definitions: HashMap<Register, &'t Statement>,
    /// The variable through which the source reads a register.
    pub(super) names: HashMap<Register, Span>,
    lines: Vec<Vec<(Span, String)>>,
}

impl<'t> Wording<'t> {
    pub(super) fn new(entry: &'t Entry, body: &'t Block, graph: &Graph<'t>) -> Wording<'t> {
        let mut this = Wording {
            entry,
            open: HashSet::new(),
            divisions: BTreeSet::new(),
            expressions: HashSet::new(),
            definitions: HashMap::new(),
            names: HashMap::new(),
            lines: Vec::new(),
        };
        this.survey(body, true);
        // What a pattern binds is passed to its arm, which is where it gets its name.
        for node in &graph.nodes {
            if let (Some(End::Jump(_, _, args)), [(_, to)]) =
                (node.ends.map(|it| &it.end), &node.edges[..])
            {
                for (arg, param) in args.iter().zip(graph.nodes[*to].params) {
                    if let Some(&name) = this.names.get(param) {
                        this.names.entry(*arg).or_insert(name);
                    }
                }
            }
        }
        this.list(graph);
        this
    }

    /// What is written at `node`.
    pub(super) fn lines(&self, node: usize) -> &[(Span, String)] {
        &self.lines[node]
    }

    pub(super) fn is_open(&self, statement: &Statement) -> bool {
        self.open.contains(&statement.result)
    }

    /// Whether `span` is an expression that is shown in one piece.
    pub(super) fn is_plain(&self, span: Span) -> bool {
        let inside = span.bytes().start + 1..span.bytes().end.max(span.bytes().start + 1);
        self.expressions.contains(&span) && self.divisions.range(inside).next().is_none()
    }

    /// Says whether the block holds a mark, and which joins outside it it jumps to.
    fn survey(&mut self, block: &'t Block, is_body: bool) -> (bool, HashSet<Label>) {
        let (mut marked, mut labels, mut starts_branch) = (false, HashSet::new(), !is_body);
        for (index, statement) in block.statements.iter().enumerate() {
            let Statement { result, command, at, .. } = statement;
            self.definitions.insert(*result, statement);
            match command {
                Command::Mark(Mark::Expression) => {
                    self.expressions.insert(*at);
                    self.divisions
                        .extend(std::mem::take(&mut starts_branch).then(|| at.bytes().start));
                    marked = true;
                }
                Command::Mark(_) if index > 0 || !is_body => {
                    self.divisions.insert(at.bytes().start);
                }
                Command::Variable(register) => drop(self.names.entry(*register).or_insert(*at)),
                _ => {}
            }
            let (mut holds_mark, mut leaves) = (false, HashSet::new());
            for inner in command.blocks() {
                let (marked, labels) = recurse(|| self.survey(inner, false));
                holds_mark |= marked;
                leaves.extend(labels);
            }
            if let Command::Join(label, _) = command {
                leaves.remove(label);
            }
            self.open.extend((holds_mark || !leaves.is_empty()).then_some(*result));
            marked |= holds_mark;
            labels.extend(leaves);
        }
        if let End::Jump(label, ..) = block.end {
            labels.insert(label);
        }
        (marked, labels)
    }

    /// Gives each node the largest plain expressions that start in it.
    fn list(&mut self, graph: &Graph<'t>) {
        let forks = self.open.iter().map(|result| self.definitions[result].at);
        let mut shown: HashSet<_> = forks.collect();
        let mut largest: Vec<_> =
            self.expressions.iter().filter(|it| self.is_plain(**it)).collect();
        largest.sort_by_key(|span| (span.bytes().start, usize::MAX - span.bytes().end));
        let mut ends = BTreeMap::new();
        for span in largest {
            if ends.last_key_value().is_none_or(|(_, end)| *end < span.bytes().end) {
                ends.insert(span.bytes().start, span.bytes().end);
            }
        }
        let is_largest = |span: Span| ends.get(&span.bytes().start) == Some(&span.bytes().end);
        for (number, node) in graph.nodes.iter().enumerate() {
            let (mut lines, mut bound) = (Vec::new(), None::<(Name, Span)>);
            for (index, Statement { command, at, .. }) in node.statements.iter().enumerate() {
                let text = || excerpt(self.entry, *at);
                match command {
                    Command::Mark(Mark::Expression) => match (bound.take(), is_largest(*at)) {
                        (Some((name, start)), true) => {
                            lines.push((start, format!("{name} = {}", text())))
                        }
                        (Some((name, start)), false) if !is_within(&ends, start) => {
                            lines.push((start, format!("{name} = …")));
                        }
                        (None, true) => lines.push((*at, text())),
                        (_, false) => {}
                    },
                    Command::Mark(Mark::Binding(name)) if (number, index) != (Graph::START, 0) => {
                        bound = Some((*name, *at));
                    }
                    // What is done with the result of a branching operand.
                    Command::Call(..)
                    | Command::Arith(..)
                    | Command::Write(..)
                    | Command::Construct(..)
                        if !command.operands().is_empty()
                            && self.expressions.contains(at)
                            && !self.is_plain(*at)
                            && shown.insert(*at) =>
                    {
                        lines.push((*at, text()));
                    }
                    _ => {}
                }
            }
            self.lines.push(lines);
        }
    }
}

/// Whether `span` is a proper part of one of the expressions that `ends` has by their starts.
fn is_within(ends: &BTreeMap<usize, usize>, span: Span) -> bool {
    ends.range(..=span.bytes().start).next_back().is_some_and(|(_, end)| span.bytes().end < *end)
}

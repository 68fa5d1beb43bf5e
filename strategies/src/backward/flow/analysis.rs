//! Finds the flow: each kind of value is passed on from where it is made, until nothing is new.

use std::collections::VecDeque;

use forkwise_core::{Name, Shape, Sort, Sorts, Stop, Term, Unknown, Watch};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Flow, Kind};
use crate::backward::graph::{BlockId, Call, Definition, ENTRY, End, Graph, ProcedureId, Var};

pub(super) fn analyse(
    graph: &Graph,
    sorts: &Sorts,
    unknowns: &[Unknown],
    watch: &Watch,
) -> Result<Flow, Stop> {
    let mut analysis = Analysis::new(graph, sorts);
    for (param, unknown) in graph.body(ENTRY).params.iter().zip(unknowns) {
        analysis.add(Holder::Var(*param), Kind::of(unknown.sort));
    }
    analysis.enliven(graph[ENTRY].body);
    analysis.saturate(watch)?;
    Ok(analysis.finish())
}

/// Where values are kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Holder {
    Var(Var),
    Field(Name, usize, usize),
    Content(Var),
    Thrown,
}

enum Event {
    Live(BlockId),
    Holds(usize, Kind),
}

pub(super) struct Analysis<'g> {
    pub(super) graph: &'g Graph,
    sorts: &'g Sorts,
    pub(super) flow: Flow,
    events: Vec<Event>,
    /// The numbers of the holders that are not variables.
    numbers: FxHashMap<Holder, usize>,
    held: FxHashSet<(usize, Kind)>,
    /// For each holder, those that get all its values, and the statements that look at them.
    successors: Vec<Vec<usize>>,
    edges: FxHashSet<(usize, usize)>,
    readers: Vec<Vec<Var>>,
    calls: FxHashSet<(Var, ProcedureId)>,
    /// For each procedure, the statements that may run it.
    runners: Vec<Vec<Var>>,
    /// The calls of unknown functions.
    unknown_calls: Vec<Var>,
}

impl<'g> Analysis<'g> {
    fn new(graph: &'g Graph, sorts: &'g Sorts) -> Analysis<'g> {
        let variables = graph.variables.len();
        let flow = Flow {
            kinds: vec![Vec::new(); variables],
            live: vec![false; graph.blocks.len()],
            callers: vec![Vec::new(); graph.procedures.len()],
            ..Flow::default()
        };
        let (successors, readers) = (vec![Vec::new(); variables], vec![Vec::new(); variables]);
        let (events, numbers, held, edges, calls, unknown_calls) = Default::default();
        Analysis {
            graph,
            sorts,
            flow,
            events,
            numbers,
            held,
            successors,
            edges,
            readers,
            calls,
            runners: vec![Vec::new(); graph.procedures.len()],
            unknown_calls,
        }
    }

    fn saturate(&mut self, watch: &Watch) -> Result<(), Stop> {
        for count in 1_u64.. {
            match self.events.pop() {
                None => break,
                Some(Event::Live(block)) => self.block(block),
                Some(Event::Holds(holder, kind)) => {
                    for index in 0..self.successors[holder].len() {
                        self.add_to(self.successors[holder][index], kind);
                    }
                    for index in 0..self.readers[holder].len() {
                        self.read(self.readers[holder][index], kind);
                    }
                }
            }
            if count.is_multiple_of(4096) {
                watch.poll()?;
            }
        }
        Ok(())
    }

    fn number(&mut self, holder: Holder) -> usize {
        if let Holder::Var(var) = holder {
            return var.0 as usize;
        }
        *self.numbers.entry(holder).or_insert_with(|| {
            self.flow.kinds.push(Vec::new());
            self.successors.push(Vec::new());
            self.readers.push(Vec::new());
            self.readers.len() - 1
        })
    }

    fn add(&mut self, holder: Holder, kind: Kind) {
        let holder = self.number(holder);
        self.add_to(holder, kind);
    }

    fn add_to(&mut self, holder: usize, kind: Kind) {
        if self.held.insert((holder, kind)) {
            self.flow.kinds[holder].push(kind);
            self.events.push(Event::Holds(holder, kind));
        }
    }

    fn connect(&mut self, from: Holder, to: Holder) {
        let (from, to) = (self.number(from), self.number(to));
        if self.edges.insert((from, to)) {
            self.successors[from].push(to);
            (0..self.flow.kinds[from].len())
                .for_each(|it| self.add_to(to, self.flow.kinds[from][it]));
        }
    }

    fn pass(&mut self, args: &[Var], params: &[Var]) {
        for (arg, param) in args.iter().zip(params) {
            self.connect(Holder::Var(*arg), Holder::Var(*param));
        }
    }

    /// Has `statement` look at each kind that `operand` has or gets.
    fn watch(&mut self, operand: Var, statement: Var) {
        self.readers[operand.0 as usize].push(statement);
        for index in 0..self.flow.kinds(operand).len() {
            self.read(statement, self.flow.kinds(operand)[index]);
        }
    }

    fn enliven(&mut self, block: BlockId) {
        if !std::mem::replace(&mut self.flow.live[block.0 as usize], true) {
            self.events.push(Event::Live(block));
        }
    }

    fn block(&mut self, id: BlockId) {
        let block = &self.graph[id];
        block.statements.iter().for_each(|statement| self.statement(*statement));
        match (&block.end, block.holder) {
            (End::Return(result), Some((holder, _))) => self.pass(&[*result], &[holder]),
            (End::Throw(error), _) => self.connect(Holder::Var(*error), Holder::Thrown),
            (End::Jump(point, args), _) => {
                self.enliven(*point);
                self.pass(args, &self.graph[*point].params);
            }
            (End::Unsupported(_), _) => self.flow.doubts.push(self.graph.end_of(id)),
            _ => {}
        }
    }

    fn statement(&mut self, var: Var) {
        let result = Holder::Var(var);
        match &self.graph[var].definition {
            Definition::Parameter => {}
            Definition::Constant(Term::Data(name, _)) => self.add(result, Kind::Data(*name, 0)),
            Definition::Constant(_) | Definition::Arith(..) | Definition::Input(_) => {
                self.add(result, Kind::Int);
            }
            Definition::Construct(name, fields) => {
                self.add(result, Kind::Data(*name, fields.len()));
                for (index, field) in fields.iter().enumerate() {
                    self.connect(Holder::Var(*field), Holder::Field(*name, fields.len(), index));
                }
            }
            Definition::Alias(value) => self.pass(&[*value], &[var]),
            Definition::Function(procedure) => self.add(result, Kind::Closure(*procedure, 0)),
            Definition::Equal(..) | Definition::Compare(..) => {
                self.add(result, Kind::boolean(true));
                self.add(result, Kind::boolean(false));
            }
            Definition::Primitive(..) => self.add(result, Kind::Of(Sort::Any)),
            Definition::Call(Call { function: operand, .. })
            | Definition::Switch(operand, ..)
            | Definition::Force(operand)
            | Definition::Read(operand) => self.watch(*operand, var),
            Definition::Write(cell, content) => {
                self.watch(*cell, var);
                self.pass(&[*content], &[var]);
            }
            Definition::Join(blocks) => self.enliven(blocks[0]),
            Definition::Catch(blocks) => {
                blocks.iter().for_each(|block| self.enliven(*block));
                self.connect(Holder::Thrown, Holder::Var(self.graph[blocks[1]].params[0]));
            }
            Definition::Choose(blocks) => blocks.iter().for_each(|block| self.enliven(*block)),
            Definition::Repeat(turn) => {
                self.start(var, *turn);
                self.runners[turn.0 as usize].push(var);
            }
            Definition::Cell(content) => {
                self.add(result, Kind::Cell(var));
                self.connect(Holder::Var(*content), Holder::Content(var));
            }
            Definition::GlobalCell(cell) => {
                self.add(result, Kind::Cell(*cell));
                self.add(Holder::Content(*cell), Kind::boolean(false));
            }
            Definition::Delay(_) => self.add(result, Kind::Thunk(var)),
            Definition::GlobalThunk(_, thunk) => self.add(result, Kind::Thunk(*thunk)),
            Definition::Output(value) => self.pass(&[*value], &[var]),
            Definition::Unknown(sort) => self.add(result, Kind::of(*sort)),
            Definition::Elide | Definition::Foreign => {
                self.add(result, Kind::Of(Sort::Any));
                self.flow.doubts.push(self.graph.before(var));
            }
        }
    }

    /// What follows from a value of `kind` as the operand that `statement` looks at.
    fn read(&mut self, statement: Var, kind: Kind) {
        match (&self.graph[statement].definition, kind) {
            (Definition::Call(call), _) => self.call(statement, call, kind),
            (Definition::Switch(_, shapes, arms), _) => {
                for (index, arm) in arms.iter().enumerate() {
                    if kind.may_take(self.sorts, shapes, index) {
                        self.enliven(*arm);
                        self.take_apart(kind, shapes.get(index), *arm);
                    }
                }
            }
            (Definition::Force(_), Kind::Thunk(thunk)) => self.force(statement, thunk),
            (Definition::Force(_), _) => self.add(Holder::Var(statement), kind),
            (Definition::Read(_), Kind::Cell(cell)) => {
                self.connect(Holder::Content(cell), Holder::Var(statement));
            }
            (Definition::Write(_, content), Kind::Cell(cell)) => {
                self.connect(Holder::Var(*content), Holder::Content(cell));
            }
            _ => {}
        }
    }

    fn take_apart(&mut self, kind: Kind, shape: Option<&Shape>, arm: BlockId) {
        let Some(&Shape::Data(name, arity)) = shape else { return };
        for (index, param) in self.graph[arm].params.iter().enumerate() {
            if let Kind::Of(sort) = kind {
                let sort = self.sorts.fields(sort, name, arity).map_or(Sort::Any, |it| it[index]);
                self.add(Holder::Var(*param), Kind::of(sort));
            } else {
                self.connect(Holder::Field(name, arity, index), Holder::Var(*param));
            }
        }
    }

    fn call(&mut self, site: Var, call: &Call, function: Kind) {
        let result = Holder::Var(site);
        match function {
            Kind::Closure(procedure, given) => {
                let body = self.graph.body(procedure);
                let (arity, total) = (body.params.len(), given + call.args.len());
                let is_curried = self.graph[procedure].signature.is_some_and(|it| it.curried);
                if !is_curried && given == 0 && call.rest != arity {
                    return;
                }
                self.pass(&call.args, &body.params[given..]);
                if total < arity {
                    self.add(result, Kind::Closure(procedure, total));
                } else if total > arity {
                    self.flow.doubts.push(self.graph.before(site));
                } else {
                    self.start(site, procedure);
                    self.run(site, procedure);
                }
            }
            Kind::Of(Sort::Any) => {
                self.add(result, function);
                self.flow.doubts.push(self.graph.before(site));
            }
            Kind::Of(sort) if let Some((_, sort)) = self.sorts.signature(sort) => {
                let is_whole = call.rest == call.args.len();
                self.add(result, if is_whole { Kind::of(sort) } else { function });
                self.unknown_calls.push(site);
            }
            _ => {}
        }
    }

    fn force(&mut self, site: Var, thunk: Var) {
        if let Definition::Delay(body) | Definition::GlobalThunk(body, _) =
            self.graph[thunk].definition
        {
            self.start(thunk, body);
            self.run(site, body);
        }
    }

    /// `site` gives what `procedure` does, or throws what it does.
    fn run(&mut self, site: Var, procedure: ProcedureId) {
        self.runners[procedure.0 as usize].push(site);
        if let End::Return(value) = self.graph.body(procedure).end {
            self.pass(&[value], &[site]);
        }
    }

    /// The frame of `procedure` may hang from `site`.
    fn start(&mut self, site: Var, procedure: ProcedureId) {
        if self.calls.insert((site, procedure)) {
            self.flow.callers[procedure.0 as usize].push(site);
            self.enliven(self.graph[procedure].body);
        }
    }

    fn finish(mut self) -> Flow {
        let graph = self.graph;
        for site in std::mem::take(&mut self.unknown_calls) {
            // An unknown function that is given a function might call it.
            if graph.call(site).is_some_and(|call| {
                self.parts(call.args.iter().copied().map(Holder::Var)).any(Kind::is_opaque)
            }) {
                self.flow.doubts.push(graph.before(site));
            }
        }
        self.flow.escapes = self.escapes();
        let has_result = |statement: &&Var| !self.flow.kinds(**statement).is_empty();
        let completed = graph.blocks.iter().map(|it| it.statements.iter().take_while(has_result));
        self.flow.completed = completed.map(Iterator::count).collect();
        self.measure_distances();
        self.find_throwing();
        self.flow
    }

    /// The kinds of what `holders` hold, and of all their parts.
    pub(super) fn parts(
        &self,
        holders: impl IntoIterator<Item = Holder>,
    ) -> impl Iterator<Item = Kind> {
        let number = |holder| match holder {
            Holder::Var(var) => Some(var.0 as usize),
            _ => self.numbers.get(&holder).copied(),
        };
        let mut work: Vec<_> = holders.into_iter().filter_map(number).collect();
        let mut parts = FxHashSet::default();
        while let Some(holder) = work.pop() {
            for kind in self.flow.kinds[holder].iter().filter(|kind| parts.insert(**kind)) {
                match *kind {
                    Kind::Data(name, arity) => {
                        let fields = (0..arity).map(|index| Holder::Field(name, arity, index));
                        work.extend(fields.map(|field| self.numbers[&field]));
                    }
                    Kind::Cell(cell) => work.push(self.numbers[&Holder::Content(cell)]),
                    _ => {}
                }
            }
        }
        parts.into_iter()
    }

    fn measure_distances(&mut self) {
        let graph = self.graph;
        let mut callees = vec![Vec::new(); graph.procedures.len()];
        for (site, callee) in &self.calls {
            callees[graph[*site].procedure.0 as usize].push(callee.0 as usize);
        }
        let mut distance = vec![u32::MAX; graph.procedures.len()];
        let mut work = VecDeque::from([(ENTRY.0 as usize, 0)]);
        while let Some((procedure, calls)) = work.pop_front() {
            if distance[procedure] == u32::MAX {
                distance[procedure] = calls;
                work.extend(callees[procedure].iter().map(|callee| (*callee, calls + 1)));
            }
        }
        for sites in &mut self.flow.callers {
            sites.sort_by_key(|site| (distance[graph[*site].procedure.0 as usize], site.0));
        }
        self.flow.distance = distance;
    }

    fn find_throwing(&mut self) {
        let graph = self.graph;
        let throws = |id: &BlockId| matches!(graph[*id].end, End::Throw(_));
        let blocks = (0..graph.blocks.len() as u32).map(BlockId);
        let mut work: Vec<_> = blocks.filter(|id| throws(id) && self.flow.may_enter(*id)).collect();
        let mut left = FxHashSet::default();
        while let Some(block) = work.pop() {
            match graph[block].holder {
                _ if !left.insert(block) => {}
                Some((holder, 0)) if let Definition::Catch(_) = graph[holder].definition => {}
                Some((holder, _)) => work.push(graph[holder].block),
                None => {
                    let sites = &self.runners[graph[block].procedure.0 as usize];
                    self.flow.throwing.extend(sites);
                    work.extend(sites.iter().map(|site| graph[*site].block));
                }
            }
        }
    }
}

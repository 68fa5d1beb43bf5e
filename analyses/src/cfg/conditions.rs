//! Follows the graph from one written node to the next, and words the tests on the way.

use std::collections::{HashMap, HashSet};

use forkwise_core::tree::{Command, End, Graph, Register, Way};
use forkwise_core::{Fact, Name, Shape, Term, recurse};

use super::Destination;
use super::wording::Wording;
use crate::places::excerpt;

/// The nodes that are visited from one start before the ways to a node are no longer told apart.
const MOST_VISITS: usize = 10_000;

pub(super) struct Router<'a, 't> {
    graph: &'a Graph<'t>,
    wording: &'a Wording<'t>,
    /// By a statement's result, the node that follows it.
    after: HashMap<Register, usize>,
    /// The subject and the position of each field.
    owners: HashMap<Register, (Register, usize)>,
}

/// One way from the start.
#[derive(Clone, Default)]
struct Trip<'t> {
    tests: Vec<Test<'t>>,
    /// The parameters of the last node that had any, each with the register that it was given.
    given: Vec<(Register, Register)>,
}

/// An arm that was taken. The arm for all else is no test, since edges are tried in order.
#[derive(Clone, PartialEq)]
enum Test<'t> {
    Fits(Register, &'t Shape, &'t [Register]),
    Said(&'static str),
}

impl<'a, 't> Router<'a, 't> {
    pub(super) fn new(graph: &'a Graph<'t>, wording: &'a Wording<'t>) -> Router<'a, 't> {
        let nodes = graph.nodes.iter().enumerate();
        let after =
            nodes.filter_map(|(index, node)| Some((*node.params.first()?, index))).collect();
        let mut owners = HashMap::new();
        for statement in wording.definitions.values() {
            if let Command::Switch(subject, _, arms) = &statement.command {
                let fields = arms.iter().flat_map(|arm| arm.params.iter().enumerate());
                owners.extend(fields.map(|(position, field)| (*field, (*subject, position))));
            }
        }
        Router { graph, wording, after, owners }
    }

    /// The written nodes and the exits that come next after `start`, in the order of the source.
    pub(super) fn edges(&self, start: usize) -> Vec<(String, Destination)> {
        let mut ends: Vec<(Destination, Vec<Vec<Test<'t>>>)> = Vec::new();
        let (mut work, mut seen, mut visits) =
            (self.onward(start, Trip::default()), HashSet::new(), 0);
        work.reverse();
        while let Some((next, mut trip)) = work.pop() {
            let destination = match next {
                Destination::Block(Graph::RETURN) => Destination::Exit("return".into()),
                Destination::Block(Graph::THROW) => Destination::Exit("throw".into()),
                Destination::Block(node) if self.wording.lines(node).is_empty() => {
                    visits += 1;
                    if visits > MOST_VISITS {
                        trip.given.clear();
                    }
                    if visits <= MOST_VISITS || seen.insert(node) {
                        work.extend(self.onward(node, trip).into_iter().rev());
                    }
                    continue;
                }
                destination => destination,
            };
            match ends.iter_mut().find(|(known, _)| *known == destination) {
                Some((_, ways)) => ways.push(trip.tests),
                None => ends.push((destination, vec![trip.tests])),
            }
        }
        let mut edges: Vec<_> =
            ends.into_iter().map(|(to, ways)| (self.any_of(ways), to)).collect();
        edges.sort_by_key(|(condition, destination)| match destination {
            _ if condition.is_empty() => (2, 0),
            Destination::Block(node) => (0, self.wording.lines(*node)[0].0.bytes().start),
            Destination::Exit(_) => (1, 0),
        });
        edges
    }

    /// The trips that go on from the end of `node`.
    fn onward(&self, node: usize, mut trip: Trip<'t>) -> Vec<(Destination, Trip<'t>)> {
        let node = &self.graph.nodes[node];
        let exit = |how: String, trip| vec![(Destination::Exit(how), trip)];
        let statement = match (node.ends.map(|block| &block.end), node.statements.last()) {
            (Some(End::Stuck(why, _)), _) => return exit(format!("stuck: {why}"), trip),
            (Some(End::Reject(why)), _) => return exit(format!("reject: {why}"), trip),
            (Some(End::Unsupported(what)), _) => return exit(format!("unsupported: {what}"), trip),
            (Some(end), _) => {
                let Some(&(_, to)) = node.edges.first() else { return Vec::new() };
                let values = end.operands().iter().map(|it| trip.resolve(*it));
                trip.given = self.graph.nodes[to].params.iter().copied().zip(values).collect();
                return vec![(Destination::Block(to), trip)];
            }
            (None, Some(statement)) => statement,
            (None, None) => return Vec::new(),
        };
        if !self.wording.is_open(statement) {
            return vec![(Destination::Block(self.after[&statement.result]), trip)];
        }
        let along = |to: usize, test: Option<Test<'t>>| {
            let mut trip = trip.clone();
            trip.tests.extend(test);
            (Destination::Block(to), trip)
        };
        let arm = |&(way, to): &(Way, usize)| match (&statement.command, way) {
            (Command::Switch(subject, shapes, arms), Way::Arm(arm)) => {
                let subject = self.unforced(trip.resolve(*subject));
                match (self.constant(subject), shapes.get(arm)) {
                    (Some(known), _) => {
                        let taken = shapes.iter().position(|shape| *shape == known);
                        (taken.unwrap_or(shapes.len()) == arm).then(|| along(to, None))
                    }
                    (None, Some(shape)) => {
                        Some(along(to, Some(Test::Fits(subject, shape, &arms[arm].params))))
                    }
                    // That a condition may be no Boolean is not worth an edge.
                    (None, None)
                        if shapes.iter().filter_map(truth).count() == 2
                            && arms[arm].statements.is_empty()
                            && matches!(arms[arm].end, End::Stuck(..)) =>
                    {
                        None
                    }
                    (None, None) => Some(along(to, None)),
                }
            }
            (_, Way::Arm(_)) => Some(along(to, Some(Test::Said("by choice")))),
            _ => Some(along(to, None)),
        };
        let mut trips: Vec<_> = node.edges.iter().filter_map(arm).collect();
        if let (Command::Catch(_), [(_, body)]) = (&statement.command, &node.edges[..]) {
            trips.push(along(body + 1, Some(Test::Said("what follows throws"))));
        }
        trips
    }

    /// The parameter or the field that `register` is the forced value of, or else `register`.
    fn unforced(&self, register: Register) -> Register {
        match self.wording.definitions.get(&register).map(|it| &it.command) {
            Some(Command::Force(thunk)) if !self.wording.definitions.contains_key(thunk) => *thunk,
            _ => register,
        }
    }

    /// The shape of a register that always holds one constructor without fields.
    fn constant(&self, register: Register) -> Option<Shape> {
        match &self.wording.definitions.get(&register)?.command {
            Command::Construct(name, fields) if fields.is_empty() => Some(Shape::data(name, 0)),
            _ => None,
        }
    }

    /// The condition for taking one of `ways`. A way that tests for more than another adds nothing.
    fn any_of(&self, mut ways: Vec<Vec<Test<'t>>>) -> String {
        ways.sort_by_key(Vec::len);
        let (mut kept, mut texts) = (Vec::<Vec<Test<'t>>>::new(), Vec::new());
        for way in ways {
            if !kept.iter().any(|shorter| shorter.iter().all(|test| way.contains(test))) {
                let text = self.all_of(&way);
                texts.extend((!texts.contains(&text)).then_some(text));
                kept.push(way);
            }
        }
        texts.join(", or ")
    }

    fn all_of(&self, tests: &[Test<'t>]) -> String {
        let program = self.wording.entry.program();
        let is_inner = |subject: &Register| {
            tests
                .iter()
                .any(|it| matches!(it, Test::Fits(_, _, fields) if fields.contains(subject)))
        };
        let text = |test: &Test<'t>| match *test {
            Test::Said(text) => Some(text.to_owned()),
            Test::Fits(subject, Shape::Data(..) | Shape::Literal(_), _) if is_inner(&subject) => {
                None
            }
            Test::Fits(subject, shape, _) => Some(match (truth(shape), shape) {
                (Some(truth), _) => self.claim(subject, truth),
                (_, Shape::Data(..)) => program
                    .show_fact(&Fact::Equal(self.term(subject), self.pattern(subject, tests))),
                _ => program.show_fact(&Fact::Is(self.term(subject), shape.clone())),
            }),
        };
        tests.iter().filter_map(text).collect::<Vec<_>>().join(", ")
    }

    /// That the Boolean `register` is `truth`.
    fn claim(&self, register: Register, truth: bool) -> String {
        let definition = self.wording.definitions.get(&register);
        let fact = match definition.filter(|it| !self.wording.is_plain(it.at)).map(|it| &it.command)
        {
            Some(Command::Equal(a, b)) => Some(Fact::Equal(self.term(*a), self.term(*b))),
            Some(Command::Compare(relation, a, b)) => {
                Some(Fact::Compare(*relation, self.term(*a), self.term(*b)))
            }
            _ => None,
        };
        let program = self.wording.entry.program();
        let text =
            fact.map_or_else(|| program.show(&self.term(register)), |it| program.show_fact(&it));
        match truth {
            true => text,
            false if text.contains(' ') => format!("not ({text})"),
            false => format!("not {text}"),
        }
    }

    /// What `tests` say of `register` and its fields, as a pattern.
    fn pattern(&self, register: Register, tests: &[Test<'t>]) -> Term {
        let known = tests.iter().find_map(|test| match test {
            Test::Fits(subject, Shape::Literal(n), _) if *subject == register => Some(Term::int(n)),
            Test::Fits(subject, Shape::Data(name, _), fields) if *subject == register => {
                Some(Term::data(name, fields.iter().map(|it| recurse(|| self.pattern(*it, tests)))))
            }
            _ => None,
        });
        known.or_else(|| self.name(register)).unwrap_or(Term::Any)
    }

    fn name(&self, register: Register) -> Option<Term> {
        let text = excerpt(self.wording.entry, *self.wording.names.get(&register)?);
        Some(Term::Variable(Name::new(&text)))
    }

    /// What the source calls the value of `register`. A field without a name is `subject.1` and so on.
    fn term(&self, register: Register) -> Term {
        let (wording, said) = (self.wording, |text: String| Term::Variable(Name::new(&text)));
        let params = self.graph.nodes[Graph::START].params;
        match wording.definitions.get(&register).map(|it| (&it.command, it.at)) {
            Some((Command::Int(n), _)) => Term::int(n),
            Some((Command::Construct(name, fields), _)) if fields.is_empty() => {
                Term::data(name, [])
            }
            Some((Command::Variable(_), at)) => said(excerpt(wording.entry, at)),
            Some((_, at)) if wording.is_plain(at) => said(excerpt(wording.entry, at)),
            _ if let Some(name) = self.name(register) => name,
            Some((_, at)) => said(excerpt(wording.entry, at)),
            None if let Some(position) = params.iter().position(|it| *it == register) => {
                said(format!("argument {}", position + 1))
            }
            None => self.owners.get(&register).map_or(Term::Any, |(owner, position)| {
                let owner = wording.entry.program().show(&recurse(|| self.term(*owner)));
                said(format!("{owner}.{}", position + 1))
            }),
        }
    }
}

impl Trip<'_> {
    fn resolve(&self, register: Register) -> Register {
        self.given.iter().find(|(param, _)| *param == register).map_or(register, |(_, it)| *it)
    }
}

fn truth(shape: &Shape) -> Option<bool> {
    [true, false].into_iter().find(|truth| *shape == Shape::boolean(*truth))
}

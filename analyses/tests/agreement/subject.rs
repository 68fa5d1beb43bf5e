//! A generated program, and what the properties all do with one.

use std::cell::{Cell, OnceCell};
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use fastrand::Rng;
use forkwise_analyses::{Options, Target, Witness};
use forkwise_core::internal::Path;
use forkwise_core::internal::machine::{Keep, Machine, Task};
use forkwise_core::tree::Command;
use forkwise_core::{Bounds, Diagnostic, Entry, Example, Program, Sort, Stop, Term, Watch};
use forkwise_strategies::internal::{Visitor, explore};
use forkwise_strategies::{DepthFirst, Strategy};

use crate::dialect::Drafted;
use crate::edges::near_edges;

pub(crate) type Parser = fn(&str) -> Result<Program, Diagnostic>;

pub(crate) struct Subject {
    text: String,
    /// Without one, the entry is the function `main`.
    query: Option<String>,
    origin: Origin,
    pub(crate) entry: Entry,
    bounds: Bounds,
    pub(crate) rng: Rng,
    inputs: OnceCell<Result<Vec<Witness>, Stop>>,
    /// How many proofs about it have been tried on small inputs.
    pub(crate) proofs: Cell<u64>,
}

#[derive(Clone)]
enum Origin {
    /// It is a file of its own.
    Text(Parser),
    Grammar(Drafted),
}

const MOST_PATHS: usize = 150;
const MOST_INPUTS: usize = 50;

/// A question that is too hard for the solver only makes a property look at less.
const PATIENCE: Duration = Duration::from_secs(3);

impl Subject {
    /// `costed` are names that may get a cost of their own.
    pub(crate) fn new(
        parse: Parser,
        text: String,
        query: Option<String>,
        costed: &[&str],
        mut rng: Rng,
    ) -> Subject {
        let entry =
            entry(parse, &text, query.as_deref()).unwrap_or_else(|it| panic!("{text}\n{it}"));
        let bounds = any_bounds(rng.u64(2..7), costed, &mut rng);
        let (origin, (inputs, proofs)) = (Origin::Text(parse), Default::default());
        Subject { text, query, origin, entry, bounds, rng, inputs, proofs }
    }

    pub(crate) fn drafted(drafted: Drafted, mut rng: Rng) -> Subject {
        let bounds = any_bounds(rng.u64(3..9), drafted.dialect.costed, &mut rng);
        let (text, query, entry) = (drafted.text(), drafted.query(), drafted.entry());
        let (origin, (inputs, proofs)) = (Origin::Grammar(drafted), Default::default());
        Subject { text, query, origin, entry, bounds, rng, inputs, proofs }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The same for two subjects just when their sources are, but for the seed in their names.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        match &self.origin {
            Origin::Text(_) => (&self.text, &self.query).hash(&mut hasher),
            Origin::Grammar(drafted) => drafted.unnumbered().hash(&mut hasher),
        }
        hasher.finish()
    }

    /// Shorter programs that are like it, the shortest first.
    pub(crate) fn smaller(&self) -> impl Iterator<Item = Subject> {
        let drafted = if let Origin::Grammar(it) = &self.origin { Some(it) } else { None };
        drafted.into_iter().flat_map(Drafted::smaller).map(|drafted| Subject {
            bounds: self.bounds.clone(),
            rng: self.rng.clone(),
            ..Subject::drafted(drafted, self.rng.clone())
        })
    }

    pub(crate) fn branches(&self) -> Vec<Target> {
        match &self.origin {
            Origin::Text(_) => Target::branches(self.entry.program()).unwrap(),
            Origin::Grammar(drafted) => drafted.branches(),
        }
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.bounds.clone().with_watch(Watch::default().with_timeout(PATIENCE))
    }

    pub(crate) fn options(&self) -> Options {
        Options::default().with_bounds(self.bounds())
    }

    pub(crate) fn task(&self, keep: Keep) -> Task {
        Task::new(&[(&self.entry, keep)], &self.bounds().with_steps(100)).unwrap()
    }

    /// The same entry of the program with one expression changed, or one word for another of its kind.
    pub(crate) fn mutant(&self, rng: &mut Rng) -> Option<(Entry, String)> {
        let parse = match &self.origin {
            Origin::Text(parse) => *parse,
            Origin::Grammar(drafted) => return Some(drafted.twin()),
        };
        const KINDS: [&[&str]; 7] = [
            &["true", "false"],
            &["0", "1", "2"],
            &["a", "b", "c"],
            &["Red", "Green", "Blue"],
            &["<", ">=", "==", "!="],
            &["+", "-"],
            &["add", "sub"],
        ];
        let mut pieces: Vec<_> =
            self.text.split_inclusive([' ', ')', '(']).map(String::from).collect();
        let kind = |piece: &str| KINDS.iter().find(|it| it.contains(&&piece[..piece.len() - 1]));
        let places: Vec<_> = (0..pieces.len()).filter(|it| kind(&pieces[*it]).is_some()).collect();
        let piece = &mut pieces[rng.choice(places)?];
        let word = rng.choice(*kind(piece)?)?;
        piece.replace_range(..piece.len() - 1, word);
        let text = pieces.concat();
        Some((entry(parse, &text, self.query.as_deref()).ok()?, text))
    }

    pub(crate) fn uses(&self, test: fn(&Command) -> bool) -> bool {
        self.entry.stage().unwrap().statements().any(|statement| test(&statement.command))
    }

    /// An example of each path, or of the first if there are too many, and small values.
    pub(crate) fn inputs(&self) -> Result<&[Witness], Stop> {
        let inputs = self.inputs.get_or_init(|| {
            let task = self.task(Keep::Everything);
            let mut found = Found::default();
            explore(&mut Machine::new(&task), &DepthFirst, &mut found);
            task.bounds().watch().poll()?;
            let mut inputs = self.small_inputs(&task, &found.examples);
            if let Origin::Grammar(_) = self.origin {
                inputs.extend(near_edges(&self.entry, task.sorts(), &inputs, self.rng.clone()));
            }
            Ok(inputs)
        });
        inputs.as_deref().map_err(|stop| *stop)
    }

    /// `examples`, and every combination of a few values for each unknown, up to a limit.
    pub(crate) fn small_inputs(&self, task: &Task, examples: &[Example]) -> Vec<Witness> {
        let (mut rng, mut tuples) = (self.rng.clone(), vec![Vec::new()]);
        let mut parts: Vec<_> =
            examples.iter().flat_map(|it| &it.args).flat_map(Term::parts).collect();
        rng.shuffle(&mut parts);
        for unknown in self.entry.unknowns() {
            let mut values = task.sorts().smallest(unknown.sort, 3);
            values.extend((unknown.sort == Sort::Any).then(|| Term::data("a", [])));
            for part in &parts {
                let fits = task.sorts().contains(unknown.sort, part);
                if values.len() < 8 && fits && !values.contains(part) {
                    values.push((*part).clone());
                }
            }
            let extend = |it: &Vec<Term>, value: &Term| [it, std::slice::from_ref(value)].concat();
            tuples = tuples.iter().flat_map(|it| values.iter().map(|v| extend(it, v))).collect();
        }
        rng.shuffle(&mut tuples);
        let with_args = |args| {
            let mut witness = Witness::default();
            witness.args = args;
            witness
        };
        let small = tuples.into_iter().take(MOST_INPUTS).map(with_args);
        examples.iter().cloned().map(Witness::from).chain(small).collect()
    }
}

fn any_bounds(budget: u64, costed: &[&str], rng: &mut Rng) -> Bounds {
    let mut bounds = Bounds::default().with_budget(budget);
    if rng.u8(..3) == 0 {
        for name in costed {
            bounds = bounds.with_cost(*name, rng.u32(1..4));
        }
    }
    if rng.u8(..4) == 0 { bounds.with_depth(rng.u64(..3)) } else { bounds }
}

fn entry(parse: Parser, text: &str, query: Option<&str>) -> Result<Entry, Diagnostic> {
    let program = parse(text)?;
    query.map_or_else(|| program.function("main"), |query| program.query(query))
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (costed, budget): (Vec<_>, _) = (self.bounds.costed().collect(), self.bounds.budget());
        let start = self.entry.title();
        write!(f, "{}start: {start}\nbudget: {budget:?}, with costs for {costed:?}", self.text)?;
        write!(f, "\ndepth: {:?}", self.bounds.depth())
    }
}

/// The paths of a task, each with its example.
#[derive(Default)]
pub(crate) struct Found {
    pub(crate) paths: Vec<Path>,
    pub(crate) examples: Vec<Example>,
    pub(crate) left_out: Option<Stop>,
    too_many: bool,
}

impl Found {
    pub(crate) fn all(task: &Task) -> Result<Found, Stop> {
        Found::by(task, &DepthFirst)
    }

    pub(crate) fn by(task: &Task, strategy: &dyn Strategy) -> Result<Found, Stop> {
        Found::on(Machine::new(task), strategy)
    }

    pub(crate) fn on(mut machine: Machine<'_>, strategy: &dyn Strategy) -> Result<Found, Stop> {
        let mut found = Found::default();
        let left_out = explore(&mut machine, strategy, &mut found);
        found.finish(&machine, left_out)
    }

    pub(crate) fn finish(self, machine: &Machine<'_>, why: Option<Stop>) -> Result<Found, Stop> {
        match why {
            _ if self.too_many => Err(Stop::Take),
            _ if machine.solver_gave_up() => Err(Stop::Solver),
            Some(stop @ (Stop::Time | Stop::Solver | Stop::Memory)) => Err(stop),
            left_out => Ok(Found { left_out, ..self }),
        }
    }
}

impl Visitor for Found {
    fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Stop> {
        if self.paths.len() == MOST_PATHS {
            self.too_many = true;
            return Err(Stop::Take);
        }
        let path = machine.path()?;
        self.examples.push(machine.example(&path)?.expect("some values take each path"));
        self.paths.push(path);
        Ok(true)
    }
}

//! Makes a test for each path through a function.

use std::collections::HashSet;

use forkwise_core::internal::machine::{Keep, Machine, Task};
use forkwise_core::internal::{Comparing, Path};
use forkwise_core::{Entry, Errors, Example, Int, Outcome, Sort, Sorts, Stop, Term, Test, recurse};
use indexmap::IndexMap;

use super::trial::{Trial, expectation};
use crate::brief::brief;
use crate::options::Options;
use crate::replay::{replay, run};
use crate::report::{Error, Summary, Witness};
use crate::search::{Setback, path_and_example, refuse_choices, search_unordered};

/// How many edges of a path are tried for each test that is wanted of it.
const EDGES_PER_TEST: usize = 8;

/// How many of a partial sort's smallest values are searched for one that is defined throughout.
const SMALL_VALUES: usize = 200;

/// The tests of one function.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tests {
    /// No two make the same call. The shortest come first, whatever the order of the search.
    pub tests: Vec<Test>,
    /// The calls that are left out since they do not do the same when they are read back as source.
    pub unwritable: Vec<String>,
    /// How far the searches went, taken together.
    pub summary: Summary,
}

/// Up to `per_path` tests for each path through `function`, and through each of its `others`
/// versions, and at least one. Each expects what `function` gives.
///
/// A function that reaches a choice has no single outcome, and is an error.
pub fn tests(
    function: &Entry,
    others: &[Entry],
    per_path: usize,
    options: &Options,
) -> Result<Tests, Error> {
    let mut maker =
        Maker { function, options, per_path, made: IndexMap::new(), gives_functions: false };
    let mut summary = Summary::default();
    for (index, version) in [function].into_iter().chain(others).enumerate() {
        version.must_match(function)?;
        summary.add(maker.explore(version, index == 0)?);
        // Only what a function does can be compared, and that has paths of its own.
        if maker.gives_functions && function.function().is_some_and(|it| !it.probes.is_empty()) {
            summary.add(maker.explore(&version.observed(Errors::ByKind), index == 0)?);
        }
    }
    maker.made.sort_by_cached_key(|key, _| (key.0.len(), key.1.len(), key.clone()));
    // A test with probes says all that the same call without them does.
    let probed = maker.made.iter().filter(|(key, test)| !key.2.is_empty() && test.is_some());
    let needless: HashSet<_> =
        probed.map(|(key, _)| (key.0.clone(), key.1.clone(), Vec::new())).collect();
    maker.made.retain(|key, _| !needless.contains(key));
    let unwritable =
        maker.made.iter().filter(|(_, test)| test.is_none()).map(|(key, _)| key.0.clone());
    Ok(Tests {
        unwritable: unwritable.collect(),
        tests: maker.made.into_values().flatten().collect(),
        summary,
    })
}

/// A test of `function` on `witness`, whose arguments may go on with a value for each probe. There
/// is none unless its text reads back as a call that gives `outcome`.
pub(super) fn written(
    function: &Entry,
    witness: &Witness,
    outcome: &Outcome,
    options: &Options,
) -> Result<Option<Test>, Stop> {
    let test = draft(function, witness, holds_function(outcome));
    let Ok(trial) = Trial::new(function.program(), &test) else { return Ok(None) };
    let given = trial.run(&options.run_bounds())?;
    let expected = expectation(function.program(), outcome);
    Ok(trial.expecting(&given).filter(|test| test.expected == expected))
}

fn draft(function: &Entry, witness: &Witness, with_probes: bool) -> Test {
    let (program, (args, probes)) =
        (function.program(), witness.args.split_at(function.unknowns().len()));
    let mut test =
        Test::new(function.function().map_or(function.title(), |it| program.show_call(it, args)));
    (test.function, test.input) = (Some(function.title()), witness.input.clone());
    if with_probes && !probes.is_empty() {
        test.probed = Some((probes.iter().map(|it| program.show(it)).collect(), String::new()));
    }
    test
}

fn holds_function(outcome: &Outcome) -> bool {
    let is_function = |part: &Term| *part == Term::Opaque || part.as_table().is_some();
    matches!(outcome, Outcome::Returns(value) if value.parts().any(is_function))
}

/// The call, the input and the probes.
type Key = (String, Vec<Int>, Vec<String>);

struct Maker<'a> {
    function: &'a Entry,
    options: &'a Options,
    per_path: usize,
    made: IndexMap<Key, Option<Test>>,
    gives_functions: bool,
}

impl Maker<'_> {
    fn explore(&mut self, version: &Entry, is_own: bool) -> Result<Summary, Error> {
        let (options, bounds) = (self.options, self.options.path_bounds());
        let task = Task::new(&[(version, Keep::Results)], &bounds)?;
        let sorts = task.sorts().clone();
        let known = HashSet::from_iter(self.made.keys().cloned());
        let writer = Writer { function: self.function, options, known };
        let per_path = self.per_path;
        let look = |machine: &mut Machine<'_>| {
            refuse_choices(std::slice::from_ref(version), machine)?;
            if !machine.is_whole() {
                return Ok(None);
            }
            let Some((path, smallest)) = path_and_example(machine)? else { return Ok(None) };
            let facts = brief(&path.condition(version.unknowns()));
            let mut condition: Vec<_> =
                facts.iter().map(|it| version.program().show_fact(it)).collect();
            if !is_own && let Some(file) = version.locate(version.span()).map(|it| it.file) {
                condition
                    .push(format!("in {}", file.rsplit(['/', '\\']).next().unwrap_or_default()));
            }
            let mut made = Vec::new();
            // What is never demanded is undefined in the example, which a stricter version would
            // show. It takes a defined value there to show a lazier one.
            if version.is_partial() {
                let own: Vec<_> = version.unknowns().iter().map(|it| it.sort).collect();
                let args = defined(&sorts, &own, &path.shape(), &smallest.args);
                let witness = Witness { args, ..Witness::from(smallest.clone()) };
                made.extend(writer.test(witness, &condition)?);
            }
            for mut example in examples(machine, path, smallest, per_path) {
                let (predicted, witness) = (example.outcomes.pop(), Witness::from(example));
                let run = replay(version, &witness, predicted.as_ref(), &bounds)?;
                made.extend(writer.test(witness.after([&run]), &condition)?);
            }
            Ok(Some(made))
        };
        let keep = |made: Vec<Made>| {
            for Made { key, test, holds_function } in made {
                self.gives_functions |= holds_function;
                self.made.entry(key).or_insert(test);
            }
        };
        Ok(search_unordered(task, options, look, keep)?.placed(version))
    }
}

/// Makes the tests of one search, on any thread.
struct Writer<'a> {
    function: &'a Entry,
    options: &'a Options,
    /// The tests of earlier searches.
    known: HashSet<Key>,
}

struct Made {
    key: Key,
    test: Option<Test>,
    holds_function: bool,
}

impl Writer<'_> {
    fn test(&self, mut witness: Witness, condition: &[String]) -> Result<Option<Made>, Setback> {
        let args = witness.args[..self.function.unknowns().len()].to_vec();
        let own =
            run(self.function, &Witness { args, ..witness.clone() }, &self.options.run_bounds())?;
        // Another version may take a call that the reference refuses, or read other input.
        if own.outcome.value().is_none() {
            return Ok(None);
        }
        witness.input = own.input;
        let holds_function = holds_function(&own.outcome);
        let Test { call, input, probed, .. } = draft(self.function, &witness, holds_function);
        let key = (call, input, probed.map(|it| it.0).unwrap_or_default());
        if self.known.contains(&key) {
            return Ok(None);
        }
        let mut test = written(self.function, &witness, &own.outcome, self.options)?;
        test.iter_mut().for_each(|test| test.condition = condition.to_vec());
        Ok(Some(Made { key, test, holds_function }))
    }
}

/// Up to `count` examples of `path`: the `smallest`, those on its edges, and then the next smallest.
fn examples(
    machine: &mut Machine<'_>,
    path: Path,
    smallest: Example,
    count: usize,
) -> Vec<Example> {
    let mut examples = vec![smallest];
    for edge in path.boundaries().take(EDGES_PER_TEST.saturating_mul(count.saturating_sub(1))) {
        if examples.len() == count {
            break;
        }
        let example = machine.example(&edge).ok().flatten();
        examples.extend(example.filter(|example| !examples.contains(example)));
    }
    let mut rest = examples.iter().fold(path, Path::besides);
    while examples.len() < count
        && let Ok(Some(example)) = machine.example(&rest)
    {
        rest = rest.besides(&example);
        examples.push(example);
    }
    examples
}

/// `terms`, of the sorts `own`, with a value that holds no `undefined` wherever `shape` has `_`.
fn defined(sorts: &Sorts, own: &[Sort], shape: &[Term], terms: &[Term]) -> Vec<Term> {
    let undefined = Term::undefined();
    let is_total = |value: &Term| value.parts().all(|part| *part != undefined);
    let part = |((sort, shape), term): ((&Sort, &Term), &Term)| match (shape, term) {
        _ if is_total(term) => term.clone(),
        (Term::Data(..), Term::Data(name, fields)) => {
            let own = sorts.fields(*sort, *name, fields.len()).unwrap_or_default();
            Term::data(name, recurse(|| defined(sorts, own, shape.fields(), fields)))
        }
        _ => sorts.smallest(*sort, SMALL_VALUES).into_iter().find(is_total).unwrap_or(term.clone()),
    };
    own.iter().zip(shape).zip(terms).map(part).collect()
}

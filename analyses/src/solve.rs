//! Finds the values that make a query true.

use std::time::Duration;

use forkwise_core::internal::machine::{Keep, Machine, Task};
use forkwise_core::{Bounds, Diagnostic, Entry, Fact, Outcome, Stop, Term};

use crate::options::Options;
use crate::replay::replay;
use crate::report::{Error, Summary, Witness};
use crate::search::{Setback, count_whole, path_and_example, search, search_each};

/// Values of a query's unknowns that make it true.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// A value for each unknown. Parts that may be anything are unknowns, numbered from 0.
    pub values: Vec<Term>,
    /// What those parts must meet.
    pub facts: Vec<Fact>,
    /// One instance, which has been replayed.
    pub example: Witness,
}

/// Gives `found` each answer to `query` as it is found. Two paths may give the same answer.
///
/// A query that has no answer, and gives only values that are not Booleans, is an error.
pub fn solve(
    query: &Entry,
    options: &Options,
    found: impl FnMut(Answer),
) -> Result<Summary, Error> {
    let bounds = options.bounds.clone().with_steps(None);
    let task = Task::new(&[(query, Keep::True)], &bounds)?;
    let look = |machine: &mut Machine<'_>| {
        if !machine.is_whole() {
            return Ok(None);
        }
        let Some((path, example)) = path_and_example(machine)? else { return Ok(None) };
        let ((values, facts), example) = (path.general(), Witness::from(example));
        let run = replay(query, &example, path.outcomes().first(), &bounds)?;
        Ok(Some(Answer { values, facts, example: example.after([&run]) }))
    };
    let summary = search_each(task, options, look, found)?;
    finish(query, &bounds, summary)
}

/// As [`solve`], but only counts the answers, without building or replaying them.
pub fn count_answers(query: &Entry, options: &Options) -> Result<Summary, Error> {
    let bounds = options.bounds.clone().with_steps(None);
    let task = Task::counting(&[(query, Keep::True)], &bounds)?;
    let summary = count_whole(task, options)?;
    finish(query, &bounds, summary)
}

fn finish(query: &Entry, bounds: &Bounds, summary: Summary) -> Result<Summary, Error> {
    if summary.results == 0
        && let Some(value) = non_boolean_value(query, bounds)
    {
        let message = format!("the query is not Boolean: it gives `{value}`");
        let error = Diagnostic::at(query.span(), message)
            .with_help("compare it with something, as in `... == x`, or evaluate it with `run`");
        return Err(query.place(error).into());
    }
    Ok(summary.placed(query))
}

/// A language need not have types, so this looks at what the query's first few paths return.
fn non_boolean_value(query: &Entry, bounds: &Bounds) -> Option<String> {
    const STEPS: u64 = 20_000;
    const LONGEST_SHOWN: u64 = 40;
    let watch = bounds.watch().clone().without_timeout().with_timeout(Duration::from_millis(200));
    let task = Task::counting(
        &[(query, Keep::Results)],
        &bounds.clone().with_watch(watch).with_steps(STEPS),
    );
    let (mut other, mut boolean) = (None, false);
    let mut look = |machine: &mut Machine<'_>| -> Result<bool, Setback> {
        let path = machine.path()?;
        if let [Outcome::Returns(value)] = path.outcomes() {
            let may_be =
                |truth| path.clone().assume(&Fact::Equal(value.clone(), Term::boolean(truth)));
            boolean |= may_be(true).or_else(|| may_be(false)).is_some();
            if other.is_none() {
                other = machine.example(&path)?.and_then(|it| it.outcomes[0].value().cloned());
            }
        }
        Ok(boolean || machine.steps() > STEPS)
    };
    let summary = search(task.ok()?, &Options::default(), Some(1), &mut look).ok()?;
    let value = other.filter(|_| !boolean && summary.stopped_by != Some(Stop::Interrupt))?;
    Some(if value.size() > LONGEST_SHOWN { "…".into() } else { query.program().show(&value) })
}

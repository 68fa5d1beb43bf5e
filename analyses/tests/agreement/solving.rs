//! `solve`, in which the wanted result flows inward, against running the query forward.

use std::collections::{HashMap, HashSet};

use forkwise_analyses::{Answer, Error, count_answers, solve};
use forkwise_core::internal::Path;
use forkwise_core::internal::machine::{Keep, Machine};
use forkwise_core::tree::Command;
use forkwise_core::{Fact, Oracle, Outcome, Shape, Sort, Sorts, Stop, Term};

use crate::runner::Checked;
use crate::subject::{Found, Subject};

const MOST_ANSWERS: u64 = 16;

/// Small values fit as many answers as there are paths on which they make the query true.
pub(crate) fn answers_are_exact(subject: &Subject) -> Checked {
    let (task, mut answers) = (subject.task(Keep::Results), Vec::new());
    let plain = Found::all(&task)?;
    let options = || subject.options().with_take(MOST_ANSWERS);
    let summary = match solve(&subject.entry, &options(), |answer| answers.push(answer)) {
        Err(Error::Input(error)) if error.message().contains("not Boolean") => Default::default(),
        result => result.unwrap_or_else(|error| panic!("{error}")),
    };
    let counted = count_answers(&subject.entry, &options()).unwrap_or_default();
    let gave_up = |stop: &Stop| matches!(stop, Stop::Time | Stop::Solver | Stop::Memory);
    if let Some(stop) = summary.stopped_by.into_iter().chain(counted.stopped_by).find(gave_up) {
        return Err(stop);
    }
    assert_eq!(counted.results, answers.len() as u64, "counted, against built");

    if !answers.iter().all(is_plain) {
        return Err(Stop::Unsupported);
    }

    let within_budget = |stop| matches!(stop, None | Some(Stop::Budget | Stop::Depth));
    let has_all = within_budget(summary.stopped_by);
    // Each value of an input is an answer of its own.
    let reads = subject.uses(|command| matches!(command, Command::Input(_)));
    let true_paths: Vec<_> = plain.paths.iter().filter_map(returning_true).collect();
    let (mut machine, bounds) = (Machine::new(&task), subject.bounds().with_steps(200));
    if answers.is_empty() && has_all {
        for path in &true_paths {
            assert_eq!(machine.example(path)?, None, "after {summary:?}");
        }
    }
    // One function has many tables, so it is no instance of the answer that holds it.
    if subject.entry.unknowns().iter().any(|it| matches!(it.sort, Sort::Function(_))) {
        return Ok(());
    }
    let mut inputs = subject.small_inputs(&task, &plain.examples);
    inputs.extend(answers.iter().map(|answer| answer.example.clone()));
    let mut seen = HashSet::new();
    for args in inputs.iter().map(|witness| &witness.args).filter(|args| seen.insert(*args)) {
        let fitting = answers.iter().filter(|it| fits(task.sorts(), it, args)).count();
        let context = || format!("{args:?} fits {fitting} of {answers:?}, after {summary:?}");

        let mut expected = 0;
        for path in true_paths.iter().filter_map(|path| path.clone().with_args(args)) {
            expected += usize::from(machine.example(&path)?.is_some());
        }
        if within_budget(plain.left_out) {
            let not_too_many = fitting <= expected || reads && expected > 0;
            assert!(not_too_many, "true on only {expected} paths: {}", context());
        }
        assert!(fitting >= expected || !has_all, "true on {expected} paths: {}", context());

        // A complete search speaks of runs past the budget too.
        let budget = bounds.budget().filter(|_| !summary.is_complete());
        let bounds = bounds.clone().with_budget(budget);
        match subject.entry.run(args, Oracle::default(), &bounds).outcome {
            Outcome::Unsupported(_) | Outcome::Exhausted(Stop::Time) => {}
            outcome if outcome == Outcome::Returns(Term::boolean(true)) => {
                assert!(fitting == 1 || fitting == 0 && !has_all, "true: {}", context());
            }
            outcome => assert!(fitting == 0, "{outcome:?}: {}", context()),
        }
    }
    summary.stopped_by.filter(|stop| *stop == Stop::Take).map_or(Ok(()), Err)
}

fn returning_true(path: &Path) -> Option<Path> {
    let [Outcome::Returns(value)] = path.outcomes() else { return None };
    path.clone().assume(&Fact::Equal(value.clone(), Term::boolean(true)))
}

/// Whether the facts speak only of the values, and so can be tested without a search.
fn is_plain(Answer { values, facts, .. }: &Answer) -> bool {
    let own: Vec<_> = values.iter().flat_map(Term::parts).collect();
    let mut parts = facts.iter().flat_map(Fact::terms).chain(values).flat_map(Term::parts);
    parts.all(|part| match part {
        Term::Unknown(_) => own.contains(&part),
        other => matches!(other, Term::Int(_) | Term::Data(..)),
    })
}

/// Whether `args` are an instance of `answer` that meets its facts. It shares no code with the
/// constraints that it checks.
fn fits(sorts: &Sorts, answer: &Answer, args: &[Term]) -> bool {
    let (mut values, mut work) = (HashMap::new(), Vec::from_iter(answer.values.iter().zip(args)));
    while let Some(pair) = work.pop() {
        match pair {
            (Term::Unknown(id), value) if *values.entry(*id).or_insert(value) == value => {}
            (Term::Data(f, xs), Term::Data(g, ys)) if f == g && xs.len() == ys.len() => {
                work.extend(xs.iter().zip(ys.iter()));
            }
            (Term::Int(a), Term::Int(b)) if a == b => {}
            _ => return false,
        }
    }
    let known = |term: &Term| term.replace_unknowns(&mut |id| values[&id].clone());
    answer.facts.iter().all(|fact| match fact.map(known) {
        Fact::Differs(pairs) => pairs.iter().any(|(a, b)| a != b),
        Fact::IsNot(Term::Int(_), shape) => shape != Shape::Int,
        Fact::IsNot(Term::Data(name, fields), shape) => shape != Shape::Data(name, fields.len()),
        Fact::Within(value, sort) => sorts.contains(sort, &value),
        other => panic!("an answer has the fact {other:?}"),
    })
}

//! Tests that an interpreter keeps the laws of [`Effects`](forkwise_core::Effects), and so means the
//! same under every meaning.

mod inputs;
mod survey;

use std::collections::HashMap;

use forkwise_core::internal::Path;
use forkwise_core::internal::machine::{Keep, Machine, Task};
use forkwise_core::{Bounds, Entry, Outcome, Route, Stop};

use self::survey::Survey;
use crate::options::Options;
use crate::replay::run;
use crate::report::{Error, Witness};
use crate::search::{Setback, may_choose};

/// How much [`check_laws`] compared.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LawReport {
    /// The budget of each path.
    pub budget: u64,
    /// The machine's paths, with those that are stuck or meet a bound.
    pub paths: u64,
    /// The inputs that were run concretely and found on their paths.
    pub inputs: u64,
    /// Why some paths within the budget were not compared, or `None` if all were.
    pub stopped_by: Option<Stop>,
}

const BUDGET: u64 = 6;
const MOST_PATHS: u64 = 100;

/// Free calls could otherwise make one path endless.
const STEPS_PER_UNIT: u64 = 8;

/// How many inputs each meaning is run on, and for how long at most.
const KNOWN_RUNS: usize = 8;
const KNOWN_STEPS: u64 = 200;

const HINT: &str = "an interpreter must keep its state in cells, and pass up every `Err`";

/// Checks that the interpreter keeps the laws on one function or query. Call it in a test, on
/// programs that between them use all of your language.
///
/// 1. It can be staged: it catches no `Err`, lets no value out of its closure and recurses only over
///    syntax. Otherwise the error is an [`Error::Input`] that names the mistake.
/// 2. On known input, `Concrete`, `Symbolic` and the machine agree.
/// 3. Under a budget, `Symbolic` and the machine find the same paths.
/// 4. Each of many small inputs lies on exactly one path, whose outcome is that of the concrete run.
///
/// The budget is that of `options`, or else 6. It is lowered until there are no more paths than
/// `options` takes, or else 100.
pub fn check_laws(entry: &Entry, options: &Options) -> Result<LawReport, Error> {
    let mut report = LawReport::default();
    match (compare(entry, options, &mut report), options.bounds.watch().poll()) {
        (Ok(()), _) => {}
        // A solver that was stopped leaves paths out, so a disagreement then shows nothing.
        (Err(Setback::LeftOut(_) | Setback::Failed(Error::Mismatch(_))), Err(stop))
        | (Err(Setback::LeftOut(stop)), _) => report.stopped_by = Some(stop),
        (Err(Setback::Failed(error)), _) => return Err(error),
    }
    Ok(report)
}

fn compare(entry: &Entry, options: &Options, report: &mut LawReport) -> Result<(), Setback> {
    let tree = entry.stage().map_err(input_error)?;
    let most = options.take.unwrap_or(MOST_PATHS);
    report.budget = options.bounds.budget().unwrap_or(BUDGET);
    let (bounds, task, machine) = loop {
        let steps = report.budget.saturating_add(1).saturating_mul(STEPS_PER_UNIT);
        let bounds = options.bounds.clone().with_budget(report.budget);
        let bounds = bounds.with_steps(options.bounds.steps().unwrap_or(steps));
        let task = Task::new(&[(entry, Keep::Everything)], &bounds).map_err(input_error)?;
        let survey = Survey::of_machine(&task, most)?;
        if survey.stopped_by != Some(Stop::Take) || report.budget == 0 {
            break (bounds, task, survey);
        }
        report.budget = report.budget * 3 / 4;
    };
    let symbolic = Survey::of_symbolic(entry, &bounds, most)?;
    report.paths = machine.paths.len() as u64;
    report.stopped_by = machine.stopped_by.or(symbolic.stopped_by);

    let chooses = may_choose(entry);
    let mut witnesses = [&machine.examples[..], &symbolic.examples[..]].concat();
    let examples = witnesses.len();
    witnesses.extend(inputs::small(entry, &tree, task.sorts(), &machine.examples));

    let mut laws = Laws { entry, solver: Machine::new(&task), bounds, solver_gave_up: false };
    let (mut pairs, mut placed) = (Vec::new(), Vec::new());
    for (index, witness) in witnesses.iter().enumerate() {
        let outcome = run(entry, witness, &laws.bounds)?.outcome;
        let undetermined = chooses && matches!(outcome, Outcome::Unsupported(_));
        if placed.contains(&witness) || undetermined && index >= examples {
            continue;
        }
        let in_machine = laws.place(witness, &outcome, &machine)?;
        let in_symbolic = laws.place(witness, &outcome, &symbolic)?;
        pairs.extend(in_machine.zip(in_symbolic).map(|pair| (pair, witness)));
        placed.push(witness);
        report.inputs += 1;
    }
    laws.same_paths(&pairs)?;
    let spread = placed.into_iter().step_by(report.inputs as usize / KNOWN_RUNS + 1);
    // An unknown function that was called outside its sort has a table that no route can follow.
    let sorts = || entry.unknowns().iter().map(|unknown| unknown.sort);
    let typed =
        |it: &Witness| sorts().zip(&it.args).all(|(sort, arg)| task.sorts().contains(sort, arg));
    laws.known_runs(spread.filter(|it| it.choices.is_empty() && typed(it)), chooses)?;
    report.stopped_by = report.stopped_by.or(laws.solver_gave_up.then_some(Stop::Solver));
    Ok(())
}

fn input_error(diagnostic: forkwise_core::Diagnostic) -> Setback {
    Setback::Failed(diagnostic.into())
}

struct Laws<'a> {
    entry: &'a Entry,
    bounds: Bounds,
    /// Only finds examples.
    solver: Machine<'a>,
    /// Whether some run could not be compared for that reason. The others still are.
    solver_gave_up: bool,
}

impl Laws<'_> {
    /// The path of `survey` that `witness` lies on, unless that was left out or is unsupported.
    fn place(
        &mut self,
        witness: &Witness,
        outcome: &Outcome,
        survey: &Survey,
    ) -> Result<Option<usize>, Setback> {
        let mut found = Vec::new();
        for (index, path) in survey.paths.iter().enumerate() {
            found.extend(self.instantiate(path, witness)?.map(|predicted| (index, predicted)));
        }
        match &found[..] {
            [] if survey.stopped_by.is_some() => Ok(None),
            [(_, Outcome::Unsupported(_))] => Ok(None),
            [(index, predicted)] => {
                self.agree(witness, outcome, predicted, survey.meaning).map(|()| Some(*index))
            }
            _ => Err(self.mismatch(
                witness,
                format!("lies on {} paths of {}, not on one", found.len(), survey.meaning),
            )),
        }
    }

    /// What `path` gives for `witness`, if that takes it.
    fn instantiate(&mut self, path: &Path, witness: &Witness) -> Result<Option<Outcome>, Stop> {
        let narrowed = path.clone().with_args(&witness.args);
        let narrowed = narrowed.and_then(|path| path.with_oracle(&witness.input, &witness.choices));
        let example = narrowed.map(|path| self.solver.example(&path)).transpose()?.flatten();
        Ok(example.and_then(|mut example| example.outcomes.pop()))
    }

    fn agree(
        &mut self,
        witness: &Witness,
        concrete: &Outcome,
        predicted: &Outcome,
        meaning: &str,
    ) -> Result<(), Setback> {
        match (concrete, predicted) {
            (_, Outcome::Unsupported(_) | Outcome::Exhausted(Stop::Memory)) => Ok(()),
            (_, Outcome::Exhausted(Stop::Solver)) => {
                self.solver_gave_up = true;
                Ok(())
            }
            (Outcome::Unsupported(diagnostic), _) => Err(input_error(diagnostic.clone())),
            // `check` passes over such a path unreplayed.
            (Outcome::Stuck(a), Outcome::Stuck(b)) if b.outside_domain && !a.outside_domain => {
                Err(self.mismatch(witness, format!("is outside the domain only on {meaning}")))
            }
            _ if predicted.predicts(concrete) => Ok(()),
            _ => Err(self.mismatch(
                witness,
                format!("gives {concrete:?} on `Concrete`, but {predicted:?} on {meaning}"),
            )),
        }
    }

    /// Inputs that share a path under one meaning must share one under the other.
    fn same_paths(&self, pairs: &[((usize, usize), &Witness)]) -> Result<(), Setback> {
        let mut first = HashMap::new();
        for (pair, witness) in pairs {
            for (meaning, path) in [(survey::MACHINE, pair.0), (survey::SYMBOLIC, pair.1)] {
                let (other_pair, other) = first.entry((meaning, path)).or_insert((pair, witness));
                if *other_pair != pair {
                    let other = self.show(other);
                    let what = format!("shares its path with {other} only on {meaning}");
                    return Err(self.mismatch(witness, what));
                }
            }
        }
        Ok(())
    }

    /// Runs `Symbolic` along the route of each witness, and the machine on its values, past the
    /// budget.
    fn known_runs<'w>(
        &mut self,
        witnesses: impl Iterator<Item = &'w Witness>,
        chooses: bool,
    ) -> Result<(), Setback> {
        let far = self.bounds.clone().uncut().with_steps(KNOWN_STEPS);
        let mut task = Task::new(&[(self.entry, Keep::Everything)], &far).map_err(input_error)?;
        for witness in witnesses {
            let near = run(self.entry, witness, &self.bounds)?;
            let route = Route::of(witness.args.clone(), near.input);
            let trace = self.entry.trace(route, &self.bounds).map_err(input_error)?;
            match self.instantiate(&trace.into(), witness)? {
                Some(it) => self.agree(witness, &near.outcome, &it, survey::SYMBOLIC)?,
                None if matches!(near.outcome, Outcome::Unsupported(_)) => {}
                None => return Err(self.mismatch(witness, "is not on its own route".into())),
            }

            let run = run(self.entry, witness, &far)?;
            // Input and choices are still unknown to the machine, so it would fork on them.
            if run.input.is_empty() && !(chooses && matches!(run.outcome, Outcome::Unsupported(_)))
            {
                task = task.with_args(&witness.args).map_err(input_error)?;
                self.place(witness, &run.outcome, &Survey::of_machine(&task, 2)?)?;
            }
        }
        Ok(())
    }

    fn show(&self, Witness { args, input, choices, .. }: &Witness) -> String {
        let program = self.entry.program();
        let mut text = match self.entry.function() {
            Some(function) => format!("`{}`", program.show_call(function, args)),
            None => {
                let args: Vec<_> = args.iter().map(|arg| program.show(arg)).collect();
                format!("`{}` on ({})", self.entry.title(), args.join(", "))
            }
        };
        text.extend((!input.is_empty()).then(|| format!(" with input {input:?}")));
        text.extend((!choices.is_empty()).then(|| format!(" with choices {choices:?}")));
        text
    }

    fn mismatch(&self, witness: &Witness, what: String) -> Setback {
        Setback::Failed(Error::Mismatch(format!("{} {what}; {HINT}", self.show(witness))))
    }
}

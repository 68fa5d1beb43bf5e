//! Looks for a crash, an endless loop, or a property that is not true.

use std::collections::HashSet;
use std::mem::{Discriminant, discriminant};
use std::slice;

use forkwise_core::internal::machine::{Event, Keep, Machine, Task};
use forkwise_core::internal::productive_steps;
use forkwise_core::{
    Bounds, Entry, Fact, Function, Outcome, Program, Run, Sorts, Span, Stop, Term,
};

use crate::detail::{Origin, origin, shape};
use crate::options::Options;
use crate::replay::{Screen, replay, run};
use crate::report::{Error, Report, Witness};
use crate::search::{Analysis, Divisible, Setback, search_together};
use crate::shrink::shrink;
use crate::state::State;

/// A call that goes wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// The call.
    pub witness: Witness,
    /// What it gives.
    pub outcome: Outcome,
    /// In a lazy language, the arguments with `_` for the parts that are never demanded.
    pub shape: Option<Vec<Term>>,
    /// In a lazy language, where the outcome came from.
    pub origin: Origin,
}

/// Whether `function` must return `true`: its name starts with `prop_`.
pub fn is_property(function: &Function) -> bool {
    function.name.rsplit('.').next().is_some_and(|name| name.starts_with("prop_"))
}

/// What to check when no function is named: the properties, or else every public function.
pub fn to_check(program: &Program) -> Vec<Entry> {
    let has_properties = program.functions().iter().any(is_property);
    let wanted = |it: &&Function| if has_properties { is_property(it) } else { it.public };
    program.functions().iter().filter(wanted).map(|function| program.entry_at(function)).collect()
}

/// Looks for a call of `function` that throws, is stuck on a value that the program built, or does
/// not end; or, of a property, that returns anything but `true`. Faults of one kind at one place
/// count as one.
///
/// A run that meets the limit on steps is taken not to end only if no run that did end has used a
/// hundredth of the limit. Otherwise the function may merely be slow. So may one that was still
/// giving parts of a lazy result by then.
pub fn check(function: &Entry, options: &Options) -> Result<Report<Fault>, Error> {
    if let Some(report) = Report::too_late(&options.bounds) {
        return Ok(report);
    }
    let task = Task::new(&[(function, Keep::Everything)], &options.path_bounds())?;
    let mut check = Check {
        function,
        options,
        bounds: options.run_bounds(),
        sorts: task.sorts().clone(),
        is_property: function.function().is_none_or(is_property),
        returned: false,
        slowest: 0,
        sampled: None,
        seen: HashSet::new(),
        faults: Vec::new(),
    };
    let summary = search_together(task, options, Some(options.take.unwrap_or(1)), &mut check)?;
    for fault in &mut check.faults {
        fault.origin = origin(function, &fault.witness, &fault.outcome, options);
        fault.shape = shape(slice::from_ref(function), &fault.witness, options);
    }
    let report = Report::new(check.faults, check.returned, summary.placed(function));
    Ok(report.qualified(|it| it.first_call_only = State::of(function, &options.bounds).is_used))
}

type Kind = (Discriminant<Outcome>, Option<Span>);

fn kind(outcome: &Outcome) -> Kind {
    (discriminant(outcome), outcome.at())
}

struct Check<'a> {
    function: &'a Entry,
    options: &'a Options,
    bounds: Bounds,
    sorts: Sorts,
    is_property: bool,
    returned: bool,
    /// The steps of the longest run that has ended.
    slowest: u64,
    /// The last example of a running thread. A long path without a fork gives it again and again.
    sampled: Option<Witness>,
    seen: HashSet<Kind>,
    faults: Vec<Fault>,
}

impl Analysis for Check<'_> {
    fn path(&mut self, machine: &mut Machine<'_>) -> Result<bool, Setback> {
        let ending = machine.endings().next().expect("a path has an ending");
        self.returned |= matches!(ending, Outcome::Returns(_));
        match ending {
            _ if self.is_fine(machine) => Ok(false),
            Outcome::Returns(_) | Outcome::Throws(..) if self.seen.contains(&kind(ending)) => {
                Ok(false)
            }
            _ => self.deep(machine),
        }
    }

    /// Runs an example of the path to its end, however far the machine has got.
    fn deep(&mut self, machine: &mut Machine<'_>) -> Result<bool, Setback> {
        let mut path = Some(machine.path()?);
        if let Some([ending]) = path.as_ref().map(|it| it.outcomes())
            && matches!(ending, Outcome::Throws(..))
            && !self.is_fault(ending)
        {
            return Ok(false);
        }
        if let Some([Outcome::Returns(value)]) = path.as_ref().map(|it| it.outcomes()) {
            let untrue = Fact::Differs(vec![(value.clone(), Term::boolean(true))]);
            path = path.and_then(|path| path.assume(&untrue));
        }
        let Some(mut example) = path.map(|path| machine.example(&path)).transpose()?.flatten()
        else {
            return Ok(false);
        };
        let (predicted, witness) = (example.outcomes.pop(), Witness::from(example));
        if predicted.is_none() && self.sampled.replace(witness.clone()).as_ref() == Some(&witness) {
            return Ok(false);
        }
        let mut screen = Screen::beside(Some(machine), self.options);
        if matches!(predicted, None | Some(Outcome::Exhausted(_)))
            && let Some((Event::Path, tried)) = screen.run(&witness, self.bounds.steps())
            && self.is_fine(tried)
        {
            return Ok(false);
        }
        let first = replay(self.function, &witness, predicted.as_ref(), &self.bounds)?;
        let is_quick = self.options.is_quick(first.steps);
        let Some(fault) =
            self.fault(witness, first).filter(|it| !self.seen.contains(&kind(&it.outcome)))
        else {
            return Ok(false);
        };
        let (wanted, sorts) = (kind(&fault.outcome), self.sorts.clone());
        // A smaller call that is slow is unlikely to go wrong as a quick one did.
        let bounds = if is_quick { self.options.quick_bounds() } else { self.bounds.clone() };
        let fault = shrink(
            self.function,
            &sorts,
            fault,
            |it| &it.witness,
            |witness| {
                let seeks_an_end = wanted.0 != discriminant(&Outcome::Exhausted(Stop::Steps));
                match screen.run(&witness, bounds.steps()) {
                    Some((Event::Path, tried)) if self.is_fine(tried) => {
                        return Ok((tried.depth(), None));
                    }
                    Some((Event::Paused, tried)) if seeks_an_end => {
                        return Ok((tried.depth(), None));
                    }
                    _ => {}
                }
                let run = run(self.function, &witness, &bounds)?;
                Ok((run.steps, self.fault(witness, run).filter(|it| kind(&it.outcome) == wanted)))
            },
        );
        // Shrinking may have shown that the function is slow.
        let stands = self.is_fault(&fault.outcome);
        if stands {
            self.seen.insert(wanted);
            self.faults.push(fault);
        }
        Ok(stands)
    }
}

impl Divisible for Check<'_> {
    type Helper = Self;

    fn helper(&self) -> Self {
        let (bounds, sorts, seen) = (self.bounds.clone(), self.sorts.clone(), self.seen.clone());
        Check { bounds, sorts, seen, sampled: None, faults: Vec::new(), ..*self }
    }

    fn absorb(&mut self, helper: Self, _: u64, most: u64) -> u64 {
        self.returned |= helper.returned;
        self.slowest = self.slowest.max(helper.slowest);
        let before = self.faults.len();
        let new = helper.faults.into_iter().filter(|it| self.seen.insert(kind(&it.outcome)));
        self.faults.extend((0..most).zip(new).map(|(_, fault)| fault));
        (self.faults.len() - before) as u64
    }
}

impl Check<'_> {
    /// Whether the path that has just ended in `machine` is evidently no fault. It notes its length.
    fn is_fine(&mut self, machine: &Machine<'_>) -> bool {
        let ending = machine.endings().next().expect("a path has an ending");
        if !matches!(ending, Outcome::Exhausted(_)) {
            self.slowest = self.slowest.max(machine.depth());
        }
        match ending {
            Outcome::Returns(_) => !self.is_property || machine.returned_boolean(0) == Some(true),
            Outcome::Stuck(stuck) => stuck.outside_domain,
            _ => false,
        }
    }

    fn fault(&mut self, witness: Witness, run: Run) -> Option<Fault> {
        let has_ended = !matches!(run.outcome, Outcome::Exhausted(_));
        self.slowest = self.slowest.max(if has_ended { run.steps } else { productive_steps(&run) });
        self.is_fault(&run.outcome).then(|| Fault {
            witness: witness.after([&run]),
            outcome: run.outcome,
            shape: None,
            origin: Origin::default(),
        })
    }

    fn is_fault(&self, outcome: &Outcome) -> bool {
        match outcome {
            Outcome::Returns(value) => self.is_property && value.as_boolean() != Some(true),
            Outcome::Throws(error, _) => *error != Term::undefined(),
            Outcome::Stuck(stuck) => !stuck.outside_domain,
            Outcome::Exhausted(Stop::Steps) => self.options.is_quick(self.slowest),
            _ => false,
        }
    }
}

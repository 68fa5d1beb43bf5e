//! Judges many versions of a function against a reference, each on its own.
//!
//! A version first gets the reference's tests, smallest first, so that versions with the same
//! mistake get the same witness. Then it gets a search of its own, which finds the mistakes that
//! lie on no path of the reference.

mod counterpart;

use forkwise_core::internal::Comparing;
use forkwise_core::{Diagnostic, Entry, Outcome, Program, Term};

use self::counterpart::counterpart;
use crate::diff::Difference;
use crate::options::Options;
use crate::paths::paths;
use crate::replay::{cost, run_briefly};
use crate::report::{Error, Summary, Verdict, Witness};
use crate::rounds::{diff_in_two_rounds, shortest_first};
use crate::search::choosing;

/// What is known of one function before any submission is seen. Nothing in it changes, so a grade
/// depends on no other submission, and several threads may share it.
pub struct Rubric {
    references: Vec<Entry>,
    /// Inputs and probes, each with what is observed of the first reference on them.
    tests: Vec<(Witness, Outcome)>,
    summary: Summary,
}

/// How one function of a submission stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Standing {
    /// This function of the submission agrees with no reference on a call.
    Differs(Entry, Box<Difference>),
    /// It agrees on every input, and neither version prints or keeps anything for a later call.
    Equivalent,
    /// No difference was found.
    Undecided,
    /// No difference was found, but it reaches something that cannot be run. The diagnostic never
    /// points into a reference.
    Unsupported(Diagnostic),
    /// The function is missing, or has other parameters or another result.
    Invalid(Diagnostic),
}

/// A standing, and the search behind it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// The conclusion.
    pub standing: Standing,
    /// How far the submission's own search went.
    pub summary: Summary,
}

/// A concrete run takes as long as a few hundred paths of the search, so more tests find less.
const MOST_TESTS: u64 = 40;

impl Rubric {
    /// Makes the tests of `reference`. Agreeing with its counterpart in one of `further` is as good
    /// as agreeing with it. `options` should bound the [work](forkwise_core::Bounds::with_work).
    ///
    /// A function that reaches a choice has no single outcome, and is an error.
    pub fn new(reference: &Entry, further: &[Program], options: &Options) -> Result<Rubric, Error> {
        let mut references = vec![reference.clone()];
        for found in further.iter().filter_map(|program| counterpart(reference, program)) {
            references.push(found?);
        }
        let (observed, mut tests) = (reference.observed(options.errors), Vec::new());
        let summary = paths(&observed, &shortest_first(options).with_take(MOST_TESTS), |path| {
            tests.push((path.witness, path.outcome));
        })?;
        if tests.iter().any(|(witness, _)| !witness.choices.is_empty()) {
            return Err(choosing(reference).with_help("name the others with `--function`").into());
        }
        tests.sort_by_key(|(it, _)| (it.args.iter().map(Term::size).sum::<u64>(), it.input.len()));
        Ok(Rubric { references, tests, summary })
    }

    /// The function of the first reference.
    pub fn reference(&self) -> &Entry {
        &self.references[0]
    }

    /// The search that made the tests. Its `results` are their number.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Judges the function of `submission` that stands for the reference's. `options` should be
    /// those that the tests were made with, though their watch may differ.
    ///
    /// It differs from [`diff`](crate::diff) in these ways:
    ///
    /// - An input on which the reference does not end is left out.
    /// - Running out of memory where the reference is quick is a difference.
    /// - Meeting a limit is none if a smaller input shows the version to be merely slow.
    /// - That a run does not end is confirmed concretely for its first calls only, and then by the
    ///   machine.
    pub fn grade(&self, submission: &Program, options: &Options) -> Grade {
        let unsearched = |standing| Grade { standing, summary: Summary::default() };
        let version = match counterpart(self.reference(), submission) {
            Some(Ok(version)) => version,
            Some(Err(mismatch)) => return unsearched(Standing::Invalid(mismatch)),
            None => return unsearched(Standing::Invalid(self.missing(submission))),
        };
        let options = options.clone().grading();
        let mut refusal = None;
        let suspects = self.failed(&version, &options, &mut refusal);
        let report = match diff_in_two_rounds(&self.references, &version, &options, suspects) {
            Ok(report) => report,
            Err(Error::Input(why)) => return unsearched(self.unsupported(why)),
            Err(other) => {
                let why = Diagnostic::new(format!("internal error: {other}"));
                return unsearched(Standing::Unsupported(why));
            }
        };
        let standing = match (report.verdict, refusal.or(report.summary.unsupported.clone())) {
            (Verdict::Found(mut found), _) => {
                Standing::Differs(version, Box::new(found.swap_remove(0)))
            }
            (Verdict::Proved, _) if report.summary.first_call_only => Standing::Undecided,
            (Verdict::Proved, _) if report.summary.output_not_compared => Standing::Undecided,
            (Verdict::Proved, _) => Standing::Equivalent,
            (_, Some(why)) if !self.is_about_reference(&why) || report.summary.paths == 0 => {
                self.unsupported(why)
            }
            _ => Standing::Undecided,
        };
        Grade { standing, summary: report.summary }
    }

    /// The tests on which `version` does not quickly do as the first reference does, while the work
    /// lasts. `refusal` gets the first unsupported thing that it reaches.
    fn failed<'a>(
        &'a self,
        version: &Entry,
        options: &Options,
        refusal: &'a mut Option<Diagnostic>,
    ) -> impl Iterator<Item = Witness> + use<'a> {
        let version = version.without_preconditions().observed(options.errors);
        let (bounds, mut left) = (options.quick_bounds(), options.concrete_steps());
        let runs = self.tests.iter().map_while(move |test| {
            let run = (left > 0).then(|| run_briefly(&version, &test.0, &bounds).ok())??;
            left = left.saturating_sub(cost(&run));
            Some((test, run.outcome))
        });
        runs.filter_map(|((witness, expected), actual)| match actual {
            Outcome::Unsupported(why) => {
                refusal.get_or_insert(why);
                None
            }
            actual => (actual != *expected).then(|| witness.clone()),
        })
    }

    fn missing(&self, submission: &Program) -> Diagnostic {
        let name = self.reference().title();
        let names = submission.functions().iter().map(|function| function.name);
        Diagnostic::new(format!("there is no function `{name}`")).suggesting(&name, names)
    }

    fn is_about_reference(&self, diagnostic: &Diagnostic) -> bool {
        let mut files = self.references.iter().flat_map(|it| it.program().files());
        files.any(|file| file.owns(diagnostic.span()))
    }

    fn unsupported(&self, why: Diagnostic) -> Standing {
        Standing::Unsupported(match self.is_about_reference(&why) {
            true => Diagnostic::new("the reference cannot be run, so nothing was compared"),
            false => why,
        })
    }
}

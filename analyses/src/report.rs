//! What every analysis says of its search.

use forkwise_core::{
    Bounds, Choice, Diagnostic, Entry, Example, Int, Oracle, Outcome, Run, Stop, Term,
};

use crate::profile::Profile;

/// How far a search went.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// The answers, paths or findings.
    pub results: u64,
    /// Why some path was left out, or `None` if the search was complete.
    pub stopped_by: Option<Stop>,
    /// The paths that were followed to their end.
    pub paths: u64,
    /// The calls of the longest run of those.
    pub longest: u64,
    /// The calls, loop turns and forks of all paths.
    pub steps: u64,
    /// The questions put to Z3.
    pub solver_calls: u64,
    /// How often a call took a summary that had been taken before.
    pub summaries_reused: u64,
    /// In `check` and `diff`, whether some path returned. A proof needs one.
    pub has_returned: bool,
    /// In `check` and `diff`, whether a proof is only of the first call of a program's run, since the
    /// function may keep state from one call to the next.
    pub first_call_only: bool,
    /// In `diff`, whether a proof leaves open what the versions print, since one of them may.
    pub output_not_compared: bool,
    /// For a [shard](crate::Options::with_shard), a fingerprint of how the paths were dealt out.
    pub division: Option<u64>,
    /// Where it went, if that was asked for.
    pub(crate) profile: Option<Box<Profile>>,
    /// The first unsupported thing that a path reached.
    pub unsupported: Option<Diagnostic>,
    /// An example of that path.
    pub(crate) unsupported_on: Option<Witness>,
}

impl Summary {
    /// That of a search which has done nothing.
    pub(crate) fn stopped(stop: Stop) -> Summary {
        Summary { stopped_by: Some(stop), ..Summary::default() }
    }

    /// Whether no path was left out.
    pub fn is_complete(&self) -> bool {
        self.stopped_by.is_none()
    }

    /// Whether finding nothing in this search proves that there is nothing to find.
    pub fn is_proof(&self) -> bool {
        self.is_complete() && self.has_returned
    }

    /// This search and another, taken together. Of the reasons to stop it has the first, unless the
    /// other's is an interrupt.
    pub(crate) fn add(&mut self, other: Summary) {
        self.results += other.results;
        self.paths += other.paths;
        self.longest = self.longest.max(other.longest);
        self.steps += other.steps;
        self.solver_calls += other.solver_calls;
        self.summaries_reused += other.summaries_reused;
        self.unsupported = self.unsupported.take().or(other.unsupported);
        let stops = self.stopped_by.into_iter().chain(other.stopped_by);
        self.stopped_by = stops.min_by_key(|stop| *stop != Stop::Interrupt);
    }

    /// Gives the unsupported thing its source, if that is among the sources of `entry`. For one in
    /// the language's library, a short run finds the user's call that led there.
    pub(crate) fn placed(self, entry: &Entry) -> Summary {
        let place = |what: Diagnostic| {
            let bounds = Bounds::default().with_steps(10_000);
            let witness = self.unsupported_on.as_ref().filter(|_| what.span().is_in_library());
            match witness.map(|it| entry.run(&it.args, it.oracle(), &bounds).outcome) {
                Some(Outcome::Unsupported(same)) if same.message() == what.message() => same,
                _ => entry.place(what),
            }
        };
        Summary { unsupported: self.unsupported.map(place), ..self }
    }
}

impl Profile {
    /// That of the search of `summary`, if one was asked for.
    pub fn kept_in(summary: &Summary) -> Option<&Profile> {
        summary.profile.as_deref()
    }
}

/// What a search for a fault or a difference concluded. There will never be a fourth answer.
#[derive(Clone, Debug)]
pub enum Verdict<T> {
    /// It found these, at least one. Each is replayed and shrunk.
    Found(Vec<T>),
    /// There is none: the search was complete, and some path returned.
    Proved,
    /// It found none. If the search was complete, no path returned.
    Undecided,
}

/// A verdict, and the search behind it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<T> {
    /// The conclusion.
    pub verdict: Verdict<T>,
    /// How far the search went.
    pub summary: Summary,
}

impl<T> Report<T> {
    pub(crate) fn new(found: Vec<T>, some_path_returned: bool, summary: Summary) -> Report<T> {
        let summary = Summary { has_returned: some_path_returned, ..summary };
        let verdict = if !found.is_empty() {
            Verdict::Found(found)
        } else if summary.is_proof() {
            Verdict::Proved
        } else {
            Verdict::Undecided
        };
        Report { verdict, summary }
    }

    /// That of a search which is over before it starts, if `bounds` have no time left. Staging does not
    /// look at the clock, and may take as long as the program is large.
    pub(crate) fn too_late(bounds: &Bounds) -> Option<Report<T>> {
        Some(Report::new(Vec::new(), false, Summary::stopped(bounds.watch().poll().err()?)))
    }

    /// Has `note` say in the summary what a proof leaves open, if this is a proof or a shard of one.
    pub(crate) fn qualified(mut self, note: impl FnOnce(&mut Summary)) -> Report<T> {
        let has_all = matches!(self.summary.stopped_by, None | Some(Stop::Shard));
        if has_all && !matches!(self.verdict, Verdict::Found(_)) {
            note(&mut self.summary);
        }
        self
    }

    /// Whether it is a proof about every call, after whatever others.
    pub(crate) fn is_proved_for_every_call(&self) -> bool {
        matches!(self.verdict, Verdict::Proved) && !self.summary.first_call_only
    }
}

/// All that a concrete run is given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Witness {
    /// A value for each parameter or unknown.
    pub args: Vec<Term>,
    /// The input sequence.
    pub input: Vec<Int>,
    /// The choices, in program order.
    pub choices: Vec<Choice>,
    /// What the language warned of when this was replayed.
    pub caveats: Vec<String>,
}

impl Witness {
    /// What tells a concrete run the input and the choices.
    pub fn oracle(&self) -> Oracle {
        Oracle::default().with_input(self.input.clone()).with_choices(self.choices.clone())
    }

    /// This witness with the input that `runs` of it read, and their warnings.
    pub(crate) fn after<'r>(self, runs: impl IntoIterator<Item = &'r Run> + Copy) -> Witness {
        let input = runs.into_iter().map(|run| &run.input).max_by_key(|input| input.len());
        let mut caveats: Vec<_> = runs.into_iter().flat_map(|run| &run.caveats).cloned().collect();
        caveats.sort();
        caveats.dedup();
        Witness { input: input.cloned().unwrap_or_default(), caveats, ..self }
    }
}

impl From<Example> for Witness {
    fn from(example: Example) -> Witness {
        let Example { args, input, choices, .. } = example;
        Witness { args, input, choices, caveats: Vec::new() }
    }
}

/// Why an analysis could not be done.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The program, the query or the interpreter is at fault.
    #[error(transparent)]
    Input(#[from] Diagnostic),
    /// A replay disagreed with the search. That is a bug in Forkwise, or an interpreter that breaks
    /// a law; it is never a finding.
    #[error("a replay disagreed with the search: {0}")]
    Mismatch(String),
}

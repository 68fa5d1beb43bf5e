//! How to get past the limit that a command has met. It names only flags that would help.

use forkwise_core::{Bounds, Stop};

use super::args::{Command, Show};
use super::report::cause;

/// What one command's flags can change.
#[derive(Clone, Copy)]
pub(super) struct Advice {
    /// The flags that give more results.
    more: &'static str,
    /// Under any limit on work, Z3 tries only what gives the same result on any machine.
    on_solver: &'static str,
    /// Without a limit on steps, only a value that needs itself is said to exhaust them.
    has_step_limit: bool,
}

impl Advice {
    pub(super) fn of(command: &Command) -> Advice {
        let limits = command.limits();
        let usual = Advice::of_search(
            limits.is_some_and(|it| it.work.is_some()),
            limits.is_none_or(|it| it.steps != Some(0)),
        );
        let by_work = Advice { on_solver: "Z3 tries harder in `paths` and `diff`", ..usual };
        match command {
            Command::Explain(_) => Advice { on_solver: "`run` needs no solver", ..usual },
            Command::Solve(_) => usual.without_step_limit(),
            Command::Reach(_) => Advice { more: "--take N", ..usual.without_step_limit() },
            Command::Suite(args) if args.take.is_none() => {
                Advice { more: "--take N or --budget N", ..by_work }
            }
            Command::Suite(_) | Command::Show(Show::Summary(_)) => {
                Advice { more: "--take N", ..by_work }
            }
            Command::Score(_) | Command::Grade(_) => by_work,
            _ => usual,
        }
    }

    /// That for `paths` and the like.
    pub(super) fn of_search(has_work_flag: bool, has_step_limit: bool) -> Advice {
        let on_solver = match has_work_flag {
            true => "Z3 tries harder without --work",
            false => "no flag makes Z3 try harder; --dump-smt DIR shows its questions",
        };
        Advice { more: "--take N or --all", on_solver, has_step_limit }
    }

    /// That for one run, which has ended after so many `steps` within `bounds`.
    pub(super) fn for_run(self, steps: u64, bounds: &Bounds) -> Advice {
        Advice { has_step_limit: bounds.steps().is_some_and(|most| steps >= most), ..self }
    }

    fn without_step_limit(self) -> Advice {
        Advice { has_step_limit: false, ..self }
    }

    /// Whether a search was complete; if not, what stopped it and which flag goes further.
    pub(super) fn ending(self, stopped_by: Option<Stop>) -> String {
        cause(stopped_by) + &self.after(stopped_by)
    }

    /// How to go further, in brackets after a space.
    pub(super) fn after(self, stopped_by: Option<Stop>) -> String {
        let advice = match stopped_by {
            Some(Stop::Take) => &format!("use {}", self.more),
            Some(Stop::Budget) => "raise --budget",
            Some(Stop::Depth) => "raise --depth",
            Some(Stop::Work) => "raise --work",
            Some(Stop::Time) => "raise --timeout",
            Some(Stop::Steps) if self.has_step_limit => "raise --steps",
            Some(Stop::Steps) => "a value needs itself, so no --steps is enough",
            Some(Stop::Memory) => {
                "raise --memory, unless an integer has over 2^22 bits or a result over 2^24 parts"
            }
            Some(Stop::Solver) if cfg!(feature = "z3") => self.on_solver,
            Some(Stop::Solver) => "build with the `z3` feature",
            Some(Stop::Strategy) => "try another --strategy",
            Some(Stop::Shard) => "`merge` the --json of them all",
            _ => return String::new(),
        };
        format!(" ({advice})")
    }
}

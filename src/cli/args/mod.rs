//! The commands and their flags.

mod people;
mod runs;
mod searches;
mod shared;
mod suites;
mod values;

use std::path::Path;

use clap::{ArgMatches, Parser, Subcommand};

pub(super) use self::people::{Completions, Repl, ShowCfg, ShowSummary, ShowTree};
pub(super) use self::runs::{Explain, OfRun, Run, Way};
use self::searches::Forward;
pub(super) use self::searches::{Check, Diff, Direction, Merge, Paths, Reach, Solve};
pub(super) use self::shared::{Limits, Loading, Partial, Search, Shard};
pub(super) use self::suites::{Grade, Replay, Score, Suite};
pub(super) use self::values::{path, shield, unshielded};

/// Runs programs forward and backward: solves for unknowns, lists paths, finds crashes and
/// compares versions.
#[derive(Parser)]
#[command(arg_required_else_help = true, after_help = EXIT_STATUS)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Write one JSON object a line
    #[arg(long, global = true)]
    pub(crate) json: bool,
    #[arg(skip)]
    pub(crate) typed: Typed,
}

const EXIT_STATUS: &str = "Exit status:
  0    an answer was found, or nothing wrong was
  1    a failure or a difference was found, `run` did not return, or there is no answer
  2    bad usage or input
  3    stopped with neither an answer nor a proof
  130  interrupted";

// The `after_help` of each is its example, without the name of the binary.
#[derive(Subcommand)]
pub(crate) enum Command {
    /// Evaluate an expression
    #[command(after_help = "run lists.pat 'reverse [a, b, c]'")]
    Run(Run),
    /// Find values that make a Boolean expression true
    #[command(after_help = "solve lists.pat 'append q [d, e] == [a..e]'")]
    Solve(Solve),
    /// List one call for each path through a function
    #[command(after_help = "paths lists.pat reverse --budget 5")]
    Paths(Paths),
    /// Look for a crash, or for a `prop_` function that is not true
    #[command(after_help = "check numbers.pat prop_sortKeepsSum")]
    Check(Check),
    /// Look for an input on which two versions differ
    #[command(after_help = "diff reference.pat dynamic_scope.pat run")]
    Diff(Diff),
    /// Write a test for each path
    #[command(after_help = "suite Sets.scala --budget 5 --kill-mutants -o sets.json")]
    Suite(Suite),
    /// Run a suite on a version, and list the changes
    #[command(after_help = "replay sets.json NewSets.scala")]
    Replay(Replay),
    /// Give the coverage and the mutation score of some tests
    #[command(after_help = "score calls.txt Sets.scala --lcov sets.info")]
    Score(Score),
    /// Compare each submission of a class with a reference
    #[command(after_help = "grade Reference.scala class --csv marks.csv --feedback notes")]
    Grade(Grade),
    /// Join what the shards of a command wrote
    #[command(after_help = "merge 1.json 2.json 3.json")]
    Merge(Merge),
    /// Find input that takes a run to a line or a binding, or prove that there is none
    #[command(after_help = "reach vault.natodefa opened")]
    Reach(Reach),
    /// Show how a program is seen
    #[command(subcommand)]
    Show(Show),
    /// Show the decisions on the path that a call takes
    #[command(after_help = "explain numbers.pat 'insert 2 [1, 3]'")]
    Explain(Explain),
    /// Type expressions, queries and commands at a prompt
    #[command(after_help = "repl lists.pat")]
    Repl(Repl),
    /// Print the script that completes these commands in a shell
    #[command(after_help = "completions bash")]
    Completions(Completions),
}

#[derive(Subcommand)]
pub(crate) enum Show {
    /// The command tree: the effects that the interpreter has on a function
    #[command(after_help = "show tree lists.pat append")]
    Tree(ShowTree),
    /// The control-flow graph of a function, with the conditions on its edges
    #[command(after_help = "show cfg numbers.pat insert --dot | dot -Tsvg")]
    Cfg(ShowCfg),
    /// The paths through a function's own body: the condition, the calls and the outcome of each
    #[command(after_help = "show summary numbers.pat insert")]
    Summary(ShowSummary),
}

impl Command {
    /// The flags that bound it, if it has any.
    pub(crate) fn limits(&self) -> Option<&Limits> {
        Some(match self {
            Command::Run(Run { flags, .. }) | Command::Explain(Explain { flags, .. }) => {
                &flags.limits
            }
            Command::Replay(Replay { limits, .. })
            | Command::Show(Show::Summary(ShowSummary { limits, .. })) => limits,
            Command::Suite(Suite { search, .. })
            | Command::Score(Score { search, .. })
            | Command::Grade(Grade { search, .. })
            | Command::Reach(Reach { search, .. }) => &search.limits,
            _ => &self.forward()?.search.limits,
        })
    }

    pub(crate) fn shard(&self) -> Option<Shard> {
        match self {
            Command::Grade(args) => args.sharding.shard,
            _ => self.forward()?.sharding.shard,
        }
    }

    pub(crate) fn is_profiled(&self) -> bool {
        self.forward().is_some_and(|flags| flags.profile)
    }

    fn forward(&self) -> Option<&Forward> {
        match self {
            Command::Solve(args) => Some(&args.forward),
            Command::Paths(Paths { flags, .. })
            | Command::Check(Check { flags, .. })
            | Command::Diff(Diff { flags, .. }) => Some(&flags.forward),
            _ => None,
        }
    }

    /// Where its page is to be written, and the title.
    pub(crate) fn page(&self) -> Option<(&Path, String)> {
        let (page, verb, files) = match self {
            Command::Paths(args) => (&args.flags.page, "paths", vec![&args.file]),
            Command::Check(args) => (&args.flags.page, "check", vec![&args.file]),
            Command::Diff(args) => (&args.flags.page, "diff", vec![&args.reference, &args.other]),
            Command::Reach(args) => (&args.page, "reach", vec![&args.file]),
            Command::Score(args) => (&args.page, "score", vec![&args.suite, &args.file]),
            Command::Grade(args) => (&args.page, "grade", vec![&args.reference]),
            _ => return None,
        };
        let files = Vec::from_iter(files.iter().map(|file| file.to_string_lossy()));
        Some((page.html.as_ref()?, format!("{verb} {}", files.join(" "))))
    }
}

/// A command line as it was typed, by which the shards of one run know each other.
#[derive(Default)]
pub(crate) struct Typed {
    pub(crate) command: String,
    /// The values of each argument, in the order of their names.
    pub(crate) flags: Vec<(String, Vec<String>)>,
}

impl Typed {
    pub(crate) fn of(matches: &ArgMatches) -> Typed {
        let Some((command, matches)) = matches.subcommand() else { return Typed::default() };
        // A group of flags has the name of its struct.
        let is_flag = |id: &&str| id.starts_with(char::is_lowercase);
        let values = |id: &str| {
            let raw = matches.get_raw(id).into_iter().flatten();
            (id.to_owned(), raw.map(|value| value.to_string_lossy().trim().to_owned()).collect())
        };
        let ids = matches.ids().map(clap::Id::as_str);
        let mut flags = Vec::from_iter(ids.filter(is_flag).map(values));
        flags.sort();
        Typed { command: command.to_owned(), flags }
    }
}

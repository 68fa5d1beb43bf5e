//! The commands and their flags.

mod people;
mod scale;
mod suites;

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use forkwise_core::{Diagnostic, Entry, Int};

pub(super) use self::people::{Completions, Page, Repl};
pub(super) use self::scale::{Merge, Profiling, Shard, Sharding};
pub(super) use self::suites::{Replay, Score, ShowSummary, Suite};

/// Runs programs forward and backward: solves for unknowns, lists paths, finds crashes and
/// compares versions.
#[derive(Parser)]
#[command(arg_required_else_help = true, after_help = EXIT_STATUS)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Command,
    /// Write one JSON object a line
    #[arg(long, global = true)]
    pub(super) json: bool,
}

const EXIT_STATUS: &str = "Exit status:
  0    an answer was found, or nothing wrong was
  1    a failure or a difference was found, `run` did not return, or there is no answer
  2    bad usage or input
  3    stopped with neither an answer nor a proof
  130  interrupted";

#[derive(Subcommand)]
pub(super) enum Command {
    /// Evaluate an expression
    #[command(after_help = "Example:\n  run lists.pat 'reverse [a, b, c]'")]
    Run(Run),
    /// Find values that make a Boolean expression true
    #[command(after_help = "Example:\n  solve lists.pat 'append q [d, e] == [a..e]'")]
    Solve(Solve),
    /// List one call for each path through a function
    #[command(after_help = "Example:\n  paths lists.pat reverse --budget 5")]
    Paths(Paths),
    /// Look for a crash, or for a `prop_` function that is not true
    #[command(after_help = "Example:\n  check numbers.pat prop_sortKeepsSum")]
    Check(Check),
    /// Look for an input on which two versions differ
    #[command(after_help = "Example:\n  diff reference.pat dynamic_scope.pat run")]
    Diff(Diff),
    /// Write a test for each path
    #[command(after_help = "Example:\n  suite Sets.scala --budget 5 --kill-mutants -o sets.json")]
    Suite(Suite),
    /// Run a suite on a version, and list the changes
    #[command(after_help = "Example:\n  replay sets.json NewSets.scala")]
    Replay(Replay),
    /// Give the coverage and the mutation score of some tests
    #[command(after_help = "Example:\n  score calls.txt Sets.scala --lcov sets.info")]
    Score(Score),
    /// Compare each submission of a class with a reference
    #[command(
        after_help = "Example:\n  grade Reference.scala class --csv marks.csv --feedback notes"
    )]
    Grade(Grade),
    /// Join what the shards of a command wrote
    #[command(after_help = "Example:\n  merge 1.json 2.json 3.json")]
    Merge(Merge),
    /// Find input that takes a run to a line or a binding, or prove that there is none
    #[command(after_help = "Example:\n  reach vault.natodefa opened")]
    Reach(Reach),
    /// Show how a program is seen
    #[command(subcommand)]
    Show(Show),
    /// Show the decisions on the path that a call takes
    #[command(after_help = "Example:\n  explain numbers.pat 'insert 2 [1, 3]'")]
    Explain(Explain),
    /// Type expressions, queries and commands at a prompt
    #[command(after_help = "Example:\n  repl lists.pat")]
    Repl(Repl),
    /// Print the script that completes these commands in a shell
    #[command(after_help = "Example:\n  completions bash")]
    Completions(Completions),
}

#[derive(Subcommand)]
pub(super) enum Show {
    /// The command tree: the effects that the interpreter has on a function
    #[command(after_help = "Example:\n  show tree lists.pat append")]
    Tree(ShowTree),
    /// The control-flow graph of a function, with the conditions on its edges
    #[command(after_help = "Example:\n  show cfg numbers.pat insert --dot | dot -Tsvg")]
    Cfg(ShowCfg),
    /// The paths through a function's own body: the condition, the calls and the outcome of each
    #[command(after_help = "Example:\n  show summary numbers.pat insert")]
    Summary(ShowSummary),
}

#[derive(Args)]
pub(super) struct Run {
    /// A source file, or a folder of them
    pub(super) file: PathBuf,
    /// What to evaluate [default: main]
    #[arg(value_parser = expression)]
    pub(super) expr: Option<String>,
    /// How values are found
    #[arg(long, default_value = "forward")]
    pub(super) direction: Way,
    /// The integers that the program reads
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = integer)]
    pub(super) input: Vec<Int>,
    #[command(flatten)]
    pub(super) loading: Loading,
    #[command(flatten)]
    pub(super) limits: Limits,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Way {
    /// Each value is computed, and kept in an environment
    Forward,
    /// Each value is looked up from its use, with no environment
    Backward,
}

#[derive(Args)]
pub(super) struct Solve {
    /// A source file, or a folder of them
    pub(super) file: PathBuf,
    /// A Boolean expression, whose unbound names are the unknowns [default: the file's queries]
    #[arg(value_parser = expression)]
    pub(super) query: Option<String>,
    /// Stop after N answers [default: 10]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub(super) take: Option<u64>,
    /// Find every answer
    #[arg(long, conflicts_with = "take")]
    pub(super) all: bool,
    /// Count the answers without building or printing them
    #[arg(long)]
    pub(super) count: bool,
    #[command(flatten)]
    pub(super) search: Search,
    #[command(flatten)]
    pub(super) sharding: Sharding,
    #[command(flatten)]
    pub(super) profiling: Profiling,
}

#[derive(Args)]
pub(super) struct Paths {
    /// A source file, or a folder of them
    pub(super) file: PathBuf,
    /// The function
    pub(super) name: String,
    /// Stop after N paths
    #[arg(long, value_name = "N", value_parser = positive)]
    pub(super) take: Option<u64>,
    /// List every path, which is the default
    #[arg(long, conflicts_with = "take")]
    pub(super) all: bool,
    /// Count the paths without building or printing them
    #[arg(long, conflicts_with = "html")]
    pub(super) count: bool,
    #[command(flatten)]
    pub(super) partial: Partial,
    #[command(flatten)]
    pub(super) page: Page,
    #[command(flatten)]
    pub(super) search: Search,
    #[command(flatten)]
    pub(super) sharding: Sharding,
    #[command(flatten)]
    pub(super) profiling: Profiling,
}

#[derive(Args)]
#[command(mut_arg("strategy", |arg| arg.default_value("scouting")))]
pub(super) struct Check {
    /// A source file, or a folder of them
    pub(super) file: PathBuf,
    /// The functions [default: the `prop_` ones, or else all public ones]
    #[arg(value_name = "NAME")]
    pub(super) names: Vec<String>,
    /// Go on until N different faults of a function are found
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive)]
    pub(super) take: u64,
    #[command(flatten)]
    pub(super) partial: Partial,
    #[command(flatten)]
    pub(super) page: Page,
    #[command(flatten)]
    pub(super) search: Search,
    #[command(flatten)]
    pub(super) sharding: Sharding,
    #[command(flatten)]
    pub(super) profiling: Profiling,
}

#[derive(Args)]
pub(super) struct Diff {
    /// The version that is taken to be right
    #[arg(value_name = "REF")]
    pub(super) reference: PathBuf,
    /// The version to compare with it
    pub(super) other: PathBuf,
    /// The functions [default: the public ones of REF]
    #[arg(value_name = "NAME")]
    pub(super) names: Vec<String>,
    /// A further reference; agreeing with any one is enough
    #[arg(long = "ref", value_name = "FILE")]
    pub(super) references: Vec<PathBuf>,
    /// When two versions that both throw agree
    #[arg(long, value_name = "HOW", default_value = "kind")]
    pub(super) errors: Errors,
    #[command(flatten)]
    pub(super) partial: Partial,
    #[command(flatten)]
    pub(super) page: Page,
    #[command(flatten)]
    pub(super) search: Search,
    #[command(flatten)]
    pub(super) sharding: Sharding,
    #[command(flatten)]
    pub(super) profiling: Profiling,
}

#[derive(Args)]
pub(super) struct Grade {
    /// The version that is taken to be right
    #[arg(value_name = "REF")]
    pub(super) reference: PathBuf,
    /// A submission's file, or a folder in which each file or folder is a submission
    #[arg(value_name = "PATH", required = true)]
    pub(super) paths: Vec<PathBuf>,
    /// A function to grade; it may be repeated [default: the public ones of REF]
    #[arg(long = "function", value_name = "NAME")]
    pub(super) functions: Vec<String>,
    /// A further reference; agreeing with any one is enough
    #[arg(long = "ref", value_name = "FILE")]
    pub(super) references: Vec<PathBuf>,
    /// When two versions that both throw agree
    #[arg(long, value_name = "HOW", default_value = "kind")]
    pub(super) errors: Errors,
    /// Write a row for each submission to FILE, for a spreadsheet
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    pub(super) csv: Option<PathBuf>,
    /// Write a note for each student in DIR
    #[arg(long, value_name = "DIR")]
    pub(super) feedback: Option<PathBuf>,
    #[command(flatten)]
    pub(super) page: Page,
    #[command(flatten)]
    pub(super) search: Search,
    #[command(flatten)]
    pub(super) sharding: Sharding,
}

#[derive(Args)]
pub(super) struct Partial {
    /// Let arguments hold `undefined`, in a lazy language
    #[arg(long)]
    pub(super) partial: bool,
}

impl Partial {
    /// `entry`, as the flag would have it.
    pub(super) fn apply(&self, entry: Entry) -> Result<Entry, Diagnostic> {
        match (self.partial, entry.program().is_lazy()) {
            (false, _) => Ok(entry),
            (true, true) => Ok(entry.partial()),
            (true, false) => Err(Diagnostic::new("`--partial` needs a lazy language")
                .with_help("this language has no value that is undefined in part")),
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Errors {
    /// Always
    Alike,
    /// When the errors are of one kind
    Kind,
    /// When the messages are equal too
    Message,
}

impl From<Errors> for forkwise_core::Errors {
    fn from(errors: Errors) -> Self {
        match errors {
            Errors::Alike => Self::Alike,
            Errors::Kind => Self::ByKind,
            Errors::Message => Self::ByMessage,
        }
    }
}

#[derive(Args)]
#[command(mut_arg("strategy", |arg| arg.default_value("nearest")))]
pub(super) struct Reach {
    /// A source file, or a folder of them
    pub(super) file: PathBuf,
    /// The name of a binding, a line, or FILE:LINE
    #[arg(required_unless_present = "all")]
    pub(super) target: Option<String>,
    /// Try every branch, and list the dead code
    #[arg(long, conflicts_with = "target")]
    pub(super) all: bool,
    /// The function whose arguments are the input [default: main, or else each public one]
    #[arg(long, value_name = "NAME")]
    pub(super) from: Option<String>,
    /// Where the search starts
    #[arg(long, default_value = "both")]
    pub(super) direction: Direction,
    /// Find input along N different paths
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive)]
    pub(super) take: u64,
    #[command(flatten)]
    pub(super) page: Page,
    #[command(flatten)]
    pub(super) search: Search,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Direction {
    /// At the start of the program
    Forward,
    /// At the target
    Backward,
    /// At both, in turns
    Both,
}

#[derive(Args)]
pub(super) struct ShowTree {
    /// A source file, or a folder of them
    pub(super) file: PathBuf,
    /// A function or a query [default: each public function]
    #[arg(value_parser = expression)]
    pub(super) name: Option<String>,
    #[command(flatten)]
    pub(super) loading: Loading,
}

#[derive(Args)]
pub(super) struct ShowCfg {
    /// A source file, or a folder of them
    pub(super) file: PathBuf,
    /// A function [default: each public one]
    pub(super) name: Option<String>,
    /// Write it for Graphviz
    #[arg(long)]
    pub(super) dot: bool,
    #[command(flatten)]
    pub(super) loading: Loading,
}

#[derive(Args)]
pub(super) struct Explain {
    /// A source file, or a folder of them
    pub(super) file: PathBuf,
    /// A call of one of its functions [default: main]
    #[arg(value_parser = expression)]
    pub(super) call: Option<String>,
    /// Whether to show the forks of a forward run, or the lookups of a backward one
    #[arg(long, default_value = "forward")]
    pub(super) direction: Way,
    /// The integers that the program reads
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = integer)]
    pub(super) input: Vec<Int>,
    #[command(flatten)]
    pub(super) loading: Loading,
    #[command(flatten)]
    pub(super) limits: Limits,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Program")]
pub(super) struct Loading {
    /// The language [default: by extension]
    #[arg(long, value_name = "NAME")]
    pub(super) lang: Option<String>,
    /// Add a file or a folder to the program
    #[arg(long, value_name = "PATH")]
    pub(super) with: Vec<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Bounds")]
pub(super) struct Limits {
    /// The most calls and loop turns along one path
    #[arg(long, value_name = "N", value_parser = natural)]
    pub(super) budget: Option<u64>,
    /// The most nested calls along one path; a tail call counts
    #[arg(long, value_name = "N", value_parser = natural)]
    pub(super) depth: Option<u64>,
    /// The most steps in one search: a limit that gives the same result on any machine
    #[arg(long, value_name = "N", value_parser = positive)]
    pub(super) work: Option<u64>,
    /// What a call of a function, or a match of a constructor, takes from the budget
    #[arg(long, value_name = "NAME=N", value_parser = cost)]
    pub(super) cost: Vec<(String, u32)>,
    /// For the whole command; 0 for none [default: 10 for a search without --budget or --work]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) timeout: Option<Duration>,
    /// The most calls in one concrete run; 0 for none [default: 10^8 to run, 10^6 in a search]
    #[arg(long, value_name = "N", value_parser = natural)]
    pub(super) steps: Option<u64>,
    /// The memory to stay within [default: half of the machine's or the cgroup's]
    #[arg(long, value_name = "MIB", value_parser = positive)]
    pub(super) memory: Option<u64>,
    /// The most workers; results do not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive)]
    pub(super) jobs: Option<u64>,
}

impl Limits {
    pub(super) fn jobs(&self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        self.jobs.map_or_else(cores, |it| it.try_into().unwrap_or(usize::MAX))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(super) struct Search {
    /// The order in which paths are explored
    #[arg(long, value_name = "NAME", default_value = "time-split")]
    pub(super) strategy: String,
    /// Makes the `random` and `scouting` strategies repeat
    #[arg(long, value_name = "N", default_value = "0", value_parser = natural)]
    pub(super) seed: u64,
    /// Explore calls of pure functions by composing summaries of them
    #[arg(long)]
    pub(super) compose: bool,
    /// Exit with 3 if a verdict is `undecided`
    #[arg(long)]
    pub(super) prove: bool,
    /// Write each question put to Z3 to a file in DIR
    #[arg(long, value_name = "DIR")]
    pub(super) dump_smt: Option<PathBuf>,
    #[command(flatten)]
    pub(super) loading: Loading,
    #[command(flatten)]
    pub(super) limits: Limits,
}

/// Keeps `-7 / 2` or `-1,2` from being taken for flags, by a space that the value parsers drop.
/// The only short flags are letters.
pub(super) fn shield(argument: OsString) -> OsString {
    match argument.to_str().and_then(|text| text.strip_prefix('-')) {
        Some(rest) if !rest.starts_with('-') && rest.contains(|c: char| !c.is_alphabetic()) => {
            format!(" -{rest}").into()
        }
        _ => argument,
    }
}

fn expression(text: &str) -> Result<String, String> {
    Ok(text.strip_prefix(' ').unwrap_or(text).to_owned())
}

fn integer(text: &str) -> Result<Int, &'static str> {
    text.trim().parse().map_err(|_| "expected an integer")
}

fn natural(text: &str) -> Result<u64, &'static str> {
    text.trim().parse().map_err(|_| "expected a whole number, 0 or more")
}

fn positive(text: &str) -> Result<u64, &'static str> {
    text.trim().parse().map(NonZeroU64::get).map_err(|_| "expected a whole number, 1 or more")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    seconds.ok_or("expected a number of seconds, such as 2.5, or 0 for none")
}

fn cost(text: &str) -> Result<(String, u32), &'static str> {
    let (name, cost) = text.rsplit_once('=').unwrap_or_default();
    let cost = cost.trim().parse().ok().filter(|_| !name.trim().is_empty());
    Ok((name.trim().to_owned(), cost.ok_or("expected a name and a whole number, as in lookup=0")?))
}

//! What each command does: it loads, calls an analysis, and reports.

mod cfg;
mod explain;
mod grade;
mod lookups;
mod merge;
mod paths;
mod reach;
mod replay;
mod run;
mod score;
mod show;
mod solve;
mod suite;
mod summary;
mod verdicts;

use std::path::Path;

use forkwise_core::{Diagnostic, Entry, Program};

use super::args::{Command, Completions, Show, Way};
use super::binary_name;
use super::session::{Session, Status};

/// A command's status, or what was wrong with its input.
type Done = Result<Status, Diagnostic>;

pub(super) fn execute(session: &Session, command: &Command) -> Done {
    match command {
        Command::Run(args) if args.direction == Way::Backward => lookups::run(session, args),
        Command::Run(args) => run::run(session, args),
        Command::Solve(args) => solve::solve(session, args),
        Command::Paths(args) => paths::paths(session, args),
        Command::Check(args) => verdicts::check(session, args),
        Command::Diff(args) => verdicts::diff(session, args),
        Command::Suite(args) => suite::suite(session, args),
        Command::Replay(args) => replay::replay(session, args),
        Command::Score(args) => score::score(session, args),
        Command::Grade(args) => grade::grade(session, args),
        Command::Merge(args) => merge::merge(session, args),
        Command::Reach(args) => reach::reach(session, args),
        Command::Show(Show::Tree(args)) => show::tree(session, args),
        Command::Show(Show::Cfg(args)) => cfg::cfg(session, args),
        Command::Show(Show::Summary(args)) => summary::summary(session, args),
        Command::Explain(args) if args.direction == Way::Backward => {
            lookups::explain(session, args)
        }
        Command::Explain(args) => explain::explain(session, args),
        Command::Completions(args) => completions(session, args),
        Command::Repl(_) => Err(Diagnostic::new("`repl` needs the standard input of a process")),
    }
}

fn completions(session: &Session, args: &Completions) -> Done {
    let (name, mut script) = (binary_name(), Vec::new());
    let mut grammar = session.command_line.grammar(name.clone());
    clap_complete::generate(args.shell, &mut grammar, name, &mut script);
    session.console.write(&String::from_utf8_lossy(&script));
    Ok(Status::Fine)
}

/// The functions `names` of `program`, each once; or the public ones, if there are no names.
fn chosen(program: &Program, path: &Path, names: &[String]) -> Result<Vec<Entry>, Diagnostic> {
    let distinct = names.iter().enumerate().filter(|(index, name)| !names[..*index].contains(name));
    let named: Vec<_> =
        distinct.map(|(_, name)| program.variants(name)).collect::<Result<_, _>>()?;
    if named.is_empty() { public(program, path) } else { Ok(named.concat()) }
}

/// The public functions of `program`, which was loaded from `path`. There must be some.
fn public(program: &Program, path: &Path) -> Result<Vec<Entry>, Diagnostic> {
    let public = program.functions().iter().filter(|function| function.public);
    let entries: Vec<_> = public.map(|function| program.entry_at(function)).collect();
    if entries.is_empty() {
        return Err(Diagnostic::new(format!("{} has no public function", path.display())));
    }
    Ok(entries)
}

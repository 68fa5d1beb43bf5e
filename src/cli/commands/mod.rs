//! What each command does: it loads, calls an analysis, and reports.

mod cfg;
mod check;
mod diff;
mod explain;
mod functions;
mod grade;
mod lookups;
mod merge;
mod paths;
mod reach;
mod replay;
mod run;
mod score;
mod solve;
mod suite;
mod summary;
mod tree;
mod verdicts;

use std::cell::RefCell;

use forkwise_core::{Diagnostic, Stop};

use super::args::{Command, Completions, Show, Way};
use super::catalog::binary_name;
use super::guard::Guard;
use super::page::Page;
use super::profile;
use super::session::Session;
use super::status::{Done, Status};

/// Does `command` from its loading to its summary, and reports what goes wrong.
pub(super) fn execute(session: Session, command: &Command) -> Status {
    let status = with_page(&session, command).unwrap_or_else(|error| {
        session.console.error(&error);
        session.add_stop(Stop::Unsupported);
        Status::BadInput
    });
    for (name, profile) in session.profiles.iter().flat_map(RefCell::take) {
        profile::report(&session, &name, &profile);
    }
    session.finish(status)
}

/// Does `command`, and writes its page if one was asked for.
fn with_page(session: &Session, command: &Command) -> Done {
    let Some((path, title)) = command.page() else { return dispatch(session, command) };
    if session.shard.is_some() {
        let error = Diagnostic::new("`--html` shows a whole search, and a shard has only a part");
        return Err(error.with_help("leave out `--shard` or `--html`"));
    }
    session.page.replace(Some(Page::new(session.folder, path, title)?));
    let status = dispatch(session, command)?;
    match session.page.take() {
        // A page that lacks results would pass for a whole one.
        Some(page) if session.interrupted() => session.console.say(&page.target.unwritten()),
        Some(page) => {
            session.guard.iter().for_each(Guard::lift_deadline);
            page.write()?;
        }
        None => {}
    }
    Ok(status)
}

fn dispatch(session: &Session, command: &Command) -> Done {
    match command {
        Command::Run(args) if args.direction == Way::Backward => lookups::run(session, args),
        Command::Run(args) => run::run(session, args),
        Command::Solve(args) => solve::solve(session, args),
        Command::Paths(args) => paths::paths(session, args),
        Command::Check(args) => check::check(session, args),
        Command::Diff(args) => diff::diff(session, args),
        Command::Suite(args) => suite::suite(session, args),
        Command::Replay(args) => replay::replay(session, args),
        Command::Score(args) => score::score(session, args),
        Command::Grade(args) => grade::grade(session, args),
        Command::Merge(args) => merge::merge(session, args),
        Command::Reach(args) => reach::reach(session, args),
        Command::Show(Show::Tree(args)) => tree::tree(session, args),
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
    let mut grammar = session.catalog.completions(name.clone());
    clap_complete::generate(args.shell, &mut grammar, name, &mut script);
    session.console.write(&String::from_utf8_lossy(&script));
    Ok(Status::Fine)
}

//! The languages and strategies of a binary, and so the command lines that it accepts.

use std::any::TypeId;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Arg, CommandFactory, FromArgMatches, ValueHint};
use forkwise_strategies::{
    BreadthFirst, Deepening, DepthFirst, Nearest, Random, Scouting, Strategy, TimeSplit,
};

use super::args::{self, Arguments, Typed};
use super::files::load::Parser;

const FRAMEWORK: &str = env!("CARGO_PKG_NAME");

pub(super) struct Catalog {
    pub(super) languages: Vec<Parser>,
    strategies: Vec<(String, Box<MakeStrategy>)>,
}

/// Makes a strategy from the value of `--seed`.
type MakeStrategy = dyn Fn(u64) -> Arc<dyn Strategy> + Send + Sync;

impl Catalog {
    /// The built-in strategies, and no language.
    pub(super) fn new() -> Catalog {
        let mut catalog = Catalog { languages: Vec::new(), strategies: Vec::new() };
        catalog.add_strategy("time-split", |_| TimeSplit);
        catalog.add_strategy("breadth-first", |_| BreadthFirst);
        catalog.add_strategy("depth-first", |_| DepthFirst);
        catalog.add_strategy("deepening", |_| Deepening);
        catalog.add_strategy("nearest", |_| Nearest);
        catalog.add_strategy("random", Random::new);
        catalog.add_strategy("scouting", Scouting::new);
        catalog
    }

    pub(super) fn add_strategy<S: Strategy + 'static>(
        &mut self,
        name: &str,
        make: impl Fn(u64) -> S + Send + Sync + 'static,
    ) {
        self.strategies.retain(|(other, _)| other != name);
        self.strategies.push((name.to_owned(), Box::new(move |seed| Arc::new(make(seed)))));
    }

    pub(super) fn strategy(&self, name: &str, seed: u64) -> Option<Arc<dyn Strategy>> {
        self.strategies.iter().find(|it| it.0 == name).map(|(_, make)| make(seed))
    }

    /// Reads a command line, which starts with the path of the binary.
    pub(super) fn parse(
        &self,
        words: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Arguments, clap::Error> {
        let words = Vec::from_iter(words.into_iter().map(|word| args::shield(word.into())));
        let grammar = self.grammar(name_of(words.first()));
        let matches = grammar.try_get_matches_from(words).map_err(args::unshielded)?;
        Ok(Arguments { typed: Typed::of(&matches), ..Arguments::from_arg_matches(&matches)? })
    }

    /// The commands and flags of the binary `name`.
    pub(super) fn grammar(&self, name: String) -> clap::Command {
        const VERSION: &str = env!("CARGO_PKG_VERSION");
        let version =
            if name == FRAMEWORK { VERSION.into() } else { format!("({FRAMEWORK} {VERSION})") };
        let grammar = self.complete(Arguments::command());
        let grammar = grammar.mut_subcommands(|it| naming(&name, it)).name(name).version(version);
        let languages = self.languages.iter().map(|it| format!("  {}\n", it.describe()));
        let statuses = grammar.get_after_help().cloned().unwrap_or_default();
        grammar.after_help(format!("Languages:\n{}\n{statuses}", String::from_iter(languages)))
    }

    /// The grammar that a shell completes from. Only it lists the values of `--lang`, since the
    /// loader has a better message for a wrong one.
    pub(super) fn completions(&self, name: String) -> clap::Command {
        self.hinting(self.grammar(name))
    }

    /// Says what each value is, since a shell offers files for one that it knows nothing of.
    fn hinting(&self, command: clap::Command) -> clap::Command {
        let hint = |arg: Arg| {
            if arg.get_id() == "lang" {
                arg.value_parser(PossibleValuesParser::new(self.languages.iter().map(|it| it.name)))
            } else if arg.get_value_names().is_some_and(|names| names == ["DIR"]) {
                arg.value_hint(ValueHint::DirPath)
            } else if arg.get_action().takes_values() && !is_path(&arg) {
                arg.value_hint(ValueHint::Other)
            } else {
                arg
            }
        };
        command.mut_args(hint).mut_subcommands(|inner| self.hinting(inner))
    }

    /// Gives `command` and those under it the parsers that no one flag declares.
    fn complete(&self, command: clap::Command) -> clap::Command {
        let complete = |arg: Arg| {
            if arg.get_id() == "strategy" {
                let names = self.strategies.iter().map(|it| it.0.clone());
                arg.value_parser(PossibleValuesParser::new(names))
            } else if is_path(&arg) {
                arg.value_parser(PathBufValueParser::new().map(args::path))
            } else {
                arg
            }
        };
        command.mut_args(complete).mut_subcommands(|inner| self.complete(inner))
    }
}

pub(super) fn is_path(arg: &Arg) -> bool {
    arg.get_value_parser().type_id() == TypeId::of::<PathBuf>()
}

/// `command` and those under it, with the `name` of the binary in each example.
fn naming(name: &str, command: clap::Command) -> clap::Command {
    let example = command.get_after_help().map(|it| format!("Example:\n  {name} {it}"));
    let command = example.into_iter().fold(command, clap::Command::after_help);
    command.mut_subcommands(|inner| naming(name, inner))
}

/// The name of the binary at `path`.
fn name_of(path: Option<&OsString>) -> String {
    path.and_then(|path| Path::new(path).file_stem()?.to_str()).unwrap_or(FRAMEWORK).to_owned()
}

/// The name of the binary that is running.
pub(super) fn binary_name() -> String {
    name_of(std::env::args_os().next().as_ref())
}

#[cfg(test)]
mod tests {
    use super::Catalog;

    /// Scripts rely on each line of this snapshot, so lines may only be added.
    #[test]
    fn commands_and_flags_stay() {
        let (mut lines, grammar) = (Vec::new(), Catalog::new().grammar("it".into()));
        let mut commands = vec![(String::new(), &grammar)];
        while let Some((path, command)) = commands.pop() {
            let inner = command.get_subcommands();
            commands.extend(inner.map(|it| (format!("{path}{} ", it.get_name()), it)));
            let positionals = Vec::from_iter(command.get_positionals().map(word)).join(" ");
            let flags = command.get_arguments().filter(|arg| !arg.is_positional());
            let words = [positionals].into_iter().chain(flags.map(word));
            lines.extend(words.filter(|it| !it.is_empty()).map(|it| format!("{path}{it}")));
        }
        lines.sort();
        insta::with_settings!({
            snapshot_path => "../../snapshots",
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!("flags", lines.join("\n")) });
    }

    fn word(arg: &clap::Arg) -> String {
        let values = arg.get_possible_values();
        let values = values.iter().map(|value| format!(" {}", value.get_name()));
        let values: String = values.filter(|_| arg.get_action().takes_values()).collect();
        match arg.get_long() {
            Some(long) => format!("--{long}{values}"),
            None => format!("<{}>{values}", arg.get_id()),
        }
    }

    #[test]
    fn each_command_has_an_example_that_it_accepts() {
        let catalog = Catalog::new();
        let grammar = catalog.grammar("it".into());
        let mut commands = Vec::from_iter(grammar.get_subcommands());
        while let Some(command) = commands.pop() {
            commands.extend(command.get_subcommands());
            if command.has_subcommands() {
                continue;
            }
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let example = help.lines().nth(1).and_then(|line| line.split(" | ").next());
            let words = shlex::split(example.unwrap_or_default()).unwrap();
            assert!(words.iter().any(|word| word == command.get_name()), "{}", command.get_name());
            assert!(catalog.parse(words).is_ok(), "{help}");
        }
    }
}

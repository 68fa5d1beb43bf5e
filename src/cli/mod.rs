//! The command line, for any set of languages.

mod args;
mod commands;
mod console;
mod guard;
mod load;
mod memory;
mod page;
mod profile;
pub(crate) mod read;
mod render;
mod repl;
mod report;
mod search;
mod session;
mod shard;
mod suite_file;
mod write;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::builder::PossibleValuesParser;
use clap::{Arg, CommandFactory, FromArgMatches, Subcommand};
use forkwise_core::{Language, Watch};
use forkwise_strategies::{
    BreadthFirst, Deepening, DepthFirst, Nearest, Random, Scouting, Strategy, TimeSplit,
};
use signal_hook::consts::SIGINT;

use self::args::{Arguments, Command};
use self::console::Console;
use self::load::Parser;
pub(crate) use self::load::walk;
use self::session::{Session, Status};

/// Every command, for the languages and strategies that are added to it.
///
/// ```no_run
/// # #[cfg(feature = "patterns")]
/// fn main() -> std::process::ExitCode {
///     forkwise::CommandLine::new().language::<forkwise_patterns::Patterns>().main()
/// }
/// # #[cfg(not(feature = "patterns"))] fn main() {}
/// ```
pub struct CommandLine {
    languages: Vec<Parser>,
    strategies: Vec<(String, Box<MakeStrategy>)>,
}

/// Makes a strategy from the value of `--seed`.
type MakeStrategy = dyn Fn(u64) -> Arc<dyn Strategy> + Send + Sync;

impl Default for CommandLine {
    fn default() -> CommandLine {
        CommandLine::new()
    }
}

impl CommandLine {
    /// A command line with the built-in strategies, and no language yet.
    pub fn new() -> CommandLine {
        CommandLine { languages: Vec::new(), strategies: Vec::new() }
            .strategy("time-split", |_| TimeSplit)
            .strategy("breadth-first", |_| BreadthFirst)
            .strategy("depth-first", |_| DepthFirst)
            .strategy("deepening", |_| Deepening)
            .strategy("nearest", |_| Nearest)
            .strategy("random", Random::new)
            .strategy("scouting", Scouting::new)
    }

    /// Adds the language `L`, which a file's extension or `--lang` selects.
    pub fn language<L: Language>(mut self) -> CommandLine {
        self.languages.push(Parser::of::<L>());
        self
    }

    /// Adds a value for `--strategy`, or replaces the one of this name. `make` gets the `--seed`.
    pub fn strategy<S: Strategy + 'static>(
        mut self,
        name: &str,
        make: impl Fn(u64) -> S + Send + Sync + 'static,
    ) -> CommandLine {
        self.strategies.retain(|(other, _)| other != name);
        self.strategies.push((name.to_owned(), Box::new(move |seed| Arc::new(make(seed)))));
        self
    }

    /// Does what the process's arguments say, on its standard streams. It takes over Ctrl-C.
    pub fn main(&self) -> ExitCode {
        let arguments = match self.parse(std::env::args_os()) {
            Ok(arguments) => arguments,
            Err(message) => {
                // Help that is piped into `head` is no error.
                let _ = message.print();
                return ExitCode::from(status_of(&message));
            }
        };
        if let Command::Repl(args) = arguments.command {
            return ExitCode::from(repl::repl(self, args, arguments.json, interrupt_flag()) as u8);
        }
        let watch = Watch::default().with_interrupt(interrupt_flag());
        let console = Console::standard(watch.clone());
        let session = Session::new(self, console, watch, Path::new(""), arguments.json);
        ExitCode::from(session.guarded(&arguments.command).execute(&arguments.command) as u8)
    }

    /// Runs one command for a transcript, with both streams on `screen`, and gives its status.
    pub(crate) fn rehearse(
        &self,
        words: Vec<String>,
        folder: &Path,
        screen: impl Write + Clone + Send + 'static,
    ) -> u8 {
        let watch = Watch::default();
        let console = Console::new(screen.clone(), screen, watch.clone());
        match self.parse(words.into_iter().map(OsString::from)) {
            Ok(Arguments { command, json }) => {
                Session::new(self, console, watch, folder, json).untimed().execute(&command) as u8
            }
            Err(message) => {
                console.say(message.to_string().trim_end());
                status_of(&message)
            }
        }
    }

    pub(crate) fn reads(&self, file: &Path) -> bool {
        self.languages.iter().any(|language| language.reads(file))
    }

    pub(crate) fn has_command(name: &str) -> bool {
        Command::has_subcommand(name)
    }

    fn parse(&self, words: impl Iterator<Item = OsString>) -> Result<Arguments, clap::Error> {
        let words: Vec<_> = words.map(args::shield).collect();
        let grammar = self.grammar(name_of(words.first()));
        let matches = grammar.try_get_matches_from(words)?;
        let mut arguments = Arguments::from_arg_matches(&matches)?;
        arguments.command.remember(&matches);
        Ok(arguments)
    }

    /// The commands and flags of the binary `name`.
    fn grammar(&self, name: String) -> clap::Command {
        const VERSION: &str = env!("CARGO_PKG_VERSION");
        let version =
            if name == FRAMEWORK { VERSION.into() } else { format!("({FRAMEWORK} {VERSION})") };
        let strategies =
            || PossibleValuesParser::new(self.strategies.iter().map(|it| it.0.clone()));
        let offer = |arg: Arg| {
            if arg.get_id() == "strategy" { arg.value_parser(strategies()) } else { arg }
        };
        let command = Arguments::command().mut_subcommands(|command| command.mut_args(offer));
        command.name(name).version(version)
    }
}

const FRAMEWORK: &str = env!("CARGO_PKG_NAME");

/// The name of the binary at `path`.
fn name_of(path: Option<&OsString>) -> String {
    path.and_then(|path| Path::new(path).file_stem()?.to_str()).unwrap_or(FRAMEWORK).to_owned()
}

fn binary_name() -> String {
    name_of(std::env::args_os().next().as_ref())
}

fn status_of(message: &clap::Error) -> u8 {
    (if message.use_stderr() { Status::BadInput } else { Status::Fine }) as u8
}

/// A flag that Ctrl-C sets. A second Ctrl-C ends the process at once.
fn interrupt_flag() -> Arc<AtomicBool> {
    let flag = Arc::<AtomicBool>::default();
    let status = Status::Interrupted as i32;
    // Where no handler can be set, Ctrl-C keeps its usual meaning.
    let _ = signal_hook::flag::register_conditional_shutdown(SIGINT, status, flag.clone())
        .and_then(|_| signal_hook::flag::register(SIGINT, flag.clone()));
    // A write past the limit on a file's size then fails as on a full disk, and is cleaned up.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    flag
}

#[cfg(test)]
mod tests {
    use super::CommandLine;

    /// Scripts rely on each line of this snapshot, so lines may only be added.
    #[test]
    fn commands_and_flags_stay() {
        let (mut lines, grammar) = (Vec::new(), CommandLine::new().grammar("it".into()));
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
        let command_line = CommandLine::new();
        let grammar = command_line.grammar("it".into());
        let mut commands = Vec::from_iter(grammar.get_subcommands());
        while let Some(command) = commands.pop() {
            commands.extend(command.get_subcommands());
            if command.has_subcommands() {
                continue;
            }
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            let example = help.lines().nth(1).and_then(|line| line.split(" | ").next());
            let words = shlex::split(&format!("it {}", example.unwrap_or_default())).unwrap();
            assert!(words.iter().any(|word| word == command.get_name()), "{}", command.get_name());
            assert!(command_line.parse(words.into_iter().map(Into::into)).is_ok(), "{help}");
        }
    }
}

//! The command line, for any set of languages.
//!
//! Each module uses only those in the groups above its own.

mod args;
mod memory;
mod render;
mod report;
mod status;
mod tone;

mod advice;
pub(crate) mod files;

mod console;

mod catalog;
mod guard;
mod page;
mod shard;

mod session;

mod bounds;
mod profile;

mod search;

mod commands;

mod repl;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::Subcommand;
use forkwise_core::{Language, Watch};
use forkwise_strategies::Strategy;

use self::args::Command;
use self::catalog::Catalog;
use self::console::Console;
use self::files::load::Parser;
use self::guard::{Ending, Guard};
use self::session::Session;
use self::status::Status;

/// Every command, for the languages and strategies that are added to it.
///
/// ```no_run
/// # #[cfg(feature = "patterns")]
/// fn main() -> std::process::ExitCode {
///     forkwise::CommandLine::new().language::<forkwise_patterns::Patterns>().main()
/// }
/// # #[cfg(not(feature = "patterns"))] fn main() {}
/// ```
pub struct CommandLine(Catalog);

impl Default for CommandLine {
    fn default() -> CommandLine {
        CommandLine::new()
    }
}

impl CommandLine {
    /// A command line with the built-in strategies, and no language yet.
    pub fn new() -> CommandLine {
        CommandLine(Catalog::new())
    }

    /// Adds the language `L`, which a file's extension or `--lang` selects.
    pub fn language<L: Language>(mut self) -> CommandLine {
        self.0.languages.push(Parser::of::<L>());
        self
    }

    /// Adds a value for `--strategy`, or replaces the one of this name. `make` gets the `--seed`.
    pub fn strategy<S: Strategy + 'static>(
        mut self,
        name: &str,
        make: impl Fn(u64) -> S + Send + Sync + 'static,
    ) -> CommandLine {
        self.0.add_strategy(name, make);
        self
    }

    /// Does what the process's arguments say, on its standard streams. It takes over Ctrl-C.
    pub fn main(&self) -> ExitCode {
        let arguments = match self.0.parse(std::env::args_os()) {
            Ok(arguments) => arguments,
            Err(message) => {
                let Some(error) = message.print().err().as_ref().and_then(console::loss) else {
                    return ExitCode::from(status_of(&message) as u8);
                };
                Console::standard(Watch::default()).error(&error);
                return ExitCode::from(Status::BadInput as u8);
            }
        };
        if let Command::Repl(args) = arguments.command {
            return ExitCode::from(repl::repl(&self.0, args, arguments.json) as u8);
        }
        let watch = Watch::default().with_interrupt(guard::catch_signals(true));
        let console = Console::standard(watch.clone());
        let guard =
            Guard::post(&console, &watch, arguments.command.limits(), Ending::of(&arguments));
        let session = Session::new(&self.0, console, watch, Path::new(""), &arguments);
        ExitCode::from(commands::execute(session.guarded(guard), &arguments.command) as u8)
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
        match self.0.parse(words) {
            Ok(arguments) => {
                let session = Session::new(&self.0, console, watch, folder, &arguments);
                commands::execute(session.untimed(), &arguments.command) as u8
            }
            Err(message) => {
                console.say(message.to_string().trim_end());
                status_of(&message) as u8
            }
        }
    }

    pub(crate) fn reads(&self, file: &Path) -> bool {
        self.0.languages.iter().any(|language| language.reads(file))
    }

    pub(crate) fn has_command(name: &str) -> bool {
        Command::has_subcommand(name)
    }
}

fn status_of(message: &clap::Error) -> Status {
    if message.use_stderr() { Status::BadInput } else { Status::Fine }
}

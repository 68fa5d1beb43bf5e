//! The `forkwise` command, with the languages that its features select.

use std::process::ExitCode;

use forkwise::CommandLine;

fn main() -> ExitCode {
    let command_line = CommandLine::new();
    #[cfg(feature = "patterns")]
    let command_line = command_line.language::<forkwise_patterns::Patterns>();
    #[cfg(feature = "scala")]
    let command_line = command_line.language::<forkwise_scala::Scala>();
    #[cfg(feature = "odefa")]
    let command_line = command_line.language::<forkwise_odefa::Odefa>();
    #[cfg(feature = "haskell")]
    let command_line = command_line.language::<forkwise_haskell::Haskell>();
    command_line.main()
}

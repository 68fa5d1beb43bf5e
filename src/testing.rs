//! Snapshot tests and law tests over a folder of example programs.
//!
//! An example names its own commands in comments of any syntax, after a `$`:
//!
//! ```text
//! -- $ forkwise solve lists.pat 'append q [d, e] == [a..e]'
//! ```
//!
//! The word after the `$` may be any binary's name. Paths start from the example's folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use forkwise_analyses::{Options, check_laws};
use forkwise_core::{Language, Program, Source};

use crate::CommandLine;
use crate::cli::files::load::walk;
use crate::cli::files::read;

/// What the commands of one example printed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Transcript {
    /// The example's path within the folder, with `-` between its parts: a name for a snapshot.
    pub name: String,
    /// Each command, its output, and its exit status unless that is 0. It holds no timing.
    pub text: String,
}

/// Runs the commands of each example under `folder`, in this process. An example is a file of one
/// of `command_line`'s languages that holds a command. It is an error if there is none.
///
/// ```no_run
/// # let command_line = forkwise::CommandLine::new();
/// for example in forkwise::testing::transcripts(&command_line, "examples")? {
///     insta::assert_snapshot!(example.name, example.text);
/// }
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn transcripts(
    command_line: &CommandLine,
    folder: impl AsRef<Path>,
) -> io::Result<Vec<Transcript>> {
    let folder = folder.as_ref();
    let rehearse = |(file, source): (PathBuf, Source)| {
        let path = folder.join(&file);
        let run = |command| transcript(command_line, path.parent().unwrap_or(folder), command);
        let parts: Vec<_> = source.text().lines().filter_map(command).map(run).collect();
        let name: Vec<_> = file.iter().map(|part| part.to_string_lossy()).collect();
        Transcript { name: name.join("-"), text: parts.join("\n") }
    };
    Ok(examples(command_line, folder)?.into_iter().map(rehearse).collect())
}

/// Runs [`check_laws`] on each function and query of each example of the language `L` under
/// `folder`, and gives the number of paths that were compared. An example that does not parse is
/// passed over, since it may be there for its message; it is an error if no path is left.
pub fn laws<L: Language>(folder: impl AsRef<Path>) -> io::Result<u64> {
    let (folder, mut paths) = (folder.as_ref(), 0);
    for (file, source) in examples(&CommandLine::new().language::<L>(), folder)? {
        let Ok(program) = Program::parse::<L>(&[source]) else { continue };
        let functions = program.functions().iter().map(|function| program.entry_at(function));
        for entry in functions.chain(program.queries()) {
            let broken = |error| format!("`{}` in {}: {error}", entry.title(), file.display());
            let report = check_laws(&entry, &Options::default()).map_err(broken);
            paths += report.map_err(io::Error::other)?.paths;
        }
    }
    let none = || io::Error::other(format!("no example in {} has a path", folder.display()));
    (paths > 0).then_some(paths).ok_or_else(none)
}

/// The files that hold a command, each with its path within `folder`.
fn examples(command_line: &CommandLine, folder: &Path) -> io::Result<Vec<(PathBuf, Source)>> {
    let mut examples = Vec::new();
    for file in walk(folder, Path::new(""))?.into_iter().filter(|file| command_line.reads(file)) {
        let path = folder.join(&file);
        let source = read::source(&path, &path.to_string_lossy()).map_err(io::Error::other)?;
        if source.text().lines().any(|line| command(line).is_some()) {
            examples.push((file, source));
        }
    }
    if examples.is_empty() {
        return Err(io::Error::other(format!("no file in {} holds a command", folder.display())));
    }
    Ok(examples)
}

/// Runs one `command`, such as `forkwise run lists.pat main`, in this process, and gives its part
/// of a [`Transcript`]. Words are quoted as in a shell, and paths start from `folder`.
pub fn transcript(command_line: &CommandLine, folder: impl AsRef<Path>, command: &str) -> String {
    let Some(words) = shlex::split(command) else {
        return format!("$ {command}\nerror: a quotation is not closed\n");
    };
    let screen = Screen::default();
    let status = command_line.rehearse(words, folder.as_ref(), screen.clone());
    let output = screen.0.lock().unwrap_or_else(PoisonError::into_inner);
    let status = if status == 0 { String::new() } else { format!("[exit status {status}]\n") };
    format!("$ {command}\n{}{status}", String::from_utf8_lossy(&output))
}

/// The command on `line`, where only a comment's punctuation stands before the `$`.
fn command(line: &str) -> Option<&str> {
    let (before, command) = line.split_once("$ ")?;
    let command = command.trim();
    let closed = ["*/", "*)", "-}", "|#"].iter().find_map(|closer| command.strip_suffix(closer));
    let in_comment = !before.contains(char::is_alphanumeric);
    let is_command = command.split_whitespace().nth(1).is_some_and(CommandLine::has_command);
    (in_comment && is_command).then(|| closed.unwrap_or(command).trim_end())
}

/// Standard output and standard error, in the order in which they were written.
#[derive(Clone, Default)]
struct Screen(Arc<Mutex<Vec<u8>>>);

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::command;

    #[test]
    fn commands_are_found_in_any_comment_and_not_in_code() {
        for line in ["-- $ it run a.x", "  // $ it run a.x", "(* $ it run a.x *)", "# $ it run a.x"]
        {
            assert_eq!(command(line), Some("it run a.x"));
        }
        assert_eq!(command("main = print $ f run x"), None);
        assert_eq!(command("  $ map f xs"), None);
    }
}

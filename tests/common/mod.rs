//! A temporary folder of files, in which to run commands.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use forkwise::{CommandLine, testing};
use serde_json::Value;
use tempfile::TempDir;

/// The binary under test.
pub const FORKWISE: &str = env!("CARGO_BIN_EXE_forkwise");

/// The most bytes of a file that a snapshot shows.
const LONGEST_SOURCE: u64 = 3000;

/// The folder, and the command line that runs in this process.
pub struct Desk {
    folder: TempDir,
    command_line: CommandLine,
}

/// What a process wrote, and its exit status.
#[derive(Debug, PartialEq)]
pub struct Said {
    /// Its standard output.
    pub out: String,
    /// Its standard error.
    pub err: String,
    /// Its exit status.
    pub status: i32,
}

/// The command line with each language of this build, in the order of the binary's.
pub fn command_line() -> CommandLine {
    let command_line = CommandLine::new();
    #[cfg(feature = "patterns")]
    let command_line = command_line.language::<forkwise_patterns::Patterns>();
    #[cfg(feature = "scala")]
    let command_line = command_line.language::<forkwise_scala::Scala>();
    #[cfg(feature = "odefa")]
    let command_line = command_line.language::<forkwise_odefa::Odefa>();
    #[cfg(feature = "haskell")]
    let command_line = command_line.language::<forkwise_haskell::Haskell>();
    command_line
}

/// Compares `text` with the file `name` in `snapshots/folder`.
#[track_caller]
pub fn snapshot(folder: &str, name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => format!("../../snapshots/{folder}"),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}

impl Desk {
    /// A desk with these files, each a name and a text.
    pub fn of(files: &[(&str, &str)]) -> Desk {
        let desk = Desk { folder: tempfile::tempdir().unwrap(), command_line: command_line() };
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    /// A desk with a copy of what is in `folder`.
    pub fn with(folder: &str) -> Desk {
        let desk = Desk::of(&[]);
        desk.copy(folder, "");
        desk
    }

    /// This desk, on which commands in this process have another `command_line`.
    pub fn using(self, command_line: CommandLine) -> Desk {
        Desk { command_line, ..self }
    }

    /// Where the file `name` is.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The text of the file `name`.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Makes the file `name`, and the folders above it.
    pub fn write(&self, name: impl AsRef<Path>, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(&name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    /// Copies what is in the folder `from` into the desk's folder `to`.
    pub fn copy(&self, from: &str, to: &str) {
        for file in files(from.as_ref()) {
            let name = Path::new(to).join(file.strip_prefix(from).unwrap());
            self.write(name, fs::read(&file).unwrap());
        }
    }

    /// Each file, and its bytes.
    pub fn contents(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let read = |path: PathBuf| (path.clone(), fs::read(path).unwrap());
        files(self.folder.path()).into_iter().map(read).collect()
    }

    /// A transcript of `forkwise COMMAND` in this process. `cat FILE` shows a file instead, and what
    /// follows a `!` is a line for the shell.
    pub fn run(&self, command: &str) -> String {
        if let Some(name) = command.strip_prefix("cat ") {
            return format!("$ {command}\n{}", self.read(name));
        }
        let Some(line) = command.strip_prefix('!') else {
            return testing::transcript(
                &self.command_line,
                &self.folder,
                &format!("forkwise {command}"),
            );
        };
        match self.shell(&format!("exec 2>&1; {line}")) {
            Said { out, status: 0, .. } => format!("$ {line}\n{out}"),
            Said { out, status, .. } => format!("$ {line}\n{out}[exit status {status}]\n"),
        }
    }

    /// The records of `command` under `--json`.
    pub fn records(&self, command: &str) -> Vec<Value> {
        let printed = self.run(&format!("{command} --json"));
        let lines = printed.lines().filter(|line| line.starts_with('{'));
        let records: Vec<_> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
        assert!(!records.is_empty(), "{printed}");
        records
    }

    /// A shell that is to run `script` here. It finds programs in the desk's `bin`, then the binary
    /// under test, and then the system's.
    pub fn sh(&self, script: &str) -> Command {
        let ours = [self.path("bin"), Path::new(FORKWISE).parent().unwrap().to_owned()];
        let others = std::env::var_os("PATH").unwrap_or_default();
        let path = std::env::join_paths(ours.into_iter().chain(std::env::split_paths(&others)));
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(&self.folder).env("PATH", path.unwrap());
        command.env("HOME", self.folder.path());
        command
    }

    /// Runs `script` in [such a shell](Self::sh).
    pub fn shell(&self, script: &str) -> Said {
        let output = self.sh(script).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Said { out, err, status: output.status.code().unwrap() }
    }

    /// Compares a transcript of `commands` with a [`snapshot`]. Each file that is here now is shown
    /// before the first command that names it or its folder.
    #[track_caller]
    pub fn snapshot(&self, folder: &str, name: &str, commands: &[impl AsRef<str>]) {
        let (mut unseen, mut parts) =
            (HashSet::<_>::from_iter(files(self.folder.path())), Vec::new());
        for command in commands.iter().map(AsRef::as_ref) {
            let words = command.split(' ').filter(|word| !word.contains(['\'', '"']));
            let is_own = |word: &&str| word.starts_with(|c: char| c.is_alphanumeric());
            for file in words.filter(is_own).flat_map(|word| files(&self.path(word))) {
                parts.extend(unseen.remove(&file).then(|| self.source(&file)));
            }
            parts.push(self.run(command));
        }
        snapshot(folder, name, &parts.join("\n"));
    }

    fn source(&self, file: &Path) -> String {
        let name = file.strip_prefix(&self.folder).unwrap().display();
        match file.metadata().unwrap().len() {
            size if size > LONGEST_SOURCE => format!("$ wc -c {name}\n{size} {name}\n"),
            _ => {
                let text =
                    fs::read_to_string(file).unwrap().replace('\0', "␀").replace('\x7F', "␡");
                format!("$ cat {name}\n{}\n", text.trim_end())
            }
        }
    }
}

/// The files at or under `path`, in order, but for what has been built there.
fn files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else {
        return Vec::from_iter(path.is_file().then(|| path.to_owned()));
    };
    let mut paths = Vec::from_iter(entries.map(|entry| entry.unwrap().path()));
    paths.sort();
    paths.iter().filter(|path| !path.ends_with("target")).flat_map(|path| files(path)).collect()
}

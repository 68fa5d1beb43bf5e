//! The commands for teachers, each run in a temporary copy of some files.
#![cfg(all(feature = "patterns", feature = "scala", feature = "z3"))]

mod covering;
mod grading;
mod manual;
mod suites;
mod summaries;

use std::fs;
use std::path::Path;

use forkwise::{CommandLine, testing};
use serde_json::Value;
use tempfile::TempDir;

struct Desk(TempDir, CommandLine);

impl Desk {
    fn new() -> Desk {
        Desk::with("tests/suites/files")
    }

    fn with(files: &str) -> Desk {
        let folder = tempfile::tempdir().unwrap();
        copy(files.as_ref(), folder.path());
        let command_line = CommandLine::new().language::<forkwise_patterns::Patterns>();
        #[cfg(feature = "haskell")]
        let command_line = command_line.language::<forkwise_haskell::Haskell>();
        Desk(folder, command_line.language::<forkwise_scala::Scala>())
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// `cat FILE` shows a file.
    fn run(&self, command: &str) -> String {
        match command.strip_prefix("cat ") {
            Some(name) => format!("$ {command}\n{}", self.read(name)),
            None => testing::transcript(&self.1, &self.0, &format!("forkwise {command}")),
        }
    }

    fn records(&self, command: &str) -> Vec<Value> {
        let printed = self.run(&format!("{command} --json"));
        let lines = printed.lines().filter(|line| line.starts_with('{'));
        let records: Vec<_> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
        assert!(!records.is_empty(), "{printed}");
        records
    }

    fn snapshot(&self, name: &str, commands: &[&str]) {
        insta::with_settings!({
            snapshot_path => "../../snapshots/suites",
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, {
            let printed: Vec<_> = commands.iter().map(|command| self.run(command)).collect();
            insta::assert_snapshot!(name, printed.join("\n"));
        });
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy(&from, &to) } else { fs::copy(from, to).map(drop).unwrap() }
    }
}

//! Follows `docs/tutorial.md` in an empty folder, as a reader would.
//!
//! | The block opens with | What is done |
//! |---|---|
//! | a language and a file | It is added to the end of the file. |
//! | `diff` and a file | The file is edited. |
//! | `console` | Each `$` command is run, and must print what follows it. `...` fits any text. |

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const TUTORIAL: &str = include_str!("../../../docs/tutorial.md");
const THIS_CRATE: &str = env!("CARGO_MANIFEST_DIR");
const GIT_DEPENDENCY: &str = r#"git = "<URL of this repository>""#;

struct Block {
    kind: &'static str,
    file: &'static str,
    text: &'static str,
}

fn blocks() -> impl Iterator<Item = Block> {
    TUTORIAL.split("```").skip(1).step_by(2).map(|block| {
        let (opening, text) = block.split_once('\n').unwrap();
        let (kind, file) = opening.split_once(' ').unwrap_or((opening, ""));
        Block { kind, file, text }
    })
}

#[test]
fn the_code_shown_is_this_crate() {
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for block in blocks().filter(|it| it.kind == "rust" && it.file.starts_with("src/")) {
        files.entry(block.file).or_default().push(block.text);
    }
    assert_eq!(files.len(), fs::read_dir("src").unwrap().count());
    for (file, parts) in files {
        assert!(parts.join("\n") == fs::read_to_string(file).unwrap(), "{file} differs");
    }
}

#[test]
fn each_step_does_what_it_says() {
    let home = tempfile::tempdir().unwrap();
    let mut reader = Reader { folder: home.path().to_owned(), files: BTreeMap::new() };
    let mut surprises = Vec::new();
    for Block { kind, file, text } in blocks() {
        match kind {
            "console" => surprises.extend(commands(text).filter_map(|it| reader.enter(it))),
            "diff" => reader.edit(file, text),
            _ => reader.append(file, text),
        }
    }
    assert!(surprises.is_empty(), "these print something else:\n\n{}", surprises.join("\n"));
}

/// Each command, with its output.
fn commands(console: &str) -> impl Iterator<Item = (&str, &str)> {
    let commands = console.strip_prefix("$ ").unwrap().split("\n$ ");
    commands.map(|it| it.split_once('\n').unwrap_or((it, "")))
}

struct Reader {
    folder: PathBuf,
    files: BTreeMap<&'static str, String>,
}

impl Reader {
    fn append(&mut self, file: &'static str, text: &str) {
        assert!(!file.is_empty(), "this block names no file:\n{text}");
        let text = text.replace(GIT_DEPENDENCY, &format!("path = '{THIS_CRATE}/../..'"));
        let earlier = self.files.get(file).map(|it| format!("{it}\n")).unwrap_or_default();
        self.save(file, earlier + &text);
    }

    fn edit(&mut self, file: &'static str, diff: &str) {
        let without = |mark| -> String {
            let lines = diff.lines().filter(|line| !line.starts_with(mark));
            lines.flat_map(|line| [line.get(1..).unwrap_or_default(), "\n"]).collect()
        };
        let (text, old, new) = (&self.files[file], without('+'), without('-'));
        assert_eq!(text.matches(&old).count(), 1, "this does not fit {file}:\n{diff}");
        self.save(file, text.replace(&old, &new));
    }

    fn save(&mut self, file: &'static str, text: String) {
        let path = self.folder.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, &text).unwrap();
        self.files.insert(file, text);
    }

    /// Gives the command and its output, unless that is as `shown`.
    fn enter(&mut self, (command, shown): (&str, &str)) -> Option<String> {
        if let Some(folder) = command.strip_prefix("cd ") {
            self.folder.push(folder);
            // The versions that were fetched to build this test, so no network is needed.
            fs::copy("../../Cargo.lock", self.folder.join("Cargo.lock")).unwrap();
            return None;
        }
        let output = Command::new("sh")
            .args(["-c", &format!("exec 2>&1; {command}")])
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("tutorial"))
            .envs([("CARGO_NET_OFFLINE", "true"), ("CARGO_TERM_COLOR", "never")])
            .envs([("CARGO_PROFILE_DEV_DEBUG", "false"), ("CARGO_INCREMENTAL", "0")])
            .env_remove("INSTA_UPDATE")
            .env_remove("INSTA_WORKSPACE_ROOT")
            .output()
            .unwrap();
        let output = String::from_utf8_lossy(&output.stdout);
        (!fits(shown.trim_end(), output.trim_end())).then(|| format!("$ {command}\n{output}"))
    }
}

fn fits(shown: &str, output: &str) -> bool {
    let Some((start, later)) = shown.split_once("...") else { return shown == output };
    let Some(rest) = output.strip_prefix(start) else { return false };
    (0..=rest.len()).filter_map(|skipped| rest.get(skipped..)).any(|rest| fits(later, rest))
}

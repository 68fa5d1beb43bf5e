//! What Forkwise says of the examples: the witnesses of `check`, and the suites that it emits.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::ghci;

const JUDGE: &str = "tests/ghc/Judge.hs";

/// The bounds on each search. However much it finds in the time, all must agree.
const BOUNDS: [&str; 4] = ["--budget", "24", "--timeout", "2"];

fn files(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(path) else { return vec![path.into()] };
    let mut all: Vec<_> = entries.flat_map(|entry| files(&entry.unwrap().path())).collect();
    all.sort();
    all
}

fn forkwise(command: &str, file: &Path, flags: &[&str]) -> String {
    let mut forkwise = Command::new(env!("CARGO_BIN_EXE_forkwise"));
    let output = forkwise.arg(command).arg(file).args(BOUNDS).args(flags).output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(0 | 1 | 3)), "{forkwise:?} failed:\n{errors}");
    String::from_utf8(output.stdout).unwrap()
}

/// What asks the judge about the witness in `record`, if it has one.
fn question(record: &Value) -> Option<String> {
    let (call, outcome) = (record["call"].as_str()?, &record["outcome"]);
    let is_property = record["function"].as_str()?.starts_with("prop_");
    Some(match outcome["throws"].as_str() {
        _ if outcome.get("exhausted").is_some() => format!("Judge.hangs ({call})"),
        Some(class) if !is_property => format!("Judge.throws {class:?} ({call})"),
        _ => format!("Judge.refuted ({call})"),
    })
}

#[test]
fn witnesses_and_suites_end_the_same_in_ghc() {
    let folder = tempfile::tempdir().unwrap();
    let (mut script, mut questions) = (String::new(), Vec::new());
    let frameworks = ["hunit", "hspec"].into_iter().cycle();
    for (number, (file, framework)) in
        files(Path::new("examples/haskell")).iter().zip(frameworks).enumerate()
    {
        let suite = folder.path().join(format!("Suite{number}.hs"));
        forkwise(
            "suite",
            file,
            &["--take", "6", "--emit", framework, "-o", suite.to_str().unwrap()],
        );
        script += &format!(":load {suite:?} *{} {JUDGE}\nimport qualified Judge\n", file.display());
        script += questions
            .push_mut(format!("Judge.passes Main.main -- {framework} for {}\n", file.display()));
        script += &format!(":module *{}\nimport qualified Judge\n", module_of(file));
        for line in forkwise("check", file, &["--json"]).lines() {
            if let Some(question) = question(&serde_json::from_str(line).unwrap()) {
                script += questions.push_mut(question + "\n");
            }
        }
    }
    let (output, errors) = ghci(&script, folder.path());
    let verdicts: Vec<_> = output.lines().filter_map(|line| line.strip_prefix("@@ ")).collect();
    assert_eq!(verdicts.len(), questions.len(), "{errors}");
    assert!(questions.len() > 20, "{questions:#?}");
    for (question, verdict) in questions.iter().zip(verdicts) {
        assert_eq!(verdict, "agreed", "{question}{output}{errors}");
    }
}

fn module_of(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let header =
        text.lines().find_map(|line| line.trim_start_matches("> ").strip_prefix("module "));
    header.and_then(|it| it.split(' ').next()).expect("an example has a header").to_owned()
}

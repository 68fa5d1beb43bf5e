//! What scripts rely on in the real process: exit statuses, encodings, pipes and signals.
#![cfg(feature = "patterns")]

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

const APPEND: &str = "append q [d,e] == [a..e]";

fn forkwise(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_forkwise"));
    command.current_dir("examples/patterns").args(args);
    command
}

/// The exit status and the records, of which the last is the summary.
fn records(args: &[&str]) -> (i32, Vec<Value>) {
    let output = forkwise(args).arg("--json").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let records = text.lines().map(|line| serde_json::from_str(line).unwrap());
    (output.status.code().unwrap(), records.collect())
}

fn started(args: &[&str]) -> (Child, BufReader<ChildStdout>) {
    let mut child = forkwise(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    (child, stdout)
}

#[test]
fn the_first_example_prints_two_lines() {
    let output = forkwise(&["solve", "lists.pat", APPEND]).output().unwrap();
    assert_eq!(output.stdout, b"q = [a, b, c]\n1 answer; the search is complete\n");
    assert!(output.stderr.is_empty() && output.status.success());
}

#[test]
fn exit_statuses() {
    let cases: [(&[&str], i32); 12] = [
        (&["run", "lists.pat", "a"], 0),
        (&["run", "lists.pat", "throw a"], 1),
        (&["run", "lists.pat", "a ? b"], 2),
        (&["run", "missing.pat"], 2),
        (&["run", "lists.pat", "--no-such-flag"], 2),
        (&["solve", "lists.pat", "append q [a] == [b]"], 1),
        (&["solve", "lists.pat", "reverse [a]"], 2),
        (&["solve", "ambiguity.pat", "spin 1 == x", "--budget", "5"], 3),
        (&["paths", "lambda/reference.pat", "run", "--budget", "2"], 0),
        (&["check", "peano.pat", "prop_squaresAreEven"], 1),
        (&["check", "peano.pat", "prop_plusZero", "--budget", "5"], 0),
        (&["check", "peano.pat", "prop_plusZero", "--budget", "5", "--prove"], 3),
    ];
    for (args, status) in cases {
        assert_eq!(records(args).0, status, "{args:?}");
    }
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let text =
        format!("-- déjà vu\n{}", fs::read_to_string("examples/patterns/lists.pat").unwrap());
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let saved: [Vec<u8>; 3] = [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into(),
        text.trim_end().replace("  ", "\t").chars().map(|c| c as u8).collect(),
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Mes Réponses.PAT");
    for bytes in saved {
        fs::write(&path, bytes).unwrap();
        let (_, records) = records(&["solve", path.to_str().unwrap(), APPEND]);
        assert_eq!(records[0]["bindings"], json!({ "q": "[a, b, c]" }));
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_search_quietly() {
    let args = ["solve", "ambiguity.pat", "again heads == x", "--all", "--timeout", "0"];
    let (child, mut stdout) = started(&args);
    stdout.read_line(&mut String::new()).unwrap();
    drop(stdout);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

/// The answers come in a burst and the search then goes on for ever, so this also shows that
/// none of them waits in a buffer.
#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_was_found() {
    let query = "spin 1 == x ? 0 < x && x <= 100";
    let args = ["solve", "ambiguity.pat", query, "--all", "--timeout", "0", "--json"];
    let (mut child, mut stdout) = started(&args);
    assert_eq!(stdout.by_ref().lines().take(100).count(), 100);
    let signal = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    let summary: Value = serde_json::from_reader(stdout).unwrap();
    assert_eq!((&summary["results"], &summary["stopped_by"]), (&json!(100), &json!("interrupt")));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[cfg(feature = "z3")]
#[test]
fn each_question_to_z3_is_dumped() {
    let folder = tempfile::tempdir().unwrap();
    let (query, dump) = ("x * x + y * y < 2 * x * y", folder.path().join("smt"));
    let flags = ["--timeout", "0", "--dump-smt", dump.to_str().unwrap()];
    let (_, records) = records(&[&["solve", "numbers.pat", query], &flags[..]].concat());
    let files = fs::read_dir(&dump).unwrap().count();
    assert_eq!(records[records.len() - 1]["solver_calls"], json!(files));
    assert!(fs::read_to_string(dump.join("000001.smt2")).unwrap().contains("check-sat"));
}

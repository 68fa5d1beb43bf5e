//! The limits hold in work that polls nothing, and a write that fails loses no file.
#![cfg(all(target_os = "linux", feature = "patterns"))]

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

/// Starts `forkwise ARGUMENTS` in `folder`, after the shell command `before`.
fn start(folder: &Path, before: &str, arguments: &str) -> Child {
    let script = format!("{before}; exec \"$0\" {arguments}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_forkwise")]).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The status, the output and the messages. Standard input stays open to the end.
fn finish(mut child: Child) -> (i32, String, String) {
    let _open = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn ends(child: Child, status: i32, message: &str) {
    let (found, _, messages) = finish(child);
    assert!(found == status && messages.contains(message), "{found}: {messages}");
}

#[test]
fn loading_ends_at_each_limit() {
    let here = Path::new("examples/patterns");
    let late = start(here, ":", "run /dev/stdin --lang patterns --timeout 0.1");
    ends(late, 2, "loading did not end within the time limit");

    let large = start(here, ":", "replay /dev/zero lists.pat --memory 1");
    ends(large, 2, "loading did not end within the memory limit");

    let mut waiting = start(here, ":", "run /dev/stdin --lang patterns");
    // It is more than a pipe holds, so the command has begun to read when this ends.
    waiting.stdin.as_mut().unwrap().write_all(&[b' '; 1 << 18]).unwrap();
    let signal = format!("kill -INT {}", waiting.id());
    assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    ends(waiting, 130, "loading was interrupted");
}

#[test]
fn printing_ends_at_the_time_limit() {
    let folder = tempfile::tempdir().unwrap();
    let text = "def square n x = if n == 0 then x else square (n - 1) (x * x)\n\
        def pairs n x = if n == 0 then x else pairs (n - 1) (x, x)\n\
        def main = pairs 20 (square 15 3)";
    fs::write(folder.path().join("a.pat"), text).unwrap();
    let (status, output, _) = finish(start(folder.path(), ":", "run a.pat --timeout 0.3 --json"));
    let summary: Value = serde_json::from_str(output.lines().last().unwrap()).unwrap();
    assert_eq!((status, &summary["stopped_by"]), (1, &json!("time")));
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("a.pat"), "def f x = if x < 0 then 0 else x").unwrap();
    fs::write(folder.join("b.pat"), "def f x = x").unwrap();
    let contents = || {
        let entries = [folder.to_owned(), folder.join("notes")].map(|it| it.read_dir().unwrap());
        let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
        paths
            .map(|path| (path.clone(), fs::read(path).ok()))
            .collect::<std::collections::BTreeMap<_, _>>()
    };
    let commands = [
        "suite a.pat -o suite.json",
        "score suite.json a.pat --lcov a.info",
        "paths a.pat f --html a.html",
        "grade a.pat b.pat --csv marks.csv",
        "grade a.pat b.pat --feedback notes",
    ];
    for arguments in commands {
        assert!(finish(start(folder, ":", arguments)).0 < 2, "{arguments}");
    }
    let before = contents();
    for arguments in commands {
        ends(start(folder, "ulimit -f 0", arguments), 2, "cannot write");
        assert!(contents() == before, "{arguments}");
    }
}

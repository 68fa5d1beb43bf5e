//! The limits hold in work that polls nothing, and a write that fails loses no file.
#![cfg(all(target_os = "linux", feature = "patterns"))]

pub mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use common::Desk;
use serde_json::{Value, json};

const FILES: &[(&str, &str)] = &[
    ("a.pat", "def f x = if x < 0 then 0 else x"),
    ("b.pat", "def f x = x"),
    ("spin.pat", "def first x = x\ndef f x = f x"),
    ("spin.txt", "f 1\nfirst"),
    (
        "large.pat",
        "def square n x = if n == 0 then x else square (n - 1) (x * x)\n\
        def pairs n x = if n == 0 then x else pairs (n - 1) (x, x)\n\
        def main = pairs 20 (square 15 3)",
    ),
];

/// Each kind of file that is written.
const WRITERS: [&str; 5] = [
    "suite a.pat -o suite.json",
    "score suite.json a.pat --lcov a.info",
    "paths a.pat f --html a.html",
    "grade a.pat b.pat --csv marks.csv",
    "grade a.pat b.pat --feedback notes",
];

fn start(desk: &Desk, arguments: &str) -> Child {
    let mut command = desk.sh(&format!("exec forkwise {arguments}"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn interrupt(child: &Child) {
    let line = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

/// The status and the messages. Standard input stays open to the end.
fn finish(mut child: Child) -> (Option<i32>, String) {
    let _open = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

/// A desk on which each of the `WRITERS` has written its file.
fn written() -> Desk {
    let desk = Desk::of(FILES);
    WRITERS.iter().for_each(|it| assert!(desk.shell(&format!("forkwise {it}")).status < 2, "{it}"));
    desk
}

#[test]
fn loading_and_printing_end_at_each_limit() {
    let commands = [
        "!mkfifo never; forkwise run never --lang patterns --timeout 0.1",
        "!forkwise replay /dev/zero a.pat --memory 1",
        "!echo main --timeout 0.3 | forkwise repl large.pat",
    ];
    Desk::of(FILES).snapshot("commands", "guard", &commands);
}

#[test]
fn a_command_that_its_guard_ends_has_a_summary() {
    let said = Desk::of(FILES).shell("forkwise run large.pat --timeout 0.3 --json");
    let summary: Value = serde_json::from_str(said.out.lines().last().unwrap()).unwrap();
    assert_eq!((said.status, &summary["stopped_by"]), (1, &json!("time")));
}

#[test]
fn ctrl_c_ends_loading() {
    let desk = Desk::of(&[]);
    let mut waiting = start(&desk, "run /dev/stdin --lang patterns");
    // It is more than a pipe holds, so the command has begun to read when this ends.
    waiting.stdin.as_mut().unwrap().write_all(&[b' '; 1 << 18]).unwrap();
    interrupt(&waiting);
    assert_eq!(finish(waiting), (Some(130), "error: loading was interrupted\n".to_owned()));
}

#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let desk = written();
    let before = desk.contents();
    let others = [
        "!forkwise run a.pat 1 > /dev/full",
        "!echo 1 | forkwise repl a.pat > /dev/full",
        "!forkwise --help > /dev/full",
        "!forkwise suite a.pat -o /dev/full",
    ];
    let limited = WRITERS.map(|arguments| format!("!ulimit -f 0; forkwise {arguments}"));
    let commands = limited.iter().map(String::as_str).chain(others);
    let printed = Vec::from_iter(commands.map(|command| desk.run(command)));
    common::snapshot("commands", "full_disk", &printed.join("\n"));
    assert!(desk.contents() == before);
}

#[cfg(all(feature = "scala", feature = "z3"))]
#[test]
fn a_question_to_z3_is_dumped_wholly_or_not_at_all() {
    let program = "def f(x: Long): Int = if ((x ^ (x << 13)) == 123456789L) 1 else 0";
    let desk = Desk::of(&[("A.scala", program), ("a.txt", "f(1L)")]);
    desk.write("smt/000001.smt2", "old");
    let before = desk.contents();
    for arguments in ["paths A.scala f", "score a.txt A.scala"] {
        let said = desk.shell(&format!("ulimit -f 0; forkwise {arguments} --dump-smt smt"));
        assert!(said.status == 2 && said.err.contains("cannot write smt/00"), "{said:?}");
        assert!(desk.contents() == before);
    }
}

#[test]
fn ctrl_c_before_a_write_leaves_the_old_file() {
    let desk = written();
    let before = desk.contents();
    let mut printed = Vec::new();
    // Each warns of the cost when it has begun, and then never ends.
    for arguments in [
        "suite spin.pat -o suite.json",
        "score spin.txt spin.pat --lcov a.info",
        "check spin.pat f --html a.html",
        "grade spin.pat b.pat --csv marks.csv",
        "suite spin.pat -o new.json",
    ] {
        let endless = "--cost none=1 --steps 0 --timeout 0 --work 1000000000000000";
        let mut child = start(&desk, &format!("{arguments} {endless}"));
        let mut messages = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(messages.next().unwrap().unwrap().contains("`--cost`"));
        interrupt(&child);
        printed
            .push(format!("$ forkwise {arguments}\n^C\n{}\n", messages.last().unwrap().unwrap()));
        assert_eq!(child.wait().unwrap().code(), Some(130), "{arguments}");
        assert!(desk.contents() == before, "{arguments}");
    }
    common::snapshot("commands", "interrupts", &printed.join("\n"));
}

/// The signal is sent once the hidden file is seen, and may still come too late. Either way, the
/// file is never a part of the new one.
#[test]
fn a_signal_during_a_write_leaves_a_whole_file() {
    let desk = written();
    let old = desk.read("a.html");
    desk.write("a.pat", format!("def f x = x -- {}", "long ".repeat(1 << 20)));
    let is_writing = || {
        let mut names = desk.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        names.any(|name| name.to_string_lossy().starts_with(".forkwise"))
    };
    for is_killed in [false, true] {
        desk.write("a.html", &old);
        let mut child = start(&desk, "paths a.pat f --html a.html");
        while !is_writing() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_micros(200));
        }
        match child.try_wait().unwrap() {
            None if is_killed => child.kill().unwrap(),
            None => interrupt(&child),
            Some(_) => {}
        }
        finish(child);
        let page = desk.read("a.html");
        assert!(page == old || page.len() > 5 << 20 && page.ends_with("</html>\n"));
        assert!(!is_writing() || is_killed && page == old);
    }
}

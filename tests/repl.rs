//! The prompt, through a pipe and at a terminal.
#![cfg(all(feature = "patterns", feature = "scala"))]

use std::fs;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

fn forkwise(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_forkwise"));
    command.current_dir("examples/patterns").args(args).env_remove("NO_COLOR");
    command
}

/// All that the prompt writes to either stream when it is given `lines`.
fn piped(args: &[&str], lines: &[&str]) -> String {
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut command = forkwise(args);
    command.stdin(Stdio::piped()).stdout(writer.try_clone().unwrap()).stderr(writer);
    let mut child = command.spawn().unwrap();
    drop(command);
    child.stdin.take().unwrap().write_all(lines.join("\n").as_bytes()).unwrap();
    let mut printed = String::new();
    reader.read_to_string(&mut printed).unwrap();
    assert!(child.wait().unwrap().success(), "{printed}");
    printed
}

#[test]
fn each_kind_of_line() {
    let scripts: [&[&str]; 19] = [
        &["reverse [a, b]"],
        &["append q [d, e] == [a..e]", "a"],
        &["append xs ys == [a, b]", "", "reverse [a]"],
        &["append xs ys == [a, b]", ";", ":all"],
        &["append xs ys == zs --take 2"],
        &[":{", "append [a]", "  [b]", ":}"],
        &[":paths reverse --budget 2"],
        &[":load numbers.pat", ":check prop_needle", ":explain abs 3"],
        &[":l lambda/reference.pat", ":diff lambda/dynamic_scope.pat run"],
        &[":load absent.pat", ":reload", "reverse [a, b]"],
        &["revrse [a]", "reverse [a"],
        &[":chek", ":all", ":show it", ":load 'a"],
        &["reverse [a] --budget 0", "reverse [a]"],
        &[":help", ":functions"],
        &[":load", ":nothing", "reverse [a] --direction sideways"],
        &["quit", "help"],
        &[":diff", ":paths --html a.html", ":replay a.json b", ":load a b"],
        &["def twice xs = append xs xs", "def twice xs = ("],
        &[":quit", "a"],
    ];
    let transcript = |lines: &[&str]| {
        let typed: String = lines.iter().map(|line| format!("> {line}\n")).collect();
        typed + &piped(&["repl", "lists.pat"], lines)
    };
    insta::with_settings!({
        snapshot_path => "../snapshots",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!("repl", scripts.map(transcript).join("\n")) });
}

#[test]
fn one_line_does_not_affect_the_next() {
    let file = tempfile::Builder::new().suffix(".scala").tempfile().unwrap();
    fs::write(&file, "var count = 0\ndef next(): Int = { count += 1; count }").unwrap();
    let printed = piped(&["repl", file.path().to_str().unwrap()], &["next() + next()", "next()"]);
    assert_eq!(printed, "3\n1\n");
}

#[test]
fn it_needs_no_file() {
    assert_eq!(piped(&["repl", "--lang", "scala"], &["List(1, 2).sum"]), "3\n");
}

#[test]
fn a_line_may_ask_for_json() {
    assert!(piped(&["repl", "lists.pat"], &["a --json"]).starts_with(r#"{"type":"result""#));
}

#[cfg(unix)]
mod terminal {
    use rexpect::session::{PtySession, spawn_command};

    use super::*;

    const PATIENCE_MS: Option<u64> = Some(120_000);

    fn start(args: &[&str], state: &tempfile::TempDir, variables: &[(&str, &str)]) -> PtySession {
        let mut command = forkwise(args);
        command.env("TERM", "xterm").env("XDG_STATE_HOME", state.path());
        command.envs(variables.iter().copied());
        spawn_command(command, PATIENCE_MS).unwrap()
    }

    /// Waits for `prompt`, types `keys`, and waits for `reply`.
    fn exchange(terminal: &mut PtySession, prompt: &str, keys: &str, reply: &str) {
        terminal.exp_string(prompt).unwrap();
        terminal.send(keys).and_then(|_| terminal.flush()).unwrap();
        terminal.exp_string(reply).unwrap();
    }

    #[test]
    fn ctrl_c_stops_a_search_and_keeps_the_prompt() {
        let state = tempfile::tempdir().unwrap();
        let mut terminal = start(&["repl", "ambiguity.pat"], &state, &[]);
        for _ in 0..2 {
            exchange(&mut terminal, "ambiguity> ", "spin 1 == x\r", "searching");
            terminal.send_control('c').unwrap();
            terminal.exp_string("the search was interrupted").unwrap();
        }
        exchange(&mut terminal, "ambiguity> ", "20 + 22\r", "42");
        exchange(&mut terminal, "ambiguity> ", "\x04", "");
        terminal.exp_eof().unwrap();
    }

    #[test]
    fn the_prompt_outlives_work_that_polls_nothing() {
        let state = tempfile::tempdir().unwrap();
        let [file, pipe] = ["large.pat", "pipe.pat"].map(|name| state.path().join(name));
        fs::write(
            &file,
            "def square n x = if n == 0 then x else square (n - 1) (x * x)
            def pairs n x = if n == 0 then x else pairs (n - 1) (x, x)",
        )
        .unwrap();
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let mut terminal = start(&["repl", file.to_str().unwrap()], &state, &[]);
        let printing = "pairs 20 (square 15 3) --timeout 0.3\r";
        exchange(&mut terminal, "large> ", printing, "did not end within the time limit");
        exchange(&mut terminal, "large> ", &format!(":load {}\r", pipe.display()), "");
        // This waits until the prompt has begun to read.
        let _writer = fs::File::create(&pipe).unwrap();
        terminal.send_control('c').unwrap();
        terminal.exp_string("loading was interrupted").unwrap();
        exchange(&mut terminal, "large> ", "square 3 2\r", "256");
    }

    #[test]
    fn names_are_completed_and_lines_remembered() {
        let state = tempfile::tempdir().unwrap();
        let mut terminal = start(&["repl", "lists.pat"], &state, &[]);
        exchange(&mut terminal, "lists> ", "rever\t [a, b]\r", "[b, a]");
        exchange(&mut terminal, "lists> ", ":qu\t\r", "");
        terminal.exp_eof().unwrap();
        let mut terminal = start(&["repl", "lists.pat"], &state, &[]);
        exchange(&mut terminal, "lists> ", "\x1B[A\x1B[A\r", "[b, a]");
    }

    #[test]
    fn a_changed_file_counts_only_once_it_is_reloaded() {
        let state = tempfile::tempdir().unwrap();
        let file = state.path().join("it.pat");
        fs::write(&file, "def value = (").unwrap();
        let mut terminal = start(&["repl", file.to_str().unwrap()], &state, &[]);
        terminal.exp_string(":help").unwrap();
        fs::write(&file, "def value = First").unwrap();
        exchange(&mut terminal, "> ", ":r\r", "Loaded");
        fs::write(&file, "def value = Second").unwrap();
        exchange(&mut terminal, "it> ", "value\r", "First");
        exchange(&mut terminal, "it> ", ":reload\r", "Loaded");
        exchange(&mut terminal, "it> ", "value\r", "Second");
    }

    /// The prompt erases the line that it is on.
    #[test]
    fn the_prompt_starts_below_what_a_program_has_printed() {
        let state = tempfile::tempdir().unwrap();
        let mut terminal = start(&["repl", "--lang", "scala"], &state, &[]);
        exchange(&mut terminal, "> ", "print(6 * 7)\r", "42\r\n");
    }

    #[test]
    fn colour_needs_a_terminal_and_respects_no_color() {
        let state = tempfile::tempdir().unwrap();
        for args in [["check", "peano.pat", "prop_squaresAreEven"], ["run", "lists.pat", "("]] {
            let is_coloured = |text: String| text.contains("\x1B[0m");
            assert!(is_coloured(start(&args, &state, &[]).exp_eof().unwrap()));
            assert!(!is_coloured(start(&args, &state, &[("NO_COLOR", "1")]).exp_eof().unwrap()));
            let output = forkwise(&args).output().unwrap();
            assert!(![output.stdout, output.stderr].concat().contains(&0x1B));
        }
    }
}

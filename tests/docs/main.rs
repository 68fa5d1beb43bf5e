//! Each `forkwise` command that a page of the manual shows is run, and each link is followed.
//!
//! A `console` block must print what it shows. An `sh` block shows no output, so it runs in a shell
//! and must meet no error. A page's blocks run in order, in one copy of the examples.
#![cfg(all(
    unix,
    feature = "haskell",
    feature = "odefa",
    feature = "patterns",
    feature = "scala",
    feature = "z3"
))]

#[path = "../common/mod.rs"]
pub mod common;
mod pages;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use common::{Desk, FORKWISE};
use pages::{Block, Page, pages};

/// The tests of `examples/functional` follow it, since it builds a crate of its own.
const TUTORIAL: &str = "docs/tutorial.md";

/// What an `sh` block may need that `scripts/test` does not install.
const OTHER_PROGRAMS: [&str; 3] = ["parallel", "runghc", "dot"];

fn desk(page: &Page) -> Desk {
    let desk = page.folder().map_or_else(|| Desk::of(&[]), |folder| Desk::with(&folder));
    for folder in ["examples", "benches"] {
        desk.copy(folder, folder);
    }
    desk
}

#[test]
fn console_blocks_print_what_they_show() {
    let mut commands = 0;
    for page in pages().iter().filter(|page| page.path != Path::new(TUTORIAL)) {
        let desk = desk(page);
        for Block { text, .. } in page.blocks().filter(|block| block.language == "console") {
            for step in text.strip_prefix("$ ").unwrap().split("\n$ ") {
                let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                let command =
                    command.trim_start_matches("scripts/").trim_start_matches("forkwise ");
                match command.starts_with("repl") {
                    true => converse(&desk, command, shown),
                    false => compare(&desk, command, shown),
                }
                commands += 1;
            }
        }
    }
    assert!(commands > 20);
}

fn compare(desk: &Desk, command: &str, shown: &str) {
    let printed = desk.run(command);
    let lines = printed.lines().skip(1).filter(|line| !line.starts_with("[exit status"));
    assert!(lines.eq(shown.lines()), "the manual shows\n{shown}\nfor\n{printed}");
}

/// Types what follows each prompt in `shown`. A pipe gets no prompts, and only the rest.
fn converse(desk: &Desk, command: &str, shown: &str) {
    let (mut typed, mut replies) = (String::new(), String::new());
    for line in shown.lines() {
        let is_prompt = |(start, _): &(&str, &str)| !start.contains(' ');
        let entry = line.split_once("> ").filter(is_prompt).or_else(|| line.split_once("stop)?"));
        match entry {
            Some((_, entry)) => typed.extend([entry, "\n"]),
            None => replies.extend([line, "\n"]),
        }
    }
    desk.write("typed", typed);
    assert_eq!(desk.shell(&format!("forkwise {command} < typed 2>&1")).out, replies);
}

#[test]
fn shell_blocks_meet_no_error() {
    run_shell_blocks(false);
}

#[test]
#[ignore = "it needs GNU parallel and GHC"]
fn shell_blocks_with_other_programs_meet_no_error() {
    run_shell_blocks(true);
}

/// A desk with the files that `page` shows. The scripts in its `bin` stand in for `sbatch`, and bound
/// and record each `forkwise`.
fn shell_desk(page: &Page) -> Desk {
    let desk = desk(page);
    desk.copy("tests/docs/bin", "bin");
    assert_eq!(desk.shell("chmod +x bin/*").status, 0);
    for Block { file, text, .. } in page.blocks() {
        file.into_iter().for_each(|file| desk.write(file, text));
    }
    desk
}

fn run_shell_blocks(with_others: bool) {
    for page in pages() {
        let is_chosen = |block: &Block| {
            let needs_others = OTHER_PROGRAMS.iter().any(|program| block.runs(program));
            let is_plain = block.language == "sh" && block.file.is_none() && !block.runs("sbatch");
            is_plain && block.runs("forkwise") && needs_others == with_others
        };
        if !page.blocks().any(|block| is_chosen(&block)) {
            continue;
        }
        let desk = shell_desk(&page);
        // A block may start where an earlier one went to, whether or not that one is run.
        let mut moves = String::new();
        for block in page.blocks() {
            if is_chosen(&block) {
                run_in_shell(&desk, &moves, block.text);
            }
            if let Some(line) = block.text.lines().rfind(|line| line.starts_with("cd ")) {
                moves = line.to_owned();
            }
        }
    }
}

fn run_in_shell(desk: &Desk, earlier_move: &str, script: &str) {
    let start = if script.starts_with("cd ") { "" } else { earlier_move };
    desk.write("statuses", "");
    let mut shell = desk.sh(&format!("{start}\n{script}"));
    let output = shell.env("FORKWISE", FORKWISE).output().unwrap();
    let statuses = desk.read("statuses");
    let are_verdicts = statuses.lines().all(|status| ["0", "1", "3"].contains(&status));
    let messages = String::from_utf8_lossy(&output.stderr);
    let is_quiet = ["error", "warning: shard", "sh: "].iter().all(|it| !messages.contains(it));
    assert!(!statuses.is_empty() && are_verdicts && is_quiet, "{script}\n{statuses}{messages}");
}

#[test]
fn the_slurm_script_finds_the_difference() {
    let page = Page::read("docs/scaling.md".as_ref());
    let desk = shell_desk(&page);
    run_in_shell(&desk, "", page.blocks().find(|block| block.runs("sbatch")).unwrap().text);
    assert!(desk.read("slurm-2.out").starts_with("run: differs\n"));
}

#[test]
fn no_command_is_in_a_block_that_is_not_run() {
    for page in pages() {
        let is_other = |block: &Block| !["console", "sh", "toml"].contains(&block.language);
        let mut others = page.blocks().filter(is_other);
        assert!(!others.any(|block| block.runs("forkwise")), "{}", page.path.display());
    }
}

#[test]
#[ignore = "it needs ShellCheck"]
fn shell_blocks_pass_shellcheck() {
    for page in pages() {
        for block in page.blocks().filter(|block| block.language == "sh") {
            let mut command = Command::new("shellcheck");
            // A reader sees for themselves that a `cd` has failed.
            command.args(["--shell=sh", "--exclude=SC2164", "-"]).stdin(Stdio::piped());
            let mut child = command.spawn().unwrap();
            child.stdin.take().unwrap().write_all(block.text.as_bytes()).unwrap();
            assert!(child.wait().unwrap().success(), "{}", page.path.display());
        }
    }
}

#[test]
fn each_link_leads_somewhere_and_the_readme_to_each_page() {
    let pages = pages();
    for page in &pages {
        for link in page.links() {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path =
                if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let has_anchor = || Page::read(&path).anchors().any(|it| it == anchor);
            let is_sound = path.exists() && (anchor.is_empty() || has_anchor());
            assert!(is_sound, "{} links to {link}", page.path.display());
        }
    }
    let is_listed = |page: &Page| pages[0].links().any(|link| page.path == Path::new(link));
    pages[1..].iter().for_each(|page| assert!(is_listed(page), "{}", page.path.display()));
}

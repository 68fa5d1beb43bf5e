//! `suite`, `replay` and `score`, on copies of the programs in `files/`.
#![cfg(all(feature = "patterns", feature = "scala", feature = "z3"))]

use std::fs;

use forkwise::{CommandLine, testing};
use serde_json::Value;
use tempfile::TempDir;

struct Desk(TempDir, CommandLine);

impl Desk {
    fn new() -> Desk {
        let folder = tempfile::tempdir().unwrap();
        for file in fs::read_dir("tests/suites/files").unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        let command_line = CommandLine::new().language::<forkwise_patterns::Patterns>();
        Desk(folder, command_line.language::<forkwise_scala::Scala>())
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// `cat FILE` shows a file.
    fn run(&self, command: &str) -> String {
        match command.strip_prefix("cat ") {
            Some(name) => format!("$ {command}\n{}", self.read(name)),
            None => testing::transcript(&self.1, &self.0, &format!("forkwise {command}")),
        }
    }

    fn score(&self, suite: &str, file: &str) -> Value {
        let printed = self.run(&format!("score {suite} {file} --json"));
        serde_json::from_str(printed.lines().nth(1).unwrap()).unwrap()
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

#[test]
fn a_suite_is_replayed_on_other_versions() {
    Desk::new().snapshot(
        "replay",
        &[
            "suite Shop.scala --budget 1 --per-path 2 -o shop.json",
            "cat shop.json",
            "replay shop.json Shop.scala",
            "replay shop.json Rewritten.scala",
            "replay shop.json Changed.scala",
            "suite Shop.scala discount --also Changed.scala -o shop.json",
            "replay shop.json Changed.scala --json",
            "suite Shop.scala discount --also Changed.scala --minimize --per-path 4 -o shop.json",
            "cat shop.json",
        ],
    );
}

#[test]
fn scores_say_what_is_missed() {
    Desk::new().snapshot(
        "score",
        &[
            "score shop_calls.txt Shop.scala discount cheapest --work 2000 --lcov shop.info",
            "cat shop.info",
            "suite scopes.pat --budget 1 -o scopes.json",
            "score scopes.json scopes.pat lookup clamp --work 2000",
            "score scopes.json scopes.pat clamp --json",
        ],
    );
}

#[test]
fn killing_mutants_leaves_none_missed_and_minimizing_loses_nothing() {
    let desk = Desk::new();
    for file in ["Shop.scala", "scopes.pat lookup clamp"] {
        let scores = ["", "--kill-mutants", "--kill-mutants --minimize"].map(|flags| {
            desk.run(&format!("suite {file} --budget 2 --work 2000 {flags} --force -o it.json"));
            desk.score("it.json", &format!("{file} --work 2000"))
        });
        let [plain, killing, small] = &scores;
        assert_ne!(plain["mutants_missed"], 0, "{plain}");
        assert_eq!(killing["mutants_missed"], 0, "{killing}");
        for key in ["branches_covered", "expressions_covered", "mutants_killed"] {
            assert_eq!(small[key], killing[key], "{key} of {file}");
        }
        assert!(small["tests"].as_u64() < killing["tests"].as_u64());
    }
}

#[test]
fn a_suite_does_not_depend_on_the_order_of_the_search() {
    let desk = Desk::new();
    let texts = ["time-split", "depth-first", "random"].map(|strategy| {
        desk.run(&format!("suite Shop.scala --budget 3 --strategy {strategy} -o it.json"));
        desk.read("it.json")
    });
    assert!(texts[0].lines().count() > 20 && texts.iter().all(|text| *text == texts[0]));
}

#[test]
fn source_is_emitted_for_each_framework() {
    Desk::new().snapshot(
        "emit",
        &[
            "suite Shop.scala --budget 0 --emit junit -o Shop_test.scala",
            "cat Shop_test.scala",
            "suite Shop.scala discount --emit munit -o Shop_test.scala",
            "cat Shop_test.scala",
            "suite Shop.scala discount --emit scalatest -o shop-spec.scala",
            "cat shop-spec.scala",
        ],
    );
}

/// This file must never change: it is what users have stored.
#[test]
fn a_suite_of_format_1_opens_whole() {
    let desk = Desk::new();
    assert!(
        desk.run("replay format-1.json Shop.scala").ends_with("no change; 5 of 5 tests hold\n")
    );
    assert!(
        desk.run("replay format-1.json Changed.scala").contains("3 changes; 2 of 5 tests hold")
    );
}

#[test]
fn bad_input_is_refused_and_nothing_is_lost() {
    let desk = Desk::new();
    let good = desk.read("format-1.json");
    let files = [
        ("later.json", good.replace("\"format\": 1", "\"format\": 2")),
        ("cut.json", good[..150].to_owned()),
        ("merged.json", good.replace("  \"tests\"", "<<<<<<< HEAD\n  \"tests\"")),
        ("edited.json", good.replace("{\"throws\"", "{\"raises\"")),
        ("other.json", "{\"name\": \"shop\"}".to_owned()),
        ("input.txt", "discount(1) --input one".to_owned()),
        ("none.txt", "clamp [1]".to_owned()),
    ];
    files.iter().for_each(|(name, text)| desk.write(name, text));
    desk.snapshot(
        "errors",
        &[
            "replay later.json Shop.scala",
            "replay cut.json Shop.scala",
            "replay merged.json Shop.scala",
            "replay edited.json Shop.scala",
            "replay other.json Shop.scala",
            "replay absent.json Shop.scala",
            "replay shop_calls.txt Shop.scala",
            "replay format-1.json scopes.pat",
            "score input.txt Shop.scala",
            "score none.txt scopes.pat clamp",
            "score format-1.json Changed.scala tax",
            "suite Shop.scala -o later.json",
            "suite Shop.scala -o cut.json",
            "suite Shop.scala -o Changed.scala",
            "suite Shop.scala --emit junit -o Changed.scala",
            "suite Shop.scala --emit hspec -o it.scala",
            "suite scopes.pat --emit junit -o it.scala",
            "suite scopes.pat coin -o it.json",
            "suite Shop.scala discount -o absent/it.json",
            "suite Shop.scala discount -o other.json --force",
        ],
    );
    for (name, text) in &files[..2] {
        assert_eq!(desk.read(name), *text);
    }
}

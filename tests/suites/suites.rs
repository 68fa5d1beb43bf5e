//! `suite`, `replay` and `score`.

use serde_json::Value;

use crate::{Desk, desk};

impl Desk {
    fn score(&self, suite: &str, file: &str) -> Value {
        self.records(&format!("score {suite} {file}")).swap_remove(0)
    }
}

#[test]
fn a_suite_is_replayed_on_other_versions() {
    desk().snapshot(
        "suites",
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
    desk().snapshot(
        "suites",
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
    let desk = desk();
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
    let desk = desk();
    let texts = ["time-split", "depth-first", "random"].map(|strategy| {
        desk.run(&format!("suite Shop.scala --budget 3 --strategy {strategy} -o it.json"));
        desk.read("it.json")
    });
    assert!(texts[0].lines().count() > 20 && texts.iter().all(|text| *text == texts[0]));
}

#[test]
fn source_is_emitted_for_each_framework() {
    desk().snapshot(
        "suites",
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
    let desk = desk();
    assert!(
        desk.run("replay format-1.json Shop.scala").ends_with("no change; 5 of 5 tests hold\n")
    );
    assert!(
        desk.run("replay format-1.json Changed.scala").contains("3 changes; 2 of 5 tests hold")
    );
}

#[test]
fn bad_input_is_refused_and_nothing_is_lost() {
    let desk = desk();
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
        "suites",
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

/// Each of these mutants gives the same outcome on any one call that meets the preconditions.
#[test]
fn a_mutant_that_some_test_could_kill_is_not_equivalent() {
    let desk = desk();
    desk.write(
        "State.scala",
        "object State {
           private var count = 0
           def bump(): Unit = { count += 1 }
           def counter(): () => Int = { var n = 0; () => { val old = n; n += 1; old } }
           def positive(n: Int): Int = { require(n > 0); n }
           def cap(n: Int): Int = { var m = n; if (m > 10) m = 10; m }
         }",
    );
    desk.write("one.txt", "positive(1)");
    let score = desk.score("one.txt", "State.scala --work 4000");
    let survivors = score["survivors"].as_array().unwrap().iter();
    let proved = survivors.filter(|it| it["verdict"] == "equivalent").map(|it| &it["code"]);
    assert_eq!(Vec::from_iter(proved), ["m > 10"]);
}

#[test]
fn a_check_that_an_operator_makes_is_no_branch_and_has_no_mutant() {
    let desk = desk();
    desk.write("Div.scala", "object Div { def div(n: Int, d: Int): Boolean = n / d != 7 }");
    desk.write("one.txt", "true");
    let score = desk.score("one.txt", "Div.scala --work 2000");
    let text = |it: &Value| format!("{} [{}]", it["code"], it["mutant"]).replace('"', "");
    let mutants = Vec::from_iter(score["survivors"].as_array().unwrap().iter().map(text));
    let all = [
        "n / d != 7 [negated]",
        "n / d [* for /]",
        "n [d in its place]",
        "d [n in its place]",
        "7 [8 for 7]",
        "7 [0 for 7]",
    ];
    assert_eq!(mutants, all);
    assert_eq!(score["branches"], 0);
}

#[test]
fn depth_and_work_bound_a_suite_and_say_so() {
    let desk = desk();
    let summary = |flags: &str| {
        desk.records(&format!("suite Shop.scala cheapest {flags} -o it.json")).pop().unwrap()
    };
    // One list of each length, with each outcome of its comparisons.
    for (depth, tests) in [(0, 2), (1, 4), (2, 8)] {
        let summary = summary(&format!("--depth {depth}"));
        assert_eq!((&summary["stopped_by"], &summary["results"]), (&"depth".into(), &tests.into()));
    }
    assert_eq!(summary("--work 300")["stopped_by"], "work");
    assert_eq!(summary("--work 300"), summary("--work 300 --jobs 1"));
}

#[cfg(feature = "haskell")]
#[test]
fn a_lazy_language_has_the_same_commands() {
    let desk = desk();
    desk.write("class/late.hs", desk.read("Lazy.hs").replace("x <= y", "x <= y + 1"));
    desk.snapshot(
        "suites",
        "lazy",
        &[
            "suite Lazy.hs --take 3 -o lazy.json",
            "score lazy.json Lazy.hs --work 4000",
            "grade Lazy.hs class",
            "show summary Lazy.hs",
        ],
    );
}

//! `show summary` and `--compose`.

use crate::{Desk, desk};

#[test]
fn summaries_leave_calls_unexpanded() {
    desk().snapshot(
        "suites",
        "summaries",
        &[
            "show summary Shop.scala",
            "show summary scopes.pat lookup",
            "show summary Shop.scala cheapest --take 1 --json",
            "show summary Shop.scala cheap",
        ],
    );
}

#[test]
fn composing_gives_the_same_suite_and_counts_what_it_reuses() {
    let desk = Desk::with("benches/scala");
    let suite = |flags: &str| {
        let command = format!("suite Interpreter.scala run --budget 4 {flags} -o it.json");
        (desk.records(&command).pop().unwrap()["summaries_reused"].as_u64(), desk.read("it.json"))
    };
    let calls = |text: &str| -> Vec<String> {
        text.lines().filter_map(|line| Some(line.split_once("\"condition\"")?.0.into())).collect()
    };
    let ((unused, plain), (reused, composed)) = (suite(""), suite("--compose"));
    assert!(unused.is_none() && reused > Some(0) && calls(&plain).len() > 10);
    assert_eq!(calls(&composed), calls(&plain));
}

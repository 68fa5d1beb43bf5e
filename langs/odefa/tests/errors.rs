//! A snapshot of each error message, beside the source that causes it.

use forkwise_core::{Program, Source};
use forkwise_odefa::Odefa;

fn snapshot(extension: &str, sources: &[&str]) {
    let case = |text: &&str| {
        let source = Source::new(format!("test.{extension}"), *text);
        let error = Program::parse::<Odefa>(&[source]).expect_err("an error");
        format!("{}\n=> {error}\n", &text[..text.len().min(80)])
    };
    let text = sources.iter().map(case).collect::<Vec<_>>().join("\n");
    snapshot_of(&format!("{extension}_errors"), &text);
}

fn snapshot_of(name: &str, text: &str) {
    insta::with_settings!({
        snapshot_path => "../../../snapshots/odefa",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}

#[test]
fn clauses() {
    snapshot(
        "odefa",
        &[
            "# nothing",
            "x = x",
            "total = 1; y = totl",
            "f = fun x -> ( y = x ); z = y",
            "x = 1; x = 2",
            "f = fun x -> ( a = x ); g = fun x -> ( b = x )",
            "x = 1; y = x + 1",
            "x = 1; y = x 1",
            "x = 1; y = x\nz = y",
            "x = 1; y = x + x + x",
            "x = true; y = x ? ( a = 1 )",
            "f = fun x -> ( )",
            "x = 1; y = x ~ 1",
            "x = 1; r = {a = x, a = x}",
            "x = (",
        ],
    );
}

#[test]
fn natural() {
    snapshot(
        "natodefa",
        &[
            "# nothing",
            "let x = 1",
            "let x = 1; x",
            "let rec x = 1 in x",
            "let rec f x = 1 with f y = 2 in f",
            "let double x = x + x in duoble 1",
            "if input = 1 then 1 else 2",
            "if true then 1",
            "1 > 2",
            "1 != 2",
            "true && false",
            "let x' = 1 in x'",
            "1 \u{2212} 2",
            "fun -> 1",
            "fun x 1",
            "{1}",
            "(1 + 2",
            "1 + 2)",
            "{a = 1 b = 2}",
            "{a = 1}.",
            "- input",
            &"(".repeat(60_000),
            &"9".repeat(1_300_000),
        ],
    );
}

#[test]
fn a_program_is_one_file() {
    let files = ["a.odefa", "b.odefa"].map(|name| Source::new(name, "x = 1"));
    let error = Program::parse::<Odefa>(&files).expect_err("an error");
    snapshot_of("two_files", &format!("a.odefa: x = 1\nb.odefa: x = 1\n=> {error}"));
}

#[test]
fn unknown_records_have_few_labels() {
    let tests = (0..11).map(|n| format!("t{n} = r ~ {{l{n} = int}}; "));
    let text = format!("r = 1; {}last = 0", String::from_iter(tests));
    let source = Source::new("a.odefa", &*text);
    let error = Program::parse::<Odefa>(&[source]).unwrap().query("x == 1").expect_err("an error");
    snapshot_of("many_labels", &format!("{text}\nx == 1\n=> {error}"));
}

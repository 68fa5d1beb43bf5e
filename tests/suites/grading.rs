//! `grade`.

use serde_json::Value;

use crate::{Desk, desk};

const TREE: &str = "sealed trait Tree; case object Tip extends Tree
    case class Fork(left: Tree, key: Int, right: Tree) extends Tree";

const SIZE: &str = "def size(t: Tree): Int =
    t match { case Tip => 0; case Fork(l, _, r) => size(l) + 1 + size(r) }";

/// A desk with `Ref.scala` and the `class`. Each text is the body of an object.
fn class(reference: &str, class: &[(&str, &str)]) -> Desk {
    let desk = desk();
    desk.write("Ref.scala", format!("object Work {{ {reference} }}"));
    for (name, body) in class {
        desk.write(format!("class/{name}.scala"), format!("object Work {{ {body} }}"));
    }
    desk
}

impl Desk {
    fn grades(&self, arguments: &str) -> Vec<Value> {
        let mut records = self.records(&format!("grade {arguments}"));
        records.retain(|record| record["type"] == "grade");
        records
    }

    fn verdicts(&self, arguments: &str) -> Vec<String> {
        let verdict = |record: &Value| record["verdict"].as_str().unwrap().to_owned();
        self.grades(arguments).iter().map(verdict).collect()
    }
}

#[test]
fn a_submission_may_be_laid_out_as_its_author_likes() {
    let desk = class(&format!("{TREE}\n{SIZE}"), &[]);
    let reordered = "sealed abstract class T; case class Fork(a: T, b: Int, c: T) extends T
        case object Tip extends T
        private def go(t: T, n: Int): Int =
          t match { case Fork(a, _, c) => go(a, go(c, n + 1)); case _ => n }
        def size(t: T) = go(t, 0)";
    desk.write("class/a.scala", format!("package hw.one\nobject Mine {{ {reordered} }}"));
    desk.write("class/b/src/Tree.scala", TREE);
    desk.write("class/b/src/Size.scala", format!("object Size {{ {SIZE} }}"));
    desk.write("class/b/__MACOSX/Size.scala", "\0");
    desk.write("class/c.scala", format!("object W {{ {TREE}\n{} }}", SIZE.replace("size(r)", "0")));
    desk.write("class/d.scala", format!("object W {{ {TREE}\n{SIZE} }}").replace("Tip", "Leaf"));
    for stray in [".DS_Store", "._a.scala", "__MACOSX/a.scala", ".git/e.scala", "f.zip"] {
        desk.write(format!("class/{stray}"), "\0");
    }
    desk.snapshot("suites", "layouts", &["grade Ref.scala class --work 4000"]);
}

#[test]
fn a_broken_submission_costs_only_its_own_row() {
    let bodies = [
        ("deep", "def twice(n: Int): Int = 1 + twice(n)"),
        ("endless", "def twice(n: Int): Int = { while (n == 3) {}; 2 * n }"),
        ("greedy", "def twice(n: Int): Int = { var b = BigInt(2); while (true) b *= b; 0 }"),
        ("lacking", "def twise(n: Int): Int = 2 * n"),
        ("mistyped", "def twice(n: Int, m: Int): Int = n + m"),
        ("random", "def twice(n: Int): Int = n + new java.util.Random().nextInt()"),
        ("right", "def twice(n: Int): Int = n + n"),
        ("unfinished", "def twice(n: Int): Int = ???"),
        ("unparsed", "def twice(n: Int): Int = (n"),
    ];
    let desk = class("def twice(n: Int): Int = 2 * n", &bodies);
    desk.write("class/binary.scala", "\x7FELF\0\0\0");
    desk.write("class/empty/notes.txt", "");
    desk.snapshot(
        "suites",
        "broken",
        &["grade Ref.scala class --work 4000 --steps 20000 --memory 16"],
    );
}

#[test]
fn a_verdict_depends_on_no_other_submission_and_on_no_number_of_workers() {
    let desk = Desk::with("examples/class");
    let together = desk.grades("Reference.scala submissions --work 4000 --jobs 3");
    assert_eq!(together, desk.grades("Reference.scala submissions --work 4000 --jobs 1"));
    for record in &together[..3] {
        let alone = desk.grades(&format!("Reference.scala {} --work 4000", record["file"]));
        assert_eq!(alone, std::slice::from_ref(record));
    }
}

#[test]
fn one_mistake_is_one_group_however_it_is_written() {
    let bodies = [
        ("a", "def larger(x: Int, y: Int) = if (x - y > 0) x else y"),
        ("b", "def larger(x: Int, y: Int) = x"),
        ("c", "def larger(p: Int, q: Int) = { var r = p; if (q > r) r = p; r }"),
    ];
    let desk = class("def larger(x: Int, y: Int): Int = if (x > y) x else y", &bodies);
    let summary = desk.records("grade Ref.scala class").pop().unwrap();
    let groups = summary["mistakes"].as_array().unwrap().iter().map(|it| it["files"].to_string());
    let all = [r#"["class/b.scala","class/c.scala"]"#, r#"["class/a.scala"]"#];
    assert_eq!(Vec::from_iter(groups), all);
}

#[test]
fn agreeing_with_any_reference_is_enough() {
    let bodies = [("down", "def half(n: Int) = n >> 1"), ("off", "def half(n: Int) = n / 2 + 1")];
    let desk = class("def half(n: Int): Int = n / 2", &bodies);
    desk.write("Floor.scala", "object Floor { def half(n: Int): Int = n >> 1 }");
    assert_eq!(desk.verdicts("Ref.scala class"), ["differs", "differs"]);
    assert_eq!(desk.verdicts("Ref.scala class --ref Floor.scala"), ["equivalent", "differs"]);
}

#[test]
fn given_definitions_are_added_but_not_graded() {
    let is_tip = "def isTip(t: Tree) = t == Tip";
    let desk = class(is_tip, &[("uses", is_tip)]);
    desk.write("class/copies.scala", format!("{TREE}\nobject Work {{ {is_tip} }}"));
    desk.write("class/Given.scala", format!("{TREE}\nobject Given {{ def one = 1 }}"));
    let grades = desk.grades("Ref.scala class --with class/Given.scala");
    let marks = grades.iter().map(|it| (it["verdict"].as_str(), it["passed"].as_u64()));
    assert_eq!(Vec::from_iter(marks), [(Some("equivalent"), Some(1)); 2]);
}

#[test]
fn slow_is_not_wrong_and_hidden_state_is_not_proved() {
    let counting = "def big(n: Int) = { var i = 0; while (i < n) i += 1; i > 50000 }";
    let desk = class("def big(n: Int): Boolean = n > 50000", &[("counts", counting)]);
    assert_eq!(desk.verdicts("Ref.scala class --work 4000 --steps 10000"), ["undecided"]);

    let bump = "private var count = 0; def bump(): Unit = { count += 1 }";
    let desk = class(bump, &[("down", &bump.replace('+', "-"))]);
    assert_eq!(desk.verdicts("Ref.scala class"), ["undecided"]);
}

#[test]
fn the_sheet_holds_no_formula_and_a_note_nothing_of_the_reference() {
    let reference = r#"private def secret(n: Int): Int = throw new Error("confidential")
        def check(n: Int): Int = if (n == 0) secret(n) else n"#;
    let bodies = [("=1+1", "def check(n: Int) = n"), ("@b", "def check(n: Int): Int = ???")];
    let desk = class(reference, &bodies);
    desk.snapshot(
        "suites",
        "marks",
        &[
            "grade Ref.scala class --csv marks.csv --feedback notes",
            "cat marks.csv",
            "cat notes/=1+1.txt",
            "cat notes/@b.txt",
            "grade Ref.scala class --feedback class",
            "grade Ref.scala class --csv Ref.scala",
            "grade Ref.scala class --function chek",
            "grade Ref.scala notes",
        ],
    );
    let notes = desk.read("notes/=1+1.txt") + &desk.read("notes/@b.txt");
    assert!(["secret", "confidential", "Ref.scala"].iter().all(|word| !notes.contains(word)));
}

#[test]
fn the_pattern_language_is_graded_alike() {
    let desk = Desk::with("examples/patterns");
    let grades = desk.grades("lambda/reference.pat lambda --function run --work 40000");
    let wrong = grades.iter().filter(|it| it["verdict"] == "differs").map(|it| &it["file"]);
    let names = ["argument_in_scope", "dynamic_scope", "empty_closure"];
    assert_eq!(
        Vec::from_iter(wrong),
        Vec::from_iter(&names.map(|it| Value::from(format!("lambda/{it}.pat"))))
    );
}

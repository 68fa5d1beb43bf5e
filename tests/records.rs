//! The keys of every kind of JSON record.
#![cfg(all(
    feature = "haskell",
    feature = "odefa",
    feature = "patterns",
    feature = "scala",
    feature = "z3"
))]

pub mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::Desk;
use serde_json::Value;

const FILES: &[(&str, &str)] = &[
    (
        "a.pat",
        "def sign x = if x < 0 then throw Negative else 1 / x
        def size xs = case xs of | [] -> 0 | _ :: rest -> 1 + size rest end
        def twice x = sign x + sign x
        def coin x = 1 ? throw Tails
        def mistyped x = [x] + 1
        def spin x = spin x
        def prop_none x = false
        query size xs == 1",
    ),
    ("b.pat", "def sign x = x\ndef size xs = throw Up\ndef more x = x"),
    ("class/broken.pat", "def"),
    ("class/wrong.pat", "def sign x = 7\ndef twice x y = x"),
    (
        "A.scala",
        r#"object A {
        def adder(n: Int): Int => Int = _ + n
        def loud(n: Int): Int = { println(n); if (n == 1) sys.error("one") else n }
        var count = 0
        def next(): Int = { count += 1; count }
        def order(n: Int): Int = Set(1, 2, 3, 4, 5).head / n
    }"#,
    ),
    (
        "B.scala",
        "object A { def adder(n: Int): Int => Int = _ => 7; def next() = { println(); 1 } }",
    ),
    (
        "A.hs",
        "both :: Bool -> Bool -> Bool\nboth a b = a && b\n\
        firsts :: [Int] -> [Int]\nfirsts xs = [first xs]\nfirst (x : _) = x",
    ),
    ("B.hs", "both :: Bool -> Bool -> Bool\nboth a b = b && a"),
    ("a.natodefa", "let x = input in if x == 3 then (let three = 1 in three) else 1 / x"),
    ("b.natodefa", "input + 9"),
    ("calls.txt", "sign 1"),
];

/// Between them they give every key.
const COMMANDS: &[&str] = &[
    "run a.pat 'sign 0'",
    "run a.pat 'mistyped 0'",
    "run a.pat 'spin 0' --steps 10",
    "run A.scala 'loud(1)'",
    "run A.scala 'loud(2)'",
    "solve a.pat --take 1",
    "solve a.pat 'x != A'",
    "solve a.natodefa 'input == x' --take 1",
    "solve A.scala 'order(x) == 1' --take 1",
    "paths a.pat coin",
    "paths a.natodefa main",
    "paths A.scala order",
    "paths A.hs both --partial",
    "paths a.pat twice --compose --budget 3",
    "paths Interpreter.scala run --budget 6 --count --profile",
    "check a.pat coin size mistyped --budget 2",
    "check a.pat spin prop_none --steps 100",
    "check a.natodefa",
    "check A.scala loud order next",
    "check A.hs firsts",
    "check A.hs both",
    "diff a.pat b.pat --budget 2",
    "diff A.scala B.scala adder next",
    "diff A.hs B.hs both --partial",
    "reach a.natodefa three",
    "reach a.pat --all --from sign",
    "explain a.pat 'sign 1'",
    "explain a.pat 'twice 1' --direction backward",
    "show tree a.pat sign",
    "show cfg a.pat sign",
    "show summary a.pat twice",
    "suite a.pat sign size twice --take 3 -o a.json",
    "replay a.json b.pat",
    "suite A.scala adder -o A.json",
    "replay A.json B.scala",
    "suite a.natodefa -o input.json",
    "replay input.json b.natodefa",
    "score calls.txt a.pat sign --work 2000",
    "grade a.pat class --function sign --function size --function twice --work 2000",
    "grade A.scala B.scala --function next",
];

/// The keys of these are the user's own names.
const MAPS: [&str; 2] = [".bindings", ".example"];

/// By its path, the kinds of value that each key has had.
type Keys = BTreeMap<String, BTreeSet<&'static str>>;

fn gather(path: String, value: &Value, keys: &mut Keys) {
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "Boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(items) => {
            return items.iter().for_each(|item| gather(format!("{path}[]"), item, keys));
        }
        Value::Object(object) => {
            let is_map = MAPS.iter().any(|map| path.ends_with(map));
            let key = |key| if is_map { "*" } else { key };
            return object
                .iter()
                .for_each(|(it, value)| gather(format!("{path}.{}", key(it)), value, keys));
        }
    };
    keys.entry(path).or_default().insert(kind);
}

/// Scripts rely on each line of this snapshot, so lines may only be added.
#[test]
fn keys_stay_and_are_in_the_manual() {
    let (desk, mut keys) = (Desk::of(FILES), Keys::new());
    desk.write("Interpreter.scala", include_str!("../benches/scala/Interpreter.scala"));
    for command in COMMANDS {
        let (records, verb) = (desk.records(command), command.split(' ').next().unwrap());
        assert_eq!(records.last().unwrap()["type"], "summary", "{command}");
        for mut record in records {
            let kind = record.as_object_mut().unwrap().remove("type").unwrap();
            gather(format!("{verb} {}", kind.as_str().unwrap()), &record, &mut keys);
        }
    }
    let line = |(path, kinds): (&String, &BTreeSet<_>)| {
        format!("{path}: {}", Vec::from_iter(kinds.iter().copied()).join(" or "))
    };
    common::snapshot("", "keys", &Vec::from_iter(keys.iter().map(line)).join("\n"));

    let manual = [include_str!("../docs/commands.md"), include_str!("../docs/suites.md")].concat();
    for key in keys.keys().flat_map(|path| path.split([' ', '.']).skip(1)).filter(|it| *it != "*") {
        let key = key.trim_end_matches("[]");
        let is_told =
            ['`', '"'].iter().any(|quote| manual.contains(&format!("{quote}{key}{quote}")));
        assert!(is_told, "the manual lacks `{key}`");
    }
}

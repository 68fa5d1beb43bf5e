//! What stops a program that loads, beside a source that meets it.

use forkwise_core::{Bounds, Oracle, Outcome, Program, Source};

use crate::Haskell;

/// Compares `text` with the file `name` in `snapshots/haskell`.
pub(crate) fn snapshot(name: &str, text: String) {
    insta::with_settings!({
        snapshot_path => "../../../snapshots/haskell",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}

/// Why `f` gives no value.
fn obstacle(source: &str) -> String {
    let program = Program::parse::<Haskell>(&[Source::new("Main.hs", source)]).unwrap();
    let run = program.expression("f").unwrap().run(&[], Oracle::default(), &Bounds::default());
    match run.outcome {
        Outcome::Unsupported(what) => format!("unsupported: {what}"),
        Outcome::Throws(error, _) => {
            let message = program.error_message(&error).unwrap_or_default();
            format!("throws {}: {message}", program.show_error(&error))
        }
        other => panic!("{source}\nran, with {other:?}"),
    }
}

#[test]
fn obstacles_name_their_cause() {
    let sources = [
        "data S = forall a. Show a => S a\nf = case S 1 of S a -> show a",
        "foreign import ccall \"sin\" sine :: Double -> Double\nf = sine 1",
        "data R = A | B { x :: Int }\nf = x A",
        "data T = A deriving (Enum, Show)\nf = succ A",
        "[f] = [] :: [Int]",
        "f | False = ()",
        "f = if | False -> ()",
        "f = case 1 of 2 -> ()",
        "{-# LANGUAGE OverloadedStrings #-}\nimport Data.Text\nf = \"a\" :: Text",
        "import Graphics\nf = draw 1",
        "data R = R { x :: Int }\nf = x R {}",
        "f = do { [x] <- return \"\"; print x }",
        "g :: Show a => Int -> a -> String\ng n a = if n == 0 then show a else g (n - 1) [a]\nf = g 100 ()",
        "class C a where m :: a\ninstance C Int\nf = m :: Int",
        "f = (\\ ~(Just x) -> x) Nothing :: ()",
        "g :: (forall a. Show a => a -> String) -> String\ng h = h 1\nf = g show",
        "f = readFile \"a\"",
        "data R = A | B { x :: Int }\nf = (A) { x = 1 }",
    ];
    snapshot("obstacles", sources.map(|it| format!("{it}\n=> {}\n", obstacle(it))).join("\n"));
}

#[test]
fn a_literate_file_must_have_whole_code() {
    let report = ["f = 1", "\\begin{code}\nf = 1"].map(|text| {
        let error = Program::parse::<Haskell>(&[Source::new("Main.lhs", text)]).unwrap_err();
        format!("{text}\n=> {error}\n")
    });
    snapshot("literate_errors", report.join("\n"));
}

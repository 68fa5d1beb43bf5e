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
        "data S a = Show a => S a\ng :: S a -> ()\ng (S a) = a\nf = g (S 1)",
        "data S = forall a. Show a => S a\nf = show (case S 1 of S a -> a)",
        "data S = forall a. S { n :: Int, x :: a }\nf = n (S 1 ()) { n = 2 }",
        "import Data.Set\nf = member 1 (fromAscList [2, 1])",
        "import Data.Set\ng :: [a] -> Set a\ng = fromDistinctAscList\nf = g [1, 2]",
        "f = truncate (0 / 0) :: Int",
        "(f, g) | False = ((), ())",
        "data T = T\ninstance Foldable Maybe' where { foldr _ z _ = z; unknown = 1 }\ndata Maybe' a = N\nf = length N",
        "import Data.Time (Day)\nf = show (undefined :: Day)",
        "import Data.Time (Day)\nf = not (undefined :: Day)",
        "foreign import prim \"nothing\" f :: Int",
        "foreign import ccall \"sin\" sine :: Double -> Double\nf = sine 1",
        "data R = A | B { x :: Int }\nf = x A",
        "data T = A deriving (Enum, Show)\nf = succ A",
        "[f] = [] :: [Int]",
        "f | False = ()",
        "f = if | False -> ()",
        "f = case 1 of 2 -> ()",
        "{-# LANGUAGE OverloadedStrings #-}\nimport Data.Text\nf = toUpper \"ß\"",
        "import Graphics\nf = draw 1",
        "data R = R { x :: Int }\nf = x R {}",
        "f = do { [x] <- return \"\"; print x }",
        "g :: Show a => Int -> a -> String\ng n a = if n == 0 then show a else g (n - 1) [a]\nf = g 100 ()",
        "class C a where m :: a\ninstance C Int\nf = m :: Int",
        "f = (\\ ~(Just x) -> x) Nothing :: ()",
        "g :: (forall a. Show a => a -> String) -> String\ng h = h 1\nf = g show",
        "{-# LANGUAGE NumDecimals #-}\nf = length 1e3 + not 1e3",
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

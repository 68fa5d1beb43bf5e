//! Call by need, and how Haskell's arguments are made and its results compared.
#![cfg(all(feature = "haskell", feature = "z3"))]

use std::fs;

use forkwise::{CommandLine, testing};

/// What the last of `commands` prints, in a folder of `files`.
fn printed(files: &[(&str, &str)], commands: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let command_line = CommandLine::new().language::<forkwise_haskell::Haskell>();
    let run =
        |command| testing::transcript(&command_line, folder.path(), &format!("forkwise {command}"));
    let last = commands.iter().map(run).collect::<Vec<_>>().pop().unwrap();
    last.split_once('\n').unwrap().1.to_owned()
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

#[track_caller]
fn assert_checks(program: &str, flags: &str, parts: &[&str]) {
    assert_has(&printed(&[("M.hs", program)], &[&format!("check M.hs {flags}")]), parts);
}

const LAZY: &str = "
doubled :: Int -> Integer
doubled 0 = 1
doubled n = let half = doubled (n - 1) in half + half
fibs = 0 : 1 : zipWith (+) fibs (tail fibs) :: [Integer]
data Strict = Strict !Int Int
data Pair = Pair {left :: Int, (<+>) :: Maybe Double} | Int :* Int
infixl 7 :*
";

fn value(expression: &str, flags: &str) -> String {
    let text = printed(&[("M.hs", LAZY)], &[&format!("run M.hs '{expression}' {flags}")]);
    text.lines().next().unwrap().to_owned()
}

#[test]
fn a_binding_is_evaluated_once() {
    assert_eq!(value("doubled 70", "--steps 500"), "1180591620717411303424");
    assert_eq!(value("fibs !! 80", "--steps 2000"), "23416728348467685");
}

#[test]
fn only_what_is_demanded_is_evaluated() {
    assert_eq!(value("(length [undefined, 1 `div` 0], let (a, b) = undefined in 0)", ""), "(2,0)");
    assert_eq!(value("case Strict 1 undefined of Strict n _ -> n", ""), "1");
    for strict in ["case Strict undefined 1 of Strict _ n -> n", "undefined `seq` 1"] {
        assert_has(&value(strict, ""), &["throws ErrorCall", "Prelude.undefined"]);
    }
}

#[test]
fn bindings_may_be_cycles() {
    let mutual = "let { xs = 0 : f ys; ys = 1 : xs; f (a : b) = a + 1 : b } in take 5 xs";
    assert_eq!(value(mutual, ""), "[0,2,0,2,0]");
    assert_has(&value("let n = n + 1 in n :: Int", "--steps 0"), &["does not end"]);
}

#[test]
fn recursion_may_be_deep() {
    assert_eq!(value("foldr (+) 0 [1 .. 20000 :: Int]", ""), "200010000");
}

#[test]
fn a_long_list_is_walked_in_little_memory() {
    assert_eq!(value("length (filter even [1 .. 200000 :: Int])", "--memory 2"), "100000");
}

#[test]
fn values_are_written_as_show_writes_them() {
    let all =
        r#"(Pair (-1) (Just 0.1), Just ((-2) :* 3), "", ["\1234\&5"], Left () :: Either () Int)"#;
    assert_eq!(
        value(all, ""),
        r#"(Pair {left = -1, (<+>) = Just 0.1},Just ((-2) :* 3),"",["\1234\&5"],Left ())"#
    );
}

#[test]
fn faults_are_grouped_by_place() {
    let program = "f :: Int -> Int\nf n | n == 1 = error \"one\"\n    | n < 0 = 1 `div` (n + 2)\n    | n > 5 = 0";
    let parts = [
        "f 1\n    throws ErrorCall at M.hs:2",
        "f (-2)\n    throws ArithException",
        "f 0\n    throws PatternMatchFail",
    ];
    assert_checks(program, "--take 9", &parts);
}

#[test]
fn a_fault_of_a_maker_is_not_blamed_on_its_user() {
    let program = "module M (Box, box, open) where\ndata Box = Box (Maybe Int)\n\
        box n = Box (Just (1 `div` n))\nopen (Box m) = maybe 0 (+ 1) m";
    assert_checks(program, "", &["box: fails\n    box 0", "open: holds"]);
}

#[test]
fn abstract_values_come_out_of_lists_and_from_other_modules() {
    let files = [
        (
            "A/Key.hs",
            "module A.Key (Key, keys, code) where\nnewtype Key = Key Int\nkeys = [Key 1, Key 7]\ncode (Key n) = n",
        ),
        ("A/Use.hs", "module A.Use where\nimport A.Key\nuse k = 1 `div` (code k - 7)"),
        (
            "Secret.hs",
            "module Secret (Pin, pin, digits) where\nnewtype Pin = Pin Int\npin :: Pin -> Int -> Pin\npin _ = Pin\ndigits (Pin n) = 1 `div` n",
        ),
        ("Seed.hs", "module Seed where\nimport Secret\nseed = pin undefined 0"),
    ];
    assert_has(&printed(&files, &["check A/Use.hs"]), &["use (keys !! 1)", "1 fails;"]);
    let with = printed(&files, &["check Secret.hs digits --with Seed.hs"]);
    assert_has(&with, &["digits seed"]);
}

#[test]
fn what_cannot_be_tried_in_full_is_never_proved() {
    let program = "half :: Double -> Double\nhalf x = x / 2\nadders :: Int -> [Int -> Int]\nadders n = [div n]";
    assert_checks(program, "", &["half: undecided", "adders: undecided"]);
}

#[test]
fn generators_run_on_unknowns() {
    let program = "import Test.QuickCheck\n\
        prop_dice = forAll (vectorOf 2 (choose (1, 6 :: Int))) $ \\ns -> sum ns /= 12\n\
        prop_small = forAll (elements \"ab\") (< 'c')\n\
        prop_either = forAll (elements \"ab\") (< 'b') .||. True";
    assert_checks(program, "", &["falsified by [6,6]", "prop_small: holds", "prop_either: holds"]);
}

const VERSIONS: [(&str, &str); 2] = [
    (
        "Old.hs",
        "module M (Bag, none, add, drain, items, first, pick) where\ndata Bag = Bag [Int]\n\
         none = Bag []\nadd x (Bag xs) = Bag (x : xs)\ndrain (Bag _) = none\nitems (Bag xs) = xs\n\
         first a b = b `seq` (a :: Bool)\npick a b = a && b",
    ),
    (
        "New.hs",
        "module M (Bag, none, add, items, first, pick) where\ndata Bag = None | More Int Bag\n\
         none = None\nadd x bag = bag `seq` More x bag\n\
         items None = []\nitems (More x rest) = x : items rest\n\
         first a _ = a :: Bool\npick a b = b && a",
    ),
];

#[test]
fn versions_may_hold_an_abstract_type_differently() {
    let diff = printed(&VERSIONS, &["diff Old.hs New.hs --budget 8"]);
    assert_has(&diff, &["removed: drain", "none: equivalent", "add: undecided"]);
    assert!(!diff.contains("differs"), "{diff}");
    let replay =
        printed(&VERSIONS, &["suite Old.hs none add --take 2 -o s.json", "replay s.json New.hs"]);
    assert_has(&replay, &["no such call: 1 test\n    add 0 (drain none)", "1 change; 2 of 3"]);
}

#[test]
fn a_replay_tells_changes_of_strictness() {
    let commands =
        ["suite Old.hs first pick --partial -o s.json", "replay s.json New.hs --partial"];
    let parts = [
        "stricter: 1 test\n    pick False undefined",
        "lazier: 2 tests\n    first False undefined",
    ];
    assert_has(&printed(&VERSIONS, &commands), &parts);
    let total = printed(&VERSIONS, &["suite Old.hs pick -o s.json", commands[1]]);
    assert_has(&total, &["has no call with `undefined`"]);
}

#[test]
fn a_minimized_suite_kills_every_mutant() {
    let files = [(
        "M.hs",
        "grade :: Int -> Maybe Char\ngrade n | n < 0 = Nothing\n        | n >= 50 = Just 'p'\n        | otherwise = Just 'f'",
    )];
    let score =
        printed(&files, &["suite M.hs --kill-mutants --minimize -o s.json", "score s.json M.hs"]);
    assert_has(&score, &["branches:", "(100%) killed"]);
}

#[test]
fn an_abstract_type_is_tried_at_the_types_at_which_it_is_made() {
    let program = "module M (Parser, item, parse) where\n\
        newtype Parser a = P (String -> [(a, String)])\n\
        instance Functor Parser where fmap f (P p) = P (\\s -> [(f a, r) | (a, r) <- p s])\n\
        item :: Parser Char\nitem = P (\\(c : cs) -> [(c, cs)])\nparse (P p) = map fst . p";
    let parts = ["parse (fmap (\\_ -> 0) item) \"\"", "parse @Char: fails\n    parse item \"\""];
    assert_checks(program, "parse", &parts);
}

#[test]
fn a_bare_name_stands_for_every_type() {
    let right = "module M (Version (..), newest) where\n\
        data Version = Old | New deriving Eq\n\
        instance Ord Version where\n  a <= b =\n    a == Old || b == New\n\
        newest :: Ord a => a -> a -> a\nnewest a b = if a <= b then b else a";
    let wrong = right.replace("a == Old || b == New", "a == New || b == Old");
    for (command, part) in [
        ("grade M.hs N.hs --function newest", "newest @Version differs"),
        ("reach M.hs 5 --from newest", "is reached by newest"),
        ("show cfg M.hs newest", "newest @Version"),
        ("show tree M.hs newest", "newest @Version"),
        ("paths M.hs newest", "name another, such as `newest @Version`"),
    ] {
        assert_has(&printed(&[("M.hs", right), ("N.hs", &wrong)], &[command]), &[part]);
    }
}

#[test]
fn the_graph_of_a_function_names_its_patterns() {
    let files = [("M.hs", "f (Just 0 : rest) = rest\nf _ = [Nothing :: Maybe Int]")];
    assert_has(&printed(&files, &["show cfg M.hs f"]), &["if argument 1 == Just 0 : rest"]);
}

/// Each path has 24 forks, so `time-split` would need millions of them to end one.
#[test]
fn check_finds_a_fault_that_only_long_paths_show() {
    let program = "
data Four a = Four a a a a
ones (Four a b c d) = length (filter id [a, b, c, d])
prop_few (a, b, c, d, e, f) = sum (map ones [a, b, c, d, e, f]) /= 12
";
    assert_checks(program, "--work 200000", &["prop_few: fails"]);
    assert_checks(program, "--work 200000 --strategy time-split", &["prop_few: undecided"]);
}

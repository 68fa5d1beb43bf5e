//! `suite --cover` and `score --no-mutants`.

use crate::desk;

/// How many expressions the suite of `file` covers, how many there are, and how many tests it has.
fn coverage(name: &str, text: &str, flags: &str) -> [u64; 3] {
    let desk = desk();
    desk.write(name, text);
    let written = desk.run(&format!("suite {name} --cover {flags} -o suite.json"));
    assert!(written.contains("wrote"), "{written}");
    let score = desk.records(&format!("score suite.json {name} --no-mutants")).remove(0);
    assert_eq!(score["mutants"], 0);
    ["expressions_covered", "expressions", "tests"].map(|key| score[key].as_u64().unwrap())
}

#[test]
fn a_path_that_covers_nothing_new_gets_no_test() {
    let text = "object M {
      def sum(l: List[Int]): Int = l match {
        case Nil => 0
        case x :: rest => if (x == 48611) 7 else x + sum(rest)
      }
    }";
    let [covered, all, tests] = coverage("M.scala", text, "");
    assert_eq!(covered, all);
    assert!((2..=3).contains(&tests), "{tests}");
}

#[test]
fn arithmetic_that_needs_z3_has_its_turn() {
    let text = "object M { def f(x: Long): Int = if ((x ^ (x << 13)) == 123456789L) 1 else 0 }";
    let [covered, all, _] = coverage("M.scala", text, "");
    assert_eq!(covered, all);
}

#[test]
fn it_says_when_nothing_more_can_be_covered() {
    let desk = desk();
    desk.write("M.scala", "object M { def f(x: Int): Int = if (x > 3 && x < 2) 10 else 20 }");
    desk.snapshot(
        "suites",
        "covering",
        &[
            "suite M.scala --cover -o suite.json",
            "score suite.json M.scala --no-mutants",
            "suite M.scala --cover --take 3 -o suite.json",
        ],
    );
}

#[cfg(feature = "haskell")]
#[test]
fn an_endless_function_starves_no_other() {
    let text = "
spin :: [Bool] -> Int
spin xs = if and xs then spin (True : xs) else spin xs
pick :: [Int] -> Int
pick [a, b, c] | a < b && b < c = 1
pick _ = 2
";
    // Only `pick` has a call that ends.
    assert_eq!(coverage("M.hs", &format!("module M where{text}"), "--work 8000")[..2], [9, 18]);
}

#[cfg(feature = "haskell")]
#[test]
fn a_path_that_is_cut_is_run_to_its_end_on_an_example() {
    let text = "module M (slow) where
slow :: Bool -> Int
slow _ = down 2000
down :: Int -> Int
down n = if n == 0 then 7 else down (n - 1)
";
    let [covered, all, tests] = coverage("M.hs", text, "--budget 3");
    assert_eq!((covered, tests), (all, 1));
}

#[cfg(feature = "haskell")]
#[test]
fn code_that_nothing_reaches_is_not_covered() {
    let text = "module M (f) where
class C a where
  m :: a -> Int
  m _ = 1
f :: Bool -> Int
f True = 2 where unused y = 3
f False = 4
f _ = 5
";
    assert_eq!(coverage("M.hs", text, ""), [2, 5, 2]);
}

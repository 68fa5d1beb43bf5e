//! A snapshot of what each language says in the course of a search, after the program that makes it
//! say so. What it says on loading or on a plain run is in the language's own tests.
#![cfg(all(
    feature = "haskell",
    feature = "odefa",
    feature = "patterns",
    feature = "scala",
    feature = "z3"
))]

pub mod common;

use common::Desk;

#[test]
fn scala() {
    let files = [
        ("Any.scala", "def f(x: Any) = 1"),
        ("Order.scala", "def f = Set(1, 2, 3, 4, 5).head"),
        ("Hash.scala", "def f = Some(1).hashCode"),
        (
            "Half.scala",
            "class Half { override def equals(that: Any) = true }\ndef f = Set(new Half)(new Half)",
        ),
        ("Same.scala", "def f = List(1) eq List(1)"),
        ("Open.scala", "def f: Any = (n: Int) => n"),
        (
            "Suit.scala",
            "object Suit extends Enumeration { val Red, Black = Value }\ndef f(s: Suit.Value) = Suit(s.id + 1)",
        ),
    ];
    let commands = [
        "check Any.scala",
        "run Order.scala f",
        "run Hash.scala f",
        "run Half.scala f",
        "run Same.scala f",
        "diff Open.scala Open.scala",
        "check Suit.scala",
    ];
    Desk::of(&files).snapshot("scala", "remarks", &commands);
}

#[test]
fn haskell() {
    let files = [
        ("Real.hs", "f :: Double -> Bool\nf x = x == x"),
        ("Hidden.hs", "module Hidden (T, f) where\ndata T = T\nf :: T -> ()\nf T = ()"),
        ("Some.hs", "data S = forall a. S a\nf :: S -> ()\nf (S _) = ()"),
        ("Property.hs", "prop_one :: Int\nprop_one = 1"),
        ("Text.hs", "import qualified Data.Text as T\nf :: T.Text -> Char\nf = T.head"),
    ];
    let commands = files.map(|(name, _)| format!("check {name}"));
    Desk::of(&files).snapshot("haskell", "remarks", &commands);
}

#[test]
fn odefa() {
    let files = [("rank.natodefa", "1 + 2 * 3"), ("equal.natodefa", "{} == {}")];
    Desk::of(&files).snapshot("odefa", "remarks", &files.map(|(name, _)| format!("run {name}")));
}

#[test]
fn patterns() {
    let files = [("range.pat", "atoms a\ndef main = [a..[]]")];
    Desk::of(&files).snapshot("patterns", "remarks", &["run range.pat"]);
}

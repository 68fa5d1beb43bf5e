//! `reach` and backward runs in the languages that they were not made for.
#![cfg(all(feature = "haskell", feature = "patterns", feature = "scala", feature = "z3"))]

pub mod common;

use common::Desk;

const EFFECTS: &str = r#"case class Boom(code: Int) extends Exception
case class Rule(test: Int => Boolean, next: Int)
object Effects {
  def overflow(x: Int): Int = if (x > 0 && x + 1 < 0) { val wrapped = 1; wrapped } else 0
  def risky(x: Int): Int = if (x > 100) throw Boom(x * 2) else x
  def rescue(x: Int): Int = try risky(x) catch {
    case Boom(c) if c == 300 => { val even = 1; even }
    case Boom(c) if c == 301 => { val odd = 1; odd }
  }
  def field(n: Int): Int = {
    val rule = Rule(_ == n * 2, n + 7)
    if (rule.test(rule.next)) { val seven = 1; seven } else 0
  }
  def loop(n: Int): Int = {
    var i = 0; var sum = 0
    while (i < n) { sum += i; i += 1 }
    if (sum == 45) { val ten = 1; ten } else if (n < 0 && n > 5) { val never = 1; never } else 0
  }
  def late(x: Int): Int = { lazy val y = { val forced = x; forced }; if (x == 5) y else 0 }
  def table(f: Int => Int): Int = if (f(1) == 7 && f(2) == 9) { val both = 1; both } else 0
  def callback(f: (Int => Int) => Int): Int = f(x => { val inside = x; inside })
  def sampled(d: Double): Int = if (d > 3.0 && d < 3.5) { val between = 1; between } else 0
  def loud(x: Int): Int = try 10 / x catch { case _: ArithmeticException => 0 } finally println(x)
}
"#;

const LIBRARY: &str = r#"class Stack {
  private var items: List[Int] = Nil
  def push(x: Int): Unit = { items = x :: items }
  def pop(): Int = items match { case top :: rest => { items = rest; top }; case Nil => 0 }
}
object Tools {
  def signer(k: Int): Int => Int = x => if (x < k) -1 else 1
  def grade(n: Int): Int = if (n >= 90) 1 else if (n >= 95) 2 else 3
}
"#;

const CONSTANT: &str = r#"case class Box(size: Int, labels: List[String])
object Constant {
  val limit = 5
  def clamp(box: Box): Int = if (box.size > limit && box.size < 3) 1 else 0
}
"#;

const BUFFER: &str = r#"object Log {
  val seen = scala.collection.mutable.ListBuffer[Int]()
  def note(x: Int): Int = { seen += x; if (seen.length == 2) 1 else 0 }
}
"#;

const LAZY: &str = "module Lazy where

data Tree = Leaf | Node Tree Int Tree

insert :: Int -> Tree -> Tree
insert x Leaf = Node Leaf x Leaf
insert x t@(Node l v r)
  | x < v = Node (insert x l) v r
  | x > v = Node l v (insert x r)
  | x == v = t
  | otherwise = Leaf

ignoring :: Int -> Int
ignoring n = let unused = n + 1 in fst (n, unused)

knot :: Int -> Int
knot n = let xs = n : map (+ 1) xs in if xs !! 3 == 10 then let tied = 1 in tied else 0

endless :: [Int]
endless = map (\\k -> if k == 600 then let deep = k in deep else 0) [1 ..]
";

const SIGNS: &str = "def sign n = if n < 0 then let below = n in below else if n < -5 then 2 else 1
def signs xs = case xs of
  | [] -> []
  | x :: rest -> sign x :: signs rest
  end
def main xs = if signs xs == [1, -3] then let found = xs in found else []
";

fn snapshot(name: &str, commands: &[String]) {
    let files = [
        ("Effects.scala", EFFECTS),
        ("Library.scala", LIBRARY),
        ("Constant.scala", CONSTANT),
        ("Log.scala", BUFFER),
        ("Lazy.hs", LAZY),
        ("signs.pat", SIGNS),
    ];
    Desk::of(&files).snapshot("commands", name, commands);
}

#[test]
fn backward_search_undoes_each_effect() {
    let targets = [
        ("overflow", "wrapped"),
        ("rescue", "even"),
        ("rescue", "odd"),
        ("field", "seven"),
        ("loop", "ten"),
        ("loop", "never"),
        ("late", "forced"),
        ("table", "both"),
        ("callback", "inside"),
        ("sampled", "between"),
    ];
    let reach =
        |(from, target)| format!("reach Effects.scala {target} --from {from} --direction backward");
    let mut commands = targets.map(reach).to_vec();
    commands.push("run Effects.scala 'Effects.loud(0)' --direction backward".into());
    snapshot("reach_effects", &commands);
}

#[test]
fn what_only_several_calls_reach_is_not_dead() {
    let commands = [
        "reach Library.scala --all",
        "reach Library.scala --all --from pop",
        "reach Constant.scala --all",
        "reach Log.scala --all",
    ];
    snapshot("reach_libraries", &commands.map(String::from));
}

/// The verdict on the `7`, which no public function comes to, in a library that also has `member`.
fn verdict_beside(member: &str) -> String {
    let library = format!(
        "trait Shape {{ def area(k: Int): Int }}
case class Oops(f: Int => Int) extends Exception
object Library {{
  private def helper(k: Int) = if (k == 1) {{ val target = 7; target }} else 0
  def zero(): Int = helper(0)
  {member}
}}"
    );
    let desk = Desk::of(&[("Library.scala", &library)]);
    let records = desk.records("reach Library.scala target --work 20000");
    records[0]["verdict"].as_str().unwrap().to_owned()
}

#[test]
fn what_a_user_can_start_without_a_public_function_is_not_dead() {
    for member in [
        "val constant = helper(1)",
        "lazy val late = helper(1)",
        "val function = (k: Int) => helper(k)",
        "def default(k: Int = helper(1)) = k",
        "class Field(n: Int) { val field = helper(n) }",
        "case class Checked(n: Int) { require(helper(n) > 0) }",
        "class Second(n: Int) { def this() = this(helper(1)) }",
        "class Parent(n: Int); object Child extends Parent(helper(1))",
        "enum Case(val n: Int) { case One extends Case(helper(1)) }",
        "abstract class Base { protected def inherited(k: Int) = helper(k) }",
        "def anonymous: Shape = new Shape { def area(k: Int) = helper(k) }",
        "def order: Ordering[Int] = new Ordering[Int] { def compare(a: Int, b: Int) = helper(a) }",
        "private object One extends Shape { def area(k: Int) = helper(k) }; def one: Shape = One",
        "private class Shown { override def toString = helper(1).toString }; def it: Any = new Shown",
        "def thrown(): Int = throw Oops(k => helper(k))",
        "def stored(a: Array[Int => Int]): Unit = if (a.length == 1) a(0) = k => helper(k)",
    ] {
        assert_eq!(verdict_beside(member), "undecided", "{member}");
    }
}

#[test]
fn what_nothing_outside_can_start_is_still_dead() {
    for member in [
        "val constant = zero()",
        "private lazy val unused = helper(1)",
        "private class Hidden { def method = helper(1) }",
        "case class Square(n: Int) extends Shape { def area(k: Int) = helper(0) }",
    ] {
        assert_eq!(verdict_beside(member), "unreachable", "{member}");
    }
}

#[test]
fn an_exported_action_is_a_place_to_start() {
    let text = "module Library (zero, action) where
helper :: Int -> Int
helper k = if k == 1 then let target = 7 in target else 0
zero = helper 0
action :: Int -> IO Int
action k = return (helper k)";
    let records = Desk::of(&[("Library.hs", text)]).records("reach Library.hs target");
    assert_eq!(records[0]["call"], "action 1");
}

#[test]
fn backward_search_refutes_a_constant_that_needs_itself() {
    let text = "three = 3 :: Int
same = if three > 2 then same else three > 0
more = if three > 2 then more + 1 else three
f :: Int -> Int
f n = if n > 0 then (if same then let target = n in target else 0) else g n
g n = if more > n then let target = n in target else 0";
    let records = Desk::of(&[("Loop.hs", text)])
        .records("reach Loop.hs target --from f --direction backward");
    assert_eq!(records[0]["verdict"], "unreachable");
}

#[test]
fn only_what_is_forced_is_reached() {
    let commands = [
        "reach Lazy.hs 9 --from insert --direction backward",
        "reach Lazy.hs 11 --from insert --direction backward --work 10000",
        "reach Lazy.hs unused --from ignoring --direction backward",
        "reach Lazy.hs tied --from knot --direction backward",
        "reach Lazy.hs deep --from endless",
        "run Lazy.hs 'take 3 endless' --direction backward",
        "show cfg Lazy.hs insert",
    ];
    snapshot("reach_laziness", &commands.map(String::from));
}

#[test]
fn flags_change_no_truth() {
    let flags = [
        "--compose",
        "--steps 1",
        "--take 2 --direction backward",
        "--depth 1 --direction backward",
        "--budget 1 --direction backward",
    ];
    let mut commands = flags.map(|flags| format!("reach signs.pat found {flags}")).to_vec();
    let others = [
        "reach signs.pat below --compose --direction forward",
        "reach signs.pat signs.pat:4 --json",
        "reach signs.pat --all",
        "reach signs.pat 99",
        "reach signs.pat other.pat:1",
        "reach signs.pat found --from mian",
    ];
    commands.extend(others.map(String::from));
    snapshot("reach_flags", &commands);
}

//! A snapshot of each message about bad input, and of each way in which a command can end,
//! after the files that the commands read.
#![cfg(feature = "patterns")]

pub mod common;

use common::Desk;
use forkwise::CommandLine;

const FILES: &[(&str, &str)] = &[
    ("open.pat", "def f x =\n\tcase x of | 1 -> (2 end\n"),
    ("empty.pat", ""),
    ("noise.pat", "\0\0\0\0"),
    ("notes.txt", "def main = 1"),
    ("parts/main.pat", "def main = helper 1"),
    ("parts/more/helper.PAT", "def helper x = (x, 1 / (x - 1))"),
    ("parts/.hidden.pat", "not a program"),
    ("parts/notes.txt", "not a program"),
    ("one.pat", "def f x = 1\ndef main x = x"),
    ("two.pat", "def f x = 2"),
    ("either.pat", "def f x = if x == 0 then 1 else 2"),
    ("helped.pat", "def one x = 1\ndef helper x = 2\ndef f x = helper x"),
    ("pair.pat", "def f x y = 1"),
    ("up.pat", "def f x = throw Up"),
    ("down.pat", "def f x = throw Down"),
    ("coin.pat", "def f x = 1 ? 2"),
    ("-1.pat", "def main = 1"),
    ("adder.pat", "def f x = \\y -> x + y"),
    ("apply.pat", "def f g = g 1"),
    ("any.pat", "def f x = exists y. y"),
    ("spin.txt", "spin 1"),
    ("typos.txt", "a 1\nb 1\nc 1\nd 1\ne 1\ng 1\nh 1\ni 1\nj 1\nk 1\nl 1\nm 1\nf 1"),
    ("calls.txt", "f 1"),
    (
        "loops.pat",
        "def spin x = spin x\ndef grow xs = grow (1 :: xs)\n\
         def length xs = case xs of | [] -> 0 | _ :: rest -> 1 + length rest end\n\
         def pairs n x = if n == 0 then x else pairs (n - 1) (x, x)\n\
         def never x = fail\ndef mistyped x = [x] + 1\ndef ratio x = 1 / x",
    ),
];

/// The messages name the languages of the command line, so it has one in any build.
fn desk() -> Desk {
    let desk = Desk::of(FILES).using(CommandLine::new().language::<forkwise_patterns::Patterns>());
    desk.write("long.pat", format!("def main = [{0}mian, {0}1]", "1, ".repeat(10_000)));
    desk.write("wide.pat", format!("def g x = x\ndef f x = [{}x]", "g x, ".repeat(9000)));
    std::fs::File::create(desk.path("huge.pat")).unwrap().set_len(33 << 20).unwrap();
    std::fs::create_dir(desk.path("bare")).unwrap();
    desk
}

#[track_caller]
fn snapshot(name: &str, commands: &[&str]) {
    desk().snapshot("commands", name, commands);
}

#[test]
fn loading() {
    snapshot(
        "loading",
        &[
            "run missing.pat",
            "run oen.pat",
            "run one.pat/two.pat",
            "run huge.pat",
            "run -1.pat",
            "run notes.txt",
            "run notes.txt --lang patterns",
            "run notes.txt --lang cobol",
            "run noise.pat",
            "run open.pat",
            "run long.pat",
            "run empty.pat",
            "run one.pat",
            "run bare",
            "run parts",
            "run parts/main.pat 'helper 2' --with parts",
        ],
    );
}

#[test]
fn flags() {
    snapshot(
        "flags",
        &[
            "solve one.pat true --tke 1",
            "solve one.pat true --take 0",
            "solve one.pat true --take 1 --all",
            "solve one.pat true --timeout -1",
            "solve one.pat true --jobs 0",
            "solve one.pat true --cost f",
            "solve one.pat true --strategy depth-frist",
            "run one.pat 1 --input -1,x",
            "run loops.pat 'length []' --cost lenght=2",
            "run one.pat '-7 / 2'",
            "run one.pat 1 --budget -1",
            "paths one.pat f --shard 4/3",
            "paths one.pat f --shard 1/0",
            "paths one.pat f --shard 2",
            "repl",
        ],
    );
}

#[test]
fn runs() {
    snapshot(
        "runs",
        &[
            "run loops.pat 'length 5'",
            "run loops.pat 'lenght'",
            "run loops.pat 'spin 1' --steps 100",
            "run loops.pat 'spin 1' --steps 0 --timeout 0.01",
            "run loops.pat 'grow []' --memory 1",
            "run loops.pat 'length [1, 2]' --budget 2",
            "run loops.pat 'pairs 60 1'",
            "run coin.pat 'f 1'",
            "run loops.pat 'length 5' --json",
            "run any.pat 'f 1'",
            "run any.pat 'f 1' --direction backward",
            "run one.pat 'if 1 then 2 else 3'",
            "run adder.pat 'f 1 == f 1'",
            "run adder.pat 'f 1 == f 1' --direction backward",
            "run one.pat 'let rec f x = f (x * x) in f 2'",
            "run one.pat 'f\u{200B} 1'",
            "explain loops.pat 'length [1]' --direction backward --steps 1",
        ],
    );
}

#[test]
fn searches() {
    snapshot(
        "searches",
        &[
            "solve one.pat",
            "solve one.pat 'f x'",
            "solve one.pat '[x]'",
            "solve one.pat 'f 1 == 1'",
            "solve loops.pat 'lenght == 1'",
            "solve loops.pat 'spin 1 == x' --timeout 0.01",
            "solve loops.pat 'length xs == n' --budget 2",
            "solve loops.pat 'length xs == n' --budget 20 --all --count",
            "solve loops.pat 'pairs 60 1 == x'",
            "paths loops.pat lenght",
            "paths loops.pat len\u{200B}gth",
            "paths loops.pat ratio",
            "paths loops.pat length --take 2",
            "check empty.pat",
            "check loops.pat never mistyped ratio",
            "check loops.pat spin --steps 1000",
            "check loops.pat length --budget 3 --prove",
            "diff one.pat two.pat",
            "diff one.pat either.pat f",
            "diff one.pat either.pat f --ref two.pat",
            "diff up.pat down.pat",
            "diff up.pat down.pat --errors alike",
            "diff one.pat pair.pat f",
            "diff one.pat coin.pat f",
            "diff empty.pat one.pat",
            "check one.pat --partial",
            "reach empty.pat 1",
            "reach one.pat 9 --from f",
            "reach one.pat other.pat:1 --from f",
            "explain loops.pat 'ratio 0'",
            "explain loops.pat '1 + 1'",
            "explain coin.pat 'f x == 1'",
            "paths coin.pat f",
            "check one.pat f f",
            "diff adder.pat adder.pat",
            "reach two.pat --all",
            "grade coin.pat two.pat",
            "score spin.txt loops.pat spin --steps 100",
            "score calls.txt empty.pat",
            "score typos.txt two.pat --no-mutants",
            "suite adder.pat -o adder.json",
            "paths two.pat f --profile",
            "check apply.pat",
            "check wide.pat f",
            "suite loops.pat length -o length.json --take 2",
            "diff two.pat helped.pat --cost helper=2",
            "score calls.txt helped.pat --cost f=2 --no-mutants",
        ],
    );
}

#[test]
fn pages() {
    snapshot(
        "pages",
        &[
            "paths one.pat f --html two.pat",
            "paths one.pat f --html bare",
            "paths one.pat f --html absent/f.html",
            "paths one.pat f --html f.html --count",
            "paths one.pat f --html f.html --shard 1/2",
            "paths one.pat f --html f.html",
            "check one.pat f --html f.html",
            "run two.pat 'f 1'",
        ],
    );
}

#[test]
fn no_output_replaces_someone_s_work() {
    let (desk, commands) = (
        desk(),
        [
            "score calls.txt two.pat --lcov two.pat",
            "score calls.txt two.pat --lcov calls.txt",
            "score calls.txt two.pat --lcov absent/two.info",
            "grade two.pat either.pat --csv notes.txt",
            "suite two.pat -o bare",
            "suite two.pat -o locked.json --force",
            "grade two.pat either.pat --feedback notes.txt",
            "paths two.pat f --dump-smt notes.txt",
        ],
    );
    desk.write("locked.json", "");
    let mut permissions = desk.path("locked.json").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(desk.path("locked.json"), permissions).unwrap();
    let before = desk.contents();
    desk.snapshot("commands", "outputs", &commands);
    assert!(desk.contents() == before);
}

#[test]
fn a_damaged_suite_is_described() {
    let suite =
        |tests: &str| format!(r#"{{"format": 1, "language": "patterns", "tests": {tests}}}"#);
    let test = |keys: &str| suite(&format!(r#"[{{"expected": {{"returns": "2"}}, {keys}}}]"#));
    let files = [
        ("tests.json", suite("{}")),
        ("call.json", test(r#""call": 1"#)),
        ("list.json", test(r#""call": "f 1", "input": [1]"#)),
        ("input.json", test(r#""call": "f 1", "input": ["one"]"#)),
        ("coin.json", test(r#""call": "1 ? 2""#)),
        ("absent.json", test(r#""call": "shrink []""#)),
        ("grow.json", test(r#""call": "grow []""#)),
    ];
    let desk = desk();
    files.iter().for_each(|(name, text)| desk.write(name, text));
    let commands = files.map(|(name, _)| format!("replay {name} loops.pat --memory 1 --steps 0"));
    desk.snapshot("commands", "damaged_suites", &commands);
}

#[cfg(unix)]
#[test]
fn links_and_hidden_files() {
    let commands = [
        "!ln -s absent dead.pat; ln -s self self",
        "run dead.pat",
        "suite two.pat -o self",
        "run parts/_hidden.pat",
    ];
    desk().snapshot("commands", "links", &commands);
}

#[test]
fn each_kind_of_note_and_a_wide_name() {
    let right = "def sign x = if x < 0 then -1 else 1
def size xs = case xs of | [] -> 0 | _ :: rest -> 1 + size rest end";
    let files =
        [("right.pat", right), ("class/李雷.pat", right), ("class/open.pat", "def sign x = (")];
    let commands = [
        "grade right.pat class --work 2000 --feedback notes",
        "cat notes/李雷.txt",
        "cat notes/open.txt",
    ];
    Desk::of(&files).snapshot("commands", "notes", &commands);
}

#[test]
fn help_and_completions_name_the_languages() {
    snapshot("help", &["--help"]);
    assert!(desk().run("completions bash").contains(r#"compgen -W "patterns""#));
    assert!(desk().run("completions zsh").contains(":DIR:_files -/"));
    assert!(desk().run("show cfg --help").contains("Example:\n  forkwise show cfg numbers.pat"));
}

#[test]
fn a_build_may_have_no_language() {
    desk().using(CommandLine::new()).snapshot("commands", "no_language", &["run two.pat"]);
}

/// The two versions differ on a second call, or in what they leave in an argument.
#[cfg(all(feature = "scala", unix))]
#[test]
fn a_proof_of_a_first_call_says_so_and_does_not_do_for_prove() {
    let files = [
        (
            "Counts.scala",
            "class Box(var full: Boolean)
object Work {
  private var count = 0
  def next(): Int = { count += 1; count }
  def fill(box: Box): Unit = box.full = true
  def sum(a: Boolean): Int = { var total = 1; if (a) total += 1; total }
}",
        ),
        (
            "Forgets.scala",
            "class Box(var full: Boolean)
object Work {
  def next(): Int = 1
  def fill(box: Box): Unit = ()
  def sum(a: Boolean): Int = if (a) 2 else 1
}",
        ),
    ];
    let commands = [
        "diff Counts.scala Forgets.scala next fill sum",
        "check Counts.scala next sum",
        "check Counts.scala next sum --prove",
        "diff Counts.scala Forgets.scala sum --prove",
        "!for i in 1 2; do forkwise diff Forgets.scala Counts.scala next --prove --json --shard $i/2; done | forkwise merge -",
        "!forkwise diff Counts.scala Forgets.scala next --html it.html >/dev/null; grep -c 'a first call' it.html",
        "grade Counts.scala Forgets.scala --function next --function sum --feedback notes",
        "cat notes/Forgets.txt",
    ];
    Desk::of(&files).snapshot("commands", "state", &commands);
}

/// No layer of the solver can refute that `xor` fails to undo itself on unbounded integers.
#[cfg(all(feature = "haskell", feature = "z3", unix))]
#[test]
fn advice_names_only_a_flag_that_helps() {
    let program = "import Data.Bits
knot :: Int
knot = knot + 1
tied :: Bool -> Int
tied b = if b then knot else 0
undo :: Integer -> Integer -> Int
undo a b = if xor (xor a b) b == a then 1 else 0";
    let commands = [
        "paths Hard.hs undo",
        "paths Hard.hs undo --work 100000",
        "!forkwise paths Hard.hs undo --work 100000 --json --shard 1/1 | forkwise merge -",
        "suite Hard.hs undo -o undo.json",
        "explain Hard.hs 'undo 1 2'",
        "run Hard.hs knot",
        "run Hard.hs knot --direction backward",
        "solve Hard.hs 'tied b == 1'",
        "paths Hard.hs tied --steps 0",
    ];
    Desk::of(&[("Hard.hs", program)]).snapshot("commands", "advice", &commands);
}

#[cfg(all(feature = "scala", unix))]
#[test]
fn run_shows_what_was_printed_before_it_says_what_it_cannot_do() {
    let program = "def main(): Unit = {
  println(\"first\")
  print(\"second\")
  new java.util.Random()
}";
    let commands = [
        "!forkwise run Late.scala 'main()'",
        "!forkwise run Late.scala 'main()' --direction backward",
        "!forkwise run Late.scala 'main()' 2>/dev/null",
    ];
    Desk::of(&[("Late.scala", program)]).snapshot("commands", "printed", &commands);
}

/// The two versions differ only in what they print.
#[cfg(all(feature = "scala", unix))]
#[test]
fn a_proof_says_when_output_was_not_compared() {
    let files = [
        (
            "Hello.scala",
            r#"object Work {
  def main(): Unit = println("hello")
  def greet(formal: Boolean): Unit = List(1).foreach(_ => print(if (formal) "Sir" else "Hi"))
  def traced(a: Boolean): Boolean = !a
  def quiet(a: Boolean): Boolean = a
}"#,
        ),
        (
            "Bye.scala",
            r#"object Work {
  def main(): Unit = println("bye")
  def greet(formal: Boolean): Unit = ()
  def traced(a: Boolean): Boolean = { System.out.println(a); !a }
  def quiet(a: Boolean): Boolean = a
}"#,
        ),
    ];
    let commands = [
        "diff Hello.scala Bye.scala",
        "diff Hello.scala Bye.scala main quiet --prove",
        "check Hello.scala greet",
        "!for i in 1 2; do forkwise diff Hello.scala Bye.scala greet --json --shard $i/2; done | forkwise merge -",
        "grade Hello.scala Bye.scala --function greet --function quiet --feedback notes",
        "cat notes/Bye.txt",
    ];
    Desk::of(&files).snapshot("commands", "output", &commands);
}

/// What the framework says of programs that the pattern language cannot express.
#[cfg(all(feature = "haskell", feature = "odefa", feature = "scala", feature = "z3", unix))]
#[test]
fn other_languages() {
    let files = [
        ("mixed/a.pat", ""),
        ("mixed/b.hs", ""),
        (
            "Gaps.scala",
            "object Gaps {
  def same(f: Int => Int): Boolean = f == f
  def random(n: Int): Int = { new java.util.Random().nextInt(); val after = n; after }
  def size(n: Int): Int = n
  def adder(n: Int): Int = n
  def higher(f: (Int => Int) => Int): Int = f(n => n)
}",
        ),
        (
            "Other.scala",
            "object Gaps {
  def size(n: Long): Long = n
  def random(n: Int): Int = n
  def adder(n: Int): Int => Int = _ + n
}",
        ),
        (
            "Apply.hs",
            "endless :: ([Int] -> Int) -> Int\nendless f = f [1 ..]\n\
            risky :: (Int -> Int) -> Int\nrisky f = f (error \"no\")\n\
            first :: Bool -> Bool -> Bool\nfirst a _ = a",
        ),
        ("Wide.hs", "data T = A | B\nf A = 1\nf B = 2\nn :: Integer -> Int\nn _ = 1"),
        ("Narrow.hs", "data T = A\nf A = 1\nn :: Int -> Int\nn _ = 1"),
        ("read.natodefa", "input + input"),
        ("Same.hs", "data Any = Any\ninstance Eq Any where _ == _ = True\nsame a = a == a"),
    ];
    let commands = [
        "run mixed",
        "run mixed --lang scala",
        "check Gaps.scala same higher",
        "run Gaps.scala 'random(1)'",
        "reach Gaps.scala after --from random",
        "diff Gaps.scala Other.scala size adder",
        "grade Gaps.scala Other.scala --function random --function size --feedback notes",
        "cat notes/Other.txt",
        "check Apply.hs endless risky --work 2000",
        "suite Apply.hs first -o first.json",
        "replay first.json Apply.hs --partial",
        "paths Same.hs same",
        "diff Wide.hs Narrow.hs f n",
        "run read.natodefa --input 1",
        "solve read.natodefa 'input == 3'",
        "!echo 1 | forkwise repl --lang odefa",
    ];
    Desk::of(&files).snapshot("commands", "other_languages", &commands);
}

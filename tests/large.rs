//! Large programs, and small ones that are hard to read. No test reads the clock: what
//! would take exponential time merely has to end.
#![cfg(all(feature = "haskell", feature = "odefa", feature = "patterns", feature = "scala"))]

#[path = "../benches/peers/large.rs"]
mod large;

pub mod common;

use common::Desk;

fn transcript(file: &str, text: &str, arguments: &str) -> String {
    Desk::of(&[(file, text)]).run(arguments)
}

#[track_caller]
fn prints(file: &str, text: &str, expression: &str, expected: &str) {
    let output = transcript(file, text, &format!("run {file} '{expression}'"));
    assert!(output.contains(expected), "{output}");
}

fn nested(open: &str, inside: &str, close: &str) -> String {
    format!("{}{inside}{}", open.repeat(40), close.repeat(40))
}

#[test]
fn each_large_program_gets_the_right_verdict() {
    // The commands take turns, since all of them on every program would take long.
    for (index, program) in large::programs(300).iter().enumerate() {
        let (arguments, expected) = &program.commands()[index % 5];
        let output = transcript(program.file, &program.text, arguments);
        assert!(output.contains(expected), "{}: {output}", program.shape);
    }
}

#[test]
fn a_long_path_is_explained() {
    let text = "def count xs = case xs of | [] -> 0 \
        | x :: rest -> (if x < 0 then 1 else 0) + count rest end";
    let output = transcript("a.pat", text, "explain a.pat 'count [1..2000]'");
    assert_eq!(output.matches(" >= 0\n").count(), 2000);
}

#[test]
fn scala_reads_each_part_once() {
    let doubling = format!("def p[A](x: A) = (x, x)\ndef v = {{ {}; 7 }}", nested("p(", "1", ")"));
    let converting = format!(
        "implicit class R(x: Int) {{ def r(y: Int) = y }}\ndef v = {}",
        nested("1.r(", "7", ")")
    );
    let updating = format!(
        "class C {{ val m = scala.collection.mutable.Map(1 -> 1) }}\n\
         def k(i: Int) = new C\ndef v = {}",
        nested("{ k(", "1", ").m(1) = 1; 7 }")
    );
    let searching = "class T[A]\n\
        implicit def a[A](implicit x: T[Vector[A]], y: T[List[A]]): T[A] = new T\n\
        implicit def b[A](implicit x: T[Option[A]]): T[A] = new T\n\
        implicit def c[A](implicit x: T[Set[A]]): T[A] = new T\n\
        def endless = implicitly[T[Int]]\ndef v = 7";
    for text in [&doubling, &converting, &updating, searching] {
        prints("A.scala", text, "v", "\n7\n");
    }
}

#[test]
fn a_misleading_character_is_named_in_every_language() {
    let languages = [
        ("a.pat", "def size = 1\ndef v = ", ""),
        ("A.scala", "def size = 1\ndef v = ", ""),
        ("a.natodefa", "let size = 1 in let v = ", " in v"),
        ("A.hs", "size = 1\nv = ", ""),
    ];
    let slips = [
        ("size\u{A0}+ 1", "U+00A0"),
        ("si\u{200B}ze", "U+200B"),
        ("\u{202E}size", "U+202E"),
        ("“size”", "U+201C"),
        ("size − 1", "U+2212"),
        ("siz\u{435} + 1", "U+0435"),
    ];
    for (file, before, after) in languages {
        // To GHC a no-break space is a space.
        for (slip, code) in &slips[usize::from(file == "A.hs")..] {
            prints(file, &format!("{before}{slip}{after}"), "v", code);
            prints(file, &format!("{before}1{after}"), slip, code);
        }
    }
    prints("a.pat", "def f \u{445} = x", "f 1", "`\u{445}` (U+0445) only looks like `x`");
    prints("A.hs", "v = \u{FB01}lter odd [1]", "v", "(U+FB01) only looks like `fi`");
}

//! A snapshot of each message about a program, beside the source that causes it.

use forkwise_core::{Bounds, Oracle, Outcome, Program, Source};
use forkwise_scala::Scala;

/// What stops `expression` from running in the program `source`.
fn obstacle(source: &str, expression: &str) -> String {
    let program = Program::parse::<Scala>(&[Source::new("Test.scala", source)]);
    match program.and_then(|program| program.expression(expression)) {
        Err(error) => format!("error: {error}"),
        Ok(entry) => match entry.run(&[], Oracle::default(), &Bounds::default()).outcome {
            Outcome::Unsupported(what) => format!("unsupported: {what}"),
            other => panic!("{source}\nran, with {other:?}"),
        },
    }
}

fn snapshot(name: &str, cases: impl IntoIterator<Item = String>) {
    let text = cases.into_iter().collect::<Vec<_>>().join("\n");
    insta::with_settings!({
        snapshot_path => "../../../snapshots/scala",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!(name, text) });
}

/// Each source defines `f`, which is then run.
fn in_files(name: &str, sources: &[&str]) {
    snapshot(
        name,
        sources.iter().map(|source| format!("{source}\n=> {}\n", obstacle(source, "f"))),
    );
}

#[test]
fn syntax_errors() {
    in_files(
        "syntax_errors",
        &[
            "object A {\n  def f = g(1 + h(2)\n}",
            "object A {\n  val b = 1\n\n",
            "object A { }\n}",
            "def f(a) = 1",
            "def f(a: Int): Int { a }",
            "val a\nval b = 1",
            "val a = ;",
            "val a = 1 val b = 2",
            "a match { case B -> 1; }",
            "object A:\n  def f =\n    if a then b else\n  def g = 1",
            "class A: def f = 1",
            "for x <- xs",
            "a match b",
            "if a > b c",
            "1 + if (a) b else c",
            "val a = _",
            "a +: b + c",
            "object A:\n  extension (a: Int, b: Int) def f = a",
            "object A:\n  extension (a: Int)\n    val b = a",
            "s\"${\"",
            "def f =\n  val a\ndef g = if true then 1 else 2",
        ],
    );
}

#[test]
fn literal_errors() {
    in_files(
        "literal_errors",
        &[
            "2147483648",
            "9223372036854775808L",
            "1e99f",
            "'😀'",
            r#""\u12""#,
            "val `a = 1",
            "0x",
            "1e999",
            "f(\"a\n\")",
            "s\"a${b}",
            r#""\d""#,
            "'ab'",
            "s\"$ \"",
            "a /* /* */",
        ],
    );
}

#[test]
fn character_errors() {
    in_files("character_errors", &["val a\u{200B} = 1", "val\u{A0}a = 1", "f(“a”)", "a − b"]);
}

#[test]
fn nesting() {
    let source = "(".repeat(3000);
    snapshot("nesting_errors", [format!("{}…\n=> {}\n", &source[..40], obstacle(&source, "f"))]);
}

#[test]
fn forms() {
    in_files(
        "form_errors",
        &[
            "def f = { val x: Int; 1 }",
            "def f = { 1 = 2 }",
            "def g() = 1\ndef f = { g() = 2 }",
            "def h(n: Int) = n\ndef f = { h(1) = 2 }",
            "def f = { package p { }; 1 }",
            "class C { def g = super }\ndef f = new C().g",
            "def f = super.toString",
            "class C(x: Int) { def this() = 1 }\ndef f = new C()",
            "class C(x: Int) { def this() }\ndef f = new C()",
            "def f = List(1) match { case List(_*, x) => x }",
            "def f = (1, 2) match { case (_*, x) => x }",
            "def f = Some(1) match { case Some(_*) => 1 }",
            "object A\ndef f: A.T = 1",
            "def g = 1\ndef f = 1 match { case g(x) => x }",
        ],
    );
}

#[test]
fn names() {
    in_files(
        "name_errors",
        &[
            "def length(xs: List[Int]) = 0\ndef f = lenght(Nil)",
            "def f: Itn = 1",
            "object A { def size = 1 }\ndef f = A.sise",
            "case class P(x: Int)\ndef f = P(1).y",
            "def f = 1 match { case Leaf(x) => x }",
            "class C\ndef f = 1 match { case C(x) => x }",
            "class A extends B\nclass B extends A",
            "object O\ndef f = 1 match { case O(x) => x }",
            "def f = this",
            "object A { export B.*; export C.*; export D.* }\nobject B { export A.*; export C.*; export D.* }\nobject C { export A.*; export B.*; export D.* }\nobject D { export A.*; export B.*; export C.* }\ndef f = A.x",
            "val f = return 1",
            "def f = 1\ndef g = 2\ndef f = 3",
            "case class P(x: Int)\ncase class P(y: Int)",
            "trait T { def n: Int }\nclass C extends T",
        ],
    );
}

#[test]
fn arguments() {
    in_files(
        "argument_errors",
        &[
            "def g(a: Int, b: Int) = a\ndef f = g(1)",
            "def g(a: Int) = a\ndef f = g(1, 2)",
            "def g(a: Int) = a\ndef f = g(b = 1)",
            "class A { def g(a: Int, b: Int = 1) = a }\nclass B extends A { override def g(a: Int, b: Int) = b }\ndef f = new B().g(b = 2)",
            "def g(a: Int = g()): Int = a\ndef f = g()",
            "def g(a: Int = g(), b: Int = g(), c: Int = g(), d: Int = g()): Int = a\ndef f = g()",
            "def g(a: Int, b: Int) = a\ndef f = g(a = 1, a = 2)",
            "case class P(x: Int, y: Int)\ndef f = P(1)",
            "case class P(x: Int, y: Int)\ndef f = P(1, 2) match { case P(x) => x }",
            "def g(h: (Int, Int) => Int) = h(1, 2)\ndef f = g(x => x)",
            "def g(h: Int => Int) = h(1, 2)",
            "val n = 1\ndef f = n(2)",
            "object A { def apply = A }\ndef f = A(1)",
            "extension (n: Int) def apply = n\ndef f = 1(2)",
            "class Box[A]\ndef f: Box[Int, Int] = null",
        ],
    );
}

#[test]
fn types() {
    in_files(
        "type_errors",
        &[
            "def f: Int = \"one\"",
            "def f: Int = if (true) 1 else false",
            "def f: Int = if (true) 1",
            "def f = if (1) 2 else 3",
            "def f: Int = 1L",
            "def f = 1 - \"one\"",
            "def g(xs: List[Int]) = 0\ndef f = g(1)",
            "class A\nclass B\ndef f: A = new B",
            "def f = throw 1",
            "def f = { val n = 1; n = 2 }",
            "def f = { val n = 1; n += 2 }",
            "trait T\ndef f = new T",
        ],
    );
}

#[test]
fn unsupported() {
    in_files(
        "unsupported",
        &[
            "def f = new java.io.File(\"x\").exists",
            "import scala.io.Source\ndef f = Source.fromFile(\"x\")",
            "import course.support._\ndef f = helper(1)",
            "import course.Parsers\nobject P extends Parsers { def f = parse(1) }",
            "def f = List(1).noSuchMethod",
            "def f = classOf[String]",
            "def f = <a/>",
            "given Ordering[Int] = Ordering.Int.reverse\ntype T\ndef g(xs: T) = xs.max\ndef f = g(List(1))",
            "def f = List(1).map(1, 2, 3)",
            "def f = \"a\".padTo(3, \"-\")",
            "def f = List(1).getClass",
            "class C\ndef f = new C().hashCode",
            "def f = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)",
            "def f = (1: Any) match { case (a, b, c, d, e, g, h, i, j, k, l) => a }",
            "def f = \"a\" match { case raw\"$x\" => x }",
            "case class P(x: Int)\nclass Q extends P(1)\ndef f = new Q",
            "class R { def isEmpty = false; def get = 1 }\nobject X { def unapply(n: Int) = new R }\ndef f = 1 match { case X(n) => n }",
            "def f = Map(1 -> 0).mapValues(1 / _).size",
            "object E extends Enumeration { val A = Value(1 + 1) }\ndef f = E.A",
            "def f = json\"1\"",
            "class W[A](a: A) { def g(x: Int, y: Int) = 1 }\nimplicit def w[A](a: A): W[A] = new W(a)\ndef f = 1.g()",
            "type T\ndef g(x: T) = 1 match { case x(n) => n }\ndef f = g(2)",
            "def g: Int\ndef f = g",
            "def f = { def g: Int; g }",
            "import course.Base\nclass C extends Base\ndef f = new C",
            "trait T { var n: Int }\nclass C extends T { def n = 1; def n_=(m: Int) = () }\ndef f = (new C: T).n = 2",
            "class A(n: Int) { def this() = { this(1); println(2) } }\nclass B extends A()\ndef f = new B",
            "class A { class B }\ndef f = new A#B",
            "def f = ((n: Int) => n) == ((n: Int) => n)",
            "def f = 'symbol",
            "def f = '{ 1 }",
            "class S[A]\ngiven S[Int] = S()\ngiven S[Long] = S()\ndef g[A: S](a: A) = a\ndef f = g(if true then 1 else None)",
            "val b = collection.mutable.ArrayBuffer(1, 2)\ndef f = for (n <- b) b(1) = n",
            "given Int = 1\ndef g: Int ?=> Int = summon[Int]\ndef f = g(using 2)",
            "case class P(x: Int)\ndef f = P.unapply(P(1))",
            "def f = new scala.util.Random().nextInt()",
            "import scala.util.Random\ndef f = Random.nextInt(6)",
            "trait Show[A]\ndef g(implicit s: Show[Int]) = 1\ndef f = g",
        ],
    );
}

#[test]
fn queries() {
    let source = "object A { def twice(n: Int) = 2 * n; def n = 1 }\nobject B { def n = 2 }";
    let queries = ["n", "twise(1)", "twice(m)", "twice(true)", "twice(1"];
    snapshot(
        "query_errors",
        queries.map(|query| format!("{query}\n=> {}\n", obstacle(source, query))),
    );
}

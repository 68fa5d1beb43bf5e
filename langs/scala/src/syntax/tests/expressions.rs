//! Literals, operators, lambdas, control flow and patterns.

use forkwise_core::Source;

use super::{Print, check};
use crate::syntax::ast::ExprKind;
use crate::syntax::parse_expr;

#[test]
fn literals() {
    check(&[
        ("-2147483648; 0xFFFFFFFF; 1_000; 0b101; 007", "-2147483648 -1 1000 5 7"),
        ("-9223372036854775808L; 0x1fl", "Long(-9223372036854775808) Long(31)"),
        ("1.5; .5; 1e3; 2f; -1d", "Double(1.5) Double(0.5) Double(1000.0) Float(2.0) Double(-1.0)"),
        ("1.toString; 1.e; -1.abs; 1.to(2)", "1.toString 1.e -1.abs 1.to(2)"),
        (
            r"'a'; '\n'; '\''; '\u0041'; '\101'; '{'",
            "Char(97) Char(10) Char(39) Char(65) Char(65) Char(123)",
        ),
        ("'sym; 'é'", "Symbol(sym) Char(233)"),
        (r#""a\t\"\\"; "" + "// no""#, r#""a\t\"\\" (+ "" "// no")"#),
        ("\"\"\"a\\n\r\n\"b\"\"\"\"", r#""a\\n\n\"b\"""#),
        (r#"s"a$x.b${y + "}"}$$\n""#, r#"(s "a" ".b" "$\n" x (+ y "}"))"#),
        (
            r#"s"${s"$a$b"}"; raw"\d$this"; f"$x%2d""#,
            r#"(s "" "" (s "" "" "" a b)) (raw "\\d" "" this) (f "" "%2d" x)"#,
        ),
        ("s\"\"\"\"$a\"\n\"\"\"", r#"(s "\"" "\"\n" a)"#),
        ("größer(`a b`, x_+, 名) /* a /* b */ */ ⊕ 1", "(⊕ größer(a b x_+ 名) 1)"),
        ("aé_+ b; é1_:; 'aé; _é", "aé_+.b é1_: Symbol(aé) _é"),
        ("a +/* c */b +// d\nc", "(+ (+ a b) c)"),
    ]);
}

#[test]
fn operators() {
    check(&[
        ("a + b * c - d", "(- (+ a (* b c)) d)"),
        ("a :: b + 1 :: c", "(:: a (:: (+ b 1) c))"),
        ("a || b && c == d < e", "(|| a (&& b (== c (< d e))))"),
        ("x += a max b + 1", "(+= x (max a (+ b 1)))"),
        ("a <= b != c -> d", "(!= (<= a b) (-> c d))"),
        ("-a.b * !c(1) - -1", "(- (* (unary_- a.b) (unary_! c(1))) -1)"),
        ("a -1; a<b", "(- a 1) (< a b)"),
        ("m + (1, 2); m + ((1, 2))", "(+ m ... (tuple 1 2)) (+ m (tuple 1 2))"),
        ("a + b toList", "(+ a b).toList"),
        (
            "a + b match { case _ => 1 } match { case _ => 2 }",
            "(match (match (+ a b) [_ 1]) [_ 2])",
        ),
        ("a(i) = b.c = 1", "(= a(i) (= b.c 1))"),
        ("xs map { f } filter g", "(filter (map xs f) g)"),
    ]);
}

#[test]
fn calls() {
    check(&[
        ("f[A](x = 1, y,\n)(z) { w }", "f[A](x=1 y)(z)(w)"),
        ("f(a ++ b: _*); f(xs*); f(using c)", "f((++ a b)*) f(xs*) f(using c)"),
        ("f(using); using(r)", "f(using) using(r)"),
        ("f _; A.this.x; super[T].m", "(method f) A.this.x super[T].m"),
        ("new A(1)(2).b; new A[B]", "(new A(1) (2)).b (new A[B])"),
        ("new A with B { def f = 1 }; new A {}", "(anonymous <A B> (def f 1)) (anonymous <A>)"),
        ("(x: @unchecked); (f: A => B)", "x (: f (A -> B))"),
        (
            "val x = <a b=\">\">{ 1 }<c/></a>; '{ x }",
            "(val x <an XML literal>) <a macro quote or splice>",
        ),
    ]);
}

#[test]
fn placeholders() {
    check(&[
        ("f(_ + _)", "f((_$1 _$2 => (+ _$1 _$2)))"),
        ("f(g(_), 1)", "f((_$1 => g(_$1)) 1)"),
        ("f(_, 1)", "(_$1 => f(_$1 1))"),
        ("f(_.a(_ * 2))", "f((_$1 => _$1.a((_$2 => (* _$2 2)))))"),
        ("(_: Int) + 1", "(_$1:Int => (+ _$1 1))"),
        ("xs map (_ + 1) map f", "(map (map xs (_$1 => (+ _$1 1))) f)"),
        ("f(if (_) a else b)", "f((_$1 => (if _$1 a b)))"),
        ("f(sum += _); f(x = _)", "f((_$1 => (+= sum _$1))) f((_$2 => (= x _$2)))"),
        ("f(g = _ + 1)", "f(g=(_$1 => (+ _$1 1)))"),
        ("f { _ match { case a => a } }", "f((_$1 => (match _$1 [a a])))"),
    ]);
}

#[test]
fn lambdas() {
    check(&[
        ("(a, _: B) ⇒ c => () => a", "(a _$1:B => (c => (=> a)))"),
        ("f { x => a; b }", "f((x => {a b}))"),
        ("f { x: Int =>\n  a\n  b }", "f((x:Int => {a b}))"),
        ("f { p: (A, B) =>\n  a }", "f((p:(tuple A B) => a))"),
        ("f { implicit x => a }; f { _: A => }", "f((?x => a)) f((_$1:A => ()))"),
        ("f { case a if (b) => case _ if c => 1 }", "f((cases [a if b ()] [_ if c 1]))"),
    ]);
}

#[test]
fn control() {
    check(&[
        ("if (a) b; else if (c) d else e", "(if a b (if c d e))"),
        ("if (a) if (b) c else d", "(if a (if b c d))"),
        ("if (a) -1 else (b)", "(if a -1 b)"),
        ("if (a) || (b).c then d else e", "(if (|| a b.c) d e)"),
        ("if (a) - 1 > b then d", "(if (> (- a 1) b) d)"),
        ("val then = 1; if (a) then else b", "(val then 1) (if a then b)"),
        ("while (a) b; do c while (d)", "(while a b) (do c d)"),
        ("while (a)\n  && b\ndo c", "(while (&& a b) c)"),
        (
            "val (a = b, c = _) = (a = 1, c = 2)",
            "(val (tuple <a named pattern> <a named pattern>) <a named tuple>)",
        ),
        ("inline a match\n  case _ => inline if b then c", "(match a [_ (if b c)])"),
        ("while (a) && b do c", "(while (&& a b) c)"),
        ("while (a) do { b } while (c)", "(while a (do b c))"),
        ("for (x ← a if b; y = c) d", "(for (<- x a) (guard b) (= y c) d)"),
        ("for (a, b) <- c; case D(e) <- f do g", "(for (<- (tuple a b) c) (<- (D e) f) g)"),
        ("for (x: A <- a) yield x", "(for (<- (: x A) a) yield x)"),
        ("try a catch { case e: E => b } finally c", "(try a (cases [(: e E) b]) finally c)"),
        ("try a catch case _ => throw b", "(try a (cases [_ (throw b)]))"),
        ("{ return\n1; return 2 }", "{(return) 1 (return 2)}"),
    ]);
}

#[test]
fn patterns() {
    let table = [
        ("a :: B :: `c` :: d.e", "(:: a (:: `B` (:: `c` `d.e`)))"),
        ("-1 | 'a' | () | null", "(| -1 Char(97) () Null)"),
        ("_: A | _: B[_]", "(| (: _ A) (: _ B[?]))"),
        ("all @ (h :: _, a.B())", "(@ all (tuple (:: h _) (a.B)))"),
        ("L(_*) | L(a, b @ _*) | L(c*) | L(d: _*)", "(| (L *) (L a b*) (L c*) (L d*))"),
        (
            "a :: b :+ c",
            "1:23 `::` and `:+` have one precedence but group opposite ways (add parentheses)",
        ),
        (r#"s"$a-${B(c)}""#, r#"(s "" "-" "" a (B c))"#),
    ];
    for (pattern, expected) in table {
        let actual = super::parsed(&format!("x match {{ case {pattern} => 0 }}"));
        assert_eq!(actual.trim_start_matches("(match x [").trim_end_matches(" 0])"), expected);
    }
}

#[test]
fn a_query_is_one_expression() {
    let parse = |text| parse_expr(&Source::new("query", text));
    assert_eq!(parse("f((x: List[Int]))\n  == y").unwrap().print(), "(== f((: x List[Int])) y)");
    assert_eq!(parse("f(1))").unwrap_err().message(), "expected the end of the input, found `)`");
    assert_eq!(
        parse("").unwrap_err().message(),
        "expected an expression, found the end of the input"
    );
}

#[test]
fn a_span_covers_the_parentheses_of_its_operands() {
    let text = " (a + b) * f(c) ";
    let expr = parse_expr(&Source::new("query", text)).unwrap();
    let ExprKind::Infix(infix) = &expr.kind else { panic!("{expr:?}") };
    let spans = [expr.span, infix.left.span, infix.op.span, infix.right.span];
    assert_eq!(spans.map(|span| &text[span.bytes()]), ["(a + b) * f(c)", "a + b", "*", "f(c)"]);
}

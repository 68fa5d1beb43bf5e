//! Definitions and types.

use super::check;

#[test]
fn values_and_functions() {
    check(&[
        ("val A, b: Int = 1; lazy val (c, D) = e", "(val A b :Int 1) (lazy val (tuple c `D`) e)"),
        ("var a: A = _; val b: B; val h :: t = c", "(var a :A zero) (val b :B) (val (:: h t) c)"),
        ("var f: A => A = _ + 1", "(var f :(A -> A) (_$1 => (+ _$1 1)))"),
        (
            "def f(a: => A, b: B = 1)(c: C*)(implicit d: D): E",
            "(def f (a:=>A b:B=1) (c:C*) (using d:D) :E)",
        ),
        ("def f[A >: B <: C : D, F[_], G <% H] = 1", "(def f [A>:B<:C:D] [F] [G<%H] 1)"),
        (
            "def f()\n{ a }; def unary_! = b; def x_=(c: C)",
            "(def f () :Unit a) (def unary_! b) (def x_= (c:C) :Unit)",
        ),
        ("@main def f(using A, b: B) = 1", "(def f (using _$1:A b:B) 1)"),
        ("private[p] inline def f(inline a: A) = 1", "(def f (a:A) 1)"),
        ("def f = macro g", "(def f <a macro>)"),
        ("val enum, given, end = open; extension(1)", "(val enum given end open) extension(1)"),
    ]);
}

#[test]
fn types() {
    check(&[
        (
            "type T[+A] = (A, B) => C => ((D, E)) => () => F",
            "(type T [+A] (A B -> (C -> ((tuple D E) -> (-> F)))))",
        ),
        ("type T = A with B | C & D", "(type T (| (& A B) (& C D)))"),
        ("type T = M[_ <: A, ?, a.type, B#C, 1]", "(type T M[?<:A ? a.type B.C 1])"),
        ("type T = A Either B @unchecked", "(type T Either[A B])"),
        (
            "type T = A[B] forSome { type B }; type U <: A { def f: B }",
            "(type T A[B]) (type U <:A)",
        ),
        ("type T = F[({ type L[A] = B })#L, [A] =>> B]", "(type T F[<a type lambda> (=>> [A] B)])"),
        ("type T[A] = A match\n  case B => C\nval d = 1", "(type T [A] <a match type>) (val d 1)"),
    ]);
}

#[test]
fn classes() {
    check(&[
        (
            "sealed abstract class A[-B] private (val c: C, private var d: D)",
            "(sealed abstract class A [-B] private (val c:C private var d:D))",
        ),
        ("case object A extends B(1) with C", "(case object A <B(1) C>)"),
        ("class A { def this(b: B) = this() }", "(class A (def this (b:B) this()))"),
        ("trait A { self: B with C => def f: D }", "(trait A self=self self:(& B C) (def f :D))"),
        ("class A extends { val b = 1 } with C", "(class A <C> (val b 1))"),
        (
            "class A extends B, C derives D:\n  this: E =>\n  f\nclass G:\nend G",
            "(class A <B C> self:E f) (class G)",
        ),
        ("implicit class A(b: B) extends AnyVal", "(implicit class A (b:B) <AnyVal>)"),
        (
            "enum A:\n  case B, C\n  case D(e: E) extends A\n  def f = 1",
            "(enum A (case enumcase B) (case enumcase C) (case enumcase D (e:E) <A>) (def f 1))",
        ),
    ]);
}

#[test]
fn givens_and_extensions() {
    check(&[
        (
            "given a: A = b; given B[C] = d",
            "(implicit lazy val a :A b) (implicit lazy val given_B$1 :B[C] d)",
        ),
        ("given a: A with\n  def f = 1\ng", "(implicit object a <A> (def f 1)) g"),
        ("given A[B]:\n  def f = 1", "(implicit object given_A$1 <A[B]> (def f 1))"),
        ("given a[B](using c: C): D with { }", "(implicit def a [B] (using c:C) (anonymous <D>))"),
        ("given a: [B: C] => D[B] => E = f", "(implicit def a [B:C] (using _$1:D[B]) :E f)"),
        ("extension (a: A) def f = 1\ng", "(extension (a:A) (def f 1)) g"),
        (
            "extension [A](a: A)(using B)\n  def f = 1\n  def g = 2",
            "(extension [A] (a:A) (using _$1:B) (def f 1) (def g 2))",
        ),
    ]);
}

#[test]
fn packages_and_imports() {
    check(&[
        ("package a.b\npackage c\nclass D", "(package a.b (package c (class D)))"),
        ("package a { class B }\npackage object c { }", "(package a (class B)) (packageobject c)"),
        ("package a:\n  class B\nclass C", "(package a (class B)) (class C)"),
        ("import a.b._, c.{d => e,\n f => _, _}", "(import a.b *) (import c (as d e) (hide f) *)"),
        (
            "import a.*\nimport b.c as d\nimport e.{given F, g}",
            "(import a *) (import b (as c d)) (import e given g)",
        ),
        ("export a.{b, c}", "(export a b c)"),
    ]);
}

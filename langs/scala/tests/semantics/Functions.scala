object Functions {
  def area(width: Int, height: Int = 2)(scale: Int = width) = width * height * scale
  def total(first: Int, rest: Int*) = first + rest.sum
  def twice(body: => Unit): Unit = { body; body }
  def curried(a: Int)(b: Int)(c: Int) = a * 100 + b * 10 + c
  def show(n: Int) = "int"
  def show(n: Long) = "long"
  def show(s: String) = "string"
  def show(xs: List[Int], more: Int = 0) = "list"
  def untyped(x: Any): Any = x
  def procedure(n: Int) { println(n) }
  //> (area(3)(), area(height = 1, width = 2)(5)) ==> (18, 10)
  //> (total(1), total(1, 2, 3), total(1, List(4, 5): _*)) ==> (1, 6, 10)
  //> { var n = 0; twice { n += 1 }; n } ==> 2
  //> { val f = curried(1) _; val g = curried(4)(_: Int)(6); (f(2)(3), g(5)) } ==> (123, 456)
  //> List(show(1), show(1L), show("s"), show(Nil), show('c')) ==> List("int", "long", "string", "list", "int")
  //> { var log = ""; def t(s: String) = { log += s; 1 }; area(height = t("h"), width = t("w"))(); log } ==> "hw"
  //> procedure(1) ==> ()

  def parity(n: Int) = {
    def even(n: Int): Boolean = n == 0 || odd(n - 1)
    def odd(n: Int): Boolean = n != 0 && even(n - 1)
    var forced = 0
    lazy val answer = { forced += 1; even(n) }
    (forced, answer, answer, forced)
  }
  //> parity(100001) ==> (0, false, false, 1)

  def firstBig(xs: List[Int]): Int = { for (x <- xs) if (x > 2) return x; -1 }
  def escape(n: Int, out: () => Int): Int = if (n == 0) out() else 1 + escape(n - 1, () => return 100)
  def cleanup(): String = {
    var log = ""
    def inner(): Int = try { log += "a"; return 1 } finally { log += "b" }
    inner() + log
  }
  def loops(n: Int) = { var i = 0; var s = 0; do { s += i; i += 1 } while (i < n); while (s > 5) s -= 4; s }
  //> (firstBig(List(1, 3, 4)), firstBig(Nil)) ==> (3, -1)
  //> escape(3, () => 0) ==> 102
  //> cleanup() ==> "1ab"
  //> loops(5) ==> 2

  class Oops(val code: Int) extends Exception("oops " + code)
  def attempt(f: => Int) = try f catch { case e: Oops if e.code > 0 => e.code; case _: ArithmeticException => -1 }
  //> (attempt(throw new Oops(2)), attempt(1 / 0), attempt(3)) ==> (2, -1, 3)
  //> attempt(throw new Oops(0)) ==> throws Oops: oops 0
  //> scala.util.Try(attempt(???)).toString ==> "Failure(scala.NotImplementedError: an implementation is missing)"
  //> assert(1 > 2) ==> throws AssertionError: assertion failed

  //> for { a <- List(1, 2, 3); b = a * a; if b > 1; c <- Some(b) } yield a + c ==> List(6, 12)
  //> for (Some(x) <- List(Some(1), None)) yield x ==> List(1)
  //> for ((k, v) <- Map(1 -> 2)) yield (v, k) ==> Map(2 -> 1)
  //> for (i <- 6 to 1 by -2) yield i ==> Vector(6, 4, 2)
  //> List(1, "a", 2).collect { case n: Int => n + 1 } ==> List(2, 3)
  //> List((1, 2)).foldLeft(0) { case (s, (a, b)) => s + a * b } ==> 2
  //> List("a", "b").map(Map("a" -> 1, "b" -> 2)) ==> List(1, 2)

  trait Monoid[A] { def zero: A; def plus(a: A, b: A): A }
  object Monoid {
    implicit val ints: Monoid[Int] = new Monoid[Int] { def zero = 0; def plus(a: Int, b: Int) = a + b }
    implicit def pairs[A, B](implicit x: Monoid[A], y: Monoid[B]): Monoid[(A, B)] = new Monoid[(A, B)] {
      def zero = (x.zero, y.zero)
      def plus(a: (A, B), b: (A, B)) = (x.plus(a._1, b._1), y.plus(a._2, b._2))
    }
  }
  def fold[A: Monoid](xs: List[A]) = xs.foldLeft(implicitly[Monoid[A]].zero)(implicitly[Monoid[A]].plus)
  def largest[A <% Ordered[A]](a: A, b: A) = if (a < b) b else a
  implicit class Times(n: Int) { def times(s: String) = s * n }
  def repeated = 2 times "ab"
  //> fold(List((1, 2), (3, 4))) ==> (4, 6)
  //> repeated ==> "abab"
  //> largest(1, 2) ==> 2
}

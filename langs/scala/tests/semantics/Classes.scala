package classes

trait Greeter { def greet: String = "hi" }
trait Loud extends Greeter { override def greet = super.greet + "!" }
trait Polite extends Greeter { override def greet = "well, " + super.greet }
class Both extends Loud with Polite
class Other extends Polite with Loud { override def greet = super[Polite].greet + "?" }
//> (new Both).greet ==> "well, hi!"
//> (new Other).greet ==> "well, hi?"
//> new Greeter with Loud { def n = 2 }.greet ==> "hi!"

class Rational(x: Int, y: Int) extends Ordered[Rational] {
  require(y != 0, "zero")
  def this(n: Int) = this(n, 1)
  private def gcd(a: Int, b: Int): Int = if (b == 0) a.abs else gcd(b, a % b)
  private val g = gcd(x, y)
  val numer = x / g
  val denom = y / g
  def +(that: Rational) = new Rational(numer * that.denom + that.numer * denom, denom * that.denom)
  def +(n: Int): Rational = this + new Rational(n)
  def unary_- = new Rational(-numer, denom)
  def compare(that: Rational) = numer * that.denom - that.numer * denom
  override def toString = numer + "/" + denom
}
//> (-(new Rational(2, 4) + 1)).toString ==> "-3/2"
//> List(new Rational(2), new Rational(1, 2)).sorted.mkString(" ") ==> "1/2 2/1"
//> new Rational(1, 0) ==> throws IllegalArgumentException: requirement failed: zero
//> new Rational(1, 2) ==> new Rational(1, 2)

class Counter(var count: Int = 0) {
  private var log = List.empty[Int]
  def bump(): Counter = { count += 1; log ::= count; this }
  def history = log
  def doubled = count * 2
  def doubled_=(n: Int): Unit = count = n / 2
}
//> new Counter().bump().bump().history ==> List(2, 1)
//> { val c = new Counter(1); c.doubled += 4; c.count } ==> 3
//> { val a = new Counter; val b = new Counter; (a == a, a == b, a eq b, a ne b) } ==> (true, false, false, true)

abstract class Early { val size: Int; val twice = size * 2; lazy val thrice = size * 3 }
class Late extends Early { val size = List(1, 2).length }
//> { val l = new Late; (l.twice, l.thrice) } ==> (0, 6)

case class Box[A](value: A, label: String = "box") { def map[B](f: A => B) = copy(value = f(value)) }
case class Mutable(var n: Int)
sealed abstract class Coin(val cents: Int)
case object Dime extends Coin(10)
case class Roll(coin: Coin, n: Int) extends Coin(coin.cents * n)
//> Box(1).map(_.toString).copy(label = "b") ==> Box("1", "b")
//> Box((1, 'c', List(2L))).toString ==> "Box((1,c,List(2)),box)"
//> { val m = Mutable(1); m.n += 1; m match { case Mutable(n) => (n, m == Mutable(2)) } } ==> (2, true)
//> List(Dime, Roll(Dime, 3)).map(_.cents) ==> List(10, 30)
//> List((1, "a")).map((Box.apply[Int] _).tupled) ==> List(Box(1, "a"))

object Registry {
  var next = 0
  val first = fresh()
  val second = fresh()
  def fresh() = { next += 1; next }
}
//> (Registry.second, Registry.first, Registry.fresh()) ==> (2, 1, 3)

class Outer(base: Int) {
  class Inner(n: Int) { def sum = base + n }
  case class Point(x: Int) { def shifted = Point(x + base) }
  object Tally { var n = base }
  def make = new Inner(1)
}
//> new Outer(10).make.sum ==> 11
//> { val o = new Outer(5); new o.Inner(2).sum + o.Point(1).shifted.x } ==> 13
//> { val o = new Outer(5); o.Tally.n += 1; o.Tally.n } ==> 6

trait Named { def name: String }
trait Titled { self: Named => def title = "Dr " + name }
object Who extends Named with Titled { val name = "Who" }
//> Who.title ==> "Dr Who"

object Locals {
  def adder(n: Int): Int = {
    var calls = 0
    class Add(k: Int) { def apply(m: Int) = { calls += 1; m + k + n } }
    case class Pair(a: Int, b: Int)
    val Pair(a, b) = Pair(new Add(1)(2), new Add(3)(4))
    a + b + calls
  }
  class Twice extends (Int => Int) { def apply(n: Int) = 2 * n }
  trait Check { def ok(n: Int): Boolean }
  def positive: Check = n => n > 0
}
//> adder(10) ==> 32
//> List(1, 2).map(new Twice) ==> List(2, 4)
//> (new Twice andThen (_ + 1))(3) ==> 7
//> positive.ok(2) ==> true
//> { val c: Counter = null; c.count } ==> throws NullPointerException
//> (Dime: Any).asInstanceOf[Roll] ==> throws ClassCastException

trait Board {
  val width: Int
  case class Cell(n: Int) { def next = Row(Cell(n + 1)) }
  case class Row(first: Cell) { def wraps = Cell(first.n).n >= width }
}
object Small extends Board { val width = 2 }
//> Small.Cell(1).next.wraps ==> true

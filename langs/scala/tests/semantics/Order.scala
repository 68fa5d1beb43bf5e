// What is done in which order, and what `null` fits.
object Order {
  def firsts(xs: List[Int]) = {
    var seen = List(0)
    for (x <- xs if !seen.contains(x) if x < 9) yield { seen = x :: seen; x }
  }
  def rising(xs: Vector[Int]) = {
    var top = 0
    for (x <- xs if x > top; y <- List(x, -x)) yield { top = x; y }
  }

  def kind(text: String) = text match {
    case s: String => s.length
    case null => -1
  }

  def local(n: Int) = {
    def start = even(n) && small(n)
    def even(k: Int): Boolean = k == 0 || odd(k - 1)
    def small(k: Int) = k < limit
    def odd(k: Int): Boolean = k != 0 && even(k - 1)
    lazy val limit = 5
    start
  }

  def before[A](a: A, b: A)(implicit ordering: Ordering[A]) = { import ordering.mkOrderingOps; a < b }
  def after[A: Ordering](a: A, b: A) = { import Ordered.orderingToOrdered; a > b }
  def square[A: Numeric](a: A) = { import Numeric.Implicits._; -a * a }

  def draws(seed: Int) = {
    val random = new scala.util.Random(seed)
    (random.nextInt(10), random.nextInt(8), random.nextInt(), random.nextLong(), random.nextBoolean(), random.nextDouble())
  }
}
//> firsts(List(1, 2, 1, 9, 2, 3)) ==> List(1, 2, 3)
//> rising(Vector(2, 1, 3)) ==> Vector(2, -2, 3, -3)
//> (for (n <- Stream.from(1) if n % 2 == 0) yield n * n).take(2).toList ==> List(4, 16)
//> (kind("ab"), kind(null)) ==> (2, -1)
//> (local(4), local(3), local(6)) ==> (true, false, false)
//> (before(1, 2)(Ordering.Int.reverse), after(1, 2)(Ordering.Int.reverse), square(3L)) ==> (false, true, -9L)
//> draws(42) ==> (0, 0, -1360544799, 884324181205335268L, true, 0.27707849007413665)
//> ("%,d".format(-1234567), "%,.1f".format(1234.56), java.util.Arrays.toString(Array(1, 2))) ==> ("-1,234,567", "1,234.6", "[1, 2]")

object Repeated {
  def shape(xs: Int*) = xs match {
    case _ :: _ => "list"
    case Nil => "empty"
    case _ => "other"
  }
  def total(xs: Int*): Int = if (xs.isEmpty) 0 else xs.head + total(xs.tail: _*)
  def all(xs: Int*): Seq[Int] = xs
  def running(xs: List[Int]) = {
    var sum = 0
    for (x <- xs; before = sum) yield { sum += x; before }
  }
  def counted(n: Int) = {
    var sum = 0
    for (x <- 1 to n; before = sum; if before < 2) sum += x
    sum
  }
  class Late(message: String) extends RuntimeException(message)
}
//> (shape(), shape(1), shape(List(1): _*), shape(Vector(1): _*), shape(Array(1): _*)) ==> ("empty", "other", "list", "other", "other")
//> (total(1, 2, 3), total(1 to 4: _*), all(1, 2).map(_ + 1)) ==> (6, 10, List(2, 3))
//> (running(List(1, 2, 3)), counted(3)) ==> (List(0, 0, 0), 6)
//> (new Late("m").toString, new Late("m").getClass.getSimpleName) ==> ("Repeated$Late: m", "Late")
//> (List(1, 2), Vector(3, 4)).zipped.map(_ * _) ==> List(3, 8)

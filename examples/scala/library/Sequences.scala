// Small exercises on lists, ranges, arrays and streams.
object Sequences {
  def spread(xs: List[Int]): Int = xs.max - xs.min
  def mean(xs: List[Int]): Int = xs.sum / xs.size
  def nth(xs: List[Char], n: Int): Char = xs(n)
  def rotate(xs: List[Int], n: Int): List[Int] = xs.drop(n) ++ xs.take(n)
  def window(xs: Vector[Int], from: Int, until: Int): Vector[Int] = xs.slice(from, until)
  def splice(xs: List[Int], at: Int, count: Int): List[Int] = xs.patch(at, List(7), count)
  def replaced(xs: List[Int], at: Int): List[Int] = xs.updated(at, 7)
  def positions(xs: List[Int], x: Int, from: Int): (Int, Int) = (xs.indexOf(x, from.abs % 3), xs.lastIndexOf(x))
  def common(xs: List[Int], ys: List[Int]): (List[Int], List[Int]) = (xs.intersect(ys), xs.diff(ys))
  def isSorted(xs: List[Int]): Boolean = xs.zip(xs.drop(1)).forall { case (a, b) => a <= b }
  def ranked(xs: List[(Int, Boolean)]): List[(Int, Boolean)] = xs.sortBy(_._1)
  def chunks(xs: List[Int], size: Int): List[List[Int]] = xs.grouped(size).toList
  def totals(xs: Seq[Long]): Seq[Long] = xs.scanLeft(0L)(_ + _)
  def columns(rows: List[List[Int]]): List[List[Int]] = rows.transpose
  def present(xs: List[Option[Int]]): List[Int] = xs.flatten.distinct
  def pack(xs: List[Char]): List[List[Char]] = xs match {
    case Nil => Nil
    case first :: _ =>
      val (run, rest) = xs.span(_ == first)
      run :: pack(rest)
  }

  def steps(from: Int, to: Int, step: Int): List[Int] = (from to to by step).take(2).toList
  def within(n: Int, from: Int, until: Int): Boolean = (from until until).contains(n)
  def isPrime(n: Int): Boolean = n > 1 && (2 until n).forall(n % _ != 0)
  def countdown(n: Int): Range = (1 to n).reverse

  def swapped(a: Array[Int], i: Int, j: Int): Array[Int] = {
    val old = a(i)
    a(i) = a(j)
    a(j) = old
    a
  }
  def marked(size: Byte, at: Int): Array[Boolean] = {
    val marks = new Array[Boolean](size)
    marks(at) = true
    marks
  }

  def powers(base: Int, count: Int): List[Int] = Stream.iterate(1)(_ * base).take(count).toList
  def second(stream: Stream[Int]): Int = stream.tail.head
  def firstAbove(xs: List[Int], bound: Int): Int = xs.iterator.filter(_ > bound).next()
}

// Orderings and numeric types. The most general instance of each looks at the values themselves,
// and serves wherever the typer does not know their type.
package scala

import scala.runtime.Intrinsics._

trait Ordered[A] extends Comparable[A] {
  def compare(that: A): Int
  def compareTo(that: A): Int = compare(that)
  def <(that: A): Boolean = compare(that) < 0
  def <=(that: A): Boolean = compare(that) <= 0
  def >(that: A): Boolean = compare(that) > 0
  def >=(that: A): Boolean = compare(that) >= 0
}

object Ordered {
  implicit def orderingToOrdered[A](a: A)(implicit ordering: Ordering[A]): Ordered[A] = Under(a, ordering)

  private final case class Under[A](a: A, ordering: Ordering[A]) extends Ordered[A] {
    def compare(that: A): Int = ordering.compare(a, that)
  }
}

trait Ordering[A] {
  def compare(a: A, b: A): Int
  def lt(a: A, b: A): Boolean = compare(a, b) < 0
  def lteq(a: A, b: A): Boolean = !lt(b, a)
  def gt(a: A, b: A): Boolean = lt(b, a)
  def gteq(a: A, b: A): Boolean = !lt(a, b)
  def equiv(a: A, b: A): Boolean = compare(a, b) == 0
  def max(a: A, b: A): A = if (lt(a, b)) b else a
  def min(a: A, b: A): A = if (lt(b, a)) b else a
  def reverse: Ordering[A] = Ordering.By((a: A, b: A) => compare(b, a))
  def on[B](f: B => A): Ordering[B] = Ordering.By((a: B, b: B) => compare(f(a), f(b)))
  def orElse(next: Ordering[A]): Ordering[A] = Ordering.By { (a: A, b: A) =>
    val order = compare(a, b)
    if (order != 0) order else next.compare(a, b)
  }
  def orElseBy[B](f: A => B)(implicit next: Ordering[B]): Ordering[A] = orElse(next.on(f))

  implicit class OrderingOps(a: A) {
    def <(b: A): Boolean = lt(a, b)
    def <=(b: A): Boolean = lteq(a, b)
    def >(b: A): Boolean = gt(a, b)
    def >=(b: A): Boolean = gteq(a, b)
    def max(b: A): A = if (lt(a, b)) b else a
    def min(b: A): A = if (lt(b, a)) b else a
  }
  implicit def mkOrderingOps(a: A): OrderingOps = new OrderingOps(a)
}

object Ordering {
  def apply[A](implicit ordering: Ordering[A]): Ordering[A] = ordering
  def by[A, B](f: A => B)(implicit ordering: Ordering[B]): Ordering[A] = ordering.on(f)
  def fromLessThan[A](lt: (A, A) => Boolean): Ordering[A] =
    By((a: A, b: A) => if (lt(a, b)) -1 else if (lt(b, a)) 1 else 0)

  private[scala] final case class By[A](comparison: (A, A) => Int) extends Ordering[A] {
    def compare(a: A, b: A): Int = comparison(a, b)
  }

  implicit object Int extends Ordering[scala.Int] {
    def compare(a: scala.Int, b: scala.Int): scala.Int = a.compare(b)
    override def lt(a: scala.Int, b: scala.Int): Boolean = a < b
  }

  implicit def pair[A, B](implicit first: Ordering[A], second: Ordering[B]): Ordering[(A, B)] =
    By { (a: (A, B), b: (A, B)) =>
      val order = first.compare(a._1, b._1)
      if (order != 0) order else second.compare(a._2, b._2)
    }

  implicit def Tuple3[A, B, C](implicit a: Ordering[A], b: Ordering[B], c: Ordering[C]): Ordering[(A, B, C)] =
    pair(a, pair(b, c)).on((t: (A, B, C)) => (t._1, (t._2, t._3)))

  implicit def Tuple4[A, B, C, D](
      implicit a: Ordering[A], b: Ordering[B], c: Ordering[C], d: Ordering[D]): Ordering[(A, B, C, D)] =
    pair(pair(a, b), pair(c, d)).on((t: (A, B, C, D)) => ((t._1, t._2), (t._3, t._4)))

  implicit def Tuple5[A, B, C, D, E](
      implicit a: Ordering[A], b: Ordering[B], c: Ordering[C], d: Ordering[D], e: Ordering[E]
  ): Ordering[(A, B, C, D, E)] =
    pair(pair(a, b), Tuple3(c, d, e)).on((t: (A, B, C, D, E)) => ((t._1, t._2), (t._3, t._4, t._5)))

  implicit def Option[A](implicit inner: Ordering[A]): Ordering[scala.Option[A]] =
    By { (a: scala.Option[A], b: scala.Option[A]) =>
      if (a.isEmpty || b.isEmpty) a.nonEmpty.compare(b.nonEmpty) else inner.compare(a.get, b.get)
    }

  implicit def natural[A]: Ordering[A] = cast(Natural)
  def Long: Ordering[scala.Long] = natural
  def BigInt: Ordering[scala.BigInt] = natural
  def Double: Ordering[scala.Double] = natural
  def Char: Ordering[scala.Char] = natural
  def Boolean: Ordering[scala.Boolean] = natural
  def String: Ordering[java.lang.String] = natural
  def Tuple2[A, B](first: Ordering[A], second: Ordering[B]): Ordering[(A, B)] = pair(first, second)

  object Implicits {
    implicit def seqOrdering[A](implicit element: Ordering[A]): Ordering[Seq[A]] = By { (a: Seq[A], b: Seq[A]) =>
      a.iterator.zip(b).map(pair => element.compare(pair._1, pair._2)).find(_ != 0).getOrElse(a.length.compare(b.length))
    }

    implicit class infixOrderingOps[A](a: A)(implicit ordering: Ordering[A]) {
      def <(b: A): scala.Boolean = ordering.lt(a, b)
      def <=(b: A): scala.Boolean = ordering.lteq(a, b)
      def >(b: A): scala.Boolean = ordering.gt(a, b)
      def >=(b: A): scala.Boolean = ordering.gteq(a, b)
      def max(b: A): A = ordering.max(a, b)
      def min(b: A): A = ordering.min(a, b)
    }
  }

  private object Natural extends Ordering[Any] {
    def compare(a: Any, b: Any): scala.Int = (a, b) match {
      case (None, _) => if (b == None) 0 else -1
      case (_, None) => 1
      case (_: Some[_] | _: Tuple2[_, _] | _: Tuple3[_, _, _] | _: Tuple4[_, _, _, _] | _: Tuple5[_, _, _, _, _], _) =>
        val pairs = cast[Product](a).productElements.zip(cast[Product](b).productElements)
        pairs.foldLeft(0)((order, pair) => if (order != 0) order else compare(pair._1, pair._2))
      case _ => dynamic(a).compareTo(dynamic(b))
    }
  }
}

trait Numeric[A] extends Ordering[A] {
  def fromInt(n: Int): A
  def plus(a: A, b: A): A
  def minus(a: A, b: A): A
  def times(a: A, b: A): A
  def zero: A = fromInt(0)
  def one: A = fromInt(1)
  def negate(a: A): A = minus(zero, a)
  def abs(a: A): A = if (lt(a, zero)) negate(a) else a
  def toInt(a: A): Int = dynamic(a).toInt
  def toLong(a: A): Long = dynamic(a).toLong
  def toDouble(a: A): Double = dynamic(a).toDouble
  private[scala] def sum(all: List[A]): A = all.foldLeft(zero)(plus)

  implicit class NumericOps(a: A) {
    def +(b: A): A = plus(a, b)
    def -(b: A): A = minus(a, b)
    def *(b: A): A = times(a, b)
  }
  implicit def mkNumericOps(a: A): NumericOps = new NumericOps(a)
}

trait Integral[A] extends Numeric[A] {
  def quot(a: A, b: A): A = dynamic(a) / dynamic(b)
  def rem(a: A, b: A): A = dynamic(a) % dynamic(b)
}

trait Fractional[A] extends Numeric[A] {
  def div(a: A, b: A): A = dynamic(a) / dynamic(b)
}

object Numeric {
  def apply[A](implicit numeric: Numeric[A]): Numeric[A] = numeric

  object Implicits {
    implicit class infixNumericOps[A](a: A)(implicit numeric: Numeric[A]) {
      def +(b: A): A = numeric.plus(a, b)
      def -(b: A): A = numeric.minus(a, b)
      def *(b: A): A = numeric.times(a, b)
      def unary_- : A = numeric.negate(a)
    }
  }

  implicit object Ints extends Integral[Int] {
    override def sum(all: List[Int]): Int = all match {
      case first :: rest => first + sum(rest)
      case Nil => 0
    }
    def fromInt(n: Int): Int = n
    def plus(a: Int, b: Int): Int = a + b
    def minus(a: Int, b: Int): Int = a - b
    def times(a: Int, b: Int): Int = a * b
    def compare(a: Int, b: Int): Int = a.compare(b)
  }

  private final case class Widened[A](widen: Int => A) extends Integral[A] with Fractional[A] {
    def fromInt(n: Int): A = widen(n)
    def plus(a: A, b: A): A = dynamic(a) + dynamic(b)
    def minus(a: A, b: A): A = dynamic(a) - dynamic(b)
    def times(a: A, b: A): A = dynamic(a) * dynamic(b)
    def compare(a: A, b: A): Int = dynamic(a).compare(dynamic(b))
  }

  implicit def longs: Integral[Long] = Widened(_.toLong)
  implicit def bigInts: Integral[BigInt] = Widened(BigInt(_))
  implicit def doubles: Fractional[Double] = Widened(_.toDouble)
  implicit def any[A]: Numeric[A] = cast(Widened((n: Int) => n))
}

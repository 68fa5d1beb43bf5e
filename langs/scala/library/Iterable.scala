// What all collections share. Each gives `toList` and `same`, and gets the rest by way of `List`,
// which overrides the methods that these are written in.
package scala

import scala.runtime.{Same, This}
import scala.runtime.Intrinsics._

type IterableOnce[+A] = Iterable[A]
type Traversable[+A] = Iterable[A]

trait Iterable[+A] {
  type SameAs[B] = Iterable[B]

  // A class must override one of these two.
  def toList: List[A] = iterator.toList
  def iterator: Iterator[A] = Iterator.over(toList)
  /** A collection of this kind, with any elements. */
  private[scala] def same[B](elements: List[B]): Same[B] = cast(elements)
  /** A collection of this kind, with some of these elements. */
  private[scala] def part(elements: List[A]): This[A] = same(elements)
  /** The elements, for a use to which their order does not matter. */
  private[scala] def contents: List[A] = toList
  /** The first elements, without a look at the rest, which may never end. */
  private[scala] def upTo(count: Int): List[A] = take(count).toList
  private[scala] def prefix: String = "Iterable"

  def isEmpty: Boolean = contents.isEmpty
  def nonEmpty: Boolean = !isEmpty
  def size: Int = contents.length
  def sizeIs: Int = size
  def sizeCompare(count: Int): Int = contents.lengthCompare(count)
  def sizeCompare(that: Iterable[Any]): Int = sizeCompare(that.size)
  def head: A = toList.head
  def headOption: Option[A] = toList.headOption
  def last: A = toList.last
  def lastOption: Option[A] = if (isEmpty) None else Some(last)
  def tail: This[A] = part(toList.tail)
  def init: This[A] = part(toList.init)
  def tails: Iterator[This[A]] = Iterator.unfold(Option(toList))(_.map { rest =>
    (part(rest), if (rest == Nil) None else Some(rest.tail))
  })
  def inits: Iterator[This[A]] = toList.reverse.tails.map(rest => part(rest.toList.reverse))

  def foreach[U](f: A => U): Unit = toList.foreach(f)
  def foldLeft[B](zero: B)(op: (B, A) => B): B = toList.foldLeft(zero)(op)
  def foldRight[B](zero: B)(op: (A, B) => B): B = toList.foldRight(zero)(op)
  def tapEach[U](f: A => U): This[A] = part(toList.map { a => f(a); a })
  def /:[B](zero: B)(op: (B, A) => B): B = foldLeft(zero)(op)
  def :\[B](zero: B)(op: (A, B) => B): B = foldRight(zero)(op)
  def aggregate[B](zero: B)(op: (B, A) => B, combine: (B, B) => B): B = foldLeft(zero)(op)
  def fold[B >: A](zero: B)(op: (B, B) => B): B = foldLeft(zero)(op)
  def reduce[B >: A](op: (B, B) => B): B = reduceLeft(op)
  def reduceLeft[B >: A](op: (B, A) => B): B = toList match {
    case first :: rest => rest.foldLeft[B](first)(op)
    case Nil => throw new UnsupportedOperationException("empty.reduceLeft")
  }
  def reduceRight[B >: A](op: (A, B) => B): B = toList.reverse.reduceLeft[B]((b, a) => op(a, b))
  def reduceOption[B >: A](op: (B, B) => B): Option[B] = if (isEmpty) None else Some(reduce(op))
  def reduceLeftOption[B >: A](op: (B, A) => B): Option[B] =
    if (isEmpty) None else Some(reduceLeft(op))
  def reduceRightOption[B >: A](op: (A, B) => B): Option[B] =
    if (isEmpty) None else Some(reduceRight(op))
  def scan[B >: A](zero: B)(op: (B, B) => B): Same[B] = scanLeft(zero)(op)
  def scanRight[B](zero: B)(op: (A, B) => B): Same[B] =
    same(foldRight(zero :: Nil)((a, all) => op(a, all.head) :: all))
  def scanLeft[B](zero: B)(op: (B, A) => B): Same[B] =
    same(foldLeft(zero :: Nil)((all, a) => op(all.head, a) :: all).reverse)

  def exists(p: A => Boolean): Boolean = contents.exists(p)
  def forall(p: A => Boolean): Boolean = contents.forall(p)
  def count(p: A => Boolean): Int = contents.foldLeft(0)((n, a) => if (p(a)) n + 1 else n)
  def find(p: A => Boolean): Option[A] = toList.find(p)
  def collectFirst[B](f: PartialFunction[A, B]): Option[B] = toList.collectFirst(f)
  def corresponds[B](that: Iterable[B])(p: (A, B) => Boolean): Boolean =
    toList.corresponds(that)(p)

  def sum(implicit numeric: Numeric[A]): A = numeric.sum(contents)
  def product(implicit numeric: Numeric[A]): A = contents.foldLeft(numeric.one)(numeric.times)
  def max(implicit ordering: Ordering[A]): A = contents.reduceLeft(ordering.max)
  def min(implicit ordering: Ordering[A]): A = contents.reduceLeft(ordering.min)
  def maxBy[B](f: A => B)(implicit ordering: Ordering[B]): A =
    toList.map(a => (a, f(a))).reduceLeft((a, b) => if (ordering.lt(a._2, b._2)) b else a)._1
  def minBy[B](f: A => B)(implicit ordering: Ordering[B]): A = maxBy(f)(ordering.reverse)
  def maxOption(implicit ordering: Ordering[A]): Option[A] =
    if (isEmpty) None else Some(max(ordering))
  def minOption(implicit ordering: Ordering[A]): Option[A] =
    if (isEmpty) None else Some(min(ordering))
  def maxByOption[B](f: A => B)(implicit ordering: Ordering[B]): Option[A] =
    if (isEmpty) None else Some(maxBy(f)(ordering))
  def minByOption[B](f: A => B)(implicit ordering: Ordering[B]): Option[A] =
    if (isEmpty) None else Some(minBy(f)(ordering))

  def map[B](f: A => B): Same[B] = same(toList.map(f))
  def flatMap[B](f: A => Iterable[B]): Same[B] = same(toList.flatMap(f))
  def flatten[B](implicit inner: A <:< Iterable[B]): Same[B] =
    flatMap(a => cast[List[B]](dynamic(a).toList))
  def collect[B](f: PartialFunction[A, B]): Same[B] = flatMap(a => f.lift(a).toList)
  def ++[B >: A](that: Iterable[B]): Same[B] = same(toList ::: that.toList)
  def concat[B >: A](that: Iterable[B]): Same[B] = this ++ that
  def zip[B](that: Iterable[B]): Same[(A, B)] = same(toList.zip(that))
  def zipAll[B](that: Iterable[B], own: A, other: B): Same[(A, B)] = {
    val (left, right) = (toList, that.toList)
    same(left.padTo(right.length, own).zip(right.padTo(left.length, other)))
  }
  def lazyZip[B](that: Iterable[B]): runtime.Zipped[A, B] = runtime.Zipped(this, that)
  def zipWithIndex: Same[(A, Int)] = {
    def from(rest: List[A], index: Int): List[(A, Int)] = rest match {
      case a :: rest => (a, index) :: from(rest, index + 1)
      case Nil => Nil
    }
    same(from(toList, 0))
  }
  def unzip[B, C](implicit pair: A <:< (B, C)): (Same[B], Same[C]) = {
    val pairs = cast[List[(B, C)]](toList)
    (same(pairs.map(_._1)), same(pairs.map(_._2)))
  }
  def unzip3[B, C, D](implicit triple: A <:< (B, C, D)): (Same[B], Same[C], Same[D]) = {
    val triples = cast[List[(B, C, D)]](toList)
    (same(triples.map(_._1)), same(triples.map(_._2)), same(triples.map(_._3)))
  }
  def transpose[B](implicit inner: A <:< Iterable[B]): Same[Same[B]] = {
    def columns(rows: List[List[B]]): List[Same[B]] =
      if (rows.forall(_ == Nil)) Nil
      else if (rows.forall(_ != Nil)) same(rows.map(_.head)) :: columns(rows.map(_.tail))
      else throw new IllegalArgumentException("transpose requires all collections have the same size")
    same(columns(toList.map(row => cast[List[B]](dynamic(row).toList))))
  }

  // What a `for` with a guard yields. The guard may depend on what the body did before.
  private[scala] def mapWhere[B](p: A => Boolean, f: A => B): Same[B] = {
    def from(rest: List[A]): List[B] = rest match {
      case a :: rest => if (p(a)) f(a) :: from(rest) else from(rest)
      case Nil => Nil
    }
    same(from(toList))
  }
  private[scala] def flatMapWhere[B](p: A => Boolean, f: A => Iterable[B]): Same[B] =
    flatMap(a => if (p(a)) f(a) else Nil)

  def filter(p: A => Boolean): This[A] = part(toList.filter(p))
  def withFilter(p: A => Boolean): runtime.WithFilter[A, this.type] = new runtime.WithFilter(this, p)
  def filterNot(p: A => Boolean): This[A] = filter(!p(_))
  def partition(p: A => Boolean): (This[A], This[A]) = {
    val parts = toList.partition(p)
    (part(parts._1), part(parts._2))
  }
  def partitionMap[L, R](f: A => Either[L, R]): (Same[L], Same[R]) = {
    val all = toList.map(f)
    (same(all.collect { case Left(l) => l }), same(all.collect { case Right(r) => r }))
  }
  def take(count: Int): This[A] = part(toList.take(count))
  def drop(count: Int): This[A] = part(toList.drop(count))
  def takeRight(count: Int): This[A] = part(toList.reverse.take(count).reverse)
  def dropRight(count: Int): This[A] = part(toList.reverse.drop(count).reverse)
  def slice(from: Int, until: Int): This[A] = part(toList.take(until).drop(from))
  def splitAt(index: Int): (This[A], This[A]) = (take(index), drop(index))
  def takeWhile(p: A => Boolean): This[A] = part(toList.takeWhile(p))
  def dropWhile(p: A => Boolean): This[A] = part(toList.dropWhile(p))
  def span(p: A => Boolean): (This[A], This[A]) = {
    val parts = toList.span(p)
    (part(parts._1), part(parts._2))
  }
  def grouped(size: Int): Iterator[This[A]] = sliding(size, size)
  def sliding(size: Int, step: Int = 1): Iterator[This[A]] = {
    require(size > 0 && step > 0, s"size=$size and step=$step, but both must be positive")
    Iterator.unfold(toList) { rest =>
      if (rest == Nil) None
      else Some((part(rest.take(size)), if (rest.drop(size) == Nil) Nil else rest.drop(step)))
    }
  }
  def groupBy[K](key: A => K): Map[K, This[A]] =
    toList.groups(key).transform((_, group) => part(group))
  def groupMap[K, B](key: A => K)(f: A => B): Map[K, Same[B]] =
    toList.groups(key).transform((_, group) => same(group.map(f)))
  def groupMapReduce[K, B](key: A => K)(f: A => B)(op: (B, B) => B): Map[K, B] =
    toList.groups(key).transform((_, group) => group.map(f).reduceLeft(op))

  def toSeq: Seq[A] = toList
  def toVector: Vector[A] = Vector(toList: _*)
  def toIndexedSeq: Vector[A] = toVector
  def toArray: Array[A] = Array(toList: _*)
  def toSet: Set[A] = Set(toList: _*)
  def toIterable: Iterable[A] = this
  def toIterator: Iterator[A] = iterator
  def toStream: Stream[A] = Stream.drawn(iterator)
  def view: LazyList[A] = LazyList.drawn(iterator)
  def toBuffer: collection.mutable.ArrayBuffer[A] = collection.mutable.ArrayBuffer.from(this)
  def to(factory: Any): runtime.Unknown = dynamic(factory).from(this)
  def copyToArray(array: Array[A], start: Int = 0, count: Int = Int.MaxValue): Int =
    upTo(count.min(array.length - start)).foldLeft(0) { (n, a) => array(start + n) = a; n + 1 }
  def toMap[K, V](implicit pair: A <:< (K, V)): Map[K, V] = Map(cast[List[(K, V)]](toList): _*)

  def mkString: String = toList.foldLeft("")(_ + _)
  def mkString(separator: String): String = toList match {
    case first :: rest => rest.foldLeft("" + first)(_ + separator + _)
    case Nil => ""
  }
  def mkString(start: String, separator: String, end: String): String =
    start + mkString(separator) + end
  def addString(builder: StringBuilder, separator: String = ""): StringBuilder = builder.append(mkString(separator))
  override def toString: String = mkString(prefix + "(", ", ", ")")
}

object Iterable extends runtime.Factory {
  type SameAs[B] = Iterable[B]
  def of[A](elements: List[A]): Iterable[A] = elements
}

package runtime {
  /** What the companions of collections share. */
  trait Maker {
    private[scala] def of[A](elements: List[A]): Same[A]

    def empty[A]: Same[A] = of(Nil)
    def from[A](source: Iterable[A]): Same[A] = of(source.toList)
    def concat[A](parts: Iterable[A]*): Same[A] = of(parts.flatMap(part => part))
    def range(start: Int, end: Int): Same[Int] = range(start, end, 1)
    def range(start: Int, end: Int, step: Int): Same[Int] = of(Range(start, end, step).toList)
    def range(start: Long, end: Long): Same[Long] = of(start.until(end).toList)
    def range(start: Long, end: Long, step: Long): Same[Long] = of(start.until(end, step).toList)
    def range(start: Char, end: Char): Same[Char] = of(start.until(end).toList)
    def range(start: BigInt, end: BigInt): Same[BigInt] = of(start.until(end).toList)
    def fill[A](count: Int)(value: => A): Same[A] = {
      def from(left: Int): List[A] = if (left <= 0) Nil else value :: from(left - 1)
      of(from(count))
    }
    def fill[A](rows: Int, columns: Int)(value: => A): Same[Same[A]] = fill(rows)(fill(columns)(value))
    def fill[A](layers: Int, rows: Int, columns: Int)(value: => A): Same[Same[Same[A]]] =
      fill(layers)(fill(rows, columns)(value))
    def tabulate[A](count: Int)(f: Int => A): Same[A] = {
      def from(index: Int): List[A] = if (index >= count) Nil else f(index) :: from(index + 1)
      of(from(0))
    }
    def tabulate[A](rows: Int, columns: Int)(f: (Int, Int) => A): Same[Same[A]] =
      tabulate(rows)(row => tabulate(columns)(f(row, _)))
    def tabulate[A](layers: Int, rows: Int, columns: Int)(f: (Int, Int, Int) => A): Same[Same[Same[A]]] =
      tabulate(layers)(layer => tabulate(rows, columns)(f(layer, _, _)))
    def iterate[A](start: A, count: Int)(f: A => A): Same[A] = {
      def from(a: A, left: Int): List[A] = a :: (if (left == 1) Nil else from(f(a), left - 1))
      of(if (count <= 0) Nil else from(start, count))
    }
    def unfold[A, S](start: S)(f: S => Option[(A, S)]): Same[A] = from(Iterator.unfold(start)(f))
    def newBuilder[A]: collection.mutable.Builder[A, Same[A]] =
      new collection.mutable.Builder[A, Same[A]](Nil, of(_))
  }

  /** A companion that does not get its `apply` from a case class. */
  trait Factory extends Maker { def apply[A](elements: A*): Same[A] = of(elements) }

  /** A `C` whose elements are tested as they are used. `Same` is that of the `C`. */
  final class WithFilter[+A, +C](source: Iterable[A], p: A => Boolean) {
    def withFilter(next: A => Boolean): WithFilter[A, C] = new WithFilter(source, a => p(a) && next(a))
    def foreach[U](f: A => U): Unit = source.foreach(a => if (p(a)) f(a))
    def map[B](f: A => B): Same[B] = source.mapWhere(p, f)
    def flatMap[B](f: A => Iterable[B]): Same[B] = source.flatMapWhere(p, f)
  }

  /** Two collections side by side, whose functions take two parameters. */
  final case class Zipped[A, B](left: Iterable[A], right: Iterable[B]) {
    def toList: List[(A, B)] = left.toList.zip(right)
    def map[C](f: (A, B) => C): Unknown = dynamic(left.same(toList.map(f.tupled)))
    def flatMap[C](f: (A, B) => Iterable[C]): Unknown = dynamic(left.same(toList.flatMap(f.tupled)))
    def foreach[U](f: (A, B) => U): Unit = toList.foreach(f.tupled)
    def exists(p: (A, B) => Boolean): Boolean = toList.exists(p.tupled)
    def forall(p: (A, B) => Boolean): Boolean = toList.forall(p.tupled)
  }
}

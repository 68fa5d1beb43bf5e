// What all collections share. Each gives `toList` and `same`, and gets the rest by way of `List`,
// which overrides the methods that these are written in.
package scala

import scala.runtime.{Same, This}
import scala.runtime.Intrinsics._

type IterableOnce[+A] = Iterable[A]
type Traversable[+A] = Iterable[A]

trait Iterable[+A] {
  type SameAs[B] = Iterable[B]

  def toList: List[A]
  /** A collection of this kind, with any elements. */
  private[scala] def same[B](elements: List[B]): Same[B]
  /** A collection of this kind, with some of these elements. */
  private[scala] def part(elements: List[A]): This[A] = same(elements)
  /** The elements, for a use to which their order does not matter. */
  private[scala] def contents: List[A] = toList
  private[scala] def prefix: String

  def isEmpty: Boolean = contents.isEmpty
  def nonEmpty: Boolean = !isEmpty
  def size: Int = contents.length
  def head: A = toList.head
  def headOption: Option[A] = toList.headOption
  def last: A = toList.last
  def lastOption: Option[A] = if (isEmpty) None else Some(last)
  def tail: This[A] = part(toList.tail)
  def init: This[A] = part(toList.init)

  def foreach[U](f: A => U): Unit = toList.foreach(f)
  def foldLeft[B](zero: B)(op: (B, A) => B): B = toList.foldLeft(zero)(op)
  def foldRight[B](zero: B)(op: (A, B) => B): B = toList.foldRight(zero)(op)
  def fold[B >: A](zero: B)(op: (B, B) => B): B = foldLeft(zero)(op)
  def reduce[B >: A](op: (B, B) => B): B = reduceLeft(op)
  def reduceLeft[B >: A](op: (B, A) => B): B = toList match {
    case first :: rest => rest.foldLeft[B](first)(op)
    case Nil => throw new UnsupportedOperationException("empty.reduceLeft")
  }
  def reduceRight[B >: A](op: (A, B) => B): B = toList.reverse.reduceLeft[B]((b, a) => op(a, b))
  def reduceOption[B >: A](op: (B, B) => B): Option[B] = if (isEmpty) None else Some(reduce(op))
  def scanLeft[B](zero: B)(op: (B, A) => B): Same[B] =
    same(foldLeft(zero :: Nil)((all, a) => op(all.head, a) :: all).reverse)

  def exists(p: A => Boolean): Boolean = contents.exists(p)
  def forall(p: A => Boolean): Boolean = contents.forall(p)
  def count(p: A => Boolean): Int = contents.foldLeft(0)((n, a) => if (p(a)) n + 1 else n)
  def find(p: A => Boolean): Option[A] = toList.find(p)
  def collectFirst[B](f: PartialFunction[A, B]): Option[B] = find(f.isDefinedAt).map(f)

  def sum(implicit numeric: Numeric[A]): A = contents.foldLeft(numeric.zero)(numeric.plus)
  def product(implicit numeric: Numeric[A]): A = contents.foldLeft(numeric.one)(numeric.times)
  def max(implicit ordering: Ordering[A]): A = contents.reduceLeft(ordering.max)
  def min(implicit ordering: Ordering[A]): A = contents.reduceLeft(ordering.min)
  def maxBy[B](f: A => B)(implicit ordering: Ordering[B]): A =
    toList.map(a => (a, f(a))).reduceLeft((a, b) => if (ordering.lt(a._2, b._2)) b else a)._1
  def minBy[B](f: A => B)(implicit ordering: Ordering[B]): A = maxBy(f)(ordering.reverse)

  def map[B](f: A => B): Same[B] = same(toList.map(f))
  def flatMap[B](f: A => Iterable[B]): Same[B] = same(toList.flatMap(f))
  def flatten[B](implicit inner: A <:< Iterable[B]): Same[B] =
    flatMap(a => cast[List[B]](dynamic(a).toList))
  def collect[B](f: PartialFunction[A, B]): Same[B] = flatMap(a => f.lift(a).toList)
  def ++[B >: A](that: Iterable[B]): Same[B] = same(toList ::: that.toList)
  def concat[B >: A](that: Iterable[B]): Same[B] = this ++ that
  def zip[B](that: Iterable[B]): Same[(A, B)] = same(toList.zip(that))
  def zipWithIndex: Same[(A, Int)] = {
    def from(rest: List[A], index: Int): List[(A, Int)] = rest match {
      case a :: rest => (a, index) :: from(rest, index + 1)
      case Nil => Nil
    }
    same(from(toList, 0))
  }
  def unzip[B, C](implicit pair: A <:< (B, C)): (Same[B], Same[C]) =
    (same(toList.map(pair(_)._1)), same(toList.map(pair(_)._2)))

  def filter(p: A => Boolean): This[A] = part(toList.filter(p))
  def withFilter(p: A => Boolean): This[A] = filter(p)
  def filterNot(p: A => Boolean): This[A] = filter(!p(_))
  def partition(p: A => Boolean): (This[A], This[A]) = {
    val marked = toList.map(a => (a, p(a)))
    (part(marked.filter(_._2).map(_._1)), part(marked.filterNot(_._2).map(_._1)))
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
    val first = toList.takeWhile(p)
    (part(first), drop(first.length))
  }
  def groupBy[K](key: A => K): Map[K, This[A]] = {
    val groups = foldLeft(Map.empty[K, List[A]]) { (groups, a) =>
      val k = key(a)
      groups.updated(k, a :: groups.getOrElse(k, Nil))
    }
    groups.transform((_, group) => part(group.reverse))
  }

  def toSeq: Seq[A] = toList
  def toVector: Vector[A] = Vector(toList: _*)
  def toIndexedSeq: Vector[A] = toVector
  def toArray: Array[A] = Array(toList: _*)
  def toSet: Set[A] = Set(toList: _*)
  def toMap[K, V](implicit pair: A <:< (K, V)): Map[K, V] = Map(cast[List[(K, V)]](toList): _*)

  def mkString: String = mkString("")
  def mkString(separator: String): String = toList match {
    case first :: rest => rest.foldLeft("" + first)(_ + separator + _)
    case Nil => ""
  }
  def mkString(start: String, separator: String, end: String): String =
    start + mkString(separator) + end
  override def toString: String = mkString(prefix + "(", ", ", ")")
}

trait Seq[+A] extends Iterable[A] {
  type SameAs[B] = Seq[B]

  def length: Int = toList.length
  def lengthCompare(count: Int): Int =
    if (count < 0 || drop(count).nonEmpty) 1 else length.compare(count)
  def indices: Range = 0 until length
  def lift(index: Int): Option[A] = if (index < 0) None else toList.drop(index).headOption
  def apply(index: Int): A = lift(index) match {
    case Some(a) => a
    case None => throw new IndexOutOfBoundsException("" + index)
  }
  def isDefinedAt(index: Int): Boolean = lift(index).isDefined

  def contains[B >: A](value: B): Boolean = exists(_ == value)
  def indexOf[B >: A](value: B): Int = indexWhere(_ == value)
  def indexWhere(p: A => Boolean): Int = {
    def from(rest: List[A], index: Int): Int = rest match {
      case a :: rest => if (p(a)) index else from(rest, index + 1)
      case Nil => -1
    }
    from(toList, 0)
  }
  def startsWith[B](that: Iterable[B]): Boolean = toList.startsWith(that)
  def endsWith[B](that: Iterable[B]): Boolean = toList.reverse.startsWith(that.toList.reverse)
  def containsSlice[B](that: Iterable[B]): Boolean = indexOfSlice(that) >= 0
  def indexOfSlice[B](that: Iterable[B]): Int = {
    def from(rest: List[A], index: Int): Int =
      if (rest.startsWith(that)) index else if (rest.isEmpty) -1 else from(rest.tail, index + 1)
    from(toList, 0)
  }
  def sameElements[B](that: Iterable[B]): Boolean = toList.sameElements(that)
  override def equals(that: Any): Boolean = that match {
    case that: Seq[_] => sameElements(that)
    case _ => false
  }

  def +:[B >: A](first: B): Same[B] = same(first :: toList)
  def :+[B >: A](last: B): Same[B] = same(toList ::: last :: Nil)
  def prepended[B >: A](first: B): Same[B] = first +: this
  def appended[B >: A](last: B): Same[B] = this :+ last
  def updated[B >: A](index: Int, value: B): Same[B] = {
    apply(index)
    same(toList.take(index) ::: value :: toList.drop(index + 1))
  }
  def reverse: This[A] = part(toList.reverse)
  def distinct: This[A] =
    part(foldLeft(List.empty[A])((seen, a) => if (seen.contains(a)) seen else a :: seen).reverse)

  def sorted(implicit ordering: Ordering[A]): This[A] = sortWith(ordering.lt)
  def sortBy[B](key: A => B)(implicit ordering: Ordering[B]): This[A] =
    sortWith((a, b) => ordering.lt(key(a), key(b)))
  def sortWith(lt: (A, A) => Boolean): This[A] = {
    def merge(left: List[A], right: List[A]): List[A] = (left, right) match {
      case (a :: as, b :: bs) => if (lt(b, a)) b :: merge(left, bs) else a :: merge(as, right)
      case (Nil, _) => right
      case _ => left
    }
    def mergePairs(runs: List[List[A]]): List[List[A]] = runs match {
      case left :: right :: rest => merge(left, right) :: mergePairs(rest)
      case _ => runs
    }
    def mergeAll(runs: List[List[A]]): List[A] = runs match {
      case Nil => Nil
      case only :: Nil => only
      case _ => mergeAll(mergePairs(runs))
    }
    part(mergeAll(toList.map(_ :: Nil)))
  }
}

object Seq {
  def apply[A](elements: A*): Seq[A] = intrinsic
  def empty[A]: Seq[A] = Nil
  def unapplySeq[A](seq: Seq[A]): Option[Seq[A]] = Some(seq)
}

object +: {
  def unapply[A](seq: Seq[A]): Option[(A, Seq[A])] = seq.headOption.map((_, seq.tail))
}

object :+ {
  def unapply[A](seq: Seq[A]): Option[(Seq[A], A)] = seq.lastOption.map((seq.init, _))
}

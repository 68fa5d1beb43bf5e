// What all sequences share.
package scala

import scala.runtime.{Same, This}
import scala.runtime.Intrinsics._

trait Seq[+A] extends Iterable[A] {
  type SameAs[B] = Seq[B]

  def length: Int = toList.length
  override def size: Int = length
  def lengthIs: Int = length
  def lengthCompare(count: Int): Int = toList.lengthCompare(count)
  def indices: Range = Range(0, length)
  def lift(index: Int): Option[A] = if (index < 0) None else toList.drop(index).headOption
  def apply(index: Int): A = toList(index)
  def isDefinedAt(index: Int): Boolean = lift(index).isDefined
  def applyOrElse[B >: A](index: Int, default: Int => B): B = lift(index).getOrElse(default(index))

  def contains[B >: A](value: B): Boolean = exists(_ == value)
  def indexOf[B >: A](value: B, from: Int = 0): Int = indexWhere(_ == value, from)
  def indexWhere(p: A => Boolean, from: Int = 0): Int = {
    def search(rest: List[A], index: Int): Int = rest match {
      case a :: rest => if (index >= from && p(a)) index else search(rest, index + 1)
      case Nil => -1
    }
    search(toList, 0)
  }
  def lastIndexOf[B >: A](value: B, end: Int = Int.MaxValue): Int = lastIndexWhere(_ == value, end)
  def lastIndexWhere(p: A => Boolean, end: Int = Int.MaxValue): Int = {
    def search(rest: List[A], index: Int): Int = rest match {
      case a :: rest if index <= end =>
        val later = search(rest, index + 1)
        if (later < 0 && p(a)) index else later
      case _ => -1
    }
    search(toList, 0)
  }
  def findLast(p: A => Boolean): Option[A] = toList.reverse.find(p)
  def segmentLength(p: A => Boolean, from: Int = 0): Int = drop(from).takeWhile(p).size
  def prefixLength(p: A => Boolean): Int = takeWhile(p).size
  def startsWith[B](that: Iterable[B]): Boolean = toList.startsWith(that)
  def startsWith[B](that: Iterable[B], offset: Int): Boolean = toList.drop(offset).startsWith(that)
  def endsWith[B](that: Iterable[B]): Boolean = toList.reverse.startsWith(that.toList.reverse)
  def containsSlice[B](that: Iterable[B]): Boolean = indexOfSlice(that) >= 0
  def indexOfSlice[B](that: Iterable[B], from: Int = 0): Int = {
    def search(rest: List[A], index: Int): Int =
      if (index >= from && rest.startsWith(that)) index
      else if (rest == Nil) -1
      else search(rest.tail, index + 1)
    search(toList, 0)
  }
  def lastIndexOfSlice[B](that: Iterable[B], end: Int = Int.MaxValue): Int = {
    def search(rest: List[A], index: Int): Int = {
      val later = if (rest == Nil) -1 else search(rest.tail, index + 1)
      if (later < 0 && index <= end && rest.startsWith(that)) index else later
    }
    search(toList, 0)
  }
  def sameElements[B](that: Iterable[B]): Boolean = toList.sameElements(that)
  override def hashCode: Int = runtime.Hashing.ordered(toList)
  override def equals(that: Any): Boolean = that match {
    case that: Seq[_] => sameElements(that)
    case _ => false
  }

  def +:[B >: A](first: B): Same[B] = same(first :: toList)
  def :+[B >: A](last: B): Same[B] = same(toList ::: last :: Nil)
  def prepended[B >: A](first: B): Same[B] = first +: this
  def appended[B >: A](last: B): Same[B] = this :+ last
  def ++:[B >: A](front: Iterable[B]): Same[B] = same(front.toList ::: toList)
  def :++[B >: A](back: Iterable[B]): Same[B] = this ++ back
  def prependedAll[B >: A](front: Iterable[B]): Same[B] = front ++: this
  def appendedAll[B >: A](back: Iterable[B]): Same[B] = this ++ back
  def updated[B >: A](index: Int, value: B): Same[B] = {
    def from(rest: List[A], left: Int): List[B] = rest match {
      case a :: rest => if (left == 0) value :: rest else a :: from(rest, left - 1)
      case Nil => throw new IndexOutOfBoundsException("" + index)
    }
    same(from(if (index < 0) Nil else toList, index))
  }
  def patch[B >: A](from: Int, other: Iterable[B], replaced: Int): Same[B] =
    same(toList.take(from) ::: other.toList ::: toList.drop(from).drop(replaced))
  def padTo[B >: A](count: Int, value: B): Same[B] =
    if (count <= length) same(toList) else same(toList ::: List.fill(count - length)(value))
  def reverse: This[A] = part(toList.reverse)
  def reverseIterator: Iterator[A] = toList.reverse.iterator
  def reverseMap[B](f: A => B): Same[B] = same(toList.reverse.map(f))

  def distinct: This[A] = {
    def from(rest: List[A], seen: List[A]): List[A] = rest match {
      case a :: rest =>
        hashes(a)
        if (seen.contains(a)) from(rest, seen) else a :: from(rest, a :: seen)
      case Nil => Nil
    }
    part(from(toList, Nil))
  }
  def distinctBy[K](key: A => K): This[A] = {
    def from(rest: List[A], seen: List[K]): List[A] = rest match {
      case a :: rest =>
        val k = key(a)
        hashes(k)
        if (seen.contains(k)) from(rest, seen) else a :: from(rest, k :: seen)
      case Nil => Nil
    }
    part(from(toList, Nil))
  }
  def union[B >: A](that: Seq[B]): Same[B] = this ++ that
  def diff[B >: A](that: Seq[B]): This[A] = part(that.foldLeft(toList)(_.without(_)))
  def intersect[B >: A](that: Seq[B]): This[A] = {
    def from(rest: List[A], others: List[B]): List[A] = rest match {
      case a :: rest => if (others.contains(a)) a :: from(rest, others.without(a)) else from(rest, others)
      case Nil => Nil
    }
    part(from(toList, that.toList))
  }

  /** The elements with equal ones brought together, where the first of them stood. */
  private def gathered: List[A] = toList.distinct.flatMap(a => toList.filter(_ == a))
  def permutations: Iterator[This[A]] = {
    def all(rest: List[A]): Iterator[List[A]] =
      if (rest == Nil) Iterator.single(Nil)
      else rest.distinct.iterator.flatMap(a => all(rest.without(a)).map(a :: _))
    all(gathered).map(part(_))
  }
  def combinations(count: Int): Iterator[This[A]] = {
    def all(rest: List[A], count: Int): Iterator[List[A]] =
      if (count == 0) Iterator.single(Nil)
      else rest match {
        case a :: rest => all(rest, count - 1).map(a :: _) ++ all(rest.dropWhile(_ == a), count)
        case Nil => Iterator.empty
      }
    if (count < 0) Iterator.empty else all(gathered, count).map(part(_))
  }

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

object Seq extends runtime.Factory {
  type SameAs[B] = Seq[B]
  def of[A](elements: List[A]): Seq[A] = elements
  override def apply[A](elements: A*): Seq[A] = intrinsic
  def unapplySeq[A](seq: Seq[A]): Option[Seq[A]] = Some(seq)
}

object +: {
  def unapply[A, C](seq: C)(implicit is: C <:< Seq[A]): Option[(A, C)] = seq match {
    case seq: Seq[A] if seq.nonEmpty => Some((seq.head, cast[C](seq.tail)))
    case _ => None
  }
}

object :+ {
  def unapply[A, C](seq: C)(implicit is: C <:< Seq[A]): Option[(C, A)] = seq match {
    case seq: Seq[A] if seq.nonEmpty => Some((cast[C](seq.init), seq.last))
    case _ => None
  }
}

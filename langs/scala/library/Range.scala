// Ranges. A walk over one goes no further than it must, since its end may be far off or unknown.
package scala

import scala.runtime.Intrinsics._

abstract class Range extends IndexedSeq[Int] {
  def start: Int
  def end: Int
  def step: Int
  def isInclusive: Boolean

  override def prefix: String = "Range"
  def by(step: Int): Range =
    if (isInclusive) Range.inclusive(start, end, step) else Range(start, end, step)

  /** The first number that is past the end. */
  private final def limit: Long = if (!isInclusive) end else if (step > 0) end + 1L else end - 1L

  override def isEmpty: Boolean = if (step > 0) start >= limit else start <= limit
  private final def total: Long = if (isEmpty) 0L else (limit - start - step.signum) / step + 1
  override def length: Int = if (total <= Int.MaxValue) total.toInt else Range.tooLong
  override def apply(index: Int): Int =
    if (index >= 0 && index < length) start + step * index
    else throw new IndexOutOfBoundsException("" + index)
  override def head: Int = if (isEmpty) Nil.head else start
  override def last: Int = if (isEmpty) Nil.last else start + step * (total - 1).toInt
  override def tail: Range = if (isEmpty) throw new NoSuchElementException("tail on empty Range") else drop(1)
  override def init: Range =
    if (isEmpty) throw new NoSuchElementException("init on empty Range") else Range(start, last, step)
  override def reverse: Range = if (isEmpty) this else new Range.Inclusive(last, start, -step)
  override def take(count: Int): Range =
    if (count <= 0) Range(start, start, step)
    else if (count >= total) this
    else new Range.Inclusive(start, start + step * (count - 1), step)
  override def drop(count: Int): Range =
    if (count <= 0) this
    else if (count >= total) Range(end, end, step)
    else new Range.Inclusive(start + step * count, last, step)
  override def contains[B >: Int](value: B): Boolean = value match {
    case n: Int =>
      (if (step > 0) n >= start && n < limit else n <= start && n > limit) &&
        (step == 1 || (n.toLong - start) % step == 0)
    case _ => exists(_ == value)
  }

  override def toList: List[Int] = {
    val stop = limit
    def from(n: Long): List[Int] =
      if (if (step > 0) n < stop else n > stop) n.toInt :: from(n + step) else Nil
    from(start)
  }
  override def foldLeft[B](zero: B)(op: (B, Int) => B): B = {
    val stop = limit
    def from(n: Long, b: B): B =
      if (if (step > 0) n < stop else n > stop) from(n + step, op(b, n.toInt)) else b
    from(start, zero)
  }
  override def foreach[U](f: Int => U): Unit = {
    val stop = limit
    def from(n: Long): Unit = if (if (step > 0) n < stop else n > stop) { f(n.toInt); from(n + step) }
    from(start)
  }
  override def find(p: Int => Boolean): Option[Int] = {
    val stop = limit
    def from(n: Long): Option[Int] =
      if (if (step > 0) n >= stop else n <= stop) None
      else if (p(n.toInt)) Some(n.toInt)
      else from(n + step)
    from(start)
  }
  override def exists(p: Int => Boolean): Boolean = find(p) != None
  override def forall(p: Int => Boolean): Boolean = find(!p(_)) == None
  override def takeWhile(p: Int => Boolean): Range = find(!p(_)).fold(this)(Range(start, _, step))
  override def iterator: Iterator[Int] = Iterator.unfold(start.toLong) { n =>
    if (if (step > 0) n < limit else n > limit) Some((n.toInt, n + step)) else None
  }
  override def max(implicit ordering: Ordering[Int]): Int = if (isEmpty) head else toList.max(ordering)
  override def min(implicit ordering: Ordering[Int]): Int = if (isEmpty) head else toList.min(ordering)
  override def toSeq: Seq[Int] = this
  override def toString: String = unsupported("the `toString` of a range, which depends on the version")
}

object Range {
  private final case class Exclusive(start: Int, end: Int, step: Int) extends Range {
    def isInclusive: Boolean = false
  }

  final class Inclusive(val start: Int, val end: Int, val step: Int) extends Range {
    def isInclusive: Boolean = true
  }

  private[scala] def tooLong: Nothing = throw new IllegalArgumentException("More than Int.MaxValue elements.")
  private def stuck: Nothing = throw new IllegalArgumentException("step cannot be 0.")
  def apply(start: Int, end: Int, step: Int = 1): Range =
    if (step == 0) stuck else Exclusive(start, end, step)
  def inclusive(start: Int, end: Int, step: Int = 1): Range =
    if (step == 0) stuck else new Inclusive(start, end, step)
}

/** A range of `Char`, `Long` or `BigInt`, to which `narrow` converts. */
final case class NumericRange[A](
    lower: BigInt, upper: BigInt, stride: BigInt, isInclusive: Boolean, narrow: BigInt => A)
    extends IndexedSeq[A] {
  def by(step: BigInt): NumericRange[A] = NumericRange(lower, upper, step, isInclusive, narrow)

  override def iterator: Iterator[A] =
    if (stride == 0) throw new IllegalArgumentException("step cannot be 0.")
    else if ((upper - lower - (if (isInclusive) 0 else stride.signum)) / stride >= Int.MaxValue) Range.tooLong
    else Iterator.unfold(lower) { n =>
      val holds = if (n == upper) isInclusive else (n < upper) == (stride > 0)
      if (holds) Some((narrow(n), n + stride)) else None
    }
  override def toList: List[A] = iterator.toList
  override def foreach[U](f: A => U): Unit = iterator.foreach(f)
  override def find(p: A => Boolean): Option[A] = iterator.find(p)
  override def exists(p: A => Boolean): Boolean = iterator.exists(p)
  override def forall(p: A => Boolean): Boolean = iterator.forall(p)
  override def take(count: Int): Vector[A] = iterator.take(count).toVector
  override def takeWhile(p: A => Boolean): Vector[A] = iterator.takeWhile(p).toVector
  override def toString: String = unsupported("the `toString` of a range, which depends on the version")
}

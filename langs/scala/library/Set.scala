// Immutable sets. One is a log of what was added, newest first. So every list is a valid one, and
// adding to an unknown one does not look at it.
package scala.collection.immutable {
  import scala.runtime.{HashedSet, Hashing, Order}
  import scala.runtime.Intrinsics._

  sealed abstract class Set[A] extends Iterable[A] with (A => Boolean) {
    type SameAs[B] = Set[B]

    private[scala] def added: List[A]
    /** Whether the JVM would hold this by hashes, as it then does whatever is made from it. */
    private[scala] def isHashed: Boolean = Order.isLong(added) && Order.isLong(contents)
    private[scala] def longer[B](log: List[B]): Set[B] = SetLog(log)
    private def other[B](log: List[B]): Set[B] = if (isHashed) HashedSet(log) else SetLog(log)

    override def contents: List[A] = added.reverse.distinct
    override def toList: List[A] = Order.of(contents, this.isInstanceOf[HashedSet[A]])
    final override def same[B](elements: List[B]): Set[B] = other(elements.reverse)
    override def prefix: String = if (isHashed) "HashSet" else "Set"

    def contains(value: A): Boolean = { hashes(value); added.contains(value) }
    override def apply(value: A): Boolean = { hashes(value); added.contains(value) }
    final override def isEmpty: Boolean = added == Nil
    def +(value: A): Set[A]
    def -(value: A): Set[A] = other(added.filter(_ != value))
    final def +(first: A, second: A, more: A*): Set[A] = this ++ (first :: second :: more)
    final def incl(value: A): Set[A] = this + value
    final def excl(value: A): Set[A] = this - value
    override def ++[B >: A](that: Iterable[B]): Set[B] = that match {
      case SetLog(later) => longer(later ::: added)
      case HashedSet(later) => HashedSet(later ::: added)
      case _ => longer(that.toList.reverse ::: added)
    }
    def --(that: Iterable[A]): Set[A] = that.contents.foldLeft(this)(_ - _)
    final def removedAll(that: Iterable[A]): Set[A] = this -- that
    def union(that: Iterable[A]): Set[A] = this ++ that
    def |(that: Iterable[A]): Set[A] = this ++ that
    def intersect(that: A => Boolean): Set[A] = other(added.filter(that))
    final def &(that: A => Boolean): Set[A] = intersect(that)
    def diff(that: A => Boolean): Set[A] = other(added.filterNot(that))
    final def &~(that: A => Boolean): Set[A] = diff(that)
    final def subsetOf(that: A => Boolean): Boolean = added.forall(that)
    final def subsets(count: Int): Iterator[Set[A]] = toList.combinations(count).map(_.toSet)
    final def subsets(): Iterator[Set[A]] = Iterator.range(0, size + 1).flatMap(subsets(_))

    override def filter(p: A => Boolean): Set[A] = same(contents.filter(p))
    override def partition(p: A => Boolean): (Set[A], Set[A]) = {
      val parts = contents.partition(p)
      (same(parts._1), same(parts._2))
    }
    final override def map[B](f: A => B): Set[B] = same(contents.map(f))
    final override def mapWhere[B](p: A => Boolean, f: A => B): Set[B] = same(contents.mapWhere(p, f))
    final override def flatMap[B](f: A => Iterable[B]): Set[B] =
      contents.foldLeft(other[B](Nil))(_ ++ f(_))
    final override def toSet: Set[A] = this
    final override def hashCode: Int = Hashing.unordered("Set", contents)
    final override def equals(that: Any): Boolean = that match {
      case that: Set[A] => added.forall(that.contains) && that.added.forall(contains)
      case that: collection.mutable.Set[A] => equals(that.toSet)
      case _ => false
    }
  }

  final case class SetLog[A](added: List[A]) extends Set[A] {
    def +(value: A): Set[A] = SetLog(value :: added)
  }

  object Set extends scala.runtime.Factory {
    type SameAs[B] = Set[B]
    def of[A](elements: List[A]): Set[A] = SetLog(elements.reverse)
    override def apply[A](elements: A*): Set[A] = SetLog(elements.reverse)
    override def empty[A]: Set[A] = SetLog(Nil)
  }

  type HashSet[A] = Set[A]

  object HashSet extends scala.runtime.Factory {
    type SameAs[B] = Set[B]
    def of[A](elements: List[A]): Set[A] = HashedSet(elements.reverse)
  }
}

package scala.runtime {
  /** A set that the JVM holds by hashes however small it is. No unknown is one. */
  final case class HashedSet[A](added: List[A]) extends Set[A] {
    override def isHashed: Boolean = true
    override def longer[B](log: List[B]): Set[B] = HashedSet(log)
    def +(value: A): Set[A] = HashedSet(value :: added)
  }

  /** The JVM keeps insertion order up to four elements, and goes by hashes after that. */
  object Order {
    def isLong(elements: List[Any]): Boolean = elements match {
      case _ :: _ :: _ :: _ :: _ :: _ => true
      case _ => false
    }

    /** `elements`, for a use that may depend on their order. */
    def of[A](elements: List[A], isHashed: Boolean): List[A] = elements match {
      case _ :: _ :: rest if isHashed || isLong(elements) => Intrinsics.dependsOnOrder(); elements
      case _ => elements
    }
  }
}

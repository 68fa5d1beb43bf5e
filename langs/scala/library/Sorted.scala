// Sets and maps that keep an order of their own. Each holds a list in that order, with no key twice.
package scala.collection {
  export scala.collection.immutable.{SortedMap, SortedSet}
}

package scala.collection.immutable {
  import scala.runtime.Sorted
  import scala.runtime.Intrinsics._

  /** What trees share with the values of an `Enumeration`. */
  abstract class SortedSet[A] extends Set[A] {
    type ThisAs = SortedSet[A]

    def ordering: Ordering[A]
    override def added: List[A] = contents.reverse
    override def toList: List[A] = contents
    override def isHashed: Boolean = false
    override def part(values: List[A]): SortedSet[A] = new TreeSet(values, ordering)

    override def contains(value: A): Boolean = contents.exists(ordering.equiv(value, _))
    override def apply(value: A): Boolean = contains(value)
    def +(value: A): SortedSet[A] = part(Sorted.add(contents, value, ordering))
    override def -(value: A): SortedSet[A] = filter(!ordering.equiv(value, _))
    override def ++[B >: A](that: Iterable[B]): SortedSet[A] =
      part(that.contents.foldLeft(contents)((all, b) => Sorted.add(all, cast[A](b), ordering)))
    override def --(that: Iterable[A]): SortedSet[A] = that.contents.foldLeft(part(contents))(_ - _)
    override def union(that: Iterable[A]): SortedSet[A] = this ++ that
    override def |(that: Iterable[A]): SortedSet[A] = this ++ that
    override def intersect(that: A => Boolean): SortedSet[A] = filter(that)
    override def diff(that: A => Boolean): SortedSet[A] = filter(!that(_))
    override def filter(p: A => Boolean): SortedSet[A] = part(contents.filter(p))
    override def partition(p: A => Boolean): (SortedSet[A], SortedSet[A]) = {
      val parts = contents.partition(p)
      (part(parts._1), part(parts._2))
    }

    def map[B](f: A => B)(implicit order: Ordering[B]): TreeSet[B] = TreeSet.from(contents.map(f))(order)
    def flatMap[B](f: A => Iterable[B])(implicit order: Ordering[B]): TreeSet[B] =
      TreeSet.from(contents.flatMap(f))(order)
    def collect[B](f: PartialFunction[A, B])(implicit order: Ordering[B]): TreeSet[B] =
      TreeSet.from(contents.collect(f))(order)
    private[scala] def mapWhere[B](p: A => Boolean, f: A => B)(implicit order: Ordering[B]): TreeSet[B] =
      TreeSet.from(contents.mapWhere(p, f))(order)
    private[scala] def flatMapWhere[B](p: A => Boolean, f: A => Iterable[B])(
        implicit order: Ordering[B]): TreeSet[B] = TreeSet.from(contents.flatMapWhere(p, f))(order)
    override def withFilter(p: A => Boolean): SortedSet[A] = filter(p)

    def firstKey: A = head
    def lastKey: A = last
    def minAfter(key: A): Option[A] = rangeFrom(key).headOption
    def maxBefore(key: A): Option[A] = rangeUntil(key).lastOption
    def rangeFrom(key: A): SortedSet[A] = dropWhile(ordering.lt(_, key))
    def rangeUntil(key: A): SortedSet[A] = takeWhile(ordering.lt(_, key))
    def rangeTo(key: A): SortedSet[A] = takeWhile(ordering.lteq(_, key))
    def range(from: A, until: A): SortedSet[A] = rangeFrom(from).rangeUntil(until)
    def iteratorFrom(key: A): Iterator[A] = rangeFrom(key).iterator
  }

  final class TreeSet[A] private (elements: List[A], val ordering: Ordering[A]) extends SortedSet[A] {
    override def contents: List[A] = elements
    override def prefix: String = "TreeSet"
  }

  trait SortedSetFactory {
    def create[A]()(implicit ordering: Ordering[A]): TreeSet[A] = empty(ordering)
    def empty[A](implicit ordering: Ordering[A]): TreeSet[A] = new TreeSet(Nil, ordering)
    def apply[A](elements: A*)(implicit ordering: Ordering[A]): TreeSet[A] = from(elements)(ordering)
    def from[A](source: Iterable[A])(implicit ordering: Ordering[A]): TreeSet[A] =
      cast(empty(ordering) ++ source)
  }

  object SortedSet extends SortedSetFactory
  object TreeSet extends SortedSetFactory

  type SortedMap[K, +V] = TreeMap[K, V]

  final class TreeMap[K, +V] private (elements: List[(K, V)], val ordering: Ordering[K]) extends Map[K, V] {
    type ThisAs = TreeMap[K, V]

    def added: List[(K, V)] = elements.reverse
    def longer[W](log: List[(K, W)]): Map[K, W] = TreeMap.from(log.reverse)(ordering)
    override def other[L, W](log: List[(L, W)]): Map[L, W] = new TreeMap(log.reverse, cast[Ordering[L]](ordering))
    override def contents: List[(K, V)] = elements
    override def toList: List[(K, V)] = elements
    override def isHashed: Boolean = false
    override def prefix: String = "TreeMap"

    override def get(key: K): Option[V] = elements.find(entry => ordering.equiv(key, entry._1)).map(_._2)
    override def getOrElse[W >: V](key: K, default: => W): W = get(key).getOrElse(default)
    override def apply(key: K): V = getOrElse(key, default(key))
    override def contains(key: K): Boolean = get(key) != None
    override def +[W >: V](entry: (K, W)): TreeMap[K, W] = new TreeMap(Sorted.put(elements, entry, ordering), ordering)
    override def updated[W >: V](key: K, value: W): TreeMap[K, W] = this + ((key, value))
    override def -(key: K): TreeMap[K, V] = filter(entry => !ordering.equiv(key, entry._1))
    override def ++[W >: V](that: Iterable[(K, W)]): TreeMap[K, W] = that.contents.foldLeft[TreeMap[K, W]](this)(_ + _)
    override def filter(p: ((K, V)) => Boolean): TreeMap[K, V] = new TreeMap(elements.filter(p), ordering)
    override def keySet: TreeSet[K] = new TreeSet(elements.map(_._1), ordering)
    override def keys: TreeSet[K] = keySet
    override def built[B, To](all: List[B], build: Map.Build[B, To]): To = build(all, false) match {
      case entries: Map[_, _] => cast[To](Sorted.remapped(entries.contents, ordering))
      case others => others
    }

    def firstKey: K = head._1
    def lastKey: K = last._1
    def minAfter(key: K): Option[(K, V)] = rangeFrom(key).headOption
    def maxBefore(key: K): Option[(K, V)] = rangeUntil(key).lastOption
    def rangeFrom(key: K): TreeMap[K, V] = dropWhile(entry => ordering.lt(entry._1, key))
    def rangeUntil(key: K): TreeMap[K, V] = takeWhile(entry => ordering.lt(entry._1, key))
    def rangeTo(key: K): TreeMap[K, V] = takeWhile(entry => ordering.lteq(entry._1, key))
    def range(from: K, until: K): TreeMap[K, V] = rangeFrom(from).rangeUntil(until)
  }

  trait SortedMapFactory {
    def create[K, V]()(implicit ordering: Ordering[K]): TreeMap[K, V] = empty(ordering)
    def empty[K, V](implicit ordering: Ordering[K]): TreeMap[K, V] = new TreeMap(Nil, ordering)
    def apply[K, V](entries: (K, V)*)(implicit ordering: Ordering[K]): TreeMap[K, V] = from(entries)(ordering)
    def from[K, V](source: Iterable[(K, V)])(implicit ordering: Ordering[K]): TreeMap[K, V] =
      empty[K, V](ordering) ++ source
  }

  object SortedMap extends SortedMapFactory
  object TreeMap extends SortedMapFactory

  /** It keeps the order of insertion, however large it is. */
  final class ListMap[K, +V] private (elements: List[(K, V)]) extends Map[K, V] {
    def added: List[(K, V)] = elements.reverse
    def longer[W](log: List[(K, W)]): Map[K, W] = other(log)
    override def other[L, W](log: List[(L, W)]): Map[L, W] = new ListMap(MapLog(log).contents)
    override def toList: List[(K, V)] = elements
    override def isHashed: Boolean = false
    override def prefix: String = "ListMap"
    override def ++[W >: V](that: Iterable[(K, W)]): Map[K, W] = other(that.toList.reverse ::: added)
    override def keys: Iterable[K] = elements.map(_._1)
    override def built[B, To](all: List[B], build: Map.Build[B, To]): To = build(all, false) match {
      case entries: Map[_, _] => cast[To](other(entries.added))
      case others => others
    }
  }

  object ListMap {
    def empty[K, V]: ListMap[K, V] = new ListMap(Nil)
    def apply[K, V](entries: (K, V)*): ListMap[K, V] = from(entries)
    def from[K, V](source: Iterable[(K, V)]): ListMap[K, V] = new ListMap(Map.from(source.toList).contents)
  }
}

package scala.collection.mutable {
  import scala.collection.immutable
  import scala.runtime.Sorted

  type SortedSet[A] = TreeSet[A]

  final class TreeSet[A] private (var elements: List[A], val ordering: Ordering[A]) extends Set[A] {
    type ThisAs = TreeSet[A]

    override def contents: List[A] = elements
    override def same[B](values: List[B]): Set[B] = HashSet.of(values)
    override def part(values: List[A]): TreeSet[A] = new TreeSet(values, ordering)
    override def prefix: String = "TreeSet"
    def assign(values: List[A]): Unit = elements = values
    def isHashed: Boolean = false

    override def contains(value: A): Boolean = elements.exists(ordering.equiv(value, _))
    override def add(value: A): Boolean = !contains(value) && { assign(Sorted.add(elements, value, ordering)); true }
    override def subtract(value: A): Unit = assign(elements.filterNot(ordering.equiv(value, _)))
    override def clone(): TreeSet[A] = part(elements)
    override def filter(p: A => Boolean): TreeSet[A] = part(elements.filter(p))
    override def ++[B >: A](values: Iterable[B]): TreeSet[A] = clone() ++= scala.runtime.Intrinsics.cast[Iterable[A]](values)
    def map[B](f: A => B)(implicit order: Ordering[B]): TreeSet[B] = TreeSet.from(elements.map(f))(order)
    def flatMap[B](f: A => Iterable[B])(implicit order: Ordering[B]): TreeSet[B] =
      TreeSet.from(elements.flatMap(f))(order)
    def firstKey: A = head
    def lastKey: A = last
    def minAfter(key: A): Option[A] = elements.find(ordering.gteq(_, key))
    def maxBefore(key: A): Option[A] = elements.findLast(ordering.lt(_, key))
  }

  trait SortedSetFactory {
    def create[A]()(implicit ordering: Ordering[A]): TreeSet[A] = empty(ordering)
    def empty[A](implicit ordering: Ordering[A]): TreeSet[A] = new TreeSet(Nil, ordering)
    def apply[A](elements: A*)(implicit ordering: Ordering[A]): TreeSet[A] = empty(ordering).addAll(elements)
    def from[A](source: Iterable[A])(implicit ordering: Ordering[A]): TreeSet[A] = empty(ordering).addAll(source)
  }

  object SortedSet extends SortedSetFactory
  object TreeSet extends SortedSetFactory

  type SortedMap[K, V] = TreeMap[K, V]

  final class TreeMap[K, V] private (var elements: List[(K, V)], val ordering: Ordering[K]) extends Map[K, V] {
    type ThisAs = TreeMap[K, V]

    override def contents: List[(K, V)] = elements
    override def like[L, W](entries: List[(L, W)]): Map[L, W] = TreeMap.from(Sorted.remapped(entries, ordering))
    override def part(entries: List[(K, V)]): TreeMap[K, V] = new TreeMap(entries, ordering)
    override def prefix: String = "TreeMap"
    def assign(entries: List[(K, V)]): Unit = elements = entries
    def isHashed: Boolean = false

    override def get(key: K): Option[V] = elements.find(entry => ordering.equiv(key, entry._1)).map(_._2)
    override def add(entry: (K, V)): Unit = assign(Sorted.put(elements, entry, ordering))
    override def update(key: K, value: V): Unit = add((key, value))
    override def subtract(key: K): Unit = assign(elements.filterNot(entry => ordering.equiv(key, entry._1)))
    override def clone(): TreeMap[K, V] = part(elements)
    override def filter(p: ((K, V)) => Boolean): TreeMap[K, V] = part(elements.filter(p))
    override def keySet: immutable.TreeSet[K] = view.keySet
    override def view: immutable.TreeMap[K, V] = new immutable.TreeMap(elements, ordering)
    def firstKey: K = head._1
    def lastKey: K = last._1
    def minAfter(key: K): Option[(K, V)] = view.minAfter(key)
    def maxBefore(key: K): Option[(K, V)] = view.maxBefore(key)
  }

  trait SortedMapFactory {
    def create[K, V]()(implicit ordering: Ordering[K]): TreeMap[K, V] = empty(ordering)
    def empty[K, V](implicit ordering: Ordering[K]): TreeMap[K, V] = new TreeMap(Nil, ordering)
    def apply[K, V](entries: (K, V)*)(implicit ordering: Ordering[K]): TreeMap[K, V] = from(entries)(ordering)
    def from[K, V](source: Iterable[(K, V)])(implicit ordering: Ordering[K]): TreeMap[K, V] =
      empty[K, V](ordering).addAll(source.contents)
  }

  object SortedMap extends SortedMapFactory
  object TreeMap extends SortedMapFactory
}

package scala.runtime {
  /** Lists that are in ascending order. */
  object Sorted {
    /** Of two equivalent values, the old one stays. */
    def add[A](values: List[A], value: A, ordering: Ordering[A]): List[A] = values match {
      case first :: rest =>
        val order = ordering.compare(value, first)
        if (order > 0) first :: add(rest, value, ordering) else if (order == 0) values else value :: values
      case Nil => value :: Nil
    }

    def put[K, V](entries: List[(K, V)], entry: (K, V), ordering: Ordering[K]): List[(K, V)] = entries match {
      case first :: rest =>
        val order = ordering.compare(entry._1, first._1)
        if (order > 0) first :: put(rest, entry, ordering)
        else if (order == 0) (first._1, entry._2) :: rest
        else entry :: entries
      case Nil => entry :: Nil
    }

    /** The map that mapping over one with `ordering` gives, whose keys may be of another type. */
    def remapped[K, V](entries: List[(K, V)], ordering: Any): collection.immutable.TreeMap[K, V] =
      if (ordering == Ordering.Int || ordering == Ordering.natural)
        collection.immutable.TreeMap.from(entries)(Ordering.natural)
      else Intrinsics.unsupported("mapping a sorted map that has an ordering of the program's")
  }
}

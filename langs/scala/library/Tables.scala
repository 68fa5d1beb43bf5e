// Mutable sets and maps. Each holds a list in insertion order, with no key twice.
package scala.collection.mutable

import scala.collection.immutable
import scala.runtime.{Entries, Factory, HashedMap, HashedSet, Order, Unknown, Values}
import scala.runtime.Intrinsics._

trait Set[A] extends Iterable[A] with (A => Boolean) with Shrinkable[A] {
  type SameAs[B] = Set[B]

  private[scala] def assign(values: List[A]): Unit
  /** Whether the JVM goes by hashes, and not by the order of insertion. */
  private[scala] def isHashed: Boolean
  private def like[B](values: List[B]): Set[B] = cast(same(values))

  override def toList: List[A] = if (isHashed) Order.of(contents, true) else contents
  override def toSet: immutable.Set[A] = if (isHashed) HashedSet(contents.reverse) else contents.toSet
  def contains(value: A): Boolean = { hashes(value); contents.contains(value) }
  override def apply(value: A): Boolean = contains(value)

  def add(value: A): Boolean = !contains(value) && { assign(contents :+ value); true }
  def remove(value: A): Boolean = contains(value) && { subtract(value); true }
  def subtract(value: A): Unit = assign(contents.without(value))
  def update(value: A, included: Boolean): Unit = if (included) add(value) else subtract(value)
  def addOne(value: A): this.type = { add(value); this }
  def addAll(values: Iterable[A]): this.type = {
    (if (isHashed) values.contents else values.toList).foreach(add)
    this
  }
  def +=(value: A): this.type = { add(value); this }
  def +=(first: A, second: A, more: A*): this.type = addAll(first :: second :: more.toList)
  def ++=(values: Iterable[A]): this.type = addAll(values)
  def clear(): Unit = assign(Nil)
  def clone(): Set[A] = like(contents)
  def filterInPlace(p: A => Boolean): this.type = { assign(contents.filter(p)); this }
  def retain(p: A => Boolean): Unit = filterInPlace(p)

  def +(value: A): Set[A] = clone().addOne(value)
  def -(value: A): Set[A] = clone().subtractOne(value)
  def --(values: Iterable[A]): Set[A] = clone().subtractAll(values)
  override def ++[B >: A](values: Iterable[B]): Set[B] = like[B](contents) ++= values
  def union(that: Iterable[A]): Set[A] = this ++ that
  def |(that: Iterable[A]): Set[A] = this ++ that
  def intersect(that: A => Boolean): Set[A] = filter(that)
  def &(that: A => Boolean): Set[A] = filter(that)
  def diff(that: A => Boolean): Set[A] = filterNot(that)
  def &~(that: A => Boolean): Set[A] = filterNot(that)
  def subsetOf(that: A => Boolean): Boolean = forall(that)
  override def filter(p: A => Boolean): Set[A] = like(contents.filter(p))
  override def map[B](f: A => B): Set[B] = like(contents.map(f))
  override def mapWhere[B](p: A => Boolean, f: A => B): Set[B] = like(contents.mapWhere(p, f))
  override def hashCode: Int = toSet.hashCode
  override def equals(that: Any): Boolean = toSet == that
}

object Set extends Factory {
  type SameAs[B] = Set[B]
  def of[A](elements: List[A]): Set[A] = HashSet.of(elements)
}

final class HashSet[A](var elements: List[A]) extends Set[A] {
  override def contents: List[A] = elements
  override def same[B](values: List[B]): Set[B] = HashSet.of(values)
  override def prefix: String = "HashSet"
  def assign(values: List[A]): Unit = elements = values
  def isHashed: Boolean = true
}

object HashSet extends Factory {
  type SameAs[B] = HashSet[B]
  def of[A](elements: List[A]): HashSet[A] = new HashSet(elements.distinct)
  def create[A](): HashSet[A] = new HashSet(Nil)
}

final class LinkedHashSet[A](var elements: List[A]) extends Set[A] {
  override def contents: List[A] = elements
  override def same[B](values: List[B]): Set[B] = LinkedHashSet.of(values)
  override def prefix: String = "LinkedHashSet"
  def assign(values: List[A]): Unit = elements = values
  def isHashed: Boolean = false
}

object LinkedHashSet extends Factory {
  type SameAs[B] = LinkedHashSet[B]
  def of[A](elements: List[A]): LinkedHashSet[A] = new LinkedHashSet(elements.distinct)
  def create[A](): LinkedHashSet[A] = new LinkedHashSet(Nil)
}

trait Map[K, V] extends Iterable[(K, V)] with PartialFunction[K, V] with Growable[(K, V)] with Shrinkable[K] {
  type ThisAs = Map[K, V]
  type SameAs[B] = Iterable[B]

  private[scala] def assign(entries: List[(K, V)]): Unit
  private[scala] def isHashed: Boolean
  private[scala] def like[L, W](entries: List[(L, W)]): Map[L, W] =
    if (isHashed) new HashMap(entries) else new LinkedHashMap(entries)
  private def listed[B](values: List[B]): Iterable[B] = if (isHashed) Values(values) else values

  override def toList: List[(K, V)] = if (isHashed) Order.of(contents, true) else contents
  override def part(entries: List[(K, V)]): Map[K, V] = like(entries)
  override def toMap[L, W](implicit pair: (K, V) <:< (L, W)): immutable.Map[L, W] =
    cast(if (isHashed) HashedMap(contents.reverse) else immutable.MapLog(contents.reverse))

  def get(key: K): Option[V] = Entries.get(contents, key)
  def getOrElse[W >: V](key: K, default: => W): W = get(key).getOrElse(default)
  override def apply(key: K): V = get(key).getOrElse(default(key))
  def default(key: K): V = throw new NoSuchElementException("key not found: " + key)
  def contains(key: K): Boolean = get(key) != None
  def isDefinedAt(key: K): Boolean = contains(key)

  def add(entry: (K, V)): Unit = assign(Entries.put(contents, entry))
  def subtract(key: K): Unit = assign(contents.filter(_._1 != key))
  def update(key: K, value: V): Unit = assign(Entries.put(contents, (key, value)))
  def put(key: K, value: V): Option[V] = { val old = get(key); update(key, value); old }
  def remove(key: K): Option[V] = { val old = get(key); subtract(key); old }
  def getOrElseUpdate(key: K, fresh: => V): V = get(key) match {
    case Some(value) => value
    case None => val value = fresh; update(key, value); value
  }
  def updateWith(key: K)(f: Option[V] => Option[V]): Option[V] = {
    val value = f(get(key))
    value.fold(subtract(key))(update(key, _))
    value
  }
  def clear(): Unit = assign(Nil)
  def clone(): Map[K, V] = like(contents)
  def filterInPlace(p: (K, V) => Boolean): this.type = { assign(contents.filter(p.tupled)); this }
  def retain(p: (K, V) => Boolean): this.type = filterInPlace(p)
  def mapValuesInPlace(f: (K, V) => V): this.type = {
    assign(contents.map(entry => (entry._1, f(entry._1, entry._2))))
    this
  }
  def transform(f: (K, V) => V): this.type = mapValuesInPlace(f)
  def withDefault(f: K => V): Map[K, V] = new Defaulted(this, f)
  def withDefaultValue(value: V): Map[K, V] = withDefault(_ => value)

  def +(entry: (K, V)): Map[K, V] = clone().addOne(entry)
  def updated(key: K, value: V): Map[K, V] = clone().addOne((key, value))
  def -(key: K): Map[K, V] = clone().subtractOne(key)
  def --(keys: Iterable[K]): Map[K, V] = clone().subtractAll(keys)
  override def ++(entries: Iterable[(K, V)]): Map[K, V] = clone().addAll(entries)

  def keySet: immutable.Set[K] = if (isHashed) toMap.keySet else contents.map(_._1).toSet
  def keys: Iterable[K] = if (isHashed) keySet else contents.map(_._1)
  def values: Iterable[V] = listed(contents.map(_._2))
  def foreachEntry[U](f: (K, V) => U): Unit = foreach(f.tupled)
  def keysIterator: Iterator[K] = keys.iterator
  def valuesIterator: Iterator[V] = values.iterator
  override def view: immutable.Map[K, V] = toMap
  def mapValues[W](f: V => W): immutable.Map[K, W] = view.mapValues(f)
  def filterKeys(p: K => Boolean): immutable.Map[K, V] = view.filterKeys(p)
  override def filter(p: ((K, V)) => Boolean): Map[K, V] = like(contents.filter(p))

  private def built[B, To](all: List[B], build: immutable.Map.Build[B, To]): Unknown =
    dynamic(build(all, isHashed) match {
      case entries: immutable.Map[_, _] => like(entries.contents)
      case others => others
    })
  def map[B, To](f: ((K, V)) => B)(implicit build: immutable.Map.Build[B, To]): Unknown =
    built(contents.map(f), build)
  def flatMap[B, To](f: ((K, V)) => Iterable[B])(implicit build: immutable.Map.Build[B, To]): Unknown =
    built(contents.flatMap(f), build)
  def collect[B, To](f: PartialFunction[(K, V), B])(implicit build: immutable.Map.Build[B, To]): Unknown =
    built(contents.collect(f), build)
  private[scala] def mapWhere[B, To](p: ((K, V)) => Boolean, f: ((K, V)) => B)(
      implicit build: immutable.Map.Build[B, To]): Unknown = built(contents.mapWhere(p, f), build)
  private[scala] def flatMapWhere[B, To](p: ((K, V)) => Boolean, f: ((K, V)) => Iterable[B])(
      implicit build: immutable.Map.Build[B, To]): Unknown = built(contents.flatMapWhere(p, f), build)
  override def withFilter(p: ((K, V)) => Boolean): Map.WithFilter[K, V] = new Map.WithFilter(this, p)

  override def hashCode: Int = view.hashCode
  override def mkString: String = mkString("")
  override def mkString(separator: String): String = Entries.show(toList, separator)
  override def equals(that: Any): Boolean = view == that
}

object Map {
  def apply[K, V](entries: (K, V)*): Map[K, V] = HashMap.from(entries)
  def empty[K, V]: Map[K, V] = new HashMap(Nil)
  def from[K, V](entries: Iterable[(K, V)]): Map[K, V] = HashMap.from(entries)

  final class WithFilter[K, V](source: Map[K, V], p: ((K, V)) => Boolean) {
    def withFilter(next: ((K, V)) => Boolean): WithFilter[K, V] = new WithFilter(source, e => p(e) && next(e))
    def foreach[U](f: ((K, V)) => U): Unit = source.foreach(e => if (p(e)) f(e))
    def map[B, To](f: ((K, V)) => B)(implicit build: immutable.Map.Build[B, To]): Unknown =
      source.mapWhere(p, f)(build)
    def flatMap[B, To](f: ((K, V)) => Iterable[B])(implicit build: immutable.Map.Build[B, To]): Unknown =
      source.flatMapWhere(p, f)(build)
  }
}

private final class Defaulted[K, V](plain: Map[K, V], otherwise: K => V) extends Map[K, V] {
  override def contents: List[(K, V)] = plain.contents
  override def prefix: String = "Map"
  def assign(entries: List[(K, V)]): Unit = plain.assign(entries)
  def isHashed: Boolean = plain.isHashed
  override def get(key: K): Option[V] = plain.get(key)
  override def add(entry: (K, V)): Unit = plain.add(entry)
  override def update(key: K, value: V): Unit = plain.update(key, value)
  override def subtract(key: K): Unit = plain.subtract(key)
  override def default(key: K): V = otherwise(key)
  override def clone(): Map[K, V] = new Defaulted(plain.clone(), otherwise)
}

final class HashMap[K, V](var elements: List[(K, V)]) extends Map[K, V] {
  override def contents: List[(K, V)] = elements
  override def prefix: String = "HashMap"
  def assign(entries: List[(K, V)]): Unit = elements = entries
  def isHashed: Boolean = true
}

object HashMap {
  def apply[K, V](entries: (K, V)*): HashMap[K, V] = from(entries)
  def empty[K, V]: HashMap[K, V] = new HashMap(Nil)
  def create[K, V](): HashMap[K, V] = new HashMap(Nil)
  def from[K, V](entries: Iterable[(K, V)]): HashMap[K, V] = empty[K, V] ++= entries
}

final class LinkedHashMap[K, V](var elements: List[(K, V)]) extends Map[K, V] {
  override def contents: List[(K, V)] = elements
  override def prefix: String = "LinkedHashMap"
  def assign(entries: List[(K, V)]): Unit = elements = entries
  def isHashed: Boolean = false
}

object LinkedHashMap {
  def apply[K, V](entries: (K, V)*): LinkedHashMap[K, V] = from(entries)
  def empty[K, V]: LinkedHashMap[K, V] = new LinkedHashMap(Nil)
  def create[K, V](): LinkedHashMap[K, V] = new LinkedHashMap(Nil)
  def from[K, V](entries: Iterable[(K, V)]): LinkedHashMap[K, V] = empty[K, V] ++= entries
}

// Immutable maps. Like a set, one is a log of what was added, newest first.
package scala.collection {
  export scala.{IndexedSeq, Iterable, IterableOnce, Iterator, Seq}
  export scala.collection.immutable.{Map, Set}
}

package scala.collection.immutable {
  import scala.runtime.{Defaulted, Entries, FailedView, HashedMap, HashedSet, Hashing, Order, Unknown, Values}
  import scala.runtime.Intrinsics._

  export scala.{::, IndexedSeq, Iterable, LazyList, List, Nil, NumericRange, Range, Seq, Stream, Vector}

  sealed abstract class Map[K, +V] extends Iterable[(K, V)] with PartialFunction[K, V] {
    type ThisAs = Map[K, V]
    type SameAs[B] = Iterable[B]

    private[scala] def added: List[(K, V)]
    /** Whether the JVM would hold this by hashes, as it then does whatever is made from it. */
    private[scala] def isHashed: Boolean = Order.isLong(added) && Order.isLong(contents)
    private[scala] def longer[W](log: List[(K, W)]): Map[K, W]
    private[scala] def shorter[W](log: List[(K, W)]): Map[K, W] = other(log)
    private[scala] def other[L, W](log: List[(L, W)]): Map[L, W] =
      if (isHashed) HashedMap(log) else MapLog(log)

    override def contents: List[(K, V)] =
      added.foldRight(List.empty[(K, V)])((entry, all) => Entries.put(all, entry))
    override def toList: List[(K, V)] = Order.of(contents, isHashed)
    final override def same[B](elements: List[B]): Iterable[B] = elements
    final override def part(entries: List[(K, V)]): Map[K, V] = shorter(entries.reverse)

    def get(key: K): Option[V] = Entries.get(added, key)
    def getOrElse[W >: V](key: K, default: => W): W = Entries.get(added, key) match {
      case Some(value) => value
      case None => default
    }
    override def apply(key: K): V = Entries.get(added, key) match {
      case Some(value) => value
      case None => default(key)
    }
    def default(key: K): V = throw new NoSuchElementException("key not found: " + key)
    def contains(key: K): Boolean = Entries.get(added, key) != None
    final def isDefinedAt(key: K): Boolean = contains(key)
    final override def isEmpty: Boolean = added == Nil

    def +[W >: V](entry: (K, W)): Map[K, W] = longer(entry :: added)
    def updated[W >: V](key: K, value: W): Map[K, W] = longer((key, value) :: added)
    final def updatedWith[W >: V](key: K)(f: Option[V] => Option[W]): Map[K, W] =
      f(get(key)).fold[Map[K, W]](this - key)(updated(key, _))
    def -(key: K): Map[K, V] = shorter(added.filter(_._1 != key))
    final def removed(key: K): Map[K, V] = this - key
    override def ++[W >: V](that: Iterable[(K, W)]): Map[K, W] = that match {
      case MapLog(later) => longer(later ::: added)
      case HashedMap(later) if !this.isInstanceOf[Defaulted[K, V]] => HashedMap(later ::: added)
      case _ => longer(that.toList.reverse ::: added)
    }
    final override def concat[W >: V](that: Iterable[(K, W)]): Map[K, W] = this ++ that
    final def --(keys: Iterable[K]): Map[K, V] = keys.contents.foldLeft(this)(_ - _)
    final def removedAll(keys: Iterable[K]): Map[K, V] = this -- keys
    final def withDefault[W >: V](f: K => W): Map[K, W] = Defaulted(other(added), f)
    final def withDefaultValue[W >: V](value: W): Map[K, W] = withDefault(_ => value)

    def keySet: Set[K] = if (isHashed) HashedSet(added.map(_._1)) else SetLog(added.map(_._1))
    def keys: Set[K] = keySet
    final def values: Iterable[V] =
      if (isHashed) Values(contents.map(_._2)) else contents.map(_._2)
    final def keysIterator: Iterator[K] = toList.map(_._1).iterator
    final def valuesIterator: Iterator[V] = values.iterator
    final def foreachEntry[U](f: (K, V) => U): Unit = foreach(f.tupled)
    final override def view: Map[K, V] = this
    override def toMap[L, W](implicit pair: (K, V) <:< (L, W)): Map[L, W] = cast(this)

    final def transform[W](f: (K, V) => W): Map[K, W] =
      other(contents.map(entry => (entry._1, f(entry._1, entry._2))).reverse)
    // These are views on the JVM, so what they throw must wait until all of the result is asked for.
    final def mapValues[W](f: V => W): Map[K, W] =
      try transform((_, value) => f(value))
      catch { case error: Throwable => FailedView(error) }
    final def filterKeys(p: K => Boolean): Map[K, V] =
      try filter(entry => p(entry._1))
      catch { case error: Throwable => FailedView(error) }
    override def filter(p: ((K, V)) => Boolean): Map[K, V] = part(contents.filter(p))
    final override def partition(p: ((K, V)) => Boolean): (Map[K, V], Map[K, V]) = {
      val parts = contents.partition(p)
      (part(parts._1), part(parts._2))
    }
    private[scala] def built[B, To](all: List[B], build: Map.Build[B, To]): To = build(all, isHashed)
    final def map[B, To](f: ((K, V)) => B)(implicit build: Map.Build[B, To]): To =
      built(contents.map(f), build)
    final def flatMap[B, To](f: ((K, V)) => Iterable[B])(implicit build: Map.Build[B, To]): To =
      built(contents.flatMap(f), build)
    final def collect[B, To](f: PartialFunction[(K, V), B])(implicit build: Map.Build[B, To]): To =
      built(contents.collect(f), build)
    private[scala] final def mapWhere[B, To](p: ((K, V)) => Boolean, f: ((K, V)) => B)(
        implicit build: Map.Build[B, To]): To = built(contents.mapWhere(p, f), build)
    private[scala] final def flatMapWhere[B, To](p: ((K, V)) => Boolean, f: ((K, V)) => Iterable[B])(
        implicit build: Map.Build[B, To]): To = built(contents.flatMapWhere(p, f), build)
    final override def withFilter(p: ((K, V)) => Boolean): Map.WithFilter[K, V] = new Map.WithFilter(this, p)

    final override def hashCode: Int = Hashing.unordered("Map", contents)
    final override def mkString: String = mkString("")
    final override def mkString(separator: String): String = Entries.show(toList, separator)
    override def prefix: String = if (isHashed) "HashMap" else "Map"
    final override def equals(that: Any): Boolean = that match {
      case that: Map[K, V] =>
        added.forall(e => get(e._1) == that.get(e._1)) && that.added.forall(e => contains(e._1))
      case that: collection.mutable.Map[K, V] => equals(that.toMap)
      case _ => false
    }
  }

  final case class MapLog[K, +V](added: List[(K, V)]) extends Map[K, V] {
    def longer[W](log: List[(K, W)]): Map[K, W] = MapLog(log)
    override def +[W >: V](entry: (K, W)): Map[K, W] = MapLog(entry :: added)
    override def updated[W >: V](key: K, value: W): Map[K, W] = MapLog((key, value) :: added)
  }

  object Map {
    def apply[K, V](entries: (K, V)*): Map[K, V] = MapLog(entries.reverse)
    def empty[K, V]: Map[K, V] = MapLog(Nil)
    def from[K, V](source: Iterable[(K, V)]): Map[K, V] = source.toMap
    def newBuilder[K, V]: collection.mutable.Builder[(K, V), Map[K, V]] =
      new collection.mutable.Builder[(K, V), Map[K, V]](Nil, _.toMap)

    final class WithFilter[K, +V](source: Map[K, V], p: ((K, V)) => Boolean) {
      def withFilter(next: ((K, V)) => Boolean): WithFilter[K, V] = new WithFilter(source, e => p(e) && next(e))
      def foreach[U](f: ((K, V)) => U): Unit = source.foreach(e => if (p(e)) f(e))
      def map[B, To](f: ((K, V)) => B)(implicit build: Build[B, To]): To = source.mapWhere(p, f)(build)
      def flatMap[B, To](f: ((K, V)) => Iterable[B])(implicit build: Build[B, To]): To =
        source.flatMapWhere(p, f)(build)
    }

    /** Says what mapping over a map gives: a map if the elements are pairs. */
    final case class Build[B, To](pairs: Boolean) {
      def apply(all: List[B], isHashed: Boolean): To = cast[To] {
        val entries = cast[List[(Any, Any)]](all)
        if (!pairs && (all == Nil || !all.forall(_.isInstanceOf[Tuple2[_, _]])))
          if (isHashed) Values(all) else all
        else if (!isHashed) MapLog(entries.reverse)
        // Of two entries with one key, the later wins.
        else if (entries.distinctBy(_._1).length < all.length) HashedMap(Order.of(entries, true).reverse)
        else HashedMap(entries.reverse)
      }
    }

    object Build {
      // Where the typer cannot tell, the elements do.
      implicit def unsure: Build[Unknown, Unknown] = Build(false)
      implicit def pairs[K, V]: Build[(K, V), Map[K, V]] = Build(true)
      implicit def others[B]: Build[B, Iterable[B]] = Build(false)
    }
  }

  type HashMap[K, +V] = Map[K, V]

  object HashMap {
    def apply[K, V](entries: (K, V)*): Map[K, V] = HashedMap(entries.reverse)
    def empty[K, V]: Map[K, V] = HashedMap(Nil)
  }
}

package scala.runtime {
  /** A map that the JVM holds by hashes however small it is. No unknown is one. */
  final case class HashedMap[K, +V](added: List[(K, V)]) extends Map[K, V] {
    override def isHashed: Boolean = true
    def longer[W](log: List[(K, W)]): Map[K, W] = HashedMap(log)
  }

  final case class Defaulted[K, +V](plain: Map[K, V], otherwise: K => V) extends Map[K, V] {
    def added: List[(K, V)] = plain.added
    override def isHashed: Boolean = plain.isHashed
    def longer[W](log: List[(K, W)]): Map[K, W] = Defaulted(plain.longer(log), Intrinsics.cast(otherwise))
    override def shorter[W](log: List[(K, W)]): Map[K, W] =
      Defaulted(plain.shorter(log), Intrinsics.cast(otherwise))
    override def prefix: String = "Map"
    override def default(key: K): V = otherwise(key)
  }

  /** A view of a map, whose function throws `error` for some key. */
  final case class FailedView[K, +V](error: Throwable) extends Map[K, V] {
    def added: List[(K, V)] = Intrinsics.unsupported("a view of a map whose function throws for some key")
    def longer[W](log: List[(K, W)]): Map[K, W] = collection.immutable.MapLog(log)
    override def toList: List[(K, V)] = throw error
    override def toMap[L, W](implicit pair: (K, V) <:< (L, W)): Map[L, W] = throw error
  }

  /** Elements that the JVM has in an order of its own. */
  private final case class Values[+A](elements: List[A]) extends Iterable[A] {
    override def contents: List[A] = elements
    override def toList: List[A] = Order.of(elements, true)
    override def prefix: String = "List"
    override def map[B](f: A => B): Iterable[B] = Values(elements.map(f))
    override def filter(p: A => Boolean): Iterable[A] = Values(elements.filter(p))
    override def toSet: Set[A] = HashedSet(elements.reverse)
    override def equals(that: Any): Boolean = toList == that
  }

  /** Lists of keys with their values. */
  object Entries {
    def get[K, V](entries: List[(K, V)], key: K): Option[V] = entries match {
      case (k, v) :: rest => if (k == key) { Intrinsics.hashes(k); Some(v) } else get(rest, key)
      case Nil => None
    }
    def put[K, V](entries: List[(K, V)], entry: (K, V)): List[(K, V)] = entries match {
      case first :: rest =>
        if (first._1 == entry._1) { Intrinsics.hashes(first._1); entry :: rest } else first :: put(rest, entry)
      case Nil => entry :: Nil
    }
    def show[K, V](entries: List[(K, V)], separator: String): String =
      entries.map(entry => "" + entry._1 + " -> " + entry._2).mkString(separator)
  }
}

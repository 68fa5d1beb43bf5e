// Immutable sets and maps. Each is a log of what was added, newest first. So every list is a valid
// one, and adding to an unknown one does not look at it.
package scala.collection.immutable

import scala.runtime.Unknown
import scala.runtime.Intrinsics._

export scala.{::, IndexedSeq, Iterable, List, Nil, Range, Seq, Vector}

private object Order {
  /** The JVM keeps insertion order up to four elements, and goes by hashes after that. */
  def of[A](elements: List[A]): List[A] = {
    elements match {
      case _ :: _ :: _ :: _ :: _ :: _ => dependsOnOrder()
      case _ =>
    }
    elements
  }
}

sealed abstract class Set[A] extends Iterable[A] with (A => Boolean) {
  type SameAs[B] = Set[B]

  private def log: List[A] = cast[SetLog[A]](this).added
  final override def contents: List[A] = log.reverse.distinct
  final def toList: List[A] = Order.of(contents)
  final def same[B](elements: List[B]): Set[B] = SetLog(elements.reverse)
  final def prefix: String = "Set"

  final def contains(value: A): Boolean = log.contains(value)
  final override def apply(value: A): Boolean = log.contains(value)
  final override def isEmpty: Boolean = log == Nil
  final def +(value: A): Set[A] = SetLog(value :: log)
  final def -(value: A): Set[A] = SetLog(log.filter(_ != value))
  final def incl(value: A): Set[A] = this + value
  final def excl(value: A): Set[A] = this - value
  final override def ++[B >: A](that: Iterable[B]): Set[B] = that match {
    case SetLog(added) => SetLog(added ::: log)
    case _ => SetLog(that.toList.reverse ::: log)
  }
  final def --(that: Iterable[A]): Set[A] = that.contents.foldLeft(this)(_ - _)
  final def union(that: Set[A]): Set[A] = this ++ that
  final def |(that: Set[A]): Set[A] = this ++ that
  final def intersect(that: Set[A]): Set[A] = SetLog(log.filter(that.contains))
  final def &(that: Set[A]): Set[A] = intersect(that)
  final def diff(that: Set[A]): Set[A] = SetLog(log.filterNot(that.contains))
  final def &~(that: Set[A]): Set[A] = diff(that)
  final def subsetOf(that: Set[A]): Boolean = log.forall(that.contains)
  final override def filter(p: A => Boolean): Set[A] = same(contents.filter(p))
  final override def map[B](f: A => B): Set[B] = same(contents.map(f))
  final override def flatMap[B](f: A => Iterable[B]): Set[B] = same(contents.flatMap(f(_).contents))
  final override def toSet: Set[A] = this
  final override def equals(that: Any): Boolean = that match {
    case that: Set[A] => subsetOf(that) && that.subsetOf(this)
    case _ => false
  }
}

final case class SetLog[A](added: List[A]) extends Set[A]

object Set {
  def apply[A](elements: A*): Set[A] = SetLog(elements.reverse)
  def empty[A]: Set[A] = SetLog(Nil)
}

sealed abstract class Map[K, +V] extends Iterable[(K, V)] with PartialFunction[K, V] {
  type ThisAs = Map[K, V]
  type SameAs[B] = Iterable[B]

  private def log: List[(K, V)] = cast[MapLog[K, V]](this).added
  final override def contents: List[(K, V)] = {
    def put(entries: List[(K, V)], entry: (K, V)): List[(K, V)] = entries match {
      case first :: rest => if (first._1 == entry._1) entry :: rest else first :: put(rest, entry)
      case Nil => entry :: Nil
    }
    log.reverse.foldLeft(List.empty[(K, V)])(put)
  }
  final def toList: List[(K, V)] = Order.of(contents)
  final def same[B](elements: List[B]): Iterable[B] = elements
  final override def part(entries: List[(K, V)]): Map[K, V] = MapLog(entries.reverse)
  final def prefix: String = "Map"

  final def get(key: K): Option[V] = {
    def in(entries: List[(K, V)]): Option[V] = entries match {
      case (k, v) :: rest => if (k == key) Some(v) else in(rest)
      case Nil => None
    }
    in(log)
  }
  final def getOrElse[W >: V](key: K, default: => W): W = get(key) match {
    case Some(value) => value
    case None => default
  }
  final override def apply(key: K): V =
    getOrElse(key, throw new NoSuchElementException("key not found: " + key))
  final def contains(key: K): Boolean = get(key) != None
  final def isDefinedAt(key: K): Boolean = contains(key)
  final override def isEmpty: Boolean = log == Nil

  final def +[W >: V](entry: (K, W)): Map[K, W] = MapLog(entry :: log)
  final def updated[W >: V](key: K, value: W): Map[K, W] = MapLog((key, value) :: log)
  final def -(key: K): Map[K, V] = MapLog(log.filter(_._1 != key))
  final def removed(key: K): Map[K, V] = this - key
  final override def ++[W >: V](that: Iterable[(K, W)]): Map[K, W] = that match {
    case MapLog(added) => MapLog(added ::: log)
    case _ => MapLog(that.toList.reverse ::: log)
  }
  final def --(keys: Iterable[K]): Map[K, V] = keys.contents.foldLeft(this)(_ - _)

  final def keySet: Set[K] = SetLog(log.map(_._1))
  final def keys: Set[K] = keySet
  final def values: List[V] = toList.map(_._2)
  final def transform[W](f: (K, V) => W): Map[K, W] =
    MapLog(contents.map(entry => (entry._1, f(entry._1, entry._2))).reverse)
  final def mapValues[W](f: V => W): Map[K, W] = transform((_, value) => f(value))
  final override def filter(p: ((K, V)) => Boolean): Map[K, V] = part(contents.filter(p))
  final def map[B, To](f: ((K, V)) => B)(implicit build: Map.Build[B, To]): To =
    build(contents.map(f))
  final def flatMap[B, To](f: ((K, V)) => Iterable[B])(implicit build: Map.Build[B, To]): To =
    build(contents.flatMap(f))
  final def collect[B, To](f: PartialFunction[(K, V), B])(implicit build: Map.Build[B, To]): To =
    build(contents.collect(f))

  final override def toString: String =
    toList.map(entry => "" + entry._1 + " -> " + entry._2).mkString("Map(", ", ", ")")
  final override def equals(that: Any): Boolean = that match {
    case that: Map[K, V] => keySet == that.keySet && log.forall(e => get(e._1) == that.get(e._1))
    case _ => false
  }
}

final case class MapLog[K, +V](added: List[(K, V)]) extends Map[K, V]

object Map {
  def apply[K, V](entries: (K, V)*): Map[K, V] = MapLog(entries.reverse)
  def empty[K, V]: Map[K, V] = MapLog(Nil)

  /** Says what mapping over a map gives: a map if the elements are pairs. */
  final case class Build[B, To](pairs: Boolean) {
    def apply(all: List[B]): To = cast[To] {
      val isMap = pairs || all.nonEmpty && all.forall(_.isInstanceOf[Tuple2[_, _]])
      if (isMap) Map(cast[List[(Any, Any)]](all): _*) else Order.of(all)
    }
  }

  object Build {
    implicit def pairs[K, V]: Build[(K, V), Map[K, V]] = Build(true)
    implicit def others[B]: Build[B, Unknown] = Build(false)
  }
}

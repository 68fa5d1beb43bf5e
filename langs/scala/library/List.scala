// Lists. A method looks at no more of its list than it must, since each look at an unknown forks.
package scala

import scala.runtime.Intrinsics._

sealed abstract class List[+A] extends Seq[A] {
  type SameAs[B] = List[B]

  final override def toList: List[A] = this
  final override def same[B](elements: List[B]): List[B] = elements
  final override def prefix: String = "List"

  final def ::[B >: A](first: B): List[B] = intrinsic
  final def :::[B >: A](front: List[B]): List[B] = front match {
    case a :: rest => a :: (rest ::: this)
    case Nil => this
  }
  final def reverse_:::[B >: A](front: List[B]): List[B] = front.reverse ::: this
  final override def :+[B >: A](last: B): List[B] = this ::: last :: Nil
  final override def +:[B >: A](first: B): List[B] = first :: this
  final override def ++[B >: A](that: Iterable[B]): List[B] = this ::: that.toList

  final override def isEmpty: Boolean = this == Nil
  final override def nonEmpty: Boolean = this != Nil
  final override def size: Int = length
  final override def length: Int = this match {
    case _ :: rest => rest.length + 1
    case Nil => 0
  }
  final override def lengthCompare(count: Int): Int =
    if (count < 0) 1
    else this match {
      case _ :: rest => rest.lengthCompare(count - 1)
      case Nil => if (count == 0) 0 else -1
    }
  final override def apply(index: Int): A = (if (index < 0) Nil else drop(index)) match {
    case a :: _ => a
    case Nil => throw new IndexOutOfBoundsException("" + index)
  }
  final override def head: A = this match {
    case a :: _ => a
    case Nil => throw new NoSuchElementException("head of empty list")
  }
  final override def headOption: Option[A] = this match {
    case a :: _ => Some(a)
    case Nil => None
  }
  final override def tail: List[A] = this match {
    case _ :: rest => rest
    case Nil => throw new UnsupportedOperationException("tail of empty list")
  }
  final override def last: A = this match {
    case a :: Nil => a
    case _ :: rest => rest.last
    case Nil => throw new NoSuchElementException("last of empty list")
  }
  final override def init: List[A] = this match {
    case _ :: Nil => Nil
    case a :: rest => a :: rest.init
    case Nil => throw new UnsupportedOperationException("init of empty list")
  }
  final override def reverse: List[A] = {
    def onto(rest: List[A], done: List[A]): List[A] = rest match {
      case a :: rest => onto(rest, a :: done)
      case Nil => done
    }
    onto(this, Nil)
  }

  final override def foreach[U](f: A => U): Unit = this match {
    case a :: rest => f(a); rest.foreach(f)
    case Nil =>
  }
  final override def foldLeft[B](zero: B)(op: (B, A) => B): B = this match {
    case a :: rest => rest.foldLeft(op(zero, a))(op)
    case Nil => zero
  }
  final override def foldRight[B](zero: B)(op: (A, B) => B): B = this match {
    case a :: rest => op(a, rest.foldRight(zero)(op))
    case Nil => zero
  }
  final override def exists(p: A => Boolean): Boolean = this match {
    case a :: rest => p(a) || rest.exists(p)
    case Nil => false
  }
  final override def forall(p: A => Boolean): Boolean = this match {
    case a :: rest => p(a) && rest.forall(p)
    case Nil => true
  }
  final override def contains[B >: A](value: B): Boolean = this match {
    case a :: rest => a == value || rest.contains(value)
    case Nil => false
  }
  final override def find(p: A => Boolean): Option[A] = this match {
    case a :: rest => if (p(a)) Some(a) else rest.find(p)
    case Nil => None
  }

  final override def collectFirst[B](f: PartialFunction[A, B]): Option[B] = this match {
    case a :: rest =>
      f.attempt(a) match {
        case Some(result) => Some(result())
        case None => rest.collectFirst(f)
      }
    case Nil => None
  }
  final override def count(p: A => Boolean): Int = this match {
    case a :: rest => if (p(a)) rest.count(p) + 1 else rest.count(p)
    case Nil => 0
  }
  final override def sum(implicit numeric: Numeric[A]): A = numeric.sum(this)

  final override def map[B](f: A => B): List[B] = this match {
    case a :: rest => f(a) :: rest.map(f)
    case Nil => Nil
  }
  final override def flatMap[B](f: A => Iterable[B]): List[B] = this match {
    case a :: rest => f(a).toList ::: rest.flatMap(f)
    case Nil => Nil
  }
  final override def filter(p: A => Boolean): List[A] = this match {
    case a :: rest => if (p(a)) a :: rest.filter(p) else rest.filter(p)
    case Nil => Nil
  }
  final override def filterNot(p: A => Boolean): List[A] = this match {
    case a :: rest => if (p(a)) rest.filterNot(p) else a :: rest.filterNot(p)
    case Nil => Nil
  }
  final override def collect[B](f: PartialFunction[A, B]): List[B] = this match {
    case a :: rest =>
      f.attempt(a) match {
        case Some(result) => result() :: rest.collect(f)
        case None => rest.collect(f)
      }
    case Nil => Nil
  }
  final override def partition(p: A => Boolean): (List[A], List[A]) = this match {
    case a :: rest =>
      val passes = p(a)
      val parts = rest.partition(p)
      if (passes) (a :: parts._1, parts._2) else (parts._1, a :: parts._2)
    case Nil => (Nil, Nil)
  }
  final override def span(p: A => Boolean): (List[A], List[A]) = this match {
    case a :: rest if p(a) =>
      val parts = rest.span(p)
      (a :: parts._1, parts._2)
    case _ => (Nil, this)
  }
  final override def zip[B](that: Iterable[B]): List[(A, B)] = this match {
    case a :: rest =>
      that match {
        case b :: others => (a, cast[B](b)) :: rest.zip(cast[List[B]](others))
        case _: Nil.type => Nil
        case _ => zip(that.upTo(length))
      }
    case Nil => Nil
  }
  /** All but the first element that is `value`. */
  private[scala] final def without(value: Any): List[A] = this match {
    case a :: rest => if (a == value) rest else a :: rest.without(value)
    case Nil => Nil
  }
  private[scala] final def groups[K](key: A => K): Map[K, List[A]] = {
    def put(all: List[(K, List[A])], k: K, a: A): List[(K, List[A])] = all match {
      case first :: rest => if (first._1 == k) (k, first._2 :+ a) :: rest else first :: put(rest, k, a)
      case Nil => runtime.Intrinsics.hashes(k); (k, a :: Nil) :: Nil
    }
    runtime.HashedMap(foldLeft(List.empty[(K, List[A])])((all, a) => put(all, key(a), a)).reverse)
  }

  final override def take(count: Int): List[A] =
    if (count <= 0) Nil
    else this match {
      case a :: rest => a :: rest.take(count - 1)
      case Nil => Nil
    }
  final override def drop(count: Int): List[A] =
    if (count <= 0) this
    else this match {
      case _ :: rest => rest.drop(count - 1)
      case Nil => Nil
    }
  final override def takeWhile(p: A => Boolean): List[A] = this match {
    case a :: rest if p(a) => a :: rest.takeWhile(p)
    case _ => Nil
  }
  final override def dropWhile(p: A => Boolean): List[A] = this match {
    case a :: rest if p(a) => rest.dropWhile(p)
    case _ => this
  }

  final override def startsWith[B](that: Iterable[B]): Boolean = (that.toList, this) match {
    case (Nil, _) => true
    case (b :: bs, a :: as) => a == b && as.startsWith(bs)
    case _ => false
  }
  final override def corresponds[B](that: Iterable[B])(p: (A, B) => Boolean): Boolean =
    (this, that.toList) match {
      case (a :: as, b :: bs) => p(a, b) && as.corresponds(bs)(p)
      case (Nil, Nil) => true
      case _ => false
    }
  final override def sameElements[B](that: Iterable[B]): Boolean = (this, that.toList) match {
    case (a :: as, b :: bs) => a == b && as.sameElements(bs)
    case (Nil, Nil) => true
    case _ => false
  }
}

final case class ::[+A](first: A, next: List[A]) extends List[A]
case object Nil extends List[Nothing]

object List extends runtime.Factory {
  type SameAs[B] = List[B]
  def of[A](elements: List[A]): List[A] = elements
  override def apply[A](elements: A*): List[A] = intrinsic
  override def empty[A]: List[A] = Nil
}

// Lists. A method looks at no more of its list than it must, since each look at an unknown forks.
package scala

sealed abstract class List[+A] extends Seq[A] {
  type SameAs[B] = List[B]

  final def toList: List[A] = this
  final def same[B](elements: List[B]): List[B] = elements
  final def prefix: String = "List"

  final def ::[B >: A](first: B): List[B] = intrinsic
  final def :::[B >: A](front: List[B]): List[B] = front match {
    case a :: rest => a :: (rest ::: this)
    case Nil => this
  }
  final override def ++[B >: A](that: Iterable[B]): List[B] = this ::: that.toList

  final override def isEmpty: Boolean = this == Nil
  final override def nonEmpty: Boolean = this != Nil
  final override def size: Int = length
  final override def length: Int = this match {
    case _ :: rest => rest.length + 1
    case Nil => 0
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
  final override def zip[B](that: Iterable[B]): List[(A, B)] = this match {
    case a :: rest if that.nonEmpty => (a, that.head) :: rest.zip(that.tail)
    case _ => Nil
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
  final override def sameElements[B](that: Iterable[B]): Boolean = (this, that.toList) match {
    case (a :: as, b :: bs) => a == b && as.sameElements(bs)
    case (Nil, Nil) => true
    case _ => false
  }
}

final case class ::[+A](first: A, next: List[A]) extends List[A]
case object Nil extends List[Nothing]

object List {
  def apply[A](elements: A*): List[A] = intrinsic
  def empty[A]: List[A] = Nil
  def range(start: Int, end: Int): List[Int] = (start until end).toList
  def range(start: Int, end: Int, step: Int): List[Int] = Range(start, end, step).toList
  def fill[A](count: Int)(value: => A): List[A] = tabulate(count)(_ => value)
  def tabulate[A](count: Int)(f: Int => A): List[A] = range(0, count).map(f)
}

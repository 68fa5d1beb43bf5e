// Iterators. One is an `Iterable` here, whose `toList` uses it up.
package scala

import scala.runtime.Intrinsics._

trait Iterator[+A] extends Iterable[A] {
  type SameAs[B] = Iterator[B]

  def hasNext: Boolean
  def next(): A
  def nextOption(): Option[A] = if (hasNext) Some(next()) else None

  override def iterator: Iterator[A] = this
  override def toList: List[A] = nextOption() match {
    case Some(a) => a :: toList
    case None => Nil
  }
  override def same[B](elements: List[B]): Iterator[B] = Iterator.over(elements)
  override def isEmpty: Boolean = !hasNext
  def length: Int = size
  override def toString: String = "<iterator>"

  override def foreach[U](f: A => U): Unit = if (hasNext) { f(next()); foreach(f) }
  override def foldLeft[B](zero: B)(op: (B, A) => B): B =
    if (hasNext) foldLeft(op(zero, next()))(op) else zero
  override def find(p: A => Boolean): Option[A] = nextOption() match {
    case Some(a) => if (p(a)) Some(a) else find(p)
    case None => None
  }
  override def exists(p: A => Boolean): Boolean = find(p) != None
  override def forall(p: A => Boolean): Boolean = find(!p(_)) == None
  override def collectFirst[B](f: PartialFunction[A, B]): Option[B] = collect(f).nextOption()
  def contains(value: Any): Boolean = exists(_ == value)
  def indexOf(value: Any): Int = indexWhere(_ == value)
  def indexWhere(p: A => Boolean): Int = zipWithIndex.find(pair => p(pair._1)).fold(-1)(_._2)
  def sameElements[B](that: Iterable[B]): Boolean = {
    val other = that.iterator
    forall(a => other.hasNext && a == other.next()) && !other.hasNext
  }

  // Asking whether there is a next element must not call `f`.
  override def map[B](f: A => B): Iterator[B] = new Iterator.Mapped(this, f)
  override def filter(p: A => Boolean): Iterator[A] = Iterator.pulling(find(p))
  override def withFilter(p: A => Boolean): Iterator[A] = filter(p)
  override def mapWhere[B](p: A => Boolean, f: A => B): Iterator[B] = filter(p).map(f)
  override def collect[B](f: PartialFunction[A, B]): Iterator[B] = flatMap(f.lift(_).toList)
  override def flatMap[B](f: A => Iterable[B]): Iterator[B] = {
    var inner: Iterator[B] = Iterator.empty
    def pull(): Option[B] =
      if (inner.hasNext) Some(inner.next())
      else if (hasNext) { inner = f(next()).iterator; pull() }
      else None
    Iterator.pulling(pull())
  }
  // The implicit makes this an overload, since an override could not take its argument by name.
  def ++[B >: A](that: => Iterable[B])(implicit unused: reflect.ClassTag[B]): Iterator[B] = {
    lazy val other = that.iterator
    Iterator.pulling(nextOption().orElse(other.nextOption()))
  }
  override def ++[B >: A](that: Iterable[B]): Iterator[B] = List[Iterable[B]](this, that).iterator.flatMap(it => it)
  override def zip[B](that: Iterable[B]): Iterator[(A, B)] = {
    val other = that.iterator
    Iterator.pulling(if (hasNext && other.hasNext) Some((next(), other.next())) else None)
  }
  override def zipWithIndex: Iterator[(A, Int)] = zip(Iterator.from(0))
  override def scanLeft[B](zero: B)(op: (B, A) => B): Iterator[B] = {
    var sum = zero
    Iterator.single(zero) ++ map { a => sum = op(sum, a); sum }
  }
  override def take(count: Int): Iterator[A] =
    Iterator.unfold(count)(left => if (left > 0 && hasNext) Some((next(), left - 1)) else None)
  override def drop(count: Int): Iterator[A] = zipWithIndex.filter(_._2 >= count).map(_._1)
  override def slice(from: Int, until: Int): Iterator[A] = take(until).drop(from)
  override def takeWhile(p: A => Boolean): Iterator[A] = Iterator.pulling(nextOption().filter(p))
  override def dropWhile(p: A => Boolean): Iterator[A] =
    Iterator.unfold(true)(first => (if (first) find(!p(_)) else nextOption()).map((_, false)))
  def distinct: Iterator[A] = view.distinct.iterator
  def duplicate: (Iterator[A], Iterator[A]) = { val all = view; (all.iterator, all.iterator) }
  override def splitAt(index: Int): (Iterator[A], Iterator[A]) = {
    val both = duplicate
    (both._1.take(index), both._2.drop(index))
  }
  override def span(p: A => Boolean): (Iterator[A], Iterator[A]) = {
    val both = duplicate
    (both._1.takeWhile(p), both._2.dropWhile(p))
  }
  override def partition(p: A => Boolean): (Iterator[A], Iterator[A]) = {
    val both = duplicate
    (both._1.filter(p), both._2.filterNot(p))
  }
  override def tapEach[U](f: A => U): Iterator[A] = map { a => f(a); a }
  def buffered: BufferedIterator[A] = Iterator.pulling(nextOption())
  override def grouped(size: Int): Iterator[Seq[A]] = sliding(size, size)
  override def sliding(size: Int, step: Int = 1): Iterator[Seq[A]] =
    view.sliding(size, step).map(window => runtime.Repeated(window.toList))
}

/** Gives what `pull` gives, up to its first `None`. */
final class BufferedIterator[+A](pull: () => Option[A]) extends Iterator[A] {
  private var ahead: Option[A] = None
  private var ended = false

  def hasNext: Boolean = {
    if (ahead == None && !ended) { ahead = pull(); ended = ahead == None }
    !ended
  }
  override def headOption: Option[A] = if (hasNext) ahead else None
  override def head: A = headOption.getOrElse(Iterator.exhausted)
  override def nextOption(): Option[A] = { val first = headOption; ahead = None; first }
  def next(): A = nextOption().getOrElse(Iterator.exhausted)
}

object Iterator extends runtime.Factory {
  type SameAs[B] = Iterator[B]

  private[scala] def exhausted: Nothing = throw new NoSuchElementException("next on empty iterator")
  private[scala] def pulling[A](pull: => Option[A]): BufferedIterator[A] =
    new BufferedIterator(() => pull)
  private[scala] def over[A](elements: List[A]): Iterator[A] = new Over(elements)
  def of[A](elements: List[A]): Iterator[A] = new Over(elements)

  def single[A](only: A): Iterator[A] = new Over(only :: Nil)
  def continually[A](value: => A): Iterator[A] = from(0).map(_ => value)
  def from(start: Int): Iterator[Int] = from(start, 1)
  def from(start: Int, step: Int): Iterator[Int] = unfold(start)(n => Some((n, n + step)))
  override def from[A](source: Iterable[A]): Iterator[A] = source.iterator
  override def range(start: Int, end: Int, step: Int): Iterator[Int] = Range(start, end, step).iterator
  override def fill[A](count: Int)(value: => A): Iterator[A] = range(0, count).map(_ => value)
  override def tabulate[A](count: Int)(f: Int => A): Iterator[A] = range(0, count).map(f)
  def iterate[A](start: A)(f: A => A): Iterator[A] = {
    var last = start
    from(0).map { index => if (index != 0) last = f(last); last }
  }
  override def unfold[A, S](start: S)(f: S => Option[(A, S)]): Iterator[A] = {
    var state = start
    pulling(f(state).map { pair => state = pair._2; pair._1 })
  }

  private final class Over[A](var elements: List[A]) extends Iterator[A] {
    def hasNext: Boolean = elements != Nil
    def next(): A = elements match {
      case first :: rest => elements = rest; first
      case Nil => exhausted
    }
    override def toList: List[A] = { val all = elements; elements = Nil; all }
  }

  private[scala] final class Mapped[A, B](source: Iterator[A], f: A => B) extends Iterator[B] {
    def hasNext: Boolean = source.hasNext
    def next(): B = f(source.next())
  }
}

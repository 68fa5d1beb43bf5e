// `Stream` and `LazyList`. They differ in one thing: a stream works out its first element at once.
package scala {
  import scala.runtime.{Lazy, LazyFactory, Link}

  final class Stream[+A] private (val link: Option[Link[A]]) extends Lazy[A] {
    type SameAs[B] = Stream[B]
    def make[B](link: => Option[Link[B]]): Stream[B] = new Stream(link)
    override def toStream: Stream[A] = this
  }

  object Stream extends LazyFactory {
    type SameAs[B] = Stream[B]
    def make[A](link: => Option[Link[A]]): Stream[A] = new Stream(link)
    val Empty: Stream[Nothing] = new Stream(None)

    object cons {
      def apply[A](head: A, tail: => Stream[A]): Stream[A] = new Stream(Some(new Link(head, tail)))
      def unapply[A](stream: Stream[A]): Option[(A, Stream[A])] = #::.unapply(stream)
    }

    implicit class Deferred[A](tail: => Stream[A]) {
      def #::[B >: A](head: B): Stream[B] = cons(head, tail)
      def #:::[B >: A](front: Stream[B]): Stream[B] = front.lazyAppendedAll(tail)
    }
  }

  final class LazyList[+A](start: => Option[Link[A]]) extends Lazy[A] {
    type SameAs[B] = LazyList[B]
    lazy val link: Option[Link[A]] = start
    def make[B](link: => Option[Link[B]]): LazyList[B] = new LazyList(link)
  }

  object LazyList extends LazyFactory {
    type SameAs[B] = LazyList[B]
    def make[A](link: => Option[Link[A]]): LazyList[A] = new LazyList(link)

    object cons {
      def apply[A](head: => A, tail: => LazyList[A]): LazyList[A] =
        new LazyList(Some(new Link(head, new LazyList(tail.link))))
      def unapply[A](list: LazyList[A]): Option[(A, LazyList[A])] = #::.unapply(list)
    }

    implicit class Deferred[A](tail: => LazyList[A]) {
      def #::[B >: A](head: => B): LazyList[B] = cons(head, tail)
      def #:::[B >: A](front: LazyList[B]): LazyList[B] = front.lazyAppendedAll(tail)
    }
  }

  object #:: {
    import scala.runtime.Intrinsics._

    def unapply[A, C](seq: C)(implicit is: C <:< Seq[A]): Option[(A, C)] = seq match {
      case seq: Lazy[A] => seq.link.map(link => (link.head, cast[C](link.tail)))
      case _ => None
    }
  }
}

package scala.runtime {
  import Intrinsics._

  final class Link[+A](val head: A, rest: => Lazy[A]) { lazy val tail: Lazy[A] = rest }

  abstract class Lazy[+A] extends Seq[A] {
    /** The first element and the rest, if there are any. */
    def link: Option[Link[A]]
    /** A sequence of this kind. */
    private[scala] def make[B](link: => Option[Link[B]]): Lazy[B]

    private def kind[B](link: => Option[Link[B]]): Same[B] = cast(make(link))
    private def drawn[B](source: Iterator[B]): Same[B] =
      kind(source.nextOption().map(new Link(_, cast[Lazy[B]](drawn(source)))))

    override def toList: List[A] = link match {
      case Some(link) => link.head :: link.tail.toList
      case None => Nil
    }
    override def iterator: Iterator[A] =
      Iterator.unfold[A, () => Lazy[A]](() => this)(_().link.map(it => (it.head, () => it.tail)))
    override def same[B](elements: List[B]): Same[B] = drawn(elements.iterator)
    override def toSeq: Seq[A] = this
    override def toString: String = unsupported("the `toString` of a lazy sequence")
    def force: this.type = { toList; this }

    override def isEmpty: Boolean = link == None
    override def head: A = link.getOrElse(throw new NoSuchElementException("head of empty sequence")).head
    override def headOption: Option[A] = link.map(_.head)
    override def tail: This[A] =
      cast(link.getOrElse(throw new UnsupportedOperationException("tail of empty sequence")).tail)
    override def lift(index: Int): Option[A] = if (index < 0) None else drop(index).headOption
    override def apply(index: Int): A = lift(index).getOrElse(throw new IndexOutOfBoundsException("" + index))
    override def lengthCompare(count: Int): Int =
      if (count < 0 || drop(count).nonEmpty) 1 else length.compare(count)

    override def foreach[U](f: A => U): Unit = link.foreach { it => f(it.head); it.tail.foreach(f) }
    override def find(p: A => Boolean): Option[A] = seek(p).map(_.head)
    override def exists(p: A => Boolean): Boolean = seek(p) != None
    override def forall(p: A => Boolean): Boolean = seek(!p(_)) == None
    override def collectFirst[B](f: PartialFunction[A, B]): Option[B] = iterator.collectFirst(f)
    override def indexWhere(p: A => Boolean, from: Int = 0): Int =
      iterator.zipWithIndex.find(pair => pair._2 >= from && p(pair._1)).fold(-1)(_._2)
    override def startsWith[B](that: Iterable[B]): Boolean = upTo(that.size).startsWith(that)
    override def sameElements[B](that: Iterable[B]): Boolean = iterator.sameElements(that)
    private def seek(p: A => Boolean): Option[Link[A]] = link match {
      case Some(it) if !p(it.head) => it.tail.seek(p)
      case found => found
    }

    override def map[B](f: A => B): Same[B] =
      kind(link.map(it => new Link(f(it.head), cast[Lazy[B]](it.tail.map(f)))))
    override def filter(p: A => Boolean): This[A] =
      kind(seek(p).map(it => new Link(it.head, cast[Lazy[A]](it.tail.filter(p)))))
    override def mapWhere[B](p: A => Boolean, f: A => B): Same[B] = cast(filter(p).map(f))
    override def dropWhile(p: A => Boolean): This[A] = kind(seek(!p(_)))
    override def drop(count: Int): This[A] = {
      def from(rest: Lazy[A], left: Int): Option[Link[A]] = rest.link match {
        case Some(it) if left > 0 => from(it.tail, left - 1)
        case found => found
      }
      kind(from(this, count))
    }
    override def take(count: Int): This[A] = drawn(iterator.take(count))
    override def takeWhile(p: A => Boolean): This[A] = drawn(iterator.takeWhile(p))
    override def slice(from: Int, until: Int): This[A] = take(until).drop(from)
    override def span(p: A => Boolean): (This[A], This[A]) = (takeWhile(p), dropWhile(p))
    override def partition(p: A => Boolean): (This[A], This[A]) = (filter(p), filterNot(p))
    override def flatMap[B](f: A => Iterable[B]): Same[B] = drawn(iterator.flatMap(f))
    override def flatten[B](implicit inner: A <:< Iterable[B]): Same[B] =
      flatMap(a => cast[Iterator[B]](dynamic(a).iterator))
    override def zip[B](that: Iterable[B]): Same[(A, B)] = drawn(iterator.zip(that))
    override def zipWithIndex: Same[(A, Int)] = drawn(iterator.zipWithIndex)
    override def scanLeft[B](zero: B)(op: (B, A) => B): Same[B] = drawn(iterator.scanLeft(zero)(op))
    override def distinct: This[A] =
      kind(link.map(it => new Link(it.head, cast[Lazy[A]](cast[Lazy[A]](it.tail.filter(_ != it.head)).distinct))))
    override def sliding(size: Int, step: Int = 1): Iterator[This[A]] = {
      require(size > 0 && step > 0, s"size=$size and step=$step, but both must be positive")
      Iterator.unfold[This[A], () => Iterable[A]](() => this) { state =>
        val rest = state()
        if (rest.isEmpty) None
        else Some((part(rest.upTo(size)), () => if (rest.drop(size).isEmpty) Nil else rest.drop(step)))
      }
    }

    def lazyAppendedAll[B >: A](back: => Iterable[B]): Same[B] = kind(link match {
      case Some(it) => Some(new Link(it.head, cast[Lazy[B]](it.tail.lazyAppendedAll(back))))
      case None =>
        back match {
          case back: Lazy[B] => back.link
          case back => cast[Lazy[B]](drawn(back.iterator)).link
        }
    })
    def append[B >: A](back: => Iterable[B]): Same[B] = lazyAppendedAll(back)
    override def ++[B >: A](back: Iterable[B]): Same[B] = lazyAppendedAll(back)
    override def :+[B >: A](last: B): Same[B] = lazyAppendedAll(last :: Nil)
    override def +:[B >: A](first: B): Same[B] = kind(Some(new Link(first, this)))
  }

  trait LazyFactory extends Factory {
    private[scala] def make[A](link: => Option[Link[A]]): Lazy[A]
    private[scala] def drawn[A](source: Iterator[A]): Same[A] =
      cast(make(source.nextOption().map(new Link(_, cast[Lazy[A]](drawn(source))))))
    def of[A](elements: List[A]): Same[A] = drawn(elements.iterator)
    def unapplySeq[A](seq: Lazy[A]): Option[Seq[A]] = Some(seq)

    def from(start: Int): Same[Int] = drawn(Iterator.from(start))
    def from(start: Int, step: Int): Same[Int] = drawn(Iterator.from(start, step))
    override def from[A](source: Iterable[A]): Same[A] = drawn(source.iterator)
    def continually[A](value: => A): Same[A] = drawn(Iterator.continually(value))
    def iterate[A](start: A)(f: A => A): Same[A] = drawn(Iterator.iterate(start)(f))
    override def range(start: Int, end: Int, step: Int): Same[Int] = from(Range(start, end, step))
    override def fill[A](count: Int)(value: => A): Same[A] = drawn(Iterator.fill(count)(value))
    override def tabulate[A](count: Int)(f: Int => A): Same[A] = drawn(Iterator.tabulate(count)(f))
  }
}

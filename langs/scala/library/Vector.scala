// Vectors, arrays and immutable queues.
package scala {
  import scala.runtime.Cell
  import scala.runtime.Intrinsics._

  trait IndexedSeq[+A] extends Seq[A] {
    type SameAs[B] = Vector[B]
    // A part of a range, or of a string, is no vector.
    type ThisAs = IndexedSeq[A]
    override def same[B](elements: List[B]): Vector[B] = Vector(elements: _*)
  }

  object IndexedSeq extends runtime.Factory {
    type SameAs[B] = Vector[B]
    def of[A](elements: List[A]): Vector[A] = Vector(elements: _*)
    def unapplySeq[A](seq: IndexedSeq[A]): Option[Seq[A]] = Some(seq)
  }

  final case class Vector[+A](elements: A*) extends IndexedSeq[A] {
    type SameAs[B] = Vector[B]
    override def toList: List[A] = elements
    override def prefix: String = "Vector"
    override def toSeq: Seq[A] = this
  }

  object Vector extends runtime.Maker {
    type SameAs[B] = Vector[B]
    def of[A](elements: List[A]): Vector[A] = Vector(elements: _*)
  }

  final class Array[A] private (elements: List[Cell[A]], count: Int) extends Seq[A] {
    type SameAs[B] = Array[B]

    override def toList: List[A] = elements.map(read(_))
    override def same[B](elements: List[B]): Array[B] = Array.of(elements)
    override def length: Int = count
    override def isEmpty: Boolean = count == 0

    private def at(index: Int): Cell[A] = {
      // Long strides keep loops over a large array within the limit on steps.
      def from(rest: List[Cell[A]], left: Int): Cell[A] = rest match {
        case _ :: _ :: _ :: _ :: _ :: _ :: _ :: _ :: _ :: _ :: _ :: _ :: more if left >= 12 =>
          from(more, left - 12)
        case first :: more => if (left == 0) first else from(more, left - 1)
      }
      if (index >= 0 && index < count) from(elements, index)
      else throw new ArrayIndexOutOfBoundsException(s"Index $index out of bounds for length $count")
    }
    override def apply(index: Int): A = read(at(index))
    def update(index: Int, value: A): Unit = write(at(index), value)

    // These read an element only when they come to it, since their function may write to the array.
    override def foreach[U](f: A => U): Unit = elements.foreach(it => f(read(it)))
    override def map[B](f: A => B): Array[B] = Array.of(elements.map(it => f(read(it))))
    override def foldLeft[B](zero: B)(op: (B, A) => B): B =
      elements.foldLeft(zero)((b, it) => op(b, read(it)))
    override def exists(p: A => Boolean): Boolean = elements.exists(it => p(read(it)))
    override def forall(p: A => Boolean): Boolean = elements.forall(it => p(read(it)))
    override def count(p: A => Boolean): Int = elements.count(it => p(read(it)))
    override def flatMap[B](f: A => Iterable[B]): Array[B] = Array.of(elements.flatMap(it => f(read(it))))
    override def mapWhere[B](p: A => Boolean, f: A => B): Array[B] = flatMap(a => if (p(a)) f(a) :: Nil else Nil)
    override def iterator: Iterator[A] = elements.iterator.map(read(_))

    override def toSeq: Seq[A] = runtime.Repeated(toList)
    def clone(): Array[A] = Array.of(toList)
    def mapInPlace(f: A => A): Array[A] = { elements.foreach(it => write(it, f(read(it)))); this }
    private[scala] def assign(values: List[A]): Array[A] = {
      elements.zip(values).foreach(pair => write(pair._1, pair._2))
      this
    }
    def sortInPlace()(implicit ordering: Ordering[A]): Array[A] = assign(toList.sorted(ordering))
    override def hashCode: Int = unsupported("the `hashCode` of an array, which comes from its address")
    override def equals(that: Any): Boolean = unsupported("`==` on arrays, which compares identities")
    override def toString: String = unsupported("the `toString` of an array, which shows its address")
  }

  object Array extends runtime.Factory {
    type SameAs[B] = Array[B]
    def of[A](elements: List[A]): Array[A] = new Array(elements.map(cell(_)), elements.length)
    def unapplySeq[A](array: Array[A]): Option[Seq[A]] = Some(array.toList)

    def create[A](count: Int)(implicit blank: Blank[A]): Array[A] =
      if (count < 0) throw new NegativeArraySizeException("" + count) else fill(count)(blank.value)
    def ofDim[A](count: Int)(implicit blank: Blank[A]): Array[A] = create(count)(blank)
    def ofDim[A](rows: Int, columns: Int)(implicit blank: Blank[A]): Array[Array[A]] =
      create[Any](rows)(Blank(null)).map(_ => create(columns)(blank))
    def ofDim[A](layers: Int, rows: Int, columns: Int)(implicit blank: Blank[A]): Array[Array[Array[A]]] =
      create[Any](layers)(Blank(null)).map(_ => ofDim(rows, columns)(blank))
    def copy[A](source: Array[A], from: Int, target: Array[A], to: Int, count: Int): Unit =
      if (from < 0 || to < 0 || count < 0 || count > source.length - from || count > target.length - to)
        throw new ArrayIndexOutOfBoundsException("arraycopy")
      else source.toList.drop(from).copyToArray(target, to, count)

    /** What a new array holds. */
    final case class Blank[A](value: A)

    object Blank {
      implicit def int: Blank[Int] = Blank(0)
      implicit def short: Blank[Short] = cast(Blank(0))
      implicit def byte: Blank[Byte] = cast(Blank(0))
      implicit def long: Blank[Long] = Blank(0L)
      implicit def double: Blank[Double] = Blank(0.0)
      implicit def char: Blank[Char] = Blank(0.toChar)
      implicit def boolean: Blank[Boolean] = Blank(false)
      implicit def reference[A]: Blank[A] = cast(Blank(null))
    }
  }
}

package scala.collection.immutable {
  final case class Queue[+A](elements: A*) extends Seq[A] {
    type SameAs[B] = Queue[B]

    override def toList: List[A] = elements
    override def same[B](elements: List[B]): Queue[B] = Queue(elements: _*)
    override def prefix: String = "Queue"
    override def tail: Queue[A] = dequeue._2
    def front: A = head
    def enqueue[B >: A](last: B): Queue[B] = this :+ last
    def enqueueAll[B >: A](back: Iterable[B]): Queue[B] = this ++ back
    def dequeueOption: Option[(A, Queue[A])] = if (isEmpty) None else Some(dequeue)
    def dequeue: (A, Queue[A]) = toList match {
      case first :: rest => (first, Queue(rest: _*))
      case Nil => throw new NoSuchElementException("dequeue on empty queue")
    }
  }

  object Queue extends scala.runtime.Maker {
    type SameAs[B] = Queue[B]
    def of[A](elements: List[A]): Queue[A] = Queue(elements: _*)
  }
}

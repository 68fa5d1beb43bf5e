// Mutable sequences. Each is one cell that holds a list.
package scala.collection.mutable

import scala.runtime.{Factory, Order}
import scala.runtime.Intrinsics._

export scala.{IndexedSeq, Iterable, StringBuilder}

trait Growable[A] {
  private[scala] def add(value: A): Unit
  def clear(): Unit

  def addOne(value: A): this.type = { add(value); this }
  def addAll(values: Iterable[A]): this.type = { values.toList.foreach(add); this }
  def +=(value: A): this.type = { add(value); this }
  def +=(first: A, second: A, more: A*): this.type = addAll(first :: second :: more.toList)
  def ++=(values: Iterable[A]): this.type = addAll(values)
}

trait Shrinkable[A] {
  private[scala] def subtract(value: A): Unit

  def subtractOne(value: A): this.type = { subtract(value); this }
  def subtractAll(values: Iterable[A]): this.type = { values.contents.foreach(subtract); this }
  def -=(value: A): this.type = { subtract(value); this }
  def -=(first: A, second: A, more: A*): this.type = subtractAll(first :: second :: more.toList)
  def --=(values: Iterable[A]): this.type = subtractAll(values)
}

final class Builder[A, To](var added: List[A], finish: List[A] => To) extends Growable[A] {
  def add(value: A): Unit = added = value :: added
  def clear(): Unit = added = Nil
  def result(): To = finish(added.reverse)
}

trait Buffer[A] extends scala.Seq[A] with Growable[A] with Shrinkable[A] {
  type SameAs[B] = Buffer[B]

  private[scala] def store(values: List[A]): Unit
  private var changes = 0
  private[scala] def assign(values: List[A]): Unit = { changes += 1; store(values) }
  private def check(index: Int, last: Int): Unit =
    if (index < 0 || index > last) throw new IndexOutOfBoundsException("" + index)

  override def foreach[U](f: A => U): Unit = {
    val before = changes
    def from(rest: List[A]): Unit =
      if (changes != before) unsupported("a change to a buffer during a loop over it, where versions of Scala differ")
      else rest match {
        case a :: rest => f(a); from(rest)
        case Nil => ()
      }
    from(toList)
  }

  def add(value: A): Unit = assign(toList :+ value)
  def subtract(value: A): Unit = assign(toList.without(value))
  def clear(): Unit = assign(Nil)
  def clone(): this.type = cast(part(toList))
  def update(index: Int, value: A): Unit = assign(toList.updated(index, value))
  def append(values: A*): this.type = appendAll(values)
  def appendAll(values: Iterable[A]): this.type = { assign(toList ++ values); this }
  def prepend(values: A*): this.type = prependAll(values)
  def prependAll(values: Iterable[A]): this.type = { assign(values.toList ::: toList); this }
  def +=:(value: A): this.type = prepend(value)
  def ++=:(values: Iterable[A]): this.type = prependAll(values)
  def insert(index: Int, values: A*): Unit = insertAll(index, values)
  def insertAll(index: Int, values: Iterable[A]): Unit = {
    check(index, length)
    assign(toList.patch(index, values, 0))
  }
  def remove(index: Int): A = { val old = apply(index); assign(toList.patch(index, Nil, 1)); old }
  def remove(index: Int, count: Int): Unit =
    if (count < 0) throw new IllegalArgumentException("removing negative number of elements: " + count)
    else if (count > 0) { check(index, length - count); assign(toList.patch(index, Nil, count)) }
  def trimStart(count: Int): Unit = dropInPlace(count)
  def trimEnd(count: Int): Unit = dropRightInPlace(count)
  def dropInPlace(count: Int): this.type = { assign(toList.drop(count)); this }
  def dropRightInPlace(count: Int): this.type = { assign(toList.dropRight(count)); this }
  def takeInPlace(count: Int): this.type = { assign(toList.take(count)); this }
  def filterInPlace(p: A => Boolean): this.type = { assign(toList.filter(p)); this }
  def sizeHint(size: Int): Unit = ()
  def mapInPlace(f: A => A): this.type = { assign(toList.map(f)); this }
  def sortInPlace()(implicit ordering: Ordering[A]): this.type = sortInPlaceWith(ordering.lt)
  def sortInPlaceBy[B](key: A => B)(implicit ordering: Ordering[B]): this.type =
    sortInPlace()(ordering.on(key))
  def sortInPlaceWith(lt: (A, A) => Boolean): this.type = { assign(toList.sortWith(lt)); this }
}

object Buffer extends Factory {
  type SameAs[B] = Buffer[B]
  def of[A](elements: List[A]): Buffer[A] = new ArrayBuffer(elements)
}

type Seq[A] = Buffer[A]

object Seq extends Factory {
  type SameAs[B] = Buffer[B]
  def of[A](elements: List[A]): Buffer[A] = new ArrayBuffer(elements)
}

/** A buffer that is worked at its ends. */
trait Deque[A] extends Buffer[A] {
  def removeHead(): A = toList match {
    case first :: rest => assign(rest); first
    case Nil => throw new NoSuchElementException("empty collection")
  }
  def removeLast(): A = { val old = last; assign(toList.init); old }
  def removeHeadOption(): Option[A] = if (isEmpty) None else Some(removeHead())
  def removeLastOption(): Option[A] = if (isEmpty) None else Some(removeLast())
  def removeAll(): scala.Seq[A] = { val all = toList; clear(); all }
}

final class ListBuffer[A](var elements: List[A]) extends Buffer[A] {
  type SameAs[B] = ListBuffer[B]
  override def toList: List[A] = elements
  override def same[B](values: List[B]): ListBuffer[B] = new ListBuffer(values)
  override def prefix: String = "ListBuffer"
  def store(values: List[A]): Unit = elements = values
  def result(): List[A] = elements
}

object ListBuffer extends Factory {
  type SameAs[B] = ListBuffer[B]
  def of[A](elements: List[A]): ListBuffer[A] = new ListBuffer(elements)
  def create[A](): ListBuffer[A] = new ListBuffer(Nil)
}

final class ArrayBuffer[A](var elements: List[A]) extends Buffer[A] {
  type SameAs[B] = ArrayBuffer[B]
  override def toList: List[A] = elements
  override def same[B](values: List[B]): ArrayBuffer[B] = new ArrayBuffer(values)
  override def prefix: String = "ArrayBuffer"
  def store(values: List[A]): Unit = elements = values
}

object ArrayBuffer extends Factory {
  type SameAs[B] = ArrayBuffer[B]
  def of[A](elements: List[A]): ArrayBuffer[A] = new ArrayBuffer(elements)
  def create[A](capacity: Int = 0): ArrayBuffer[A] = new ArrayBuffer(Nil)
}

final class ArrayDeque[A](var elements: List[A]) extends Deque[A] {
  type SameAs[B] = ArrayDeque[B]
  override def toList: List[A] = elements
  override def same[B](values: List[B]): ArrayDeque[B] = new ArrayDeque(values)
  override def prefix: String = "ArrayDeque"
  def store(values: List[A]): Unit = elements = values
}

object ArrayDeque extends Factory {
  type SameAs[B] = ArrayDeque[B]
  def of[A](elements: List[A]): ArrayDeque[A] = new ArrayDeque(elements)
  def create[A](capacity: Int = 0): ArrayDeque[A] = new ArrayDeque(Nil)
}

final class Queue[A](var elements: List[A]) extends Deque[A] {
  type SameAs[B] = Queue[B]
  override def toList: List[A] = elements
  override def same[B](values: List[B]): Queue[B] = new Queue(values)
  override def prefix: String = "Queue"
  def store(values: List[A]): Unit = elements = values

  def front: A = head
  def enqueue(values: A*): Queue[A] = appendAll(values)
  def enqueueAll(values: Iterable[A]): Queue[A] = appendAll(values)
  def dequeue(): A = removeHead()
  def dequeueWhile(p: A => Boolean): scala.Seq[A] = {
    val parts = elements.span(p)
    assign(parts._2)
    parts._1
  }
  def dequeueAll(p: A => Boolean): scala.Seq[A] = {
    val parts = elements.partition(p)
    assign(parts._2)
    parts._1
  }
}

object Queue extends Factory {
  type SameAs[B] = Queue[B]
  def of[A](elements: List[A]): Queue[A] = new Queue(elements)
  def create[A](capacity: Int = 0): Queue[A] = new Queue(Nil)
}

final class Stack[A](var elements: List[A]) extends Deque[A] {
  type SameAs[B] = Stack[B]
  override def toList: List[A] = elements
  override def same[B](values: List[B]): Stack[B] = new Stack(values)
  override def prefix: String = "Stack"
  def store(values: List[A]): Unit = elements = values

  def top: A = head
  def push(values: A*): Stack[A] = pushAll(values)
  def pushAll(values: Iterable[A]): Stack[A] = prependAll(values.toList.reverse)
  def pop(): A = removeHead()
  def popAll(): scala.Seq[A] = removeAll()
}

object Stack extends Factory {
  type SameAs[B] = Stack[B]
  def of[A](elements: List[A]): Stack[A] = new Stack(elements)
  def create[A](capacity: Int = 0): Stack[A] = new Stack(Nil)
}

/** A binary heap, since that decides which of two equal elements comes out first. */
final class PriorityQueue[A](var elements: List[A], val ord: Ordering[A])
    extends Iterable[A] with Growable[A] {
  override def contents: List[A] = elements
  override def toList: List[A] = Order.of(elements, true)
  override def prefix: String = "PriorityQueue"
  def length: Int = elements.length
  override def head: A = elements.head
  override def headOption: Option[A] = elements.headOption
  def clear(): Unit = elements = Nil
  def clone(): PriorityQueue[A] = new PriorityQueue(elements, ord)

  private def isBelow(i: Int, j: Int): Boolean = ord.lt(elements(i), elements(j))
  private def swap(i: Int, j: Int): Unit =
    elements = elements.updated(i, elements(j)).updated(j, elements(i))

  def add(value: A): Unit = {
    def rise(i: Int): Unit = {
      val parent = (i - 1) / 2
      if (i > 0 && isBelow(parent, i)) { swap(i, parent); rise(parent) }
    }
    elements = elements :+ value
    rise(length - 1)
  }
  def enqueue(values: A*): Unit = addAll(values)
  def dequeue(): A = {
    def sink(i: Int): Unit = if (2 * i + 1 < length) {
      val left = 2 * i + 1
      val child = if (left + 1 < length && isBelow(left, left + 1)) left + 1 else left
      if (isBelow(i, child)) { swap(i, child); sink(child) }
    }
    val greatest = head
    elements = (elements.last :: elements.tail).init
    sink(0)
    greatest
  }
  def dequeueAll: scala.Seq[A] = if (isEmpty) Nil else dequeue() +: dequeueAll
}

object PriorityQueue {
  def create[A]()(implicit ord: Ordering[A]): PriorityQueue[A] = new PriorityQueue(Nil, ord)
  def empty[A](implicit ord: Ordering[A]): PriorityQueue[A] = new PriorityQueue(Nil, ord)
  def apply[A](elements: A*)(implicit ord: Ordering[A]): PriorityQueue[A] = empty(ord).addAll(elements)
}

// Vectors and arrays.
package scala

import scala.runtime.Cell
import scala.runtime.Intrinsics._

trait IndexedSeq[+A] extends Seq[A] {
  type SameAs[B] = Vector[B]
  def same[B](elements: List[B]): Vector[B] = Vector(elements: _*)
}

final case class Vector[+A](elements: A*) extends IndexedSeq[A] {
  def toList: List[A] = elements
  def prefix: String = "Vector"
}

object Vector {
  def empty[A]: Vector[A] = Vector()
}

final class Array[A] private (elements: List[Cell[A]]) extends Seq[A] {
  type SameAs[B] = Array[B]

  def toList: List[A] = elements.map(read(_))
  def same[B](elements: List[B]): Array[B] = Array(elements: _*)
  def prefix: String = "Array"

  private def at(index: Int): Cell[A] =
    elements.lift(index).getOrElse(throw new ArrayIndexOutOfBoundsException("" + index))
  override def length: Int = elements.length
  override def apply(index: Int): A = read(at(index))
  def update(index: Int, value: A): Unit = write(at(index), value)
  override def equals(that: Any): Boolean = unsupported("`==` on arrays, which compares identities")
}

object Array {
  def apply[A](elements: A*): Array[A] = new Array(elements.map(cell(_)))
}

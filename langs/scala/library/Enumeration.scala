// What an `Enumeration` is once the parser has made each of its values an object.
package scala.runtime

import scala.collection.immutable.SortedSet

abstract class EnumerationValue[V](val id: Int, name: String) extends Ordered[V] {
  final def compare(that: V): Int = id.compare(Intrinsics.cast[EnumerationValue[V]](that).id)
  final override def hashCode: Int = id
  final override def toString: String = name
}

abstract class Enumerated[V](name: String) {
  type ValueSet = SortedSet[V]

  /** In the order of their ids. */
  private[scala] def declaredValues: List[V]
  private def idOf(value: V): Int = Intrinsics.cast[EnumerationValue[V]](value).id

  def Value(details: Any*): V = Intrinsics.unsupported("a value of an `Enumeration` that is made as the program runs")
  final def values: SortedSet[V] = new ValuesOf(declaredValues, name)
  final def maxId: Int = (idOf(declaredValues.last) + 1).max(0)
  final def apply(id: Int): V =
    declaredValues.find(idOf(_) == id).getOrElse(throw new NoSuchElementException("key not found: " + id))
  final def withName(text: String): V = declaredValues
    .find(_.toString == text)
    .getOrElse(throw new NoSuchElementException(s"No value found for '$text'"))
  override def toString: String = name
}

final class ValuesOf[V](values: List[V], owner: String) extends SortedSet[V] {
  def ordering: Ordering[V] = Ordering.natural
  override def contents: List[V] = values
  override def prefix: String = owner + ".ValueSet"
  override def part(some: List[V]): SortedSet[V] = new ValuesOf(some, owner)
}

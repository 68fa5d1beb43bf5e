// `StringBuilder`.
package scala

/** A method that is not here is found on its text. */
final class StringBuilder(var text: String) {
  override def toString: String = text
  def result(): String = text
  def mkString: String = text
  def length: Int = text.length
  def isEmpty: Boolean = text.isEmpty
  def nonEmpty: Boolean = text.nonEmpty
  def apply(index: Int): Char = text.charAt(index)
  def reverse: StringBuilder = new StringBuilder(text.reverse)
  override def equals(that: Any): Boolean = that match {
    case that: StringBuilder => text == that.text
    case _ => false
  }

  private def becomes(fresh: String): StringBuilder = { text = fresh; this }
  def append(value: Any): StringBuilder = { text = text + value; this }
  def +=(c: Char): StringBuilder = append(c)
  def addOne(c: Char): StringBuilder = append(c)
  def ++=(chars: Iterable[Char]): StringBuilder = append(runtime.Chars(chars.toList))
  def addAll(chars: Iterable[Char]): StringBuilder = this ++= chars
  def appendAll(chars: Iterable[Char]): StringBuilder = this ++= chars
  def insert(index: Int, value: Any): StringBuilder =
    becomes(text.substring(0, index) + value + text.substring(index))
  def replace(from: Int, until: Int, fresh: String): StringBuilder = {
    text.substring(from, until.min(length))
    becomes(text.take(from) + fresh + text.drop(until))
  }
  def delete(from: Int, until: Int): StringBuilder = replace(from, until, "")
  def deleteCharAt(index: Int): StringBuilder = { apply(index); delete(index, index + 1) }
  def setCharAt(index: Int, c: Char): StringBuilder = becomes(text.updated(index, c))
  def update(index: Int, c: Char): Unit = setCharAt(index, c)
  def setLength(count: Int): Unit = text = text.padTo(count, 0.toChar).substring(0, count)
  def reverseInPlace(): StringBuilder = becomes(text.reverse)
  def clear(): Unit = text = ""
}

object StringBuilder {
  def create(): StringBuilder = new StringBuilder("")
  def create(capacity: Int): StringBuilder = new StringBuilder("")
  def create(text: String): StringBuilder = new StringBuilder(text)
  def newBuilder: StringBuilder = new StringBuilder("")
  implicit def toText(builder: StringBuilder): String = builder.text
  implicit def toChars(builder: StringBuilder): Seq[Char] = builder.text.toList
}

// Strings. `+` and `==` are built into the compiler. A method that is not here is found on the
// `List[Char]` that `Predef` converts a string to.
package java.lang

import scala.runtime.{Chars, Unknown}
import scala.runtime.Intrinsics._

sealed abstract class String {
  final def toList: List[Char] = intrinsic
  final override def toString: String = this
  final override def equals(that: Any): Boolean = that match {
    case that: String => this == that
    case _ => false
  }
  final override def hashCode: Int = toList.foldLeft(0)(_ * 31 + _)

  final def length: Int = toList.length
  final def isEmpty: Boolean = toList == Nil
  final def nonEmpty: Boolean = toList != Nil
  final def apply(index: Int): Char = charAt(index)
  final def charAt(index: Int): Char = toList.lift(index) match {
    case Some(c) => c
    case None => throw new StringIndexOutOfBoundsException("index " + index)
  }
  final def substring(from: Int): String = substring(from, length)
  final def substring(from: Int, until: Int): String =
    if (from < 0 || from > until || until > length)
      throw new StringIndexOutOfBoundsException(s"begin $from, end $until")
    else slice(from, until)

  final def concat(that: String): String = this + that
  final def ++(that: String): String = this + that
  final def :+(c: Char): String = this + c
  final def +:(c: Char): String = "" + c + this
  final def *(times: Int): String = if (times <= 0) "" else this + this * (times - 1)

  final def tail: String = Chars(toList.tail)
  final def init: String = Chars(toList.init)
  final def reverse: String = Chars(toList.reverse)
  final def take(count: Int): String = Chars(toList.take(count))
  final def drop(count: Int): String = Chars(toList.drop(count))
  final def takeRight(count: Int): String = Chars(toList.takeRight(count))
  final def dropRight(count: Int): String = Chars(toList.dropRight(count))
  final def slice(from: Int, until: Int): String = Chars(toList.slice(from, until))
  final def takeWhile(p: Char => Boolean): String = Chars(toList.takeWhile(p))
  final def dropWhile(p: Char => Boolean): String = Chars(toList.dropWhile(p))
  final def filter(p: Char => Boolean): String = Chars(toList.filter(p))
  final def withFilter(p: Char => Boolean): String = filter(p)
  final def filterNot(p: Char => Boolean): String = Chars(toList.filterNot(p))
  final def span(p: Char => Boolean): (String, String) = (takeWhile(p), dropWhile(p))
  final def splitAt(index: Int): (String, String) = (take(index), drop(index))
  final def distinct: String = Chars(toList.distinct)
  final def sorted: String = Chars(toList.sorted)
  final def groupBy[K](key: Char => K): Map[K, String] =
    toList.groupBy(key).transform((_, chars) => Chars(chars))
  final def map[B, To](f: Char => B)(implicit build: String.Build[B, To]): To = build(toList.map(f))
  final def flatMap[B, To](f: Char => Iterable[B])(implicit build: String.Build[B, To]): To =
    build(toList.flatMap(f))

  final def toLowerCase: String = Chars(toList.map(_.toLower))
  final def toUpperCase: String = Chars(toList.map(_.toUpper))
  final def trim: String = Chars(toList.dropWhile(_ <= ' ').reverse.dropWhile(_ <= ' ').reverse)

  final def startsWith(prefix: String): Boolean = toList.startsWith(prefix.toList)
  final def endsWith(suffix: String): Boolean = toList.endsWith(suffix.toList)
  final def contains(c: Char): Boolean = toList.contains(c)
  final def contains(part: String): Boolean = toList.containsSlice(part.toList)
  final def indexOf(c: Char): Int = toList.indexOf(c)
  final def indexOf(part: String): Int = toList.indexOfSlice(part.toList)

  final def compare(that: String): Int = compareTo(that)
  final def compareTo(that: String): Int = {
    def from(a: List[Char], b: List[Char]): Int = (a, b) match {
      case (x :: xs, y :: ys) => if (x == y) from(xs, ys) else x - y
      case _ => a.length - b.length
    }
    from(toList, that.toList)
  }
  final def <(that: String): Boolean = compareTo(that) < 0
  final def <=(that: String): Boolean = compareTo(that) <= 0
  final def >(that: String): Boolean = compareTo(that) > 0
  final def >=(that: String): Boolean = compareTo(that) >= 0

  private[scala] final def toInteger: Option[BigInt] = {
    def natural(digits: List[Char]): Option[BigInt] =
      if (digits.isEmpty || digits.exists(c => c < '0' || c > '9')) None
      else Some(digits.foldLeft(BigInt(0))((n, c) => n * 10 + (c - '0')))
    toList match {
      case '-' :: digits => natural(digits).map(-_)
      case '+' :: digits => natural(digits)
      case digits => natural(digits)
    }
  }
  private def notANumber: Nothing = throw new NumberFormatException(s"For input string: \"$this\"")
  final def toIntOption: Option[Int] = toInteger.filter(_.isValidInt).map(_.toInt)
  final def toInt: Int = toIntOption.getOrElse(notANumber)
  final def toLong: Long = toInteger.filter(n => n == n.toLong).getOrElse(notANumber).toLong
  final def toDouble: Double = parseDouble(toList).getOrElse(notANumber)
}

object String {
  def valueOf(value: Any): String = "" + value

  /** Says what mapping over a string gives. */
  final case class Build[B, To](make: List[B] => Any) {
    def apply(elements: List[B]): To = cast[To](make(elements))
  }

  object Build {
    implicit def chars: Build[Char, String] = Build(Chars(_))
    implicit def others[B]: Build[B, Unknown] = Build { all =>
      if (all.nonEmpty && all.forall(_.isInstanceOf[Char])) Chars(cast(all)) else all.toVector
    }
  }
}

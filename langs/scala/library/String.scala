// Strings. `+` and `==` are built into the compiler. A method that is not here is found on the
// `List[Char]` that `Predef` converts a string to.
package java.lang

import scala.runtime.{Chars, Format, Unknown}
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
  final def size: Int = toList.length
  final def isEmpty: Boolean = toList == Nil
  final def nonEmpty: Boolean = toList != Nil
  final def apply(index: Int): Char = charAt(index)
  final def charAt(index: Int): Char = toList.lift(index) match {
    case Some(c) => c
    case None => throw new StringIndexOutOfBoundsException("index " + index)
  }
  final def codePointAt(index: Int): Int = charAt(index)
  final def head: Char = toList.head
  final def last: Char = toList.last
  final def toCharArray: Array[Char] = toList.toArray
  final def subSequence(from: Int, until: Int): String = substring(from, until)
  final def substring(from: Int): String = substring(from, length)
  final def substring(from: Int, until: Int): String =
    if (from < 0 || from > until || until > length)
      throw new StringIndexOutOfBoundsException(s"begin $from, end $until")
    else slice(from, until)

  final def concat(that: String): String = this + that
  final def ++(that: String): String = this + that
  final def ++(that: Iterable[Char]): String = Chars(toList ++ that)
  final def appended(c: Char): String = this + c
  final def prepended(c: Char): String = c +: this
  final def repeat(times: Int): String =
    if (times < 0) throw new IllegalArgumentException("count is negative: " + times) else this * times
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
  final def withFilter(p: Char => Boolean): String.WithFilter = new String.WithFilter(this, p)
  final def filterNot(p: Char => Boolean): String = Chars(toList.filterNot(p))
  private def both(parts: (List[Char], List[Char])): (String, String) = (Chars(parts._1), Chars(parts._2))
  final def span(p: Char => Boolean): (String, String) = both(toList.span(p))
  final def partition(p: Char => Boolean): (String, String) = both(toList.partition(p))
  final def updated(index: Int, c: Char): String = { charAt(index); Chars(toList.updated(index, c)) }
  final def padTo(count: Int, c: Char): String = Chars(toList.padTo(count, c))
  final def patch(from: Int, other: String, replaced: Int): String =
    Chars(toList.patch(from, other.toList, replaced))
  final def diff(that: Seq[Char]): String = Chars(toList.diff(that))
  final def intersect(that: Seq[Char]): String = Chars(toList.intersect(that))
  final def sortWith(lt: (Char, Char) => Boolean): String = Chars(toList.sortWith(lt))
  final def sortBy[B](key: Char => B)(implicit ordering: Ordering[B]): String =
    Chars(toList.sortBy(key)(ordering))
  final def grouped(size: Int): Iterator[String] = sliding(size, size)
  final def sliding(size: Int, step: Int = 1): Iterator[String] = toList.sliding(size, step).map(Chars(_))
  final def tails: Iterator[String] = toList.tails.map(Chars(_))
  final def inits: Iterator[String] = toList.inits.map(Chars(_))
  final def permutations: Iterator[String] = toList.permutations.map(Chars(_))
  final def combinations(count: Int): Iterator[String] = toList.combinations(count).map(Chars(_))
  final def zip[B](that: Iterable[B]): Vector[(Char, B)] = toVector.zip(that)
  final def zipWithIndex: Vector[(Char, Int)] = toVector.zipWithIndex
  final def toSeq: IndexedSeq[Char] = scala.runtime.Wrapped(this)
  final def toIndexedSeq: IndexedSeq[Char] = toSeq
  final def toVector: Vector[Char] = Vector(toList: _*)
  final def splitAt(index: Int): (String, String) = (take(index), drop(index))
  final def distinct: String = Chars(toList.distinct)
  final def distinctBy[K](key: Char => K): String = Chars(toList.distinctBy(key))
  final def scanLeft[B](zero: B)(op: (B, Char) => B): Vector[B] = toVector.scanLeft(zero)(op)
  final def sorted(implicit ordering: Ordering[Char]): String = Chars(toList.sorted(ordering))
  final def groupBy[K](key: Char => K): Map[K, String] =
    toList.groupBy(key).transform((_, chars) => Chars(chars))
  final def map[B, To](f: Char => B)(implicit build: String.Build[B, To]): To = build(toList.map(f))
  final def flatMap[B, To](f: Char => Iterable[B])(implicit build: String.Build[B, To]): To =
    build(toList.flatMap(f))
  final def collect[B, To](f: PartialFunction[Char, B])(implicit build: String.Build[B, To]): To =
    build(toList.collect(f))
  private[scala] final def mapWhere[B, To](p: Char => Boolean, f: Char => B)(
      implicit build: String.Build[B, To]): To = build(toList.mapWhere(p, f))
  private[scala] final def flatMapWhere[B, To](p: Char => Boolean, f: Char => Iterable[B])(
      implicit build: String.Build[B, To]): To = build(toList.flatMapWhere(p, f))

  final def toLowerCase: String = Chars(toList.map(_.toLower))
  final def toUpperCase: String = Chars(toList.map(_.toUpper))
  final def trim: String = Chars(toList.dropWhile(_ <= ' ').reverse.dropWhile(_ <= ' ').reverse)
  final def strip: String = stripLeading.stripTrailing
  final def stripLeading: String = dropWhile(_.isWhitespace)
  final def stripTrailing: String = reverse.stripLeading.reverse
  final def stripLineEnd: String = stripSuffix("\n").stripSuffix("\r")
  final def intern: String = this
  final def contentEquals(that: String): Boolean = this == that
  final def getBytes: Array[Byte] =
    toList.map(c => if (c < 128) c.toByte else unsupported("the bytes of a character beyond ASCII")).toArray
  final def isBlank: Boolean = toList.forall(_.isWhitespace)
  final def capitalize: String = if (isEmpty) this else head.toUpper +: tail
  final def stripPrefix(prefix: String): String = if (startsWith(prefix)) drop(prefix.length) else this
  final def stripSuffix(suffix: String): String = if (endsWith(suffix)) dropRight(suffix.length) else this
  final def stripMargin: String = stripMargin('|')
  final def stripMargin(margin: Char): String = {
    def line(chars: List[Char]): List[Char] = chars.dropWhile(c => c <= ' ' && c != '\n') match {
      case first :: more if first == margin => rest(more)
      case _ => rest(chars)
    }
    def rest(chars: List[Char]): List[Char] = chars match {
      case c :: more => c :: (if (c == '\n') line(more) else rest(more))
      case Nil => Nil
    }
    Chars(line(toList))
  }
  final def linesIterator: Iterator[String] = Iterator.unfold(toList) { chars =>
    val parts = chars.span(c => c != '\n' && c != '\r')
    val ending = if (parts._2.startsWith(List('\r', '\n'))) 2 else 1
    if (chars == Nil) None else Some((Chars(parts._1), parts._2.drop(ending)))
  }

  final def replace(old: Char, fresh: Char): String = Chars(toList.map(c => if (c == old) fresh else c))
  final def replace(old: String, fresh: String): String = {
    def from(rest: List[Char]): List[Char] = rest match {
      case Nil => Nil
      case _ if rest.startsWith(old.toList) => fresh.toList ::: from(rest.drop(old.length))
      case c :: more => c :: from(more)
    }
    if (old.isEmpty) toList.foldLeft(fresh)(_ + _ + fresh) else Chars(from(toList))
  }
  final def replaceAllLiterally(old: String, fresh: String): String = replace(old, fresh)
  final def r: scala.util.matching.Regex = new scala.util.matching.Regex(this)
  final def matches(pattern: String): Boolean = pattern.r.matches(this)
  final def replaceAll(pattern: String, fresh: String): String = pattern.r.replaceAllIn(this, fresh)
  final def replaceFirst(pattern: String, fresh: String): String = pattern.r.replaceFirstIn(this, fresh)
  final def split(separator: Char): Array[String] = splitWhere(_ == separator)
  final def split(separators: Array[Char]): Array[String] = splitWhere(separators.contains(_))
  final def split(pattern: String): Array[String] = pattern.toList match {
    case c :: Nil if c == ' ' || c == ',' => split(c)
    case _ => split(pattern, 0)
  }
  final def split(pattern: String, limit: Int): Array[String] = pattern.r.pieces(this, limit).toArray
  private def splitWhere(separates: Char => Boolean): Array[String] = {
    // Empty pieces at the end are left out.
    def pieces(chars: List[Char]): List[List[Char]] = chars match {
      case c :: rest =>
        val later = pieces(rest)
        if (separates(c)) (if (later == Nil) Nil else Nil :: later)
        else if (later == Nil) (c :: Nil) :: Nil
        else (c :: later.head) :: later.tail
      case Nil => Nil
    }
    if (isEmpty) Array("") else pieces(toList).map[String](Chars(_)).toArray
  }
  final def format(values: Any*): String = Format(toList, values.toList)

  final def startsWith(prefix: String): Boolean = toList.startsWith(prefix.toList)
  final def startsWith(prefix: String, offset: Int): Boolean =
    offset >= 0 && offset <= length && drop(offset).startsWith(prefix)
  final def endsWith(suffix: String): Boolean = toList.endsWith(suffix.toList)
  final def contains(c: Char): Boolean = toList.contains(c)
  final def contains(part: String): Boolean = toList.containsSlice(part.toList)
  final def indexOf(c: Int): Int = toList.indexWhere(_ == c)
  final def indexOf(c: Int, from: Int): Int = toList.indexWhere(_ == c, from)
  final def indexOf(part: String): Int = toList.indexOfSlice(part.toList)
  final def indexOf(part: String, from: Int): Int = toList.indexOfSlice(part.toList, from.min(length))
  final def lastIndexOf(c: Int): Int = toList.lastIndexWhere(_ == c)
  final def lastIndexOf(c: Int, end: Int): Int = toList.lastIndexWhere(_ == c, end)
  final def lastIndexOf(part: String): Int = toList.lastIndexOfSlice(part.toList)
  final def lastIndexOf(part: String, end: Int): Int = toList.lastIndexOfSlice(part.toList, end)
  final def equalsIgnoreCase(that: String): Boolean = that != null && toLowerCase == that.toLowerCase
  final def compareToIgnoreCase(that: String): Int = toLowerCase.compareTo(that.toLowerCase)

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

  private[scala] final def toInteger(radix: Int): Option[BigInt] = {
    def from(digits: List[Char], n: BigInt): Option[BigInt] = digits match {
      case c :: rest =>
        val digit = Character.digit(c, radix)
        if (digit < 0) None else from(rest, n * radix + digit)
      case Nil => Some(n)
    }
    toList match {
      case Nil | ('-' | '+') :: Nil => None
      case '-' :: digits => from(digits, 0).map(-_)
      case '+' :: digits => from(digits, 0)
      case digits => from(digits, 0)
    }
  }
  private[scala] final def notANumber: Nothing =
    throw new NumberFormatException(s"For input string: \"$this\"")
  final def toIntOption: Option[Int] = toInteger(10).filter(_.isValidInt).map(_.toInt)
  final def toLongOption: Option[Long] = toInteger(10).filter(_.isValidLong).map(_.toLong)
  final def toDoubleOption: Option[Double] = parseDouble(toList)
  final def toBooleanOption: Option[Boolean] =
    if (equalsIgnoreCase("true")) Some(true) else if (equalsIgnoreCase("false")) Some(false) else None
  final def toInt: Int = toIntOption.getOrElse(notANumber)
  final def toShort: Short = toIntOption.filter(n => n == n.toShort).getOrElse(notANumber).toShort
  final def toByte: Byte = toIntOption.filter(n => n == n.toByte).getOrElse(notANumber).toByte
  final def toLong: Long = toLongOption.getOrElse(notANumber)
  final def toDouble: Double = toDoubleOption.getOrElse(notANumber)
  final def toBoolean: Boolean =
    toBooleanOption.getOrElse(throw new IllegalArgumentException(s"For input string: \"$this\""))
}

object String {
  def create(chars: Iterable[Char] = Nil): String = Chars(chars.toList)
  def valueOf(value: Any): String = value match {
    case chars: Array[Char] => chars.mkString
    case _ => "" + value
  }
  def format(pattern: String, values: Any*): String = Format(pattern.toList, values.toList)

  final class WithFilter(source: String, p: Char => Boolean) {
    def withFilter(next: Char => Boolean): WithFilter = new WithFilter(source, c => p(c) && next(c))
    def foreach[U](f: Char => U): Unit = source.toList.foreach(c => if (p(c)) f(c))
    def map[B, To](f: Char => B)(implicit build: Build[B, To]): To = source.mapWhere(p, f)(build)
    def flatMap[B, To](f: Char => Iterable[B])(implicit build: Build[B, To]): To =
      source.flatMapWhere(p, f)(build)
  }

  /** Says what mapping over a string gives. */
  final case class Build[B, To](make: List[B] => Any) {
    def apply(elements: List[B]): To = cast[To](make(elements))
  }

  object Build {
    implicit def chars: Build[Char, String] = Build(Chars(_))
    implicit def others[B]: Build[B, Vector[B]] = Build(_.toVector)
    // Where the typer cannot tell, the elements do.
    implicit def unsure: Build[Unknown, Unknown] = Build { all =>
      if (all.nonEmpty && all.forall(_.isInstanceOf[Char])) Chars(cast(all)) else all.toVector
    }
  }
}

type CharSequence = String

// What the compiler and the rest of the library need of each other.
package scala.runtime

import scala.util.control.ControlThrowable

/** Expanded by the compiler where they are called. */
object Intrinsics {
  /** The same value, of a type that the typer does not know. */
  def dynamic(value: Any): Unknown = intrinsic
  /** The same value, taken on trust to be an `A`. */
  def cast[A](value: Any): A = intrinsic
  /** Ends the run as unsupported. `what` must be a literal. */
  def unsupported(what: String): Nothing = intrinsic
  /** Flags the witness: its outcome may depend on the order of a large Set or Map. */
  def dependsOnOrder(): Unit = intrinsic
  /** Flags the witness: its outcome may depend on a `hashCode` that older versions work out otherwise. */
  def dependsOnHash(): Unit = intrinsic
  /** Flags the witness if the JVM, which goes by hashes here, may not find what equals `key`. */
  def hashes(key: Any): Unit = intrinsic
  /** Prints `text`, which is not even worked out unless the program is being run for its own sake. */
  def output(text: String): Unit = intrinsic

  def cell[A](content: A): Cell[A] = intrinsic
  def read[A](cell: Cell[A]): A = intrinsic
  def write[A](cell: Cell[A], content: A): Unit = intrinsic
  /** Whether two cells that hold `false` are one. */
  def sameCell(a: Cell[Boolean], b: Cell[Boolean]): Boolean = intrinsic
  /** Whether two values are the same data. Neither may hold a function or a cell. */
  def sameData(a: Any, b: Any): Boolean = intrinsic
  /** Integers that tell `data` from all other data, before `rest`. */
  def encode(data: Any, rest: List[Int]): List[Int] = intrinsic

  def showDouble(x: Double): List[Char] = intrinsic
  def showFixed(x: Double, places: Double): List[Char] = intrinsic
  def parseDouble(text: List[Char]): Option[Double] = intrinsic
}

/** A type that the typer does not know, so that members are found at run time. */
type Unknown
final abstract class Cell[A]
/** The type of a function's parameter that is written `=> A`. */
final abstract class ByName[+A]
/** In a signature, the receiver's `SameAs[B]`: its kind of collection, with other elements. */
abstract class Same[+B] extends Iterable[B]
/** In a signature, the receiver's `ThisAs` if it has one, or else as `Same`. */
abstract class This[+A] extends Iterable[A]
/** What `this.type` means in the library: the type of the receiver. */
abstract class Receiver

final case class Chars(list: List[Char]) extends String
final case class Concat(left: String, right: String) extends String
final case class Digits(number: BigInt) extends String

/** Repeated arguments, or an array's elements: a sequence, but no `List`. */
final case class Repeated[+A](values: List[A]) extends Seq[A] {
  override def toList: List[A] = values
  override def same[B](elements: List[B]): Seq[B] = Repeated(elements)
  override def prefix: String = "ArraySeq"
}

/** A string where a `Seq` is expected. */
final case class Wrapped(text: String) extends IndexedSeq[Char] {
  override def toList: List[Char] = text.toList
  override def part(elements: List[Char]): Seq[Char] = Wrapped(Chars(elements))
  override def toSeq: Seq[Char] = this
  override def toString: String = text
}

/** What `{ case ... }` is where a partial function is expected. */
final case class Cases[-A, +B](lifted: A => Option[() => B]) extends PartialFunction[A, B] {
  override def attempt(a: A): Option[() => B] = lifted(a)
  def isDefinedAt(a: A): Boolean = lifted(a).isDefined
  override def apply(a: A): B = applyOrElse(a, _ => throw new MatchError(a))
}

final case class NonLocalReturnControl(activation: Cell[Boolean], result: Any)
    extends ControlThrowable

/** The compiler calls these. They cost nothing, so none of them may recurse. */
object Support {
  import Intrinsics._

  def misfit(value: Any): Nothing =
    if (value == null) throw new NullPointerException()
    else unsupported("a value that is not of the type that Forkwise inferred for it")
  def badCast(value: Any): Any = if (value == null) value else throw new ClassCastException()
  def thrown(error: Throwable): Throwable = error match {
    case null => new NullPointerException()
    case _ => error
  }
  def matchError(value: Any): Throwable = new MatchError(value)
  def notImplemented: Throwable = new NotImplementedError()
  def divisionByZero(big: Boolean): Throwable =
    new ArithmeticException(if (big) "BigInteger divide by zero" else "/ by zero")

  def requireFailure(message: Any): Throwable =
    new IllegalArgumentException(explained("requirement failed", message))
  def assertFailure(message: Any): Throwable =
    new AssertionError(explained("assertion failed", message))
  def assumeFailure(message: Any): Throwable =
    new AssertionError(explained("assumption failed", message))
  private def explained(what: String, message: Any): String =
    if (message == null) what else what + ": " + message

  def returned(activation: Cell[Boolean], error: Throwable): Any = error match {
    case NonLocalReturnControl(own, result) if sameCell(own, activation) => result
    case _ => throw error
  }

  def partial[A, B](lifted: A => Option[() => B]): PartialFunction[A, B] = Cases(lifted)
  def total[A, B](f: A => B): PartialFunction[A, B] = Cases(a => Some(() => f(a)))
  def flatten(string: String): String = Chars(Text.spell(string, Nil))
  def productHash(value: Product): Int = Hashing.product(value)
  def boxedEquals(a: Any, b: Any): Boolean = a match {
    case null => throw new NullPointerException()
    case _: Int | _: Long | _: Char => sameData(a, b)
    case x: Double => sameData(a, b) || b.isInstanceOf[Double] && x != x && b != b
    case _ => a == b
  }
  def glob(parts: List[String], text: String): Option[List[String]] =
    if (text != null && text.startsWith(parts.head)) Text.holes(parts.tail, text.stripPrefix(parts.head).toList, Nil)
    else None
  def wrapString(text: String): Seq[Char] = Wrapped(text)
  def spread(values: Any): Any = values match {
    case array: Array[_] => Repeated(array.toList)
    case _: Seq[_] => values
    case _ => Repeated(dynamic(values).toList)
  }
  def noArguments: Array[String] = Array()

  def values[A](cases: List[A]): Array[A] = cases.toArray
  def valueOf(cases: List[Product], name: String): Any = cases
    .find(_.productPrefix == name)
    .getOrElse(throw new IllegalArgumentException("enum case not found: " + name))
  def fromOrdinal(cases: List[Enum], ordinal: Int): Any =
    cases.find(_.ordinal == ordinal).getOrElse(throw new NoSuchElementException("" + ordinal))

  /** As much of a lazy sequence as is compared. */
  def prefix[A](sequence: Iterable[A]): List[A] = {
    val first = sequence.take(Compared + 1).toList
    if (first.lengthCompare(Compared) > 0) dependsOnRest(first) else first
  }
  private val Compared = 8
  private def dependsOnRest[A](first: List[A]): List[A] =
    unsupported("comparing lazy sequences past their first elements")

  /** The same list whatever the order of `elements`, which are observed data. */
  def canonical[A](elements: List[A]): List[A] = elements match {
    case Nil | _ :: Nil => elements
    case _ => elements.map(e => (encode(e, Nil), e)).sortWith((a, b) => Text.precedes(a._1, b._1)).map(_._2)
  }
}

object Text {
  /** The characters of `string`, before `rest`. */
  def spell(string: String, rest: List[Char]): List[Char] = string match {
    case Chars(list) => if (rest == Nil) list else list ::: rest
    case Concat(left, right) => spell(left, spell(right, rest))
    case Digits(number) => if (number < 0) '-' :: digits(-number, rest) else digits(number, rest)
    case _ => spell("null", rest)
  }

  private def digits(number: BigInt, rest: List[Char]): List[Char] =
    if (number < 10) (number + 48).toChar :: rest
    else digits(number / 10, (number % 10 + 48).toChar :: rest)

  /** The shortest stretches of `rest` that go before each of `parts`. The first starts with `taken`, reversed. */
  def holes(parts: List[String], rest: List[Char], taken: List[Char]): Option[List[String]] = parts match {
    case Nil => if (rest == Nil) Some(Nil) else None
    case part :: later =>
      val others = if (rest.startsWith(part.toList)) holes(later, rest.drop(part.length), Nil) else None
      if (others != None) Some(Chars(taken.reverse) :: others.get)
      else if (rest == Nil) None
      else holes(parts, rest.tail, rest.head :: taken)
  }

  def precedes(a: List[Int], b: List[Int]): Boolean = (a, b) match {
    case (x :: xs, y :: ys) => if (x == y) precedes(xs, ys) else x < y
    case _ => b.nonEmpty
  }
}

// The roots of the hierarchy, functions and tuples.
package scala

import scala.runtime.Intrinsics._

abstract class Any {
  def toString: String = derived
  def equals(that: Any): Boolean = derived
  def hashCode: Int = derived
  final def ## : Int = runtime.Hashing.of(this)
  final def ->[B](that: B): (this.type, B) = intrinsic
  final def eq(that: Any): Boolean = intrinsic
  final def ne(that: Any): Boolean = intrinsic
  final def synchronized[A](body: => A): A = body
  def getClass: Class[Any] = derived
}

final case class Class[+A] private (getName: String, getSimpleName: String) {
  override def toString: String = "class " + getName
}

final abstract class Nothing
final abstract class Null { override def toString: String = "null" }
final abstract class Unit { override def toString: String = "()" }

final abstract class Boolean {
  def unary_! : Boolean = intrinsic
  def &&(that: => Boolean): Boolean = intrinsic
  def ||(that: => Boolean): Boolean = intrinsic
  def &(that: Boolean): Boolean = intrinsic
  def |(that: Boolean): Boolean = intrinsic
  def ^(that: Boolean): Boolean = intrinsic
  def compare(that: Boolean): Int = if (this == that) 0 else if (this) 1 else -1
  def <(that: Boolean): Boolean = !this && that
  def >(that: Boolean): Boolean = that < this
  def <=(that: Boolean): Boolean = !(that < this)
  def >=(that: Boolean): Boolean = !(this < that)
  def compareTo(that: Boolean): Int = compare(that)
  override def hashCode: Int = if (this) 1231 else 1237
  override def toString: String = if (this) "true" else "false"
}

type AnyRef = Any
type AnyVal = Any
type Object = Any
type Matchable = Any
trait Serializable
trait Equals

trait Product {
  def productPrefix: String = derived
  private[scala] def productElements: List[Any] = derived
  private[scala] def productNames: List[String] = derived
  def productElementName(index: Int): String = productNames(index)
  def productElementNames: Iterator[String] = productNames.iterator
  def productArity: Int = productElements.length
  def productElement(index: Int): Any = productElements(index)
  def productIterator: Iterator[Any] = productElements.iterator
  def canEqual(that: Any): Boolean = true
}

trait Enum { def ordinal: Int = derived }

trait App {
  protected def args: Array[String] = Array()
  def main(args: Array[String]): Unit = derived
}

/** Evidence that says to the typer what an `A` is. Nothing checks it. */
trait <:<[-A, +B] extends (A => B)
trait =:=[A, B] extends (A => B)
abstract class Conversion[-A, +B] extends (A => B)

trait Function0[+R] { def apply(): R = intrinsic }

trait Function1[-A, +R] {
  def apply(a: A): R = intrinsic
  def andThen[S](next: R => S): A => S = a => next(dynamic(this)(a))
  def compose[Z](first: Z => A): Z => R = z => dynamic(this)(first(z))
}

trait Function2[-A, -B, +R] {
  def apply(a: A, b: B): R = intrinsic
  def curried: A => B => R = a => b => dynamic(this)(a, b)
  def tupled: ((A, B)) => R = t => dynamic(this)(t._1, t._2)
}

trait Function3[-A, -B, -C, +R] {
  def apply(a: A, b: B, c: C): R = intrinsic
  def curried: A => B => C => R = a => b => c => dynamic(this)(a, b, c)
  def tupled: ((A, B, C)) => R = t => dynamic(this)(t._1, t._2, t._3)
}

trait Function4[-A, -B, -C, -D, +R] {
  def apply(a: A, b: B, c: C, d: D): R = intrinsic
  def curried: A => B => C => D => R = a => b => c => d => dynamic(this)(a, b, c, d)
  def tupled: ((A, B, C, D)) => R = t => dynamic(this)(t._1, t._2, t._3, t._4)
}

trait Function5[-A, -B, -C, -D, -E, +R] {
  def apply(a: A, b: B, c: C, d: D, e: E): R = intrinsic
}

trait Function6[-A, -B, -C, -D, -E, -F, +R] {
  def apply(a: A, b: B, c: C, d: D, e: E, f: F): R = intrinsic
}

trait Function7[-A, -B, -C, -D, -E, -F, -G, +R] {
  def apply(a: A, b: B, c: C, d: D, e: E, f: F, g: G): R = intrinsic
}

trait Function8[-A, -B, -C, -D, -E, -F, -G, -H, +R] {
  def apply(a: A, b: B, c: C, d: D, e: E, f: F, g: G, h: H): R = intrinsic
}

trait PartialFunction[-A, +B] extends (A => B) {
  def isDefinedAt(a: A): Boolean
  /** The result, not yet worked out, if there is one. */
  private[scala] def attempt(a: A): Option[() => B] = if (isDefinedAt(a)) Some(() => apply(a)) else None
  def applyOrElse[C >: B](a: A, default: A => C): C = attempt(a) match {
    case Some(result) => result()
    case None => default(a)
  }
  def lift: A => Option[B] = a => attempt(a).map(_())
  def orElse[C >: B](that: PartialFunction[A, C]): PartialFunction[A, C] =
    runtime.Cases[A, C](a => attempt(a).orElse(that.attempt(a)))
  def unapply(a: A): Option[B] = attempt(a).map(_())
}

final case class Tuple2[+A, +B](_1: A, _2: B) {
  def swap: (B, A) = (_2, _1)
  def zipped[X, Y](implicit left: A <:< Iterable[X], right: B <:< Iterable[Y]): runtime.Zipped[X, Y] =
    runtime.Zipped(cast[Iterable[X]](_1), cast[Iterable[Y]](_2))
}
object -> { def unapply[A, B](pair: (A, B)): Option[(A, B)] = Some(pair) }
final case class Tuple3[+A, +B, +C](_1: A, _2: B, _3: C)
final case class Tuple4[+A, +B, +C, +D](_1: A, _2: B, _3: C, _4: D)
final case class Tuple5[+A, +B, +C, +D, +E](_1: A, _2: B, _3: C, _4: D, _5: E)
final case class Tuple6[+A, +B, +C, +D, +E, +F](_1: A, _2: B, _3: C, _4: D, _5: E, _6: F)
final case class Tuple7[+A, +B, +C, +D, +E, +F, +G](
    _1: A, _2: B, _3: C, _4: D, _5: E, _6: F, _7: G)
final case class Tuple8[+A, +B, +C, +D, +E, +F, +G, +H](
    _1: A, _2: B, _3: C, _4: D, _5: E, _6: F, _7: G, _8: H)
final case class Tuple9[+A, +B, +C, +D, +E, +F, +G, +H, +I](
    _1: A, _2: B, _3: C, _4: D, _5: E, _6: F, _7: G, _8: H, _9: I)
final case class Tuple10[+A, +B, +C, +D, +E, +F, +G, +H, +I, +J](
    _1: A, _2: B, _3: C, _4: D, _5: E, _6: F, _7: G, _8: H, _9: I, _10: J)

// What every file sees without an import.
package scala

package object Predef {
  def require(condition: Boolean): Unit = intrinsic
  def require(condition: Boolean, message: => Any): Unit = intrinsic
  def assert(condition: Boolean): Unit = intrinsic
  def assert(condition: Boolean, message: => Any): Unit = intrinsic
  def assume(condition: Boolean): Unit = intrinsic
  def assume(condition: Boolean, message: => Any): Unit = intrinsic
  def ??? : Nothing = intrinsic

  def identity[A](a: A): A = a
  def implicitly[A](implicit a: A): A = a
  def summon[A](implicit a: A): A = a
  def locally[A](a: A): A = a

  // Output is not part of an outcome.
  def print(value: Any): Unit = runtime.Intrinsics.output("" + value)
  def println(): Unit = runtime.Intrinsics.output("\n")
  def println(value: Any): Unit = runtime.Intrinsics.output("" + value + "\n")
  def printf(format: String, values: Any*): Unit =
    runtime.Intrinsics.output(runtime.Format(format.toList, values.toList))

  export scala.collection.immutable.{Map, Set}

  implicit def stringToSeq(string: String): List[Char] = string.toList
  implicit def optionToIterable[A](option: Option[A]): List[A] = option.toList

  implicit class Ensuring[A](value: A) {
    def ensuring(holds: A => Boolean): A = { assert(holds(value)); value }
    def ensuring(holds: A => Boolean, message: => Any): A = { assert(holds(value), message); value }
  }
}

package object sys {
  def error(message: String): Nothing = throw new RuntimeException(message)
}

package annotation {
  final class tailrec
}

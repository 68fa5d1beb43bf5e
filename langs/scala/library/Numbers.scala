// Numbers. Their operators, and `toInt`, `toDouble` and the like, are built into the compiler.
package scala {
  import scala.runtime.{Chars, Digits}
  import scala.runtime.Intrinsics._

  final abstract class Int {
    def abs: Int = if (this < 0) -this else this
    def max(that: Int): Int = if (this >= that) this else that
    def min(that: Int): Int = if (this <= that) this else that
    def signum: Int = compare(0)
    def sign: Int = compare(0)
    def compare(that: Int): Int = if (this < that) -1 else if (this == that) 0 else 1
    def compareTo(that: Int): Int = compare(that)
    def to(last: Int): Range = Range.inclusive(this, last)
    def to(last: Int, step: Int): Range = Range.inclusive(this, last, step)
    def until(end: Int): Range = Range(this, end)
    def until(end: Int, step: Int): Range = Range(this, end, step)
    override def toString: String = Digits(this)
    override def hashCode: Int = this
  }

  object Int {
    final val MinValue = -2147483648
    final val MaxValue = 2147483647
  }

  // Both are held as an `Int`.
  final abstract class Short extends Int
  final abstract class Byte extends Int

  final abstract class Long {
    def abs: Long = if (this < 0) -this else this
    def max(that: Long): Long = if (this >= that) this else that
    def min(that: Long): Long = if (this <= that) this else that
    def signum: Int = compare(0)
    def compare(that: Long): Int = if (this < that) -1 else if (this == that) 0 else 1
    def compareTo(that: Long): Int = compare(that)
    override def toString: String = Digits(this)
  }

  object Long {
    final val MinValue = -9223372036854775808L
    final val MaxValue = 9223372036854775807L
  }

  final abstract class BigInt {
    def abs: BigInt = if (this < 0) -this else this
    def max(that: BigInt): BigInt = if (this >= that) this else that
    def min(that: BigInt): BigInt = if (this <= that) this else that
    def signum: Int = compare(0)
    def compare(that: BigInt): Int = if (this < that) -1 else if (this == that) 0 else 1
    def compareTo(that: BigInt): Int = compare(that)
    def pow(exponent: Int): BigInt =
      if (exponent < 0) throw new ArithmeticException("Negative exponent")
      else if (exponent == 0) 1
      else if (exponent == 1) this
      else if (exponent % 2 == 0) (this * this).pow(exponent / 2)
      else this * pow(exponent - 1)
    def mod(modulus: BigInt): BigInt =
      if (modulus <= 0) throw new ArithmeticException("BigInteger: modulus not positive")
      else (this % modulus + modulus) % modulus
    def gcd(that: BigInt): BigInt = if (that == 0) abs else that.gcd(this % that)
    def isValidInt: Boolean = this >= Int.MinValue && this <= Int.MaxValue
    override def toString: String = Digits(this)
  }

  object BigInt {
    def apply(n: BigInt): BigInt = n
    def apply(text: String): BigInt =
      text.toInteger.getOrElse(throw new NumberFormatException(s"For input string: \"$text\""))
  }

  final abstract class Double {
    def abs: Double = runtime.Floating.abs(this)
    def floor: Double = runtime.Floating.floor(this)
    def ceil: Double = runtime.Floating.ceil(this)
    def round: Long = if (this - floor >= 0.5) floor.toLong + 1 else floor.toLong
    def isNaN: Boolean = this != this
    def max(that: Double): Double = if (this >= that || isNaN) this else that
    def min(that: Double): Double = if (this <= that || isNaN) this else that
    def compare(that: Double): Int = if (this < that) -1 else if (this == that) 0 else 1
    override def toString: String = Chars(showDouble(this))
  }

  object Double {
    final val MaxValue = 1.7976931348623157e308
    final val MinValue = -1.7976931348623157e308
    def PositiveInfinity: Double = 1.0 / 0.0
    def NegativeInfinity: Double = -1.0 / 0.0
    def NaN: Double = 0.0 / 0.0
  }

  final abstract class Char {
    private def isAscii: Boolean = this < 128 || unsupported("classifying a character beyond ASCII")
    def isDigit: Boolean = isAscii && this >= '0' && this <= '9'
    def isLower: Boolean = isAscii && this >= 'a' && this <= 'z'
    def isUpper: Boolean = isAscii && this >= 'A' && this <= 'Z'
    def isLetter: Boolean = isLower || isUpper
    def isLetterOrDigit: Boolean = isLetter || isDigit
    def isWhitespace: Boolean = isAscii && (this >= 28 && this <= 32 || this >= 9 && this <= 13)
    def toLower: Char = if (isUpper) (this + 32).toChar else this
    def toUpper: Char = if (isLower) (this - 32).toChar else this
    def asDigit: Int = if (isDigit) this - '0' else if (isLetter) toLower - 'a' + 10 else -1
    def compare(that: Char): Int = this - that
    override def toString: String = Chars(this :: Nil)
  }

  package runtime {
    /** Each is the primitive of its name. */
    object Floating {
      def abs(x: Double): Double = intrinsic
      def floor(x: Double): Double = intrinsic
      def ceil(x: Double): Double = intrinsic
      def rint(x: Double): Double = intrinsic
      def sqrt(x: Double): Double = intrinsic
      def cbrt(x: Double): Double = intrinsic
      def exp(x: Double): Double = intrinsic
      def log(x: Double): Double = intrinsic
      def log10(x: Double): Double = intrinsic
      def sin(x: Double): Double = intrinsic
      def cos(x: Double): Double = intrinsic
      def tan(x: Double): Double = intrinsic
      def asin(x: Double): Double = intrinsic
      def acos(x: Double): Double = intrinsic
      def atan(x: Double): Double = intrinsic
      def atan2(y: Double, x: Double): Double = intrinsic
      def hypot(x: Double, y: Double): Double = intrinsic
      def pow(x: Double, y: Double): Double = intrinsic
    }
  }

  package object math {
    export scala.runtime.Floating.{abs => _, _}
    export scala.{BigInt, Numeric, Ordered, Ordering}

    final val Pi = 3.141592653589793
    final val E = 2.718281828459045
    def abs(x: Int): Int = if (x < 0) -x else x
    def abs(x: Long): Long = x.abs
    def abs(x: Double): Double = x.abs
    def max(a: Int, b: Int): Int = if (a >= b) a else b
    def max(a: Long, b: Long): Long = a.max(b)
    def max(a: Double, b: Double): Double = a.max(b)
    def min(a: Int, b: Int): Int = if (a <= b) a else b
    def min(a: Long, b: Long): Long = a.min(b)
    def min(a: Double, b: Double): Double = a.min(b)
    def round(x: Double): Long = x.round
    def signum(x: Int): Int = x.signum
  }
}

package java.lang {
  object Math {
    export scala.math._
    final val PI = 3.141592653589793
  }

  object Integer {
    final val MIN_VALUE = -2147483648
    final val MAX_VALUE = 2147483647
    def parseInt(text: String): Int = text.toInt
  }
}

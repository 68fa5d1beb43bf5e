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
    def toBinaryString: String = Integer.toBinaryString(this)
    def toOctalString: String = Integer.toOctalString(this)
    def toHexString: String = Integer.toHexString(this)
    def intValue: Int = this
    def longValue: Long = this
    def doubleValue: Double = this
    def isValidInt: Boolean = true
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

  object Short {
    final val MinValue = -32768
    final val MaxValue = 32767
  }

  object Byte {
    final val MinValue = -128
    final val MaxValue = 127
  }

  final abstract class Long {
    def abs: Long = if (this < 0) -this else this
    def max(that: Long): Long = if (this >= that) this else that
    def min(that: Long): Long = if (this <= that) this else that
    def signum: Int = compare(0)
    def compare(that: Long): Int = if (this < that) -1 else if (this == that) 0 else 1
    def compareTo(that: Long): Int = compare(that)
    def sign: Long = compare(0)
    def to(last: Long, step: Long = 1): NumericRange[Long] = NumericRange(this, last, step, true, _.toLong)
    def until(end: Long, step: Long = 1): NumericRange[Long] = NumericRange(this, end, step, false, _.toLong)
    private def unsigned: BigInt = if (this < 0) BigInt(this) + BigInt(2).pow(64) else this
    def toBinaryString: String = unsigned.toString(2)
    def toHexString: String = unsigned.toString(16)
    def intValue: Int = this.toInt
    def longValue: Long = this
    def isValidInt: Boolean = this >= Int.MinValue && this <= Int.MaxValue
    override def hashCode: Int = (this ^ (this >>> 32)).toInt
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
    def /%(that: BigInt): (BigInt, BigInt) = (this / that, this % that)
    def modPow(exponent: BigInt, modulus: BigInt): BigInt =
      if (exponent < 0) modInverse(modulus).modPow(-exponent, modulus)
      else if (exponent == 0) BigInt(1).mod(modulus)
      else {
        val even = (this * this).mod(modulus).modPow(exponent / 2, modulus)
        if (exponent % 2 == 0) even else (even * this).mod(modulus)
      }
    def modInverse(modulus: BigInt): BigInt = {
      def euclid(a: BigInt, b: BigInt, x: BigInt, y: BigInt): BigInt =
        if (b != 0) euclid(b, a % b, y, x - a / b * y)
        else if (a == 1) x.mod(modulus)
        else throw new ArithmeticException("BigInteger not invertible.")
      euclid(mod(modulus), modulus, 1, 0)
    }
    def sign: BigInt = compare(0)
    def testBit(index: Int): Boolean = (this >> index) % 2 != 0
    def bitCount: Int = (if (this < 0) -this - 1 else this).toString(2).count(_ == '1')
    def bitLength: Int = if (this < 0) (-this - 1).bitLength else if (this == 0) 0 else (this / 2).bitLength + 1
    def to(last: BigInt, step: BigInt = 1): NumericRange[BigInt] = NumericRange(this, last, step, true, n => n)
    def until(end: BigInt, step: BigInt = 1): NumericRange[BigInt] = NumericRange(this, end, step, false, n => n)
    def intValue: Int = this.toInt
    def longValue: Long = this.toLong
    def doubleValue: Double = this.toDouble
    def isValidInt: Boolean = this >= Int.MinValue && this <= Int.MaxValue
    def isValidLong: Boolean = this >= Long.MinValue && this <= Long.MaxValue
    def toString(radix: Int): String =
      if (radix < 2 || radix > 36) Digits(this)
      else if (this < 0) "-" + (-this).toString(radix)
      else (if (this < radix) "" else (this / radix).toString(radix)) + Character.forDigit((this % radix).toInt, radix)
    override def hashCode: Int =
      if (isValidLong) this.toLong.## else unsupported("the `hashCode` of a `BigInt` beyond `Long`")
    override def toString: String = Digits(this)
  }

  object BigInt {
    def apply(n: BigInt): BigInt = n
    def apply(text: String): BigInt = apply(text, 10)
    def apply(text: String, radix: Int): BigInt = text.toInteger(radix).getOrElse(text.notANumber)
    def int2bigInt(n: Int): BigInt = n
  }

  final abstract class Double {
    def abs: Double = runtime.Floating.abs(this)
    def floor: Double = runtime.Floating.floor(this)
    def ceil: Double = runtime.Floating.ceil(this)
    def round: Long =
      if (abs >= 4503599627370496.0) this.toLong else if (this - floor >= 0.5) floor.toLong + 1 else floor.toLong
    def isNaN: Boolean = this != this
    def isInfinite: Boolean = abs == Double.PositiveInfinity
    def isInfinity: Boolean = isInfinite
    def isFinite: Boolean = abs <= Double.MaxValue
    def isWhole: Boolean = isFinite && this == floor
    def isValidInt: Boolean = this == this.toInt
    def sign: Double = if (this > 0) 1.0 else if (this < 0) -1.0 else this
    def signum: Int = sign.toInt
    def toRadians: Double = this * 0.017453292519943295
    def toDegrees: Double = this * 57.29577951308232
    def intValue: Int = this.toInt
    def doubleValue: Double = this
    def max(that: Double): Double = if (compare(that) >= 0) this else that
    def min(that: Double): Double = if (isNaN || !that.isNaN && compare(that) <= 0) this else that
    /** NaN is the greatest, and -0.0 is less than 0.0. */
    def compare(that: Double): Int =
      if (this < that) -1
      else if (this > that) 1
      else if (this != that) isNaN.compare(that.isNaN)
      else if (this == 0) (1 / this > 0).compare(1 / that > 0)
      else 0
    def compareTo(that: Double): Int = compare(that)
    override def toString: String = Chars(showDouble(this))
  }

  object Double {
    final val MaxValue = 1.7976931348623157e308
    final val MinValue = -1.7976931348623157e308
    final val MinPositiveValue = 4.9e-324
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
    def isSpaceChar: Boolean = isAscii && this == ' '
    def isControl: Boolean = this < 32 || this >= 127 && this < 160
    def getNumericValue: Int = asDigit
    def max(that: Char): Char = if (this >= that) this else that
    def min(that: Char): Char = if (this <= that) this else that
    def compare(that: Char): Int = this - that
    def compareTo(that: Char): Int = this - that
    def to(last: Char, step: Int = 1): NumericRange[Char] = NumericRange(this.toInt, last.toInt, step, true, _.toChar)
    def until(end: Char): NumericRange[Char] = NumericRange(this.toInt, end.toInt, 1, false, _.toChar)
    override def hashCode: Int = this.toInt
    override def toString: String = Chars(this :: Nil)
  }

  object Char {
    def MinValue: Char = 0.toChar
    def MaxValue: Char = 65535.toChar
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
    export scala.{BigInt, Fractional, Integral, Numeric, Ordered, Ordering}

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
    def signum(x: Long): Long = x.sign
    def signum(x: Double): Double = x.sign
    def toRadians(x: Double): Double = x.toRadians
    def toDegrees(x: Double): Double = x.toDegrees
    def floorDiv(a: Int, b: Int): Int = if (a % b != 0 && (a < 0) != (b < 0)) a / b - 1 else a / b
    def floorDiv(a: Long, b: Long): Long = if (a % b != 0 && (a < 0) != (b < 0)) a / b - 1 else a / b
    def floorMod(a: Int, b: Int): Int = if (a % b != 0 && (a < 0) != (b < 0)) a % b + b else a % b
    def floorMod(a: Long, b: Long): Long = if (a % b != 0 && (a < 0) != (b < 0)) a % b + b else a % b

    def toIntExact(n: Long): Int = if (n.isValidInt) n.toInt else throw new ArithmeticException("integer overflow")
    private def toLongExact(n: BigInt): Long =
      if (n.isValidLong) n.toLong else throw new ArithmeticException("long overflow")
    def addExact(a: Int, b: Int): Int = toIntExact(a.toLong + b)
    def addExact(a: Long, b: Long): Long = toLongExact(BigInt(a) + b)
    def subtractExact(a: Int, b: Int): Int = toIntExact(a.toLong - b)
    def subtractExact(a: Long, b: Long): Long = toLongExact(BigInt(a) - b)
    def multiplyExact(a: Int, b: Int): Int = toIntExact(a.toLong * b)
    def multiplyExact(a: Long, b: Long): Long = toLongExact(BigInt(a) * b)
  }
}

// What programs use of Java's own library.
package java.lang {
  object Math {
    export scala.math._
    final val PI = 3.141592653589793
  }

  trait Comparable[A] { def compareTo(that: A): Int }

  type Integer = Int

  object Integer {
    final val MIN_VALUE = -2147483648
    final val MAX_VALUE = 2147483647
    def parseInt(text: String, radix: Int = 10): Int =
      text.toInteger(radix).filter(_.isValidInt).getOrElse(text.notANumber).toInt
    def valueOf(n: Int): Int = n
    def valueOf(text: String): Int = text.toInt
    def max(a: Int, b: Int): Int = a.max(b)
    def min(a: Int, b: Int): Int = a.min(b)
    def signum(n: Int): Int = n.signum
    def compare(a: Int, b: Int): Int = a.compare(b)

    private def unsigned(n: Int): BigInt = if (n < 0) n + 4294967296L else n.toLong
    def sum(a: Int, b: Int): Int = a + b
    def numberOfLeadingZeros(n: Int): Int = 32 - unsigned(n).bitLength
    def numberOfTrailingZeros(n: Int): Int = 32 - numberOfLeadingZeros(~n & (n - 1))
    def highestOneBit(n: Int): Int = if (n == 0) 0 else 1 << (31 - numberOfLeadingZeros(n))
    def lowestOneBit(n: Int): Int = n & -n
    def rotateLeft(n: Int, places: Int): Int = n << places | n >>> -places
    def rotateRight(n: Int, places: Int): Int = rotateLeft(n, -places)
    def bitCount(n: Int): Int = toBinaryString(n).count(_ == '1')
    def toString(n: Int): String = n.toString
    def toString(n: Int, radix: Int): String = BigInt(n).toString(radix)
    def toBinaryString(n: Int): String = unsigned(n).toString(2)
    def toOctalString(n: Int): String = unsigned(n).toString(8)
    def toHexString(n: Int): String = unsigned(n).toString(16)
  }

  object Character {
    def isSpaceChar(c: Char): Boolean = c.isSpaceChar
    def isDigit(c: Char): Boolean = c.isDigit
    def isLetter(c: Char): Boolean = c.isLetter
    def isAlphabetic(c: Int): Boolean = c.toChar.isLetter
    def isLetterOrDigit(c: Char): Boolean = c.isLetterOrDigit
    def isLowerCase(c: Char): Boolean = c.isLower
    def isUpperCase(c: Char): Boolean = c.isUpper
    def isWhitespace(c: Char): Boolean = c.isWhitespace
    def toLowerCase(c: Char): Char = c.toLower
    def toUpperCase(c: Char): Char = c.toUpper
    def toString(c: Char): String = c.toString
    def getNumericValue(c: Char): Int = c.asDigit
    def digit(c: Char, radix: Int): Int = {
      val value = if (c >= '0' && c <= '9') c - '0' else if (radix <= 10 && c < 128) -1 else c.asDigit
      if (value < radix && radix >= 2 && radix <= 36) value else -1
    }
    def forDigit(digit: Int, radix: Int): Char =
      if (digit < 0 || digit >= radix || radix < 2 || radix > 36) 0.toChar
      else if (digit < 10) ('0' + digit).toChar
      else ('a' + digit - 10).toChar
  }

  object System {
    def out: Console.type = Console
    def err: scala.runtime.Silent.type = scala.runtime.Silent
    def lineSeparator(): String = "\n"
    def arraycopy[A](source: Array[A], from: Int, target: Array[A], to: Int, count: Int): Unit =
      Array.copy(source, from, target, to, count)
  }
}

package java.util {
  object Arrays {
    def toString[A](array: Array[A]): String = array.mkString("[", ", ", "]")
    def equals[A](a: Array[A], b: Array[A]): Boolean = a.sameElements(b)
    def sort[A](array: Array[A])(implicit ordering: Ordering[A]): Unit = array.sortInPlace()(ordering)
    def copyOf[A](array: Array[A], count: Int)(implicit blank: Array.Blank[A]): Array[A] = {
      val copy = Array.create(count)(blank)
      array.copyToArray(copy)
      copy
    }
    def fill[A](array: Array[A], value: A): Unit = array.mapInPlace(_ => value)
  }
}

package scala {
  /** Output is not part of an outcome. */
  object Console {
    def out: Console.type = this
    def err: scala.runtime.Silent.type = scala.runtime.Silent
    def print(value: Any): Unit = runtime.Intrinsics.output("" + value)
    def println(value: Any = ""): Unit = runtime.Intrinsics.output("" + value + "\n")
    def printf(format: String, values: Any*): Unit =
      runtime.Intrinsics.output(runtime.Format(format.toList, values.toList))
    def flush(): Unit = ()
  }
}

package scala.runtime {
  /** Standard error, which is dropped. */
  object Silent {
    def print(value: Any): Unit = ()
    def println(value: Any = ()): Unit = ()
    def printf(format: String, values: Any*): Unit = ()
    def flush(): Unit = ()
  }
}

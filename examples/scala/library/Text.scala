// Small exercises on strings, numbers and failures.
import scala.util.Try

object Text {
  def middle(text: String, from: Int, until: Int): String = text.substring(from, until)
  def fields(line: String): List[String] = line.split(",").toList
  def isPalindrome(text: String): Boolean = text == text.reverse
  def tidy(text: String): String = text.trim.capitalize
  def censor(text: String, word: String): String = text.replace(word, "*")
  def find(text: String, part: String, from: Int): (Int, Int) = (text.indexOf(part, from), text.lastIndexOf(part))
  def order(a: String, b: String): Int = a.compareTo(b)
  def shift(c: Char): Char = if (c.isLower) ('a' + (c - 'a' + 3) % 26).toChar else c
  def clock(minutes: Int): String = f"${minutes / 60}%02d"
  def doubled(text: String): String = {
    val built = new StringBuilder
    text.foreach(c => built.append(c).append(c))
    built.toString
  }

  def number(text: String): Int = text.toInt
  def wrapped(a: Int, b: Int): (Int, Int) = (Math.floorDiv(a, b), Math.floorMod(a, b))
  def exact(a: Int, b: Int): Int = Math.addExact(a, b)
  def distance(a: Long, b: Long): Long = math.abs(a - b)
  def residue(a: BigInt, modulus: BigInt): BigInt = a.mod(modulus)
  def binary(n: Byte): String = Integer.toString(n, 2)
  def rounded(x: Double): Long = math.round(x)

  def quotient(a: Int, b: Int): Option[Int] = Try(a / b).toOption
  def both(a: Option[Int], b: Option[Int]): Either[String, Int] = (for (x <- a; y <- b if y > 0) yield x + y).toRight("none")
  def unwrap(result: Either[String, Int]): Int = result.right.get
}

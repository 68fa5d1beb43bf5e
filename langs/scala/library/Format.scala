// `format` and the `f` interpolator.
package scala.runtime

import Intrinsics._

object Format {
  def apply(pattern: List[Char], values: List[Any]): String = pattern match {
    case '%' :: '%' :: rest => "%" + apply(rest, values)
    case '%' :: 'n' :: rest => "\n" + apply(rest, values)
    case '%' :: rest =>
      val (flags, sized) = rest.span(c => c == '-' || c == '0' || c == '+' || c == ',' || c == ' ')
      val (width, dotted) = sized.span(_.isDigit)
      val (places, ending) = if (dotted.startsWith('.' :: Nil)) dotted.tail.span(_.isDigit) else (Nil, dotted)
      if (ending == Nil || values == Nil || flags.contains('-') && flags.contains('0')) odd
      val text = convert(ending.head, values.head, if (places == Nil) None else Some(Chars(places).toInt), flags)
      (if (width == Nil) text else pad(text, Chars(width).toInt, flags)) + apply(ending.tail, values.tail)
    case c :: rest => Chars(c :: Nil) + apply(rest, values)
    case Nil => ""
  }

  private def odd: Nothing = unsupported("a format that is unusual, or that does not suit its values")

  private def convert(kind: Char, value: Any, places: Option[Int], flags: List[Char]): String = {
    def signed(number: String) = {
      val text = if (flags.contains(',')) grouped(number) else number
      flags.find(c => c == '+' || c == ' ').filter(_ => !text.startsWith("-")).fold(text)(_ +: text)
    }
    (kind, value) match {
      case ('s', _) => places.fold("" + value)(("" + value).take(_))
      case ('d', _: Int | _: Long | _: BigInt) if places == None => signed("" + value)
      case ('f', x: Double) => signed(Chars(showFixed(x, places.getOrElse(6).toDouble)))
      case ('x', n: Int) => n.toHexString
      case ('x', n: Long) => n.toHexString
      case ('X', _) => convert('x', value, places, flags).toUpperCase
      case ('o', n: Int) => n.toOctalString
      case ('c', n: Int) if n >= 0 && n < 65536 => n.toChar.toString
      case ('c', _: Char) | ('b', _: Boolean) => "" + value
      case _ => odd
    }
  }

  /** With commas between the thousands, as in an English locale. */
  private def grouped(number: String): String = {
    val (sign, unsigned) = number.span(_ == '-')
    val (whole, rest) = unsigned.span(_.isDigit)
    sign + whole.reverse.grouped(3).mkString(",").reverse + rest
  }

  private def pad(text: String, width: Int, flags: List[Char]): String =
    if (flags.contains('-')) text.padTo(width, ' ')
    else if (!flags.contains('0')) " " * (width - text.length) + text
    else {
      val (sign, digits) = text.span(c => c == '-' || c == '+' || c == ' ')
      sign + "0" * (width - text.length) + digits
    }
}

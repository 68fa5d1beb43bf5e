// Regular expressions, by backtracking: classes, groups, `|`, anchors, lookaround, back references,
// and greedy or reluctant repetition. Any other syntax is unsupported.
package scala.util.matching

import scala.runtime.Chars
import scala.runtime.Intrinsics._

final class Regex(val regex: String) {
  import Regex._

  override def toString: String = regex

  private val (matcher, groupCount) = {
    val parser = new Parser(regex.toList, 0)
    val whole = parser.choice()
    if (parser.rest != Nil) odd
    (whole, parser.groups)
  }

  private def matchAt(text: String, start: Place, toEnd: Boolean): Option[Match] =
    matcher(start, end => if (toEnd && end.rest != Nil) None else Some(end))
      .map(end => Match(text, start.index, end.index, end.groups, groupCount))

  def findAllMatchIn(text: String): Iterator[Match] = {
    def search(at: Place): Option[(Match, Option[Place])] = matchAt(text, at, false) match {
      case Some(found) =>
        val step = (found.end - at.index).max(1)
        val isLast = at.rest == Nil
        Some((found, if (isLast) None else Some(Place(text, at.rest.drop(step), at.index + step, Nil))))
      case None => if (at.rest == Nil) None else search(at.next)
    }
    Iterator.unfold(Option(Place(text, text.toList, 0, Nil)))(_.flatMap(search))
  }
  def findFirstMatchIn(text: String): Option[Match] = findAllMatchIn(text).nextOption()
  def findAllIn(text: String): Iterator[String] = findAllMatchIn(text).map(_.matched)
  def findFirstIn(text: String): Option[String] = findAllIn(text).nextOption()
  def findPrefixOf(text: String): Option[String] = matchAt(text, Place(text, text.toList, 0, Nil), false).map(_.matched)
  def matches(text: String): Boolean = unapplySeq(text) != None
  def unapplySeq(text: String): Option[List[String]] =
    if (text == null) None else matchAt(text, Place(text, text.toList, 0, Nil), true).map(_.subgroups)

  def replaceAllIn(text: String, fresh: String): String = replace(text, findAllMatchIn(text).toList, _ => fresh)
  def replaceAllIn(text: String, fresh: Match => String): String = replace(text, findAllMatchIn(text).toList, fresh)
  def replaceFirstIn(text: String, fresh: String): String = replace(text, findFirstMatchIn(text).toList, _ => fresh)
  private def replace(text: String, matches: List[Match], fresh: Match => String): String = {
    def from(start: Int, rest: List[Match]): String = rest match {
      case found :: rest => text.slice(start, found.start) + found.expand(fresh(found).toList) + from(found.end, rest)
      case Nil => text.drop(start)
    }
    from(0, matches)
  }

  def split(text: String): Array[String] = pieces(text, 0).toArray
  private[scala] def pieces(text: String, limit: Int): List[String] = {
    def from(start: Int, rest: List[Match]): List[String] = rest match {
      case found :: rest => text.slice(start, found.start) :: from(found.end, rest)
      case Nil => text.drop(start) :: Nil
    }
    val all = findAllMatchIn(text).toList.filter(_.end > 0)
    if (limit > 0) from(0, all.take(limit - 1))
    else if (limit < 0 || all == Nil) from(0, all)
    else from(0, all).reverse.dropWhile(_.isEmpty).reverse
  }
}

object Regex {
  private[scala] def odd: Nothing = unsupported("a regular expression or a replacement of this form")

  final case class Match(source: String, start: Int, end: Int, groups: List[(Int, String)], groupCount: Int) {
    def matched: String = source.slice(start, end)
    def group(index: Int): String =
      if (index < 0 || index > groupCount) throw new IndexOutOfBoundsException("No group " + index)
      else if (index == 0) matched
      else scala.runtime.Entries.get(groups, index).orNull
    def before: String = source.take(start)
    def after: String = source.drop(end)
    def subgroups: List[String] = List.tabulate(groupCount)(index => group(index + 1))
    override def toString: String = matched

    private[scala] def expand(template: List[Char]): String = template match {
      case '\\' :: c :: rest => c +: expand(rest)
      case '$' :: c :: rest if c.isDigit && groupCount < 10 => Option(group(c - '0')).getOrElse("") + expand(rest)
      case ('\\' | '$') :: _ => odd
      case c :: rest => c +: expand(rest)
      case Nil => ""
    }
  }

  private[scala] final case class Place(text: String, rest: List[Char], index: Int, groups: List[(Int, String)]) {
    def next: Place = Place(text, rest.tail, index + 1, groups)
  }

  /** Matches from a place, and then goes on as its second argument says. */
  private[scala] type Matcher = (Place, Place => Option[Place]) => Option[Place]

  private[scala] final class Parser(var rest: List[Char], var groups: Int) {
    private def eats(c: Char): Boolean = rest != Nil && rest.head == c && { rest = rest.tail; true }
    private def take(): Char = if (rest == Nil) odd else { val c = rest.head; rest = rest.tail; c }

    def choice(): Matcher = {
      val first = sequence()
      if (!eats('|')) first
      else {
        val others = choice()
        (at, goOn) => first(at, goOn).orElse(others(at, goOn))
      }
    }

    private def sequence(): Matcher = rest match {
      case Nil | ('|' | ')') :: _ => (at, goOn) => goOn(at)
      case _ =>
        val first = repeated(atom())
        val others = sequence()
        (at, goOn) => first(at, others(_, goOn))
    }

    private def repeated(one: Matcher): Matcher = {
      def times(least: Int, most: Int): Matcher = {
        val isReluctant = eats('?')
        def from(count: Int, at: Place, goOn: Place => Option[Place]): Option[Place] = {
          // A turn that matches nothing is the last.
          def again = if (count == most) None else one(at, next =>
            if (next.index == at.index && count >= least) goOn(next) else from(count + 1, next, goOn))
          if (count < least) again else if (isReluctant) goOn(at).orElse(again) else again.orElse(goOn(at))
        }
        (at, goOn) => from(0, at, goOn)
      }
      def number(): Option[Int] = {
        val parts = rest.span(_.isDigit)
        rest = parts._2
        Chars(parts._1).toIntOption
      }
      if (eats('*')) times(0, -1)
      else if (eats('+')) times(1, -1)
      else if (eats('?')) times(0, 1)
      else if (eats('{')) {
        val least = number().getOrElse(odd)
        val most = if (eats(',')) number().getOrElse(-1) else least
        if (eats('}') && (most < 0 || most >= least)) times(least, most) else odd
      } else one
    }

    private def eats(text: String): Boolean = rest.startsWith(text.toList) && { rest = rest.drop(text.length); true }
    private def closed(): Matcher = { val inner = choice(); if (eats(')')) inner else odd }
    private def where(holds: Place => Boolean): Matcher = (at, goOn) => if (holds(at)) goOn(at) else None

    // What a group inside would capture is not kept, so there must be none.
    private def around(isWanted: Boolean, isBehind: Boolean): Matcher = {
      val before = groups
      val inner = closed()
      if (groups != before) odd
      def endsAt(at: Place)(start: Int): Boolean =
        inner(Place(at.text, at.text.toList.drop(start), start, at.groups), Some(_).filter(_.index == at.index)) != None
      where(at => isWanted == (if (isBehind) (0 to at.index).exists(endsAt(at)) else inner(at, Some(_)) != None))
    }

    private def isBoundary(at: Place): Boolean = {
      def isWord(index: Int) = at.text.toList.lift(index).exists(c => c.isLetterOrDigit || c == '_')
      isWord(at.index - 1) != isWord(at.index)
    }

    private def reference(index: Int): Matcher = (at, goOn) =>
      scala.runtime.Entries.get(at.groups, index).filter(text => at.rest.startsWith(text.toList)).flatMap { text =>
        goOn(Place(at.text, at.rest.drop(text.length), at.index + text.length, at.groups))
      }

    private def atom(): Matcher = take() match {
      case '(' if eats("?=") => around(true, false)
      case '(' if eats("?!") => around(false, false)
      case '(' if eats("?<=") => around(true, true)
      case '(' if eats("?<!") => around(false, true)
      case '\\' if eats('b') => where(isBoundary)
      case '\\' if eats('B') => where(!isBoundary(_))
      case '\\' if groups < 10 && rest.headOption.exists(c => c >= '1' && c <= '9') => reference(take() - '0')
      case '(' =>
        val index = if (!eats('?')) { groups += 1; groups } else if (eats(':')) 0 else odd
        val inner = closed()
        (at, goOn) => inner(at, { end =>
          val text: String = Chars(at.rest.take(end.index - at.index))
          goOn(Place(end.text, end.rest, end.index, (index, text) :: end.groups))
        })
      case '^' => (at, goOn) => if (at.index == 0) goOn(at) else None
      case '$' =>
        (at, goOn) => at.rest match {
          case Nil | '\r' :: '\n' :: Nil => goOn(at)
          case c :: Nil if endsLine(c) => goOn(at)
          case _ => None
        }
      case '*' | '+' | '?' | '{' => odd
      case '.' => single(!endsLine(_))
      case '[' =>
        val isNegated = eats('^')
        val holds = members()
        single(holds(_) != isNegated)
      case '\\' => single(escape(take()))
      case c => single(_ == c)
    }

    private def endsLine(c: Char): Boolean = c == '\n' || c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029
    private def single(holds: Char => Boolean): Matcher = (at, goOn) => at.rest match {
      case c :: _ if holds(c) => goOn(at.next)
      case _ => None
    }

    private def members(): Char => Boolean = {
      val first: Char => Boolean = rest match {
        case '[' :: _ | '&' :: '&' :: _ => odd
        case '\\' :: _ :: '-' :: c :: _ if c != ']' => odd
        case '\\' :: c :: more => rest = more; escape(c)
        case low :: '-' :: high :: more if high != ']' =>
          if (high < low || high == '\\') odd
          rest = more
          c => c >= low && c <= high
        case _ => val only = take(); _ == only
      }
      if (eats(']')) first else { val others = members(); c => first(c) || others(c) }
    }

    private def named(): Char => Boolean =
      if (eats("{L}")) _.isLetter
      else if (eats("{Lu}")) _.isUpper
      else if (eats("{Ll}")) _.isLower
      else {
        val ascii: Char => Boolean =
          if (eats("{Alpha}")) _.isLetter
          else if (eats("{Upper}")) _.isUpper
          else if (eats("{Lower}")) _.isLower
          else if (eats("{Digit}")) _.isDigit
          else if (eats("{Alnum}")) _.isLetterOrDigit
          else if (eats("{Space}")) escape('s')
          else if (eats("{Punct}")) c => c > ' ' && c < 127 && !c.isLetterOrDigit
          else odd
        c => c < 128 && ascii(c)
      }

    private def escape(kind: Char): Char => Boolean = kind match {
      case 'd' => c => c >= '0' && c <= '9'
      case 's' => c => c == ' ' || c >= 9 && c <= 13
      case 'w' => c => c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '_'
      case 'D' | 'S' | 'W' => val holds = escape(kind.toLower); !holds(_)
      case 'p' => named()
      case 'P' => val holds = named(); !holds(_)
      case 'n' => _ == '\n'
      case 'r' => _ == '\r'
      case 't' => _ == '\t'
      case _ => if (kind.isLetterOrDigit) odd else _ == kind
    }
  }
}

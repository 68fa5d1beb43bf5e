object Values {
  def mean(xs: List[Int]): Double = xs.sum.toDouble / xs.length
  def wide(n: Int): Long = n
  def factorial(n: Int): BigInt = (1 to n).foldLeft(BigInt(1))(_ * _)
  def same[A](a: A, b: A) = a == b
  //> (Int.MaxValue + 1, -7 / 2, -7 % 2, 1 << 33, -1 >>> 28, ~5) ==> (-2147483648, -3, -1, 2, 15, -6)
  //> (wide(Int.MaxValue) + 1, Long.MaxValue + 1, 3000000000L.toInt) ==> (2147483648L, -9223372036854775808L, -1294967296)
  //> factorial(25) ==> BigInt("15511210043330985984000000")
  //> ('a' + 1, ('a' + 1).toChar, 'b' > 'a', 300.toByte) ==> (98, 'b', true, 44)
  //> (mean(List(1, 2)), 1e10, 0.1 + 0.2, 7 / 2.0, 2.9.toInt) ==> (1.5, 1.0E10, 0.30000000000000004, 3.5, 2)
  //> (List(1, 2.5), if (true) 1 else 2L, math.max(1, 2L)) ==> (List(1.0, 2.5), 1L, 2L)
  //> (List(1.5).tail.sum, List(1L, 2L).product) ==> (0.0, 2L)
  //> (same[Any](1, 1L), same[Any]('a', 97), same[Any]("1", 1), same(0.0 / 0, 0.0 / 0)) ==> (true, true, false, false)
  //> (same("a" + 1, "a1"), List("a" + 1) == List("a1"), Vector(1) == List(1), Set(1, 2) == Set(2, 1)) ==> (true, true, true, true)
  //> s"${1 + 1} ${-5L} ${List(1.5)} ${null} ${'c'} ${()}" ==> "2 -5 List(1.5) null c ()"
  //> "a\n\"\\\u0001é" ==> "a\n\"\\\u0001é"
  //> ("abc".map(_.toUpper), "abc".map(_ - 'a'), "12".toInt + 1, "abc" < "abd") ==> ("ABC", Vector(0, 1, 2), 13, true)
  //> (Map(1 -> 'a', 2 -> 'b') + (1 -> 'c'), Set(2, 1, 2)) ==> (Map(1 -> 'c', 2 -> 'b'), Set(2, 1))

  object Even { def unapply(n: Int) = n % 2 == 0 }
  object Half { def unapply(n: Int) = if (n % 2 == 0) Some(n / 2) else None }
  object Split { def unapply(s: String): Option[(Char, String)] = s.headOption.map((_, s.tail)) }
  object Digits { def unapplySeq(s: String) = Some(s.toList.map(_.asDigit)) }
  case class Node(name: String, children: Node*)
  val Limit = 7
  def describe(x: Any, other: Int = 9): String = x match {
    case Limit | `other` => "stable"
    case Half(h @ Even()) => "four times " + h / 2
    case 'x' | "x" | 2.5 | true | () | null => "literal"
    case Split('a', Digits(1, rest @ _*)) => "digits " + rest.sum
    case Node(_, Node(first), _*) => "parent of " + first
    case init :+ (last: Int) => "ends in " + last
    case (_: String, _: Seq[_]) => "pair"
    case _: Function1[_, _] => "function"
  }
  //> List(7, 9, 8, "x", 2.5, null).map(describe(_)) ==> List("stable", "stable", "four times 2", "literal", "literal", "literal")
  //> describe("a" + 123) ==> "digits 5"
  //> describe(Node("a", Node("b"), Node("c"))) ==> "parent of b"
  //> (describe(Vector(1, 2)), describe(("a", Nil)), describe((n: Int) => n)) ==> ("ends in 2", "pair", "function")
  //> describe(3) ==> throws MatchError
  //> Node("a", Node("b")) ==> Node("a", Node("b"))

  val (low, high) = (1, 2)
  //> { val a :: b :: _ = List(low, high, 3); var (x, y) = (a, b); x += y; x } ==> 3
  //> { val a = Array(1, 2); a(0) += 5; a(1) = 0; a.toList } ==> List(6, 0)
}

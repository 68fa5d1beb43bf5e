class Greeter { def greet(name: String = "you", times: Int = 1): String = ("hi " + name) * times }
class Formal extends Greeter { override def greet(name: String = "madam", times: Int): String = "dear " + name + times }
class Quiet extends Formal { override def greet(name: String, times: Int = 0): String = name + times }

trait Swims
trait Flies
class Fish extends Swims
class Duck extends Swims with Flies
case object Wild { override def equals(that: Any) = true }
class Ratio(val top: Int, val bottom: Int) { def ==(that: Ratio): Boolean = top * that.bottom == bottom * that.top }
case class Metres(count: Int)
object Metres { implicit def fromInt(count: Int): Metres = Metres(count) }

object Corners {
  def kind(animal: Any): String = animal match {
    case _: Swims with Flies => "both"
    case Wild => "wild"
  }
  def leaves(log: String => Boolean): Int =
    try { try return 1 finally log("inner ") }
    catch { case _: Throwable => log("caught "); 2 }
    finally log("outer")
  def counting(from: Int): Iterator[Int] = Iterator(from) ++ counting(from + 1)
  val twice: Int => Int = new Function1[Int, Int] { def apply(n: Int) = 2 * n }
  val lengths: List[Metres] = List(1, 2)
  def same[A](a: A, b: A): Boolean = a.equals(b)
  def isCons(letters: Seq[Char]): Boolean = letters match {
    case _ :: _ => true
    case _ => false
  }
  def logged(work: (String => Boolean) => Any): String = {
    var log = ""
    work { entry => log += entry; true }
    log
  }
  val none: Option[Double] = None
  val shares = Map("a" -> 2, "b" -> 0)
}

//> (1.equals(1L), 1.equals(1), 'a'.equals(97), 0.0.equals(-0.0), Double.NaN.equals(Double.NaN), same[Any](1, 1L), same(2L, 2L), same("a", "a"), List(1).equals(List(1L))) ==> (false, true, false, false, true, false, true, true, true)
//> (null: String).equals("a") ==> throws NullPointerException
//> { val e: Exception = null; if (e == null) throw e else 1 } ==> throws NullPointerException
//> ("" + none.getOrElse(0), { val x: Double = none.getOrElse(0); x }, (0 :: List(1.5)).mkString(" "), { val xs: List[Double] = 0 :: List(1.5); xs }) ==> ("0", 0.0, "0 1.5", List(0.0, 1.5))
//> (isCons("ab"), isCons("ab".toSeq), isCons("ab".toList), "abc".toSeq.tail.toString, ("ab": Seq[Char]) == List('a', 'b')) ==> (false, false, true, "bc", true)
//> List[Greeter](new Greeter, new Formal, new Quiet, new Greeter { override def greet(name: String = "anon", times: Int) = name }).map(_.greet()) ==> List("hi you", "dear madam1", "madam0", "anon")
//> logged(log => List(1, 2).withFilter(n => log("p" + n)).map(n => log("f" + n))) ==> "p1f1p2f2"
//> logged(log => for (n <- Set(1, 2) if log("p" + n)) yield log("f" + n)) ==> "p1f1p2f2"
//> logged(log => for ((k, _) <- shares if log("p" + k)) yield log("f" + k)) ==> "pafapbfb"
//> logged(log => for (c <- "ab" if log("p" + c); d = log("d" + c) if log("q" + c)) yield log("f" + c)) ==> "padapbdbqafaqbfb"
//> (shares.withFilter(_._2 > 0).map(_.swap), "abc".withFilter(_ != 'b').map(_.toUpper), Vector(1, 2).withFilter(_ > 0).withFilter(_ < 2).flatMap(n => List(n, n))) ==> (Map(2 -> "a"), "AC", Vector(1, 1))
//> { shares.mapValues(10 / _); 1 } ==> 1
//> shares.mapValues(10 / _).toList ==> throws ArithmeticException
//> ((1, "a").hashCode == (1L, "a").hashCode, List(1, 2, 4).hashCode == Vector(1, 2, 4).hashCode, Set(1, 2).hashCode == Set(2, 1).hashCode, 7L.##) ==> (true, true, true, 7)
//> (kind(new Duck), kind(new Fish), (new Fish).isInstanceOf[Swims with Flies], (null: Array[Int]) match { case Array(_*) => 1; case _ => 0 }) ==> ("both", "wild", false, 0)
//> logged(leaves) ==> "inner outer"
//> (new Ratio(1, 2) == new Ratio(2, 4), new Ratio(1, 2) == (new Ratio(2, 4): Any), lengths, null.asInstanceOf[Int] + 1) ==> (true, false, List(Metres(1), Metres(2)), 1)
//> (counting(1).take(3).toList, List(1, 2).map(twice), List(1, 2).map(10.-), "ab".map("<" + _).reduce(_ + _), false < true) ==> (List(1, 2, 3), List(2, 4), List(9, 8), "<a<b", true)
//> (List.range(1L, 3L), List.range('a', 'c'), List.range(1, 3), List.tabulate(1, 1, 2)(_ + _ + _), Integer.numberOfTrailingZeros(8), Integer.highestOneBit(9), BigInt(5).bitCount) ==> (List(1L, 2L), List('a', 'b'), List(1, 2), List(List(List(0, 1))), 3, 8, 2)
//> ("a1b".split("(?<=\\d)").toList, "a bc".split("\\b").toList, "a,b!".replaceAll("\\p{Punct}", ""), "aab".replaceAll("(.)\\1", "$1"), "ab ac".replaceAll("a(?!b)", "x"), "% d|%-+4d|".format(5, 5)) ==> (List("a1", "b"), List("a", " ", "bc"), "ab", "ab", "ab xc", " 5|+5  |")
//> { val buffer = collection.mutable.ListBuffer(1); def get() = buffer; get() += 2; ((1 to 5): IndexedSeq[Int]).take(2).toList ++ buffer } ==> List(1, 2, 1, 2)
//> { implicit val short: Ordering[String] = Ordering.fromLessThan(_.length < _.length); (List(("bb", 1, 1), ("c", 1, 1)).min, List(Option("bb"), Option("c"), None).sorted) } ==> (("c", 1, 1), List(None, Some("c"), Some("bb")))

import scala.collection.immutable.{ListMap, SortedMap, SortedSet, TreeMap, TreeSet}

object Suit extends Enumeration {
  type Suit = Value
  val Hearts, Clubs = Value
  val Spades = Value(7, "spades")
  val Joker = Value("wild")
  def isRed(suit: Suit): Boolean = suit match {
    case Hearts => true
    case _ => false
  }
}

object Level extends Enumeration(1) { val Low, High = Value }

object Trees {
  val digits = TreeSet(3, 1, 4, 1, 5, 9, 2, 6)
  val ages = TreeMap("kim" -> 31, "al" -> 7, "zoe" -> 19, "bo" -> 7, "max" -> 44)
  val byLength: Ordering[String] = Ordering.by((word: String) => word.length)
  val falling = SortedSet(1, 2, 3)(Ordering.Int.reverse)
  val words = TreeSet("bb", "a")(byLength)
  val lengths = TreeMap("a" -> 1)(byLength)
  val counts = SortedMap.empty[Int, Int].withDefaultValue(0)
  val listed = ListMap(5 -> 0, 4 -> 0, 3 -> 0, 2 -> 0, 1 -> 0)
  def changed[A](value: A)(change: A => Any): A = { change(value); value }
}

//> (Suit.values.toList, Suit.values.toList.map(_.id), Suit.values.mkString(" "), Suit.maxId, Level.High.id) ==> (List(Hearts, Clubs, Spades, Joker), List(0, 1, 7, 8), "Hearts Clubs spades wild", 9, 2)
//> (Suit(7), Suit.withName("wild"), Suit.Hearts < Suit.Clubs, Suit.values.filter(Suit.isRed).size, List(Suit.Joker, Suit.Clubs).sorted, Suit.Clubs.equals(Level.Low)) ==> (Spades, Joker, true, 1, List(Clubs, Joker), false)
//> (Suit.values.map(_.toString).toList, (for (s <- Suit.values if s.id > 0) yield -s.id).toList, Suit.values.contains(Suit.Joker)) ==> (List("Clubs", "Hearts", "spades", "wild"), List(-8, -7, -1), true)
//> Suit(2) ==> throws NoSuchElementException
//> Suit.withName("Spades") ==> throws NoSuchElementException
//> (digits.toList, digits.toString, (digits + 0 - 4).head, digits.map(_ % 3 * -1).toList, digits.filter(_ > 4).lastKey, digits.range(2, 5).toList, digits == Set(1, 2, 3, 4, 5, 6, 9)) ==> (List(1, 2, 3, 4, 5, 6, 9), "TreeSet(1, 2, 3, 4, 5, 6, 9)", 0, List(-2, -1, 0), 9, List(2, 3, 4), true)
//> ((digits ++ List(8, 7)).drop(5).toList, (digits & Set(9, 2)).toList, (digits -- List(1, 2)).min, falling.toList) ==> (List(6, 7, 8, 9), List(2, 9), 3, List(3, 2, 1))
//> (words.contains("zz"), (words + "c").size, lengths.get("b")) ==> (true, 2, Some(1))
//> (ages.keys.toList, ages.values.toList, (ages + ("al" -> 8)).head, (ages - "al").firstKey, ages.filter(_._2 > 20).toList, ages.getOrElse("x", 0)) ==> (List("al", "bo", "kim", "max", "zoe"), List(7, 7, 31, 44, 19), ("al", 8), "bo", List(("kim", 31), ("max", 44)), 0)
//> (ages.map { case (name, age) => (-age, name) }.toList, ages.map(_._2).toList, (counts + (2 -> 1) + (1 -> 1)).toList) ==> (List((-44, "max"), (-31, "kim"), (-19, "zoe"), (-7, "bo")), List(7, 7, 31, 44, 19), List((1, 1), (2, 1)))
//> (changed(collection.mutable.TreeSet(5, 2)) { s => s += 3; s += 5; s -= 2; s ++= List(9, 0) }.toList, listed.toList.map(_._1)) ==> (List(0, 3, 5, 9), List(5, 4, 3, 2, 1))
//> digits.take(2) ==> scala.collection.immutable.TreeSet(1, 2)
//> ages.take(1) ==> scala.collection.immutable.TreeMap(("al", 7))

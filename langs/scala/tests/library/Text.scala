object Text {
  val word: String = "banana"
  val Setting: scala.util.matching.Regex = "(\\w+)=(\\d+)?".r
}

//> (word.indexOf('n'), word.indexOf("an", 2), word.lastIndexOf('a'), word.lastIndexOf("an"), word.indexOf("", 9), word.count(_ == 'a'), word.hashCode) ==> (2, 3, 5, 3, 6, 3, -1396355227)
//> (word.substring(2), word.capitalize, word.distinct, word.sorted, word.sortWith(_ > _), word.diff("an"), word.updated(0, 'B'), word.padTo(7, '.')) ==> ("nana", "Banana", "ban", "aaabnn", "nnbaaa", "bana", "Banana", "banana.")
//> word.substring(4, 2) ==> throws StringIndexOutOfBoundsException
//> word.charAt(6) ==> throws StringIndexOutOfBoundsException
//> "".head ==> throws NoSuchElementException
//> (word.replace('a', 'o'), word.replace("ana", "-"), "ab".replace("", "-"), word.stripPrefix("ba"), word.stripSuffix("x"), " a b ".trim, word.partition(_ == 'a')) ==> ("bonono", "b-na", "-a-b-", "nana", "banana", "a b", ("aaa", "bnn"))
//> (word.grouped(4).toList, word.sliding(5).toList, "ab".permutations.toList, "ab".zipWithIndex, "ab".toCharArray, new String(Array('a', 'b')), "ab".toSet) ==> (List("bana", "na"), List("banan", "anana"), List("ab", "ba"), Vector(('a', 0), ('b', 1)), Array('a', 'b'), "ab", Set('a', 'b'))
//> ("ab".flatMap(c => "" + c + c), "ab".map(_.toInt), word.collect { case 'a' => 'A' }, word.foldLeft(0)(_ + _), word.max, "ab" * 2) ==> ("aabb", Vector(97, 98), "AAA", 609, 'n', "abab")
//> ("a,b,,c,,".split(","), ",a".split(','), "".split(","), ",".split(",").toList, "abc".split(""), " a  b ".split("\\s+"), "a:b:c".split(":", 2), "a.b".split("\\.")) ==> (Array("a", "b", "", "c"), Array("", "a"), Array(""), List(), Array("a", "b", "c"), Array("", "a", "b"), Array("a", "b:c"), Array("a", "b"))
//> (word.replaceAll("[aeiou]", ""), "a1b22".replaceAll("(\\d+)", "<$1>"), "abc".replaceAll("x*", "-"), word.replaceFirst("a.*?a", "_"), "A b!".replaceAll("[^a-zA-Z]", "")) ==> ("bnn", "a<1>b<22>", "-a-b-c-", "b_na", "Ab")
//> (word.matches("b(an){2}a"), word.matches("an"), "-12".matches("^-?\\d+$|x"), "\\d+".r.findAllIn("1 22 x").toList, "k=" match { case Setting(k, v) => (k, v) }) ==> (true, false, true, List("1", "22"), ("k", null))
//> ("a\n  |b\n c".stripMargin, "A".equalsIgnoreCase("a"), "a".compareTo("abc"), "b".compareToIgnoreCase("A"), "True".toBoolean) ==> ("a\nb\n c", true, -2, 1, true)
//> ("-12".toInt, "+7".toInt, "9000000000".toLong, "1e2".toDouble, Integer.parseInt("-ff", 16), BigInt("123456789012345678901")) ==> (-12, 7, 9000000000L, 100.0, -255, BigInt("123456789012345678901"))
//> "2147483648".toInt ==> throws NumberFormatException
//> "-".toInt ==> throws NumberFormatException
//> "yes".toBoolean ==> throws IllegalArgumentException
//> ("%d|%5d|%-3d|%03d|%+d".format(1, 2, 3, -4, 5), "%s %.2f %x %c%%".format(List(1), 2.345, 255, 'c'), f"${1.0 / 3}%.3f $word%7s") ==> ("1|    2|3  |-04|+5", "List(1) 2.35 ff c%", "0.333  banana")
//> (new StringBuilder("a").append(1).append('c').toString, { val b = new StringBuilder; b += 'a'; b ++= "bc"; b.insert(0, "x"); b.deleteCharAt(1); (b.reverse.toString, b.length, b.last) }) ==> ("a1c", ("cbx", 3, 'c'))
//> ('7'.asDigit, 'a'.toUpper, '_'.isLetterOrDigit, Character.isDigit('1'), Character.getNumericValue('z'), Character.forDigit(11, 16), 'a'.max('b')) ==> (7, 'A', false, true, 35, 'b', 'b')

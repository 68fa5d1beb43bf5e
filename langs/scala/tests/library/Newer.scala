// Scala 3: what 2.11 lacks, or does otherwise.
object Newer:
  val xs: List[Int] = List(3, 1, 4, 1, 5)
  def naturals(n: Int): LazyList[Int] = n #:: naturals(n + 1)

//> (xs.maxOption, List.empty[Int].minByOption(-_), xs.distinctBy(_ % 2), xs.findLast(_ < 4), xs.sizeIs > 4, xs.appendedAll(List(9))) ==> (Some(5), None, List(3, 4), Some(1), true, List(3, 1, 4, 1, 5, 9))
//> (xs.groupMap(_ % 2)(_ + 1), xs.groupMapReduce(identity)(_ => 1)(_ + _), xs.partitionMap(n => Either.cond(n > 2, n, -n))) ==> (Map(1 -> List(4, 2, 2, 6), 0 -> List(5)), Map(3 -> 1, 1 -> 2, 4 -> 1, 5 -> 1), (List(-1, -1), List(3, 4, 5)))
//> (xs.lazyZip(xs.tail).map(_ - _), xs.to(Vector), List.unfold(3)(n => Option.when(n > 0)((n, n - 1))), Set.from(xs)) ==> (List(2, -3, 3, -4), Vector(3, 1, 4, 1, 5), List(3, 2, 1), Set(3, 1, 4, 5))
//> (naturals(1).map(_ * 2).take(3).toList, LazyList.from(1).scanLeft(0)(_ + _)(4), { LazyList(0).map(1 / _); 1 }, naturals(1) match { case a #:: rest => a + rest.head }) ==> (List(2, 4, 6), 10, 1, 3)
//> (LazyList.empty[Int] match { case LazyList() => 0; case _ => 1 }, LazyList.unfold(1)(n => Some((n, n * 2))).drop(3).head, (LazyList(1) #::: naturals(5)).take(2).toList) ==> (0, 8, List(1, 5))
//> LazyList.empty[Int].head ==> throws NoSuchElementException
//> Vector.empty[Int].head ==> throws NoSuchElementException
//> Vector.empty[Int].tail ==> throws UnsupportedOperationException
//> (1 until 1).tail ==> throws NoSuchElementException
//> (1 until 1).max ==> throws NoSuchElementException
//> Array.empty[Int].head ==> throws NoSuchElementException
//> "".last ==> throws NoSuchElementException
//> "a".updated(1, 'b') ==> throws StringIndexOutOfBoundsException
//> collection.mutable.PriorityQueue.empty[Int].dequeue() ==> throws NoSuchElementException
//> (Map(1 -> 2).updatedWith(1)(_.map(_ + 1)), Map(1 -> 2).view.mapValues(_ * 2).toMap, Map(1 -> 2).removed(1), Map.from(List(1 -> 2))) ==> (Map(1 -> 3), Map(1 -> 4), Map(), Map(1 -> 2))
//> ("12".toIntOption, "x".toDoubleOption, "a\nb\r\n".linesIterator.toList, " a ".strip, "ab".repeat(2), " ".isBlank) ==> (Some(12), None, List("a", "b"), "a", "abab", true)
//> (Right(1).map(_ + 1), Right(1).filterOrElse(_ > 1, "small"), Some(1).zip(Some(2)), Option.unless(true)(1), util.Try(1).toEither) ==> (Right(2), Left("small"), Some((1, 2)), None, Right(1))
//> (collection.mutable.ArrayBuffer(3, 1, 2).sortInPlace().filterInPlace(_ > 1), collection.mutable.ArrayDeque(1, 2).removeLast(), collection.mutable.Map(1 -> 1).updateWith(1)(_ => None)) ==> (scala.collection.mutable.ArrayBuffer(2, 3), 2, None)
//> collection.mutable.PriorityQueue((1, 'a'), (1, 'b'), (2, 'c'), (1, 'd'))(using Ordering.by(_._1)).dequeueAll.map(_._2).mkString ==> "cdab"
//> (Some(3).hashCode, (1, "a").hashCode, List(1, 2, 4).hashCode, List(1, 2, 3).hashCode, List(1, 2).hashCode, Nil.hashCode, Set(1, 2).hashCode, Map(1 -> 2).hashCode, List(1).hashCode) ==> (1129889333, 1971805870, 1213857136, 1836368899, 959905896, 473519988, -2081538426, 2098967416, 1945410391)
//> { val m = collection.mutable.TreeMap(5 -> "e"); m(2) = "b"; m += 9 -> "i"; m -= 5; (m.toList, m.firstKey, m.toString, m.map((k, v) => (-k, v)).keys.toList) } ==> (List((2, "b"), (9, "i")), 2, "TreeMap(2 -> b, 9 -> i)", List(-9, -2))
//> Set(1, 2).toSeq match { case first :: _ => first; case _ => 0 } ==> 1
//> List("k=v=w", "k", "=").map { case s"$key=$value" => key + ":" + value; case _ => "none" } ==> List("k:v=w", "none", ":")
//> (List(1, 2).collect(n => n + 1), List(1, 2).collect(n => n match { case 2 => -n }), List(1 -> 2).collect { case a -> b => a + b }) ==> (List(2, 3), List(-2), List(3))
//> (List[Any](1, 2).map { case _: 1 => 'a'; case _ => 'b' }, (1: Any).isInstanceOf[String | Long], List(1).groupBy(-_).toString, Iterator(1, 2).sliding(2).next().isInstanceOf[List[?]]) ==> (List('a', 'b'), false, "HashMap(-1 -> List(1))", false)
//> { val random = new scala.util.Random(1); (random.shuffle(List(1, 2, 3, 4)), random.between(5, 6)) } ==> (List(4, 1, 2, 3), 5)
//> ({ def value(n: Int): Any = n match { case 0 => 1; case _ => 2.5 }; value(0) }, { val all: List[Any] = List(1, 2.5, 'a'); all.mkString(" ") }, "" + (if (xs.isEmpty) 2.5 else 1), List(1, 2.5)) ==> (1, "1 2.5 a", "1", List(1.0, 2.5))

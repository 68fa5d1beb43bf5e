object Tables {
  val m: Map[String, Int] = Map("b" -> 2, "a" -> 1)
  val s: Set[Int] = Set(3, 1, 2)
  def after[A](value: A)(change: A => Any): A = { change(value); value }
}

//> (m("a"), m.get("z"), m.getOrElse("z", 0), m.contains("b"), m.size, m.head, m.toString, m.mkString(";")) ==> (1, None, 0, true, 2, ("b", 2), "Map(b -> 2, a -> 1)", "b -> 2;a -> 1")
//> m("z") ==> throws NoSuchElementException
//> ((m + ("b" -> 5)).toList, m - "b", m ++ List("c" -> 3), m -- List("a"), m.updated("a", 0)) ==> (List(("b", 5), ("a", 1)), Map("a" -> 1), Map("b" -> 2, "a" -> 1, "c" -> 3), Map("b" -> 2), Map("b" -> 2, "a" -> 0))
//> (m.keys.toList, m.values.toList, m.values.sum, m.keySet, m.maxBy(_._2), m.toList.sorted) ==> (List("b", "a"), List(2, 1), 3, Set("b", "a"), ("b", 2), List(("a", 1), ("b", 2)))
//> (m.map { case (k, v) => (v, k) }, m.map(_._2).toList, m.filter(_._2 > 1), m.mapValues(_ + 1).toMap, m.filterKeys(_ == "a").toMap) ==> (Map(2 -> "b", 1 -> "a"), List(2, 1), Map("b" -> 2), Map("b" -> 3, "a" -> 2), Map("a" -> 1))
//> (m.partition(_._2 > 1), m.collect { case (k, 1) => k }.toList, for ((k, v) <- m if v > 1) yield (k + k, v), m.foldLeft(0)(_ + _._2)) ==> ((Map("b" -> 2), Map("a" -> 1)), List("a"), Map("bb" -> 2), 3)
//> (m.withDefaultValue(0)("z"), (m.withDefault(_.length) + ("c" -> 1) - "a")("zzz"), m.withDefaultValue(0).get("z"), m.withDefaultValue(0) == m) ==> (0, 3, None, true)
//> (List("a", "b").map(m), m == Map("a" -> 1, "b" -> 2), m == m - "a", "abca".groupBy(identity).map { case (c, all) => (c, all.length) }) ==> (List(1, 2), true, false, Map('a' -> 2, 'b' -> 1, 'c' -> 1))
//> { val none = Map.empty[Int, Boolean]; val swapped: Map[Boolean, Int] = none.map(_.swap); swapped } ==> Map()
//> (s + 1, s - 1, s & Set(1, 9), s | Set(9), s &~ Set(1), s.subsetOf(s + 4), s(2), s.toList, s.toString) ==> (Set(3, 1, 2), Set(3, 2), Set(1), Set(3, 1, 2, 9), Set(3, 2), true, true, List(3, 1, 2), "Set(3, 1, 2)")
//> (s.map(_ % 2), s.flatMap(n => List(n, n + 1)), s.partition(_ > 1), s.sum, List(1, 5).filter(s), Set(s, Set(7)).flatten) ==> (Set(1, 0), Set(3, 4, 1, 2), (Set(3, 2), Set(1)), 6, List(1), Set(3, 1, 2, 7))
//> (s.subsets(2).toList, s.subsets().size, (1 to 9).toSet.size, (1 to 9).toSet.max, Set(1, 2, 3, 4, 5) == Set(5, 4, 3, 2, 1)) ==> (List(Set(3, 1), Set(3, 2), Set(1, 2)), 8, 9, 9, true)
//> Set.empty[Int].head ==> throws NoSuchElementException
//> (after(collection.mutable.ListBuffer(1, 2)) { b => b += 3; b ++= List(4); b -= 1; 0 +=: b }, after(new collection.mutable.ListBuffer[Int]) { b => b.append(1); b.prepend(0) }.toList) ==> (scala.collection.mutable.ListBuffer(0, 2, 3, 4), List(0, 1))
//> (after(collection.mutable.ArrayBuffer(1, 2, 3)) { b => b(0) = 7; b.remove(1); b.insert(2, 9) }, collection.mutable.ArrayBuffer(2, 1).sorted, collection.mutable.ArrayBuffer.fill(2)(0).map(_ + 1)) ==> (scala.collection.mutable.ArrayBuffer(7, 3, 9), scala.collection.mutable.ArrayBuffer(1, 2), scala.collection.mutable.ArrayBuffer(1, 1))
//> collection.mutable.ListBuffer(1).remove(1) ==> throws IndexOutOfBoundsException
//> collection.mutable.ArrayBuffer(1).insert(2, 0) ==> throws IndexOutOfBoundsException
//> (after(collection.mutable.Queue(1)) { q => q.enqueue(2); q += 3; q.dequeue() }, after(collection.mutable.Stack[Int]()) { t => t.push(1); t.push(2); t.push(3); t.pop() }.toList, collection.mutable.Stack(1, 2).top) ==> (scala.collection.mutable.Queue(2, 3), List(2, 1), 1)
//> collection.mutable.Queue[Int]().dequeue() ==> throws NoSuchElementException
//> collection.mutable.Stack[Int]().pop() ==> throws NoSuchElementException
//> (collection.mutable.PriorityQueue(1, 5, 3).dequeue(), after(collection.mutable.PriorityQueue.empty[Int](Ordering.Int.reverse))(_.enqueue(4, 2, 9, 1)).dequeueAll.toList) ==> (5, List(1, 2, 4, 9))
//> (after(collection.mutable.Map("a" -> 1)) { t => t("b") = 2; t("a") += 5; t += ("c" -> 3); t -= "b" }, collection.mutable.Map(1 -> 2).put(1, 3), collection.mutable.HashMap(1 -> 2).remove(2)) ==> (scala.collection.mutable.HashMap(("a", 6), ("c", 3)), Some(2), None)
//> (after(new collection.mutable.HashMap[Int, Int])(_.getOrElseUpdate(1, 2)), after(collection.mutable.Map[Char, Int]().withDefaultValue(0))(t => "aba".foreach(t(_) += 1)).toMap) ==> (scala.collection.mutable.HashMap((1, 2)), Map('a' -> 2, 'b' -> 1))
//> (collection.mutable.LinkedHashMap(2 -> 'b', 1 -> 'a').keys.toList, collection.mutable.Map(1 -> 2) == Map(1 -> 2), collection.mutable.Map(1 -> 2, 3 -> 4).values.sum, collection.mutable.Map(1 -> 2).map(_.swap)) ==> (List(2, 1), true, 6, scala.collection.mutable.HashMap((2, 1)))
//> collection.mutable.Map(1 -> 2)(2) ==> throws NoSuchElementException
//> (after(collection.mutable.Set(1)) { t => t += 2; t ++= List(2, 3); t -= 1 }, collection.mutable.Set(1).add(1), collection.mutable.HashSet(1).remove(1), collection.mutable.LinkedHashSet(2, 1).toList, Set(1) == collection.mutable.Set(1)) ==> (scala.collection.mutable.HashSet(2, 3), false, true, List(2, 1), true)

object Sequences {
  val xs: List[Int] = List(3, 1, 4, 1, 5)
  val none: List[Int] = Nil
  lazy val fibs: Stream[Int] = 0 #:: 1 #:: fibs.zip(fibs.tail).map(pair => pair._1 + pair._2)
  def sieve(s: Stream[Int]): Stream[Int] = s.head #:: sieve(s.tail.filter(_ % s.head != 0))
  def countdown(from: Int): Iterator[Int] = new Iterator[Int] {
    private var left = from
    def hasNext: Boolean = left > 0
    def next(): Int = { left -= 1; left }
  }
}

//> (xs.sum, xs.product, xs.max, xs.min, xs.count(_ > 1), xs.maxBy(_ % 2), xs.minBy(_ % 2), xs(2)) ==> (14, 60, 5, 1, 3, 3, 4, 4)
//> none.head ==> throws NoSuchElementException
//> none.tail ==> throws UnsupportedOperationException
//> none.last ==> throws NoSuchElementException
//> none.init ==> throws UnsupportedOperationException
//> none.max ==> throws UnsupportedOperationException
//> none.reduce(_ + _) ==> throws UnsupportedOperationException
//> none.reduceRight(_ + _) ==> throws UnsupportedOperationException
//> xs(-1) ==> throws IndexOutOfBoundsException
//> xs(5) ==> throws IndexOutOfBoundsException
//> xs.updated(5, 0) ==> throws IndexOutOfBoundsException
//> xs.grouped(0).toList ==> throws IllegalArgumentException
//> List(List(1), List(2, 3)).transpose ==> throws IllegalArgumentException
//> (xs.take(-1), xs.drop(9), xs.slice(-1, 2), xs.takeRight(2), xs.dropRight(2), xs.splitAt(2)) ==> (List(), List(), List(3, 1), List(1, 5), List(3, 1, 4), (List(3, 1), List(4, 1, 5)))
//> (xs.span(_ > 2), xs.partition(_ > 2), xs.filterNot(_ == 1), xs.distinct) ==> ((List(3), List(1, 4, 1, 5)), (List(3, 4, 5), List(1, 1)), List(3, 4, 5), List(3, 1, 4, 5))
//> (xs.indexOf(1), xs.indexOf(1, 2), xs.lastIndexOf(1), xs.lastIndexOf(1, 2), xs.indexWhere(_ > 3), xs.lastIndexWhere(_ > 9)) ==> (1, 3, 3, 1, 2, -1)
//> (xs.indexOfSlice(List(1, 5)), xs.lastIndexOfSlice(List(1)), xs.containsSlice(Nil), xs.startsWith(List(1), 1), xs.endsWith(List(5))) ==> (3, 3, true, true, true)
//> (xs.lengthCompare(4) > 0, xs.lengthCompare(5), xs.segmentLength(_ < 5, 1), xs.lift(7), xs.isDefinedAt(4)) ==> (true, 0, 3, None, true)
//> (xs.grouped(2).toList, xs.sliding(4).toList, xs.sliding(2, 3).toList, List(1).sliding(2).toList, none.sliding(2).toList) ==> (List(List(3, 1), List(4, 1), List(5)), List(List(3, 1, 4, 1), List(1, 4, 1, 5)), List(List(3, 1), List(1, 5)), List(List(1)), List())
//> (List(1, 2).tails.toList, List(1, 2).inits.toList) ==> (List(List(1, 2), List(2), List()), List(List(1, 2), List(1), List()))
//> (List(2, 1, 2).permutations.toList, none.permutations.toList) ==> (List(List(2, 2, 1), List(2, 1, 2), List(1, 2, 2)), List(List()))
//> (List(1, 2, 1, 3).combinations(2).toList, xs.combinations(6).toList) ==> (List(List(1, 1), List(1, 2), List(1, 3), List(2, 3)), List())
//> (xs.scanLeft(0)(_ + _), xs.scanRight(0)(_ + _), xs.foldRight("")(_ + _), xs.reduceRight(_ - _), none.reduceOption(_ + _)) ==> (List(0, 3, 4, 8, 9, 14), List(14, 11, 10, 6, 5, 0), "31415", 10, None)
//> (xs.diff(List(1, 5)), xs.intersect(List(1, 3, 3)), xs.patch(1, List(0), 2), xs.padTo(6, 0), xs.updated(0, 9)) ==> (List(3, 4, 1), List(3, 1), List(3, 0, 1, 5), List(3, 1, 4, 1, 5, 0), List(9, 1, 4, 1, 5))
//> (xs.zip("ab"), List(1).zipAll(List('a', 'b'), 0, 'z'), List((1, 'a'), (2, 'b')).unzip, List((1, 2, 3)).unzip3) ==> (List((3, 'a'), (1, 'b')), List((1, 'a'), (0, 'b')), (List(1, 2), List('a', 'b')), (List(1), List(2), List(3)))
//> (List(List(1, 2), List(3, 4)).transpose, List(Some(1), None).flatten, xs.flatMap(n => if (n > 3) Some(n) else None)) ==> (List(List(1, 3), List(2, 4)), List(1), List(4, 5))
//> (xs.collect { case n if n > 3 => n * 2 }, xs.collectFirst { case 1 => "one" }, xs.corresponds(xs)(_ == _)) ==> (List(8, 10), Some("one"), true)
//> (xs.sorted, xs.sortBy(-_), xs.sortWith(_ % 2 < _ % 2), xs.sortWith(_ % 2 <= _ % 2), xs.sorted(Ordering.Int.reverse)) ==> (List(1, 1, 3, 4, 5), List(5, 4, 3, 1, 1), List(4, 3, 1, 1, 5), List(4, 5, 1, 1, 3), List(5, 4, 3, 1, 1))
//> (List("b", "ab", "a").sortBy(s => (s.length, s)), List(Some(2), None).sorted, List(2.5, -1.0).max, List('b', 'a').sorted, List(true, false).min) ==> (List("a", "b", "ab"), List(None, Some(2)), 2.5, List('a', 'b'), false)
//> (xs.groupBy(_ % 2), xs.mkString("<", ",", ">"), xs.mkString, xs.toString, Vector(1).toString) ==> (Map(1 -> List(3, 1, 1, 5), 0 -> List(4)), "<3,1,4,1,5>", "31415", "List(3, 1, 4, 1, 5)", "Vector(1)")
//> (List.fill(2)('a'), List.fill(1, 2)(0), List.tabulate(2, 2)(_ + _), List.range(5, 0, -2), List.iterate(1, 4)(_ * 2), List.concat(xs, none)) ==> (List('a', 'a'), List(List(0, 0)), List(List(0, 1), List(1, 2)), List(5, 3, 1), List(1, 2, 4, 8), List(3, 1, 4, 1, 5))
//> (Seq.fill(-1)(0), Vector.tabulate(3)(n => n * n), Vector.empty[Int] :+ 1, 0 +: Vector(1), List(1) ++: Vector(2), IndexedSeq(1).updated(0, 2)) ==> (List(), Vector(0, 1, 4), Vector(1), Vector(0, 1), Vector(1, 2), Vector(2))
//> (xs match { case init :+ last => last :: init }, Vector(1, 2) match { case a +: rest => rest :+ a }, Seq(1, 2) match { case Seq(a, b) => a + b }) ==> (List(5, 3, 1, 4, 1), Vector(2, 1), 3)
//> (Vector(1, 2) match { case Vector(a, rest @ _*) => rest.length }, xs match { case List(a, _*) => a }, List(0, 2).map(xs)) ==> (1, 3, List(3, 4))
//> ((1 to 10 by 3).toList, (5 until 0 by -2).toList, (1 to 0).isEmpty, (1 to 10 by 4).last, (1 to 2000000000).length) ==> (List(1, 4, 7, 10), List(5, 3, 1), true, 9, 2000000000)
//> ((1 to 5).reverse, (1 to 9 by 2).drop(2), (1 until 4).map(_ * 2), (1 to 4).sum, xs.indices, (1 to 5).tail.init) ==> (new Range.Inclusive(5, 1, -1), new Range.Inclusive(5, 9, 2), Vector(2, 4, 6), 10, Range(0, 5, 1), Range(2, 5, 1))
//> ((0 to 100 by 5).contains(35), (0 until 5).contains(5), (1 to Int.MaxValue).find(_ % 7 == 0), (Int.MaxValue - 1 to Int.MaxValue).toList) ==> (true, false, Some(7), List(2147483646, 2147483647))
//> 1 to 5 by 0 ==> throws IllegalArgumentException
//> (0 to Int.MaxValue).length ==> throws IllegalArgumentException
//> (('a' to 'e').mkString, (1L to 7L by 3).toList, (BigInt(1) to 20).product, (2L until 1000000000L).forall(15 % _ != 0)) ==> ("abcde", List(1L, 4L, 7L), 2432902008176640000L, false)
//> (2L until 10000000000L).forall(_ < 3) ==> throws IllegalArgumentException
//> ((0 to Int.MaxValue).take(2).toList, (0 to Int.MaxValue).last, (1 to 7 by 3).init.toList) ==> (List(0, 1), 2147483647, List(1, 4))
//> ({ val a = new Array[Int](3); a(1) = 5; a(2) += 1; a }, new Array[String](1).toList, Array.ofDim[Boolean](1, 2), Array.fill(2)(1.5)) ==> (Array(0, 5, 1), List(null), Array(Array(false, false)), Array(1.5, 1.5))
//> ({ val a = Array(1, 2); val b = a.clone; b(0) = 9; (a, b) }, Array(3, 1).sorted, Array(1, 2) match { case Array(a, b) => a + b }, Array(1) ++ Array(2)) ==> ((Array(1, 2), Array(9, 2)), Array(1, 3), 3, Array(1, 2))
//> ({ val a = Array(1, 1, 1); var sum = 0; for (n <- a) { sum += n; a(2) = 7 }; sum }, Array.tabulate(40)(n => n).apply(37)) ==> (9, 37)
//> ({ val a = Array(1, 2, 3); Array.copy(a, 0, a, 1, 2); a }, { val a = Array(2, 1); scala.util.Sorting.quickSort(a); a }) ==> (Array(1, 1, 2), Array(1, 2))
//> Array(1)(1) ==> throws ArrayIndexOutOfBoundsException
//> new Array[Int](-1) ==> throws NegativeArraySizeException
//> (Iterator.from(1).map(_ * 2).filter(_ % 3 == 0).take(2).toList, Iterator.iterate(1)(_ * 2).dropWhile(_ < 9).next(), Iterator.continually(1).zipWithIndex.drop(2).next()) ==> (List(6, 12), 16, (1, 2))
//> ({ val it = xs.iterator; it.next(); (it.hasNext, it.toList, it.hasNext) }, xs.iterator.sliding(4).toList, xs.zip(Stream.from(0)).last, xs.view.map(10 / _).take(1).toList) ==> ((true, List(1, 4, 1, 5), false), List(List(3, 1, 4, 1), List(1, 4, 1, 5)), (5, 4), List(3))
//> (countdown(3).toList, (Iterator(1) ++ Iterator(2)).sum, xs.iterator.buffered.head) ==> (List(2, 1, 0), 3, 3)
//> none.iterator.next() ==> throws NoSuchElementException
//> (fibs.take(8).toList, sieve(Stream.from(2))(5), Stream.iterate(1)(_ * 3).takeWhile(_ < 30).toList, Stream.cons(1, ???).head) ==> (List(0, 1, 1, 2, 3, 5, 8, 13), 13, List(1, 3, 9, 27), 1)
//> ((1 #:: 2 #:: Stream.empty[Int]).toList, (Stream(1) #::: Stream(2)).sum, Stream.from(1).flatMap(n => List(n, n)).take(3).toList, xs.toStream.distinct.toList) ==> (List(1, 2), 3, List(1, 1, 2), List(3, 1, 4, 5))
//> (Stream.from(1) match { case a #:: b #:: _ => a + b }, Stream.from(1) match { case Stream.Empty => 0; case _ => 1 }, Stream(1, 2) == List(1, 2)) ==> (3, 1, true)
//> Stream(0).map(1 / _).isEmpty ==> throws ArithmeticException
//> Stream.empty[Int].tail ==> throws UnsupportedOperationException
//> (scala.collection.immutable.Queue(1).enqueue(2).dequeue, { val b = List.newBuilder[Int]; b += 1; b ++= List(2); b.result() }) ==> ((1, scala.collection.immutable.Queue(2)), List(1, 2))

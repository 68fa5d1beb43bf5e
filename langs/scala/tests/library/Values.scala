object Values {
  val some: Option[Int] = Some(2)
  val wrong: Either[String, Int] = Left("no")
  def largest[A](all: List[A])(implicit order: Ordering[A]): A = {
    import order._
    all.reduceLeft((a, b) => if (a < b) b else a)
  }
  def total[A: Numeric](all: List[A]): A = all.foldLeft(implicitly[Numeric[A]].zero)(implicitly[Numeric[A]].plus)
  def pair[A: scala.reflect.ClassTag](a: A): Array[A] = Array(a, a)
}

//> (some.fold(0)(_ + 1), some.filter(_ > 2), some.toRight("no"), Option(null), Option.empty[String].orNull, some.size, some.toSeq, some.mkString, some.count(_ > 1)) ==> (3, None, Right(2), None, null, 1, List(2), "2", 1)
//> None.get ==> throws NoSuchElementException
//> (wrong.left.get, wrong.right.map(_ + 1), wrong.left.map(_.length), wrong.swap, wrong.right.getOrElse(0), Either.cond(true, 1, "no"), wrong.merge) ==> ("no", Left("no"), Left(2), Right("no"), 0, Right(1), "no")
//> wrong.right.get ==> throws NoSuchElementException
//> (util.Try(1 / 0).isFailure, util.Try("x".toInt).getOrElse(-1), util.Try(1 / 0).recover { case _: ArithmeticException => 0 }, util.Try(1).filter(_ > 1).toOption, util.Try(1 / 0).failed.get.getMessage) ==> (true, -1, scala.util.Success(0), None, "/ by zero")
//> (util.Try(1).failed.isFailure, util.Try(util.Try(1)).flatten, util.Try(???).isFailure) ==> (true, scala.util.Success(1), true)
//> util.Try(throw new InterruptedException) ==> throws InterruptedException
//> (Math.floorMod(-7, 3), Math.floorDiv(-7, 2), Math.floorMod(7L, -3L), math.abs(Int.MinValue), math.signum(-2.5), math.round(-2.5), math.round(1e19), math.pow(2, 10)) ==> (2, -4, -2L, -2147483648, -1.0, -2L, 9223372036854775807L, 1024.0)
//> Math.addExact(Int.MaxValue, 1) ==> throws ArithmeticException
//> (math.max(0.0, -0.0), math.min(1.0, Double.NaN).isNaN, 0.0.compare(-0.0), 2.0.isWhole, (1 / 0.0).isInfinite, math.sqrt(16).toInt) ==> (0.0, true, 1, true, true, 4)
//> (10.toBinaryString, (-1).toHexString, (-1L).toHexString, Integer.bitCount(-1), Integer.toString(-35, 36), (1L << 32).hashCode, Char.MaxValue.toInt) ==> ("1010", "ffffffff", "ffffffffffffffff", 32, "-z", 1, 65535)
//> (BigInt(2).pow(70), BigInt(-7).mod(3), BigInt(12).gcd(-18), BigInt(3).modPow(100, 7), BigInt(3).modInverse(7), BigInt(-7) /% 2, BigInt(255).toString(16), BigInt(-8).bitLength) ==> (BigInt("1180591620717411303424"), 2, 6, 4, 5, (-3, -1), "ff", 3)
//> BigInt(2).modInverse(4) ==> throws ArithmeticException
//> (largest(List("a", "c", "b")), total(List(1.5, 2.0)), total(List(1L)), pair(1), Ordering.by((s: String) => s.length).max("ab", "c"), List("a", "b").sorted(Ordering[String].reverse)) ==> ("c", 3.5, 1L, Array(1, 1), "ab", List("b", "a"))
//> ({ var n = 0; util.control.Breaks.breakable { while (true) { n += 1; if (n == 3) util.control.Breaks.break() } }; n }, util.control.TailCalls.tailcall(util.control.TailCalls.done(1)).map(_ + 1).result) ==> (3, 2)
//> (Function.chain(List((n: Int) => n + 1, (n: Int) => n * 2))(1), PartialFunction.condOpt(1) { case 2 => 0 }, (1, "a").productIterator.toList, { Console.println(1); System.out.println() }) ==> (4, None, List(1, "a"), ())
//> { val outer, inner = new util.control.Breaks; var n = 0; outer.breakable { inner.breakable { outer.break() }; n = 1 }; n } ==> 0

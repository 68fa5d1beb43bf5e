// Functions run backward, and unknown functions.
//
// $ forkwise solve Lists.scala 'front ++ back == List(1, 2)' --all
// $ forkwise solve Lists.scala 'runs(text) == List((2, "a".head), (1, "b".head))' --take 1
// $ forkwise check Lists.scala prop_mapThenFilter prop_insertKeepsOrder --budget 12
// $ forkwise paths Lists.scala twice
object Lists {
  def runs(text: String): List[(Int, Char)] =
    text.toList.foldRight(List.empty[(Int, Char)]) {
      case (c, (n, same) :: rest) if c == same => (n + 1, c) :: rest
      case (c, rest) => (1, c) :: rest
    }

  def insert(x: Int, xs: List[Int]): List[Int] = xs match {
    case y :: rest if y < x => y :: insert(x, rest)
    case _ => x :: xs
  }

  def isSorted(xs: List[Int]): Boolean = xs match {
    case a :: (rest @ (b :: _)) => a <= b && isSorted(rest)
    case _ => true
  }

  def twice[A](f: A => A)(a: A): A = f(f(a))

  def prop_insertKeepsOrder(x: Int, xs: List[Int]): Boolean =
    !isSorted(xs) || isSorted(insert(x, xs))

  // False.
  def prop_mapThenFilter(f: Int => Int, p: Int => Boolean, xs: List[Int]): Boolean =
    xs.map(f).filter(p) == xs.filter(p).map(f)
}

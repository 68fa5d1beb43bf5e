object Shop {
  def discount(total: Int): Int = if (total >= 100) total / 10 else 0

  def cheapest(prices: List[Int]): Int = prices match {
    case Nil => throw new NoSuchElementException("no prices")
    case List(only) => only
    case first :: rest =>
      val other = cheapest(rest)
      if (first < other) first else other
  }

  def both(a: Int, b: Int): Set[Int] = Set(a, b)

  def above(limit: Int): Int => Boolean = price => price > limit
}

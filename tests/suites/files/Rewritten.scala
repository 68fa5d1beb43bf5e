// Not one answer of Shop.scala has changed, though the set is filled in another order.
object Store {
  def discount(total: Int): Int = if (total < 100) 0 else total / 10
  def cheapest(prices: List[Int]): Int = prices.foldLeft(prices.head)(_ min _)
  def both(a: Int, b: Int): Set[Int] = Set(b, a)
  def above(limit: Int): Int => Boolean = limit < _
}

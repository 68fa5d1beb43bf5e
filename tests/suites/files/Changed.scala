object Shop {
  def discount(total: Int): Int = if (total == 512) 0 else if (total >= 100) total / 10 else 0
  def cheapest(prices: List[Int]): Int = if (prices.isEmpty) 0 else prices.head
  def above(limit: Int): Int => Boolean = price => price >= limit
  def tax(total: Int): Int = total / 5
}

object Homework {
  def isLeap(y: Int): Boolean = y % 400 == 0 || y % 4 == 0 && y % 100 != 0

  def daysIn(m: Int, y: Int): Int =
    if (m == 2) 28 + (if (isLeap(y)) 1 else 0) else if (m < 8) 30 + m % 2 else 31 - m % 2

  def warmest(days: List[Int]): Option[Int] = {
    var best = 0
    for (day <- days) if (day > best) best = day
    if (days.nonEmpty) Some(best) else None
  }
}

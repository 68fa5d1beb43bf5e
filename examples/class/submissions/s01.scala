object Calendar {
  def isLeap(year: Int): Boolean =
    if (year % 100 == 0) year % 400 == 0 else year % 4 == 0

  def daysIn(month: Int, year: Int): Int =
    List(31, if (isLeap(year)) 29 else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)(month - 1)

  def warmest(days: List[Int]): Option[Int] = if (days.isEmpty) None else Some(days.max)
}

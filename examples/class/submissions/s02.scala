object Calendar {
  def isLeap(year: Int): Boolean = year % 4 == 0 && year % 100 != 0 || year % 400 == 0

  def daysIn(month: Int, year: Int): Int =
    if (month == 2) (if (isLeap(year)) 29 else 28) else 30 + month % 2

  def warmest(days: List[Int]): Option[Int] =
    if (days.isEmpty) None else Some(days.foldLeft(0)(_ max _))
}

object Months {
  def daysIn(month: Int, year: Int): Int = month match {
    case 2 if Years.isLeap(year) => 29
    case 2                       => 28
    case 4 | 6 | 9 | 11          => 30
    case _                       => 31
  }
}

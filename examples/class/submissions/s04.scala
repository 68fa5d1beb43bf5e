object Calendar {
  def isLeap(year: Int): Boolean = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0
}

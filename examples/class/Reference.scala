// An exercise and its answers. docs/teaching.md grades the folder beside this file.
object Calendar {
  def isLeap(year: Int): Boolean =
    year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)

  def daysIn(month: Int, year: Int): Int = {
    require(1 <= month && month <= 12)
    month match {
      case 2              => if (isLeap(year)) 29 else 28
      case 4 | 6 | 9 | 11 => 30
      case _              => 31
    }
  }

  def warmest(days: List[Int]): Option[Int] = days match {
    case Nil           => None
    case first :: rest => Some(highest(first, rest))
  }

  private def highest(soFar: Int, days: List[Int]): Int = days match {
    case Nil         => soFar
    case day :: rest => highest(if (day > soFar) day else soFar, rest)
  }
}

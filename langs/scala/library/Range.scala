// Ranges of integers.
package scala

final class Range private (val start: Int, val end: Int, val step: Int, val isInclusive: Boolean)
    extends IndexedSeq[Int] {
  def prefix: String = "Range"

  private def holds(n: Long): Boolean =
    if (step > 0) (if (isInclusive) n <= end else n < end)
    else if (isInclusive) n >= end
    else n > end

  def toList: List[Int] = {
    def from(n: Int): List[Int] = if (isLast(n)) n :: Nil else n :: from(n + step)
    if (isEmpty) Nil else from(start)
  }
  private def isLast(n: Int): Boolean = !holds(n.toLong + step)

  override def isEmpty: Boolean = !holds(start)
  override def foreach[U](f: Int => U): Unit = {
    def from(n: Int): Unit = { f(n); if (!isLast(n)) from(n + step) }
    if (!isEmpty) from(start)
  }
  override def forall(p: Int => Boolean): Boolean = {
    def from(n: Int): Boolean = p(n) && (isLast(n) || from(n + step))
    isEmpty || from(start)
  }
  override def exists(p: Int => Boolean): Boolean = !forall(!p(_))
  def by(step: Int): Range = Range.checked(start, end, step, isInclusive)
}

object Range {
  private[scala] def checked(start: Int, end: Int, step: Int, isInclusive: Boolean): Range =
    if (step == 0) throw new IllegalArgumentException("step cannot be 0.")
    else new Range(start, end, step, isInclusive)
  def apply(start: Int, end: Int, step: Int = 1): Range = checked(start, end, step, false)
  def inclusive(start: Int, end: Int, step: Int = 1): Range = checked(start, end, step, true)
}

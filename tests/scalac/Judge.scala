// Prints one line for each claim: that it holds, or what happened instead.
package judge

object Judge {
  def compiles(call: => Any): Unit = println("\njudged: holds")

  def returns(call: => Any, expected: => Any): Unit =
    judge(call)(outcome => outcome.fold(_ => false, same(_, expected)))

  def returnsSomething(call: => Any): Unit = judge(call)(_.isRight)

  def throws(call: => Any, name: String): Unit =
    judge(call)(outcome => outcome.fold(_.getClass.getName.split("[.$]").last == name, _ => false))

  private def judge(call: => Any)(holds: Either[Throwable, Any] => Boolean): Unit = {
    val outcome: Either[Throwable, Any] =
      try Right(call)
      catch { case error: Throwable => Left(error) }
    val verdict: String = if (holds(outcome)) "holds" else outcome.fold("throws " + _, "returns " + show(_))
    println("\njudged: " + verdict.replace("\n", "\\n"))
  }

  private def show(value: Any): String = value match {
    case array: Array[_] => array.map(show).mkString("Array(", ", ", ")")
    case _ => "" + value
  }

  /** As `==`, but it looks into arrays, and into the fields of objects that compare by identity. */
  private def same(a: Any, b: Any): Boolean = (a, b) match {
    case (a: Double, b: Double) => a.compare(b) == 0
    case _ if a == b => true
    case (a: Array[_], b: Array[_]) => same(a.toList, b.toList)
    case (a: collection.Seq[_], b: collection.Seq[_]) => a.corresponds(b)(same)
    case (a: AnyRef, b: AnyRef) if a.getClass == b.getClass => a match {
      case a: Product => same(a.productIterator.toList, b.asInstanceOf[Product].productIterator.toList)
      case _: Throwable => true
      case _ => a.getClass.getName.startsWith("subject") && a.getClass.getDeclaredFields.forall { field =>
        field.setAccessible(true)
        same(field.get(a), field.get(b))
      }
    }
    case _ => false
  }
}

// $ forkwise diff Reference.scala Submission.scala single union without
// $ forkwise diff Reference.scala Submission.scala label
object Predicates {
  def single(n: Int): Int => Boolean = m => m >= n && m <= n
  def union(a: Int => Boolean, b: Int => Boolean): Int => Boolean = n => b(n) || a(n)
  def without(a: Int => Boolean, b: Int => Boolean): Int => Boolean = n => a(n) != b(n)
  def label(n: Int): String = s"#${n.abs}"
}

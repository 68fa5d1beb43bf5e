// Sets as functions. Two functions are compared by calling both on a fresh unknown.
object Predicates {
  type Ints = Int => Boolean

  def single(n: Int): Ints = _ == n
  def union(a: Ints, b: Ints): Ints = n => a(n) || b(n)
  def without(a: Ints, b: Ints): Ints = n => a(n) && !b(n)
  def label(n: Int): String = "#" + n
}

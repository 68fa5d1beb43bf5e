// `Int` wraps as on the JVM, and a search finds the inputs on which that matters.
//
// $ forkwise run Numbers.scala 'power(3, 40)'
// $ forkwise check Numbers.scala prop_midpointIsBetween prop_clampIsInRange percent
// $ forkwise paths Numbers.scala clamp
// $ forkwise paths Numbers.scala grade
// $ forkwise solve Numbers.scala 'percent(part, 8) == 37 && part > 0 && part < 9' --all
object Numbers {
  def midpoint(low: Int, high: Int): Int = (low + high) / 2

  def prop_midpointIsBetween(low: Int, high: Int): Boolean = {
    require(0 <= low && low <= high)
    midpoint(low, high) >= low
  }

  def clamp(n: Int, low: Int, high: Int): Int = {
    require(low <= high)
    if (n < low) low else if (n > high) high else n
  }

  def prop_clampIsInRange(n: Int, low: Int, high: Int): Boolean =
    low > high || (low <= clamp(n, low, high) && clamp(n, low, high) <= high)

  def percent(part: Int, whole: Int): Int = 100 * part / whole

  def power(base: BigInt, exponent: Int): BigInt =
    (1 to exponent).foldLeft(BigInt(1))((product, _) => product * base)

  // An unknown Double is tried at a few values, so this search is never complete.
  def grade(share: Double): String = if (share >= 0.5) "pass" else "fail"
}

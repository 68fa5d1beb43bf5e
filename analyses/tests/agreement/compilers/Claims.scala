package generated

/** Calls of one program, each beside the value that it should have. */
abstract class Claims(count: Int) {
  def claim(n: Int): (Any, Any)

  def judge(): Unit = for (n <- 0 until count) {
    val verdict: String =
      try {
        val (found, expected) = claim(n)
        if (found == expected) "holds" else "returns " + found
      } catch { case error: Throwable => "throws " + error.getClass.getName.split("[.$]").last }
    println("@@ " + verdict.replace("\n", "\\n"))
  }
}

object Years {
  def isLeap(year: Int): Boolean = divides(4, year) && (divides(400, year) || !divides(100, year))

  private def divides(d: Int, n: Int): Boolean = n % d == 0
}
